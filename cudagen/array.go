package cudagen

import (
	"fmt"

	"irls/internal/kir"
)

func init() { spelledBy((*printer).array) }

func (p *printer) array(s *kir.Array) {
	declaration := fmt.Sprintf("%s %s[%d]", p.typeName(s.Buffer.Elem), p.buffer(s.Buffer), s.Size)
	if len(s.Values) == 0 {
		p.Write(&s.Origin, declaration+";")
		return
	}
	p.braced(&s.Origin, declaration, p.exprs(s.Values))
}

// braced gives a declaration or a place some values in braces.
func (p *printer) braced(origin *kir.Origin, declaration string, values []string) {
	if len(declaration)+len(fmt.Sprint(values))+len(values) < lineWidth-2*p.Depth {
		p.list(origin, declaration+" = {", values, "};")
		return
	}
	p.Write(origin, declaration+" = {")
	p.Indented(func() { p.list(origin, "", values, "};") })
}
