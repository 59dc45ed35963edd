package cudagen

import (
	"fmt"

	"irls/internal/kir"
)

func init() { spelledBy((*printer).array) }

func (p *printer) array(s *kir.Array) {
	declaration := fmt.Sprintf("%s %s[%d]", aligned(s.Buffer, p.typeName(s.Buffer.Elem)), p.buffer(s.Buffer), s.Size)
	if len(s.Values) == 0 {
		p.Write(&s.Origin, declaration+";")
		return
	}
	p.braced(&s.Origin, declaration, p.exprs(s.Values))
}

// aligned adds to the type of an array's items the alignment that the array asks for.
func aligned(array *kir.Buffer, item string) string {
	if array.Alignment == 0 {
		return item
	}
	return fmt.Sprintf("__align__(%d) %s", array.Alignment, item)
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
