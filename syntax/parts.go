package syntax

import (
	"slices"
	"sort"
	"strings"

	"irls/internal/cursor"
	"irls/internal/source"
)

const (
	separator   = "// -----"
	dumpHeading = separator + "// IR Dump "
)

// A segment runs from one separator line to the next.
type segment struct {
	start   int32
	balance int // braces opened less braces closed
	dump    bool
}

func findSegments(text *source.Text) []segment {
	segments := []segment{{}}
	for offset := int32(0); offset < text.Len(); {
		piece, _ := text.Piece(offset)
		if !strings.Contains(piece, separator) {
			segments[len(segments)-1].balance += cursor.BraceBalance(piece)
			offset += int32(len(piece))
			continue
		}
		for line := range strings.Lines(piece) {
			trimmed := strings.Trim(line, " \t\r\n\uFEFF")
			if dump := strings.HasPrefix(trimmed, dumpHeading); dump || trimmed == separator {
				if offset == 0 {
					segments = nil
				}
				segments = append(segments, segment{start: offset, dump: dump})
			}
			segments[len(segments)-1].balance += cursor.BraceBalance(line)
			offset += int32(len(line))
		}
	}
	return segments
}

// editSegments reads only the lines that an edit touches, unless a separator is among them.
func editSegments(segments []segment, before, after *source.Text, edit source.Edit) []segment {
	span := before.WholeLines(edit.Span)
	removed, added := before.Slice(span), after.Slice(source.Span{Start: span.Start, End: span.End + edit.Growth()})
	if strings.Contains(removed, separator) || strings.Contains(added, separator) {
		return findSegments(after)
	}
	segments = slices.Clone(segments)
	later := sort.Search(len(segments), func(i int) bool { return segments[i].start > span.Start })
	segments[later-1].balance += cursor.BraceBalance(added) - cursor.BraceBalance(removed)
	for i := later; i < len(segments); i++ {
		segments[i].start += edit.Growth()
	}
	return segments
}

// joinSegments makes a part of each segment. In a file whose braces pair up, though,
// a separator inside a pair is only a comment.
func joinSegments(segments []segment, size int32) []*Part {
	total, nested := 0, true
	for _, s := range segments {
		total += s.balance
		nested = nested && total >= 0
	}
	var parts []*Part
	depth := 0
	for _, s := range segments {
		if depth == 0 || total != 0 || !nested {
			if depth = 0; len(parts) > 0 {
				parts[len(parts)-1].Span.End = s.start
			}
			parts = append(parts, &Part{Span: source.Span{Start: s.start, End: size}, Excerpt: s.dump})
		}
		depth += s.balance
		parts[len(parts)-1].braces = braceMode(max(-1, min(depth, 1)))
	}
	return parts
}
