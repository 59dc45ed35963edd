package fusion

import "cmp"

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
