package ops

import (
	"slices"
	"strconv"
	"strings"

	"irls/internal/cursor"
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/source"
)

var (
	nvgpuCopyToken    = exactly(ir.Dialect("nvgpu.device.async.token", "", nil))
	nvgpuBarrierToken = exactly(ir.Dialect("nvgpu.mbarrier.token", "", nil))
	nvgpuBarriers     = nvgpuType("nvgpu.mbarrier.group")
	nvgpuTensorMap    = nvgpuType("nvgpu.tensormap.descriptor")
	nvgpuDescriptor   = nvgpuType("nvgpu.warpgroup.descriptor")
	nvgpuAccumulator  = nvgpuType("nvgpu.warpgroup.accumulator")
	nvgpuRegisters    = where("a vector of rank 1 or more", func(t *ir.Type) bool { return t.IsVector() && t.Rank() > 0 })

	nvgpuRounding = gpuKeywords("nvgpu.rcp_rounding_mode", "approx rn rz rm rp")
)

// nvgpuType is a type with parameters, whose name a format may leave out.
func nvgpuType(name string) constraint {
	t := gpuTypeNamed(name)
	t.Implied = name
	return t
}

func nvgpuDialect() *opdef.Dialect {
	typeParam := func(t constraint) attrKind {
		return attrKind{
			Summary: t.Summary,
			Accepts: func(a ir.Attr) bool { return t.Accepts(a.(ir.TypeAttr).Type) },
			Parse:   func(c *cursor.Cursor) ir.Attr { return ir.TypeAttr{Type: c.Type()} },
		}
	}
	tensor := attr("tensor", typeParam(rankedMemRef))
	enums, mapFields := []*opdef.Enum{
		gpuKeywords("nvgpu.swizzle", "none swizzle_32b swizzle_64b swizzle_128b"),
		gpuKeywords("nvgpu.l2promo", "none l2promo_64b l2promo_128b l2promo_256b"),
		gpuKeywords("nvgpu.oob", "zero nan"),
		gpuKeywords("nvgpu.interleave", "none interleave_16b interleave_32b"),
	}, attrs{tensor}
	for _, enum := range enums {
		mapFields = append(mapFields, attr(strings.TrimPrefix(enum.Name, "nvgpu."), gpuKeywordParam(enum.Cases...)))
	}
	types := gpuPlainTypes(nvgpuCopyToken, nvgpuBarrierToken)
	for name, fields := range map[string]attrs{
		"nvgpu.mbarrier.group":        {attr("memorySpace", anyAttr), optionalAttr("num_barriers", i32Attr)},
		"nvgpu.tensormap.descriptor":  mapFields,
		"nvgpu.warpgroup.descriptor":  {tensor},
		"nvgpu.warpgroup.accumulator": {attr("fragmented", typeParam(anyVector))},
	} {
		types[name] = func(c *cursor.Cursor) *ir.Type { return parseNVGPUType(c, name, fields) }
	}
	return &opdef.Dialect{
		Name:  "nvgpu",
		Ops:   slices.Concat(nvgpuCopyOps(), nvgpuBarrierOps(), nvgpuTensorMapOps(), nvgpuWarpOps(), nvgpuWarpgroupOps()),
		Enums: append(enums, nvgpuRounding),
		Types: types,
	}
}

