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
	if !m.utf8 {
		before := m.text.Slice(source.Span{Start: offset - column, End: offset})
		column = 0
		for _, r := range before {
			column += int32(utf16.RuneLen(r))
		}
	}
	return protocol.Position{Line: uint32(line), Character: uint32(column)}
}

func (m mapper) rangeOf(span source.Span) protocol.Range {
	return protocol.Range{Start: m.position(span.Start), End: m.position(span.End)}
}
