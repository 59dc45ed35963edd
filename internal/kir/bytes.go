package kir

import "fmt"

// Prefetch hints that the memory at an address or a pointer will soon be needed.
type Prefetch struct {
	Origin
	Pointer  Expr
	Write    bool
	Locality int64 // from 0 to NearestCache
}

// NearestCache is the highest [Prefetch.Locality].
const NearestCache = 3

// Parts implements [Stmt].
func (s *Prefetch) Parts() Parts { return Parts{Reads: refs(&s.Pointer)} }

func (s *Prefetch) text(p *printer) string {
	return fmt.Sprintf("prefetch %s locality %d", p.expr(s.Pointer), s.Locality)
}

func (s *Prefetch) verify(v *verifier) {
	v.require(s.Pointer.Type() == Pointer && 0 <= s.Locality && s.Locality <= NearestCache, "it has no pointer, or no such locality exists")
}

// CopyBytes copies at once between two runs that do not overlap. On the host, both are its own.
type CopyBytes struct {
	Origin
	To, Source, Bytes Expr
}

// Parts implements [Stmt].
func (s *CopyBytes) Parts() Parts {
	return Parts{Reads: refs(&s.Source, &s.Bytes), Writes: refs(&s.To)}
}

func (s *CopyBytes) text(p *printer) string {
	return fmt.Sprintf("copy %s bytes from %s to %s", p.expr(s.Bytes), p.expr(s.Source), p.expr(s.To))
}

func (s *CopyBytes) verify(v *verifier) {
	v.require(v.kernel != nil || BufferOf(s.To).Space == Local && BufferOf(s.Source).Space == Local, "the host touches device memory")
	v.require(s.Bytes.Type().IsInteger(), "its size is no integer")
}

// HostAtomic adds Value to what an untyped pointer points to, and defines Var as what that held before.
// It is indivisible among the host's threads if they can touch the memory; otherwise it takes two copies.
type HostAtomic struct {
	Origin
	Var            *Var
	Pointer, Value Expr
}

// Parts implements [Stmt].
func (s *HostAtomic) Parts() Parts {
	return Parts{Reads: refs(&s.Pointer, &s.Value), Vars: []*Var{s.Var}}
}

func (s *HostAtomic) followsPointers() bool { return true }

func (s *HostAtomic) text(p *printer) string {
	return fmt.Sprintf("%s = atomic.add.host %s, %s", p.expr(s.Var), p.expr(s.Pointer), p.expr(s.Value))
}

func (s *HostAtomic) verify(v *verifier) {
	v.require(v.kernel == nil && v.fn.Linkage != Scalar, "it can only run on the host")
	v.require(s.Pointer.Type() == Pointer && fits(s.Value, s.Var.Of), "its types differ")
}
