package ir

import "irls/internal/affine"

// Strided is the layout strided<[strides], offset: n>. Any of its numbers may be [Dynamic].
type Strided struct {
	Strides []int64
	Offset  int64
}

func (a Strided) String() string {
	if a.Offset == 0 {
		return "strided<" + SizesString(a.Strides) + ">"
	}
	return "strided<" + SizesString(a.Strides) + ", offset: " + SizeString(a.Offset) + ">"
}

// MulSize multiplies sizes or strides. Zero times anything is zero; otherwise a dynamic
// factor, or a product too large to state, gives [Dynamic].
func MulSize(a, b int64) int64 {
	if a == 0 || b == 0 {
		return 0
	}
	return foldSize(affine.Mul, a, b)
}

// AddSize adds sizes or offsets. A dynamic term, or a sum too large to state, gives [Dynamic].
func AddSize(a, b int64) int64 { return foldSize(affine.Add, a, b) }

func foldSize(kind affine.Kind, a, b int64) int64 {
	if n, ok := affine.Fold(kind, a, b); ok && a != Dynamic && b != Dynamic {
		return n
	}
	return Dynamic
}

// CanonicalStrides returns the strides of a row-major buffer. As in MLIR, they are
// dynamic outwards of the first size that is dynamic or zero.
func CanonicalStrides(shape []int64) []int64 {
	strides, stride := make([]int64, len(shape)), int64(1)
	for i := len(shape) - 1; i >= 0; i-- {
		strides[i] = stride
		if stride = MulSize(stride, shape[i]); stride == 0 {
			stride = Dynamic
		}
	}
	return strides
}

// Strides returns the layout of a ranked memref as strides and an offset, or false if it has none.
func (t *Type) Strides() (Strided, bool) {
	switch layout := t.Layout.(type) {
	case nil:
		return Strided{Strides: CanonicalStrides(t.Shape)}, t.IsRanked()
	case Strided:
		return layout, true
	case MapAttr:
		s := Strided{Strides: make([]int64, t.Rank())}
		ok := len(layout.Results) == 1 && s.addTerms(layout.Results[0], 1)
		return s, ok
	}
	return Strided{}, false
}

// addTerms adds factor * e to the layout, if e is linear in the dimensions.
func (a *Strided) addTerms(e *affine.Expr, factor int64) bool {
	switch e.Kind {
	case affine.Dim:
		a.Strides[e.Value] = AddSize(a.Strides[e.Value], factor)
	case affine.Constant, affine.Symbol:
		a.Offset = AddSize(a.Offset, MulSize(factor, constantOrDynamic(e)))
	case affine.Add:
		return a.addTerms(e.LHS, factor) && a.addTerms(e.RHS, factor)
	case affine.Mul:
		return a.addTerms(e.LHS, MulSize(factor, constantOrDynamic(e.RHS)))
	default:
		return false
	}
	return true
}

func constantOrDynamic(e *affine.Expr) int64 {
	if e.Kind == affine.Constant {
		return e.Value
	}
	return Dynamic
}

// IsStrided reports whether t is a ranked memref whose layout comes down to strides and an offset.
func (t *Type) IsStrided() bool {
	if _, isMap := t.Layout.(MapAttr); isMap {
		_, ok := t.Strides()
		return ok
	}
	return t.IsMemRef() && t.IsRanked() && !IsOpaque(t.Layout)
}

// HasIdentityLayout reports whether t spells no layout, or the identity map.
func (t *Type) HasIdentityLayout() bool {
	m, isMap := t.Layout.(MapAttr)
	return t.Layout == nil || isMap && m.IsIdentity()
}

// LayoutSymbols returns how many numbers the layout leaves open, or false if irls cannot tell.
func (t *Type) LayoutSymbols() (int, bool) {
	if t.HasIdentityLayout() {
		return 0, !IsOpaque(t.Space) // A lone attribute of an unknown dialect may be either.
	}
	switch layout := t.Layout.(type) {
	case Strided:
		return CountDynamic(layout.Strides) + CountDynamic([]int64{layout.Offset}), true
	case MapAttr:
		return layout.Symbols, true
	}
	return 0, false
}
