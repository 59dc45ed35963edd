package translate

import (
	"math"
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/internal/mma"
	"irls/internal/tvm"
	"irls/lower/internal/scalar"
)

// The rules for the tir dialect's PTX matrix ops and asynchronous copies.
func init() {
	for name, run := range map[string]func(*frame, *ir.Op){
		"tir.ptx_mma": (*frame).ptxMma, "tir.ptx_mma_sp": (*frame).ptxMma, "tir.ptx_ldmatrix": (*frame).ptxLoadMatrix,
		"tir.ptx_cp_async": (*frame).ptxCopy, "tir.ptx_commit_group": (*frame).asyncCommit, "tir.ptx_wait_group": (*frame).ptxWait,
		"tir.mma_fill": (*frame).zeroSums, "tir.mma_store": (*frame).storeSums,
	} {
		rules[name] = rule{run, wall, inLaunch}
	}
	for _, name := range []string{"tir.ptx_mma", "tir.ptx_mma_sp", "tir.ptx_ldmatrix"} {
		threadBuiltins[name] = true
	}
	memRefReaders = append(memRefReaders, "tir.ptx_cp_async") // What it writes is shared, so it is never an argument.
	memRefWriters = append(memRefWriters, "tir.mma_store")
}

// reached refuses an address in the wrong space, which the checker cannot see through a call, and gives
// a kernel's own array the alignment that the tensor cores' ops may need.
func reached(op *ir.Op, v *ir.Value, address *kir.Address, spaces ...kir.Space) *kir.Address {
	array := address.Buffer.Root()
	if !slices.Contains(spaces, address.Buffer.Space) {
		refuse(op, "%s cannot reach %s, which is in %s memory", op.Name, v.Name(), address.Buffer.Space)
	}
	if array.Space >= kir.Shared {
		array.Alignment = max(array.Alignment, mma.TileAlignment)
	}
	return address
}

// bufferIn returns the address that op names in the slots name and name_off.
func (f *frame) bufferIn(op *ir.Op, name string, spaces ...kir.Space) *kir.Address {
	return reached(op, op.Input(name), f.offsetAddress(op.Input(name), op.Input(name+"_off")), spaces...)
}

// sharedByWarp returns what the pointer in a slot points to, which all lanes must be able to reach.
func (f *frame) sharedByWarp(op *ir.Op, slot string, elem kir.Type) *kir.Address {
	return reached(op, op.Input(slot), f.pointee(op, op.Input(slot), elem), kir.Global, kir.Managed, kir.Shared)
}

func elementAfter(start *kir.Address, distance kir.Index) *kir.Element {
	return &kir.Element{Buffer: start.Buffer, Offset: start.Offset.Plus(distance)}
}

func (f *frame) ptxMma(op *ir.Op) {
	s := &kir.Mma{Origin: f.origin(op), Form: tvm.MmaForm(op.Stmt), Selector: op.Int("sparse_selector")}
	s.A, s.B, s.Sum = f.factor(op, "a", s.Form.A), f.factor(op, "b", s.Form.B), f.bufferIn(op, "c", kir.Local)
	if s.Form.Sparse {
		s.Metadata = elementAfter(f.bufferIn(op, "meta", kir.Local), kir.Index{})
	}
	f.add(s)
}

// factor returns A or B. An f64 that comes as two words gets a place of its own, as they may not be aligned for it.
func (f *frame) factor(op *ir.Op, slot string, t mma.Type) *kir.Address {
	start := f.bufferIn(op, slot, kir.Local)
	if t != mma.F64 || start.Buffer.Elem == kir.F64 {
		return start
	}
	bits := joined(elementAfter(start, kir.Index{}), elementAfter(start, kir.Fixed(1)), kir.I64)
	return f.newArray(op, start.Buffer.Name+"_f64", []int64{1}, kir.F64, kir.Bitcast.To(kir.F64, bits)).registers(0)
}

// laneParts returns the two numbers by which PTX places a lane's elements: its group of four, and its place in that.
func (f *frame) laneParts(op *ir.Op) (group, place kir.Index) {
	lane := f.let(op, "lane", kir.I64, hardware(kir.Lane))
	lane.Natural, lane.Limit = true, kir.Fixed(kir.WarpSize)
	return lane.Index().Over(kir.Fixed(4)), lane.Index().Mod(kir.Fixed(4))
}

func (f *frame) ptxLoadMatrix(op *ir.Op) {
	to, from := f.bufferIn(op, "dst", kir.Local), f.bufferIn(op, "src", kir.Shared)
	if !tvm.TransposesBytes(op.Stmt) {
		f.addLoadMatrix(op, to, from, op.Int("num"), tvm.Flag(op.Stmt, "trans"))
		return
	}
	stride := f.signedIndex(op.Input("stride"))
	group, place := f.laneParts(op)
	f.each(op, []int64{2, 2, 4}, func(point []kir.Index) {
		right, lower, inWord := point[0], point[1], point[2]
		row, column := lower.Scaled(16).Plus(place.Scaled(4)).Plus(inWord), group.Plus(right.Scaled(8))
		f.assign(op, elementAfter(to, right.Scaled(8).Plus(lower.Scaled(4)).Plus(inWord)), elementAfter(from, row.Times(stride).Plus(column)))
	})
}

func (f *frame) ptxCopy(op *ir.Op) {
	to, from, bytes := f.bufferIn(op, "dst", kir.Shared), f.bufferIn(op, "src", kir.Global, kir.Managed), op.Int("bytes")
	if to.Buffer.Elem.Bytes() > bytes { // It copies half of an element.
		asWords := func(address *kir.Address) *kir.Address {
			return &kir.Address{Buffer: f.recastAs(op, address.Buffer.Name+"_words", kir.I32, address)}
		}
		to, from = asWords(to), asWords(from)
	}
	f.add(&kir.CpAsync{Origin: f.origin(op), To: to, Source: from, Count: bytes / to.Buffer.Elem.Bytes()})
}

func (f *frame) ptxWait(op *ir.Op) {
	f.add(&kir.CpAsyncWait{Origin: f.origin(op), Keep: min(op.Int("num"), math.MaxInt32)})
}

func (f *frame) zeroSums(op *ir.Op) {
	start := reached(op, op.Input("buf"), f.offsetAddress(op.Input("buf"), op.Input("off")), kir.Local)
	f.each(op, []int64{op.Int("local_size")}, func(point []kir.Index) {
		f.assign(op, elementAfter(start, point[0]), scalar.Zero(start.Buffer.Elem))
	})
}

func (f *frame) storeSums(op *ir.Op) {
	from, stride := f.bufferIn(op, "src", kir.Local), f.signedIndex(op.Input("stride"))
	to := f.sharedByWarp(op, "dst", from.Buffer.Elem)
	group, place := f.laneParts(op)
	f.each(op, []int64{op.Int("n") / 8, 2, 2}, func(point []kir.Index) {
		right, lower, inPair := point[0], point[1], point[2]
		row, column := group.Plus(lower.Scaled(8)), right.Scaled(8).Plus(place.Scaled(2)).Plus(inPair)
		f.assign(op, elementAfter(to, row.Times(stride).Plus(column)), elementAfter(from, right.Scaled(4).Plus(lower.Scaled(2)).Plus(inPair)))
	})
}
