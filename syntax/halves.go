package syntax

import (
	"strings"

	"irls/internal/aside"
	"irls/internal/cursor"
	"irls/internal/ir"
	"irls/internal/source"
)

// The first parse of a long part runs on two cores. One reads the text without a stretch of
// statements from its first half. The other reads the real text, and at the end of that stretch
// goes on as after an edit that inserted it. So a badly chosen stretch costs only time.

// shortestHalved is the size, in bytes, from which the second core pays. Tests lower it.
var shortestHalved int32 = 128 << 10

// secondHalf is the parse of a part without a stretch of it.
type secondHalf struct {
	skipped source.Span
	short   *Part // filled once wait returns
	wait    func()
}

// startSecondHalf returns nil if the part has no stretch worth skipping.
func (f *File) startSecondHalf(part *Part) *secondHalf {
	if part.Span.End-part.Span.Start < shortestHalved {
		return nil
	}
	skipped := siblingsBeforeMiddle(f.Text, part.Span)
	if skipped.Empty() {
		return nil
	}
	cut := source.Edit{Span: skipped}
	short := &Part{Span: source.Span{Start: part.Span.Start, End: part.Span.End + cut.Growth()}, braces: part.braces}
	return &secondHalf{skipped, short, aside.Run(func() {
		file := &File{Text: f.Text.Apply(cut), language: f.language, memo: &cursor.Memo{}}
		file.newParser(short).fillPart(short)
	})}
}

// siblingsBeforeMiddle returns lines that, by their indentation, are whole statements of one
// region, and that reach from the first quarter of a span to its third; or an empty span.
// They leave out the first of their kind, because an alias before that has looked at it.
func siblingsBeforeMiddle(text *source.Text, span source.Span) source.Span {
	type run struct{ indent, start int32 }
	var open []run // of statements, from the outermost
	quarter := (span.End - span.Start) / 4
	for at := span.Start; at < span.End-quarter; {
		piece, base := text.Piece(at)
		for line := range strings.Lines(piece[at-base:]) {
			start, code := at, strings.TrimLeft(line, " \t")
			if at += int32(len(line)); start >= span.End-quarter {
				break
			} else if code == "" || strings.IndexByte("\r\n/#!", code[0]) >= 0 {
				continue
			}
			indent := int32(len(line) - len(code))
			for len(open) > 0 && open[len(open)-1].indent > indent {
				open = open[:len(open)-1]
			}
			switch last := len(open) - 1; {
			case code[0] != '%' && code[0] != '"' && (code[0] < 'a' || code[0] > 'z'):
			case last < 0 || open[last].indent < indent:
				open = append(open, run{indent: indent})
			case open[last].start == 0:
				open[last].start = start
			case start >= span.Start+2*quarter && open[last].start <= span.Start+quarter:
				return source.Span{Start: open[last].start, End: start}
			}
		}
	}
	return source.Span{}
}

// joinSecondHalf lets the parser reuse the other core's statements.
func (p *parser) joinSecondHalf() {
	p.half.wait()
	short, skipped := p.half.short, p.half.skipped
	inserted := change{old: source.Span{Start: skipped.Start, End: skipped.Start}, new: skipped}
	old := newPrevious(short, changes{inserted})
	// Both parses read the statements before the stretch alike, so the aliases among those agree.
	aliases := p.aliases.order
	for i := range old.top.Stmts.Len() {
		s := old.top.Stmts.At(i)
		if old.start+old.top.Stmts.Offset(i)+s.Len+s.Reuse.Lookahead > skipped.Start {
			break
		}
		if old.passed++; s.Kind == ir.AliasStmt {
			aliases = aliases[1:]
		}
	}
	for _, alias := range aliases {
		old.changed(aliasFact(alias.Name))
	}
	p.old, p.half = old, nil
}
