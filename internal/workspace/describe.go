package workspace

import (
	"context"
	"fmt"
	"strings"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/source"
	"irls/internal/view"
	"irls/lower"
)

// Description says what stands at a place in a file.
type Description struct {
	Span       source.Span
	Paragraphs []Paragraph
}

// Paragraph is plain prose, or code if it has a language.
type Paragraph struct{ Language, Text string }

// Describe tells of the value, steering attribute or op at an offset, with the op's kernel; nil if there is none.
func (d *Document) Describe(ctx context.Context, offset int32) (description *Description, err error) {
	defer catchBug(&err)
	op, program := d.At(offset)
	if op == nil {
		return nil, nil
	}
	if value, span := valueAt(op, offset); value != nil {
		return &Description{span, describeValue(value)}, nil
	}
	if op.Kind != ir.OpStmt || inRegion(op, offset) {
		return nil, nil
	}
	if description := describeSteering(op, offset); description != nil {
		return description, nil
	}
	def := opdef.Of(op.Stmt)
	description = &Description{op.Locate(op.NameSpan), []Paragraph{{"mlir", signature(op.Stmt)}}}
	if def == nil {
		return description.add("", "irls does not know this op, so it neither checks it nor lowers it."), nil
	}
	kernel, whyNone, err := lower.KernelAt(ctx, program, op, lower.Options{})
	if description.add("", def.Doc); kernel == "" {
		return description.add("", "No kernel: "+strings.TrimSuffix(whyNone, ".")+"."), err
	}
	return description.add("kir", kernel), err
}

func (d *Description) add(language, text string) *Description {
	d.Paragraphs = append(d.Paragraphs, Paragraph{language, text})
	return d
}

func inRegion(op *ir.Op, offset int32) bool {
	for _, body := range op.Bodies {
		if op.Locate(body.Span).Contains(offset) {
			return true
		}
	}
	return false
}

// valueAt returns the value that op uses or defines at an offset, block arguments in its header included.
func valueAt(op *ir.Op, offset int32) (*ir.Value, source.Span) {
	relative := offset - op.Offset()
	for i, operand := range op.Operands {
		if operand.Span.Contains(relative) {
			return op.In(i), op.Locate(operand.Span)
		}
	}
	definers := []*ir.Op{op}
	for _, region := range op.Regions {
		if entry := region.Entry(); entry != nil && entry.Label.Implicit {
			definers = append(definers, entry.Label)
		}
	}
	for _, definer := range definers {
		for _, binding := range definer.Bindings {
			if binding.Span.Contains(relative) {
				return definer.Out(int(binding.First)), op.Locate(binding.Span)
			}
		}
	}
	return nil, source.Span{}
}

func signature(s *ir.Stmt) string {
	const longest = 600 // A model's function has hundreds of arguments.
	text := s.Name
	if function, ok := s.Attr("function_type").(ir.TypeAttr); ok && s.Symbol() != "" {
		text += " @" + s.Symbol() + " : " + function.String()
	} else if !s.Untyped && len(s.Operands)+len(s.Results) > 0 {
		text += " : " + ir.Function(ir.OperandTypes(s.Operands), ir.ResultTypes(s.Results)).String()
	}
	if len(text) > longest {
		return strings.ToValidUTF8(text[:longest], "") + " ..."
	}
	return text
}

func describeValue(v *ir.Value) []Paragraph {
	t := v.Type()
	if t == ir.Unknown {
		return []Paragraph{{"mlir", v.Name()}, {"", "Its type is unknown: the op that defines it is broken, or of an unknown dialect."}}
	}
	var facts []string
	if layout, ok := t.Strides(); ok && t.IsMemRef() && t.Rank() > 0 {
		facts = append(facts, "strides "+ir.SizesString(layout.Strides), "offset "+ir.SizeString(layout.Offset), contiguity(t))
	}
	if count, ok := t.Elements(); ok && t.Elem.IsScalar() && t.Scalable == nil {
		facts = append(facts, fmt.Sprint(count, " elements"), ir.SizeString(ir.MulSize(count, int64(t.Elem.Width+7)/8))+" bytes")
	}
	if direct, buffer := view.Source(v), view.Buffer(v); direct != nil && direct != buffer {
		facts = append(facts, "a view of "+direct.Name()+", and so of "+buffer.Name())
	} else if direct != nil {
		facts = append(facts, "a view of "+direct.Name())
	}
	paragraphs := []Paragraph{{"mlir", v.Name() + " : " + t.String()}}
	if facts != nil {
		paragraphs = append(paragraphs, Paragraph{"", strings.Join(facts, ", ")})
	}
	return paragraphs
}

func contiguity(t *ir.Type) string {
	switch n := t.ContiguousDims(); {
	case n == t.Rank():
		return "contiguous"
	case n > 0:
		return "contiguous in its last " + diag.Count(n, "dimension")
	}
	return "not known to be contiguous"
}
