package cudagen

import "irls/internal/kir"

func init() {
	spelledBy((*printer).allocateTexture)
	spelledBy((*printer).texelCopy)
}

func (p *printer) allocateTexture(s *kir.AllocateTexture) {
	name := p.buffer(s.Buffer)
	p.linef(&s.Origin, "%s *%s;", p.typeName(s.Buffer.Elem), name)
	p.Write(&s.Origin, p.declare(s.Pitch)+";")
	p.try(&s.Origin, p.helper("allocate_texture"), "&"+name, "&"+p.name(s.Pitch), p.expr(s.Width), p.expr(s.Height))
	p.linef(&s.Origin, "const %s %s{%s};", p.helper("FreeOnExit"), p.names.Of(s, name+"_owner"), name)
}

func (p *printer) texelCopy(s *kir.TexelCopy) {
	function := "load_texel"
	if s.Store {
		function = "store_texel"
	}
	p.list(&s.Origin, p.helper(function)+"(", p.exprs([]kir.Expr{s.Texture, s.Pitch, s.Width, s.Height, s.X, s.Y, s.Lanes}), ");")
}
