package ops

import (
	"irls/internal/cursor"
	"irls/internal/ir"
	"irls/internal/opdef"
)

func ubDialect() *opdef.Dialect {
	const poison = "ub.poison"
	poisonAttr := attrKind{Summary: "a kind of poison, such as #ub.poison", Accepts: func(a ir.Attr) bool {
		return dialectAttrName(a) == poison || ir.IsOpaque(a)
	}}
	return &opdef.Dialect{
		Name:  "ub",
		Attrs: map[string]func(*cursor.Cursor) ir.Attr{poison: func(*cursor.Cursor) ir.Attr { return ir.Record{Name: poison} }},
		Ops: []*def{{
			Name:    "ub.poison",
			Doc:     "Makes a value that may be passed around, but on which nothing may depend.",
			Format:  "attr-dict (`<` $value^ `>`)? `:` type($result)",
			Results: slots{one("result", anyType)},
			Attrs:   attrs{optionalAttr("value", poisonAttr)},
			Traits:  ir.Pure | ir.ConstantLike,
		}, {
			Name:   "ub.unreachable",
			Doc:    "Ends a block that the program must never reach.",
			Format: "attr-dict",
			Traits: ir.Terminator,
		}},
	}
}

// dialectAttrName returns a name such as "gpu.thread" for an attribute of a known dialect, or else "".
func dialectAttrName(a ir.Attr) string {
	switch a := a.(type) {
	case ir.Enum:
		return a.Name
	case ir.Record:
		return a.Name
	}
	return ""
}
