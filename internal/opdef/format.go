package opdef

import (
	"fmt"
	"slices"
	"strings"

	"irls/internal/cursor"
	"irls/internal/diag"
	"irls/internal/ir"
)

// Directive reads the part of a custom form that a format hands to custom<Name>(args).
type Directive struct {
	// Parse gets the name of the slot or attribute in each argument.
	Parse func(p *Parser, args []string)
	// Starts is needed only if the directive opens an optional group.
	Starts func(*cursor.Cursor) bool
	// Usage is what it reads, in the notation of [Def.Form]. A star stands for the name in its first argument.
	Usage string
}

// An element is one step of a compiled format.
type element struct {
	parse  func(*Parser)
	starts func(*Parser) bool // nil if the element reads no text, or cannot tell
}

func (p *Parser) run(elements []element) {
	for i := range elements {
		elements[i].parse(p)
	}
}

// compiled compiles the format on first use, since doing all at once would slow each start.
func (d *Def) compiled() []element {
	d.compile.Do(func() { d.format = d.sequence(d.syntax()) })
	return d.format
}

func (d *Def) syntax() *formatSyntax {
	if d.imported() {
		return d.vet().syntax
	}
	syntax, err := formatGrammar().ParseString(d.Name, d.Format)
	if err != nil {
		panic(err)
	}
	return syntax
}

// CheckFormat returns what is wrong with the op's format, if anything.
func (d *Def) CheckFormat() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the format of %s: %v", d.Name, cause)
		}
	}()
	(&Def{
		Name: d.Name, Format: d.Format, Directives: d.Directives,
		Operands: d.Operands, Results: d.Results, Attrs: d.Attrs, Regions: d.Regions, Successors: d.Successors,
	}).compiled()
	return nil
}

func (d *Def) sequence(syntax *formatSyntax) (elements []element) {
	for _, e := range syntax.Elements {
		switch {
		case e.Variable != nil:
			elements = append(elements, d.variable((*e.Variable)[1:]))
		case e.Group != nil:
			elements = append(elements, d.optionalGroup(e.Group))
		case e.Directive != nil:
			elements = append(elements, d.directive(e.Directive))
		default:
			if text := strings.Trim(*e.Literal, "` "); text != "" && text != `\n` {
				elements = append(elements, element{func(p *Parser) { p.Expect(text) }, func(p *Parser) bool { return p.Is(text) }})
			}
		}
	}
	return elements
}

// opener returns the test of the first element that reads text.
func opener(elements []element) func(*Parser) bool {
	for _, e := range elements {
		if e.starts != nil {
			return e.starts
		}
	}
	panic("an optional group starts with nothing that can be recognized")
}

func (d *Def) optionalGroup(group *groupSyntax) element {
	then, otherwise := d.sequence(group.Then), []element(nil)
	if group.Else != nil {
		otherwise = d.sequence(group.Else)
	}
	present := opener(then)
	return element{parse: func(p *Parser) {
		if present(p) {
			p.run(then)
		} else {
			p.run(otherwise)
		}
	}}
}

func (d *Def) variable(name string) element {
	if i := slotIndex(d.Operands, name); i >= 0 {
		return operandElement(i, d.Operands[i].Arity)
	}
	if i := d.attrIndex(name); i >= 0 {
		return attrElement(&d.Attrs[i])
	}
	if i := slices.IndexFunc(d.Regions, func(r RegionSlot) bool { return r.Name == name }); i >= 0 {
		return regionElement(i, d.Regions[i].Variadic)
	}
	i := slices.IndexFunc(d.Successors, func(s SuccessorSlot) bool { return s.Name == name })
	return successorElement(d.Successors[d.must(i, name)].Variadic)
}

// repeated reads item once, or with variadic any number of times between commas.
func repeated(variadic bool, starts func(*Parser) bool, item func(*Parser)) element {
	if !variadic {
		return element{item, starts}
	}
	return element{func(p *Parser) {
		for more := starts(p); more; more = p.Accept(",") {
			item(p)
		}
	}, starts}
}

func operandElement(draft int, arity Arity) element {
	return repeated(arity == Many, (*Parser).AtValue, func(p *Parser) {
		if arity != Optional || p.AtValue() {
			p.drafts[draft].operands = append(p.drafts[draft].operands, p.Use())
		}
	})
}

func regionElement(position int, variadic bool) element {
	return repeated(variadic, (*Parser).AtRegion, func(p *Parser) {
		for len(p.Stmt.Bodies) < position {
			p.EmptyRegion()
		}
		p.Region()
	})
}

func successorElement(variadic bool) element {
	return repeated(variadic, func(p *Parser) bool { return p.Kind == cursor.Label }, (*Parser).Successor)
}

