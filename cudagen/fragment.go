package cudagen

import (
	"fmt"

	"irls/internal/kir"
)

func init() { spelledBy((*printer).fragmentCopy) }

func (p *printer) fragmentCopy(s *kir.FragmentCopy) {
	f := s.Fragment
	head := fmt.Sprintf("%s<'%c', %d, %d>(", p.helper(s.Verb()+"_fragment"), f.Role, f.Rows, f.Cols)
	p.list(&s.Origin, head, []string{p.expr(s.Registers), p.expr(s.Memory), fmt.Sprint(s.Strides[0]), fmt.Sprint(s.Strides[1])}, ");")
}
