// Package complete tells what could be written at a place in a file. It runs the real parser of the
// statement up to the cursor, and asks what that looked for next. Invariants:
//   - No op has a second grammar here, so a new op completes as soon as it is declared.
//   - A list has at most [Limit] items, the likeliest first.
//   - It parses one statement, without its regions, and never changes the program.
//   - Nothing here knows the protocol, beyond the notation of snippets.
package complete

import (
	"cmp"
	"slices"
	"strings"

	"irls/internal/cursor"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/source"
)

// Limit is the most items in a list.
const Limit = 200

// List is what could be written at a place.
type List struct {
	Span       source.Span // that an item replaces: the word at the cursor, which may be empty
	Items      []Item
	Incomplete bool // A longer word may match items that were left out.
}

// Item is one thing that could be written.
type Item struct {
	Kind               Kind
	Label, Detail, Doc string
	Text               string
	Snippet            string // Text with placeholders such as ${1:256}; empty if it has none
	Beyond             int32  // bytes after the list's span that it replaces too: the <...> of the type or attribute that is there
	Inferred           bool   // The text so far determines it.

	isHead bool        // Parameters may follow its label, in brackets.
	finish func(*Item) // fills in what is worth computing only for an item that makes the list
	match  match
}

// Kind says what an item is.
type Kind uint8

// The kinds of item.
const (
	Op Kind = iota
	Value
	Block
	Symbol
	Alias
	Type
	Keyword
	AttrName
	AttrValue
)

// At returns what could be written at an offset of a program.
func At(program ir.Program, language *opdef.Language, offset int32) List {
	s := siteAt(program, language, offset)
	if s == nil || s.typed != "" && isDigit(s.typed[0]) {
		return List{}
	}
	if s.header != "" {
		s.offerContinuations()
	}
	if s.startsStatement || s.atOpName {
		s.offerOps()
	}
	return s.list()
}

func (s *site) offerContinuations() {
	if s.offerInMap() {
		return
	}
	if s.wants(cursor.ASignature) {
		s.offerSignature("")
	}
	if s.wants(cursor.AnEntry) {
		s.offerEntries()
	}
	if s.wants(cursor.ABlock) {
		s.offerBlocks()
	}
	if s.wants(cursor.ASymbol) {
		s.offerSymbols()
	}
	if at, ok := s.valueHole(); ok {
		s.offerValues(at)
	}
	if s.wants(cursor.AnAttr) {
		s.offerAttrs()
	} else if s.wants(cursor.AType) {
		s.offerTypes()
	}
	s.offerKeywords()
	s.offerInSubscripts()
	s.offerPayloads()
	s.offerLocations()
	if len(s.items) == 0 && strings.HasPrefix(s.typed, "#") { // A few forms take an alias where they ask for a bracket.
		s.offerAttrAliases(func(ir.Attr) bool { return true })
	}
}

// offer adds an item behind the likelier ones, if it matches what has been typed.
func (s *site) offer(item Item) {
	if item.match = matchOf(s.typed, item.Label); item.match == noMatch || s.counts[item.match] > Limit || s.offered[item.Label] {
		return
	}
	item.Text = cmp.Or(item.Text, item.Label)
	s.items, s.offered[item.Label] = append(s.items, item), true
	s.counts[item.match]++
}

func (s *site) list() List {
	slices.SortStableFunc(s.items, func(a, b Item) int { return cmp.Compare(a.match, b.match) })
	list := List{Span: s.word, Items: s.items[:min(len(s.items), Limit)], Incomplete: len(s.items) > Limit}
	after := textAfter(s.program.Text(), s.word.End)
	parameters := lengthOfParameters(after)
	for i := range list.Items {
		item := &list.Items[i]
		if item.finish != nil {
			item.finish(item)
		}
		switch {
		case s.word.Empty():
		case item.isHead && (strings.HasPrefix(after, "<") || strings.HasPrefix(after, "(")):
			item.Snippet = "" // It takes over those that are there.
		case item.Kind == Type || item.Kind == AttrValue || item.Kind == Alias:
			item.Beyond = parameters
		}
		if item.Kind == Type && s.word.Empty() && s.needsSpace() {
			if item.Text = " " + item.Text; item.Snippet != "" {
				item.Snippet = " " + item.Snippet
			}
		}
	}
	return list
}

func (s *site) needsSpace() bool {
	return strings.HasSuffix(s.header, ":") || strings.HasSuffix(s.header, "->") || strings.HasSuffix(s.header, ",")
}

// match says how well a label fits what has been typed, the best first. Each way holds for any
// shorter word too, so that an editor can narrow a complete list by itself.
type match uint8

const (
	wholeMatch match = iota
	prefixMatch
	partMatch
	scatteredMatch
	noMatch
)

func matchOf(typed, label string) match {
	if rest, ok := strings.CutPrefix(label, typed); ok && rest == "" {
		return wholeMatch
	} else if ok {
		return prefixMatch
	}
	const lowerCase = 0x20
	found := 0
	for i := 0; i < len(label) && found < len(typed); i++ {
		if label[i] == typed[found] || isLetter(label[i]) && label[i]^lowerCase == typed[found] {
			found++
		}
	}
	switch {
	case found < len(typed):
		return noMatch
	case strings.Contains(label, typed):
		return partMatch
	}
	return scatteredMatch
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }
