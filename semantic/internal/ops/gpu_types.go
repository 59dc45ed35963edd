package ops

import (
	"slices"
	"strings"

	"irls/internal/cursor"
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/source"
)

// The attributes that mark a module whose functions launch kernels, and a kernel.
const (
	gpuContainerAttr = "gpu.container_module"
	gpuKernelAttr    = "gpu.kernel"
)

var (
	gpuToken       = exactly(ir.Dialect("gpu.async.token", "", nil))
	gpuDenseHandle = exactly(ir.Dialect("gpu.sparse.dntensor_handle", "", nil))
	gpuSpMatHandle = exactly(ir.Dialect("gpu.sparse.spmat_handle", "", nil))
	gpuGEMMHandle  = exactly(ir.Dialect("gpu.sparse.spgemmop_handle", "", nil))
	gpuMatrixType  = gpuTypeNamed("gpu.mma_matrix")

	gpuUnrankedMemRef = where("an unranked memref, such as memref<*xf32>", func(t *ir.Type) bool { return t.IsMemRef() && t.Unranked })

	gpuKnownSize = narrowed(denseI32s, "an array<i32: x, y, z>", func(a ir.Attr) bool { return len(a.(ir.DenseArray).Values) == 3 })

	gpuWorkgroupSpace = ir.Enum{Name: "gpu.address_space", Value: "workgroup"}
)

var (
	gpuDimension     = gpuKeywords("gpu.dim", "x y z")
	gpuReduction     = gpuKeywords("gpu.all_reduce_op", "add mul minui minsi minnumf maxui maxsi maxnumf and or xor minimumf maximumf")
	gpuShuffleMode   = gpuKeywords("gpu.shuffle_mode", "xor down up idx")
	gpuBroadcastKind = gpuKeywords("gpu.broadcast", "first_active_lane specific_lane")
	gpuMatrixOp      = gpuKeywords("gpu.mma_element_wise", "addf mulf subf maxf minf divf addi muli subi divs divu negatef negates extf")
	gpuPruning       = gpuKeywords("gpu.prune_2to4_spmat_flag", "NONE PRUNE_ONLY PRUNE_AND_CHECK")
	gpuTransposition = gpuKeywords("gpu.mat_transpose_mode", "NON_TRANSPOSE TRANSPOSE CONJUGATE_TRANSPOSE")
	gpuGEMMStep      = gpuKeywords("gpu.spgemm_work_estimation_or_compute_kind", "WORK_ESTIMATION COMPUTE")
)

// gpuKeywords declares an enum whose keyword stands bare, as in #gpu<dim x>.
func gpuKeywords(name, cases string) *opdef.Enum {
	return &opdef.Enum{Name: name, Cases: strings.Fields(cases), Bare: true}
}

func gpuEnums() []*opdef.Enum {
	spaces := []string{"global", "workgroup", "private"}
	enums := []*opdef.Enum{
		gpuDimension, gpuReduction, gpuShuffleMode, gpuBroadcastKind, gpuMatrixOp, gpuPruning, gpuTransposition, gpuGEMMStep,
		{Name: "gpu.address_space", Cases: spaces}, {Name: "gpu.memory_space", Cases: spaces},
	}
	axes := []string{"x", "y", "z"}
	for digit := '0'; digit <= '9'; digit++ {
		axes = append(axes, "linear_dim_"+string(digit))
	}
	for _, unit := range []string{"block", "warpgroup", "warp", "thread", "lane"} {
		enums = append(enums, &opdef.Enum{Name: "gpu." + unit, Cases: axes})
	}
	return enums
}

func gpuTypeNamed(name string) constraint {
	return where("a !"+name, func(t *ir.Type) bool { return t.Name == name })
}

// gpuPlainTypes returns the readers of some types that have no parameters.
func gpuPlainTypes(types ...constraint) map[string]func(*cursor.Cursor) *ir.Type {
	readers := map[string]func(*cursor.Cursor) *ir.Type{}
	for _, t := range types {
		readers[t.Fixed.Name] = func(*cursor.Cursor) *ir.Type { return t.Fixed }
	}
	return readers
}

func gpuTypes() map[string]func(*cursor.Cursor) *ir.Type {
	readers := gpuPlainTypes(gpuToken, gpuDenseHandle, gpuSpMatHandle, gpuGEMMHandle)
	readers["gpu.mma_matrix"] = parseGPUMatrixType
	return readers
}

