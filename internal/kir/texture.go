package kir

import "fmt"

// Channels is the number of elements in a texel.
const Channels = 4

// AllocateTexture defines a Global buffer of Height rows of Width texels, which is freed at the end of
// the scope, and Pitch as the bytes from one row to the next.
type AllocateTexture struct {
	Origin
	Buffer        *Buffer
	Pitch         *Var
	Width, Height Expr
}

// Parts implements [Stmt].
func (s *AllocateTexture) Parts() Parts {
	return Parts{Reads: refs(&s.Width, &s.Height), Vars: []*Var{s.Pitch}, Buffers: []*Buffer{s.Buffer}}
}

func (s *AllocateTexture) text(p *printer) string {
	return fmt.Sprintf("alloc %s: texture %s %s x %s pitch %s", p.buffer(s.Buffer), s.Buffer.Elem, p.expr(s.Width), p.expr(s.Height), p.expr(s.Pitch))
}

func (s *AllocateTexture) verify(v *verifier) {
	v.require(v.kernel == nil && s.Buffer.Space == Global && s.Pitch.Of == I64, "it is in a kernel, or not Global")
}

// TexelCopy moves the texel in column X and row Y between a texture and an array. Outside the
// texture it loads zeros, and stores nothing.
type TexelCopy struct {
	Origin
	Store                      bool
	Lanes, Texture             Expr // addresses
	Pitch, Width, Height, X, Y Expr
}

// Parts implements [Stmt].
func (s *TexelCopy) Parts() Parts {
	from, to := &s.Texture, &s.Lanes
	if s.Store {
		from, to = to, from
	}
	return Parts{Reads: refs(from, &s.Pitch, &s.Width, &s.Height, &s.X, &s.Y), Writes: refs(to)}
}

func (s *TexelCopy) text(p *printer) string {
	texel := fmt.Sprintf("%s(%s, %s) in %s x %s pitch %s", p.expr(s.Texture), p.expr(s.X), p.expr(s.Y), p.expr(s.Width), p.expr(s.Height), p.expr(s.Pitch))
	if s.Store {
		return "texel.store " + p.expr(s.Lanes) + " to " + texel
	}
	return "texel.load " + p.expr(s.Lanes) + " from " + texel
}

func (s *TexelCopy) verify(v *verifier) {
	v.inKernel()
	texture := BufferOf(s.Texture)
	v.require(texture.Space == Global && texture.Elem == BufferOf(s.Lanes).Elem, "it does not join a Global texture and lanes of one type")
}
