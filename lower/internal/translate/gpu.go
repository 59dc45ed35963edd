package translate

import (
	"strings"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/internal/target"
)

// launchArgs gives the first of each three hardware values that the body of a gpu.launch takes.
var launchArgs = []kir.Hardware{kir.BlockX, kir.ThreadX, kir.GridDimX, kir.BlockDimX}

// launch translates a gpu.launch one to one.
func (f *frame) launch(op *ir.Op) {
	if op.Input("clusterSizeX") != nil {
		refuse(op, "a launch with clusters cannot be exported yet")
	}
	k := &kir.Kernel{
		Origin: f.origin(op), Name: f.op.Symbol() + "_kernel", Family: kir.Explicit,
		Summary: "The body of a gpu.launch, as it was written.", Variants: []kir.Variant{{}},
	}
	for axis, name := range []string{"X", "Y", "Z"} {
		k.Grid[axis], k.Block[axis] = f.index(op.Input("gridSize"+name)), f.index(op.Input("blockSize"+name))
	}
	checkLaunch(op, k.Grid, k.Block)

	device := f.inner(inLaunch, &k.Body)
	args := op.Regions[0].Entry().Args()
	for i := range args {
		if i < 3*len(launchArgs) {
			device.define(&args[i], hardware(launchArgs[i/3]+kir.Hardware(i%3)))
		} else {
			device.deviceArray(&args[i])
		}
	}
	var dynamic kir.Index
	device.deviceBody(op, k, func() kir.Index {
		dynamic = f.dynamicSharedBytes(op)
		return dynamic
	})
	k.SharedBytes = k.SharedBytes.Plus(dynamic)
	f.checkSharedBytes(op, k.SharedBytes)
	f.add(&kir.Launch{Origin: k.Origin, Kernels: []*kir.Kernel{k}})
	f.showPrinted(op, k)
}

// checkLaunch refuses constant sizes that no GPU can launch.
func checkLaunch(op *ir.Op, grid, block [3]kir.Index) {
	known := func(sizes [3]kir.Index) [3]int64 {
		numbers := [3]int64{1, 1, 1}
		for axis, size := range sizes {
			if n, fixed := size.Constant(); fixed {
				numbers[axis] = n
			}
		}
		return numbers
	}
	if fault := target.LaunchFault(known(grid), known(block)); fault != "" {
		refuse(op, "%s", fault)
	}
}

// hardware returns a hardware value as an index, with the range that CUDA gives it.
func hardware(h kir.Hardware) *kir.Var {
	v := h.Read(kir.I64)
	v.Limit = kir.Fixed(kir.MaxBlockThreads + 1)
	if kir.BlockX <= h && h <= kir.BlockZ || kir.GridDimX <= h && h <= kir.GridDimZ {
		v.Limit = kir.Fixed(1 << 31)
	}
	return v
}

// mostPrivateBytes is the most local memory that CUDA gives a thread.
const mostPrivateBytes = 512 << 10

// deviceArray defines workgroup or private memory.
func (f *frame) deviceArray(v *ir.Value) {
	t := typeOf(v)
	checkType(v.Op, t)
	if !t.IsMemRef() || !t.IsStatic() || t.Layout != nil {
		refuse(v.Op, "memory inside a kernel needs static sizes and the default layout, unlike %s", t)
	}
	buffer := &kir.Buffer{Name: nameOf(v), Elem: elemType(v), Space: kir.Local}
	count, _ := t.Elements()
	space, _ := spaceOf(t)
	if space == kir.Shared || isWorkgroupBuffer(v) {
		buffer.Space, buffer.Alignment = kir.Shared, sharedAlignment
	} else if count*buffer.Elem.Bytes() >= mostPrivateBytes {
		refuse(v.Op, "%s is more private memory than a thread can have", t)
	}
	f.add(&kir.Allocate{Origin: f.origin(v.Op), Buffer: buffer, Size: kir.Fixed(max(count, 1))})
	f.values[v] = value{memref: kir.RowMajor(buffer, f.sizesOf(v, make([]kir.Index, t.Rank())))}
}

func alongAxis(op *ir.Op, x kir.Hardware) *kir.Var {
	return hardware(x + kir.Hardware(strings.Index("xyz", op.Keyword("dimension"))))
}

func (f *frame) coordinate(op *ir.Op) {
	x := map[string]kir.Hardware{
		"gpu.thread_id": kir.ThreadX, "gpu.block_id": kir.BlockX, "gpu.block_dim": kir.BlockDimX, "gpu.grid_dim": kir.GridDimX,
		"gpu.lane_id": kir.Lane,
	}
	f.define(op.Out(0), alongAxis(op, x[op.Name]))
}

func (f *frame) globalID(op *ir.Op) {
	block, size, thread := alongAxis(op, kir.BlockX), alongAxis(op, kir.BlockDimX), alongAxis(op, kir.ThreadX)
	f.define(op.Out(0), kir.Add.Of(kir.Mul.Of(block, size), thread))
}

func (f *frame) barrier(op *ir.Op) { f.add(&kir.BlockSync{Origin: f.origin(op)}) }
