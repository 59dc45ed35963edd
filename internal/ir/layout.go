package ir

import (
	"slices"

	"irls/internal/affine"
)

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
		ok := len(layout.Results) == 1 && s.addTerms(affine.Simplify(layout.Results[0]), 1)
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
		if !e.LHS.HasDim() {
			return a.addTerms(e.RHS, MulSize(factor, constantOrDynamic(e.LHS)))
		}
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

// HasIdentityLayout reports whether MLIR takes t's layout for the identity. It does so if there is
// none, and for strided<[1]>, whose map is (d0) -> (d0); but not for other row-major strides.
func (t *Type) HasIdentityLayout() bool {
	switch layout := t.Layout.(type) {
	case Strided:
		return layout.Offset == 0 && len(layout.Strides) == 1 && layout.Strides[0] == 1
	case MapAttr:
		return layout.IsIdentity()
	}
	return t.Layout == nil
}

// LayoutSymbols returns how many numbers the layout leaves open, or false if irls cannot tell.
func (t *Type) LayoutSymbols() (int, bool) {
	if t.HasIdentityLayout() {
		return 0, !t.HasUnknownLayout()
	}
	switch layout := t.Layout.(type) {
	case Strided:
		return CountDynamic(layout.Strides) + CountDynamic([]int64{layout.Offset}), true
	case MapAttr:
		return layout.Symbols, true
	}
	return 0, false
}

// WithLayout returns a ranked memref with another layout; nil is the identity.
func (t *Type) WithLayout(layout Attr) *Type { return MemRef(t.Shape, t.Elem, layout, t.Space) }

// HasUnitLastStride reports whether t is strided, and its last dimension, if any, has stride 1.
func (t *Type) HasUnitLastStride() bool {
	layout, ok := t.Strides()
	return ok && (t.Rank() == 0 || layout.Strides[t.Rank()-1] == 1)
}

// ContiguousDims returns how many trailing dimensions of a ranked memref are known to lie
// row-major with no gaps. The stride of a dimension of size 1 does not matter.
func (t *Type) ContiguousDims() int {
	if t.HasIdentityLayout() {
		return t.Rank()
	}
	layout, ok := t.Strides()
	if !ok {
		return 0
	}
	run := int64(1)
	for dim, size := range slices.Backward(t.Shape) {
		if size == 1 {
			continue
		}
		if layout.Strides[dim] != run {
			return t.Rank() - dim - 1
		}
		if run = MulSize(run, size); run == Dynamic {
			return t.Rank() - dim
		}
	}
	return t.Rank()
}

// IsContiguous reports whether all the elements of a memref are known to lie row-major with no
// gaps, from any offset.
func (t *Type) IsContiguous() bool { return t.IsStrided() && t.ContiguousDims() == t.Rank() }

// CanonicalLayout returns a memref type that puts each element where t does, in the plainest
// spelling: no layout if it is known to be row-major from offset 0, else strides, else a
// simplified map. MLIR still takes it for another type than t.
func (t *Type) CanonicalLayout() *Type {
	if t.Layout == nil {
		return t
	}
	if layout, ok := t.Strides(); ok && layout.Offset == 0 && t.IsContiguous() {
		return t.WithLayout(nil)
	} else if ok {
		return t.WithLayout(layout)
	}
	if m, ok := t.Layout.(MapAttr); ok {
		return t.WithLayout(MapAttr{m.Simplify()})
	}
	return t
}

// Equal reports whether two layouts have the same numbers, and "?" in the same places.
func (a Strided) Equal(other Strided) bool {
	return a.Offset == other.Offset && slices.Equal(a.Strides, other.Strides)
}

// Map returns the map from indices to the position in memory. Its symbols are the dynamic
// numbers: the offset first, then the strides in order.
func (a Strided) Map() *affine.Map {
	m := &affine.Map{Dims: len(a.Strides)}
	number := func(n int64) *affine.Expr {
		if n != Dynamic {
			return affine.NewConstant(n)
		}
		m.Symbols++
		return affine.NewSymbol(m.Symbols - 1)
	}
	e := number(a.Offset)
	for dim, stride := range a.Strides {
		e = e.Plus(affine.Binary(affine.Mul, affine.NewDim(dim), number(stride)))
	}
	m.Results = []*affine.Expr{e}
	return m
}