// parseNVGPUType reads <name = value, ...>. A type that holds something of an unknown dialect
// is foreign, and has no parameters to check.
func parseNVGPUType(c *cursor.Cursor, name string, fields attrs) *ir.Type {
	c.Expect("<")
	params := parseGPUFields(c, fields)
	if c.Expect(">"); c.Stmt.Broken {
		return ir.Unknown
	}
	var spelled []string
	foreign := false
	for i, param := range params {
		text := param.Value.String()
		switch value := param.Value.(type) {
		case ir.TypeAttr:
			foreign = foreign || value.Type.IsOpaque()
		case ir.Opaque:
			foreign = true
		case ir.String:
			if param.Name != "memorySpace" {
				text = string(value)
			}
		case ir.Int:
			if param.Name == "num_barriers" && value.Value == 1 {
				params = params[:i] // It is the last, and this is its default.
				continue
			} else if param.Name == "num_barriers" {
				text = strconv.FormatInt(value.Value, 10)
			}
		}
		spelled = append(spelled, param.Name+" = "+text)
	}
	body := "<" + strings.Join(spelled, ", ") + ">"
	if foreign {
		return ir.Foreign(name, body)
	}
	return ir.Dialect(name, body, params)
}

// nvgpuHeld returns the memref or vector in a descriptor or accumulator; nil if that is foreign.
func nvgpuHeld(t *ir.Type) *ir.Type {
	if len(t.Params) == 0 {
		return nil
	}
	return t.Params[0].Value.(ir.TypeAttr).Type
}

// checkNVGPUShared checks that a memref is in shared memory, by either of its two names.
func checkNVGPUShared(c *checker, op *ir.Stmt, span source.Span, t *ir.Type) {
	const numbered = 3
	n, _ := t.Space.(ir.Int)
	if space, _ := t.Space.(ir.Enum); n.Value != numbered && space != gpuWorkgroupSpace {
		c.Errorf(span, diag.LayoutMismatch, "%s needs shared memory here, but %s is not in memory space %d or %s", op.Name, t, numbered, gpuWorkgroupSpace)
	}
}

// nvgpuBytes returns the size of some elements in whole bytes, or false if only their dialect knows it.
func nvgpuBytes(count int64, elem *ir.Type) (int64, bool) {
	bits := ir.MulSize(count, int64(elem.Width))
	if bits == ir.Dynamic {
		return ir.Dynamic, true
	}
	return bits / 8, elem.IsInteger() || elem.IsFloat()
}

// nvgpuCopyOps copy from global to shared memory while the thread goes on.
func nvgpuCopyOps() []*def {
	return []*def{{
		Name: "nvgpu.device_async_copy",
		Doc:  "Starts to copy a few elements from global to shared memory, padding with zeros if the source has fewer.",
		Format: "$src `[` $srcIndices `]` `,` $dst `[` $dstIndices `]` `,` $dstElements (`,` $srcElements^)? " +
			"attr-dict `:` type($src) `to` type($dst)",
		Operands: slots{
			one("dst", rankedMemRef), many("dstIndices", indexType), one("src", rankedMemRef), many("srcIndices", indexType),
			optional("srcElements", indexType),
		},
		Results: slots{one("asyncToken", nvgpuCopyToken)},
		Attrs:   attrs{attr("dstElements", indexAttr), optionalAttr("bypassL1", unitAttr)},
		Traits:  ir.ReadsMemory | ir.WritesMemory,
		Verify:  verifyNVGPUCopy,
	}, {
		Name:     "nvgpu.device_async_create_group",
		Doc:      "Gathers the copies that this thread has started into a group that it can wait for.",
		Format:   "$inputTokens attr-dict",
		Operands: slots{many("inputTokens", nvgpuCopyToken)},
		Results:  slots{one("asyncToken", nvgpuCopyToken)},
	}, {
		Name:     "nvgpu.device_async_wait",
		Doc:      "Waits for a group of copies, or until at most numGroups groups are unfinished.",
		Format:   "$asyncDependencies attr-dict",
		Operands: slots{one("asyncDependencies", nvgpuCopyToken)},
		Attrs:    attrs{optionalAttr("numGroups", i32Attr)},
	}}
}

