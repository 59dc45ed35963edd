package view

import (
	"slices"

	"irls/internal/ir"
)

// List is a list such as [%i, 4], in which each entry is a number or a value.
type List struct {
	Static []int64     // with [ir.Dynamic] in the place of each value
	Values []*ir.Value // nil if only the text is known
}

// ListOf returns the list that an op keeps in an operand slot and an attribute.
func ListOf(op *ir.Op, slot, attr string) List { return List{op.Ints(attr), op.Inputs(slot)} }

// At returns an entry as the text has it: a number, or [ir.Dynamic] and the value if that is known.
func (l List) At(i int) (int64, *ir.Value) {
	if position := ir.CountDynamic(l.Static[:i]); l.Static[i] == ir.Dynamic && position < len(l.Values) {
		return ir.Dynamic, l.Values[position]
	}
	return l.Static[i], nil
}

// Constant returns an entry if it is a number or the result of a constant op, and else [ir.Dynamic].
func (l List) Constant(i int) int64 {
	n, v := l.At(i)
	if v != nil && v.Op.Has(ir.ConstantLike) {
		if constant, ok := v.Op.Attr("value").(ir.Int); ok {
			return constant.Value
		}
	}
	return n
}

// All reports whether each entry is known to be n.
func (l List) All(n int64) bool {
	for i := range l.Static {
		if l.Constant(i) != n {
			return false
		}
	}
	return true
}

// Same reports whether two lists are known to be equal when the program runs.
func (l List) Same(other List) bool {
	if len(l.Static) != len(other.Static) {
		return false
	}
	for i := range l.Static {
		_, a := l.At(i)
		_, b := other.At(i)
		if n := l.Constant(i); n != other.Constant(i) || n == ir.Dynamic && (a == nil || a != b) {
			return false
		}
	}
	return true
}

// Slice picks, in each dimension, Sizes elements from Offsets on, Steps apart. MLIR calls the
// steps strides, though they count elements of the dimension and not of memory. Only in a
// memref.reinterpret_cast are they true strides, after a single offset.
type Slice struct{ Offsets, Sizes, Steps List }

// StaticSlice returns the numbers of a statement that has the three lists, without the values.
func StaticSlice(s *ir.Stmt) Slice {
	return Slice{List{Static: s.Ints("static_offsets")}, List{Static: s.Ints("static_sizes")}, List{Static: s.Ints("static_strides")}}
}

// SliceOf returns the three lists of an op, and the buffer or tensor that they pick from.
// That is nil if the op is not a sound slice, or the name is undefined.
func SliceOf(op *ir.Op) (slice Slice, whole *ir.Value) {
	if !op.Sound() {
		return Slice{}, nil
	}
	switch op.Name {
	case "memref.subview", "memref.reinterpret_cast", "tensor.extract_slice":
		whole = op.Input("source")
	case "tensor.insert_slice", "tensor.parallel_insert_slice":
		whole = op.Input("dest")
	default:
		return Slice{}, nil
	}
	return Slice{ListOf(op, "offsets", "static_offsets"), ListOf(op, "sizes", "static_sizes"), ListOf(op, "strides", "static_strides")}, whole
}

// HasUnitSteps reports whether the slice is known to skip no element.
func (s Slice) HasUnitSteps() bool { return s.Steps.All(1) }

// HasZeroOffsets reports whether the slice is known to start at the first element.
func (s Slice) HasZeroOffsets() bool { return s.Offsets.All(0) }

// Same reports whether two slices are known to pick the same positions.
func (s Slice) Same(other Slice) bool {
	return s.Offsets.Same(other.Offsets) && s.Sizes.Same(other.Sizes) && s.Steps.Same(other.Steps)
}

// SameSlice reports whether two ops are known to pick the same elements of one buffer or tensor.
func SameSlice(a, b *ir.Op) bool {
	first, whole := SliceOf(a)
	second, other := SliceOf(b)
	const absolute = "memref.reinterpret_cast"
	return whole != nil && whole == other && a.Name == absolute == (b.Name == absolute) && first.Same(second)
}

// aliasing lists the ops whose memref results share the memory of the operand at the same position.
var aliasing = []string{
	"memref.subview", "memref.reinterpret_cast", "memref.expand_shape", "memref.collapse_shape", "memref.reshape",
	"memref.cast", "memref.memory_space_cast", "memref.transpose", "memref.view", "memref.assume_alignment",
	"memref.distinct_objects", "memref.extract_strided_metadata", "vector.type_cast",
}

// Source returns the memref of which v is directly a view, or nil if it is no view.
func Source(v *ir.Value) *ir.Value {
	if op := v.Op; op.Sound() && v.Type().IsMemRef() && int(v.Index) < len(op.Uses) && slices.Contains(aliasing, op.Name) {
		return op.In(int(v.Index))
	}
	return nil
}

// Buffer returns the value under all the views that lead to v: an allocation, a global, an
// argument or the like. It is v itself if that is no view.
func Buffer(v *ir.Value) *ir.Value {
	// In a graph region, or a file with errors, views can form a ring. The slow one detects it.
	for slow, steps := v, 1; ; steps++ {
		next := Source(v)
		if next == nil || next == slow {
			return v
		}
		if v = next; steps%2 == 0 {
			slow = Source(slow)
		}
	}
}
