package kir

import "slices"

// fits reports whether e can stand where a t is wanted. An index is exact, so any integer type will do.
func fits(e Expr, t Type) bool {
	_, isIndex := e.(Index)
	return e.Type() == t || isIndex && t.IsInteger()
}

// expr checks one node; [Inspect] brings those inside it.
func (v *verifier) expr(e Expr) {
	switch e := e.(type) {
	case *Var:
		if e.Hardware == 0 || v.kernel == nil {
			v.use(e, e.Name)
		}
		v.require(e.Of != Offset || v.kernel != nil && v.kernel.Variants[0].Offset != 0, "no variant says what the offset type is")
	case Index:
		e.EachVar(func(part *Var) { v.require(part.Of.IsInteger(), "an index holds what is no integer") })
	case *Address:
		v.use(e.Buffer, e.Buffer.Name)
	case *Element:
		v.element(e)
	case *Invoke:
		v.require(e.Func.Linkage == Scalar && slices.EqualFunc(e.Args, typesOf(e.Func.QueryParams()), fits), "its arguments do not suit the callee")
	case *Apply:
		if !e.wellTyped() {
			v.require(false, "the operands do not suit "+string(e.Op))
		}
	}
}

func (v *verifier) use(what any, name string) {
	if !v.visible[what] {
		v.require(false, "it uses "+name+" where that is not defined")
	}
}

func (v *verifier) element(e *Element) {
	v.use(e.Buffer, e.Buffer.Name)
	if v.kernel == nil {
		v.require(v.form < Placed || e.Buffer.Space == Managed || e.Buffer.Space == Local, "the host touches device memory")
		return
	}
	_, wholeVectors := v.stmt.(*VectorCopy)
	v.require((e.Lane != nil) == (v.widths[e.Buffer] != nil && !wholeVectors), "a lane is missing, or there is no vector to take it from")
	if e.Buffer.Space == Local && !v.kernel.Family.KeepsSourceCode() {
		v.require(v.isStatic(e.Offset) && v.isStatic(e.Lane), "a Local index is not constant once unrolled")
	}
}

func (a *Apply) wellTyped() bool {
	types := make([]Type, len(a.Args))
	for i, arg := range a.Args {
		types[i] = arg.Type()
	}
	switch a.Op {
	case Select:
		return len(types) == 3 && types[0] == Bool && fits(a.Args[1], a.Of) && fits(a.Args[2], a.Of)
	case Convert, ConvertU:
		return len(types) == 1 && types[0] != Pointer && a.Of != Pointer
	case RoundDown, RoundUp, RoundToZero, RoundTiesAway:
		return len(types) == 1 && types[0].IsFloat() && a.Of.IsFloat() && 16 <= a.Of.Bits() && a.Of.Bits() < types[0].Bits()
	case Bitcast:
		return len(types) == 1 && types[0].Bits() == a.Of.Bits()
	case PowFloat:
		return len(types) == 2 && types[0] == a.Of && a.Of.IsFloat() && types[1].IsInteger()
	case RandUniform, RandNormal:
		return a.Of == F32 && slices.EqualFunc(a.Args, []Type{I64, I64, I64}, fits)
	case Aligned:
		return len(types) == 2 && types[0] == Pointer && a.Of == Bool
	case Disjoint:
		return len(types) == 4 && types[0] == Pointer && types[2] == Pointer && a.Of == Bool
	}
	if len(types) != a.Op.arity() {
		return false
	}
	t := a.Of
	if a.Op.IsComparison() {
		if t = types[0]; fits(a.Args[0], types[1]) {
			t = types[1]
		}
	}
	return a.Op.accepts(t) && (a.Of == Bool || !a.Op.IsComparison()) &&
		!slices.ContainsFunc(a.Args, func(arg Expr) bool { return !fits(arg, t) })
}

func (op Op) arity() int {
	switch op {
	case Neg, Abs, Not, Clz, Ctz, Popcount, FastExp, ReverseBits, ReverseBytes, Likely:
		return 1
	case HalfFma:
		return 3
	case QMultiplyShift:
		return 4
	}
	if op.IsMath() {
		return mathArity[op]
	}
	return 2
}

// accepts reports whether op works on operands that all have type t.
func (op Op) accepts(t Type) bool {
	wideFloat := t == F32 || t == F64
	switch op {
	case Add, Sub, Mul, Div, Rem, Abs, Lt, Le, Gt, Ge:
		return t.IsInteger() || wideFloat
	case Eq, Ne:
		return !t.IsNarrowFloat()
	case And, Or, Xor:
		return t.IsInteger() || t == Bool
	case Not, Likely:
		return t == Bool
	case Neg, Maximum, Minimum:
		return wideFloat
	case FastExp:
		return t == F32
	case HalfFma:
		return t == F16 || t == BF16
	}
	if op.IsMath() {
		return wideFloat
	}
	return t.IsInteger()
}
