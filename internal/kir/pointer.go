package kir

import "fmt"

// Null is the [Pointer] to nothing.
var Null = Const{Of: Pointer}

// Expose defines Var as an [Address] without its type or its buffer. Passes cannot follow it
// from there, so whatever gets hold of it may read or write the buffer, at any later time.
type Expose struct {
	Origin
	Var     *Var
	Address Expr
}

// Parts implements [Stmt]. What can be written through the pointer counts as written here.
func (s *Expose) Parts() Parts {
	if BufferOf(s.Address).ReadOnly {
		return Parts{Reads: refs(&s.Address), Vars: []*Var{s.Var}}
	}
	return Parts{Writes: refs(&s.Address), Vars: []*Var{s.Var}}
}

func (s *Expose) onlyDefines() {}

func (s *Expose) text(p *printer) string { return p.expr(s.Var) + " = expose " + p.expr(s.Address) }

func (s *Expose) verify(v *verifier) {
	v.require(s.Var.Of == Pointer && s.Address.Type() == Pointer, "it does not make a pointer of an address")
	v.derive(s.Var, s.Address)
}

// Follow defines a [Buffer.Borrowed] buffer that starts where a pointer points.
type Follow struct {
	Origin
	Buffer  *Buffer
	Pointer Expr
}

// Parts implements [Stmt].
func (s *Follow) Parts() Parts { return Parts{Reads: refs(&s.Pointer), Buffers: []*Buffer{s.Buffer}} }

func (s *Follow) text(p *printer) string {
	return fmt.Sprintf("%s = follow.%s %s", p.buffer(s.Buffer), s.Buffer.Elem, p.expr(s.Pointer))
}

func (s *Follow) verify(v *verifier) {
	v.require(s.Pointer.Type() == Pointer && BufferOf(s.Pointer) == nil, "its source is no untyped pointer")
	v.require(s.Buffer.Borrowed && !s.Buffer.Unique && s.Buffer.Provenance == Unknown, "its buffer promises to be apart from others")
}

// A follower is a host statement that may hand pointers to code that irls cannot see.
type follower interface{ followsPointers() bool }

// FollowsPointers reports whether a host statement may itself touch any memory that has been exposed.
func FollowsPointers(stmt Stmt) bool {
	s, ok := stmt.(follower)
	return ok && s.followsPointers()
}

// Exposed returns the roots of the buffers that an [Expose] reaches: in their own function, in its
// kernels, or in a function or kernel that they are passed to.
func (m *Module) Exposed() map[*Buffer]bool {
	exposed := map[*Buffer]bool{}
	pass := func(callee *Func, args []Expr) {
		for _, param := range callee.Params {
			if param.View != nil {
				if exposed[param.View.Buffer] {
					exposed[BufferOf(args[0]).Root()] = true
				}
				args = args[1:]
			}
			args = args[len(param.Vars()):]
		}
	}
	var visit func(Scope)
	visit = func(code Scope) {
		for stmt := range code.All() {
			switch s := stmt.(type) {
			case *Expose:
				exposed[BufferOf(s.Address).Root()] = true
			case *Call:
				pass(s.Func, s.Args)
			case *Start:
				pass(s.Func, s.Args)
			case *Launch:
				for _, k := range s.Kernels {
					if k.Family.KeepsSourceCode() {
						visit(k.Body)
					}
				}
			}
		}
	}
	for _, f := range m.Funcs {
		if visit(f.Body); f.Kernel != nil {
			visit(f.Kernel.Body)
		}
	}
	return exposed
}
