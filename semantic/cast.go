package semantic

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
	"irls/internal/view"
)

// OfferCast implements [opdef.Graph].
func (c *checker) OfferCast(d *diag.Diagnostic, op *ir.Op, operand *ir.Operand, from, to *ir.Type) {
	if !view.Castable(from, to) || op.Implicit || operand.Type != to && !spelledAlone(op.Stmt, operand) {
		return
	}
	title := "Insert a memref.cast to " + to.String()
	if !view.Widens(from, to) {
		title += ", which must then hold when the program runs"
	} else if view.Widens(to, from) {
		d.Message += "; both lay out memory alike, but to MLIR they are two types, which a memref.cast can bridge"
	}
	name, start := c.freshName(operand.Name), op.Offset()
	edits := []source.Edit{{
		Span: source.Span{Start: start, End: start},
		Text: fmt.Sprintf("%s = memref.cast %s : %s to %s%s", name, operand, from, to, c.lineBreakBefore(start)),
	}}
	for i := range op.Operands {
		if o := &op.Operands[i]; o == operand || o.Name == operand.Name && o.Number == operand.Number && o.Type == to {
			edits = append(edits, source.Edit{Span: op.Locate(o.Span), Text: name})
		}
	}
	if operand.Type != to {
		edits = append(edits, source.Edit{Span: op.Locate(operand.TypeSpan), Text: to.String()})
	}
	d.Offer(title, edits...)
}

// spelledAlone reports whether the text gives an operand a type that stands for no other operand or result.
func spelledAlone(s *ir.Stmt, operand *ir.Operand) bool {
	return !operand.TypeSpan.Empty() &&
		!slices.ContainsFunc(s.Operands, func(o ir.Operand) bool { return o.TypeSpan == operand.TypeSpan && o.Span != operand.Span }) &&
		!slices.ContainsFunc(s.Results, func(r ir.Result) bool { return r.TypeSpan == operand.TypeSpan })
}

// freshName returns a name for the cast of a value that nothing in the file defines.
func (c *checker) freshName(original string) string {
	stem := original + "_cast"
	if first := stem[1]; '0' <= first && first <= '9' { // Such a name holds nothing but digits.
		stem = "%cast"
	}
	name := stem
	for n := 2; c.names[name] != nil && len(c.names[name].defs) > 0; n++ {
		name = stem + strconv.Itoa(n)
	}
	return name
}

// lineBreakBefore returns the text that ends a new statement and puts the one at an offset back in its column.
func (c *checker) lineBreakBefore(offset int32) string {
	line, column := c.text.Position(offset)
	indent := c.text.Slice(source.Span{Start: offset - column, End: offset})
	switch {
	case line == 0 || strings.TrimLeft(indent, " \t") != "":
		return " "
	case offset-column-c.text.Line(line-1).End == int32(len("\r\n")):
		return "\r\n" + indent
	}
	return "\n" + indent
}
