// Package ir is MLIR as irls holds it, in three layers.
//
// Types and attributes are immutable values. Types are interned: equal types are one pointer.
//
// A [Stmt] is one parsed statement in generic form, whatever form the text used. It is
// immutable, knows its length but not its position, and is shared between versions of a
// file. MLIR spells the type of every operand and result in the statement itself, so
// most of an op's rules can be checked on its Stmt alone.
//
// An [Op] is a Stmt at its place in one file, with its names resolved to values. Package
// semantic builds that graph and updates it in place at each edit; all others only read it.
//
// Nothing here parses text or knows what a particular op means.
package ir
