package translate

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/internal/tvm"
)

func init() {
	addRules(map[string]rule{
		"tir.tvm_stack_alloca":     {(*frame).stackAlloca, passive, onHost},
		"tir.tvm_stack_make_shape": {(*frame).makeShape, passive, onHost},
		"tir.tvm_stack_make_array": {(*frame).makeArray, wall, onHost},
		"tir.tvm_static_handle":    {(*frame).staticHandle, passive, onHost},
		"tir.tvm_struct_get":       {(*frame).structGet, wall, buffers | inStage},
		"tir.tvm_struct_set":       {(*frame).structSet, wall, buffers},
	})
}

// isAtTop reports whether what op declares in place lasts until the function returns.
func (f *frame) isAtTop(op *ir.Op) bool { return op.Block == f.op.Regions[0].Entry() }

// onStack adds the declaration of some of the host's own memory, at the top of the function if op is not there.
func (f *frame) onStack(op *ir.Op, memory any, declaration kir.Stmt) {
	if f.stacked[memory] = op; f.isAtTop(op) {
		f.add(declaration)
	} else {
		f.stack.Add(declaration)
	}
}

// stackArray returns an array that lasts until the function returns. Values, if there are any, fill it.
func (f *frame) stackArray(op *ir.Op, name string, elem kir.Type, count int64, values []kir.Index) *kir.Buffer {
	array := &kir.Array{Origin: f.origin(op), Buffer: &kir.Buffer{Name: name, Elem: elem, Space: kir.Local}, Size: max(count, 1)}
	if f.onStack(op, array.Buffer, array); f.isAtTop(op) {
		array.Values = asExprs(values)
		return array.Buffer
	}
	for i, value := range values {
		f.add(&kir.Assign{Origin: f.origin(op), To: &kir.Element{Buffer: array.Buffer, Offset: kir.Fixed(int64(i))}, Value: value})
	}
	return array.Buffer
}

func (f *frame) stackStructs(op *ir.Op, name string, of kir.Struct, count int64) *kir.Structs {
	structs := &kir.Structs{Origin: f.origin(op), Var: &kir.Var{Name: name, Of: kir.Pointer}, Of: of, Count: max(count, 1)}
	f.onStack(op, structs.Var, structs)
	return structs
}

func (f *frame) stackAlloca(op *ir.Op) {
	v, count := op.Out(0), op.Int("num")
	if of, ok := map[string]kir.Struct{"arg_value": kir.TVMValue, "array": kir.DLTensor}[op.Text("kind")]; ok {
		f.values[v] = value{scalar: f.stackStructs(op, nameOf(v), of, count).Var}
		return
	}
	elem := map[string]kir.Type{"shape": kir.I64, "arg_tcode": kir.I32}[op.Text("kind")]
	if isHandle(typeOf(v)) {
		f.defineHandle(v, &kir.Address{Buffer: f.stackArray(op, nameOf(v)+"_slots", elem, count, nil)})
	} else {
		f.values[v] = value{memref: kir.RowMajor(f.stackArray(op, nameOf(v), elem, count, nil), []kir.Index{kir.Fixed(count)})}
	}
}

func (f *frame) makeShape(op *ir.Op) {
	var sizes []kir.Index
	for _, v := range op.Ins() {
		sizes = append(sizes, f.signedIndex(v))
	}
	f.defineHandle(op.Out(0), f.extentArray(op, nameOf(op.Out(0))+"_slots", sizes))
}

// extentArray returns an array that holds a shape or strides.
func (f *frame) extentArray(op *ir.Op, name string, numbers []kir.Index) *kir.Address {
	return &kir.Address{Buffer: f.stackArray(op, name, kir.I64, int64(len(numbers)), numbers)}
}

func (f *frame) staticHandle(op *ir.Op) {
	slot := f.stackStructs(op, nameOf(op.Out(0)), kir.TVMValue, 1)
	slot.Lasting, f.values[op.Out(0)] = true, value{scalar: slot.Var}
}

func (f *frame) makeArray(op *ir.Op) {
	dtype, _ := tvm.DTypeOf(op.Attr("dtype").(ir.TypeAttr).Type)
	extents := func(v *ir.Value) kir.Expr {
		if address := f.knownAddress(v); address != nil && address.Buffer.Space == kir.Local && address.Buffer.Elem == kir.I64 {
			return address
		}
		return f.hostHandle(op, v)
	}
	s := &kir.Describe{
		Origin: f.origin(op), Tensor: f.stackStructs(op, nameOf(op.Out(0)), kir.DLTensor, 1).Var,
		Data: f.handle(op, op.Input("data")), Shape: extents(op.Input("shape")), Strides: extents(op.Input("strides")),
		ByteOffset: f.signedIndex(op.Input("elem_offset")).Scaled(dtype.Bytes()), Rank: op.Int("ndim"), DType: kir.DType(dtype),
		Device: &kir.Device{Type: tvm.IntOr(op.Stmt, "device_type", cudaDevice), ID: op.Int("device_id")},
	}
	f.add(s)
	f.values[op.Out(0)] = value{scalar: s.Tensor}
}

