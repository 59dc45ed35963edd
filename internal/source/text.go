package source

import (
	"sort"
	"strings"
)

// MaxSize is the largest file that irls reads, in bytes.
const MaxSize = 512 << 20

// pieceSize balances the bytes that an edit copies against the pieces that it renumbers.
const pieceSize = 8 << 10

// Text is one version of a file: a list of pieces, each made of whole lines.
type Text struct {
	pieces []piece // never empty
}

type piece struct {
	text  string
	start int32 // offset of the first byte
	line  int32 // line breaks before the first byte
}

// NewText wraps content, which must be at most [MaxSize] bytes, without copying it.
func NewText(content string) *Text {
	pieces, _ := appendPieces(nil, piece{text: content})
	return &Text{pieces}
}

// appendPieces cuts whole into pieces and returns the number of line breaks up to its end.
func appendPieces(pieces []piece, whole piece) ([]piece, int32) {
	for {
		size := len(whole.text)
		if size > 2*pieceSize {
			size = cutPoint(whole.text)
		}
		head := piece{whole.text[:size], whole.start, whole.line}
		pieces = append(pieces, head)
		whole = piece{whole.text[size:], head.start + int32(size), head.line + int32(strings.Count(head.text, "\n"))}
		if whole.text == "" {
			return pieces, whole.line
		}
	}
}

// cutPoint leaves a very long line in a piece of its own, so that editing its neighbours does not copy it.
func cutPoint(text string) int {
	if i := strings.LastIndexByte(text[:pieceSize], '\n'); i >= 0 {
		return i + 1
	}
	if i := strings.IndexByte(text, '\n'); i >= 0 {
		return i + 1
	}
	return len(text)
}

// Len returns the size in bytes.
func (t *Text) Len() int32 {
	last := t.pieces[len(t.pieces)-1]
	return last.start + int32(len(last.text))
}

func (t *Text) pieceAt(offset int32) int {
	return max(0, sort.Search(len(t.pieces), func(i int) bool { return t.pieces[i].start > offset })-1)
}

// Piece returns a run of whole lines that holds offset, and the offset of its first byte.
func (t *Text) Piece(offset int32) (text string, start int32) {
	p := t.pieces[t.pieceAt(offset)]
	return p.text, p.start
}

// Slice returns the bytes of a span. It copies only if they straddle pieces.
func (t *Text) Slice(s Span) string {
	i := t.pieceAt(s.Start)
	if p := t.pieces[i]; int(s.End-p.start) <= len(p.text) {
		return p.text[s.Start-p.start : s.End-p.start]
	}
	var b strings.Builder
	b.Grow(int(s.End - s.Start))
	for ; i < len(t.pieces) && t.pieces[i].start < s.End; i++ {
		p := t.pieces[i]
		b.WriteString(p.text[max(0, s.Start-p.start):min(int32(len(p.text)), s.End-p.start)])
	}
	return b.String()
}

// String returns the whole text.
func (t *Text) String() string { return t.Slice(Span{0, t.Len()}) }

// Apply returns the text after an edit, whose span must lie inside it.
func (t *Text) Apply(e Edit) *Text {
	i, j := t.pieceAt(e.Span.Start), t.pieceAt(e.Span.End)
	first, last := t.pieces[i], t.pieces[j]
	first.text = first.text[:e.Span.Start-first.start] + e.Text + last.text[e.Span.End-last.start:]

	pieces := append(make([]piece, 0, len(t.pieces)+1), t.pieces[:i]...)
	pieces, line := appendPieces(pieces, first)
	if after := t.pieces[j+1:]; len(after) > 0 {
		growth, newLines := e.Growth(), line-after[0].line
		for _, p := range after {
			pieces = append(pieces, piece{p.text, p.start + growth, p.line + newLines})
		}
	}
	return &Text{pieces}
}

// Position returns the line of an offset and the bytes before it on that line, both from 0.
func (t *Text) Position(offset int32) (line, column int32) {
	p := t.pieces[t.pieceAt(offset)]
	before := p.text[:offset-p.start]
	breaks := strings.Count(before, "\n")
	if breaks > 0 { // Counting is much faster than searching backwards through a very long line.
		before = before[strings.LastIndexByte(before, '\n')+1:]
	}
	return p.line + int32(breaks), int32(len(before))
}

// Line returns the span of a line, counted from 0, without its line break.
// A line past the last one is the empty span at the end of the text.
func (t *Text) Line(line int32) Span {
	p := t.pieces[max(0, sort.Search(len(t.pieces), func(i int) bool { return t.pieces[i].line > line })-1)]
	rest, start := p.text, p.start
	for range line - p.line {
		i := strings.IndexByte(rest, '\n')
		if i < 0 {
			return Span{t.Len(), t.Len()}
		}
		rest, start = rest[i+1:], start+int32(i)+1
	}
	rest, _, _ = strings.Cut(rest, "\n")
	return Span{start, start + int32(len(strings.TrimSuffix(rest, "\r")))}
}

// LineText returns a line, counted from 0, without its line break.
func (t *Text) LineText(line int32) string { return t.Slice(t.Line(line)) }

// WholeLines widens a span to the lines that it touches, with the last one's line break.
func (t *Text) WholeLines(s Span) Span {
	first, start := t.Piece(s.Start)
	s.Start = start + int32(strings.LastIndexByte(first[:s.Start-start], '\n')+1)
	last, start := t.Piece(s.End)
	if i := strings.IndexByte(last[s.End-start:], '\n'); i >= 0 {
		s.End += int32(i) + 1
	} else {
		s.End = start + int32(len(last))
	}
	return s
}

// EditTo returns the one smallest edit that turns the text into content.
func (t *Text) EditTo(content string) Edit {
	old := t.String()
	head, tail, shorter := 0, 0, min(len(old), len(content))
	for head < shorter && old[head] == content[head] {
		head++
	}
	for tail < shorter-head && old[len(old)-1-tail] == content[len(content)-1-tail] {
		tail++
	}
	return Edit{Span{int32(head), int32(len(old) - tail)}, strings.Clone(content[head : len(content)-tail])}
}
