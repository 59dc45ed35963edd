package ops

import (
	"slices"
	"strconv"

	"irls/internal/cursor"
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/source"
	"irls/internal/spell"
)

// linalgIterators holds each case of linalgIterator as an attribute, so that parsing allocates none.
var linalgIterators = [...]ir.Attr{ir.Enum{Name: "linalg.iterator_type", Value: "parallel"}, ir.Enum{Name: "linalg.iterator_type", Value: "reduction"}}

func parseLinalgGeneric(p *parser) {
	parseLinalgTraits(p)
	parseLinalgInsOuts(p)
	if p.Accept("attrs") {
		p.Expect("=")
		parseLinalgAttrs(p)
	}
	p.Region()
	p.AddTypes("result_tensors", p.ArrowTypes()...)
}

// parseLinalgTraits reads the dictionary that opens a linalg.generic, or an alias for it.
func parseLinalgTraits(p *parser) {
	s, start := p.Stmt, p.Span()
	switch {
	case p.Is("{"):
		s.Attrs = p.Dict(make(ir.Dict, 0, 2))
	case p.Kind == cursor.Hash:
		dict, _ := p.Attr().(ir.Dict)
		for _, a := range dict {
			s.Attrs = append(s.Attrs, ir.NamedAttr{Name: a.Name, Value: a.Value, Span: start})
		}
	default:
		p.Expected("a dictionary with indexing_maps and iterator_types")
	}
	const key = "iterator_types"
	names, ok := s.Attr(key).(ir.Array)
	if !ok {
		p.Errorf(p.Since(start), diag.MissingAttribute, `linalg.generic needs iterator_types here: a list with "parallel" or "reduction" for each loop`)
		return
	}
	iterators, span := make(ir.Array, len(names)), s.AttrSpan(key)
	for i, name := range names {
		text, _ := name.(ir.String)
		position := slices.Index(linalgIterator.Cases, string(text))
		if position < 0 {
			p.Errorf(span, diag.InvalidAttribute, `an iterator type is "parallel" or "reduction", not %s`, name)
			return
		}
		iterators[i] = linalgIterators[position]
	}
	p.SetAttr(key, iterators, span)
}

// parseLinalgNamed reads what all named ops end with.
func parseLinalgNamed(p *parser) {
	if parseLinalgInsOuts(p); p.Count("outputs") == 0 {
		p.Expected("'outs'")
	}
	parseLinalgAttrs(p)
	p.AddTypes("result_tensors", p.ArrowTypes()...)
}

// parseLinalgWithMaps reads a named op that may start with "indexing_maps = [...]".
func parseLinalgWithMaps(p *parser) {
	const key = "indexing_maps"
	given := p.Accept(key)
	if given {
		p.Expect("=")
		p.ReadAttr(key)
	}
	if parseLinalgNamed(p); !given && p.Stmt.Attr(key) != nil {
		p.Errorf(p.Stmt.AttrSpan(key), diag.SyntaxError, "%s takes its maps as 'indexing_maps = [...]' before 'ins', outside any braces", p.Def.Name)
	}
}

const linalgOperandsUsage = "ins(%inputs... : type(inputs)) outs(%outputs... : type(outputs))"

func parseLinalgInsOuts(p *parser) {
	parseLinalgLeadingAttrs(p)
	for _, clause := range [...][2]string{{"ins", "inputs"}, {"outs", "outputs"}} {
		if p.Accept(clause[0]) {
			p.Expect("(")
			if p.Operands(clause[1]) == 0 {
				p.Expected("a value such as %x")
			}
			p.Expect(":")
			for more := true; more; more = p.Accept(",") {
				p.AddTypes(clause[1], p.SpannedType())
			}
			p.Expect(")")
		}
	}
	if p.Stmt.Attr("operandSegmentSizes") != nil {
		p.Errorf(p.Stmt.AttrSpan("operandSegmentSizes"), diag.InvalidAttribute, "operandSegmentSizes follows from 'ins' and 'outs', and belongs only in the generic form")
	}
}

func parseLinalgLeadingAttrs(p *parser) {
	if p.Accept("<") {
		p.AttrDict()
		p.Expect(">")
	}
	parseLinalgAttrs(p)
}

// parseLinalgAttrs reads a dictionary if one is next. It may not repeat an attribute.
func parseLinalgAttrs(p *parser) {
	if p.Is("{") {
		p.Stmt.Attrs = p.Dict(p.Stmt.Attrs)
	}
}

// parseLinalgDestination reads the operands of an op whose results are implied by its tensor
// outputs, then "keyword = [...]" unless keyword is empty, then more attributes.
//
// MLIR forgets which operands were in 'outs', so inputs says how many of all n fill the first slot.
func parseLinalgDestination(p *parser, keyword string, inputs func(n int) int) []ir.Operand {
	parseLinalgLeadingAttrs(p)
	var operands []ir.Operand
	for _, clause := range [...]string{"ins", "outs"} {
		if !p.Accept(clause) {
			continue
		}
		for _, o := range parseLinalgTypedValues(p) {
			if operands = append(operands, o); clause == "outs" && o.Type.IsTensor() {
				p.AddTypes(p.Def.Results[0].Name, ir.Result{Type: o.Type, TypeSpan: o.TypeSpan})
			}
		}
	}
	for i, o := range operands {
		slot := p.Def.Operands[1].Name
		if i < inputs(len(operands)) {
			slot = p.Def.Operands[0].Name
		}
		p.AddOperands(slot, o)
		p.AddTypes(slot, ir.Result{Type: o.Type, TypeSpan: o.TypeSpan})
	}
	if keyword != "" {
		p.Expect(keyword, "=")
		p.ReadAttr(keyword)
	}
	parseLinalgAttrs(p)
	return operands
}