func verifyNVGPUCopy(c *checker, op *ir.Stmt) {
	src, dst := op.Operand("src"), op.Operand("dst")
	checkGPUUnitStride(c, op, src)
	checkGPUUnitStride(c, op, dst)
	checkNVGPUShared(c, op, spanOfType(dst), dst.Type)
	checkGPUSameElements(c, dst, src)
	checkIndexCount(c, op, "srcIndices", src.Type)
	checkIndexCount(c, op, "dstIndices", dst.Type)
	count, elem := op.Int("dstElements"), dst.Type.Elem
	switch bytes, known := nvgpuBytes(count, elem); {
	case !known || bytes == 16:
	case op.Attr("bypassL1") != nil:
		c.Errorf(op.AttrSpan("dstElements"), diag.InvalidAttribute, "with bypassL1 a copy is of 16 bytes, but %d x %s is %s", count, elem, ir.SizeString(bytes))
	case bytes != 4 && bytes != 8:
		c.Errorf(op.AttrSpan("dstElements"), diag.InvalidAttribute, "a copy is of 4, 8 or 16 bytes, but %d x %s is %s", count, elem, ir.SizeString(bytes))
	}
}

const nvgpuPredicate = " (`,` `predicate` `=` $predicate^)? "

// nvgpuBarrierOps work on barriers in memory, which count the threads and the bytes that arrive.
func nvgpuBarrierOps() []*def {
	const (
		which = "$barriers `[` $mbarId `]` "
		typed = " attr-dict `:` type($barriers)"
	)
	group, id, predicate := one("barriers", nvgpuBarriers), one("mbarId", indexType), optional("predicate", boolType)
	token := one("token", nvgpuBarrierToken)
	return []*def{{
		Name:    "nvgpu.mbarrier.create",
		Doc:     "Makes room for a group of barriers in memory.",
		Format:  "attr-dict `->` type($barriers)",
		Results: slots{group},
	}, {
		Name:     "nvgpu.mbarrier.get",
		Doc:      "Gives the address of one barrier of a group, as an integer.",
		Format:   which + typed + " `->` type($mbarrierPointer)",
		Operands: slots{group, id},
		Results:  slots{one("mbarrierPointer", oneOf(ir.I32, ir.I64))},
	}, {
		Name:     "nvgpu.mbarrier.init",
		Doc:      "Sets how many arrivals complete each phase of a barrier.",
		Format:   which + "`,` $count" + nvgpuPredicate + typed,
		Operands: slots{group, one("count", indexType), id, predicate},
	}, {
		Name:     "nvgpu.mbarrier.arrive",
		Doc:      "Arrives at a barrier without waiting, and gives a token for its current phase.",
		Format:   which + typed + " `->` type($token)",
		Operands: slots{group, id},
		Results:  slots{token},
	}, {
		Name:     "nvgpu.mbarrier.arrive.nocomplete",
		Doc:      "Counts some arrivals at a barrier, which must be too few to complete its phase.",
		Format:   which + "`,` $count" + typed + " `->` type($token)",
		Operands: slots{group, id, one("count", indexType)},
		Results:  slots{token},
	}, {
		Name:     "nvgpu.mbarrier.arrive.expect_tx",
		Doc:      "Arrives at a barrier, and makes its phase also wait for some bytes to be copied.",
		Format:   which + "`,` $txcount" + nvgpuPredicate + typed,
		Operands: slots{group, one("txcount", indexType), id, predicate},
	}, {
		Name:     "nvgpu.mbarrier.test.wait",
		Doc:      "Tells, without waiting, whether the phase that a token stands for is complete.",
		Format:   which + "`,` $token" + typed + " `,` type($token)",
		Operands: slots{group, token, id},
		Results:  slots{one("waitComplete", boolType)},
	}, {
		Name:     "nvgpu.mbarrier.try_wait.parity",
		Doc:      "Waits until the even or the odd phase of a barrier is complete, sleeping up to some ticks at a time.",
		Format:   which + "`,` $phaseParity `,` $ticks" + typed,
		Operands: slots{group, one("phaseParity", boolType), one("ticks", indexType), id},
	}}
}