func attrElement(slot *AttrSlot) element {
	if slot.Kind.IsUnit {
		return element{parse: func(p *Parser) { p.SetAttr(slot.Name, ir.Unit{}, p.Stmt.NameSpan) }}
	}
	starts := slot.Kind.Starts
	if starts == nil {
		starts = (*cursor.Cursor).AtAttr
	}
	return element{func(p *Parser) { p.readAttr(slot) }, func(p *Parser) bool { return starts(p.Cursor) }}
}

func (d *Def) directive(syntax *directiveSyntax) element {
	switch syntax.Name {
	case "attr-dict":
		return element{parse: (*Parser).AttrDict}
	case "attr-dict-with-keyword":
		return element{parse: (*Parser).KeywordAttrDict}
	case "prop-dict":
		return element{parse: func(p *Parser) {
			if p.Accept("<") {
				p.AttrDict()
				p.Expect(">")
			}
		}}
	case "operands":
		return operandElement(len(d.Operands)+len(d.Results), Many)
	case "regions":
		return regionElement(0, true)
	case "successors":
		return successorElement(true)
	case "qualified":
		return d.sequence(syntax.Args[0])[0]
	case "type":
		return d.typeElement(syntax.Args[0])
	case "functional-type":
		return d.functionalType(syntax.Args[0], syntax.Args[1])
	case "oilist":
		return d.anyOrder(syntax.Args)
	case "custom":
		return d.custom(syntax)
	}
	panic(syntax.Name + " cannot stand here")
}

// target returns the name inside $name, type($name) or ref($name); or "operands" or "results", unmarked.
func target(arg *formatSyntax) (name string, isVariable bool) {
	switch e := arg.Elements[0]; {
	case e.Variable != nil:
		return (*e.Variable)[1:], true
	case len(e.Directive.Args) > 0:
		return target(e.Directive.Args[0])
	default:
		return e.Directive.Name, false
	}
}

func (d *Def) typeTarget(arg *formatSyntax) (draft int, arity Arity) {
	name, isVariable := target(arg)
	if !isVariable {
		return len(d.Operands) + len(d.Results) + d.must(slices.Index([]string{"operands", "results"}, name), name), Many
	}
	draft = d.must(d.draftIndex(name), name)
	return draft, d.slot(draft).Arity
}

func (d *Def) typeElement(arg *formatSyntax) element {
	draft, arity := d.typeTarget(arg)
	if arity == One && d.slot(draft).Type.Implied != "" {
		return impliedTypeElement(draft, d.slot(draft).Type.Implied)
	}
	return element{func(p *Parser) {
		for more := arity != Optional || p.AtType(); more; more = arity == Many && p.Accept(",") {
			p.drafts[draft].add(p.SpannedType())
		}
	}, (*Parser).AtType}
}

// impliedTypeElement reads a type whose name, that of a dialect's type, may be left out.
func impliedTypeElement(draft int, name string) element {
	return element{func(p *Parser) {
		if start := p.Span(); p.Is("<") {
			p.drafts[draft].add(ir.Result{Type: p.Language.Type(name)(p.Cursor), TypeSpan: p.Since(start)})
		} else {
			p.drafts[draft].add(p.SpannedType())
		}
	}, func(p *Parser) bool { return p.Is("<") || p.AtType() }}
}

func (d *Def) functionalType(inputs, outputs *formatSyntax) element {
	from, _ := d.typeTarget(inputs)
	to, _ := d.typeTarget(outputs)
	return element{func(p *Parser) {
		start := p.Span()
		inputs, outputs := p.Signature()
		p.drafts[from].add(inputs...)
		p.drafts[to].add(outputs...)
		p.drafts[from].span = p.drafts[from].span.Or(p.Since(start))
	}, (*Parser).AtType}
}

// anyOrder reads each of some clauses at most once, in any order.
func (d *Def) anyOrder(syntax []*formatSyntax) element {
	clauses := make([][]element, len(syntax))
	for i := range syntax {
		clauses[i] = d.sequence(syntax[i])
	}
	return element{parse: func(p *Parser) {
		for seen := uint64(0); ; {
			i := slices.IndexFunc(clauses, func(clause []element) bool { return opener(clause)(p) })
			if i < 0 {
				return
			}
			if seen&(1<<i) != 0 {
				p.Failf(p.Span(), diag.SyntaxError, "the clause %s can be given only once", p.Describe())
			}
			seen |= 1 << i
			p.run(clauses[i])
		}
	}}
}

func (d *Def) custom(syntax *directiveSyntax) element {
	directive, ok := d.Directives[syntax.Custom]
	if !ok {
		panic("there is no directive " + syntax.Custom)
	}
	args := make([]string, len(syntax.Args))
	for i, arg := range syntax.Args {
		args[i], _ = target(arg)
	}
	e := element{parse: func(p *Parser) { directive.Parse(p, args) }}
	if directive.Starts != nil {
		e.starts = func(p *Parser) bool { return directive.Starts(p.Cursor) }
	}
	return e
}
