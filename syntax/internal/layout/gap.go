package layout

import (
	"strings"

	"irls/internal/source"
)

// A space says what belongs between two tokens of one line.
type space uint8

const (
	asIs space = iota
	none
	one
	atMostOne
)

// A wish says how to lay out the blanks and comments between two tokens.
type wish struct {
	space    space // if they share a line
	indent   int   // of the second, if they do not
	comments int   // the indentation of comment lines
	stray    int   // spaces that may end the first token's line

	sharesComments     bool // A comment that is no deeper than the second token goes with it.
	keepStart, keepEnd bool // The line of the first token, or of the second, is not to change.
	startsPart         bool // There is no first token.
	frozen             bool
}

const (
	blanks        = " \t\x00"
	byteOrderMark = "\uFEFF"
)

// gap lays out the text between two tokens, or between one and an end of the part.
func (p *printer) gap(span source.Span, want wish) {
	text, at := p.text.Slice(span), span.Start
	if at == 0 && strings.HasPrefix(text, byteOrderMark) {
		text, at = text[len(byteOrderMark):], int32(len(byteOrderMark))
	}
	// Editors disagree on whether a lone carriage return ends a line.
	want.frozen = want.frozen || len(p.seal) > 0 || strings.Count(text, "\r") != strings.Count(text, "\r\n")
	first, rest, broken := strings.Cut(text, "\n")
	switch {
	case want.startsPart:
		rest = text
	case broken || strings.Contains(first, "//"):
		p.endLine(at, first, want)
		at += int32(len(text) - len(rest))
	default:
		if !want.frozen && !want.keepStart && !want.keepEnd {
			p.respace(at, text, want.space)
		}
		return
	}
	p.startLines(at, rest, want)
}

func (p *printer) respace(at int32, old string, want space) {
	switch {
	case want == none:
		p.replace(at, old, 0)
	case want == one, want == atMostOne && old != "":
		p.replace(at, old, 1)
	}
}

// endLine lays out what follows the last token of a line. A comment there keeps its distance.
func (p *printer) endLine(at int32, line string, want wish) {
	switch old, comment := splitLine(line); {
	case want.frozen, want.keepStart, old != "" && len(old) <= want.stray && old == "  "[:len(old)]:
	case comment == "":
		p.replace(at, old, 0)
	case old == "":
		p.replace(at, old, 1)
	}
}

// startLines lays out empty lines and comment lines, and then the indentation of a token.
func (p *printer) startLines(at int32, lines string, want wish) {
	last, _ := splitLine(lines[strings.LastIndexByte(lines, '\n')+1:])
	p.line = margin{width(last), width(last)}
	if want.frozen {
		return
	}
	for line := range strings.SplitAfterSeq(lines, "\n") {
		switch old, comment := splitLine(line); {
		case comment == "" && strings.HasSuffix(line, "\n"):
			p.replace(at, old, 0)
		case p.KeepIndentation, want.keepEnd && comment == "":
		case comment == "":
			p.replace(at, old, want.indent)
			p.line.new = want.indent
		case want.sharesComments && !want.keepEnd && width(old) <= p.line.old:
			p.replace(at, old, want.indent)
		default:
			p.replace(at, old, want.comments)
		}
		at += int32(len(line))
	}
}

func splitLine(line string) (indentation, comment string) {
	rest := strings.TrimLeft(line, blanks)
	return line[:len(line)-len(rest)], strings.TrimRight(rest, "\r\n")
}

// replace turns some blanks into a number of spaces, with the smallest edit.
func (p *printer) replace(at int32, old string, spaces int) {
	spaces = min(spaces, deepest)
	kept := min(spaces, len(old)-len(strings.TrimLeft(old, " ")))
	span := source.Span{Start: at + int32(kept), End: at + int32(len(old))}
	inRange := p.Lines.Start <= at && (at < p.Lines.End || at == p.text.Len() && at == p.Lines.End)
	if inRange && (kept < spaces || !span.Empty()) {
		p.Edits = append(p.Edits, source.Edit{Span: span, Text: strings.Repeat(" ", spaces-kept)})
	}
}

// marginAt returns the width of the blanks before an offset, and whether they start its line.
func (p *printer) marginAt(offset int32) (columns int, startsLine bool) {
	piece, start := p.text.Piece(offset)
	before := piece[:offset-start]
	earlier := strings.TrimRight(before, blanks)
	return width(before[len(earlier):]), earlier == "" || strings.HasSuffix(earlier, "\n")
}

func width(blanks string) int { return len(blanks) + (tabWidth-1)*strings.Count(blanks, "\t") }
