package cursor

import (
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
)

// number is a literal before its type is known.
type number struct {
	digits   string
	negative bool
	isFloat  bool
	span     source.Span
}

func (n number) String() string {
	const longest = 48
	text := n.digits
	if len(text) > longest {
		text = text[:longest] + "..."
	}
	if n.negative {
		return "-" + text
	}
	return text
}

func (n number) isHex() bool { return strings.HasPrefix(n.digits, "0x") }

func (n number) digitsAndBase() (string, int) {
	if n.isHex() {
		return n.digits[2:], 16
	}
	return n.digits, 10
}

func (c *Cursor) number() number {
	n := number{span: c.Span(), negative: c.Accept("-")}
	if c.Kind != Int && c.Kind != Float {
		c.Expected("a number")
	}
	n.digits, n.isFloat = c.Text, c.Kind == Float
	c.Next()
	n.span = c.Since(n.span)
	if c.Kind == Ident && c.Text[0]|0x20 == 'e' && c.Start == c.Previous.End() && !n.isFloat && !n.isHex() {
		dot := source.Span{Start: n.span.End, End: n.span.End}
		c.Errorf(n.span.To(c.Span()), diag.InvalidLiteral, "a float needs a decimal point before its exponent: MLIR reads this as the integer %s and then a word", n).
			Offer("Add '.0' before the exponent", source.Edit{Span: dot, Text: ".0"})
		c.Abandon()
	}
	return n
}

var si64 = ir.Integer(64, ir.Signed)

// Integer reads a whole number that fits in 64 bits.
func (c *Cursor) Integer() int64 {
	if c.Kind != Int && !c.Is("-") {
		c.Expected("an integer")
	}
	n := c.number()
	if n.negative && strings.Trim(n.digits, "0") == "" {
		return 0
	}
	return c.integerOfType(n, si64).Value
}

func (c *Cursor) numberAttr(t *ir.Type) ir.Attr {
	n := c.number()
	switch {
	case t != nil:
	case c.Accept(":"):
		t = c.Type()
	case n.isFloat:
		t = ir.F64
	default:
		t = ir.I64
	}
	switch {
	case t.IsFloat():
		return ir.Float{Type: t, Bits: c.floatOfType(n, t)}
	case t.IsInteger() || t.IsIndex():
		return c.integerOfType(n, t)
	}
	d := c.Errorf(n.span, diag.InvalidLiteral, "the number %s cannot have the type %s", n, t)
	if t.IsShaped() {
		spelled := "dense<" + n.String() + ">"
		d.Offer("Write "+spelled, source.Edit{Span: n.span, Text: spelled})
	}
	return ir.Invalid{}
}

// integerOfType follows MLIR: a signless type takes whatever fits it as signed or as unsigned.
func (c *Cursor) integerOfType(n number, t *ir.Type) ir.Int {
	if n.isFloat {
		c.Errorf(n.span, diag.InvalidLiteral, "%s is a float, but its type %s is an integer", n, t)
		return ir.Int{Type: t}
	}
	digits, base := n.digitsAndBase()
	magnitude, err := strconv.ParseUint(digits, base, 64)
	if t.Width > 64 && (err != nil || magnitude > math.MaxInt64) {
		return c.wideInteger(n, t)
	}
	if err != nil || !fits(t, n.negative, bits.Len64(magnitude), bits.OnesCount64(magnitude) == 1) {
		c.outOfRange(n, t)
	}
	if n.negative {
		magnitude = -magnitude
	}
	value := ir.IntFromCode(magnitude, t)
	value.Wrapped = !n.negative && value.Value < 0
	return value
}

