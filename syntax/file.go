// Package syntax turns MLIR text into statements. Invariants:
//   - Any bytes yield a [File]. Its statements do not overlap, and only blanks and
//     comments lie between them, so nothing of the text is lost.
//   - A broken or unknown op is one statement; its neighbours and its regions still parse.
//   - Files are immutable, and [File.Edit] gives the same statements as [Parse] of the new
//     text. It shares all those that the edit cannot have changed.
//   - Positions are byte offsets. Op formats are passed in. Nothing here does I/O.
package syntax

import (
	"irls/internal/cursor"
	"irls/internal/ir"
	"irls/internal/source"
)

// File is one version of a parsed text.
type File struct {
	Text  *source.Text
	Parts []*Part

	language cursor.Language
	memo     *cursor.Memo
	segments []segment
}

// Part is a stretch of a file that stands alone. Lines of "// -----" cut a file into parts,
// and so do the headings in a log of "IR Dump After".
type Part struct {
	Span source.Span
	// Root is the implicit module around the top-level statements. Their offsets count from Span.Start.
	Root *ir.Stmt
	// Excerpt says that the part is from a log, and may lack the symbols that it refers to.
	Excerpt bool

	braces  braceMode
	aliases aliasTable
}

// Parse reads a text in a language.
func Parse(text *source.Text, language cursor.Language) *File {
	f := &File{Text: text, language: language, memo: &cursor.Memo{}, segments: findSegments(text)}
	for _, part := range joinSegments(f.segments, text.Len()) {
		f.Parts = append(f.Parts, f.parsePart(part, nil, source.Edit{}))
	}
	return f
}

// Edit returns the file after an edit. The versions of one file must not be edited concurrently.
func (f *File) Edit(edit source.Edit) *File {
	next := &File{Text: f.Text.Apply(edit), language: f.language, memo: f.memo}
	next.segments = editSegments(f.segments, f.Text, next.Text, edit)
	old := f.Parts
	for _, part := range joinSegments(next.segments, next.Text.Len()) {
		for len(old) > 1 && movedPart(old[0].Span, edit, f.Text.Len()).Start < part.Span.Start {
			old = old[1:]
		}
		switch was := old[0]; {
		case movedPart(was.Span, edit, f.Text.Len()) != part.Span:
			next.parsePart(part, nil, edit)
		case was.Span.End < edit.Span.Start || edit.Span.End < was.Span.Start:
			part.Root, part.aliases = was.Root, was.aliases
		default:
			next.parsePart(part, was, edit)
		}
		next.Parts = append(next.Parts, part)
	}
	return next
}

// movedPart returns where a part lies after an edit. Text inserted between two goes to the later one.
func movedPart(span source.Span, edit source.Edit, size int32) source.Span {
	if span.Start > edit.Span.Start {
		span.Start += edit.Growth()
	}
	if span.End > edit.Span.Start || span.End == size {
		span.End += edit.Growth()
	}
	return span
}

// parsePart fills in a part, with what it can reuse from the version before an edit, if old is not nil.
func (f *File) parsePart(part, old *Part, edit source.Edit) *Part {
	p := f.newParser(part)
	if old != nil {
		p.reuseFrom(old, edit)
	} else {
		p.half = f.startSecondHalf(part)
	}
	return p.fillPart(part)
}

func (f *File) newParser(part *Part) *parser {
	p := &parser{braces: part.braces}
	p.Cursor = cursor.Cursor{Lexer: cursor.NewLexer(f.Text, part.Span), Host: p, Language: f.language, Memo: f.memo}
	p.Looked(&p.Lexer)
	return p
}

func (p *parser) fillPart(part *Part) *Part {
	part.Root = p.root(part.Span)
	part.aliases = p.aliases
	return part
}
