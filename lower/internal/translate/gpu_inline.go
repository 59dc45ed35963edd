package translate

import (
	"irls/internal/ir"
	"irls/internal/kir"
)

// mostInlined bounds the ops that one call becomes, which could otherwise double with each function.
const mostInlined = 10_000

// inline translates a call in a kernel as the callee's body. Memrefs keep their memory spaces that way,
// and collectives are seen under the conditions of the caller.
func (f *frame) inline(call, callee *ir.Op) {
	if !f.isInlined() {
		f.checkInlining(call)
	}
	args := make([]value, len(call.Uses))
	for i := range args {
		args[i] = f.handedOver(call, call.In(i))
	}
	f.bind(call.Values, f.inlineBody(call, callee, args))
}

// inlineBody returns what a function gives for some arguments. Its results have the types of those of call.
func (f *frame) inlineBody(call, callee *ir.Op, args []value) (results []value) {
	f.open[callee] = true
	defer delete(f.open, callee)
	if earlyExit(callee) != nil {
		return f.inlineLeaving(call, callee, args)
	}
	body := f.enter(callee, inLaunch, f.scope)
	body.bind(callee.Regions[0].Entry().Args(), args)
	body.region(callee.Regions[0], f.scope, func(end *ir.Op) {
		for _, v := range end.Ins() {
			results = append(results, body.handedOver(end, v))
		}
	})
	return results
}

// handedOver returns v for a second name, under which its lanes must not be overwritten.
func (f *frame) handedOver(op *ir.Op, v *ir.Value) value {
	if !hasLanes(typeOf(v)) {
		return f.value(v)
	}
	x := f.inArrayOf(op, v)
	return value{vector: inArray(x.array, x.shape)}
}

func (f *frame) isInlined() bool {
	for f.outer != nil {
		f = f.outer
	}
	return f.place == inLaunch && f.op.Name == "func.func"
}

// checkInlining looks through all that a call reaches, for what would be refused in the kernel itself.
func (u *unit) checkInlining(top *ir.Op) {
	declared, sizes := deviceBodyAround(top) != nil, map[*ir.Op]int{}
	var sizeOf func(callee *ir.Op) int
	sizeOf = func(callee *ir.Op) int {
		size, seen := sizes[callee]
		if seen {
			return size
		}
		sizes[callee] = 0 // Recursion is refused at its call.
		for op := range callee.Walk() {
			switch {
			case op.Kind != ir.OpStmt || !u.program.Valid(op):
			case declared && isParallel(op) && op.Attr("mapping") != nil || !declared && knowsThreads(op):
				refuse(op, "%s depends on how work is given to threads, so it cannot be exported in a function that this kernel calls", op.Name)
			case op.Name == "func.call" && !u.isScalar(u.callee(op)), hasCombinerFunction(op):
				size += sizeOf(u.inlinedBy(op))
			}
			if size++; size > mostInlined {
				refuse(top, "a kernel takes in the body of each function that it calls, and this call comes to over %d ops", mostInlined)
			}
		}
		sizes[callee] = size
		return size
	}
	sizeOf(u.inlinedBy(top))
}

// inlinedBy returns the function that a call, or a reduction with a combiner, takes in.
func (u *unit) inlinedBy(op *ir.Op) *ir.Op {
	if !hasCombinerFunction(op) {
		return u.callee(op)
	}
	function := u.program.Lookup(op, op.Attr("combiner").(ir.SymbolRef))
	if function == nil || function.Name != "func.func" || !u.program.Valid(function) || !hasBody(function) {
		refuse(op, "its combiner must be a func.func that has a body and no errors")
	}
	return function
}

func knowsThreads(op *ir.Op) bool {
	for _, result := range op.Results {
		if space, _ := spaceOf(result.Type); space == kir.Shared {
			return true
		}
	}
	dialect := ir.DialectOf(op.Name)
	return dialect == "gpu" || dialect == "nvgpu" || threadBuiltins[op.Name]
}
