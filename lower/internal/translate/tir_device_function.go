package translate

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/tvm"
)

// hostFunctions drops the functions that only a kernel can run. Kernels take those in, so they get no launcher.
func hostFunctions(program ir.Program, functions []*ir.Op) []*ir.Op {
	known := map[*ir.Op]bool{}
	return slices.DeleteFunc(functions, func(function *ir.Op) bool { return needsDevice(program, function, known) })
}

// needsDevice reports whether a function has, or calls one that has, a tir op that only a kernel can run.
func needsDevice(program ir.Program, function *ir.Op, known map[*ir.Op]bool) bool {
	if needs, seen := known[function]; seen {
		return needs
	}
	known[function] = false // for a function that calls itself
	for op := range function.Walk() {
		if op.Kind != ir.OpStmt || !tvm.Is(op.Stmt) && op.Name != "func.call" || !program.Valid(op) || deviceBodyAround(op) != nil {
			continue
		}
		if op.Name != "func.call" {
			known[function] = ruleFor(op).places == inLaunch
		} else if callee := program.Lookup(op, op.Attr("callee").(ir.SymbolRef)); callee != nil {
			known[function] = needsDevice(program, callee, known)
		}
		if known[function] {
			break
		}
	}
	return known[function]
}
