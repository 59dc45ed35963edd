package ir

import (
	"iter"
	"sort"
	"strconv"

	"irls/internal/source"
)

// Op is a statement at its place in a file. Labels and aliases are Ops too, so that
// Region.Ops mirrors Body.Stmts. The root of a file is an implicit builtin.module.
type Op struct {
	*Stmt
	Parent  *Region // nil for the root
	Block   *Block  // nil for a TrustStmt
	Index   int32   // position in Parent.Ops
	Base    int32   // of the root: where its part of the file starts
	Uses    []Use   // one for each of Operands
	Values  []Value // one for each of Results
	Regions []*Region

	// Checker belongs to package semantic.
	Checker any
}

// Region holds the ops of a [Body].
type Region struct {
	Owner  *Op
	Body   *Body
	Ops    []*Op
	Blocks []*Block

	// Checker belongs to package semantic.
	Checker any
}

// Block is a label and the ops up to the next one.
type Block struct {
	Label *Op
	Index int // position in the region's Blocks
}

// Value is a result of an op, or a block argument: a result of the block's label.
type Value struct {
	Op       *Op
	Index    int32
	firstUse *Use
}

// Use ties an operand to its value.
type Use struct {
	Op         *Op
	Value      *Value // nil if the name is undefined
	Index      int32  // position in Op.Operands
	prev, next *Use
}

// Bind makes u a use of v, which may be nil. Only package semantic calls it.
func (u *Use) Bind(v *Value) {
	if u.Value == v {
		return
	}
	if u.prev != nil {
		u.prev.next = u.next
	} else if u.Value != nil {
		u.Value.firstUse = u.next
	}
	if u.next != nil {
		u.next.prev = u.prev
	}
	u.Value, u.prev, u.next = v, nil, nil
	u.Enlist()
}

// Enlist ends a [Use.Bind] that has begun by setting the Value of an unbound use.
func (u *Use) Enlist() {
	if v := u.Value; v != nil {
		if u.next = v.firstUse; u.next != nil {
			u.next.prev = u
		}
		v.firstUse = u
	}
}

// Uses yields the uses of v. Their order depends on the edits that led here: sort them if it matters.
func (v *Value) Uses() iter.Seq[*Use] {
	return func(yield func(*Use) bool) {
		for u := v.firstUse; u != nil; {
			next := u.next
			if !yield(u) {
				return
			}
			u = next
		}
	}
}

// Type returns the type that the value's definition gives it.
func (v *Value) Type() *Type { return v.Op.Results[v.Index].Type }

// IsArgument reports whether v is a block argument.
func (v *Value) IsArgument() bool { return v.Op.Kind == LabelStmt }

// Binding returns the name that covers v, or nil if the text gives it none.
func (v *Value) Binding() *Binding {
	bindings := v.Op.Bindings
	if i := sort.Search(len(bindings), func(i int) bool { return bindings[i].First > v.Index }); i > 0 {
		return &bindings[i-1]
	}
	return nil
}

// Name returns how the text refers to v, as in "%a" or "%a#1"; "" if it cannot.
func (v *Value) Name() string {
	switch b := v.Binding(); {
	case b == nil:
		return ""
	case b.Count > 1 && !v.Op.Untyped:
		return b.Name + "#" + strconv.Itoa(int(v.Index-b.First))
	default:
		return b.Name
	}
}

// In returns the value of an operand, or nil if its name is undefined.
func (op *Op) In(i int) *Value { return op.Uses[i].Value }

// Ins returns the values of all operands, as [Op.In] does.
func (op *Op) Ins() []*Value {
	values := make([]*Value, len(op.Uses))
	for i := range values {
		values[i] = op.In(i)
	}
	return values
}

// Out returns a result.
func (op *Op) Out(i int) *Value { return &op.Values[i] }

// Input returns the value in a slot, or nil if the slot is empty or the name undefined.
func (op *Op) Input(slot string) *Value {
	if start, end := op.OperandRange(slot); start < end {
		return op.In(start)
	}
	return nil
}

