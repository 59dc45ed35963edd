package cudagen

import "irls/internal/kir"

var typeNames = map[kir.Type]string{
	kir.Bool: "bool", kir.I8: "int8_t", kir.I16: "int16_t", kir.I32: "int32_t", kir.I64: "int64_t",
	kir.F8E4M3: "__nv_fp8_e4m3", kir.F8E5M2: "__nv_fp8_e5m2",
	kir.F16: "__half", kir.BF16: "__nv_bfloat16", kir.F32: "float", kir.F64: "double", kir.Pointer: "void *",
}

func (p *printer) typeName(t kir.Type) string {
	switch {
	case t != kir.Offset:
		return typeNames[t]
	case offsetVaries(p.kernel):
		return "Index"
	}
	return typeNames[p.kernel.Variants[0].Offset]
}

// declarator joins a type to what follows it in a declaration, such as "x" or "*x".
func (p *printer) declarator(t kir.Type, rest string) string {
	if t == kir.Pointer {
		return p.typeName(t) + rest
	}
	return p.typeName(t) + " " + rest
}

// declareConst is [printer.declare] for a variable that never changes.
func (p *printer) declareConst(v *kir.Var) string {
	if v.Of == kir.Pointer {
		return p.declarator(v.Of, "const "+p.name(v))
	}
	return "const " + p.declareLocal(v)
}
