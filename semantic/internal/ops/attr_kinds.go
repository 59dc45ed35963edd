package ops

import (
	"slices"

	"irls/internal/cursor"
	"irls/internal/ir"
)

// The kinds of attribute that several dialects share.
var (
	anyAttr    = attrKind{Summary: "any attribute"}
	unitAttr   = attrKind{Summary: "present or absent, with no value", Accepts: is[ir.Unit], IsUnit: true}
	boolAttr   = intAttr(ir.I1)
	i32Attr    = intAttr(ir.I32)
	i64Attr    = intAttr(ir.I64)
	indexAttr  = intAttr(ir.Index)
	stringAttr = attrKind{Summary: "a string", Accepts: is[ir.String], Starts: atKind(cursor.String), Parse: typedAs(ir.None)}
	typeAttr   = attrKind{Summary: "a type", Accepts: is[ir.TypeAttr], Starts: (*cursor.Cursor).AtType}
	mapAttr    = attrKind{Summary: "an affine map", Accepts: is[ir.MapAttr]}
	dictAttr   = attrKind{Summary: "a dictionary", Accepts: is[ir.Dict]}

	typedAttr = attrKind{Summary: "a value that has a type, such as 1 : i32", Accepts: func(a ir.Attr) bool {
		return ir.TypeOfAttr(a) != nil || ir.IsOpaque(a)
	}}
	functionTypeAttr = attrKind{Summary: "a function type", Accepts: func(a ir.Attr) bool {
		t, ok := a.(ir.TypeAttr)
		return ok && t.Type.Kind == ir.FunctionKind
	}}

	// symbolName is a string that a format spells as @name.
	symbolName = attrKind{
		Summary: "a string", Accepts: is[ir.String], Starts: atKind(cursor.Symbol), Usage: "@*",
		Parse: func(c *cursor.Cursor) ir.Attr { return ir.String(c.SymbolName()) },
	}
	symbolRef = attrKind{
		Summary: "a symbol such as @f", Accepts: is[ir.SymbolRef], Starts: atKind(cursor.Symbol), Usage: "@*",
		Parse: func(c *cursor.Cursor) ir.Attr { return c.SymbolRef() },
	}
	flatSymbolRef = narrowed(symbolRef, "a symbol such as @f, without '::'", func(a ir.Attr) bool { return len(a.(ir.SymbolRef)) == 1 })

	// A format spells these as [1, 2]; a dictionary as array<i64: 1, 2>.
	denseI32s = denseArrayOf(ir.I32)
	denseI64s = denseArrayOf(ir.I64)
)

func is[A ir.Attr](a ir.Attr) bool {
	_, ok := a.(A)
	return ok
}

func atKind(kind cursor.Kind) func(*cursor.Cursor) bool {
	return func(c *cursor.Cursor) bool { return c.Kind == kind }
}

func atList(c *cursor.Cursor) bool { return c.Is("[") || c.Kind == cursor.Hash }

func typedAs(t *ir.Type) func(*cursor.Cursor) ir.Attr {
	return func(c *cursor.Cursor) ir.Attr { return c.AttrOfType(t) }
}

// narrowed adds a condition to a kind.
func narrowed(kind attrKind, summary string, accepts func(ir.Attr) bool) attrKind {
	wider := kind.Accepts
	kind.Summary, kind.Accepts = summary, func(a ir.Attr) bool { return wider(a) && accepts(a) }
	return kind
}

// intAttr is an integer of one type, which a format leaves out.
func intAttr(t *ir.Type) attrKind {
	summary := "an integer of type " + t.String()
	if t == ir.I1 {
		summary = "true or false"
	}
	return attrKind{Summary: summary, Parse: typedAs(t), Accepts: func(a ir.Attr) bool {
		n, ok := a.(ir.Int)
		return ok && n.Type == t
	}}
}

func arrayOf(item attrKind) attrKind {
	return attrKind{Summary: "a list in which each item is " + item.Summary, Cases: item.Cases, Starts: atList, Accepts: func(a ir.Attr) bool {
		items, ok := a.(ir.Array)
		return ok && (item.Accepts == nil || !slices.ContainsFunc(items, func(a ir.Attr) bool { return !item.Accepts(a) }))
	}}
}

func denseArrayOf(elem *ir.Type) attrKind {
	return attrKind{
		Summary: "an array<" + elem.String() + ": ...>", Starts: atList, Usage: "[$*]",
		Accepts: func(a ir.Attr) bool {
			array, ok := a.(ir.DenseArray)
			return ok && array.Elem == elem
		},
		Parse: func(c *cursor.Cursor) ir.Attr {
			if c.Kind == cursor.Hash {
				return c.Attr()
			}
			array := ir.DenseArray{Elem: elem}
			c.List("[", "]", func() { array.Values = append(array.Values, c.Integer()) })
			return array
		},
	}
}
