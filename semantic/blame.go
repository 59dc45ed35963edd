package semantic

import (
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
	"irls/internal/spell"
)

// A slip in a definition shows at each of its uses. This file decides, when findings are
// published, which of them share a cause, so that the cause is reported once.

func (c *checker) reportMismatch(n *node, operand *ir.Operand, value *ir.Value) {
	d := diag.New(diag.TypeMismatch, operand.Span, "%s is used as %s but has type %s", operand, operand.Type, value.Type())
	c.add(finding{d, func(r *report, d *diag.Diagnostic) bool {
		if definer := nodeOf(value.Op); definer.hasError() && definer.Offset() < n.Offset() {
			return false // Its type is in doubt.
		}
		if first := r.causes[value]; first != nil {
			r.fold(first, d, "it is also used as "+operand.Type.Brief()+" here")
			return false
		}
		d.Relate(value.Op.Locate(value.Binding().Span), "%s is defined here", operand)
		if ownsAnnotation(n.Stmt, operand) {
			d.Offer("Change the type to "+value.Type().Brief(), source.Edit{Span: n.Locate(operand.TypeSpan), Text: value.Type().String()})
		}
		if r.allUsesAgree(value, operand.Type) {
			r.causes[value] = d
			if edits := value.Respell(operand.Type); edits != nil {
				d.Offer("Change the definition's type to "+operand.Type.Brief(), edits...)
			}
		}
		c.OfferCast(d, &n.Op, operand, value.Type(), operand.Type)
		return true
	}})
}

// ownsAnnotation reports whether an operand's type can be rewritten without changing another operand's.
func ownsAnnotation(s *ir.Stmt, operand *ir.Operand) bool {
	return !operand.TypeSpan.Empty() && !slices.ContainsFunc(s.Operands, func(other ir.Operand) bool {
		return other.TypeSpan == operand.TypeSpan && (other.Name != operand.Name || other.Number != operand.Number)
	})
}

func (r *report) allUsesAgree(value *ir.Value, t *ir.Type) bool {
	if r.disputed[value] {
		return false
	}
	for use := range value.Uses() {
		if !use.Op.Operands[use.Index].Type.Matches(t) {
			r.disputed[value] = true
			return false
		}
	}
	return true
}

// lostName is a name that is undefined in a region because of one slip there.
type lostName struct {
	region *ir.Region
	name   string
}

func (c *checker) reportUndefined(n *node, operand *ir.Operand) {
	c.add(finding{diag.New(diag.UndefinedValue, operand.Span, "%s is not defined", operand.Name), func(r *report, d *diag.Diagnostic) bool {
		for at := &n.Op; at.Parent != nil; at = at.Owner() {
			if first := r.causes[lostName{at.Parent, operand.Name}]; first != nil {
				r.fold(first, d, operand.Name+" is used here")
				if first.Code == diag.UndefinedValue && len(first.Fixes) == 2 { // The uses agree, so it is the definition that needs the change.
					first.Fixes = first.Fixes[1:]
				}
				return false
			}
			if r.accountFor(at.Parent, operand.Name) != nil {
				return false
			}
		}
		if r.maySearch() {
			c.explainUndefined(r, n, operand, d)
		}
		return true
	}})
}

func (c *checker) explainUndefined(r *report, n *node, operand *ir.Operand, d *diag.Diagnostic) {
	text := operand.Name
	meant := nearestValue(n, text)
	if hidden := c.hiddenDefinition(n, text); hidden != nil {
		where := "that has ended"
		if hidden.node.Offset() >= n.Offset() {
			where = "that starts later"
		}
		d.Message = text + " is not in sight here: it is defined inside a region " + where
		d.Relate(hidden.node.Locate(hidden.Binding().Span), "%s is defined here", text)
	} else if op := unnamedResult(n, operand.Type); op != nil && (meant == nil || meant.used()) {
		r.causes[lostName{op.Parent, text}] = d
		d.Relate(op.Locate(op.NameSpan), "the result of this %s has no name", op.Name).
			Offer("Name it "+text, source.Edit{Span: op.Locate(source.Span{}), Text: text + " = "})
	} else if meant != nil {
		d.Message += "; did you mean " + meant.name.text + "?"
		d.Offer("Change to "+meant.name.text, source.Edit{Span: source.Span{Start: d.Span.Start, End: d.Span.Start + int32(len(text))}, Text: meant.name.text})
		if !meant.used() { // Then the slip may just as well be there.
			r.causes[lostName{meant.node.Parent, text}] = d
			span := meant.node.Locate(meant.Binding().Span)
			d.Relate(span, "%s is defined here, and never used", meant.name.text).Offer("Rename "+meant.name.text+" to "+text, source.Edit{Span: span, Text: text})
		}
	}
}

// hiddenDefinition returns the only definition of a name, if it is inside an op of n's region.
func (c *checker) hiddenDefinition(n *node, text string) *def {
	if nm := c.names[text]; nm != nil && len(nm.defs) == 1 {
		if holder := nm.defs[0].node.Within(n.Parent); holder != nil && !holder.Has(ir.Isolated) {
			return nm.defs[0]
		}
	}
	return nil
}

// recent is how many statements before a use are searched for the definition that it meant.
const recent = 200

// unnamedResult returns the nearest op in sight whose one result has a type but was given no name.
func unnamedResult(n *node, t *ir.Type) *ir.Op {
	for at := &n.Op; at.Parent != nil && !at.Has(ir.Isolated); at = at.Owner() {
		for _, op := range slices.Backward(at.Parent.Ops[max(0, at.Index-recent):at.Index]) {
			if op.Sound() && !op.Implicit && len(op.Bindings) == 0 && len(op.Results) == 1 && op.Results[0].Type.Matches(t) {
				return op
			}
		}
	}
	return nil
}

func (d *def) used() bool {
	for i := range d.values() {
		for range d.values()[i].Uses() {
			return true
		}
	}
	return false
}

// nearestValue returns the definition in sight whose name is most like text, from the innermost
// region that has one. It prefers one that is unused, and looks only at recent statements.
func nearestValue(n *node, text string) *def {
	for at := &n.Op; at.Parent != nil; at = at.Owner() {
		before := at.Parent.Ops[:at.Index]
		if len(before) > recent {
			before = append([]*ir.Op{before[0]}, before[len(before)-recent:]...)
		}
		for _, wantUsed := range [...]bool{false, true} {
			candidates := map[string]*def{}
			meant := spell.Nearest(text, func(yield func(string) bool) {
				for _, op := range before {
					for i := range nodeOf(op).defs {
						if d := &nodeOf(op).defs[i]; d.used() == wantUsed {
							if candidates[d.name.text] = d; !yield(d.name.text) {
								return
							}
						}
					}
				}
			})
			if meant != "" {
				return candidates[meant]
			}
		}
	}
	return nil
}
