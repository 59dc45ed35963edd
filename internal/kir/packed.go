package kir

import (
	"fmt"
	"slices"
	"strconv"
)

// A HandleCode tells a packed function what a pointer points to.
type HandleCode int

// The codes, with TVM's numbers.
const (
	OpaqueCode HandleCode = 3
	TensorCode HandleCode = 7
	StringCode HandleCode = 11
)

// A PackedArgument is an I64, an F64, or a Pointer with its code.
type PackedArgument struct {
	Value Expr
	Code  HandleCode
}

// PackedSlots names arguments that are packed already: those from Begin up to End, which takes the result.
type PackedSlots struct {
	Values, Codes Expr
	Begin, End    int64
}

// PackedCall calls a packed function, and waits for the default stream. It fails as [Fail] does if
// there is no such function, if that fails, or if what it returns does not suit Var.
type PackedCall struct {
	Origin
	Name     string
	Func     *Func // a [Packed] one; nil to look for Name in the name table
	Resource Expr  // goes with Func

	Args  []PackedArgument
	Slots *PackedSlots // in place of Args

	Var     *Var // an I64, F64 or Pointer; nil if any result will do
	Default Expr // if set, what Var is if the callee returns nothing
}

// Parts implements [Stmt].
func (s *PackedCall) Parts() Parts {
	parts := Parts{Reads: refs(&s.Resource, &s.Default)}
	for i := range s.Args {
		parts.Reads = append(parts.Reads, &s.Args[i].Value)
	}
	if s.Slots != nil {
		parts.Reads = append(parts.Reads, &s.Slots.Values, &s.Slots.Codes)
	}
	if s.Var != nil {
		parts.Vars = []*Var{s.Var}
	}
	return parts
}

// The callee may have kept a pointer from an earlier call, so even one without any follows them.
func (*PackedCall) followsPointers() bool { return true }

func (s *Call) followsPointers() bool { return s.Func.Linkage == Packed }

func (s *PackedCall) text(p *printer) string {
	callee := strconv.QuoteToASCII(s.Name)
	if s.Func != nil {
		callee = plainName(s.Name)
	}
	args := join(s.Args, ", ", func(arg PackedArgument) string {
		return p.expr(arg.Value) + map[HandleCode]string{TensorCode: ": tensor", StringCode: ": string"}[arg.Code]
	})
	if slots := s.Slots; slots != nil {
		args = fmt.Sprintf("%s, %s in %d..%d", p.expr(slots.Values), p.expr(slots.Codes), slots.Begin, slots.End)
	}
	text := fmt.Sprintf("call.packed %s(%s)%s%s", callee, args, p.optional(" resource ", s.Resource), p.optional(" else ", s.Default))
	if s.Var != nil {
		return p.expr(s.Var) + " = " + text
	}
	return text
}

func (s *PackedCall) verify(v *verifier) {
	v.requireHost()
	packable := []Type{I64, F64, Pointer}
	for _, arg := range s.Args {
		v.require(slices.Contains(packable, arg.Value.Type()) && (arg.Code != 0) == (arg.Value.Type() == Pointer), "an argument is not packed")
	}
	v.require(s.Var == nil || slices.Contains(packable, s.Var.Of), "its result cannot be packed")
	v.require(s.Default == nil || s.Var != nil && fits(s.Default, s.Var.Of), "its default does not suit its result")
	v.require(s.Func == nil || s.Func.Linkage == Packed && s.Resource != nil, "its callee is not packed, or has no resource")
}
