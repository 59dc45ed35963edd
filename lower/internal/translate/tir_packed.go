package translate

import (
	"slices"
	"strconv"
	"strings"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/internal/tvm"
	"irls/lower/internal/scalar"
)

func init() {
	takesNestedVectors = append(takesNestedVectors, "tir.tvm_call_packed", "tir.tvm_call_cpacked", "tir.tvm_stack_make_array")
	for _, kind := range []string{"packed", "cpacked", "trace_packed"} {
		call := rule{(*frame).callPacked, wall, onHost}
		addRules(map[string]rule{"tir.tvm_call_" + kind: call, "tir.tvm_call_" + kind + "_lowered": call})
	}
	addRules(map[string]rule{
		"tir.tvm_check_return":     {(*frame).checkReturn, wall, onHost},
		"tir.tvm_throw_last_error": {func(f *frame, op *ir.Op) { f.add(&kir.Fail{Origin: f.origin(op)}) }, wall, onHost},
	})
}

// packedFunction returns the packed function with a C name. Op is its func.func, or else a call that names it.
// The body waits for [unit.definePacked], since packed functions may call each other in a circle.
func (u *unit) packedFunction(op *ir.Op, name string) *kir.Func {
	if other := tvm.FirstExternCalls(u.review)[name]; other != nil && !hasBody(op) {
		refuse(other, "line %d has %s as a packed function, and C allows it one prototype; use tir.tvm_call_cpacked here", u.line(op), name)
	}
	f := u.packed[name]
	if f == nil {
		f = &kir.Func{Origin: kir.Origin{Line: u.line(op)}, Name: name, Linkage: kir.Packed, Quiet: true, Verbatim: op.Name != "func.func"}
		for i, t := range tvm.PackedType.Inputs {
			f.Params = append(f.Params, argument(op, "arg"+strconv.Itoa(i), t))
		}
		f.Results = []*kir.Param{parameter(op, "status", ir.I32)}
		u.packed[name], u.module.Funcs = f, append(u.module.Funcs, f)
	}
	if key := (instance{op: op}); hasBody(op) && u.funcs[key] == nil {
		u.funcs[key], u.undefined = f, append(u.undefined, op)
	}
	return f
}

// definePacked translates the bodies of the packed functions that have been named.
func (u *unit) definePacked() {
	for ; len(u.undefined) > 0; u.undefined = u.undefined[1:] {
		op := u.undefined[0]
		f := u.packed[op.Symbol()]
		if f.Inner != nil {
			refuse(op, "line %d has another packed function of this name, and both would have one C symbol", f.Line)
		}
		f.Line, f.Registered, f.Verbatim = u.line(op), true, false
		f.Inner = &kir.Func{Origin: f.Origin, Name: f.Name, Linkage: kir.Private}
		u.defineFunction(op, f.Inner)
		u.module.Funcs = append(slices.DeleteFunc(u.module.Funcs, func(other *kir.Func) bool { return other == f }), f.Inner, f)
	}
}

func (f *frame) callPacked(op *ir.Op) {
	s := &kir.PackedCall{Origin: f.origin(op), Name: op.Text("name")}
	callee := f.program.Lookup(op, ir.SymbolRef{s.Name})
	if callee == nil || !tvm.IsPacked(callee.Stmt) || !f.program.Valid(callee) {
		callee = op
	}
	if strings.Contains(op.Name, "cpacked") {
		s.Func, s.Resource = f.packedFunction(callee, s.Name), f.scalar(op.Input("resource"))
	} else if callee != op {
		f.packedFunction(callee, s.Name).Registered = true
	}

	traces := strings.Contains(op.Name, "trace")
	if strings.HasSuffix(op.Name, "_lowered") {
		s.Slots = &kir.PackedSlots{
			Values: f.hostHandle(op, op.Input("values")), Codes: f.hostHandle(op, op.Input("codes")), Begin: op.Int("begin"), End: op.Int("end"),
		}
	} else {
		args := op.Inputs("args")
		if traces {
			args = op.Ins()
		}
		for _, v := range args {
			s.Args = append(s.Args, f.packArgument(op, v))
		}
	}
	if traces {
		s.Default = f.packArgument(op, op.Input("value")).Value
	}
	if f.add(s); len(op.Values) > 0 {
		f.unpackResult(s, op.Out(0))
	}
}

// packedAs returns the type of the member of a TVMValue that holds a scalar.
func packedAs(t kir.Type) kir.Type {
	switch {
	case t == kir.Pointer:
		return t
	case t.IsFloat():
		return kir.F64
	}
	return kir.I64
}

func (f *frame) packArgument(op *ir.Op, v *ir.Value) kir.PackedArgument {
	switch t := typeOf(v); {
	case t.IsMemRef():
		return kir.PackedArgument{Value: f.tensorOf(op, v), Code: kir.TensorCode}
	case !isHandle(t):
		return kir.PackedArgument{Value: scalar.Cast(f.scalar(v), packedAs(elemType(v)), tvm.IsUnsigned(op.Stmt, t))}
	case tvm.GivesTensor(v.Op.Stmt):
		return kir.PackedArgument{Value: f.scalar(v), Code: kir.TensorCode}
	case v.Op.Name == "tir.imm":
		return kir.PackedArgument{Value: f.scalar(v), Code: kir.StringCode}
	}
	return kir.PackedArgument{Value: f.scalar(v), Code: kir.OpaqueCode}
}

// unpackResult narrows as C does, so any number but 0 is true.
func (f *frame) unpackResult(s *kir.PackedCall, v *ir.Value) {
	t := elemType(v)
	switch s.Var = (&kir.Var{Name: nameOf(v) + "_wide", Of: packedAs(t)}); t {
	case s.Var.Of:
		s.Var.Name, f.values[v] = nameOf(v), value{scalar: s.Var}
	case kir.Bool:
		f.define(v, kir.Ne.Of(s.Var, kir.Int(kir.I64, 0)))
	default:
		f.define(v, scalar.Cast(s.Var, t, false))
	}
}

func (f *frame) checkReturn(op *ir.Op) {
	if f.results[0] == nil { // It would be named after the error.
		f.results[0] = parameter(f.op, "result", ir.I32)
	}
	wrong := &kir.If{Origin: f.origin(op), Kind: kir.StatusGuard, Cond: kir.Ne.Of(f.scalar(op.Input("actual")), f.scalar(op.Input("expected")))}
	f.into(&wrong.Then, func() { f.leave(op, op.Inputs("on_error")) })
	f.add(wrong)
}
