package schedule

import (
	"slices"

	"irls/lower/internal/fusion"
)

// depths returns for each stage how many reductions must finish, one after another, before it can start.
func (p *planner) depths() map[*fusion.Stage]int {
	depths := map[*fusion.Stage]int{}
	for _, stage := range p.Group.Stages {
		depths[stage] = 0
		for _, read := range stage.Sources() {
			if t := read.Tensor.Root(); t != nil && slices.Contains(p.Group.Stages, t.Stage) {
				wait := depths[t.Stage]
				if t.Stage.Reduces() {
					wait++
				}
				depths[stage] = max(depths[stage], wait)
			}
		}
		if m := p.momentsOf(stage); m != nil {
			depths[stage] = depths[m.sum]
		}
	}
	return depths
}

// isPerRow asks the stage, since the equal sizes of its results may be spelled differently.
func (j Job) isPerRow(t *fusion.Tensor) bool { return j.Sizes.Rows(t.Stage).Equal(j.Group.Rows) }

// passes returns the number of sweeps along each row.
func (p *planner) passes() int {
	passes := 0
	for stage, depth := range p.depths() {
		if stage.Reduces() || slices.ContainsFunc(p.Group.Stores, func(t *fusion.Tensor) bool { return t.Stage == stage && !p.isPerRow(t) }) {
			passes = max(passes, depth+1)
		}
	}
	return passes
}
