package translate

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/internal/tvm"
)

// The rules for the tir dialect's pointers.
func init() {
	more := map[string]rule{
		"tir.address_of":     {(*frame).addressOf, passive, buffers},
		"tir.tvm_access_ptr": {(*frame).accessPointer, passive, buffers},
		"tir.prefetch":       {(*frame).prefetchPointer, passive, buffers},
		"tir.atomic_add":     {(*frame).atomicAdd, wall, buffers},
		"tir.mem_copy":       {(*frame).copyBytes, wall, buffers},
	}
	for name := range more {
		takesNestedVectors = append(takesNestedVectors, name)
	}
	addRules(more)
	rules["tir.nd_mem_alloc_with_scope"] = rule{(*frame).allocateForBlock, passive, onHost}
}

func (f *frame) addressOf(op *ir.Op) {
	f.defineHandle(op.Out(0), addressOf(f.memory(op.In(0)).At(f.indices(op.Inputs("indices")))))
}

func (f *frame) accessPointer(op *ir.Op) {
	f.defineHandle(op.Out(0), f.offsetAddress(op.Input("buf"), op.Input("off")))
}

func (f *frame) prefetchPointer(op *ir.Op) {
	if tvm.IntOr(op.Stmt, "cache", 1) == 0 {
		return // No instruction fetches code.
	}
	s := &kir.Prefetch{Origin: f.origin(op), Write: op.Int("rw") == 1, Locality: tvm.IntOr(op.Stmt, "locality", kir.NearestCache)}
	if address := f.knownAddress(op.In(0)); address != nil {
		s.Pointer = address
	} else {
		s.Pointer = f.scalar(op.In(0))
	}
	f.addPrefetch(s)
}

// prefetchElement translates memref.prefetch and affine.prefetch, in a kernel that the source has scheduled.
func (f *frame) prefetchElement(op *ir.Op) {
	if f.place == inLaunch && deviceBodyAround(op) != nil && op.Int("isDataCache") != 0 {
		address := addressOf(f.memory(op.In(0)).At(f.subscripts(op)))
		f.addPrefetch(&kir.Prefetch{Origin: f.origin(op), Pointer: address, Write: op.Int("isWrite") != 0, Locality: op.Int("localityHint")})
	}
}

func (f *frame) addPrefetch(s *kir.Prefetch) {
	if buffer := kir.BufferOf(s.Pointer); f.place == onHost || buffer == nil || buffer.Space < kir.Shared {
		f.add(s)
	}
}

func (f *frame) atomicAdd(op *ir.Op) {
	v, t, addend := op.Out(0), elemType(op.Out(0)), f.scalar(op.Input("v"))
	if f.place == onHost {
		s := &kir.HostAtomic{Origin: f.origin(op), Var: &kir.Var{Name: nameOf(v), Of: t}, Pointer: f.handle(op, op.In(0)), Value: addend}
		f.add(s)
		f.define(v, s.Var)
		return
	}
	address, kind := f.pointee(op, op.In(0), t), "addi"
	if t.IsFloat() {
		kind = "addf"
	}
	f.update(op, kind, &kir.Element{Buffer: address.Buffer, Offset: address.Offset}, addend)
}

func (f *frame) copyBytes(op *ir.Op) {
	bytes := f.signedIndex(op.Input("bytes"))
	if bytes.Is(0) {
		return
	}
	elemOf := func(v *ir.Value) kir.Type {
		if address := f.knownAddress(v); address != nil {
			return address.Buffer.Elem
		}
		return kir.I8
	}
	isLocal := func(v *ir.Value) bool {
		address := f.knownAddress(v)
		return address != nil && address.Buffer.Space == kir.Local
	}
	dst, src := op.Input("dst"), op.Input("src")
	if f.place != onHost || isLocal(dst) && isLocal(src) {
		f.add(&kir.CopyBytes{Origin: f.origin(op), To: f.pointee(op, dst, elemOf(dst)), Source: f.pointee(op, src, elemOf(src)), Bytes: bytes})
		return
	}
	elem := elemOf(dst)
	if n, fixed := bytes.Constant(); !fixed || n%elem.Bytes() != 0 || elem != elemOf(src) {
		elem = kir.I8
	}
	to, from := f.pointee(op, dst, elem), f.pointee(op, src, elem)
	f.add(&kir.Copy{Origin: f.origin(op), To: to, Source: from, Count: bytes.Over(kir.Fixed(elem.Bytes()))})
	if slices.ContainsFunc([]*kir.Buffer{to.Buffer, from.Buffer}, mayBeHostMemory) {
		f.add(&kir.StreamSync{Origin: f.origin(op)})
	}
}

// allocateForBlock never takes a slice of the workspace: running out of memory must fail here.
func (f *frame) allocateForBlock(op *ir.Op) {
	v := op.Out(0)
	buffer, sizes := &kir.Buffer{Name: nameOf(v), Elem: elemType(v), Provenance: kir.Allocated}, f.shapeOf(op, "sizes")
	f.add(&kir.Allocate{Origin: f.origin(op), Buffer: buffer, Size: kir.Product(sizes), Lifetime: kir.Scoped, Separate: true})
	f.values[v] = value{memref: kir.RowMajor(buffer, sizes)}
}
