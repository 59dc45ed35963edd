package opdef

import (
	"irls/internal/cursor"
	"irls/internal/diag"
	"irls/internal/ir"
)

// finish moves the drafts into the statement, with all that the text leaves out.
func (p *Parser) finish() {
	def, s := p.Def, p.Stmt
	operandSlots, slots := len(def.Operands), len(def.Operands)+len(def.Results)
	p.spreadWholes()
	operands, results := 0, 0
	for i := range slots {
		p.infer(i)
		if i < operandSlots {
			operands += len(p.drafts[i].operands)
		} else {
			results += len(p.drafts[i].types)
		}
	}
	s.Operands, s.Results = make([]ir.Operand, 0, operands), make([]ir.Result, 0, results)
	s.OperandEnds, s.ResultEnds = newEnds(def.Operands), newEnds(def.Results)
	for i := range def.Operands {
		p.assignTypes(&p.drafts[i])
		if s.Operands = append(s.Operands, p.drafts[i].operands...); s.OperandEnds != nil {
			s.OperandEnds[i] = int32(len(s.Operands))
		}
		def.checkArity(p.Cursor, &def.Operands[i], len(p.drafts[i].operands), "operand")
	}
	for i := range def.Results {
		if s.Results = append(s.Results, p.drafts[operandSlots+i].types...); s.ResultEnds != nil {
			s.ResultEnds[i] = int32(len(s.Results))
		}
		def.checkArity(p.Cursor, &def.Results[i], len(p.drafts[operandSlots+i].types), "result")
	}
	p.completeRegions()
}

// spreadWholes deals out to the slots what a format read as "operands", type(operands) or type(results).
func (p *Parser) spreadWholes() {
	def, slots := p.Def, len(p.drafts)-2
	operands, results := &p.drafts[slots], &p.drafts[slots+1]
	if len(operands.operands) > 0 {
		start := int32(0)
		for i, end := range def.split(p.Cursor, def.Operands, len(operands.operands), "operand") {
			p.drafts[i].operands, start = append(p.drafts[i].operands, operands.operands[start:end]...), end
		}
		operands.operands = operands.operands[:0]
	}
	if operands.state == listed {
		count := 0
		for i := range def.Operands {
			count += len(p.drafts[i].operands)
		}
		p.checkTypeCount(operands, count)
		for i, types := 0, operands.types; i < len(def.Operands); i++ {
			n := len(p.drafts[i].operands)
			p.drafts[i].add(types[:n]...)
			types = types[n:]
		}
	}
	if results.state == listed {
		start := int32(0)
		for i, end := range def.split(p.Cursor, def.Results, len(results.types), "result") {
			p.drafts[len(def.Operands)+i].add(results.types[start:end]...)
			start = end
		}
	}
}

func (d *Def) slot(draft int) *Slot {
	if draft < len(d.Operands) {
		return &d.Operands[draft]
	}
	return &d.Results[draft-len(d.Operands)]
}

// infer gives a slot the types that its constraint determines, if the text gave it none.
func (p *Parser) infer(i int) {
	d, slot := &p.drafts[i], p.Def.slot(i)
	isResult := i >= len(p.Def.Operands)
	if d.state != untyped || !isResult && len(d.operands) == 0 {
		return
	}
	d.state = inferring
	switch c := slot.Type; {
	case c.Fixed != nil && (!isResult || slot.Arity == One):
		d.types, d.state = append(d.types, ir.Result{Type: c.Fixed}), shared
	case p.Def.imported() && (!isResult || slot.Arity == One) && !p.canInfer(c):
		d.types, d.state = append(d.types, ir.Result{Type: ir.Unknown}), shared
	case c.From == "" || isResult && slot.Arity == Optional:
		d.state = listed
	case p.Def.draftIndex(c.From) < 0:
		t := ir.TypeOfAttr(p.Stmt.Attr(c.From))
		if t == nil {
			p.Failf(p.Stmt.AttrSpan(c.From), diag.InvalidAttribute, "%s needs a value that has a type, such as 1 : i32", p.Def.Name)
		}
		d.types, d.state = append(d.types, c.derive(ir.Result{Type: t})), shared
	default:
		from := p.Def.draftIndex(c.From)
		p.infer(from)
		for _, t := range p.drafts[from].types {
			d.types = append(d.types, c.derive(t))
		}
		if d.state = listed; p.Def.slot(from).Arity != Many && len(d.types) == 1 {
			d.state = shared
		}
	}
}

func (c *Constraint) derive(from ir.Result) ir.Result {
	if c.Derive == nil || from.Type == ir.Unknown {
		return from
	}
	if t := c.Derive(from.Type); t != nil {
		return ir.Result{Type: t}
	}
	return ir.Result{Type: ir.Unknown}
}

func (p *Parser) assignTypes(d *draft) {
	if d.state != shared {
		p.checkTypeCount(d, len(d.operands))
	}
	for i := range d.operands {
		t := d.types[min(i, len(d.types)-1)]
		d.operands[i].Type, d.operands[i].TypeSpan = t.Type, t.TypeSpan
	}
}

func (p *Parser) checkTypeCount(d *draft, operands int) {
	if len(d.types) != operands {
		p.Failf(d.span.Or(p.Stmt.NameSpan), diag.CountMismatch, "each operand needs a type, but there %s %s for %s",
			isOrAre(len(d.types)), diag.Count(len(d.types), "type"), diag.Count(operands, "operand"))
	}
}

func isOrAre(n int) string {
	if n == 1 {
		return "is"
	}
	return "are"
}

// completeRegions adds the regions, blocks and terminators that the custom form may leave out.
func (p *Parser) completeRegions() {
	def, s := p.Def, p.Stmt
	for len(s.Bodies) < len(def.Regions) && !def.Regions[len(s.Bodies)].Variadic {
		p.EmptyRegion()
	}
	for i, body := range s.Bodies {
		needsBlock := def.ImplicitEnd || def.Traits&ir.NoTerminator != 0 && def.Regions[min(i, len(def.Regions)-1)].Blocks == One
		if body.Span.Empty() || !needsBlock {
			continue
		}
		if body.Blocks() == 0 {
			body.Append(cursor.EntryLabel(nil), body.Span.Start)
		}
		last := body.Stmts.At(body.Stmts.Len() - 1)
		if def.ImplicitEnd && (last.Kind == ir.LabelStmt || IsExact(last) && !last.Has(ir.Terminator)) {
			body.Append(p.Implicit(def.EndsWith, nil), body.Span.End)
		}
	}
}

// Implicit returns an op that the text only implies. Build, which may be nil, fills its
// slots as a parse function would, but reads no text. Its regions get an empty block each.
func (p *Parser) Implicit(name string, build func(*Parser)) *ir.Stmt {
	def, frame := p.Language.Op(name).(*Def), p.Frame
	s := &ir.Stmt{Name: def.Name, Def: def, Implicit: true, NameSpan: p.Stmt.NameSpan}
	p.Stmt = s
	inner := def.newParser(p.Cursor)
	defer func() {
		inner.release()
		if p.Frame = frame; s.Broken {
			frame.Stmt.Findings, frame.Stmt.Broken = append(frame.Stmt.Findings, s.Findings...), true
			s.Findings = nil
		}
	}()
	if build != nil {
		build(inner)
	}
	inner.finish()
	for _, body := range s.Bodies {
		body.Append(cursor.EntryLabel(nil), body.Span.Start)
	}
	return s
}
