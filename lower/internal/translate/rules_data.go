package translate

import (
	"irls/internal/ir"
	"irls/internal/kir"
)

// The rules for tensors and memrefs.
func init() {
	addRules(map[string]rule{
		"tensor.dim":              {(*frame).dim, passive, onHost | inStage},
		"tensor.rank":             {(*frame).rank, passive, onHost | inStage},
		"tensor.extract":          {(*frame).load, wall, onHost | inStage},
		"tensor.empty":            {(*frame).empty, view, onHost},
		"tensor.splat":            {(*frame).splat, view, onHost},
		"tensor.cast":             {(*frame).tensorCast, view, onHost},
		"tensor.expand_shape":     {(*frame).reshape, view, onHost},
		"tensor.collapse_shape":   {(*frame).reshape, view, onHost},
		"tensor.extract_slice":    {(*frame).extractSlice, view, onHost},
		"tensor.generate":         {(*frame).generate, staged, onHost},
		"tensor.from_elements":    {(*frame).fromElements, staged, onHost},
		"tensor.insert":           {(*frame).insert, staged, onHost},
		"tensor.insert_slice":     {(*frame).insertSlice, staged, onHost},
		"tensor.pad":              {(*frame).pad, staged, onHost},
		"tensor.concat":           {(*frame).concat, staged, onHost},
		"linalg.index":            {(*frame).linalgIndex, passive, inStage},
		"linalg.softmax":          {(*frame).softmax, staged, onHost},
		"memref.alloc":            {(*frame).alloc, passive, onHost},
		"memref.alloca":           {(*frame).alloc, passive, buffers},
		"memref.dealloc":          {(*frame).dealloc, wall, onHost},
		"memref.copy":             {(*frame).copyMemRef, wall, buffers},
		"memref.load":             {(*frame).load, wall, buffers | inStage},
		"memref.store":            {(*frame).store, wall, buffers},
		"memref.dim":              {(*frame).dim, passive, buffers | inStage},
		"memref.rank":             {(*frame).rank, passive, buffers | inStage},
		"memref.cast":             {(*frame).memRefCast, passive, buffers},
		"memref.assume_alignment": {(*frame).assumeAlignment, passive, buffers},
		"memref.subview":          {(*frame).subview, passive, buffers},
		"memref.expand_shape":     {(*frame).expandMemRef, passive, buffers},
		"memref.collapse_shape":   {(*frame).collapseMemRef, passive, buffers},
		"memref.transpose":        {(*frame).transposeMemRef, passive, buffers},
		"memref.reinterpret_cast": {(*frame).reinterpret, passive, buffers},

		"tensor.gather":       {(*frame).gather, staged, onHost},
		"tensor.scatter":      {(*frame).scatter, wall, onHost},
		"memref.get_global":   {(*frame).getGlobal, passive, buffers | inStage},
		"memref.view":         {(*frame).byteView, passive, buffers},
		"memref.reshape":      {(*frame).reshapeMemRef, wall, buffers},
		"memref.realloc":      {(*frame).realloc, passive, onHost},
		"memref.alloca_scope": {(*frame).allocaScope, wall, anywhere},
		"memref.prefetch":     {(*frame).prefetchElement, passive, buffers | inStage},
		"affine.prefetch":     {(*frame).prefetchElement, passive, buffers | inStage},

		"memref.memory_space_cast":                {(*frame).memRefCast, passive, buffers},
		"memref.distinct_objects":                 {(*frame).distinctObjects, passive, buffers},
		"memref.extract_strided_metadata":         {(*frame).stridedMetadata, passive, buffers},
		"memref.extract_aligned_pointer_as_index": {(*frame).pointerAsIndex, passive, buffers},

		"affine.linearize_index":   {(*frame).linearize, passive, anywhere},
		"affine.delinearize_index": {(*frame).delinearize, passive, anywhere},
		"index.sizeof":             {func(f *frame, op *ir.Op) { f.define(op.Out(0), kir.Fixed(64)) }, passive, anywhere},
	})
	terminators["memref.alloca_scope.return"] = true
}

// ignore translates an op that is only a hint.
func ignore(*frame, *ir.Op) {}

// chosenRule returns the rule for an op whose role depends on its operands. Its run is nil for any other op.
func chosenRule(op *ir.Op) rule {
	switch op.Name {
	case "bufferization.alloc_tensor":
		return allocTensorRule(op)
	case "bufferization.materialize_in_destination":
		return materializeRule(op)
	case "linalg.pack", "linalg.unpack":
		return packRule(op)
	case "linalg.softmax":
		if len(op.Values) == 0 {
			return rule{(*frame).softmaxInMemory, wall, onHost}
		}
	case "tensor.reshape":
		return reshapeRule(op)
	case "ub.poison":
		return poisonRule(op)
	}
	return rule{}
}
