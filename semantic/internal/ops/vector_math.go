package ops

import (
	"slices"
	"strings"

	"irls/internal/affine"
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
)

// vectorMathOps declares the ops that combine elements.
func vectorMathOps() []*def {
	kind := vectorKindEnum.Kind()
	return []*def{{
		Name:     "vector.fma",
		Doc:      "Multiplies two vectors element by element and adds a third, rounding once.",
		Format:   "$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)",
		Operands: slots{one("lhs", holding(anyVector, anyFloat)), one("rhs", sameAs("lhs")), one("acc", sameAs("lhs"))},
		Results:  slots{one("result", sameAs("lhs"))},
		Traits:   ir.Pure | ir.Elementwise,
	}, {
		Name:     "vector.reduction",
		Doc:      "Combines all the elements of a vector of one dimension, and an accumulator if there is one, into a scalar.",
		Format:   "$kind `,` $vector (`,` $acc^)? (`fastmath` $fastmath^)? attr-dict `:` type($vector) `into` type($dest)",
		Operands: slots{one("vector", anyVector), optional("acc", sameAs("dest"))},
		Results:  slots{one("dest", anyType)},
		Attrs:    attrs{attr("kind", kind), optionalAttr("fastmath", fastMathEnum.Kind())},
		Traits:   ir.Pure,
		Verify: func(c *checker, op *ir.Stmt) {
			from := &op.Operands[0]
			if from.Type.Rank() > 1 {
				c.Errorf(spanOfType(from), diag.InvalidType, "%s has %d dimensions; vector.multi_reduction reduces more than one", from.Type, from.Type.Rank())
			}
			checkVectorReduced(c, op, from.Type.Elem)
			checkVectorKind(c, op, from.Type.Elem)
		},
	}, {
		Name:     "vector.multi_reduction",
		Doc:      "Combines the elements of a vector along the listed dimensions, starting from an accumulator.",
		Format:   "$kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($dest)",
		Operands: slots{one("source", vectorWithDims), one("acc", sameAs("dest"))},
		Results:  slots{one("dest", anyType)},
		Attrs:    attrs{attr("kind", kind), attr("reduction_dims", denseI64s)},
		Traits:   ir.Pure,
		Verify: func(c *checker, op *ir.Stmt) {
			from, reduced := op.Operands[0].Type, op.Ints("reduction_dims")
			var kept []vectorDim
			for i := range from.Shape {
				if !slices.Contains(reduced, int64(i)) {
					kept = append(kept, vectorDimAt(from, i))
				}
			}
			checkVectorReduced(c, op, vectorOrElem(kept, from.Elem))
		},
	}, {
		Name:     "vector.scan",
		Doc:      "Gives the running combination of the elements along one dimension, and its last value.",
		Format:   "$kind `,` $source `,` $initial_value attr-dict `:` type($source) `,` type($initial_value)",
		Operands: slots{one("source", vectorWithDims), one("initial_value", anyVector)},
		Results:  slots{one("dest", sameAs("source")), one("accumulated_value", sameAs("initial_value"))},
		Attrs:    attrs{attr("kind", kind), attr("reduction_dim", i64Attr), attr("inclusive", boolAttr)},
		Traits:   ir.Pure,
		Verify:   verifyVectorScan,
	}, {
		Name:     "vector.outerproduct",
		Doc:      "Multiplies each element of a vector by each of another, or by a scalar, and combines that with an accumulator if there is one.",
		Usage:    "%lhs, %rhs«, %acc» : type(lhs), type(rhs)",
		Parse:    parseVectorOuterProduct,
		Operands: slots{one("lhs", vectorOfOneDim), one("rhs", anyType), optional("acc", sameAs("result"))},
		Results:  slots{one("result", vectorWithDims)},
		Attrs:    attrs{optionalAttr("kind", kind)},
		Traits:   ir.Pure,
		Verify:   verifyVectorOuterProduct,
	}, {
		Name:     "vector.contract",
		Doc:      "Sums the products of two vectors along the dimensions that their maps share, into an accumulator, as a matrix product does.",
		Usage:    "{indexing_maps = [$maps], iterator_types = [$iterators]} %lhs, %rhs, %acc : type(lhs), type(rhs) into type(acc)",
		Parse:    parseVectorContract,
		Operands: slots{one("lhs", vectorWithDims), one("rhs", vectorWithDims), one("acc", anyType)},
		Results:  slots{one("result", sameAs("acc"))},
		Attrs:    attrs{attr("indexing_maps", arrayOf(mapAttr)), attr("iterator_types", arrayOf(vectorIteratorEnum.Kind())), optionalAttr("kind", kind)},
		Traits:   ir.Pure,
		Verify:   verifyVectorContract,
	}}
}

