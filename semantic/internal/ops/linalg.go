package ops

import (
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/source"
	"irls/internal/structured"
)

// linalgEffects are those of an op on memrefs. On tensors it has none.
const linalgEffects = ir.ReadsMemory | ir.WritesMemory

var (
	linalgIterator = &opdef.Enum{Name: "linalg.iterator_type", Cases: []string{"parallel", "reduction"}}
	linalgTypeFn   = &opdef.Enum{Name: "linalg.type_fn", Cases: []string{"cast_signed", "cast_unsigned"}}
	linalgUnaryFn  = &opdef.Enum{Name: "linalg.unary_fn", Cases: []string{
		"exp", "log", "abs", "ceil", "floor", "negf", "reciprocal", "round", "sqrt", "rsqrt", "square", "tanh", "erf",
	}}
	linalgBinaryFn = &opdef.Enum{Name: "linalg.binary_fn", Cases: []string{
		"add", "sub", "mul", "div", "div_unsigned", "max_signed", "min_signed", "max_unsigned", "min_unsigned", "powf",
	}}
	linalgTernaryFn = &opdef.Enum{Name: "linalg.ternary_fn", Cases: []string{"select"}}
	linalgKind      = &opdef.Enum{
		Name: "linalg.elementwise_kind", Cases: slices.Concat(linalgUnaryFn.Cases, linalgBinaryFn.Cases, linalgTernaryFn.Cases),
	}

	linalgMaps    = arrayOf(mapAttr)
	linalgArray   = either(rankedTensor, rankedMemRef)
	linalgOutput  = either(anyTensor, anyMemRef)
	linalgResults = slots{many("result_tensors", rankedTensor)}
	linalgInsOuts = slots{many("inputs", anyType), many("outputs", linalgOutput)}
)

func linalgDialect() *opdef.Dialect {
	return &opdef.Dialect{
		Name:  "linalg",
		Ops:   slices.Concat(linalgCoreOps(), linalgPointwiseOps(), linalgContractionOps(), linalgWindowOps(), linalgPackOps(), linalgAggregateOps()),
		Enums: []*opdef.Enum{linalgIterator, linalgTypeFn, linalgUnaryFn, linalgBinaryFn, linalgTernaryFn, linalgKind},
		VerifyAttr: func(c *checker, _ *ir.Stmt, a ir.NamedAttr) {
			if a.Name != "linalg.memoized_indexing_maps" {
				c.Errorf(a.Span, diag.InvalidAttribute, "the linalg dialect has no attribute called %s", a.Name)
			}
		},
	}
}

