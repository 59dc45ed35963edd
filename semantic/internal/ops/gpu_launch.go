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
			Name: "gpu.launch",
			Doc:  "Runs its region on the device, once in each thread of a grid of blocks.",
			Usage: gpuAsyncUsage + " blocks(%bx, %by, %bz) in (%gx = %gridSizeX, %gy = %gridSizeY, %gz = %gridSizeZ) " +
				"threads(%tx, %ty, %tz) in (%sx = %blockSizeX, %sy = %blockSizeY, %sz = %blockSizeZ) " +
				"«dynamic_shared_memory_size %dynamicSharedMemorySize» {...}",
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
			Name: "gpu.launch_func",
			Doc:  "Runs a kernel of a gpu.module on the device, once in each thread of a grid of blocks.",
			Usage: gpuAsyncUsage + " @kernel blocks in (%gridSizeX, %gridSizeY, %gridSizeZ) threads in (%blockSizeX, %blockSizeY, %blockSizeZ) " +
				"«dynamic_shared_memory_size %dynamicSharedMemorySize» «args(%kernelOperands : type(kernelOperands))»",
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

// gpuUnnamed is the name, which no text can spell, of an id that a launch leaves out.
const gpuUnnamed = "%<unnamed id>"

// parseGPULevel reads "keyword(%x, %y, %z) in (%nx = %a, %ny = %b, %nz = %c)", and names the
// arguments from ids on and from sizes on. MLIR does not count the ids: it leaves one that is
// missing unnamed, and lets those that are too many take the places of the arguments after them.
// The result is the span of the ids if they are not three.
func parseGPULevel(p *parser, keyword, slot string, ids, sizes []cursor.Argument) (miscounted source.Span) {
	p.Expect(keyword)
	start := p.Span()
	var named []cursor.Argument
	p.List("(", ")", func() { named = append(named, p.Argument(ir.Index)) })
	if copy(ids, named); len(named) != len(gpuAxes) {
		miscounted = p.Since(start)
	}
	for i := range gpuAxes {
		if ids[i].Name == "" {
			ids[i] = cursor.Argument{Name: gpuUnnamed, Span: p.Since(start), Result: ir.Result{Type: ir.Index}}
		}
	}
	p.Expect("in")
	parseGPUAxes(p, func(axis string) {
		sizes[0], sizes = p.Argument(ir.Index), sizes[1:]
		p.Expect("=")
		p.Operand(slot + axis)
	})
	return miscounted
}

func parseGPULaunch(p *parser) {
	parseGPUAsync(p)
	args, miscounted := make([]cursor.Argument, gpuLaunchArgs), source.Span{}
	if p.Is("clusters") {
		args = make([]cursor.Argument, gpuLaunchArgs+gpuClusterArgs)
		miscounted = parseGPULevel(p, "clusters", "clusterSize", args[12:], args[15:])
	}
	miscounted = miscounted.Or(parseGPULevel(p, "blocks", "gridSize", args[0:], args[6:]))
	miscounted = miscounted.Or(parseGPULevel(p, "threads", "blockSize", args[3:], args[9:]))
	if !miscounted.Empty() {
		const rule = "this list should name three ids: x, y and z, in that order"
		if unnamed := slices.DeleteFunc(slices.Clone(args), func(a cursor.Argument) bool { return a.Name != gpuUnnamed }); len(unnamed) > 1 {
			p.Failf(miscounted, diag.CountMismatch, rule)
		}
		warning := diag.New(diag.CountMismatch, miscounted, rule)
		warning.Severity = diag.Warning
		p.Stmt.Findings = append(p.Stmt.Findings, warning)
	}
	parseGPUSharedSize(p)
	for _, name := range [...]string{"module", "function"} {
		if p.Accept(name) {
			p.Expect("(")
			p.ReadAttr(name)
			p.Expect(")")
		}
	}
	p.Region(parseGPUBuffers(p, args, false)...)
	parseGPUExtraAttrs(p, p.AttrDict)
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
	if body.Blocks() == 0 {
		c.Errorf(op.NameSpan, diag.NoTerminator, "the body of a gpu.launch cannot be empty; it needs at least a gpu.terminator")
		return
	}
	checkGPUBuffers(c, op, first)
	for i := range body.Blocks() {
		if last := gpuStrayEnd(body, i); last != nil && len(last.Successors) == 0 {
			c.Errorf(body.Locate(last, last.NameSpan), diag.InvalidRegion, "a block of gpu.launch ends with gpu.terminator or a branch, not with %s", last.Name).
				Relate(op.NameSpan, "the gpu.launch is here")
		}
	}
}

// gpuStrayEnd returns the last op of a block if that is a terminator that could stand anywhere.
// A missing terminator, and one that names its parents, are checked without the region's owner.
func gpuStrayEnd(body *ir.Body, block int) *ir.Stmt {
	if _, last := body.Ends(block); last != nil {
		if opdef.IsExact(last) && (last.Def == nil || last.Has(ir.Terminator) && len(opdef.Of(last).Parents) == 0) {
			return last
		}
	}
	return nil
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
	if s := module.Stmt(); s != nil && !isGPUContainer(s) {
		d := c.Errorf(op.NameSpan, diag.MissingAttribute, `gpu.launch_func must be inside a "module attributes {%s}"`, gpuContainerAttr)
		if !s.Implicit {
			c.Relate(d, module, source.Span{}, "the nearest module lacks that attribute")
		}
	}
	// MLIR looks up the kernel only for a launch that is directly in a function of the container.
	if outer := c.Self().Parent().Parent(); outer.Is("builtin.module") && outer.Stmt() != nil && isGPUContainer(outer.Stmt()) {
		checkGPULaunchedKernel(c, op, outer)
	}
}

func isGPUContainer(module *ir.Stmt) bool { return is[ir.Unit](module.Attr(gpuContainerAttr)) }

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
