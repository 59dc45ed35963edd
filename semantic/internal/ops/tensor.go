package ops

import (
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
)

func tensorDialect() *opdef.Dialect {
	return &opdef.Dialect{Name: "tensor", Ops: slices.Concat(tensorMakingOps(), tensorElementOps(), tensorShapeOps(), tensorSliceOps())}
}

func tensorMakingOps() []*def {
	checkSizes := func(c *checker, op *ir.Stmt) { checkDynamicSizes(c, op, "dynamicSizes") }
	return []*def{{
		Name:     "tensor.empty",
		Doc:      "Makes a tensor whose elements are unspecified, to give another op the shape of its result.",
		Format:   "`(` $dynamicSizes `)` attr-dict `:` type($result)",
		Operands: slots{many("dynamicSizes", indexType)},
		Results:  slots{one("result", rankedTensor)},
		Traits:   ir.Pure,
		Verify:   checkSizes,
	}, {
		Name:     "tensor.splat",
		Doc:      "Makes a tensor whose elements all have one value.",
		Format:   "$input (`[` $dynamicSizes^ `]`)? attr-dict `:` type($aggregate)",
		Operands: slots{one("input", elementOf("aggregate")), many("dynamicSizes", indexType)},
		Results:  slots{one("aggregate", rankedTensor)},
		Traits:   ir.Pure,
		Verify:   checkSizes,
	}, {
		Name:     "tensor.from_elements",
		Doc:      "Makes a tensor of the given values, in row-major order.",
		Format:   "$elements attr-dict `:` type($result)",
		Operands: slots{many("elements", elementOf("result"))},
		Results:  slots{one("result", where("a tensor whose sizes are all known", func(t *ir.Type) bool { return t.IsTensor() && t.IsStatic() }))},
		Traits:   ir.Pure,
		Verify: func(c *checker, op *ir.Stmt) {
			t := op.Results[0].Type
			if want, ok := t.Elements(); !ok {
				c.Errorf(op.Results[0].TypeSpan, diag.CountMismatch, "%s has more elements than can be listed", t)
			} else if want != int64(len(op.Operands)) {
				c.Errorf(spanOfAll(op.Operands), diag.CountMismatch, "%s needs a value for each element: %d, not %d", t, want, len(op.Operands))
			}
		},
	}, {
		Name:     "tensor.generate",
		Doc:      "Makes a tensor by running its region on the indices of each element.",
		Format:   "$dynamicExtents $body attr-dict `:` type($result)",
		Operands: slots{many("dynamicExtents", indexType)},
		Results:  slots{one("result", rankedTensor)},
		Regions:  regions{oneBlock("body")},
		Traits:   ir.Pure,
		EndsWith: "tensor.yield",
		Verify: func(c *checker, op *ir.Stmt) {
			checkDynamicSizes(c, op, "dynamicExtents")
			checkTakesIndices(c, op)
		},
	}, {
		Name: "tensor.pad",
		Doc:  "Adds elements before and after those of a tensor in each dimension, with the value that its region gives.",
		Format: "$source (`nofold` $nofold^)? `low` custom<Mixed>($low, $static_low) `high` custom<Mixed>($high, $static_high) " +
			"$region attr-dict `:` type($source) `to` type($result)",
		Directives: directives{"Mixed": mixedList},
		Operands:   slots{one("source", rankedTensor), many("low", indexType), many("high", indexType)},
		Results:    slots{one("result", rankedTensor)},
		Attrs:      attrs{attr("static_low", denseI64s), attr("static_high", denseI64s), optionalAttr("nofold", unitAttr)},
		Regions:    regions{oneBlock("region")},
		Traits:     ir.Pure,
		EndsWith:   "tensor.yield",
		Verify:     verifyTensorPad,
	}, {
		Name:     "tensor.yield",
		Doc:      "Ends the region of a tensor.generate or tensor.pad, with the value of one element.",
		Format:   "$value attr-dict `:` type($value)",
		Operands: slots{one("value", anyType)},
		Traits:   ir.Pure | ir.Terminator,
		Parents:  []string{"tensor.generate", "tensor.pad"},
		Verify: func(c *checker, op *ir.Stmt) {
			parent, value := c.Self().Parent(), &op.Operands[0]
			if s := parent.Stmt(); s != nil && !value.Type.Matches(s.Results[0].Type.Elem) {
				d := c.Errorf(value.Span, diag.TypeMismatch, "%s has type %s, but is to be an element of %s", value, value.Type, s.Results[0].Type)
				c.Relate(d, parent, s.NameSpan, "that tensor is made here")
			}
		},
	}, {
		Name:     "tensor.concat",
		Doc:      "Joins tensors end to end along one dimension.",
		Format:   "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)",
		Operands: slots{many("inputs", rankedTensor)},
		Results:  slots{one("result", rankedTensor)},
		Attrs:    attrs{attr("dim", i64Attr)},
		Traits:   ir.Pure,
		Verify:   verifyTensorConcat,
	}}
}

// checkTakesIndices checks that the op's region has an argument for each dimension of its result.
func checkTakesIndices(c *checker, op *ir.Stmt) {
	checkBlockArgs(c, op, op.Bodies[0], slices.Repeat([]*ir.Type{ir.Index}, op.Results[0].Type.Rank()))
}

