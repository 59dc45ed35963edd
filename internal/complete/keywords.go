package complete

import (
	"slices"
	"strings"

	"irls/internal/cursor"
	"irls/internal/opdef"
)

// offerKeywords offers the words that the parser tried, and a separator together with the type that must follow it.
func (s *site) offerKeywords() {
	if s.lost {
		return
	}
	var form []opdef.Piece
	if s.def != nil {
		form = formOf(s.def, s.stmt.Generic)
	} else if s.stmt.Generic {
		form = new(opdef.Def).GenericForm()
	}
	var required, optional []string
	for _, word := range s.Words {
		switch {
		case word == "" || !isLetter(word[0]) || word == "loc" && s.typed == "":
		case spells(form, word, false):
			required = append(required, word)
		default:
			optional = append(optional, word)
		}
	}
	for _, word := range []string{":", "->", "to", "into"} {
		if slices.Contains(s.Words, word) && spells(form, word, true) && (len(required) == 0 || required[0] == word) {
			s.offerSeparated(word)
		}
	}
	for _, word := range append(required, optional...) {
		s.offer(Item{Kind: Keyword, Label: word})
	}
}

// spells reports whether a form has a keyword or a separator in its required text, or if asked also in the optional.
func spells(form []opdef.Piece, word string, evenIfOptional bool) bool {
	return slices.ContainsFunc(form, func(piece opdef.Piece) bool {
		return piece.Kind == opdef.Fixed && (evenIfOptional || !piece.Optional) &&
			slices.ContainsFunc(tokensOf(piece.Text), func(t token) bool { return t.Text == word })
	})
}

// offerSeparated offers a separator with the inferred type after it, if there is one.
func (s *site) offerSeparated(separator string) {
	if !s.endsLine || !strings.HasSuffix(s.header, " ") {
		return
	}
	prefix := separator + " "
	if later := s.after(prefix); later.wants(cursor.ASignature) {
		s.offerSignature(prefix)
	} else if later.wants(cursor.AType) {
		for _, text := range later.inferred(later.typeHole()) {
			s.offer(Item{Kind: Type, Label: prefix + text, Inferred: true})
		}
	}
}

// offerSignature offers a function type after a prefix: the types of the operands, and those of the results if they follow.
func (s *site) offerSignature(prefix string) {
	list := s.after(prefix + "(")
	uses, _ := list.annotated()
	if at := list.typeHole(); at.part != nil && s.stmt.Name == "func.call_indirect" && !s.stmt.Generic {
		uses = at.part.Operands
	}
	inputs := s.typesOf(uses...)
	if len(inputs) < len(uses) {
		return
	}
	text := prefix + "(" + s.spell(inputs...) + ") -> "
	arrow := s.after(text)
	results := arrow.inferred(arrow.typeHole())
	if len(results) == 0 && len(s.stmt.Bindings) == 0 && arrow.judge("()") != invalid {
		results = []string{"()"}
	} else if len(results) == 0 {
		results = []string{""}
	}
	for _, result := range results {
		s.offer(Item{Kind: Type, Label: strings.TrimSpace(text + result), Text: text + result, Inferred: true})
	}
}
