package depend

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"irls/internal/kir"
)

// A sample is a random nest over one buffer, in a size n and a number m that may be negative.
type sample struct {
	*rand.Rand
	code   kir.Scope
	loops  []*kir.For
	buffer *kir.Buffer
	n, m   *kir.Var
}

func newSample(seed uint64) *sample {
	s := &sample{
		Rand: rand.New(rand.NewPCG(seed, 0)), buffer: &kir.Buffer{Name: "a", Elem: kir.I64},
		n: &kir.Var{Name: "n", Of: kir.I64, Natural: true}, m: &kir.Var{Name: "m", Of: kir.I64},
	}
	s.loop(&s.code, nil, nil)
	return s
}

func (s *sample) oneOf(choices ...kir.Index) kir.Index { return choices[s.IntN(len(choices))] }

func (s *sample) small() kir.Index { return kir.Fixed(s.Int64N(5)) }

// loop gives each variable a scale, which most accesses then agree on.
func (s *sample) loop(scope *kir.Scope, around, scales []kir.Index) {
	n, m, one := s.n.Index(), s.m.Index(), kir.Fixed(1)
	start, stop := s.oneOf(kir.Index{}, kir.Index{}, one, m), s.oneOf(s.small(), kir.Fixed(4), n, m)
	loop := &kir.For{Var: &kir.Var{Of: kir.I64}, Start: start, Stop: stop, Step: s.oneOf(one, one, kir.Fixed(2), n.Plus(one))}
	if len(around) > 0 && s.IntN(3) == 0 {
		outer := s.oneOf(around...)
		loop.Start, loop.Stop = outer, kir.Min.Of(outer.Plus(s.oneOf(s.small(), n)), stop)
	}
	scope.Add(loop)
	s.loops = append(s.loops, loop)
	around = append(slices.Clip(around), loop.Var.Index())
	scales = append(slices.Clip(scales), s.oneOf(kir.Index{}, one, one, kir.Fixed(-1), kir.Fixed(2), kir.Fixed(4), kir.Fixed(16), n, m, n.Times(m), n.Scaled(4)))
	for range 1 + s.IntN(2) {
		if len(around) < 3 && s.IntN(2) == 0 {
			s.loop(&loop.Body, around, scales)
			continue
		}
		offset := s.oneOf(kir.Index{}, kir.Index{}, kir.Index{}, s.small(), n)
		for i, x := range around {
			if s.IntN(10) == 0 {
				x = s.oneOf(x.Over(kir.Fixed(2)), x.Mod(kir.Fixed(3)), x.Times(x), x.Scaled(2), kir.Index{})
			}
			offset = offset.Plus(x.Times(scales[i]))
		}
		if element := (&kir.Element{Buffer: s.buffer, Offset: offset}); s.IntN(3) == 0 {
			loop.Body.Add(&kir.Let{Var: &kir.Var{Of: kir.I64}, Value: element})
		} else {
			loop.Body.Add(&kir.Assign{To: element, Value: one})
		}
	}
}

// An event is one access of a run, in the order of the source.
type event struct {
	offset int64
	writes bool
	trips  map[*kir.For]int64 // counted from each loop's start
	runs   map[*kir.Scope]int // numbered over the whole run
}

type run struct {
	values map[*kir.Var]kir.Index
	events []event
	runs   int
}

func (r *run) evaluate(e kir.Expr) int64 {
	if least, ok := e.(*kir.Apply); ok {
		return min(r.evaluate(least.Args[0]), r.evaluate(least.Args[1]))
	}
	value, _ := e.(kir.Index).Replace(r.values).Constant()
	return value
}

