package translate

import (
	"slices"
	"strconv"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/scalar"
)

// maxElements is more than any GPU holds, and leaves room to count bytes in 64 bits.
const maxElements = 1 << 56

const scalarTypes = "i1, i8, i16, i32, i64, index, f8E4M3FN, f8E5M2, f16, bf16, f32 and f64, alone or in a tensor or memref"

// checkType refuses op unless values of type t can be translated.
func checkType(op *ir.Op, t *ir.Type) {
	_, ok := scalar.Element(t)
	if t.IsTensor() || t.IsMemRef() {
		_, ok = scalar.Type(t.Elem)
		_, carried := scalar.Carrier(t.Elem)
		ok = ok || carried && t.IsMemRef() && t.Elem.IsFloat() && t.Elem.Width >= 8
	}
	if !ok {
		refuse(op, "%s cannot be exported: the scalar types are %s", t, scalarTypes)
	}
	if t.Encoding != nil {
		refuse(op, "%s cannot be exported: it has an encoding", t)
	}
	if _, strided := t.Strides(); t.IsMemRef() && t.IsRanked() && !strided {
		refuse(op, "%s cannot be exported: its layout is not strided; `mlir-opt --normalize-memrefs` may remove it", t)
	}
	if _, known := spaceOf(t); !known {
		refuse(op, "%s cannot be exported: the memory spaces are the default, those of #gpu.address_space, and 1, 3 and 5 as in NVVM", t)
	}
	elements := 1.0
	for _, size := range t.Shape {
		elements *= float64(max(size, 1))
	}
	if elements > maxElements {
		refuse(op, "%s has more elements than a GPU can address", t)
	}
}

func spaceOf(t *ir.Type) (kir.Space, bool) {
	if t.Space == nil {
		return kir.Global, true
	}
	var name string
	switch space := t.Space.(type) {
	case ir.Enum:
		name = space.Value
	case ir.Int: // as NVVM numbers them
		name = map[int64]string{0: "global", 1: "global", 3: "workgroup", 5: "private"}[space.Value]
	}
	space, ok := map[string]kir.Space{"global": kir.Global, "workgroup": kir.Shared, "private": kir.Local}[name]
	return space, ok
}

// typeOf returns the type of v. If a broken or unknown op defines it, that is what its users take it for.
func typeOf(v *ir.Value) *ir.Type {
	t := v.Type()
	if t == ir.Unknown {
		for use := range v.Uses() {
			if t = use.Op.Operands[use.Index].Type; t != ir.Unknown {
				break
			}
		}
	}
	return t
}

// elemType returns the type of a scalar, or of the elements of a tensor or memref, that has been checked.
func elemType(v *ir.Value) kir.Type { return elemOf(typeOf(v)) }

func elemOf(t *ir.Type) kir.Type {
	elem, _ := scalar.Element(t.ElemOrSelf())
	return elem
}

// newParam returns an argument or result of type t, with new variables for what t leaves open.
func newParam(op *ir.Op, name string, t *ir.Type) *kir.Param {
	checkType(op, t)
	elem := elemOf(t)
	p := &kir.Param{Elem: elem, Spelling: t.String()}
	if !t.IsShaped() {
		p.Var = &kir.Var{Name: name, Of: elem}
		return p
	}
	if space, _ := spaceOf(t); !t.IsRanked() || space != kir.Global {
		refuse(op, "%s cannot cross a call: that needs a known rank and global memory", t)
	}
	open := func(n int64, suffix string, natural bool) kir.Index {
		if n != ir.Dynamic {
			return kir.Fixed(n)
		}
		v := &kir.Var{Name: name + suffix, Of: kir.I64, Natural: natural}
		p.Dynamic = append(p.Dynamic, v)
		return v.Index()
	}
	sizes := make([]kir.Index, t.Rank())
	for i, size := range t.Shape {
		sizes[i] = open(size, "_size"+strconv.Itoa(i), true)
	}
	p.Kind, p.View = kir.MemRefParam, kir.RowMajor(&kir.Buffer{Name: name, Elem: elem}, sizes)
	if t.IsTensor() {
		p.Kind, p.View.Buffer.Unique = kir.TensorParam, true
	}
	if layout, _ := t.Strides(); t.Layout != nil {
		for i, stride := range layout.Strides {
			p.View.Strides[i] = open(stride, "_stride"+strconv.Itoa(i), false)
		}
		p.View.Offset = open(layout.Offset, "_offset", false)
	}
	return p
}

// openNumbers returns the numbers of a view that type t leaves open, in the order of [kir.Param.Dynamic].
func openNumbers(view *kir.View, t *ir.Type) []kir.Expr {
	static, actual := t.Shape, view.Sizes
	if layout, _ := t.Strides(); t.Layout != nil {
		static = slices.Concat(static, layout.Strides, []int64{layout.Offset})
		actual = slices.Concat(actual, view.Strides, []kir.Index{view.Offset})
	}
	var numbers []kir.Expr
	for i, n := range static {
		if n == ir.Dynamic {
			numbers = append(numbers, actual[i])
		}
	}
	return numbers
}

// sizesOf makes each of some indices fit to be a size of v: a product of natural variables.
// Where v's type gives a size, that wins.
func (f *frame) sizesOf(v *ir.Value, sizes []kir.Index) []kir.Index {
	sizes = slices.Clone(sizes)
	for i, size := range sizes {
		switch _, fixed := size.Constant(); {
		case typeOf(v).IsRanked() && typeOf(v).Shape[i] != ir.Dynamic:
			sizes[i] = kir.Fixed(typeOf(v).Shape[i])
		case fixed && !size.IsNatural():
			refuse(v.Op, "size %d of %s is negative", i, v.Name())
		case !size.IsNatural() || len(size.Terms) > 1:
			if !size.IsNatural() {
				f.require(v.Op, kir.Ge.Of(size, kir.Index{}))
			}
			named := f.let(v.Op, nameOf(v)+"_size"+strconv.Itoa(i), kir.I64, size)
			named.Natural, named.Temporary, sizes[i] = true, false, named.Index()
		}
	}
	if elements := staticFactor(sizes); elements > maxElements {
		refuse(v.Op, "%s has more elements than a GPU can address", v.Name())
	}
	return sizes
}

func staticFactor(sizes []kir.Index) float64 {
	product := 1.0
	for _, size := range sizes {
		if !size.Is(0) {
			product *= float64(size.Terms[0].Scale)
		}
	}
	return product
}

// shapeOf returns the sizes of op's result, whose dynamic ones are the operands in a slot.
func (f *frame) shapeOf(op *ir.Op, slot string) []kir.Index {
	return f.sizesOf(op.Out(0), f.mixed(op, typeOf(op.Out(0)).Shape, slot))
}
