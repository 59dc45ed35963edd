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
	var (
		captures []Capture
		seen     = map[any]bool{}
		written  = map[*Buffer]bool{}
		asData   = map[*Var]int{} // uses, less those inside indices
	)
	for _, v := range k.Constants {
		seen[v] = true
	}
	note := func(e Expr) {
		switch e := e.(type) {
		case Index:
			e.EachVar(func(v *Var) { asData[v]-- })
		case *Var:
			if asData[e]++; !seen[e] && e.Hardware == 0 {
				seen[e], captures = true, append(captures, Capture{Var: e})
			}
		default:
			if b := BufferOf(e); b != nil && !seen[b] {
				seen[b], captures = true, append(captures, Capture{Buffer: b})
			}
		}
	}
	for stmt := range k.Body.All() {
		parts := stmt.Parts()
		for _, name := range definedIn(stmt, parts) {
			seen[name] = true
		}
		parts.Inspect(note)
		for _, target := range parts.Writes {
			written[BufferOf(*target)] = true
		}
	}
	for i := range captures {
		c := &captures[i]
		c.Written = c.Buffer != nil && written[c.Buffer]
		c.Narrow = c.Var != nil && asData[c.Var] == 0 && slices.Contains(k.Bounded, c.Var)
	}
	slices.SortStableFunc(captures, func(a, b Capture) int { return cmp.Compare(a.rank(), b.rank()) })
	return captures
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

// definedIn returns the variables and buffers that a statement defines, for itself or for later ones.
func definedIn(stmt Stmt, parts Parts) []any {
	var names []any
	switch s := stmt.(type) {
	case *For:
		names = append(names, s.Var)
	case *While: // Its condition reads what its head defines.
		for _, inner := range s.Head {
			names = append(names, definedIn(inner, inner.Parts())...)
		}
	}
	for _, v := range parts.Vars {
		names = append(names, v)
	}
	for _, b := range parts.Buffers {
		names = append(names, b)
	}
	return names
}
