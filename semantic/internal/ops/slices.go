package ops

import (
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
	"irls/internal/view"
)

// What the ops that take offsets, sizes and strides share.

const sliceFormat = "custom<Mixed>($offsets, $static_offsets) custom<Mixed>($sizes, $static_sizes) custom<Mixed>($strides, $static_strides)"

// sliced adds the three lists to a declaration.
func sliced(d *def) *def {
	d.Directives = directives{"Mixed": mixedList}
	d.Operands = append(d.Operands, many("offsets", indexType), many("sizes", indexType), many("strides", indexType))
	d.Attrs = attrs{attr("static_offsets", denseI64s), attr("static_sizes", denseI64s), attr("static_strides", denseI64s)}
	return d
}

// checkMixedList checks a list such as [%i, 4]: that it has the length that a type asks for, and
// that its slot holds a value for each gap in its attribute.
func checkMixedList(c *checker, op *ir.Stmt, slot, attr, noun string, length int, t *ir.Type) {
	numbers := op.Ints(attr)
	if len(numbers) != length {
		c.Errorf(op.AttrSpan(attr), diag.CountMismatch, "%s needs %s, not %d", t, diag.Count(length, noun), len(numbers))
	} else if gaps, values := ir.CountDynamic(numbers), len(op.Group(slot)); gaps != values {
		c.Errorf(op.AttrSpan(attr), diag.CountMismatch, "%s leaves room for %s, but the op has %d", attr, diag.Count(gaps, "value"), values)
	}
}

func checkSliceLists(c *checker, op *ir.Stmt, offsets, rank int, t *ir.Type) {
	checkMixedList(c, op, "offsets", "static_offsets", "offset", offsets, t)
	checkMixedList(c, op, "sizes", "static_sizes", "size", rank, t)
	checkMixedList(c, op, "strides", "static_strides", "stride", rank, t)
	for _, name := range [...]string{"static_offsets", "static_sizes"} {
		for _, n := range op.Ints(name) {
			if n < 0 && n != ir.Dynamic {
				c.Errorf(op.AttrSpan(name), diag.InvalidSlice, "an offset or a size cannot be negative, as %d is", n)
			}
		}
	}
}

func verifyExtractedSlice(c *checker, op *ir.Stmt) {
	whole, part := op.Operands[0].Type, op.Results[0].Type
	if checkSliceLists(c, op, whole.Rank(), whole.Rank(), whole); c.Failed() {
		return
	}
	if m := view.StaticSlice(op).Check(whole, part); m != nil {
		reportView(c, op, m, spanOfSlice(op), unitStepsFix(op)...)
	}
}

// unitStepsFix returns the repair of a subview that has its buffer's strides where the steps belong.
func unitStepsFix(op *ir.Stmt) []diag.Fix {
	whole, slice := op.Operands[0].Type, view.StaticSlice(op)
	if layout, _ := whole.Strides(); op.Generic || !whole.IsMemRef() || !slices.Equal(slice.Steps.Static, layout.Strides) {
		return nil
	}
	if slice.Steps.Static = slices.Repeat([]int64{1}, whole.Rank()); slice.Check(whole, op.Results[0].Type) != nil {
		return nil
	}
	steps := ir.SizesString(slice.Steps.Static)
	return []diag.Fix{{Title: "Change the steps to " + steps, Edits: []source.Edit{{Span: op.AttrSpan("static_strides"), Text: steps}}}}
}

func verifyInsertedSlice(c *checker, op *ir.Stmt) {
	part, whole := op.Operand("source"), op.Operand("dest").Type
	if checkSliceLists(c, op, whole.Rank(), whole.Rank(), whole); c.Failed() {
		return
	}
	switch m := view.StaticSlice(op).Check(whole, part.Type); {
	case m == nil:
	case m.Failure == view.OutOfBounds:
		reportView(c, op, m, spanOfSlice(op))
	case m.Failure == view.WrongElement:
		c.Errorf(spanOfType(part), diag.TypeMismatch, "%s holds %s, but %s holds %s", part, part.Type.Elem, op.Operand("dest"), whole.Elem).Relate(op.NameSpan, "it is inserted here")
	default:
		c.Errorf(spanOfType(part), viewCodes[m.Failure], "%s does not fit: %s", part, m.Message).Relate(op.AttrSpan("static_sizes"), "the sizes of the slice are here")
	}
}

func spanOfSlice(op *ir.Stmt) source.Span {
	return op.AttrSpan("static_offsets").To(op.AttrSpan("static_strides"))
}

var viewCodes = [...]diag.Code{
	view.WrongRank: diag.ShapeMismatch, view.WrongSize: diag.ShapeMismatch, view.WrongElement: diag.TypeMismatch,
	view.WrongSpace: diag.LayoutMismatch, view.WrongLayout: diag.LayoutMismatch, view.NoView: diag.LayoutMismatch,
	view.WrongGroups: diag.InvalidAttribute, view.OutOfBounds: diag.InvalidSlice,
}

// reportView reports what is wrong with a view of the op's first operand, if anything.
// Recipe is the span of the op's own numbers: its lists, groups or permutation.
func reportView(c *checker, op *ir.Stmt, m *view.Mismatch, recipe source.Span, fixes ...diag.Fix) {
	if m == nil {
		return
	}
	var d *diag.Diagnostic
	switch from, code := &op.Operands[0], viewCodes[m.Failure]; m.Failure {
	case view.WrongGroups, view.OutOfBounds:
		d = c.Errorf(recipe, code, "%s", m.Message)
	case view.NoView:
		d = c.Errorf(from.Span, code, "%s", m.Message).Relate(spanOfType(from), "%s has type %s", from, from.Type)
	default:
		d = c.Errorf(op.Results[0].TypeSpan, code, "%s", m.Message).Relate(from.Span, "the source %s has type %s", from, from.Type)
	}
	if d.Fixes = fixes; m.Want != nil {
		c.OfferResultType(d, 0, m.Want)
	}
}
