package ops

import (
	"slices"
	"strings"

	"irls/internal/affine"
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
	"irls/internal/structured"
)

// The rules that all structured ops share.

// linalgCheckStructure checks an op against its loops and indexing maps. Restrict, which may be
// nil, adds the op's own limits on maps that are known to fit its loops.
func linalgCheckStructure(c *checker, op *ir.Stmt, restrict func(*checker, *ir.Stmt, []*affine.Map)) {
	if c.Failed() {
		return
	}
	_, outputs := structured.Operands(op)
	linalgCheckOneSemantics(c, op)
	linalgCheckTiedResults(c, op, outputs)
	maps, loops := structured.IndexingMaps(op), len(structured.Reduces(op))
	if linalgCheckMaps(c, op, maps, loops); restrict != nil && !c.Failed() {
		restrict(c, op, maps)
	}
	if !c.Failed() {
		linalgCheckRanks(c, op, maps)
	}
	if !c.Failed() && len(maps) > 0 {
		linalgCheckSizes(c, op, maps, loops)
	}
	linalgCheckBody(c, op)
}

func linalgCheckOneSemantics(c *checker, op *ir.Stmt) {
	var first *ir.Operand
	foreign := false
	for i := range op.Operands {
		switch o := &op.Operands[i]; {
		case !o.Type.IsTensor() && !o.Type.IsMemRef():
			foreign = foreign || o.Type.IsForeign()
		case first == nil:
			first = o
		case o.Type.Kind != first.Type.Kind:
			c.Errorf(spanOfType(o), diag.TypeMismatch, "%s works on tensors or on memrefs, not on both, but %s is a %s and %s is a %s", op.Name, first, first.Type, o, o.Type).
				Relate(spanOfType(first), "%s has this type", first)
		}
	}
	if first == nil && len(op.Operands) > 0 && !foreign {
		c.Errorf(spanOfAll(op.Operands), diag.InvalidType, "%s needs a tensor or a memref among its operands", op.Name)
	}
}

// linalgCheckTiedResults checks that an op gives back each output that is a tensor.
func linalgCheckTiedResults(c *checker, op *ir.Stmt, outputs []ir.Operand) {
	tensors := 0
	for i := range outputs {
		o := &outputs[i]
		if o.Type.IsForeign() {
			return
		}
		if !o.Type.IsTensor() {
			continue
		}
		if tensors < len(op.Results) && !op.Results[tensors].Type.Matches(o.Type) {
			have := op.Results[tensors]
			d := c.Errorf(have.TypeSpan, diag.TypeMismatch, "this result is the new value of %s, so its type is %s, not %s", o, o.Type, have.Type).
				Relate(spanOfType(o), "%s has this type", o)
			c.OfferResultType(d, tensors, o.Type)
		}
		tensors++
	}
	if tensors != len(op.Results) {
		c.Errorf(op.NameSpan, diag.CountMismatch, "%s has a result for each output that is a tensor, so %d, not %d", op.Name, tensors, len(op.Results))
	}
}

func linalgCheckMaps(c *checker, op *ir.Stmt, maps []*affine.Map, loops int) {
	const key = "indexing_maps"
	if len(maps) != len(op.Operands) {
		c.Errorf(op.AttrSpan(key), diag.CountMismatch, "each operand needs an indexing map, but %s has %s for %s", op.Name, diag.Count(len(maps), "map"), diag.Count(len(op.Operands), "operand"))
		return
	}
	for i, m := range maps {
		if m.Symbols > 0 {
			c.Errorf(op.AttrSpan(key), diag.InvalidMap, "an indexing map cannot have symbols, but that of %s is %s", op.Operands[i], m)
		} else if m.Dims != loops {
			d := c.Errorf(op.AttrSpan(key), diag.InvalidMap, "%s has %s, but the map of %s, %s, takes %d", op.Name, diag.Count(loops, "loop"), op.Operands[i], m, m.Dims)
			if op.Name == "linalg.generic" {
				d.Relate(op.AttrSpan("iterator_types"), "the loops are listed here")
			}
		}
	}
}

func linalgCheckRanks(c *checker, op *ir.Stmt, maps []*affine.Map) {
	for i, m := range maps {
		o := &op.Operands[i]
		rank := len(structured.Shape(o.Type))
		if rank == len(m.Results) || o.Type.IsForeign() {
			continue
		}
		d := c.Errorf(spanOfType(o), diag.ShapeMismatch, "%s indexes %s by %s, so it needs rank %d, but %s has rank %d", op.Name, o, m, len(m.Results), o.Type, rank)
		if o.Type.IsShaped() && structured.Element(o.Type) == o.Type {
			d.Message = op.Name + " can index only a ranked tensor or memref, not " + o.Type.String()
		}
		if op.Attr("indexing_maps") != nil {
			d.Relate(op.AttrSpan("indexing_maps"), "the maps are given here")
		}
	}
}

// linalgExtent is the dimension that gives a loop its size: the first that the loop alone indexes.
type linalgExtent struct {
	operand *ir.Operand
	dim     int
}

