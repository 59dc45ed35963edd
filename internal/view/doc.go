// Package view is the arithmetic of slices, reshapes, casts and transposes, which the checker,
// hover and lowering share. Invariants:
//   - An inferred type puts each element where the view finds it, and passes its own check.
//   - A check accepts what MLIR 22 does. Where that is less than the arithmetic allows, the
//     [Mismatch] says so.
//   - A number too large to state is dynamic; it never wraps around.
//   - Nothing here knows where in the text a mistake is.
package view
