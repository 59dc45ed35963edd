package tir

import (
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/tvm"
	"irls/semantic/internal/ops"
)

func init() {
	arguments, returned := slots{many("arguments", either(numberLike, ptrType))}, either(numberLike, handle)
	declare(&builtin{
		Name: "call_extern", Doc: "Calls a C function: once for each lane, if the result is a vector.",
		Operands: arguments, Results: slots{optional("result", returned)}, Attrs: attrs{attr("name", cName)},
		Effect: opaque, Listed: true, Verify: verifyExtern,
	}, &builtin{
		Name: "call_pure_extern", Doc: "Calls a C function that has no effects: once for each lane, if the result is a vector.",
		Operands: arguments, Results: slots{one("result", returned)}, Attrs: attrs{attr("name", cName)},
		Effect: pure, Listed: true, Verify: verifyExtern,
	})
}

func verifyExtern(c *checker, op *ir.Stmt) {
	name, span := op.Text("name"), op.AttrSpan("name")
	if isC, isCPP := tvm.IsKeyword(name); isC {
		c.Errorf(span, diag.InvalidAttribute, "'%s' is a keyword of C, so it names no function", name)
	} else if isCPP {
		noExport(c, span, "a call of %s cannot be exported: that name is reserved in C++", name)
	}
	checkRuntimeCall(c, op)
	for _, a := range op.Operands {
		switch {
		case !a.Type.IsVector():
		case len(op.Results) == 0 || !op.Results[0].Type.IsVector():
			noExport(c, a.Span, "a C function cannot be given the vector %s; only a call whose result is a vector goes lane by lane", a)
		case a.Type.Shape[0] != op.Results[0].Type.Shape[0]:
			c.Errorf(a.Span, diag.ShapeMismatch, "%s is called for each of %d lanes, but %s has %d", name, op.Results[0].Type.Shape[0], a, a.Type.Shape[0])
		}
	}
	if function := c.Self().Lookup(ir.SymbolRef{name}); function.Is("func.func") && function.Stmt() != nil {
		if declared := ops.SignatureOf(function.Stmt()); tvm.AsInC(declared) != tvm.CalledAs(op) {
			d := c.Errorf(span, diag.TypeMismatch, "%s is called as %s, but @%[1]s has the type %[3]s", name, tvm.CalledAs(op), declared)
			c.Relate(d, function, function.Stmt().AttrSpan("function_type"), "it is declared here")
		}
		return
	}
	call := externCall{name, tvm.CalledAs(op)}
	c.LaterIf(call, call.review)
}

// An externCall is open if its function is also called with another signature.
type externCall struct {
	name      string
	signature *ir.Type
}

func (call externCall) IsOpen(r *review) bool {
	type key struct{}
	signatures := opdef.Remember(r, key{}, func() map[string]int {
		counts := map[string]int{}
		for gate := range r.Gates() {
			if other, ok := gate.(externCall); ok {
				counts[other.name]++
			}
		}
		return counts
	})
	return signatures[call.name] > 1
}

// review holds each call to the first of its name.
func (call externCall) review(r *review) {
	if first := tvm.FirstExternCalls(r)[call.name]; tvm.CalledAs(first.Stmt) != call.signature {
		r.Errorf(r.Op, r.Op.AttrSpan("name"), diag.TypeMismatch, "%s is called as %s here, but as %s before; a C function has one signature",
			call.name, call.signature, tvm.CalledAs(first.Stmt)).Relate(first.Locate(first.AttrSpan("name")), "the first call is here")
	}
}
