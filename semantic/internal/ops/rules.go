package ops

import (
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/source"
)

// The rules that several dialects share.

// spanOfType returns where an operand's type is spelled, or else the operand.
func spanOfType(o *ir.Operand) source.Span { return o.TypeSpan.Or(o.Span) }

// spanOfAll returns the span from the first operand to the last; it is empty if there is none.
func spanOfAll(operands []ir.Operand) source.Span {
	if len(operands) == 0 {
		return source.Span{}
	}
	return operands[0].Span.To(operands[len(operands)-1].Span)
}

// checkPassed checks the values that an op hands to another against the types that it wants.
// Role completes "... has 2 results": it is "result", "argument" or the like, of receiverName.
func checkPassed(c *checker, have []ir.Operand, want []ir.Result, receiver opdef.Ref, receiverName, role string) {
	if len(have) != len(want) {
		d := c.Errorf(spanOfAll(have), diag.CountMismatch, "this passes %s, but %s has %s", diag.Count(len(have), "value"), receiverName, diag.Count(len(want), role))
		c.Relate(d, receiver, source.Span{}, receiverName+" is here")
		return
	}
	for i := range have {
		if !have[i].Type.Matches(want[i].Type) {
			d := c.Errorf(have[i].Span, diag.TypeMismatch, "%s has type %s, but %s %d of %s has type %s", have[i], have[i].Type, role, i, receiverName, want[i].Type)
			c.Relate(d, receiver, want[i].TypeSpan, "that type is declared here")
			c.OfferCast(d, &have[i], want[i].Type)
			return
		}
	}
}

// checkYield checks that a terminator passes its parent's results.
func checkYield(c *checker, op *ir.Stmt) {
	parent := c.Self().Parent()
	if s := parent.Stmt(); s != nil {
		checkPassed(c, op.Operands, s.Results, parent, s.Name, "result")
	}
}

// checkBlockArgs checks the arguments of the entry block of one of the op's own regions.
func checkBlockArgs(c *checker, op *ir.Stmt, body *ir.Body, want []*ir.Type) {
	if body.Blocks() == 0 {
		return
	}
	label := body.Label(0)
	if len(label.Results) != len(want) {
		c.Errorf(body.Locate(label, label.NameSpan), diag.CountMismatch, "this region of %s needs %s (%s), but has %d",
			op.Name, diag.Count(len(want), "argument"), ir.JoinTypes(want), len(label.Results))
		return
	}
	for i, arg := range label.Results {
		if !arg.Type.Matches(want[i]) {
			d := c.Errorf(body.Locate(label, arg.TypeSpan.Or(label.Bindings[i].Span)), diag.TypeMismatch, "%s passes %s to %s, which is declared as %s", op.Name, want[i], label.Bindings[i].Name, arg.Type)
			if !arg.TypeSpan.Empty() {
				d.Offer("Change the type to "+want[i].String(), source.Edit{Span: d.Span, Text: want[i].String()})
			}
		}
	}
}

// checkResultType checks a result against the type that the op's rule gives it.
func checkResultType(c *checker, op *ir.Stmt, result int, want *ir.Type) {
	if have := op.Results[result]; !have.Type.Matches(want) {
		d := c.Errorf(have.TypeSpan, diag.TypeMismatch, "this %s gives %s, not %s", op.Name, want, have.Type)
		c.OfferResultType(d, result, want)
	}
}

// checkIndexCount checks that a slot holds an index for each dimension of a type.
func checkIndexCount(c *checker, op *ir.Stmt, slot string, t *ir.Type) {
	if indices := op.Group(slot); len(indices) != t.Rank() {
		c.Errorf(spanOfAll(indices), diag.CountMismatch, "%s needs an index for each dimension: %d, not %d", t, t.Rank(), len(indices))
	}
}

// declared wraps types that have no place in the text.
func declared(types []*ir.Type) []ir.Result {
	results := make([]ir.Result, len(types))
	for i, t := range types {
		results[i].Type = t
	}
	return results
}
