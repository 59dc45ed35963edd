package ops

import (
	"slices"
	"strings"

	"irls/internal/affine"
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/structured"
)

func linalgContractionOps() []*def {
	contraction := func(name, doc string, restrict func(*checker, *ir.Stmt, []*affine.Map)) *def {
		op := linalgNamed(name, doc, nil)
		op.Verify = func(c *checker, op *ir.Stmt) {
			linalgScalar{2, linalgCheckFactors}.verify(c, op)
			linalgCheckStructure(c, op, restrict)
		}
		if restrict != nil {
			op.Parse, op.Attrs = parseLinalgWithMaps, attrs{optionalAttr("indexing_maps", linalgMaps), optionalAttr("cast", linalgTypeFn.Kind())}
		}
		return op
	}
	quantized := func(name, doc string) *def {
		op := linalgNamed(name, doc, nil)
		op.Verify = linalgConverting(4, 4, linalgWideNumber).verifyFixed
		return op
	}
	contract := contraction("contract", "Multiplies two inputs and sums over the loops that its output lacks, as an einsum written with maps.", linalgCheckContractMaps)
	contract.Attrs[0].Optional, contract.Regions = false, regions{optionalBlock("combiner")}
	batchLHS, batchRHS := []string{"bmk", "bkm", "mk", "bk", "k"}, []string{"bkn", "bnk", "kn", "bk", "k"}
	return []*def{
		contract,
		contraction("matmul", "Adds the product of two matrices to its output; its maps may transpose or broadcast either.",
			linalgSubscripts{"mnk", [3][]string{{"mk", "km", "k"}, {"kn", "nk", "k"}}}.check),
		contraction("batch_matmul", "Adds the product of each pair of matrices in a batch to the matching matrix of its output.",
			linalgSubscripts{"bmnk", [3][]string{batchLHS, batchRHS, {"bmn"}}}.check),
		contraction("batch_reduce_matmul", "Adds the products of all pairs of matrices in a batch to one matrix.",
			linalgSubscripts{"bmnk", [3][]string{batchLHS, batchRHS, {"mn"}}}.check),
		contraction("dot", "Adds the inner product of two vectors to an output of rank 0.", nil),
		contraction("matvec", "Adds the product of a matrix and a column vector to its output.", nil),
		contraction("vecmat", "Adds the product of a row vector and a matrix to its output.", nil),
		contraction("batch_matvec", "Multiplies each matrix of a batch by its column vector, and adds that to its output.", nil),
		contraction("batch_vecmat", "Multiplies each row vector of a batch by its matrix, and adds that to its output.", nil),
		contraction("mmt4d", "Multiplies a tiled matrix by the transpose of another, and adds that to its tiled output.", nil),
		contraction("batch_mmt4d", "Multiplies each tiled matrix of a batch by the transpose of another, and adds that to its output.", nil),
		quantized("quantized_matmul", "Subtracts a zero point from each of two matrices, and adds their product to its output."),
		quantized("quantized_batch_matmul", "Subtracts a zero point from each of two batches of matrices, and adds their products to its output."),
	}
}

// linalgIsContraction reports whether a structured op's body must be one multiplication and one addition.
func linalgIsContraction(op *ir.Stmt) bool {
	switch strings.TrimPrefix(op.Name, "linalg.") {
	case "contract", "matmul", "batch_matmul", "batch_reduce_matmul", "dot", "matvec", "vecmat", "batch_matvec", "batch_vecmat", "mmt4d", "batch_mmt4d":
		return true
	}
	return false
}

func linalgCheckFactors(c *checker, op *ir.Stmt, inputs []ir.Operand, output *ir.Operand) {
	linalgCheckDomain(c, op, output, linalgNumber)
	for i := range inputs {
		// Building a complex number takes an op of two operands, which a contraction's body may not hold.
		if structured.Element(output.Type).Kind == ir.ComplexKind {
			linalgCheckSameElement(c, op, &inputs[i], output)
		}
		linalgCheckConversion(c, op, &inputs[i], output)
	}
}

func linalgCheckProjections(c *checker, op *ir.Stmt, maps []*affine.Map) {
	for i, m := range maps {
		if !m.IsProjectedPermutation(false) {
			c.Errorf(op.AttrSpan("indexing_maps"), diag.InvalidMap, "%s indexes each dimension by a loop of its own, but the map of %s is %s", op.Name, op.Operands[i], m)
		}
	}
}

// linalgSubscripts lists, with a letter for each loop, the ways in which a matmul may index
// each operand; nil allows any.
type linalgSubscripts struct {
	loops   string
	allowed [3][]string
}

