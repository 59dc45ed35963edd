package fusion

import (
	"slices"

	"irls/internal/kir"
)

// Definitions holds what the variables of some code stand for, so that a pattern can look through them.
type Definitions map[*kir.Var]kir.Expr

// DefinitionsIn collects those of a scope's own statements. A mutable variable stands for itself.
func DefinitionsIn(scope kir.Scope) Definitions {
	d := Definitions{}
	for _, stmt := range scope {
		if let, ok := stmt.(*kir.Let); ok && !let.Var.Mutable {
			d[let.Var] = let.Value
		}
	}
	return d
}

// Resolve looks through names, and through casts that widen a float.
func (d Definitions) Resolve(e kir.Expr) kir.Expr {
	switch e := e.(type) {
	case *kir.Var:
		if value, ok := d[e]; ok {
			return d.Resolve(value)
		}
		if fromHost, ok := e.Value.(*kir.Apply); ok && !e.Mutable {
			return d.Resolve(fromHost)
		}
	case *kir.Apply:
		if e.Op == kir.Convert && e.Of.IsFloat() && e.Args[0].Type().IsFloat() && e.Args[0].Type().Bits() < e.Of.Bits() {
			return d.Resolve(e.Args[0])
		}
	}
	return e
}

// Operands returns those of e if it applies op, and else nil.
func (d Definitions) Operands(e kir.Expr, op kir.Op) []kir.Expr {
	if a, ok := d.Resolve(e).(*kir.Apply); ok && a.Op == op {
		return a.Args
	}
	return nil
}

// comparedDepth bounds the work of comparing two expressions whose parts are shared.
const comparedDepth = 6

// Same reports whether two expressions visibly have one value.
func (d Definitions) Same(a, b kir.Expr) bool { return d.same(a, b, comparedDepth) }

func (d Definitions) same(a, b kir.Expr, depth int) bool {
	a, b = d.Resolve(a), d.Resolve(b)
	switch x := a.(type) {
	case kir.Index:
		y, ok := b.(kir.Index)
		return ok && x.Equal(y)
	case *kir.Apply:
		y, ok := b.(*kir.Apply)
		return ok && (x == y || depth > 0 && x.Op == y.Op && x.Of == y.Of &&
			slices.EqualFunc(x.Args, y.Args, func(a, b kir.Expr) bool { return d.same(a, b, depth-1) }))
	}
	return a == b
}

// Integer returns e as an index, if it is a product of integers after casts that cannot wrap below limit.
func (d Definitions) Integer(e kir.Expr, limit kir.Index) (kir.Index, bool) {
	return d.integer(e, limit, comparedDepth)
}

func (d Definitions) integer(e kir.Expr, limit kir.Index, depth int) (kir.Index, bool) {
	most, fixed := limit.Constant()
	if t := e.Type(); depth == 0 || !t.IsInteger() || t != kir.I64 && (!fixed || most > t.Max()) {
		return kir.Index{}, false
	}
	switch e := d.Resolve(e).(type) {
	case kir.Index:
		return e, true
	case kir.Const:
		return kir.Fixed(e.Int), true
	case *kir.Var:
		return e.Index(), true
	case *kir.Apply:
		x, ok := d.integer(e.Args[0], limit, depth-1)
		if e.Op == kir.Mul || e.Op == kir.WrapMul {
			y, also := d.integer(e.Args[1], limit, depth-1)
			return x.Times(y), ok && also
		}
		return x, ok && e.Op == kir.Convert
	}
	return kir.Index{}, false
}

// dependsOn reports whether e is computed from any of some variables.
func (d Definitions) dependsOn(e kir.Expr, sources ...kir.Expr) bool {
	seen := map[*kir.Var]bool{}
	var visit func(kir.Expr)
	visit = func(e kir.Expr) {
		if v, ok := e.(*kir.Var); ok && !seen[v] {
			seen[v] = true
			kir.Inspect(d[v], visit)
		}
	}
	kir.Inspect(e, visit)
	return slices.ContainsFunc(sources, func(source kir.Expr) bool { return seen[source.(*kir.Var)] })
}
