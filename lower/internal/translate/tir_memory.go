package translate

import (
	"irls/internal/ir"
	"irls/internal/kir"
	"irls/internal/tvm"
)

// The rules for the tir dialect's pointers.
func init() {
	onMemory := map[string]rule{
		"tir.address_of":              {(*frame).elementAddress, passive, buffers},
		"tir.tvm_access_ptr":          {(*frame).accessPointer, passive, buffers},
		"tir.prefetch":                {(*frame).prefetchPointer, passive, buffers},
		"tir.atomic_add":              {(*frame).atomicAdd, wall, buffers},
		"tir.mem_copy":                {(*frame).copyBytes, wall, buffers},
		"tir.nd_mem_alloc_with_scope": {(*frame).allocateForBlock, passive, onHost},
	}
	for name := range onMemory {
		takesNestedVectors = append(takesNestedVectors, name)
	}
	addRules(onMemory)
}

func (f *frame) elementAddress(op *ir.Op) {
	f.takeAddress(op, addressOf(f.memory(op.In(0)).At(f.indices(op.Inputs("indices")))))
}

func (f *frame) accessPointer(op *ir.Op) {
	f.takeAddress(op, f.offsetAddress(op.Input("buf"), op.Input("off")))
}

func (f *frame) takeAddress(op *ir.Op, address *kir.Address) {
	if made := allocationOf(op.In(0)); made != nil && (made.Op.Name == "memref.alloca" || f.place != onHost) && leavesBlockOf(op.Out(0), made.Op, map[*ir.Value]bool{}) {
		refuse(op, "%s leaves the block of %s, and that memory would not last; allocate it at the start of the function or kernel", op.Out(0).Name(), made.Name())
	}
	f.defineHandle(op.Out(0), address)
}

// leavesBlockOf reports whether a terminator hands a handle, or one that is made of it, out of the
// block that holds an allocation. In C++ that ends the memory, even where MLIR keeps it.
func leavesBlockOf(handle *ir.Value, allocation *ir.Op, seen map[*ir.Value]bool) bool {
	owner := allocation.Owner()
	if seen[handle] || (owner.Name == "func.func" || isDeviceBody(owner)) && allocation.Block == allocation.Parent.Entry() {
		return false
	}
	seen[handle] = true
	for use := range handle.Uses() {
		next := use.Op
		if next.Has(ir.Terminator) {
			if next.Parent == allocation.Parent {
				return true
			}
			next = next.Owner()
		}
		for i, result := range next.Results {
			if (isHandle(result.Type) || result.Type.IsMemRef()) && leavesBlockOf(next.Out(i), allocation, seen) {
				return true
			}
		}
	}
	return false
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
	ownElem := func(v *ir.Value) kir.Type {
		if address := f.knownAddress(v); address != nil {
			return address.Buffer.Elem
		}
		return kir.I8
	}
	dst, src := op.Input("dst"), op.Input("src")
	if f.place != onHost || f.isHostsOwn(dst) && f.isHostsOwn(src) {
		f.add(&kir.CopyBytes{Origin: f.origin(op), To: f.pointee(op, dst, ownElem(dst)), Source: f.pointee(op, src, ownElem(src)), Bytes: bytes})
		return
	}
	elem := ownElem(dst)
	if n, fixed := bytes.Constant(); !fixed || n%elem.Bytes() != 0 || elem != ownElem(src) {
		elem = kir.I8
	}
	to, from := f.pointee(op, dst, elem), f.pointee(op, src, elem)
	f.add(&kir.Copy{Origin: f.origin(op), To: to, Source: from, Count: bytes.Over(kir.Fixed(elem.Bytes()))})
	if mayBeHostMemory(from.Buffer) && !mayBeHostMemory(to.Buffer) { // A pass waits for any copy to such memory.
		f.add(&kir.StreamSync{Origin: f.origin(op)})
	}
}

// allocateForBlock never takes a slice of the workspace: running out of memory must fail here.
func (f *frame) allocateForBlock(op *ir.Op) {
	v := op.Out(0)
	elem, sizes := f.storageOf(op, "sizes")
	buffer := &kir.Buffer{Name: nameOf(v), Elem: elem, Provenance: kir.Allocated}
	f.add(&kir.Allocate{Origin: f.origin(op), Buffer: buffer, Size: kir.Product(sizes), Lifetime: kir.Scoped, Separate: true})
	f.values[v] = value{memref: kir.RowMajor(buffer, sizes)}
}
