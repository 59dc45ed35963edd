package translate

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/schedule"
)

// sharedAlignment suits the widest access.
const sharedAlignment = kir.MaxVectorBytes

// deviceBody translates the region of a gpu.launch or gpu.func into k, whose SharedBytes it sets to
// what the workgroup memory takes of the arena. Any gpu.dynamic_shared_memory follows that, and has
// the given size.
func (f *frame) deviceBody(op *ir.Op, k *kir.Kernel, dynamicBytes func() kir.Index) {
	var dynamic *kir.View
	for inner := range op.Walk() {
		if inner.Name != "gpu.dynamic_shared_memory" || !f.program.Valid(inner) {
			continue
		}
		if dynamic == nil { // One name for all, so that a store through one is seen to reach the others.
			dynamic = kir.RowMajor(&kir.Buffer{Name: nameOf(inner.Out(0)), Elem: kir.I8, Space: kir.Shared}, []kir.Index{dynamicBytes()})
			k.Body = slices.Insert(k.Body, 0, kir.Stmt(&kir.Allocate{Origin: f.origin(inner), Buffer: dynamic.Buffer, Size: kir.Index{}, At: kir.Index{}}))
		}
		f.values[inner.Out(0)] = value{memref: dynamic}
	}
	f.region(op.Regions[0], &k.Body, func(*ir.Op) {})
	settleReductions(k, op.Name == "gpu.launch" || op.Attr("known_block_size") != nil)
	k.Cooperative = f.statics[op] != nil
	resolveMeetings(&k.Body)
	f.placeShared(op, k)
}

func (f *frame) dynamicShared(op *ir.Op) {
	if deviceBodyAround(op) == nil || typeOf(op.Out(0)).Layout != nil {
		refuse(op, "%s can only be exported in the body of the kernel itself, and with the default layout", op.Name)
	}
}

// dynamicSharedOf returns the definition of a kernel's gpu.dynamic_shared_memory, or nil.
func dynamicSharedOf(k *kir.Kernel) *kir.Allocate {
	if len(k.Body) > 0 {
		if s, ok := k.Body[0].(*kir.Allocate); ok && s.At != nil && s.Size.(kir.Index).Is(0) {
			return s
		}
	}
	return nil
}

// placeShared leaves workgroup memory as static arrays if it can. They cannot exceed 48 KB, nor make a
// launch ask for more than that.
func (u *unit) placeShared(op *ir.Op, k *kir.Kernel) {
	dynamic, places, end := dynamicSharedOf(k), map[*kir.Allocate]int64{}, int64(0)
	for stmt := range k.Body.All() {
		if s, ok := stmt.(*kir.Allocate); ok && s.Buffer.Space == kir.Shared && s != dynamic {
			count, _ := kir.Constant(s.Size)
			places[s] = roundedUp(end, max(sharedAlignment, s.Buffer.Alignment))
			end = places[s] + count*s.Buffer.Elem.Bytes()
			u.checkSharedBytes(op, kir.Fixed(end))
		}
	}
	if dynamic == nil && end <= schedule.Tuning.StaticSharedBytes {
		return
	}
	if k.SharedBytes = kir.Fixed(end); dynamic != nil {
		k.SharedBytes = kir.Fixed(roundedUp(end, kir.MaxViewAlignment))
		dynamic.At = k.SharedBytes
	}
	for s, at := range places {
		s.At = kir.Fixed(at)
	}
}

func roundedUp(n, multiple int64) int64 { return (n + multiple - 1) / multiple * multiple }

func (u *unit) checkSharedBytes(op *ir.Op, bytes kir.Index) {
	n, _ := bytes.Constant()
	if fault := u.target.SharedFault(n); fault != "" {
		refuse(op, "%s", fault)
	}
}

// dynamicSharedBytes returns what a gpu.launch or gpu.launch_func asks for.
func (f *frame) dynamicSharedBytes(op *ir.Op) kir.Index {
	v := op.Input("dynamicSharedMemorySize")
	if v == nil {
		return kir.Index{}
	}
	if n, fixed := kir.Constant(f.scalar(v)); fixed {
		if n < 0 {
			refuse(op, "its dynamic_shared_memory_size is negative")
		}
		return kir.Fixed(n)
	}
	f.require(op, kir.Ge.Of(f.scalar(v), kir.Int(kir.I32, 0)))
	bytes := f.let(op, "shared_bytes", kir.I64, kir.Convert.To(kir.I64, f.scalar(v)))
	bytes.Natural = true
	return bytes.Index()
}
