package tir

import (
	"strings"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/tvm"
	"irls/semantic/internal/ops"
)

func init() {
	declare(&builtin{
		Name: "tvm_check_return", Doc: "Returns on_error from the function, unless actual equals expected.",
		Operands: slots{one("expected", i32Type), one("on_error", i32Type), one("actual", i32Type)},
		Effect:   jumps, Place: hostOnly, Verify: verifyCheckReturn,
	}, &builtin{
		Name: "tvm_throw_last_error", Doc: "Fails with the last error's text: a packed function returns -1, and any other throws std::runtime_error.",
		Place: hostOnly, Leaves: true, Verify: func(c *checker, op *ir.Stmt) { checkMayLeave(c, op) },
	}, &builtin{
		Name: "tvm_context_id", Doc: "Tells apart the workspaces of virtual threads; there are none, so it gives 0.",
		Results: slots{one("result", i32Type)}, Effect: reads,
	}, &builtin{
		Name: "tvm_thread_context", Doc: "Gives its operand, and marks the call that made it as needed once for each thread: an equal marked call after it is dropped.",
		Operands: slots{one("context", handle)}, Results: slots{one("result", handle)}, Listed: true, Verify: verifyThreadContext,
	}, &builtin{
		Name: "lookup_param", Doc: "Gives the address of the model parameter that a memref.global holds.",
		Results: slots{one("result", either(handle, where("the global's memref type", (*ir.Type).IsMemRef)))}, Attrs: attrs{attr("name", anyText)},
		Effect: updates, Place: hostOnly, Origin: parameterMemory, Verify: verifyLookupParam,
	})
}

func verifyCheckReturn(c *checker, op *ir.Stmt) {
	function := checkMayLeave(c, op)
	if s := function.Stmt(); s != nil {
		if results := ops.SignatureOf(s).Outputs; len(results) != 1 || !results[0].Matches(ir.I32) {
			d := c.Errorf(op.NameSpan, diag.TypeMismatch, "%s may return an i32, but @%s returns (%s)", op.Name, s.Symbol(), ir.JoinTypes(results))
			c.Relate(d, function, noSpan, "the function starts here")
		}
	}
}

// runtimeTypes gives the type of each C function that comes with packed calls.
var runtimeTypes = func() map[string]*ir.Type {
	h, status := tvm.Handle, []*ir.Type{ir.I32}
	return map[string]*ir.Type{
		"TVMAPISetLastError":       ir.Function([]*ir.Type{h}, nil),
		"TVMGetLastError":          ir.Function(nil, []*ir.Type{h}),
		"TVMBackendGetFuncFromEnv": ir.Function([]*ir.Type{h, h, h}, status),
		"TVMFuncCall":              ir.Function([]*ir.Type{h, h, h, ir.I32, h, h}, status),
		"irls_register_packed":     ir.Function([]*ir.Type{h, h}, status),
	}
}()

// checkRuntimeCall checks a foreign call against the runtime's own declaration. It may ignore the result.
func checkRuntimeCall(c *checker, op *ir.Stmt) {
	if want := runtimeTypes[op.Text("name")]; want != nil {
		if have := tvm.CalledAs(op); have != want && have != ir.Function(want.Inputs, nil) {
			noExport(c, op.AttrSpan("name"), "%s is called as %s, but the exported file declares it as %s", op.Text("name"), have, want)
		}
	}
}

func isCall(name string) bool {
	return strings.HasPrefix(name, "func.call") || strings.HasPrefix(name, "tir.call_") || strings.HasPrefix(name, "tir.tvm_call_")
}

func verifyThreadContext(c *checker, op *ir.Stmt) {
	context := op.Operand("context")
	if def, _ := c.Self().Source(0); (def.Known() || def.IsLabel()) && !isCall(def.Name()) {
		c.Errorf(context.Span, diag.InvalidOperand, "%s marks a call, but %s is not the result of one", op.Name, context)
	}
	c.Later(func(r *review) {
		type key struct{}
		dependents := opdef.Remember(r, key{}, func() map[*ir.Op]*ir.Op { return dependentsOf(r.All(op.Name)) })
		if call := r.Op.In(0); call != nil && dependents[call.Op] != nil && dependents[call.Op] != r.Op {
			other := dependents[call.Op]
			r.Errorf(r.Op, context.Span, diag.InvalidOperand, "the call that gives %s depends on another %s", context, op.Name).
				Relate(other.Locate(other.NameSpan), "that is here")
		}
	})
}

// dependentsOf returns the ops that use what is computed from some others, each with the first of those.
func dependentsOf(sources []*ir.Op) map[*ir.Op]*ir.Op {
	found := map[*ir.Op]*ir.Op{}
	for _, source := range sources {
		for queue := []*ir.Op{source}; len(queue) > 0; queue = queue[1:] {
			reach := func(op *ir.Op) {
				if op != nil && found[op] == nil {
					found[op], queue = source, append(queue, op)
				}
			}
			for i := range queue[0].Values {
				for use := range queue[0].Out(i).Uses() {
					reach(use.Op)
				}
			}
			if queue[0].Has(ir.Terminator) {
				reach(queue[0].Owner())
			}
		}
	}
	return found
}

// parameterOf returns the memref.global that a lookup_param names, and its type; nil if there is none.
func parameterOf(op opdef.Ref) (*ir.Stmt, *ir.Type) {
	if def := op.Lookup(ir.SymbolRef{op.Stmt().Text("name")}); def.Is("memref.global") && def.Stmt() != nil {
		if t, ok := def.Stmt().Attr("type").(ir.TypeAttr); ok && t.Type.IsMemRef() && t.Type.IsRanked() {
			return def.Stmt(), t.Type
		}
	}
	return nil, nil
}

func parameterMemory(op opdef.Ref) memory {
	definition, t := parameterOf(op)
	if t == nil {
		return trusted
	}
	m := memoryOfType(t)
	if m.constant = definition.Attr("constant") != nil; t.Space == nil {
		m.space = global
	}
	return m
}

func verifyLookupParam(c *checker, op *ir.Stmt) {
	name, span, result := op.Text("name"), op.AttrSpan("name"), op.Results[0]
	def := c.Symbol(ir.SymbolRef{name}, span)
	switch definition, t := parameterOf(c.Self()); {
	case def.Known() && !def.Is("memref.global"):
		d := c.Errorf(span, diag.InvalidSymbol, "@%s is a %s, and not a memref.global", name, def.Name())
		c.Relate(d, def, noSpan, "it is defined here")
	case t == nil:
	case result.Type != tvm.Handle && !result.Type.Matches(t):
		d := c.Errorf(result.TypeSpan, diag.TypeMismatch, "@%s has type %s, and not %s", name, t.Brief(), result.Type.Brief())
		c.Relate(d, def, noSpan, "it is defined here")
		c.OfferResultType(d, 0, t)
	case definition.Attr("initial_value") == nil && !tvm.IsIdentifier(tvm.ParameterPrefix+name):
		noExport(c, span, "a parameter that is only declared becomes the C array %sNAME, so its name can have only letters, digits and _", tvm.ParameterPrefix)
	}
}
