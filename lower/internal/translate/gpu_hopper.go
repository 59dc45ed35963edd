package translate

import (
	"strings"

	"irls/internal/ir"
)

// hopperFamilies gives the prefix of each family of ops that serves Hopper's pipeline, and what to use instead.
var hopperFamilies = []struct{ prefix, instead string }{
	{"nvgpu.tma.", "nvgpu.device_async_copy"},
	{"nvgpu.mbarrier.", "nvgpu.device_async_wait and gpu.barrier"},
	{"nvgpu.warpgroup.", "nvgpu.mma.sync"},
}

// refuseHopperOps runs before a function is translated. Otherwise the types of its arguments, or the ops
// that prepare for one of these, would be refused first, and mending those would not help.
func refuseHopperOps(function *ir.Op) {
	for op := range function.Walk() {
		for _, family := range hopperFamilies {
			if op.Def != nil && strings.HasPrefix(op.Name, family.prefix) {
				refuse(op, "%s cannot be exported: irls does not use Hopper's own instructions, on any target; write it with %s", op.Name, family.instead)
			}
		}
	}
}