// parseGPUMatrixType reads <16x8xf16, "AOp"> into the parameters shape, elementType and operand.
func parseGPUMatrixType(c *cursor.Cursor) *ir.Type {
	c.Expect("<")
	start := c.Span()
	shape := c.Sizes()
	if len(shape) != 2 || slices.Contains(shape, ir.Dynamic) {
		c.Failf(c.Since(start).Or(start), diag.MalformedType, "an mma_matrix has two constant sizes, as in 16x16xf16")
	}
	elem := c.SpannedType()
	t := elem.Type
	if valid := t == ir.F16 || t == ir.F32 || t == ir.F64 || t.IsInteger() && (t.Width == 32 || t.Width == 8 && !t.IsSignless()); !valid {
		c.Errorf(elem.TypeSpan, diag.MalformedType, "an mma_matrix cannot hold %s; it holds si8, ui8, i32, f16, f32 or f64", t)
	}
	c.Expect(",")
	span, role := c.Span(), ir.String(c.StringLiteral())
	if role != "AOp" && role != "BOp" && role != "COp" {
		c.Errorf(span, diag.MalformedType, `an mma_matrix is the "AOp", "BOp" or "COp" of C += A x B, not %s`, role)
	}
	if c.Expect(">"); c.Stmt.Broken {
		return ir.Unknown
	}
	body := "<" + ir.SizeString(shape[0]) + "x" + ir.SizeString(shape[1]) + "x" + elem.Type.String() + ", " + role.String() + ">"
	return ir.Dialect("gpu.mma_matrix", body, ir.Dict{
		{Name: "shape", Value: ir.DenseArray{Elem: ir.I64, Values: shape}},
		{Name: "elementType", Value: ir.TypeAttr{Type: elem.Type}},
		{Name: "operand", Value: role},
	})
}

// gpuParam reads a parameter of a type or attribute.
func gpuParam(c *cursor.Cursor, name string, kind attrKind) ir.NamedAttr {
	start, parse := c.Span(), kind.Parse
	if parse == nil {
		parse = (*cursor.Cursor).Attr
	}
	value := parse(c)
	if kind.Accepts != nil && !kind.Accepts(value) {
		c.Failf(c.Since(start), diag.InvalidAttribute, "'%s' must be %s", name, kind.Summary)
	}
	return ir.NamedAttr{Name: name, Value: value}
}

// parseGPUFields reads "name = value, ..." in any order, and returns the fields in the declared one.
func parseGPUFields(c *cursor.Cursor, fields attrs) ir.Dict {
	names := make([]string, len(fields))
	for i := range fields {
		names[i] = fields[i].Name
	}
	start, params := c.Span(), make(ir.Dict, len(fields))
	for more := true; more; more = c.Accept(",") {
		if c.Kind != cursor.Ident {
			c.Expected("one of " + strings.Join(names, ", "))
		}
		span, i := c.Span(), opdef.Case(c, names)
		if params[i].Value != nil {
			c.Failf(span, diag.Redefinition, "'%s' is given twice", names[i])
		}
		c.Expect("=")
		params[i] = gpuParam(c, names[i], fields[i].Kind)
	}
	for i, field := range fields {
		if params[i].Value == nil && !field.Optional {
			c.Failf(c.Since(start), diag.MissingAttribute, "this also needs '%s': %s", field.Name, field.Kind.Summary)
		}
	}
	return slices.DeleteFunc(params, func(a ir.NamedAttr) bool { return a.Value == nil })
}

// gpuKeywordParam is a parameter that is one of some keywords, held as a string.
func gpuKeywordParam(cases ...string) attrKind {
	return attrKind{
		Summary: "one of " + strings.Join(cases, ", "),
		Parse:   func(c *cursor.Cursor) ir.Attr { return ir.String(cases[opdef.Case(c, cases)]) },
	}
}

func gpuRecordNamed(name string) attrKind {
	return attrKind{
		Summary: "a #" + name,
		Accepts: func(a ir.Attr) bool {
			record, ok := a.(ir.Record)
			return ok && record.Name == name
		},
		Parse: func(c *cursor.Cursor) ir.Attr {
			if c.Is("<") { // As a parameter of another attribute, it needs no name.
				return c.Language.Attr(name)(c)
			}
			return c.Attr()
		},
	}
}

// gpuTarget is what code is compiled for. All such attributes belong to other dialects.
var gpuTarget = attrKind{Summary: "a target such as #nvvm.target", Accepts: ir.IsOpaque}

