package schedule

import "irls/internal/kir"

// named has the host compute a number that is never negative.
func (p *planner) named(name string, value kir.Expr) kir.Index {
	if n, fixed := kir.Constant(value); fixed {
		return kir.Fixed(n)
	}
	v := &kir.Var{Name: name, Of: kir.I64, Natural: true}
	p.Host.Add(&kir.Let{Origin: p.origin(), Var: v, Value: value})
	return v.Index()
}

// positive is named, for a divisor or a size that must be at least 1 even if a tensor is empty.
func (p *planner) positive(name string, value kir.Expr) kir.Index {
	if n, fixed := kir.Constant(value); fixed {
		return kir.Fixed(max(n, 1))
	}
	return p.named(name, &kir.Apply{Op: kir.Max, Of: kir.I64, Args: []kir.Expr{value, kir.Fixed(1)}})
}

func least(a, b kir.Index) kir.Expr {
	x, fixedA := a.Constant()
	if y, fixedB := b.Constant(); fixedA && fixedB {
		return kir.Fixed(min(x, y))
	}
	return &kir.Apply{Op: kir.Min, Of: kir.I64, Args: []kir.Expr{a, b}}
}

// inUseIf returns 1 for the shapes that pass a test and that no block holds, and else 0.
func (p *planner) inUseIf(test kir.Expr) kir.Index {
	if p.heldLength > 0 {
		test = kir.All(kir.Compare(kir.Lt, kir.Fixed(p.heldLength), p.Group.Columns), test)
	}
	if kir.Is(test, kir.True) {
		return kir.Fixed(1)
	}
	flag := p.named("needs_scratch", kir.Convert.To(kir.I64, test))
	flag.Var().Limit = kir.Fixed(2)
	return flag
}
