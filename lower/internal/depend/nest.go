// Package depend tells which trips of the loops in some device code may touch the same memory. Invariants:
//   - It errs one way only: what it calls independent is, for every input on which the code is defined.
//   - It takes different buffers not to overlap, and different coordinates of a view to be different
//     elements. Its caller checks both at run time where the types leave them open.
//   - Its work is bounded. What it cannot prove in time, it calls dependent.
//   - It only reads the code, and knows nothing of MLIR or of threads.
package depend

import (
	"slices"

	"irls/internal/kir"
)

// Notes holds what the source says of some code, and kir does not.
type Notes struct {
	// Subscripts holds the accesses that must lie inside their view along each dimension.
	Subscripts map[*kir.Element]Subscripts
	// Parallel holds the loops whose trips are promised to be independent.
	Parallel map[*kir.For]bool
	// Scratch holds the Local buffers that stand for memory. Any other is a value, like a variable.
	Scratch map[*kir.Buffer]bool
}

// Subscripts names an element by its coordinates in a view.
type Subscripts struct {
	View  *kir.View
	Point []kir.Index
}

// NewNotes returns notes that say nothing yet.
func NewNotes() *Notes {
	return &Notes{map[*kir.Element]Subscripts{}, map[*kir.For]bool{}, map[*kir.Buffer]bool{}}
}

// IsMemory reports whether a buffer, which may be nil, is one that threads could share.
func (n *Notes) IsMemory(b *kir.Buffer) bool {
	return b != nil && (b.Space != kir.Local || n.Scratch[b])
}

// Nest is the analysis of one run of some code. Variables from outside it are unknown, but fixed.
type Nest struct {
	*Notes
	*whole
	accesses []*access // in the order of the text
	spans    map[kir.Stmt][2]int
	loops    map[*kir.For]*loop
	forms    map[*kir.Var]kir.Index
	atoms    map[*kir.Var]*atom
	quotient []division
	written  map[any]bool        // variables and buffers
	declared map[any][]kir.Stmt  // the statements around the definition of each of those
	carries  map[kir.Stmt]string // the name of a value from outside the statement that it changes
	effects  map[kir.Stmt]bool   // it holds a statement that computes nothing, such as an assertion

	path   []kir.Stmt // around the statement being read
	scopes []*kir.Scope
}

// whole is what the analyses of some code and of its parts share.
type whole struct {
	lets   map[*kir.Var]kir.Expr
	widths map[*kir.Buffer]kir.Expr
	effort int // that is left for proofs
}

// mostEffort is enough for a thousand or two pairs of accesses.
const mostEffort = 20_000

// An access is one read or write of memory.
type access struct {
	buffer  *kir.Buffer
	element *kir.Element // if that is all that it touches, by a plain load or store
	writes  bool
	path    []kir.Stmt
	scopes  []*kir.Scope // for each statement of the path, the one that holds the access

	offset kir.Index
	// If the access has subscripts, layout holds the offset, the sizes and the strides of their view.
	layout, point []kir.Index
}

// Of analyses some code.
func Of(code kir.Scope, notes *Notes) *Nest {
	return analyse(code, notes, &whole{map[*kir.Var]kir.Expr{}, map[*kir.Buffer]kir.Expr{}, mostEffort})
}

// Within analyses one run of a statement of the nest.
func (n *Nest) Within(stmt kir.Stmt) *Nest { return analyse(kir.Scope{stmt}, n.Notes, n.whole) }

func analyse(code kir.Scope, notes *Notes, shared *whole) *Nest {
	n := &Nest{
		Notes: notes, whole: shared, spans: map[kir.Stmt][2]int{}, loops: map[*kir.For]*loop{},
		forms: map[*kir.Var]kir.Index{}, atoms: map[*kir.Var]*atom{},
		written: map[any]bool{}, declared: map[any][]kir.Stmt{}, carries: map[kir.Stmt]string{}, effects: map[kir.Stmt]bool{},
	}
	for stmt := range code.All() {
		parts := stmt.Parts()
		for _, target := range parts.Writes {
			n.written[named(*target)] = true
		}
		for _, buffer := range parts.Buffers {
			n.written[buffer] = true
		}
	}
	n.read(code)
	return n
}

// named returns the variable or the buffer that a statement writes.
func named(target kir.Expr) any {
	if buffer := kir.BufferOf(target); buffer != nil {
		return buffer
	}
	return target
}

func (n *Nest) read(scope kir.Scope) {
	for _, stmt := range scope {
		first, parts := len(n.accesses), stmt.Parts()
		if _, repeats := stmt.(*kir.While); !repeats { // Its condition is a variable of its head's.
			n.operands(stmt, parts)
		}
		n.definitions(stmt, parts)
		if _, foreign := stmt.(*kir.Extern); foreign || len(parts.Writes)+len(parts.Vars)+len(parts.Buffers)+len(parts.Scopes) == 0 {
			for _, around := range append(slices.Clip(n.path), stmt) {
				n.effects[around] = true
			}
		}
		for _, inner := range parts.Scopes {
			path, scopes := n.path, n.scopes
			n.path, n.scopes = append(slices.Clip(path), stmt), append(slices.Clip(scopes), inner)
			n.read(*inner)
			if _, repeats := stmt.(*kir.While); repeats {
				n.operands(stmt, parts)
			}
			n.path, n.scopes = path, scopes
		}
		n.spans[stmt] = [2]int{first, len(n.accesses)}
	}
}

