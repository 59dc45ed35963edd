package complete

import (
	"strings"

	"irls/internal/ir"
	"irls/internal/opdef"
)

// accepts reports whether the declaration allows a type in the hole.
func (h hole) accepts(t *ir.Type) bool {
	if h.part == nil {
		return true
	}
	rule := h.part.Type
	if rule.Accepts == nil && rule.Derive == nil {
		rule = h.slot(rule.From).Type
	}
	return rule.Accepts == nil || rule.Accepts(t)
}

// wantedType returns the one type that a value in a hole can have, or nil.
func (s *site) wantedType(at hole) *ir.Type {
	if at.part == nil {
		if strings.HasPrefix(s.brackets(), "[") {
			return ir.Index
		}
		return nil
	}
	if wanted := s.received(at); at.index < len(wanted) {
		return wanted[at.index]
	}
	for _, operand := range at.stmt.Operands { // The rest of the statement may spell it.
		if int(operand.Span.Start) == len(s.header) && operand.Type != ir.Unknown {
			return operand.Type
		}
	}
	return s.linkedType(at)
}

// linkedType returns the type that the declaration gives a slot, by itself or through the values in the others.
func (s *site) linkedType(at hole) *ir.Type {
	rule := at.part.Type
	if rule.Fixed != nil {
		return rule.Fixed
	}
	origin := at.part.Name
	if rule.From != "" {
		origin = rule.From
	}
	for _, other := range at.parts {
		if other.Name != origin && (other.Type.From != origin || other.Type.Derive != nil) || len(other.Operands) == 0 || other.Name == at.part.Name {
			continue
		}
		if types := s.typesOf(other.Operands[min(at.index, len(other.Operands)-1)]); types != nil && rule.Derive != nil {
			return rule.Derive(types[0])
		} else if types != nil {
			return types[0]
		}
	}
	return nil
}

// received returns the types that another op takes the values of a hole's slot as: a callee, a
// block, or the op that a terminator returns to.
func (s *site) received(at hole) []*ir.Type {
	if callee := s.callee(at); callee != nil {
		return signatureOf(callee).Inputs
	}
	if targets := at.stmt.Successors; len(targets) > 0 && at.part.Arity == opdef.Many {
		var name string
		for _, target := range targets {
			if int(target.Span.Start) < len(s.header) {
				name = target.Name
			}
		}
		for _, block := range s.region.Blocks {
			if block.Label.Name == name {
				return ir.ResultTypes(block.Label.Results)
			}
		}
	}
	if at.stmt.Has(ir.Terminator) && at.part.Arity == opdef.Many && len(at.def.Successors) == 0 {
		return s.returned()
	}
	return nil
}

// returned returns the types that the terminator of the site's region passes on.
func (s *surroundings) returned() []*ir.Type {
	owner := s.owner()
	switch {
	case signatureOf(owner) != nil:
		return signatureOf(owner).Outputs
	case !owner.Sound():
		return nil
	case owner.Name == "scf.while" && s.region == owner.Regions[1]:
		return ir.OperandTypes(owner.Operands)
	case owner.Name == "linalg.generic" || owner.Name == "linalg.map" || owner.Name == "linalg.reduce":
		return elementTypes(ir.OperandTypes(owner.Group(opdef.Of(owner.Stmt).Operands[1].Name)))
	case owner.Name == "tensor.generate" || owner.Name == "tensor.pad":
		return elementTypes(ir.ResultTypes(owner.Results))
	}
	return ir.ResultTypes(owner.Results)
}

func elementTypes(types []*ir.Type) []*ir.Type {
	elements := make([]*ir.Type, len(types))
	for i, t := range types {
		elements[i] = t.ElemOrSelf()
	}
	return elements
}
