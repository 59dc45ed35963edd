package cudagen

import "irls/internal/kir"

func init() {
	spelledBy((*printer).gridSync)
	spelledBy((*printer).gridReduction)
	spelledBy((*printer).fusedReduction)
	spelledBy((*printer).gridBroadcast)
	spelledBy((*printer).initMagicZero)
	spelledBy((*printer).updateMagicZero)
}

func (p *printer) gridSync(s *kir.GridSync) {
	p.linef(&s.Origin, "%s(%s);", p.helper("grid_sync"), p.expr(s.Counter))
}

func (p *printer) gridReduction(s *kir.GridReduction) {
	args := []string{p.merge(&s.BlockReduction)}
	for _, t := range s.Totals() {
		identity := p.exact(t.Identity, t.Identity.Of).text
		args = append(args, call(p.helper("grid_total"), p.expr(t.Value), p.perWarp(t), p.expr(t.Partials), identity).text)
	}
	if s.Fused != nil {
		p.list(&s.Origin, p.overTeam("grid_allreduce", s.Along), append([]string{p.expr(s.Fused)}, args...), ");")
		return
	}
	p.list(&s.Origin, "const "+p.declare(s.Last)+" = "+p.overTeam("grid_reduce", s.Along), append([]string{p.expr(s.Tickets)}, args...), ");")
}

func (p *printer) fusedReduction(s *kir.AllocateFusedReduction) {
	p.linef(&s.Origin, "%s %s = {%s};", p.helper("FusedReduction"), p.buffer(s.State), p.expr(s.Counters))
}

func (p *printer) gridBroadcast(s *kir.GridBroadcast) {
	args := []string{p.expr(s.Owner), p.expr(s.Counters)}
	for i, value := range s.Values {
		args = append(args, call(p.helper("sent_through"), p.expr(value), p.expr(s.Slots[i])).text)
	}
	_, apart := p.kernel.Team(s.Along)
	p.list(&s.Origin, p.helper("grid_broadcast")+"<"+p.expr(apart)+">(", args, ");")
}

func (p *printer) initMagicZero(s *kir.InitMagicZero) {
	p.linef(&s.Origin, "int %s = %s;  // keeps the addresses of unrolled loops from filling the registers", p.name(s.Var), p.expr(s.Zero))
}

func (p *printer) updateMagicZero(s *kir.UpdateMagicZero) {
	p.linef(&s.Origin, "%s <<= 1;", p.expr(s.Var))
}
