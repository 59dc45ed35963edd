package semantic

import (
	"strings"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
)

// A suspect is an error that may have cost a region one of its names. The first name
// that is then undefined there, and that it could account for, is not reported again.
type suspect struct {
	cause   *diag.Diagnostic
	remains string // what is left of the name; empty if nothing is
}

func (r *report) noteSuspect(n *node, d *diag.Diagnostic) {
	switch {
	case d.Code == diag.Redefinition && !n.Broken && len(n.Bindings) > 0:
		r.suspects[n.Parent] = suspect{d, r.text.Slice(d.Span)}
	case !n.Broken:
	case r.hasLostName(n):
		r.suspects[n.Parent] = suspect{cause: d}
	case n.Kind == ir.OtherStmt && len(n.Bindings) > 0:
		r.suspects[n.Parent] = suspect{d, n.Bindings[0].Name}
	case len(n.Regions) > 0 && r.hasLostArgument(d):
		r.suspects[n.Regions[0]] = suspect{cause: d}
	}
}

// accountFor returns the error that explains why a name is undefined in a region, or nil.
func (r *report) accountFor(region *ir.Region, name string) *diag.Diagnostic {
	s, ok := r.suspects[region]
	if !ok || !isSubsequence(s.remains, name) {
		return nil
	}
	delete(r.suspects, region)
	r.causes[lostName{region, name}] = s.cause
	return s.cause
}

func isSubsequence(part, whole string) bool {
	for i := 0; i < len(whole) && part != ""; i++ {
		part = strings.TrimPrefix(part, whole[i:i+1])
	}
	return part == ""
}

// hasLostName reports whether a statement broke where it would have named what it defines.
func (r *report) hasLostName(n *node) bool {
	switch {
	case n.Def != nil:
		return false
	case n.Kind == ir.OpStmt: // "sum = arith.addf" reads as an op called sum.
		rest := r.text.Slice(n.Locate(source.Span{Start: n.NameSpan.End, End: n.Len}))
		return strings.HasPrefix(strings.TrimSpace(rest), "=")
	case n.Kind == ir.AliasStmt:
		return n.Attr("value") == nil && n.Findings != nil && n.Findings[0].Span.Start <= n.NameSpan.End+1
	}
	return !n.NameSpan.Empty()
}

// hasLostArgument reports whether a syntax error stands where a name belongs in "%name: type" or "%name = value".
func (r *report) hasLostArgument(d *diag.Diagnostic) bool {
	const gap = 2
	around := r.text.Slice(source.Span{Start: d.Span.Start, End: min(r.text.Len(), d.Span.End+gap)})
	return d.Code == diag.SyntaxError && strings.ContainsAny(around, ":=")
}
