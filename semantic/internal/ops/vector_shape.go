package ops

import (
	"math/big"
	"slices"

	"irls/internal/affine"
	"irls/internal/diag"
	"irls/internal/ir"
)

// vectorShapeOps declares the ops that rearrange whole vectors.
func vectorShapeOps() []*def {
	return []*def{{
		Name:     "vector.broadcast",
		Doc:      "Repeats a scalar or a vector along new leading dimensions, and along its dimensions of size 1.",
		Format:   "$source attr-dict `:` type($source) `to` type($vector)",
		Operands: slots{one("source", anyType)},
		Results:  slots{one("vector", anyVector)},
		Traits:   ir.Pure,
		Verify:   verifyVectorBroadcast,
	}, {
		Name:  "vector.shuffle",
		Doc:   "Picks rows by number from two vectors laid end to end.",
		Usage: "%v1, %v2 [$mask] : type(v1), type(v2)",
		Parse: func(p *parser) {
			p.Operand("v1")
			p.Expect(",")
			p.Operand("v2")
			p.ReadAttr("mask")
			p.AttrDict()
			p.Expect(":")
			first := p.TypeOf("v1")
			p.Expect(",")
			p.TypeOf("v2")
			p.SetType("vector", ir.Result{Type: vectorShuffled(first.Type, len(p.Stmt.Ints("mask")))})
		},
		Operands: slots{one("v1", vectorFixed), one("v2", vectorFixed)},
		Results:  slots{one("vector", vectorWithDims)},
		Attrs:    attrs{attr("mask", narrowed(denseI64s, "a list of at least one position", func(a ir.Attr) bool { return len(a.(ir.DenseArray).Values) > 0 }))},
		Traits:   ir.Pure,
		Verify:   verifyVectorShuffle,
	}, {
		Name:     "vector.interleave",
		Doc:      "Alternates the elements of two vectors along the last dimension, which doubles.",
		Format:   "$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)",
		Operands: slots{one("lhs", anyVector), one("rhs", sameAs("lhs"))},
		Results:  slots{one("result", vectorWithDims)},
		Traits:   ir.Pure,
		Verify: func(c *checker, op *ir.Stmt) {
			lhs := &op.Operands[0]
			dims := vectorDims(lhs.Type)
			if len(dims) == 0 {
				dims = []vectorDim{{size: 1}}
			}
			last := &dims[len(dims)-1]
			doubled, fits := affine.Fold(affine.Mul, last.size, 2)
			if !fits {
				c.Errorf(spanOfType(lhs), diag.ShapeMismatch, "the last dimension of %s is too large to double", lhs.Type)
				return
			}
			last.size = doubled
			checkResultType(c, op, 0, vectorOf(dims, lhs.Type.Elem))
		},
	}, {
		Name:     "vector.deinterleave",
		Doc:      "Splits the last dimension of a vector into its even and its odd elements.",
		Format:   "$source attr-dict `:` type($source) `->` type($res1)",
		Operands: slots{one("source", vectorWithDims)},
		Results:  slots{one("res1", vectorWithDims), one("res2", sameAs("res1"))},
		Traits:   ir.Pure,
		Verify: func(c *checker, op *ir.Stmt) {
			from := &op.Operands[0]
			dims := vectorDims(from.Type)
			last := &dims[len(dims)-1]
			if last.size%2 != 0 {
				c.Errorf(spanOfType(from), diag.ShapeMismatch, "the last dimension has size %s, which does not split in two", last)
				return
			}
			last.size /= 2
			checkResultType(c, op, 0, vectorOf(dims, from.Type.Elem))
		},
	}, {
		Name:     "vector.transpose",
		Doc:      "Reorders the dimensions of a vector: dimension i of the result is the one that the permutation has at i.",
		Format:   "$vector `,` $permutation attr-dict `:` type($vector) `to` type($result)",
		Operands: slots{one("vector", anyVector)},
		Results:  slots{one("result", anyVector)},
		Attrs:    attrs{attr("permutation", denseI64s)},
		Traits:   ir.Pure,
		Verify:   verifyVectorTranspose,
	},
		vectorCast("vector.shape_cast", "Gives the elements of a vector, in row-major order, another shape.", verifyVectorShapeCast),
		vectorCast("vector.bitcast", "Reads the bits along the last dimension of a vector as elements of another type.", verifyVectorBitcast),
	}
}

func vectorCast(name, doc string, verify func(*checker, *ir.Stmt)) *def {
	return &def{
		Name: name, Doc: doc, Verify: verify,
		Format:   "$source attr-dict `:` type($source) `to` type($result)",
		Operands: slots{one("source", anyVector)},
		Results:  slots{one("result", anyVector)},
		Traits:   ir.Pure,
	}
}

func verifyVectorBroadcast(c *checker, op *ir.Stmt) {
	checkVectorResultElems(c, op)
	from, to := &op.Operands[0], op.Results[0]
	added := to.Type.Rank() - from.Type.Rank()
	if from.Type.IsShaped() && !from.Type.IsVector() {
		c.Errorf(spanOfType(from), diag.InvalidType, "only a scalar or a vector can be broadcast, not %s", from.Type)
		return
	} else if added < 0 {
		c.Errorf(to.TypeSpan, diag.ShapeMismatch, "a broadcast cannot drop dimensions, but this goes from rank %d to rank %d", from.Type.Rank(), to.Type.Rank())
		return
	}
	for i := range from.Type.Shape {
		if have, want := vectorDimAt(from.Type, i), vectorDimAt(to.Type, added+i); have != want && have != (vectorDim{size: 1}) {
			c.Errorf(to.TypeSpan, diag.ShapeMismatch, "dimension %d of %s has size %s, and cannot become %s: only a fixed size of 1 stretches", i, from, have, want)
		}
	}
}

