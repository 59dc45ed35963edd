package ops

import (
	"strings"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
)

func builtinDialect() *opdef.Dialect {
	return &opdef.Dialect{Name: "builtin", Ops: []*def{{
		Name:           "builtin.module",
		Doc:            "Holds functions, globals and other modules, and is where their names are looked up.",
		Format:         "($sym_name^)? attr-dict-with-keyword $bodyRegion",
		Attrs:          attrs{optionalAttr("sym_name", symbolName), optionalAttr("sym_visibility", stringAttr)},
		Regions:        regions{oneBlock("bodyRegion")},
		Traits:         ir.Isolated | ir.Symbol | ir.SymbolTable | ir.GraphRegions | ir.NoTerminator | ir.AffineScope,
		DefaultDialect: "builtin",
		Verify: func(c *checker, op *ir.Stmt) {
			checkBlockArgs(c, op, op.Bodies[0], nil)
			for _, a := range op.Attrs {
				if !strings.Contains(a.Name, ".") && a.Name != "sym_name" && a.Name != "sym_visibility" {
					c.Errorf(a.Span, diag.InvalidAttribute, "an attribute of a module needs a dialect's prefix, as in my.%s", a.Name)
				}
			}
		},
	}, {
		Name:     "builtin.unrealized_conversion_cast",
		Doc:      "Stands for a conversion between any types that a later pass has yet to resolve.",
		Format:   "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict",
		Operands: slots{many("inputs", anyType)},
		Results:  slots{many("outputs", anyType)},
		Traits:   ir.Pure,
		Verify: func(c *checker, op *ir.Stmt) {
			if len(op.Results) == 0 {
				c.Errorf(op.NameSpan, diag.CountMismatch, "a cast needs at least one result")
			}
		},
	}}}
}
