package ops

import (
	"slices"
	"strings"

	"irls/internal/cursor"
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/source"
)

func memrefAccessOps() []*def {
	hints := attrs{optionalAttr("nontemporal", boolAttr), optionalAttr("alignment", alignmentAttr)}
	atomicBuffer := holding(rankedMemRef, either(signless, anyFloat))
	return []*def{{
		Name:     "memref.load",
		Doc:      "Reads the element of a buffer at the given indices.",
		Format:   "$memref `[` $indices `]` attr-dict `:` type($memref)",
		Operands: slots{one("memref", rankedMemRef), many("indices", indexType)},
		Results:  slots{one("result", elementOf("memref"))},
		Attrs:    hints,
		Traits:   ir.ReadsMemory,
		Verify:   indexedBy("memref"),
	}, {
		Name:     "memref.store",
		Doc:      "Writes a value to the element of a buffer at the given indices.",
		Format:   "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)",
		Operands: slots{one("value", elementOf("memref")), one("memref", rankedMemRef), many("indices", indexType)},
		Attrs:    hints,
		Traits:   ir.WritesMemory,
		Verify:   indexedBy("memref"),
	}, {
		Name:     "memref.copy",
		Doc:      "Copies each element of a buffer to another of the same shape, whatever their layouts.",
		Format:   "$source `,` $target attr-dict `:` type($source) `to` type($target)",
		Operands: slots{one("source", anyMemRef), one("target", anyMemRef)},
		Traits:   ir.ReadsMemory | ir.WritesMemory,
		Verify:   checkCopied,
	}, {
		Name:     "memref.prefetch",
		Doc:      "Hints that an element will soon be read or written.",
		Usage:    "%memref[%indices...], $isWrite, locality<$localityHint>, $isDataCache : type(memref)",
		Parse:    parseMemRefPrefetch,
		Operands: slots{one("memref", rankedMemRef), many("indices", indexType)},
		Attrs: attrs{
			attr("isWrite", boolAttr), attr("isDataCache", boolAttr),
			attr("localityHint", narrowed(i32Attr, "an i32 from 0, for no reuse, to 3", func(a ir.Attr) bool { return uint64(a.(ir.Int).Value) <= 3 })),
		},
		Traits: ir.WritesMemory,
		Verify: indexedBy("memref"),
	}, {
		Name:     "memref.atomic_rmw",
		Doc:      "Combines an element with a value in one indivisible step, and gives what the element held before.",
		Format:   "$kind $value `,` $memref `[` $indices `]` attr-dict `:` `(` type($value) `,` type($memref) `)` `->` type($result)",
		Operands: slots{one("value", elementOf("memref")), one("memref", atomicBuffer), many("indices", indexType)},
		Results:  slots{one("result", sameAs("value"))},
		Attrs:    attrs{attr("kind", atomicRMWKind)},
		Traits:   ir.ReadsMemory | ir.WritesMemory,
		Verify:   verifyMemRefAtomic,
	}, {
		Name:     "memref.generic_atomic_rmw",
		Doc:      "Replaces an element with what its region computes from it, in one indivisible step.",
		Format:   "$memref `[` $indices `]` `:` type($memref) $atomic_body attr-dict",
		Operands: slots{one("memref", atomicBuffer), many("indices", indexType)},
		Results:  slots{one("result", elementOf("memref"))},
		Regions:  regions{oneBlock("atomic_body")},
		Traits:   ir.ReadsMemory | ir.WritesMemory,
		EndsWith: "memref.atomic_yield",
		Verify: func(c *checker, op *ir.Stmt) {
			checkBlockArgs(c, op, op.Bodies[0], []*ir.Type{op.Results[0].Type})
			if impure, span := firstWithEffects(op); impure != nil {
				c.Errorf(span, diag.InvalidRegion, "%s may have side effects, but the region of %s may run many times for one update", impure.Name, op.Name).
					Relate(op.NameSpan, "the update starts here")
			}
		},
	}, {
		Name:     "memref.atomic_yield",
		Doc:      "Ends a memref.generic_atomic_rmw, with the element's new value.",
		Format:   "$result attr-dict `:` type($result)",
		Operands: slots{one("result", anyType)},
		Traits:   ir.Pure | ir.Terminator,
		Parents:  []string{"memref.generic_atomic_rmw"},
		Verify:   checkYield,
	}, {
		Name:     "memref.dma_start",
		Doc:      "Starts to copy elements from one buffer to another in the background, with a tag to wait on.",
		Usage:    "%source[%i...], %target[%j...], %count, %tag[%k...]«, %stride, %perStride» : type(source), type(target), type(tag)",
		Parse:    parseMemRefDMA,
		Operands: slots{many("operands", anyType)},
		Traits:   ir.ReadsMemory | ir.WritesMemory,
		Verify:   verifyMemRefDMA,
	}, {
		Name:     "memref.dma_wait",
		Doc:      "Waits for the end of the copy that has the given tag.",
		Format:   "$tagMemRef `[` $tagIndices `]` `,` $numElements attr-dict `:` type($tagMemRef)",
		Operands: slots{one("tagMemRef", rankedMemRef), many("tagIndices", indexType), one("numElements", indexType)},
		Traits:   ir.ReadsMemory | ir.WritesMemory,
		Verify:   func(c *checker, op *ir.Stmt) { checkIndexCount(c, op, "tagIndices", op.Operands[0].Type) },
	}}
}

