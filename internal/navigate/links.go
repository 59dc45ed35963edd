package navigate

import (
	"context"
	"strconv"

	"irls/internal/cursor"
	"irls/internal/ir"
	"irls/internal/source"
)

// Link is a "file":line:column in a location.
type Link struct {
	Span         source.Span
	File         string // as the text gives it, but for its escapes
	Line, Column int    // from 1, or 0 if unknown
}

// Links returns the places in other files that locations name, in the order of the text.
func Links(ctx context.Context, programs []ir.Program) (links []Link, err error) {
	for _, program := range programs {
		r := newResolver(program)
		for _, p := range r.passagesWith(ctx, "loc", extent(program.Root())) {
			if ctx.Err() == nil {
				links = appendLinks(links, cursor.NewLexer(r.text, p.span))
			}
		}
	}
	return links, ctx.Err()
}

func appendLinks(links []Link, l cursor.Lexer) []Link {
	depth := 0 // of parentheses, from that of loc( on
	for previous := ""; l.Kind != cursor.EOF; l.Next() {
		switch {
		case l.Is("(") && (depth > 0 || previous == "loc"):
			depth++
		case l.Is(")") && depth > 0:
			depth--
		case l.Kind == cursor.String && depth > 0:
			if link, ok := readLink(l); ok {
				links = append(links, link)
			}
		}
		previous = l.Text
	}
	return links
}

// readLink fails on a string with no line, which is a name and not a file.
func readLink(l cursor.Lexer) (Link, bool) {
	file, ok := cursor.Unquote(l.Text)
	link, nameEnd := Link{Span: source.Span{Start: l.Start, End: l.End()}, File: file}, l.End()
	for _, field := range [...]*int{&link.Line, &link.Column} {
		if l.Next(); !l.Is(":") {
			break
		}
		l.Next()
		number, err := strconv.ParseUint(l.Text, 10, 31)
		if err != nil {
			break
		}
		*field, link.Span.End = int(number), l.End()
	}
	return link, ok && link.Span.End > nameEnd
}
