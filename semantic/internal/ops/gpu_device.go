package ops

import (
	"math/bits"
	"strings"

	"irls/internal/cursor"
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
)

// gpuPositionOps tell a thread where it is in its launch.
func gpuPositionOps() []*def {
	const bound = "(`upper_bound` $upper_bound^)? attr-dict"
	query := func(name, format, doc string) *def {
		return &def{
			Name: name, Doc: doc, Format: format, Traits: ir.Pure,
			Results: slots{one("result", indexType)}, Attrs: attrs{optionalAttr("upper_bound", indexAttr)},
		}
	}
	alongAxis := func(name, what string) *def {
		d := query(name, "$dimension "+bound, "Gives, along x, y or z, "+what+".")
		d.Attrs = append(d.Attrs, attr("dimension", gpuDimension.Kind()))
		return d
	}
	const typed = bound + " `:` type($result)"
	return []*def{
		alongAxis("gpu.thread_id", "the position of this thread in its block"),
		alongAxis("gpu.global_id", "the position of this thread in the whole grid"),
		alongAxis("gpu.block_id", "the position of this block in the grid"),
		alongAxis("gpu.block_dim", "the number of threads in a block"),
		alongAxis("gpu.grid_dim", "the number of blocks in the grid"),
		alongAxis("gpu.cluster_id", "the position of this cluster in the grid"),
		alongAxis("gpu.cluster_block_id", "the position of this block in its cluster"),
		alongAxis("gpu.cluster_dim", "the number of clusters in the grid"),
		alongAxis("gpu.cluster_dim_blocks", "the number of blocks in a cluster"),
		query("gpu.lane_id", bound, "Gives the position of this thread in its subgroup (warp)."),
		query("gpu.subgroup_id", typed, "Gives the position of this subgroup (warp) in its block."),
		query("gpu.num_subgroups", typed, "Gives the number of subgroups (warps) in a block."),
		query("gpu.subgroup_size", typed, "Gives the number of threads in a subgroup (warp)."),
	}
}

var gpuNumber = either(signless, anyFloat)

