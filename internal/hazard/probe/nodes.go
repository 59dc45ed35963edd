package probe

import (
	"irls/internal/kir"
)

// Node gives a statement of this package its place.
type Node struct {
	kir.Origin
	Site any // what a finding points to; comparable
}

// Parts implements [kir.Stmt]. No pass runs on these statements, so they show nothing.
func (*Node) Parts() kir.Parts { return kir.Parts{} }

// Kind says what an [Access] does to its elements.
type Kind uint8

// The kinds.
const (
	Read Kind = iota
	Write
	Atomic
	AsyncWrite // happens at some time before the thread's wait for its group
	Use        // needs the memory to be there, and touches none of it
	View       // only has limits
	Claim      // promises that its start is aligned
)

// Access touches a box of elements.
type Access struct {
	Node
	Kind   Kind
	Name   string      // of the view, for messages
	Point  []kir.Index // the coordinates of the first element in it, for messages
	Limits []Limit

	Buffer    *kir.Buffer // nil if it is not known which
	Start     kir.Index   // in bytes
	Elem      int64       // the bytes of one element
	Axes      []Axis      // none for one element
	Alignment int64       // that the op needs of Start's address; 0 for none

	Whole  bool  // it is all of the view
	ByWarp bool  // a warp shares the box, in a way that is not known
	Folds  bool  // it is an atomic whose result has no value unless the element had one
	Alike  Alike // of the value that it stores
}

// Alike says which threads are known to have the same value: those that differ only in some coordinates,
// for each of which it has the bit that [Along] gives, and with [InWarp] those of one warp.
type Alike uint8

// Some sets of threads.
const (
	InWarp  Alike = 1
	InBlock       = InWarp | 1<<kir.ThreadX | 1<<kir.ThreadY | 1<<kir.ThreadZ
	InGrid        = InBlock | 1<<kir.BlockX | 1<<kir.BlockY | 1<<kir.BlockZ
)

// Along returns the bit of a thread's or a block's coordinate.
func Along(coordinate kir.Hardware) Alike { return 1 << coordinate }

// Axis repeats an element.
type Axis struct{ Count, Stride kir.Index }

// Limit says that Count positions from First on, Step apart, must lie below Size.
type Limit struct {
	Dim                      int // or Flat
	First, Count, Step, Size kir.Index
	// Overruns says that a last trip passes Size whatever that is, so a supposed one will do as a witness.
	Overruns bool
}

// Flat is the dimension of a [Limit] that counts all the elements of a view.
const Flat = -1

// Match requires Have to be Want, or with AtMost no more than that.
type Match struct {
	Node
	Have, Want kir.Index
	AtMost     bool
	Format     string // of the message, with a %d for each
}

// Allocate gives a buffer memory. A buffer without one has memory from before the run.
type Allocate struct {
	Node
	Buffer  *kir.Buffer
	Bytes   kir.Expr // may be nil
	Written bool     // its elements may have values already
}

// Free ends the memory of a buffer.
type Free struct {
	Node
	Name   string
	Buffer *kir.Buffer
	Stack  bool // it ends with its function or scope
}

// Reach says which threads a [Barrier] orders.
type Reach uint8

// The reaches.
const (
	Warp Reach = iota
	Block
	Grid
)

// Barrier orders the accesses before it and after it.
type Barrier struct {
	Node
	Name     string // for messages
	Reach    Reach
	Required bool // all threads of a warp, or of a block, must come here or none
}

// Opaque does something that is not understood.
type Opaque struct {
	Node
	Buffers  []*kir.Buffer // that it may write, now or at any later time
	Anything bool          // it may write any buffer
	Waits    bool          // it may wait for other threads, or for copies
}

// Suppose defines a variable that a caller chooses. It is taken to be large and round, or true.
type Suppose struct {
	Node
	Var *kir.Var
}

// Pitch is an operator that marks its operand as a row-major stride. Supposed sizes still give
// each element an address of its own, so a race through such strides is one for any sizes.
const Pitch kir.Op = "pitch"

// Blocks runs its first scope, and then whichever a [Jump] names, until one ends without a jump.
type Blocks struct {
	Node
	Scopes []*kir.Scope
}

// Parts implements [kir.Stmt].
func (s *Blocks) Parts() kir.Parts { return kir.Parts{Scopes: s.Scopes} }

// Jump chooses the next scope of the innermost [Blocks]. Nothing follows it in its own.
type Jump struct {
	Node
	To int
}

// Kernel is device code that reads nothing of the host but its parameters.
type Kernel struct {
	Params      []*kir.Var
	Buffers     []*kir.Buffer
	Body        kir.Scope
	SharedBytes int64
	Coordinates map[kir.Hardware]bool // those that it reads
	AsWritten   bool                  // it is lowered from a kernel of the source, which is where its stores are seen to be alike
	Memo        Memo                  // nil to keep nothing
}

// Launch runs a kernel.
type Launch struct {
	Node
	Kernel      *Kernel
	Grid, Block [3]kir.Expr // nil where it is not known
	Promised    []int64     // the block that the kernel says it gets, if it does
	SharedBytes kir.Expr    // beyond the kernel's own; may be nil
	Args        []kir.Expr
	Addresses   []kir.Expr // a [*kir.Address] for each buffer, or nil
}
