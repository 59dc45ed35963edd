package dialect

import (
	"slices"
	"strings"

	"irls/internal/ir"
)

// Predicate is a condition as JSON: a word such as "tensor" or "i32", or a list that starts with an
// operator, such as ["all", "tensor", ["element", "f32"], ["rank", ">=", 1]].
type Predicate = any

// A verdict has three values, because a predicate may be C++, or ask of a type what only C++ knows.
// In this order, "all" is the least and "any" the greatest.
type verdict int8

const (
	no verdict = iota
	maybe
	yes
)

func verdictOf(holds bool) verdict {
	if holds {
		return yes
	}
	return no
}

// judge applies a predicate to a type, an attribute or an op's statement. JSON has no cycles and
// a bounded depth, so the work is at most the predicate's size for each part of the subject.
func judge(p Predicate, subject any) verdict {
	if subject == nil || subject == ir.Unknown {
		return maybe
	}
	list, isList := p.([]any)
	if !isList || len(list) == 0 {
		word, _ := p.(string)
		return judgeWord(word, subject)
	}
	operator, _ := list[0].(string)
	args := list[1:]
	switch {
	case operator == "all":
		v := yes
		for i := 0; i < len(args) && v != no; i++ {
			v = min(v, judge(args[i], subject))
		}
		return v
	case operator == "any":
		v := no
		for i := 0; i < len(args) && v != yes; i++ {
			v = max(v, judge(args[i], subject))
		}
		return v
	case len(args) == 2:
		return compare(operator, args[0], args[1], subject)
	case len(args) != 1:
		return maybe
	case operator == "not":
		return yes - judge(args[0], subject)
	case operator == "each":
		return judgeEach(args[0], subject)
	}
	return judge(args[0], follow(operator, subject))
}

func judgeEach(p Predicate, subject any) verdict {
	items, ok := subject.(ir.Array)
	if !ok {
		return maybe
	}
	v := yes
	for i := 0; i < len(items) && v != no; i++ {
		v = min(v, judge(p, items[i]))
	}
	return v
}

func judgeWord(word string, subject any) verdict {
	if word == "anything" {
		return yes
	}
	switch subject := subject.(type) {
	case *ir.Type:
		return judgeType(word, subject)
	case ir.Attr:
		return judgeAttr(word, subject)
	}
	return maybe
}

// follow returns the part of a subject that a step names, or nil if irls cannot tell what that is.
func follow(step string, subject any) any {
	var t *ir.Type
	switch subject := subject.(type) {
	case *ir.Stmt:
		if name, ok := strings.CutPrefix(step, "$"); ok {
			v, _ := soleValue(subject, name)
			t = v.Type
		}
	case *ir.Type:
		t = followType(step, subject)
	case ir.TypeAttr:
		if step == "held type" {
			t = subject.Type
		}
	case ir.Attr:
		if step == "type" {
			t = ir.TypeOfAttr(subject)
		}
	}
	if t == nil {
		return nil
	}
	return t
}

func followType(step string, t *ir.Type) *ir.Type {
	if name, ok := strings.CutPrefix(step, "."); ok {
		parameter, _ := t.Params.Get(name).(ir.TypeAttr)
		return parameter.Type
	}
	switch {
	case step == "element" && t.IsImported():
		return followType(".elementType", t)
	case step == "element":
		return t.Elem
	case t.Kind == ir.DialectKind || t == ir.Unknown: // It may be shaped.
		return nil
	case step == "element or self":
		return t.ElemOrSelf()
	}
	return nil
}

func compare(measure string, operator, bound, subject any) verdict {
	n, known := measureOf(measure, subject)
	limit, isNumber := bound.(float64)
	const exact = 1 << 53 // Up to here a float64 holds each integer.
	if !known || !isNumber || n < -exact || n > exact {
		return maybe
	}
	switch have := float64(n); operator {
	case "==":
		return verdictOf(have == limit)
	case ">=":
		return verdictOf(have >= limit)
	case "<=":
		return verdictOf(have <= limit)
	}
	return maybe
}

func measureOf(measure string, subject any) (n int64, known bool) {
	switch subject := subject.(type) {
	case *ir.Type:
		if name, ok := strings.CutPrefix(measure, "."); ok || subject.IsImported() && measure != "count" { // Its getRank() gives its parameter.
			parameter, known := subject.Params.Get(name).(ir.Int)
			return parameter.Value, known
		}
		switch measure {
		case "rank":
			return int64(subject.Rank()), subject.IsRanked()
		case "count":
			return subject.Elements()
		case "width":
			return int64(subject.Width), subject.IsInteger() || subject.IsFloat()
		}
	case ir.Int: // C++ may read the top bit of an i1 or an unsigned integer either way.
		plain := subject.Type.Width > 1 && subject.Type.Width <= 64 && !subject.Wrapped
		return subject.Value, measure == "value" && plain && (subject.Type.Signedness != ir.Unsigned || subject.Value>>(subject.Type.Width-1) == 0)
	case ir.Array:
		return int64(len(subject)), measure == "count"
	case ir.DenseArray:
		return int64(len(subject.Values)), measure == "count"
	}
	return 0, false
}

// onlyType returns the one type that a predicate admits, or nil. Simple gives the dialect's types without parameters.
func onlyType(p Predicate, simple map[string]bool) *ir.Type {
	if list, ok := p.([]any); ok && len(list) > 0 && list[0] == "all" {
		i := slices.IndexFunc(list[1:], func(p Predicate) bool {
			_, isWord := p.(string)
			return isWord && onlyType(p, simple) != nil
		})
		if i < 0 {
			return nil
		}
		p = list[1+i]
	}
	word, _ := p.(string)
	if simple[word] {
		return ir.ImportedType(word[1:], "", nil)
	}
	return scalarNamed(word)
}
