package opdef

import (
	"slices"
	"sync"

	"irls/internal/cursor"
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
)

// Parser reads the custom form of one op into its slots, in any order.
// The types that it is not given come from the slots' constraints.
type Parser struct {
	*cursor.Cursor
	Def *Def
	// drafts has an entry for each operand slot, for each result slot, and last for the
	// operands and the results as a whole.
	drafts []draft
}

type draft struct {
	operands []ir.Operand
	types    []ir.Result
	state    typeState
	span     source.Span // of the list of types
}

type typeState uint8

const (
	untyped typeState = iota
	inferring
	listed // a type for each value
	shared // one type for all
)

var parsers = sync.Pool{New: func() any { return new(Parser) }}

// ParseCustom implements [cursor.OpSyntax].
func (d *Def) ParseCustom(c *cursor.Cursor) {
	if d.Parse == nil && d.Format == "" {
		c.Failf(c.Stmt.NameSpan, diag.SyntaxError, `%s has no custom form; write it as "%[1]s"(operands) : (types) -> types`, d.Name)
	}
	p := d.newParser(c)
	defer p.release()
	if !d.imported() {
		p.read()
	} else if !p.TryWhole(p.read) {
		p.keepStart()
		return
	}
	p.finish()
}

func (p *Parser) read() {
	if p.Def.Parse != nil {
		p.Def.Parse(p)
	} else {
		p.run(p.Def.compiled())
	}
}

func (d *Def) newParser(c *cursor.Cursor) *Parser {
	p := parsers.Get().(*Parser)
	n := len(d.Operands) + len(d.Results) + 2
	p.Cursor, p.Def, p.drafts = c, d, slices.Grow(p.drafts[:0], n)[:n]
	for i := range p.drafts {
		p.drafts[i] = draft{operands: p.drafts[i].operands[:0], types: p.drafts[i].types[:0]}
	}
	return p
}

// release leaves a statement that failed the operands read so far.
func (p *Parser) release() {
	if p.Stmt.Operands == nil {
		for i := range p.drafts {
			p.Stmt.Operands = append(p.Stmt.Operands, p.drafts[i].operands...)
		}
	}
	p.Cursor = nil
	parsers.Put(p)
}

func (p *Parser) draft(slot string) *draft {
	return &p.drafts[p.Def.must(p.Def.draftIndex(slot), slot)]
}

func (d *Def) draftIndex(slot string) int {
	if i := slotIndex(d.Operands, slot); i >= 0 {
		return i
	}
	if i := slotIndex(d.Results, slot); i >= 0 {
		return len(d.Operands) + i
	}
	return -1
}

// Operand reads a value into a slot.
func (p *Parser) Operand(slot string) { p.AddOperands(slot, p.Use()) }

// AddOperands appends uses to a slot. Their types come from the slot.
func (p *Parser) AddOperands(slot string, uses ...ir.Operand) {
	d := p.draft(slot)
	d.operands = append(d.operands, uses...)
}

// Operands reads any number of values, separated by commas, into a slot, and returns how many.
func (p *Parser) Operands(slot string) int { return p.operandList(p.draft(slot)) }

func (p *Parser) operandList(d *draft) int {
	before := len(d.operands)
	for more := p.AtValue(); more; more = p.Accept(",") {
		d.operands = append(d.operands, p.Use())
	}
	return len(d.operands) - before
}

// OperandsIn reads values between two brackets into a slot, and returns how many.
func (p *Parser) OperandsIn(open, slot, closer string) int {
	before := p.Count(slot)
	p.List(open, closer, func() { p.Operand(slot) })
	return p.Count(slot) - before
}

// Count returns how many operands a slot has so far.
func (p *Parser) Count(slot string) int { return len(p.draft(slot).operands) }

// TypeOf reads one type for all the operands of a slot, or for its one result.
func (p *Parser) TypeOf(slot string) ir.Result {
	t := p.SpannedType()
	p.SetType(slot, t)
	return t
}

