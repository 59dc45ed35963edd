package translate

import (
	"strings"

	"irls/internal/ir"
)

// A quote is made from at most longestSource bytes, and has at most longestQuote.
const (
	longestSource = 600
	longestQuote  = 90
)

// line returns the line that op starts on, and notes its text for comments.
func (u *unit) line(op *ir.Op) int {
	if line, ok := u.lines[op]; ok {
		return line
	}
	offset := op.Offset()
	before, _ := u.program.Text().Position(offset)
	line := int(before) + 1
	if _, ok := u.module.Quotes[line]; !ok && !u.partial {
		piece, start := u.program.Text().Piece(offset)
		rest := piece[offset-start:]
		text, _, _ := strings.Cut(rest[:min(len(rest), longestSource)], "\n")
		u.module.Quotes[line] = quote(text)
	}
	u.lines[op] = line
	return line
}

// quote shortens a line of MLIR to what a reader knows it by: it leaves out types, attributes and comments.
func quote(text string) string {
	var kept []byte
	for i := 0; i < len(text); i++ {
		rest := text[i:]
		switch {
		case strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, " -> ") || strings.HasPrefix(rest, " loc("):
			i = len(text)
		case strings.HasPrefix(rest, " : "):
			i += closing(rest) - 1
		case strings.HasPrefix(rest, " {") && !strings.HasPrefix(rest, " { "):
			i += closing(rest[2:]) + 2
		default:
			kept = append(kept, text[i])
		}
	}
	if len(kept) > longestQuote {
		kept = append(kept[:longestQuote], "..."...)
	}
	return strings.TrimSpace(strings.ToValidUTF8(string(kept), ""))
}

// closing returns the position of the first bracket in text that nothing in it opens, or else its length.
func closing(text string) int {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			if depth--; depth < 0 {
				return i
			}
		}
	}
	return len(text)
}
