package complete

import (
	"cmp"
	"slices"
	"strings"

	"irls/internal/ir"
	"irls/internal/opdef"
)

var scalars = []*ir.Type{ir.F32, ir.Index, ir.I32, ir.I64, ir.F16, ir.BF16, ir.F64, ir.I1, ir.I8, ir.I16, ir.FloatNamed("f8E4M3FN"), ir.FloatNamed("f8E5M2")}

// offerTypes offers the inferred types, and then guesses: first those with which the op would be valid.
func (s *site) offerTypes() {
	at := s.typeHole()
	for _, text := range s.inferred(at) {
		s.offer(Item{Kind: Type, Label: text, Inferred: true})
	}
	var byVerdict [invalid + 1][]*ir.Type
	budget := longest // bytes to parse
	for _, t := range distinct(s.guesses()) {
		verdict := undecided
		if !at.accepts(t) {
			verdict = invalid
		} else if budget -= len(s.header) + len(t.String()); budget > 0 {
			verdict = s.judge(t.String())
		}
		byVerdict[verdict] = append(byVerdict[verdict], t)
	}
	for verdict, types := range byVerdict {
		if verdict == int(invalid) {
			s.offerTypeNames()
		}
		for _, t := range types {
			if alias := s.typeAliases()[t]; alias != nil {
				s.offer(s.aliasItem(alias))
			}
			s.offer(Item{Kind: Type, Label: t.String()})
		}
	}
}

func (s *site) offerTypeNames() {
	for alias := range s.earlierAliases() {
		if alias.Name[0] == '!' {
			s.offer(s.aliasItem(alias))
		}
	}
	for _, name := range [...]string{"tensor", "memref", "vector"} {
		s.offer(Item{Kind: Type, Label: name, Snippet: name + "<${1:4}x${2:f32}>", isHead: true})
	}
	s.offer(Item{Kind: Type, Label: "complex", Snippet: "complex<${1:f32}>", isHead: true})
	for _, name := range s.language.TypeNames() {
		s.offer(Item{Kind: Type, Label: "!" + name, isHead: true})
	}
}

// guesses returns the types that are likely at the site, the likeliest first.
func (s *site) guesses() []*ir.Type {
	const mostOperands, mostNearby = 3, 40
	var operands, nearby []*ir.Type
	for _, use := range s.usesIn(0, len(s.tokens)) {
		operands = append(operands, s.typesOf(use)...)
	}
	for _, op := range s.nearby() {
		nearby = append(nearby, ir.ResultTypes(op.Results)...)
	}
	if uses, i := s.owner().Uses, strings.Count(s.header, "%")-1; s.header[0] == '^' && 0 <= i && i < len(uses) && uses[i].Value != nil {
		operands = []*ir.Type{uses[i].Value.Type().ElemOrSelf()} // A body tends to take an element of each operand.
	}
	operands, nearby = distinct(operands), distinct(nearby)
	operands = operands[:min(len(operands), mostOperands)]
	guesses := slices.Concat(s.usedAs(), operands, nearby[:min(len(nearby), mostNearby)], s.returned())
	if strings.HasPrefix(s.brackets(), "<") {
		return append(elementTypes(guesses), scalars...)
	}
	for _, t := range operands {
		guesses = append(guesses, variantsOf(t)...)
	}
	return append(guesses, scalars...)
}

// usedAs returns the type with which the first later statement uses the result being defined, if any.
func (s *site) usedAs() []*ir.Type {
	if s.op == nil || s.op.Kind != ir.OpStmt || len(s.op.Values) != 1 {
		return nil
	}
	var first *ir.Use
	for use := range s.op.Out(0).Uses() {
		if first == nil || cmp.Or(cmp.Compare(use.Op.Offset(), first.Op.Offset()), cmp.Compare(use.Index, first.Index)) < 0 {
			first = use
		}
	}
	if first == nil {
		return nil
	}
	return []*ir.Type{first.Op.Operands[first.Index].Type}
}

// variantsOf returns what casts and extractions make of a shaped type.
func variantsOf(t *ir.Type) []*ir.Type {
	if !t.IsRanked() {
		return []*ir.Type{t.ElemOrSelf()}
	}
	variants := []*ir.Type{t.Elem}
	for _, elem := range scalars {
		variants = append(variants, t.WithElem(elem))
	}
	open := slices.Repeat([]int64{ir.Dynamic}, t.Rank())
	switch {
	case t.IsMemRef():
		variants = append(variants, ir.Tensor(t.Shape, t.Elem, nil), ir.MemRef(open, t.Elem, nil, t.Space), ir.UnrankedMemRef(t.Elem, t.Space))
	case t.IsTensor():
		variants = append(variants, ir.MemRef(t.Shape, t.Elem, nil, nil), ir.Tensor(open, t.Elem, nil), ir.UnrankedTensor(t.Elem))
	case t.Scalable == nil:
		for dim := 1; dim < t.Rank(); dim++ {
			variants = append(variants, ir.Vector(t.Shape[dim:], nil, t.Elem))
		}
	}
	return variants
}

// distinct drops the repeated types, and those that cannot be offered.
func distinct(types []*ir.Type) []*ir.Type {
	const longestType = 4 << 10
	seen := map[*ir.Type]bool{nil: true, ir.Unknown: true}
	return slices.DeleteFunc(types, func(t *ir.Type) bool {
		repeated := seen[t]
		seen[t] = true
		return repeated || len(t.String()) > longestType
	})
}

// verdict says what becomes of a statement with some more text, the best first.
type verdict uint8

const (
	valid verdict = iota
	undecided
	invalid
)

func (s *site) judge(text string) verdict {
	r := s.read(s.header + text)
	switch {
	case s.lost || r.def == nil || !r.finished && !r.lost && len(r.Words) > 0:
		return undecided
	case !r.finished || !opdef.HoldsAlone(r.stmt):
		return invalid
	}
	for _, operand := range r.stmt.Operands {
		if v := s.valueOf(operand); v != nil && !v.Type().Matches(operand.Type) {
			return invalid
		}
	}
	return valid
}
