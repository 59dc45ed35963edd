package schedule

import (
	"slices"

	"irls/internal/kir"
)

// placeSweeps puts the code of the sweeps into the kernel. That has to wait until now: a later sweep
// may ask an earlier one to hold a value, or assume something that rules out a ragged last vector.
func (b *builder) placeSweeps(wrap func(s *sweep, code kir.Scope) kir.Scope) {
	for _, s := range slices.Backward(b.sweeps) {
		code := s.code()
		if wrap != nil {
			code = wrap(s, code)
		}
		b.kernel.Body = slices.Insert(b.kernel.Body, s.at, code...)
	}
}

func (s *sweep) code() kir.Scope {
	var code kir.Scope
	for _, a := range s.arrays {
		code.Add(a.Allocate)
	}
	if len(s.early) > 0 {
		code.Add(s.eachTrip(s.early)...)
	}
	return append(code, s.eachTrip(slices.Concat(s.late, s.eachLane(), s.stores))...)
}

func (s *sweep) eachLane() kir.Scope {
	var lane kir.Index
	if s.b.width > 1 {
		lane = s.b.lane.Index()
	}
	with, body := s.positions(lane), s.body
	body.Rewrite(func(e kir.Expr) kir.Expr {
		if x, ok := e.(kir.Index); ok {
			return x.Replace(with)
		}
		return e
	})
	if s.b.width == 1 {
		return body
	}
	if !s.b.isMultiple(s.lanewise().count, s.b.multiples) {
		for _, move := range s.vectors {
			move.Valid = s.count.Minus(s.first.Index())
		}
		body = s.guarded(kir.Inline, with[s.position], s.count, body)
	}
	return unrolled(s.origin, s.b.lane, body)
}

func (s *sweep) eachTrip(body kir.Scope) kir.Scope {
	start, kind := s.start, kir.Vectorize
	if s.trip != nil {
		start = start.Plus(s.trip.Index().Times(s.step))
	}
	if s.zero != nil {
		start = start.Plus(s.zero.Index().Times(s.step))
	}
	if s.b.width == 1 || s.strip != nil {
		kind = kir.Inline
	}
	trip := s.guarded(kind, s.first.Index(), s.count, body)
	if start.Var() != s.first {
		trip = append(kir.Scope{&kir.Let{Origin: s.origin, Var: s.first, Value: start}}, trip...)
	}
	if s.trip == nil {
		return trip
	}
	return unrolled(s.origin, s.trip, trip)
}

func (s *sweep) guarded(kind kir.PredicateKind, position, count kir.Index, body kir.Scope) kir.Scope {
	return kir.Scope{&kir.If{Origin: s.origin, Kind: kind, Cond: kir.Lt.Of(position, count), Then: body}}
}

func unrolled(origin kir.Origin, v *kir.Var, body kir.Scope) kir.Scope {
	return kir.Scope{&kir.For{Origin: origin, Var: v, Start: kir.Index{}, Stop: v.Limit, Step: kir.Fixed(1), Unroll: true, Body: body}}
}
