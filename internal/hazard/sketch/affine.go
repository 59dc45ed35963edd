package sketch

import (
	"irls/internal/affine"
	"irls/internal/ir"
	"irls/internal/kir"
)

func init() {
	addRule((*frame).affineApply, "affine.apply", "affine.min", "affine.max")
	addRule((*frame).linearize, "affine.linearize_index")
	addRule((*frame).delinearize, "affine.delinearize_index")
}

// evaluate applies the map in an attribute.
func (f *frame) evaluate(op *ir.Op, attr string, operands []*ir.Value) []kir.Index {
	m, _ := op.Attr(attr).(ir.MapAttr)
	if m.Map == nil {
		return nil
	}
	results := make([]kir.Index, len(m.Results))
	for i, e := range m.Results {
		results[i] = f.affine(e, m.Dims, operands)
	}
	return results
}

func (f *frame) affine(e *affine.Expr, dims int, operands []*ir.Value) kir.Index {
	switch position := int(e.Value); {
	case e.Kind == affine.Constant:
		return kir.Fixed(e.Value)
	case e.Kind == affine.Dim && position < len(operands):
		return f.index(operands[position])
	case e.Kind == affine.Symbol && dims+position < len(operands):
		return f.index(operands[dims+position])
	case e.LHS == nil: // In generic form, MLIR does not always count the operands.
		return unknown()
	}
	a, b := f.affine(e.LHS, dims, operands), f.affine(e.RHS, dims, operands)
	switch n, fixed := b.Constant(); {
	case e.Kind == affine.Add:
		return f.brief(a.Plus(b))
	case e.Kind == affine.Mul:
		return f.brief(a.Times(b))
	case fixed && n <= 0:
		return unknown()
	case e.Kind == affine.Mod:
		return f.brief(a.Mod(b))
	case e.Kind == affine.CeilDiv:
		return f.brief(a.CeilOver(b))
	}
	return f.brief(a.Over(b))
}

// extreme returns the least or the greatest of some indices.
func (f *frame) extreme(pick kir.Op, candidates ...kir.Index) kir.Index {
	if len(candidates) == 0 {
		return unknown()
	}
	result := candidates[0]
	for _, x := range candidates[1:] {
		result = f.asIndex(&kir.Apply{Op: pick, Of: kir.I64, Args: []kir.Expr{result, x}})
	}
	return result
}

func (f *frame) affineApply(op *ir.Op) {
	pick := kir.Min
	if op.Name == "affine.max" {
		pick = kir.Max
	}
	f.define(op.Out(0), f.extreme(pick, f.evaluate(op, "map", op.Ins())...))
}

// innerBasis returns the sizes of all but the outermost of some coordinates.
func (f *frame) innerBasis(op *ir.Op, coordinates int) []kir.Index {
	basis := f.mixed(op, "static_basis", "dynamic_basis")
	return basis[len(basis)-coordinates+1:]
}

func (f *frame) linearize(op *ir.Op) {
	if point := f.indices(op.Inputs("multi_index")); len(point) > 0 && op.Results[0].Type.IsIndex() {
		sum := point[0]
		for i, size := range f.innerBasis(op, len(point)) {
			sum = f.brief(sum.Times(size).Plus(point[i+1]))
		}
		f.define(op.Out(0), sum)
	}
}

func (f *frame) delinearize(op *ir.Op) {
	if len(op.Values) == 0 || !op.Results[0].Type.IsIndex() {
		return
	}
	rest, basis := f.index(op.In(0)), f.innerBasis(op, len(op.Values))
	for i := len(basis); i > 0; i-- {
		f.define(op.Out(i), rest.Mod(basis[i-1]))
		rest = f.brief(rest.Over(basis[i-1]))
	}
	f.define(op.Out(0), rest)
}
