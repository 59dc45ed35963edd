package complete

import (
	"regexp"
	"strings"

	"irls/internal/cursor"
	"irls/internal/source"
)

// longest is the most bytes of a line or a statement that are read. Only weights make one longer.
const longest = 256 << 10

var (
	wordRest    = regexp.MustCompile(`^[\w$.]*(#\d+)?`)
	quotedStart = regexp.MustCompile(`^"[\w.]*$`)
	quotedRest  = regexp.MustCompile(`^[\w.]*"?`)
	lineEnd     = regexp.MustCompile(`^[ \t]*($|[\r\n}]|//)`)
	dimension   = regexp.MustCompile(`^x(\d+x)*`)
)

// wordAt returns the name that an offset touches from the right, or else the empty span there, and
// the first token of its line. A name in quotes includes them. It fails in a comment, or in any other string.
func wordAt(text *source.Text, offset int32) (word source.Span, first cursor.Token, ok bool) {
	_, column := text.Position(offset)
	if column > longest {
		return word, first, false
	}
	line := source.Span{Start: offset - column, End: offset}
	tokens := tokenize(text, line)
	for _, t := range tokens {
		if t.Kind == cursor.Bad && strings.HasSuffix(t.Text, `"`) {
			word = source.Span{Start: t.Start, End: offset + int32(len(quotedRest.FindString(textAfter(text, offset))))}
			return word, tokens[0].Token, quotedStart.MatchString(text.Slice(source.Span{Start: t.Start, End: offset}))
		}
		line.Start = t.End()
	}
	word = source.Span{Start: offset, End: offset}
	if len(tokens) == 0 {
		first = cursor.Token{Start: offset, Indent: column}
	} else {
		first = tokens[0].Token
	}
	if gap := text.Slice(line); gap != "" || len(tokens) == 0 {
		return word, first, !strings.Contains(gap, "//")
	}
	last := tokens[len(tokens)-1]
	if last.Kind == cursor.Punct {
		return word, first, true
	}
	word.Start = last.Start
	word.End += int32(len(wordRest.FindString(textAfter(text, offset))))
	if n := len(tokens); n > 1 && tokens[n-2].End() == last.Start { // The x of 4xf32 is no part of the word.
		if size := tokens[n-2]; size.Kind == cursor.Int || strings.Contains("?*]", size.Text) {
			word.Start += int32(len(dimension.FindString(last.Text)))
		}
	}
	return word, first, !strings.HasSuffix(last.Text, `"`)
}

// textAfter returns enough of the text from an offset on to hold a name.
func textAfter(text *source.Text, offset int32) string {
	const enough = 1 << 10
	return text.Slice(source.Span{Start: offset, End: min(text.Len(), offset+enough)})
}

// lengthOfParameters returns the length of the <...> with which a text starts; 0 unless it ends on that line.
func lengthOfParameters(text string) int32 {
	if line, _, _ := strings.Cut(text, "\n"); strings.HasPrefix(line, "<") {
		for _, t := range tokensOf(line)[1:] {
			if t.opener < 0 && t.Text == ">" {
				return t.End()
			} else if t.opener < 0 {
				break
			}
		}
	}
	return 0
}

// A token knows the bracket that it stands in.
type token struct {
	cursor.Token
	opener int // its position among the tokens, or -1; a closing bracket stands outside its pair
}

// tokenize takes %a#1 for one token.
func tokenize(text *source.Text, span source.Span) (tokens []token) {
	opener := -1
	for l := cursor.NewLexer(text, span); l.Kind != cursor.EOF; l.Next() {
		if n := len(tokens); n > 0 && tokens[n-1].Kind == cursor.Value && tokens[n-1].End() == l.Start && l.Text[0] == '#' && !strings.Contains(tokens[n-1].Text, "#") {
			tokens[n-1].Text += l.Text
			continue
		}
		// In a set's constraint, a '>' compares.
		if opener >= 0 && (l.Is(")") || l.Is("]") || l.Is("}") || l.Is(">") && tokens[opener].Text == "<") {
			opener = tokens[opener].opener
		}
		if tokens = append(tokens, token{l.Token, opener}); opens(l.Text) {
			opener = len(tokens) - 1
		}
	}
	return tokens
}

func opens(text string) bool { return text == "(" || text == "[" || text == "{" || text == "<" }

func tokensOf(text string) []token {
	return tokenize(source.NewText(text), source.Span{End: int32(len(text))})
}

// back returns the text of the nth token before the word, from 1; "" if there is none.
func (s *site) back(n int) string {
	if n > len(s.tokens) {
		return ""
	}
	return s.tokens[len(s.tokens)-n].Text
}

// opener returns the position of the innermost bracket that is open at the word, or -1.
func (s *site) opener() int {
	last := len(s.tokens) - 1
	if last < 0 || opens(s.back(1)) {
		return last
	}
	return s.tokens[last].opener
}

// brackets returns those that are open at the word, from the innermost.
func (s *site) brackets() string {
	var open []byte
	for i := s.opener(); i >= 0; i = s.tokens[i].opener {
		open = append(open, s.tokens[i].Text[0])
	}
	return string(open)
}
