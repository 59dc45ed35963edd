package kir

import (
	"cmp"
	"slices"
)

// Capture is a host buffer or variable that a kernel uses: one of its parameters.
type Capture struct {
	Buffer  *Buffer
	Written bool

	Var *Var
	// Narrow says that the variable can be passed as an Offset: it is bounded, and only addresses memory.
	Narrow bool
}

// Argument returns what the host passes.
func (c Capture) Argument() Expr {
	if c.Buffer != nil {
		return &Address{Buffer: c.Buffer}
	}
	return c.Var
}

// Captures returns the kernel's parameters: the buffers that it reads, those that it writes,
// then the scalars, each in the order of their first use.
func (k *Kernel) Captures() []Capture {
	finder := captureFinder{vars: map[*Var]int{}, buffers: map[*Buffer]int{}}
	for _, v := range k.Constants {
		finder.vars[v] = notCaptured
	}
	finder.visit(k.Body)
	captures := finder.found
	for i := range captures {
		c := &captures[i]
		c.Narrow = c.Var != nil && finder.asData[i] == 0 && slices.Contains(k.Bounded, c.Var)
	}
	slices.SortStableFunc(captures, func(a, b Capture) int { return cmp.Compare(a.rank(), b.rank()) })
	return captures
}

// notCaptured stands for the position of what the kernel itself defines.
const notCaptured = -1

type captureFinder struct {
	found   []Capture
	asData  []int        // for each of those, its uses less those inside indices
	vars    map[*Var]int // the position of each that has been met
	buffers map[*Buffer]int
}

func (f *captureFinder) visit(scope Scope) {
	note := f.note
	for _, stmt := range scope {
		parts := stmt.Parts()
		f.define(stmt, parts)
		parts.Inspect(note)
		for _, target := range parts.Writes {
			if i, met := f.buffers[BufferOf(*target)]; met && i != notCaptured {
				f.found[i].Written = true
			}
		}
		for _, inner := range parts.Scopes {
			f.visit(*inner)
		}
	}
}

// define notes what a statement defines, for itself or for later ones.
func (f *captureFinder) define(stmt Stmt, parts Parts) {
	switch s := stmt.(type) {
	case *For:
		f.vars[s.Var] = notCaptured
	case *While: // Its condition reads what its head defines.
		for _, inner := range s.Head {
			f.define(inner, inner.Parts())
		}
	}
	for _, v := range parts.Vars {
		f.vars[v] = notCaptured
	}
	for _, b := range parts.Buffers {
		f.buffers[b] = notCaptured
	}
}

func (f *captureFinder) note(e Expr) {
	switch e := e.(type) {
	case Index:
		e.EachVar(func(v *Var) { f.count(v, -1) })
	case *Var:
		f.count(e, 1)
	default:
		if b := BufferOf(e); b != nil {
			if _, met := f.buffers[b]; !met {
				f.buffers[b] = f.add(Capture{Buffer: b})
			}
		}
	}
}

func (f *captureFinder) count(v *Var, uses int) {
	if v.Hardware != 0 {
		return
	}
	i, met := f.vars[v]
	if !met {
		i = f.add(Capture{Var: v})
		f.vars[v] = i
	}
	if i != notCaptured {
		f.asData[i] += uses
	}
}

func (f *captureFinder) add(c Capture) (position int) {
	f.found, f.asData = append(f.found, c), append(f.asData, 0)
	return len(f.found) - 1
}

func (c Capture) rank() int {
	switch {
	case c.Var != nil:
		return 2
	case c.Written:
		return 1
	}
	return 0
}