// checkVectorReduced offers no fix where the type is also that of an accumulator.
func checkVectorReduced(c *checker, op *ir.Stmt, want *ir.Type) {
	if acc, have := op.Operand("acc"), op.Results[0]; acc == nil {
		checkResultType(c, op, 0, want)
	} else if !have.Type.Matches(want) {
		c.Errorf(have.TypeSpan, diag.TypeMismatch, "this %s gives %s, not %s", op.Name, want, have.Type).
			Relate(acc.Span, "%s must have that type too", acc)
	}
}

// checkVectorKind checks that the op's way of combining works on its elements.
func checkVectorKind(c *checker, op *ir.Stmt, elem *ir.Type) {
	kind, works, domain := op.Keyword("kind"), elem.IsInteger() || elem.IsIndex(), "integers"
	switch {
	case kind == "":
		kind = "add"
		fallthrough
	case kind == "add" || kind == "mul":
		works, domain = elem.IsScalar(), "integers and floats"
	case strings.HasSuffix(kind, "f"):
		works, domain = elem.IsFloat(), "floats"
	}
	if !works && !elem.IsForeign() {
		c.Errorf(op.AttrSpan("kind"), diag.InvalidType, "<%s> combines %s, not %s", kind, domain, elem)
	}
}

// setVectorDefaultKind spells out the kind, as the generic form does.
func setVectorDefaultKind(p *parser) {
	if p.Stmt.Attr("kind") == nil {
		p.SetAttr("kind", ir.Enum{Name: vectorKindEnum.Name, Value: "add"}, source.Span{})
	}
}

func verifyVectorScan(c *checker, op *ir.Stmt) {
	from, initial, dim := op.Operands[0].Type, &op.Operands[1], op.Int("reduction_dim")
	if dim < 0 || dim >= int64(from.Rank()) {
		c.Errorf(op.AttrSpan("reduction_dim"), diag.InvalidAttribute, "%s has dimensions 0 to %d, but not %d", from, from.Rank()-1, dim)
		return
	}
	if want := vectorOf(slices.Delete(vectorDims(from), int(dim), int(dim)+1), from.Elem); !slices.Equal(initial.Type.Shape, want.Shape) {
		c.Errorf(spanOfType(initial), diag.ShapeMismatch, "a scan along dimension %d of %s starts from %s, not %s", dim, from, want, initial.Type)
	}
	checkVectorKind(c, op, from.Elem)
}

// vectorOuterType returns the type of the outer product of a vector with dimensions and a vector or scalar.
func vectorOuterType(lhs, rhs *ir.Type) *ir.Type {
	dims := []vectorDim{vectorDimAt(lhs, 0)}
	if vectorWithDims.Accepts(rhs) {
		dims = append(dims, vectorDimAt(rhs, 0))
	}
	return vectorOf(dims, lhs.Elem)
}

func parseVectorOuterProduct(p *parser) {
	p.Operand("lhs")
	p.Expect(",")
	p.Operand("rhs")
	if p.Accept(",") {
		p.Operand("acc")
	}
	p.AttrDict()
	p.Expect(":")
	lhs := p.TypeOf("lhs")
	p.Expect(",")
	rhs := p.TypeOf("rhs")
	if !vectorWithDims.Accepts(lhs.Type) {
		p.Failf(lhs.TypeSpan, diag.InvalidType, "the first factor must be %s, not %s", vectorOfOneDim.Summary, lhs.Type)
	}
	p.SetType("result", ir.Result{Type: vectorOuterType(lhs.Type, rhs.Type)})
	setVectorDefaultKind(p)
}

