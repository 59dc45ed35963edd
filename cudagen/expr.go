package cudagen

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"irls/internal/kir"
)

// The precedences of C++, loosest first.
const (
	conditional = iota
	logicalOr
	logicalAnd
	bitwise
	comparing
	additive
	multiplicative
	unary
	primary
)

// code is a spelled expression. Its C++ type is that of its kir type, literals and indices aside.
type code struct {
	text  string
	level int
}

// at returns the text as an operand that must bind at least as tightly as level.
func (c code) at(level int) string {
	if c.level < level {
		return "(" + c.text + ")"
	}
	return c.text
}

func call(function string, args ...string) code {
	return code{function + "(" + strings.Join(args, ", ") + ")", primary}
}

func (p *printer) expr(e kir.Expr) string { return p.code(e).text }

func (p *printer) exprs(list []kir.Expr) []string { return mapped(list, p.expr) }

func (p *printer) code(e kir.Expr) code {
	switch e := e.(type) {
	case kir.Const:
		if e.Of.IsNarrowFloat() {
			return p.convert(&kir.Apply{Op: kir.Convert, Of: e.Of, Args: []kir.Expr{kir.Float(kir.F32, e.Float)}})
		}
		return literal(e)
	case kir.String:
		return code{"(void *)" + stringLiteral(string(e)), unary}
	case *kir.Var:
		return p.variable(e)
	case kir.Index:
		return p.code(e.Tree())
	case *kir.Element:
		return code{p.element(e), primary}
	case *kir.Address:
		if e.Offset.Is(0) {
			return code{p.buffer(e.Buffer), primary}
		}
		return code{"&" + p.element(&kir.Element{Buffer: e.Buffer, Offset: e.Offset}), unary}
	case *kir.Invoke:
		p.used[e.Func] = true
		return call(p.symbols[e.Func], p.exprs(e.Args)...)
	case *kir.Apply:
		return p.apply(e)
	}
	panic(fmt.Sprintf("cudagen: cannot print %T", e))
}

// literal spells a constant that is no narrow float.
func literal(c kir.Const) code {
	text := c.String()
	switch {
	case math.IsNaN(c.Float):
		text = "NAN"
	case math.IsInf(c.Float, 0):
		text = strings.Replace(text, "inf", "INFINITY", 1)
	case c.Of == kir.Pointer:
		text = "nullptr"
	case c.Of == kir.F32:
		text += "f"
	case c.Int == 1<<30: // the limit of 32-bit offsets
		text = "(1 << 30)"
	case c.Int == math.MaxInt64:
		text = "INT64_MAX"
	case c.Int == math.MinInt64:
		text = "INT64_MIN"
	case c.Int == math.MinInt32:
		text = "INT32_MIN"
	}
	if c.Of == kir.F64 && (math.IsNaN(c.Float) || math.IsInf(c.Float, 0)) {
		return call("double", text)
	}
	if text[0] == '-' {
		return code{text, unary}
	}
	return code{text, primary}
}

// isLoose reports whether C++ may give e another integer type than t.
func isLoose(e kir.Expr, t kir.Type) bool {
	switch e.(type) {
	case kir.Const:
		return t.IsInteger() && t != kir.I32
	case kir.Index:
		return true
	}
	return false
}

// exact spells e with exactly the type t.
func (p *printer) exact(e kir.Expr, t kir.Type) code {
	if isLoose(e, t) {
		return call(p.typeName(t), p.expr(e))
	}
	return p.code(e)
}

var hardwareNames = strings.NewReplacer("tid", "threadIdx", "bid", "blockIdx", "bdim", "blockDim", "gdim", "gridDim")

// variable leaves CUDA's unsigned coordinates as they are where 32 bits are enough.
func (p *printer) variable(v *kir.Var) code {
	if v.Hardware == 0 {
		return code{p.name(v), primary}
	}
	if name := p.typeName(v.Of); name != typeNames[kir.I32] {
		return call(name, p.hardware(v.Hardware))
	}
	return code{p.hardware(v.Hardware), primary}
}

func (p *printer) hardware(h kir.Hardware) string {
	if h == kir.Lane {
		return p.helper("lane_id") + "()"
	}
	return hardwareNames.Replace(h.String())
}

func (p *printer) element(e *kir.Element) string {
	text := p.buffer(e.Buffer)
	if array := p.arrays[e.Buffer]; array == nil || !array.IsSingle() {
		text += "[" + p.expr(e.Offset) + "]"
	}
	if e.Lane != nil {
		text += "[" + p.expr(e.Lane) + "]"
	}
	return text
}

var infixLevels = map[kir.Op]int{
	kir.And: bitwise, kir.Or: bitwise, kir.Xor: bitwise,
	kir.Eq: comparing, kir.Ne: comparing, kir.Lt: comparing, kir.Le: comparing, kir.Gt: comparing, kir.Ge: comparing,
	kir.Add: additive, kir.Sub: additive, kir.Mul: multiplicative, kir.Div: multiplicative, kir.Rem: multiplicative,
}

