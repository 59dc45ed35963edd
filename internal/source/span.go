// Package source holds the text of a file and places in it. Invariants:
//   - A [Text] is immutable; an edit shares all untouched pieces with the old version.
//   - No line straddles two pieces, so no token does.
//   - Offsets are bytes. Nothing here knows MLIR or the protocol.
package source

// Span is the half-open byte range [Start, End). Spans stored in a statement
// count from the statement's first byte; all others count from the file's.
type Span struct{ Start, End int32 }

// Shift returns the span moved by delta bytes.
func (s Span) Shift(delta int32) Span { return Span{s.Start + delta, s.End + delta} }

// To returns the span from the start of s to the end of last.
func (s Span) To(last Span) Span { return Span{s.Start, last.End} }

// Empty reports whether the span holds no byte.
func (s Span) Empty() bool { return s.End <= s.Start }

// Contains reports whether the byte at offset lies in the span.
func (s Span) Contains(offset int32) bool { return s.Start <= offset && offset < s.End }

// Or returns s, or fallback if s is empty, as it is for anything that the text only implies.
func (s Span) Or(fallback Span) Span {
	if s.Empty() {
		return fallback
	}
	return s
}

// Edit replaces the bytes of Span with Text.
type Edit struct {
	Span Span
	Text string
}

// Growth returns by how many bytes the edit moves the text after it.
func (e Edit) Growth() int32 { return int32(len(e.Text)) - (e.Span.End - e.Span.Start) }
