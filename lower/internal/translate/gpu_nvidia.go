package translate

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/scalar"
)

// nvgpuAddress returns the element that an op names in two of its slots, which must lie in the given space.
func (f *frame) nvgpuAddress(op *ir.Op, memref, indices string, shared bool) *kir.Address {
	view, point := f.memory(op.Input(memref)), f.indices(op.Inputs(indices))
	if len(point) != len(view.Sizes) {
		refuse(op, "it needs an index for each dimension of %s", op.Input(memref).Name())
	}
	if space := view.Buffer.Space; space == kir.Local || (space == kir.Shared) != shared {
		refuse(op, "%s cannot reach %s, which is in %s memory", op.Name, op.Input(memref).Name(), space)
	}
	return addressOf(view.At(point))
}

func (u *unit) copiesAsynchronously() bool { return u.target.Capability >= kir.AsyncCapability }

// asyncCopy copies at once where no instruction can do it later, which is also a valid order.
func (f *frame) asyncCopy(op *ir.Op) {
	to, source := f.nvgpuAddress(op, "dst", "dstIndices", true), f.nvgpuAddress(op, "src", "srcIndices", false)
	s := &kir.CpAsync{Origin: f.origin(op), To: to, Source: source, Count: op.Int("dstElements")}
	if s.Count < 1 || s.Count > kir.MaxVectorBytes {
		refuse(op, "it cannot copy %d elements", s.Count)
	}
	if valid := op.Input("srcElements"); valid != nil {
		s.Valid = f.index(valid)
	}
	if f.copiesAsynchronously() && slices.Contains([]int64{4, 8, 16}, s.Bytes()) {
		if s.Valid != nil { // The address must be good even if nothing is read.
			start := &kir.Apply{Op: kir.Select, Of: kir.I64, Args: []kir.Expr{kir.Gt.Of(s.Valid, kir.Index{}), source.Offset, kir.Index{}}}
			source.Offset = f.let(op, source.Buffer.Name+"_start", kir.I64, start).Index()
		}
		f.add(s)
		return
	}
	f.each(op, []int64{s.Count}, func(point []kir.Index) {
		var element kir.Expr = &kir.Element{Buffer: source.Buffer, Offset: source.Offset.Plus(point[0])}
		if s.Valid != nil {
			element = kir.Select.Of(kir.Lt.Of(point[0], s.Valid), element, scalar.Zero(element.Type()))
		}
		f.assign(op, &kir.Element{Buffer: to.Buffer, Offset: to.Offset.Plus(point[0])}, element)
	})
}

func (f *frame) asyncCommit(op *ir.Op) {
	if f.copiesAsynchronously() {
		f.add(&kir.CpAsyncCommit{Origin: f.origin(op)})
	}
}

func (f *frame) asyncWait(op *ir.Op) {
	if f.copiesAsynchronously() {
		f.add(&kir.CpAsyncWait{Origin: f.origin(op), Keep: max(op.Int("numGroups"), 0)})
	}
}

func (f *frame) loadTiles(op *ir.Op) {
	count, row := op.Int("numTiles"), f.nvgpuAddress(op, "srcMemref", "indices", true)
	if count != 1 && count != 2 && count != 4 || row.Buffer.Elem == kir.Bool {
		refuse(op, "ldmatrix loads 1, 2 or 4 tiles, of elements that are whole bytes")
	}
	x := f.newVector(op, op.Out(0))
	f.add(&kir.LoadMatrix{Origin: f.origin(op), To: &kir.Address{Buffer: x.array}, Row: row, Count: count, Transposed: op.Int("transpose") != 0})
	f.defineVector(op.Out(0), x)
}

// multiplyFragments saturates an integer sum, as MLIR's lowering of this op to NVVM does.
func (f *frame) multiplyFragments(op *ir.Op) {
	shape, v := op.Ints("mmaShape"), op.Out(0)
	form := kir.MmaForm{M: shape[0], N: shape[1], K: shape[2], Operand: elemType(op.In(0)), Sum: elemType(v)}
	switch {
	case !slices.Contains(kir.MmaForms, form) || typeOf(v) != typeOf(op.In(2)):
		refuse(op, "no tensor core instruction that irls uses has this shape and these types")
	case form.Operand == kir.F32 && op.Attr("tf32Enabled") == nil:
		refuse(op, "tensor cores multiply f32 only as TF32; add tf32Enabled")
	case form.Capability() > f.target.Capability:
		refuse(op, "%s has no such instruction; it takes sm_%d", f.target.Name, form.Capability())
	}
	a, b, sum := f.inArrayOf(op, op.In(0)), f.inArrayOf(op, op.In(1)), f.updatable(v, op.In(2))
	f.add(&kir.Mma{
		Origin: f.origin(op), Form: form, Saturates: form.Sum == kir.I32,
		Sum: addressOf(sum.place(0)), A: addressOf(a.place(0)), B: addressOf(b.place(0)),
	})
	f.defineVector(v, sum)
}
