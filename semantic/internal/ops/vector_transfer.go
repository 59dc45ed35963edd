package ops

import (
	"math/big"
	"slices"

	"irls/internal/affine"
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
)

var vectorTransferBase = either(rankedMemRef, rankedTensor)

// vectorTransferOps declares the loads and stores that may permute, and may reach out of bounds.
const vectorTransferAttrsUsage = "«{in_bounds = [$flags], permutation_map = $map}»"

func vectorTransferOps() []*def {
	base, indices, mask := one("base", vectorTransferBase), many("indices", indexType), optional("mask", vectorMask)
	transferAttrs := attrs{attr("permutation_map", mapAttr), attr("in_bounds", arrayOf(boolAttr))}
	return []*def{{
		Name:  "vector.transfer_read",
		Doc:   "Reads a block of a buffer or tensor into a vector, permuted or broadcast by a map, with padding where it is masked or out of bounds.",
		Usage: "%base[%indices...], %padding«, %mask» " + vectorTransferAttrsUsage + " : type(base), type(vector)",
		Parse: func(p *parser) {
			p.Operand("base")
			p.OperandsIn("[", "indices", "]")
			p.Expect(",")
			p.Operand("padding")
			parseVectorTransferTail(p, "base", "vector")
		},
		Operands: slots{base, indices, one("padding", elementOf("base")), mask},
		Results:  slots{one("vector", anyVector)},
		Attrs:    transferAttrs,
		Traits:   ir.ReadsMemory,
		Verify: func(c *checker, op *ir.Stmt) {
			if padding := op.Operand("padding"); !padding.Type.IsScalar() && !padding.Type.IsVector() && !padding.Type.IsForeign() {
				c.Errorf(spanOfType(op.Operand("base")), diag.InvalidType, "a vector cannot hold %s", padding.Type)
			}
			checkVectorTransfer(c, op, op.Results[0], true)
		},
	}, {
		Name:  "vector.transfer_write",
		Doc:   "Writes a vector, permuted by a map, to a block of a buffer or of a copy of a tensor, except where it is masked or out of bounds.",
		Usage: "%valueToStore, %base[%indices...]«, %mask» " + vectorTransferAttrsUsage + " : type(valueToStore), type(base)",
		Parse: func(p *parser) {
			p.Operand("valueToStore")
			p.Expect(",")
			p.Operand("base")
			p.OperandsIn("[", "indices", "]")
			if base := parseVectorTransferTail(p, "valueToStore", "base"); base.Type.IsTensor() {
				p.SetType("result", base)
			}
		},
		Operands: slots{one("valueToStore", anyVector), base, indices, mask},
		Results:  slots{optional("result", sameAs("base"))},
		Attrs:    transferAttrs,
		Traits:   ir.WritesMemory,
		Verify: func(c *checker, op *ir.Stmt) {
			if op.Operand("base").Type.IsTensor() != (len(op.Results) == 1) {
				c.Errorf(op.NameSpan, diag.CountMismatch, "a write has a result exactly when it writes to a tensor")
			}
			checkVectorTransfer(c, op, ir.Result{Type: op.Operands[0].Type, TypeSpan: spanOfType(&op.Operands[0])}, false)
		},
	}}
}

// parseVectorTransferTail reads from the mask on, with the types of two slots, and
// adds what the custom form leaves out. It returns the type of the base.
func parseVectorTransferTail(p *parser, first, second string) ir.Result {
	if p.Accept(",") {
		p.Operand("mask")
	}
	p.AttrDict()
	p.Expect(":")
	base := p.TypeOf(first)
	p.Expect(",")
	vector := p.TypeOf(second)
	if second == "base" {
		base, vector = vector, base
	}
	if !vectorTransferBase.Accepts(base.Type) {
		p.Failf(base.TypeSpan, diag.InvalidType, "expected %s here, not %s", vectorTransferBase.Summary, base.Type)
	} else if !vector.Type.IsVector() {
		p.Failf(vector.TypeSpan, diag.InvalidType, "expected a vector here, not %s", vector.Type)
	}
	if p.Stmt.Attr("permutation_map") == nil {
		rank, mapped := base.Type.Rank(), max(vectorMappedRank(base.Type, vector.Type), 0)
		if mapped > rank {
			p.Failf(vector.TypeSpan, diag.ShapeMismatch, "%s has more dimensions than %s, so it needs a permutation_map", vector.Type, base.Type)
		}
		trailing := affine.Identity(rank)
		trailing.Results = trailing.Results[rank-mapped:]
		p.SetAttr("permutation_map", ir.MapAttr{Map: trailing}, source.Span{})
	}
	m, ok := p.Stmt.Attr("permutation_map").(ir.MapAttr)
	if !ok {
		p.Failf(p.Stmt.AttrSpan("permutation_map"), diag.InvalidAttribute, "'permutation_map' must be %s", mapAttr.Summary)
	}
	if p.Stmt.Attr("in_bounds") == nil {
		p.SetAttr("in_bounds", slices.Repeat(ir.Array{ir.Bool(false)}, len(m.Results)), source.Span{})
	}
	if p.Count("mask") > 0 {
		if base.Type.Elem.IsVector() {
			p.Failf(base.TypeSpan, diag.InvalidType, vectorMaskedVectors, base.Type)
		} else if fault := vectorTransferMapFault(m.Map, base.Type, vector.Type, true); fault != "" {
			p.Failf(p.Stmt.AttrSpan("permutation_map"), diag.InvalidMap, "%s", fault)
		}
		p.SetType("mask", ir.Result{Type: vectorTransferMask(m.Map, vector.Type)})
	}
	return base
}

