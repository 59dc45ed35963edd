package kir

import (
	"cmp"
	"fmt"
	"slices"
)

// Welford is the operator of a [Member] whose totals are a mean, the sum of squared distances from it, and a count.
const Welford Op = "welford"

// Member is one of the reductions that share a statement's barriers.
type Member struct {
	// Op folds its one total, unless it is [Welford].
	Op Op
	// Better, if set, is Gt or Lt. The totals are then a value, of which Op gives the better, and
	// its index. Ties go to the lower index. If Op is Select, the value goes with the index.
	Better Op
	Totals []Total
}

// Total is a value that threads combine, and the memory through which they do.
type Total struct {
	Value    Expr // a mutable variable, or the address of a Local vector
	Identity Const
	PerWarp  Expr // the address of a Shared slot for each team in each warp
	Partials Expr // in a [GridReduction], the address of a Global slot for each team in each block
}

// BlockReduction combines totals over a team, and leaves the results in all its threads.
// A team is the threads of a block that differ only along one axis.
type BlockReduction struct {
	Origin
	Along   Hardware // ThreadX or ThreadY
	Members []Member
}

// Totals returns those of all the members.
func (s *BlockReduction) Totals() []*Total {
	var totals []*Total
	for _, m := range s.Members {
		for i := range m.Totals {
			totals = append(totals, &m.Totals[i])
		}
	}
	return totals
}

// Parts implements [Stmt].
func (s *BlockReduction) Parts() (parts Parts) {
	for _, t := range s.Totals() {
		parts.Reads = append(parts.Reads, &t.Value)
		parts.Writes = append(parts.Writes, &t.Value, &t.PerWarp, &t.Partials)
	}
	return parts
}

// Team returns how many threads a team has in a kernel, and how many teams lie between two of them.
func (k *Kernel) Team(along Hardware) (threads, apart Index) {
	if along == ThreadY {
		return k.Block[1], k.Block[0]
	}
	return k.Block[0], Fixed(1)
}

// IsGrouped reports whether several reductions share the statement: several members, or the lanes of a vector.
func (s *BlockReduction) IsGrouped() bool {
	return len(s.Members) > 1 || BufferOf(s.Members[0].Totals[0].Value) != nil
}

// IsWelford reports whether a member is [Welford].
func (s *BlockReduction) IsWelford() bool {
	return slices.ContainsFunc(s.Members, func(m Member) bool { return m.Op == Welford })
}

var foldNames = map[Op]Op{Add: "add", Mul: "mul", And: "and", Or: "or", Xor: "xor"}

func (m Member) name() string {
	if m.Better != "" {
		return map[Op]string{Gt: "argmax", Lt: "argmin"}[m.Better]
	}
	return string(cmp.Or(foldNames[m.Op], m.Op))
}

// headline spells the kind of reduction, its axes and its members.
func (s *BlockReduction) headline(p *printer, scope, suffix string, axes ...Hardware) string {
	kind := scope + "reduce"
	if s.IsWelford() {
		kind = scope + "welford"
	}
	if s.IsGrouped() {
		kind = "grouped_" + kind
	}
	members := join(s.Members, ", ", func(m Member) string {
		return m.name() + "(" + join(m.Totals, ", ", func(t Total) string { return p.expr(t.Value) }) + ")"
	})
	return fmt.Sprintf("%s%s {%s} %s", kind, suffix, join(append([]Hardware{s.Along}, axes...), ", ", Hardware.String), members)
}

func (s *BlockReduction) text(p *printer) string {
	return s.headline(p, "block_", "") + " via " + join(s.Totals(), ", ", func(t *Total) string { return p.expr(t.PerWarp) })
}

func (s *BlockReduction) verify(v *verifier) {
	v.inKernel()
	v.require(s.Along == ThreadX || s.Along == ThreadY, "its team lies along no axis of the block")
	if v.require((v.divergence|v.departed)&alongRow == 0, "not all threads of the team reach it"); s.Along == ThreadY {
		v.reachedByAll()
	}
	threads, apart := v.kernel.Team(s.Along)
	v.inEachVariant(threads.Times(apart), func(span int64, with map[*Var]Index) {
		teams, _ := apart.Replace(with).Constant()
		v.require(threads.Replace(with).Is(1) || WarpSize%teams == 0, "a warp does not hold all the teams alike")
		v.require(WarpSize%span == 0 || Product(v.kernel.Block[:]).Replace(with).Is(span), "its barrier would join several rows")
	})
	for _, m := range s.Members {
		v.member(m)
	}
	for _, t := range s.Totals() {
		elem, scratch := ElemOf(t.Value), BufferOf(t.PerWarp)
		v.require(!elem.IsNarrowFloat() && t.Identity.Of == elem, "a total is narrow, or its identity has another type")
		v.require(scratch != nil && scratch.Space == Shared && scratch.Elem == elem, "a total has no Shared scratch of its type")
	}
}

func (v *verifier) member(m Member) {
	v.require(len(m.Totals) > 0, "a member has no total")
	first, last := ElemOf(m.Totals[0].Value), ElemOf(m.Totals[len(m.Totals)-1].Value)
	switch {
	case m.Op == Welford:
		v.require(len(m.Totals) == 3 && first.IsFloat() && ElemOf(m.Totals[1].Value) == first && last.IsInteger(), "it is not two floats and a count")
	case m.Better != "":
		v.require(len(m.Totals) == 2 && m.Better.accepts(first) && last.IsInteger(), "it is not a value and an index")
	default:
		v.require(len(m.Totals) == 1 && m.Op.arity() == 2 && m.Op.accepts(first), "an operator does not suit its total")
	}
}

// ElemOf returns the type of a scalar, or of the elements at an address.
func ElemOf(e Expr) Type {
	if buffer := BufferOf(e); buffer != nil {
		return buffer.Elem
	}
	return e.Type()
}

// WelfordOp takes one more value into a mean and a sum of squared distances from it.
type WelfordOp struct {
	Origin
	Mean, Squares Expr
	Count         Expr // of the values, with this one
	Value         Expr
}

// Parts implements [Stmt].
func (s *WelfordOp) Parts() Parts {
	return Parts{Reads: refs(&s.Mean, &s.Squares, &s.Count, &s.Value), Writes: refs(&s.Mean, &s.Squares)}
}

func (s *WelfordOp) text(p *printer) string {
	return fmt.Sprintf("%s, %s = welford %s count %s", p.expr(s.Mean), p.expr(s.Squares), p.expr(s.Value), p.expr(s.Count))
}

func (s *WelfordOp) verify(v *verifier) {
	v.inKernel()
	t := s.Value.Type()
	v.require((t == F32 || t == F64) && s.Mean.Type() == t && s.Squares.Type() == t, "it is not on wide floats of one type")
	v.require(s.Count.Type().IsInteger(), "its count is no integer")
}
