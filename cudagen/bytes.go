package cudagen

import (
	"irls/internal/kir"
)

func init() {
	spelledBy((*printer).prefetch)
	spelledBy((*printer).copyBytes)
	spelledBy((*printer).hostAtomic)
}

func (p *printer) prefetch(s *kir.Prefetch) {
	switch pointer := p.expr(s.Pointer); {
	case p.kernel == nil:
		p.linef(&s.Origin, "__builtin_prefetch(%s, %s, %d);", pointer, map[bool]string{false: "0", true: "1"}[s.Write], s.Locality)
	case s.Locality == kir.NearestCache:
		p.linef(&s.Origin, "%s(%s);", p.helper("prefetch_l1"), pointer)
	default:
		p.linef(&s.Origin, "%s(%s);", p.helper("prefetch_l2"), pointer)
	}
}

func (p *printer) copyBytes(s *kir.CopyBytes) {
	to := p.code(s.To)
	if kir.BufferOf(s.To).Elem.IsNarrowFloat() { // A host compiler warns of copying bytes into a class.
		to = call("static_cast<void *>", to.text)
	}
	p.list(&s.Origin, "memcpy(", []string{to.text, p.expr(s.Source), p.expr(s.Bytes)}, ");")
}

func (p *printer) hostAtomic(s *kir.HostAtomic) {
	p.Write(&s.Origin, p.declare(s.Var)+";")
	p.try(&s.Origin, p.helper("atomic_add_from_host"), "&"+p.name(s.Var), p.expr(s.Pointer), p.exact(s.Value, s.Var.Of).text, "stream")
}
