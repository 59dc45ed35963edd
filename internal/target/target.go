// Package target describes the GPUs that irls knows, and what a launch on one may ask for.
// Export refuses, and the hazard analysis warns, by the same limits and in the same words.
package target

import (
	"cmp"
	"fmt"
	"slices"

	"irls/internal/kir"
)

// Target describes a GPU architecture by its flagship card.
type Target struct {
	Name            string
	Capability      int // 80 for sm_80
	Multiprocessors int64
	Threads         int64 // that one multiprocessor holds
	SharedBytes     int64 // that one block can have
}

// Default names the architecture for a user who has chosen none.
const Default = "sm_80"

// All lists the architectures, oldest first.
var All = []Target{
	{"sm_75", 75, 72, 1024, 64 << 10},
	{"sm_80", 80, 108, 2048, 163 << 10},
	{"sm_86", 86, 84, 1536, 99 << 10},
	{"sm_87", 87, 16, 1536, 163 << 10},
	{"sm_89", 89, 142, 1536, 99 << 10},
	{"sm_90", 90, 132, 2048, 227 << 10},
}

// Named returns an architecture of [All], or the default one for an empty name.
func Named(name string) Target {
	return All[slices.IndexFunc(All, func(t Target) bool { return t.Name == cmp.Or(name, Default) })]
}

// The largest sizes along x, y and z.
var (
	largestBlock = [3]int64{kir.MaxBlockThreads, kir.MaxBlockThreads, 64}
	largestGrid  = [3]int64{1<<31 - 1, 65535, 65535}
)

// LaunchFault says why no GPU can launch these sizes, or is empty. Give 1 for a size that is
// not known. An empty grid is no fault: it runs nothing.
func LaunchFault(grid, block [3]int64) string {
	if slices.Min(block[:]) < 1 {
		return "a block needs at least one thread along each axis"
	}
	if threads := float64(block[0]) * float64(block[1]) * float64(block[2]); threads > kir.MaxBlockThreads {
		return fmt.Sprintf("a block has at most %d threads, and this one has %.0f", kir.MaxBlockThreads, threads)
	}
	for axis, name := range "xyz" {
		switch {
		case block[axis] > largestBlock[axis]:
			return fmt.Sprintf("a block has at most %d threads along %c, and this one has %d", largestBlock[axis], name, block[axis])
		case grid[axis] < 0 || grid[axis] > largestGrid[axis]:
			return fmt.Sprintf("a grid has at most %d blocks along %c, and this one has %d", largestGrid[axis], name, uint64(grid[axis]))
		}
	}
	return ""
}

// SharedFault says why a block cannot have this much workgroup memory, or is empty.
func (t Target) SharedFault(bytes int64) string {
	if bytes <= t.SharedBytes {
		return ""
	}
	return fmt.Sprintf("it needs at least %d bytes of workgroup memory, and a block on %s can have %d", bytes, t.Name, t.SharedBytes)
}