// checkCopied checks that the elements of the first operand can fill the second.
func checkCopied(c *checker, op *ir.Stmt) {
	from, to := &op.Operands[0], &op.Operands[1]
	if !from.Type.Elem.Matches(to.Type.Elem) {
		c.Errorf(spanOfType(to), diag.TypeMismatch, "%s does not convert, but %s holds %s and %s holds %s", op.Name, from, from.Type.Elem, to, to.Type.Elem)
	}
	checkShapesAgree(c, op, from.Type, to.Type, spanOfType(to))
}

// parseMemRefPrefetch reads "%m[%i], read, locality<3>, data : type".
func parseMemRefPrefetch(p *parser) {
	flag := func(attr, off, on string) {
		span := p.Span()
		if p.Kind != cursor.Ident {
			p.Expected("'" + off + "' or '" + on + "'")
		}
		p.SetAttr(attr, ir.Bool(opdef.Case(p.Cursor, []string{off, on}) == 1), span)
	}
	p.Operand("memref")
	p.OperandsIn("[", "indices", "]")
	p.Expect(",")
	flag("isWrite", "read", "write")
	p.Expect(",", "locality", "<")
	p.ReadAttr("localityHint")
	p.Expect(">", ",")
	flag("isDataCache", "instr", "data")
	p.Expect(":")
	p.TypeOf("memref")
}

func verifyMemRefAtomic(c *checker, op *ir.Stmt) {
	checkIndexCount(c, op, "indices", op.Operand("memref").Type)
	kind, t, wanted := op.Keyword("kind"), op.Results[0].Type, "integers"
	onFloats := strings.HasSuffix(kind, "f")
	if onFloats {
		wanted = "floats"
	}
	unchecked := kind == "assign" || kind == "maxnumf" || kind == "minnumf" // MLIR lets these take either.
	if !unchecked && onFloats != t.IsFloat() {
		c.Errorf(op.AttrSpan("kind"), diag.InvalidType, "%s combines %s, but %s has type %s", kind, wanted, op.Operands[0], t)
	}
}

// firstWithEffects returns the first known op inside s that is not pure, and the span of its name in s.
func firstWithEffects(s *ir.Stmt) (*ir.Stmt, source.Span) {
	for _, body := range s.Bodies {
		for inner := range body.Stmts.All() {
			if !inner.Sound() || inner.Has(ir.Imported) {
				continue
			}
			if !inner.Has(ir.Pure) && !worksOnTensors(inner) {
				return inner, body.Locate(inner, inner.NameSpan)
			}
			if impure, span := firstWithEffects(inner); impure != nil {
				return impure, body.Locate(inner, span)
			}
		}
	}
	return nil, source.Span{}
}

// worksOnTensors reports whether an op that could read or write buffers has been given tensors instead.
func worksOnTensors(s *ir.Stmt) bool {
	takes := func(kind ir.Kind) bool {
		return slices.ContainsFunc(s.Operands, func(o ir.Operand) bool { return o.Type.Kind == kind })
	}
	return s.Has(ir.ReadsMemory|ir.WritesMemory) && takes(ir.TensorKind) && !takes(ir.MemRefKind)
}

// parseMemRefDMA reads "%src[%i], %dst[%j], %count, %tag[%k], %stride, %run : types", where
// the last two values are optional.
func parseMemRefDMA(p *parser) {
	var types []ir.Result
	var buffers []int // positions in types
	index := func() {
		p.Operand("operands")
		types = append(types, ir.Result{Type: ir.Index})
	}
	element := func() {
		buffers = append(buffers, len(types))
		index()
		p.List("[", "]", index)
	}
	for i, part := range [...]func(){element, element, index, element} {
		if i > 0 {
			p.Expect(",")
		}
		part()
	}
	if p.Accept(",") {
		index()
		p.Expect(",")
		index()
	}
	for i, separator := range [...]string{":", ",", ","} {
		p.Expect(separator)
		types[buffers[i]] = p.SpannedType()
	}
	p.AddTypes("operands", types...)
}

// verifyMemRefDMA takes the one list of operands apart by the ranks of its three buffers.
func verifyMemRefDMA(c *checker, op *ir.Stmt) {
	rest := op.Operands
	for _, role := range [...]string{"source", "destination", "tag"} {
		if len(rest) == 0 {
			c.Errorf(op.NameSpan, diag.CountMismatch, "memref.dma_start needs a buffer as its %s", role)
			return
		}
		buffer, indices := &rest[0], 0
		if !rankedMemRef.Accepts(buffer.Type) {
			c.Errorf(spanOfType(buffer), diag.InvalidType, "the %s of memref.dma_start must be a ranked memref, not %s", role, buffer.Type)
			return
		}
		for rest = rest[1:]; len(rest) > 0 && rest[0].Type.IsIndex(); rest = rest[1:] {
			indices++
		}
		switch rank := buffer.Type.Rank(); {
		case role == "source" && indices != rank:
			c.Errorf(buffer.Span, diag.CountMismatch, "%s needs an index for each dimension: %d, not %d", buffer, rank, indices)
		case role == "destination" && indices != rank+1:
			c.Errorf(buffer.Span, diag.CountMismatch, "%s needs an index for each dimension and then the number of elements: %d values of type index, not %d", buffer, rank+1, indices)
		case role == "tag" && indices != rank && indices != rank+2:
			c.Errorf(buffer.Span, diag.CountMismatch, "%s needs an index for each dimension, and then perhaps a stride and the elements per stride: %d or %d values of type index, not %d", buffer, rank, rank+2, indices)
		}
	}
	if len(rest) > 0 {
		c.Errorf(rest[0].Span, diag.InvalidType, "only values of type index may follow the tag of memref.dma_start, but %s has type %s", rest[0], rest[0].Type)
	}
}
