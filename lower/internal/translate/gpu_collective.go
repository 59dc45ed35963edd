package translate

import (
	"cmp"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/scalar"
)

// arithNames gives the arith ops for the kinds of reduction and atomic that have other names.
var arithNames = map[string]string{
	"add": "addi", "mul": "muli", "and": "andi", "or": "ori", "xor": "xori",
	"maxs": "maxsi", "mins": "minsi", "maxu": "maxui", "minu": "minui",
}

// operatorFor returns the operator that a reduction or an atomic names, on values of type t.
func operatorFor(op *ir.Op, kind string, t kir.Type) kir.Op {
	name := cmp.Or(arithNames[kind], kind)
	if t.IsFloat() && (kind == "add" || kind == "mul") {
		name = kind + "f"
	}
	operator, ok := scalar.Combiner("arith."+name, t)
	if !ok || t.IsFloat() != (name[len(name)-1] == 'f') {
		refuse(op, "%s has no meaning on %s", kind, t)
	}
	return operator
}

// rounded applies an operator to two values of any one type.
func rounded(operator kir.Op, a, b kir.Expr) kir.Expr {
	return kir.Convert.To(a.Type(), operator.Of(scalar.Widen(a), scalar.Widen(b)))
}

func newCombiner(name string, t kir.Type) kir.Combiner {
	return kir.Combiner{Name: name, A: &kir.Var{Name: "a", Of: t}, B: &kir.Var{Name: "b", Of: t}}
}

// groupReduce translates gpu.all_reduce and gpu.subgroup_reduce. Narrow floats travel as f32.
func (f *frame) groupReduce(op *ir.Op) {
	t := elemType(op.Out(0))
	shape := kir.GroupReduce{Origin: f.origin(op), Combiner: f.reducer(op, t), Size: kir.WarpSize, Stride: 1}
	if op.Name == "gpu.all_reduce" {
		shape.Scratch = perWarp(f.scope, shape.Origin, nameOf(op.Out(0)), scalar.Wide(t))
	} else if op.Attr("cluster_size") != nil {
		if shape.Size = int64(uint32(op.Int("cluster_size"))); op.Attr("cluster_stride") != nil {
			shape.Stride = int64(uint32(op.Int("cluster_stride")))
		}
		if shape.Size*shape.Stride > kir.WarpSize {
			refuse(op, "a cluster of %d lanes that are %d apart does not fit a warp of %d", shape.Size, shape.Stride, kir.WarpSize)
		}
	}
	f.perLane(op, op.In(0), func(name string, operand kir.Expr) kir.Expr {
		if t.IsNarrowFloat() {
			name += "_wide"
		}
		s := shape
		s.Var, s.Value = &kir.Var{Name: name, Of: scalar.Wide(t)}, scalar.Widen(operand)
		if op.Attr("uniform") == nil {
			m := &meeting{Origin: s.Origin, op: op}
			if s.Scratch == nil {
				m.lanes = &s.Lanes
			}
			f.add(m)
		}
		f.add(&s)
		return kir.Convert.To(t, s.Var)
	})
}

// perWarp allocates the scratch of a reduction over the block.
func perWarp(scope *kir.Scope, at kir.Origin, name string, t kir.Type) kir.Expr {
	scratch := &kir.Buffer{Name: name + "_per_warp", Elem: t, Space: kir.Shared}
	scope.Add(&kir.Allocate{Origin: at, Buffer: scratch, Size: kir.Fixed(kir.MaxBlockThreads / kir.WarpSize)})
	return &kir.Address{Buffer: scratch}
}

// reducer returns what a reduction over values of type t combines them with.
func (f *frame) reducer(op *ir.Op, t kir.Type) kir.Combiner {
	if op.Attr("op") != nil {
		c := newCombiner(op.Keyword("op"), scalar.Wide(t))
		c.Result = operatorFor(op, c.Name, t).Of(c.A, c.B)
		return c
	}
	fn := &kir.Func{Origin: f.origin(op), Name: f.op.Symbol() + "_combine", Linkage: kir.Scalar}
	body, args := f.enter(f.op, inFunction, &fn.Body), op.Regions[0].Entry().Args()
	for i := range args {
		p := argument(op, nameOf(&args[i]), typeOf(&args[i]))
		fn.Params, body.values[&args[i]] = append(fn.Params, p), valueOf(p)
	}
	body.region(op.Regions[0], &fn.Body, func(yield *ir.Op) {
		if len(yield.Operands) != 1 || yield.Operands[0].Type != typeOf(op.Out(0)) {
			refuse(yield, "it must yield one %s", typeOf(op.Out(0)))
		}
		body.add(&kir.Return{Origin: f.origin(yield), Values: body.scalars(yield.Ins())})
	})
	fn.Results, f.module.Funcs = []*kir.Param{newParam(op, "result", typeOf(op.Out(0)))}, append(f.module.Funcs, fn)

	c := newCombiner(fn.Name, scalar.Wide(t))
	c.Result = scalar.Widen(&kir.Invoke{Func: fn, Args: []kir.Expr{kir.Convert.To(t, c.A), kir.Convert.To(t, c.B)}})
	return c
}

func isDeviceBody(op *ir.Op) bool { return op.Name == "gpu.launch" || op.Name == "gpu.func" }

// deviceBodyAround returns the gpu.launch or gpu.func that holds op, or nil.
func deviceBodyAround(op *ir.Op) *ir.Op {
	around := op.Owner()
	for around != nil && !isDeviceBody(around) {
		around = around.Owner()
	}
	return around
}
