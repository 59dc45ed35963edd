package kir

import (
	"iter"
	"slices"
)

// Launch runs the first variant of the first kernel whose conditions all hold.
// An empty grid runs nothing.
type Launch struct {
	Origin
	Kernels []*Kernel
	Cuts    []string // why each neighbouring op is not in the kernel
}

// Call runs a function that is not [Scalar].
type Call struct {
	Origin
	Func *Func
	// Args holds for each parameter its value, or its address and then its dynamic numbers.
	Args []Expr
	// Results defines each scalar and memref, and gives the memory for each tensor.
	Results   []*Param
	Workspace Expr // nil if the callee needs none
}

// Addresses yields each parameter that is no scalar, with the address that is passed for it.
func (s *Call) Addresses() iter.Seq2[*Param, Expr] {
	return func(yield func(*Param, Expr) bool) {
		args := s.Args
		for _, param := range s.Func.Params {
			if param.View != nil {
				if !yield(param, args[0]) {
					return
				}
				args = args[1:]
			}
			args = args[len(param.Vars()):]
		}
	}
}

// Returned yields each memref result of f, with the address that one of its returns gives for that.
func (f *Func) Returned(s *Return) iter.Seq2[*Param, Expr] {
	return func(yield func(*Param, Expr) bool) {
		values := s.Values
		for _, result := range f.Results {
			switch {
			case result.Kind == MemRefParam:
				if !yield(result, values[0]) {
					return
				}
				values = values[len(result.View.Layout()):]
			case result.Kind == ScalarParam || result.Vector:
				values = values[1:]
			}
		}
	}
}

// Question is something that a function can tell from its arguments without their pointers.
type Question uint8

// The questions.
const (
	WorkspaceSize Question = iota // in bytes
	ResultSizes                   // the dynamic sizes of all tensor results, in order
)

func (q Question) String() string { return [...]string{"workspace_size", "result_sizes"}[q] }

// Query defines Answers.
type Query struct {
	Origin
	Func     *Func
	Question Question
	Args     []Expr
	Answers  []*Var
}

// Ask returns a question about the call.
func (s *Call) Ask(question Question, answers ...*Var) *Query {
	args := slices.DeleteFunc(slices.Clone(s.Args), func(arg Expr) bool { return arg.Type() == Pointer })
	return &Query{s.Origin, s.Func, question, args, answers}
}

// Require makes the function fail unless Cond holds.
type Require struct {
	Origin
	Cond Expr
}

// Free releases a Global or Managed buffer.
type Free struct {
	Origin
	Address Expr
}

// Copy queues a copy between two runs of device memory that do not overlap.
type Copy struct {
	Origin
	To, Source, Count Expr
}

// Fetch defines Var as an element of device memory, after waiting for the stream.
type Fetch struct {
	Origin
	Var     *Var
	Address Expr
	Direct  Expr // if set, the result of a [Probe]: while that holds, the host just reads the element
}

// Put stores a value in device memory, and waits for the stream.
type Put struct {
	Origin
	Address, Value Expr
	Direct         Expr // as for a [Fetch]
}

// StreamSync waits until no work is pending.
type StreamSync struct{ Origin }

// Print writes a value, if there is one, and then Text.
type Print struct {
	Origin
	Value    Expr
	Unsigned bool
	Text     string
}

// PrintView writes a view's layout and elements, after waiting for the stream.
type PrintView struct {
	Origin
	// Layout holds the address of the buffer, the offset, the sizes and the strides.
	Layout []Expr
}

// Layout lists a view as [Return] and [PrintView] take it.
func (v *View) Layout() []Expr {
	layout := []Expr{&Address{Buffer: v.Buffer}, v.Offset}
	for _, numbers := range [][]Index{v.Sizes, v.Strides} {
		for _, n := range numbers {
			layout = append(layout, n)
		}
	}
	return layout
}
