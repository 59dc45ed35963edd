package semantic

import (
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
)

// checkUses binds an op's operands, and reports the first that is undefined, out of reach or of another type.
func (c *checker) checkUses(n *node) {
	var undefined []*ir.Operand
	for i := range n.Operands {
		operand := &n.Operands[i]
		d, holder := c.lookup(&n.Op, operand.Name)
		value := d.value(operand.Number)
		if value == nil {
			c.watch(c.valueNames.of(operand.Name))
		}
		if c.scouting {
			n.Uses[i].Value = value
		} else if n.Uses[i].Value != value {
			n.Uses[i].Bind(value)
			c.changed(&n.readers)
		}
		switch {
		case operand.Guessed:
		case d == nil:
			repeated := slices.ContainsFunc(undefined, func(o *ir.Operand) bool { return o.Name == operand.Name && o.Span.Start < operand.Span.Start })
			if !repeated && len(undefined) < maxRelated {
				undefined = append(undefined, operand)
				c.reportUndefined(n, operand)
			}
		case len(n.findings) > 0 || d.ambiguous || d.trusted():
		case value == nil:
			c.reportAt(d, diag.New(diag.UndefinedValue, operand.Span, "%s names %s, numbered from #0, so it has no #%d",
				operand.Name, diag.Count(int(d.Binding().Count), "result"), operand.Number))
		case c.inReach(n, operand, d, holder) && !operand.Type.Matches(value.Type()):
			c.reportMismatch(n, operand, value)
		}
	}
}

// value returns the value that d gives a number, or nil.
func (d *def) value(number int32) *ir.Value {
	switch {
	case d == nil || number >= d.Binding().Count && !d.node.Broken && !d.trusted():
		return nil
	case d.node.Untyped:
		return &d.values()[0]
	}
	return &d.values()[number]
}

// reportAt reports a finding about a use, and points to the definition.
func (c *checker) reportAt(d *def, finding *diag.Diagnostic) {
	c.Report(finding, func(published *diag.Diagnostic) {
		published.Relate(d.node.Locate(d.Binding().Span), "%s is defined here", d.name.text)
	})
}

// inReach checks that a definition may be used in n, which holder is or holds.
func (c *checker) inReach(n *node, operand *ir.Operand, d *def, holder *ir.Op) bool {
	for at := &n.Op; at != holder; {
		if at = at.Owner(); at.Has(ir.Isolated) {
			if c.Watch(at); at.Broken { // It may have swallowed what follows it.
				return false
			}
			c.reportAt(d, diag.New(diag.NotIsolated, operand.Span, "%s is defined outside this %s, which can use only its own values", operand.Name, at.Name))
			return false
		}
	}
	if c.dominates(&d.node.Op, holder) {
		return true
	}
	problem := "is used before its definition"
	if &d.node.Op == holder {
		problem = "is used inside the op that defines it"
	} else if d.node.Block != holder.Block {
		problem = "is not defined on every path to this block"
	}
	c.reportAt(d, diag.New(diag.NotDominated, operand.Span, "%s %s", operand.Name, problem))
	return false
}
