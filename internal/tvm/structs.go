package tvm

import (
	"slices"

	"irls/internal/ir"
)

// The sizes of the structs that packed calls pass.
const (
	TensorBytes = 48
	ValueBytes  = 8
)

// A Field is what tvm_struct_get and tvm_struct_set can name.
type Field struct {
	Name   string
	Number int64
	Member string // in C; empty for the tensor's own address, and for a TVMValue, where the type chooses it
	End    int64  // in bytes from the start of the struct
	Types  []*ir.Type
}

func eitherSign(width int) []*ir.Type {
	return []*ir.Type{ir.Integer(width, ir.Signless), ir.Integer(width, ir.Unsigned)}
}

// The fields that are no member of a DLTensor.
var (
	TensorAddress = &Field{"kArrAddr", 0, "", TensorBytes, []*ir.Type{Handle}}
	ValueContent  = &Field{"kTVMValueContent", 12, "", ValueBytes, []*ir.Type{ir.I64, ir.F64, Handle}}
)

// Fields lists them all.
var Fields = []*Field{
	TensorAddress,
	{"kArrData", 1, "data", 8, []*ir.Type{Handle}},
	{"kArrShape", 2, "shape", 32, []*ir.Type{Handle}},
	{"kArrStrides", 3, "strides", 40, []*ir.Type{Handle}},
	{"kArrNDim", 4, "ndim", 20, []*ir.Type{ir.I32}},
	{"kArrTypeCode", 5, "dtype.code", 21, eitherSign(8)},
	{"kArrTypeBits", 6, "dtype.bits", 22, eitherSign(8)},
	{"kArrTypeLanes", 7, "dtype.lanes", 24, eitherSign(16)},
	{"kArrByteOffset", 8, "byte_offset", 48, eitherSign(64)},
	{"kArrDeviceId", 9, "device.device_id", 16, []*ir.Type{ir.I32}},
	{"kArrDeviceType", 10, "device.device_type", 12, []*ir.Type{ir.I32}},
	ValueContent,
}

// FieldOf returns the field that an attribute names or numbers, or nil.
func FieldOf(a ir.Attr) *Field {
	name, _ := a.(ir.String)
	number, numbered := a.(ir.Int)
	for _, field := range Fields {
		if field.Name == string(name) || numbered && number.Type != ir.I1 && number.Wide == nil && field.Number == number.Value {
			return field
		}
	}
	return nil
}

// IsPacked reports whether an op is a function with TVM's C signature.
func IsPacked(op *ir.Stmt) bool { return op.Name == "func.func" && op.Attr("tir.packed") != nil }

// PackedType is the type of each such function.
var PackedType = ir.Function([]*ir.Type{Handle, Handle, ir.I32, Handle, Handle, Handle}, []*ir.Type{ir.I32})

// GivesTensor reports whether the result of an op is packed as a DLTensor.
func GivesTensor(op *ir.Stmt) bool {
	return op.Name == "tir.tvm_stack_make_array" || op.Name == "tir.tvm_struct_get" && FieldOf(op.Attr("field")) == TensorAddress
}

// A DType is DLPack's name for a type.
type DType struct{ Code, Bits, Lanes int }

// smallFloats have the codes from firstSmallFloat on.
var smallFloats = []string{
	"f8E3M4", "f8E4M3", "f8E4M3B11FNUZ", "f8E4M3FN", "f8E4M3FNUZ", "f8E5M2", "f8E5M2FNUZ", "f8E8M0FNU", "f6E2M3FN", "f6E3M2FN", "f4E2M1FN",
}

const (
	signedCode, unsignedCode, floatCode, handleCode, bfloatCode = 0, 1, 2, 3, 4
	firstSmallFloat                                             = 7
)

// DTypeOf returns the name of a scalar, a handle or a vector of one fixed size, or false if DLPack has none.
func DTypeOf(t *ir.Type) (DType, bool) {
	elem := t.ElemOrSelf()
	d := DType{Bits: elem.Width, Lanes: 1}
	if t.IsVector() {
		d.Lanes = int(min(t.Shape[0], 1<<16))
	}
	switch small := slices.Index(smallFloats, elem.String()); {
	case elem == Handle:
		d.Code, d.Bits = handleCode, 64
	case elem.Signedness == ir.Unsigned || elem.IsInteger() && elem.Width == 1:
		d.Code = unsignedCode
	case elem.IsInteger() || elem.IsIndex():
		d.Code = signedCode
	case elem == ir.BF16:
		d.Code = bfloatCode
	case small >= 0:
		d.Code = firstSmallFloat + small
	case slices.Contains([]string{"f16", "f32", "f64", "f128"}, elem.String()):
		d.Code = floatCode
	default:
		return d, false
	}
	return d, 0 < d.Bits && d.Bits < 1<<8 && d.Lanes < 1<<16
}

// Bytes returns the room that one element takes in a DLTensor.
func (d DType) Bytes() int64 { return (int64(d.Bits)*int64(d.Lanes) + 7) / 8 }

// ParameterPrefix starts the C name of a model parameter that another file defines.
const ParameterPrefix = "__tvm_param__"
