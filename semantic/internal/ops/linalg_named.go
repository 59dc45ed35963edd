package ops

import (
	"fmt"
	"slices"
	"strings"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
	"irls/internal/structured"
)

// linalgScalar is what a named op computes from one element of each operand. The custom form
// has no body, so check rejects the element types for which MLIR cannot build one.
type linalgScalar struct {
	inputs int
	check  func(c *checker, op *ir.Stmt, inputs []ir.Operand, output *ir.Operand)
}

var linalgImpliedRegion = regions{optionalBlock("region")}

// linalgNamed declares a named op, all but its verifier.
func linalgNamed(name, doc string, own attrs) *def {
	return &def{
		Name: "linalg." + name, Doc: doc, Parse: parseLinalgNamed, Usage: linalgOperandsUsage + " «-> type(result_tensors)»",
		Operands: linalgInsOuts, Results: linalgResults, Attrs: own, Regions: linalgImpliedRegion,
		Traits: linalgEffects, EndsWith: "linalg.yield",
	}
}

// verify checks the number of an op's operands, and their elements if its body is implied.
func (s linalgScalar) verify(c *checker, op *ir.Stmt) {
	if linalgCheckArity(c, op, s.inputs) && !op.Generic {
		s.check(c, op, op.Operands[:s.inputs], &op.Operands[s.inputs])
	}
}

func linalgCheckArity(c *checker, op *ir.Stmt, want int) bool {
	inputs, outputs := structured.Operands(op)
	if len(inputs) == want && len(outputs) == 1 {
		return true
	}
	c.Errorf(spanOfAll(op.Operands), diag.CountMismatch, "%s takes %s and 1 output, not %d and %d", op.Name, diag.Count(want, "input"), len(inputs), len(outputs)).
		Relate(source.Span{Start: op.Len - 1, End: op.Len}, "the op ends here")
	return false
}

// verifyFixed is the verifier of an op whose maps cannot be given.
func (s linalgScalar) verifyFixed(c *checker, op *ir.Stmt) {
	s.verify(c, op)
	linalgCheckStructure(c, op, nil)
}

// verifyPointwise is the verifier of an op that has a map for any number of operands, so that
// with a body of its own it may have any number.
func (s linalgScalar) verifyPointwise(c *checker, op *ir.Stmt) {
	if _, outputs := structured.Operands(op); !op.Generic || len(outputs) == 0 {
		s.verify(c, op)
	}
	linalgCheckStructure(c, op, nil)
}

// The element types on which each scalar function is defined.
var (
	linalgNumber = where("signless integers, floats or complex numbers", func(t *ir.Type) bool {
		return t.IsSignless() || t.IsFloat() || t.Kind == ir.ComplexKind && t.Elem.IsFloat()
	})
	linalgWideNumber = where("signless integers wider than i1, floats or complex numbers", func(t *ir.Type) bool {
		return t != ir.I1 && linalgNumber.Accepts(t)
	})
	linalgOrdered  = where("signless integers or floats", func(t *ir.Type) bool { return t.IsSignless() || t.IsFloat() })
	linalgUnsigned = where("signless integers wider than i1", func(t *ir.Type) bool { return t.IsSignless() && t != ir.I1 })
	linalgFloat    = where("floats", (*ir.Type).IsFloat)
)

// linalgFunction returns the scalar function for a case of linalgKind.
func linalgFunction(kind string) linalgScalar {
	switch kind {
	case "select":
		return linalgScalar{3, linalgCheckSelect}
	case "add", "mul":
		return linalgUniform(2, linalgNumber)
	case "sub", "div":
		return linalgUniform(2, linalgWideNumber)
	case "max_signed", "min_signed":
		return linalgUniform(2, linalgOrdered)
	case "div_unsigned", "max_unsigned", "min_unsigned":
		return linalgUniform(2, linalgUnsigned)
	case "powf":
		return linalgUniform(2, linalgFloat)
	}
	return linalgUniform(1, linalgFloat)
}

// linalgUniform is a function whose inputs and output have one type.
func linalgUniform(inputs int, domain constraint) linalgScalar {
	return linalgScalar{inputs, func(c *checker, op *ir.Stmt, inputs []ir.Operand, output *ir.Operand) {
		for i := range inputs {
			linalgCheckDomain(c, op, &inputs[i], domain)
			linalgCheckSameElement(c, op, &inputs[i], output)
		}
	}}
}

