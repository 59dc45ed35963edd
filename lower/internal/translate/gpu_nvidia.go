package translate

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/internal/mma"
	"irls/internal/tvm"
	"irls/lower/internal/scalar"
)

func init() {
	rules["nvgpu.mma.sp.sync"], takesVectors["nvgpu.mma.sp.sync"] = rule{(*frame).multiplyFragments, wall, inLaunch}, true
}

// nvgpuAddress returns the element that an op names in two of its slots, which must lie in one of some spaces.
func (f *frame) nvgpuAddress(op *ir.Op, memref, indices string, spaces ...kir.Space) *kir.Address {
	view, point := f.memory(op.Input(memref)), f.indices(op.Inputs(indices))
	if len(point) != len(view.Sizes) {
		refuse(op, "it needs an index for each dimension of %s", op.Input(memref).Name())
	}
	return reached(op, op.Input(memref), addressOf(view.At(point)), spaces...)
}

func (u *unit) copiesAsynchronously() bool { return u.target.Capability >= kir.AsyncCapability }

// asyncCopy copies at once where no instruction can do it later, which is also a valid order.
func (f *frame) asyncCopy(op *ir.Op) {
	to, source := f.nvgpuAddress(op, "dst", "dstIndices", kir.Shared), f.nvgpuAddress(op, "src", "srcIndices", kir.Global, kir.Managed)
	s := &kir.CpAsync{Origin: f.origin(op), To: to, Source: source, Count: op.Int("dstElements")}
	if s.Count < 1 || s.Count > kir.MaxVectorBytes {
		refuse(op, "it cannot copy %d elements", s.Count)
	}
	if valid := op.Input("srcElements"); valid != nil {
		s.Valid = f.index(valid)
	}
	if f.copiesAsynchronously() && slices.Contains([]int64{4, 8, 16}, s.Bytes()) {
		if s.Valid != nil { // The address must be good even if nothing is read.
			s.Source = f.startUnless(op, kir.Gt.Of(s.Valid, kir.Index{}), source)
		}
		f.add(s)
		return
	}
	f.each(op, []int64{s.Count}, func(point []kir.Index) {
		var element kir.Expr = elementAfter(source, point[0])
		if s.Valid != nil {
			element = kir.Select.Of(kir.Lt.Of(point[0], s.Valid), element, scalar.Zero(element.Type()))
		}
		f.assign(op, elementAfter(to, point[0]), element)
	})
}

// startUnless returns an address where it is used, and elsewhere the start of its buffer.
func (f *frame) startUnless(op *ir.Op, used kir.Expr, address *kir.Address) *kir.Address {
	offset := &kir.Apply{Op: kir.Select, Of: kir.I64, Args: []kir.Expr{used, address.Offset, kir.Index{}}}
	return &kir.Address{Buffer: address.Buffer, Offset: f.let(op, address.Buffer.Name+"_start", kir.I64, offset).Index()}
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
	count, row := op.Int("numTiles"), f.nvgpuAddress(op, "srcMemref", "indices", kir.Shared)
	if count != 1 && count != 2 && count != 4 || row.Buffer.Elem == kir.Bool {
		refuse(op, "ldmatrix loads 1, 2 or 4 tiles, of elements that are whole bytes")
	}
	x := f.newVector(op, op.Out(0))
	f.addLoadMatrix(op, x.registers(0), row, count, op.Int("transpose") != 0)
	f.defineVector(op.Out(0), x)
}

// addLoadMatrix gives a good address to the lanes that name no row, where the target demands one of them.
func (f *frame) addLoadMatrix(op *ir.Op, to, row *kir.Address, count int64, transposed bool) {
	const rowsInTile, ignoresSpareLanes = 8, 80
	if rows := count * rowsInTile; rows < kir.WarpSize && f.target.Capability < ignoresSpareLanes {
		row = f.startUnless(op, kir.Lt.Of(kir.Lane.Read(kir.I32), kir.Int(kir.I32, rows)), row)
	}
	f.add(&kir.LoadMatrix{Origin: f.origin(op), To: to, Row: row, Count: count, Transposed: transposed})
}

// nvgpuForm saturates an integer sum, as MLIR's lowering of these ops to NVVM does.
func (u *unit) nvgpuForm(op *ir.Op) mma.Form {
	typeIn := func(v *ir.Value) mma.Type {
		if elem := typeOf(v).Elem; elem.IsInteger() { // That lowering takes any integer as signed.
			return tvm.MatrixType(ir.Integer(elem.Width, ir.Signless))
		}
		return tvm.MatrixType(typeOf(v).Elem)
	}
	shape, input, sum := op.Ints("mmaShape"), typeIn(op.In(0)), typeIn(op.Out(0))
	if input == mma.F32 {
		input = mma.TF32
	}
	form := mma.Form{
		Shape: mma.Shape{M: shape[0], N: shape[1], K: shape[2]}, ALayout: mma.Row, BLayout: mma.Col,
		A: input, B: input, Sum: sum, Sparse: op.Name == "nvgpu.mma.sp.sync", Saturates: sum == mma.S32,
	}
	switch {
	case typeOf(op.Out(0)) != typeOf(op.In(2)):
		refuse(op, "its result must have the type of %s, which is %s", op.In(2).Name(), typeOf(op.In(2)))
	case form.Capability() == 0:
		refuse(op, "no tensor core instruction has this shape and these types")
	case input == mma.TF32 && op.Attr("tf32Enabled") == nil:
		refuse(op, "tensor cores multiply f32 only as TF32; add tf32Enabled")
	case form.Capability() > u.target.Capability:
		refuse(op, "%s has no such instruction; it takes sm_%d", u.target.Name, form.Capability())
	}
	return form
}

func (f *frame) multiplyFragments(op *ir.Op) {
	s, v := &kir.Mma{Origin: f.origin(op), Form: f.nvgpuForm(op)}, op.Out(0)
	if s.Form.Sparse {
		if s.Selector = op.Int("sparsitySelector"); s.Selector >= s.Form.Selectors() {
			refuse(op, "this shape takes the metadata of all lanes, so its sparsitySelector must be 0")
		}
		halves := f.vector(op.Input("sparseMetadata"))
		s.Metadata = f.let(op, "metadata", kir.I32, joined(halves.lane(0), halves.lane(1), kir.I32))
	}
	a, b, sum := f.inArrayOf(op, op.In(0)), f.inArrayOf(op, op.In(1)), f.updatable(v, op.In(2))
	s.Sum, s.A, s.B = sum.registers(0), a.registers(0), b.registers(0)
	f.add(s)
	f.defineVector(v, sum)
}

// joined returns the integer that two of half its width make up.
func joined(low, high kir.Expr, t kir.Type) kir.Expr {
	shifted := scalar.Apply("arith.shli", scalar.Cast(high, t, true), kir.Int(t, int64(t.Bits()/2)))
	return scalar.Apply("arith.ori", scalar.Cast(low, t, true), shifted)
}
