package ir

import (
	"math"
	"math/rand/v2"
	"testing"

	"irls/internal/affine"
)

func TestLayoutFacts(t *testing.T) {
	const q = Dynamic
	strided := func(offset int64, strides ...int64) Attr { return Strided{strides, offset} }
	mapped := func(e *affine.Expr) Attr { return MapAttr{&affine.Map{Dims: 2, Results: []*affine.Expr{e}}} }
	d0, d1 := affine.NewDim(0), affine.NewDim(1)
	for _, test := range []struct {
		shape      []int64
		layout     Attr
		strides    string
		unitLast   bool
		contiguous int
		canonical  string
	}{
		{nil, nil, "strided<[]>", true, 0, "memref<f32>"},
		{[]int64{2, q, 3, 4}, nil, "strided<[?, 12, 4, 1]>", true, 4, "memref<2x?x3x4xf32>"},
		{[]int64{2, math.MaxInt64, 2}, nil, "strided<[?, 2, 1]>", true, 3, "memref<2x9223372036854775807x2xf32>"},
		{[]int64{q, 4}, strided(0, 4, 1), "strided<[4, 1]>", true, 2, "memref<?x4xf32>"},
		{[]int64{3, 4}, strided(8, 4, 1), "strided<[4, 1], offset: 8>", true, 2, "memref<3x4xf32, strided<[4, 1], offset: 8>>"},
		{[]int64{3, 4}, strided(0, 6, 1), "strided<[6, 1]>", true, 1, "memref<3x4xf32, strided<[6, 1]>>"},
		{[]int64{3, q}, strided(0, q, 1), "strided<[?, 1]>", true, 1, "memref<3x?xf32, strided<[?, 1]>>"},
		{[]int64{3, 1}, strided(0, 1, 9), "strided<[1, 9]>", false, 2, "memref<3x1xf32>"},
		{[]int64{3, 4}, mapped(d1.Plus(d0.Times(4))), "strided<[4, 1]>", true, 2, "memref<3x4xf32>"},
		{[]int64{3, 4}, mapped(d1.Times(3).Plus(d0)), "strided<[1, 3]>", false, 0, "memref<3x4xf32, strided<[1, 3]>>"},
		{[]int64{3, 4}, mapped(affine.Binary(affine.FloorDiv, d0, affine.NewConstant(2)).Plus(d1)), "", false, 0, "memref<3x4xf32, affine_map<(d0, d1) -> (d1 + d0 floordiv 2)>>"},
	} {
		m, strides := MemRef(test.shape, F32, test.layout, nil), ""
		if layout, ok := m.Strides(); ok && m.IsStrided() {
			strides = layout.String()
		}
		if strides != test.strides || m.HasUnitLastStride() != test.unitLast || m.ContiguousDims() != test.contiguous || m.CanonicalLayout().String() != test.canonical {
			t.Errorf("%s: have %q, %t, %d, %s; want %q, %t, %d, %s", m, strides, m.HasUnitLastStride(), m.ContiguousDims(), m.CanonicalLayout(),
				test.strides, test.unitLast, test.contiguous, test.canonical)
		}
	}
}

func TestLayoutsAgreeWithTheirAddresses(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		shape := make([]int64, 1+r.IntN(3))
		for i := range shape {
			shape[i] = 1 + r.Int64N(3)
		}
		layout := Strided{CanonicalStrides(shape), r.Int64N(2)}
		layout.Strides[r.IntN(len(shape))] = r.Int64N(6) - 1
		m, address := MemRef(shape, F32, layout, nil), layout.Map()
		if back, ok := m.WithLayout(MapAttr{address}).Strides(); !ok || !back.Equal(layout) {
			t.Fatalf("%s comes back from its map as %s", layout, back)
		}
		gapless := true
		elements, _ := m.Elements()
		for n := range elements {
			index := CanonicalStrides(shape)
			for dim, stride := range index {
				index[dim] = n / stride % shape[dim]
			}
			at, _ := address.Results[0].Eval(index, nil)
			gapless = gapless && at == layout.Offset+n
		}
		if m.IsContiguous() != gapless || m.CanonicalLayout().Layout == nil != (gapless && layout.Offset == 0) {
			t.Fatalf("%s: contiguous %t and canonically %s, but gapless is %t", m, m.IsContiguous(), m.CanonicalLayout(), gapless)
		}
	}
}
