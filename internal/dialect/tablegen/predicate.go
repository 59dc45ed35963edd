package tablegen

import (
	"slices"
	"strconv"
	"strings"

	"irls/internal/dialect"
)

type predicate = dialect.Predicate

// A subject is what $_self stands for in a predicate.
type subject uint8

const (
	aType subject = iota
	anAttr
	anOp
)

// translation turns the tree of one Pred into a predicate. It follows TableGen's combiners, and
// knows the few C++ leaves that MLIR's own constraints are made of. Any other part stays C++.
type translation struct {
	*converter
	budget int // of records, since shared ones are written out
}

func (c *converter) predicate(pred record, of subject) predicate {
	const mostRecords = 500 // This keeps the result within what a dialect file may hold.
	t := translation{c, mostRecords}
	if p := t.tree(pred, of, 0); t.budget >= 0 {
		return p
	}
	return dialect.Cpp
}

func (t *translation) tree(pred record, of subject, depth int) predicate {
	if t.budget--; t.budget < 0 || depth > deepest {
		return dialect.Cpp
	}
	if pred.is("CPred") {
		return t.leaf(squeeze(condition(pred)), of)
	}
	kind, children := pred.def("kind").name(), pred.defs("children")
	if operator := map[string]string{"PredCombinerAnd": "all", "PredCombinerOr": "any"}[kind]; operator != "" {
		var parts []predicate
		for _, child := range children {
			parts = append(parts, t.tree(child, of, depth+1))
		}
		return combine(operator, parts...)
	}
	if len(children) != 1 {
		return dialect.Cpp
	}
	step, inner := "", of
	switch kind {
	case "PredCombinerNot":
		step = "not"
	case "PredCombinerSubstLeaves":
		if pred.text("pattern") == "$_self" {
			return t.substituted(squeeze(pred.text("replacement")), children[0], of, depth)
		}
	case "PredCombinerConcat": // These wrap a child in a lambda, whose parameter it then has for $_self.
		wrapper, child := squeeze(pred.text("prefix")+"@"+pred.text("suffix")), children[0]
		if known, ok := lambdas[wrapper]; ok && child.text("pattern") == "$_self" && child.text("replacement") == known.parameter && len(child.defs("children")) == 1 {
			step, inner, children = known.step, known.of, child.defs("children")
		}
	}
	if step == "" {
		return dialect.Cpp
	}
	return through(step, t.tree(children[0], inner, depth+1))
}

var lambdas = map[string]struct {
	parameter, step string
	of              subject
}{
	"[](TypeelementType){return@;}(cast<ShapedType>($_self).getElementType())": {"elementType", "element", aType},
	"all_of(cast<ArrayAttr>($_self),[&](Attributeattr){returnattr&&(@);})":     {"attr", "each", anAttr},
}

func (t *translation) substituted(replacement string, child record, of subject, depth int) predicate {
	steps, ok := stepsOf(replacement, of)
	if !ok {
		return dialect.Cpp
	}
	if len(steps) > 0 {
		of = aType
	}
	return throughAll(steps, t.tree(child, of, depth+1))
}

// condition returns the C++ of a CPred, without the parentheses that its class adds.
func condition(pred record) string {
	return strings.TrimSuffix(strings.TrimPrefix(pred.line("predExpr"), "("), ")")
}

// needlessScope matches the namespaces that say nothing: those of LLVM's casts and helpers, and of a builtin class that is cast to.
var needlessScope = pattern(`(?:::)?(?:mlir|llvm)::(cast<|isa<|all_of\(|getElementTypeOrSelf\(|Type elementType|Attribute attr)|(cast<)(?:::)?mlir::(\w+>)`)

// squeeze drops the blanks from some C++, and the namespaces that say nothing.
func squeeze(code string) string {
	for range 2 { // A cast and its class overlap.
		code = needlessScope().ReplaceAllString(code, "$1$2$3")
	}
	return strings.Join(strings.Fields(code), "")
}

var (
	selfCast  = pattern(`^cast<[\w:]+>\((.*)\)$`)
	getter    = pattern(`^(.*)\.get(\w+)\(\)$`)
	orSelf    = pattern(`^getElementTypeOrSelf\((.*)\)$`)
	slotValue = pattern(`^\$[A-Za-z]\w*$`)
)

// stepsOf reads an expression that leads from $_self to a type, or is $_self.
func stepsOf(code string, of subject) (steps []string, ok bool) {
	if parts := getter().FindStringSubmatch(code); parts != nil {
		if of == anOp && parts[2] == "Type" && slotValue().MatchString(parts[1]) {
			return []string{parts[1]}, true
		}
		switch steps, ok = stepsOf(parts[1], of); {
		case of == anAttr && len(steps) == 0 && parts[2] == "Type":
			return []string{"type"}, ok
		case of == anAttr && len(steps) == 0:
			return []string{"held type"}, ok && parts[2] == "Value" && strings.HasPrefix(code, "cast<TypeAttr>")
		case parts[2] == "ElementType":
			return append(steps, "element"), ok
		}
		return append(steps, parameterStep(parts[2])), ok
	}
	if parts := orSelf().FindStringSubmatch(code); parts != nil {
		if of == anOp && slotValue().MatchString(parts[1]) {
			parts[1] += ".getType()"
		}
		steps, ok = stepsOf(parts[1], of)
		return append(steps, "element or self"), ok && (of == aType || len(steps) > 0)
	}
	if parts := selfCast().FindStringSubmatch(code); parts != nil {
		return stepsOf(parts[1], of)
	}
	return nil, code == "$_self" && of != anOp
}

// parameterStep returns the step for the parameter that getName() gives.
func parameterStep(name string) string { return "." + strings.ToLower(name[:1]) + name[1:] }

func through(step string, p predicate) predicate {
	if p == dialect.Cpp || p == "anything" && step != "not" {
		return p
	}
	return []any{step, p}
}

func throughAll(steps []string, p predicate) predicate {
	for _, step := range slices.Backward(steps) {
		p = through(step, p)
	}
	return p
}

// combine returns "all" or "any" of some predicates, as briefly as it can.
func combine(operator string, parts ...predicate) predicate {
	combined := []any{operator}
	for _, part := range parts {
		members := []any{part}
		if list, ok := part.([]any); ok && list[0] == operator {
			members = list[1:]
		}
		for _, member := range members {
			word, isWord := member.(string)
			if word == "anything" && operator == "any" {
				return word
			} else if word != "anything" && (!isWord || !slices.Contains(combined[1:], member)) {
				combined = append(combined, member)
			}
		}
	}
	switch {
	case len(combined) == 2:
		return combined[1]
	case len(combined) == 1 && operator == "all":
		return "anything"
	}
	return combined
}

func comparison(measure, operator, digits string) predicate {
	n, err := strconv.ParseInt(digits, 10, 50) // JSON holds such numbers exactly.
	if err != nil {
		return dialect.Cpp
	}
	switch operator {
	case ">":
		operator, n = ">=", n+1
	case "<":
		operator, n = "<=", n-1
	case "!=":
		return []any{"not", []any{measure, "==", float64(n)}}
	}
	return []any{measure, operator, float64(n)}
}
