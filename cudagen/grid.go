package cudagen

import "irls/internal/kir"

func init() { spelledBy((*printer).gridSync) }

func (p *printer) gridSync(s *kir.GridSync) {
	p.linef(&s.Origin, "%s(%s);", p.helper("grid_sync"), p.expr(s.Counter))
}
