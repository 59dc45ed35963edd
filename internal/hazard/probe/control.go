package probe

import (
	"slices"

	"irls/internal/kir"
)

// under runs code in some threads, with more doubt.
func (m *machine) under(threads []int32, doubt taint, code kir.Scope) {
	active, outer, guards := m.active, m.doubt, m.guards
	if m.active, m.doubt, m.supposed = threads, outer|doubt, m.supposed|doubt&inputs; doubt.has(varying) {
		m.guards |= doubt
	}
	m.run(code)
	if m.doubt, m.guards = outer, guards; len(m.active) < len(threads) {
		active = m.remaining(active)
	}
	m.active = active
}

// remaining returns those of some threads that have not returned.
func (m *machine) remaining(threads []int32) []int32 {
	return slices.DeleteFunc(slices.Clone(threads), func(t int32) bool { return m.gone[t] })
}

func (m *machine) leave(threads []int32) {
	if m.doubt.has(unknown) { // They may not, and the doubt lasts.
		return
	}
	for _, t := range threads {
		m.gone[t] = true
	}
	m.active = m.remaining(m.active)
}

func (m *machine) assert(condition kir.Expr) {
	holds := m.eval(condition)
	if _, failing := m.split(holds); holds.known() && len(failing) > 0 {
		m.lasting |= noValue.taint // The program ends here, or the supposed inputs are not its own.
		m.refuted |= holds.taint & inputs
	}
}

func (m *machine) branch(s *kir.If) {
	condition := m.eval(s.Cond)
	if !condition.known() {
		m.blindly(s, s.Then, s.Else)
		return
	}
	doubt := doubtOf(condition)
	yes, no := m.split(condition)
	m.under(yes, doubt, s.Then)
	m.under(no, doubt, s.Else)
	if doubt != 0 {
		m.unsettle(m.summary(s), doubt)
	}
}

// blindly runs the scopes of a statement when it is not known who enters them, nor how often.
// That finds only what goes wrong whenever they run.
func (m *machine) blindly(stmt kir.Stmt, scopes ...kir.Scope) {
	effects := m.summary(stmt)
	m.forget(effects)
	for _, code := range scopes {
		m.under(m.active, noValue.taint, code)
		m.unsettle(effects, noValue.taint)
	}
	m.forget(effects)
}

// plainLoopCost is the allowance of a host loop in which the first and last trips tell nearly all.
const plainLoopCost = 16 * statementCost

// enterLoop returns what a loop may cost, and leaves a part of that to each loop inside it.
func (m *machine) enterLoop() (allowance, outer int) {
	allowance, outer = min(m.allowance, (m.budget-m.spent)/2), m.allowance
	m.allowance = allowance / 4
	return allowance, outer
}

// worthOf lowers the allowance of a host loop, by what its first trips have left to find.
func (m *machine) worthOf(loop *kir.For, allowance int) int {
	switch {
	case m.device != nil:
	case m.summary(loop).launches: // The few runs that a launch gets should include its last.
		return 0
	case !m.tellsMore(m.summary(loop)):
		return min(allowance, plainLoopCost)
	}
	return allowance
}

// tellsMore reports whether the trips between the first and the last may show anything new.
func (m *machine) tellsMore(s *summary) bool {
	for _, buffers := range []map[*kir.Buffer]bool{s.written, s.read} {
		for buffer := range buffers {
			if r, ok := m.regions[buffer]; ok && !r.blurred {
				return true
			}
		}
	}
	return s.branches || len(s.assigned) > 0
}

// tripsOf returns how often a loop runs.
func tripsOf(distance, step int64) (int64, bool) {
	if step <= 0 || distance <= 0 {
		return 0, step > 0
	}
	return (distance-1)/step + 1, true
}

func distance(start, stop int64) (int64, bool) {
	if stop <= start {
		return 0, true
	}
	return stop - start, stop-start > 0
}

// mostLevels is how many trips a loop over the levels of a tree may have.
const mostLevels = 12

