package translate

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/internal/tvm"
)

// A !tir.handle is a scalar of type [kir.Pointer]. One that is made of an address remembers it, so
// that what uses it directly names the buffer, and keeps all that is known of that.

func isHandle(t *ir.Type) bool { return t == tvm.Handle }

// takesAddress reports whether op gives a handle into its first operand.
func takesAddress(op *ir.Op) bool {
	return op.Sound() && (op.Name == "tir.address_of" || op.Name == "tir.tvm_access_ptr")
}

// usesUntracedHandle reports whether op, in a loop, may reach memory that the loop does not name as a memref.
func usesUntracedHandle(op, loop *ir.Op) bool {
	return slices.ContainsFunc(op.Ins(), func(v *ir.Value) bool {
		return v != nil && isHandle(typeOf(v)) && (!takesAddress(v.Op) || !isInside(v.Op, loop))
	})
}

// defineHandle makes v the handle of an address.
func (f *frame) defineHandle(v *ir.Value, address *kir.Address) {
	f.values[v] = value{scalar: f.expose(v.Op, nameOf(v), address)}
}

func (f *frame) expose(op *ir.Op, name string, address *kir.Address) *kir.Var {
	alignForAnyUse(address.Buffer)
	pointer := &kir.Var{Name: name, Of: kir.Pointer, Value: address}
	f.add(&kir.Expose{Origin: f.origin(op), Var: pointer, Address: address})
	return pointer
}

// handle returns a handle or a memref as an untyped pointer, for code that irls cannot see into.
func (f *frame) handle(op *ir.Op, v *ir.Value) kir.Expr {
	if isHandle(typeOf(v)) {
		return f.scalar(v)
	}
	return f.expose(op, nameOf(v)+"_address", f.memory(v).Start())
}

// knownAddress returns where a memref starts or a handle points, or nil for a handle that is only trusted.
func (f *frame) knownAddress(v *ir.Value) *kir.Address {
	if !isHandle(typeOf(v)) {
		return f.memory(v).Start()
	}
	var address *kir.Address
	if pointer, ok := f.scalar(v).(*kir.Var); ok {
		address, _ = pointer.Value.(*kir.Address)
	}
	return address
}

// pointee returns what a handle or a memref points to, as elements of some type. A handle of
// unknown origin gives a borrowed Global buffer: a generic pointer, which reaches any space.
func (f *frame) pointee(op *ir.Op, v *ir.Value, elem kir.Type) *kir.Address {
	name := nameOf(v) + "_" + elem.String()
	switch address := f.knownAddress(v); {
	case address == nil && f.place == onHost && f.isHostsOwn(v):
		return &kir.Address{Buffer: f.follow(op, name, f.scalar(v), elem, kir.Local)}
	case address == nil:
		return &kir.Address{Buffer: f.follow(op, name, f.scalar(v), elem, kir.Global)}
	case address.Buffer.Elem != elem:
		return &kir.Address{Buffer: f.recastAs(op, name, elem, address)}
	default:
		return address
	}
}

// isHostsOwn reports whether a handle or a memref of the host's is known to be a string, or on its stack.
func (f *frame) isHostsOwn(v *ir.Value) bool {
	if address := f.knownAddress(v); address != nil {
		return address.Buffer.Space == kir.Local
	}
	_, isText := f.scalar(v).(kir.String)
	return isText || f.stacked[f.scalar(v)] != nil
}

// follow returns a buffer over the memory that an untyped pointer is trusted to point to.
func (f *frame) follow(op *ir.Op, name string, pointer kir.Expr, elem kir.Type, space kir.Space) *kir.Buffer {
	buffer := &kir.Buffer{Name: name, Elem: elem, Space: space, Borrowed: true}
	f.add(&kir.Follow{Origin: f.origin(op), Buffer: buffer, Pointer: pointer})
	return buffer
}

// defineMemRefAt makes v a row-major memref over what a handle points to.
func (f *frame) defineMemRefAt(v, handle *ir.Value, sizes []kir.Index) {
	var buffer *kir.Buffer
	if address := f.knownAddress(handle); address != nil {
		buffer = f.recast(v, address)
	} else {
		space, _ := spaceOf(typeOf(v))
		buffer = f.follow(v.Op, nameOf(v), f.scalar(handle), elemType(v), space)
	}
	f.values[v] = value{memref: kir.RowMajor(buffer, sizes)}
}

// offsetAddress returns the address that lies some elements past the start of a memref.
func (f *frame) offsetAddress(memref, offset *ir.Value) *kir.Address {
	view, elements := f.memory(memref), f.signedIndex(offset)
	if t := typeOf(memref); holdsVectors(t) {
		elements = elements.Scaled(lanesIn(t.Elem.Shape))
	}
	return &kir.Address{Buffer: view.Buffer, Offset: view.Offset.Plus(elements)}
}

// signedIndex is [frame.index] for an integer of any width.
func (f *frame) signedIndex(v *ir.Value) kir.Index {
	if variable, ok := f.scalar(v).(*kir.Var); ok && variable.Of != kir.I64 {
		return f.let(v.Op, nameOf(v)+"_wide", kir.I64, kir.Convert.To(kir.I64, variable)).Index()
	}
	return f.index(v)
}

// mayTouchHostMemory reports whether a loop of the host's uses a memref that a kernel may be unable to reach.
func (f *frame) mayTouchHostMemory(loop *ir.Op) bool {
	for op := range loop.Walk() {
		for _, v := range op.Ins() {
			if v != nil && typeOf(v).IsMemRef() && !isInside(v.Op, loop) && mayBeHostMemory(f.memory(v).Buffer) {
				return true
			}
		}
	}
	return false
}

func mayBeHostMemory(buffer *kir.Buffer) bool {
	return buffer.Root().Borrowed || buffer.Space == kir.Local
}
