package diag

// Code names the user's mistake, not the check that found it. Codes are stable:
// scripts filter on them.
type Code string

// Mistakes in the text.
const (
	SyntaxError    Code = "syntax-error"
	InvalidLiteral Code = "invalid-literal" // a number or payload that its type cannot hold
	MalformedType  Code = "malformed-type"  // a type that cannot exist, such as vector<?xf32>
	NotText        Code = "not-text"        // bytecode
)

// Mistakes with names.
const (
	UnknownOp       Code = "unknown-op"
	UndefinedValue  Code = "undefined-value"
	UndefinedAlias  Code = "undefined-alias"
	UndefinedBlock  Code = "undefined-block"
	UndefinedSymbol Code = "undefined-symbol"
	Redefinition    Code = "redefinition"
	NotDominated    Code = "not-dominated"
	NotIsolated     Code = "not-isolated"
)

// Mistakes against an op's rules.
const (
	TypeMismatch     Code = "type-mismatch"     // two types that must agree do not
	ShapeMismatch    Code = "shape-mismatch"    // ranks or sizes that must agree do not
	LayoutMismatch   Code = "layout-mismatch"   // strides, offsets or memory spaces that must agree do not
	CountMismatch    Code = "count-mismatch"    // too many or too few operands, results, indices or arguments
	InvalidType      Code = "invalid-type"      // the op does not work on this type
	InvalidOperand   Code = "invalid-operand"   // the value has the right type, but may not be used here
	InvalidAttribute Code = "invalid-attribute" // an attribute of the wrong kind, or with a value out of range
	MissingAttribute Code = "missing-attribute"
	InvalidMap       Code = "invalid-map"    // an affine map that does not fit its op
	InvalidSlice     Code = "invalid-slice"  // offsets, sizes or positions outside their source
	InvalidSymbol    Code = "invalid-symbol" // the symbol exists, but is of the wrong kind or visibility
	InvalidRegion    Code = "invalid-region" // the blocks or the contents of a region
	MisplacedOp      Code = "misplaced-op"
	NoTerminator     Code = "missing-terminator"
)

// Findings that are not about MLIR's rules.
const (
	LiteralRange    Code = "literal-range"
	InvalidSteering Code = "invalid-steering" // an irls.* attribute that cannot do what it was meant to
	UncheckedOp     Code = "unchecked-op"
	Unsupported     Code = "unsupported" // valid MLIR that irls refuses to turn into CUDA
	LimitExceeded   Code = "limit-exceeded"
	InternalError   Code = "internal-error"
)

// Hazards: what MLIR accepts, and is wrong or slow when it runs.
const (
	OutOfBounds       Code = "out-of-bounds"
	DataRace          Code = "data-race"
	DivergentBarrier  Code = "divergent-barrier"
	UninitializedRead Code = "uninitialized-read"
	UseAfterFree      Code = "use-after-free"
	MisalignedAccess  Code = "misaligned-access"
	LaunchLimit       Code = "launch-limit"
	SharedMemoryLimit Code = "shared-memory-limit"
	UncoalescedAccess Code = "uncoalesced-access"
	BankConflict      Code = "bank-conflict"
)

// Severity returns how grave findings with this code usually are.
func (c Code) Severity() Severity {
	switch c {
	case LiteralRange, InvalidSteering:
		return Warning
	case OutOfBounds, DataRace, DivergentBarrier, UninitializedRead, UseAfterFree, MisalignedAccess, LaunchLimit, SharedMemoryLimit:
		return Warning
	case UncoalescedAccess, BankConflict:
		return Hint
	case UncheckedOp:
		return Information
	}
	return Error
}