const vectorMaskedVectors = "the elements of %s are vectors, so a transfer cannot have a mask"

// vectorMappedRank returns how many dimensions of the vector run over dimensions of the base, and not of its elements.
func vectorMappedRank(base, vector *ir.Type) int {
	if base.Elem.IsVector() {
		return vector.Rank() - base.Elem.Rank()
	}
	return vector.Rank()
}

// vectorTransferMapFault says what is wrong with a transfer's map, if anything.
func vectorTransferMapFault(m *affine.Map, base, vector *ir.Type, mayBroadcast bool) string {
	switch mapped := vectorMappedRank(base, vector); {
	case len(m.Results) != mapped:
		return "the map needs " + diag.Count(mapped, "result") + " to lay out " + vector.String() + ", but is " + m.String()
	case m.Symbols > 0 || m.Dims != base.Rank():
		return "the map needs " + diag.Count(base.Rank(), "dimension") + ", as " + base.String() + " has, and no symbols, but is " + m.String()
	}
	for i, e := range m.Results {
		switch {
		case e.Is(0) && !mayBroadcast:
			return "a write cannot broadcast, so its map cannot have 0 as a result"
		case e.Is(0):
		case e.Kind != affine.Dim:
			return "each result of the map must be a dimension, or in a read 0, but not " + e.String()
		case slices.ContainsFunc(m.Results[:i], e.Equal):
			return "the map picks " + e.String() + " twice"
		}
	}
	return ""
}

// vectorTransferMask returns the type of the mask for a valid map. It has the dimensions that
// are not broadcast, in the order of the base.
func vectorTransferMask(m *affine.Map, vector *ir.Type) *ir.Type {
	var dims []vectorDim
	for dim := range m.Dims {
		if i := slices.IndexFunc(m.Results, func(e *affine.Expr) bool { return e.Uses(affine.Dim, dim) }); i >= 0 {
			dims = append(dims, vectorDimAt(vector, i))
		}
	}
	if dims == nil {
		dims = []vectorDim{{size: 1}}
	}
	return vectorOf(dims, ir.I1)
}

func checkVectorTransfer(c *checker, op *ir.Stmt, vector ir.Result, mayBroadcast bool) {
	base, m := op.Operand("base").Type, op.Attr("permutation_map").(ir.MapAttr).Map
	checkIndexCount(c, op, "indices", base)
	if op.Attr("masked") != nil {
		c.Errorf(op.AttrSpan("masked"), diag.InvalidAttribute, "'masked' is no longer part of MLIR; in_bounds says the opposite")
	}
	checkVectorTransferBits(c, base, vector)
	if vectorMappedRank(base, vector.Type) < 0 {
		c.Errorf(vector.TypeSpan, diag.ShapeMismatch, "%s has fewer dimensions than each element of %s", vector.Type, base)
		return
	}
	if fault := vectorTransferMapFault(m, base, vector.Type, mayBroadcast); fault != "" {
		c.Errorf(op.AttrSpan("permutation_map"), diag.InvalidMap, "%s", fault)
		return
	}
	if mask := op.Operand("mask"); mask != nil && base.Elem.IsVector() {
		c.Errorf(mask.Span, diag.InvalidType, vectorMaskedVectors, base)
	} else if mask != nil && mask.Type != vectorTransferMask(m, vector.Type) {
		c.Errorf(spanOfType(mask), diag.ShapeMismatch, "the mask follows the dimensions of the base, so it has type %s, not %s", vectorTransferMask(m, vector.Type), mask.Type)
	}
	if flags := op.Attr("in_bounds").(ir.Array); len(flags) != len(m.Results) {
		c.Errorf(op.AttrSpan("in_bounds"), diag.CountMismatch, "'in_bounds' needs a flag for each result of the map %s: %d, not %d", m, len(m.Results), len(flags))
	}
}

// checkVectorTransferBits checks that a row of the vector is a whole number of the base's elements,
// whose type it need not share.
func checkVectorTransferBits(c *checker, base *ir.Type, vector ir.Result) {
	t, unit := vector.Type, base.Elem
	if t.Elem == unit {
		return
	}
	row, unitBits := vectorProduct(vectorRowSize(t), vectorElemBits(t.Elem)), vectorProduct(vectorElemBits(unit))
	if unit.IsVector() {
		unitBits = vectorProduct(vectorRowSize(unit), vectorElemBits(unit.Elem))
	}
	if unitBits.Sign() > 0 && new(big.Int).Rem(row, unitBits).Sign() != 0 {
		c.Errorf(vector.TypeSpan, diag.TypeMismatch, "a row of %s has %d x %d = %s bits, which is no multiple of the %s that %s stores side by side",
			t, vectorRowSize(t), vectorElemBits(t.Elem), row, unitBits, base)
	}
}
