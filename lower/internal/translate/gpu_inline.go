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
		f.checkInlining(call, callee)
	}
	f.open[callee] = true
	defer delete(f.open, callee)
	body, args := f.enter(callee, inLaunch, f.scope), callee.Regions[0].Entry().Args()
	for i := range args {
		body.values[&args[i]] = f.handedOver(call, call.In(i))
	}
	body.region(callee.Regions[0], f.scope, func(end *ir.Op) {
		for i, v := range operandsOf(end) {
			f.values[call.Out(i)] = body.handedOver(end, v)
		}
	})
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
func (u *unit) checkInlining(call, callee *ir.Op) {
	declared, sizes := deviceBodyAround(call) != nil, map[*ir.Op]int{}
	var size func(function *ir.Op) int
	size = func(function *ir.Op) int {
		if n, seen := sizes[function]; seen {
			return n
		}
		sizes[function] = 0 // Recursion is refused at its call.
		n := 0
		for op := range function.Walk() {
			if op.Kind != ir.OpStmt || !u.program.Valid(op) {
				continue
			}
			if declared && isParallel(op) && op.Attr("mapping") != nil || !declared && knowsThreads(op) {
				refuse(op, "%s depends on how work is given to threads, so it cannot be exported in a function that this kernel calls", op.Name)
			}
			if n++; op.Name == "func.call" && !u.isScalar(u.callee(op)) {
				n += size(u.callee(op))
			}
			if n > mostInlined {
				refuse(call, "a kernel takes in the body of each function that it calls, and this call comes to over %d ops", mostInlined)
			}
		}
		sizes[function] = n
		return n
	}
	size(callee)
}

func knowsThreads(op *ir.Op) bool {
	for _, result := range op.Results {
		if space, _ := spaceOf(result.Type); space == kir.Shared {
			return true
		}
	}
	dialect := ir.DialectOf(op.Name)
	return dialect == "gpu" || dialect == "nvgpu"
}