// Inputs returns the values in a slot.
func (op *Op) Inputs(slot string) []*Value {
	start, end := op.OperandRange(slot)
	values := make([]*Value, end-start)
	for i := range values {
		values[i] = op.In(start + i)
	}
	return values
}

// Owner returns the op whose region holds op, or nil for the root.
func (op *Op) Owner() *Op {
	if op.Parent == nil {
		return nil
	}
	return op.Parent.Owner
}

// Offset returns the position in the file from which op's spans count.
func (op *Op) Offset() int32 {
	offset := int32(0)
	for ; op.Parent != nil; op = op.Parent.Owner {
		if !op.Implicit {
			offset += op.Parent.Body.Stmts.Offset(int(op.Index))
		}
	}
	return op.Base + offset
}

// Locate turns a span of op's statement into a span of the file.
func (op *Op) Locate(span source.Span) source.Span { return span.Shift(op.Offset()) }

// Within returns the op of a region that is op or holds it, or nil if there is none.
func (op *Op) Within(region *Region) *Op {
	for op != nil && op.Parent != region {
		op = op.Owner()
	}
	return op
}

// At returns the innermost statement in op's regions that holds an offset of the file, or else op.
func (op *Op) At(offset int32) *Op {
	relative := offset - op.Offset()
	// Regions are nearly always in the order of the text, and a switch may have thousands.
	likely := sort.Search(len(op.Regions), func(i int) bool { return op.Regions[i].Body.Span.End > relative })
	for i := range op.Regions {
		region := op.Regions[(likely+i)%len(op.Regions)]
		j := region.Body.Stmts.Find(relative)
		if j >= 0 && !region.Ops[j].Implicit && relative < region.Body.Stmts.Offset(j)+region.Ops[j].Len {
			return region.Ops[j].At(offset)
		}
	}
	return op
}

// Walk yields op and all the statements inside it, in the order of the text.
func (op *Op) Walk() iter.Seq[*Op] {
	return func(yield func(*Op) bool) { op.walk(yield) }
}

func (op *Op) walk(yield func(*Op) bool) bool {
	if !yield(op) {
		return false
	}
	for _, region := range op.Regions {
		for _, inner := range region.Ops {
			if !inner.walk(yield) {
				return false
			}
		}
	}
	return true
}

// Entry returns the first block, or nil if the region is empty.
func (r *Region) Entry() *Block {
	if len(r.Blocks) == 0 {
		return nil
	}
	return r.Blocks[0]
}

// Args returns the block's arguments.
func (b *Block) Args() []Value { return b.Label.Values }

// Ops returns the statements after the label.
func (b *Block) Ops() []*Op {
	region := b.Label.Parent
	if b.Index+1 < len(region.Blocks) {
		return region.Ops[b.Label.Index+1 : region.Blocks[b.Index+1].Label.Index]
	}
	return region.Ops[b.Label.Index+1:]
}

// Last returns the block's last statement, or nil if it has none.
func (b *Block) Last() *Op {
	if ops := b.Ops(); len(ops) > 0 {
		return ops[len(ops)-1]
	}
	return nil
}

// Program is a checked file, or one part of a file that is cut by "// -----" lines.
// It is valid until the file's next edit.
type Program interface {
	// Root returns the implicit module that holds the top-level statements.
	Root() *Op
	Text() *source.Text
	// Lookup returns the op that a symbol reference in from names, or nil.
	Lookup(from *Op, ref SymbolRef) *Op
	// Named yields the ops that may define a symbol in a region, in the order of the text.
	Named(region *Region, symbol string) iter.Seq[*Op]
	// Valid reports whether op is known and drew no error, so that its operands are
	// defined and its rules hold. It says nothing of the ops inside it.
	Valid(op *Op) bool
	// Dominates reports whether each path to a block leads through another of the same region.
	Dominates(from, to *Block) bool
}
