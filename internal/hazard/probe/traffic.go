package probe

import (
	"fmt"
	"slices"

	"irls/internal/diag"
	"irls/internal/kir"
)

// How memory serves a warp, in bytes.
const (
	SectorBytes = 32
	BankBytes   = 4
	Banks       = 32
)

const (
	mostSamples = 64  // of warps, for one access
	widestRun   = 128 // bytes that one thread may move, and still be measured
)

// Traffic is how the warps of a kernel meet memory at one access.
type Traffic struct {
	Site any
	Name string
	Sample
	Warp    string // which one the sample is of, and when
	Given   string // what it supposes, as the start of a sentence
	IsStore bool

	seen, slow int
	trusted    bool // it holds for other inputs too
}

// Sample is one access by one warp.
type Sample struct {
	Shared bool
	Width  int64 // the bytes that each lane moves
	Lanes  []Lane
}

// Lane is a thread's place in its warp, and the address that it touches.
type Lane struct{ Number, Address int64 }

// units returns the distinct pieces of memory of some size that lanes touch, in order.
func (s Sample) units(lanes []Lane, size int64) []int64 {
	var units []int64
	for _, lane := range lanes {
		for unit := lane.Address / size; unit*size < lane.Address+s.Width; unit++ {
			units = append(units, unit)
		}
	}
	slices.Sort(units)
	return slices.Compact(units)
}

// Phases cuts a warp into the groups of lanes that shared memory serves together.
func (s Sample) Phases() (phases [][]Lane) {
	size := min(Banks*BankBytes/s.Width, warpSize)
	for rest := s.Lanes; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].Number/size == rest[0].Number/size {
			n++
		}
		phases, rest = append(phases, rest[:n]), rest[n:]
	}
	return phases
}

// Cost returns the sectors, or the passes through the banks, that the warp takes and that it needs.
func (s Sample) Cost() (taken, needed int) {
	if !s.Shared {
		starts := len(Sample{Width: 1}.units(s.Lanes, 1))
		return len(s.units(s.Lanes, SectorBytes)), (starts*int(s.Width) + SectorBytes - 1) / SectorBytes
	}
	for _, phase := range s.Phases() {
		var words [Banks]int
		for _, word := range s.units(phase, BankBytes) {
			words[word%Banks]++
		}
		taken, needed = taken+slices.Max(words[:]), needed+1
	}
	return taken, needed
}

// IsSlow reports whether the warp takes at least twice what it needs. One run that merely straddles two sectors does not count.
func (s Sample) IsSlow() bool {
	taken, needed := s.Cost()
	if taken < 2*needed || s.Shared {
		return taken >= 2*needed
	}
	starts := Sample{Width: 1}.units(s.Lanes, 1)
	return starts[len(starts)-1]-starts[0] > int64(len(starts)-1)*s.Width
}

// Figures spells the cost, as what a warp does.
func (t *Traffic) Figures() string {
	taken, needed := t.Cost()
	verb := "load"
	if t.IsStore {
		verb = "store"
	}
	switch {
	case !t.Shared:
		return fmt.Sprintf("%s%s touches %s of %d bytes to %s %s, and needs %d", t.Given, t.Warp, diag.Count(taken, "sector"), SectorBytes, verb, t.Name, needed)
	case taken == needed:
		return fmt.Sprintf("%s%s has no bank conflict in its %s of %s", t.Given, t.Warp, verb, t.Name)
	}
	return fmt.Sprintf("%s%s has a %d-way bank conflict: it takes %d passes to %s %s, and needs %d",
		t.Given, t.Warp, (taken+needed-1)/needed, taken, verb, t.Name, needed)
}

// widthOf returns the bytes of an access that is one run in each thread, or 0.
func widthOf(s *Access, b box) int64 {
	width := s.Elem
	for _, axis := range slices.Backward(b.axes) {
		count, fixedCount := axis[0].fixed()
		if stride, fixed := axis[1].fixed(); !fixedCount || count > widestRun || count > 1 && (!fixed || stride != width) {
			return 0
		}
		width *= count
	}
	return width
}

// measure keeps the first warp of an access, or the first slow one.
func (m *machine) measure(s *Access, mem *memory, b box) {
	traffic, width, shared := m.traffic[s.Site], widthOf(s, b), mem.space == kir.Shared
	if m.device == nil || mem.space == kir.Local || s.ByWarp || !b.start.known() || m.way().has(unknown) ||
		width < 1 || width > widestRun || shared && width > kir.MaxVectorBytes || traffic != nil && traffic.seen >= mostSamples {
		return
	}
	if traffic == nil {
		traffic = &Traffic{Site: s.Site, Name: s.Name, IsStore: s.Kind != Read, trusted: m.blockDoubt == 0}
	}
	for _, threads := range m.warps() {
		sample := Sample{Shared: shared, Width: width}
		for _, t := range threads {
			sample.Lanes = append(sample.Lanes, Lane{int64(t % warpSize), mem.phase + b.start.at(t)})
		}
		if slices.ContainsFunc(sample.Lanes, func(lane Lane) bool { return lane.Address < 0 || lane.Address > 1<<60 }) {
			continue
		}
		m.spend(touchCost * len(threads))
		slow := sample.IsSlow()
		if traffic.seen == 0 || slow && traffic.slow == 0 {
			traffic.Sample, traffic.Given = sample, m.supposing(b.taint|m.blockDoubt)
			traffic.Warp = fmt.Sprintf("warp %d%s%s", threads[0]/warpSize, m.ofBlock(m.visit), m.when(threads[0]))
		}
		if traffic.seen++; slow {
			traffic.slow++
		}
	}
	if traffic.trusted = traffic.trusted && !b.taint.has(inputs); m.traffic[s.Site] == nil && traffic.seen > 0 {
		m.traffic[s.Site], m.Traffic = traffic, append(m.Traffic, traffic)
	}
}

// hint reports the accesses at which at least half of the warps are slow.
func (m *machine) hint() {
	for _, t := range m.Traffic {
		code := diag.UncoalescedAccess
		if t.Shared {
			code = diag.BankConflict
		}
		if t.trusted && 2*t.slow >= t.seen {
			m.adopt(Finding{Code: code, Site: t.Site, Message: t.Figures(), Traffic: t})
		}
	}
}
