// Package workspace is the one core that both the language server and the command line
// call. Invariants:
//   - A panic below here becomes an internal-error diagnostic or a [*Bug], never a crash.
//   - An edit never lowers.
//   - Nothing here knows the protocol, flags or terminals.
package workspace

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"

	"irls/internal/diag"
	"irls/internal/hazard"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/source"
	"irls/internal/target"
	"irls/semantic"
	"irls/syntax"
)

// Document is a file that is kept checked as it is edited. It serves one goroutine at a time.
type Document struct {
	language *opdef.Language
	text     *source.Text
	file     *syntax.File
	analysis *semantic.Analysis // nil if the text is refused
	refusal  *diag.Diagnostic

	hazards   hazard.Cache
	hazardBug *diag.Diagnostic
}

// Open checks a text.
func Open(text string) *Document { return open(text, semantic.Core()) }

func open(text string, language *opdef.Language) *Document {
	if len(text) > source.MaxSize {
		return oversized()
	}
	return OpenIn(source.NewText(text), language)
}

// OpenIn checks a text that is already in pieces, in a language that may have imported dialects.
func OpenIn(text *source.Text, language *opdef.Language) *Document {
	// Nearly all that the first check allocates lives on, so collecting meanwhile is a waste.
	// The collector counts this room as live, and so waits; nothing writes to it.
	const fixed, perLine, perByte, most = 8 << 20, 1 << 10, 24, 1 << 30
	lines, _ := text.Position(text.Len())
	room := make([]byte, min(fixed+int64(lines)*perLine, int64(text.Len())*perByte, most))
	defer runtime.KeepAlive(room)

	d := &Document{language: language, text: text}
	d.analyze(nil)
	return d
}

func oversized() *Document { return &Document{text: source.NewText(""), refusal: TooLarge()} }

// TooLarge returns the diagnostic for a file past the limit.
func TooLarge() *diag.Diagnostic {
	return diag.New(diag.LimitExceeded, source.Span{}, "this file is larger than %d MiB, which is the limit", source.MaxSize>>20)
}

// Edit applies edits in turn, and checks the result once. Each span must lie in the text as
// the edits before it left it, and the text must stay within [source.MaxSize].
func (d *Document) Edit(edits ...source.Edit) {
	if len(edits) > 0 {
		d.analyze(edits)
	}
}

func (d *Document) analyze(edits []source.Edit) {
	file, analysis := d.file, d.analysis
	d.file, d.analysis = nil, nil // After a panic, the next edit starts afresh.
	applyRest := func() {
		for ; len(edits) > 0; edits = edits[1:] {
			d.text = d.text.Apply(edits[0])
		}
	}
	defer func() {
		if cause := recover(); cause != nil {
			d.refusal = newBug(cause).Diagnostic()
			applyRest()
		}
	}()
	if file != nil { // The parser applies the edits to the text itself.
		file = file.Edit(edits...)
		d.text, edits = file.Text, nil
	}
	applyRest()
	if d.refusal = notText(d.text); d.refusal != nil {
		return
	}
	if file == nil {
		file = syntax.Parse(d.text, d.language)
		analysis = semantic.Analyze(file, d.language)
	} else {
		analysis.Update(file)
	}
	d.file, d.analysis = file, analysis
}

func notText(text *source.Text) *diag.Diagnostic {
	start := strings.TrimPrefix(text.Slice(source.Span{End: min(7, text.Len())}), "\uFEFF")
	start = start[:min(4, len(start))]
	switch {
	case start == "ML\xefR", start == "ML\xef\xbf", start == "MLï": // An editor decodes the byte as U+FFFD, or as Latin-1.
		return diag.New(diag.NotText, source.Span{}, "this is MLIR bytecode; turn it into text with: mlir-opt --allow-unregistered-dialect FILE -o FILE.mlir")
	case strings.Count(start, "\x00") >= 2:
		return diag.New(diag.NotText, source.Span{}, "this looks like UTF-32, or like UTF-16 without a byte order mark; save it as UTF-8")
	}
	return nil
}

// Text returns the current text.
func (d *Document) Text() *source.Text { return d.text }

// Programs returns the parts of the file. They are valid until the next edit.
func (d *Document) Programs() []ir.Program {
	if d.analysis == nil {
		return nil
	}
	return d.analysis.Programs()
}

// Diagnostics returns the findings in the order of the text.
func (d *Document) Diagnostics() []*diag.Diagnostic { return d.DiagnosticsFor(target.Default) }

// DiagnosticsFor is [Document.Diagnostics] with the warnings for an architecture that has passed [CheckArch].
func (d *Document) DiagnosticsFor(arch string) (diagnostics []*diag.Diagnostic) {
	if d.refusal != nil {
		return []*diag.Diagnostic{d.refusal}
	}
	defer func() {
		if cause := recover(); cause != nil {
			diagnostics = []*diag.Diagnostic{newBug(cause).Diagnostic()}
		}
	}()
	return d.analysis.DiagnosticsFor(target.Named(arch).Capability)
}

// At returns the innermost statement that holds an offset, with its part of the file; nil if there is none.
func (d *Document) At(offset int32) (*ir.Op, ir.Program) {
	for _, program := range d.Programs() {
		if root := program.Root(); offset < root.Base+root.Len {
			if op := root.At(offset); op != root {
				return op, program
			}
			break
		}
	}
	return nil, nil
}

// Bug is a failure of irls itself.
type Bug struct {
	Cause any
	Stack string
}

func newBug(cause any) *Bug { return &Bug{Cause: cause, Stack: string(debug.Stack())} }

func (b *Bug) Error() string { return fmt.Sprint("irls has a bug: ", b.Cause) }

// Diagnostic returns the bug as a finding at the start of the file.
func (b *Bug) Diagnostic() *diag.Diagnostic {
	return diag.New(diag.InternalError, source.Span{}, "%s", b.Error())
}
