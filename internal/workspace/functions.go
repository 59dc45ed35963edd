package workspace

import (
	"iter"

	"irls/internal/ir"
)

func isFunction(op *ir.Op) bool {
	return op.Name == "func.func" && op.Symbol() != "" && len(op.Regions) > 0 && op.Regions[0].Entry() != nil
}

// FunctionAt returns the function with a body that holds an offset, or nil.
func (d *Document) FunctionAt(offset int32) *ir.Op {
	op, _ := d.At(offset)
	if op == nil { // In the indentation of its first line, an editor's cursor counts as on it.
		line, _ := d.text.Position(offset)
		op, _ = d.At(max(offset, d.text.Line(line).End-1))
	}
	for op != nil && !isFunction(op) {
		op = op.Owner()
	}
	return op
}

// Functions yields the functions that have a body, in the order of the text.
func (d *Document) Functions() iter.Seq[*ir.Op] {
	return func(yield func(*ir.Op) bool) {
		for _, program := range d.Programs() {
			if !functionsIn(program.Root(), yield) {
				return
			}
		}
	}
}

func functionsIn(op *ir.Op, yield func(*ir.Op) bool) bool {
	if isFunction(op) {
		return yield(op)
	}
	if op.Name == "builtin.module" && len(op.Regions) > 0 {
		for _, inner := range op.Regions[0].Ops {
			if !functionsIn(inner, yield) {
				return false
			}
		}
	}
	return true
}
