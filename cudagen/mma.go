package cudagen

import (
	"fmt"

	"irls/internal/kir"
)

func init() {
	spelledBy((*printer).mma)
	spelledBy((*printer).loadMatrix)
	spelledBy((*printer).cpAsync)
	spelledBy((*printer).wordCopy)
	spelledBy((*printer).splitSum)
	spelledBy(func(p *printer, s *kir.CpAsyncCommit) { p.linef(&s.Origin, "%s();", p.helper("cp_async_commit")) })
	spelledBy(func(p *printer, s *kir.CpAsyncWait) {
		p.linef(&s.Origin, "%s<%d>();", p.helper("cp_async_wait"), s.Keep)
	})
}

func (p *printer) mma(s *kir.Mma) {
	function, args := p.helper(mmaName(s.Form)), mapped([]kir.Expr{s.Sum, s.A, s.B}, p.fragment)
	if s.Form.Sparse {
		function, args = fmt.Sprintf("%s<%d>", function, s.Selector), append(args, p.expr(s.Metadata))
	}
	p.list(&s.Origin, function+"(", args, ");")
}

func (p *printer) loadMatrix(s *kir.LoadMatrix) {
	p.list(&s.Origin, p.helper(loadMatrixName(s.Count, s.Transposed))+"(", []string{p.fragment(s.To), p.expr(s.Row)}, ");")
}

func (p *printer) wordCopy(s *kir.WordCopy) {
	p.list(&s.Origin, fmt.Sprintf("%s<%d>(", p.helper("copy_words"), s.Words), []string{p.fragment(s.To), p.fragment(s.Source)}, ");")
}

func (p *printer) splitSum(s *kir.SplitSum) {
	function := fmt.Sprintf("%s<%d>", p.helper("split_sum"), s.Count)
	p.effect(&s.Origin, s.Last, function, p.fragment(s.Sums), p.expr(s.Partials), p.expr(s.Tickets), p.lambda(s.Combiner))
}

// fragment spells an address that may be of registers. An array of one vector is not declared as an array.
func (p *printer) fragment(address kir.Expr) string {
	if array := p.arrays[kir.BufferOf(address)]; array != nil && array.IsSingle() {
		return "&" + p.buffer(array.Buffer)
	}
	return p.expr(address)
}

func (p *printer) cpAsync(s *kir.CpAsync) {
	args := []string{p.expr(s.To), p.expr(s.Source)}
	if s.Valid != nil {
		args = append(args, p.expr(s.Valid))
	}
	p.list(&s.Origin, fmt.Sprintf("%s<%d>(", p.helper("cp_async"), s.Count), args, ");")
}
