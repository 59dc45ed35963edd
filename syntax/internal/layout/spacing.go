package layout

import (
	"slices"
	"strings"

	"irls/internal/cursor"
	"irls/internal/ir"
)

// isOperator tells the signs of an affine expression or constraint from brackets, from the
// minus of a negative number and from the star of an unranked type.
func (w *writer) isOperator(t cursor.Token) bool {
	if t.Kind != cursor.Punct {
		return false
	}
	open := w.innermost().char
	switch t.Text {
	case ">":
		return open != '<'
	case "<":
		return w.tokens.Is("=")
	case "+", "-", "*":
		return !w.foreign && (open == '(' || open == '[') && endsOperand(w.prev)
	}
	return false
}

func endsOperand(t cursor.Token) bool {
	if t.Kind == cursor.Ident {
		return t.Text != "mod" && t.Text != "floordiv" && t.Text != "ceildiv"
	}
	return t.Kind == cursor.Value || t.Kind == cursor.Int || t.Kind == cursor.Hash || t.Text == ")"
}

// spaceBefore says what belongs between the previous token and t, which is on the same line.
func (w *writer) spaceBefore(t cursor.Token, operator bool) space {
	prev, open := w.prev, w.innermost()
	switch {
	case open.verbatim, prev.Kind == cursor.Bad, t.Kind == cursor.Bad, t.Start-prev.End() == 2 && w.mayDoubleBlank(t):
		return asIs
	case w.stmt.Kind == ir.OpStmt && t.Start <= w.stmt.Start+w.stmt.NameSpan.Start:
		return bindingSpace(prev.Text, t.Text)
	case strings.HasSuffix(prev.Text, "-") && isCloser(t.Text): // They could join into "->" or "#-}".
		return atMostOne
	case w.foreign && !open.builtin:
		return foreignSpace(prev.Text, t.Text)
	case t.Text == ",":
		return none
	case isOpener(prev.Text) && !w.operator, isCloser(t.Text) && !operator:
		return open.padding
	case t.Text == "=" && (prev.Text == "=" || w.operator): // == >= <=
		return none
	case open.char == 0 && w.mayOmitBlank(t):
		return atMostOne
	case t.Text == ":":
		return w.spaceBeforeColon()
	case prev.Text == ":" && t.Kind == cursor.Symbol: // @module::@function
		return atMostOne
	case prev.Text == "," && open.char == '<' && !open.builtin: // fastmath<nnan,ninf>
		return atMostOne
	case operator, w.operator, isSpaced(prev.Text), isSpaced(t.Text), prev.Text == ",", prev.Text == ":", t.Text == "{":
		return one
	case prev.Text == "-" && t.Kind != cursor.Hash:
		return none
	}
	return w.spaceBetweenWords(t)
}

func isSpaced(text string) bool { return text == "=" || text == "->" }

// bindingSpace lays out "%a, %b:2 = ".
func bindingSpace(prev, next string) space {
	if next == "," || next == ":" || prev == ":" {
		return none
	}
	return one
}

// foreignSpace holds the few rules that every dialect follows.
func foreignSpace(prev, next string) space {
	if prev == "," && next[0] == '%' || prev == "->" || next == "->" {
		return one
	}
	return atMostOne
}

func (w *writer) spaceBeforeColon() space {
	switch open := w.innermost(); {
	case w.prev.Text == ":", w.tokens.Is(":"):
		return atMostOne
	case open.char == 0 && w.stmt.Kind == ir.LabelStmt, w.prev.Text == "offset", w.prev.Text == "sizes", w.prev.Text == "strides":
		return none
	case open.char == 0, open.char == '{':
		return one
	case w.prev.Kind == cursor.Value:
		return open.colon
	}
	return atMostOne
}

// spaceBetweenWords covers names, literals and the outer side of brackets.
func (w *writer) spaceBetweenWords(t cursor.Token) space {
	switch prev := w.prev; {
	case t.Text == "(" && (prev.Kind == cursor.Label || prev.Kind == cursor.Symbol || w.stmt.Generic && w.afterName()):
		return none
	case w.stmt.Generic && len(w.brackets) == 0 && (t.Text == "<" || t.Text == "(") && isCloser(prev.Text):
		return one // before properties or regions
	case t.Text == "<" && slices.Contains(builtins, prev.Text):
		return none
	case t.Kind == cursor.Value, t.Kind == cursor.Symbol, t.Kind == cursor.Label, w.afterName() && t.Kind != cursor.Punct:
		return one
	case t.Kind == cursor.Ident && isCloser(prev.Text) && w.innermost().char != '<': // but vector<[4]xf32>
		return one
	}
	return atMostOne
}

func (w *writer) afterName() bool { return w.prev.End() == w.stmt.Start+w.stmt.NameSpan.End }
