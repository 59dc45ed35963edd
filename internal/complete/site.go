package complete

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"irls/internal/cursor"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/source"
)

// A site is the place where something is being typed.
type site struct {
	*surroundings
	word     source.Span
	typed    string // the word up to the cursor
	endsLine bool   // Only a comment or a closing brace follows the word on its line.

	// The statement's text before and after the word, with its regions emptied. The header is
	// empty where the word can only start a statement.
	header, tail    string
	tokens          []token // of the header
	reading                 // of the header
	startsStatement bool    // The word may start one, even if it may also continue the header.

	items   []Item
	offered map[string]bool // the labels that are taken
	counts  [noMatch]int    // of the items, by how well they match
}

// surroundings is what a site knows of the program.
type surroundings struct {
	program  ir.Program
	language *opdef.Language
	region   *ir.Region
	op       *ir.Op // the last statement of the region that starts before the word, or nil
	next     int    // the position in the region after op
	// position is where the statement being typed stands in the region: at op, or at next.
	position int

	memo cursor.Memo
	// These are nil until they are needed.
	aliases       map[string]*ir.Stmt
	aliasesByType map[*ir.Type]*ir.Op
	used          map[string]*ir.Value // by op, under the names of their bindings
}

// siteAt returns nil where [wordAt] fails.
func siteAt(program ir.Program, language *opdef.Language, offset int32) *site {
	word, first, ok := wordAt(program.Text(), offset)
	if !ok {
		return nil
	}
	s := &site{surroundings: &surroundings{program: program, language: language}, word: word, offered: map[string]bool{}}
	s.typed = program.Text().Slice(source.Span{Start: word.Start, End: offset})
	s.endsLine = lineEnd.MatchString(textAfter(program.Text(), word.End))
	s.descend(first.Indent)
	s.position, s.startsStatement = s.next, first.Start == word.Start
	if s.op == nil {
		s.startsStatement = true
		return s
	}

	// The parser's recovery may have taken a half-typed line for the rest of the statement above.
	start := s.op.Offset()
	outdented := start < first.Start && (first.Indent <= s.op.Reuse.Indent || s.op.Kind == ir.LabelStmt)
	s.setHeader(s.textOf(source.Span{Start: start, End: word.Start}))
	switch ended := s.finished || s.lost; {
	case outdented && (s.lost || s.header == "" || s.finished && s.startsStatement):
		s.setHeader(program.Text().Slice(source.Span{Start: first.Start, End: word.Start}))
	default:
		s.position = int(s.op.Index)
		s.startsStatement = s.startsStatement && (ended || outdented) || s.finished && s.op.Kind == ir.LabelStmt
	}
	if s.header != "" {
		s.tail = s.textOf(source.Span{Start: word.End, End: max(word.End, start+s.op.Len)})
	}
	return s
}

func (s *site) setHeader(header string) {
	s.header, s.tokens, s.reading = header, tokensOf(header), reading{}
	if header != "" {
		s.reading = s.read(header)
	}
	if s.lost {
		s.Wants = s.guessWants()
	}
}

// after returns the site that lies behind some more text.
func (s *site) after(text string) *site {
	later := &site{surroundings: s.surroundings}
	later.setHeader(s.header + text)
	return later
}

// guessWants goes by the nearest tokens, in an op that is unknown or has gone wrong earlier.
func (s *site) guessWants() cursor.Want {
	_, annotates := s.annotated()
	switch previous := s.back(1); {
	case strings.HasPrefix(s.typed, "^"):
		return cursor.ABlock
	case strings.HasPrefix(s.typed, "@"):
		return cursor.ASymbol
	case strings.HasPrefix(s.typed, "#"):
		return cursor.AnAttr
	case strings.HasPrefix(s.typed, "!"), previous == ":", previous == "->", annotates && (previous == "," || previous == "("):
		return cursor.AType
	case strings.HasPrefix(s.brackets(), "{") && (previous == "{" || previous == ","):
		return cursor.AnEntry
	}
	return 0
}

// quoted reports whether the word starts with a quote, as does the name of an op in generic form.
func (s *site) quoted() bool { return strings.HasPrefix(s.typed, `"`) }

func (s *site) wants(kind cursor.Want) bool { return s.Wants&kind != 0 }

// descend finds the innermost region around the word, whose line has some indentation.
func (s *site) descend(indent int32) {
	for inner := s.program.Root().Regions[0]; inner != nil; inner = s.regionAtWord(indent) {
		relative, ops := s.word.Start-inner.Owner.Offset(), inner.Ops
		s.region, s.op = inner, nil
		s.next = sort.Search(len(ops), func(i int) bool {
			if ops[i].Implicit { // Only a terminator is implied at the end.
				return ops[i].Kind == ir.OpStmt
			}
			return inner.Body.Stmts.Offset(i) >= relative
		})
		if s.next > 0 && !ops[s.next-1].Implicit {
			s.op = ops[s.next-1]
		}
	}
}

func (s *site) regionAtWord(indent int32) *ir.Region {
	if s.op == nil {
		return nil
	}
	relative := s.word.Start - s.op.Offset()
	for _, region := range s.op.Regions {
		span := region.Body.Span
		if !span.Empty() && span.Start < relative && (relative < span.End || span.End == s.op.Len && s.isUnclosed(region) && indent > region.Body.Indent) {
			return region
		}
	}
	return nil
}

func (s *site) isUnclosed(region *ir.Region) bool {
	end := region.Owner.Locate(region.Body.Span).End
	for _, last := range slices.Backward(region.Ops) {
		if !last.Implicit {
			return last.Offset()+last.Len == end
		}
	}
	return s.program.Text().Slice(source.Span{Start: end - 1, End: end}) != "}"
}

// textOf returns a stretch of the statement with "{}" for each region; "" if that is too long.
func (s *site) textOf(span source.Span) string {
	var regions []source.Span
	for _, body := range s.op.Bodies {
		if region := s.op.Locate(body.Span); !region.Empty() && span.Start <= region.Start && region.End <= span.End {
			regions = append(regions, region)
		}
	}
	slices.SortFunc(regions, func(a, b source.Span) int { return cmp.Compare(a.Start, b.Start) })
	var stretches []string
	room := int32(longest)
	for _, region := range append(regions, source.Span{Start: span.End}) {
		if room -= region.Start - span.Start; room < 0 {
			return ""
		}
		stretches = append(stretches, s.program.Text().Slice(source.Span{Start: span.Start, End: region.Start}))
		span.Start = region.End
	}
	return strings.Join(stretches, "{}")
}

// owner returns the op whose region holds the site.
func (s *surroundings) owner() *ir.Op { return s.region.Owner }
