package cudagen

import "irls/internal/kir"

func init() {
	spelledBy((*printer).divisionMagic)
	spelledBy((*printer).fastDivide)
}

func (p *printer) divisionMagic(s *kir.DivisionMagic) {
	p.linef(&s.Origin, "const %s = %s(%s);", p.declare(s.Var), p.helper("division_magic"), p.expr(s.Divisor))
}

func (p *printer) fastDivide(s *kir.FastDivide) {
	name := "fast_div"
	if s.Remainder {
		name = "fast_mod"
	}
	value := call(p.helper(name)+"<"+p.typeName(s.Var.Of)+">", p.exprs([]kir.Expr{s.Dividend, s.Divisor, s.Magic})...)
	p.linef(&s.Origin, "const %s = %s;", p.declareLocal(s.Var), value.text)
}
