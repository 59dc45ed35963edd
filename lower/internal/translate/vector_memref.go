package translate

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
)

// A memref of vectors is kept as the memref of their lanes, with the vectors' axes last.

func holdsVectors(t *ir.Type) bool { return t.IsMemRef() && t.Elem.IsVector() }

// takesNestedVectors holds the ops that may take or give such a memref.
var takesNestedVectors = []string{
	"memref.alloc", "memref.alloca", "memref.dealloc", "memref.dim", "memref.load", "memref.store", "affine.load", "affine.store",
	"vector.load", "vector.store", "vector.transfer_read", "vector.transfer_write", "vector.type_cast", "func.call",
}

// flattened returns the memref of lanes for a memref of vectors, and refuses op if there is none.
func flattened(op *ir.Op, t *ir.Type) *ir.Type {
	if checkValue(op, t.Elem); !t.IsRanked() || t.Layout != nil || t.Elem.Elem == ir.I1 {
		refuse(op, "%s cannot be exported: a memref of vectors needs a known rank, the default layout and lanes wider than i1", t)
	}
	flat := ir.MemRef(slices.Concat(t.Shape, t.Elem.Shape), t.Elem.Elem, nil, t.Space)
	checkType(op, flat)
	return flat
}

// nestedRule returns the rule for an op that otherwise takes memrefs of scalars, if this one's holds vectors.
func nestedRule(op *ir.Op) (rule, bool) {
	switch op.Name {
	case "memref.alloc", "memref.alloca":
		return rule{(*frame).allocNested, passive, buffers}, allocatesVectors(op)
	case "memref.load", "affine.load":
		return rule{(*frame).loadLanes, wall, buffers}, holdsVectors(op.Operands[0].Type)
	case "memref.store", "affine.store":
		return rule{(*frame).storeLanes, wall, buffers}, holdsVectors(op.Operands[1].Type)
	}
	return rule{}, false
}

func allocatesVectors(op *ir.Op) bool { return isAllocation(op) && holdsVectors(op.Results[0].Type) }

func (f *frame) allocNested(op *ir.Op) {
	v, t := op.Out(0), typeOf(op.Out(0))
	if f.place != onHost {
		refuse(op, "a memref of vectors cannot be allocated %s; allocate a %s, and use vector.load and vector.store", placeNames[f.place], flattened(op, t))
	}
	if space, _ := spaceOf(t); space != kir.Global {
		refuse(op, "the host can only allocate global memory, and not %s", t)
	}
	elem, sizes := f.storageOf(op, "dynamicSizes")
	s := &kir.Allocate{Origin: f.origin(op), Buffer: &kir.Buffer{Name: nameOf(v), Elem: elem, Provenance: kir.Allocated}, Size: kir.Product(sizes), Lifetime: kir.Manual}
	if op.Name == "memref.alloca" {
		s.Lifetime = kir.Scoped
	}
	f.add(s)
	f.values[v] = value{memref: kir.RowMajor(s.Buffer, sizes)}
}

// storageOf returns the scalars and the sizes of the memref that op allocates, whose open sizes are in a slot.
func (f *frame) storageOf(op *ir.Op, slot string) (kir.Type, []kir.Index) {
	t, sizes := typeOf(op.Out(0)), f.shapeOf(op, slot)
	if !holdsVectors(t) {
		return elemType(op.Out(0)), sizes
	}
	_, elem, _ := lanesOf(t.Elem)
	return elem, append(sizes, fixedSizes(t.Elem.Shape)...)
}

// typeCast refuses rows that MLIR would pad, as it rounds the size of a vector up to a power of two.
func (f *frame) typeCast(op *ir.Op) {
	t, source := flattened(op, typeOf(op.Out(0))), f.memory(op.In(0))
	shape := typeOf(op.Out(0)).Elem.Shape
	if rank := len(shape); rank > 0 && shape[rank-1]&(shape[rank-1]-1) != 0 && lanesIn(t.Shape) > shape[rank-1] {
		refuse(op, "MLIR pads rows of %d lanes, so they do not lie where those of its operand do", shape[rank-1])
	}
	view := kir.RowMajor(source.Buffer, fixedSizes(t.Shape))
	view.Offset = source.Offset
	f.values[op.Out(0)] = value{memref: view}
}

// firstLane returns the coordinates in a view of the element, or the first lane of the vector, that op names.
func (f *frame) firstLane(op *ir.Op, view *kir.View) []kir.Index {
	first := f.subscripts(op)
	return append(first, make([]kir.Index, len(view.Sizes)-len(first))...)
}