func verifyVectorOuterProduct(c *checker, op *ir.Stmt) {
	lhs, rhs, have := &op.Operands[0], &op.Operands[1], op.Results[0].Type
	checkVectorElems(c, op, lhs, rhs.Type, spanOfType(rhs))
	if rhs.Type.IsVector() && rhs.Type.Rank() != 1 {
		c.Errorf(spanOfType(rhs), diag.InvalidType, "the second factor must be a scalar or %s, not %s", vectorOfOneDim.Summary, rhs.Type)
	} else if rhs.Type.IsVector() && lhs.Type.IsScalableAt(0) && !rhs.Type.IsScalableAt(0) {
		c.Errorf(spanOfType(rhs), diag.ShapeMismatch, "%s is scalable, so %s must be too", lhs, rhs)
	}
	if want := vectorOuterType(lhs.Type, rhs.Type); !slices.Equal(have.Shape, want.Shape) || !have.Elem.Matches(want.Elem) {
		checkResultType(c, op, 0, want)
	}
	checkVectorKind(c, op, have.Elem)
}

func parseVectorContract(p *parser) {
	start := p.Span()
	if p.Is("{") {
		p.AttrDict()
	} else if traits, ok := p.Attr().(ir.Dict); ok {
		for _, a := range traits {
			p.SetAttr(a.Name, a.Value, p.Since(start)) // Its own span lies in the alias.
		}
	} else {
		p.Failf(p.Since(start), diag.InvalidAttribute, "vector.contract starts with a dictionary of its indexing_maps and iterator_types")
	}
	p.Operand("lhs")
	p.Expect(",")
	p.Operand("rhs")
	p.Expect(",")
	p.Operand("acc")
	if p.Accept(",") && p.AtValue() {
		p.Failf(p.Span(), diag.CountMismatch, "vector.contract has three operands; to mask it, put it in a vector.mask")
	}
	if p.Is("{") {
		p.Stmt.Attrs = p.Dict(p.Stmt.Attrs)
	}
	p.Expect(":")
	p.TypeOf("lhs")
	p.Expect(",")
	p.TypeOf("rhs")
	if p.Accept(",") {
		p.TypeList() // MLIR ignores these.
	}
	p.Expect("into")
	p.TypeOf("acc")
	adoptVectorIterators(p)
	setVectorDefaultKind(p)
}

// adoptVectorIterators turns the strings of the custom form into enums.
func adoptVectorIterators(p *parser) {
	names, ok := p.Stmt.Attr("iterator_types").(ir.Array)
	if !ok {
		return
	}
	span, iterators := p.Stmt.AttrSpan("iterator_types"), make(ir.Array, len(names))
	for i, item := range names {
		name, _ := item.(ir.String)
		if !slices.Contains(vectorIteratorEnum.Cases, string(name)) {
			p.Failf(span, diag.InvalidAttribute, `an iterator type is "parallel" or "reduction", not %s`, item)
		}
		iterators[i] = ir.Enum{Name: vectorIteratorEnum.Name, Value: string(name)}
	}
	p.SetAttr("iterator_types", iterators, span)
}

