package probe

import "irls/internal/kir"

// A taint says how far a value, or the way to a statement, can be trusted.
type taint uint64

const (
	unknown taint = 1 << iota // there is no number
	varying                   // it may differ between threads, blocks or trips
	late                      // of a way: it is a later trip of a loop whose length is supposed
	pitched                   // it depends on supposed sizes, but only through a [Pitch]
	firstInput

	inputs  = ^(firstInput - 1) // a bit for each supposed input that it depends on
	inexact = unknown | pitched | inputs
)

func (t taint) has(any taint) bool { return t&any != 0 }

// A value is an integer for each thread of a block. It is never changed.
type value struct {
	n     int64
	each  []int64 // if it is set, it stands for n; only the threads that computed it have entries
	taint taint
}

var noValue = value{taint: unknown | varying}

func (v value) at(thread int32) int64 {
	if v.each != nil {
		return v.each[thread]
	}
	return v.n
}

func (v value) known() bool { return !v.taint.has(unknown) }

func (v value) with(t taint) value {
	v.taint |= t
	return v
}

// fixed returns the number that all threads have, whatever the inputs.
func (v value) fixed() (int64, bool) { return v.n, v.each == nil && !v.taint.has(inexact) }

// combine applies a function in each active thread. If it fails in any, nothing is known.
func (m *machine) combine(a, b value, f func(x, y int64) (int64, bool)) value {
	result, ok := value{taint: a.taint | b.taint}, true
	switch {
	case !result.known():
	case a.each == nil && b.each == nil:
		result.n, ok = f(a.n, b.n)
	default:
		result.each = m.newEach()
		for _, t := range m.active {
			if result.each[t], ok = f(a.at(t), b.at(t)); !ok {
				break
			}
		}
	}
	if !ok {
		return noValue
	}
	return result
}

func (m *machine) newEach() []int64 {
	m.spend(int(m.threads))
	return make([]int64, m.threads)
}

// overlay returns a value that is over in some threads, and under in the others.
func (m *machine) overlay(under, over value, threads []int32) value {
	result := value{taint: under.taint | over.taint | varying}
	if result.known() {
		result.each = m.newEach()
		for t := range m.threads {
			result.each[t] = under.at(t)
		}
		for _, t := range threads {
			result.each[t] = over.at(t)
		}
	}
	return result
}

// split divides the active threads by a known condition.
func (m *machine) split(condition value) (yes, no []int32) {
	switch {
	case condition.each == nil && condition.n != 0:
		return m.active, nil
	case condition.each == nil:
		return nil, m.active
	}
	m.spend(len(m.active))
	for _, t := range m.active {
		if condition.each[t] != 0 {
			yes = append(yes, t)
		} else {
			no = append(no, t)
		}
	}
	return yes, no
}

func (m *machine) eval(e kir.Expr) value {
	switch e := e.(type) {
	case nil:
	case kir.Const:
		if !e.Of.IsFloat() {
			return value{n: e.Int}
		}
	case *kir.Var:
		return m.variable(e)
	case kir.Index:
		return m.index(e)
	case *kir.Apply:
		return m.apply(e)
	case *kir.Element:
		m.element(e, Read)
	case *kir.Invoke:
		for _, arg := range e.Args {
			m.eval(arg)
		}
	}
	return noValue
}

func (m *machine) variable(v *kir.Var) value {
	if v.Hardware != 0 {
		return m.hardware[v.Hardware]
	}
	if known, ok := m.values[v]; ok && !known.taint.has(m.refuted) {
		return known
	}
	return noValue
}

func (m *machine) index(x kir.Index) (sum value) {
	for i, term := range x.Terms {
		product := value{n: term.Scale}
		for k, factor := range term.Factors {
			if f := m.factor(factor); k == 0 && term.Scale == 1 {
				product = f
			} else {
				product = m.combine(product, f, multiply)
			}
		}
		if i == 0 {
			sum = product
		} else {
			sum = m.combine(sum, product, add)
		}
	}
	return sum
}

func (m *machine) factor(f kir.Factor) value {
	switch {
	case f.Var != nil:
		return m.variable(f.Var)
	case f.Remainder:
		return m.combine(m.index(f.Dividend), m.index(f.Divisor), floorMod)
	}
	return m.combine(m.index(f.Dividend), m.index(f.Divisor), floorDiv)
}

// define sets a variable in the active threads.
func (m *machine) define(v *kir.Var, to value) {
	if old, ok := m.values[v]; ok && (v.Mutable || m.next != nil) && len(m.active) < int(m.threads) {
		to = m.overlay(old, to, m.active) // The other threads may yet read theirs.
	}
	m.values[v] = to
}