func (r *run) scope(code kir.Scope, at event) {
	for _, stmt := range code {
		switch s := stmt.(type) {
		case *kir.Let:
			r.events = append(r.events, event{r.evaluate(s.Value.(*kir.Element).Offset), false, at.trips, at.runs})
		case *kir.Assign:
			r.events = append(r.events, event{r.evaluate(s.To.(*kir.Element).Offset), true, at.trips, at.runs})
		case *kir.For:
			for i, trip := r.evaluate(s.Start), int64(0); i < r.evaluate(s.Stop); i, trip = i+r.evaluate(s.Step), trip+1 {
				r.runs++
				inner := event{trips: map[*kir.For]int64{s: trip}, runs: map[*kir.Scope]int{&s.Body: r.runs}}
				maps.Copy(inner.trips, at.trips)
				maps.Copy(inner.runs, at.runs)
				r.values[s.Var] = kir.Fixed(i)
				r.scope(s.Body, inner)
			}
		}
	}
}

// eachRun tries the sample with several values of its unknowns.
func (s *sample) eachRun(check func(r *run)) {
	for _, n := range []int64{0, 1, 3} {
		for _, m := range []int64{-2, 0, 1, 4} {
			r := &run{values: map[*kir.Var]kir.Index{s.n: kir.Fixed(n), s.m: kir.Fixed(m)}}
			r.scope(s.code, event{})
			check(r)
		}
	}
}

// conflicts is the definition of [Nest.Conflicts].
func (r *run) conflicts(loop *kir.For, same []*kir.For) bool {
	for _, a := range r.events {
		first, inside := a.trips[loop]
		if !inside || !a.writes {
			continue
		}
		for _, b := range r.events {
			if a.offset != b.offset {
				continue
			}
			second, inside := b.trips[loop]
			parted := slices.ContainsFunc(same, func(outer *kir.For) bool { return a.trips[outer] != b.trips[outer] })
			if !parted && (!inside || first != second) {
				return true
			}
		}
	}
	return false
}

const samples = 1500

func TestIndependentLoopsHaveNoConflictOnAnyRun(t *testing.T) {
	proven := 0
	for seed := range uint64(samples) {
		s := newSample(seed)
		nest, root := Of(s.code, NewNotes()), s.loops[0]
		for _, loop := range s.loops {
			var same []*kir.For
			if loop != root && s.IntN(2) == 0 {
				same = append(same, root)
			}
			if nest.loops[loop].progress == nil || len(nest.Conflicts(loop, same)) > 0 {
				continue
			}
			proven++
			s.eachRun(func(r *run) {
				if r.conflicts(loop, same) {
					t.Fatalf("seed %d: a loop with a conflict is called independent", seed)
				}
			})
		}
	}
	if proven < samples/2 {
		t.Errorf("only %d loops are independent", proven)
	}
}

func TestPrivateBuffersAreWrittenBeforeTheyAreRead(t *testing.T) {
	proven := 0
	for seed := range uint64(samples) {
		s := newSample(seed)
		nest := Of(s.code, NewNotes())
		private := nest.PrivateIn(s.loops[0], s.buffer)
		if private == nil {
			continue
		}
		proven++
		s.eachRun(func(r *run) {
			start, count := r.evaluate(private.Start), r.evaluate(private.Count)
			writer := map[int64]int{}
			for _, e := range r.events {
				if e.writes {
					writer[e.offset] = e.runs[private.Scope]
				}
				if writer[e.offset] != e.runs[private.Scope] || e.offset < start || e.offset >= start+count {
					t.Fatalf("seed %d: element %d is not the trip's own", seed, e.offset)
				}
			}
		})
	}
	if proven < samples/100 {
		t.Errorf("only %d buffers are private", proven)
	}
}

func TestNoLoopIsLongerThanItsLength(t *testing.T) {
	for seed := range uint64(samples / 4) {
		s := newSample(seed)
		nest := Of(s.code, NewNotes())
		s.eachRun(func(r *run) {
			for _, loop := range s.loops {
				length, _, ok := nest.Length(loop)
				for _, e := range r.events {
					if trip, inside := e.trips[loop]; ok && inside && trip*r.evaluate(loop.Step) >= r.evaluate(length) {
						t.Fatalf("seed %d: trip %d is beyond the loop's length", seed, trip)
					}
				}
			}
		})
	}
}
