package layout

import (
	"slices"
	"strings"

	"irls/internal/cursor"
	"irls/internal/ir"
)

// A bracket is one that is open in the current statement.
type bracket struct {
	char     byte
	indent   int   // of its line
	padding  space // just inside it, at both ends
	colon    space // between a value in it and its type
	verbatim bool  // Only its lines move: people align the numbers of a dense<...> by hand.
	builtin  bool  // It holds the parameters of a builtin type or attribute.
}

var builtins = []string{"tensor", "memref", "vector", "complex", "tuple", "strided", "array", "affine_map", "affine_set"}

func isOpener(text string) bool { return len(text) == 1 && strings.Contains("([{<", text) }
func isCloser(text string) bool { return len(text) == 1 && strings.Contains(")]}>", text) }

// innermost returns the zero bracket if none is open.
func (w *writer) innermost() bracket {
	if len(w.brackets) == 0 {
		return bracket{}
	}
	return w.brackets[len(w.brackets)-1]
}

func (w *writer) passBracket(t cursor.Token) {
	if isOpener(t.Text) {
		w.brackets = append(w.brackets, w.open(t))
	} else if isCloser(t.Text) && len(w.brackets) > 0 {
		w.brackets = w.brackets[:len(w.brackets)-1]
	}
}

func (w *writer) open(t cursor.Token) bracket {
	b := bracket{char: t.Text[0], indent: w.line.new, padding: none, colon: atMostOne, verbatim: w.innermost().verbatim}
	switch name := w.prev.Text; {
	case b.char == '<':
		b.builtin = slices.Contains(builtins, name)
		b.verbatim = b.verbatim || w.foreign && !b.builtin || name == "dense" || name == "sparse"
	case b.char == '{' && !w.atEntry():
		b.padding = atMostOne // as in linalg.reduce { arith.addf }
	case name == "loc":
		b.verbatim = true
	case w.stmt.Kind == ir.LabelStmt, w.prev.Kind == cursor.Symbol && w.stmt.Has(ir.Symbol):
		b.colon = none
	case w.prev.Kind == cursor.Label, name == "ins", name == "outs":
		b.colon = one
	}
	return b
}

// atEntry reports whether the next tokens can only start a dictionary.
func (w *writer) atEntry() bool {
	fork := w.tokens
	fork.Next()
	return (w.tokens.Kind == cursor.Ident || w.tokens.Kind == cursor.String) && (fork.Is("=") || fork.Is(","))
}

// A seal holds the open brackets of a dialect's <...>, whose blanks MLIR keeps as part of
// the value. It outlasts a statement, because an unknown op may seem to end inside one.
type seal []byte

func (s *seal) pass(prev, t cursor.Token) {
	switch n := len(*s); {
	case n == 0:
		if t.Text == "<" && (prev.Kind == cursor.Hash || prev.Kind == cursor.Bang) && prev.End() == t.Start {
			*s = append(*s, '<')
		}
	case isOpener(t.Text):
		*s = append(*s, t.Text[0])
	case isCloser(t.Text) && (t.Text != ">" || (*s)[n-1] == '<'):
		*s = (*s)[:n-1]
	}
}
