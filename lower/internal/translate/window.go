package translate

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
)

// viewsFollowed keeps the questions that are asked of each op from taking quadratic time over a long chain.
const viewsFollowed = 64

// isWindow reports whether a tensor may lie in a memref, which later ops are free to write.
// So an op that MLIR defines as a copy of it must be done in its turn, and not folded into its readers.
func isWindow(v *ir.Value) bool {
	for range viewsFollowed {
		if v == nil || !v.Op.Sound() {
			return false
		}
		if !isSliceOrReshape(v.Op) {
			return v.Op.Name == "bufferization.to_tensor" || v.Op.Name == "memref.alloca_scope"
		}
		v = v.Op.In(0)
	}
	return true
}

func isSliceOrReshape(op *ir.Op) bool {
	return op.Name == "tensor.extract_slice" || slices.Contains(tensorReshapes, op.Name)
}

// reopensWindow reports whether a use is a to_buffer that gives back the memref under its tensor, or a slice of that.
// MLIR folds a to_buffer of a to_tensor, writable or not.
func (u *unit) reopensWindow(use *ir.Use) bool {
	if use.Op.Name != "bufferization.to_buffer" || !u.program.Valid(use.Op) {
		return false
	}
	root, need := use.Value, u.accessTo(use.Op.Out(0))
	for n := 0; n < viewsFollowed && u.program.Valid(root.Op) && root.Op.Name == "tensor.extract_slice"; n++ {
		root = root.Op.In(0)
	}
	if root == nil || !u.program.Valid(root.Op) || root.Op.Name != "bufferization.to_tensor" {
		return false
	}
	if use.Op.Attr("read_only") != nil && !need.onlyReads() {
		return false
	}
	return root == use.Value || need&^(passes|windows) == writes && u.ownsMemory(root) && runsOnce(use.Op, root) && !u.isReadAfter(root, use)
}

// destinationOf returns the operand in whose memory MLIR would compute v, or nil.
func destinationOf(v *ir.Value) *ir.Use {
	op, fromEnd := v.Op, len(v.Op.Values)-int(v.Index)
	if v.IsArgument() {
		if op = op.Owner(); op == nil || op.Name != "scf.for" && op.Name != "affine.for" {
			return nil
		}
	}
	switch {
	case !op.Sound() || fromEnd > len(op.Uses):
	case op.Name == "bufferization.to_tensor" && op.Attr("writable") != nil, isSliceOrReshape(op):
		return &op.Uses[0]
	case slices.Contains([]string{"tensor.insert", "tensor.insert_slice", "tensor.scatter", "linalg.pack", "linalg.unpack", "bufferization.materialize_in_destination", "vector.transfer_write"}, op.Name):
		return &op.Uses[1]
	case slices.Contains([]string{"scf.for", "scf.forall", "affine.for"}, op.Name) || ir.DialectOf(op.Name) == "linalg":
		return &op.Uses[len(op.Uses)-fromEnd]
	}
	return nil
}

// mayBeKeptInMemRef is false if a short search shows that [unit.placeOf] is nil.
func mayBeKeptInMemRef(v *ir.Value) bool {
	for range viewsFollowed {
		if v == nil || typeOf(v).IsMemRef() {
			return v != nil
		}
		use := destinationOf(v)
		if use == nil {
			return false
		}
		v = use.Value
	}
	return true
}

// placeOf returns the memref in which MLIR would keep v, or the last slice or reshape on the way from that to v.
// It is nil if there is no such memref.
func (u *unit) placeOf(v *ir.Value) *ir.Value {
	if v == nil || typeOf(v).IsMemRef() {
		return v
	}
	place, known := u.places[v]
	if known {
		return place
	}
	u.places[v] = nil // for a value that is its own destination
	// A loop works on a copy of a tensor that is still read.
	if use := destinationOf(v); use != nil && use.Value != nil && (!serialLoops[use.Op.Name] || !u.isReadAfter(use.Value, use)) {
		if place = u.placeOf(use.Value); place != nil && isSliceOrReshape(use.Op) {
			place = v
		}
	}
	u.places[v] = place
	return place
}

// windowOf returns the part of a memref that a tensor stands for. It must have a place.
func (f *frame) windowOf(at *ir.Op, v *ir.Value) *kir.View {
	if v = f.placeOf(v); typeOf(v).IsMemRef() {
		return f.memory(v)
	}
	f.checkValid(v.Op)
	view := f.windowOf(at, v.Op.In(0))
	switch {
	case v.Op.Name == "tensor.extract_slice":
		return sliced(view, f.sliceOf(v.Op, typeOf(v)))
	case v.Op.Name == "tensor.cast":
		return view
	case !isRowMajor(view):
		refuse(at, "its destination is a reshape of a strided memref; reshape the memref, and write to that")
	}
	whole := kir.RowMajor(view.Buffer, f.sizes(v))
	whole.Offset = view.Offset
	return whole
}
