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
	values := p.exprs(s.Values)
	if len(declaration)+len(fmt.Sprint(values))+len(values) < lineWidth-2*p.Depth {
		p.list(&s.Origin, declaration+" = {", values, "};")
		return
	}
	p.Write(&s.Origin, declaration+" = {")
	p.Indented(func() { p.list(&s.Origin, "", values, "};") })
}
