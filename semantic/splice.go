package semantic

import (
	"slices"

	"irls/internal/ir"
)

// splice turns a run of a region's old ops into the ops of new statements. It keeps the node
// of each reused statement, and hands a changed statement the node of an old one of its kind
// nearby, since that node's regions probably hold most of the same statements.
type splice struct {
	*checker
	scope *scope

	ops           []*ir.Op
	gaps          []gap
	labelsChanged bool
}

// A gap is a run of positions in ops, perhaps empty, between reused statements that were not neighbours.
type gap struct{ start, end int }

// nearby is how many old ops are tried for a changed statement.
const nearby = 4

// run replaces old, the ops of the statements was. It reads no node of a statement that is reused.
func (s *splice) run(old []*ir.Op, was, now []*ir.Stmt) {
	for len(was)+len(now) > 0 {
		gone, come := nextReused(was, now)
		s.fillGap(old[:gone], now[:come])
		old, was, now = old[gone:], was[gone:], now[come:]
		kept := 0
		for kept < min(len(was), len(now)) && was[kept] == now[kept] {
			kept++
		}
		s.ops = append(s.ops, old[:kept]...)
		old, was, now = old[kept:], was[kept:], now[kept:]
	}
}

// nextReused returns the positions of the first statement that two lists share, or their
// lengths. Reused statements keep their order, so the cost is that of the gap before it.
func nextReused(was, now []*ir.Stmt) (int, int) {
	position := map[*ir.Stmt]int{}
	for window := nearby; ; window *= 2 {
		for i := len(position); i < min(window, len(was)); i++ {
			position[was[i]] = i
		}
		for j, stmt := range now[:min(window, len(now))] {
			if i, ok := position[stmt]; ok {
				return i, j
			}
		}
		if window >= max(len(was), len(now)) {
			return len(was), len(now)
		}
	}
}

func (s *splice) fillGap(old []*ir.Op, stmts []*ir.Stmt) {
	s.gaps = append(s.gaps, gap{len(s.ops), len(s.ops) + len(stmts)})
	for _, stmt := range stmts {
		match := slices.IndexFunc(old[:min(len(old), nearby)], func(op *ir.Op) bool { return sameKind(op.Stmt, stmt) })
		if match < 0 {
			s.noteChange(stmt)
			s.ops = append(s.ops, &s.build(stmt, &s.scope.Region, 0).Op)
			continue
		}
		s.drop(old[:match])
		s.replace(nodeOf(old[match]), stmt)
		s.ops, old = append(s.ops, old[match]), old[match+1:]
	}
	s.drop(old)
}

func (s *splice) drop(ops []*ir.Op) {
	for _, op := range ops {
		s.noteChange(op.Stmt)
		s.remove(nodeOf(op))
	}
}

func (s *splice) noteChange(stmt *ir.Stmt) {
	s.labelsChanged = s.labelsChanged || stmt.Kind == ir.LabelStmt
	if len(stmt.Successors) > 0 {
		s.flowChanged(&s.scope.Region)
	}
}
