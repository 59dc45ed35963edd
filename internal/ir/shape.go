package ir

import "slices"

// CompatibleSizes reports whether two sizes, strides or offsets may be equal when the program runs.
func CompatibleSizes(a, b int64) bool { return a == b || a == Dynamic || b == Dynamic }

// CompatibleShapes reports whether two types may have the same shape when the program runs.
// Two types without a shape do.
func CompatibleShapes(a, b *Type) bool {
	if !a.IsShaped() || !b.IsShaped() {
		return a.IsShaped() == b.IsShaped()
	}
	return a.Unranked || b.Unranked || slices.EqualFunc(a.Shape, b.Shape, CompatibleSizes) && slices.Equal(a.Scalable, b.Scalable)
}
