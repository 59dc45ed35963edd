package translate

import (
	"strings"

	"irls/internal/ir"
)

// hopperFamilies gives the prefix of each family of nvgpu ops that only serves Hopper's pipeline, and what to use instead.
var hopperFamilies = map[string]string{
	"nvgpu.tma.":       "nvgpu.device_async_copy",
	"nvgpu.mbarrier.":  "nvgpu.device_async_wait and gpu.barrier",
	"nvgpu.warpgroup.": "nvgpu.mma.sync",
}

// They are refused by name, before their types are.
func init() {
	typedRules = append(typedRules, func(op *ir.Op) (rule, bool) {
		return rule{refuseHopperOp, wall, anywhere}, insteadOfHopperOp(op) != ""
	})
}

func insteadOfHopperOp(op *ir.Op) string {
	if !strings.HasPrefix(op.Name, "nvgpu.") {
		return ""
	}
	for prefix, instead := range hopperFamilies {
		if strings.HasPrefix(op.Name, prefix) {
			return instead
		}
	}
	return ""
}

func refuseHopperOp(_ *frame, op *ir.Op) {
	refuse(op, "%s cannot be exported: irls does not use Hopper's own instructions, on any target; write it with %s", op.Name, insteadOfHopperOp(op))
}