func linalgCoreOps() []*def {
	inputAndInit, result := slots{one("input", linalgArray), one("init", linalgArray)}, slots{many("result", rankedTensor)}
	return []*def{{
		Name:     "linalg.generic",
		Doc:      "Runs its body at each point of a loop nest, on the elements that the indexing maps pick from its operands.",
		Usage:    "{indexing_maps = [$maps], iterator_types = [$iterators]} " + linalgOperandsUsage + " {...} «-> type(result_tensors)»",
		Parse:    parseLinalgGeneric,
		Operands: linalgInsOuts,
		Results:  linalgResults,
		Attrs: attrs{
			attr("indexing_maps", linalgMaps), attr("iterator_types", arrayOf(linalgIterator.Kind())),
			optionalAttr("doc", stringAttr), optionalAttr("library_call", stringAttr),
		},
		Regions:  regions{oneBlock("region")},
		Traits:   linalgEffects,
		EndsWith: "linalg.yield",
		Verify:   func(c *checker, op *ir.Stmt) { linalgCheckStructure(c, op, nil) },
	}, {
		Name:     "linalg.map",
		Doc:      "Computes each element of its output from the elements at the same position in its inputs.",
		Usage:    "{ $op } ins(%inputs... : type(inputs)) outs(%init : type(init))",
		Parse:    parseLinalgMap,
		Operands: slots{many("inputs", linalgArray), one("init", linalgArray)},
		Results:  result,
		Regions:  regions{oneBlock("mapper")},
		Traits:   linalgEffects,
		EndsWith: "linalg.yield",
		Verify: func(c *checker, op *ir.Stmt) {
			for i := range op.Group("inputs") {
				linalgCheckSameShape(c, op, &op.Operands[i], op.Operand("init"))
			}
			linalgCheckStructure(c, op, nil)
		},
	}, {
		Name:      "linalg.reduce",
		Doc:       "Combines the elements along some dimensions of its inputs into outputs that lack those dimensions.",
		Usage:     "{ $op } ins(%inputs... : type(inputs)) outs(%inits... : type(inits)) dimensions = [$dimensions]",
		Parse:     parseLinalgReduce,
		Operands:  slots{many("inputs", linalgArray), many("inits", linalgArray)},
		EvenSplit: true,
		Results:   slots{many("results", rankedTensor)},
		Attrs:     attrs{attr("dimensions", denseI64s)},
		Regions:   regions{oneBlock("combiner")},
		Traits:    linalgEffects,
		EndsWith:  "linalg.yield",
		Verify:    verifyLinalgReduce,
	}, {
		Name:     "linalg.transpose",
		Doc:      "Copies its input with the dimensions reordered: dimension i of the output is dimension permutation[i] of the input.",
		Usage:    "ins(%input : type(input)) outs(%init : type(init)) permutation = [$permutation]",
		Parse:    func(p *parser) { parseLinalgRearrangement(p, "permutation") },
		Operands: inputAndInit,
		Results:  result,
		Attrs:    attrs{attr("permutation", denseI64s)},
		Regions:  regions{optionalBlock("region")},
		Traits:   linalgEffects,
		EndsWith: "linalg.yield",
		Verify:   verifyLinalgTranspose,
	}, {
		Name:     "linalg.broadcast",
		Doc:      "Copies its input along the listed dimensions of the output, which the input lacks.",
		Usage:    "ins(%input : type(input)) outs(%init : type(init)) dimensions = [$dimensions]",
		Parse:    func(p *parser) { parseLinalgRearrangement(p, "dimensions") },
		Operands: inputAndInit,
		Results:  result,
		Attrs:    attrs{attr("dimensions", denseI64s)},
		Regions:  regions{optionalBlock("region")},
		Traits:   linalgEffects,
		EndsWith: "linalg.yield",
		Verify: func(c *checker, op *ir.Stmt) {
			linalgCheckDropped(c, op, op.Operand("init"), op.Operand("input"))
			linalgCheckRearranged(c, op)
		},
	}, {
		Name:  "linalg.yield",
		Doc:   "Ends the body of a structured op, with the new element of each output.",
		Usage: "«%values... : type(values)»",
		Parse: func(p *parser) {
			n := p.Operands("values")
			if p.AttrDict(); n > 0 {
				p.Expect(":")
				p.TypesOf("values")
			}
		},
		Operands: slots{many("values", anyType)},
		Traits:   ir.Pure | ir.Terminator,
		Verify:   verifyLinalgYield,
	}, {
		Name:    "linalg.index",
		Doc:     "Gives the current index of one loop of the structured op around it.",
		Format:  "$dim attr-dict `:` type($result)",
		Results: slots{one("result", indexType)},
		Attrs:   attrs{attr("dim", narrowed(i64Attr, "the number of a loop, from 0", func(a ir.Attr) bool { return a.(ir.Int).Value >= 0 }))},
		Traits:  ir.Pure,
		Verify:  verifyLinalgIndex,
	}}
}

func verifyLinalgReduce(c *checker, op *ir.Stmt) {
	inputs, inits := structured.Operands(op)
	if len(inputs) == 0 {
		c.Errorf(op.NameSpan, diag.CountMismatch, "linalg.reduce needs at least one input and one output")
		return
	}
	if !slices.IsSorted(op.Ints("dimensions")) {
		c.Errorf(op.AttrSpan("dimensions"), diag.InvalidAttribute, "the dimensions to reduce must be listed in increasing order")
	}
	for i := range inputs {
		linalgCheckSameShape(c, op, &inputs[i], &inputs[0])
		linalgCheckSameShape(c, op, &inits[i], &inits[0])
	}
	linalgCheckDropped(c, op, &inputs[0], &inits[0])
	linalgCheckStructure(c, op, nil)
}

func verifyLinalgTranspose(c *checker, op *ir.Stmt) {
	input, init, permutation := op.Operand("input"), op.Operand("init"), op.Ints("permutation")
	if rank := input.Type.Rank(); len(permutation) != rank {
		c.Errorf(op.AttrSpan("permutation"), diag.CountMismatch, "the permutation lists %s, but %s has %d", diag.Count(len(permutation), "dimension"), input, rank)
	}
	if linalgCheckDimensions(c, op, "permutation", input); c.Failed() {
		return
	}
	if want := linalgPermuted(input.Type.Shape, permutation); !slices.Equal(init.Type.Shape, want) {
		c.Errorf(spanOfType(init), diag.ShapeMismatch, "permuting the sizes %s of %s by %s gives %s, but %s has %s",
			ir.SizesString(input.Type.Shape), input, ir.SizesString(permutation), ir.SizesString(want), init, ir.SizesString(init.Type.Shape))
	}
	linalgCheckRearranged(c, op)
}

func linalgPermuted(sizes, permutation []int64) []int64 {
	permuted := make([]int64, len(permutation))
	for i, dim := range permutation {
		permuted[i] = sizes[dim]
	}
	return permuted
}

