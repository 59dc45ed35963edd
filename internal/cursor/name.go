package cursor

import (
	"strconv"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
)

// Argument is a block argument as an op's header or a label declares it.
type Argument struct {
	Name string
	Span source.Span
	ir.Result
}

// AtValue reports whether an operand or argument starts here, and not the next statement.
func (c *Cursor) AtValue() bool {
	return c.Kind == Value && (!c.LineStart || !c.Host.AtStatement())
}

// Use reads %name or %name#1. Its type is left unknown.
func (c *Cursor) Use() ir.Operand {
	if !c.AtValue() {
		c.Expected("a value such as %x")
	}
	use := ir.Operand{Span: c.Span(), Type: ir.Unknown}
	use.Name = c.Take()
	if c.Kind == Hash {
		number, err := strconv.ParseUint(c.Text[1:], 10, 31)
		if err != nil {
			c.Failf(c.Span(), diag.SyntaxError, "%s is not the number of a result", c.Describe())
		}
		c.Next()
		use.Number, use.Span = int32(number), c.Since(use.Span)
	}
	return use
}

// Argument reads the name of a block argument, and gives it a type.
func (c *Cursor) Argument(t *ir.Type) Argument {
	if !c.AtValue() {
		c.Expected("an argument such as %x")
	}
	if c.Trace != nil {
		c.Trace.Declared = c.Start
	}
	span := c.Span()
	return Argument{Name: c.Take(), Span: span, Result: ir.Result{Type: t}}
}

// TypedArgument reads "%name: type".
func (c *Cursor) TypedArgument() Argument {
	arg := c.Argument(ir.Unknown)
	c.Expect(":")
	arg.Result = c.SpannedType()
	return arg
}

// Successor reads ^name and adds it to the statement.
func (c *Cursor) Successor() {
	c.want(ABlock)
	span := c.Span()
	c.Stmt.Successors = append(c.Stmt.Successors, ir.Successor{Name: c.TakeKind(Label, "a block such as ^bb1"), Span: span})
}

// SymbolName reads @name, and returns it without the at sign.
func (c *Cursor) SymbolName() string {
	c.want(ASymbol)
	span := c.Span()
	name := c.TakeKind(Symbol, "a symbol such as @f")[1:]
	if name[0] == '"' {
		return c.unquote(name, span)
	}
	return name
}

// SymbolRef reads @a or @a::@b.
func (c *Cursor) SymbolRef() ir.SymbolRef {
	ref := ir.SymbolRef{c.SymbolName()}
	for c.Is(":") && c.Peek().Text == ":" {
		c.Expect(":", ":")
		ref = append(ref, c.SymbolName())
	}
	return ref
}

// StringLiteral reads a string, and returns it decoded.
func (c *Cursor) StringLiteral() string {
	span := c.Span()
	return c.unquote(c.TakeKind(String, "a string"), span)
}

// Word reads a keyword, which may be quoted.
func (c *Cursor) Word(what string) string {
	if c.Kind == String {
		return c.StringLiteral()
	}
	return c.TakeKind(Ident, what)
}

func (c *Cursor) unquote(quoted string, span source.Span) string {
	text, ok := Unquote(quoted)
	if !ok {
		c.Errorf(span, diag.SyntaxError, `this string has an unknown escape; MLIR has \", \\, \n, \t and two hex digits`)
	}
	return text
}

// EntryLabel returns the implicit label of an entry block with the given arguments.
func EntryLabel(args []Argument) *ir.Stmt {
	if len(args) == 0 {
		return bareLabel
	}
	label := &ir.Stmt{Kind: ir.LabelStmt, Implicit: true}
	Declare(label, args)
	return label
}

var bareLabel = &ir.Stmt{Kind: ir.LabelStmt, Implicit: true}

// Declare makes the arguments the results of a label.
func Declare(label *ir.Stmt, args []Argument) {
	label.Bindings, label.Results = make([]ir.Binding, len(args)), make([]ir.Result, len(args))
	for i, arg := range args {
		label.Bindings[i] = ir.Binding{Name: arg.Name, Span: arg.Span, First: int32(i), Count: 1}
		label.Results[i] = arg.Result
	}
}