// linalgConverting is a function that first converts its leading inputs to the type of its output.
func linalgConverting(inputs, converted int, domain constraint) linalgScalar {
	return linalgScalar{inputs, func(c *checker, op *ir.Stmt, inputs []ir.Operand, output *ir.Operand) {
		linalgCheckDomain(c, op, output, domain)
		for i := range converted {
			linalgCheckConversion(c, op, &inputs[i], output)
		}
	}}
}

func linalgCheckDomain(c *checker, op *ir.Stmt, o *ir.Operand, domain constraint) {
	if o.Type.Unranked {
		c.Errorf(spanOfType(o), diag.InvalidType, "%s needs operands of known rank, but %s is a %s; cast it first", op.Name, o, o.Type)
	} else if t := structured.Element(o.Type); !domain.Accepts(t) && !t.IsForeign() {
		c.Errorf(spanOfType(o), diag.InvalidType, "%s computes on %s, but %s gives it %s", op.Name, domain.Summary, o, t)
	}
}

func linalgCheckSameElement(c *checker, op *ir.Stmt, input, output *ir.Operand) {
	if have, want := structured.Element(input.Type), structured.Element(output.Type); !have.Matches(want) && !input.Type.IsForeign() {
		c.Errorf(spanOfType(input), diag.TypeMismatch, "%s converts nothing, but %s gives it %s and %s holds %s", op.Name, input, have, output, want).
			Relate(spanOfType(output), "%s has this type", output)
	}
}

func linalgCheckConversion(c *checker, op *ir.Stmt, input, output *ir.Operand) {
	if from, to := structured.Element(input.Type), structured.Element(output.Type); !linalgConverts(from, to) {
		c.Errorf(spanOfType(input), diag.TypeMismatch, "%s converts %s to the element type of %s, but has no conversion from %s to %s", op.Name, input, output, from, to).
			Relate(spanOfType(output), "%s has this type", output)
	}
}

// linalgConverts reports whether the casts that MLIR puts into a body lead from one type to another.
// It goes by widths, so it knows no way from f16 to bf16.
func linalgConverts(from, to *ir.Type) bool {
	switch {
	case from.Matches(to) || from.IsForeign() || to.IsForeign():
		return true
	case to.IsSignless():
		return from.IsSignless() || from.IsFloat() || from.IsIndex()
	case to.IsFloat():
		return from.IsSignless() || from.IsFloat() && from.Width != to.Width
	case to.Kind != ir.ComplexKind || !to.Elem.IsFloat():
		return false
	case from.Kind == ir.ComplexKind:
		return from.Elem.IsFloat() && linalgConverts(from.Elem, to.Elem)
	}
	return linalgConverts(from, to.Elem)
}

func linalgCheckSelect(c *checker, op *ir.Stmt, inputs []ir.Operand, output *ir.Operand) {
	condition, chosen := structured.Element(inputs[0].Type), structured.Element(output.Type)
	if condition != ir.I1 && (!chosen.IsVector() || condition != chosen.WithElem(ir.I1)) && !inputs[0].Type.IsForeign() {
		c.Errorf(spanOfType(&inputs[0]), diag.InvalidType, "the condition %s must hold i1, not %s", inputs[0], condition)
	}
	linalgCheckSameElement(c, op, &inputs[1], output)
	linalgCheckSameElement(c, op, &inputs[2], output)
}

func linalgCheckRandom(c *checker, op *ir.Stmt, inputs []ir.Operand, output *ir.Operand) {
	for i, want := range [...]*ir.Type{ir.F64, ir.F64, ir.I32} {
		if have := structured.Element(inputs[i].Type); have != want {
			c.Errorf(spanOfType(&inputs[i]), diag.InvalidType, "%s takes two f64 bounds and an i32 seed, but %s is %s", op.Name, inputs[i], have)
		}
	}
	linalgCheckConversion(c, op, &inputs[0], output)
}

