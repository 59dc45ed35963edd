package kir

import "fmt"

// SplitSum combines each thread's array of sums with those of the like threads in the blocks that differ only
// in [BlockY]. It is a grouped grid reduction whose teams are single threads. The block that draws the last
// ticket alone gets the results, and nobody waits.
type SplitSum struct {
	Origin
	Combiner
	Sums     Expr // the address of a Local array of vectors
	Count    int64
	Partials Expr // the address of a Global slot for each of the sums of each thread of the grid
	Tickets  Expr // the address of a zeroed counter for each BlockX
	Last     *Var // defined as whether this block is that one
}

// Parts implements [Stmt].
func (s *SplitSum) Parts() Parts {
	return Parts{Reads: refs(&s.Sums), Writes: refs(&s.Sums, &s.Partials, &s.Tickets), Vars: []*Var{s.Last}}
}

func (s *SplitSum) text(p *printer) string {
	return fmt.Sprintf("%s = split_sum {%s} %s via %s tickets %s", p.expr(s.Last), BlockY, p.expr(s.Sums), p.expr(s.Partials), p.expr(s.Tickets))
}

func (s *SplitSum) verify(v *verifier) {
	v.reachedByBlocks(BlockY)
	sums := v.fragment(s.Sums)
	lanes, ok := Constant(v.widths[sums])
	v.require(ok && s.Last.Of == Bool, "it does not take an array of vectors and give a Bool")
	v.combiner(s.Combiner, &Var{Of: sums.Elem}, s.A)
	threads := Product(v.kernel.Grid[:]).Times(Product(v.kernel.Block[:]))
	v.require(v.scratch(s.Partials, threads.Scaled(s.Count*lanes)).Buffer.Elem == sums.Elem, "its slots have another type than its sums")
	v.counter(s.Tickets, v.kernel.Grid[0])
	v.varies[s.Last] = 1<<BlockX | 1<<BlockY
}
