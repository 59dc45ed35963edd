package view

import (
	"cmp"
	"slices"

	"irls/internal/affine"
	"irls/internal/ir"
)

// Transpose returns the type of a strided memref whose dimension i is the one that result i of a
// permutation of its dimensions names.
func Transpose(source *ir.Type, permutation *affine.Map) *ir.Type {
	from, ok := source.Strides()
	if !ok {
		return nil
	}
	shape, layout := make([]int64, source.Rank()), ir.Strided{Strides: make([]int64, source.Rank()), Offset: from.Offset}
	for i, e := range permutation.Results {
		shape[i], layout.Strides[i] = source.Shape[e.Value], from.Strides[e.Value]
	}
	return ir.MemRef(shape, source.Elem, layout, source.Space)
}

// CheckTranspose returns what is wrong with result as the transpose of source, or nil.
func CheckTranspose(source *ir.Type, permutation *affine.Map, result *ir.Type) *Mismatch {
	if !permutation.IsPermutation() {
		return mismatch(WrongGroups, "a permutation gives each of its dimensions once, and has no symbols")
	}
	if permutation.Dims != source.Rank() {
		return mismatch(WrongGroups, "the permutation is for rank %d, but the source has rank %d", permutation.Dims, source.Rank())
	}
	want := Transpose(source, permutation)
	if result.Rank() != source.Rank() {
		return mismatch(WrongRank, "a transpose keeps the rank, but the source has rank %d and the type says %d", source.Rank(), result.Rank()).wanting(want)
	}
	for i, e := range permutation.Results {
		if size := source.Shape[e.Value]; size != result.Shape[i] {
			return mismatch(WrongSize, "dimension %d is the source's dimension %d, of size %s, but the type says %s",
				i, e.Value, ir.SizeString(size), ir.SizeString(result.Shape[i])).wanting(want)
		}
	}
	m := checkContents(source, result)
	if m == nil && (hasNoStridesToCompare(source, result) || ir.SameAttr(comparedLayout(want), comparedLayout(result))) {
		return nil
	}
	return checkInferred(m, want, result)
}

// comparedLayout returns the form in which MLIR compares the layouts of a transpose: the map,
// simplified, or nil if that is the row-major one symbol for symbol.
func comparedLayout(t *ir.Type) ir.Attr {
	var m *affine.Map
	switch layout := t.Layout.(type) {
	case ir.Strided:
		m = layout.Map()
	case ir.MapAttr:
		m = layout.Map
	}
	switch {
	case t.HasIdentityLayout() || len(m.Results) != 1:
		return t.Layout
	case t.Rank() == 0 && m.Symbols == 0 && m.Results[0].Is(0):
		return nil
	case t.Rank() == 0:
		return t.Layout
	}
	rowMajor, symbols := affine.NewConstant(0), 0
	for dim, stride := range slices.Backward(ir.CanonicalStrides(t.Shape)) {
		factor := affine.NewConstant(stride)
		if stride == ir.Dynamic {
			factor, symbols = affine.NewSymbol(symbols), symbols+1
		}
		rowMajor = rowMajor.Plus(affine.Binary(affine.Mul, affine.NewDim(dim), factor))
	}
	e := comparedExpr(m.Results[0])
	if e.Equal(comparedExpr(rowMajor)) {
		return nil
	}
	return ir.MapAttr{Map: &affine.Map{Dims: m.Dims, Symbols: m.Symbols, Results: []*affine.Expr{e}}}
}

// comparedExpr simplifies a strided expression as MLIR does. Where a stride is a symbol that has
// two outcomes: a sum that is simple already stays, and any other is sorted by position.
func comparedExpr(e *affine.Expr) *affine.Expr {
	simple := affine.Simplify(e)
	terms := addends(simple)
	isSymbolic := func(term *affine.Expr) bool { return term.Kind == affine.Mul && term.RHS.Kind != affine.Constant }
	if simple.Equal(e) || !slices.ContainsFunc(terms, isSymbolic) {
		return simple
	}
	slices.SortStableFunc(terms, func(a, b *affine.Expr) int {
		for a.LHS != nil {
			a = a.LHS
		}
		for b.LHS != nil {
			b = b.LHS
		}
		return cmp.Or(cmp.Compare(a.Value, b.Value), cmp.Compare(a.Kind, b.Kind))
	})
	sorted := affine.NewConstant(0)
	for _, term := range terms {
		sorted = sorted.Plus(term) // This moves a constant to the end.
	}
	return sorted
}

func addends(e *affine.Expr) []*affine.Expr {
	if e.Kind == affine.Add {
		return append(addends(e.LHS), e.RHS)
	}
	return []*affine.Expr{e}
}
