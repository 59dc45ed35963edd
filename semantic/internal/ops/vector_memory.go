package ops

import (
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
)

// vectorMemoryOps declares the plain, masked and scattered loads and stores.
func vectorMemoryOps() []*def {
	aligned := attrs{optionalAttr("alignment", narrowed(i64Attr, "a power of two of type i64", func(a ir.Attr) bool {
		n := a.(ir.Int).Value
		return n > 0 && n&(n-1) == 0
	}))}
	plain := append(attrs{optionalAttr("nontemporal", boolAttr)}, aligned...)
	base, indices := one("base", rankedMemRef), many("indices", indexType)
	maskedLoad := func(name, doc string, mask constraint, comparedDims int) *def {
		return &def{
			Name: name, Doc: doc,
			Format:   "$base `[` $indices `]` `,` $mask `,` $pass_thru attr-dict `:` type($base) `,` type($mask) `,` type($pass_thru) `into` type($result)",
			Operands: slots{base, indices, one("mask", mask), one("pass_thru", sameAs("result"))},
			Results:  slots{one("result", vectorWithDims)},
			Attrs:    aligned,
			Traits:   ir.ReadsMemory,
			Verify:   vectorMaskedAccess("indices", "pass_thru", comparedDims),
		}
	}
	maskedStore := func(name, doc string, mask constraint, comparedDims int) *def {
		return &def{
			Name: name, Doc: doc,
			Format:   "$base `[` $indices `]` `,` $mask `,` $valueToStore attr-dict `:` type($base) `,` type($mask) `,` type($valueToStore)",
			Operands: slots{base, indices, one("mask", mask), one("valueToStore", vectorWithDims)},
			Attrs:    aligned,
			Traits:   ir.WritesMemory,
			Verify:   vectorMaskedAccess("indices", "valueToStore", comparedDims),
		}
	}
	fixedMask := where("a vector of i1 with only fixed dimensions, one at least", func(t *ir.Type) bool { return vectorMask.Accepts(t) && t.Scalable == nil })
	scattered := slots{
		one("base", either(rankedMemRef, rankedTensor)), many("offsets", indexType),
		one("indices", holding(vectorWithDims, either(anyInteger, indexType))), one("mask", vectorMask),
	}
	return []*def{{
		Name:     "vector.load",
		Doc:      "Reads a vector from a buffer, starting at the given indices.",
		Format:   "$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)",
		Operands: slots{base, indices},
		Results:  slots{one("result", anyVector)},
		Attrs:    plain,
		Traits:   ir.ReadsMemory,
		Verify:   func(c *checker, op *ir.Stmt) { checkVectorAccess(c, op, op.Results[0]) },
	}, {
		Name:     "vector.store",
		Doc:      "Writes a vector to a buffer, starting at the given indices.",
		Format:   "$valueToStore `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($valueToStore)",
		Operands: slots{one("valueToStore", anyVector), base, indices},
		Attrs:    plain,
		Traits:   ir.WritesMemory,
		Verify: func(c *checker, op *ir.Stmt) {
			checkVectorAccess(c, op, ir.Result{Type: op.Operands[0].Type, TypeSpan: spanOfType(&op.Operands[0])})
		},
	},
		maskedLoad("vector.maskedload", "Reads a vector from a buffer where a mask is set, and takes the other elements from a second vector.", vectorMask, ir.MaxRank),
		maskedStore("vector.maskedstore", "Writes the elements of a vector to a buffer where a mask is set.", vectorMask, ir.MaxRank),
		maskedLoad("vector.expandload", "Reads consecutive elements of a buffer into the lanes where a mask is set, and takes the others from a second vector.", fixedMask, 1),
		maskedStore("vector.compressstore", "Writes the lanes where a mask is set to consecutive elements of a buffer.", fixedMask, 1),
		{
			Name:     "vector.gather",
			Doc:      "Reads an element for each of a vector of indices where a mask is set, and takes the others from a second vector.",
			Format:   "$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $pass_thru attr-dict `:` type($base) `,` type($indices) `,` type($mask) `,` type($pass_thru) `into` type($result)",
			Operands: slices.Concat(scattered, slots{one("pass_thru", sameAs("result"))}),
			Results:  slots{one("result", vectorWithDims)},
			Attrs:    aligned,
			Traits:   ir.ReadsMemory,
			Verify:   vectorScatteredAccess("pass_thru"),
		}, {
			Name:     "vector.scatter",
			Doc:      "Writes each element of a vector at its own index where a mask is set; for a tensor it gives the updated copy.",
			Format:   "$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $valueToStore attr-dict `:` type($base) `,` type($indices) `,` type($mask) `,` type($valueToStore) (`->` type($result)^)?",
			Operands: slices.Concat(scattered, slots{one("valueToStore", vectorWithDims)}),
			Results:  slots{optional("result", rankedTensor)},
			Attrs:    aligned,
			Traits:   ir.WritesMemory,
			Verify:   vectorScatteredAccess("valueToStore"),
		}, {
			Name:     "vector.type_cast",
			Doc:      "Views a buffer as one whose elements are vectors made of its trailing dimensions.",
			Format:   "$memref attr-dict `:` type($memref) `to` type($result)",
			Operands: slots{one("memref", where("a memref with a static shape", func(t *ir.Type) bool { return t.IsMemRef() && t.IsStatic() }))},
			Results:  slots{one("result", rankedMemRef)},
			Traits:   ir.Pure,
			Verify:   verifyVectorTypeCast,
		},
	}
}