// cudaDevice is DLPack's number for a GPU.
const cudaDevice = 2

// tensorOf returns a DLTensor for a memref. Its data is the first element, as many callees ignore byte_offset.
func (f *frame) tensorOf(op *ir.Op, v *ir.Value) kir.Expr {
	view, name := f.memory(v), nameOf(v)
	dtype, _ := tvm.DTypeOf(typeOf(v).Elem)
	sizes := view.Sizes[:len(typeOf(v).Shape)] // A memref of vectors has one more axis, and no gaps.
	s := &kir.Describe{
		Origin: f.origin(op), Data: f.handle(op, v), Shape: f.extentArray(op, name+"_shape", sizes), Strides: kir.Null,
		ByteOffset: kir.Index{}, Rank: int64(len(sizes)), DType: kir.DType(dtype),
	}
	if !slices.EqualFunc(view.Strides, kir.RowMajor(nil, view.Sizes).Strides, kir.Index.Equal) {
		s.Strides = f.extentArray(op, name+"_strides", view.Strides)
	}
	s.Tensor = f.stackStructs(op, name+"_tensor", kir.DLTensor, 1).Var
	f.add(s)
	return s.Tensor
}

// hostHandle is [frame.handle] for memory that the host will touch through the pointer, and never by a copy.
func (f *frame) hostHandle(op *ir.Op, v *ir.Value) kir.Expr {
	if address := f.knownAddress(v); address != nil && f.exported[f.op] {
		if root := address.Buffer.Root(); root.Provenance == kir.Argument && root.Static == nil {
			refuse(op, "the host must touch %s itself, but a launcher's argument is device memory; copy it to a memref.alloca, or take a !tir.handle", v.Name())
		}
	}
	return f.handle(op, v)
}

// valueMembers gives the member of a TVMValue that holds each type.
var valueMembers = map[kir.Type]string{kir.I64: "v_int64", kir.F64: "v_float64", kir.Pointer: "v_handle"}

// field returns what op names, for a value.
func (f *frame) field(op *ir.Op, v *ir.Value) kir.Field {
	named, structs := tvm.FieldOf(op.Attr("field")), op.Input("structs")
	field := kir.Field{Of: kir.DLTensor, Array: f.scalar(structs), Item: f.signedIndex(op.Input("index")), Member: named.Member}
	if named == tvm.ValueContent {
		field.Of, field.Member = kir.TVMValue, valueMembers[elemType(v)]
	}
	if f.place == onHost {
		field.Array, field.Private = f.hostHandle(op, structs), f.isHostStruct(structs)
	}
	return field
}

// isHostStruct reports whether a handle points to structs on a stack, or to those that a packed function was given.
func (f *frame) isHostStruct(v *ir.Value) bool {
	isPackedArgument := func(v *ir.Value) bool {
		return tvm.IsPacked(f.op.Stmt) && v.IsArgument() && f.isAtTop(v.Op) && int(v.Index) < len(tvm.PackedType.Inputs)-1
	}
	if v.Op.Name == "tir.tvm_struct_get" && f.program.Valid(v.Op) {
		field := tvm.FieldOf(v.Op.Attr("field"))
		return field == tvm.ValueContent && isPackedArgument(v.Op.In(0)) || field == tvm.TensorAddress && f.stacked[f.scalar(v.Op.In(0))] != nil
	}
	return isPackedArgument(v) || f.stacked[f.scalar(v)] != nil
}

func (f *frame) structGet(op *ir.Op) {
	v := op.Out(0)
	s := &kir.GetField{Origin: f.origin(op), Field: f.field(op, v), Var: &kir.Var{Name: nameOf(v), Of: elemType(v)}}
	if f.stage != nil {
		f.stage.own[s.Var] = true
	}
	f.add(s)
	f.values[v] = value{scalar: s.Var}
}

func (f *frame) structSet(op *ir.Op) {
	v := op.Input("value")
	f.add(&kir.SetField{Origin: f.origin(op), Field: f.field(op, v), Value: f.scalar(v)})
}

// checkStackUses refuses the host's own memory where it would reach a kernel, or outlive its function.
func (u *unit) checkStackUses() {
	if len(u.stacked) == 0 {
		return
	}
	maker := func(pointer kir.Expr) *ir.Op {
		if buffer := kir.PointsInto(pointer); buffer != nil {
			return u.stacked[buffer.Root()]
		} else if v, ok := pointer.(*kir.Var); ok {
			return u.stacked[v]
		}
		return nil
	}
	needs := u.module.DeviceNeeds()
	for _, function := range u.module.Funcs {
		for stmt := range function.Body.All() {
			pointers, problem := needs[stmt], "line %d needs it in a kernel, which cannot reach that; use memref.alloc"
			if s, ok := stmt.(*kir.Return); ok {
				pointers, problem = s.Values, "line %d returns it, and that ends with the function"
			}
			for _, pointer := range pointers {
				if op := maker(pointer); op != nil {
					refuse(op, "this memory is on the host's stack, but "+problem, stmt.From().Line)
				}
			}
		}
	}
}
