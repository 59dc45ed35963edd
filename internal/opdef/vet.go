package opdef

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"irls/internal/cursor"
	"irls/internal/ir"
	"irls/internal/source"
)

// vettedFormat is an imported format in which each part that the engine might read otherwise
// than MLIR has been replaced by a directive that takes the rest of the op on trust.
type vettedFormat struct {
	once    sync.Once
	syntax  *formatSyntax
	trusted []string
}

// The limits of an imported format. The longest in MLIR 22 is far below them.
const (
	longestFormat = 16 << 10
	deepestFormat = 32
	mostClauses   = 64
)

// The directives that vetting adds. No format can spell their names.
const (
	trustDirective    = "take on trust"
	bareTypeDirective = "bare type"
	fullTypeDirective = "full type"
)

// Trusted returns the parts of an imported op's format that irls cannot read.
func (d *Def) Trusted() []string { return d.vet().trusted }

func (d *Def) vet() *vettedFormat {
	f := &d.vetted
	f.once.Do(func() {
		defer func() { // A dialect file may hold any format, and the engine panics on a wrong one.
			if recover() != nil {
				f.syntax, f.trusted = &formatSyntax{[]*elementSyntax{trustElement("...")}}, []string{"a format that irls cannot read"}
			}
		}()
		directives := map[string]Directive{
			trustDirective:    {Parse: func(p *Parser, _ []string) { p.Trust() }, Starts: func(*cursor.Cursor) bool { return true }, Usage: "*"},
			bareTypeDirective: {Parse: parseBareType, Starts: func(c *cursor.Cursor) bool { return c.Is("<") || c.AtType() }, Usage: "type(*)"},
			fullTypeDirective: {Parse: func(p *Parser, args []string) { p.AddTypes(args[0], p.SpannedType()) }, Starts: (*cursor.Cursor).AtType, Usage: "type(*)"},
		}
		maps.Copy(directives, d.Directives)
		d.Directives = directives
		v := vetter{Def: d}
		f.syntax = v.sequence(parseBounded(d.Format), false)
		if v.leavesResultsUncounted() {
			f.syntax.Elements = append(f.syntax.Elements, v.trust("the number of results", ""))
		}
		f.trusted = v.trusted
		d.sequence(f.syntax)
		d.usageOf(f.syntax)
	})
	return f
}

func parseBounded(format string) *formatSyntax {
	depth, deepest, quoted := 0, 0, false
	for _, c := range []byte(format) {
		switch quoted = quoted != (c == '`'); {
		case !quoted && c == '(':
			depth++
		case !quoted && c == ')':
			depth--
		}
		deepest = max(deepest, depth)
	}
	if len(format) > longestFormat || deepest > deepestFormat {
		panic("the format is past the limits")
	}
	syntax, err := formatGrammar().ParseString("", format)
	if err != nil {
		panic(err)
	}
	return syntax
}

// parseBareType reads a type whose name may be left out, as in <4> for !tosa.shape<4>.
func parseBareType(p *Parser, args []string) {
	if p.Kind == cursor.Bang || p.Kind == cursor.EOF {
		p.AddTypes(args[0], p.SpannedType())
		return
	}
	start, parse := p.Span(), p.Language.Type(p.Def.slot(p.Def.draftIndex(args[0])).Type.Implied)
	if parse == nil {
		p.Trust()
	}
	p.AddTypes(args[0], ir.Result{Type: parse(p.Cursor), TypeSpan: p.Since(start)})
}

type vetter struct {
	*Def
	trusted []string
	typed   []string // the slots whose types the format spells
	regions int      // how many have been placed
}

func directiveOn(custom, variable string) *elementSyntax {
	variable = "$" + variable
	return &elementSyntax{Directive: &directiveSyntax{Name: "custom", Custom: custom, Args: []*formatSyntax{{[]*elementSyntax{{Variable: &variable}}}}}}
}

func trustElement(outline string) *elementSyntax { return directiveOn(trustDirective, outline) }

func (v *vetter) trust(what, outline string) *elementSyntax {
	v.trusted = append(v.trusted, what)
	return trustElement(outline)
}

func (v *vetter) sequence(syntax *formatSyntax, inGroup bool) *formatSyntax {
	vetted := &formatSyntax{}
	for _, e := range syntax.Elements {
		switch {
		case e.Variable != nil:
			e = v.variable(e, inGroup, !slices.ContainsFunc(vetted.Elements, readsText))
		case e.Group != nil:
			e = v.group(e.Group)
		case e.Directive != nil:
			e = v.directive(e, inGroup)
		case readsText(e) && !isToken(strings.Trim(*e.Literal, "`")):
			e = v.trust("the literal "+*e.Literal, "...")
		}
		vetted.Elements = append(vetted.Elements, e)
	}
	return vetted
}

