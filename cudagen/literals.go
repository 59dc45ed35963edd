package cudagen

import (
	"math"

	"irls/internal/kir"
)

// C++ compilers evaluate what is made only of literals, and warn if that divides by zero or leaves a
// type's range, even where it never runs. Such an operand is passed through a function instead.

// isLiteral reports whether a C++ compiler may know the value of e.
func (f *file) isLiteral(e kir.Expr) bool {
	if f.literals == nil {
		f.literals = map[*kir.Var]bool{}
		for _, fn := range f.module.Funcs {
			for _, scope := range fn.Scopes() {
				f.noteLiterals(*scope)
			}
			for _, k := range fn.Kernels() {
				f.noteLiterals(k.Body)
			}
		}
	}
	known := true
	kir.Inspect(e, func(e kir.Expr) {
		switch e := e.(type) {
		case *kir.Var:
			known = known && f.literals[e]
		case *kir.Element, *kir.Address, *kir.Invoke, kir.String:
			known = false
		}
	})
	return known
}

func (f *file) noteLiterals(scope kir.Scope) {
	for stmt := range scope.All() {
		if let, ok := stmt.(*kir.Let); ok && !let.Var.Mutable && f.isLiteral(let.Value) {
			f.literals[let.Var] = true
		}
	}
}

// mayWarn reports whether a compiler could object to the value of an operator's last operand.
func (f *file) mayWarn(a *kir.Apply) bool {
	first, last := a.Args[0], a.Args[len(a.Args)-1]
	x, plainFirst := first.(kir.Const)
	y, plainLast := last.(kir.Const)
	switch a.Op {
	case kir.Div, kir.Rem:
		if n, fixed := kir.Constant(last); fixed {
			return n == 0 || n == -1
		}
		if y.Float == 0 {
			return f.isLiteral(last)
		}
		return f.isLiteral(first) && (!plainFirst || mayUnderflow(x.Float/y.Float, x))
	case kir.Mul:
		return a.Of.IsFloat() && f.isLiteral(a) && (!plainFirst || !plainLast || y.Float != 0 && mayUnderflow(x.Float*y.Float, x))
	case kir.Convert, kir.ConvertU:
		narrows := a.Of.IsInteger() || a.Of == kir.F32 && last.Type() == kir.F64
		return last.Type().IsFloat() && narrows && f.isLiteral(last)
	}
	return false
}

func mayUnderflow(result float64, operand kir.Const) bool {
	return operand.Float != 0 && math.Abs(result) < 0x1p-126
}

// lastOperand spells that of an operator.
func (p *printer) lastOperand(a *kir.Apply) code {
	last := a.Args[len(a.Args)-1]
	if p.mayWarn(a) {
		return call(p.helper("at_run_time"), p.expr(last))
	}
	return p.code(last)
}
