package workspace

import (
	"irls/internal/cursor"
	"irls/internal/ir"
	"irls/internal/source"
)

// describeSpelling tells of the type, affine map or set that is written at an offset of op; nil if
// there is none. It reads the line anew, since a broken or unknown op keeps no record of them.
func (d *Document) describeSpelling(program ir.Program, op *ir.Op, offset int32) *Description {
	text := program.Text()
	line := text.WholeLines(source.Span{Start: offset, End: offset})
	c := &cursor.Cursor{
		Lexer: cursor.NewLexer(text, source.Span{Start: max(line.Start, op.Offset()), End: max(line.End, wholeSpan(op).End)}),
		Host:  aliasesOf{program.Root()}, Language: d.language, Memo: &cursor.Memo{},
	}
	for c.Kind != cursor.EOF && c.Start <= offset {
		start, value := c.Start, ir.Attr(nil)
		c.Frame = cursor.Frame{Stmt: &ir.Stmt{}}
		if c.AtType() && !c.Is("(") || c.Is("affine_map") || c.Is("affine_set") {
			c.Try(func() { value = c.Attr() })
		}
		if span := (source.Span{Start: start, End: c.Previous.End()}); value != nil && !c.Stmt.Broken && span.Contains(offset) {
			return &Description{span, append([]Paragraph{{"mlir", shorten(value.String(), longestCode)}}, facts(attrFacts(value))...)}
		}
		if c.Start == start {
			c.Next()
		}
	}
	return nil
}

// aliasesOf is the [cursor.Host] for text that holds no statement.
type aliasesOf struct{ root *ir.Op }

func (h aliasesOf) Alias(name string) *ir.Stmt {
	for _, op := range h.root.Regions[0].Ops {
		if op.Kind == ir.AliasStmt && op.Name == name {
			return op.Stmt
		}
	}
	return nil
}

func (aliasesOf) AtStatement() bool               { return false }
func (aliasesOf) AtBody() bool                    { return false }
func (aliasesOf) Body([]cursor.Argument) *ir.Body { return nil }
