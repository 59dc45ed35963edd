package ops

import (
	"slices"
	"strconv"
	"strings"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
)

func cfDialect() *opdef.Dialect {
	passing := func(slot string) string { return " (`(` $" + slot + "^ `:` type($" + slot + ") `)`)? " }
	integerElements := attrKind{Summary: "dense integers", Accepts: func(a ir.Attr) bool {
		elements, ok := a.(*ir.Elements)
		return ok && elements.IsDense() && elements.Type.Elem.IsInteger()
	}}
	return &opdef.Dialect{Name: "cf", Ops: []*def{{
		Name:     "cf.assert",
		Doc:      "Stops the program with a message unless a condition holds.",
		Format:   "$arg `,` $msg attr-dict",
		Operands: slots{one("arg", boolType)},
		Attrs:    attrs{attr("msg", stringAttr)},
		Traits:   ir.WritesMemory, // so that it keeps its place among other effects
	}, {
		Name:       "cf.br",
		Doc:        "Jumps to a block, passing values for its arguments.",
		Format:     "$dest" + passing("destOperands") + "attr-dict",
		Operands:   slots{many("destOperands", anyType)},
		Successors: successors{{Name: "dest"}},
		Traits:     ir.Pure | ir.Terminator,
		Verify:     func(c *checker, op *ir.Stmt) { checkBranch(c, op, 0, op.Operands) },
	}, {
		Name: "cf.cond_br",
		Doc:  "Jumps to the first block if a condition is true, and otherwise to the second.",
		Format: "$condition (`weights` `(` $branch_weights^ `)`)? `,` $trueDest" + passing("trueDestOperands") +
			"`,` $falseDest" + passing("falseDestOperands") + "attr-dict",
		Operands:   slots{one("condition", boolType), many("trueDestOperands", anyType), many("falseDestOperands", anyType)},
		Attrs:      attrs{optionalAttr("branch_weights", denseI32s)},
		Successors: successors{{Name: "trueDest"}, {Name: "falseDest"}},
		Traits:     ir.Pure | ir.Terminator,
		Verify:     verifyCondBranch,
	}, {
		Name:       "cf.switch",
		Doc:        "Jumps to the block whose case equals an integer, or else to the default block.",
		Usage:      "%flag : type(flag), [default: ^default«(%defaultOperands... : type(defaultOperands))»«, $value: ^case»]",
		Parse:      parseCFSwitch,
		Operands:   slots{one("flag", anyInteger), many("defaultOperands", anyType), many("caseOperands", anyType)},
		Attrs:      attrs{optionalAttr("case_values", integerElements), attr("case_operand_segments", denseI32s)},
		Successors: successors{{Name: "defaultDestination"}, {Name: "caseDestinations", Variadic: true}},
		Traits:     ir.Pure | ir.Terminator,
		Verify:     verifyCFSwitch,
	}}}
}

// checkBranch checks the values passed to a successor against its arguments.
func checkBranch(c *checker, op *ir.Stmt, successor int, passed []ir.Operand) {
	block, target := c.Self().Successor(successor), op.Successors[successor]
	label := block.Stmt()
	if label == nil {
		return
	}
	if len(passed) != len(label.Results) {
		d := c.Errorf(target.Span, diag.CountMismatch, "this passes %s, but %s has %s", diag.Count(len(passed), "value"), target.Name, diag.Count(len(label.Results), "argument"))
		c.Relate(d, block, label.NameSpan, target.Name+" is here")
		return
	}
	checkPassed(c, passed, label.Results, block, target.Name, "argument")
}

func verifyCondBranch(c *checker, op *ir.Stmt) {
	checkBranch(c, op, 0, op.Group("trueDestOperands"))
	checkBranch(c, op, 1, op.Group("falseDestOperands"))
	switch weights := op.Ints("branch_weights"); {
	case len(weights) != 0 && len(weights) != 2:
		c.Errorf(op.AttrSpan("branch_weights"), diag.CountMismatch, "each of the 2 branches needs a weight, but this lists %d", len(weights))
	case slices.Equal(weights, []int64{0, 0}):
		c.Errorf(op.AttrSpan("branch_weights"), diag.InvalidAttribute, "one of the branches is taken, so their weights cannot both be zero")
	}
}

