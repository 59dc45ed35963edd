package ops

import (
	"slices"

	"irls/internal/cursor"
	"irls/internal/diag"
	"irls/internal/ir"
)

// gpuKernelOps define kernels, and the modules and binaries that hold them.
func gpuKernelOps() []*def {
	handler := attrKind{Summary: "an offloading handler such as #gpu.select_object", Accepts: func(a ir.Attr) bool {
		return ir.IsOpaque(a) || gpuRecordNamed("gpu.select_object").Accepts(a)
	}}
	someOf := func(item attrKind) attrKind {
		return narrowed(arrayOf(item), "a list of one or more items, each "+item.Summary, func(a ir.Attr) bool { return len(a.(ir.Array)) > 0 })
	}
	targets := someOf(gpuTarget)
	targets.Starts = func(c *cursor.Cursor) bool { return c.Is("[") } // MLIR takes no alias here.
	return []*def{{
		Name:   "gpu.module",
		Doc:    "Holds the kernels and device functions that are compiled together, apart from the host's code.",
		Format: "$sym_name (`<` $offloadingHandler^ `>`)? ($targets^)? attr-dict-with-keyword $bodyRegion",
		Attrs: attrs{
			attr("sym_name", symbolName), optionalAttr("targets", targets), optionalAttr("offloadingHandler", handler),
		},
		Regions: regions{oneBlock("bodyRegion")},
		Traits:  ir.Isolated | ir.Symbol | ir.SymbolTable | ir.GraphRegions | ir.NoTerminator,
		Verify:  func(c *checker, op *ir.Stmt) { checkBlockArgs(c, op, op.Bodies[0], nil) },
	}, {
		Name:   "gpu.binary",
		Doc:    "Holds the code that a gpu.module was compiled to, one object for each target.",
		Format: "$sym_name (`<` $offloadingHandler^ `>`)? attr-dict $objects",
		Attrs: attrs{
			attr("sym_name", symbolName), optionalAttr("offloadingHandler", handler), attr("objects", someOf(gpuRecordNamed("gpu.object"))),
		},
		Traits: ir.Symbol,
	}, {
		Name:  "gpu.func",
		Doc:   "Defines a function that runs on the device; if it is marked kernel, the host can launch it.",
		Usage: "@sym_name(%argument: type(argument)) «-> (type(results))» «workgroup($buffers)» «private($buffers)» «kernel» {...}",
		Parse: parseGPUFunc,
		Attrs: functionAttrs(
			optionalAttr("workgroup_attrib_attrs", arrayOf(dictAttr)), optionalAttr("private_attrib_attrs", arrayOf(dictAttr)),
			optionalAttr("known_block_size", gpuKnownSize), optionalAttr("known_grid_size", gpuKnownSize), optionalAttr("known_cluster_size", gpuKnownSize),
		),
		Regions: regions{anyBlocks("body")},
		Traits:  ir.Isolated | ir.Symbol | ir.AffineScope | ir.AllocationScope,
		Parents: []string{"gpu.module"},
		Verify:  verifyGPUFunc,
	}, {
		Name:     "gpu.return",
		Doc:      "Leaves a gpu.func, with its operands as the results.",
		Format:   "attr-dict ($operands^ `:` type($operands))?",
		Operands: slots{many("operands", anyType)},
		Traits:   ir.Pure | ir.Terminator,
		Parents:  []string{"gpu.func"},
		Verify: func(c *checker, op *ir.Stmt) {
			// A kernel that declares results is blamed itself.
			if function := c.Self().Parent().Stmt(); function != nil && (!isGPUKernel(function) || len(signatureOf(function).Outputs) == 0) {
				checkReturn(c, op)
			}
		},
	}}
}

func isGPUKernel(function *ir.Stmt) bool { return is[ir.Unit](function.Attr(gpuKernelAttr)) }

