package cursor

import (
	"strings"
	"unicode/utf8"

	"irls/internal/source"
)

// Lexer reads the tokens of a span of whole lines. Copying one forks it.
type Lexer struct {
	Token // the current one

	text     *source.Text
	limit    int32
	piece    string // the lines being read, which start at base
	base     int32
	at       int   // in piece, after the current token
	searched int32 // the end of the last line on which a closing quote was not found
}

// overread is how far past a token's end the lexer may look to find that end, as in "1.0e+x".
const overread = 3

const byteOrderMark = "\uFEFF"

// NewLexer returns a lexer at the first token of a span.
func NewLexer(text *source.Text, span source.Span) Lexer {
	l := Lexer{text: text, limit: span.End}
	l.load(span.Start)
	if strings.HasPrefix(l.piece[l.at:], byteOrderMark) && span.Start == 0 {
		l.at += len(byteOrderMark)
	}
	l.scan(true)
	return l
}

func (l *Lexer) load(offset int32) {
	l.piece, l.base = l.text.Piece(offset)
	l.piece = l.piece[:min(int32(len(l.piece)), l.limit-l.base)]
	l.at = int(offset - l.base)
}

// seek goes to the first token after an offset that lies inside a line with the given indentation.
func (l *Lexer) seek(offset, indent int32) {
	if offset < l.base || int(offset-l.base) > len(l.piece) {
		l.load(offset)
	}
	l.at, l.Indent = int(offset-l.base), indent
	l.scan(false)
}

// Next moves to the next token.
func (l *Lexer) Next() { l.scan(false) }

// Is reports whether the current token is this keyword or punctuation.
func (l *Lexer) Is(text string) bool { return l.Text == text }

func (l *Lexer) scan(lineStart bool) {
	s, i := l.piece, l.at
	line := i
	for {
		if i == len(s) {
			end := l.base + int32(i)
			if end >= l.limit {
				l.at, l.Token = i, Token{Start: end, LineStart: true}
				return
			}
			l.load(end)
			s, i, line = l.piece, 0, 0
		}
		if c := s[i]; c == '\n' {
			i++
			lineStart, line = true, i
		} else if is(c, blank) {
			i++
		} else if c == '/' && strings.HasPrefix(s[i:], "//") {
			i += commentLength(s[i:])
		} else {
			break
		}
	}
	if l.LineStart = lineStart; lineStart {
		l.Indent = int32(i - line)
	}
	l.Kind, l.at = scanToken(s, i)
	l.Text, l.Start = s[i:l.at], l.base+int32(i)
	if l.Kind == Bad && strings.HasSuffix(l.Text, `"`) {
		rest, _, _ := strings.Cut(s[l.at:], "\n")
		l.searched = l.End() + int32(len(rest)) + 1
	}
}

func commentLength(s string) int {
	if end := strings.IndexAny(s, "\r\n"); end >= 0 {
		return end
	}
	return len(s)
}

var sigils = [256]Kind{'%': Value, '^': Label, '#': Hash, '!': Bang}

func scanToken(s string, i int) (Kind, int) {
	switch c := s[i]; {
	case is(c, letter):
		return Ident, skip(s, i+1, identPart)
	case is(c, digit):
		return scanNumber(s, i)
	case c == '"':
		return scanString(s, i, String)
	case c == '-' && strings.HasPrefix(s[i:], "->"):
		return Punct, i + 2
	case c == '{' && strings.HasPrefix(s[i:], "{-#"), c == '#' && strings.HasPrefix(s[i:], "#-}"), c == '.' && strings.HasPrefix(s[i:], "..."):
		return Punct, i + 3
	case is(c, punctuation):
		return Punct, i + 1
	case sigils[c] != EOF && peekIs(s, i+1, digit):
		return sigils[c], skip(s, i+1, digit)
	case sigils[c] != EOF && peekIs(s, i+1, namePart):
		return sigils[c], skip(s, i+1, namePart)
	case c == '@' && peekIs(s, i+1, letter):
		return Symbol, skip(s, i+1, identPart)
	case strings.HasPrefix(s[i:], `@"`):
		return scanString(s, i+1, Symbol)
	}
	_, size := utf8.DecodeRuneInString(s[i:])
	return Bad, i + size
}

func scanNumber(s string, i int) (Kind, int) {
	if strings.HasPrefix(s[i:], "0x") && peekIs(s, i+2, hexDigit) {
		return Int, skip(s, i+2, hexDigit)
	}
	if i = skip(s, i, digit); i == len(s) || s[i] != '.' {
		return Int, i
	}
	if i = skip(s, i+1, digit); i < len(s) && s[i]|0x20 == 'e' {
		exponent := i + 1
		if exponent < len(s) && (s[exponent] == '+' || s[exponent] == '-') {
			exponent++
		}
		if peekIs(s, exponent, digit) {
			i = skip(s, exponent, digit)
		}
	}
	return Float, i
}

// scanString searches rather than loops, because one string may hold megabytes of weights.
func scanString(s string, open int, kind Kind) (Kind, int) {
	for i := open + 1; ; {
		text, _, closed := strings.Cut(s[i:], `"`)
		if !closed || strings.Contains(text, "\n") {
			return Bad, i // The quote is the likely slip, so what follows it is read as code.
		}
		i += len(text) + 1
		if backslashes := len(text) - len(strings.TrimRight(text, `\`)); backslashes%2 == 0 {
			return kind, i
		}
	}
}

type class uint8

const (
	blank class = 1 << iota
	letter
	digit
	hexDigit
	identPart
	namePart
	punctuation
)

var classes = func() (table [256]class) {
	const letters, digits = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_", "0123456789"
	for class, members := range map[class]string{
		blank:       " \t\r\x00",
		letter:      letters,
		digit:       digits,
		hexDigit:    digits + "abcdefABCDEF",
		identPart:   letters + digits + "$.",
		namePart:    letters + digits + "$.-",
		punctuation: "()[]{}<>,:=+-*?|/",
	} {
		for _, c := range []byte(members) {
			table[c] |= class
		}
	}
	return table
}()

func is(c byte, class class) bool { return classes[c]&class != 0 }

func peekIs(s string, i int, class class) bool { return i < len(s) && is(s[i], class) }

func skip(s string, i int, class class) int {
	for i < len(s) && is(s[i], class) {
		i++
	}
	return i
}

// BraceBalance returns how many more braces some whole lines open than they close.
// It searches and counts rather than loops, since a parse cannot start before it ends.
func BraceBalance(lines string) (balance int) {
	quote, comment := -1, -1 // the next of each
	for i := 0; i < len(lines); {
		if quote < i {
			quote = indexFrom(lines, i, `"`)
		}
		if comment < i {
			comment = indexFrom(lines, i, "//")
		}
		code := lines[i:min(quote, comment)]
		balance += strings.Count(code, "{") - strings.Count(code, "}")
		if quote < comment {
			_, i = scanString(lines, quote, String)
		} else {
			i = comment + commentLength(lines[comment:])
		}
	}
	return balance
}

// indexFrom returns where a text next occurs in s, or else the length of s.
func indexFrom(s string, start int, text string) int {
	before, _, _ := strings.Cut(s[start:], text)
	return start + len(before)
}
