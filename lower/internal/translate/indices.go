package translate

import (
	"irls/internal/ir"
	"irls/internal/kir"
)

// index returns a value of type index as one.
func (f *frame) index(v *ir.Value) kir.Index {
	switch e := f.scalar(v).(type) {
	case kir.Const:
		return kir.Fixed(e.Int)
	case *kir.Var:
		return e.Index()
	default:
		return f.let(v.Op, nameOf(v), kir.I64, e).Index()
	}
}

func (f *frame) indices(values []*ir.Value) []kir.Index {
	indices := make([]kir.Index, len(values))
	for i, v := range values {
		indices[i] = f.index(v)
	}
	return indices
}

// mixed returns a list whose dynamic entries are the operands in a slot.
func (f *frame) mixed(op *ir.Op, static []int64, slot string) []kir.Index {
	dynamic, list := op.Inputs(slot), make([]kir.Index, len(static))
	for i, n := range static {
		if n != ir.Dynamic {
			list[i] = kir.Fixed(n)
		} else {
			list[i], dynamic = f.index(dynamic[0]), dynamic[1:]
		}
	}
	return list
}
