package ir

import "math"

// FloatFormat describes how a float type encodes numbers.
type FloatFormat struct {
	Width, Exponent, Mantissa int // in bits
	Bias                      int
	specials                  specials
}

// specials says which codes are not finite numbers.
type specials uint8

const (
	ieee         specials = iota // the top exponent holds infinities and NaNs
	topIsNaN                     // only the code of all ones is a NaN
	negZeroIsNaN                 // there is no negative zero; its code is the NaN
	allFinite
)

var floatFormats = map[string]*FloatFormat{
	"f4E2M1FN":      {4, 2, 1, 1, allFinite},
	"f6E2M3FN":      {6, 2, 3, 1, allFinite},
	"f6E3M2FN":      {6, 3, 2, 3, allFinite},
	"f8E3M4":        {8, 3, 4, 3, ieee},
	"f8E4M3":        {8, 4, 3, 7, ieee},
	"f8E4M3FN":      {8, 4, 3, 7, topIsNaN},
	"f8E4M3FNUZ":    {8, 4, 3, 8, negZeroIsNaN},
	"f8E4M3B11FNUZ": {8, 4, 3, 11, negZeroIsNaN},
	"f8E5M2":        {8, 5, 2, 15, ieee},
	"f8E5M2FNUZ":    {8, 5, 2, 16, negZeroIsNaN},
	"f8E8M0FNU":     {8, 8, 0, 127, topIsNaN},
	"bf16":          {16, 8, 7, 127, ieee},
	"f16":           {16, 5, 10, 15, ieee},
	"tf32":          {19, 8, 10, 127, ieee},
	"f32":           {32, 8, 23, 127, ieee},
	"f64":           {64, 11, 52, 1023, ieee},
	"f80":           {80, 15, 63, 16383, ieee},
	"f128":          {128, 15, 112, 16383, ieee},
}

// HasSign reports whether the format holds zero and negative numbers. Only f8E8M0FNU does not.
func (f *FloatFormat) HasSign() bool { return f.Mantissa > 0 }

func (f *FloatFormat) signBit() uint64 { return 1 << (f.Exponent + f.Mantissa) }

// maxCode returns the code of the largest finite number.
func (f *FloatFormat) maxCode() uint64 {
	switch ones := f.signBit() - 1; f.specials {
	case ieee:
		return ones - 1<<f.Mantissa
	case topIsNaN:
		return ones - 1
	default:
		return ones
	}
}

func (f *FloatFormat) nanCode() uint64 {
	switch f.specials {
	case ieee:
		return f.maxCode() + 1 + 1<<(f.Mantissa-1)
	case negZeroIsNaN:
		return f.signBit()
	default:
		return f.signBit() - 1
	}
}

// Max returns the largest finite number. MLIR reads literals as f64, so wider formats count as that.
func (f *FloatFormat) Max() float64 {
	if f.Width >= 64 {
		return math.MaxFloat64
	}
	return f.Decode(f.maxCode())
}

// Decode returns the number with the given code. Formats wider than f64 use its codes.
func (f *FloatFormat) Decode(code uint64) float64 {
	if f.Width >= 64 {
		return math.Float64frombits(code)
	}
	sign, magnitude := 1.0, code&(f.signBit()-1)
	if code&f.signBit() != 0 {
		sign = -1
	}
	switch {
	case f.specials == ieee && magnitude == f.maxCode()+1:
		return math.Inf(int(sign))
	case magnitude > f.maxCode() || f.specials == negZeroIsNaN && code == f.signBit():
		return math.Copysign(math.NaN(), sign)
	}
	exponent, significand := int(magnitude>>f.Mantissa), magnitude&(1<<f.Mantissa-1)
	if exponent == 0 && f.HasSign() {
		exponent = 1
	} else {
		significand |= 1 << f.Mantissa
	}
	return sign * math.Ldexp(float64(significand), exponent-f.Bias-f.Mantissa)
}

// Encode rounds x to the nearest number of the format, ties to even, and returns its code.
// A number past the largest one overflows: to infinity, to NaN or to that number, whichever
// the format has first.
func (f *FloatFormat) Encode(x float64) (code uint64, overflows bool) {
	if f.Width >= 64 {
		return math.Float64bits(x), math.IsInf(x, 0)
	}
	if math.IsNaN(x) {
		return f.nanCode(), false
	}
	code = f.roundMagnitude(math.Abs(x))
	if overflows = code > f.maxCode(); overflows {
		switch f.specials {
		case ieee:
			code = f.maxCode() + 1
		case allFinite:
			code = f.maxCode()
		default:
			return f.nanCode(), true
		}
	}
	if math.Signbit(x) && f.HasSign() && (code != 0 || f.specials != negZeroIsNaN) {
		code |= f.signBit()
	}
	return code, overflows
}

// roundMagnitude encodes x as if the exponent had no upper limit.
func (f *FloatFormat) roundMagnitude(x float64) uint64 {
	if x == 0 {
		return 0
	}
	if math.IsInf(x, 0) {
		return math.MaxUint64
	}
	lowest := 1 - f.Bias
	if !f.HasSign() {
		lowest--
	}
	exponent := max(math.Ilogb(x), lowest)
	significand := int64(math.RoundToEven(math.Ldexp(x, f.Mantissa-exponent)))
	// The hidden bit, or a carry out of the mantissa, adds itself to the exponent field.
	return uint64(max(0, int64(exponent+f.Bias-1)<<f.Mantissa+significand))
}
