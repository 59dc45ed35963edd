package sketch

import (
	"fmt"

	"irls/internal/hazard/probe"
	"irls/internal/ir"
	"irls/internal/kir"
)

// A memory is a memref, or only the sizes of a tensor. Its Buffer is nil if it is not known.
type memory struct {
	kir.View
	base     kir.Index  // the bytes from the start of the buffer to where Offset counts from
	elem     int64      // the bytes of an element; 0 if they are not known
	capacity *kir.Index // the bytes from base to the end of the allocation, if they are known
	adrift   bool       // Offset counts from the first element of an argument, whose own offset is not known
}

func init() {
	addRule((*frame).allocate, "memref.alloc", "memref.alloca", "gpu.alloc", "tir.nd_mem_alloc_with_scope")
	addRule((*frame).free, "memref.dealloc", "gpu.dealloc")
	addRule((*frame).realloc, "memref.realloc")
	addRule((*frame).global, "memref.get_global")
	addRule((*frame).dim, "memref.dim", "tensor.dim")
	addRule(func(f *frame, op *ir.Op) {
		f.values[op.Out(0)] = value{memory: f.sized(op, nil, op.Ins())}
	}, "tensor.empty")
}

// ElementBytes returns the size of an element in memory, or 0 if it is packed or not known.
func ElementBytes(t *ir.Type) int64 {
	switch {
	case t == ir.I1:
		return 1
	case t.IsScalar() && t.Width >= 8 && t.Width&(t.Width-1) == 0:
		return int64(t.Width) / 8
	case t.Kind == ir.ComplexKind:
		return 2 * ElementBytes(t.Elem)
	case t.IsVector() && t.Scalable == nil && t.Elem != ir.I1:
		if n, _ := t.Elements(); n&(n-1) == 0 && n <= 1<<20 {
			return n * ElementBytes(t.Elem)
		}
	}
	return 0
}

// spaceOf takes a space that it does not know as private to a thread, where there are no races and no warps.
func spaceOf(t *ir.Type) kir.Space {
	number, _ := t.Space.(ir.Int)
	name, _ := t.Space.(ir.Enum)
	switch {
	case t.Space == nil || number.Value == 1 || name.Value == "global":
		return kir.Global
	case number.Value == 3 || name.Value == "workgroup":
		return kir.Shared
	}
	return kir.Local
}

func newBuffer(v *ir.Value) *kir.Buffer {
	return &kir.Buffer{Name: v.Name(), Elem: kir.I8, Space: spaceOf(v.Type())}
}

// memoryOf lays a type over a buffer, from the first element on. open gives the sizes that the type lacks.
func (f *frame) memoryOf(t *ir.Type, buffer *kir.Buffer, open func(dim int) kir.Index) *memory {
	m := &memory{View: kir.View{Buffer: buffer, Sizes: fixed(t.Shape)}}
	for dim, size := range t.Shape {
		if size == ir.Dynamic {
			m.Sizes[dim] = open(dim)
		}
	}
	if !t.IsMemRef() {
		return m
	}
	m.elem, m.Strides = ElementBytes(t.Elem), make([]kir.Index, t.Rank())
	layout, strided := t.Strides()
	pitch := kir.Fixed(1)
	for dim := t.Rank() - 1; dim >= 0; dim-- {
		switch {
		case strided && layout.Strides[dim] != ir.Dynamic:
			m.Strides[dim] = kir.Fixed(layout.Strides[dim])
		case t.Layout == nil && !t.HasUnknownLayout():
			m.Strides[dim] = f.let(probe.Pitch.Of(pitch)).Index()
		default:
			m.Strides[dim] = unknown()
		}
		pitch = m.Strides[dim].Times(m.Sizes[dim])
	}
	if t.Unranked || !strided {
		m.Offset = unknown()
	} else if layout.Offset != ir.Dynamic {
		m.Offset = kir.Fixed(layout.Offset)
	} else if buffer != nil { // Where it starts does not matter, until a view counts from elsewhere.
		m.adrift = true
	}
	return m
}

// inPrologue runs a sketch whose code must come before all else.
func (f *frame) inPrologue(sketch func()) {
	code := f.into(sketch)
	f.prologue.Add(code...)
}

// argument returns what a function gets from callers that are not seen.
func (f *frame) argument(v *ir.Value, suppose bool) (result value) {
	t := v.Type()
	switch integer := integerTypes[t]; {
	case integer != 0 && suppose && integer != kir.I8:
		return value{number: f.supposed(v.Name(), integer)}
	case integer != 0:
		return value{number: undefined(integer)}
	case !t.IsShaped():
		return value{}
	}
	var buffer *kir.Buffer
	if t.IsMemRef() {
		buffer = newBuffer(v)
	}
	f.inPrologue(func() {
		result.memory = f.memoryOf(t, buffer, func(dim int) kir.Index {
			if !suppose {
				return unknown()
			} else if t.Rank() == 1 {
				return f.supposed("the size of "+v.Name(), kir.I64).Index()
			}
			return f.supposed(fmt.Sprintf("size %d of %s", dim, v.Name()), kir.I64).Index()
		})
	})
	return result
}

