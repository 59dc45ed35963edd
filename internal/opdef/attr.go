package opdef

import (
	"slices"
	"strings"

	"irls/internal/cursor"
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
	"irls/internal/spell"
)

// AttrKind limits an attribute, and says how a format spells it.
type AttrKind struct {
	Summary string             // completes "must be ..."
	Accepts func(ir.Attr) bool // nil accepts all
	// Parse reads the attribute where a format names it; nil reads any attribute.
	Parse func(*cursor.Cursor) ir.Attr
	// Starts tells whether an optional one is there; nil looks for any attribute.
	Starts func(*cursor.Cursor) bool
	Cases  []string // the keywords of an enum
	Usage  string   // of what Parse reads, as for a [Directive]; empty if it is one attribute
	IsUnit bool     // a format spells it by the presence of its group alone
}

// Enum declares an attribute that holds a keyword, or a set of them.
type Enum struct {
	Name  string // such as "arith.fastmath"
	Cases []string
	// Separator, "," or "|", makes it a set of flags.
	Separator string
	// Bare says that the keyword stands without angle brackets, as in #gpu<dim x>.
	Bare bool
}

// Spell returns one of the cases as an attribute of its own.
func (e *Enum) Spell(keyword string) string {
	if dialect, mnemonic, _ := strings.Cut(e.Name, "."); e.Bare {
		return "#" + dialect + "<" + mnemonic + " " + keyword + ">"
	}
	return "#" + e.Name + "<" + keyword + ">"
}

// Kind returns the kind of an op's attribute that holds this enum.
func (e *Enum) Kind() AttrKind {
	usage := "<$*>"
	if e.Bare {
		usage = "$*"
	}
	return AttrKind{
		Usage:   usage,
		Summary: "a #" + e.Name + " (" + strings.Join(e.Cases, ", ") + ")",
		Cases:   e.Cases,
		Accepts: func(a ir.Attr) bool {
			value, ok := a.(ir.Enum)
			return ok && value.Name == e.Name
		},
		Parse: func(c *cursor.Cursor) ir.Attr {
			if c.Kind == cursor.Hash {
				return c.Attr()
			}
			return e.parseBody(c)
		},
		Starts: func(c *cursor.Cursor) bool {
			return c.Kind == cursor.Hash || !e.Bare && c.Is("<") || e.Bare && c.IsAny(e.Cases)
		},
	}
}

func (e *Enum) parseBody(c *cursor.Cursor) ir.Attr {
	if !e.Bare {
		c.Expect("<")
	}
	chosen := []int{Case(c, e.Cases)}
	for e.Separator != "" && c.Accept(e.Separator) {
		chosen = append(chosen, Case(c, e.Cases))
	}
	if !e.Bare {
		c.Expect(">")
	}
	slices.Sort(chosen)
	var names []string
	for _, i := range slices.Compact(chosen) {
		names = append(names, e.Cases[i])
	}
	return ir.Enum{Name: e.Name, Value: strings.Join(names, ",")}
}

// IntEnum returns the kind of an enum that MLIR stores as an integer of type t: the
// position of its keyword among the cases. An empty case marks a gap.
func IntEnum(t *ir.Type, cases ...string) AttrKind {
	return AttrKind{
		Summary: "an " + t.String() + " that stands for one of " + strings.Join(cases, ", "),
		Cases:   cases,
		Accepts: func(a ir.Attr) bool {
			n, ok := a.(ir.Int)
			return ok && n.Type == t && 0 <= n.Value && n.Value < int64(len(cases)) && cases[n.Value] != ""
		},
		Parse: func(c *cursor.Cursor) ir.Attr { return ir.Int{Type: t, Value: int64(Case(c, cases))} },
		Starts: func(c *cursor.Cursor) bool {
			return c.Kind == cursor.String || c.IsAny(cases)
		},
	}
}

// Case reads one of some keywords, which may be quoted, and returns its position among them.
func Case(c *cursor.Cursor, cases []string) int {
	choices := func() string { return "one of " + strings.Join(cases, ", ") }
	if !c.IsAny(cases) && c.Kind != cursor.Ident && c.Kind != cursor.String {
		c.Expected(choices())
	}
	span, word := c.Span(), c.Word("")
	i := slices.Index(cases, word)
	if i < 0 || word == "" {
		d := c.Errorf(span, diag.InvalidAttribute, "'%s' is not %s", word, choices())
		if meant := spell.Nearest(word, slices.Values(cases)); meant != "" {
			d.Offer("Change to "+meant, source.Edit{Span: span, Text: meant})
		}
		c.Abandon()
	}
	return i
}
