package ops

// What the ops that take offsets, sizes and strides share.

const sliceFormat = "custom<Mixed>($offsets, $static_offsets) custom<Mixed>($sizes, $static_sizes) custom<Mixed>($strides, $static_strides)"

// sliced adds the three lists to a declaration.
func sliced(d *def) *def {
	d.Directives = directives{"Mixed": mixedList}
	d.Operands = append(d.Operands, many("offsets", indexType), many("sizes", indexType), many("strides", indexType))
	d.Attrs = attrs{attr("static_offsets", denseI64s), attr("static_sizes", denseI64s), attr("static_strides", denseI64s)}
	return d
}
