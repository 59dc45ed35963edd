package workspace

import (
	"context"
	"strings"

	"irls/internal/ir"
	"irls/internal/navigate"
	"irls/internal/opdef"
	"irls/internal/source"
	"irls/internal/tvm"
	"irls/lower"
)

// Description says what stands at a place in a file.
type Description struct {
	Span       source.Span
	Paragraphs []Paragraph
}

// Paragraph is plain prose, or code if it has a language.
type Paragraph struct{ Language, Text string }

// longestCode is in bytes. A model's function has hundreds of arguments, and a constant may have megabytes.
const longestCode = 600

// Describe tells of the name, type, attribute or op at an offset, with the op's kernel for an architecture;
// nil if there is none. If that is a function, it returns it too, for [Document.DescribeKernels].
func (d *Document) Describe(ctx context.Context, offset int32, arch string) (description *Description, function *ir.Op, err error) {
	defer catchBug(&err)
	op, program := d.At(offset)
	if op == nil {
		return nil, nil, nil
	}
	if name := navigate.At(program, offset); name != nil && name.Span.Contains(offset) {
		if definer := name.Entity.Op; name.Entity.Kind == navigate.Symbol && mayLaunch(definer) {
			function = definer
		}
		return &Description{name.Span, describeName(program, name)}, function, nil
	}
	if inRegion(op, offset) {
		return nil, nil, nil
	}
	if description := d.describeImported(op, offset); description != nil {
		return description, nil, nil
	}
	if description := describeSteering(op, offset); description != nil {
		return description, nil, nil
	}
	if description := d.describeSpelling(program, op, offset); description != nil || op.Kind != ir.OpStmt {
		return description, nil, nil
	}
	def := opdef.Of(op.Stmt)
	description = &Description{op.Locate(op.NameSpan), []Paragraph{{"mlir", signature(op.Stmt)}}}
	if source := d.language.SourceOf(op.Name); source != nil {
		return describeImportedOp(description, op, source), nil, nil
	}
	if def == nil {
		return description.add("", "irls does not know this op, so it neither checks it nor lowers it."), nil, nil
	}
	if description.add("", def.Doc); tvm.Is(op.Stmt) { // Its text names no operand.
		description.add("mlir", def.Outline())
	}
	if mayLaunch(op) {
		return description, op, nil
	}
	if err := d.describeTraffic(ctx, description, program, op); err != nil {
		return nil, nil, err
	}
	kernel, whyNone, err := lower.KernelAt(ctx, program, op, lower.Options{Arch: arch})
	if kernel == "" {
		return description.add("", "No kernel: "+strings.TrimSuffix(whyNone, ".")+"."), nil, err
	}
	return description.add("kir", kernel), nil, err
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

func wholeSpan(op *ir.Op) source.Span { return op.Locate(source.Span{End: op.Len}) }

func describeName(program ir.Program, name *navigate.Name) []Paragraph {
	switch op := name.Entity.Op; {
	case name.Value != nil && name.Span == name.Entity.Span && name.Value.Binding().Count > 1 && !op.Untyped:
		return describePack(name.Value)
	case name.Value != nil:
		return describeValue(program, name.Value)
	case name.Entity.Kind == navigate.Value:
		return []Paragraph{{"mlir", name.Entity.Name}, {"", unknownType}}
	case name.Entity.Kind == navigate.Symbol && op.Attr("function_type") != nil:
		return append([]Paragraph{{"mlir", signature(op.Stmt)}}, commentAbove(program.Text(), op)...)
	default:
		paragraphs := append([]Paragraph{{"mlir", header(program.Text(), op)}}, commentAbove(program.Text(), op)...)
		if op.Kind == ir.AliasStmt && !op.Broken {
			return append(paragraphs, facts(attrFacts(op.Attr("value")))...)
		}
		return paragraphs
	}
}

// header returns the text of a statement up to its first region.
func header(text *source.Text, op *ir.Op) string {
	length := min(op.Len, longestCode+1)
	if len(op.Bodies) > 0 && !op.Bodies[0].Span.Empty() {
		length = min(length, op.Bodies[0].Span.Start)
	}
	return shorten(strings.TrimSpace(text.Slice(op.Locate(source.Span{End: length}))), longestCode)
}

// commentAbove returns the comment on the lines just before a statement, if there is one.
func commentAbove(text *source.Text, op *ir.Op) []Paragraph {
	const mostLines = 100
	comment := ""
	own, _ := text.Position(op.Offset())
	for line := own; line > max(0, own-mostLines) && len(comment) < longestCode; line-- {
		words, ok := strings.CutPrefix(strings.TrimSpace(text.LineText(line-1)), "//")
		words = strings.TrimLeft(words, "/ \t")
		if directive, _, _ := strings.Cut(words, ":"); !ok || strings.HasPrefix(words, "-----") || strings.HasPrefix(directive, "CHECK") || directive == "RUN" {
			break
		}
		comment = strings.TrimSpace(shorten(words, longestCode) + " " + comment)
	}
	if comment == "" {
		return nil
	}
	return []Paragraph{{"", comment}}
}

func signature(s *ir.Stmt) string {
	text := s.Name
	if function, ok := s.Attr("function_type").(ir.TypeAttr); ok && s.Symbol() != "" {
		text += " " + ir.SpellSymbol(s.Symbol()) + " : " + function.String()
	} else if t := ir.Function(ir.OperandTypes(s.Operands), ir.ResultTypes(s.Results)); !s.Untyped && t != ir.Unknown && len(s.Operands)+len(s.Results) > 0 {
		text += " : " + t.String()
	}
	return shorten(text, longestCode)
}

func shorten(text string, longest int) string {
	if len(text) > longest {
		return strings.ToValidUTF8(text[:longest], "") + " ..."
	}
	return text
}
