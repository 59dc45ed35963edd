package cudagen

import "irls/internal/kir"

func init() {
	spelledBy((*printer).printf)
	spelledBy(func(p *printer, s *kir.Assert) { p.linef(&s.Origin, "if (%s) __trap();", p.negation(s.Cond).text) })
}

func (p *printer) printf(s *kir.Printf) {
	args := mapped(s.Args, func(arg kir.Expr) string {
		if arg.Type() == kir.I64 { // int64_t may be long.
			return "(long long)" + p.code(arg).at(unary)
		}
		return p.exact(arg, arg.Type()).text
	})
	p.list(&s.Origin, "printf(", append([]string{stringLiteral(s.Format)}, args...), ");")
}
