package semantic

import (
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
	"irls/internal/spell"
)

// explainAlias completes the finding of an undefined alias, or drops it by returning false.
func (c *checker) explainAlias(r *report, d *diag.Diagnostic) bool {
	top, name := c.root.Regions[0], r.text.Slice(d.Span)
	cause := lostName{top, name}
	if r.causes[cause] == nil && r.accountFor(top, name) != nil {
		r.counts[cause] = maxRepeats
	}
	if r.repeats(cause, d) {
		return false
	}
	if !r.maySearch() {
		return true
	}
	var earlier []string
	for _, op := range top.Ops {
		switch {
		case op.Kind != ir.AliasStmt || op.Name[0] != name[0]:
		case op.Name == name:
			d.Relate(op.Locate(op.NameSpan), "it is defined here")
			return true
		case op.Offset() < d.Span.Start:
			earlier = append(earlier, op.Name)
		}
	}
	if meant := spell.Nearest(name, slices.Values(earlier)); meant != "" {
		d.Message += "; did you mean " + meant + "?"
		d.Offer("Change to "+meant, source.Edit{Span: d.Span, Text: meant})
	}
	return true
}
