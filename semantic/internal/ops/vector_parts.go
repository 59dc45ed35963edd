package ops

import (
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
)

// vectorPartOps declares the ops that read or replace parts of a vector.
func vectorPartOps() []*def {
	mixed, integers := directives{"Mixed": mixedList}, arrayOf(i64Attr)
	scalable := where("a scalable vector with one dimension", func(t *ir.Type) bool { return t.Rank() == 1 && t.IsScalableAt(0) })
	return []*def{{
		Name:       "vector.extract",
		Doc:        "Gives the element, or the vector of lower rank, at a position in the leading dimensions.",
		Format:     "$source custom<Mixed>($dynamic_position, $static_position) attr-dict `:` type($result) `from` type($source)",
		Directives: mixed,
		Operands:   slots{one("source", anyVector), many("dynamic_position", indexType)},
		Results:    slots{one("result", anyType)},
		Attrs:      attrs{attr("static_position", denseI64s)},
		Traits:     ir.Pure,
		Verify:     verifyVectorExtract,
	}, {
		Name:       "vector.insert",
		Doc:        "Gives a copy of a vector with the element, or the vector of lower rank, at a position replaced.",
		Format:     "$valueToStore `,` $dest custom<Mixed>($dynamic_position, $static_position) attr-dict `:` type($valueToStore) `into` type($dest)",
		Directives: mixed,
		Operands:   slots{one("valueToStore", anyType), one("dest", anyVector), many("dynamic_position", indexType)},
		Results:    slots{one("result", sameAs("dest"))},
		Attrs:      attrs{attr("static_position", denseI64s)},
		Traits:     ir.Pure,
		Verify:     verifyVectorInsert,
	}, {
		Name:     "vector.extract_strided_slice",
		Doc:      "Gives the block of a vector that has the given offsets and sizes in its leading dimensions.",
		Format:   "$source attr-dict `:` type($source) `to` type($result)",
		Operands: slots{one("source", vectorWithDims)},
		Results:  slots{one("result", vectorWithDims)},
		Attrs:    attrs{attr("offsets", integers), attr("sizes", integers), attr("strides", integers)},
		Traits:   ir.Pure,
		Verify:   verifyVectorExtractSlice,
	}, {
		Name:     "vector.insert_strided_slice",
		Doc:      "Gives a copy of a vector with the block at the given offsets replaced by a smaller vector.",
		Format:   "$valueToStore `,` $dest attr-dict `:` type($valueToStore) `into` type($dest)",
		Operands: slots{one("valueToStore", vectorWithDims), one("dest", vectorWithDims)},
		Results:  slots{one("result", sameAs("dest"))},
		Attrs:    attrs{attr("offsets", integers), attr("strides", integers)},
		Traits:   ir.Pure,
		Verify:   verifyVectorInsertSlice,
	}, {
		Name:     "vector.scalable.extract",
		Doc:      "Gives the part of a scalable vector that starts at a position.",
		Format:   "$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)",
		Operands: slots{one("source", scalable)},
		Results:  slots{one("result", vectorOfOneDim)},
		Attrs:    attrs{attr("pos", i64Attr)},
		Traits:   ir.Pure,
		Verify:   func(c *checker, op *ir.Stmt) { checkVectorScalablePart(c, op, op.Results[0].Type) },
	}, {
		Name:     "vector.scalable.insert",
		Doc:      "Gives a copy of a scalable vector with the part that starts at a position replaced.",
		Format:   "$valueToStore `,` $dest `[` $pos `]` attr-dict `:` type($valueToStore) `into` type($dest)",
		Operands: slots{one("valueToStore", vectorOfOneDim), one("dest", scalable)},
		Results:  slots{one("result", sameAs("dest"))},
		Attrs:    attrs{attr("pos", i64Attr)},
		Traits:   ir.Pure,
		Verify:   func(c *checker, op *ir.Stmt) { checkVectorScalablePart(c, op, op.Operands[0].Type) },
	}, {
		Name:     "vector.from_elements",
		Doc:      "Builds a vector from its elements, in row-major order.",
		Format:   "$elements attr-dict `:` type($dest)",
		Operands: slots{many("elements", elementOf("dest"))},
		Results:  slots{one("dest", vectorFixed)},
		Traits:   ir.Pure,
		Verify: func(c *checker, op *ir.Stmt) {
			if t := op.Results[0].Type; !vectorHasElements(t, len(op.Operands)) {
				c.Errorf(spanOfAll(op.Operands), diag.CountMismatch, "%s needs a value for each element: %s, not %d", t, vectorProduct(t.Shape...), len(op.Operands))
			}
		},
	}, {
		Name:     "vector.to_elements",
		Doc:      "Gives each element of a vector as a result of its own, in row-major order.",
		Usage:    "%source : type(source)",
		Parse:    parseVectorToElements,
		Operands: slots{one("source", anyVector)},
		Results:  slots{many("elements", elementOf("source"))},
		Traits:   ir.Pure,
		Verify: func(c *checker, op *ir.Stmt) {
			if t := op.Operands[0].Type; !vectorHasElements(t, len(op.Results)) {
				c.Errorf(op.NameSpan, diag.CountMismatch, "%s gives a result for each element: %s, not %d", t, vectorProduct(t.Shape...), len(op.Results))
			}
		},
	}}
}

