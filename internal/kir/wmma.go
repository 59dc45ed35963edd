package kir

import (
	"fmt"

	"irls/internal/mma"
)

// WmmaArray defines a Local buffer whose items are opaque fragments, which only the statements
// of this file may touch. Each of them names a fragment by its [Address], and needs a whole warp.
type WmmaArray struct {
	Origin
	Buffer   *Buffer
	Fragment mma.Fragment
	Size     int64
}

// Parts implements [Stmt].
func (s *WmmaArray) Parts() Parts { return Parts{Buffers: []*Buffer{s.Buffer}} }

func (s *WmmaArray) text(p *printer) string {
	return fmt.Sprintf("%s %s: %s[%d]", s.Fragment.Space(), p.buffer(s.Buffer), s.Fragment.Type, s.Size)
}

func (s *WmmaArray) verify(v *verifier) {
	v.inKernel()
	v.require(s.Buffer.Space == Local && s.Size > 0, "it is empty, or not Local")
	v.require(s.Fragment.Capability() > 0 && s.Buffer.Elem == MatrixElem(s.Fragment.Type), "there is no such fragment")
}

// WmmaCopy loads a fragment, or stores an accumulator. A load rounds to TF32, with ties away from zero.
type WmmaCopy struct {
	Origin
	Fragment          mma.Fragment
	Registers, Memory Expr
	Stride            Expr // from one line of the memory to the next, in the matrix's elements
	Layout            mma.Layout
	Stores            bool
}

// Parts implements [Stmt].
func (s *WmmaCopy) Parts() Parts {
	if s.Stores {
		return Parts{Reads: refs(&s.Registers, &s.Stride), Writes: refs(&s.Memory)}
	}
	return Parts{Reads: refs(&s.Memory, &s.Stride), Writes: refs(&s.Registers)}
}

func (s *WmmaCopy) text(p *printer) string {
	verb := "load"
	if s.Stores {
		verb = "store"
	}
	return fmt.Sprintf("wmma.%s %s at %s %s stride %s", verb, p.expr(s.Registers), p.expr(s.Memory), s.Layout.Major(), p.expr(s.Stride))
}

func (s *WmmaCopy) verify(v *verifier) {
	v.reachedByAll()
	elem := v.addressIn(s.Memory, Global, Managed, Shared).Buffer.Elem
	v.require(elem == v.fragment(s.Registers).Elem || elem == I32 && s.Fragment.Type.IsPacked(), "it copies between different element types")
	v.require(s.Fragment.Role == mma.Accumulator || !s.Stores && s.Layout == s.Fragment.Layout, "an A or a B can only be loaded, and in its own layout")
	v.require(s.Stride.Type().IsInteger(), "its stride is no integer")
}

// WmmaFill gives each element of an accumulator one value.
type WmmaFill struct {
	Origin
	Registers, Value Expr
}

// Parts implements [Stmt].
func (s *WmmaFill) Parts() Parts { return Parts{Reads: refs(&s.Value), Writes: refs(&s.Registers)} }

func (s *WmmaFill) text(p *printer) string {
	return fmt.Sprintf("wmma.fill %s with %s", p.expr(s.Registers), p.expr(s.Value))
}

func (s *WmmaFill) verify(v *verifier) {
	v.reachedByAll()
	v.require(fits(s.Value, v.fragment(s.Registers).Elem), "the value has another type than its place")
}

// WmmaMultiply makes D the product of A and B, plus C.
type WmmaMultiply struct {
	Origin
	D, A, B, C Expr
	BitOp      mma.BitOp // for matrices of bits
}

// Parts implements [Stmt].
func (s *WmmaMultiply) Parts() Parts { return Parts{Reads: refs(&s.A, &s.B, &s.C), Writes: refs(&s.D)} }

func (s *WmmaMultiply) text(p *printer) string {
	verb := "mma"
	if s.BitOp != "" {
		verb = string(s.BitOp) + ".popc"
	}
	return fmt.Sprintf("wmma.%s %s = %s, %s, %s", verb, p.expr(s.D), p.expr(s.A), p.expr(s.B), p.expr(s.C))
}

func (s *WmmaMultiply) verify(v *verifier) {
	v.reachedByAll()
	v.require(v.fragment(s.A).Elem == v.fragment(s.B).Elem, "its factors have different types")
	v.require(v.fragment(s.C).Elem.IsFloat() == v.fragment(s.D).Elem.IsFloat(), "one sum is a float and the other is not")
}
