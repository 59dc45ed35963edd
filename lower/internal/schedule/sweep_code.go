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
	position, body := s.first.Index(), s.body
	if s.b.width > 1 {
		position = position.Plus(s.b.lane.Index())
	}
	with := map[*kir.Var]kir.Index{s.position: position}
	body.Rewrite(func(e kir.Expr) kir.Expr {
		if x, ok := e.(kir.Index); ok {
			return x.Replace(with)
		}
		return e
	})
	if s.b.width == 1 {
		return body
	}
	if !s.b.isMultiple(s.count, s.b.multiples) {
		for _, move := range s.vectors {
			move.Valid = s.count.Minus(s.first.Index())
		}
		body = s.guarded(kir.Inline, position, body)
	}
	return s.unrolled(s.b.lane, body)
}

func (s *sweep) eachTrip(body kir.Scope) kir.Scope {
	start, kind := s.start, kir.Vectorize
	if s.trip != nil {
		start = start.Plus(s.trip.Index().Times(s.step))
	}
	if s.b.width == 1 {
		kind = kir.Inline
	}
	trip := append(kir.Scope{&kir.Let{Origin: s.origin, Var: s.first, Value: start}}, s.guarded(kind, s.first.Index(), body)...)
	if s.trip == nil {
		return trip
	}
	return s.unrolled(s.trip, trip)
}

func (s *sweep) guarded(kind kir.PredicateKind, position kir.Index, body kir.Scope) kir.Scope {
	return kir.Scope{&kir.If{Origin: s.origin, Kind: kind, Cond: kir.Lt.Of(position, s.count), Then: body}}
}

func (s *sweep) unrolled(v *kir.Var, body kir.Scope) kir.Scope {
	return kir.Scope{&kir.For{Origin: s.origin, Var: v, Start: kir.Index{}, Stop: v.Limit, Step: kir.Fixed(1), Unroll: true, Body: body}}
}
