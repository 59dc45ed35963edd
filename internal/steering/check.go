package steering

import (
	"strings"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
	"irls/internal/spell"
)

// Check returns a warning for each steering attribute of an op that cannot do what it was meant to.
// The spans count from the op.
func Check(op *ir.Stmt) []*diag.Diagnostic {
	var warnings []*diag.Diagnostic
	for _, entry := range op.Attrs {
		if !strings.HasPrefix(entry.Name, Prefix) {
			continue
		}
		if warning := checkEntry(op, entry); warning != nil {
			warnings = append(warnings, warning)
		}
	}
	return warnings
}

func checkEntry(op *ir.Stmt, entry ir.NamedAttr) *diag.Diagnostic {
	attribute := Named(entry.Name)
	if attribute == nil {
		return unknownName(op, entry)
	}
	if !Applies(op) {
		return diag.New(diag.InvalidSteering, entry.NameSpan.Or(entry.Span), "%s means nothing on this %s: it steers the kernel of a linalg op, "+
			"or of a tensor, arith or math op that computes a tensor", entry.Name, op.Name)
	}
	if _, ok := attribute.Read(entry.Value); !ok {
		return diag.New(diag.InvalidSteering, entry.Span, "%s, as in %s", attribute.Demand(), attribute.Usage())
	}
	return nil
}

func unknownName(op *ir.Stmt, entry ir.NamedAttr) *diag.Diagnostic {
	var names []string
	for _, a := range All {
		names = append(names, a.Name)
	}
	meant := spell.Nearest(entry.Name, func(yield func(string) bool) {
		for _, name := range names {
			if op.Attr(name) == nil && !yield(name) { // MLIR rejects a name that is given twice.
				return
			}
		}
	})
	if meant == "" || entry.NameSpan.Empty() { // An alias spells it, and other ops may use that too.
		return diag.New(diag.InvalidSteering, entry.NameSpan.Or(entry.Span), "irls ignores %s; it knows %s", entry.Name, strings.Join(names, ", "))
	}
	return diag.New(diag.InvalidSteering, entry.NameSpan, "irls ignores %s; did you mean %s?", entry.Name, meant).
		Offer("Change to "+meant, source.Edit{Span: entry.NameSpan, Text: meant})
}