// checkVectorAccess checks a plain load or store of a vector.
func checkVectorAccess(c *checker, op *ir.Stmt, vector ir.Result) {
	base, t := op.Operand("base"), vector.Type
	buffer := base.Type
	if n, _ := t.Elements(); (n != 1 || t.Scalable != nil) && buffer.Layout != nil && !ir.IsOpaque(buffer.Layout) && !buffer.HasUnitLastStride() {
		if layout, ok := buffer.Strides(); !ok {
			c.Errorf(spanOfType(base), diag.LayoutMismatch, "%s needs consecutive elements, but the layout of %s has no strides", op.Name, base)
		} else {
			c.Errorf(spanOfType(base), diag.LayoutMismatch, "%s needs consecutive elements, but the last stride of %s is %s, not 1", op.Name, base, ir.SizeString(layout.Strides[buffer.Rank()-1]))
		}
	}
	if buffer.Rank() < t.Rank() {
		c.Errorf(vector.TypeSpan, diag.ShapeMismatch, "%s has more dimensions than %s", t, buffer)
	}
	if !buffer.Elem.IsVector() {
		checkVectorElems(c, op, base, t, vector.TypeSpan)
	} else if !t.Matches(buffer.Elem) {
		c.Errorf(vector.TypeSpan, diag.TypeMismatch, "the elements of %s are vectors, so it is accessed as %s, not %s", base, buffer.Elem, t)
	}
	checkIndexCount(c, op, "indices", buffer)
}

// checkVectorLanes checks that an operand has the sizes of the data, in some leading dimensions.
func checkVectorLanes(c *checker, lanes, data *ir.Operand, dims int) {
	have, want := lanes.Type.Shape, data.Type.Shape
	if !slices.Equal(have[:min(dims, len(have))], want[:min(dims, len(want))]) {
		c.Errorf(spanOfType(lanes), diag.ShapeMismatch, "%s needs an element for each of %s, but has type %s", lanes, data.Type, lanes.Type).
			Relate(spanOfType(data), "%s has type %s", data, data.Type)
	}
}

// vectorMaskedAccess returns the verifier of an op that moves the vector in one slot under a mask.
func vectorMaskedAccess(indexSlot, dataSlot string, comparedDims int) func(*checker, *ir.Stmt) {
	return func(c *checker, op *ir.Stmt) {
		base, data := op.Operand("base"), op.Operand(dataSlot)
		checkVectorElems(c, op, base, data.Type, spanOfType(data))
		checkIndexCount(c, op, indexSlot, base.Type)
		checkVectorLanes(c, op.Operand("mask"), data, comparedDims)
	}
}

func vectorScatteredAccess(dataSlot string) func(*checker, *ir.Stmt) {
	checkMasked := vectorMaskedAccess("offsets", dataSlot, ir.MaxRank)
	return func(c *checker, op *ir.Stmt) {
		checkMasked(c, op)
		checkVectorLanes(c, op.Operand("indices"), op.Operand(dataSlot), ir.MaxRank)
	}
}

func verifyVectorTypeCast(c *checker, op *ir.Stmt) {
	from, to, span := op.Operands[0].Type, op.Results[0].Type, op.Results[0].TypeSpan
	if !vectorRowMajor(from) {
		c.Errorf(spanOfType(&op.Operands[0]), diag.LayoutMismatch, "only a buffer with the identity layout can be viewed as vectors, not %s", from)
	}
	if !vectorRowMajor(to) {
		c.Errorf(span, diag.LayoutMismatch, "the result must have the identity layout, not %s", to.Layout)
	}
	if !ir.SameAttr(from.Space, to.Space) && (!ir.IsOpaque(from.Space) || !ir.IsOpaque(to.Space)) {
		c.Errorf(span, diag.LayoutMismatch, "a view stays in its memory space, but %s and %s differ in theirs", from, to)
	}
	if before, after := from.Elem.ElemOrSelf(), to.Elem.ElemOrSelf(); !before.Matches(after) {
		c.Errorf(span, diag.TypeMismatch, "the scalars must keep their type, but go from %s to %s", before, after)
	}
	flat := func(t *ir.Type) []int64 {
		if t.Elem.IsVector() {
			return slices.Concat(t.Shape, t.Elem.Shape)
		}
		return t.Shape
	}
	if before, after := flat(from), flat(to); !slices.Equal(before, after) {
		c.Errorf(span, diag.ShapeMismatch, "the sizes of the buffer and then of its vectors must stay %s, but become %s", ir.SizesString(before), ir.SizesString(after))
	}
}

// vectorRowMajor reports whether a buffer's layout is the identity, however it is spelled.
// Unlike [ir.Type.IsContiguous], MLIR minds the stride of a dimension of size 1 here.
func vectorRowMajor(t *ir.Type) bool {
	layout, ok := t.Strides()
	return ir.IsOpaque(t.Layout) || ok && layout.Offset == 0 && slices.Equal(layout.Strides, ir.CanonicalStrides(t.Shape))
}