func (c *Cursor) wideInteger(n number, t *ir.Type) ir.Int {
	const mostDigits = 1 << 16 // Reading a decimal number takes quadratic time.
	if len(n.digits) > mostDigits {
		c.Failf(n.span, diag.LimitExceeded, "this number has more than %d digits, which is the limit", mostDigits)
	}
	wide, _ := new(big.Int).SetString(n.digitsAndBase())
	if !fits(t, n.negative, wide.BitLen(), int(wide.TrailingZeroBits())+1 == wide.BitLen()) {
		c.outOfRange(n, t)
	}
	if n.negative {
		wide.Neg(wide)
	}
	return ir.Int{Type: t, Wide: wide}
}

func isSigned(t *ir.Type) bool { return t.Signedness == ir.Signed || t.IsIndex() }

// fits reports whether a type holds a number whose magnitude has the given length in bits.
func fits(t *ir.Type, negative bool, length int, powerOfTwo bool) bool {
	switch {
	case negative:
		return t.Signedness != ir.Unsigned && length > 0 && (length < t.Width || length == t.Width && powerOfTwo)
	case isSigned(t):
		return length < t.Width || length == 0
	}
	return length <= t.Width
}

func (c *Cursor) outOfRange(n number, t *ir.Type) {
	if n.negative && strings.Trim(n.digits, "0x") == "" {
		c.Errorf(n.span, diag.InvalidLiteral, "MLIR has no integer -0").Offer("Write 0", source.Edit{Span: n.span, Text: "0"})
		return
	}
	low, high := "-"+powerOfTwo(t.Width-1, 0), powerOfTwo(t.Width, 1)
	if t.Signedness == ir.Unsigned || t.Width == 0 {
		low = "0"
	} else if isSigned(t) {
		high = powerOfTwo(t.Width-1, 1)
	}
	c.Errorf(n.span, diag.InvalidLiteral, "%s does not fit in %s, which takes %s to %s", n, t, low, high)
}

// powerOfTwo spells 2^exponent - less.
func powerOfTwo(exponent int, less uint64) string {
	switch {
	case exponent <= 32:
		return strconv.FormatUint(1<<max(exponent, 0)-less, 10)
	case less > 0:
		return "2^" + strconv.Itoa(exponent) + " - 1"
	}
	return "2^" + strconv.Itoa(exponent)
}

func (c *Cursor) floatOfType(n number, t *ir.Type) uint64 {
	if !n.isFloat {
		return c.floatFromCode(n, t)
	}
	value, _ := strconv.ParseFloat(n.digits, 64) // Out of range, it is the infinity that Encode reports.
	if n.negative {
		value = -value
	}
	code, overflows := t.Format.Encode(value)
	if overflows {
		c.Warnf(n.span, diag.LiteralRange, "%s overflows %s, whose largest value is %g; MLIR silently makes it %g", n, t, t.Format.Max(), t.Format.Decode(code))
	} else if value <= 0 && !t.Format.HasSign() {
		c.Warnf(n.span, diag.LiteralRange, "%s holds only powers of two above zero, so it has no code for %s", t, n)
	}
	return code
}

func (c *Cursor) floatFromCode(n number, t *ir.Type) uint64 {
	significant := strings.TrimLeft(strings.TrimPrefix(n.digits, "0x"), "0")
	first, _ := strconv.ParseUint(significant[:min(1, len(significant))], 16, 8)
	switch {
	case !n.isHex():
		c.Errorf(n.span, diag.InvalidLiteral, "%s is an integer, but its type %s is a float", n, t).
			Offer("Write "+n.String()+".0", source.Edit{Span: source.Span{Start: n.span.End, End: n.span.End}, Text: ".0"})
	case n.negative:
		c.Errorf(n.span, diag.InvalidLiteral, "a hexadecimal float gives all the bits, the sign too, so it takes no minus")
	case 4*(len(significant)-1)+bits.Len64(first) > t.Width:
		c.Errorf(n.span, diag.InvalidLiteral, "%s has more than the %d bits of %s", n, t.Width, t)
	}
	code, _ := strconv.ParseUint(significant, 16, 64)
	return code
}
