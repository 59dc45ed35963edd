package ops

import (
	"strings"

	"irls/internal/cursor"
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
)

// affineMemoryOps declares the ops that address a buffer with affine subscripts.
func affineMemoryOps() []*def {
	memref, indices, access := one("memref", rankedMemRef), many("indices", indexType), attr("map", mapAttr)
	load := func(name, doc, types string, result constraint) *def {
		return &def{
			Name: name, Doc: doc,
			Format:     "$memref custom<Subscripts>($indices, $map) attr-dict `:` " + types,
			Directives: affineSubscripts,
			Operands:   slots{memref, indices},
			Results:    slots{one("result", result)},
			Attrs:      attrs{access},
			Traits:     ir.ReadsMemory,
			Verify:     func(c *checker, op *ir.Stmt) { checkAffineAccess(c, op, op.Results[0]) },
		}
	}
	store := func(name, doc, types string, value constraint) *def {
		return &def{
			Name: name, Doc: doc,
			Format:     "$value `,` $memref custom<Subscripts>($indices, $map) attr-dict `:` " + types,
			Directives: affineSubscripts,
			Operands:   slots{one("value", value), memref, indices},
			Attrs:      attrs{access},
			Traits:     ir.WritesMemory,
			Verify: func(c *checker, op *ir.Stmt) {
				checkAffineAccess(c, op, ir.Result{Type: op.Operands[0].Type, TypeSpan: spanOfType(&op.Operands[0])})
			},
		}
	}
	locality := narrowed(i32Attr, "an i32 from 0 to 3", func(a ir.Attr) bool { return uint64(a.(ir.Int).Value) <= 3 })
	return []*def{
		load("affine.load", "Reads the element of a buffer at affine subscripts.", "type($memref)", elementOf("memref")),
		store("affine.store", "Writes an element of a buffer at affine subscripts.", "type($memref)", elementOf("memref")),
		load("affine.vector_load", "Reads a vector from a buffer, starting at affine subscripts.", "type($memref) `,` type($result)", vectorWithDims),
		store("affine.vector_store", "Writes a vector to a buffer, starting at affine subscripts.", "type($memref) `,` type($value)", vectorWithDims),
		{
			Name:     "affine.prefetch",
			Doc:      "Asks the cache to fetch the element of a buffer at affine subscripts ahead of its use.",
			Usage:    "%memref[%indices...], $isWrite, locality<$localityHint>, $isDataCache : type(memref)",
			Parse:    parseAffinePrefetch,
			Operands: slots{memref, indices},
			Attrs:    attrs{attr("isWrite", boolAttr), attr("localityHint", locality), attr("isDataCache", boolAttr), access},
			Verify: func(c *checker, op *ir.Stmt) {
				checkAffineSubscripts(c, op)
				checkAffineOperands(c, op, 1, len(op.Operands)-1, 0) // MLIR takes its symbols as dimensions.
			},
		},
		affineDMA("affine.dma_start", "Starts to copy elements from one buffer to another, and marks an element of a third when it is done.", true, "src_map", "dst_map", "tag_map"),
		affineDMA("affine.dma_wait", "Waits for the copy that marks an element of a tag buffer.", false, "tag_map"),
	}
}

// affineSubscripts is custom<Subscripts>($values, $map): a list such as [%i + 1, symbol(%n)].
var affineSubscripts = directives{"Subscripts": {Usage: "[%*...]", Parse: func(p *parser, args []string) { parseAffineSubscripts(p, args[0], args[1]) }}}

func parseAffineSubscripts(p *parser, slot, attr string) {
	start := p.Span()
	m, operands := p.Subscripts("[", "]")
	p.AddOperands(slot, operands...)
	p.SetAttr(attr, ir.MapAttr{Map: m}, p.Since(start))
}

func checkAffineSubscripts(c *checker, op *ir.Stmt) {
	m, t := affineMapIn(op, "map"), op.Operand("memref").Type
	if len(m.Results) != t.Rank() {
		c.Errorf(op.AttrSpan("map"), diag.CountMismatch, "%s needs a subscript for each dimension: %d, not %d", t, t.Rank(), len(m.Results))
	}
	checkAffineInputCount(c, op.AttrSpan("map"), m.Dims, m.Symbols, len(op.Group("indices")))
}

