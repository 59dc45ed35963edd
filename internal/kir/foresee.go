package kir

import "slices"

// Foreseeable is the part of a function that needs only the arguments without their pointers.
type Foreseeable struct {
	code  Scope
	known map[*Var]bool
}

// Foresee finds the top-level definitions of f that a [Question] can be answered from.
func Foresee(f *Func) *Foreseeable {
	early := &Foreseeable{known: map[*Var]bool{}}
	for _, v := range f.QueryParams() {
		early.known[v] = true
	}
	for _, stmt := range f.Body {
		switch s := stmt.(type) {
		case *Let, *Query:
			early.learn(s)
		}
	}
	return early
}

// learn adds a definition if all that it reads is known.
func (f *Foreseeable) learn(stmt Stmt) {
	parts := stmt.Parts()
	if parts.Vars[0].Mutable || slices.ContainsFunc(parts.Reads, func(e *Expr) bool { return !f.Knows(*e) }) {
		return
	}
	for _, v := range parts.Vars {
		f.known[v] = true
	}
	f.code.Add(stmt)
}

// Knows reports whether e can be computed from the arguments without their pointers.
func (f *Foreseeable) Knows(e Expr) bool {
	known := true
	Inspect(e, func(e Expr) {
		v, isVar := e.(*Var)
		known = known && BufferOf(e) == nil && (!isVar || f.known[v])
	})
	return known
}

// Answer returns code of its own that returns some known values. Most of it is dead.
func (f *Foreseeable) Answer(origin Origin, values []Expr) Scope {
	var code Scope
	for _, stmt := range f.code {
		switch s := stmt.(type) {
		case *Let:
			code.Add(new(*s))
		case *Query:
			code.Add(&Query{s.Origin, s.Func, s.Question, slices.Clone(s.Args), s.Answers})
		}
	}
	return append(code, &Return{origin, values})
}