// shouldSkip reports whether to go on to the end of a loop, of whose trips some have been made at a cost.
func (m *machine) shouldSkip(made int, trips int64, cost, allowance int) bool {
	switch {
	case made == 0 || made == 1 && !m.skims: // It takes two to race across the back edge.
		return false
	case m.device != nil && !m.skims && trips <= mostLevels && cost <= 2*allowance: // Each may be cheaper than the last.
		return false
	}
	return float64(cost)/float64(made)*float64(trips) > float64(allowance)
}

// count runs all the trips of a loop if it can afford to, and else the leading ones and the last.
func (m *machine) count(s *kir.For) {
	start, step := m.eval(s.Start), m.eval(s.Step)
	trips := m.combine(m.combine(start, m.eval(s.Stop), distance), step, tripsOf)
	if m.spent > m.budget {
		m.forget(m.summary(s))
		return
	}
	if !trips.known() {
		m.values[s.Var] = noValue
		m.blindly(s, s.Body)
		return
	}
	fewest, most := m.extremes(trips)
	m.touched(int(fewest + most)) // Sampled trips would hide that a block makes fewer.
	allowance, around := m.enterLoop()
	defer func() { m.allowance = around }()
	m.trips = append(m.trips, s.Var)
	doubt, before := doubtOf(trips), m.spent
	for trip, made := int64(0), 0; trip < most && len(m.active) > 0 && !m.stopped(); trip, made = trip+1, made+1 {
		if made == 2 {
			allowance = m.worthOf(s, allowance)
		}
		next := most - 1
		if trip <= fewest { // Where the threads part is worth seeing too.
			next = min(fewest, next)
		}
		if trip < next && m.shouldSkip(made, most, m.spent-before, allowance) {
			m.forget(m.summary(s))
			trip, m.sampled = next, true
		}
		if trip > 0 && doubt != 0 {
			doubt |= late
		}
		threads, _ := m.split(m.combine(value{n: trip}, trips, signedOperators[kir.Lt]))
		m.values[s.Var] = m.combine(start, step, func(a, b int64) (int64, bool) { return a + trip*b, true }).with(varying)
		m.spend(statementCost)
		m.under(threads, doubt, s.Body)
	}
	if m.trips = m.trips[:len(m.trips)-1]; doubt != 0 {
		m.unsettle(m.summary(s), doubt&^late)
	}
}

func (m *machine) extremes(v value) (least, greatest int64) {
	least, greatest = v.at(m.active[0]), v.at(m.active[0])
	for _, t := range m.active {
		least, greatest = min(least, v.at(t)), max(greatest, v.at(t))
	}
	return least, greatest
}

// repeat follows a loop while its condition is known and it can afford to.
func (m *machine) repeat(s *kir.While) {
	allowance, around := m.enterLoop()
	defer func() { m.allowance = around }()
	entered, outer, before, effects := m.active, m.doubt, m.spent, m.summary(s)
	var doubt taint
	for trip := 0; len(m.active) > 0 && !m.stopped(); trip++ {
		if m.run(s.Head); len(m.active) == 0 {
			break
		}
		condition := m.eval(s.Cond)
		if !condition.known() || m.spent-before > allowance && (trip >= 2 || m.spent > m.budget) {
			waiting := *effects // A loop on data may be waiting for another thread.
			waiting.waits, waiting.gathers = effects.waits || !condition.known(), effects.gathers || !condition.known()
			m.sampled = m.sampled || condition.known()
			m.forget(&waiting)
			m.blindly(s, s.Body)
			break
		}
		if doubt |= doubtOf(condition); trip > 0 && doubt != 0 {
			doubt |= late
		}
		m.active, _ = m.split(condition)
		m.doubt, m.supposed = outer|doubt, m.supposed|doubt&inputs
		m.spend(statementCost)
		m.run(s.Body)
	}
	m.active, m.doubt = m.remaining(entered), outer
	m.unsettle(effects, doubt&^late)
}
