package tir

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/mma"
	"irls/internal/source"
	"irls/internal/tvm"
)

// buffers declares a memref and an offset for each name.
func buffers(names ...string) (declared slots) {
	for _, name := range names {
		declared = append(declared, one(name, bufType), one(name+"_off", idxType))
	}
	return declared
}

var bitOpAttr = optionalAttr("bit_op", textOf(string(mma.Xor), string(mma.And)))

func init() {
	declare(&builtin{
		Name: "ptx_mma", Doc: "Has the warp add A x B to C on its tensor cores, from the elements that each lane holds in local memory.",
		Operands: buffers("a", "b", "c"), Attrs: append(formAttrs(false), bitOpAttr), Place: deviceOnly, Verify: verifyMma,
	}, &builtin{
		Name: "ptx_mma_sp", Doc: "Does what tir.ptx_mma does, for an A that keeps half of its elements, at the places that a word of metadata names.",
		Operands: buffers("a", "b", "c", "meta"), Attrs: append(formAttrs(true), optionalAttr("sparse_selector", anyInt)),
		Place: deviceOnly, Verify: verifyMma,
	})
}

func formAttrs(sparse bool) attrs {
	var shapes, types []string
	for _, form := range mma.Forms {
		if shape := form.Shape.String(); form.Sparse == sparse && !slices.Contains(shapes, shape) {
			shapes = append(shapes, shape)
		}
	}
	for _, t := range mma.Types {
		types = append(types, string(t))
	}
	shape, layout, dtype := anyText, textOf(string(mma.Row), string(mma.Col)), textOf(types...)
	shape.Cases = shapes // Any other is answered with the nearest for the types.
	dtype.Accepts = func(a ir.Attr) bool {
		name, _ := a.(ir.String)
		return mma.TypeNamed(string(name)) != ""
	}
	return attrs{
		attr("shape", shape), attr("a_layout", layout), attr("b_layout", layout),
		attr("a_dtype", dtype), attr("b_dtype", dtype), attr("c_dtype", dtype), flag("saturate"),
	}
}

// A share is the part of a matrix that a lane holds.
type share struct {
	slot     string
	t        mma.Type
	elements int64
}

func sharesOf(form mma.Form) []share {
	a, b, sum := form.Elements()
	return []share{{"a", form.A, a}, {"b", form.B, b}, {"c", form.Sum, sum}}
}

// holders names the elements of the buffers that can hold a share. An integer may have any signedness.
func (s share) holders() []string {
	names := []string{strings.TrimPrefix(tvm.MatrixElem(s.t), "u")}
	if s.t.IsPacked() {
		names = []string{"i8"}
	} else if s.t == mma.TF32 {
		names = append(names, "f32")
	}
	if s.slot != "c" {
		names = append(names, "i32")
	}
	return names
}

func signless(t *ir.Type) *ir.Type {
	if t.IsInteger() {
		return ir.Integer(t.Width, ir.Signless)
	}
	return t
}

func (s share) isMistyped(op *ir.Stmt) bool {
	elem := op.Operand(s.slot).Type.Elem
	return !elem.IsForeign() && !slices.Contains(s.holders(), signless(elem).String())
}

func verifyMma(c *checker, op *ir.Stmt) {
	form := tvm.MmaForm(op)
	if checkForm(c, op, form); c.Failed() {
		return
	}
	for _, s := range sharesOf(form) {
		checkShare(c, op, form, s)
	}
	if form.Sparse {
		checkMetadata(c, op, form)
	}
	needsSM(c, op.NameSpan, form.Capability(), form.Opcode()+"."+form.Qualifiers())
}

func checkForm(c *checker, op *ir.Stmt, form mma.Form) {
	plain := form
	if plain.Saturates, plain.BitOp = false, ""; form.A == mma.B1 {
		plain.BitOp = mma.Xor
	}
	switch {
	case plain.Capability() == 0:
		reportNearestForms(c, op, plain)
	case form.Saturates && (form.Sum != mma.S32 || form.A == mma.B1):
		c.Errorf(attrNameSpan(op, "saturate"), diag.InvalidAttribute, "only a product of 8- or 4-bit integers can saturate, and not one of %s", form.A)
	case form.A == mma.B1 && form.BitOp == "":
		c.Errorf(op.NameSpan, diag.MissingAttribute, `a product of b1 needs the attribute 'bit_op': "xor" or "and"`)
	case form.A != mma.B1 && form.BitOp != "":
		c.Errorf(op.AttrSpan("bit_op"), diag.InvalidAttribute, "'bit_op' is for a product of b1, and not for one of %s", form.A)
	}
}

