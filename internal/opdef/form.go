package opdef

import (
	"regexp"
	"slices"
	"strings"
)

// Piece is a stretch of the outline of a custom form.
type Piece struct {
	Text     string
	Kind     PieceKind
	Name     string // of a hole: that of its slot or attribute, if it has one
	Optional bool
}

// PieceKind tells fixed text from the holes, which the user fills.
type PieceKind uint8

// The kinds, with their notation. Between « and » they are optional.
const (
	Fixed      PieceKind = iota
	NameHole             // %value, %values..., @symbol or ^block
	AttrHole             // $name
	TypeHole             // type(slot)
	RegionHole           // {...}
)

var pieceNotation = regexp.MustCompile(`[«»]|\{\.\.\.\}|\btype\(\w+\)|[%@^$]\w+(\.\.\.)?`)

// Form returns the outline of the text after the op's name, without its dictionary; nil if there is
// no custom form, or nothing in it.
func (d *Def) Form() []Piece {
	d.outline.Do(func() {
		usage := d.Usage
		if d.Parse == nil {
			usage = d.usageOf(d.syntax())
		}
		d.form = pieces(usage)
	})
	return d.form
}

// Outline spells the op's name and its [Def.Form].
func (d *Def) Outline() string {
	text := d.Name
	for _, piece := range d.Form() {
		text += piece.Text
	}
	return text
}

// GenericForm returns the outline of the text after the op's quoted name.
func (d *Def) GenericForm() []Piece {
	var operands, attrs []string
	for _, slot := range d.Operands {
		operands = append(operands, d.variableUsage(slot.Name))
	}
	for _, slot := range d.Attrs {
		if !slot.Optional {
			attrs = append(attrs, slot.Name+" = $"+slot.Name)
		}
	}
	usage := "(" + strings.Join(operands, ", ") + ")"
	if len(d.Successors) > 0 {
		usage += "[^successors...]"
	}
	if attrs != nil {
		usage += " <{" + strings.Join(attrs, ", ") + "}>"
	}
	if len(d.Regions) > 0 {
		usage += " (" + strings.Repeat("{...}, ", len(d.Regions)-1) + "{...})"
	}
	return pieces(usage + " : (type(operands)) -> (type(results))")
}

func pieces(usage string) (form []Piece) {
	depth, done := 0, 0
	for _, at := range pieceNotation.FindAllStringIndex(usage, -1) {
		text := usage[at[0]:at[1]]
		form = append(form, Piece{Text: usage[done:at[0]], Optional: depth > 0})
		piece := Piece{Text: text, Kind: NameHole, Name: strings.TrimSuffix(text[1:], "..."), Optional: depth > 0}
		switch {
		case text == "«":
			piece, depth = Piece{Text: "(", Optional: true}, depth+1
		case text == "»":
			piece, depth = Piece{Text: ")?", Optional: true}, depth-1
		case text[0] == '{':
			piece.Kind, piece.Name = RegionHole, ""
		case text[0] == '$':
			piece.Kind = AttrHole
		case text[0] == 't':
			piece.Kind, piece.Name = TypeHole, text[len("type("):len(text)-1]
		}
		form, done = append(form, piece), at[1]
	}
	return slices.DeleteFunc(append(form, Piece{Text: usage[done:]}), func(p Piece) bool { return p.Text == "" })
}

// usageOf translates a format into the notation of pieces.
func (d *Def) usageOf(syntax *formatSyntax) (usage string) {
	for _, e := range syntax.Elements {
		var next string
		switch {
		case e.Variable != nil:
			next = d.variableUsage((*e.Variable)[1:])
		case e.Group != nil:
			next = "«" + d.usageOf(e.Group.Then) + "»"
		case e.Directive != nil:
			next = d.directiveUsage(e.Directive)
		case *e.Literal != "`\\n`":
			next = strings.Trim(*e.Literal, "` ")
		}
		usage = spaced(usage, next)
	}
	return usage
}

// spaced joins two texts as MLIR's printer would.
func spaced(before, after string) string {
	start := strings.TrimLeft(after, "«")
	if before == "" || start == "" {
		return before + after
	}
	last, first := before[len(before)-1:], start[:1]
	if strings.Contains("([<", last) || strings.Contains(",)]>", first) || strings.Contains("([<", first) && !strings.Contains(",:=>]", last) {
		return before + after
	}
	return before + " " + after
}

func (d *Def) variableUsage(name string) string {
	if i := slotIndex(d.Operands, name); i >= 0 {
		if d.Operands[i].Arity == Many {
			name += "..."
		}
		return "%" + name
	}
	if i := d.attrIndex(name); i >= 0 {
		return strings.ReplaceAll(d.Attrs[i].Kind.usage(), "*", name)
	}
	if slices.ContainsFunc(d.Regions, func(r RegionSlot) bool { return r.Name == name }) {
		return "{...}"
	}
	return "^" + name
}

func (k *AttrKind) usage() string {
	if k.Usage != "" || k.IsUnit {
		return k.Usage
	}
	return "$*"
}

func (d *Def) directiveUsage(syntax *directiveSyntax) (usage string) {
	name := func(arg int) string {
		name, _ := target(syntax.Args[arg])
		return name
	}
	switch syntax.Name {
	case "operands":
		return "%operands..."
	case "regions":
		return "{...}"
	case "successors":
		return "^successors..."
	case "qualified":
		return d.usageOf(syntax.Args[0])
	case "type":
		return "type(" + name(0) + ")"
	case "functional-type":
		return "(type(" + name(0) + ")) -> type(" + name(1) + ")"
	case "custom":
		return strings.ReplaceAll(d.Directives[syntax.Custom].Usage, "*", name(0))
	case "oilist":
		for _, clause := range syntax.Args {
			usage = spaced(usage, "«"+d.usageOf(clause)+"»")
		}
	}
	return usage
}
