package semantic

import (
	"strings"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
	"irls/internal/spell"
)

// importedNote says why an op of an imported dialect goes unchecked. That the dialect file
// lacks it is no error: other .td files, or C++, may add ops to any dialect.
func (c *checker) importedNote(op *node) *diag.Diagnostic {
	dialect := ir.DialectOf(op.Name)
	if c.language.Def(op.Name) != nil {
		return diag.New(diag.UncheckedOp, op.NameSpan, "some ops of '%s', such as this %s, have a form that only their C++ can read in full, so irls takes the rest of them on trust", dialect, op.Name)
	}
	d := diag.New(diag.UncheckedOp, op.NameSpan, "the dialect file of '%s' has no op called %s, so irls checks only what is inside and around it", dialect, op.Name)
	const mostSearches = 50 // Each compares with all names, after every edit.
	if len(c.foreign) > mostSearches {
		return d
	}
	if meant := spell.Nearest(op.Name, c.language.OpNames()); strings.HasPrefix(meant, dialect+".") {
		if d.Message += "; did you mean " + meant + "?"; op.Generic {
			meant = `"` + meant + `"`
		}
		d.Offer("Change to "+meant, source.Edit{Span: d.Span, Text: meant})
	}
	return d
}
