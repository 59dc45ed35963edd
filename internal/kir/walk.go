package kir

import (
	"iter"
	"reflect"
	"slices"
)

// Inner returns the scopes of a statement. Those of a launch's kernels are not among them.
func Inner(s Stmt) []*Scope {
	switch s.(type) {
	case *Launch, *Let, *Assign, *Allocate: // A launch's Parts walk its kernels, and the others are most of all code.
		return nil
	}
	return s.Parts().Scopes
}

// All yields each statement before those inside it. It does not enter kernels.
func (s Scope) All() iter.Seq[Stmt] {
	return func(yield func(Stmt) bool) { s.walk(yield) }
}

func (s Scope) walk(yield func(Stmt) bool) bool {
	for _, stmt := range s {
		if !yield(stmt) {
			return false
		}
		for _, inner := range Inner(stmt) {
			if !inner.walk(yield) {
				return false
			}
		}
	}
	return true
}

// Clone returns a copy of device code, with the same variables and buffers.
func (s Scope) Clone() Scope {
	var clone Scope
	for _, stmt := range s {
		twin := reflect.New(reflect.TypeOf(stmt).Elem())
		twin.Elem().Set(reflect.ValueOf(stmt).Elem())
		stmt = twin.Interface().(Stmt)
		for _, inner := range Inner(stmt) {
			*inner = inner.Clone()
		}
		clone.Add(stmt)
	}
	return clone
}

// Kernels returns the kernels of all the launches in s.
func (s Scope) Kernels() []*Kernel {
	var kernels []*Kernel
	for stmt := range s.All() {
		if launch, ok := stmt.(*Launch); ok {
			kernels = append(kernels, launch.Kernels...)
		}
	}
	return kernels
}

// Operands returns what a statement reads and then what it writes.
func (p Parts) Operands() []*Expr { return append(slices.Clip(p.Reads), p.Writes...) }

// Inspect calls visit for all that is in the operands.
func (p Parts) Inspect(visit func(Expr)) {
	for _, operands := range [...][]*Expr{p.Reads, p.Writes} {
		for _, operand := range operands {
			Inspect(*operand, visit)
		}
	}
}

// Rewrite applies [Rewrite] to the operands of all the statements in s.
func (s Scope) Rewrite(edit func(Expr) Expr) {
	for stmt := range s.All() {
		for _, operand := range stmt.Parts().Operands() {
			*operand = Rewrite(*operand, edit)
		}
	}
}
