package kir

import "fmt"

// MaxViewAlignment is what an array of bytes needs to hold anything, a tensor core's operand included.
const MaxViewAlignment = 32

// Recast defines a buffer that starts at an address in its [Buffer.Base], and may have other elements.
type Recast struct {
	Origin
	Buffer *Buffer
	Source Expr
}

// Parts implements [Stmt]. What can be written through the new name counts as written here.
func (s *Recast) Parts() Parts {
	if s.Buffer.ReadOnly || s.Buffer.Base.ReadOnly {
		return Parts{Reads: refs(&s.Source), Buffers: []*Buffer{s.Buffer}}
	}
	return Parts{Writes: refs(&s.Source), Buffers: []*Buffer{s.Buffer}}
}

func (s *Recast) text(p *printer) string {
	text := fmt.Sprintf("%s = recast.%s %s", p.buffer(s.Buffer), s.Buffer.Elem, p.expr(s.Source))
	if s.Buffer.Alignment > 0 {
		text += fmt.Sprintf(" aligned %d", s.Buffer.Alignment)
	}
	return text
}

func (s *Recast) verify(v *verifier) {
	v.require(s.Source.Type() == Pointer && BufferOf(s.Source) == s.Buffer.Base, "its source is no address in its base")
	v.require(s.Buffer.Space == s.Buffer.Base.Space, "it moves memory to another space")
}
