// Package semantic resolves the names in parsed MLIR and checks it. Invariants:
//   - An error means that MLIR would reject the file, or that a tir op breaks a rule of its dialect.
//   - After [Analysis.Update] the diagnostics equal those of [Analyze] on the same text.
//   - An update checks again only the statements that are new, their neighbours, and the
//     ops whose last check read a fact that has changed.
//   - One slip gives one error: what a broken op defines matches anything.
//   - Nothing here knows of GPUs' schedules or of the protocol.
package semantic

import (
	"sync"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/semantic/internal/ops"
	"irls/semantic/internal/tir"
	"irls/syntax"
)

// Core returns the language of the dialects that irls is built with.
func Core() *opdef.Language { return core() }

var core = sync.OnceValue(func() *opdef.Language { return opdef.NewLanguage(append(ops.Dialects(), tir.Dialect())...) })

// Analysis is a checked file. Update changes it in place, so it must not run beside any other use.
type Analysis struct {
	language *opdef.Language
	file     *syntax.File
	parts    []*checker
}

// Analyze checks a file that was parsed in the same language.
func Analyze(file *syntax.File, language *opdef.Language) *Analysis {
	a := &Analysis{language: language}
	a.Update(file)
	return a
}

// Update moves to another version of the file. It is quick if they share most of their statements.
func (a *Analysis) Update(file *syntax.File) {
	free := make(map[*ir.Stmt]*checker, len(a.parts))
	for _, c := range a.parts {
		free[c.root.Stmt] = c
	}
	parts := make([]*checker, len(file.Parts))
	for i, part := range file.Parts { // An unchanged part keeps its checker, wherever it has moved.
		parts[i] = free[part.Root]
		delete(free, part.Root)
	}
	for i, part := range file.Parts {
		c := parts[i]
		if c == nil && len(a.parts) == len(parts) {
			if old := a.parts[i]; free[old.root.Stmt] == old && old.excerpt == part.Excerpt && old.update(part.Root) {
				c = old
			}
		}
		if c == nil || c.excerpt != part.Excerpt {
			c = newChecker(a.language, part)
		}
		c.root.Base, c.text, parts[i] = part.Span.Start, file.Text, c
	}
	a.file, a.parts = file, parts
}

// Programs returns the parts of the file, in order. They are valid until the next update.
func (a *Analysis) Programs() []ir.Program {
	programs := make([]ir.Program, len(a.parts))
	for i, c := range a.parts {
		programs[i] = c
	}
	return programs
}

// Diagnostics returns the findings in the order of the text: at most 1,000, and then one that counts the rest.
func (a *Analysis) Diagnostics() []*diag.Diagnostic { return a.DiagnosticsFor(defaultCapability) }

// defaultCapability is that of target.Default, whose package belongs to the back end.
const defaultCapability = 80

// DiagnosticsFor is [Analysis.Diagnostics] with the warnings for another target than sm_80: 75 for sm_75.
func (a *Analysis) DiagnosticsFor(capability int) []*diag.Diagnostic {
	r := newReport(a.file.Text, capability)
	for _, c := range a.parts {
		r.addPart(c)
	}
	return r.finish()
}

// Errors returns the errors in some of the [Analysis.Programs], those that a comment expects included.
// No other finding counts towards their limit.
func (a *Analysis) Errors(parts ...ir.Program) []*diag.Diagnostic {
	r := newReport(a.file.Text, defaultCapability)
	r.onlyErrors = true
	for _, part := range parts {
		r.addPart(part.(*checker))
	}
	return r.finish()
}
