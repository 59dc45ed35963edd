package probe

import (
	"fmt"
	"maps"
	"slices"

	"irls/internal/diag"
	"irls/internal/kir"
)

// device is the part of a machine that runs a kernel.
type device struct {
	grid, block           [3]int64
	hardware              [kir.Lane + 1]value
	blockDoubt, gridDoubt taint
	everSupposed          bool
	asWritten             bool
	everyone              []int32

	visited [][3]int64 // the blocks that have run
	visit   int32
	touches int // a measure of what the running block has done
	order
	accesses []*Access
	numbers  map[any]int32 // of those, by their site
	arena    *memory
}

// setSizes supposes what the launch leaves open: a warp along x, and two blocks along each axis that the kernel asks for.
func (m *machine) setSizes(k *Kernel, grid, block [3]value, sureBlock [3]int64) {
	m.block = sureBlock
	if slices.ContainsFunc(block[:], func(v value) bool { return v.taint.has(inexact) }) {
		if block[0].taint.has(inexact) && k.Coordinates[kir.ThreadX] && sureBlock[1]*sureBlock[2] == 1 {
			m.block[0] = warpSize
		}
		m.blockDoubt = m.suppose("a block has %s", diag.Count(int(m.block[0]*m.block[1]*m.block[2]), "thread")) | varying
	}
	for axis := range kir.Hardware(3) {
		size := grid[axis]
		if _, sure := size.fixed(); !sure && (!size.known() || size.n < 1 || m.blockDoubt != 0 || !k.Coordinates[kir.BlockX+axis]) {
			if size = (value{n: 1, taint: unknown}); m.blockDoubt == 0 && k.Coordinates[kir.BlockX+axis] {
				size = value{n: 2, taint: m.suppose("the grid has 2 blocks along %c", "xyz"[axis])}
			}
		}
		if m.grid[axis], m.gridDoubt = size.n, m.gridDoubt|size.taint&(inputs|pitched); m.blockDoubt != 0 {
			m.grid[axis] = min(size.n, 1) // With too many threads, blocks would seem to overlap.
		}
		m.everSupposed = m.everSupposed || size.taint.has(inexact)
		m.hardware[kir.GridDimX+axis], m.hardware[kir.BlockDimX+axis] = size, value{n: m.block[axis]}
		if block[axis].taint.has(inexact) {
			m.hardware[kir.BlockDimX+axis].taint = m.blockDoubt &^ varying
		}
	}
	m.threads = int32(m.block[0] * m.block[1] * m.block[2])
}

// numberThreads sets the coordinates that all blocks share.
func (m *machine) numberThreads() {
	along := func(stride, size int64) value {
		if size == 1 {
			return value{taint: varying}
		}
		v := value{each: m.newEach(), taint: varying}
		for t := range v.each {
			v.each[t] = int64(t) / stride % size
		}
		return v
	}
	for t := range m.threads {
		m.everyone = append(m.everyone, t)
	}
	m.hardware[kir.ThreadX], m.hardware[kir.ThreadY] = along(1, m.block[0]), along(m.block[0], m.block[1])
	m.hardware[kir.ThreadZ], m.hardware[kir.Lane] = along(m.block[0]*m.block[1], m.block[2]), along(1, warpSize)
}

func (m *machine) touched(threads int) {
	if m.device != nil {
		m.touches += threads
	}
}

// mostScattered is how many blocks stand for the inside of a grid.
const mostScattered = 16

// runGrid runs all the blocks if it can afford to. If not, it runs the corners, the first block's neighbours,
// along each axis the middle and the blocks at which a guard starts to hold threads back, and some others.
func (m *machine) runGrid(k *Kernel, params map[*kir.Var]value) {
	touches := map[[3]int64]int{}
	run := func(block [3]int64) int {
		if _, done := touches[block]; !done && !m.stopped() {
			m.values = maps.Clone(params)
			touches[block] = m.runBlock(k, block)
		}
		return touches[block]
	}
	whole := run([3]int64{})
	if blocks := float64(m.grid[0]) * float64(m.grid[1]) * float64(m.grid[2]); blocks*float64(m.spent) <= gridBudget {
		for i := range int64(blocks) {
			run([3]int64{i % m.grid[0], i / m.grid[0] % m.grid[1], i / m.grid[0] / m.grid[1]})
		}
		return
	}
	m.sampled = true
	along := func(axis int, i int64) (block [3]int64) {
		block[axis] = min(i, m.grid[axis]-1)
		return block
	}
	for axis := range 3 {
		run(along(axis, m.grid[axis]))
		run(along(axis, 1))
	}
	run([3]int64{m.grid[0] - 1, m.grid[1] - 1, m.grid[2] - 1})
	for axis := range 3 {
		for low, high := int64(0), m.grid[axis]-1; high-low > 1 && run(along(axis, high)) != whole && !m.stopped(); {
			if middle := (low + high) / 2; run(along(axis, middle)) == whole {
				low = middle
			} else {
				high = middle
			}
		}
	}
	for axis := range 3 {
		run(along(axis, m.grid[axis]/2))
	}
	for i := int64(1); m.skims && i <= mostScattered && m.spent <= gridBudget; i++ {
		const x, y, z = 2654435761, 40503, 9973 // steps that share no factor with a likely size
		run([3]int64{i * x % m.grid[0], i * y % m.grid[1], i * z % m.grid[2]})
	}
}

// runBlock returns a number that differs if a guard or a loop lets its threads do less.
func (m *machine) runBlock(k *Kernel, block [3]int64) int {
	m.visit, m.visited = int32(len(m.visited)), append(m.visited, block)
	for axis, n := range block {
		m.hardware[kir.BlockX+kir.Hardware(axis)] = value{n: n, taint: varying}
	}
	m.active, m.gone, m.allowance, m.touches, m.arena = m.everyone, make([]bool, m.threads), blockBudget, 0, nil
	if m.doubt, m.lasting = m.blockDoubt, 0; m.visit > 0 && m.gridDoubt != 0 {
		m.doubt |= m.gridDoubt | late
	}
	m.supposed = m.doubt & inputs
	m.resetOrder()
	m.spend(statementCost * (8 + len(m.values)))
	m.run(k.Body)
	m.everSupposed = m.everSupposed || m.supposed|m.lasting != 0
	return m.touches
}

// coordinates spells a position in a box whose first axis varies fastest, without the last axes of size 1.
func coordinates(position int64, sizes [3]int64) string {
	return spellPoint([3]int64{position % sizes[0], position / sizes[0] % sizes[1], position / sizes[0] / sizes[1]}, sizes)
}

func spellPoint(point, sizes [3]int64) string {
	switch {
	case sizes[2] > 1:
		return fmt.Sprintf("(%d, %d, %d)", point[0], point[1], point[2])
	case sizes[1] > 1:
		return fmt.Sprintf("(%d, %d)", point[0], point[1])
	}
	return fmt.Sprint(point[0])
}

func (m *machine) threadName(thread, visit int32) string {
	return "thread " + coordinates(int64(thread), m.block) + m.ofBlock(visit)
}

func (m *machine) ofBlock(visit int32) string {
	if m.grid == [3]int64{1, 1, 1} {
		return ""
	}
	return " of block " + spellPoint(m.visited[visit], m.grid)
}
