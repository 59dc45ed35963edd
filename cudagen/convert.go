package cudagen

import (
	"strings"

	"irls/internal/kir"
)

var conversions = map[[2]kir.Type]string{
	{kir.F16, kir.F32}: "__half2float", {kir.BF16, kir.F32}: "__bfloat162float",
	{kir.F32, kir.F16}: "__float2half_rn", {kir.F32, kir.BF16}: "__float2bfloat16_rn",
	{kir.F64, kir.F16}: "__double2half", {kir.F64, kir.BF16}: "__double2bfloat16",
	{kir.I64, kir.F16}: "__ll2half_rn", {kir.I64, kir.BF16}: "__ll2bfloat16_rn",
}

var eightBitFormats = map[kir.Type]string{kir.F8E4M3: "e4m3", kir.F8E5M2: "e5m2"}

// convert takes a narrow float only to f32.
func (p *printer) convert(a *kir.Apply) code {
	from, value := a.Args[0].Type(), p.lastOperand(a).text
	if a.Op == kir.ConvertU && from.IsInteger() {
		value = call("u"+p.typeName(from), value).text
	} else if a.Op == kir.ConvertU {
		value = call("u"+p.typeName(a.Of), value).text
	}
	if format, ok := eightBitFormats[from]; ok {
		return call(p.helper(format+"_to_float"), value)
	}
	if format, ok := eightBitFormats[a.Of]; ok {
		if from == kir.F64 {
			value = call(p.helper("round_to_odd"), value).text
		} else if from != kir.F32 { // A float holds each integer that does not overflow.
			value = call("float", value).text
		}
		return call(p.helper("float_to_"+format), value)
	}
	if from.IsInteger() {
		from = kir.I64
	}
	function, special := conversions[[2]kir.Type{from, a.Of}]
	if !special {
		return call(p.typeName(a.Of), value)
	}
	if a.Op == kir.ConvertU {
		function = strings.Replace(function, "__ll", "__ull", 1)
	}
	return call(function, value)
}
