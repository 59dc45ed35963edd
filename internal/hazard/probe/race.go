package probe

import (
	"fmt"

	"irls/internal/diag"
	"irls/internal/kir"
)

// A stamp says who touched an element, and when.
type stamp struct {
	access      int32 // one more than its position in device.accesses; 0 for none
	time, group int32
	phase       int32
	visit       int32 // the position of the block among those that have run
	thread      int32
	past        int32 // the bytes from the first element of the access
	common      bool  // several threads have stored the same value, so it does not matter which one a reader sees
}

// A cell is the record of one element: its last write, and two of the reads that may still race.
type cell struct {
	write stamp
	reads [2]stamp
}

// A conflict says how two accesses are unordered.
type conflict uint8

const (
	ordered conflict = iota
	withinBlock
	betweenBlocks
	notLanded
)

func (m *machine) stampFor(s *Access) stamp {
	if m.numbers[s.Site] == 0 {
		m.accesses = append(m.accesses, s)
		m.numbers[s.Site] = int32(len(m.accesses))
	}
	return stamp{access: m.numbers[s.Site], time: m.clock, phase: m.phase, visit: m.visit}
}

// conflict compares an earlier access with one by a thread of the running block.
func (m *machine) conflict(mem *memory, earlier stamp, s *Access, thread int32) conflict {
	if earlier.access == 0 || earlier.common && s.Kind == Read {
		return ordered
	}
	before := m.accesses[earlier.access-1]
	switch {
	case before.Kind == Atomic && s.Kind == Atomic:
		return ordered
	case earlier.visit != m.visit && mem.space != kir.Shared && earlier.phase == m.phase && m.phase != lostPhase:
		return betweenBlocks
	case earlier.visit != m.visit || m.horizon == never:
		return ordered
	case before.Kind == AsyncWrite:
		groups := m.groups[earlier.thread]
		if earlier.time < m.settled {
			return ordered
		} else if int(earlier.group) >= len(groups) || groups[earlier.group] == pending {
			return notLanded
		}
		earlier.time = groups[earlier.group]
	}
	sameWarp := earlier.thread/warpSize == thread/warpSize
	if earlier.thread == thread || earlier.time < m.horizon || sameWarp && (before.ByWarp || s.ByWarp || earlier.time < m.warpHorizons[thread/warpSize]) {
		return ordered
	}
	return withinBlock
}

// agree reports whether an earlier access's thread and one of the running block have the same value.
func (m *machine) agree(alike Alike, earlier stamp, thread int32) bool {
	if earlier.visit == m.visit && earlier.thread/warpSize == thread/warpSize && alike&InWarp != 0 {
		return true
	}
	for axis := range kir.Hardware(3) {
		threads, blocks := m.hardware[kir.ThreadX+axis], m.visited
		if threads.at(earlier.thread) != threads.at(thread) && alike&Along(kir.ThreadX+axis) == 0 ||
			blocks[earlier.visit][axis] != blocks[m.visit][axis] && alike&Along(kir.BlockX+axis) == 0 {
			return false
		}
	}
	return true
}

func (m *machine) checkRaces(s *Access, mem *memory, b box) {
	now := m.stampFor(s)
	m.eachElement(b, func(t int32, address int64) bool {
		c := mem.cells[address]
		now.thread, now.group, now.past = t, int32(len(m.groups[t])), int32(address-b.start.at(t))
		rivals := []stamp{c.write, c.reads[0], c.reads[1]}
		if s.Kind == Read {
			rivals = rivals[:1]
		} else if now.common = c.write.access == now.access && c.write.past == now.past && s.Alike != 0 && m.agree(s.Alike, c.write, t); now.common {
			rivals, now.common = rivals[1:], c.write.common || !m.agree(0, c.write, t)
		}
		for _, rival := range rivals {
			if how := m.conflict(mem, rival, s, t); how != ordered {
				m.race(s, mem, how, rival, t, address-b.start.at(t), b.taint)
				if mem.cells == nil {
					return false
				}
			}
		}
		switch now.time = m.clock; {
		case s.Kind != Read:
			c = cell{write: now}
		case c.reads[0].access == 0 || c.reads[0].visit == m.visit && (c.reads[0].thread == t || c.reads[0].time < m.horizon):
			c.reads[0] = now
		default:
			c.reads[1] = now
		}
		mem.cells[address] = c
		return true
	})
}

// race reports a conflict, and goes on as if it had been mended, so that one slip draws one finding.
func (m *machine) race(s *Access, mem *memory, how conflict, rival stamp, t int32, past int64, numbers taint) {
	before := m.accesses[rival.access-1]
	mendable := how == withinBlock && before.Site != s.Site
	known := m.reported[report{diag.DataRace, s.Site}]
	switch {
	case known == nil:
		other := m.threadName(rival.thread, rival.visit)
		f := m.report(diag.DataRace, s.Site, "%s%s %s %s%s, %s", m.supposing(m.supposed|numbers), m.subject(t), s.verb(),
			m.elementName(s, t, past), m.when(t), raceClause(how, other, before.verb(), before.Site == s.Site))
		if f.NeedsBarrier = mendable; before.Site != s.Site {
			f.Other, f.Note = before.Site, fmt.Sprintf("%s %s it here", other, before.verb())
		}
	case !mendable:
		known.NeedsBarrier = false
	}
	switch {
	case mendable:
		m.horizon = m.tick()
	case how == notLanded:
		m.settled = m.tick()
	default:
		mem.cells = nil
	}
}

func raceClause(how conflict, other, verb string, sameOp bool) string {
	if sameOp {
		verb = "also " + verb
	}
	switch how {
	case notLanded:
		return fmt.Sprintf("but %s has not waited for its asynchronous copy into it", other)
	case betweenBlocks:
		return fmt.Sprintf("and %s %s it; nothing orders two blocks", other, verb)
	}
	return fmt.Sprintf("and %s %s it with no barrier between them", other, verb)
}
