package ir

// Definition is what every reader of a statement may ask of its op's declaration.
// The slot methods panic on a name that the op does not declare.
type Definition interface {
	OpTraits() Trait
	OperandSlot(name string) int
	ResultSlot(name string) int
	// CaseName returns the keyword for a value of an enum attribute that MLIR stores as an integer.
	CaseName(attr string, value int64) string
}

// Trait is a set of facts about an op.
type Trait uint32

// Effects. An op with none of these may do anything.
const (
	Pure Trait = 1 << iota // no effect beyond those of the ops in its regions
	ReadsMemory
	WritesMemory
	Allocates
	Frees
)

// Structure.
const (
	Terminator   Trait = 1 << (iota + 5)
	Isolated           // its regions cannot use values from outside
	Symbol             // its "sym_name" attribute names it
	SymbolTable        // the symbols in its region are looked up there
	GraphRegions       // uses in its regions may precede their definitions
	NoTerminator       // its blocks need not end in a terminator
	AffineScope        // values at the top of its regions are affine symbols
	AllocationScope
	ConstantLike // its result is its "value" attribute
	Elementwise  // on vectors and tensors it applies to each element, and their shapes agree
	// Imported says that it comes from a dialect file, which does not tell its effects or the values of its results.
	Imported
)
