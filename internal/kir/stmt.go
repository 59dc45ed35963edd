package kir

import "slices"

// Origin names the source lines, counted from 1, that a node comes from.
type Origin struct {
	Line int   // of the op that best explains the node
	Also []int // of the other ops that it holds a part of
}

// From lets a statement hand out its origin.
func (o *Origin) From() *Origin { return o }

// With returns o with more lines.
func (o Origin) With(lines ...int) Origin {
	for _, line := range lines {
		if line != o.Line && !slices.Contains(o.Also, line) {
			o.Also = append(slices.Clip(o.Also), line)
		}
	}
	return o
}

// Lines returns all the lines in order.
func (o Origin) Lines() []int {
	lines := append([]int{o.Line}, o.Also...)
	slices.Sort(lines)
	return lines
}

// Stmt is a statement.
type Stmt interface {
	From() *Origin
	Parts() Parts
}

// A specialized statement keeps its text form and its rules beside its definition.
type specialized interface {
	text(*printer) string
	verify(*verifier)
}

// A Definition is a statement that only gives values to its [Parts.Vars], so it can go if they are unused.
type Definition interface {
	Stmt
	onlyDefines()
}

// Scope is a list of statements, and the lifetime of what they define.
type Scope []Stmt

// Add appends statements.
func (s *Scope) Add(stmts ...Stmt) { *s = append(*s, stmts...) }

// Let defines a variable. Only a mutable one may lack a value.
type Let struct {
	Origin
	Var   *Var
	Value Expr
}

// Assign gives a mutable variable or an element a new value.
type Assign struct {
	Origin
	To    Expr
	Value Expr
}

// Lifetime says where the memory of a Global or Managed buffer comes from.
type Lifetime uint8

// The lifetimes.
const (
	Temporary Lifetime = iota // until the end of the scope; a pass picks one of the next two
	Workspace                 // a slice of the caller's workspace
	Scoped                    // allocated, and freed at the end of the scope
	Manual                    // allocated, and freed by a [Free] or by the caller
)

// Allocate defines a buffer.
type Allocate struct {
	Origin
	Buffer   *Buffer
	Size     Expr
	Width    Expr // if set, the buffer is a Local array of vectors with this many lanes
	Lifetime Lifetime
	// At is in bytes from the start of the workspace, or for a Shared buffer from that of the block's
	// arena, which is aligned to 128. A Shared buffer without it is an array of its own.
	At Expr
	// Zeroed says that it starts as zeros; never a Shared one. A Global one holds counters, which each
	// launch leaves fit for the next, so in a loop it may be zeroed only once.
	Zeroed bool
	// Separate keeps it out of the workspace.
	Separate bool
	Alias    *Buffer // an earlier Shared buffer, no longer in use, whose place in the arena it takes
}

// VectorCopy moves one aligned vector between Global or Shared memory and a Local array of vectors.
type VectorCopy struct {
	Origin
	To, Source Expr
	Valid      Expr // if set, only the lanes below this exist in Global memory
}

// For runs its body for Var = Start, Start+Step, ... while Var is below Stop.
type For struct {
	Origin
	Var               *Var
	Start, Stop, Step Expr
	Unroll            bool // required, because Var indexes a Local array
	Rolled            bool // it must not be unrolled, which would only cost registers
	Stage             LoopStage
	Body              Scope
}

// LoopStage says which part of a software pipeline a loop is. It is empty for any other loop.
type LoopStage string

// The stages.
const (
	Prolog LoopStage = "prolog" // only loads
	Main   LoopStage = "main"   // loads one tile and computes on an earlier one
	Epilog LoopStage = "epilog" // only computes
)

// While runs Head, and then Body and Head again for as long as Cond holds.
// What Head defines is visible in Cond and Body.
type While struct {
	Origin
	Head Scope
	Cond Expr
	Body Scope
}

// PredicateKind says why a condition exists.
type PredicateKind string

// The kinds of predicate.
const (
	ManualGuard    PredicateKind = "manual"     // the source asked for it
	Inline         PredicateKind = "inline"     // one element lies inside its tensor
	Vectorize      PredicateKind = "vectorize"  // a vector starts inside its tensor
	Shift          PredicateKind = "shift"      // a displaced coordinate lies inside its source
	Padding        PredicateKind = "padding"    // it lies outside, but inside the padded tensor
	Misaligned     PredicateKind = "misaligned" // an element comes before the first aligned vector
	Unswitch       PredicateKind = "unswitch"   // no guard in a thread's whole nest can fail
	ReductionWrite PredicateKind = "write"      // this thread stores for all that hold the value
)

// If runs one of two scopes.
type If struct {
	Origin
	Kind       PredicateKind
	Cond       Expr
	Then, Else Scope
	// Otherwise, if set, is a predicate of Else that the guards around the statement already imply.
	Otherwise PredicateKind
}

// Return leaves a function or a kernel. It gives a value for each scalar result, and for
// each memref the address of its buffer, its offset, its sizes and its strides.
type Return struct {
	Origin
	Values []Expr
}

// BlockSync waits for all the threads of the block.
type BlockSync struct {
	Origin
	Hazard Hazard // empty if the source asked for it
	Buffer string // the name of what it protects
}

// Hazard says which accesses of Shared memory a [BlockSync] keeps in order.
type Hazard string

// The hazards.
const (
	ReadAfterWrite Hazard = "raw"
	WriteAfterRead Hazard = "war"
)

// AllReduce combines a variable over the threads that differ only in [ThreadX], and leaves
// the result in all of them.
type AllReduce struct {
	Origin
	Op      Op
	Var     Expr
	Threads Expr // a power of two up to a warp, or whole warps that make up the block
	Scratch Expr // the address of a Shared slot per warp; nil if a warp is always enough
}
