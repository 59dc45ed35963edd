package translate

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/internal/tvm"
	"irls/lower/internal/scalar"
)

func init() {
	for name, run := range map[string]func(*frame, *ir.Op){
		"tir.imm": (*frame).imm, "tir.large_uint_imm": (*frame).largeImm, "tir.reinterpret": (*frame).reinterpretBits,
		"tir.if_then_else": (*frame).lazyChoice,
		"tir.vectorlow":    (*frame).halfOfLanes, "tir.vectorhigh": (*frame).halfOfLanes, "tir.vectorcombine": (*frame).combineLanes,
	} {
		rules[name], takesVectors[name] = rule{run, passive, anywhere}, true
	}
	typedRules = append(typedRules, func(op *ir.Op) (rule, bool) {
		switch {
		case op.Name == "tir.tvm_tuple":
			return rule{func(*frame, *ir.Op) {}, passive, anywhere}, true
		case op.Name == "tir.reinterpret" && op.Results[0].Type.IsMemRef():
			return rule{(*frame).viewHandle, passive, buffers}, true
		}
		return rule{}, false
	})
}

func (f *frame) imm(op *ir.Op) {
	t := typeOf(op.Out(0))
	switch literal := op.Attr("value").(type) {
	case ir.String:
		f.values[op.Out(0)] = value{scalar: kir.String(literal)}
	case ir.Int:
		f.define(op.Out(0), scalar.FromCode(t, uint64(literal.Value)))
	case ir.Float:
		code, _ := t.Format.Encode(literal.Value())
		f.define(op.Out(0), scalar.FromCode(t, code))
	}
}

func (f *frame) largeImm(op *ir.Op) {
	f.define(op.Out(0), kir.Int(kir.I64, op.Int("high")<<32|op.Int("low")))
}

func (f *frame) reinterpretBits(op *ir.Op) {
	x, result := op.In(0), op.Out(0)
	if !typeOf(x).IsVector() && !typeOf(result).IsVector() {
		f.define(result, scalar.Reinterpret(f.scalar(x), typeOf(x), typeOf(result)))
		return
	}
	source, shape := f.vector(x), typeOf(result).Shape
	flat := &vector{shape: []int64{source.count()}, elem: source.elem, at: func(point []kir.Index) kir.Expr {
		return source.at(kir.Unflatten(point[0], fixedSizes(source.shape)))
	}}
	name := nameOf(result)
	if !typeOf(result).IsVector() {
		name += "_lane"
	}
	out := f.newArray(op, name, shape, elemType(result))
	f.bitcastInto(op, inArray(out.array, []int64{out.count()}), flat)
	f.defineVector(result, out)
}

func (f *frame) viewHandle(op *ir.Op) {
	v := op.Out(0)
	checkType(op, typeOf(v))
	f.defineMemRefAt(v, op.In(0), f.shapeOf(op, "sizes"))
}

func (f *frame) halfOfLanes(op *ir.Op) {
	x, shape := f.vector(op.In(0)), typeOf(op.Out(0)).Shape
	var first kir.Index
	if op.Name == "tir.vectorhigh" {
		first = kir.Fixed(shape[0])
	}
	f.defineVector(op.Out(0), f.setLanes(op, f.newVector(op, op.Out(0)), func(point []kir.Index) kir.Expr {
		return x.at([]kir.Index{first.Plus(point[0])})
	}))
}

func (f *frame) combineLanes(op *ir.Op) {
	out := f.newVector(op, op.Out(0))
	for i, v := range op.Ins() {
		half := f.vector(v)
		f.each(op, half.shape, func(point []kir.Index) {
			f.assign(op, out.element([]kir.Index{point[0].Plus(kir.Fixed(int64(i) * half.count()))}), half.at(point))
		})
	}
	f.defineVector(op.Out(0), out)
}

// isInArm reports whether op waits for the tir.if_then_else that may need it.
func (u *unit) isInArm(op *ir.Op) bool {
	arms := tvm.ArmsIn(u.review, op.Block)
	return arms != nil && arms.In[op] != nil
}

// lazyChoice translates a tir.if_then_else, with the ops of its arms.
func (f *frame) lazyChoice(op *ir.Op) {
	choice := &kir.If{Origin: f.origin(op), Kind: kir.ManualGuard, Cond: f.scalar(op.In(0))}
	var ways []way
	for i, scope := range []*kir.Scope{&choice.Then, &choice.Else} {
		f.into(scope, func() {
			for _, inner := range tvm.ArmsIn(f.review, op.Block).Of[op][i].Ops {
				f.translate(inner)
			}
		})
		ways = append(ways, way{end: op, values: op.Ins()[1+i:][:1], scope: scope})
	}
	if len(choice.Then)+len(choice.Else) == 0 && !typeOf(op.Out(0)).IsVector() {
		f.define(op.Out(0), kir.Select.Of(f.scalars(op.Ins())...))
		return
	}
	f.bind(op.Values, f.join(op, pointersTo(op.Values), nil, ways))
	f.add(choice)
}

// carriers lists the ops and the dialects that only move a number, and so can take one that has a [scalar.Carrier].
var carriers = []string{
	"tir", "func", "cf", "scf.if", "scf.while", "scf.index_switch", "scf.execute_region", "scf.for", "affine.if", "affine.for",
	"memref.alloc", "memref.alloca", "memref.dealloc", "memref.load", "memref.store", "memref.dim", "memref.subview", "memref.cast",
	"gpu.launch_func", "gpu.alloc", "gpu.dealloc", "gpu.memcpy",
}

// checkCarried refuses an op that would compute with a number that CUDA can only hold.
func checkCarried(op *ir.Op) {
	check := func(t *ir.Type, isLoopBound bool) {
		_, carried := scalar.Carrier(t.ElemOrSelf())
		printed := op.Name == "vector.print" && t.IsInteger()
		if carried && !printed && (isLoopBound || !slices.Contains(carriers, op.Name) && !slices.Contains(carriers, ir.DialectOf(op.Name))) {
			refuse(op, "%s cannot be exported in %s: CUDA cannot compute with it. The scalar types are %s", t, op.Name, scalarTypes)
		}
	}
	for i := range op.Operands {
		check(op.Operands[i].Type, i == 0 && (op.Name == "scf.for" || op.Name == "cf.switch"))
	}
	for _, result := range op.Results {
		check(result.Type, false)
	}
}
