package highlight

import (
	"strings"

	"irls/internal/cursor"
	"irls/internal/source"
)

// line is what the words so far on a line say about the next.
type line struct {
	prev     cursor.Token
	brackets []setting
}

// A setting is what the words inside a bracket are about.
type setting uint8

const (
	inCode setting = iota
	inDictionary
	inShape
	inAffine
	inParameters // any other <...>
)

func (l *line) setting() setting {
	if len(l.brackets) == 0 {
		return inCode
	}
	return l.brackets[len(l.brackets)-1]
}

// paint emits a token that has no mark.
func (p *painter) paint(t cursor.Token) {
	if p.setting() == inShape && (isSize(t) || t.Kind == cursor.Ident && t.Text[0] == 'x' && p.prev.Text == "]") {
		p.paintShape(t)
		return
	}
	if class := p.classify(t); class != plain {
		p.emit(Token{Span: source.Span{Start: t.Start, End: t.End()}, Class: class})
	}
	p.prev = t
}

// follows reports whether some punctuation is next on this line.
func (p *painter) follows(text string) bool { return !p.tokens.LineStart && p.tokens.Is(text) }

func (p *painter) classify(t cursor.Token) Class {
	switch t.Kind {
	case cursor.Value:
		if p.parameters[t.Text] > 0 {
			return Parameter
		}
		return Value
	case cursor.Label:
		return Block
	case cursor.Symbol:
		return Symbol
	case cursor.Bang:
		return Type
	case cursor.Hash:
		return p.classifyHash(t)
	case cursor.Int, cursor.Float:
		return Number
	case cursor.String:
		return String
	case cursor.Ident:
		return p.classifyWord(t)
	case cursor.Punct:
		return p.passPunctuation(t.Text)
	}
	if strings.HasSuffix(t.Text, `"`) {
		return String
	}
	return plain
}

func (p *painter) classifyHash(t cursor.Token) Class {
	switch {
	case p.prev.Kind == cursor.Value && p.prev.End() == t.Start: // %pair#1
		return Number
	case strings.Contains(t.Text, ".") || p.follows("<") && p.tokens.Start == t.End():
		return Attribute
	}
	return Alias
}

func (p *painter) classifyWord(t cursor.Token) Class {
	word, setting := t.Text, p.setting()
	switch {
	case word == "mod", word == "floordiv", word == "ceildiv", word == "true", word == "false":
		return Keyword
	case setting == inAffine:
		return Dimension
	case p.follows("="), setting == inDictionary && (p.prev.Text == "{" || p.prev.Text == ",") && (p.follows(",") || p.follows("}")):
		return Key
	case namesType(t):
		return Type
	case setting == inParameters && p.follows(":"):
		return Key
	case setting == inParameters && !p.follows("<") && !p.follows("("):
		return Case
	}
	return Keyword
}

func namesType(t cursor.Token) bool {
	c := cursor.Cursor{Lexer: cursor.Lexer{Token: t}}
	return c.AtType()
}

func (p *painter) passPunctuation(text string) Class {
	switch text {
	case "<":
		if !p.follows("=") {
			p.brackets = append(p.brackets, settingAfter(p.prev.Text))
		}
	case "{":
		p.brackets = append(p.brackets, inDictionary)
	case "(", "[":
		p.brackets = append(p.brackets, p.setting())
	case ">", ")", "]", "}":
		if compares := text == ">" && p.setting() == inAffine && p.follows("="); !compares && len(p.brackets) > 0 {
			p.brackets = p.brackets[:len(p.brackets)-1]
		}
	case "?":
		return Number
	case "->", "+", "-", "*":
		return Operator
	case "{-#", "#-}":
		return Keyword
	}
	return plain
}

func settingAfter(name string) setting {
	switch {
	case name == "tensor", name == "memref", name == "vector", strings.HasPrefix(name, "!"):
		return inShape
	case name == "affine_map", name == "affine_set":
		return inAffine
	}
	return inParameters
}

// paintShape splits "4x?xf32" into its sizes and its element type, which the lexer does not.
func (p *painter) paintShape(t cursor.Token) {
	const sizes = "0123456789x?*"
	start, rest := t.Start, strings.TrimLeft(t.Text, sizes)
	for rest == "" && p.tokens.Start == t.End() && (isSize(p.tokens.Token) || p.tokens.Kind == cursor.Ident) {
		t, rest = p.tokens.Token, strings.TrimLeft(p.tokens.Text, sizes)
		p.tokens.Next()
	}
	split := t.End() - int32(len(rest))
	p.emit(Token{Span: source.Span{Start: start, End: split}, Class: Number})
	if rest != "" {
		p.emit(Token{Span: source.Span{Start: split, End: t.End()}, Class: Type})
	}
	p.prev = t
}

func isSize(t cursor.Token) bool { return t.Kind == cursor.Int || t.Text == "?" || t.Text == "*" }

// comments emits those between the previous token and an offset.
func (p *painter) comments(end int32) {
	at := p.prev.End()
	if end-at < int32(len("//")) {
		return
	}
	for gap := p.text.Slice(source.Span{Start: at, End: end}); ; {
		start := strings.Index(gap, "//")
		if start < 0 {
			return
		}
		stop := len(gap)
		if n := strings.IndexAny(gap[start:], "\r\n"); n >= 0 {
			stop = start + n
		}
		p.emit(Token{Span: source.Span{Start: at + int32(start), End: at + int32(stop)}, Class: Comment})
		gap, at = gap[stop:], at+int32(stop)
	}
}
