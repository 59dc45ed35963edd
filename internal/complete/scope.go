package complete

import (
	"iter"
	"slices"

	"irls/internal/ir"
)

// A scope is a region around the site, and the position in it of the statement that is or holds the site.
type scope struct {
	*ir.Region
	position int
}

// scopes yields the regions whose values are in sight, from the innermost.
func (s *surroundings) scopes() iter.Seq[scope] {
	return func(yield func(scope) bool) {
		at := scope{s.region, s.position}
		for yield(at) && at.Owner.Parent != nil && !at.Owner.Has(ir.Isolated) {
			at = scope{at.Owner.Parent, int(at.Owner.Index)}
		}
	}
}

// dominating yields the statements of a scope whose values can be used at the site, the nearest first.
func (s *surroundings) dominating(in scope) iter.Seq[*ir.Op] {
	return func(yield func(*ir.Op) bool) {
		if in.position == 0 {
			return
		}
		block := in.Ops[in.position-1].Block
		for _, op := range slices.Backward(in.Ops[:in.position]) {
			if (op.Block == block || op.Block == nil || s.program.Dominates(op.Block, block)) && !yield(op) {
				return
			}
		}
		if block == nil {
			return
		}
		for _, later := range in.Blocks[block.Index+1:] {
			if s.program.Dominates(later, block) && (!yield(later.Label) || slices.ContainsFunc(later.Ops(), func(op *ir.Op) bool { return !yield(op) })) {
				return
			}
		}
	}
}

// nearby returns the few statements in sight from which the habits of the file are guessed, the nearest first.
func (s *surroundings) nearby() (ops []*ir.Op) {
	const most = 200
	for in := range s.scopes() {
		for op := range s.dominating(in) {
			if ops = append(ops, op); len(ops) == most {
				return ops
			}
		}
	}
	return ops
}

// earlierAliases yields the aliases that are defined above the site, the nearest first.
func (s *surroundings) earlierAliases() iter.Seq[*ir.Op] {
	top, end := s.program.Root().Regions[0], s.position
	if s.region != top {
		end = int(s.owner().Within(top).Index)
	}
	return func(yield func(*ir.Op) bool) {
		for _, op := range slices.Backward(top.Ops[:end]) {
			if op.Kind == ir.AliasStmt && !yield(op) {
				return
			}
		}
	}
}

// typeAliases returns the first alias of each type that has one.
func (s *surroundings) typeAliases() map[*ir.Type]*ir.Op {
	if s.aliasesByType == nil {
		s.aliasesByType = map[*ir.Type]*ir.Op{}
		for alias := range s.earlierAliases() {
			if t, ok := alias.Attr("value").(ir.TypeAttr); ok && alias.Name[0] == '!' {
				s.aliasesByType[t.Type] = alias
			}
		}
	}
	return s.aliasesByType
}

// valueOf returns what a name in the statement being typed stands for, or nil. The checker has
// resolved it, however broken the statement is.
func (s *surroundings) valueOf(use ir.Operand) *ir.Value {
	if s.used == nil && s.op != nil {
		s.used = map[string]*ir.Value{}
		for i, operand := range s.op.Operands {
			s.used[operand.Name] = s.op.In(i)
		}
	}
	v := s.used[use.Name]
	if v == nil || v.Op.Untyped || use.Number >= v.Binding().Count {
		return nil
	}
	return v.Op.Out(int(v.Binding().First + use.Number))
}

// typesOf returns the types that some values are defined with; nil unless all are known.
func (s *surroundings) typesOf(uses ...ir.Operand) (types []*ir.Type) {
	for _, use := range uses {
		v := s.valueOf(use)
		if v == nil || v.Type() == ir.Unknown {
			return nil
		}
		types = append(types, v.Type())
	}
	return types
}
