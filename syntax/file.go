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
		f.Parts = append(f.Parts, f.parsePart(part, nil, nil))
	}
	return f
}

// Edit returns the file after some edits, each to the text that the one before it left.
// The versions of one file must not be edited concurrently.
func (f *File) Edit(edits ...source.Edit) *File {
	next := &File{Text: f.Text, language: f.language, memo: f.memo, segments: f.segments}
	var changed changes
	for _, edit := range edits {
		before := next.Text
		next.Text, changed = before.Apply(edit), changed.add(edit)
		next.segments = editSegments(next.segments, before, next.Text, edit)
	}
	old := f.Parts
	for _, part := range joinSegments(next.segments, next.Text.Len()) {
		for len(old) > 1 && changed.moved(old[0].Span.Start) < part.Span.Start {
			old = old[1:]
		}
		was, end := old[0], next.Text.Len()
		if len(old) > 1 {
			end = changed.moved(was.Span.End)
		}
		switch {
		case part.Span != source.Span{Start: changed.moved(was.Span.Start), End: end}:
			next.parsePart(part, nil, nil)
		case changed.touch(was.Span):
			next.parsePart(part, was, changed)
		default:
			part.Root, part.aliases = was.Root, was.aliases
		}
		next.Parts = append(next.Parts, part)
	}
	return next
}

// parsePart fills in a part, with what it can reuse from its version before some changes, if old is not nil.
func (f *File) parsePart(part, old *Part, changed changes) *Part {
	p := f.newParser(part)
	if old != nil {
		p.reuseFrom(old, changed)
	} else {
		p.half = f.startSecondHalf(part)
	}
	return p.fillPart(part)
}

func (f *File) newParser(part *Part) *parser {
	p := &parser{braces: part.braces, originals: map[string]*original{}}
	p.Cursor = cursor.Cursor{Lexer: cursor.NewLexer(f.Text, part.Span), Host: p, Language: f.language, Memo: f.memo}
	p.Looked(&p.Lexer)
	return p
}

func (p *parser) fillPart(part *Part) *Part {
	part.Root = p.root(part.Span)
	part.aliases = p.aliases
	return part
}
