package kir

// Module is all that one CUDA file holds.
type Module struct {
	Arch  string
	Funcs []*Func // callees before their callers
	Main  *Func   // the function that a program starts with, or nil
	// Quotes holds the start of the source text on each line that an origin names.
	Quotes map[int]string
}

// Linkage says who can call a function, and how.
type Linkage uint8

// The linkages.
const (
	Public   Linkage = iota // a launcher with the documented C signature
	Private                 // the same signature, seen only in this file
	External                // the same signature, defined elsewhere
	Scalar                  // free of effects, with scalar arguments and one result; kernels may call it
	Launched                // a kernel that a [Start] in this file queues
	Entry                   // a kernel for other code to launch
	Packed                  // it has TVM's C signature, and no workspace, stream or failure of its own
)

func (l Linkage) String() string {
	return [...]string{"public", "private", "external", "scalar", "launched", "entry", "packed"}[l]
}

// Func is a host function, a [Scalar] one, or a kernel with declared parameters.
type Func struct {
	Origin
	Name            string
	Linkage         Linkage
	Params, Results []*Param
	Body            Scope
	// Answers holds the code for each [Question], which ends in a Return. It is empty
	// where the question does not apply, and in an External function.
	Answers [2]Scope
	// Kernel stands in for the Body of a Launched or Entry function.
	Kernel *Kernel
	// Inner is the Private function that a Packed one runs; nil if that is defined elsewhere.
	Inner *Func
	// Quiet says that it never leaves work on the stream.
	Quiet bool
	// Verbatim says that Name is the C symbol of a Packed function, even if C++ reserves that.
	Verbatim bool
	// Registered says that a Packed function is in the name table.
	Registered bool
}

// ParamKind says how a value crosses a call.
type ParamKind uint8

// The kinds of parameter.
const (
	ScalarParam ParamKind = iota
	TensorParam
	MemRefParam
)

// Param is an argument or a result.
type Param struct {
	Kind     ParamKind
	Elem     Type
	Spelling string // its type in the source, for comments
	Var      *Var   // of a scalar
	View     *View  // of the others
	// Vector marks a TensorParam that holds a vector's lanes. Outside a kernel they are in host memory,
	// and a [Return] gives the address of an [Array] to set a result from.
	Vector  bool
	Dynamic []*Var // the sizes, strides and offset that the type leaves open, in that order
}

// Vars returns the numbers that cross the call.
func (p *Param) Vars() []*Var {
	if p.Kind == ScalarParam {
		return []*Var{p.Var}
	}
	return p.Dynamic
}

// Name returns the hint for the parameter's name.
func (p *Param) Name() string {
	if p.Kind == ScalarParam {
		return p.Var.Name
	}
	return p.View.Buffer.Name
}

// QueryParams returns the arguments without their pointers.
func (f *Func) QueryParams() []*Var {
	var vars []*Var
	for _, p := range f.Params {
		if p.Elem != Pointer {
			vars = append(vars, p.Vars()...)
		}
	}
	return vars
}

// FixedWorkspace returns the answer to [WorkspaceSize], if it is known and always the same.
func (f *Func) FixedWorkspace() (bytes int64, ok bool) {
	answer := f.Answers[WorkspaceSize]
	if len(answer) == 0 {
		return 0, f.Linkage == Packed
	}
	return Constant(answer[len(answer)-1].(*Return).Values[0])
}

// ResultSizes returns the number of values in the answer to [ResultSizes].
func (f *Func) ResultSizes() int {
	n := 0
	for _, result := range f.Results {
		if result.Kind == TensorParam {
			n += len(result.Dynamic)
		}
	}
	return n
}

// Scopes returns the body and the answers.
func (f *Func) Scopes() []*Scope {
	return []*Scope{&f.Body, &f.Answers[WorkspaceSize], &f.Answers[ResultSizes]}
}

// Family names a way to schedule a kernel.
type Family string

// The families.
const (
	Pointwise    Family = "pointwise"
	Transpose    Family = "transpose"
	InOrder      Family = "in-order"
	ParallelLoop Family = "parallel-loop"
	Explicit     Family = "explicit" // scheduled by the source
)

// WarpSize is the number of lanes in a warp.
const WarpSize = 32

// Kernel is device code, written once for all its variants.
type Kernel struct {
	Origin
	Name    string
	Family  Family
	Summary string // a sentence on how threads share the work
	// Constants are the compile-time parameters, to which each variant gives values.
	Constants   []*Var
	Grid, Block [3]Index
	SharedBytes Index // of the arena
	// Resident, unless zero, is how many blocks must fit one multiprocessor, which bounds the registers.
	Resident int64
	// Cooperative says that blocks wait for each other, so all of them must be on the GPU at once.
	Cooperative bool
	Variants    []Variant
	// Bounded holds host variables that fit the Offset type whenever a variant is chosen.
	Bounded []*Var
	Body    Scope
	// Func is set if the kernel is a function. It then has no Grid, and Block only bounds the threads.
	Func *Func
}

// Variant is one way to compile a kernel.
type Variant struct {
	Values []int64 // of the kernel's Constants
	Offset Type    // what the Offset type is; zero if the kernel does not use it
	When   []*Condition
}

// Condition is a host test that variants may share.
type Condition struct {
	Name string
	Test Expr
}

// Bindings returns the values that a variant gives to the kernel's constants.
func (k *Kernel) Bindings(v Variant) map[*Var]Index {
	with := make(map[*Var]Index, len(k.Constants))
	for i, constant := range k.Constants {
		with[constant] = Fixed(v.Values[i])
	}
	return with
}

// MaxThreads returns the size of a block, and false if it is known only at run time.
func (k *Kernel) MaxThreads() (Index, bool) {
	threads := Product(k.Block[:])
	_, ok := threads.Replace(k.Bindings(k.Variants[0])).Constant()
	return threads, ok
}
