package probe

import (
	"fmt"
	"slices"

	"irls/internal/affine"
	"irls/internal/diag"
	"irls/internal/kir"
)

// A reach is a [Limit] in numbers.
type reach struct{ first, count, step, size value }

// farthest returns the index of a thread that is most likely to be outside, and whether it is.
func (r reach) farthest(t int32) (index int64, outside bool) {
	span, fits := affine.Fold(affine.Mul, r.count.at(t)-1, r.step.at(t))
	last, fitsToo := affine.Fold(affine.Add, r.first.at(t), span)
	if r.count.at(t) <= 0 || !fits || !fitsToo {
		return 0, false
	} else if low := min(r.first.at(t), last); low < 0 {
		return low, true
	}
	index = max(r.first.at(t), last)
	return index, r.size.known() && index >= r.size.at(t)
}

func (r reach) fails(t int32) bool {
	_, outside := r.farthest(t)
	return outside
}

func (r reach) taint() taint { return r.first.taint | r.count.taint | r.step.taint }

// checkLimit leaves active only the threads that keep it, so that one slip draws one finding.
func (m *machine) checkLimit(s *Access, limit *Limit) {
	r := reach{m.index(limit.First), m.index(limit.Count), m.index(limit.Step), m.index(limit.Size)}
	if r.taint().has(unknown) {
		return
	}
	m.spend(len(m.active))
	guarded, roundedUp := m.fitting(r)
	m.mayOverrun = m.mayOverrun || guarded || roundedUp
	i := slices.IndexFunc(m.active, r.fails)
	if i < 0 {
		return
	}
	t, numbers := m.active[i], r.taint()
	index, _ := r.farthest(t)
	if index >= 0 {
		numbers |= r.size.taint
	}
	certain := m.isWitness(numbers)
	switch {
	case certain:
	case index < 0: // No size is small enough to hold back the very first thread.
		certain = m.device != nil && t == 0 && !numbers.has(inexact) && !m.way().has(unknown|late)
		numbers |= m.way()
	case limit.Overruns && !m.way().has(unknown|varying):
		certain = true
	case guarded || roundedUp: // A guard that lets several threads too many through may rest on a promise of round sizes.
		certain = m.passesEndBy(r, -1) && m.passesEndBy(r, 0) && (!guarded || !m.passesEndBy(r, 1))
	}
	if certain {
		if f := m.report(diag.OutOfBounds, s.Site, "%s%s", m.supposing(numbers), m.overrun(s, limit, t, index, r.count.at(t), r.size)); f != nil {
			f.Tail, f.Dim = m.device != nil && index >= 0 && r.first.taint.has(varying), limit.Dim
		}
		if s.Kind == View && s.Buffer != nil { // Nothing is known of what is done through it.
			view := m.region(s.Buffer)
			view.blur()
			view.cells = nil
		}
	}
	m.active = slices.DeleteFunc(slices.Clone(m.active), r.fails)
}

// fitting reports how a kernel is fitted to a supposed size, on which alone its indices may depend: by a guard
// of the threads, or by a grid that has a block for each so many elements. Either says that any size will do.
func (m *machine) fitting(r reach) (guarded, roundedUp bool) {
	given := r.size.taint & inputs
	if m.device == nil || given == 0 || (r.taint() | r.size.taint).has(inexact&^given) || m.way().has(unknown) || m.blockDoubt != 0 {
		return false, false
	}
	for _, blocks := range m.hardware[kir.GridDimX : kir.GridDimZ+1] {
		roundedUp = roundedUp || blocks.taint&inputs == given && blocks.n < r.size.at(m.active[0])
	}
	return (m.guards|m.lasting)&(given|varying) == given|varying, roundedUp && !(m.guards | m.lasting).has(inputs&^given)
}

// passesEndBy reports whether the index of some thread is the size and so many more.
func (m *machine) passesEndBy(r reach, excess int64) bool {
	return slices.ContainsFunc(m.active, func(t int32) bool {
		index, _ := r.farthest(t)
		return index == r.size.at(t)+excess
	})
}

func (m *machine) overrun(s *Access, limit *Limit, t int32, index, count int64, size value) string {
	what, holder := fmt.Sprintf("index %d", index), s.Name
	switch {
	case count > 1 && index < 0:
		what = "from " + what
	case count > 1:
		what = "up to " + what
	}
	if s.Kind == View && count == 1 {
		what = "at " + what
	}
	if len(s.Point) > 1 && limit.Dim != Flat {
		holder = fmt.Sprintf("dimension %d of %s", limit.Dim, s.Name)
	}
	extent := "starts at 0"
	if index >= 0 {
		extent = "has " + diag.Count(int(size.at(t)), "element")
	}
	if len(s.Point) > 1 && limit.Dim == Flat {
		holder = s.Name + ", counted row by row,"
	}
	return fmt.Sprintf("%s %s %s%s; %s %s", m.subject(t), s.verb(), what, m.when(t), holder, extent)
}

func (m *machine) match(s *Match) {
	have, want := m.index(s.Have), m.index(s.Want)
	numbers := have.taint | want.taint
	if numbers.has(unknown) {
		return
	}
	for _, t := range m.active {
		if a, b := have.at(t), want.at(t); a > b || a < b && !s.AtMost {
			if m.refuted |= numbers & inputs; m.isWitness(numbers) {
				m.report(diag.OutOfBounds, s.Site, "%s%s", fmt.Sprintf(s.Format, a, b), m.when(t))
			}
			return
		}
	}
}
