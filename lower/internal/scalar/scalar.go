// Package scalar gives each op of the arith, math and index dialects its exact meaning in kir.
// Invariants:
//   - An op on floats narrower than f32 computes in f32 and rounds once, so fusing never changes a result.
//   - An integer op wraps, unless its flags or its operands' ranges rule overflow out.
//   - An expression may repeat an operand, so operands should be cheap to read.
//   - Nothing here knows of tensors, threads or statements.
package scalar

import (
	"errors"
	"math"
	"strings"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/internal/tvm"
)

var types = map[*ir.Type]kir.Type{
	ir.I1: kir.Bool, ir.I8: kir.I8, ir.I16: kir.I16, ir.I32: kir.I32, ir.I64: kir.I64, ir.Index: kir.I64,
	ir.FloatNamed("f8E4M3FN"): kir.F8E4M3, ir.FloatNamed("f8E5M2"): kir.F8E5M2,
	ir.F16: kir.F16, ir.BF16: kir.BF16, ir.F32: kir.F32, ir.F64: kir.F64,
}

// Type returns the kir type for an MLIR scalar type, and false if there is none.
// Signed and unsigned integers are just bits, as signless ones are.
func Type(t *ir.Type) (kir.Type, bool) {
	if t.IsInteger() && !t.IsSignless() {
		t = ir.Integer(t.Width, ir.Signless)
	}
	lowered, ok := types[t]
	return lowered, ok
}

// Element is [Type] for what need only be held: also a handle, or a number that has a [Carrier].
func Element(t *ir.Type) (kir.Type, bool) {
	if t == tvm.Handle {
		return kir.Pointer, true
	}
	if lowered, ok := Type(t); ok {
		return lowered, true
	}
	return Carrier(t)
}

// FromCode returns the constant of a supported type that has the given bits.
func FromCode(t *ir.Type, code uint64) kir.Expr {
	if carrier, ok := Carrier(t); ok {
		return carriedCode(t, carrier, code)
	}
	if !t.IsFloat() {
		elem, _ := Element(t)
		return kir.Int(elem, int64(code))
	}
	value := t.Format.Decode(code)
	if quiet, _ := t.Format.Encode(math.NaN()); math.IsNaN(value) && code != quiet { // A literal would lose its sign or payload.
		return kir.Bitcast.To(types[t], kir.Int(types[ir.Integer(t.Width, ir.Signless)], int64(code)))
	}
	return kir.Float(types[t], value)
}

// Zero returns the zero of a type.
func Zero(t kir.Type) kir.Const { return kir.Const{Of: t} }

// A call is one op with its operands.
type call struct {
	op   *ir.Stmt // nil for an op that a named linalg op implies
	args []kir.Expr
	to   kir.Type // of the first result
}

func (c call) hasFlag(attr, flag string) bool {
	return c.op != nil && strings.Contains(c.op.Keyword(attr), flag)
}

// A rule computes the results of an op.
type rule func(call) []kir.Expr

func one(compute func(call) kir.Expr) rule {
	return func(c call) []kir.Expr { return []kir.Expr{compute(c)} }
}

func ruleFor(name string) rule {
	if alias, ok := indexOps[name]; ok {
		name = alias
	}
	if r, ok := integerRules[name]; ok {
		return r
	}
	if r, ok := floatRules[name]; ok {
		return r
	}
	return tirRules[name]
}

// Knows reports whether [Lower] takes ops with this name.
func Knows(name string) bool { return ruleFor(name) != nil }

// Lower returns the results of op for one element. Its element types must be supported.
func Lower(op *ir.Stmt, args []kir.Expr) ([]kir.Expr, error) {
	to, _ := Element(op.Results[0].Type.ElemOrSelf())
	if op.Name == "arith.truncf" {
		if rounding, ok := roundings[op.Keyword("roundingmode")]; ok && to.Bits() == 8 {
			return nil, errors.New("an 8-bit float can only be rounded to nearest even; remove the rounding mode")
		} else if ok {
			return []kir.Expr{rounding.To(to, args[0])}, nil
		}
	}
	return ruleFor(op.Name)(call{op, args, to}), nil
}

var roundings = map[string]kir.Op{
	"downward": kir.RoundDown, "upward": kir.RoundUp, "toward_zero": kir.RoundToZero, "to_nearest_away": kir.RoundTiesAway,
}

// Apply returns the result of an op without attributes, which has the type of its last operand.
func Apply(name string, args ...kir.Expr) kir.Expr {
	return ruleFor(name)(call{args: args, to: args[len(args)-1].Type()})[0]
}

// Cast converts between any two types as linalg's named ops do.
func Cast(value kir.Expr, to kir.Type, unsigned bool) kir.Expr {
	from := value.Type()
	switch {
	case from == to:
		return value
	case from.IsFloat() && to.IsFloat():
		return convertFloat(value, to)
	case from.IsFloat():
		return floatToInteger(value, to, unsigned)
	case to.IsFloat():
		return integerToFloat(value, to, unsigned)
	}
	return resize(value, to, unsigned)
}

func cast(unsigned bool) rule {
	return one(func(c call) kir.Expr { return Cast(c.args[0], c.to, unsigned) })
}
