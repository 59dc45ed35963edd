package cudagen

import "irls/internal/kir"

func init() {
	spelledBy((*printer).handle)
	spelledBy(func(p *printer, s *kir.Retarget) { p.linef(&s.Origin, "%s = %s;", p.expr(s.Handle), p.expr(s.Target)) })
	spelledBy(func(p *printer, s *kir.Reserve) {
		p.try(&s.Origin, p.helper("reserve_elements"), p.roomOf(kir.BufferOf(s.Handle)), "&"+p.expr(s.Handle), p.expr(s.Size))
	})
}

func (p *printer) handle(s *kir.Handle) {
	p.linef(&s.Origin, "[[maybe_unused]] %s *%s = nullptr;", p.typeName(s.Buffer.Elem), p.buffer(s.Buffer))
	if s.Owning {
		p.linef(&s.Origin, "%s %s;", p.helper("GrowingRoom"), p.roomOf(s.Buffer))
	}
}

// roomOf names what owns the memory of a handle.
func (p *printer) roomOf(b *kir.Buffer) string {
	type room struct{ *kir.Buffer }
	return p.names.Of(room{b}, b.Name+"_room")
}
