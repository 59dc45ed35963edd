package translate

import (
	"irls/internal/affine"
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/kir"
)

// evaluate applies a map to some operands. In generic form, MLIR does not always count them.
func (f *frame) evaluate(op *ir.Op, m *affine.Map, operands []*ir.Value) []kir.Index {
	if len(operands) != m.Inputs() {
		refuse(op, "a map of %s takes %s, but is given %d", op.Name, diag.Count(m.Inputs(), "operand"), len(operands))
	}
	inputs := f.indices(operands)
	for i, x := range inputs {
		// A kernel may get a size in 32 bits, unless it reads it as a number, and a map can make any of it.
		if v := x.Var(); f.stage != nil && v != nil && v.Natural && !f.stage.own[v] {
			inputs[i] = f.let(op, v.Name, kir.I64, v).Index()
		}
	}
	return applyMap(op, m, inputs)
}

func mapIn(op *ir.Op, attr string) *affine.Map { return op.Attr(attr).(ir.MapAttr).Map }

// extreme returns the least or the greatest of some indices, of which there is at least one.
func extreme(pick kir.Op, candidates []kir.Index) kir.Expr {
	var result kir.Expr = candidates[0]
	for _, x := range candidates[1:] {
		result = &kir.Apply{Op: pick, Of: kir.I64, Args: []kir.Expr{result, x}}
	}
	return result
}

// subscripts returns the coordinates of the element that a load or store names.
func (f *frame) subscripts(op *ir.Op) []kir.Index {
	if ir.DialectOf(op.Name) == "affine" {
		return f.evaluate(op, mapIn(op, "map"), op.Inputs("indices"))
	}
	return f.indices(op.Inputs("indices"))
}

func (f *frame) affineFor(op *ir.Op) { f.iterate(op, f.affineLoop(op), op.Inputs("inits")) }

// affineLoop returns the loop for an affine.for, without its body.
func (f *frame) affineLoop(op *ir.Op) *kir.For {
	start := extreme(kir.Max, f.evaluate(op, mapIn(op, "lowerBoundMap"), op.Inputs("lowerBoundOperands")))
	stop := extreme(kir.Min, f.evaluate(op, mapIn(op, "upperBoundMap"), op.Inputs("upperBoundOperands")))
	return f.loopOver(op, &op.Regions[0].Entry().Args()[0], span{start, stop, kir.Fixed(op.Int("step"))})
}

func (f *frame) affineIf(op *ir.Op) {
	set := op.Attr("condition").(ir.SetAttr)
	m := &affine.Map{Dims: set.Dims, Symbols: set.Symbols}
	for _, constraint := range set.Constraints {
		m.Results = append(m.Results, constraint.Expr)
	}
	var conditions []kir.Expr
	for i, x := range f.evaluate(op, m, op.Ins()) {
		conditions = append(conditions, againstZero(x, set.Constraints[i].Equality))
	}
	f.branchOn(op, kir.All(conditions...))
}

// againstZero returns x >= 0 or x == 0, with what x subtracts moved to the other side.
func againstZero(x kir.Index, equality bool) kir.Expr {
	var added kir.Index
	for _, term := range x.Terms {
		if term.Scale > 0 {
			added = added.Plus(term.Index())
		}
	}
	subtracted := added.Minus(x)
	switch _, fixed := added.Constant(); {
	case equality && fixed:
		return kir.Compare(kir.Eq, subtracted, added)
	case equality:
		return kir.Compare(kir.Eq, added, subtracted)
	case fixed:
		return kir.Compare(kir.Le, subtracted, added)
	}
	return kir.Ge.Of(added, subtracted)
}
