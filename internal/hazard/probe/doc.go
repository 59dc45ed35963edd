// Package probe looks for a concrete case in which kir goes wrong. It runs the integers and nothing
// else: all threads of a block in step, with a record of who touched which element. Invariants:
//   - A finding is a case that was met. What depends on data draws nothing, and what depends on
//     a supposed input says so.
//   - Whatever is skipped, or is not understood, counts as having written, and waited for, all that it
//     could have. So a sample of the trips and blocks can miss a fault, but not make one up.
//   - The work for one kernel is bounded, and so is that for the loops of the host.
//   - The same code gives the same findings. Nothing here knows MLIR.
//
// It takes kir as lowering leaves it, and also the statements declared here, with which package
// sketch says what the source does.
package probe