func gpuAttrs() map[string]func(*cursor.Cursor) ir.Attr {
	readers := map[string]func(*cursor.Cursor) ir.Attr{"gpu.select_object": parseGPUSelectObject}
	for name, params := range map[string]func(*cursor.Cursor) ir.Dict{
		"gpu.mask":            parseGPUMask,
		"gpu.loop_dim_map":    parseGPULoopMapping,
		"gpu.object":          parseGPUObject,
		"gpu.kernel_metadata": parseGPUKernelMetadata,
		"gpu.kernel_table":    parseGPUKernelTable,
	} {
		readers[name] = func(c *cursor.Cursor) ir.Attr {
			c.Expect("<")
			record := ir.Record{Name: name, Params: params(c)}
			c.Expect(">")
			return record
		}
	}
	return readers
}

func parseGPUMask(c *cursor.Cursor) ir.Dict { return ir.Dict{gpuParam(c, "mask", i64Attr)} }

func parseGPULoopMapping(c *cursor.Cursor) ir.Dict {
	bareMap := attrKind{Summary: "a map such as (d0) -> (d0)", Parse: func(c *cursor.Cursor) ir.Attr { return c.BareMap() }}
	processor := gpuKeywordParam("block_x", "block_y", "block_z", "thread_x", "thread_y", "thread_z", "sequential")
	return parseGPUFields(c, attrs{attr("processor", processor), attr("map", bareMap), attr("bound", bareMap)})
}

// parseGPUObject reads: target, (properties = {...},)? (kernels = table,)? (format =)? "code"
func parseGPUObject(c *cursor.Cursor) ir.Dict {
	params := ir.Dict{gpuParam(c, "target", gpuTarget)}
	c.Expect(",")
	for _, field := range (attrs{attr("properties", dictAttr), attr("kernels", gpuRecordNamed("gpu.kernel_table"))}) {
		if c.Accept(field.Name) {
			c.Expect("=")
			params = append(params, gpuParam(c, field.Name, field.Kind))
			c.Expect(",")
		}
	}
	format := ir.NamedAttr{Name: "format", Value: ir.String("fatbin")}
	if c.Kind == cursor.Ident {
		format = gpuParam(c, "format", gpuKeywordParam("offload", "assembly", "bin", "fatbin"))
		c.Expect("=")
	}
	return append(params, format, gpuParam(c, "object", stringAttr))
}

func parseGPUKernelMetadata(c *cursor.Cursor) ir.Dict {
	name := gpuParam(c, "name", narrowed(stringAttr, "a string that is not empty", func(a ir.Attr) bool { return a != ir.String("") }))
	c.Expect(",")
	params := ir.Dict{name, gpuParam(c, "function_type", typeAttr)}
	if c.Accept(",") {
		params = append(params, parseGPUFields(c, attrs{optionalAttr("arg_attrs", arrayOf(dictAttr)), optionalAttr("metadata", dictAttr)})...)
	}
	return params
}

func parseGPUKernelTable(c *cursor.Cursor) ir.Dict {
	var kernels ir.Array
	seen := map[ir.Attr]source.Span{}
	for more := c.Accept("["); more; more = c.Accept(",") {
		start := c.Span()
		kernel := gpuParam(c, "kernel_table", gpuRecordNamed("gpu.kernel_metadata")).Value
		name := kernel.(ir.Record).Params.Get("name")
		if first, repeated := seen[name]; repeated {
			c.Errorf(c.Since(start), diag.Redefinition, "this table already has a kernel called %s", name).Relate(first, "the first is here")
		}
		kernels, seen[name] = append(kernels, kernel), c.Since(start)
	}
	if len(kernels) > 0 {
		c.Expect("]")
	}
	return ir.Dict{{Name: "kernel_table", Value: kernels}}
}

func parseGPUSelectObject(c *cursor.Cursor) ir.Attr {
	record := ir.Record{Name: "gpu.select_object"}
	if c.Accept("<") {
		record.Params = ir.Dict{gpuParam(c, "target", attrKind{Summary: "the position of an object, from 0, or " + gpuTarget.Summary, Accepts: func(a ir.Attr) bool {
			n, isInt := a.(ir.Int)
			return isInt && n.Value >= 0 || gpuTarget.Accepts(a)
		}})}
		c.Expect(">")
	}
	return record
}
