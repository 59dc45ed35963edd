package probe

import (
	"slices"

	"irls/internal/kir"
)

// finished is the next scope of a thread that has none.
const finished = -1

func (m *machine) jump(s *Jump) {
	for _, t := range m.active {
		m.next[t] = s.To
	}
}

// wander follows each thread through the scopes, while it knows where they go and can afford to.
func (m *machine) wander(s *Blocks) {
	allowance, around := m.enterLoop()
	defer func() { m.allowance = around }()
	entered, outer, lasting, before := m.active, m.next, m.lasting, m.spent
	m.next = make([]int, m.threads)
	seen := make([]bool, len(s.Scopes))
	for !m.stopped() {
		at, threads := m.nextScope(s, m.remaining(entered))
		if len(threads) == 0 {
			break
		}
		m.active = m.remaining(entered)
		if m.lasting.has(unknown) || seen[at] && m.spent-before > allowance {
			m.sampled = m.sampled || !m.lasting.has(unknown)
			m.lasting |= noValue.taint
			m.blindly(s, scopesOf(s)...)
			break
		}
		for _, t := range threads {
			m.next[t] = finished
		}
		seen[at] = true
		m.under(threads, 0, *s.Scopes[at])
	}
	doubt := m.lasting
	m.active, m.next, m.lasting = m.remaining(entered), outer, lasting
	m.unsettle(m.summary(s), doubt)
}

func scopesOf(s *Blocks) []kir.Scope {
	scopes := make([]kir.Scope, len(s.Scopes))
	for i, scope := range s.Scopes {
		scopes[i] = *scope
	}
	return scopes
}

// nextScope picks the threads to run. Those that would wait go last, so that the others can catch up.
func (m *machine) nextScope(s *Blocks, threads []int32) (at int, there []int32) {
	m.spend(statementCost + 4*int(m.threads))
	at, best := finished, 2*len(s.Scopes)
	for _, t := range threads {
		rank := m.next[t]
		if rank == finished || rank == at {
			continue
		}
		if slices.ContainsFunc(*s.Scopes[rank], func(stmt kir.Stmt) bool { return m.summary(stmt).waits }) {
			rank += len(s.Scopes)
		}
		if rank < best {
			at, best = m.next[t], rank
		}
	}
	return at, slices.DeleteFunc(threads, func(t int32) bool { return at == finished || m.next[t] != at })
}
