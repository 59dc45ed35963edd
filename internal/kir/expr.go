package kir

import "slices"

// Expr is a [Const], [String], [*Var], [Index], [*Apply], [*Element], [*Address] or [*Invoke].
type Expr interface{ Type() Type }

// Const is a number.
type Const struct {
	Of    Type
	Int   int64   // sign-extended; 0 or 1 for a Bool
	Float float64 // exactly representable in the type
}

// Int returns the integer or Bool that has the low bits of value.
func Int(t Type, value int64) Const {
	if t == Bool {
		return Const{Of: t, Int: value & 1}
	}
	unused := 64 - t.Bits()
	return Const{Of: t, Int: value << unused >> unused}
}

// Float returns a float constant.
func Float(t Type, value float64) Const { return Const{Of: t, Float: value} }

// The Bool constants.
var (
	True  = Int(Bool, 1)
	False = Int(Bool, 0)
)

// Var is a named scalar.
type Var struct {
	Name      string
	Of        Type
	Temporary bool // its name tells a reader nothing, so it may be folded into its one use
	Mutable   bool
	Hardware  Hardware // set if the GPU defines it, and no statement does
	Value     Expr     // of an immutable variable that the source names, for patterns to look through; else nil

	// Natural says that the value is never negative. Limit, unless zero, says that it is
	// below this wherever it addresses memory.
	Natural bool
	Limit   Index
}

// Hardware names a thread's coordinate or the size of its launch.
type Hardware uint8

// The hardware values. Each X is followed by its Y and Z.
const (
	ThreadX Hardware = iota + 1
	ThreadY
	ThreadZ
	BlockX
	BlockY
	BlockZ
	BlockDimX
	BlockDimY
	BlockDimZ
	GridDimX
	GridDimY
	GridDimZ
	Lane
)

func (h Hardware) String() string {
	if h == Lane {
		return "lane"
	}
	return [...]string{"tid", "bid", "bdim", "gdim"}[(h-1)/3] + "." + string("xyz"[(h-1)%3])
}

// Read returns a variable that holds the hardware value as a t.
func (h Hardware) Read(t Type) *Var {
	return &Var{Name: h.String(), Of: t, Hardware: h, Natural: true}
}

// Apply is an operator with its operands.
type Apply struct {
	Op   Op
	Of   Type
	Args []Expr
}

// Element is one element of a buffer: its value, or the place that a statement writes.
type Element struct {
	Buffer *Buffer
	Offset Index
	Lane   Expr // within a Local array of vectors; nil for the whole vector, and elsewhere
}

// Address points to an element, or just past the last one.
type Address struct {
	Buffer *Buffer
	Offset Index
}

// Invoke is the result of a [Scalar] function.
type Invoke struct {
	Func *Func
	Args []Expr
}

// Type returns the constant's type.
func (c Const) Type() Type { return c.Of }

// Type returns the variable's type.
func (v *Var) Type() Type { return v.Of }

// Type returns the type of the result.
func (a *Apply) Type() Type { return a.Of }

// Type returns the buffer's element type.
func (e *Element) Type() Type { return e.Buffer.Elem }

// Type returns [Pointer].
func (*Address) Type() Type { return Pointer }

// Type returns the type of the function's result.
func (i *Invoke) Type() Type { return i.Func.Results[0].Elem }

// Inspect calls visit for e and all that is in it, the variables of an [Index] included.
func Inspect(e Expr, visit func(Expr)) {
	if e == nil {
		return
	}
	visit(e)
	switch e := e.(type) {
	case Index:
		e.EachVar(func(v *Var) { visit(v) })
	case *Element:
		Inspect(e.Offset, visit)
		Inspect(e.Lane, visit)
	case *Address:
		Inspect(e.Offset, visit)
	default:
		for _, operand := range operands(e) {
			Inspect(operand, visit)
		}
	}
}

func operands(e Expr) []Expr {
	switch e := e.(type) {
	case *Apply:
		return e.Args
	case *Invoke:
		return e.Args
	}
	return nil
}

// BufferOf returns the buffer of an [*Element] or [*Address], and nil for anything else.
func BufferOf(e Expr) *Buffer {
	switch e := e.(type) {
	case *Element:
		return e.Buffer
	case *Address:
		return e.Buffer
	}
	return nil
}

// Rewrite rebuilds e from the leaves up, replacing each part by what edit returns for it.
// An [Index] is one leaf, and must be replaced by another.
func Rewrite(e Expr, edit func(Expr) Expr) Expr {
	each := func(args []Expr) []Expr {
		args = slices.Clone(args)
		for i := range args {
			args[i] = Rewrite(args[i], edit)
		}
		return args
	}
	switch e := e.(type) {
	case nil:
		return nil
	case *Apply:
		return edit(&Apply{e.Op, e.Of, each(e.Args)})
	case *Invoke:
		return edit(&Invoke{e.Func, each(e.Args)})
	case *Element:
		return edit(&Element{e.Buffer, edit(e.Offset).(Index), Rewrite(e.Lane, edit)})
	case *Address:
		return edit(&Address{e.Buffer, edit(e.Offset).(Index)})
	}
	return edit(e)
}

// Replace substitutes for variables in the indices of e.
func Replace(e Expr, with map[*Var]Index) Expr {
	return Rewrite(e, func(e Expr) Expr {
		if x, ok := e.(Index); ok {
			return x.Replace(with)
		}
		return e
	})
}

// Constant returns the value of an integer [Const] or a constant [Index].
func Constant(e Expr) (int64, bool) {
	switch e := e.(type) {
	case Const:
		return e.Int, !e.Of.IsFloat()
	case Index:
		return e.Constant()
	}
	return 0, false
}

// AsIndex returns a constant, a variable or an index as an index. Any other expression needs a [Let] first.
func AsIndex(e Expr) (Index, bool) {
	if n, ok := Constant(e); ok {
		return Fixed(n), true
	} else if v, ok := e.(*Var); ok {
		return v.Index(), true
	}
	x, ok := e.(Index)
	return x, ok
}