func vectorHasElements(t *ir.Type, count int) bool {
	n, ok := t.Elements()
	return ok && n == int64(count)
}

// vectorMaxResults keeps a size in the text from sizing a table.
const vectorMaxResults = 1 << 14

func parseVectorToElements(p *parser) {
	p.Operand("source")
	p.AttrDict()
	p.Expect(":")
	from := p.TypeOf("source")
	if !from.Type.IsVector() {
		p.Failf(from.TypeSpan, diag.InvalidType, "only a vector can be taken apart, not %s", from.Type)
	}
	n, ok := from.Type.Elements()
	if !ok || n > vectorMaxResults {
		p.Failf(from.TypeSpan, diag.LimitExceeded, "this gives more than %d results, which is the limit", vectorMaxResults)
	}
	p.AddTypes("elements", slices.Repeat([]ir.Result{{Type: from.Type.Elem}}, int(n))...)
}

// checkVectorPosition checks a position in t, and returns how many dimensions it covers.
func checkVectorPosition(c *checker, op *ir.Stmt, t *ir.Type) int {
	position, span := op.Ints("static_position"), op.AttrSpan("static_position")
	// MLIR ignores the spare values of an insert.
	if gaps, values := ir.CountDynamic(position), len(op.Group("dynamic_position")); gaps > values || gaps < values && op.Name == "vector.extract" {
		c.Errorf(span, diag.CountMismatch, "the position leaves room for %s, but the op has %d", diag.Count(gaps, "value"), values)
	}
	if len(position) > t.Rank() {
		c.Errorf(span, diag.CountMismatch, "%s has %s, but the position has %d", t, diag.Count(t.Rank(), "dimension"), len(position))
		return t.Rank()
	}
	for i, at := range position {
		if at != ir.Dynamic && (at < vectorPoison || at >= t.Shape[i]) {
			c.Errorf(span, diag.InvalidSlice, "position %d is outside dimension %d of %s, which runs from 0 to %d", at, i, t, t.Shape[i]-1)
		}
	}
	return len(position)
}

func verifyVectorExtract(c *checker, op *ir.Stmt) {
	from, have := op.Operands[0].Type, op.Results[0].Type
	want := vectorOrElem(vectorDims(from)[checkVectorPosition(c, op, from):], from.Elem)
	// MLIR lets an element and a vector of just that element stand for each other.
	wraps := func(vector, elem *ir.Type) bool {
		return vector.IsVector() && vector.Rank() == 1 && vector.Shape[0] == 1 && vector.Elem.Matches(elem)
	}
	if !wraps(have, want) && !wraps(want, have) {
		checkResultType(c, op, 0, want)
	}
}

func verifyVectorInsert(c *checker, op *ir.Stmt) {
	part, dest := &op.Operands[0], &op.Operands[1]
	checkVectorElems(c, op, dest, part.Type, spanOfType(part))
	covered, rank := checkVectorPosition(c, op, dest.Type), 0
	if part.Type.IsVector() {
		rank = part.Type.Rank()
	}
	// MLIR compares the ranks, but not the sizes.
	if covered+rank != dest.Type.Rank() || part.Type.IsVector() && rank == 0 {
		c.Errorf(spanOfType(part), diag.ShapeMismatch, "this position in %s holds %s, not %s",
			dest.Type, vectorOrElem(vectorDims(dest.Type)[covered:], dest.Type.Elem), part.Type).
			Relate(op.AttrSpan("static_position"), "it covers %d of %s", covered, diag.Count(dest.Type.Rank(), "dimension"))
	}
}

