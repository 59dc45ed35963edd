package probe

import "slices"

var verbs = [...]string{Read: "loads", Write: "stores", Atomic: "updates", AsyncWrite: "copies to", Use: "uses", View: "takes a view", Claim: "finds"}

func (s *Access) verb() string {
	switch {
	case s.Whole && s.Kind == Read:
		return "reads"
	case s.Whole:
		return "writes"
	}
	return verbs[s.Kind]
}

// mostTouched is how many elements one access may have, over all its threads, and still be followed.
const mostTouched = 1 << 14

func (m *machine) access(s *Access) {
	active := m.active
	defer func() { m.active = active }()
	for i := range s.Limits {
		m.checkLimit(s, &s.Limits[i])
	}
	if s.Buffer == nil || s.Kind == View {
		return
	}
	r := m.region(s.Buffer)
	if s.Kind == Claim {
		m.claim(s, r)
		return
	}
	if len(m.active) < len(active) && s.Kind != Read {
		r.blur() // What was meant to be written is not blamed as well.
	}
	if len(m.active) == 0 || m.isFreed(r.memory, s.Site, s.verb(), s.Name) || s.Kind == Use {
		return
	}
	b := m.boxOf(s, r)
	if m.active = slices.DeleteFunc(slices.Clone(m.active), b.isEmpty); len(m.active) == 0 {
		if b.taint.has(inexact) && s.Kind != Read {
			r.blur()
		}
		return
	}
	m.touched(len(m.active))
	if m.checkAlignment(s, r.memory, b.start); m.skims {
		return
	}
	m.measure(s, r.memory, b)
	followed := !b.taint.has(unknown|inputs) && !m.way().has(unknown) && b.count(m.active) <= mostTouched && s.Elem <= widestRun
	if followed && r.cells != nil {
		m.checkRaces(s, r.memory, b)
	}
	if !r.blurred {
		m.checkWritten(s, r.memory, b, followed && !b.taint.has(pitched))
	}
	if bytes, ok := r.bytes.fixed(); ok && r.filled >= bytes && m.device == nil {
		r.blur() // There is nothing more to find.
	}
}

func (m *machine) checkWritten(s *Access, mem *memory, b box, followed bool) {
	reads := (s.Kind == Read || s.Kind == Atomic) && !m.way().has(unknown|varying|late)
	if reads && mem.isUntouched() && !b.counts.has(unknown) {
		m.reportUnwritten(s, mem, m.active[0], m.elementName(s, m.active[0], 0))
	} else if reads && followed {
		m.eachElement(b, func(t int32, address int64) bool {
			if !mem.isWritten(t, address, s.Elem) {
				m.reportUnwritten(s, mem, t, m.elementName(s, t, address-b.start.at(t)))
			}
			return !mem.blurred
		})
	}
	switch {
	case s.Kind == Read || s.Folds || mem.blurred:
	case followed:
		m.eachElement(b, func(t int32, address int64) bool {
			mem.markWritten(t, address, s.Elem)
			return true
		})
	default:
		mem.blur()
	}
}

// A box is where an access lies in its memory.
type box struct {
	start  value
	axes   [][2]value // a count and a stride
	taint  taint
	counts taint
	byWarp bool
}

func (m *machine) boxOf(s *Access, r region) box {
	b := box{start: m.index(s.Start), byWarp: s.ByWarp}
	if base, ok := r.base.fixed(); !ok || base != 0 {
		b.start = m.combine(r.base, b.start, add)
	}
	b.taint = b.start.taint
	for _, axis := range s.Axes {
		count, stride := m.index(axis.Count), m.index(axis.Stride)
		b.axes, b.taint, b.counts = append(b.axes, [2]value{count, stride}), b.taint|count.taint|stride.taint, b.counts|count.taint
	}
	return b
}

func (b box) isEmpty(t int32) bool {
	return b.byWarp && t%warpSize != 0 || slices.ContainsFunc(b.axes, func(axis [2]value) bool { return axis[0].known() && axis[0].at(t) <= 0 })
}

func (b box) count(threads []int32) (sum float64) {
	for _, t := range threads {
		product := 1.0
		for _, axis := range b.axes {
			product *= float64(axis[0].at(t))
		}
		sum += product
	}
	return sum
}

// eachElement visits the address of each element of each active thread, until visit returns false.
func (m *machine) eachElement(b box, visit func(thread int32, address int64) bool) {
	m.spend(touchCost * int(b.count(m.active)))
	for _, t := range m.active {
		if !walk(b.axes, t, b.start.at(t), visit) {
			return
		}
	}
}

func walk(axes [][2]value, t int32, address int64, visit func(int32, int64) bool) bool {
	if len(axes) == 0 {
		return visit(t, address)
	}
	for i := range axes[0][0].at(t) {
		if !walk(axes[1:], t, address+i*axes[0][1].at(t), visit) {
			return false
		}
	}
	return true
}
