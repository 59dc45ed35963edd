package kir

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// levels orders the infix operators, loosest first.
var levels = map[Op]int{
	Or: 1, Xor: 1, And: 2, Eq: 3, Ne: 3, Lt: 3, Le: 3, Gt: 3, Ge: 3, Add: 4, Sub: 4, Mul: 5, Div: 5, Rem: 5,
}

func (p *printer) index(x Index) string { return p.expr(x) }

func (p *printer) list(exprs []Expr) string { return join(exprs, ", ", p.expr) }

func (p *printer) buffer(b *Buffer) string { return p.names.Of(b, b.Name) }

func (p *printer) expr(e Expr) string { return p.operand(e, 0) }

// operand spells e, in brackets if its operator is looser than level.
func (p *printer) operand(e Expr, level int) string {
	switch e := e.(type) {
	case Const:
		return e.String()
	case String:
		return strconv.QuoteToASCII(string(e))
	case *Var:
		if e.Hardware != 0 {
			return e.Hardware.String()
		}
		return p.names.Of(e, e.Name)
	case Index:
		return p.operand(e.Tree(), level)
	case *Element:
		return p.element(e)
	case *Address:
		if e.Offset.Is(0) {
			return p.buffer(e.Buffer)
		}
		return "&" + p.element(&Element{Buffer: e.Buffer, Offset: e.Offset})
	case *Invoke:
		return plainName(e.Func.Name) + "(" + p.list(e.Args) + ")"
	case *Apply:
		return p.apply(e, level)
	}
	panic(fmt.Sprintf("kir: no text form for %T", e))
}

func (p *printer) element(e *Element) string {
	text := p.buffer(e.Buffer)
	if !p.scalars[e.Buffer] {
		text += "[" + p.expr(e.Offset) + "]"
	}
	if e.Lane != nil {
		text += "[" + p.expr(e.Lane) + "]"
	}
	return text
}

func (p *printer) apply(a *Apply, outer int) string {
	level, infix := levels[a.Op]
	switch {
	case a.Op == Convert:
		return a.Of.String() + "(" + p.list(a.Args) + ")"
	case a.Op == ConvertU || a.Op == Bitcast || a.Op.IsRounding():
		return fmt.Sprintf("%s.%s(%s)", a.Op, a.Of, p.list(a.Args))
	case !infix:
		return string(a.Op) + "(" + p.list(a.Args) + ")"
	}
	text := p.operand(a.Args[0], level) + " " + string(a.Op) + " " + p.operand(a.Args[1], level+1)
	if level < outer {
		return "(" + text + ")"
	}
	return text
}

// String returns the shortest digits that give the constant back.
func (c Const) String() string {
	switch {
	case c.Of == Bool:
		return strconv.FormatBool(c.Int != 0)
	case c.Of == Pointer:
		return "null"
	case !c.Of.IsFloat():
		return strconv.FormatInt(c.Int, 10)
	case math.IsNaN(c.Float):
		return "nan"
	case math.IsInf(c.Float, 0):
		return strings.TrimPrefix(strings.ToLower(fmt.Sprint(c.Float)), "+")
	}
	digits := strconv.FormatFloat(c.Float, 'g', -1, max(32, c.Of.Bits()))
	if !strings.ContainsAny(digits, ".e") {
		digits += ".0"
	}
	return digits
}

// String spells an index for messages.
func (x Index) String() string {
	var p printer
	p.freshNames()
	return p.expr(x)
}