func (s linalgSubscripts) check(c *checker, op *ir.Stmt, maps []*affine.Map) {
	if op.Attr("indexing_maps") == nil {
		return
	}
	if linalgCheckProjections(c, op, maps); c.Failed() {
		return
	}
	for i, m := range maps {
		var letters []byte
		for _, e := range m.Results {
			letters = append(letters, s.loops[e.Value])
		}
		if allowed := s.allowed[i]; allowed != nil && !slices.Contains(allowed, string(letters)) {
			c.Errorf(op.AttrSpan("indexing_maps"), diag.InvalidMap, "with the loops %s, %s can index %s by %s, but not by %s; linalg.contract allows more",
				linalgTuples(s.loops), op.Name, op.Operands[i], linalgTuples(allowed...), linalgTuples(string(letters)))
		}
	}
}

// linalgTuples spells "mk" and "k" as "(m, k) or (k)".
func linalgTuples(subscripts ...string) string {
	tuples := make([]string, len(subscripts))
	for i, letters := range subscripts {
		tuples[i] = "(" + strings.Join(strings.Split(letters, ""), ", ") + ")"
	}
	return strings.Join(tuples, " or ")
}

func linalgCheckContractMaps(c *checker, op *ir.Stmt, maps []*affine.Map) {
	if linalgCheckProjections(c, op, maps); c.Failed() {
		return
	}
	const lhs, rhs = 1, 2
	users := make([]uint8, maps[0].Dims) // for each loop, a bit for each operand that it indexes
	for i, m := range maps {
		for _, e := range m.Results {
			users[e.Value] |= 1 << i
		}
	}
	for loop, set := range users {
		if set == lhs || set == rhs {
			c.Errorf(op.AttrSpan("indexing_maps"), diag.InvalidMap, "loop d%d indexes only %s; it must also index the other input, to be summed over, or the output", loop, op.Operands[set-lhs])
		}
	}
	if !slices.Contains(users, lhs|rhs) {
		c.Errorf(op.AttrSpan("indexing_maps"), diag.InvalidMap, "linalg.contract needs a loop to sum over: one that indexes both inputs but not the output")
	}
}

// linalgProducts gives the multiplication that goes with each addition in a contraction.
var linalgProducts = map[string]string{"arith.addf": "arith.mulf", "arith.addi": "arith.muli", "arith.ori": "arith.andi"}

// linalgCheckMultiplyAdd checks, from its yield, that the body of a contraction computes out + lhs * rhs.
func linalgCheckMultiplyAdd(c *checker, yield, owner *ir.Stmt) {
	if len(owner.Operands) != 3 || len(yield.Operands) != 1 {
		return
	}
	trace := linalgTrace{owner: c.Self().Parent()}
	if !trace.isMultiplyAdd(c.Self()) && !trace.lost {
		d := c.Errorf(yield.Operands[0].Span, diag.InvalidRegion, "the body of %s must yield its third argument plus the product of the first two, apart from casts", owner.Name)
		c.Relate(d, trace.owner, owner.NameSpan, "linalg.generic in place of this op allows any body")
	}
}

// linalgTrace follows values back through the body of owner.
type linalgTrace struct {
	owner opdef.Ref
	lost  bool // it met an op about which nothing can be concluded
}

func (t *linalgTrace) isMultiplyAdd(yield opdef.Ref) bool {
	sum, _ := t.origin(yield, 0)
	want, ok := linalgProducts[sum.Name()]
	if !ok {
		return false
	}
	product, lhs := t.origin(sum, 0)
	other, rhs := t.origin(sum, 1)
	if lhs == 2 {
		product = other
	}
	if lhs != 2 && rhs != 2 || !product.Is(want) {
		return false
	}
	_, lhs = t.origin(product, 0)
	_, rhs = t.origin(product, 1)
	return lhs == 0 && rhs == 1 || lhs == 1 && rhs == 0
}

// origin looks through pure ops of one operand for the op that computes operand i of user.
// If it finds an argument of the body instead, it returns that position, and otherwise -1.
func (t *linalgTrace) origin(user opdef.Ref, i int) (opdef.Ref, int) {
	const longest = 32 // A chain can be a cycle, in a file with other mistakes.
	for range longest {
		source, position := user.Source(i)
		s := source.Stmt()
		switch {
		case s == nil:
			t.lost = true
			return opdef.Ref{}, -1
		case source.IsLabel() && source.Parent().Same(t.owner):
			return source, position
		case len(s.Operands) != 1 || !s.Has(ir.Pure):
			return source, -1
		}
		user, i = source, 0
	}
	t.lost = true
	return opdef.Ref{}, -1
}
