package kir

import (
	"math"
	"slices"
)

// traffic bounds how often the first variant of a kernel touches each buffer in device memory.
type traffic struct {
	bindings      map[*Var]Index
	lanes         map[*Buffer]float64 // of the Local arrays of vectors
	shared        Index               // in bytes
	reads, writes []access
}

type access struct {
	buffer   *Buffer
	elements float64 // infinite if there is no bound
}

func newTraffic(k *Kernel) *traffic {
	t := &traffic{lanes: map[*Buffer]float64{}}
	if len(k.Variants) > 0 {
		t.bindings = k.Bindings(k.Variants[0])
	}
	t.shared = k.SharedBytes.Replace(t.bindings)
	return t
}

// atMost returns a number if it is fixed, and else infinity.
func (t *traffic) atMost(e Expr) float64 {
	x, isIndex := AsIndex(e)
	if n, fixed := x.Replace(t.bindings).Constant(); isIndex && fixed {
		return float64(n)
	}
	return math.Inf(1)
}

// count adds the accesses of code that runs at most so many times.
func (t *traffic) count(scope Scope, times float64) {
	for _, stmt := range scope {
		inside, lanes := times, 1.0
		switch s := stmt.(type) {
		case *Allocate:
			t.allocate(s)
		case *VectorCopy:
			if lanes = max(t.lanes[BufferOf(s.To)], t.lanes[BufferOf(s.Source)]); lanes == 0 {
				lanes = math.Inf(1)
			}
		case *For:
			inside *= t.trips(s)
		case *While:
			inside = math.Inf(1)
		}
		parts := stmt.Parts()
		for _, operand := range parts.Reads {
			Inspect(*operand, func(e Expr) { t.reads = tally(t.reads, stmt, e, times*lanes) })
		}
		for _, operand := range parts.Writes {
			t.writes = tally(t.writes, stmt, *operand, times*lanes)
		}
		for _, inner := range parts.Scopes {
			t.count(*inner, inside)
		}
	}
}

func (t *traffic) allocate(s *Allocate) {
	if s.Width != nil {
		t.lanes[s.Buffer] = t.atMost(s.Width)
	}
	if size, ok := AsIndex(s.Size); ok && s.Buffer.Space == Shared && s.At == nil && s.Alias == nil {
		t.shared = t.shared.Plus(size.Replace(t.bindings).Scaled(s.Buffer.Elem.Bytes()))
	}
}

func (t *traffic) trips(loop *For) float64 {
	start, isIndex := AsIndex(loop.Start)
	if step := t.atMost(loop.Step); isIndex && start.IsNatural() && step > 0 && !math.IsInf(step, 1) {
		return max(0, math.Ceil(t.atMost(loop.Stop)/step))
	}
	return math.Inf(1)
}

// tally adds an operand of a statement, if it is in device memory.
func tally(accesses []access, stmt Stmt, e Expr, elements float64) []access {
	buffer := BufferOf(e)
	if buffer == nil || buffer.Space != Global && buffer.Space != Managed {
		return accesses
	}
	_, isAddress := e.(*Address)
	if _, isVector := stmt.(*VectorCopy); isAddress && !isVector { // It may stand for any number of elements.
		elements = math.Inf(1)
	}
	i := slices.IndexFunc(accesses, func(a access) bool { return a.buffer == buffer })
	if i < 0 {
		return append(accesses, access{buffer, elements})
	}
	accesses[i].elements += elements
	return accesses
}