// adopt gives a memref of unknown origin a buffer of its own. In a kernel each thread might have another.
func (f *frame) adopt(v *ir.Value) {
	if v.Type().IsMemRef() && f.kernel == nil {
		buffer := newBuffer(v)
		f.add(&probe.Allocate{Buffer: buffer, Written: true})
		f.values[v] = value{memory: f.memoryOf(v.Type(), buffer, func(int) kir.Index { return unknown() })}
	}
}

// memory returns a memref or tensor.
func (f *frame) memory(v *ir.Value) *memory {
	if m := f.value(v).memory; m != nil {
		return m
	}
	return &memory{}
}

// sized returns the first result of an op, whose dynamic sizes are some operands.
func (f *frame) sized(op *ir.Op, buffer *kir.Buffer, sizes []*ir.Value) *memory {
	return f.memoryOf(op.Results[0].Type, buffer, func(int) kir.Index {
		if len(sizes) == 0 {
			return unknown()
		}
		size := f.index(sizes[0])
		sizes = sizes[1:]
		return size
	})
}

func (f *frame) allocate(op *ir.Op) {
	sizes := op.Ins()
	if ir.DialectOf(op.Name) != "tir" {
		sizes = op.Inputs("dynamicSizes")
	}
	buffer := newBuffer(op.Out(0))
	if f.fresh(op, op.Out(0), f.sized(op, buffer, sizes), false); op.Name == "memref.alloca" {
		f.stack[buffer] = op
	}
}

// unwind ends the memory that a function or a memref.alloca_scope has on its stack, and yet hands out.
func (f *frame) unwind(terminator *ir.Op) {
	if terminator.Name != "func.return" && terminator.Name != "memref.alloca_scope.return" {
		return
	}
	for _, buffer := range f.buffersOf(terminator) {
		if made := f.stack[buffer]; made != nil && made.Within(terminator.Parent) != nil {
			f.end(terminator, made.Out(0), buffer)
		}
	}
}

// fresh gives v new memory, which exported CUDA aligns for any access.
func (f *frame) fresh(op *ir.Op, v *ir.Value, m *memory, written bool) {
	t, buffer := v.Type(), m.Buffer
	if f.kernel != nil && buffer.Space == kir.Global {
		buffer.Space = kir.Local
	}
	if buffer.Alignment = max(op.Int("alignment"), kir.MaxViewAlignment); buffer.Space == kir.Global {
		buffer.Provenance = kir.Allocated
	}
	if t.Layout == nil && m.elem > 0 {
		m.capacity = new(kir.Product(m.Sizes).Scaled(m.elem))
	}
	if count, static := t.Elements(); static && f.kernel != nil && buffer.Space == kir.Shared {
		bytes := min(count, 1<<40) * min(m.elem, 1<<10)
		f.kernel.SharedBytes = (f.kernel.SharedBytes+kir.MaxVectorBytes-1)/kir.MaxVectorBytes*kir.MaxVectorBytes + bytes
	}
	s := &probe.Allocate{Node: f.node(op, v), Buffer: buffer, Written: true}
	if f.add(s); !written && m.elem > 0 && mayBeRead(v) {
		f.watched[buffer] = s
	}
	if f.values[v] = (value{memory: m}); m.capacity != nil {
		s.Bytes = *m.capacity
	}
}

func (f *frame) free(op *ir.Op) {
	v := op.In(0)
	if op.Name == "gpu.dealloc" {
		v = op.Input("memref")
	}
	if buffer := f.memory(v).Buffer; buffer != nil {
		f.end(op, v, buffer)
	}
}

func (f *frame) end(op *ir.Op, v *ir.Value, buffer *kir.Buffer) {
	f.add(&probe.Free{Node: f.node(op, v), Name: v.Name(), Buffer: buffer, Stack: op.Has(ir.Terminator)})
	f.watched[buffer], f.worth = nil, true
}

// realloc ends the old memory, which it may have moved.
func (f *frame) realloc(op *ir.Op) {
	f.free(op)
	f.fresh(op, op.Out(0), f.sized(op, newBuffer(op.Out(0)), op.Inputs("dynamicResultSize")), true)
}

func (f *frame) global(op *ir.Op) {
	v, global := op.Out(0), f.lookup(op, "name")
	if global == nil {
		f.adopt(v)
		return
	}
	if f.globals[global] == nil {
		if f.globals == nil {
			f.globals = map[*ir.Op]*memory{}
		}
		m := f.sized(op, newBuffer(v), nil)
		if f.globals[global] = m; f.kernel != nil && m.Buffer.Space == kir.Shared {
			f.see(global)
			f.inPrologue(func() { f.fresh(op, v, m, true) }) // A function that is not followed may write it.
		}
	}
	f.values[v] = value{memory: f.globals[global]}
}

func (f *frame) dim(op *ir.Op) {
	sizes := f.memory(op.In(0)).Sizes
	if dim, ok := f.index(op.In(1)).Constant(); ok && 0 <= dim && dim < int64(len(sizes)) {
		f.define(op.Out(0), sizes[dim])
	}
}

// sizeLikeOutputs gives the tensors that a structured op makes the sizes of its outputs.
func (f *frame) sizeLikeOutputs(op *ir.Op) {
	for i, result := range op.Results {
		if output := len(op.Uses) - len(op.Results) + i; !result.Type.IsStatic() && output >= 0 {
			f.values[op.Out(i)] = f.value(op.In(output))
		}
	}
}
