package ops

import (
	"slices"
	"strings"
)

// gpuSparseOps stand for calls of a sparse library such as cuSPARSE.
func gpuSparseOps() []*def {
	ops := slices.Concat(gpuHandleOps(), gpuSparseProductOps())
	for _, d := range ops {
		gpuAsync(d)
	}
	return ops
}

// gpuSlots returns a slot of one type for each of some names.
func gpuSlots(t constraint, names string) (list slots) {
	for name := range strings.FieldsSeq(names) {
		list = append(list, one(name, t))
	}
	return list
}

// gpuOverBuffers completes an op whose form is its operands, and then the types of the buffers that come last among them.
func gpuOverBuffers(d *def, buffers string) *def {
	var values, types []string
	for _, slot := range gpuSlots(rankedMemRef, buffers) {
		d.Operands, types = append(d.Operands, slot), append(types, "type($"+slot.Name+")")
	}
	for _, slot := range d.Operands {
		values = append(values, "$"+slot.Name)
	}
	d.Format += strings.Join(values, " `,` ") + " attr-dict `:` " + strings.Join(types, " `,` ")
	return d
}

// gpuHandleOps make, inspect and destroy the library's descriptions of matrices.
func gpuHandleOps() []*def {
	create := func(name, layout, sizes, buffers string) *def {
		return gpuOverBuffers(&def{
			Name: name, Doc: "Makes a handle for a sparse matrix that is stored as " + layout + ".",
			Operands: gpuSlots(indexType, sizes), Results: slots{one("spmat", gpuSpMatHandle)},
		}, buffers)
	}
	destroy := func(name, what, slot string, t constraint) *def {
		return &def{Name: name, Doc: "Releases the handle of " + what + ".", Format: "$" + slot + " attr-dict", Operands: slots{one(slot, t)}}
	}
	return []*def{
		create("gpu.create_coo", "a list each of rows, columns and values", "rows cols nnz", "rowIdxs colIdxs values"),
		create("gpu.create_coo_aos", "a list of row and column pairs and a list of values", "rows cols nnz", "idxs values"),
		create("gpu.create_csr", "compressed rows", "rows cols nnz", "rowPos colIdxs values"),
		create("gpu.create_csc", "compressed columns", "rows cols nnz", "colPos rowIdxs values"),
		create("gpu.create_bsr", "compressed rows of dense blocks", "brows bcols bnnz rBlockSize cBlockSize", "bRowPos bColIdxs values"),
		gpuOverBuffers(&def{
			Name:     "gpu.create_2to4_spmat",
			Doc:      "Makes a handle for a matrix in which two of every four elements are zero.",
			Format:   "`{` $pruneFlag `}` ",
			Operands: gpuSlots(indexType, "rows cols"),
			Results:  slots{one("spMat", gpuSpMatHandle)},
			Attrs:    attrs{optionalAttr("pruneFlag", gpuPruning.Kind())},
		}, "memref"),
		gpuOverBuffers(&def{
			Name:     "gpu.set_csr_pointers",
			Doc:      "Points the handle of a matrix of compressed rows at other buffers.",
			Operands: slots{one("spmat", gpuSpMatHandle)},
		}, "positions coordinates values"),
		{
			Name:     "gpu.create_dn_tensor",
			Doc:      "Makes a handle for a dense vector or matrix of the given sizes.",
			Format:   "$memref `,` $dims attr-dict `:` type($dims) `into` type($memref)",
			Operands: slots{one("memref", rankedMemRef), many("dims", indexType)},
			Results:  slots{one("dnTensor", gpuDenseHandle)},
		},
		{
			Name:    "gpu.spgemm_create_descr",
			Doc:     "Makes the handle that carries a product of two sparse matrices through its steps.",
			Format:  "attr-dict",
			Results: slots{one("desc", gpuGEMMHandle)},
		},
		{
			Name:     "gpu.spmat_get_size",
			Doc:      "Gives the numbers of rows, of columns and of stored elements of a sparse matrix.",
			Format:   "$spmat attr-dict",
			Operands: slots{one("spmat", gpuSpMatHandle)},
			Results:  gpuSlots(indexType, "rows cols nnz"),
		},
		destroy("gpu.destroy_dn_tensor", "a dense vector or matrix", "dnTensor", gpuDenseHandle),
		destroy("gpu.destroy_sp_mat", "a sparse matrix", "spmat", gpuSpMatHandle),
		destroy("gpu.spgemm_destroy_descr", "a product of two sparse matrices", "desc", gpuGEMMHandle),
	}
}

