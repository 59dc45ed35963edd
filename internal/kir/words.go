package kir

import "fmt"

// Operators on the bytes of two I32. Two rounds of them transpose 4 x 4 bytes.
const (
	ZipLow  Op = "zip_low"  // bytes 0 and 1 of each operand in turn: a0 b0 a1 b1
	ZipHigh Op = "zip_high" // a2 b2 a3 b3
)

// WordCopy is a [VectorCopy] between narrow elements in memory and a Local vector of I32 that keeps them packed.
// The compiler would give each lane of a narrow vector a register wherever control flow joins.
type WordCopy struct {
	Origin
	To, Source Expr // each an [Address]
	Words      int64
}

// Parts implements [Stmt].
func (s *WordCopy) Parts() Parts { return Parts{Reads: refs(&s.Source), Writes: refs(&s.To)} }

func (s *WordCopy) text(p *printer) string {
	return fmt.Sprintf("words %d from %s to %s", s.Words, p.expr(s.Source), p.expr(s.To))
}

func (s *WordCopy) verify(v *verifier) {
	v.inKernel()
	local, memory := s.To, s.Source
	if to := BufferOf(s.To); to != nil && to.Space != Local {
		local, memory = memory, local
	}
	v.addressIn(memory, Global, Managed, Shared)
	words := v.fragment(local)
	width, _ := Constant(v.widths[words])
	v.require(words.Elem == I32 && max(width, 1) == s.Words, "its Local end is not a vector of that many words")
	v.require(s.Words == 1 || s.Words == 2 || s.Words == 4, "no instruction moves that many bytes")
}