// vectorShuffled returns the type of some rows of t. Where there is none, a rule of the declaration is broken.
func vectorShuffled(t *ir.Type, rows int) *ir.Type {
	if !t.IsVector() || rows == 0 {
		return ir.Unknown
	}
	return ir.Vector(append([]int64{int64(rows)}, t.Shape[min(1, t.Rank()):]...), nil, t.Elem)
}

// vectorPoison is the position that stands for no element in particular.
const vectorPoison = -1

func verifyVectorShuffle(c *checker, op *ir.Stmt) {
	first, second := &op.Operands[0], &op.Operands[1]
	checkVectorElems(c, op, first, second.Type, spanOfType(second))
	a, b := first.Type.Shape, second.Type.Shape
	if len(a) != len(b) || len(a) > 0 && !slices.Equal(a[1:], b[1:]) {
		c.Errorf(spanOfType(second), diag.ShapeMismatch, "%s and %s may differ only in the size of their first dimension", first.Type, second.Type)
		return
	}
	rows, mask := uint64(2), op.Ints("mask")
	if len(a) > 0 {
		rows = uint64(a[0]) + uint64(b[0])
	}
	for _, row := range mask {
		if row < vectorPoison || row >= 0 && uint64(row) >= rows {
			c.Errorf(op.AttrSpan("mask"), diag.InvalidSlice, "position %d is outside the two vectors, which together have positions 0 to %d", row, rows-1)
			return
		}
	}
	checkResultType(c, op, 0, vectorShuffled(first.Type, len(mask)))
}

func verifyVectorTranspose(c *checker, op *ir.Stmt) {
	from, order := op.Operands[0].Type, op.Ints("permutation")
	if len(order) != from.Rank() {
		c.Errorf(op.AttrSpan("permutation"), diag.CountMismatch, "%s has %s, but the permutation lists %d", from, diag.Count(from.Rank(), "dimension"), len(order))
		return
	}
	dims := make([]vectorDim, len(order))
	for i, dim := range order {
		if dim < 0 || dim >= int64(len(order)) || slices.Contains(order[:i], dim) {
			c.Errorf(op.AttrSpan("permutation"), diag.InvalidAttribute, "%s must list each dimension from 0 to %d once", ir.SizesString(order), len(order)-1)
			return
		}
		dims[i] = vectorDimAt(from, int(dim))
	}
	// MLIR compares the sizes, but not whether they are scalable.
	if want, have := vectorOf(dims, from.Elem), op.Results[0].Type; !slices.Equal(have.Shape, want.Shape) || !have.Elem.Matches(want.Elem) {
		checkResultType(c, op, 0, want)
	}
}

// vectorProduct multiplies sizes without overflow.
func vectorProduct(sizes ...int64) *big.Int {
	product := big.NewInt(1)
	for _, size := range sizes {
		product.Mul(product, big.NewInt(size))
	}
	return product
}

func vectorScalableDims(t *ir.Type) (n int) {
	for _, scalable := range t.Scalable {
		if scalable {
			n++
		}
	}
	return n
}

func verifyVectorShapeCast(c *checker, op *ir.Stmt) {
	checkVectorResultElems(c, op)
	from, to := op.Operands[0].Type, op.Results[0]
	if before, after := vectorProduct(from.Shape...), vectorProduct(to.Type.Shape...); before.Cmp(after) != 0 {
		c.Errorf(to.TypeSpan, diag.ShapeMismatch, "the number of elements must stay, but %s has %s and %s has %s", from, before, to.Type, after)
	}
	if before, after := vectorScalableDims(from), vectorScalableDims(to.Type); before != after {
		c.Errorf(to.TypeSpan, diag.ShapeMismatch, "%s has %s, but %s has %d", from, diag.Count(before, "scalable dimension"), to.Type, after)
	}
}

// vectorRowSize returns the size of the last dimension, or 1 if there is none.
func vectorRowSize(t *ir.Type) int64 {
	if t.Rank() == 0 {
		return 1
	}
	return t.Shape[t.Rank()-1]
}

func verifyVectorBitcast(c *checker, op *ir.Stmt) {
	from, to, span := op.Operands[0].Type, op.Results[0].Type, op.Results[0].TypeSpan
	if outer := max(from.Rank()-1, 0); from.Rank() != to.Rank() || !slices.Equal(from.Shape[:outer], to.Shape[:outer]) {
		c.Errorf(span, diag.ShapeMismatch, "%s and %s may differ only in their elements and the size of their last dimension", from, to)
		return
	}
	fromBits, toBits := vectorElemBits(from.Elem), vectorElemBits(to.Elem)
	before, after := vectorProduct(vectorRowSize(from), fromBits), vectorProduct(vectorRowSize(to), toBits)
	if fromBits > 0 && toBits > 0 && before.Cmp(after) != 0 {
		c.Errorf(span, diag.ShapeMismatch, "a row of %s has %d x %d = %s bits, but one of %s has %d x %d = %s",
			from, vectorRowSize(from), fromBits, before, to, vectorRowSize(to), toBits, after)
	}
}