// parseCFSwitch reads "%flag : type, [default: ^block(...), 1: ^block(...), ...]".
func parseCFSwitch(p *parser) {
	p.Operand("flag")
	p.Expect(":")
	flag := p.TypeOf("flag").Type
	p.Expect(",")
	start := p.Span()
	p.Expect("[", "default")
	parseSwitchTarget(p, "defaultOperands")
	var values []int64
	segments := ir.DenseArray{Elem: ir.I32}
	for p.Accept(",") {
		values = append(values, p.Integer())
		segments.Values = append(segments.Values, int64(parseSwitchTarget(p, "caseOperands")))
	}
	p.Expect("]")
	p.SetAttr("case_operand_segments", segments, p.Since(start))
	if len(values) > 0 && flag.IsInteger() {
		p.SetAttr("case_values", switchCaseValues(values, flag), p.Since(start))
	}
	p.AttrDict()
}

// parseSwitchTarget reads ": ^block(values : types)", and returns how many values it passes.
func parseSwitchTarget(p *parser, slot string) int {
	p.Expect(":")
	p.Successor()
	start := p.Span()
	if !p.Accept("(") {
		return 0
	}
	n := p.Operands(slot)
	p.Expect(":")
	if types := p.TypesOf(slot); len(types) != n {
		p.Failf(p.Since(start), diag.CountMismatch, "each operand needs a type, but this has %s for %s", diag.Count(len(types), "type"), diag.Count(n, "operand"))
	}
	p.Expect(")")
	return n
}

// switchCaseValues returns the numbers as a dense vector. Like MLIR, it drops the bits that do not fit.
func switchCaseValues(values []int64, elem *ir.Type) *ir.Elements {
	codes, spellings := make([]uint64, len(values)), make([]string, len(values))
	unused := 64 - min(elem.Width, 64)
	for i, value := range values {
		codes[i] = uint64(value) << unused >> unused
		spellings[i] = strconv.FormatInt(ir.IntFromCode(codes[i], elem).Value, 10)
	}
	elements := &ir.Elements{Type: ir.Vector([]int64{int64(len(values))}, nil, elem), Spelling: "dense<[" + strings.Join(spellings, ", ") + "]>"}
	if elem.Width <= 64 {
		elements.Decode = func() []uint64 { return codes }
	}
	return elements
}

func verifyCFSwitch(c *checker, op *ir.Stmt) {
	cases, values := len(op.Successors)-1, int64(0)
	if elements, ok := op.Attr("case_values").(*ir.Elements); ok {
		values, _ = elements.Type.Elements()
		if flag := op.Operand("flag"); flag.Type != elements.Type.Elem {
			c.Errorf(op.AttrSpan("case_values"), diag.TypeMismatch, "%s has type %s, but the cases have type %s", flag, flag.Type, elements.Type.Elem)
		}
	}
	if values != int64(cases) {
		c.Errorf(op.AttrSpan("case_values"), diag.CountMismatch, "each block after the default needs a case value: %d, not %d", cases, values)
	}
	checkBranch(c, op, 0, op.Group("defaultOperands"))
	segments, passed := op.Ints("case_operand_segments"), op.Group("caseOperands")
	total := int64(0)
	for _, n := range segments {
		total += n
	}
	if len(segments) < cases || total != int64(len(passed)) || slices.ContainsFunc(segments, func(n int64) bool { return n < 0 }) {
		c.Errorf(op.AttrSpan("case_operand_segments"), diag.InvalidAttribute, "case_operand_segments must divide %s among %s", diag.Count(len(passed), "operand"), diag.Count(cases, "case"))
		return
	}
	for i, n := range segments[:cases] {
		checkBranch(c, op, i+1, passed[:n])
		passed = passed[n:]
	}
}
