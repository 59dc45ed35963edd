package kir

import "fmt"

// Handle defines a Global buffer on the host that has no memory yet. If it is Owning, each [Reserve]
// gives it some, which is freed at the end of the scope. If not, each [Retarget] does.
type Handle struct {
	Origin
	Buffer *Buffer
	Owning bool
}

// Parts implements [Stmt].
func (s *Handle) Parts() Parts { return Parts{Buffers: []*Buffer{s.Buffer}} }

func (s *Handle) text(p *printer) string {
	text := fmt.Sprintf("handle %s: %s", p.buffer(s.Buffer), s.Buffer.Elem)
	if s.Owning {
		text += " owning"
	}
	return text
}

func (s *Handle) verify(v *verifier) {
	v.require(v.kernel == nil && s.Buffer.Space == Global, "it is in a kernel, or not Global")
}

// Retarget makes the buffer of a [Handle] start at another address.
type Retarget struct {
	Origin
	Handle, Target Expr
}

// Parts implements [Stmt].
func (s *Retarget) Parts() Parts { return Parts{Reads: refs(&s.Target), Writes: refs(&s.Handle)} }

func (s *Retarget) text(p *printer) string {
	return "point " + p.expr(s.Handle) + " at " + p.expr(s.Target)
}

func (s *Retarget) verify(v *verifier) {
	target := BufferOf(s.Target)
	v.require(v.kernel == nil && target.Space != Shared && !target.ReadOnly, "it is in a kernel, or its target is not memory that the host may write")
	v.require(target.Elem == BufferOf(s.Handle).Elem, "its target has another element type")
}

// Reserve gives the buffer of an owning [Handle] room for Size elements, and may lose what it held.
type Reserve struct {
	Origin
	Handle, Size Expr
}

// Parts implements [Stmt].
func (s *Reserve) Parts() Parts { return Parts{Reads: refs(&s.Size), Writes: refs(&s.Handle)} }

func (s *Reserve) text(p *printer) string {
	return "reserve " + p.expr(s.Size) + " in " + p.expr(s.Handle)
}

func (s *Reserve) verify(v *verifier) {
	v.require(v.kernel == nil && s.Size.Type().IsInteger(), "it is in a kernel, or its size is no integer")
}
