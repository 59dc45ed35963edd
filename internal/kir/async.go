package kir

import "fmt"

// AsyncCapability is the first architecture that has [CpAsync].
const AsyncCapability = 80

// CpAsync starts a copy from Global to Shared memory, which has happened after the [CpAsyncWait] for its group.
type CpAsync struct {
	Origin
	To, Source Expr  // each an [Address], aligned to the whole copy
	Count      int64 // of elements
	Valid      Expr  // if set, only this many are read, at most Count, and the others become zeros
}

// Bytes returns the size of the copy.
func (s *CpAsync) Bytes() int64 { return s.Count * BufferOf(s.To).Elem.Bytes() }

// Parts implements [Stmt].
func (s *CpAsync) Parts() Parts { return Parts{Reads: refs(&s.Source, &s.Valid), Writes: refs(&s.To)} }

func (s *CpAsync) text(p *printer) string {
	return fmt.Sprintf("cp.async %d from %s to %s%s", s.Count, p.expr(s.Source), p.expr(s.To), p.optional(" valid ", s.Valid))
}

func (s *CpAsync) verify(v *verifier) {
	v.inKernel()
	to, source := v.addressIn(s.To, Shared), v.addressIn(s.Source, Global, Managed)
	v.require(to.Buffer.Elem == source.Buffer.Elem, "it copies between different element types")
	v.require(s.Bytes() == 4 || s.Bytes() == 8 || s.Bytes() == 16, "no instruction moves that many bytes")
	v.require(s.Valid == nil || s.Valid.Type().IsInteger(), "its count of valid elements is no integer")
}

// CpAsyncCommit makes a group of the thread's copies that are in none yet. The group may be empty.
type CpAsyncCommit struct{ Origin }

// Parts implements [Stmt].
func (*CpAsyncCommit) Parts() Parts { return Parts{} }

func (*CpAsyncCommit) text(*printer) string { return "cp.async.commit" }

// A thread that skipped a commit would wait for another group than the rest of its block.
func (*CpAsyncCommit) verify(v *verifier) { v.reachedByAll() }

// CpAsyncWait waits for all but the newest of the thread's own groups. Other threads need a [BlockSync] too.
type CpAsyncWait struct {
	Origin
	Keep int64
}

// Parts implements [Stmt].
func (*CpAsyncWait) Parts() Parts { return Parts{} }

func (s *CpAsyncWait) text(*printer) string { return fmt.Sprintf("cp.async.wait keep %d", s.Keep) }

func (s *CpAsyncWait) verify(v *verifier) {
	v.reachedByAll()
	v.require(s.Keep >= 0, "it keeps a negative number of groups")
}
