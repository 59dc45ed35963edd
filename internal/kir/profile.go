package kir

import (
	"math"
	"slices"
)

// Profile is what a reader wants to know first of a kernel: of its first variant, if it has several.
// Its sizes are spelled out, since they may depend on the arguments.
type Profile struct {
	Name        string
	Family      Family
	Lines       []int // of the ops that it computes, in order
	Grid, Block string
	SharedBytes Amount
	// Read and Written are the most bytes of device memory that one launch touches, each counted once.
	Read, Written Amount
}

// Amount is a number of bytes, as far as it is known.
type Amount struct {
	Bytes   int64
	Formula string // stands in for Bytes if they depend on the arguments; "?" if they cannot be told
}

// Profiles describes the kernels that the module's functions launch.
func (m *Module) Profiles() (profiles []Profile) {
	for _, f := range m.Funcs {
		profiles = append(profiles, f.Body.Profiles(f.views())...)
	}
	return profiles
}

// views returns those of the arguments and results: nil for a scalar.
func (f *Func) views() (views []*View) {
	for _, p := range slices.Concat(f.Params, f.Results) {
		views = append(views, p.View)
	}
	return views
}

// Profiles describes the kernels that host code launches. The views, which may be nil, give
// the sizes of the buffers that it does not allocate.
func (s Scope) Profiles(views []*View) (profiles []Profile) {
	sizes := extentsOf(views)
	for stmt := range s.All() {
		switch stmt := stmt.(type) {
		case *Allocate:
			if size, ok := AsIndex(stmt.Size); ok {
				sizes[stmt.Buffer] = size
			}
		case *Launch:
			profiles = append(profiles, stmt.profile(sizes))
		case *Start:
			profiles = append(profiles, stmt.profile())
		}
	}
	return profiles
}

// extents holds the number of elements in some buffers.
type extents map[*Buffer]Index

func extentsOf(views []*View) extents {
	sizes := extents{}
	for _, view := range views {
		if view != nil {
			sizes.note(view.Buffer, Product(view.Sizes))
		}
	}
	return sizes
}

// note keeps the largest size that a buffer is seen with.
func (e extents) note(buffer *Buffer, size Index) {
	old, seen := e[buffer]
	if more, fixed := size.Minus(old).Constant(); !seen || fixed && more > 0 {
		e[buffer] = size
	}
}

func (s *Launch) profile(sizes extents) Profile {
	k, p := s.Kernels[0], &printer{}
	p.freshNames()
	t := newTraffic(k)
	var grid, block [3]Index
	threads := 1.0
	for i := range grid {
		grid[i], block[i] = k.Grid[i].Replace(t.bindings), k.Block[i].Replace(t.bindings)
		threads *= t.atMost(grid[i]) * t.atMost(block[i])
	}
	t.count(k.Body, threads)
	return Profile{
		Name: plainName(k.Name), Family: k.Family, Lines: slices.Compact(s.Lines()), Grid: p.dims(grid), Block: p.dims(block),
		SharedBytes: p.amount(t.shared), Read: p.footprint(t.reads, sizes), Written: p.footprint(t.writes, sizes),
	}
}

func (s *Start) profile() Profile {
	k, p := s.Func.Kernel, &printer{}
	p.freshNames()
	t, sizes, threads := newTraffic(k), extentsOf(s.Func.views()), 1.0
	for i := range s.Grid {
		threads *= t.atMost(s.Grid[i]) * t.atMost(s.Block[i])
	}
	t.count(k.Body, threads)
	if arena, ok := AsIndex(s.SharedBytes); ok {
		t.shared = t.shared.Minus(k.SharedBytes).Plus(arena)
	}
	return Profile{
		Name: plainName(k.Name), Family: k.Family, Lines: []int{s.Line}, Grid: p.list(s.Grid[:]), Block: p.list(s.Block[:]),
		SharedBytes: p.amount(t.shared), Read: p.footprint(t.reads, sizes), Written: p.footprint(t.writes, sizes),
	}
}

var unknownAmount = Amount{Formula: "?"}

func (p *printer) amount(bytes Index) Amount {
	if n, ok := bytes.Constant(); ok {
		return Amount{Bytes: n}
	}
	return Amount{Formula: p.index(bytes)}
}

// footprint takes for each buffer the lesser of its size and its accesses: a broadcast reads
// the same elements again and again, and a gather or a slice reads only some.
func (p *printer) footprint(accesses []access, sizes extents) Amount {
	var bytes Index
	estimate := 0.0 // cannot overflow
	for _, a := range accesses {
		size, sized := sizes[a.buffer]
		if a.buffer.Static != nil {
			size, sized = Fixed(a.buffer.Static.Count), true
		}
		n, fixed := size.Constant()
		if a.elements < math.MaxInt64/2 && (!fixed || !sized || a.elements < float64(n)) {
			n = int64(a.elements)
			size, sized = Fixed(n), true
		}
		if estimate += float64(n) * float64(a.buffer.Elem.Bytes()); !sized || estimate >= math.MaxInt64/2 {
			return unknownAmount
		}
		bytes = bytes.Plus(size.Scaled(a.buffer.Elem.Bytes()))
	}
	return p.amount(bytes)
}
