package translate

import "irls/internal/ir"

// loopAsKernel translates op and returns true if it is a serial loop of the host's that is better run as a kernel.
func (f *frame) loopAsKernel(*ir.Op) bool { return false }

// A trip is the state of code that one thread runs for a loop of the host's.
type trip struct{}

func (f *frame) inTrip(*ir.Op) bool { return false }

func (f *frame) tensorSlot(op *ir.Op, v, _ *ir.Value) slot {
	refuse(op, "%s cannot yield a value of type %s here yet", op.Name, typeOf(v))
	return slot{}
}

func (f *frame) fillTensors(_ *ir.Op, slots []slot, values []*ir.Value) ([]slot, []*ir.Value) {
	return slots, values
}

func ignoresContents(*ir.Use) bool { return false }
