package complete

import (
	"slices"
	"strings"

	"irls/internal/cursor"
)

// The parser takes in an affine expression as a whole, and so does not tell what it wants inside.

var affineOperators = []string{"floordiv", "ceildiv", "mod"}

// offerInMap offers the inputs of an affine map or set, or the operators. It reports whether the site is in one.
func (s *site) offerInMap() bool {
	opener := s.opener()
	for opener > 0 && s.tokens[opener-1].Text != "affine_map" && s.tokens[opener-1].Text != "affine_set" {
		opener = s.tokens[opener].opener
	}
	if opener <= 0 {
		return false
	}
	inside := s.tokens[opener+1:]
	arrow := slices.IndexFunc(inside, func(t token) bool { return t.Text == "->" || t.Text == ":" })
	if arrow < 0 || s.opener() == opener || s.offerAffineOperators() {
		return true
	}
	for _, t := range inside[:arrow] {
		if t.Kind == cursor.Ident && t.opener > opener {
			role := "dimension"
			if s.tokens[t.opener].Text == "[" {
				role = "symbol"
			}
			s.offer(Item{Kind: Value, Label: t.Text, Detail: role})
		}
	}
	return true
}

// offerInSubscripts offers the keywords for an expression over values, as in affine.load %m[%i floordiv 2].
func (s *site) offerInSubscripts() {
	if !s.Subscripted || s.offerAffineOperators() || s.back(2) == "symbol" {
		return
	}
	s.offer(Item{Kind: Keyword, Label: "symbol", Snippet: "symbol(${1:%value})", isHead: true})
}

// offerAffineOperators reports whether an operand ends just before the site, so that only they can follow.
func (s *site) offerAffineOperators() bool {
	last := s.tokens[len(s.tokens)-1]
	isName := last.Kind == cursor.Ident && !slices.Contains(affineOperators, last.Text)
	if !isName && last.Kind != cursor.Int && last.Kind != cursor.Value && last.Text != ")" {
		return false
	}
	if strings.HasSuffix(s.header, " ") { // Otherwise one would join the operand.
		for _, operator := range affineOperators {
			s.offer(Item{Kind: Keyword, Label: operator})
		}
	}
	return true
}