// SetType gives one type to all the operands of a slot, or gives it one result of that type.
func (p *Parser) SetType(slot string, t ir.Result) {
	d := p.draft(slot)
	d.types, d.state = append(d.types[:0], t), shared
}

// TypesOf reads a type for each operand of a slot, or its result types: one at least.
func (p *Parser) TypesOf(slot string) []ir.Result {
	types := p.TypeList()
	p.AddTypes(slot, types...)
	return types
}

// AddTypes appends the types of a slot's operands, or appends results to it.
func (p *Parser) AddTypes(slot string, types ...ir.Result) { p.draft(slot).add(types...) }

func (d *draft) add(types ...ir.Result) {
	d.types, d.state = append(d.types, types...), listed
	if len(types) > 0 {
		d.span = d.types[0].TypeSpan.To(types[len(types)-1].TypeSpan)
	}
}

// SetAttr gives the op an attribute. The span is empty if the text only implies it.
func (p *Parser) SetAttr(name string, value ir.Attr, span source.Span) {
	attr := ir.NamedAttr{Name: name, Value: value, Span: span}
	if i := slices.IndexFunc(p.Stmt.Attrs, func(a ir.NamedAttr) bool { return a.Name == name }); i >= 0 {
		p.Stmt.Attrs[i] = attr
	} else {
		p.Stmt.Attrs = append(p.Stmt.Attrs, attr)
	}
}

// ReadAttr reads a declared attribute in the way that a format would, and returns it.
func (p *Parser) ReadAttr(name string) ir.Attr {
	return p.readAttr(&p.Def.Attrs[p.Def.must(p.Def.attrIndex(name), name)])
}

func (p *Parser) readAttr(slot *AttrSlot) ir.Attr {
	start := p.Span()
	parse := slot.Kind.Parse
	if parse == nil {
		parse = (*cursor.Cursor).Attr
	}
	value := p.AttrNamed(slot.Name, parse)
	p.SetAttr(slot.Name, value, p.Since(start))
	return value
}

// AttrDict reads {name = value, ...} if it is next. Its entries override those read before.
func (p *Parser) AttrDict() {
	if !p.Is("{") {
		return
	}
	entries := p.Dict(nil)
	if p.Stmt.Attrs != nil {
		entries = append(slices.DeleteFunc(p.Stmt.Attrs, func(a ir.NamedAttr) bool { return entries.Get(a.Name) != nil }), entries...)
	}
	p.Stmt.Attrs = entries
}

// KeywordAttrDict reads "attributes {...}" if it is next.
func (p *Parser) KeywordAttrDict() {
	if p.Accept("attributes") {
		if !p.Is("{") {
			p.Expected("'{'")
		}
		p.AttrDict()
	}
}

// CallForm reads (operands) {attributes} : (types) -> types, and deals them out as the generic form does.
func (p *Parser) CallForm() {
	operands, results := &p.drafts[len(p.drafts)-2], &p.drafts[len(p.drafts)-1]
	p.List("(", ")", func() { operands.operands = append(operands.operands, p.Use()) })
	p.AttrDict()
	p.Expect(":")
	start := p.Span()
	inputs, outputs := p.Signature()
	operands.add(inputs...)
	results.add(outputs...)
	operands.span = operands.span.Or(p.Since(start))
}

// AtRegion reports whether a region is next.
func (p *Parser) AtRegion() bool { return p.Host.AtBody() }

// Region reads the op's next region. Args are those of its entry block, if the op's header names them.
func (p *Parser) Region(args ...cursor.Argument) *ir.Body { return p.Host.Body(args) }

// EmptyRegion gives the op a region that the text leaves out. Those at the end need no call.
func (p *Parser) EmptyRegion() *ir.Body {
	end := p.Previous.End() - p.Origin
	body := &ir.Body{Span: source.Span{Start: end, End: end}}
	p.Stmt.Bodies = append(p.Stmt.Bodies, body)
	return body
}
