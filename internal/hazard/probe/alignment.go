package probe

import "irls/internal/diag"

// An anchor is an address that some access needs to be aligned.
type anchor struct {
	start, alignment int64
	who              string
}

// claim checks a promise of alignment against what is known, and then takes it as known.
func (m *machine) claim(s *Access, r region) {
	start := m.combine(r.base, m.index(s.Start), add)
	m.checkAlignment(s, r.memory, start)
	if n, ok := start.fixed(); ok && s.Alignment > r.alignment && !m.way().has(inexact) {
		r.alignment, r.phase = s.Alignment, -n&(s.Alignment-1)
	}
}

// checkAlignment needs to know the buffer's own, or else to see two addresses of which only one can be aligned.
func (m *machine) checkAlignment(s *Access, mem *memory, start value) {
	if s.Alignment <= 1 || !m.isWitness(start.taint) {
		return
	}
	sure, first := min(mem.alignment, s.Alignment), mem.anchor
	if sure < s.Alignment && (first.alignment < s.Alignment || m.way().has(inexact)) {
		leader := m.active[0]
		first = anchor{start.at(leader), s.Alignment, m.subject(leader) + " " + s.verb() + " " + m.elementName(s, leader, 0)}
		if !m.way().has(inexact) { // A guard may be what tests the address.
			mem.anchor = first
		}
	}
	for _, t := range m.active {
		if past, _ := floorMod(mem.phase+start.at(t), sure); past != 0 {
			m.report(diag.MisalignedAccess, s.Site, "%s %s %s%s at %s past a multiple of %d; the address must be a multiple of %d",
				m.subject(t), s.verb(), m.elementName(s, t, 0), m.when(t), diag.Count(int(past), "byte"), sure, s.Alignment)
			return
		}
		if gap := start.at(t) - first.start; sure < s.Alignment && gap%s.Alignment != 0 {
			m.report(diag.MisalignedAccess, s.Site, "%s %s %s%s, %s from where %s; both addresses must be multiples of %d",
				m.subject(t), s.verb(), m.elementName(s, t, 0), m.when(t), diag.Count(int(max(gap, -gap)), "byte"), first.who, s.Alignment)
			mem.anchor = anchor{} // It may be the one that is wrong.
			return
		}
	}
}
