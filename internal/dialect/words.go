package dialect

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"irls/internal/ir"
)

// typeWords are the predicates for the builtin classes of type.
var typeWords = map[string]func(*ir.Type) bool{
	"integer":  (*ir.Type).IsInteger,
	"signless": (*ir.Type).IsSignless,
	"signed":   func(t *ir.Type) bool { return t.IsInteger() && t.Signedness == ir.Signed },
	"unsigned": func(t *ir.Type) bool { return t.IsInteger() && t.Signedness == ir.Unsigned },
	"complex":  func(t *ir.Type) bool { return t.Kind == ir.ComplexKind },
	"tuple":    func(t *ir.Type) bool { return t.Kind == ir.TupleKind },
	"function": func(t *ir.Type) bool { return t.Kind == ir.FunctionKind },
	"vector":   (*ir.Type).IsVector,
	"scalable": func(t *ir.Type) bool { return t.Scalable != nil },
	"tensor":   (*ir.Type).IsTensor,
	"memref":   (*ir.Type).IsMemRef,
}

// interfaceWords are those that a dialect's type may satisfy too.
var interfaceWords = map[string]func(*ir.Type) bool{
	"float":           (*ir.Type).IsFloat,
	"shaped":          (*ir.Type).IsShaped,
	"ranked":          (*ir.Type).IsRanked,
	"static":          (*ir.Type).IsStatic,
	"value semantics": func(t *ir.Type) bool { return t.IsTensor() || t.IsVector() },
}

func judgeType(word string, t *ir.Type) verdict {
	if holds := typeWords[word]; holds != nil {
		return verdictOf(holds(t))
	}
	if holds := interfaceWords[word]; holds != nil && t.Kind != ir.DialectKind {
		return verdictOf(holds(t))
	}
	if name, ok := strings.CutPrefix(word, "!"); ok {
		if t.Name != name && t.IsForeign() && !t.IsImported() && ir.DialectOf(t.Name) == ir.DialectOf(name) {
			return maybe // It may be another spelling.
		}
		return verdictOf(t.Name == name)
	}
	if word == t.String() {
		return yes
	} else if isScalarName(word) {
		return no
	}
	return maybe
}

func isScalarName(word string) bool {
	_, _, isInteger := integerNamed(word)
	return isInteger || word == "index" || word == "none" || ir.FloatNamed(word) != nil
}

func integerNamed(word string) (width int, signedness ir.Signedness, ok bool) {
	prefix, digits, _ := strings.Cut(word, "i")
	if digits == "" || digits[0] < '0' || digits[0] > '9' {
		return 0, 0, false
	}
	n, err := strconv.ParseUint(digits, 10, 24)
	i := slices.Index([]string{ir.Signless: "", ir.Signed: "s", ir.Unsigned: "u"}, prefix)
	return int(n), ir.Signedness(i), err == nil && i >= 0
}

// scalarNamed returns the type that is spelled in one word, or nil.
func scalarNamed(word string) *ir.Type {
	switch width, signedness, isInteger := integerNamed(word); {
	case isInteger:
		return ir.Integer(width, signedness)
	case word == "index":
		return ir.Index
	case word == "none":
		return ir.None
	}
	return ir.FloatNamed(word)
}

func is[A ir.Attr](a ir.Attr) bool {
	_, ok := a.(A)
	return ok
}

// attrWords are the predicates for the builtin classes of attribute.
var attrWords = map[string]func(ir.Attr) bool{
	"unit":        is[ir.Unit],
	"integer":     is[ir.Int],
	"float":       is[ir.Float],
	"string":      is[ir.String],
	"type":        is[ir.TypeAttr],
	"array":       is[ir.Array],
	"dictionary":  is[ir.Dict],
	"affine map":  is[ir.MapAttr],
	"integer set": is[ir.SetAttr],
	"symbol":      is[ir.SymbolRef],
	"elements":    is[*ir.Elements],
	"flat symbol": func(a ir.Attr) bool {
		ref, _ := a.(ir.SymbolRef)
		return len(ref) == 1
	},
}

func judgeAttr(word string, a ir.Attr) verdict {
	name, isOpaque := nameOfAttr(a), ir.IsOpaque(a)
	if wanted, ok := strings.CutPrefix(word, "#"); ok {
		if name == ir.DialectOf(wanted) || wanted == ir.DialectOf(name) { // One of them gives only the dialect.
			return maybe
		}
		return verdictOf(name == wanted)
	}
	if elem, ok := strings.CutPrefix(word, "array of "); ok {
		array, ok := a.(ir.DenseArray)
		return verdictOf(ok && array.Elem.String() == elem)
	}
	switch holds := attrWords[word]; {
	case holds == nil, isOpaque && (word == "elements" || word == "string" && name == ""), word == "elements" && is[ir.DenseArray](a):
		return maybe // A dialect's attribute may hold elements, and a string with a type is kept as text.
	default:
		return verdictOf(holds(a))
	}
}

var attrSpelling = regexp.MustCompile(`^#([\w$]+)(?:\.([\w$.]+)|<\s*([\w$.]+))?`)

// nameOfAttr returns that of a dialect's attribute, or only the dialect if that is all it shows; "" for a builtin one.
func nameOfAttr(a ir.Attr) string {
	switch a := a.(type) {
	case ir.Enum:
		return a.Name
	case ir.Record:
		return a.Name
	case ir.Opaque:
		if parts := attrSpelling.FindStringSubmatch(a.Spelling); parts != nil {
			return strings.TrimSuffix(parts[1]+"."+parts[2]+parts[3], ".")
		}
	}
	return ""
}
