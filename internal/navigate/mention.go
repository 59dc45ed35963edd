package navigate

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strconv"
	"strings"

	"irls/internal/cursor"
	"irls/internal/ir"
	"irls/internal/source"
)

// mention is a token that is a name, whether or not anything defines it.
type mention struct {
	kind Kind
	name string // as in [Entity]
	span source.Span
	op   *ir.Op // the innermost statement that holds it

	number int32    // the 1 of %r#1
	end    int32    // after that number
	path   []string // of a symbol: a and b for the @b of @a::@b
}

func (r *resolver) mentionAt(offset int32) (mention, bool) {
	if p, ok := r.passageAt(offset); ok {
		for m := range r.mentions(p) {
			if offset < m.end {
				return m, m.span.Start <= offset
			}
		}
	}
	return mention{}, false
}

// mentions yields the names in a passage.
func (r *resolver) mentions(p passage) iter.Seq[mention] {
	return func(yield func(mention) bool) {
		var before [3]cursor.Token // the nearest first
		var path []string
		for l := cursor.NewLexer(r.text, p.span); l.Kind != cursor.EOF; l.Next() {
			m := mention{name: l.Text, span: source.Span{Start: l.Start, End: l.End()}, op: p.op}
			switch {
			case l.Kind == cursor.Value:
				m.kind, m.number = Value, takeResultNumber(&l)
			case l.Kind == cursor.Label:
				m.kind = Block
			case l.Kind == cursor.Symbol, l.Kind == cursor.String && before[0].Text == "=" && strings.Trim(before[1].Text, `"`) == "sym_name":
				if before[0].Text != ":" || before[1].Text != ":" || before[2].Kind != cursor.Symbol {
					path = nil
				}
				name, _ := symbolName(l.Text)
				path = append(path, name)
				m.kind, m.name, m.path = Symbol, "@"+name, path
			case (l.Kind == cursor.Hash || l.Kind == cursor.Bang) && isAlias(l):
				m.kind = Alias
			default:
				m.name = ""
			}
			if m.end = l.End(); m.name != "" && !yield(m) {
				return
			}
			before = [3]cursor.Token{l.Token, before[0], before[1]}
		}
	}
}

// takeResultNumber moves from %r to the #1 after it, if there is one.
func takeResultNumber(l *cursor.Lexer) int32 {
	fork := *l
	if fork.Next(); fork.Kind != cursor.Hash {
		return 0
	}
	number, err := strconv.ParseUint(fork.Text[1:], 10, 31)
	if err != nil {
		return 0
	}
	*l = fork
	return int32(number)
}

// isAlias tells #a from #dialect.name and #dialect<...>.
func isAlias(l cursor.Lexer) bool {
	name := l.Token
	l.Next()
	return !strings.Contains(name.Text, ".") && (!l.Is("<") || l.Start > name.End())
}

// symbolName decodes @f, @"f" or "f". It fails on an unknown escape.
func symbolName(token string) (string, bool) {
	name := strings.TrimPrefix(token, "@")
	if name[0] == '"' {
		return cursor.Unquote(name)
	}
	return name, true
}

// search returns the mentions of a name in a span, in the order of the text.
func (r *resolver) search(ctx context.Context, name string, within source.Span) ([]mention, error) {
	if name[0] != '@' {
		return r.mentionsOf(ctx, name, r.passagesWith(ctx, name, within))
	}
	// A symbol has many spellings.
	return r.mentionsOf(ctx, name, append(r.passagesWith(ctx, "@", within), r.passagesWith(ctx, "sym_name", within)...))
}

// mentionsOf takes passages in any order, and with repeats.
func (r *resolver) mentionsOf(ctx context.Context, name string, in []passage) (found []mention, err error) {
	slices.SortFunc(in, func(a, b passage) int { return cmp.Compare(a.span.Start, b.span.Start) })
	for _, p := range slices.Compact(in) {
		if ctx.Err() != nil {
			break
		}
		for m := range r.mentions(p) {
			if m.name == name {
				found = append(found, m)
			}
		}
	}
	return found, ctx.Err()
}
