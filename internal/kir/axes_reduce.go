package kir

import (
	"fmt"
	"slices"
)

// AxesReduce combines some mutable variables, as a tuple, over the threads of the block that differ only
// along some axes. It leaves the results in all of them, and the whole block must reach it.
type AxesReduce struct {
	Origin
	Along  [3]bool
	Totals []Expr
	// Merge assigns to the Totals what they come to with the Others, which are another thread's.
	Others []*Var
	Merge  Scope
	// Run, unless zero, says that each group is that many neighbouring lanes of one warp.
	// Otherwise Scratch has for each total the address of a Shared slot per thread.
	Run     int64
	Scratch []Expr
}

// Parts implements [Stmt].
func (s *AxesReduce) Parts() Parts {
	operands := slices.Concat(each(s.Totals), each(s.Scratch))
	return Parts{Reads: operands, Writes: operands, Vars: s.Others, Scopes: []*Scope{&s.Merge}}
}

func (s *AxesReduce) text(p *printer) string {
	var along []Expr
	for axis, chosen := range s.Along {
		if chosen {
			along = append(along, (ThreadX + Hardware(axis)).Read(I32))
		}
	}
	text := fmt.Sprintf("%s = allreduce {%s} %[1]s", p.list(s.Totals), p.list(along))
	if s.Run == 0 {
		text += " via " + p.list(s.Scratch)
	}
	return text + " merging " + join(s.Others, ", ", func(v *Var) string { return p.expr(v) })
}

func (s *AxesReduce) verify(v *verifier) {
	v.reachedByAll()
	v.require(slices.EqualFunc(s.Totals, typesOf(s.Others), fits), "its types differ")
	v.require(!slices.ContainsFunc(typesOf(s.Others), Type.IsNarrowFloat), "it shuffles a narrow float")
	if s.Run > 0 {
		v.require(WarpSize%s.Run == 0 && s.Scratch == nil, "its runs do not divide a warp")
	} else {
		suits := func(scratch, total Expr) bool {
			return BufferOf(scratch).Space == Shared && BufferOf(scratch).Elem == total.Type()
		}
		v.require(slices.EqualFunc(s.Scratch, s.Totals, suits), "a total has no Shared scratch")
	}
	v.scoped(func() {
		for _, other := range s.Others {
			v.define(other)
		}
		v.stmts(s.Merge)
	})
}