// checkAffineAccess checks a load or store of an element, or of a vector of them.
func checkAffineAccess(c *checker, op *ir.Stmt, value ir.Result) {
	if op.Name == "affine.vector_load" || op.Name == "affine.vector_store" {
		checkVectorElems(c, op, op.Operand("memref"), value.Type, value.TypeSpan)
	}
	checkAffineSubscripts(c, op)
	m := affineMapIn(op, "map")
	start, _ := op.OperandRange("indices")
	checkAffineOperands(c, op, start, m.Dims, m.Symbols)
}

func parseAffinePrefetch(p *parser) {
	choice := func(attr, no, yes string) {
		p.Expect(",")
		span := p.Span()
		if p.Kind != cursor.Ident {
			p.Expected(no + " or " + yes)
		}
		p.SetAttr(attr, ir.Bool(opdef.Case(p.Cursor, []string{no, yes}) == 1), span)
	}
	p.Operand("memref")
	parseAffineSubscripts(p, "indices", "map")
	choice("isWrite", "read", "write")
	p.Expect(",", "locality", "<")
	p.ReadAttr("localityHint")
	p.Expect(">")
	choice("isDataCache", "instr", "data")
	p.AttrDict()
	p.Expect(":")
	p.TypeOf("memref")
}

// affineDMA declares an op with a subscripted buffer for each map, then a number of elements, and
// then perhaps a stride with the elements in each. MLIR keeps all that in one list of operands.
func affineDMA(name, doc string, mayStride bool, maps ...string) *def {
	d := &def{
		Name: name, Doc: doc,
		Usage:    strings.Repeat("%buffer[%i...], ", len(maps)) + "%count : type(buffer)" + strings.Repeat(", type(buffer)", len(maps)-1),
		Parse:    func(p *parser) { parseAffineDMA(p, maps, mayStride) },
		Operands: slots{many("operands", anyType)},
		Traits:   ir.ReadsMemory | ir.WritesMemory,
		Verify:   func(c *checker, op *ir.Stmt) { verifyAffineDMA(c, op, maps, mayStride) },
	}
	for _, m := range maps {
		d.Attrs = append(d.Attrs, attr(m, mapAttr))
	}
	return d
}

func parseAffineDMA(p *parser, maps []string, mayStride bool) {
	var buffers []int
	for _, m := range maps {
		buffers = append(buffers, p.Count("operands"))
		p.Operand("operands")
		parseAffineSubscripts(p, "operands", m)
		p.Expect(",")
	}
	if p.Operand("operands"); mayStride && p.Accept(",") {
		p.Operands("operands") // MLIR lets this list be empty.
	}
	types := make([]ir.Result, p.Count("operands"))
	for i := range types {
		types[i].Type = ir.Index
	}
	separator := ":"
	for _, i := range buffers {
		p.Expect(separator)
		types[i], separator = p.SpannedType(), ","
	}
	p.AddTypes("operands", types...)
}

func verifyAffineDMA(c *checker, op *ir.Stmt, maps []string, mayStride bool) {
	next := 0
	for _, name := range maps {
		inputs := affineMapIn(op, name).Inputs()
		if next+inputs >= len(op.Operands) {
			c.Errorf(op.AttrSpan(name), diag.CountMismatch, "'%s' needs a buffer and %s, but the op runs out of operands", name, diag.Count(inputs, "input"))
			return
		}
		if buffer := &op.Operands[next]; !rankedMemRef.Accepts(buffer.Type) {
			c.Errorf(spanOfType(buffer), diag.InvalidType, "in %s, %s must be %s, not %s", op.Name, buffer, rankedMemRef.Summary, buffer.Type)
		}
		checkAffineOperands(c, op, next+1, inputs, 0) // MLIR takes its symbols as dimensions.
		next += 1 + inputs
	}
	if rest := op.Operands[next:]; mayStride && len(rest) != 1 && len(rest) != 3 {
		c.Errorf(spanOfAll(rest), diag.CountMismatch, "after the buffers comes the number of elements, alone or with both a stride and the elements per stride, but not %s", diag.Count(len(rest), "value"))
	}
}
