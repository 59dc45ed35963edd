package sketch

import (
	"irls/internal/hazard/probe"
	"irls/internal/ir"
	"irls/internal/kir"
)

func init() {
	addRule(func(f *frame, op *ir.Op) { f.barrier(op, probe.Block, true) }, "gpu.barrier", "tir.tvm_thread_allreduce", "tir.tvm_global_barrier_kinit")
	addRule(func(f *frame, op *ir.Op) { f.barrier(op, probe.Block, op.Attr("uniform") != nil) }, "gpu.all_reduce")
	addRule(func(f *frame, op *ir.Op) { f.barrier(op, probe.Warp, op.Attr("uniform") != nil) },
		"gpu.subgroup_reduce", "gpu.shuffle", "gpu.rotate", "gpu.subgroup_broadcast",
		"tir.tvm_warp_shuffle", "tir.tvm_warp_shuffle_up", "tir.tvm_warp_shuffle_down")
	addRule(func(f *frame, op *ir.Op) {
		f.barrier(op, probe.Warp, true)
		f.add(&probe.Opaque{Buffers: f.buffersOf(op)})
	}, "gpu.subgroup_mma_compute", "nvgpu.mma.sync", "nvgpu.mma.sp.sync", "tir.ptx_mma", "tir.ptx_mma_sp", "tir.tvm_mma_sync", "tir.tvm_bmma_sync", "tir.tvm_fill_fragment")
	addRule(func(f *frame, _ *ir.Op) { f.add(&kir.CpAsyncCommit{}) }, "nvgpu.device_async_create_group", "tir.ptx_commit_group")
	addRule(func(f *frame, op *ir.Op) { f.add(&kir.CpAsyncWait{Keep: op.Int("numGroups") + op.Int("num")}) }, "nvgpu.device_async_wait", "tir.ptx_wait_group")
	addRules(map[string]func(*frame, *ir.Op){
		"gpu.subgroup_mma_load_matrix":  func(f *frame, op *ir.Op) { f.matrixCopy(op, probe.Read, op.Input("srcMemref"), op.Results[0].Type) },
		"gpu.subgroup_mma_store_matrix": func(f *frame, op *ir.Op) { f.matrixCopy(op, probe.Write, op.Input("dstMemref"), op.Operands[0].Type) },
		"nvgpu.device_async_copy":       (*frame).asyncCopy,
		"nvgpu.ldmatrix": func(f *frame, op *ir.Op) {
			v := op.Input("srcMemref")
			f.loadRows(op, op.Int("numTiles"), func() {
				f.touch(f.run(op, probe.Read, v, "indices", f.elementsIn(v, kir.MatrixRowBytes), kir.MatrixRowBytes))
			})
		},
	})
}

func (f *frame) barrier(op *ir.Op, reach probe.Reach, required bool) {
	f.add(&probe.Barrier{Node: f.node(op, nil), Name: op.Name, Reach: reach, Required: required})
}

// elementsIn returns how many elements of a memref or pointer fill some bytes.
func (f *frame) elementsIn(v *ir.Value, bytes int64) kir.Index {
	if elem := f.memory(v).elem; elem > 0 && bytes%elem == 0 {
		return kir.Fixed(bytes / elem)
	}
	return unknown()
}

// run returns the access of a run of elements, from those that the indices in a slot name.
func (f *frame) run(op *ir.Op, kind probe.Kind, v *ir.Value, indices string, count kir.Index, alignment int64) *probe.Access {
	point := f.indices(op.Inputs(indices))
	if len(point) == 0 {
		return f.vague(op, kind, v)
	}
	s := f.box(op, kind, v, point, append(ones(len(point)-1), count))
	if f.spill(s, v, count); alignment&(alignment-1) == 0 {
		s.Alignment = alignment
	}
	return s
}

func (f *frame) asyncCopy(op *ir.Op) {
	count := kir.Fixed(op.Int("dstElements"))
	read, bytes := count, op.Int("dstElements")*f.memory(op.Input("dst")).elem
	if valid := op.Input("srcElements"); valid != nil {
		read = f.extreme(kir.Min, count, f.index(valid))
	}
	f.touch(f.run(op, probe.Read, op.Input("src"), "srcIndices", read, bytes))
	f.touch(f.run(op, probe.AsyncWrite, op.Input("dst"), "dstIndices", count, bytes))
}

// loadRows has the lanes that name a row of an ldmatrix read it.
func (f *frame) loadRows(op *ir.Op, tiles int64, read func()) {
	f.branch(kir.Lt.Of(f.hardware(kir.Lane), kir.Fixed(8*tiles)), read, nil)
	f.barrier(op, probe.Warp, true)
}

// A tile is rows of adjacent elements.
type tile struct{ rows, columns, lead kir.Index }

// span returns the access of a tile that starts some elements past the first of a memref or pointer.
func (f *frame) span(op *ir.Op, kind probe.Kind, v *ir.Value, offset kir.Index, t tile) *probe.Access {
	m := f.value(v).memory
	if m == nil || m.elem == 0 || len(m.Strides) != len(m.Sizes) {
		return f.vague(op, kind, v)
	}
	offset = offset.Plus(f.value(v).offset)
	s := &probe.Access{
		Node: f.node(op, v), Kind: kind, Name: v.Name(), Point: []kir.Index{offset}, Buffer: m.Buffer, Elem: m.elem,
		Start: m.start(nil).Plus(offset.Scaled(m.elem)),
		Axes:  []probe.Axis{{Count: t.rows, Stride: t.lead.Scaled(m.elem)}, {Count: t.columns, Stride: kir.Fixed(m.elem)}},
	}
	if origin := f.value(v).origin; origin != nil {
		s.Name = origin.Name()
	}
	count := t.rows.Minus(kir.Fixed(1)).Times(t.lead).Plus(t.columns)
	f.limit(s, probe.Limit{Dim: probe.Flat, First: offset, Count: count, Step: kir.Fixed(1), Size: m.Span()})
	return s
}

func row(count kir.Index) tile { return tile{kir.Fixed(1), count, kir.Index{}} }

// matrixCopy keeps a tile inside its memref's dimensions if its rows are the memref's, and else inside all its elements.
func (f *frame) matrixCopy(op *ir.Op, kind probe.Kind, v *ir.Value, matrix *ir.Type) {
	shape, _ := ir.Ints(matrix.Params.Get("shape"))
	m, point := f.memory(v), f.indices(op.Inputs("indices"))
	s := f.vague(op, kind, v)
	if len(shape) == 2 && len(point) == len(m.Strides) && f.typeOf(v).Elem.IsScalar() {
		t := tile{kir.Fixed(shape[0]), kir.Fixed(shape[1]), kir.Fixed(op.Int("leadDimension"))}
		if op.Attr("transpose") != nil {
			t.rows, t.columns = t.columns, t.rows
		}
		if n := len(point); n >= 2 && f.typeOf(v).Layout == nil && m.Sizes[n-1].Equal(t.lead) {
			s = f.box(op, kind, v, point, append(ones(n-2), t.rows, t.columns))
		} else if !t.lead.Is(0) && f.typeOf(v).Layout == nil {
			s = f.span(op, kind, v, m.At(point).Offset.Minus(m.Offset), t)
		}
	}
	s.ByWarp = true
	f.touch(s)
	f.barrier(op, probe.Warp, true)
}
