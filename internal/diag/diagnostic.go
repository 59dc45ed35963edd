// Package diag defines what irls reports about a file.
//
// An error means that MLIR would reject the file, or that a command refused it.
// All that irls finds beyond MLIR is a warning or less.
package diag

import (
	"fmt"
	"slices"

	"irls/internal/source"
)

// Severity is numbered as in the Language Server Protocol.
type Severity uint8

// The severities, gravest first.
const (
	Error Severity = iota + 1
	Warning
	Information
	Hint
)

func (s Severity) String() string {
	return [...]string{Error: "error", Warning: "warning", Information: "information", Hint: "hint"}[s]
}

// Diagnostic is one finding at its narrowest span.
type Diagnostic struct {
	Code     Code
	Severity Severity
	Span     source.Span
	Message  string
	Related  []Related
	Fixes    []Fix
}

// Related is another place involved in a finding.
type Related struct {
	Span    source.Span
	Message string
}

// Fix is a set of edits that do not overlap and that together repair a finding.
type Fix struct {
	Title string
	Edits []source.Edit
}

// New returns a diagnostic with the usual severity of its code.
func New(code Code, span source.Span, format string, args ...any) *Diagnostic {
	abridge(args)
	return &Diagnostic{Code: code, Severity: code.Severity(), Span: span, Message: fmt.Sprintf(format, args...)}
}

// abridge keeps a huge type, which may be blamed at each of its uses, from filling the memory.
func abridge(args []any) {
	for i, arg := range args {
		if long, ok := arg.(interface{ Brief() string }); ok {
			args[i] = long.Brief()
		}
	}
}

// Error lets a refusal travel as an error.
func (d *Diagnostic) Error() string { return d.Message }

// Relate adds another place involved.
func (d *Diagnostic) Relate(span source.Span, format string, args ...any) *Diagnostic {
	abridge(args)
	d.Related = append(d.Related, Related{span, fmt.Sprintf(format, args...)})
	return d
}

// Offer adds a fix.
func (d *Diagnostic) Offer(title string, edits ...source.Edit) *Diagnostic {
	d.Fixes = append(d.Fixes, Fix{title, edits})
	return d
}

// Shift returns a copy with all its spans moved by delta bytes.
func (d *Diagnostic) Shift(delta int32) *Diagnostic {
	moved := *d
	moved.Span = d.Span.Shift(delta)
	moved.Related = slices.Clone(d.Related)
	for i := range moved.Related {
		moved.Related[i].Span = moved.Related[i].Span.Shift(delta)
	}
	moved.Fixes = nil
	for _, fix := range d.Fixes {
		edits := slices.Clone(fix.Edits)
		for i := range edits {
			edits[i].Span = edits[i].Span.Shift(delta)
		}
		moved.Fixes = append(moved.Fixes, Fix{fix.Title, edits})
	}
	return &moved
}

// HasErrors reports whether any of the diagnostics is an error.
func HasErrors(diagnostics []*Diagnostic) bool {
	return slices.ContainsFunc(diagnostics, func(d *Diagnostic) bool { return d.Severity == Error })
}

// Count spells a number with its noun: "1 operand", "2 operands".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