func gpuSparseProductOps() []*def {
	const (
		modeA, modeB = " (`{` $modeA^ `}`)? `,` ", " (`{` $modeB^ `}`)? `,` "
		spmv         = "$spmatA" + modeA + "$dnX `,` $dnY"
		spmm         = "$spmatA" + modeA + "$dnmatB" + modeB + "$dnmatC"
		sddmm        = "$dnmatA" + modeA + "$dnmatB" + modeB + "$spmatC"
		spgemm       = "$spmatA" + modeA + "$spmatB" + modeB + "$spmatC `,` $desc"
		into         = " `into` $computeType"
		withBuffer   = " `,` $buffer attr-dict `:` type($buffer)" + into
	)
	mode := gpuTransposition.Kind()
	oneMode := attrs{attr("computeType", typeAttr), optionalAttr("modeA", mode)}
	twoModes := slices.Concat(oneMode, attrs{optionalAttr("modeB", mode)})
	spmvHandles := slices.Concat(gpuSlots(gpuSpMatHandle, "spmatA"), gpuSlots(gpuDenseHandle, "dnX dnY"))
	spmmHandles := slices.Concat(gpuSlots(gpuSpMatHandle, "spmatA"), gpuSlots(gpuDenseHandle, "dnmatB dnmatC"))
	sddmmHandles := slices.Concat(gpuSlots(gpuDenseHandle, "dnmatA dnmatB"), gpuSlots(gpuSpMatHandle, "spmatC"))
	spgemmHandles := slices.Concat(gpuSlots(gpuGEMMHandle, "desc"), gpuSlots(gpuSpMatHandle, "spmatA spmatB spmatC"))
	buffer := gpuSlots(rankedMemRef, "buffer")
	return []*def{{
		Name:   "gpu.spmv_buffer_size",
		Doc:    "Gives the bytes of scratch memory that gpu.spmv needs.",
		Format: spmv + " attr-dict" + into, Operands: spmvHandles, Results: gpuSlots(indexType, "bufferSz"), Attrs: oneMode,
	}, {
		Name:   "gpu.spmv",
		Doc:    "Multiplies a sparse matrix by a dense vector.",
		Format: spmv + withBuffer, Operands: slices.Concat(spmvHandles, buffer), Attrs: oneMode,
	}, {
		Name:   "gpu.spmm_buffer_size",
		Doc:    "Gives the bytes in each scratch buffer that gpu.spmm needs.",
		Format: spmm + " attr-dict `:` type($bufferSzs)" + into, Operands: spmmHandles, Results: slots{many("bufferSzs", indexType)}, Attrs: twoModes,
	}, {
		Name:     "gpu.spmm",
		Doc:      "Multiplies a sparse matrix by a dense matrix.",
		Format:   spmm + " `,` $buffers attr-dict `:` type($buffers)" + into,
		Operands: slices.Concat(spmmHandles, slots{many("buffers", rankedMemRef)}), Attrs: twoModes,
	}, {
		Name:   "gpu.sddmm_buffer_size",
		Doc:    "Gives the bytes of scratch memory that gpu.sddmm needs.",
		Format: sddmm + " attr-dict" + into, Operands: sddmmHandles, Results: gpuSlots(indexType, "bufferSz"), Attrs: twoModes,
	}, {
		Name:   "gpu.sddmm",
		Doc:    "Multiplies two dense matrices, at just the places where a sparse one stores an element.",
		Format: sddmm + withBuffer, Operands: slices.Concat(sddmmHandles, buffer), Attrs: twoModes,
	}, {
		Name:     "gpu.spgemm_work_estimation_or_compute",
		Doc:      "Plans or computes a product of two sparse matrices, and gives the bytes of scratch memory that this needs.",
		Format:   "`{` $kind `}` " + spgemm + " `,` $bufferSz `,` $buffer attr-dict `:` $computeType `into` type($buffer)",
		Operands: slices.Concat(spgemmHandles, gpuSlots(indexType, "bufferSz"), buffer),
		Results:  gpuSlots(indexType, "bufferSzNew"),
		Attrs:    slices.Concat(twoModes, attrs{attr("kind", gpuGEMMStep.Kind())}),
	}, {
		Name:   "gpu.spgemm_copy",
		Doc:    "Copies a finished product of two sparse matrices into the third.",
		Format: spgemm + " attr-dict `:` $computeType", Operands: spgemmHandles, Attrs: twoModes,
	}}
}
