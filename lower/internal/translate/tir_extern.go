package translate

import (
	"slices"
	"strings"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/internal/tvm"
	"irls/lower/internal/scalar"
)

func init() {
	addRules(map[string]rule{
		"tir.call_extern":      {(*frame).extern, wall, buffers},
		"tir.call_pure_extern": {(*frame).extern, wall, buffers | inStage},
	})
	takesVectors["tir.call_extern"], takesVectors["tir.call_pure_extern"] = true, true
	typedRules = append(typedRules, intrinsicRule, func(op *ir.Op) (rule, bool) {
		_, ok := mathCalledBy(op)
		return rule{(*frame).extern, passive, anywhere}, ok
	})
}

// mathCalledBy returns the operator for a call of a function of C's math library with its own types.
func mathCalledBy(op *ir.Op) (kir.Op, bool) {
	if op.Name != "tir.call_extern" && op.Name != "tir.call_pure_extern" || len(op.Results) == 0 {
		return "", false
	}
	name, t := op.Text("name"), op.Results[0].Type
	if t.ElemOrSelf() == ir.F32 && strings.HasSuffix(name, "f") {
		name = name[:len(name)-1]
	} else if t.ElemOrSelf() != ir.F64 {
		return "", false
	}
	operator, arity := kir.MathFunction(name)
	return operator, arity > 0 && slices.Equal(ir.OperandTypes(op.Operands), slices.Repeat([]*ir.Type{t}, arity))
}

func cTypeOf(t *ir.Type) kir.CType {
	of, _ := scalar.Element(t)
	return kir.CType{Of: of, Unsigned: t.Signedness == ir.Unsigned && of != kir.Bool}
}

// extern translates a call of a C function, which the file itself may define.
func (f *frame) extern(op *ir.Op) {
	callee := f.program.Lookup(op, ir.SymbolRef{op.Text("name")})
	if callee != nil && (callee.Name != "func.func" || !hasBody(callee)) {
		callee = nil
	}
	if callee != nil && !f.isScalar(callee) {
		f.externOfOwn(op, callee)
		return
	}
	var args []*vector
	for _, v := range op.Ins() {
		if typeOf(v).IsMemRef() || isHandle(typeOf(v)) {
			if f.place == inStage {
				refuse(op, "a C function cannot be given a pointer %s", placeNames[inStage])
			}
			args = append(args, splatOf(f.handle(op, v), nil))
		} else {
			args = append(args, f.vector(v))
		}
	}
	callAt := func(point []kir.Index) kir.Expr {
		lanes := make([]kir.Expr, len(args))
		for i, x := range args {
			lanes[i] = x.at(point[:len(x.shape)])
		}
		return f.callOnce(op, callee, lanes)
	}
	if len(op.Results) == 0 {
		callAt(nil)
	} else if v := op.Out(0); typeOf(v).IsVector() {
		checkValue(op, typeOf(v))
		f.defineVector(v, f.setLanes(op, f.newVector(op, v), callAt))
	} else {
		f.define(v, callAt(nil))
	}
}

// callOnce calls a C function on scalars. Callee is nil unless the file defines it.
func (f *frame) callOnce(op, callee *ir.Op, args []kir.Expr) kir.Expr {
	if callee != nil {
		f.checkNotOpen(op, callee)
		return &kir.Invoke{Func: f.translateFunction(callee, true), Args: args}
	}
	if operator, ok := mathCalledBy(op); ok {
		return operator.Of(args...)
	}
	s, t := kir.Extern{Origin: f.origin(op), Name: op.Text("name"), Args: args}, tvm.CalledAs(op.Stmt)
	for _, input := range t.Inputs {
		s.Params = append(s.Params, cTypeOf(input))
	}
	if len(t.Outputs) > 0 {
		s.Result = cTypeOf(t.Outputs[0])
		s.Var = &kir.Var{Name: nameOf(op.Out(0)), Of: s.Result.Of}
	}
	if op.Name == "tir.call_pure_extern" {
		f.add(&kir.PureExtern{Extern: s})
	} else {
		f.add(&s)
	}
	return s.Var
}

// externOfOwn translates a call of a func.func that does more than compute a scalar, as func.call would be.
func (f *frame) externOfOwn(op, callee *ir.Op) {
	if f.place != onHost || !f.program.Valid(callee) || signature(callee) != ir.Function(ir.OperandTypes(op.Operands), ir.ResultTypes(op.Results)) {
		refuse(op, "this file defines @%s, which is not exported as a plain C function; use func.call", callee.Symbol())
	}
	f.callFunction(op, callee)
}

// isPlainC reports whether a func.func without a body declares a function that some tir op calls as C.
func (u *unit) isPlainC(function *ir.Op) bool {
	return !hasBody(function) && tvm.FirstExternCalls(u.review)[function.Symbol()] != nil
}

var coordinates = map[string]kir.Hardware{
	"gpu.thread_id": kir.ThreadX, "gpu.block_dim": kir.BlockDimX, "gpu.block_id": kir.BlockX, "gpu.grid_dim": kir.GridDimX,
}

// intrinsicRule is for the intrinsics that are no arithmetic.
func intrinsicRule(op *ir.Op) (rule, bool) {
	switch called, ok := tvm.IntrinsicOf(op.Stmt); {
	case !ok:
	case called.Domain == tvm.Coordinate:
		return rule{func(f *frame, op *ir.Op) {
			name, _ := tvm.SplitOverload(op.Text("name"))
			position := hardware(coordinates[called.Does] + kir.Hardware(name[len(name)-1]-'x'))
			f.define(op.Out(0), kir.Convert.To(kir.I32, position))
		}, passive, inLaunch}, true
	case called.Does == "gpu.barrier":
		return rule{(*frame).barrier, wall, inLaunch}, true
	case called.HasEffects():
		return rule{func(f *frame, op *ir.Op) {
			s := &kir.Directive{Origin: f.origin(op), Kind: kir.DirectiveKind(called.Does)}
			if len(op.Uses) > 0 {
				s.Cond = f.scalar(op.In(0))
			}
			f.add(s)
		}, wall, buffers}, true
	}
	return rule{}, false
}
