package tir

import (
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/semantic/internal/ops"
)

func init() {
	shuffle := func(name, lane, doc string) *builtin {
		return &builtin{
			Name: name, Doc: doc,
			Operands: slots{one("mask", i32Type), one("v", numberLike), one(lane, i32Type)}, Results: slots{one("result", sameAs("v"))},
			Attrs: attrs{optionalAttr("width", intOf(1, 2, 4, 8, 16, 32)), optionalAttr("warp_size", intOf(32))}, Place: deviceOnly,
			Verify: verifyShuffle,
		}
	}
	named := textOf("add", "mul", "min", "max", "and", "or", "xor")
	combiner := attrKind{Summary: named.Summary + ", or a function such as @f", Cases: named.Cases, Accepts: func(a ir.Attr) bool {
		return named.Accepts(a) || is[ir.SymbolRef](a)
	}}
	dims := arrayOf(`an array of "x", "y" and "z"`, textOf("x", "y", "z").Accepts)
	identity := arrayOf("an array of typed numbers", func(a ir.Attr) bool { return is[ir.Int](a) || is[ir.Float](a) })
	declare(
		shuffle("tvm_warp_shuffle", "lane", "Gives the value of a lane in the caller's segment of width lanes; all the lanes in the mask must call."),
		shuffle("tvm_warp_shuffle_up", "delta", "Gives the value of the lane delta below, or the caller's own if that is outside its segment of width lanes."),
		shuffle("tvm_warp_shuffle_down", "delta", "Gives the value of the lane delta above, or the caller's own if that is outside its segment of width lanes."),
		&builtin{
			Name: "tvm_warp_activemask", Doc: "Gives a bit for each lane of the warp that is active here.",
			Results: slots{one("mask", i32Type)}, Place: deviceOnly,
		}, &builtin{
			Name: "tvm_thread_allreduce", Doc: "Combines values over the block's threads that differ only in dims, and gives each the results; a thread with a false cond supplies the identity.",
			Operands: slots{many("values", number), one("cond", boolType)}, Results: slots{many("results", sameAs("values"))},
			Attrs: attrs{attr("dims", dims), attr("combiner", combiner), optionalAttr("identity", identity), flag("unsigned")}, Place: deviceOnly,
			Listed: true, Verify: verifyAllReduce,
		})
}

func arrayOf(summary string, accepts func(ir.Attr) bool) attrKind {
	return attrKind{Summary: summary, Accepts: func(a ir.Attr) bool {
		items, ok := a.(ir.Array)
		return ok && !slices.ContainsFunc(items, func(item ir.Attr) bool { return !accepts(item) })
	}}
}

func verifyShuffle(c *checker, op *ir.Stmt) {
	if mask := op.Operand("mask"); constantIn(c.Self(), "mask") == 0 {
		c.Errorf(mask.Span, diag.InvalidOperand, "the mask must name the lanes that call, but %s is 0; -1 names all 32", mask)
	}
	if op.Name != "tir.tvm_warp_shuffle" {
		checkConstant(c, op, "delta", "the delta", 0, 31)
	}
}

func verifyAllReduce(c *checker, op *ir.Stmt) {
	values, dims := op.Group("values"), op.Attr("dims").(ir.Array)
	if len(values) == 0 {
		c.Errorf(op.Operand("cond").Span, diag.CountMismatch, "%s needs at least one value before its condition", op.Name)
	}
	if len(dims) == 0 {
		c.Errorf(op.AttrSpan("dims"), diag.InvalidAttribute, `'dims' needs at least one of "x", "y" and "z"`)
	}
	for i, dim := range dims {
		if slices.Index(dims, dim) < i {
			c.Errorf(op.AttrSpan("dims"), diag.InvalidAttribute, "'dims' repeats %s", dim)
			return
		}
	}
	name := op.Text("combiner")
	for _, v := range values {
		if v.Type.IsFloat() && (name == "and" || name == "or" || name == "xor") {
			c.Errorf(op.AttrSpan("combiner"), diag.InvalidAttribute, "%q combines the bits of integers, but %s is %s", name, v, v.Type)
		}
		checkUnsigned(c, op, v.Type)
	}
	if function, ok := op.Attr("combiner").(ir.SymbolRef); ok {
		checkCombiner(c, op, function, ir.OperandTypes(values))
	}
	if identity, ok := op.Attr("identity").(ir.Array); ok {
		checkIdentity(c, op, identity, values)
	}
}

func checkCombiner(c *checker, op *ir.Stmt, name ir.SymbolRef, types []*ir.Type) {
	span, want := op.AttrSpan("combiner"), ir.Function(slices.Concat(types, types), types)
	var d *diag.Diagnostic
	function := c.Symbol(name, span)
	switch s := function.Stmt(); {
	case s == nil:
	case !function.Is("func.func"):
		d = c.Errorf(span, diag.InvalidSymbol, "%s is a %s, not a func.func", name, function.Name())
	case !ops.SignatureOf(s).Matches(want):
		d = c.Errorf(span, diag.TypeMismatch, "the combiner of these values has type %s, but %s has %s", want, name, ops.SignatureOf(s))
	case s.Bodies[0].Blocks() == 0:
		noExport(c, span, "%s has no body, so a kernel cannot call it", name)
	}
	if d != nil {
		c.Relate(d, function, noSpan, name.String()+" is defined here")
	}
	if op.Attr("identity") == nil {
		c.Errorf(span, diag.MissingAttribute, "a combiner that is a function needs an 'identity': an array with a typed constant for each value")
	}
}

func checkIdentity(c *checker, op *ir.Stmt, identity ir.Array, values []ir.Operand) {
	span := op.AttrSpan("identity")
	if len(identity) != len(values) {
		c.Errorf(span, diag.CountMismatch, "'identity' needs a constant for each value: %d, not %d", len(values), len(identity))
		return
	}
	for i, constant := range identity {
		if t := ir.TypeOfAttr(constant); !t.Matches(values[i].Type) {
			c.Errorf(span, diag.TypeMismatch, "the identity of %s must be %s, but constant %d is %s", values[i], values[i].Type, i, t)
		}
	}
}
