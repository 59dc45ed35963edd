package cudagen

import (
	"fmt"
	"strings"

	"irls/internal/kir"
	"irls/internal/mma"
)

// wmma is spelled out each time: an alias would take a likely name from the program's functions.
const wmma = "nvcuda::wmma::"

func init() {
	spelledBy((*printer).wmmaArray)
	spelledBy((*printer).wmmaCopy)
	spelledBy((*printer).wmmaMultiply)
	spelledBy(func(p *printer, s *kir.WmmaFill) {
		p.list(&s.Origin, wmma+"fill_fragment(", []string{p.wmmaFragment(s.Registers), p.expr(s.Value)}, ");")
	})
}

func (p *printer) wmmaType(t mma.Type) string {
	switch {
	case t.IsPacked():
		return wmma + "experimental::precision::" + string(t)
	case t == mma.TF32:
		return wmma + "precision::tf32"
	case t == mma.U8:
		return "uint8_t"
	}
	return p.typeName(kir.MatrixElem(t))
}

func (p *printer) wmmaArray(s *kir.WmmaArray) {
	f := s.Fragment
	parameters := fmt.Sprintf("%s%s, %d, %d, %d, %s", wmma, f.Role, f.M, f.N, f.K, p.wmmaType(f.Type))
	if f.Layout != "" {
		parameters += ", " + wmma + f.Layout.Major()
	}
	p.linef(&s.Origin, "%sfragment<%s> %s[%d];", wmma, parameters, p.buffer(s.Buffer), s.Size)
}

func (p *printer) wmmaFragment(e kir.Expr) string {
	address := e.(*kir.Address)
	return p.element(&kir.Element{Buffer: address.Buffer, Offset: address.Offset})
}

func (p *printer) wmmaCopy(s *kir.WmmaCopy) {
	fragment, memory := p.wmmaFragment(s.Registers), p.expr(s.Memory)
	if s.Fragment.Type == mma.U8 {
		memory = call("reinterpret_cast<const uint8_t *>", memory).text
	}
	function, args := "load_matrix_sync(", []string{fragment, memory, p.expr(s.Stride)}
	if s.Stores {
		function, args[0], args[1] = "store_matrix_sync(", memory, fragment
	}
	if s.Fragment.Role == mma.Accumulator {
		args = append(args, wmma+"mem_"+s.Layout.Major())
	}
	p.list(&s.Origin, wmma+function, args, ");")
	if s.Fragment.Type == mma.TF32 {
		p.Write(&s.Origin, call(p.helper("round_fragment_to_tf32"), fragment).text+";")
	}
}

func (p *printer) wmmaMultiply(s *kir.WmmaMultiply) {
	function, args := "mma_sync(", mapped([]kir.Expr{s.D, s.A, s.B, s.C}, p.wmmaFragment)
	if s.BitOp != "" {
		function, args = "bmma_sync(", append(args, wmma+"experimental::bmmaBitOp"+strings.ToUpper(string(s.BitOp)))
	}
	p.list(&s.Origin, wmma+function, args, ");")
}
