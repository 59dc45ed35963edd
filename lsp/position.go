package lsp

import (
	"math"
	"unicode/utf16"

	"go.lsp.dev/protocol"

	"irls/internal/source"
)

// mapper converts between the offsets of one version and the client's positions.
type mapper struct {
	text *source.Text
	utf8 bool
}

// offset clamps a position that lies outside the text, and rounds one inside a character up.
func (m mapper) offset(position protocol.Position) int32 {
	line, column := m.text.Line(int32(min(position.Line, math.MaxInt32))), int(position.Character)
	units := 0
	for i, r := range m.text.Slice(line) {
		if m.utf8 {
			units = i
		}
		if units >= column {
			return line.Start + int32(i)
		}
		units += utf16.RuneLen(r)
	}
	return line.End
}

func (m mapper) span(r protocol.Range) source.Span {
	a, b := m.offset(r.Start), m.offset(r.End)
	return source.Span{Start: min(a, b), End: max(a, b)}
}

func (m mapper) position(offset int32) protocol.Position {
	line, column := m.text.Position(offset)
	return protocol.Position{Line: uint32(line), Character: m.width(offset-column, offset)}
}

// width returns the columns between two offsets of one line.
func (m mapper) width(start, end int32) (columns uint32) {
	if m.utf8 {
		return uint32(end - start)
	}
	for _, r := range m.text.Slice(source.Span{Start: start, End: end}) {
		columns += uint32(utf16.RuneLen(r))
	}
	return columns
}

// rangeOf is for one span. A list needs a [pacer].
func (m mapper) rangeOf(span source.Span) protocol.Range { return m.pace().rangeOf(span) }

// A pacer converts many offsets. Within a line it counts from the last one, so that a long line is not read again for each.
type pacer struct {
	mapper
	line    source.Span // that holds at, with its line break
	at      int32
	reached protocol.Position
}

func (m mapper) pace() *pacer { return &pacer{mapper: m} }

func (p *pacer) position(offset int32) protocol.Position {
	switch {
	case !p.line.Contains(offset):
		p.line, p.reached = p.text.WholeLines(source.Span{Start: offset, End: offset}), p.mapper.position(offset)
	case offset < p.at:
		p.reached.Character -= p.width(offset, p.at)
	default:
		p.reached.Character += p.width(p.at, offset)
	}
	p.at = offset
	return p.reached
}

func (p *pacer) rangeOf(span source.Span) protocol.Range {
	return protocol.Range{Start: p.position(span.Start), End: p.position(span.End)}
}

func (p *pacer) rangesOf(spans []source.Span) []protocol.Range {
	ranges := make([]protocol.Range, len(spans))
	for i, span := range spans {
		ranges[i] = p.rangeOf(span)
	}
	return ranges
}
