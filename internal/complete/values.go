package complete

import (
	"strings"

	"irls/internal/ir"
)

// fit says how well a value's type suits a hole, the best first.
type fit uint8

const (
	exactFit fit = iota
	allowedFit
	unknownFit
	misfit
)

// valueRanking keeps the nearest values of each quality, and so enough for any list.
type valueRanking struct {
	typed   string
	want    *ir.Type // nil if it is open
	accepts func(*ir.Type) bool
	ranks   [noMatch][misfit + 1][]*ir.Value
	matches int
}

func (s *site) offerValues(at hole) {
	// A region is searched so many statements back: fewer once the list is full. Its start, which has
	// the arguments and the constants, is always searched.
	const farthest, farthestIfFull, start = 30_000, 5000, 1000
	r := valueRanking{typed: s.typed, want: s.wantedType(at), accepts: at.accepts}
	if v := s.valueOf(operandNamed(s.typed)); v != nil && s.inSight(v.Op) { // The very name counts however far back it is.
		r.add(v.Op)
	}
	for in := range s.scopes() {
		visited := 0
		for op := range s.dominating(in) {
			if visited++; visited > farthest || visited > farthestIfFull && r.matches > 2*Limit {
				r.add(in.Entry().Label)
				entry := in.Entry().Ops()
				for _, op := range entry[:min(len(entry), start)] {
					r.add(op)
				}
				break
			}
			r.add(op)
		}
	}
	for _, byFit := range r.ranks {
		for _, values := range byFit {
			for _, v := range values {
				item := Item{Kind: Value, Label: v.Name()}
				if v.Type() != ir.Unknown {
					item.Detail = v.Type().Brief()
				}
				s.offer(item)
			}
		}
	}
}

// inSight reports whether a statement comes before the site, in the entry block of a scope.
func (s *site) inSight(op *ir.Op) bool {
	for in := range s.scopes() {
		if in.Region == op.Parent {
			return int(op.Index) < in.position && op.Block == in.Entry()
		}
	}
	return false
}

func (r *valueRanking) add(op *ir.Op) {
	if len(op.Bindings) == 1 && op.Bindings[0].Count == 1 && matchOf(r.typed, op.Bindings[0].Name) == noMatch {
		return // The usual case is decided without a look at the values.
	}
	for i := range op.Values {
		v := op.Out(i)
		name := v.Name()
		match := matchOf(r.typed, name)
		if match == noMatch || name == "" || strings.HasPrefix(name, "%<") { // An op may imply names that no text can spell.
			continue
		}
		if rank := &r.ranks[match][r.fit(v.Type())]; len(*rank) <= Limit {
			*rank = append(*rank, v)
		}
		r.matches++
	}
}

func (r *valueRanking) fit(t *ir.Type) fit {
	switch {
	case t == ir.Unknown:
		return unknownFit
	case t == r.want:
		return exactFit
	case r.accepts(t):
		return allowedFit
	}
	return misfit
}
