package kir

import "slices"

// String is a [Pointer] to constant text, which a zero byte follows.
type String string

// Type returns [Pointer].
func (String) Type() Type { return Pointer }

// CType is a type as a C prototype has it. The zero value is void.
type CType struct {
	Of       Type
	Unsigned bool
}

// Extern calls a C function that is defined elsewhere.
type Extern struct {
	Origin
	Name   string
	Params []CType
	Result CType
	Var    *Var // nil if there is no result
	Args   []Expr
}

// PureExtern is an [Extern] that does nothing but compute its result.
type PureExtern struct{ Extern }

func (*PureExtern) onlyDefines() {}

// Parts implements [Stmt].
func (s *Extern) Parts() Parts {
	parts := Parts{Reads: each(s.Args)}
	if s.Var != nil {
		parts.Vars = []*Var{s.Var}
	}
	return parts
}

func (s *Extern) followsPointers() bool {
	return slices.ContainsFunc(s.Args, func(arg Expr) bool {
		_, variable := arg.(*Var)
		return variable && arg.Type() == Pointer
	})
}

func (s *Extern) text(p *printer) string {
	text := "extern " + s.Name + "(" + p.list(s.Args) + ")"
	if s.Var != nil {
		text = p.expr(s.Var) + " = " + text
	}
	return text
}

func (s *Extern) verify(v *verifier) {
	v.require(v.fn.Linkage != Scalar, "both the host and the device might run it")
	v.require(slices.EqualFunc(s.Args, s.Params, func(arg Expr, t CType) bool { return fits(arg, t.Of) }), "its arguments do not suit the callee")
	v.require(s.Var == nil && s.Result.Of == 0 || s.Var != nil && s.Var.Of == s.Result.Of, "its result does not suit the callee")
	if s.Var != nil {
		v.derive(s.Var, s.Args...)
	}
}

// Directive tells the compiler or the hardware something, and computes nothing.
type Directive struct {
	Origin
	Kind DirectiveKind
	Cond Expr // of an Assume
}

// DirectiveKind says what a [Directive] does.
type DirectiveKind string

// The kinds of directive. A fence orders a thread's accesses, as the threads in its reach see them.
const (
	Assume      DirectiveKind = "assume"
	Trap        DirectiveKind = "trap" // ends the launch, or the host's process
	FenceBlock  DirectiveKind = "fence_block"
	FenceDevice DirectiveKind = "fence_device"
	FenceSystem DirectiveKind = "fence_system"
)

// Parts implements [Stmt].
func (s *Directive) Parts() Parts { return Parts{Reads: refs(&s.Cond)} }

func (s *Directive) text(p *printer) string { return string(s.Kind) + p.optional(" ", s.Cond) }

func (s *Directive) verify(v *verifier) {
	v.require((s.Cond != nil && s.Cond.Type() == Bool) == (s.Kind == Assume), "its condition does not suit its kind")
	if s.Kind != Assume && s.Kind != Trap {
		v.inKernel()
	}
}
