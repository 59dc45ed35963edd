package complete

import (
	"slices"
	"strconv"
	"strings"

	"irls/internal/cursor"
	"irls/internal/ir"
	"irls/internal/opdef"
)

// A hole is the place in an op's slots that a value or a type at the site would take. It is found by
// writing a stand-in there, and looking where the parser puts it.
type hole struct {
	reading             // of the text with the stand-in
	part    *opdef.Part // nil if the parser did not get to tell
	index   int         // in the part
}

// valueHole fails if no value can be used at the site.
func (s *site) valueHole() (hole, bool) {
	const standIn = "%_"
	if s.lost {
		return hole{}, strings.HasPrefix(s.typed, "%") || s.Wants == 0 && !strings.Contains(s.brackets(), "<")
	}
	start := int32(len(s.header))
	if r := s.read(s.header + standIn); r.consumed <= len(s.header) || r.Declared == start || strings.HasPrefix(s.back(1), "%") {
		return hole{}, false
	}
	at := s.locate(standIn, []string{s.tail, "", "]", ")"}, func(p *opdef.Part) int {
		return slices.IndexFunc(p.Operands, func(o ir.Operand) bool { return o.Span.Start == start })
	})
	return at, at.part != nil || !strings.Contains(s.brackets(), "<") // The parser skips through maps and unknown types.
}

func (s *site) typeHole() hole {
	return s.locate("f32", []string{"", ")", ") -> ()"}, func(p *opdef.Part) int {
		return slices.IndexFunc(p.Types, func(t ir.Result) bool { return t.TypeSpan.Start == int32(len(s.header)) })
	})
}

// locate tries endings, because a parser may fill a slot only once it has read a whole list.
func (s *site) locate(standIn string, endings []string, find func(*opdef.Part) int) hole {
	for _, ending := range endings {
		r := s.read(s.header + standIn + " " + ending)
		for i := range r.parts {
			if index := find(&r.parts[i]); index >= 0 {
				return hole{r, &r.parts[i], index}
			}
		}
	}
	return hole{reading: s.reading}
}

// slot returns the part with a name, which is empty if the op has none.
func (r *reading) slot(name string) opdef.Part {
	for _, part := range r.parts {
		if part.Name == name {
			return part
		}
	}
	return opdef.Part{Slot: &opdef.Slot{}}
}

// annotated returns the values whose types are still to come in a list after a colon, by the
// conventions "%a, %b : a, b" and "... : (a, b)". It fails if the site is in no such list.
func (s *site) annotated() (values []ir.Operand, ok bool) {
	opener, written := s.opener(), 0
	for i := len(s.tokens) - 1; i > opener; i-- {
		switch t := s.tokens[i]; {
		case t.opener != opener:
		case t.Text == ",":
			written++
		case t.Text == "->" || t.Text == "to" || t.Text == "into" || t.Kind == cursor.Value:
			return nil, false
		case t.Text == ":":
			start := i
			for start > 0 && (s.tokens[start-1].Kind == cursor.Value || s.tokens[start-1].Text == ",") {
				start--
			}
			values = s.usesIn(start, i)
			return values[min(written, len(values)):], true
		}
	}
	if opener < 1 || s.tokens[opener].Text != "(" || s.tokens[opener-1].Text != ":" {
		return nil, false
	}
	values = s.usesIn(0, opener)
	return values[min(written, len(values)):], true
}

// usesIn returns the values that some tokens use, and do not define.
func (s *site) usesIn(start, end int) (uses []ir.Operand) {
	for i, t := range s.tokens[start:end] {
		if t.Text == "=" && t.opener < 0 && s.tokens[0].Kind == cursor.Value && !slices.ContainsFunc(s.tokens[:start+i], isWord) {
			uses = nil // They were the op's results.
		} else if next := start + i + 1; t.Kind == cursor.Value && t.Start != s.Declared && (next == len(s.tokens) || s.tokens[next].Text != "=") {
			uses = append(uses, operandNamed(t.Text))
		}
	}
	return uses
}

func isWord(t token) bool { return t.Kind == cursor.Ident || t.Kind == cursor.String }

func operandNamed(text string) ir.Operand {
	name, digits, _ := strings.Cut(text, "#")
	number, _ := strconv.ParseUint(digits, 10, 31)
	return ir.Operand{Name: name, Number: int32(number)}
}
