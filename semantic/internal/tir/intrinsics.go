package tir

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
	"irls/internal/spell"
	"irls/internal/tvm"
)

func init() {
	arguments := slots{many("arguments", anyType)}
	llvmName := attrs{attr("name", attrKind{
		Summary: `a string that starts with "llvm."`, Cases: slices.Sorted(maps.Keys(tvm.LLVM)),
		Accepts: func(a ir.Attr) bool {
			name, _ := a.(ir.String)
			return strings.HasPrefix(string(name), "llvm.")
		},
	})}
	glslName := anyText
	glslName.Cases = slices.Sorted(maps.Keys(tvm.GLSL))
	declare(&builtin{
		Name: "call_llvm_intrin", Doc: "Calls an LLVM intrinsic by its name, with or without a suffix such as .f32.",
		Operands: arguments, Results: slots{optional("result", anyType)}, Attrs: llvmName, Effect: opaque, Verify: verifyLLVM,
	}, &builtin{
		Name: "call_llvm_pure_intrin", Doc: "Calls an LLVM intrinsic that has no effects.",
		Operands: arguments, Results: slots{one("result", anyType)}, Attrs: llvmName, Effect: pure, Verify: verifyLLVM,
	}, &builtin{
		Name: "call_spirv_pure_glsl450", Doc: "Runs an instruction of GLSL.std.450, by its name or its id.",
		Operands: arguments, Results: slots{one("result", anyType)},
		Attrs: attrs{optionalAttr("name", glslName), optionalAttr("id", intIn(1, 81))}, Effect: pure, Verify: verifyGLSL,
	})
}

func verifyLLVM(c *checker, op *ir.Stmt) {
	span := op.AttrSpan("name")
	name, suffix := tvm.SplitOverload(op.Text("name"))
	intrinsic, listed := tvm.LLVM[name]
	if !listed {
		refuseIntrinsic(c, span, op.Text("name"), spell.Nearest(name, maps.Keys(tvm.LLVM)))
		return
	}
	if intrinsic.HasEffects() && op.Name == "tir.call_llvm_pure_intrin" {
		c.Errorf(span, diag.InvalidAttribute, "%s has effects, so it needs tir.call_llvm_intrin", name)
	}
	if intrinsic.OnDevice {
		checkPlace(c, op, deviceOnly)
	}
	if checkIntrinsicTypes(c, op, name, intrinsic); c.Failed() || suffix == "" {
		return
	}
	want := ""
	if len(op.Results) > 0 && intrinsic.Arity > 0 {
		want = tvm.OverloadSuffix(op.Results[0].Type)
	}
	if suffix != want {
		c.Errorf(span, diag.InvalidAttribute, "the suffix %s does not suit these types, for which the name is %s", suffix, name+want).
			Offer("Change to "+name+want, source.Edit{Span: span, Text: strconv.Quote(name + want)})
	}
}

func verifyGLSL(c *checker, op *ir.Stmt) {
	name := tvm.GLSLName(op)
	switch intrinsic, listed := tvm.GLSL[name]; {
	case op.Attr("name") == nil && op.Attr("id") == nil:
		c.Errorf(op.NameSpan, diag.MissingAttribute, "%s needs the attribute 'name' or 'id'", op.Name)
	case op.Attr("name") != nil && op.Attr("id") != nil:
		c.Errorf(op.AttrSpan("id"), diag.InvalidAttribute, "%s takes 'name' or 'id', not both", op.Name)
	case listed:
		checkIntrinsicTypes(c, op, name, intrinsic)
	case op.Attr("id") != nil:
		refuseIntrinsic(c, op.AttrSpan("id"), "the GLSL instruction "+strconv.FormatInt(op.Int("id"), 10), "")
	default:
		refuseIntrinsic(c, op.AttrSpan("name"), "the GLSL instruction "+name, spell.Nearest(name, maps.Keys(tvm.GLSL)))
	}
}

func refuseIntrinsic(c *checker, span source.Span, what, meant string) {
	if meant != "" {
		what += "; did you mean " + meant + "?"
	}
	noExport(c, span, "no CUDA equivalent for %s", what)
}

var domains = map[tvm.Domain]constraint{
	tvm.Floats: fltLike, tvm.Integers: intLike, tvm.Condition: boolType, tvm.Coordinate: i32Type,
	tvm.Words: orVectorOf(where("a 32-bit integer", func(t *ir.Type) bool { return t.IsInteger() && t.Width == 32 })),
}

// checkIntrinsicTypes checks that the operands and the result all have one type, of the intrinsic's domain.
func checkIntrinsicTypes(c *checker, op *ir.Stmt, name string, intrinsic tvm.Intrinsic) {
	operands, results, last := intrinsic.Arity, 1, ""
	if intrinsic.Flagged {
		operands, last = operands+1, ", of which the last is an i1 that is ignored"
	}
	if intrinsic.HasEffects() {
		results = 0
	}
	if len(op.Operands) != operands {
		c.Errorf(op.AttrSpan("name"), diag.CountMismatch, "%s takes %s%s, not %d", name, diag.Count(operands, "operand"), last, len(op.Operands))
		return
	}
	if len(op.Results) != results {
		c.Errorf(op.AttrSpan("name"), diag.CountMismatch, "%s has %s, not %d", name, diag.Count(results, "result"), len(op.Results))
		return
	}
	var alike []ir.Result
	for i := range intrinsic.Arity {
		alike = append(alike, ir.Result{Type: op.Operands[i].Type, TypeSpan: spanOfType(&op.Operands[i])})
	}
	alike = append(alike, op.Results...)
	for _, t := range alike {
		if domain := domains[intrinsic.Domain]; !domain.Accepts(t.Type) {
			c.Errorf(t.TypeSpan, diag.InvalidType, "%s works on %s, not on %s", name, domain.Summary, t.Type)
		} else if t.Type != alike[0].Type {
			c.Errorf(t.TypeSpan, diag.TypeMismatch, "%s works on one type throughout, but has %s and %s", name, alike[0].Type, t.Type)
		}
	}
	if flag := op.Operands[intrinsic.Arity:]; len(flag) > 0 && flag[0].Type != ir.I1 {
		c.Errorf(spanOfType(&flag[0]), diag.InvalidType, "the last operand of %s must be i1, not %s", name, flag[0].Type)
	}
}
