package ir

import (
	"cmp"
	"slices"

	"irls/internal/source"
)

// Respell returns the edits that write another type for v at its definition and at each use
// that spells it out, or nil if its definition does not.
func (v *Value) Respell(t *Type) []source.Edit {
	span := v.Op.Results[v.Index].TypeSpan
	if span.Empty() {
		return nil
	}
	edits := []source.Edit{{Span: v.Op.Locate(span), Text: t.String()}}
	for use := range v.Uses() {
		if operand := use.Op.Operands[use.Index]; operand.Type != t && !operand.TypeSpan.Empty() {
			edits = append(edits, source.Edit{Span: use.Op.Locate(operand.TypeSpan), Text: t.String()})
		}
	}
	slices.SortFunc(edits, func(a, b source.Edit) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return slices.Compact(edits)
}