// gpuDeviceOps let the threads of a kernel work together.
func gpuDeviceOps() []*def {
	laneValue := where(gpuNumber.Summary+", or a fixed 1-D vector of those", func(t *ir.Type) bool {
		return gpuNumber.Accepts(t) || t.IsVector() && t.Rank() == 1 && t.Scalable == nil && gpuNumber.Accepts(t.Elem)
	})
	powerOfTwo := narrowed(i32Attr, "an i32 that is a power of two", func(a ir.Attr) bool { return bits.OnesCount32(uint32(a.(ir.Int).Value)) == 1 })
	reduction := directives{"Reduction": {Usage: "«$*»", Parse: func(p *parser, args []string) {
		if p.Kind == cursor.Ident {
			p.ReadAttr(args[0])
		}
	}}}
	return []*def{{
		Name:   "gpu.barrier",
		Doc:    "Waits until all threads of the block arrive, and lets each see what the others wrote before.",
		Format: "attr-dict",
	}, {
		Name:     "gpu.printf",
		Doc:      "Prints from a kernel, with a format as in C.",
		Format:   "$format attr-dict (`,` $args^ `:` type($args))?",
		Operands: slots{many("args", where("an integer, index or float", (*ir.Type).IsScalar))},
		Attrs:    attrs{attr("format", stringAttr)},
		Traits:   ir.WritesMemory,
	}, {
		Name:   "gpu.dynamic_shared_memory",
		Doc:    "Gives, as bytes, the workgroup memory whose size the launch chose.",
		Format: "attr-dict `:` type($resultMemref)",
		Results: slots{one("resultMemref", where("a 1-D memref of i8", func(t *ir.Type) bool {
			return t.IsMemRef() && t.Rank() == 1 && t.Elem == ir.I8
		}))},
		Traits: ir.Pure,
		Verify: func(c *checker, op *ir.Stmt) {
			checkResultType(c, op, 0, ir.MemRef([]int64{ir.Dynamic}, ir.I8, op.Results[0].Type.Layout, gpuWorkgroupSpace))
		},
	}, {
		Name:       "gpu.all_reduce",
		Doc:        "Combines a value from each thread of the block, by a named operation or by its region, and gives all the result.",
		Format:     "custom<Reduction>($op) $value (`uniform` $uniform^)? $body attr-dict `:` functional-type(operands, results)",
		Directives: reduction,
		Operands:   slots{one("value", gpuNumber)},
		Results:    slots{one("result", sameAs("value"))},
		Attrs:      attrs{optionalAttr("op", gpuReduction.Kind()), optionalAttr("uniform", unitAttr)},
		Regions:    regions{anyBlocks("body")},
		Traits:     ir.Isolated,
		Listed:     true,
		Verify:     verifyGPUAllReduce,
	}, {
		Name: "gpu.subgroup_reduce",
		Doc:  "Combines a value from each lane of the subgroup, or of each cluster of its lanes, and gives all the result.",
		Format: "custom<Reduction>($op) $value (`uniform` $uniform^)? " +
			"(`cluster` `(` `size` `=` $cluster_size^ (`,` `stride` `=` $cluster_stride^)? `)`)? attr-dict `:` functional-type(operands, results)",
		Directives: reduction,
		Operands:   slots{one("value", laneValue)},
		Results:    slots{one("result", sameAs("value"))},
		Attrs: attrs{
			attr("op", gpuReduction.Kind()), optionalAttr("uniform", unitAttr),
			optionalAttr("cluster_size", powerOfTwo), optionalAttr("cluster_stride", powerOfTwo),
		},
		Listed: true,
		Verify: func(c *checker, op *ir.Stmt) {
			checkGPUReduction(c, op)
			if op.Attr("cluster_size") == nil && op.Attr("cluster_stride") != nil && op.Int("cluster_stride") != 1 {
				c.Errorf(op.AttrSpan("cluster_stride"), diag.MissingAttribute, "a stride between the lanes of a cluster needs 'cluster_size' too")
			}
		},
	}, {
		Name:     "gpu.shuffle",
		Doc:      "Gives each lane of a subgroup the value of another lane, and whether that lane is within the width.",
		Format:   "$mode $value `,` $offset `,` $width attr-dict `:` type($value)",
		Operands: slots{one("value", laneValue), one("offset", i32Type), one("width", i32Type)},
		Results:  slots{one("shuffleResult", sameAs("value")), one("valid", boolType)},
		Attrs:    attrs{attr("mode", gpuShuffleMode.Kind())},
		Traits:   ir.Pure,
	}, {
		Name:     "gpu.rotate",
		Doc:      "Gives each lane the value of the lane a fixed offset above it, wrapping around at the width.",
		Format:   "$value `,` $offset `,` $width attr-dict `:` type($value)",
		Operands: slots{one("value", laneValue)},
		Results:  slots{one("rotateResult", sameAs("value")), one("valid", boolType)},
		Attrs:    attrs{attr("offset", i32Attr), attr("width", powerOfTwo)},
		Traits:   ir.Pure,
		Verify: func(c *checker, op *ir.Stmt) {
			if offset, width := op.Int("offset"), int64(uint32(op.Int("width"))); offset < 0 || offset >= width {
				c.Errorf(op.AttrSpan("offset"), diag.InvalidAttribute, "with a width of %d the offset is from 0 to %d, not %d", width, width-1, offset)
			}
		},
	}, {
		Name:     "gpu.subgroup_broadcast",
		Doc:      "Gives all lanes of a subgroup the value of one lane: the first active one, or a chosen one.",
		Format:   "$src `,` $broadcast_type ($lane^)? attr-dict `:` type($result)",
		Operands: slots{one("src", sameAs("result")), optional("lane", i32Type)},
		Results:  slots{one("result", anyType)},
		Attrs:    attrs{attr("broadcast_type", gpuBroadcastKind.Kind())},
		Traits:   ir.Pure | ir.Elementwise,
		Listed:   true,
		Verify: func(c *checker, op *ir.Stmt) {
			if lane, specific := op.Operand("lane"), op.Keyword("broadcast_type") == "specific_lane"; specific && lane == nil {
				c.Errorf(op.AttrSpan("broadcast_type"), diag.CountMismatch, "specific_lane must be followed by the lane, an i32")
			} else if !specific && lane != nil {
				c.Errorf(lane.Span, diag.CountMismatch, "first_active_lane takes no lane; specific_lane does")
			}
		},
	}, {
		Name:        "gpu.warp_execute_on_lane_0",
		Doc:         "Runs its region in lane 0 alone, on whole vectors of which each lane outside holds a part.",
		Usage:       "(%laneid)[$warp_size] «args(%args... : type(args))» «-> (type(results))» {...}",
		Parse:       parseGPULane0,
		Operands:    slots{one("laneid", indexType), many("args", anyType)},
		Results:     slots{many("results", anyType)},
		Attrs:       attrs{attr("warp_size", i64Attr)},
		Regions:     regions{oneBlock("warpRegion")},
		Traits:      ir.Pure,
		EndsWith:    "gpu.yield",
		ImplicitEnd: true,
		Verify:      verifyGPULane0,
	}, {
		Name:     "gpu.yield",
		Doc:      "Ends a region of gpu.all_reduce or gpu.warp_execute_on_lane_0, and hands values to that op.",
		Format:   "attr-dict ($values^ `:` type($values))?",
		Operands: slots{many("values", anyType)},
		Traits:   ir.Pure | ir.Terminator,
		Verify:   verifyGPUYield,
	}}
}

