package cudagen

import (
	"cmp"
	"fmt"
	"strconv"

	"irls/internal/kir"
)

func init() {
	spelledBy((*printer).declareStructs)
	spelledBy((*printer).getField)
	spelledBy((*printer).setField)
	spelledBy((*printer).describeTensor)
}

// memberTypes gives the C type of each member that is not that of the kir value in it.
var memberTypes = map[string]string{
	"shape": "int64_t *", "strides": "int64_t *", "byte_offset": "uint64_t", "device.device_type": "DLDeviceType",
	"dtype.code": "uint8_t", "dtype.bits": "uint8_t", "dtype.lanes": "uint16_t",
}

var (
	deviceNames = map[int64]string{1: "kDLCPU", 2: "kDLCUDA", 3: "kDLCUDAHost", 13: "kDLCUDAManaged"}
	dtypeNames  = map[int]string{0: "kDLInt", 1: "kDLUInt", 2: "kDLFloat", 3: "kDLOpaqueHandle", 4: "kDLBfloat"}
)

// declareStructs gives the variable's name to the array, which is spelled without its type wherever that is not wanted.
func (p *printer) declareStructs(s *kir.Structs) {
	p.helper(tvmTypes)
	name, storage := p.name(s.Var), "[[maybe_unused]]"
	if s.Lasting {
		storage += " static"
	}
	p.linef(&s.Origin, "%s %s %s[%d] = {};", storage, s.Of, name, s.Count)
	p.structs[s.Var], p.halves[s.Var] = s.Of, call("static_cast<void *>", name).text
}

// typedPointer spells an untyped pointer as one to structs.
func (p *printer) typedPointer(pointer kir.Expr, of kir.Struct) string {
	p.helper(tvmTypes)
	if v, ok := pointer.(*kir.Var); ok && p.structs[v] == of {
		return p.names.Of(v, "")
	}
	return call("static_cast<"+string(of)+" *>", p.expr(pointer)).text
}

// plainPointer spells a pointer where C++ converts any to void *.
func (p *printer) plainPointer(pointer kir.Expr) string {
	if v, ok := pointer.(*kir.Var); ok && p.structs[v] != "" {
		return p.names.Of(v, "")
	}
	return p.expr(pointer)
}

func (p *printer) field(f kir.Field) string {
	item := p.typedPointer(f.Array, f.Of) + "[" + p.expr(f.Item) + "]"
	if f.Member == "" {
		return "&" + item
	}
	return item + "." + f.Member
}

func (p *printer) getField(s *kir.GetField) {
	p.linef(&s.Origin, "%s = %s;", p.declareConst(s.Var), p.field(s.Field))
}

func (p *printer) setField(s *kir.SetField) {
	p.linef(&s.Origin, "%s = %s;", p.field(s.Field), p.asMember(s.Member, s.Value))
}

func (p *printer) asMember(member string, value kir.Expr) string {
	n, fixed := kir.Constant(value)
	plain := fixed && n >= 0 && member != "device.device_type"
	if t := memberTypes[member]; t != "" && !plain && kir.BufferOf(value) == nil {
		return call("static_cast<"+t+">", p.expr(value)).text
	}
	return p.plainPointer(value)
}

func (p *printer) deviceOf(s *kir.Describe) string {
	if s.Device == nil {
		return call(p.helper("device_holding"), p.plainPointer(s.Data)).text
	}
	return fmt.Sprintf("{DLDeviceType(%s), %d}", cmp.Or(deviceNames[s.Device.Type], fmt.Sprint(s.Device.Type)), s.Device.ID)
}

func (p *printer) describeTensor(s *kir.Describe) {
	dtype := fmt.Sprintf("{%s, %d, %d}", cmp.Or(dtypeNames[s.DType.Code], strconv.Itoa(s.DType.Code)), s.DType.Bits, s.DType.Lanes)
	p.braced(&s.Origin, "*"+p.typedPointer(s.Tensor, kir.DLTensor), []string{
		p.plainPointer(s.Data), p.deviceOf(s), fmt.Sprint(s.Rank), dtype,
		p.asMember("shape", s.Shape), p.asMember("strides", s.Strides), p.asMember("byte_offset", s.ByteOffset),
	})
}
