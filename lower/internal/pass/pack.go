package pass

import (
	"cmp"
	"slices"

	"irls/internal/kir"
)

// A tenant needs a run of a zone's units for a period.
type tenant struct {
	buffer *kir.Allocate
	period
	units, at int64
}

// mostUnits is where a count stops, so that it cannot wrap. A zone that long is too large whatever its unit.
const mostUnits = 1 << 54

// pack places tenants so that no two overlap whose periods meet, and returns how many units that takes.
func pack(tenants []*tenant) (peak int64) {
	arriving := slices.SortedStableFunc(slices.Values(tenants), func(a, b *tenant) int { return cmp.Compare(a.start, b.start) })
	leaving := slices.SortedStableFunc(slices.Values(tenants), func(a, b *tenant) int { return cmp.Compare(a.end, b.end) })
	var space freeSpace
	for _, t := range arriving {
		for ; leaving[0].end < t.start; leaving = leaving[1:] {
			space.release(hole{leaving[0].at, leaving[0].at + leaving[0].units})
		}
		t.at = space.take(t.units)
		if peak = max(peak, space.top); peak >= mostUnits {
			return mostUnits
		}
	}
	return peak
}

type hole struct{ from, to int64 }

// freeSpace is all from top upwards, and the holes below that, in order. No two of them touch.
type freeSpace struct {
	holes []hole
	top   int64
}

// take uses the smallest hole that is large enough.
func (s *freeSpace) take(units int64) (at int64) {
	best := -1
	for i, h := range s.holes {
		if size := h.to - h.from; size >= units && (best < 0 || size < s.holes[best].to-s.holes[best].from) {
			best = i
		}
	}
	if best < 0 {
		s.top += units
		return s.top - units
	}
	h := &s.holes[best]
	if at, h.from = h.from, h.from+units; h.from == h.to {
		s.holes = slices.Delete(s.holes, best, best+1)
	}
	return at
}

func (s *freeSpace) release(freed hole) {
	i, _ := slices.BinarySearchFunc(s.holes, freed.from, func(h hole, from int64) int { return cmp.Compare(h.from, from) })
	end := i
	if end < len(s.holes) && s.holes[end].from == freed.to {
		freed.to, end = s.holes[end].to, end+1
	}
	if i > 0 && s.holes[i-1].to == freed.from {
		freed.from, i = s.holes[i-1].from, i-1
	}
	if freed.to == s.top {
		s.holes, s.top = s.holes[:i], freed.from
	} else {
		s.holes = slices.Replace(s.holes, i, end, freed)
	}
}
