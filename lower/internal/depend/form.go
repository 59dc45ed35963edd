package depend

import (
	"math"
	"slices"

	"irls/internal/kir"
)

// Each integer gets a form: a polynomial in the variables from outside the nest, and in atoms.

// An atom is an integer of which only bounds are known. Those name only older atoms.
type atom struct {
	age          int
	lower, upper []kir.Index
	unit         kir.Index  // that it is a multiple of
	loops        []kir.Stmt // it has one value wherever these are in the same trips
	outside      bool       // its variable is defined before the nest
	loaded       bool       // it depends on data, and so may stay far from its bounds
}

// A loop's variable is start + progress.
type loop struct {
	start, step kir.Index
	progress    *kir.Var  // nil if the loop makes one trip
	length      kir.Index // stop - start
	around      []kir.Stmt
}

// A division is a quotient or remainder that has become an atom.
type division struct{ of, atom kir.Index }

// A form is given up for an atom beyond these limits, so that no proof overflows or takes long.
const (
	largestScale = 1 << 44
	mostTerms    = 32
)

func (n *Nest) newAtom(natural bool, a atom) *kir.Var {
	v := &kir.Var{Of: kir.I64, Natural: natural}
	n.adopt(v, a)
	return v
}

func (n *Nest) adopt(v *kir.Var, a atom) {
	if a.age = len(n.atoms); a.unit.Is(0) {
		a.unit = kir.Fixed(1)
	}
	if v.Natural {
		a.lower = append(a.lower, kir.Index{})
	}
	n.atoms[v] = &a
}

// unknown returns an integer that may be another each time that control comes here.
func (n *Nest) unknown() kir.Index {
	return n.newAtom(false, atom{loops: n.repeating(), loaded: true}).Index()
}

// anyOf returns an integer below a count, or any at all if that is zero, that is never known to be the same twice.
func (n *Nest) anyOf(count int64) kir.Index {
	a := atom{loops: []kir.Stmt{nil}}
	if count > 0 {
		a.upper = []kir.Index{kir.Fixed(count - 1)}
	}
	return n.newAtom(count > 0, a).Index()
}

func (n *Nest) repeating() []kir.Stmt {
	return slices.DeleteFunc(slices.Clone(n.path), func(stmt kir.Stmt) bool {
		_, branches := stmt.(*kir.If)
		s, counts := stmt.(*kir.For)
		return branches || counts && n.loops[s].progress == nil
	})
}

func (n *Nest) enter(s *kir.For) {
	l := &loop{start: n.linear(s.Start), step: n.linear(s.Step), around: n.repeating()}
	l.length = n.linear(s.Stop).Minus(l.start)
	n.loops[s], n.forms[s.Var] = l, l.start

	last := l.length.Minus(kir.Fixed(1))
	step, fixedStep := l.step.Constant()
	if length, fixed := l.length.Constant(); fixed && fixedStep && length > 0 && step > 0 {
		if length <= step {
			return
		}
		last = kir.Fixed((length - 1) / step * step)
	}
	a := atom{upper: []kir.Index{last}, loops: []kir.Stmt{s}, loaded: n.isLoaded(last)}
	if n.isFixed(l.step) {
		a.unit = l.step
	}
	l.progress = n.newAtom(true, a)
	n.forms[s.Var] = l.start.Plus(l.progress.Index())
}

// isFixed reports whether a form has one value all through the nest.
func (n *Nest) isFixed(x kir.Index) bool { return len(n.loopsOf(x)) == 0 }

func (n *Nest) loopsOf(x kir.Index) (loops []kir.Stmt) {
	x.EachVar(func(v *kir.Var) {
		if a := n.atoms[v]; a != nil {
			loops = union(loops, a.loops)
		}
	})
	return loops
}

func (n *Nest) isLoaded(x kir.Index) (found bool) {
	x.EachVar(func(v *kir.Var) { found = found || n.atoms[v] != nil && n.atoms[v].loaded })
	return found
}

func union(a, b []kir.Stmt) []kir.Stmt {
	if len(a) == 0 {
		return b
	}
	for _, stmt := range b {
		if !slices.Contains(a, stmt) {
			a = append(slices.Clip(a), stmt)
		}
	}
	return a
}

// define returns the form of a variable that the nest defines.
func (n *Nest) define(v *kir.Var, value kir.Expr) kir.Index {
	if x, ok := n.polynomial(value); ok {
		return x
	}
	a := n.bounded(value)
	if limit, fixed := v.Limit.Constant(); fixed && 0 < limit && limit < largestScale {
		a.upper = append(a.upper, kir.Fixed(limit-1))
	}
	return n.newAtom(v.Natural, a).Index()
}

// bounded describes a value that is no polynomial.
func (n *Nest) bounded(e kir.Expr) (a atom) {
	kir.Inspect(e, func(part kir.Expr) {
		if v, ok := part.(*kir.Var); ok {
			x := n.variable(v)
			a.loops, a.loaded = union(a.loops, n.loopsOf(x)), a.loaded || n.isLoaded(x)
		} else if buffer := kir.BufferOf(part); buffer != nil {
			if a.loaded = true; n.written[buffer] {
				a.loops = union(a.loops, n.repeating())
			}
		}
	})
	if apply, ok := e.(*kir.Apply); ok && apply.Op == kir.Min {
		a.upper = []kir.Index{n.linear(apply.Args[0]), n.linear(apply.Args[1])}
	} else if ok && apply.Op == kir.Max {
		a.lower = []kir.Index{n.linear(apply.Args[0]), n.linear(apply.Args[1])}
	}
	return a
}

func (n *Nest) form(e kir.Expr) kir.Index {
	if x, ok := n.polynomial(e); ok {
		return x
	}
	return n.newAtom(false, n.bounded(e)).Index()
}

