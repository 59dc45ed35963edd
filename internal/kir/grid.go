package kir

import (
	"fmt"
	"slices"
)

// Resident is the condition that the device can hold at once all the blocks of a cooperative
// kernel that share one [BlockX]. The grid's x is only an upper bound: the launch lowers it to
// what the device holds, so the kernel must stride by [GridDimX].
var Resident = &Condition{}

// GridSync waits for all the threads of the grid, and makes what they wrote before it visible.
type GridSync struct {
	Origin
	Counter Expr // the address of a zeroed I32 in Global memory, which any number of them can share
}

// Parts implements [Stmt].
func (s *GridSync) Parts() Parts { return Parts{Writes: refs(&s.Counter)} }

func (s *GridSync) text(p *printer) string { return "sync.grid via " + p.expr(s.Counter) }

func (s *GridSync) verify(v *verifier) {
	v.waitsForBlocks(BlockX, BlockY, BlockZ)
	if static := BufferOf(s.Counter).Static; static == nil || static.Codes != nil {
		v.counter(s.Counter, Fixed(1))
	}
}

// waitsForBlocks requires that a statement can wait for the blocks that differ only along some axes.
func (v *verifier) waitsForBlocks(along ...Hardware) {
	v.reachedByBlocks(along...)
	v.require(v.kernel.Cooperative, "it waits for other blocks in a kernel that is not cooperative")
}

func (v *verifier) reachedByBlocks(along ...Hardware) {
	v.reachedByAll()
	for _, axis := range along {
		v.require(v.kernel.Family == Explicit || (v.divergence|v.departed)&(1<<axis) == 0, "not all blocks reach it")
	}
}

func (v *verifier) counter(address Expr, count Index) {
	s := v.scratch(address, count)
	v.require(s.Buffer.Elem == I32 && s.Zeroed, "its counters are not zeroed integers")
}

// scratch requires Global memory of the function's own. It checks the size as far as that is static.
func (v *verifier) scratch(address Expr, elements Index) *Allocate {
	s := v.globals[BufferOf(address)]
	v.require(s != nil && !s.Buffer.Unique, "other blocks cannot safely write its scratch memory")
	size, fixedSize := Constant(s.Size)
	for _, variant := range v.kernel.Variants {
		needed, fixed := elements.Replace(v.kernel.Bindings(variant)).Constant()
		v.require(!fixed || !fixedSize || needed <= size, fmt.Sprintf("%s is too small for the launch", s.Buffer.Name))
	}
	return s
}

// cooperative checks that a kernel is right with any grid that its launch may give it.
// One that the source has scheduled gets its own grid, or fails.
func (v *verifier) cooperative(k *Kernel) {
	strides := false
	for stmt := range k.Body.All() {
		stmt.Parts().Inspect(func(e Expr) {
			variable, ok := e.(*Var)
			strides = strides || ok && variable.Hardware == GridDimX
		})
	}
	v.require(strides || k.Grid[0].Is(1), "a cooperative kernel does not stride by the grid's size")
	for _, variant := range k.Variants {
		v.require(Product(k.Grid[1:]).Is(1) || slices.Contains(variant.When, Resident), "a cooperative grid may not be resident")
	}
}
