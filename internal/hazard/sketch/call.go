package sketch

import "irls/internal/ir"

// mostInlined bounds the text of the callees that a function or a kernel takes in.
const mostInlined = 32 << 10

// inline follows a call that passes or returns anything that the sketch follows.
func (f *frame) inline(op *ir.Op) {
	if f.kernel == nil && !involvesIndices(op) {
		return
	}
	callee := f.lookup(op, "callee")
	if callee == nil || !HasBody(callee) || f.inlined+callee.Len > mostInlined || f.isIn(callee) || returnsEarly(callee) {
		f.use(op, op.Ins()...)
		f.opaque(op, false)
		return
	}
	f.inlined += callee.Len
	inner := &frame{routine: f.routine, function: callee, caller: f, call: f.call, values: map[*ir.Value]value{}}
	if inner.call == nil {
		inner.call = op
	}
	args := callee.Regions[0].Entry().Args()
	for i := range min(len(args), len(op.Uses)) {
		inner.values[&args[i]] = f.value(op.In(i))
	}
	inner.runOnce(callee.Regions[0], f, op)
}

func involvesIndices(op *ir.Op) bool {
	for _, t := range append(ir.OperandTypes(op.Operands), ir.ResultTypes(op.Results)...) {
		if integerTypes[t] != 0 || t.IsMemRef() || isPointer(t) {
			return true
		}
	}
	return false
}

func (f *frame) isIn(function *ir.Op) bool {
	return f.function == function || f.caller != nil && f.caller.isIn(function)
}

func returnsEarly(function *ir.Op) bool {
	for op := range function.Walk() {
		if _, returns := earlyReturns[op.Name]; returns {
			return true
		}
	}
	return false
}