// vectorContractMaps returns a map for each operand, or what is wrong with them.
func vectorContractMaps(op *ir.Stmt) (maps [3]*affine.Map, fault *diag.Diagnostic) {
	list, loops := op.Attr("indexing_maps").(ir.Array), len(op.Attr("iterator_types").(ir.Array))
	span := op.AttrSpan("indexing_maps")
	if len(list) != len(maps) {
		return maps, diag.New(diag.CountMismatch, span, "a contraction needs a map for each of its 3 operands, not %d", len(list))
	}
	for i, operand := range op.Operands {
		m := list[i].(ir.MapAttr).Map
		switch maps[i] = m; {
		case m.Dims != loops:
			return maps, diag.New(diag.InvalidMap, span, "the map of %s has %s, but the op has %s", operand, diag.Count(m.Dims, "dimension"), diag.Count(loops, "iterator type"))
		case len(m.Results) != operand.Type.Rank():
			return maps, diag.New(diag.InvalidMap, span, "the map of %s has %s, but %s has %s", operand, diag.Count(len(m.Results), "result"), operand.Type, diag.Count(operand.Type.Rank(), "dimension"))
		case !m.IsProjectedPermutation(false):
			return maps, diag.New(diag.InvalidMap, span, "the map of %s, %s, may only pick dimensions, each at most once, and has no symbols", operand, m)
		}
	}
	return maps, nil
}

// vectorLoop is what the factors of a contraction say of one of its loops.
type vectorLoop struct {
	vectorDim
	factors int // how many of the two it runs over
	first   *ir.Operand
}

// vectorContractLoops gives each loop the size of the first dimension that it runs over.
func vectorContractLoops(op *ir.Stmt, maps [3]*affine.Map) []vectorLoop {
	loops := make([]vectorLoop, maps[0].Dims)
	for i, m := range maps[:2] {
		for dim, e := range m.Results {
			loop, factor := &loops[e.Value], &op.Operands[i]
			if loop.factors++; loop.first == nil {
				loop.size, loop.first = factor.Type.Shape[dim], factor
			}
			loop.scalable = factor.Type.IsScalableAt(dim)
		}
	}
	return loops
}

func verifyVectorContract(c *checker, op *ir.Stmt) {
	lhs, rhs, acc := &op.Operands[0], &op.Operands[1], &op.Operands[2]
	checkVectorElems(c, op, lhs, rhs.Type, spanOfType(rhs))
	if elem := lhs.Type.Elem; elem.IsInteger() && !elem.IsSignless() {
		c.Errorf(spanOfType(lhs), diag.InvalidType, "the integers in a contraction must be signless, not %s", elem)
	}
	maps, fault := vectorContractMaps(op)
	if fault != nil {
		c.Errorf(fault.Span, fault.Code, "%s", fault.Message)
		return
	}
	loops, contracted := vectorContractLoops(op, maps), 0
	for i, iterator := range op.Attr("iterator_types").(ir.Array) {
		if loops[i].factors == 0 {
			c.Errorf(op.AttrSpan("indexing_maps"), diag.InvalidMap, "d%d runs over neither %s nor %s, so it has no size", i, lhs, rhs)
			return
		}
		if loops[i].factors == 2 && iterator.(ir.Enum).Value == "reduction" {
			contracted++
		}
	}
	if contracted == 0 {
		c.Errorf(op.AttrSpan("iterator_types"), diag.InvalidMap, "a contraction needs a reduction that runs over both %s and %s", lhs, rhs)
	}
	for i, m := range maps {
		for dim, e := range m.Results {
			if operand, loop := &op.Operands[i], loops[e.Value]; operand.Type.Shape[dim] != loop.size {
				c.Errorf(spanOfType(operand), diag.ShapeMismatch, "%s has size %d in %s, but %s in dimension %d of %s", e, loop.size, loop.first, ir.SizeString(operand.Type.Shape[dim]), dim, operand).
					Relate(spanOfType(loop.first), "%s has type %s", loop.first, loop.first.Type)
			}
		}
	}
	if free := len(loops) - contracted; free == 0 && acc.Type.IsShaped() {
		c.Errorf(spanOfType(acc), diag.ShapeMismatch, "all dimensions are contracted, so the result is a scalar, not %s", acc.Type)
	} else if free > 0 && !acc.Type.IsVector() {
		c.Errorf(spanOfType(acc), diag.ShapeMismatch, "not all dimensions are contracted, so the result is a vector, not %s", acc.Type)
	}
	checkVectorKind(c, op, acc.Type.ElemOrSelf())
}
