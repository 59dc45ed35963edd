// Package kir is the kernel IR: what package lower decides and package cudagen spells.
// A [Module] holds host functions, and each [Launch] in them holds its kernels. Invariants:
//   - Expressions are immutable and have no effects. Statements are edited in place, and each
//     lies in exactly one [Scope] and names the source lines that it comes from.
//   - A [Var] or [Buffer] is its pointer. Names are hints, which printers make unique.
//   - A kernel reads the host's variables and buffers directly; [Kernel.Captures] lists them.
//   - [Verify] accepts the module after every pass.
//   - Nothing here knows MLIR or C++.
//
// A new statement needs a Parts method, a line in the text form and its rules in the verifier.
// Passes that only follow definitions and uses then work on it unchanged.
package kir
