package ops

import (
	"fmt"
	"slices"

	"irls/internal/affine"
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
)

// linalgAggregateOps declares the ops that stand for several loop nests, and so have no indexing maps.
func linalgAggregateOps() []*def {
	return []*def{
		{
			Name:     "linalg.softmax",
			Doc:      "Exponentiates its input, and scales it so that the elements along one dimension sum to one.",
			Format:   "attr-dict `dimension` `(` $dimension `)` `ins` `(` $input `:` type($input) `)` `outs` `(` $output `:` type($output) `)` (`->` type($result)^)?",
			Operands: slots{one("input", anyShaped), one("output", linalgOutput)},
			Results:  slots{many("result", rankedTensor)},
			Attrs:    attrs{attr("dimension", i64Attr)},
			Traits:   linalgEffects,
			Verify:   verifyLinalgSoftmax,
		},
		linalgWinograd("filter", "Moves a filter laid out as FHWC into the Winograd domain, where a convolution is a batch of matrix products.",
			"filter", 4, 4, linalgWinogradFilterShape),
		linalgWinograd("input", "Cuts an image laid out as NHWC into overlapping tiles, and moves each into the Winograd domain.",
			"input", 4, 6, linalgWinogradInputShape),
		linalgWinograd("output", "Moves tiles out of the Winograd domain, and joins them into an image laid out as NHWF.",
			"value", 6, 4, linalgWinogradOutputShape),
	}
}

func verifyLinalgSoftmax(c *checker, op *ir.Stmt) {
	input, output := op.Operand("input"), op.Operand("output")
	linalgCheckAggregate(c, op)
	if !slices.EqualFunc(input.Type.Shape, output.Type.Shape, ir.CompatibleSizes) {
		c.Errorf(spanOfType(output), diag.ShapeMismatch, "%s needs the sizes of %s, %s, not %s", output, input, ir.SizesString(input.Type.Shape), ir.SizesString(output.Type.Shape)).
			Relate(spanOfType(input), "%s has this type", input)
	}
	if dim, rank := op.Int("dimension"), input.Type.Rank(); dim < 0 || dim >= int64(rank) {
		c.Errorf(op.AttrSpan("dimension"), diag.InvalidAttribute, "there is no dimension %d: %s has %s, numbered from 0", dim, input, diag.Count(rank, "dimension"))
	}
}

func linalgCheckAggregate(c *checker, op *ir.Stmt) {
	if input, output := &op.Operands[0], &op.Operands[1]; !input.Type.Elem.Matches(output.Type.Elem) {
		c.Errorf(spanOfType(output), diag.TypeMismatch, "%s converts nothing, but %s holds %s and %s holds %s", op.Name, input, input.Type.Elem, output, output.Type.Elem).
			Relate(spanOfType(input), "%s has this type", input)
	}
	linalgCheckTiedResults(c, op, op.Operands[1:])
}

// linalgFmr is a Winograd algorithm F(m, r): it computes m outputs of a filter of size r at once.
type linalgFmr struct{ m, r int64 }

var linalgFmrs = [...]linalgFmr{{2, 3}, {4, 3}, {2, 5}}

// tile returns the size of a tile in the Winograd domain.
func (f linalgFmr) tile() int64 { return f.m + f.r - 1 }

// linalgWinograd declares a transform. Shape checks the input, and returns the sizes that the output needs.
func linalgWinograd(what, doc, slot string, inputRank, outputRank int, shape func(c *checker, f linalgFmr, input, output *ir.Operand) []int64) *def {
	ofRank := func(rank int) constraint {
		return where(fmt.Sprintf("a tensor of rank %d", rank), func(t *ir.Type) bool { return t.IsTensor() && t.Rank() == rank })
	}
	return &def{
		Name:     "linalg.winograd_" + what + "_transform",
		Doc:      doc,
		Format:   "attr-dict `fmr` `(` $fmr `)` `ins` `(` $" + slot + " `:` type($" + slot + ") `)` `outs` `(` $output `:` type($output) `)` `->` type($result)",
		Operands: slots{one(slot, ofRank(inputRank)), one("output", ofRank(outputRank))},
		Results:  slots{one("result", rankedTensor)},
		Attrs:    attrs{attr("fmr", opdef.IntEnum(ir.I32, "F_2_3", "F_4_3", "F_2_5"))},
		Traits:   ir.Pure,
		Verify: func(c *checker, op *ir.Stmt) {
			input, output := &op.Operands[0], &op.Operands[1]
			linalgCheckAggregate(c, op)
			if want := shape(c, linalgFmrs[op.Int("fmr")], input, output); !slices.EqualFunc(want, output.Type.Shape, ir.CompatibleSizes) {
				c.Errorf(spanOfType(output), diag.ShapeMismatch, "%s turns the sizes %s of %s into %s, but %s has %s",
					op.Keyword("fmr"), ir.SizesString(input.Type.Shape), input, ir.SizesString(want), output, ir.SizesString(output.Type.Shape))
			}
		},
	}
}

// In all three transforms, a height or width of 1 marks a direction that is left as it is.

func linalgWinogradFilterShape(c *checker, f linalgFmr, input, _ *ir.Operand) []int64 {
	filter := input.Type.Shape
	want := []int64{1, 1, filter[3], filter[0]}
	for i, size := range filter[1:3] {
		if size == f.r {
			want[i] = f.tile()
		} else if size != 1 || filter[1] == filter[2] {
			c.Errorf(spanOfType(input), diag.ShapeMismatch, "F(%d, %d) takes a filter of %[2]dx%[2]d, %[2]dx1 or 1x%[2]d, not %sx%s", f.m, f.r, ir.SizeString(filter[1]), ir.SizeString(filter[2]))
		}
	}
	return want
}

func linalgWinogradInputShape(_ *checker, f linalgFmr, input, output *ir.Operand) []int64 {
	image := input.Type.Shape
	want := []int64{f.tile(), f.tile(), ir.Dynamic, ir.Dynamic, image[0], image[3]}
	for i, size := range image[1:3] {
		switch {
		case size == ir.Dynamic:
		case output.Type.Shape[i] == 1:
			want[i], want[i+2] = 1, size
		default:
			want[i+2] = (size - (f.r - 1)) / f.m
		}
	}
	return want
}

func linalgWinogradOutputShape(c *checker, f linalgFmr, input, _ *ir.Operand) []int64 {
	value := input.Type.Shape
	want := []int64{value[4], ir.Dynamic, ir.Dynamic, value[5]}
	for i, tile := range value[:2] {
		switch count := value[i+2]; {
		case tile == ir.Dynamic || count == ir.Dynamic:
		case tile == 1:
			want[i+1] = count
		case tile != f.tile():
			c.Errorf(spanOfType(input), diag.ShapeMismatch, "F(%d, %d) has tiles of %[1]d + %[2]d - 1 = %d, but dimension %d of %s has size %d", f.m, f.r, f.tile(), i, input, tile)
		default:
			if size, ok := affine.Fold(affine.Mul, count, f.m); ok {
				want[i+1] = size
			}
		}
	}
	return want
}
