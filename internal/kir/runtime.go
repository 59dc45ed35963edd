package kir

import (
	"fmt"
	"slices"
	"strconv"
)

// RuntimeFunctions are the C functions that come with packed calls.
var RuntimeFunctions = []string{"TVMAPISetLastError", "TVMGetLastError", "TVMBackendGetFuncFromEnv", "TVMFuncCall", "irls_register_packed"}

// Fail throws the last error: it leaves the function and all its callers, up to a [Packed] function or foreign code.
type Fail struct {
	Origin
	Reason string // if not empty, it replaces the last error
}

// Parts implements [Stmt].
func (*Fail) Parts() Parts { return Parts{} }

func (*Fail) leaves() {}

func (s *Fail) text(*printer) string {
	if s.Reason == "" {
		return "fail"
	}
	return "fail " + strconv.QuoteToASCII(s.Reason)
}

func (*Fail) verify(v *verifier) { v.requireHost() }

func (v *verifier) requireHost() {
	v.require(v.kernel == nil && v.fn.Linkage != Scalar, "it can only run on the host")
}

// StatusGuard says that a call has given another status than it should, so what follows is a way to fail.
const StatusGuard PredicateKind = "status"

// UsesLastError reports whether the module has a [Packed] function, can fail with a reason, or calls the runtime itself.
func (m *Module) UsesLastError() bool {
	uses := func(stmt Stmt) bool {
		switch stmt.(type) {
		case *Fail, *PackedCall:
			return true
		}
		return slices.Contains(RuntimeFunctions, foreignName(stmt))
	}
	return slices.ContainsFunc(m.Funcs, func(f *Func) bool { return f.Linkage == Packed || f.Body.Has(uses) })
}

// ForeignNames returns the C functions that the host or a kernel calls.
func (m *Module) ForeignNames() map[string]bool {
	names := map[string]bool{}
	for _, f := range m.Funcs {
		scopes := []Scope{f.Body}
		for _, k := range f.Kernels() {
			scopes = append(scopes, k.Body)
		}
		for stmt := range slices.Concat(scopes...).All() {
			if name := foreignName(stmt); name != "" {
				names[name] = true
			}
		}
	}
	return names
}

func foreignName(stmt Stmt) string {
	switch s := stmt.(type) {
	case *Extern:
		return s.Name
	case *PureExtern:
		return s.Name
	}
	return ""
}

// Has reports whether any statement in s, or inside one, passes a test.
func (s Scope) Has(test func(Stmt) bool) bool {
	return slices.ContainsFunc(s, func(stmt Stmt) bool { return anyIn(stmt, test) })
}

// QueuesWork reports whether the stream may have work from s when that ends.
func (s Scope) QueuesWork() bool { return s.Has(queuesWork) }

// A Custody says what an [OnFailure] does.
type Custody string

// The steps of custody.
const (
	Prepare    Custody = "prepare"     // comes before the others, at the top of the function
	Hold       Custody = "hold"        // an allocation is to be freed if the function fails
	Release    Custody = "release"     // no longer, as the source is about to free it
	ReleaseAll Custody = "release_all" // none is, as the function succeeds
)

// OnFailure keeps the list of the Manual allocations that a function frees if it fails.
type OnFailure struct {
	Origin
	Step    Custody
	Address Expr // for Hold and Release
}

// Parts implements [Stmt].
func (s *OnFailure) Parts() Parts { return Parts{Reads: refs(&s.Address)} }

func (s *OnFailure) text(p *printer) string {
	return fmt.Sprintf("on_failure.%s%s", s.Step, p.optional(" ", s.Address))
}

func (s *OnFailure) verify(v *verifier) {
	v.requireHost()
	v.require((s.Address != nil) == (s.Step == Hold || s.Step == Release), "its address does not suit its step")
}

// Probe defines Var as whether a [Buffer.Borrowed] buffer is the host's own memory, of which CUDA knows
// nothing. The host may touch that at any time, and a kernel never.
type Probe struct {
	Origin
	Var     *Var
	Address Expr
}

// Parts implements [Stmt].
func (s *Probe) Parts() Parts { return Parts{Reads: refs(&s.Address), Vars: []*Var{s.Var}} }

func (s *Probe) onlyDefines() {}

func (s *Probe) text(p *printer) string { return p.expr(s.Var) + " = probe " + p.expr(s.Address) }

func (s *Probe) verify(v *verifier) {
	v.requireHost()
	v.require(s.Var.Of == Bool && BufferOf(s.Address).Borrowed, "it does not ask about borrowed memory")
}