// parseLinalgTypedValues reads "(values : types)".
func parseLinalgTypedValues(p *parser) (operands []ir.Operand) {
	p.Expect("(")
	for more := true; more; more = p.Accept(",") {
		operands = append(operands, p.Use())
	}
	p.Expect(":")
	types := p.TypeList()
	if len(types) != len(operands) {
		p.Failf(types[0].TypeSpan.To(types[len(types)-1].TypeSpan), diag.CountMismatch, "each operand needs a type, but this gives %s for %s",
			diag.Count(len(types), "type"), diag.Count(len(operands), "operand"))
	}
	p.Expect(")")
	for i, t := range types {
		operands[i].Type, operands[i].TypeSpan = t.Type, t.TypeSpan
	}
	return operands
}

func parseLinalgRearrangement(p *parser, keyword string) {
	parseLinalgDestination(p, keyword, func(int) int { return 1 })
}

func parseLinalgMap(p *parser) {
	payload := parseLinalgPayload(p)
	operands := parseLinalgDestination(p, "", func(n int) int { return n - 1 })
	if payload == nil {
		parseLinalgBody(p)
	} else if len(operands) > 0 {
		args := linalgImplicitArgs(operands, len(operands)-1)
		linalgImplyBody(p, payload, args, args[:len(args)-1])
	}
}

func parseLinalgReduce(p *parser) {
	payload := parseLinalgPayload(p)
	operands := parseLinalgDestination(p, "dimensions", func(n int) int { return n / 2 })
	if len(operands) == 0 || len(operands)%2 != 0 {
		p.Errorf(spanOfAll(operands).Or(p.Stmt.NameSpan), diag.CountMismatch, "linalg.reduce needs an output for each input, and one at least, but has %s in all", diag.Count(len(operands), "operand"))
	}
	if payload == nil {
		parseLinalgBody(p)
	} else if last := len(operands) - 1; last >= 0 {
		// The accumulator comes first.
		args := linalgImplicitArgs(operands, len(operands)/2)
		linalgImplyBody(p, payload, args, slices.Concat(args[last:], args[:last]))
	}
}

// parseLinalgBody reads "(arguments) { ... }".
func parseLinalgBody(p *parser) {
	var args []cursor.Argument
	p.List("(", ")", func() {
		args = append(args, p.TypedArgument())
		if p.Is("{") {
			p.Dict(nil)
		}
		p.OptionalLocation()
	})
	p.Region(args...)
}

// parseLinalgPayload reads "{ dialect.op {attributes} }" if it is next, and returns that op
// without operands or results.
func parseLinalgPayload(p *parser) *ir.Stmt {
	if !p.Accept("{") {
		return nil
	}
	payload := &ir.Stmt{Implicit: true, NameSpan: p.Span()}
	payload.Name = p.TakeKind(cursor.Ident, "the name of an op, such as arith.addf")
	if syntax := p.Language.Op(payload.Name); syntax != nil && syntax.OpTraits()&ir.Imported == 0 {
		payload.Def = syntax
	} else if dialect := ir.DialectOf(payload.Name); dialect == payload.Name || p.Language.HasDialect(dialect) {
		d := p.Errorf(payload.NameSpan, diag.UnknownOp, "there is no op called '%s'", payload.Name)
		if meant := spell.Nearest(payload.Name, p.Language.OpNames()); meant != "" {
			d.Message += "; did you mean " + meant + "?"
			d.Offer("Change to "+meant, source.Edit{Span: d.Span, Text: meant})
		}
	}
	if p.Is("{") {
		payload.Attrs = p.Dict(nil)
	}
	p.Expect("}")
	return payload
}

// linalgImplicitArgs names an element of each operand, in a way that no text can spell.
func linalgImplicitArgs(operands []ir.Operand, inputs int) []cursor.Argument {
	args := make([]cursor.Argument, len(operands))
	for i, o := range operands {
		args[i] = cursor.Argument{Name: "%ins[" + strconv.Itoa(i) + "]", Result: ir.Result{Type: o.Type.ElemOrSelf()}}
		if i >= inputs {
			args[i].Name = "%outs[" + strconv.Itoa(i-inputs) + "]"
		}
	}
	return args
}

// linalgImplyBody gives the op a body that passes some of its arguments to payload, and yields the result.
func linalgImplyBody(p *parser, payload *ir.Stmt, args, passed []cursor.Argument) {
	const name = "%(result)"
	if p.Stmt.Broken {
		return
	}
	result := args[len(args)-1].Result
	payload.Bindings, payload.Results = []ir.Binding{{Name: name, Count: 1}}, []ir.Result{result}
	for _, arg := range passed {
		payload.Operands = append(payload.Operands, ir.Operand{Name: arg.Name, Type: arg.Type})
	}
	if def := opdef.Of(payload); def != nil {
		owner := p.Stmt
		p.Stmt = payload
		fits := p.Try(func() { def.AdoptGeneric(p.Cursor) })
		if p.Stmt = owner; !fits {
			misfit := payload.Findings[0]
			p.Errorf(misfit.Span, misfit.Code, "%s passes %s to this op and takes one back, but %s", owner.Name, diag.Count(len(passed), "element"), misfit.Message)
			return
		}
	}
	yield := p.Implicit("linalg.yield", func(p *parser) {
		p.AddOperands("values", ir.Operand{Name: name})
		p.AddTypes("values", result)
	})
	body := p.EmptyRegion()
	for _, s := range [...]*ir.Stmt{cursor.EntryLabel(args), payload, yield} {
		body.Append(s, body.Span.Start)
	}
}
