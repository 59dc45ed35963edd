// Package opdef is the engine on which ops are declared. A [Def] says once what an op takes,
// gives and looks like; the parser, the checker and hover all read that value. Invariants:
//   - A verifier runs only on a statement that meets its declaration.
//   - A verifier reaches beyond its own statement only through its [Checker], which
//     records what it read, so that it runs again when that changes.
//   - Nothing here knows any particular op.
package opdef

import (
	"fmt"
	"slices"
	"sync"

	"irls/internal/ir"
)

// Def declares an op. Slots and attributes have the names that MLIR gives them.
type Def struct {
	Name string
	Doc  string // one sentence

	// Format is the custom form, in the language of MLIR's declarative assembly formats.
	// An op too irregular for it has Parse instead; one with neither has only the generic form.
	Format     string
	Directives map[string]Directive // for custom<Name>(...) in Format
	Parse      func(*Parser)
	Usage      string // what Parse reads, in the notation of [Def.Form]

	Operands   []Slot
	Results    []Slot
	Attrs      []AttrSlot
	Regions    []RegionSlot
	Successors []SuccessorSlot
	// EvenSplit divides the generic form's operands evenly among the slots of variable
	// length. Otherwise two or more such slots need operandSegmentSizes.
	EvenSplit bool

	Traits  ir.Trait
	Parents []string // if not empty, the only ops that may hold this one
	// EndsWith is the op that ends each region. If ImplicitEnd is set, the custom form may leave it out.
	EndsWith    string
	ImplicitEnd bool
	// MayEndFunction lets an op that is no terminator end a block of a function.
	MayEndFunction bool
	// Listed lets a [Review] find all ops of this kind.
	Listed bool
	// DefaultDialect is the dialect of the ops that name none in this op's regions.
	DefaultDialect string

	// Verify holds the rules that the declaration cannot state.
	Verify func(*Checker, *ir.Stmt)

	// Source is nil unless the op has the trait [ir.Imported].
	Source *Source
	// Unreadable names the operands and attributes of an imported op whose syntax in Format irls does not know.
	Unreadable []string
	// AlwaysSpelled names those of its optional attributes that Format cannot leave out, except with a group.
	AlwaysSpelled []string

	compile sync.Once
	format  []element
	outline sync.Once
	vetted  vettedFormat
	form    []Piece
}

// Arity says how many values a slot holds.
type Arity uint8

// The arities.
const (
	One Arity = iota
	Optional
	Many
)

// Slot is a named group of operands or results.
type Slot struct {
	Name  string
	Arity Arity
	Type  Constraint
}

// Constraint limits the type of a value, and may determine it.
type Constraint struct {
	Summary string              // completes "must be ..."
	Accepts func(*ir.Type) bool // nil accepts all
	Fixed   *ir.Type            // the only type, which the custom form may then leave out
	// Implied names the dialect type that a bare <...> stands for in a format, as MLIR prints it.
	Implied string
	// From names the slot or typed attribute whose type determines this one, through Derive
	// if that is not nil. Where From holds several values, they pair up with this slot's.
	From   string
	Derive func(*ir.Type) *ir.Type
	// Tolerates, if not nil, lets the generic form spell some other types than that one.
	Tolerates func(have, want *ir.Type) bool
}

// AttrSlot is an attribute that belongs to an op.
type AttrSlot struct {
	Name     string
	Kind     AttrKind
	Optional bool // also for one with a default
}

// RegionSlot is a region of an op; only the last may be Variadic.
type RegionSlot struct {
	Name     string
	Blocks   Arity // One, Optional for at most one, or Many for any number
	Variadic bool
}

// SuccessorSlot is a successor of an op; only the last may be Variadic.
type SuccessorSlot struct {
	Name     string
	Variadic bool
}

// Of returns the declaration of a statement's op, or nil if it is unknown.
func Of(s *ir.Stmt) *Def {
	def, _ := s.Def.(*Def)
	return def
}

// OpName implements cursor.OpSyntax.
func (d *Def) OpName() string { return d.Name }

// InnerDialect implements cursor.OpSyntax.
func (d *Def) InnerDialect() string { return d.DefaultDialect }

// OpTraits implements [ir.Definition].
func (d *Def) OpTraits() ir.Trait { return d.Traits }

// OperandSlot implements [ir.Definition].
func (d *Def) OperandSlot(name string) int { return d.must(slotIndex(d.Operands, name), name) }

// ResultSlot implements [ir.Definition].
func (d *Def) ResultSlot(name string) int { return d.must(slotIndex(d.Results, name), name) }

// CaseName implements [ir.Definition].
func (d *Def) CaseName(attr string, value int64) string {
	if cases := d.Attrs[d.must(d.attrIndex(attr), attr)].Kind.Cases; 0 <= value && value < int64(len(cases)) {
		return cases[value]
	}
	return ""
}

func (d *Def) must(index int, name string) int {
	if index < 0 {
		panic(fmt.Sprintf("%s declares no %q of that kind", d.Name, name))
	}
	return index
}

func slotIndex(slots []Slot, name string) int {
	for i := range slots {
		if slots[i].Name == name {
			return i
		}
	}
	return -1
}

func (d *Def) attrIndex(name string) int {
	return slices.IndexFunc(d.Attrs, func(a AttrSlot) bool { return a.Name == name })
}