func attrNameSpan(op *ir.Stmt, name string) source.Span {
	return op.Attrs[slices.IndexFunc(op.Attrs, func(a ir.NamedAttr) bool { return a.Name == name })].NameSpan
}

// changesTo returns what turns an op's form into another: in words, and as edits.
func changesTo(op *ir.Stmt, from, to mma.Form) (words string, edits []source.Edit) {
	var changes []string
	for _, field := range []struct {
		attr     string
		from, to any
	}{
		{"shape", from.Shape, to.Shape}, {"a_layout", from.ALayout, to.ALayout}, {"b_layout", from.BLayout, to.BLayout},
		{"a_dtype", from.A, to.A}, {"b_dtype", from.B, to.B}, {"c_dtype", from.Sum, to.Sum},
	} {
		if value := strconv.Quote(fmt.Sprint(field.to)); field.from != field.to {
			changes = append(changes, field.attr+" = "+value)
			edits = append(edits, source.Edit{Span: op.AttrSpan(field.attr), Text: value})
		}
	}
	return strings.Join(changes, " with "), edits
}

func reportNearestForms(c *checker, op *ir.Stmt, form mma.Form) {
	nearest := form.Nearest(func(other mma.Form) int {
		return len(slices.DeleteFunc(sharesOf(other), func(s share) bool { return !s.isMistyped(op) }))
	})
	choices, fixes := make([]string, len(nearest)), make([][]source.Edit, len(nearest))
	for i, other := range nearest {
		choices[i], fixes[i] = changesTo(op, form, other)
	}
	asked := fmt.Sprintf("%s.%s.%s", form.Shape, form.ALayout, form.BLayout)
	if form.Shape == (mma.Shape{}) {
		asked = "of this shape"
	}
	d := c.Errorf(fixes[0][0].Span, diag.InvalidAttribute, "%s has no form %s that multiplies %s by %s into %s", op.Name, asked, form.A, form.B, form.Sum)
	if form.Sparse = !form.Sparse; form.Capability() > 0 {
		d.Message += map[bool]string{false: ", though tir.ptx_mma has", true: ", though tir.ptx_mma_sp has"}[form.Sparse]
	}
	d.Message += "; the nearest legal " + plural(len(choices), "one has ", "ones have ") + anyOf(choices)
	for i, choice := range choices {
		d.Offer("Change to "+choice, fixes[i]...)
	}
}

func plural(n int, singular, plural string) string {
	if n == 1 {
		return singular
	}
	return plural
}

func checkShare(c *checker, op *ir.Stmt, form mma.Form, s share) {
	buffer, bytes := op.Operand(s.slot), s.elements*s.t.Bits()/8
	whole := memoryOfType(buffer.Type)
	switch {
	case s.isMistyped(op):
		c.Errorf(spanOfType(buffer), diag.TypeMismatch, "%s holds %s, but a matrix of %s needs a buffer of %s", buffer, buffer.Type.Elem, s.t, anyOf(s.holders())).
			Relate(op.AttrSpan(s.slot+"_dtype"), "the matrix's type is given here")
	case whole.after != ir.Dynamic && whole.after < bytes:
		c.Errorf(buffer.Span, diag.InvalidSlice, "in %s each lane holds %d x %s of %s, which take %s, but %s has only %d", form.Shape, s.elements, s.t,
			strings.ToUpper(s.slot), byteCount(bytes), buffer, whole.after).Relate(op.AttrSpan("shape"), "the shape is given here")
	}
	t := touch{access: read, spaces: local, bytes: bytes, align: mma.RegisterBytes}
	if s.slot == "c" {
		t.access |= write
	}
	checkBuf(c, op, s.slot, s.slot+"_off", t)
}

func checkMetadata(c *checker, op *ir.Stmt, form mma.Form) {
	if meta := op.Operand("meta"); !signless(meta.Type.Elem).Matches(ir.I32) {
		c.Errorf(spanOfType(meta), diag.TypeMismatch, "the metadata is a word of i32, but %s holds %s", meta, meta.Type.Elem)
	}
	checkBuf(c, op, "meta", "meta_off", touch{access: read, spaces: local, bytes: mma.RegisterBytes})
	if selector := op.Int("sparse_selector"); selector < 0 || selector >= form.Selectors() {
		c.Errorf(op.AttrSpan("sparse_selector"), diag.InvalidAttribute, "for %s of %s the selector must be %s, not %d",
			form.Shape, form.A, anyOf([]string{"0", "1", "2", "3"}[:form.Selectors()]), selector)
	}
}
