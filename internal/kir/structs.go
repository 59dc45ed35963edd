package kir

import "fmt"

// A Struct is one of the C types that packed calls pass.
type Struct string

// The structs.
const (
	DLTensor Struct = "DLTensor"
	TVMValue Struct = "TVMValue"
)

// Structs defines Var as the address of some zeroed structs in the host's own memory.
type Structs struct {
	Origin
	Var     *Var
	Of      Struct
	Count   int64
	Lasting bool // they keep their contents from call to call; else they last to the end of the scope
}

// Parts implements [Stmt].
func (s *Structs) Parts() Parts { return Parts{Vars: []*Var{s.Var}} }

func (s *Structs) onlyDefines() {}

func (s *Structs) text(p *printer) string {
	text := fmt.Sprintf("structs %s: %s[%d]", p.expr(s.Var), s.Of, s.Count)
	if s.Lasting {
		text += " lasting"
	}
	return text
}

func (s *Structs) verify(v *verifier) {
	v.requireHost()
	v.require(s.Var.Of == Pointer && s.Count > 0, "it is empty, or defines no pointer")
}

// A Field is a member of one struct in an array.
type Field struct {
	Of          Struct
	Array, Item Expr   // a pointer, and an integer
	Member      string // as in "dtype.bits"; empty for the address of the struct itself
	// Private says that the struct is in the host's own memory, which no queued work touches.
	Private bool
}

func (f *Field) followsPointers() bool { return !f.Private && f.Member != "" }

func (f *Field) spell(p *printer) string {
	item := fmt.Sprintf("%s(%s)[%s]", f.Of, p.expr(f.Array), p.expr(f.Item))
	if f.Member == "" {
		return "&" + item
	}
	return item + "." + f.Member
}

func (f *Field) check(v *verifier) {
	v.require(f.Array.Type() == Pointer && f.Item.Type().IsInteger(), "it needs a pointer and an integer")
	v.require(v.kernel == nil || !f.Private, "a kernel touches the host's own memory")
}

// GetField defines Var as a field.
type GetField struct {
	Origin
	Field
	Var *Var
}

// Parts implements [Stmt].
func (s *GetField) Parts() Parts { return Parts{Reads: refs(&s.Array, &s.Item), Vars: []*Var{s.Var}} }

func (s *GetField) onlyDefines() {}

func (s *GetField) text(p *printer) string { return p.expr(s.Var) + " = " + s.spell(p) }

func (s *GetField) verify(v *verifier) {
	s.check(v)
	v.derive(s.Var, s.Array, s.Item)
}

// SetField gives a field a value.
type SetField struct {
	Origin
	Field
	Value Expr
}

// Parts implements [Stmt].
func (s *SetField) Parts() Parts { return Parts{Reads: refs(&s.Array, &s.Item, &s.Value)} }

func (s *SetField) text(p *printer) string { return s.spell(p) + " = " + p.expr(s.Value) }

func (s *SetField) verify(v *verifier) {
	s.check(v)
	v.require(s.Member != "", "it sets an address")
}

// DType is DLPack's name for a type.
type DType struct{ Code, Bits, Lanes int }

// Device is DLPack's name for where memory is.
type Device struct{ Type, ID int64 }

// Describe sets all the fields of a [DLTensor] that [Structs] has defined.
type Describe struct {
	Origin
	Tensor         Expr
	Data           Expr
	Shape, Strides Expr // each an untyped pointer, or an [Address] in a Local array of I64
	ByteOffset     Expr
	Rank           int64
	DType          DType
	Device         *Device // nil if CUDA is to be asked
}

// Parts implements [Stmt].
func (s *Describe) Parts() Parts {
	return Parts{Reads: refs(&s.Tensor, &s.Data, &s.Shape, &s.Strides, &s.ByteOffset)}
}

func (s *Describe) text(p *printer) string {
	text := fmt.Sprintf("describe %s: data %s + %s rank %d shape %s strides %s dtype %v",
		p.expr(s.Tensor), p.expr(s.Data), p.expr(s.ByteOffset), s.Rank, p.expr(s.Shape), p.expr(s.Strides), s.DType)
	if s.Device != nil {
		text += fmt.Sprintf(" device %v", *s.Device)
	}
	return text
}

func (s *Describe) verify(v *verifier) {
	v.requireHost()
	for _, pointer := range []Expr{s.Tensor, s.Data, s.Shape, s.Strides} {
		v.require(pointer.Type() == Pointer, "an operand is no pointer")
	}
	v.require(fits(s.ByteOffset, I64), "its offset is no I64")
}
