package kir

import "slices"

// Op is an operator. Its value is its spelling in the text form.
type Op string

// Arithmetic on integers, whose exact result must fit the type, and on floats.
const (
	Add Op = "+"
	Sub Op = "-"
	Mul Op = "*"
	Div Op = "/" // integers round towards zero
	Rem Op = "%" // takes the sign of the dividend
	Neg Op = "neg"
	Abs Op = "abs"
)

// Integer operators. A name that ends in U reads its operands as unsigned.
const (
	WrapAdd  Op = "wrap_add"
	WrapSub  Op = "wrap_sub"
	WrapMul  Op = "wrap_mul"
	MulHigh  Op = "mul_high"
	MulHighU Op = "mul_high_unsigned"
	DivU     Op = "div_unsigned"
	RemU     Op = "rem_unsigned"
	FloorDiv Op = "floor_div"
	FloorMod Op = "floor_mod"
	CeilDiv  Op = "ceil_div"
	CeilDivU Op = "ceil_div_unsigned"
	Min      Op = "min_signed"
	Max      Op = "max_signed"
	MinU     Op = "min_unsigned"
	MaxU     Op = "max_unsigned"
	Shl      Op = "shift_left"
	Shr      Op = "shift_right"
	ShrU     Op = "shift_right_unsigned"
	Clz      Op = "leading_zeros"
	Ctz      Op = "trailing_zeros"
	Popcount Op = "count_ones"
	PowInt   Op = "pow_int"

	ReverseBits    Op = "reverse_bits"
	ReverseBytes   Op = "reverse_bytes"
	QMultiplyShift Op = "q_multiply_shift" // (x, y, q, s): x * y * 2^s / 2^q, with ties rounded up
)

// Logic on Bools, and on the bits of integers.
const (
	And Op = "&"
	Or  Op = "|"
	Xor Op = "^"
	Not Op = "!"

	Likely Op = "likely" // its operand, which is usually true
)

// Comparisons. A NaN makes all but Ne false.
const (
	Eq  Op = "=="
	Ne  Op = "!="
	Lt  Op = "<"
	Le  Op = "<="
	Gt  Op = ">"
	Ge  Op = ">="
	LtU Op = "below_unsigned"
)

// Float operators that lowering treats specially; [IsMath] knows the rest.
const (
	Maximum  Op = "maximum" // a NaN wins, and -0 is below +0
	Minimum  Op = "minimum"
	MaxNum   Op = "fmax" // a NaN loses
	MinNum   Op = "fmin"
	Exp      Op = "exp"
	FastExp  Op = "fast_exp"
	Fma      Op = "fma"
	HalfFma  Op = "half_fma"  // of F16 or BF16, rounded once
	PowFloat Op = "pow_float" // a float to an integer power
)

// Operators whose operands differ in type from each other or from the result.
const (
	Select   Op = "select"
	Convert  Op = "convert"          // keeps the value: rounds to nearest even, or towards zero into an integer
	ConvertU Op = "convert_unsigned" // the same, with the integer side unsigned
	Bitcast  Op = "bit_cast"
	Aligned  Op = "aligned"  // (address, bytes)
	Disjoint Op = "disjoint" // (address, elements, address, elements)
)

// Conversions to a narrower float of at least 16 bits that do not round to nearest even.
const (
	RoundDown     Op = "round_down"
	RoundUp       Op = "round_up"
	RoundToZero   Op = "round_to_zero"
	RoundTiesAway Op = "round_ties_away"
)

// IsRounding reports whether op is one of those.
func (op Op) IsRounding() bool {
	return op == RoundDown || op == RoundUp || op == RoundToZero || op == RoundTiesAway
}

// mathArity lists the functions of floats that have their C names and meanings.
var mathArity = map[Op]int{
	"acos": 1, "acosh": 1, "asin": 1, "asinh": 1, "atan": 1, "atanh": 1, "cbrt": 1, "ceil": 1, "cos": 1, "cosh": 1,
	"erf": 1, "erfc": 1, Exp: 1, "exp2": 1, "exp10": 1, "expm1": 1, "floor": 1, "log": 1, "log10": 1, "log1p": 1, "log2": 1,
	"rint": 1, "round": 1, "rsqrt": 1, "sin": 1, "sinh": 1, "sqrt": 1, "tan": 1, "tanh": 1, "trunc": 1,
	"atan2": 2, "copysign": 2, "pow": 2, MaxNum: 2, MinNum: 2, Fma: 3,
}

// IsMath reports whether op is the function of C's math library with that name.
func (op Op) IsMath() bool { return mathArity[op] > 0 }

// MathFunction returns the operator for a function of C's math library on doubles, and its number of
// operands; 0 if there is none.
func MathFunction(name string) (op Op, arity int) {
	switch name {
	case "fabs":
		return Abs, 1
	case "fmod":
		return Rem, 2
	}
	return Op(name), mathArity[Op(name)]
}

// IsComparison reports whether op compares two operands.
func (op Op) IsComparison() bool { return slices.Contains([]Op{Eq, Ne, Lt, Le, Gt, Ge, LtU}, op) }

// Of applies an operator whose result has the type of its first operand, or is a Bool.
func (op Op) Of(args ...Expr) Expr {
	t := args[0].Type()
	switch {
	case op == Select:
		t = args[1].Type()
	case op.IsComparison() || op == Aligned || op == Disjoint:
		t = Bool
	}
	return &Apply{op, t, args}
}

// To applies a conversion or Bitcast, unless the value has the type already.
func (op Op) To(t Type, value Expr) Expr {
	if value.Type() == t {
		return value
	}
	if c, ok := value.(Const); ok && op == Convert && c.Of.IsFloat() && t.IsFloat() && t.Bits() > c.Of.Bits() {
		return Float(t, c.Float)
	}
	if c, ok := value.(Const); ok && (c == Const{Of: Pointer} || c == Const{Of: I64} && t == Pointer) {
		return Const{Of: t}
	}
	return &Apply{op, t, []Expr{value}}
}

// All joins conditions with And, and leaves out those that are [True].
func All(conditions ...Expr) Expr { return joinConditions(And, True, False, conditions) }

// Any joins conditions with Or, and leaves out those that are [False].
func Any(conditions ...Expr) Expr { return joinConditions(Or, False, True, conditions) }

func joinConditions(op Op, neutral, decisive Const, conditions []Expr) Expr {
	var joined Expr = neutral
	for _, condition := range conditions {
		switch {
		case Is(condition, decisive):
			return decisive
		case Is(joined, neutral):
			joined = condition
		case !Is(condition, neutral):
			joined = op.Of(joined, condition)
		}
	}
	return joined
}

// Is reports whether e is the given constant.
func Is(e Expr, c Const) bool {
	other, ok := e.(Const)
	return ok && other == c
}

// Compare applies Eq, Ne, Lt or Le to two indices, and decides it now if they differ by a constant.
func Compare(op Op, a, b Index) Expr {
	d, ok := a.Minus(b).Constant()
	switch {
	case !ok:
		return op.Of(a, b)
	case op == Eq && d == 0, op == Ne && d != 0, op == Lt && d < 0, op == Le && d <= 0:
		return True
	}
	return False
}