func readsText(e *elementSyntax) bool {
	return e.Literal == nil || strings.Trim(*e.Literal, "` ") != "" && *e.Literal != "`\\n`"
}

func isToken(text string) bool {
	lexer := cursor.NewLexer(source.NewText(text), source.Span{End: int32(len(text))})
	return lexer.Text == text && (lexer.Kind == cursor.Ident || lexer.Kind == cursor.Punct)
}

func (v *vetter) variable(e *elementSyntax, inGroup, first bool) *elementSyntax {
	name := (*e.Variable)[1:]
	if slices.Contains(v.Unreadable, name) {
		return v.trust("the syntax of $"+name, "$"+name)
	}
	if i := slices.IndexFunc(v.Regions, func(r RegionSlot) bool { return r.Name == name }); i >= 0 {
		if i < v.regions {
			return v.trust("regions out of their order", "{...}")
		}
		v.regions = i + 1
	}
	switch i := v.attrIndex(name); {
	case i < 0:
	case v.Attrs[i].Kind.IsUnit && (!inGroup || first || !e.Anchor):
		return v.trust("a unit attribute that is spelled out", "$"+name)
	case v.Attrs[i].Optional && !inGroup && !slices.Contains(v.AlwaysSpelled, name): // MLIR reads it only if it is there.
		return &elementSyntax{Group: &groupSyntax{Then: &formatSyntax{[]*elementSyntax{e}}}}
	}
	return e
}

func (v *vetter) group(group *groupSyntax) *elementSyntax {
	vetted := &groupSyntax{Then: v.sequence(group.Then, true)}
	if group.Else != nil {
		vetted.Else = v.sequence(group.Else, true)
	}
	first := vetted.Then.Elements[slices.IndexFunc(vetted.Then.Elements, readsText)]
	if v.Def.sequence(&formatSyntax{[]*elementSyntax{first}})[0].starts == nil {
		return v.trust("an optional group with no sure start", "...")
	}
	return &elementSyntax{Group: vetted}
}

func (v *vetter) directive(e *elementSyntax, inGroup bool) *elementSyntax {
	switch d := e.Directive; d.Name {
	case "custom":
		if _, known := v.Directives[d.Custom]; !known {
			return v.trust("custom<"+d.Custom+">", "$"+d.Custom)
		}
	case "qualified":
		if inner := d.Args[0].Elements[0]; inner.Variable != nil {
			return v.variable(inner, inGroup, false)
		}
		return v.types(d.Args[0].Elements[0], true)
	case "type", "functional-type":
		return v.types(e, false)
	case "oilist":
		return v.clauses(d.Args)
	}
	return e
}

func (v *vetter) types(e *elementSyntax, qualified bool) *elementSyntax {
	for _, arg := range e.Directive.Args {
		name, isVariable := target(arg)
		if v.typed = append(v.typed, name); !isVariable {
			continue
		}
		if slices.Contains(v.Unreadable, name) {
			return v.trust("the syntax of $"+name, "type("+name+")")
		}
		if slot := v.slot(v.draftIndex(name)); e.Directive.Name == "type" && slot.Arity == One && slot.Type.Implied != "" {
			if qualified {
				return directiveOn(fullTypeDirective, name)
			}
			return directiveOn(bareTypeDirective, name)
		}
	}
	return e
}

func (v *vetter) clauses(clauses []*formatSyntax) *elementSyntax {
	vetted := &directiveSyntax{Name: "oilist"}
	for _, clause := range clauses {
		if keyword := clause.Elements[0]; keyword.Literal == nil || !isToken(strings.Trim(*keyword.Literal, "`")) || len(clauses) > mostClauses {
			panic("each of at most 64 clauses starts with a keyword")
		}
		if last := clause.Elements[len(clause.Elements)-1]; len(clause.Elements) == 2 && last.Variable != nil {
			if i := v.attrIndex((*last.Variable)[1:]); i >= 0 && v.Attrs[i].Kind.IsUnit { // The keyword stands for it.
				vetted.Args = append(vetted.Args, clause)
				continue
			}
		}
		vetted.Args = append(vetted.Args, v.sequence(clause, true))
	}
	return &elementSyntax{Directive: vetted}
}

// leavesResultsUncounted reports whether only C++ can tell how many results the op has.
func (v *vetter) leavesResultsUncounted() bool {
	return !slices.Contains(v.typed, "results") &&
		slices.ContainsFunc(v.Results, func(slot Slot) bool { return slot.Arity != One && !slices.Contains(v.typed, slot.Name) })
}
