package cursor

import (
	"strings"

	"irls/internal/ir"
)

// Memo remembers what spellings have meant, so that each is parsed once. It holds only
// those that are correct and read no alias. It serves one goroutine at a time.
type Memo struct {
	types      table[*ir.Type]
	attrs      table[ir.Attr]
	subscripts table[subscripts]
}

const memoEntries = 1 << 14

type table[V any] map[string]V

func (t *table[V]) put(spelling string, value V) {
	if *t == nil || len(*t) == memoEntries {
		*t = table[V]{}
	}
	(*t)[strings.Clone(spelling)] = value
}

// spelling returns the text from the current token to the bracket that closes the first one
// opened. It returns "" unless that text is short, on one line, and free of comments,
// aliases and dictionaries. A bracket in a string may mislead it, which only costs a miss.
func (c *Cursor) spelling(open, closer byte) string {
	rest, depth := c.rest(), 0
	// A level takes at least two bytes, so what is found cannot nest too deeply for this place.
	for i := range min(len(rest), 2*(MaxDepth-c.depth-1)) {
		switch rest[i] {
		case open:
			depth++
		case closer:
			if closer == '>' && i > 0 && (rest[i-1] == '-' || strings.HasPrefix(rest[i:], ">=")) {
				continue
			}
			if depth--; depth == 0 {
				return rest[:i+1]
			}
		case '\n', '/', '#', '!', '{', '}':
			return ""
		}
	}
	return ""
}

// memoized returns what parse gives for the keyword<...> or [...] at the cursor, from the table if it can.
func memoized[V any](c *Cursor, t *table[V], parse func(*Cursor) V) V {
	open, closer := byte('<'), byte('>')
	if c.Is("[") {
		open, closer = '[', ']'
	}
	spelling := c.spelling(open, closer)
	if value, ok := (*t)[spelling]; ok && !c.Stmt.Broken {
		c.consume(len(spelling))
		return value
	}
	end := c.Start + int32(len(spelling))
	value := parse(c)
	if spelling != "" && c.Previous.End() == end && !c.Stmt.Broken && len(c.Stmt.Findings) == 0 {
		t.put(spelling, value)
	}
	return value
}
