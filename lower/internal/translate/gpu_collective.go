package translate

import (
	"cmp"
	"slices"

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
	if op.Attr("uniform") == nil && !f.allReach(op, map[*ir.Value]bool{}) {
		refuse(op, "some threads may not reach this %s, and a reduction over only the others cannot be exported; "+
			"mark it `uniform` if all or none do", op.Name)
	}
	v, t := op.Out(0), elemType(op.Out(0))
	s := &kir.GroupReduce{
		Origin: f.origin(op), Var: &kir.Var{Name: nameOf(v), Of: scalar.Wide(t)}, Value: scalar.Widen(f.scalar(op.In(0))),
		Combiner: f.reducer(op, t), Size: kir.WarpSize, Stride: 1,
	}
	if op.Name == "gpu.all_reduce" {
		scratch := &kir.Buffer{Name: nameOf(v) + "_per_warp", Elem: s.Var.Of, Space: kir.Shared}
		f.add(&kir.Allocate{Origin: s.Origin, Buffer: scratch, Size: kir.Fixed(kir.MaxBlockThreads / kir.WarpSize)})
		s.Scratch = &kir.Address{Buffer: scratch}
	} else if op.Attr("cluster_size") != nil {
		if s.Size = int64(uint32(op.Int("cluster_size"))); op.Attr("cluster_stride") != nil {
			s.Stride = int64(uint32(op.Int("cluster_stride")))
		}
		if s.Size*s.Stride > kir.WarpSize {
			refuse(op, "a cluster of %d lanes that are %d apart does not fit a warp of %d", s.Size, s.Stride, kir.WarpSize)
		}
	}
	if t.IsNarrowFloat() {
		s.Var.Name += "_wide"
	}
	f.add(s)
	f.define(v, kir.Convert.To(t, s.Var))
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
		body.add(&kir.Return{Origin: f.origin(yield), Values: body.scalars(operandsOf(yield))})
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

// allReach reports whether the threads of a block visibly reach op together.
func (u *unit) allReach(op *ir.Op, known map[*ir.Value]bool) bool {
	owner := op.Owner()
	switch {
	case len(op.Parent.Blocks) > 1 || !u.program.Valid(owner):
		return false
	case isDeviceBody(owner):
		return true
	case owner.Name == "scf.if" || owner.Name == "affine.if":
		return u.areUniform(operandsOf(owner), known) && u.allReach(owner, known)
	case owner.Name == "scf.for" || owner.Name == "affine.for":
		return u.areUniform(boundsOf(owner), known) && u.allReach(owner, known)
	}
	return false
}

// boundsOf returns the operands of a loop, less the first values of what it carries.
func boundsOf(loop *ir.Op) []*ir.Value { return operandsOf(loop)[:len(loop.Uses)-len(loop.Values)] }

func (u *unit) areUniform(values []*ir.Value, known map[*ir.Value]bool) bool {
	return !slices.ContainsFunc(values, func(v *ir.Value) bool {
		if _, ok := known[v]; !ok {
			known[v] = false // A broken file may define a value by itself.
			known[v] = v != nil && u.isUniform(v, known)
		}
		return !known[v]
	})
}

// isUniform reports whether v is visibly the same in all the threads of a block.
func (u *unit) isUniform(v *ir.Value, known map[*ir.Value]bool) bool {
	device := deviceBodyAround(v.Op)
	switch op, owner := v.Op, v.Op.Owner(); {
	case device == nil:
		return true
	case v.IsArgument() && owner == device:
		return owner.Name == "gpu.func" || int(v.Index)/3 != slices.Index(launchArgs, kir.ThreadX)
	case v.IsArgument():
		return v.Index == 0 && (owner.Name == "scf.for" || owner.Name == "affine.for") && u.program.Valid(owner) && u.areUniform(boundsOf(owner), known)
	case !u.program.Valid(op):
		return false
	case op.Name == "gpu.all_reduce":
		return true
	default:
		return (scalar.Knows(op.Name) || slices.Contains(keepUniform, op.Name)) && u.areUniform(operandsOf(op), known)
	}
}

// keepUniform lists the ops, besides arithmetic, whose results differ between threads only if their operands do.
var keepUniform = []string{
	"arith.constant", "index.constant", "affine.apply", "affine.min", "affine.max", "memref.dim",
	"gpu.block_id", "gpu.block_dim", "gpu.grid_dim", "gpu.num_subgroups", "gpu.subgroup_size",
}

// subgroupPosition translates gpu.subgroup_size, gpu.num_subgroups and gpu.subgroup_id.
func (f *frame) subgroupPosition(op *ir.Op) {
	warp := kir.Int(kir.I64, kir.WarpSize)
	x, y, z := hardware(kir.BlockDimX), hardware(kir.BlockDimY), hardware(kir.BlockDimZ)
	switch op.Name {
	case "gpu.subgroup_size":
		f.define(op.Out(0), warp)
	case "gpu.num_subgroups":
		f.define(op.Out(0), kir.CeilDiv.Of(kir.Mul.Of(kir.Mul.Of(x, y), z), warp))
	default:
		row := kir.Add.Of(kir.Mul.Of(hardware(kir.ThreadZ), y), hardware(kir.ThreadY))
		f.define(op.Out(0), kir.Div.Of(kir.Add.Of(kir.Mul.Of(row, x), hardware(kir.ThreadX)), warp))
	}
}

func (f *frame) atomic(op *ir.Op) {
	v, t, operand := op.Out(0), elemType(op.Out(0)), f.scalar(op.Input("value"))
	target := f.memory(op.Input("memref")).At(f.indices(op.Inputs("indices")))
	c, operator := newCombiner(op.Keyword("kind"), t), kir.Exchange
	if c.Name != "assign" {
		operator = operatorFor(op, c.Name, t)
	}
	combine := func(old, operand kir.Expr) kir.Expr {
		if operator == kir.Exchange {
			return operand
		}
		return rounded(operator, old, operand)
	}
	if target.Buffer.Space == kir.Local { // No other thread sees it, and CUDA's atomics cannot reach it.
		f.define(v, target)
		f.add(&kir.Assign{Origin: f.origin(op), To: target, Value: combine(f.scalar(v), operand)})
		return
	}
	if t.Bytes() == 1 {
		refuse(op, "CUDA has no atomics on %s; use elements of at least 16 bits", t)
	}
	c.Result = combine(c.A, c.B)
	s := &kir.Atomic{
		Origin: f.origin(op), Var: &kir.Var{Name: nameOf(v), Of: t},
		Address: &kir.Address{Buffer: target.Buffer, Offset: target.Offset}, Value: operand, Combiner: c,
	}
	if operator.IsAtomic(t) {
		s.Native = operator
	}
	f.add(s)
	f.define(v, s.Var)
}