// linalgCheckRearranged finishes the checks of an op that only moves elements.
func linalgCheckRearranged(c *checker, op *ir.Stmt) {
	if !op.Generic {
		linalgCheckSameElement(c, op, op.Operand("input"), op.Operand("init"))
	}
	linalgCheckStructure(c, op, nil)
}

func linalgCheckSameShape(c *checker, op *ir.Stmt, o, other *ir.Operand) {
	if !slices.Equal(o.Type.Shape, other.Type.Shape) {
		c.Errorf(spanOfType(o), diag.ShapeMismatch, "%s needs %s to have exactly the sizes of %s, %s, not %s",
			op.Name, o, other, ir.SizesString(other.Type.Shape), ir.SizesString(o.Type.Shape)).
			Relate(spanOfType(other), "%s has this type", other)
	}
}

// linalgCheckDimensions checks that an attribute lists dimensions of an operand, each at most once.
func linalgCheckDimensions(c *checker, op *ir.Stmt, name string, o *ir.Operand) {
	dims := op.Ints(name)
	for i, dim := range dims {
		if dim < 0 || dim >= int64(o.Type.Rank()) {
			c.Errorf(op.AttrSpan(name), diag.InvalidAttribute, "'%s' names dimension %d, but %s has %s, numbered from 0", name, dim, o, diag.Count(o.Type.Rank(), "dimension"))
			return
		}
		if slices.Contains(dims[:i], dim) {
			c.Errorf(op.AttrSpan(name), diag.InvalidAttribute, "'%s' names dimension %d twice", name, dim)
			return
		}
	}
}

// linalgCheckDropped checks that one operand has the sizes of another, less the op's dimensions.
func linalgCheckDropped(c *checker, op *ir.Stmt, whole, part *ir.Operand) {
	linalgCheckDimensions(c, op, "dimensions", whole)
	dropped, want := op.Ints("dimensions"), make([]int64, 0, 8)
	for dim, size := range whole.Type.Shape {
		if !slices.Contains(dropped, int64(dim)) {
			want = append(want, size)
		}
	}
	if !slices.Equal(part.Type.Shape, want) {
		c.Errorf(spanOfType(part), diag.ShapeMismatch, "the sizes %s of %s without dimensions %s are %s, but %s has %s",
			ir.SizesString(whole.Type.Shape), whole, ir.SizesString(dropped), ir.SizesString(want), part, ir.SizesString(part.Type.Shape)).
			Relate(spanOfType(whole), "%s has this type", whole)
	}
}

func verifyLinalgYield(c *checker, op *ir.Stmt) {
	parent := c.Self().Parent()
	owner := parent.Stmt()
	if owner == nil {
		return
	}
	if !structured.Is(owner) {
		// An op that names its terminator finds this mistake itself.
		if opdef.Of(owner).EndsWith == "" {
			c.Errorf(op.NameSpan, diag.MisplacedOp, "linalg.yield ends the body of a structured op such as linalg.generic, not of %s", owner.Name)
		}
		return
	}
	if linalgMisfitArgument(owner) >= 0 {
		return // Until the owner agrees with its block, it is not clear which of them is right.
	}
	_, outputs := structured.Operands(owner)
	if len(op.Operands) != len(outputs) {
		d := c.Errorf(spanOfAll(op.Operands), diag.CountMismatch, "this yields %s, but %s has %s", diag.Count(len(op.Operands), "value"), owner.Name, diag.Count(len(outputs), "output"))
		c.Relate(d, parent, spanOfAll(outputs), "the outputs are listed here")
		return
	}
	for i := range outputs {
		if have, want := &op.Operands[i], structured.Element(outputs[i].Type); !have.Type.Matches(want) {
			d := c.Errorf(have.Span, diag.TypeMismatch, "%s has type %s, but it becomes an element of %s, which holds %s", have, have.Type, outputs[i], want)
			c.Relate(d, parent, spanOfType(&outputs[i]), outputs[i].String()+" has this type")
		}
	}
	if !c.Failed() && linalgIsContraction(owner) {
		linalgCheckMultiplyAdd(c, op, owner)
	}
}

func verifyLinalgIndex(c *checker, op *ir.Stmt) {
	parent := c.Self().Parent()
	owner := parent.Stmt()
	if owner == nil {
		return
	}
	if loops := structured.Reduces(owner); loops == nil {
		c.Errorf(op.NameSpan, diag.MisplacedOp, "linalg.index belongs directly in a structured op such as linalg.generic, not in %s", owner.Name)
	} else if op.Int("dim") >= int64(len(loops)) {
		d := c.Errorf(op.AttrSpan("dim"), diag.InvalidAttribute, "there is no loop %d: %s has %s, numbered from 0", op.Int("dim"), owner.Name, diag.Count(len(loops), "loop"))
		c.Relate(d, parent, source.Span{}, "the loops are those of this op")
	}
}
