package extent

import (
	"slices"
	"strings"

	"irls/internal/cursor"
	"irls/internal/ir"
	"irls/internal/placed"
	"irls/internal/source"
	"irls/syntax"
)

// Selections returns ever wider spans around an offset, each inside the next. The last is the file.
func Selections(file *syntax.File, offset int32) []source.Span {
	s := &selector{text: file.Text, offset: offset, spans: []source.Span{{End: file.Text.Len()}}}
	for _, part := range slices.Backward(file.Parts) {
		if s.narrow(part.Span) {
			s.region(placed.Top(part.Root, part.Span))
			break
		}
	}
	slices.Reverse(s.spans)
	return s.spans
}

type selector struct {
	text   *source.Text
	offset int32
	spans  []source.Span // the widest first
}

// narrow reports whether a span touches the offset, and adds it if it lies inside the last one.
func (s *selector) narrow(span source.Span) bool {
	if s.offset < span.Start || span.End < s.offset {
		return false
	}
	if last := s.spans[len(s.spans)-1]; span != last && !span.Empty() && last.Start <= span.Start && span.End <= last.End {
		s.spans = append(s.spans, span)
	}
	return true
}

func (s *selector) region(r placed.Region) {
	i := r.Index(s.offset + 1)
	if i < 0 {
		s.comment(r.Inner().Start)
		return
	}
	// The statements between the braces, and then those of the block.
	s.narrow(written(r, 0, r.Stmts.Len()))
	if next, _ := slices.BinarySearch(r.Labels, int32(i)+1); next > 0 {
		end := r.Stmts.Len()
		if next < len(r.Labels) {
			end = int(r.Labels[next])
		}
		s.narrow(written(r, int(r.Labels[next-1]), end))
	}
	if stmt := r.At(i); s.narrow(stmt.Span) {
		s.statement(stmt)
	} else {
		s.comment(stmt.End)
	}
}

// written returns the span of some of a region's statements, one of which is not implicit.
func written(r placed.Region, first, end int) source.Span {
	for r.Stmts.At(first).Implicit {
		first++
	}
	for r.Stmts.At(end - 1).Implicit {
		end--
	}
	return r.At(first).To(r.At(end - 1).Span)
}

// comment selects the one around the offset. No token lies between from and the offset.
func (s *selector) comment(from int32) {
	line := s.text.WholeLines(source.Span{Start: s.offset, End: s.offset})
	line = source.Span{Start: min(s.offset, max(line.Start, from)), End: line.End}
	rest := strings.TrimLeft(s.text.Slice(line), " \t\uFEFF")
	if start := line.End - int32(len(rest)); strings.HasPrefix(rest, "//") {
		s.narrow(source.Span{Start: start, End: start + int32(len(strings.TrimRight(rest, "\r\n")))})
	}
}

func (s *selector) statement(stmt placed.Stmt) {
	own := stmt.Span
	for _, r := range stmt.Regions() {
		switch {
		case s.offset < r.Outer.Start:
			own.End = min(own.End, r.Outer.Start)
		case s.offset >= r.Outer.End && s.offset < stmt.End:
			own.Start = r.Outer.End
		case s.narrow(r.Outer):
			s.region(r)
			return
		}
	}
	const longest = 1 << 20 // Past that it is weights, and reading it all would be slow.
	if own.End-own.Start > longest {
		line := s.text.WholeLines(source.Span{Start: s.offset, End: s.offset})
		if own = (source.Span{Start: max(own.Start, line.Start), End: min(own.End, line.End)}); own.End-own.Start > longest {
			return
		}
	}
	spans := phrases(s.text, own, s.offset)
	if stmt.Kind == ir.OpStmt && len(stmt.Bindings) > 0 { // the op without its results
		spans = append(spans, source.Span{Start: stmt.Start + stmt.NameSpan.Start, End: stmt.End})
	}
	for _, span := range slices.Backward(spans) {
		s.narrow(span)
	}
}

// A group is a bracket that is being read.
type group struct {
	closer      string
	name, open  int32       // where the word that the bracket belongs to starts, and the bracket
	items, item source.Span // all that it holds so far, and that since the last comma
}

// phrases returns the spans around an offset within some tokens, the narrowest first: the token,
// and then for each bracket the item, all items, the bracket, and the type or attribute that it ends.
func phrases(text *source.Text, within source.Span, offset int32) (spans []source.Span) {
	add := func(candidates ...source.Span) {
		for _, span := range candidates {
			if span.Start <= offset && offset <= span.End && !span.Empty() && len(spans) < cursor.MaxDepth {
				spans = append(spans, span)
			}
		}
	}
	groups := []group{{}}
	var prev cursor.Token
	for l := cursor.NewLexer(text, within); l.Kind != cursor.EOF; l.Next() {
		span, g := source.Span{Start: l.Start, End: l.End()}, &groups[len(groups)-1]
		// Between two tokens a word wins over punctuation.
		if l.Kind != cursor.Punct && span.Contains(offset) {
			spans = append(spans[:0], span)
		} else if l.Kind != cursor.Punct {
			add(span)
		}
		switch {
		case l.Is(g.closer):
			span = source.Span{Start: g.name, End: span.End}
			add(g.item, g.items, source.Span{Start: g.open, End: span.End}, span)
			groups = groups[:len(groups)-1]
			g = &groups[len(groups)-1]
		case closers[l.Text] != "":
			inner := group{closer: closers[l.Text], name: l.Start, open: l.Start}
			if prev.End() == l.Start && prev.Kind != cursor.Punct && prev.Text != "" {
				inner.name = prev.Start
			}
			groups = append(groups, inner)
		case l.Is(",") && len(groups) > 1:
			add(g.item)
			g.item, prev = source.Span{}, l.Token
			continue
		}
		g.item, g.items, prev = g.item.Or(span).To(span), g.items.Or(span).To(span), l.Token
	}
	return spans
}

var closers = map[string]string{"(": ")", "[": "]", "{": "}", "<": ">"}