func (n *Nest) variable(v *kir.Var) kir.Index {
	if n.written[v] {
		return n.unknown()
	}
	x, known := n.forms[v]
	if !known {
		x = n.inherit(v)
		n.forms[v] = x
	}
	return x
}

// inherit returns the form of a variable from outside the nest.
func (n *Nest) inherit(v *kir.Var) kir.Index {
	value, stable := n.lets[v], v.Of.IsInteger()
	kir.Inspect(value, func(part kir.Expr) {
		operand, isVar := part.(*kir.Var)
		stable = stable && kir.BufferOf(part) == nil && (!isVar || !operand.Mutable)
	})
	if value == nil || !stable {
		return v.Index()
	}
	x, ok := n.polynomial(value)
	if ok && n.isOutside(x) {
		return x
	}
	if !ok {
		a := n.bounded(value)
		a.outside = true
		n.adopt(v, a)
	}
	return v.Index()
}

// isOutside reports whether a form can be computed before the nest.
func (n *Nest) isOutside(x kir.Index) bool {
	outside := true
	x.EachVar(func(v *kir.Var) { outside = outside && (n.atoms[v] == nil || n.atoms[v].outside) })
	return outside
}

func (n *Nest) polynomial(e kir.Expr) (x kir.Index, ok bool) {
	switch e := e.(type) {
	case *kir.Var:
		return n.variable(e), true
	case kir.Const:
		x, ok = kir.Fixed(e.Int), e.Of.IsInteger()
	case kir.Index:
		x, ok = n.substitute(e)
	case *kir.Apply:
		x, ok = n.arithmetic(e)
	}
	mentions := 0
	x.EachVar(func(*kir.Var) { mentions++ })
	return x, ok && mentions <= mostTerms && magnitude(x) <= largestScale
}

func (n *Nest) substitute(x kir.Index) (kir.Index, bool) {
	with, size := map[*kir.Var]kir.Index{}, 0.0
	for _, t := range x.Terms {
		scale, terms := math.Abs(float64(t.Scale)), 1
		t.Index().EachVar(func(v *kir.Var) {
			if _, done := with[v]; !done {
				with[v] = n.variable(v)
			}
			scale, terms = scale*max(1, magnitude(with[v])), min(terms*max(1, len(with[v].Terms)), mostTerms+1)
		})
		if size += scale; size > largestScale || terms > mostTerms {
			return kir.Index{}, false
		}
	}
	return x.Replace(with), true
}

// largestWrapping keeps a 64-bit op that may wrap from doing so within any number of trips that could end.
const largestWrapping = 1 << 31

func (n *Nest) arithmetic(e *kir.Apply) (kir.Index, bool) {
	wraps := e.Op == kir.WrapAdd || e.Op == kir.WrapSub || e.Op == kir.WrapMul
	switch from := e.Args[0].Type(); {
	case !e.Of.IsInteger() || !from.IsInteger() || wraps && e.Of != kir.I64:
		return kir.Index{}, false
	case e.Op == kir.Convert && from <= e.Of:
		return n.form(e.Args[0]), true
	case !wraps && !slices.Contains([]kir.Op{kir.Add, kir.Sub, kir.Mul, kir.Div, kir.Rem, kir.FloorDiv}, e.Op):
		return kir.Index{}, false
	}
	a, b := n.form(e.Args[0]), n.form(e.Args[1])
	switch product := magnitude(a) * magnitude(b); e.Op {
	case kir.Add, kir.WrapAdd:
		return a.Plus(b), true
	case kir.Sub, kir.WrapSub:
		return a.Minus(b), true
	case kir.Mul, kir.WrapMul:
		return a.Times(b), product <= largestWrapping || !wraps && product <= largestScale
	}
	if !b.IsNatural() || b.Is(0) || e.Op != kir.FloorDiv && !a.IsNatural() || magnitude(b) > largestWrapping {
		return kir.Index{}, false
	}
	if e.Op == kir.Rem {
		return a.Mod(b), true
	}
	return a.Over(b), true
}

// magnitude bounds the constants in a form, and in its product with another.
func magnitude(x kir.Index) (sum float64) {
	for _, t := range x.Terms {
		scale := math.Abs(float64(t.Scale))
		for _, f := range t.Factors {
			scale *= max(1, magnitude(f.Divisor))
		}
		sum += scale
	}
	return sum
}

// linear returns a form in which no atom is under a division.
func (n *Nest) linear(e kir.Expr) (sum kir.Index) {
	for _, t := range n.form(e).Terms {
		product := kir.Fixed(t.Scale)
		for _, f := range t.Factors {
			product = product.Times(n.undivided(f))
		}
		sum = sum.Plus(product)
	}
	return sum
}

func (n *Nest) allLinear(indices []kir.Index) []kir.Index {
	forms := make([]kir.Index, len(indices))
	for i, x := range indices {
		forms[i] = n.linear(x)
	}
	return forms
}

func (n *Nest) undivided(f kir.Factor) kir.Index {
	x := f.Index()
	if f.Var != nil || n.isOutside(x) {
		return x
	}
	if i := slices.IndexFunc(n.quotient, func(d division) bool { return d.of.Equal(x) }); i >= 0 {
		return n.quotient[i].atom
	}
	a := atom{loops: n.loopsOf(x), loaded: n.isLoaded(x)}
	if f.Remainder && n.isOutside(f.Divisor) {
		a.upper = []kir.Index{f.Divisor.Minus(kir.Fixed(1))}
	}
	v := n.newAtom(x.IsNatural(), a).Index()
	n.quotient = append(n.quotient, division{x, v})
	return v
}
