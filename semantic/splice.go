package semantic

import "irls/internal/ir"

// splice turns a run of a region's old ops into the ops of new statements. It keeps the node
// of each reused statement, and hands a changed statement the node of an old one of its kind
// nearby, since that node's regions probably hold most of the same statements.
type splice struct {
	*checker
	scope *scope
	old   []*ir.Op

	ops           []*ir.Op
	labelsChanged bool
	dropped       bool
}

// nearby is how many old ops are tried for a changed statement.
const nearby = 4

func (s *splice) run(stmts []*ir.Stmt) {
	position, reused := map[*ir.Stmt]int{}, make([]bool, len(s.old))
	for i, op := range s.old {
		position[op.Stmt] = i
	}
	for _, stmt := range stmts {
		if i, ok := position[stmt]; ok {
			reused[i] = true
		}
	}
	next := 0 // the first old op that has been neither kept nor dropped
	for _, stmt := range stmts {
		match, ok := position[stmt]
		if !ok || match < next {
			match = s.likeness(stmt, next, reused)
		}
		if match < 0 {
			s.noteChange(stmt)
			s.ops = append(s.ops, &s.build(stmt, &s.scope.Region, 0).Op)
			continue
		}
		s.drop(s.old[next:match])
		op := s.old[match]
		if op.Stmt != stmt {
			s.replace(nodeOf(op), stmt)
		}
		s.ops, next = append(s.ops, op), match+1
	}
	s.drop(s.old[next:])
}

// likeness returns the first old op from next on that could take a statement, or -1.
func (s *splice) likeness(stmt *ir.Stmt, next int, reused []bool) int {
	for i := next; i < min(len(s.old), next+nearby) && !reused[i]; i++ {
		if sameKind(s.old[i].Stmt, stmt) {
			return i
		}
	}
	return -1
}

func (s *splice) drop(ops []*ir.Op) {
	for _, op := range ops {
		s.dropped = true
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