func linalgPointwiseOps() []*def {
	var ops []*def
	for _, entry := range [...]struct{ name, kind, doc string }{
		{"abs", "abs", "Takes the absolute value of each float."},
		{"ceil", "ceil", "Rounds each float up to a whole number."},
		{"erf", "erf", "Applies the Gauss error function to each float."},
		{"exp", "exp", "Raises e to the power of each float."},
		{"floor", "floor", "Rounds each float down to a whole number."},
		{"log", "log", "Takes the natural logarithm of each float."},
		{"negf", "negf", "Flips the sign of each float."},
		{"reciprocal", "reciprocal", "Divides one by each float."},
		{"round", "round", "Rounds each float to the nearest whole number, with halves away from zero."},
		{"rsqrt", "rsqrt", "Divides one by the square root of each float."},
		{"sqrt", "sqrt", "Takes the square root of each float."},
		{"square", "square", "Multiplies each float by itself."},
		{"tanh", "tanh", "Takes the hyperbolic tangent of each float."},
		{"add", "add", "Adds its inputs, element by element."},
		{"sub", "sub", "Subtracts its second input from its first, element by element."},
		{"mul", "mul", "Multiplies its inputs, element by element."},
		{"div", "div", "Divides its first input by its second, element by element, reading integers as signed."},
		{"div_unsigned", "div_unsigned", "Divides its first input by its second, element by element, as unsigned integers."},
		{"max", "max_signed", "Keeps the larger of each two elements, reading integers as signed."},
		{"min", "min_signed", "Keeps the smaller of each two elements, reading integers as signed."},
		{"powf", "powf", "Raises each float of its first input to the power in its second."},
		{"select", "select", "Takes each element from its second input where its first is true, and from its third elsewhere."},
	} {
		op := linalgNamed(entry.name, entry.doc, nil)
		op.Verify = linalgFunction(entry.kind).verifyPointwise
		ops = append(ops, op)
	}

	copyOp := linalgNamed("copy", "Copies each element, converted to the element type of the output.", attrs{optionalAttr("cast", linalgTypeFn.Kind())})
	copyOp.Verify = linalgConverting(1, 1, where("any type", func(*ir.Type) bool { return true })).verifyPointwise

	fill := linalgNamed("fill", "Sets each element of its output to one value.", nil)
	fill.Verify = verifyLinalgFill

	random := linalgNamed("fill_rng_2d", "Fills a matrix with pseudo-random numbers between two bounds, from a seed and each element's position.", nil)
	random.Verify = linalgScalar{3, linalgCheckRandom}.verifyFixed

	elementwise := linalgNamed("elementwise", "Applies the function named by its kind to each element, through maps that may transpose or broadcast.",
		attrs{attr("kind", linalgKind.Kind()), optionalAttr("indexing_maps", linalgMaps)})
	elementwise.Usage = "kind = $kind " + elementwise.Usage
	elementwise.Parse = func(p *parser) {
		p.Expect("kind", "=")
		start := p.Span()
		p.SetAttr("kind", p.Attr(), p.Since(start))
		parseLinalgWithMaps(p)
	}
	elementwise.Verify = func(c *checker, op *ir.Stmt) {
		if op.Generic && op.Attr("indexing_maps") == nil {
			c.Errorf(op.NameSpan, diag.MissingAttribute, "in the generic form, linalg.elementwise needs its indexing_maps")
		}
		linalgFunction(op.Keyword("kind")).verifyPointwise(c, op)
	}
	return append(ops, copyOp, fill, random, elementwise)
}

func verifyLinalgFill(c *checker, op *ir.Stmt) {
	if !linalgCheckArity(c, op, 1) {
		return
	}
	value := &op.Operands[0]
	if value.Type.IsTensor() || value.Type.IsMemRef() {
		c.Errorf(spanOfType(value), diag.InvalidType, "linalg.fill takes one scalar, not %s; linalg.broadcast repeats a tensor or memref", value.Type)
	}
	linalgCheckSameElement(c, op, value, &op.Operands[1])
	linalgCheckStructure(c, op, nil)
}

