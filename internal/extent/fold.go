// Package extent finds the stretches of a file that an editor can fold or select. It needs
// only the statements, so it works as far as the parser has recovered.
package extent

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"irls/internal/ir"
	"irls/internal/placed"
	"irls/internal/source"
	"irls/syntax"
)

// FoldKind says what a fold hides.
type FoldKind uint8

// The kinds of fold.
const (
	Code     FoldKind = iota // a block, or a statement of several lines
	Region                   // from after one brace to before the other
	Comments                 // a run of comment lines
	Aliases                  // a run of alias definitions
)

// Fold is a stretch of at least two lines.
type Fold struct {
	source.Span
	First, Last int32 // lines, from 0
	Kind        FoldKind
	Depth       int // how many regions and blocks lie around it
}

// Folds returns those of a file by where they start. Any two are nested or apart.
func Folds(ctx context.Context, file *syntax.File) ([]Fold, error) {
	f := &folder{ctx: ctx, text: file.Text, breaks: lineBreaks(file.Text)}
	for _, part := range file.Parts {
		f.region(placed.Top(part.Root, part.Span), 0)
	}
	slices.SortFunc(f.folds, func(a, b Fold) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.End, a.End)) })
	return f.folds, ctx.Err()
}

type folder struct {
	ctx    context.Context
	text   *source.Text
	breaks []int32 // the offset of each line feed
	folds  []Fold
}

func lineBreaks(text *source.Text) (breaks []int32) {
	for offset := int32(0); offset < text.Len(); {
		piece, _ := text.Piece(offset)
		for line := range strings.Lines(piece) {
			if offset += int32(len(line)); line[len(line)-1] == '\n' {
				breaks = append(breaks, offset-1)
			}
		}
	}
	return breaks
}

func (f *folder) line(offset int32) int32 {
	n, _ := slices.BinarySearch(f.breaks, offset)
	return int32(n)
}

// add folds a span, if it has several lines. Unless it is a region's, its first line stays in sight.
func (f *folder) add(span source.Span, kind FoldKind, depth int) {
	if span.Empty() {
		return
	}
	first := f.line(span.Start)
	if int(first) == len(f.breaks) || span.End <= f.breaks[first] {
		return
	}
	if kind != Region {
		start := f.text.Line(first).End
		for i := len(f.folds) - 1; i >= 0 && f.folds[i].Start >= span.Start; i-- {
			start = min(start, f.folds[i].Start) // A region may open on a label's line.
		}
		span.Start = start
	}
	f.folds = append(f.folds, Fold{span, first, f.line(span.End), kind, depth})
}

func (f *folder) region(r placed.Region, depth int) {
	var block, aliases source.Span
	at, level := r.Inner().Start, depth
	for s := range r.From(0) {
		if f.ctx.Err() != nil {
			return
		}
		f.comments(source.Span{Start: at, End: s.Start}, level)
		if s.Kind == ir.LabelStmt {
			f.add(block, Code, depth)
			block, level = s.Span, depth+1
		} else if !block.Empty() {
			block.End = s.End
		}
		if s.Kind != ir.AliasStmt || f.line(s.Start) > f.line(aliases.End)+1 {
			f.add(aliases, Aliases, depth)
			aliases = source.Span{}
		}
		if s.Kind == ir.AliasStmt {
			aliases = aliases.Or(s.Span).To(s.Span)
		}
		f.statement(s, level)
		at = s.End
	}
	f.comments(source.Span{Start: at, End: r.Inner().End}, level)
	f.add(block, Code, depth)
	f.add(aliases, Aliases, depth)
}

func (f *folder) statement(s placed.Stmt, depth int) {
	regions := s.Regions()
	// The fold of a region that opens on the first line already stands for the op.
	if len(regions) == 0 || f.line(regions[0].Outer.Start) > f.line(s.Start) {
		f.add(s.Span, Code, depth)
	}
	for _, r := range regions {
		f.add(r.Inner(), Region, depth)
		f.region(r, depth+1)
	}
}

// comments folds the runs of comment lines in a gap between statements.
func (f *folder) comments(gap source.Span, depth int) {
	var run source.Span
	offset := gap.Start
	trailing := offset > 0 && f.text.Slice(source.Span{Start: offset - 1, End: offset}) != "\n"
	for line := range strings.Lines(f.text.Slice(gap)) {
		if !trailing && strings.Contains(line, "//") {
			comment := source.Span{Start: offset, End: offset + int32(len(strings.TrimRight(line, "\r\n")))}
			run = run.Or(comment).To(comment)
		} else {
			f.add(run, Comments, depth)
			run = source.Span{}
		}
		offset, trailing = offset+int32(len(line)), false
	}
	f.add(run, Comments, depth)
}
