package tir

import (
	"math"
	"strings"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/tvm"
	"irls/semantic/internal/ops"
)

func init() {
	packable := where("an integer or a float of at most 64 bits, a !tir.handle or a strided memref", func(t *ir.Type) bool {
		return t.IsScalar() && t.Width <= 64 || t == tvm.Handle || t.IsStrided()
	})
	returnable := either(number, handle)
	args, resource, traced := many("args", packable), one("resource", handle), one("value", returnable)
	values, codes := one("values", handle), one("codes", ptrType)
	result, same := slots{optional("result", returnable)}, slots{one("result", sameAs("value"))}

	registered, symbol := attr("name", attrKind{Summary: "a string that is not empty", Accepts: func(a ir.Attr) bool {
		name, _ := a.(ir.String)
		return name != ""
	}}), attr("name", cName)
	begin, end := attr("begin", intIn(0, math.MaxInt32)), attr("end", intIn(0, math.MaxInt32))
	declare(&builtin{
		Name: "tvm_call_packed", Doc: "Packs its operands, and calls the packed function that is registered under a name.",
		Operands: slots{args}, Results: result, Attrs: attrs{registered},
		Place: hostOnly, Verify: allOf(verifyRegisteredName, verifyPacking),
	}, &builtin{
		Name: "tvm_call_cpacked", Doc: "Packs its operands but the last, which is the resource handle, and calls the packed function with a C name.",
		Operands: slots{args, resource}, Results: result, Attrs: attrs{symbol},
		Place: hostOnly, Verify: allOf(verifyPackedSymbol, verifyPacking),
	}, &builtin{
		Name: "tvm_call_trace_packed", Doc: "Calls a registered packed function with all its operands, and gives the last of them if that returns nothing.",
		Operands: slots{args, traced}, Results: same, Attrs: attrs{registered},
		Place: hostOnly, Verify: allOf(verifyRegisteredName, verifyTraced),
	}, &builtin{
		Name: "tvm_call_packed_lowered", Doc: "Calls a registered packed function with the slots from begin up to end of two stacks; slot end takes the result.",
		Operands: slots{values, codes}, Results: result, Attrs: attrs{registered, begin, end},
		Place: hostOnly, Verify: allOf(verifyRegisteredName, verifySlots),
	}, &builtin{
		Name: "tvm_call_cpacked_lowered", Doc: "Calls the packed function with a C name, with the slots from begin up to end of two stacks; slot end takes the result.",
		Operands: slots{values, codes, resource}, Results: result, Attrs: attrs{symbol, begin, end},
		Place: hostOnly, Verify: allOf(verifyPackedSymbol, verifySlots),
	}, &builtin{
		Name: "tvm_call_trace_packed_lowered", Doc: "Calls a registered packed function with the slots from begin up to end of two stacks, and gives value if that returns nothing.",
		Operands: slots{values, codes, traced}, Results: same, Attrs: attrs{registered, begin, end},
		Place: hostOnly, Verify: allOf(verifyRegisteredName, verifyTracedSlots, verifySlots),
	})
	attrRules["tir.packed"] = verifyPackedFunction
}

func allOf(rules ...func(*checker, *ir.Stmt)) func(*checker, *ir.Stmt) {
	return func(c *checker, op *ir.Stmt) {
		for _, rule := range rules {
			rule(c, op)
		}
	}
}

func verifyPackedFunction(c *checker, op *ir.Stmt, a ir.NamedAttr) {
	switch {
	case op.Name != "func.func":
		c.Errorf(a.NameSpan, diag.InvalidAttribute, "only a func.func can have %s", a.Name)
	case !is[ir.Unit](a.Value):
		c.Errorf(a.Span, diag.InvalidAttribute, "%s takes no value", a.Name)
	case !ops.SignatureOf(op).Matches(tvm.PackedType):
		c.Errorf(a.NameSpan, diag.TypeMismatch, "a packed function must have the type %s, for args, codes, count, ret, ret_code and resource", tvm.PackedType)
	}
}

func verifyRegisteredName(c *checker, op *ir.Stmt) {
	if strings.Contains(op.Text("name"), "\x00") {
		noExport(c, op.AttrSpan("name"), "the name is looked up as a C string, so it cannot hold a zero byte")
	}
}

func verifyPackedSymbol(c *checker, op *ir.Stmt) {
	name := op.Text("name")
	if isC, _ := tvm.IsKeyword(name); isC {
		c.Errorf(op.AttrSpan("name"), diag.InvalidAttribute, "'%s' is a keyword of C, so it names no function", name)
	}
	callee := c.Self().Lookup(ir.SymbolRef{name})
	if s := callee.Stmt(); s != nil && callee.Is("func.func") && !tvm.IsPacked(s) {
		d := c.Errorf(op.AttrSpan("name"), diag.InvalidSymbol, "@%s is no packed function: it lacks the attribute tir.packed", s.Symbol())
		c.Relate(d, callee, noSpan, "it is defined here")
	}
}

func verifyPacking(c *checker, op *ir.Stmt) {
	for _, arg := range op.Group("args") {
		if t := arg.Type; t.IsMemRef() {
			if _, named := tvm.DTypeOf(t.Elem); !named || t.Elem.IsShaped() && !isLanes(t.Elem) {
				noExport(c, spanOfType(&arg), "DLPack has no dtype for %s", t.Elem)
			}
		}
	}
}

func verifyTraced(c *checker, op *ir.Stmt) {
	for i, operand := range op.Operands {
		if def, _ := c.Self().Source(i); operand.Type.IsMemRef() || def.Stmt() != nil && tvm.GivesTensor(def.Stmt()) {
			c.Errorf(operand.Span, diag.InvalidOperand, "%s would be passed as a DLTensor, and a trace cannot take one", operand)
		}
	}
}

func verifyTracedSlots(c *checker, op *ir.Stmt) {
	if op.Int("begin") == op.Int("end") {
		c.Errorf(op.AttrSpan("end"), diag.InvalidAttribute, "a trace needs an argument, so 'end' must be above 'begin'")
	}
}

func verifySlots(c *checker, op *ir.Stmt) {
	begin, end := op.Int("begin"), op.Int("end")
	if begin > end {
		c.Errorf(op.AttrSpan("begin"), diag.InvalidAttribute, "'begin' must be at most 'end', but %d is above %d", begin, end)
	}
	for i, kind := range []*stackKind{valueSlots, codeSlots} {
		slot := []string{"values", "codes"}[i]
		m := checkStack(c, op, slot, kind)
		checkSlot(c, op, m, kind, op.Operand(slot), nil, end, touch{access: read | write, bytes: kind.bytes, align: kind.bytes})
	}
}
