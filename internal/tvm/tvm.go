// Package tvm holds what the checker and lowering both know of the tir dialect: its type, how its
// attributes are read, and its tables. Nothing here reports or translates.
package tvm

import (
	"regexp"
	"strings"

	"irls/internal/ir"
)

// Handle is !tir.handle, an untyped pointer.
var Handle = ir.Dialect("tir.handle", "", nil)

// Is reports whether a statement is an op of the tir dialect.
func Is(op *ir.Stmt) bool { return op.Def != nil && strings.HasPrefix(op.Name, "tir.") }

// Flag reports whether an op has an attribute without a value, or with the value true.
func Flag(op *ir.Stmt, name string) bool {
	_, bare := op.Attr(name).(ir.Unit)
	return bare || op.Int(name) != 0
}

// IntOr returns an integer attribute, or its default.
func IntOr(op *ir.Stmt, name string, fallback int64) int64 {
	if op.Attr(name) == nil {
		return fallback
	}
	return op.Int(name)
}

// IsUnsigned reports whether an op reads integers of type t, or the lanes of t, as unsigned.
func IsUnsigned(op *ir.Stmt, t *ir.Type) bool {
	t = t.ElemOrSelf()
	return t.Signedness == ir.Unsigned || t.IsInteger() && t.Width == 1 || Flag(op, "unsigned")
}

// Bytes returns the room that a scalar or a vector takes in memory, or [ir.Dynamic] for any other type.
func Bytes(t *ir.Type) int64 {
	if lanes, fixed := t.Elements(); t.IsVector() && fixed && t.Scalable == nil {
		return ir.MulSize(lanes, Bytes(t.Elem))
	}
	if !t.IsScalar() {
		return ir.Dynamic
	}
	bytes := int64(1)
	for 8*bytes < int64(t.Width) {
		bytes *= 2
	}
	return bytes
}

// IsFragment reports whether t is a memref in a space that starts with "wmma.", be the rest valid or not.
func IsFragment(t *ir.Type) bool {
	space, _ := t.Space.(ir.String)
	return strings.HasPrefix(string(space), "wmma.")
}

// IsTexture reports whether t is a memref in the space "texture", be its shape valid or not.
func IsTexture(t *ir.Type) bool {
	space, _ := t.Space.(ir.String)
	return space == "texture"
}

var identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// IsIdentifier reports whether C can spell a name.
func IsIdentifier(name string) bool { return identifier.MatchString(name) }
