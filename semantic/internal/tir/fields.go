package tir

import (
	"slices"
	"strconv"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
	"irls/internal/spell"
	"irls/internal/tvm"
)

func init() {
	var names []string
	for _, field := range tvm.Fields {
		names = append(names, field.Name)
	}
	field := attrs{attr("field", attrKind{Summary: "the name of a field as a string, or its number", Cases: names, Accepts: func(a ir.Attr) bool {
		return is[ir.String](a) || anyInt.Accepts(a)
	}})}
	place := slots{one("structs", handle), one("index", idxType)}
	declare(&builtin{
		Name: "tvm_struct_get", Doc: "Reads a field of one DLTensor or TVMValue in an array.",
		Operands: place, Results: slots{one("value", anyType)}, Attrs: field, Effect: reads,
		Verify: func(c *checker, op *ir.Stmt) { verifyField(c, op, names, op.Results[0], read) },
	}, &builtin{
		Name: "tvm_struct_set", Doc: "Writes a field of one DLTensor or TVMValue in an array.",
		Operands: append(slices.Clip(place), one("value", anyType)), Attrs: field, Effect: updates,
		Verify: func(c *checker, op *ir.Stmt) {
			value := op.Operand("value")
			verifyField(c, op, names, ir.Result{Type: value.Type, TypeSpan: spanOfType(value)}, write)
		},
	})
}

func verifyField(c *checker, op *ir.Stmt, names []string, value ir.Result, how access) {
	field := tvm.FieldOf(op.Attr("field"))
	switch {
	case field == nil:
		reportField(c, op, names)
		return
	case field == tvm.TensorAddress && how == write:
		c.Errorf(op.AttrSpan("field"), diag.InvalidAttribute, "%s is the tensor's own address, and cannot be set", field.Name)
	case field == tvm.TensorAddress:
		how = 0
	}
	if !slices.ContainsFunc(field.Types, value.Type.Matches) {
		var choices []string
		for _, t := range field.Types {
			choices = append(choices, t.String())
		}
		d := c.Errorf(value.TypeSpan, diag.TypeMismatch, "%s has type %s, and not %s", field.Name, anyOf(choices), value.Type.Brief())
		if len(op.Results) > 0 && field != tvm.ValueContent {
			c.OfferResultType(d, 0, field.Types[0])
		}
	}
	kind := tensorSlots
	if field == tvm.ValueContent {
		kind = valueSlots
	}
	m := memoryIn(c.Self(), "structs")
	if have, _ := stackOf(m.origin); have != nil && have.elem == nil {
		checkStack(c, op, "structs", kind)
	}
	checkSlot(c, op, m, kind, op.Operand("structs"), op.Operand("index"), constantIn(c.Self(), "index"), touch{access: how, bytes: field.End, align: 8})
}

// bounds are the numbers that TVM gives to the ends of its two lists of fields.
var bounds = map[string]int64{"kArrKindBound_": 11, "kTVMValueKindBound_": 13}

func reportField(c *checker, op *ir.Stmt, names []string) {
	span, name := op.AttrSpan("field"), op.Text("field")
	for bound, number := range bounds {
		if name == bound || op.Int("field") == number {
			c.Errorf(span, diag.InvalidAttribute, "%s (%d) only marks the end of a list, and is no field", bound, number)
		}
	}
	if !is[ir.String](op.Attr("field")) {
		c.Errorf(span, diag.InvalidAttribute, "there is no field %d; a DLTensor's are 0 to 10, and a TVMValue's is 12", op.Int("field"))
	} else if meant := spell.Nearest(name, slices.Values(names)); meant != "" {
		d := c.Errorf(span, diag.InvalidAttribute, "there is no field %s; did you mean %s?", op.Attr("field"), meant)
		d.Offer("Change to "+meant, source.Edit{Span: span, Text: strconv.Quote(meant)})
	} else {
		c.Errorf(span, diag.InvalidAttribute, "'field' must be %s", anyOf(names))
	}
}