func checkVectorScalablePart(c *checker, op *ir.Stmt, part *ir.Type) {
	checkVectorResultElems(c, op)
	if at := op.Int("pos"); uint64(at)%uint64(part.Shape[0]) != 0 {
		c.Errorf(op.AttrSpan("pos"), diag.InvalidSlice, "the position must be a multiple of %d, the length of %s, but is %d", part.Shape[0], part, at)
	}
}

// checkVectorListLength reports whether a list has as many numbers as it needs.
func checkVectorListLength(c *checker, op *ir.Stmt, name string, want int, each string) bool {
	have := len(op.Attr(name).(ir.Array))
	if have != want {
		c.Errorf(op.AttrSpan(name), diag.CountMismatch, "'%s' needs a number for each %s: %d, not %d", name, each, want, have)
	}
	return have == want
}

func checkVectorUnitStrides(c *checker, op *ir.Stmt) {
	if slices.ContainsFunc(op.Ints("strides"), func(stride int64) bool { return stride != 1 }) {
		c.Errorf(op.AttrSpan("strides"), diag.InvalidSlice, "each stride in a vector must be 1")
	}
}

// checkVectorExtent checks that some elements from an offset on lie within a dimension of t.
func checkVectorExtent(c *checker, op *ir.Stmt, t *ir.Type, dim int, offset, size int64) {
	if limit := t.Shape[dim]; offset < 0 || offset >= limit {
		c.Errorf(op.AttrSpan("offsets"), diag.InvalidSlice, "offset %d is outside dimension %d of %s, which runs from 0 to %d", offset, dim, t, limit-1)
	} else if size > limit-offset {
		c.Errorf(op.AttrSpan("offsets"), diag.InvalidSlice, "dimension %d of %s ends at %d, but the slice ends at offset %d + size %d = %d",
			dim, t, limit, offset, size, uint64(offset)+uint64(size))
	}
}

func verifyVectorExtractSlice(c *checker, op *ir.Stmt) {
	from, offsets := op.Operands[0].Type, op.Ints("offsets")
	if len(offsets) > from.Rank() {
		c.Errorf(op.AttrSpan("offsets"), diag.CountMismatch, "%s has %s, but there are %d offsets", from, diag.Count(from.Rank(), "dimension"), len(offsets))
		return
	}
	if !checkVectorListLength(c, op, "sizes", len(offsets), "offset") || !checkVectorListLength(c, op, "strides", len(offsets), "offset") {
		return
	}
	checkVectorUnitStrides(c, op)
	dims := vectorDims(from)
	for i, size := range op.Ints("sizes") {
		if size < 1 {
			c.Errorf(op.AttrSpan("sizes"), diag.InvalidSlice, "each size must be at least 1, not %d", size)
			return
		}
		checkVectorExtent(c, op, from, i, offsets[i], size)
		if dims[i].scalable && size != dims[i].size {
			c.Errorf(op.AttrSpan("sizes"), diag.InvalidSlice, "dimension %d is scalable, so the slice must take all of it: %d, not %d", i, dims[i].size, size)
		}
		dims[i].size = size
	}
	checkResultType(c, op, 0, vectorOf(dims, from.Elem))
}

func verifyVectorInsertSlice(c *checker, op *ir.Stmt) {
	part, dest := &op.Operands[0], &op.Operands[1]
	checkVectorElems(c, op, dest, part.Type, spanOfType(part))
	leading := dest.Type.Rank() - part.Type.Rank()
	if leading < 0 {
		c.Errorf(spanOfType(part), diag.ShapeMismatch, "%s has more dimensions than %s, which is to hold it", part.Type, dest.Type)
		return
	}
	if !checkVectorListLength(c, op, "offsets", dest.Type.Rank(), "dimension of the destination") ||
		!checkVectorListLength(c, op, "strides", part.Type.Rank(), "dimension of the inserted vector") {
		return
	}
	checkVectorUnitStrides(c, op)
	for i, offset := range op.Ints("offsets") {
		have, room := vectorDim{size: 1}, vectorDimAt(dest.Type, i)
		if i >= leading {
			if have = vectorDimAt(part.Type, i-leading); have != room && (have.scalable || room.scalable) {
				c.Errorf(spanOfType(part), diag.ShapeMismatch, "a scalable dimension is only inserted whole, but this puts %s into %s", have, room)
			}
		}
		checkVectorExtent(c, op, dest.Type, i, offset, have.size)
	}
}
