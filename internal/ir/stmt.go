package ir

import (
	"strconv"

	"irls/internal/diag"
	"irls/internal/source"
)

// StmtKind says what a statement is.
type StmtKind uint8

// The kinds of statement.
const (
	OpStmt    StmtKind = iota // %r = dialect.op ...
	LabelStmt                 // ^bb1(%a: i32): starts a block; its Results are the block's arguments
	TrustStmt                 // the names that an unknown or broken op may bind in one of its regions
	AliasStmt                 // #name = ... or !name = ...
	OtherStmt                 // {-# ... #-}, or text that is no statement at all
)

// Stmt is one statement. All its spans count from its first byte.
type Stmt struct {
	Kind     StmtKind
	Generic  bool // spelled "dialect.op"(...)
	Implicit bool // implied by the text of its owner, from whose first byte its spans count
	// Broken says that a mistake in the statement's own text has been reported, or that it
	// reads an alias that has one. What was read is kept, but the op's rules cannot be checked.
	Broken bool
	// Untyped says that the text gives no result types: each binding then has one
	// result of type Unknown, whatever its count.
	Untyped bool

	Len      int32
	NameSpan source.Span
	Name     string     // of the op, with its dialect; of a label or alias, with its sigil
	Def      Definition // nil for an op of an unknown dialect

	Bindings   []Binding
	Results    []Result
	Operands   []Operand
	Attrs      Dict // properties too
	Successors []Successor
	Bodies     []*Body
	Locations  []AliasUse // the aliases in loc(#a), which may be defined further down

	// OperandEnds and ResultEnds hold, for each slot of Def, where its values end.
	// They are nil if each slot has exactly one.
	OperandEnds, ResultEnds []int32

	Findings []*diag.Diagnostic // of the parser

	// Reuse belongs to package syntax.
	Reuse Reuse
}

// Reuse records what, beyond its own bytes, the parse of a statement depended on.
type Reuse struct {
	Lookahead int32  // bytes read past the statement's end
	Indent    int32  // of the line that it starts on
	EndIndent int32  // of the line that it ends on
	Facts     uint64 // a bit for each fact about the file that it or its regions consulted
}

// BracesFact is the bit in [Reuse.Facts] for whether the file's braces pair up.
const BracesFact uint64 = 1

// Binding is a name given to some results: %a, or %a:2.
type Binding struct {
	Name  string // with its percent sign
	Span  source.Span
	First int32 // position in Results
	Count int32
}

// Result is the type of a result or of a block argument.
type Result struct {
	Type     *Type
	TypeSpan source.Span // empty if the type is only implied
}

// Operand is the use of a value, with the type that this statement says it has.
type Operand struct {
	Name     string // with its percent sign
	Number   int32  // the 1 of %a#1
	Guessed  bool   // the name only appears in text that could not be parsed, and may be no use at all
	Span     source.Span
	Type     *Type
	TypeSpan source.Span // empty if the type is only implied
}

func (o Operand) String() string {
	if o.Number > 0 {
		return o.Name + "#" + strconv.Itoa(int(o.Number))
	}
	return o.Name
}

// Successor is a block that a terminator may branch to.
type Successor struct {
	Name string // with its caret
	Span source.Span
}

// AliasUse is the name of an alias, with its sigil.
type AliasUse struct {
	Name string
	Span source.Span
}

// MayBeLocation reports whether an alias stands for a location, or is too broken to tell.
func (s *Stmt) MayBeLocation() bool {
	_, ok := s.Attr("value").(Location)
	return ok || s.Broken
}

// Sound reports whether s is a known op whose own text holds no mistake.
func (s *Stmt) Sound() bool { return s.Def != nil && !s.Broken }

// Has reports whether s is a known op with any of the traits.
func (s *Stmt) Has(traits Trait) bool { return s.Def != nil && s.Def.OpTraits()&traits != 0 }

// OperandRange returns the positions in Operands of a slot's values.
func (s *Stmt) OperandRange(slot string) (start, end int) {
	return slotRange(s.OperandEnds, s.Def.OperandSlot(slot))
}

func slotRange(ends []int32, slot int) (start, end int) {
	switch {
	case ends == nil:
		return slot, slot + 1
	case slot == 0:
		return 0, int(ends[0])
	}
	return int(ends[slot-1]), int(ends[slot])
}

// Group returns the operands in a slot.
func (s *Stmt) Group(slot string) []Operand {
	start, end := s.OperandRange(slot)
	return s.Operands[start:end]
}

// Operand returns the operand in a slot, or nil if the slot is empty.
func (s *Stmt) Operand(slot string) *Operand {
	if group := s.Group(slot); len(group) > 0 {
		return &group[0]
	}
	return nil
}

// ResultGroup returns the results in a slot.
func (s *Stmt) ResultGroup(slot string) []Result {
	start, end := slotRange(s.ResultEnds, s.Def.ResultSlot(slot))
	return s.Results[start:end]
}

// Attr returns the attribute with a name, or nil.
func (s *Stmt) Attr(name string) Attr { return s.Attrs.Get(name) }

// AttrSpan returns where an attribute is spelled, or else the op's name.
func (s *Stmt) AttrSpan(name string) source.Span {
	for _, a := range s.Attrs {
		if a.Name == name {
			return a.Span.Or(s.NameSpan)
		}
	}
	return s.NameSpan
}

// Int returns an integer attribute, or 0 if there is none.
func (s *Stmt) Int(name string) int64 {
	n, _ := s.Attr(name).(Int)
	return n.Value
}

// Ints returns the numbers in an attribute, as [Ints] does, or nil.
func (s *Stmt) Ints(name string) []int64 {
	values, _ := Ints(s.Attr(name))
	return values
}

// Text returns a string attribute, or "" if there is none.
func (s *Stmt) Text(name string) string {
	text, _ := s.Attr(name).(String)
	return string(text)
}

// Keyword returns the case of an enum attribute, however MLIR stores it; "" if there is none.
// Flags are joined by commas.
func (s *Stmt) Keyword(name string) string {
	switch a := s.Attr(name).(type) {
	case Enum:
		return a.Value
	case Int:
		return s.Def.CaseName(name, a.Value)
	}
	return ""
}

// Symbol returns the name of the symbol that s defines, without its at sign, or "".
func (s *Stmt) Symbol() string { return s.Text("sym_name") }

// OperandTypes returns the types of some operands.
func OperandTypes(operands []Operand) []*Type {
	types := make([]*Type, len(operands))
	for i := range operands {
		types[i] = operands[i].Type
	}
	return types
}

// ResultTypes returns the types of some results or block arguments.
func ResultTypes(results []Result) []*Type {
	types := make([]*Type, len(results))
	for i := range results {
		types[i] = results[i].Type
	}
	return types
}
