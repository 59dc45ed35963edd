package translate

import (
	"irls/internal/affine"
	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/scalar"
)

func (f *frame) constant(op *ir.Op) {
	switch attr := op.Attr("value").(type) {
	case ir.Int:
		f.define(op.Out(0), kir.Int(elemType(op.Out(0)), attr.Value))
	case ir.Float:
		f.define(op.Out(0), scalar.FromCode(attr.Type, attr.Bits))
	default:
		refuse(op, "a constant of type %s cannot be exported", typeOf(op.Out(0)))
	}
}

func (f *frame) scalarOp(op *ir.Op) {
	for _, v := range op.Ins() {
		checkType(op, typeOf(v))
	}
	if op.Name == "arith.select" && typeOf(op.Out(0)).IsMemRef() {
		f.selectMemRef(op)
		return
	}
	if typeOf(op.Out(0)).IsShaped() {
		refuse(op, "%s on memrefs cannot be exported yet", op.Name)
	}
	for i, result := range lowerScalar(op, f.scalars(op.Ins())) {
		f.define(op.Out(i), result)
	}
}

func lowerScalar(op *ir.Op, args []kir.Expr) []kir.Expr {
	results, err := scalar.Lower(op.Stmt, args)
	if err != nil {
		refuse(op, "%s", err)
	}
	return results
}

// affineApply also takes the least or greatest of several results.
func (f *frame) affineApply(op *ir.Op) {
	results := f.evaluate(op, mapIn(op, "map"), op.Ins())
	if len(results) == 0 {
		refuse(op, "its map has no results")
	}
	f.define(op.Out(0), extreme(map[string]kir.Op{"affine.min": kir.Min, "affine.max": kir.Max}[op.Name], results))
}

// applyMap evaluates a map on its dimensions followed by its symbols.
func applyMap(op *ir.Op, m *affine.Map, inputs []kir.Index) []kir.Index {
	var evaluate func(e *affine.Expr) kir.Index
	evaluate = func(e *affine.Expr) kir.Index {
		switch e.Kind {
		case affine.Constant:
			return kir.Fixed(e.Value)
		case affine.Dim:
			return inputs[e.Value]
		case affine.Symbol:
			return inputs[m.Dims+int(e.Value)]
		}
		a, b := evaluate(e.LHS), evaluate(e.RHS)
		switch n, fixed := b.Constant(); {
		case e.Kind == affine.Add:
			return a.Plus(b)
		case e.Kind == affine.Mul:
			return a.Times(b)
		case fixed && n <= 0:
			refuse(op, "an affine map divides by %d, and MLIR defines only positive divisors", n)
		case e.Kind == affine.Mod:
			return a.Mod(b)
		case e.Kind == affine.CeilDiv:
			return a.CeilOver(b)
		}
		return a.Over(b)
	}
	results := make([]kir.Index, len(m.Results))
	for i, e := range m.Results {
		results[i] = evaluate(e)
	}
	return results
}

// sizes returns those of a tensor or memref.
func (f *frame) sizes(v *ir.Value) []kir.Index {
	if known := f.value(v); known.tensor != nil {
		return known.tensor.Sizes
	}
	return f.value(v).memref.Sizes
}

func (f *frame) rank(op *ir.Op) { f.define(op.Out(0), kir.Fixed(int64(len(f.sizes(op.In(0)))))) }

func (f *frame) dim(op *ir.Op) {
	sizes, axis := f.sizes(op.In(0)), f.index(op.In(1))
	if n, fixed := axis.Constant(); fixed && 0 <= n && n < int64(len(sizes)) {
		f.define(op.Out(0), sizes[n])
		return
	}
	var size kir.Expr = kir.Int(kir.I64, 0) // An axis that does not exist is undefined behaviour.
	for i, candidate := range sizes {
		size = &kir.Apply{Op: kir.Select, Of: kir.I64, Args: []kir.Expr{kir.Compare(kir.Eq, axis, kir.Fixed(int64(i))), candidate, size}}
	}
	f.define(op.Out(0), size)
}
