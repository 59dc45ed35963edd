package opdef

import (
	"slices"

	"irls/internal/cursor"
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
)

// Part is what the text of an op, which may be unfinished, has given one of its slots.
type Part struct {
	*Slot
	IsResult bool
	Operands []ir.Operand
	Types    []ir.Result
}

// Sketch reads as much of a custom form as there is. It reports whether that was all of it.
func (d *Def) Sketch(c *cursor.Cursor) (parts []Part, finished bool) {
	p := d.newParser(c)
	defer p.release()
	finished = c.Try(p.read)
	slots := len(p.drafts) - 2
	parts = d.Deal(p.drafts[slots].operands, nil, p.drafts[slots+1].types)
	operandTypes := p.drafts[slots].types
	for i := range parts {
		part := &parts[i]
		part.Operands = slices.Concat(part.Operands, p.drafts[i].operands)
		n := min(len(part.Operands), len(operandTypes))
		part.Types, operandTypes = slices.Concat(part.Types, p.drafts[i].types, operandTypes[:n]), operandTypes[n:]
	}
	return parts, finished && c.Try(p.finish)
}

// Deal returns a part for each slot, from lists that do not tell their slots apart, as in the generic
// form. The first slot of variable length takes all that is left.
func (d *Def) Deal(operands []ir.Operand, operandTypes, results []ir.Result) []Part {
	parts := make([]Part, len(d.Operands)+len(d.Results))
	for i := range parts {
		slot := d.slot(i)
		if i < len(d.Operands) {
			parts[i] = Part{Slot: slot, Operands: take(&operands, slot), Types: take(&operandTypes, slot)}
		} else {
			parts[i] = Part{Slot: slot, IsResult: true, Types: take(&results, slot)}
		}
	}
	return parts
}

func take[T any](list *[]T, slot *Slot) (taken []T) {
	n := len(*list)
	if slot.Arity == One {
		n = min(n, 1)
	}
	taken, *list = (*list)[:n], (*list)[n:]
	return taken
}

// HoldsAlone reports whether a statement meets its declaration and, if it has no regions, those of its
// rules that look at no other op.
func HoldsAlone(s *ir.Stmt) bool {
	if !WellFormed(s) {
		return false
	}
	c := Checker{graph: emptyGraph{}, op: &ir.Op{Stmt: s}}
	if verify := Of(s).Verify; verify != nil && len(s.Bodies) == 0 {
		verify(&c, s)
	}
	return !c.failed
}

// emptyGraph surrounds an op that is in no file.
type emptyGraph struct{}

func (emptyGraph) Report(*diag.Diagnostic, func(*diag.Diagnostic))                     {}
func (emptyGraph) Defer(Deferral)                                                      {}
func (emptyGraph) Watch(*ir.Op)                                                        {}
func (emptyGraph) Input(*ir.Op, int) *ir.Value                                         { return nil }
func (emptyGraph) WellFormed(*ir.Op) bool                                              { return true }
func (emptyGraph) Symbol(*ir.Op, ir.SymbolRef) (*ir.Op, bool)                          { return nil, false }
func (emptyGraph) ReportUndefined(*ir.Op, ir.SymbolRef, source.Span)                   {}
func (emptyGraph) OfferCast(*diag.Diagnostic, *ir.Op, *ir.Operand, *ir.Type, *ir.Type) {}
func (emptyGraph) Successor(*ir.Op, int) *ir.Op                                        { return nil }
func (emptyGraph) Class(*ir.Op, func() uint8) uint8                                    { return 0 }