func verifyTensorPad(c *checker, op *ir.Stmt) {
	from, to := &op.Operands[0], op.Results[0]
	low, high := op.Ints("static_low"), op.Ints("static_high")
	for _, name := range [...]string{"static_low", "static_high"} {
		if n := len(op.Ints(name)); n != from.Type.Rank() {
			c.Errorf(op.AttrSpan(name), diag.CountMismatch, "%s needs a padding for each dimension: %d, not %d", from.Type, from.Type.Rank(), n)
			return
		}
	}
	if to.Type.Rank() != from.Type.Rank() {
		c.Errorf(to.TypeSpan, diag.ShapeMismatch, "padding keeps the rank, but %s has rank %d and the result %d", from, from.Type.Rank(), to.Type.Rank()).
			Relate(op.NameSpan, "the padding starts here")
		return
	}
	shape, wrong := slices.Clone(to.Type.Shape), -1
	for dim, size := range slices.Backward(from.Type.Shape) {
		if padded := ir.AddSize(ir.AddSize(low[dim], size), high[dim]); padded != ir.Dynamic && padded != shape[dim] {
			shape[dim], wrong = padded, dim
		}
	}
	if wrong >= 0 {
		d := c.Errorf(to.TypeSpan, diag.ShapeMismatch, "dimension %d has low %d + size %d + high %d = %d, but the type says %s",
			wrong, low[wrong], from.Type.Shape[wrong], high[wrong], shape[wrong], ir.SizeString(to.Type.Shape[wrong]))
		d.Relate(op.AttrSpan("static_low").To(op.AttrSpan("static_high")).Or(op.NameSpan), "the padding is here")
		offerShape(c, d, to.Type, shape)
	}
	checkTakesIndices(c, op)
}

// offerShape offers to give the result, a tensor of type t, another shape, if there is such a type.
func offerShape(c *checker, d *diag.Diagnostic, t *ir.Type, shape []int64) {
	if !slices.ContainsFunc(shape, func(size int64) bool { return size < 0 && size != ir.Dynamic }) {
		c.OfferResultType(d, 0, ir.Tensor(shape, t.Elem, t.Encoding))
	}
}

func verifyTensorConcat(c *checker, op *ir.Stmt) {
	result, along := op.Results[0], op.Int("dim")
	if len(op.Operands) == 0 {
		c.Errorf(op.NameSpan, diag.CountMismatch, "tensor.concat needs at least one tensor")
	}
	for i := range op.Operands {
		if input := &op.Operands[i]; input.Type.Rank() != result.Type.Rank() {
			c.Errorf(spanOfType(input), diag.ShapeMismatch, "%s has rank %d, but the result has rank %d", input, input.Type.Rank(), result.Type.Rank())
		} else if !input.Type.Elem.Matches(result.Type.Elem) {
			c.Errorf(spanOfType(input), diag.TypeMismatch, "%s holds %s, but the result holds %s", input, input.Type.Elem, result.Type.Elem)
		}
	}
	if along < 0 || along >= int64(result.Type.Rank()) {
		c.Errorf(op.AttrSpan("dim"), diag.InvalidAttribute, "%s has no dimension %d", result.Type, along)
	}
	if c.Failed() {
		return
	}
	shape := make([]int64, result.Type.Rank())
	for dim := range shape {
		shape[dim] = concatenatedSize(c, op.Operands, dim, int64(dim) == along)
	}
	for dim, size := range shape {
		if have := result.Type.Shape[dim]; !ir.CompatibleSizes(size, have) {
			verb := "have size"
			if int64(dim) == along {
				verb = "add up to"
			}
			offerShape(c, c.Errorf(result.TypeSpan, diag.ShapeMismatch, "in dimension %d the inputs %s %d, but the type says %d", dim, verb, size, have), result.Type, shape)
		}
	}
}

// concatenatedSize returns the sum of the inputs' sizes in a dimension, or else the size that they share there.
func concatenatedSize(c *checker, inputs []ir.Operand, dim int, sum bool) int64 {
	first, size := &inputs[0], inputs[0].Type.Shape[dim]
	for i := 1; i < len(inputs); i++ {
		switch input, next := &inputs[i], inputs[i].Type.Shape[dim]; {
		case sum:
			size = ir.AddSize(size, next)
		case size == ir.Dynamic:
			first, size = input, next
		case !ir.CompatibleSizes(size, next):
			c.Errorf(spanOfType(input), diag.ShapeMismatch, "the inputs may differ only in the dimension that joins them, but dimension %d has size %d in %s and %d in %s", dim, size, first, next, input).
				Relate(spanOfType(first), "%s has type %s", first, first.Type)
		}
	}
	return size
}

func tensorShapeOps() []*def {
	return []*def{
		shapedDim("tensor.dim", "Gives the size of one dimension of a tensor.", anyTensor),
		shapedRank("tensor.rank", "Gives the number of dimensions of a tensor.", "tensor", anyTensor),
		expandShape("tensor.expand_shape", "Splits some dimensions of a tensor each into several, keeping the order of the elements.", rankedTensor),
		collapseShape("tensor.collapse_shape", "Merges groups of neighbouring dimensions of a tensor each into one.", rankedTensor),
		reshapeByValue("tensor.reshape", "Gives a tensor the shape that another tensor holds, keeping the order of the elements.", anyTensor, ir.Pure),
		shapedCast("tensor.cast", "Gives a tensor a type that states more, or less, of its shape.", anyTensor, func(c *checker, op *ir.Stmt) {
			checkElemKept(c, op)
			checkShapeKept(c, op)
		}),
		shapedCast("tensor.bitcast", "Reads the bits of each element as another type of the same width.", holding(anyTensor, either(anyInteger, anyFloat)), func(c *checker, op *ir.Stmt) {
			if from, to := op.Operands[0].Type.Elem, op.Results[0].Type.Elem; from.Width != to.Width {
				c.Errorf(op.Results[0].TypeSpan, diag.TypeMismatch, "a bitcast keeps the width, but %s has %d bits and %s has %d", from, from.Width, to, to.Width)
			}
			checkShapeKept(c, op)
		}),
	}
}