// linalgCheckSizes checks that the loops stay inside each operand, and cover each dimension
// that one of them indexes alone.
func linalgCheckSizes(c *checker, op *ir.Stmt, maps []*affine.Map, loops int) {
	const usual = 16 // loops, whose tables stay on the stack
	extents := slices.Grow(make([]linalgExtent, 0, usual), loops)[:loops]
	for i, m := range maps {
		for dim, e := range m.Results {
			if e.Kind == affine.Dim && extents[e.Value].operand == nil {
				extents[e.Value] = linalgExtent{&op.Operands[i], dim}
			}
		}
	}
	if loop := slices.Index(extents, linalgExtent{}); loop >= 0 {
		c.Errorf(op.AttrSpan("indexing_maps"), diag.InvalidMap, "loop d%d has no size, because no indexing map has d%[1]d alone as a result", loop)
		return
	}
	first, last := slices.Grow(make([]int64, 0, usual), loops)[:loops], make([]int64, 0, usual)
	for _, extent := range extents {
		t := extent.operand.Type
		if t.IsForeign() || t.Shape[extent.dim] == ir.Dynamic {
			return // MLIR then compares no sizes at all.
		}
		last = append(last, t.Shape[extent.dim]-1)
	}
	for i, m := range maps {
		o := &op.Operands[i]
		for dim, size := range structured.Shape(o.Type) {
			e := m.Results[dim]
			start, startOK := e.Eval(first, nil)
			end, endOK := e.Eval(last, nil)
			switch {
			case size == ir.Dynamic || size == 0 || !startOK || !endOK:
			case e.Kind == affine.Dim && end != size-1:
				from := extents[e.Value]
				c.Errorf(spanOfType(o), diag.ShapeMismatch, "dimension %d of %s has size %d, but dimension %d of %s has size %d, and loop %s runs over both",
					dim, o, size, from.dim, from.operand, end+1, e).Relate(spanOfType(from.operand), "loop %s takes its size from here", e)
			case min(start, end) < 0:
				at := first
				if end < start {
					at = last
				}
				c.Errorf(spanOfType(o), diag.InvalidMap, "dimension %d of %s is indexed by %s, which falls to %d%s", dim, o, e, min(start, end), linalgPoint(e, at))
			case max(start, end) >= size:
				at := last
				if end < start {
					at = first
				}
				d := c.Errorf(spanOfType(o), diag.ShapeMismatch, "dimension %d of %s has size %d, but it is indexed by %s, which reaches %d%s", dim, o, size, e, max(start, end), linalgPoint(e, at))
				for loop, from := range extents {
					if e.Uses(affine.Dim, loop) {
						d.Relate(spanOfType(from.operand), "loop d%d has size %d, from dimension %d of %s", loop, last[loop]+1, from.dim, from.operand)
					}
				}
			}
		}
	}
}

// linalgPoint spells the indices of the loops that occur in e, as in " at d1 = 3, d4 = 2".
func linalgPoint(e *affine.Expr, indices []int64) string {
	var parts []string
	for loop, index := range indices {
		if e.Uses(affine.Dim, loop) {
			parts = append(parts, affine.NewDim(loop).String()+" = "+ir.SizeString(index))
		}
	}
	if parts == nil {
		return ""
	}
	return " at " + strings.Join(parts, ", ")
}

// linalgMisfitArgument returns the first position at which the arguments of an op's body are
// not the elements of its operands, or -1.
func linalgMisfitArgument(op *ir.Stmt) int {
	args := op.Bodies[0].Args()
	if len(args) != len(op.Operands) {
		return min(len(args), len(op.Operands))
	}
	for i := range args {
		if t := op.Operands[i].Type; !args[i].Type.Matches(structured.Element(t)) && !t.IsForeign() {
			return i
		}
	}
	return -1
}

func linalgCheckBody(c *checker, op *ir.Stmt) {
	body := op.Bodies[0]
	if body.Blocks() == 0 {
		if op.Generic {
			c.Errorf(op.NameSpan, diag.InvalidRegion, "in the generic form, %s spells out its body", op.Name)
		}
		return
	}
	last := body.Last()
	if last != nil && last.Generic && last.Def == nil && !last.Broken {
		c.Errorf(body.Locate(last, last.NameSpan), diag.InvalidRegion, "the body of %s ends with linalg.yield, not with %s", op.Name, last.Name)
	}
	i := linalgMisfitArgument(op)
	if i < 0 {
		return
	}
	label := body.Label(0)
	var d *diag.Diagnostic
	if len(label.Results) != len(op.Operands) {
		d = c.Errorf(body.Locate(label, label.NameSpan), diag.CountMismatch, "the body of %s takes an element of each input and output: %s, not %d",
			op.Name, diag.Count(len(op.Operands), "argument"), len(label.Results)).Relate(spanOfAll(op.Operands).Or(op.NameSpan), "the operands are listed here")
	} else {
		o, arg := &op.Operands[i], label.Results[i]
		want := structured.Element(o.Type)
		d = c.Errorf(body.Locate(label, arg.TypeSpan), diag.TypeMismatch, "%s is an element of %s, so its type is %s, not %s", label.Bindings[i].Name, o, want, arg.Type).
			Relate(spanOfType(o), "%s has this type", o)
		if !arg.TypeSpan.Empty() {
			d.Offer("Change the type to "+want.String(), source.Edit{Span: d.Span, Text: want.String()})
		}
	}
	_, outputs := structured.Operands(op)
	isElement := func(value, output ir.Operand) bool { return value.Type.Matches(structured.Element(output.Type)) }
	if last != nil && last.Name == "linalg.yield" && !slices.EqualFunc(last.Operands, outputs, isElement) {
		d.Relate(body.Locate(last, last.NameSpan), "what this yields does not fit the outputs either")
	}
}
