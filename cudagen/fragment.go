package cudagen

import (
	"fmt"

	"irls/internal/kir"
)

func init() { spelledBy((*printer).fragmentCopy) }

func (p *printer) fragmentCopy(s *kir.FragmentCopy) {
	f, memory := s.Fragment, s.Memory.(*kir.Address)
	head := fmt.Sprintf("%s<'%c', %d, %d", p.helper(s.Verb()+"_fragment"), f.Role, f.Rows, f.Cols)
	if memory.Buffer.IsAligned(kir.MaxVectorBytes) {
		head += ", /*kAligned=*/true"
	}
	args := p.exprs([]kir.Expr{s.Registers, &kir.Address{Buffer: memory.Buffer}, memory.Offset, kir.Fixed(s.Strides[0]), kir.Fixed(s.Strides[1])})
	p.list(&s.Origin, head+">(", args, ");")
}
