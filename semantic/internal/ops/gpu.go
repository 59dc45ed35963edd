package ops

import (
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
)

func gpuDialect() *opdef.Dialect {
	return &opdef.Dialect{
		Name:       "gpu",
		Ops:        slices.Concat(gpuKernelOps(), gpuLaunchOps(), gpuPositionOps(), gpuDeviceOps(), gpuHostOps(), gpuMatrixOps(), gpuSparseOps()),
		Enums:      gpuEnums(),
		Attrs:      gpuAttrs(),
		Types:      gpuTypes(),
		VerifyAttr: verifyGPUAttr,
	}
}

func verifyGPUAttr(c *checker, op *ir.Stmt, a ir.NamedAttr) {
	switch a.Name {
	case "gpu.known_block_size", "gpu.known_grid_size", "gpu.known_cluster_size":
		if !gpuKnownSize.Accepts(a.Value) {
			c.Errorf(a.Span, diag.InvalidAttribute, "'%s' must be %s", a.Name, gpuKnownSize.Summary)
		}
	case gpuContainerAttr:
		if is[ir.Unit](a.Value) && op.Name != "builtin.module" {
			c.Errorf(a.Span, diag.InvalidAttribute, "%s marks a builtin.module, not a %s", a.Name, op.Name)
		}
	}
}

// gpuAsync makes an op of the host wait for the tokens in "[...]", and give one if it says "async".
func gpuAsync(d *def) *def {
	d.Operands = append(slots{many("asyncDependencies", gpuToken)}, d.Operands...)
	d.Results = append(d.Results, optional("asyncToken", gpuToken))
	if d.Parse == nil {
		d.Format = "custom<Async>($asyncDependencies) " + d.Format
		d.Directives = directives{"Async": {Usage: gpuAsyncUsage, Parse: func(p *parser, _ []string) { parseGPUAsync(p) }}}
	}
	return d
}

const gpuAsyncUsage = "«async» «[%asyncDependencies...]»"

func parseGPUAsync(p *parser) {
	if span := p.Span(); p.Accept("async") {
		if len(p.Stmt.Bindings) == 0 {
			p.Errorf(span, diag.CountMismatch, "with 'async', %s gives a token, which needs a name such as %%done", p.Def.Name)
		}
		p.AddTypes("asyncToken", ir.Result{Type: gpuToken.Fixed})
	}
	if p.Is("[") {
		p.OperandsIn("[", "asyncDependencies", "]")
	}
}

// parseGPUExtraAttrs reads a dictionary that may not repeat what the op's custom form has set.
func parseGPUExtraAttrs(p *parser, parseDict func()) {
	start, earlier := p.Span(), slices.Clone(p.Stmt.Attrs)
	parseDict()
	for _, a := range earlier {
		if span := p.Stmt.AttrSpan(a.Name); span.Start > start.Start {
			p.Errorf(span, diag.Redefinition, "the custom form of %s sets '%s' itself, so the dictionary cannot", p.Def.Name, a.Name)
		}
	}
}

// gpuHostOps manage the device's memory and streams.
func gpuHostOps() []*def {
	pinning := func(name, doc string) *def {
		return &def{Name: name, Doc: doc, Format: "$value attr-dict `:` type($value)", Operands: slots{one("value", gpuUnrankedMemRef)}}
	}
	return []*def{
		pinning("gpu.host_register", "Lets kernels reach a buffer in the host's memory."),
		pinning("gpu.host_unregister", "Ends the access to a host buffer that gpu.host_register gave to kernels."),
		{
			Name:     "gpu.set_default_device",
			Doc:      "Chooses, by its number, the GPU on which later ops run.",
			Format:   "attr-dict $devIndex",
			Operands: slots{one("devIndex", i32Type)},
			Traits:   ir.WritesMemory,
		},
		gpuAsync(&def{
			Name:   "gpu.wait",
			Doc:    "Blocks the host until the work behind some tokens is done, or with async joins them into one token.",
			Format: "attr-dict",
		}),
		gpuAsync(&def{
			Name:     "gpu.alloc",
			Doc:      "Allocates a buffer on the device, which with host_shared the host can use too.",
			Format:   "(`host_shared` $hostShared^)? `(` $dynamicSizes `)` (`[` $symbolOperands^ `]`)? attr-dict `:` type($memref)",
			Operands: slots{many("dynamicSizes", indexType), many("symbolOperands", indexType)},
			Results:  slots{one("memref", rankedMemRef)},
			Attrs:    attrs{optionalAttr("hostShared", unitAttr)},
			Traits:   ir.Allocates,
			Verify:   verifyMemRefAlloc,
		}),
		gpuAsync(&def{
			Name:     "gpu.dealloc",
			Doc:      "Frees a buffer that gpu.alloc made.",
			Format:   "$memref attr-dict `:` type($memref)",
			Operands: slots{one("memref", rankedMemRef)},
			Traits:   ir.Frees,
		}),
		gpuAsync(&def{
			Name:     "gpu.memcpy",
			Doc:      "Copies its second buffer into its first; either may be on the host or on the device.",
			Format:   "$dst `,` $src `:` type($dst) `,` type($src) attr-dict",
			Operands: slots{one("dst", rankedMemRef), one("src", rankedMemRef)},
			Traits:   ir.ReadsMemory | ir.WritesMemory,
			Verify: func(c *checker, op *ir.Stmt) {
				dst, src := op.Operand("dst"), op.Operand("src")
				checkGPUSameElements(c, src, dst)
				checkShapesAgree(c, op, src.Type, dst.Type, spanOfType(src))
			},
		}),
		gpuAsync(&def{
			Name:     "gpu.memset",
			Doc:      "Fills a buffer on the device with one value.",
			Format:   "$dst `,` $value `:` type($dst) `,` type($value) attr-dict",
			Operands: slots{one("dst", rankedMemRef), one("value", anyType)},
			Traits:   ir.WritesMemory,
			Verify:   func(c *checker, op *ir.Stmt) { checkGPUSameElements(c, op.Operand("value"), op.Operand("dst")) },
		}),
	}
}

// checkGPUSameElements blames an operand whose element type is not that of another.
func checkGPUSameElements(c *checker, blamed, other *ir.Operand) {
	if have, want := blamed.Type.ElemOrSelf(), other.Type.ElemOrSelf(); !have.Matches(want) {
		c.Errorf(spanOfType(blamed), diag.TypeMismatch, "%s holds %s, but %s holds %s", blamed, have, other, want).
			Relate(spanOfType(other), "the type of %s", other)
	}
}

// checkGPUUnitStride checks that neighbours along a buffer's last dimension are neighbours in memory.
func checkGPUUnitStride(c *checker, op *ir.Stmt, buffer *ir.Operand) {
	t := buffer.Type
	switch layout, strided := t.Strides(); {
	case ir.IsOpaque(t.Layout):
	case !strided:
		c.Errorf(spanOfType(buffer), diag.LayoutMismatch, "%s needs a last stride of 1, but the layout of %s has no strides", op.Name, buffer)
	case t.Rank() > 0 && layout.Strides[t.Rank()-1] != 1:
		c.Errorf(spanOfType(buffer), diag.LayoutMismatch, "%s needs a last stride of 1, but %s has strides %s", op.Name, buffer, ir.SizesString(layout.Strides))
	}
}
