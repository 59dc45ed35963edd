package hazard

import (
	"fmt"
	"slices"
	"strings"

	"irls/internal/hazard/probe"
	"irls/internal/hazard/sketch"
	"irls/internal/ir"
	"irls/internal/opdef"
)

// Pattern tells how a warp meets memory at one access.
type Pattern struct {
	Figures string // a sentence
	Picture string // the bank or the sector of each lane
}

// Describe returns a pattern for each buffer that an op in a kernel touches in a way that is known.
// The error is that of pause.
func (c *Cache) Describe(program ir.Program, op *ir.Op, pause func() error) ([]Pattern, error) {
	kernel := kernelAround(op)
	if kernel == nil || op.Has(ir.Pure) || !slices.ContainsFunc(op.Operands, func(o ir.Operand) bool { return o.Type.IsMemRef() || o.Type.Name == "tir.handle" }) {
		return nil, nil
	}
	function := launcherOf(program, kernel)
	if function == nil {
		return nil, nil
	}
	result, _, err := c.run(opdef.NewReview(program, c.target.Capability), function, kernel, pause)
	var patterns []Pattern
	for _, traffic := range result.Traffic {
		if traffic.Site.(sketch.Site).Op == op {
			figures := traffic.Figures()
			patterns = append(patterns, Pattern{strings.ToUpper(figures[:1]) + figures[1:] + ".", picture(traffic.Sample)})
		}
	}
	return patterns, err
}

// launcherOf returns the first function that launches a kernel, or else a gpu.func itself.
func launcherOf(program ir.Program, kernel *ir.Op) *ir.Op {
	for function := range functionsIn(program.Root()) {
		if kernel.Name == "gpu.launch" {
			if kernel.Within(function.Regions[0]) != nil {
				return function
			}
			continue
		}
		for op := range function.Walk() {
			if op.Name == "gpu.launch_func" && program.Valid(op) && program.Lookup(op, op.Attr("kernel").(ir.SymbolRef)) == kernel {
				return function
			}
		}
	}
	if kernel.Name == "gpu.launch" {
		return nil
	}
	return kernel
}

// picture puts under each lane its first bank, or its first sector counted from the warp's lowest.
func picture(sample probe.Sample) string {
	const lanesPerRow = 16
	lowest := slices.MinFunc(sample.Lanes, func(a, b probe.Lane) int { return int(a.Address - b.Address) }).Address / probe.SectorBytes
	label, places, width := "sector", make([]string, len(sample.Lanes)), 2
	for i, lane := range sample.Lanes {
		if places[i] = fmt.Sprint(lane.Address/probe.SectorBytes - lowest); sample.Shared {
			label, places[i] = "bank", fmt.Sprint(lane.Address/probe.BankBytes%probe.Banks)
		}
		width = max(width, len(places[i]))
	}
	var text strings.Builder
	for first := 0; first < len(places); first += lanesPerRow {
		lanes, under := fmt.Sprintf("%-*s", len(label), "lane"), label
		for i := first; i < min(first+lanesPerRow, len(places)); i++ {
			lanes += fmt.Sprintf(" %*d", width, sample.Lanes[i].Number)
			under += fmt.Sprintf(" %*s", width, places[i])
		}
		text.WriteString(lanes + "\n" + under + "\n")
	}
	return text.String()
}
