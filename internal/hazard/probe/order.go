package probe

import (
	"math"
	"slices"

	"irls/internal/diag"
	"irls/internal/kir"
)

const warpSize = kir.WarpSize

// order tracks what the threads of the running block have waited for. An access is ordered
// before all that follows if its time is below a horizon.
type order struct {
	clock        int32
	horizon      int32
	warpHorizons []int32
	phase        int32 // how often the grid has met; lostPhase if that is not known

	groups  [][]int32 // for each thread, the time at which each of its groups of copies landed, or pending
	settled int32     // the copies from before this time have landed
}

const (
	lostPhase = -1
	pending   = -1
	never     = math.MaxInt32
)

func (o *order) tick() int32 {
	o.clock++
	return o.clock
}

func (m *machine) resetOrder() {
	now := m.tick()
	m.order = order{clock: now, horizon: now, settled: now, warpHorizons: make([]int32, (m.threads+warpSize-1)/warpSize), groups: make([][]int32, m.threads)}
}

// meet orders the accesses of a block. If only some threads are here, the others may wait at a place
// that runs later, so the order in which accesses are seen means nothing any more.
func (m *machine) meet() {
	if m.horizon = max(m.horizon, m.tick()); len(m.active) < len(m.remaining(m.everyone)) {
		m.horizon = never
		m.unsettle(&summary{anything: true}, unknown)
	}
}

// warps returns the active threads of each warp that has any.
func (m *machine) warps() (warps [][]int32) {
	for rest := m.active; len(rest) > 0; {
		n, _ := slices.BinarySearch(rest, (rest[0]/warpSize+1)*warpSize)
		warps, rest = append(warps, rest[:n]), rest[n:]
	}
	return warps
}

func (m *machine) barrier(s *Barrier) {
	if m.device == nil {
		return
	}
	m.spend(int(m.threads))
	m.mayPart = m.mayPart || s.Required && m.way().has(varying) && (m.way()&^m.blockDoubt).has(inputs)
	if s.Reach != Warp {
		m.checkArrivals(s, m.active, m.everyone)
		if m.meet(); s.Reach == Grid {
			m.unsettle(&summary{anything: true}, unknown) // The blocks that run later have written by now.
			if m.phase != lostPhase {
				m.phase++
			}
		}
		return
	}
	now := m.tick()
	for _, arrived := range m.warps() {
		warp := arrived[0] / warpSize
		all := m.everyone[warp*warpSize : min((warp+1)*warpSize, m.threads)]
		if m.warpHorizons[warp] = max(m.warpHorizons[warp], now); len(arrived) < len(all) {
			m.checkArrivals(s, arrived, all)
			m.warpHorizons[warp] = never
		}
	}
}

func (m *machine) checkArrivals(s *Barrier, arrived, all []int32) {
	if !s.Required || len(arrived) == len(all) || m.way().has(unknown) {
		return
	}
	i := 0
	for i < len(arrived) && arrived[i] == all[i] {
		i++
	}
	group, fate := "block", "does not"
	if s.Reach == Warp {
		group = "warp"
	}
	if m.gone[all[i]] {
		fate = "has returned"
	}
	m.report(diag.DivergentBarrier, s.Site, "%s%s reaches this %s%s, but thread %s %s; only %d of the %s's %d threads do",
		m.supposing(m.way()), m.subject(arrived[0]), s.Name, m.when(arrived[0]), coordinates(int64(all[i]), m.block), fate, len(arrived), group, len(all))
}

func (m *machine) forgetOrder(s *summary) {
	if s.waits {
		m.meet()
	}
	if s.gathers {
		m.phase = lostPhase
		for _, r := range m.regions {
			if r.space != kir.Shared && r.space != kir.Local { // The blocks that run later may have written by now.
				r.blur()
			}
		}
	}
	if s.copies {
		m.settled = m.tick()
	}
}

func (m *machine) commit() {
	if m.device != nil {
		m.spend(4 * len(m.active))
		for _, t := range m.active {
			m.groups[t] = append(m.groups[t], pending)
		}
	}
}

func (m *machine) await(keep int) {
	if m.device != nil {
		m.spend(4 * len(m.active))
		for _, t := range m.active {
			for i := len(m.groups[t]) - 1 - max(keep, 0); i >= 0 && m.groups[t][i] == pending; i-- {
				m.groups[t][i] = m.clock
			}
		}
	}
}
