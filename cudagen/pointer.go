package cudagen

import "irls/internal/kir"

func init() {
	spelledBy((*printer).expose)
	spelledBy((*printer).follow)
}

func (p *printer) expose(s *kir.Expose) {
	address := p.expr(s.Address)
	if buffer := kir.BufferOf(s.Address); buffer.ReadOnly {
		address = call("const_cast<"+p.typeName(buffer.Elem)+" *>", address).text
	}
	p.linef(&s.Origin, "%s = %s;", p.declareConst(s.Var), address)
}

func (p *printer) follow(s *kir.Follow) {
	p.linef(&s.Origin, "%s *const %s = static_cast<%[1]s *>(%[3]s);", p.typeName(s.Buffer.Elem), p.buffer(s.Buffer), p.expr(s.Pointer))
}
