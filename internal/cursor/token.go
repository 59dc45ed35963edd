package cursor

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// Kind classifies a token.
type Kind uint8

// The kinds of token.
const (
	EOF    Kind = iota
	Ident       // arith.addf, f32
	Value       // %a
	Label       // ^bb0
	Symbol      // @f, @"f"
	Hash        // #map, #1
	Bang        // !gpu.async.token
	Int
	Float
	String
	Punct
	Bad // a character that MLIR does not use, or a string that does not end
)

// Token is a word of the text.
type Token struct {
	Text      string
	Start     int32 // from the start of the file
	Indent    int32 // of the token's line, in bytes
	Kind      Kind
	LineStart bool // first on its line
}

// End returns the offset after the token.
func (t *Token) End() int32 { return t.Start + int32(len(t.Text)) }

// Describe names the token for a message.
func (t *Token) Describe() string {
	const longest = 40
	switch r, _ := utf8.DecodeRuneInString(t.Text); {
	case t.Kind == EOF:
		return "the end of the file"
	case t.Kind == Bad && r == '"':
		return "a string with no closing quote"
	case t.Kind == Bad && r == utf8.RuneError:
		return "a byte that is not UTF-8"
	case t.Kind == Bad && (r < ' ' || r > '~'):
		return "the character " + strconv.QuoteRuneToASCII(r) + ", which MLIR allows only in strings and comments"
	case len(t.Text) > longest:
		return "'" + strings.ToValidUTF8(t.Text[:longest], "") + "...'"
	}
	return "'" + t.Text + "'"
}

// Unquote decodes a string token. It fails on an escape that MLIR does not have.
func Unquote(quoted string) (string, bool) {
	text := quoted[1 : len(quoted)-1]
	if !strings.Contains(text, `\`) {
		return text, true
	}
	var b strings.Builder
	for {
		plain, rest, escaped := strings.Cut(text, `\`)
		b.WriteString(plain)
		if !escaped {
			return b.String(), true
		}
		if i := strings.IndexByte(`"\nt`, rest[0]); i >= 0 {
			b.WriteByte("\"\\\n\t"[i])
			text = rest[1:]
			continue
		}
		if len(rest) < 2 || !is(rest[0], hexDigit) || !is(rest[1], hexDigit) {
			return "", false
		}
		code, _ := strconv.ParseUint(rest[:2], 16, 8)
		b.WriteByte(byte(code))
		text = rest[2:]
	}
}