func (n *Nest) operands(stmt kir.Stmt, parts kir.Parts) {
	for _, operand := range parts.Reads {
		kir.Inspect(*operand, func(e kir.Expr) { n.touch(stmt, e, false) })
	}
	for _, target := range parts.Writes {
		n.touch(stmt, *target, true)
		switch name := named(*target).(type) {
		case *kir.Var:
			n.change(stmt, name, name.Name)
		case *kir.Buffer:
			if !n.IsMemory(name) {
				n.change(stmt, name, name.Name)
			}
		}
	}
}

// change notes that a value leaves each statement between its definition and an assignment to it.
func (n *Nest) change(stmt kir.Stmt, value any, name string) {
	n.carries[stmt] = name
	for _, around := range n.path {
		if !slices.Contains(n.declared[value], around) {
			n.carries[around] = name
		}
	}
}

func (n *Nest) definitions(stmt kir.Stmt, parts kir.Parts) {
	for _, buffer := range parts.Buffers {
		n.declared[buffer] = n.path
	}
	for _, v := range parts.Vars {
		n.declared[v] = n.path
		if let, ok := stmt.(*kir.Let); ok && !v.Mutable {
			n.lets[v], n.forms[v] = let.Value, n.define(v, let.Value)
		} else {
			n.forms[v] = n.unknown()
		}
	}
	switch s := stmt.(type) {
	case *kir.Allocate:
		n.widths[s.Buffer] = s.Width
	case *kir.For:
		n.enter(s)
	}
}

// touch records e if it is an element or an address of memory.
func (n *Nest) touch(stmt kir.Stmt, e kir.Expr, writes bool) {
	buffer := kir.BufferOf(e)
	if !n.IsMemory(buffer) {
		return
	}
	a := &access{buffer: buffer, writes: writes, path: n.path, scopes: n.scopes}
	n.accesses = append(n.accesses, a)
	if !n.written[buffer] {
		return // It meets nothing, wherever it is.
	}
	element, isElement := e.(*kir.Element)
	_, isAtomic := stmt.(*kir.Atomic)
	switch vector, isVector := stmt.(*kir.VectorCopy); {
	case isElement && isVector:
		a.offset = n.linear(element.Offset).Plus(n.anyOf(n.lanes(vector)))
	case isElement:
		a.element, a.offset = element, n.linear(element.Offset)
		if s, ok := n.Subscripts[element]; ok {
			a.layout = n.allLinear(slices.Concat([]kir.Index{s.View.Offset}, s.View.Sizes, s.View.Strides))
			a.point = n.allLinear(s.Point)
		}
	case isAtomic:
		a.offset = n.linear(e.(*kir.Address).Offset)
	default:
		a.offset = n.anyOf(0)
	}
}

// lanes returns how many elements a copy moves, at most.
func (n *Nest) lanes(s *kir.VectorCopy) int64 {
	for _, end := range []kir.Expr{s.To, s.Source} {
		if width, fixed := kir.Constant(n.widths[kir.BufferOf(end)]); fixed {
			return width
		}
	}
	return kir.MaxVectorBytes
}

func (n *Nest) accessesIn(stmt kir.Stmt) []*access {
	return n.accesses[n.spans[stmt][0]:n.spans[stmt][1]]
}

func (a *access) isIn(stmt kir.Stmt) bool { return slices.Contains(a.path, stmt) }

// Writes reports whether a statement stores to memory, or has some other effect.
func (n *Nest) Writes(stmt kir.Stmt) bool {
	return n.effects[stmt] || slices.ContainsFunc(n.accessesIn(stmt), func(a *access) bool { return a.writes })
}

// Touches reports whether a statement reads or writes memory that the nest writes.
func (n *Nest) Touches(stmt kir.Stmt) bool {
	return slices.ContainsFunc(n.accessesIn(stmt), func(a *access) bool { return n.written[a.buffer] })
}

// Carries returns the name of a value from outside a statement that it changes, if there is one.
func (n *Nest) Carries(stmt kir.Stmt) (string, bool) {
	name, ok := n.carries[stmt]
	return name, ok
}

// Escapes reports whether the nest touches a buffer outside a statement.
func (n *Nest) Escapes(buffer *kir.Buffer, stmt kir.Stmt) bool {
	return slices.ContainsFunc(n.accesses, func(a *access) bool { return a.buffer == buffer && !a.isIn(stmt) })
}

// HoldsAllAccesses reports whether the nest touches no memory outside the body of a loop.
func (n *Nest) HoldsAllAccesses(s *kir.For) bool {
	return !slices.ContainsFunc(n.accesses, func(a *access) bool { return !a.isIn(s) })
}

// Uses reports whether the nest touches a buffer, and whether it writes it.
func (n *Nest) Uses(buffer *kir.Buffer) (touches, writes bool) {
	return slices.ContainsFunc(n.accesses, func(a *access) bool { return a.buffer == buffer }), n.written[buffer]
}
