package workspace

import (
	"irls/internal/cursor"
	"irls/internal/ir"
	"irls/internal/source"
)

// Completion is something that could be written at a place.
type Completion struct {
	Label, Detail, Doc string
	Span               source.Span // that it replaces: the word at the cursor, which may be empty
	Text               string
	Snippet            string // Text with placeholders such as ${1:256}
}

// A site is the place where something is being typed. Its op is often broken, so it goes by tokens.
type site struct {
	op     *ir.Op
	before []cursor.Token // from the start of op up to the word
	word   source.Span
	after  cursor.Token
}

// completers each know one kind of thing that can be typed, and return nothing where it cannot be.
var completers = []func(site) []Completion{completeSteering}

// Complete returns what could be written at an offset.
func (d *Document) Complete(offset int32) (completions []Completion, err error) {
	defer catchBug(&err)
	if at, ok := d.siteAt(offset); ok {
		for _, complete := range completers {
			completions = append(completions, complete(at)...)
		}
	}
	return completions, nil
}

// siteAt fails between statements, in a comment, and inside any token that is not a bare word.
func (d *Document) siteAt(offset int32) (site, bool) {
	last := offset - 1 // An unfinished op ends before the blanks that the cursor has passed.
	for last >= 0 && d.text.Slice(source.Span{Start: last, End: last + 1})[0] <= ' ' {
		last--
	}
	if last < 0 {
		return site{}, false
	}
	op, _ := d.At(last)
	if op == nil || inRegion(op, last) && inRegion(op, offset) {
		return site{}, false
	}
	at := site{op: op, word: source.Span{Start: offset, End: offset}}
	lexer := cursor.NewLexer(d.text, source.Span{Start: op.Offset(), End: d.text.Len()})
	for ; lexer.Kind != cursor.EOF && lexer.Start <= offset; lexer.Next() {
		if lexer.Kind == cursor.Ident && offset <= lexer.End() {
			at.word = source.Span{Start: lexer.Start, End: lexer.End()}
			lexer.Next()
			at.after = lexer.Token
			return at, offset == at.word.Start || at.word.Start <= last
		}
		if lexer.Start == offset {
			break
		}
		at.before = append(at.before, lexer.Token)
	}
	at.after = lexer.Token
	return at, len(at.before) > 0 && at.before[len(at.before)-1].End() == last+1
}

// startsEntry reports whether the word is the name of an entry in one of the op's own dictionaries.
func (s site) startsEntry() bool {
	var open []int // the positions of the brackets that are not closed yet
	for i, token := range s.before {
		switch token.Text {
		case "{", "[", "(", "<":
			open = append(open, i)
		case "}", "]", ")":
			open = open[:max(len(open)-1, 0)]
		case ">": // In a set's constraint it compares.
			if len(open) > 0 && s.before[open[len(open)-1]].Text == "<" {
				open = open[:len(open)-1]
			}
		}
	}
	if len(open) != 1 || open[0] == 0 || s.before[open[0]].Text != "{" {
		return false
	}
	opener, previous := s.before[open[0]-1].Text, s.before[len(s.before)-1].Text
	holdsOp := opener == "linalg.map" || opener == "linalg.reduce" // as in linalg.map { arith.addf }
	return !holdsOp && (previous == "{" || previous == ",")
}
