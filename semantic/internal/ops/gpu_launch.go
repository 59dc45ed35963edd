package ops

import (
	"slices"

	"irls/internal/cursor"
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/source"
)

// The entry block of gpu.launch starts with x, y and z of each of: the block's id, the thread's
// id, the grid's size and the block's size; and with clusters, the cluster's id and its size.
const (
	gpuLaunchArgs  = 12
	gpuClusterArgs = 6
)

var gpuAxes = [...]string{"X", "Y", "Z"}

func gpuLaunchOps() []*def {
	sizes := func(first, other, cluster constraint) slots {
		return slots{
			one("gridSizeX", first), one("gridSizeY", other), one("gridSizeZ", other),
			one("blockSizeX", other), one("blockSizeY", other), one("blockSizeZ", other),
			optional("clusterSizeX", cluster), optional("clusterSizeY", cluster), optional("clusterSizeZ", cluster),
			optional("dynamicSharedMemorySize", i32Type),
		}
	}
	size := oneOf(ir.Index, ir.I32, ir.I64)
	return []*def{
		gpuAsync(&def{
			Name:     "gpu.launch",
			Doc:      "Runs its region on the device, once in each thread of a grid of blocks.",
			Parse:    parseGPULaunch,
			Operands: sizes(indexType, indexType, indexType),
			Attrs:    attrs{optionalAttr("module", flatSymbolRef), optionalAttr("function", flatSymbolRef)},
			Regions:  regions{anyBlocks("body")},
			Traits:   ir.Pure | ir.AffineScope | ir.AllocationScope,
			Verify:   verifyGPULaunch,
		}),
		{
			Name:    "gpu.terminator",
			Doc:     "Ends a thread's work in the region of gpu.launch.",
			Format:  "attr-dict",
			Traits:  ir.Pure | ir.Terminator,
			Parents: []string{"gpu.launch"},
		},
		gpuAsync(&def{
			Name:     "gpu.launch_func",
			Doc:      "Runs a kernel of a gpu.module on the device, once in each thread of a grid of blocks.",
			Parse:    parseGPULaunchFunc,
			Operands: append(sizes(size, sameAs("gridSizeX"), size), many("kernelOperands", anyType), optional("asyncObject", anyType)),
			Attrs:    attrs{attr("kernel", symbolRef)},
			Verify:   verifyGPULaunchFunc,
		}),
	}
}

// parseGPUAxes reads "(x, y, z)".
func parseGPUAxes(p *parser, item func(axis string)) {
	p.Expect("(")
	for i, axis := range gpuAxes {
		if i > 0 {
			p.Expect(",")
		}
		item(axis)
	}
	p.Expect(")")
}

func parseGPUSharedSize(p *parser) {
	if p.Accept("dynamic_shared_memory_size") {
		p.Operand("dynamicSharedMemorySize")
	}
}

func parseGPULaunch(p *parser) {
	// level reads: keyword(%x, %y, %z) in (%nx = %a, %ny = %b, %nz = %c)
	level := func(keyword, slot string) (ids, sizes []cursor.Argument) {
		p.Expect(keyword)
		parseGPUAxes(p, func(string) { ids = append(ids, p.Argument(ir.Index)) })
		p.Expect("in")
		parseGPUAxes(p, func(axis string) {
			sizes = append(sizes, p.Argument(ir.Index))
			p.Expect("=")
			p.Operand(slot + axis)
		})
		return ids, sizes
	}
	parseGPUAsync(p)
	var clusterIDs, clusterSizes []cursor.Argument
	if p.Is("clusters") {
		clusterIDs, clusterSizes = level("clusters", "clusterSize")
	}
	blockIDs, gridSizes := level("blocks", "gridSize")
	threadIDs, blockSizes := level("threads", "blockSize")
	parseGPUSharedSize(p)
	for _, name := range [...]string{"module", "function"} {
		if p.Accept(name) {
			p.Expect("(")
			p.ReadAttr(name)
			p.Expect(")")
		}
	}
	p.Region(parseGPUBuffers(p, slices.Concat(blockIDs, threadIDs, gridSizes, blockSizes, clusterIDs, clusterSizes), false)...)
	p.AttrDict()
}

// gpuClusterSizes returns the sizes of a launch's clusters that are there.
func gpuClusterSizes(op *ir.Stmt) []ir.Operand {
	start, _ := op.OperandRange("clusterSizeX")
	_, end := op.OperandRange("clusterSizeZ")
	return op.Operands[start:end]
}

