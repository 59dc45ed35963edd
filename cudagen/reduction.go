package cudagen

import (
	"fmt"
	"slices"

	"irls/internal/kir"
)

func init() {
	spelledBy((*printer).blockReduction)
	spelledBy((*printer).welford)
}

func (p *printer) welford(s *kir.WelfordOp) {
	p.list(&s.Origin, p.helper("welford_add")+"(", p.exprs([]kir.Expr{s.Mean, s.Squares, s.Count, s.Value}), ");")
}

func (p *printer) blockReduction(s *kir.BlockReduction) {
	merge := p.merge(s)
	totals := mapped(s.Totals(), func(t *kir.Total) string { return call(p.helper("team_total"), p.expr(t.Value), p.perWarp(t)).text })
	p.list(&s.Origin, p.overTeam("team_reduce", s.Along), append([]string{merge}, totals...), ");")
}

// overTeam starts a call of a helper whose template takes the shape of a team.
func (p *printer) overTeam(helper string, along kir.Hardware) string {
	threads, apart := p.kernel.Team(along)
	return fmt.Sprintf("%s<%s, %s>(", p.helper(helper), p.expr(threads), p.expr(apart))
}

func (p *printer) perWarp(t *kir.Total) string {
	if p.arrays[kir.BufferOf(t.PerWarp)].IsSingle() {
		return "&" + p.expr(t.PerWarp)
	}
	return p.expr(t.PerWarp)
}

// A merger writes the function that folds one thread's totals into another's.
type merger struct {
	*printer
	origin       *kir.Origin
	lane         *kir.Var
	mine, theirs map[*kir.Total]kir.Expr
}

// merge declares that function for a reduction, and returns its name.
func (p *printer) merge(s *kir.BlockReduction) string {
	m := merger{p, &s.Origin, &kir.Var{Name: "lane", Of: kir.I32, Natural: true}, map[*kir.Total]kir.Expr{}, map[*kir.Total]kir.Expr{}}
	var references, values []string
	for _, t := range s.Totals() {
		name, elem := p.expr(t.Value), kir.ElemOf(t.Value)
		typeName := p.typeName(elem)
		m.mine[t], m.theirs[t] = t.Value, &kir.Var{Name: "other_" + name, Of: elem}
		if vector := p.arrays[kir.BufferOf(t.Value)]; vector != nil {
			other := &kir.Buffer{Name: "other_" + name, Elem: elem, Space: kir.Local}
			p.arrays[other], m.theirs[t] = vector, &kir.Address{Buffer: other}
			typeName, m.lane.Limit = "Vec<"+typeName+", "+p.expr(vector.Width)+">", vector.Width.(kir.Index)
		}
		references, values = append(references, typeName+" &"+name), append(values, typeName+" "+p.expr(m.theirs[t]))
	}
	name := p.names.Of(s, "merge_"+p.expr(s.Totals()[0].Value))
	p.list(&s.Origin, "const auto "+name+" = [](", append(references, values...), ") {")
	p.Indented(func() {
		for _, member := range s.Members {
			m.member(member)
		}
	})
	p.Write(&s.Origin, "};")
	return name
}

func (m merger) member(member kir.Member) {
	var mine, theirs []kir.Expr
	for i := range member.Totals {
		mine, theirs = append(mine, m.mine[&member.Totals[i]]), append(theirs, m.theirs[&member.Totals[i]])
	}
	if member.Op == kir.Welford {
		m.list(m.origin, m.helper("welford_merge")+"(", m.exprs(slices.Concat(mine, theirs)), ");")
		return
	}
	if kir.BufferOf(mine[0]) == nil {
		m.fold(member, mine, theirs)
		return
	}
	for _, vectors := range [][]kir.Expr{mine, theirs} {
		for i, vector := range vectors {
			vectors[i] = &kir.Element{Buffer: kir.BufferOf(vector), Lane: m.lane}
		}
	}
	m.Write(m.origin, "#pragma unroll")
	m.linef(m.origin, "for (int %s = 0; %[1]s < %s; ++%[1]s) {", m.name(m.lane), m.expr(m.lane.Limit))
	m.Indented(func() { m.fold(member, mine, theirs) })
	m.Write(m.origin, "}")
}

func (m merger) fold(member kir.Member, mine, theirs []kir.Expr) {
	set := func(to, value kir.Expr) { m.assign(&kir.Assign{Origin: *m.origin, To: to, Value: value}) }
	if member.Better == "" {
		set(mine[0], member.Op.Of(mine[0], theirs[0]))
		return
	}
	wins := &kir.Var{Name: "other_wins", Of: kir.Bool}
	earlierTie := kir.All(kir.Eq.Of(theirs[0], mine[0]), kir.Lt.Of(theirs[1], mine[1]))
	m.linef(m.origin, "const %s = %s;", m.declare(wins), m.expr(kir.Any(member.Better.Of(theirs[0], mine[0]), earlierTie)))
	set(mine[1], kir.Select.Of(wins, theirs[1], mine[1]))
	if member.Op == kir.Select {
		set(mine[0], kir.Select.Of(wins, theirs[0], mine[0]))
	} else {
		set(mine[0], member.Op.Of(mine[0], theirs[0]))
	}
}
