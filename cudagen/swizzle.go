package cudagen

import "irls/internal/kir"

func init() {
	spelledBy((*printer).swizzle)
	spelledBy((*printer).pairSelect)
}

func (p *printer) swizzle(s *kir.Swizzle) {
	args := []string{p.expr(s.X), p.expr(s.Y)}
	switch s.Kind {
	case kir.ZShape:
		args = append(args, p.expr(s.ExtentY))
	case kir.CyclicShift, kir.Scatter:
		args = append(args, p.expr(s.ExtentX))
	}
	p.linef(&s.Origin, "const int2 %s = %s;", p.name(s.Out), call(p.helper("swizzle_"+string(s.Kind)), args...).text)
}

func (p *printer) pairSelect(s *kir.PairSelect) { p.halves[s.Var] = p.expr(s.Pair) + "." + s.Half() }