// checkGPUReduction checks that a named reduction works on the op's values.
func checkGPUReduction(c *checker, op *ir.Stmt) {
	kind, value := op.Keyword("op"), op.Operand("value")
	elem, wants := value.Type.ElemOrSelf(), "integers"
	if strings.HasSuffix(kind, "f") {
		wants = "floats"
	}
	if kind != "add" && kind != "mul" && elem.IsFloat() != (wants == "floats") {
		c.Errorf(op.AttrSpan("op"), diag.InvalidType, "'%s' combines %s, but %s has type %s", kind, wants, value, value.Type)
	}
}

func verifyGPUAllReduce(c *checker, op *ir.Stmt) {
	body, t := op.Bodies[0], op.Results[0].Type
	switch named := op.Attr("op") != nil; {
	case named && body.Blocks() > 0:
		c.Errorf(op.AttrSpan("op"), diag.InvalidRegion, "gpu.all_reduce combines by '%s' or by its region, not by both", op.Keyword("op"))
	case named:
		checkGPUReduction(c, op)
	case body.Blocks() == 0:
		c.Errorf(op.NameSpan, diag.MissingAttribute, "gpu.all_reduce needs an operation such as 'add', or a region that combines two values")
	default:
		checkBlockArgs(c, op, body, []*ir.Type{t, t})
		for i := range body.Blocks() {
			if last := gpuStrayEnd(body, i); last == nil || last.Name == "gpu.yield" {
				return
			}
		}
		c.Errorf(op.NameSpan, diag.InvalidRegion, "the region of gpu.all_reduce needs a gpu.yield of the combined value")
	}
}

// parseGPULane0 reads: (%lane)[32] args(%a : type) -> (types) {...}
func parseGPULane0(p *parser) {
	p.Expect("(")
	p.Operand("laneid")
	p.Expect(")", "[")
	start := p.Span()
	p.SetAttr("warp_size", ir.Int{Type: ir.I64, Value: p.Integer()}, p.Since(start))
	p.Expect("]")
	if p.Accept("args") {
		p.Expect("(")
		p.Operands("args")
		p.Expect(":")
		p.TypesOf("args")
		p.Expect(")")
	}
	p.AddTypes("results", p.ArrowTypes()...)
	p.Region()
	parseGPUExtraAttrs(p, p.AttrDict)
}

func verifyGPULane0(c *checker, op *ir.Stmt) {
	args, inside := op.Group("args"), op.Bodies[0].Args()
	if len(args) != len(inside) {
		c.Errorf(spanOfAll(args), diag.CountMismatch, "this passes %s, but the region has %s", diag.Count(len(args), "value"), diag.Count(len(inside), "argument"))
		return
	}
	for i := range args {
		if d := checkGPUDistributed(c, spanOfType(&args[i]), inside[i].Type, args[i].Type, op.Int("warp_size")); d != nil {
			label := op.Bodies[0].Label(0)
			d.Relate(op.Bodies[0].Locate(label, inside[i].TypeSpan), "the type of the whole is declared here")
		}
	}
}

func verifyGPUYield(c *checker, op *ir.Stmt) {
	parent := c.Self().Parent()
	if parent.Is("gpu.all_reduce") {
		checkYield(c, op)
	}
	if !parent.Is("gpu.warp_execute_on_lane_0") || parent.Stmt() == nil {
		return
	}
	warp := parent.Stmt()
	if len(op.Operands) != len(warp.Results) {
		checkYield(c, op)
		return
	}
	for i, part := range warp.Results {
		if d := checkGPUDistributed(c, spanOfType(&op.Operands[i]), op.Operands[i].Type, part.Type, warp.Int("warp_size")); d != nil {
			c.Relate(d, parent, part.TypeSpan, "the type of each lane's part is declared here")
		}
	}
}

// checkGPUDistributed checks that each lane's part of a value is all of it, or an even share of a vector.
func checkGPUDistributed(c *checker, span source.Span, whole, part *ir.Type, lanes int64) *diag.Diagnostic {
	if whole.Matches(part) {
		return nil
	}
	if !whole.IsVector() || !part.IsVector() || whole.Rank() != part.Rank() || !whole.Elem.Matches(part.Elem) {
		return c.Errorf(span, diag.TypeMismatch, "%s cannot be a lane's part of %s: only a vector is divided, and it keeps its rank and element type", part, whole)
	}
	parts := int64(1)
	for dim, size := range whole.Shape {
		if size%part.Shape[dim] != 0 {
			return c.Errorf(span, diag.ShapeMismatch, "dimension %d has size %d in the region, which is no multiple of the %d in each lane", dim, size, part.Shape[dim])
		}
		parts = ir.MulSize(parts, size/part.Shape[dim])
	}
	if parts != lanes {
		return c.Errorf(span, diag.ShapeMismatch, "%s divides into %s parts of type %s, but the warp has %d lanes", whole, ir.SizeString(parts), part, lanes)
	}
	return nil
}