func parseGPUFunc(p *parser) {
	p.ReadAttr("sym_name")
	args := parseSignature(p)
	if len(args) < len(signatureOf(p.Stmt).Inputs) {
		p.Errorf(p.Stmt.AttrSpan("function_type"), diag.SyntaxError, "a gpu.func names its arguments, as in %%x: f32")
	}
	args = parseGPUBuffers(p, args, true)
	if span := p.Span(); p.Accept("kernel") {
		p.SetAttr(gpuKernelAttr, ir.Unit{}, span)
	}
	parseGPUExtraAttrs(p, p.KeywordAttrDict)
	p.Region(args...)
}

// parseGPUBuffers reads "workgroup(%a: type, ...) private(...)", both optional, and appends those buffers to args.
func parseGPUBuffers(p *parser, args []cursor.Argument, withAttrs bool) []cursor.Argument {
	for _, space := range [...]string{"workgroup", "private"} {
		start, before := p.Span(), len(args)
		if p.Accept(space) {
			var dicts parameterAttrs
			p.List("(", ")", func() {
				if args = append(args, p.TypedArgument()); withAttrs {
					dicts.parse(p)
				}
				p.OptionalLocation()
			})
			dicts.store(p, space+"_attrib_attrs")
		}
		if space == "workgroup" {
			p.SetAttr("workgroup_attributions", ir.Int{Type: ir.I64, Value: int64(len(args) - before)}, p.Since(start))
		}
	}
	return args
}

func verifyGPUFunc(c *checker, op *ir.Stmt) {
	signature, body := signatureOf(op), op.Bodies[0]
	checkParameterAttrs(c, op)
	if isGPUKernel(op) && len(signature.Outputs) > 0 {
		c.Errorf(op.AttrSpan("function_type"), diag.CountMismatch, "@%s is a kernel, so it cannot return values; store them in a memref instead", op.Symbol())
	}
	if body.Blocks() == 0 {
		c.Errorf(op.NameSpan, diag.NoTerminator, "the body of a gpu.func cannot be empty; it needs at least a gpu.return")
		return
	}
	if checkGPUBuffers(c, op, len(signature.Inputs)); !c.Failed() {
		buffers := body.Args()[len(signature.Inputs):]
		checkBlockArgs(c, op, body, slices.Concat(signature.Inputs, ir.ResultTypes(buffers)))
	}
}

// checkGPUBuffers checks the arguments of a kernel's entry block from first on: the workgroup
// buffers, and then the private ones.
func checkGPUBuffers(c *checker, op *ir.Stmt, first int) {
	body := op.Bodies[0]
	label := body.Label(0)
	shared := op.Int("workgroup_attributions")
	if spare := int64(len(label.Results) - first); spare < 0 || spare < shared {
		c.Errorf(body.Locate(label, label.NameSpan), diag.CountMismatch, "the body of this %s needs %s and then %d for workgroup buffers, but has %d in all",
			op.Name, diag.Count(first, "argument"), shared, len(label.Results)).Relate(op.NameSpan, "%s is here", op.Name)
	}
	for i := first; i < len(label.Results) && !c.Failed(); i++ {
		t, name, want := label.Results[i].Type, label.Bindings[i].Name, "private"
		if int64(i-first) < shared {
			want = "workgroup"
		}
		span := body.Locate(label, label.Results[i].TypeSpan)
		if !rankedMemRef.Accepts(t) {
			c.Errorf(span, diag.InvalidType, "%s is a %s buffer, so it must be a ranked memref, not %s", name, want, t).Relate(op.NameSpan, "%s is here", op.Name)
		} else if space, ok := t.Space.(ir.Enum); ok && space.Name == gpuWorkgroupSpace.Name && space.Value != want {
			c.Errorf(span, diag.LayoutMismatch, "%s is a %s buffer, but its type puts it in %s memory", name, want, space.Value).Relate(op.NameSpan, "%s is here", op.Name)
		}
	}
}