func (p *printer) apply(a *kir.Apply) code {
	switch _, infix := infixLevels[a.Op]; {
	case a.Op == kir.Convert || a.Op == kir.ConvertU:
		return p.convert(a)
	case a.Op == kir.Bitcast:
		return call(p.helper("bit_cast")+"<"+p.typeName(a.Of)+">", p.exact(a.Args[0], a.Args[0].Type()).text)
	case a.Op.IsRounding():
		return call(p.helper(string(a.Op))+"<"+p.typeName(a.Of)+">", p.expr(a.Args[0]))
	case a.Op == kir.Select:
		yes, no := p.exact(a.Args[1], a.Of), p.exact(a.Args[2], a.Of)
		return code{p.code(a.Args[0]).at(comparing) + " ? " + yes.at(logicalOr) + " : " + no.text, conditional}
	case a.Op == kir.Not:
		return p.negation(a.Args[0])
	case a.Op == kir.Likely:
		return call("bool", call("__builtin_expect", p.expr(a.Args[0]), "1").text)
	case a.Op == kir.Xor && a.Of.Bits() >= 32 && kir.Is(a.Args[1], kir.Int(a.Of, -1)):
		return code{"~" + p.exact(a.Args[0], a.Of).at(unary), unary}
	case a.Op == kir.Neg:
		return code{"-" + p.code(a.Args[0]).at(primary), unary}
	case a.Of.IsFloat() && (a.Op.IsMath() || a.Op == kir.Abs || a.Op == kir.Rem):
		return call(mathFunction(a), p.exprs(a.Args)...)
	case infix:
		return p.infix(a)
	}
	return p.helperCall(a)
}

func mathFunction(a *kir.Apply) string {
	name := string(a.Op)
	switch a.Op {
	case kir.Abs:
		name = "fabs"
	case kir.Rem:
		name = "fmod"
	}
	if a.Of == kir.F32 {
		name += "f"
	}
	return name
}

var opposites = map[kir.Op]kir.Op{kir.Eq: kir.Ne, kir.Ne: kir.Eq, kir.Lt: kir.Ge, kir.Ge: kir.Lt, kir.Le: kir.Gt, kir.Gt: kir.Le}

// negation turns comparisons of integers round, as a person would.
func (p *printer) negation(e kir.Expr) code {
	switch a, _ := e.(*kir.Apply); {
	case a == nil:
	case a.Op == kir.Not:
		return p.code(a.Args[0])
	case opposites[a.Op] != "" && !a.Args[0].Type().IsFloat():
		return p.apply(&kir.Apply{Op: opposites[a.Op], Of: kir.Bool, Args: a.Args})
	case a.Op == kir.And:
		return code{p.negation(a.Args[0]).at(logicalOr) + " || " + p.negation(a.Args[1]).at(bitwise), logicalOr}
	}
	return code{"!" + p.code(e).at(unary), unary}
}

func (p *printer) infix(a *kir.Apply) code {
	left, right := p.code(a.Args[0]), p.lastOperand(a)
	if _, fixed := a.Args[1].(kir.Const); fixed && !a.Op.IsComparison() {
		if _, fixed := a.Args[0].(kir.Const); fixed {
			left = p.exact(a.Args[0], a.Of)
		}
	}
	op, level := string(a.Op), infixLevels[a.Op]
	leftLevel, rightLevel := level, level+1
	switch {
	case a.Op == kir.And && a.Of == kir.Bool:
		op, level, leftLevel, rightLevel = "&&", logicalAnd, logicalAnd, logicalAnd
	case a.Op == kir.Or && a.Of == kir.Bool:
		op, level, rightLevel = "||", logicalOr, bitwise
		if leftLevel = bitwise; left.level == logicalOr {
			leftLevel = logicalOr
		}
	case a.Op == kir.Xor && a.Of == kir.Bool:
		op, level, leftLevel, rightLevel = "!=", comparing, additive, additive
	case level == bitwise: // Few remember how these bind.
		leftLevel, rightLevel = unary, unary
	case level == comparing:
		leftLevel = rightLevel
	}
	joined := code{left.at(leftLevel) + " " + op + " " + right.at(rightLevel), level}
	if a.Of == kir.I8 || a.Of == kir.I16 { // C++ has computed an int.
		return call(p.typeName(a.Of), joined.text)
	}
	return joined
}

// helperCall spells an op that has a helper of its own name.
func (p *printer) helperCall(a *kir.Apply) code {
	name, t := string(a.Op), a.Of
	if a.Op == kir.Abs {
		name = "wrap_abs"
	}
	if a.Op.IsComparison() {
		t = a.Args[0].Type()
	}
	p.helper(name)
	inIndex := a.Op == kir.FloorDiv || a.Op == kir.FloorMod // whose parts can differ in width
	if inIndex || t.IsInteger() && slices.ContainsFunc(a.Args, func(arg kir.Expr) bool { return isLoose(arg, t) }) {
		name += "<" + p.typeName(t) + ">"
	}
	return call(name, p.exprs(a.Args)...)
}
