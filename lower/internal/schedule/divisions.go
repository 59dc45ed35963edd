package schedule

import (
	"slices"

	"irls/internal/kir"
)

// A divider replaces a kernel's divisions by dynamic sizes with multiplications, which the host prepares.
type divider struct {
	host     *kir.Scope
	fromHost []*kir.Var
	magics   []*kir.DivisionMagic
	done     []*kir.FastDivide // whose results are visible
}

func withFastDivisions(job Job, k *kir.Kernel) *kir.Kernel {
	d := divider{host: job.Host}
	for _, c := range k.Captures() {
		if c.Var != nil {
			d.fromHost = append(d.fromHost, c.Var)
		}
	}
	if len(d.fromHost) > 0 && k.Variants[0].Offset == kir.I32 {
		d.block(&k.Body)
	}
	return k
}

func (d *divider) block(scope *kir.Scope) {
	outer := len(d.done)
	var code kir.Scope
	for _, stmt := range *scope {
		parts := stmt.Parts()
		if _, rereads := stmt.(*kir.While); !rereads {
			for _, operand := range parts.Operands() {
				*operand = kir.Rewrite(*operand, func(e kir.Expr) kir.Expr {
					if x, ok := e.(kir.Index); ok {
						return d.index(x, &code, *stmt.From())
					}
					return e
				})
			}
		}
		for _, inner := range parts.Scopes {
			d.block(inner)
		}
		code.Add(stmt)
	}
	*scope, d.done = code, d.done[:outer]
}

// index returns x with names for its divisions, whose definitions it adds to code.
func (d *divider) index(x kir.Index, code *kir.Scope, origin kir.Origin) kir.Index {
	terms := slices.Clone(x.Terms)
	for i := range terms {
		terms[i].Factors = slices.Clone(terms[i].Factors)
		for n, f := range terms[i].Factors {
			if f.Var != nil {
				continue
			}
			if f.Dividend = d.index(f.Dividend, code, origin); d.suits(f) {
				f = kir.Factor{Var: d.result(f, code, origin)}
			}
			terms[i].Factors[n] = f
		}
	}
	return kir.Index{Terms: terms}
}

// suits reports whether f divides one of the schedule's own positions by what only the host knows.
func (d *divider) suits(f kir.Factor) bool {
	_, fixed := f.Divisor.Constant()
	suits := !fixed && f.Dividend.IsNatural() && f.Dividend.Type() <= kir.Offset
	f.Divisor.EachVar(func(v *kir.Var) { suits = suits && slices.Contains(d.fromHost, v) })
	f.Dividend.EachVar(func(v *kir.Var) { suits = suits && !v.Mutable })
	return suits
}

func (d *divider) result(f kir.Factor, code *kir.Scope, origin kir.Origin) *kir.Var {
	for _, s := range d.done {
		if s.Remainder == f.Remainder && f.Dividend.Equal(s.Dividend.(kir.Index)) && f.Divisor.Equal(s.Divisor.(kir.Index)) {
			return s.Var
		}
	}
	result := &kir.Var{Name: "quotient", Of: kir.Offset, Natural: true}
	if f.Remainder {
		result.Name = "rest"
	}
	s := &kir.FastDivide{Origin: origin, Var: result, Dividend: f.Dividend, Divisor: f.Divisor, Magic: d.magic(f.Divisor, origin), Remainder: f.Remainder}
	code.Add(s)
	d.done = append(d.done, s)
	return result
}

func (d *divider) magic(divisor kir.Index, origin kir.Origin) *kir.Var {
	for _, s := range d.magics {
		if divisor.Equal(s.Divisor.(kir.Index)) {
			return s.Var
		}
	}
	s := &kir.DivisionMagic{Origin: origin, Var: &kir.Var{Name: "magic", Of: kir.I64}, Divisor: divisor}
	if v := divisor.Var(); v != nil {
		s.Var.Name = v.Name + "_magic"
	}
	d.host.Add(s)
	d.magics = append(d.magics, s)
	return s.Var
}