// linalgWindowOps declares the convolutions and poolings, whose names say all that tells them apart.
func linalgWindowOps() []*def {
	var ops []*def
	add := func(name, doc string, own attrs, scalar linalgScalar) {
		op := linalgNamed(name, doc, own)
		op.Verify = scalar.verifyFixed
		ops = append(ops, op)
	}
	plain, quantized := linalgConverting(2, 2, linalgNumber), linalgConverting(4, 4, linalgWideNumber)
	for i, names := range [...]string{
		`conv_1d_nwc_wcf conv_1d_ncw_fcw depthwise_conv_1d_nwc_wc depthwise_conv_1d_ncw_cw depthwise_conv_1d_nwc_wcm
		pooling_nwc_sum pooling_nwc_max pooling_nwc_min pooling_nwc_max_unsigned pooling_nwc_min_unsigned pooling_ncw_sum pooling_ncw_max`,

		`conv_2d_nhwc_hwcf conv_2d_nhwc_hwcf_q conv_2d_nhwc_fhwc conv_2d_nhwc_fhwc_q conv_2d_nchw_fchw conv_2d_nchw_fchw_q
		conv_2d_ngchw_fgchw conv_2d_ngchw_gfchw conv_2d_ngchw_gfchw_q conv_2d_nhwgc_gfhwc conv_2d_nhwgc_gfhwc_q
		depthwise_conv_2d_nhwc_hwc depthwise_conv_2d_nhwc_hwc_q depthwise_conv_2d_nchw_chw depthwise_conv_2d_nhwc_hwcm depthwise_conv_2d_nhwc_hwcm_q
		pooling_nhwc_sum pooling_nhwc_max pooling_nhwc_min pooling_nhwc_max_unsigned pooling_nhwc_min_unsigned pooling_nchw_sum pooling_nchw_max`,

		`conv_3d_ndhwc_dhwcf conv_3d_ndhwc_dhwcf_q conv_3d_ncdhw_fcdhw
		depthwise_conv_3d_ndhwc_dhwc depthwise_conv_3d_ncdhw_cdhw depthwise_conv_3d_ndhwc_dhwcm
		pooling_ndhwc_sum pooling_ndhwc_max pooling_ndhwc_min`,
	} {
		rank := i + 1
		add(fmt.Sprintf("conv_%dd", rank), fmt.Sprintf("Slides a %d-D filter over an input of the same rank, and adds the sum of the products at each position to its output.", rank), nil, plain)
		steps := attrs{optionalAttr("strides", linalgSteps(rank)), optionalAttr("dilations", linalgSteps(rank))}
		for name := range strings.FieldsSeq(names) {
			if rest, ok := strings.CutPrefix(name, "pooling_"); ok {
				layout, how, _ := strings.Cut(rest, "_")
				pooling := linalgPoolings[how]
				add(name, "Takes the "+pooling.what+" of each window of an input laid out as "+strings.ToUpper(layout)+"; its second input gives only the window's shape.",
					steps, linalgConverting(2, 1, pooling.domain))
			} else if base, ok := strings.CutSuffix(name, "_q"); ok {
				add(name, linalgConvolutionDoc(base)+", after subtracting a zero point from each.", steps, quantized)
			} else {
				add(name, linalgConvolutionDoc(name)+".", steps, plain)
			}
		}
	}
	return ops
}

var linalgPoolings = map[string]struct {
	what   string
	domain constraint
}{
	"sum":          {"sum", linalgNumber},
	"max":          {"maximum", linalgOrdered},
	"min":          {"minimum", linalgOrdered},
	"max_unsigned": {"unsigned maximum", linalgUnsigned},
	"min_unsigned": {"unsigned minimum", linalgUnsigned},
}

func linalgConvolutionDoc(name string) string {
	words, what := strings.Split(strings.ToUpper(name), "_"), "an input"
	if words[0] == "DEPTHWISE" {
		what = "each channel of an input"
	}
	return "Convolves " + what + " laid out as " + words[len(words)-2] + " with a filter laid out as " + words[len(words)-1]
}

// linalgSteps is the kind of the strides or dilations of a window with some dimensions.
func linalgSteps(rank int) attrKind {
	return attrKind{
		Summary: fmt.Sprintf("a step other than 0 for each dimension of the window, such as dense<1> : tensor<%dxi64>", rank),
		Accepts: func(a ir.Attr) bool {
			e, ok := a.(*ir.Elements)
			if !ok || e.Type.Elem != ir.I64 || e.Type.Rank() != 1 || e.Type.Shape[0] != int64(rank) {
				return false
			}
			steps, ok := ir.Ints(e)
			return ok && !slices.Contains(steps, 0)
		},
	}
}