func verifyGPULaunch(c *checker, op *ir.Stmt) {
	body, first := op.Bodies[0], gpuLaunchArgs
	if sizes := gpuClusterSizes(op); len(sizes) == len(gpuAxes) {
		first += gpuClusterArgs
	} else if len(sizes) > 0 {
		c.Errorf(spanOfAll(sizes), diag.CountMismatch, "a cluster has three sizes, not %d", len(sizes))
	}
	if body.Blocks() > 0 {
		checkGPUBuffers(c, op, gpuLaunchArgs, first)
	}
	for i := range body.Blocks() {
		_, ops := body.Block(i)
		if len(ops) == 0 {
			continue
		}
		// An op that is no terminator, or that names its parents, is blamed without this.
		last := ops[len(ops)-1]
		if last.Sound() && last.Has(ir.Terminator) && len(opdef.Of(last).Parents) == 0 && len(last.Successors) == 0 || last.Kind == ir.OpStmt && last.Generic && last.Def == nil && !last.Broken && len(last.Successors) == 0 {
			c.Errorf(body.Locate(last, last.NameSpan), diag.InvalidRegion, "a block of gpu.launch ends with gpu.terminator or a branch, not with %s", last.Name)
		}
	}
}

func parseGPULaunchFunc(p *parser) {
	level := func(keyword, slot string) {
		p.Expect(keyword, "in")
		parseGPUAxes(p, func(axis string) { p.Operand(slot + axis) })
	}
	parseGPUAsync(p)
	if p.Accept("<") {
		p.Operand("asyncObject")
		p.Expect(":")
		p.TypeOf("asyncObject")
		p.Expect(">")
	}
	p.ReadAttr("kernel")
	if p.Is("clusters") {
		level("clusters", "clusterSize")
	}
	level("blocks", "gridSize")
	level("threads", "blockSize")
	size := ir.Result{Type: ir.Index}
	if p.Accept(":") {
		size = p.SpannedType()
	}
	for _, slot := range [...]string{"gridSizeX", "clusterSizeX", "clusterSizeY", "clusterSizeZ"} {
		p.SetType(slot, size)
	}
	parseGPUSharedSize(p)
	if p.Accept("args") {
		p.List("(", ")", func() {
			p.Operand("kernelOperands")
			p.Expect(":")
			p.AddTypes("kernelOperands", p.SpannedType())
		})
	}
	p.AttrDict()
}

func verifyGPULaunchFunc(c *checker, op *ir.Stmt) {
	if sizes := gpuClusterSizes(op); len(sizes) == len(gpuAxes) && (sizes[0].Type != sizes[1].Type || sizes[0].Type != sizes[2].Type) {
		c.Errorf(spanOfAll(sizes), diag.TypeMismatch, "the sizes of a cluster need one type, but have %s", ir.JoinTypes(ir.OperandTypes(sizes)))
	}
	module := c.Self().Parent()
	for module.Exists() && !module.Is("builtin.module") {
		module = module.Parent()
	}
	s := module.Stmt()
	switch {
	case s == nil:
	case !is[ir.Unit](s.Attr(gpuContainerAttr)):
		d := c.Errorf(op.NameSpan, diag.MissingAttribute, "gpu.launch_func must be inside a \"module attributes {%s}\"", gpuContainerAttr)
		if !s.Implicit {
			c.Relate(d, module, source.Span{}, "the nearest module lacks that attribute")
		}
	case c.Self().Parent().Parent().Same(module): // MLIR does not look up the kernel of a launch that is nested deeper.
		checkGPULaunchedKernel(c, op, module)
	}
}

func checkGPULaunchedKernel(c *checker, op *ir.Stmt, module opdef.Ref) {
	ref, span := op.Attr("kernel").(ir.SymbolRef), op.AttrSpan("kernel")
	reject := func(symbol opdef.Ref, format string, args ...any) {
		c.Relate(c.Errorf(span, diag.InvalidSymbol, format, args...), symbol, source.Span{}, "it is defined here")
	}
	container := module.Symbol(ref[:1], span)
	if !container.Is("gpu.module") {
		if container.Exists() && !container.Is("gpu.binary") {
			reject(container, "%s is a %s, but a kernel is named as @module::@kernel, in a gpu.module or gpu.binary", ref[:1], container.Name())
		}
		return
	}
	kernel := module.Symbol(ref, span)
	switch function := kernel.Stmt(); {
	case function == nil:
	case !kernel.Is("gpu.func", "func.func"):
		reject(kernel, "%s is a %s, not a function", ref, kernel.Name())
	case !isGPUKernel(function):
		reject(kernel, "%s cannot be launched, as it is not marked as a kernel", ref)
	case kernel.Is("gpu.func"): // Any other may have been converted to other types already.
		checkPassed(c, op.Group("kernelOperands"), placed(signatureOf(function).Inputs, function), kernel, ref.String(), "argument")
	}
}
