package ops

import (
	"irls/internal/cursor"
	"irls/internal/ir"
	"irls/internal/opdef"
)

// The lists that the custom forms of several dialects share.

// mixedList is custom<Mixed>($values, $numbers): a list such as [%i, 4].
var mixedList = opdef.Directive{
	Parse:  func(p *parser, args []string) { parseMixed(p, "[", args[0], args[1], "]") },
	Usage:  "[%*...]",
	Starts: func(c *cursor.Cursor) bool { return c.Is("[") },
}

// parseMixed reads values and integers between two brackets, and returns how many. The values
// go to a slot; the attribute gets the integers, with [ir.Dynamic] in the place of each value.
func parseMixed(p *parser, open, slot, attr, closer string) int {
	start, numbers := p.Span(), ir.DenseArray{Elem: ir.I64}
	p.List(open, closer, func() {
		n, scalable := ir.Dynamic, p.Accept("[") // MLIR reads these brackets, and drops them.
		if p.Kind == cursor.Value {
			p.Operand(slot)
		} else if p.Kind == cursor.Int || p.Is("-") {
			n = p.Integer()
		} else {
			p.Expected("a value or an integer")
		}
		if scalable {
			p.Expect("]")
		}
		numbers.Values = append(numbers.Values, n)
	})
	p.SetAttr(attr, numbers, p.Since(start))
	return len(numbers.Values)
}

// parseAssignments reads "(%argument = %value, ...)". The values go to a slot; the arguments
// are returned without types.
func parseAssignments(p *parser, slot string) (args []cursor.Argument) {
	p.List("(", ")", func() {
		args = append(args, p.Argument(ir.Unknown))
		p.OptionalLocation()
		p.Expect("=")
		p.Operand(slot)
	})
	return args
}
