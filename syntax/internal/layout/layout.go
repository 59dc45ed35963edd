// Package layout decides the blanks between the tokens of MLIR text. Invariants:
//   - Only spaces and tabs change: never a token, a comment or a line break.
//   - What mlir-opt prints needs no change.
//   - Broken statements, and the <...> of a dialect's types and attributes, stay as they are.
//   - Where MLIR's own ops disagree on a space, the author's choice stands.
package layout

import (
	"context"
	"strings"

	"irls/internal/cursor"
	"irls/internal/ir"
	"irls/internal/placed"
	"irls/internal/source"
)

// In columns.
const (
	step     = 2 // for a region, or inside a bracket
	hang     = 4 // for a line that continues a statement
	tabWidth = 4
	// deepest keeps one absurdly indented line from being copied to all those below it.
	deepest = 1 << 10
)

// Options says what may change.
type Options struct {
	Lines           source.Span
	KeepIndentation bool
}

// Result is what [Format] found.
type Result struct {
	Edits   []source.Edit
	Guessed bool    // where some statement ends
	Broken  []int32 // for each broken statement, the number of tokens before it and before its end
}

// Format lays out the top-level region of a part. It stops early if the context ends.
func Format(ctx context.Context, text *source.Text, top placed.Region, options Options) Result {
	p := &printer{ctx: ctx, text: text, Options: options}
	p.region(top, -step, false)
	return p.Result
}

// Apply returns a span of a text after some edits, which lie inside it and in order.
func Apply(text *source.Text, span source.Span, edits []source.Edit) string {
	var b strings.Builder
	b.Grow(int(span.End - span.Start))
	for _, edit := range edits {
		b.WriteString(text.Slice(source.Span{Start: span.Start, End: edit.Span.Start}))
		b.WriteString(edit.Text)
		span.Start = edit.Span.End
	}
	b.WriteString(text.Slice(span))
	return b.String()
}

type printer struct {
	Options
	Result
	ctx    context.Context
	text   *source.Text
	line   margin // of the line that has been reached
	passed int32  // tokens
	seal   seal
}

// margin is the indentation of a line, before and after.
type margin struct{ old, new int }

// region lays out the statements between two braces, the second of which belongs at column anchor.
func (p *printer) region(r placed.Region, anchor int, ownerBroken bool) {
	inner, level := r.Inner(), anchor+step
	at := inner.Start
	next := wish{space: one, indent: level, comments: level, keepStart: ownerBroken, startsPart: anchor < 0}
	for s := range r.From(p.Lines.Start) {
		want := next
		if want.keepEnd = s.Broken; s.Kind == ir.LabelStmt {
			want.indent, want.sharesComments = max(0, anchor), true
		}
		if s.Start < p.Lines.Start {
			old, _ := p.marginAt(s.Start)
			p.line = margin{old, want.indent}
		} else {
			p.gap(source.Span{Start: at, End: s.Start}, want)
		}
		if s.Start >= p.Lines.End || p.ctx.Err() != nil {
			return
		}
		p.statement(s)
		at, next.keepStart, next.stray, next.startsPart = s.End, s.Broken, strayBlanks(s), false
	}
	next.indent, next.keepEnd = max(0, anchor), ownerBroken
	if inner.End == r.Outer.End { // No brace follows.
		next.space = none
	} else if at == inner.Start {
		next.space = atMostOne
	}
	p.gap(source.Span{Start: at, End: inner.End}, next)
}

func (p *printer) statement(s placed.Stmt) {
	w := &writer{printer: p, stmt: s, first: p.line, foreign: isForeign(s)}
	p.Guessed = p.Guessed || s.Broken || w.foreign
	before, at := p.passed, s.Start
	for _, r := range s.Regions() {
		inner := r.Inner()
		w.stretch(source.Span{Start: at, End: inner.Start})
		p.region(r, w.anchor(r), s.Broken)
		at, w.prev = inner.End, cursor.Token{}
	}
	w.stretch(source.Span{Start: at, End: s.End})
	if s.Broken {
		p.Broken, p.seal = append(p.Broken, before, p.passed), nil
	}
}

// isForeign reports whether a statement is in the custom form of an unknown dialect.
func isForeign(s placed.Stmt) bool { return s.Kind == ir.OpStmt && s.Def == nil && !s.Generic }

// writer lays out a statement's own tokens: those outside its regions.
type writer struct {
	*printer
	stmt     placed.Stmt
	first    margin // of the line that it starts on
	foreign  bool
	brackets []bracket

	tokens cursor.Lexer
	prev   cursor.Token // with no text at the start of a stretch
	// operator says that prev stands between two operands, and closed that it ends a region.
	operator, closed bool
}

// stretch lays out the tokens from one region to the next.
func (w *writer) stretch(span source.Span) {
	for w.tokens = cursor.NewLexer(w.text, span); w.tokens.Kind != cursor.EOF && w.prev.Start < w.Lines.End; {
		t := w.tokens.Token
		w.tokens.Next()
		operator := w.isOperator(t)
		if w.prev.Text != "" {
			w.gap(source.Span{Start: w.prev.End(), End: t.Start}, w.wishBefore(t, operator))
		}
		w.seal.pass(w.prev, t)
		if !operator {
			w.passBracket(t)
		}
		w.closed = w.prev.Text == "" && t.Start > w.stmt.Start
		w.prev, w.operator = t, operator
		w.passed++
	}
}

func (w *writer) wishBefore(t cursor.Token, operator bool) wish {
	if w.stmt.Broken || w.stmt.Kind == ir.OtherStmt {
		return wish{frozen: true}
	}
	if !t.LineStart {
		return wish{space: w.spaceBefore(t, operator)}
	}
	indent := w.continuation(t)
	want := wish{indent: indent, comments: indent, stray: strayBlanks(w.stmt)}
	if isCloser(t.Text) {
		want.comments += step
	}
	return want
}

// continuation returns the indentation of a further line of the statement. One that was
// indented more than the first keeps that distance, since people align such lines by hand.
func (w *writer) continuation(t cursor.Token) int {
	if old, _ := w.marginAt(t.Start); old > w.first.old {
		return w.first.new + old - w.first.old
	}
	switch open := w.innermost(); {
	case open.char != 0 && isCloser(t.Text):
		return open.indent
	case w.foreign, w.closed, t.Text == "{", t.Text == "case", t.Text == "default" && open.char == 0:
		return w.first.new
	case open.char != 0:
		return open.indent + step
	}
	return w.first.new + hang
}

// anchor returns the column of a region's closing brace: that of the statement, unless the
// brace stood under the continuation line that opens the region, as in linalg.reduce.
func (w *writer) anchor(r placed.Region) int {
	if old, alone := w.marginAt(r.Inner().End); alone && old == w.line.old && old > w.first.old {
		return w.line.new
	}
	return w.first.new
}
