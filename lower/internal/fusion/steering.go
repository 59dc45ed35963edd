package fusion

import (
	"cmp"
	"slices"
)

// Steering holds what an op's attributes ask of its kernel. A zero field asks nothing.
type Steering struct {
	Block  int64    // irls.block: threads, a multiple of a warp up to 1,024
	Vector int64    // irls.vector: the most elements in one access, a power of two up to 16
	Stages int64    // irls.stages: depth of a matmul's pipeline, 2 to 8
	Tile   [3]int64 // irls.tile: M, N and K of a matmul's block tile, each a power of two from 8 to 256
}

// Then returns s with whatever later asks for in its place.
func (s Steering) Then(later Steering) Steering {
	return Steering{cmp.Or(later.Block, s.Block), cmp.Or(later.Vector, s.Vector), cmp.Or(later.Stages, s.Stages), cmp.Or(later.Tile, s.Tile)}
}

// Steerers returns the stages that ask something of the group's kernel, in source order:
// its own, and the views and fills that are folded into them.
func (g *Group) Steerers() []*Stage {
	var asking []*Stage
	note := func(stage *Stage) {
		if stage.Steering != (Steering{}) && !slices.Contains(asking, stage) {
			asking = append(asking, stage)
		}
	}
	for _, stage := range g.Stages {
		for _, source := range stage.Sources() {
			for t := source.Tensor; t.IsFree(); t = t.Stage.Reads[0].Tensor {
				if note(t.Stage); len(t.Stage.Reads) == 0 {
					break
				}
			}
		}
		note(stage)
	}
	slices.SortStableFunc(asking, func(a, b *Stage) int { return cmp.Compare(a.Origin.Line, b.Origin.Line) })
	return asking
}
