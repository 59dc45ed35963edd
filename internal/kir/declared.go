package kir

import (
	"fmt"
	"slices"
)

// Start queues a function that is a kernel. An empty grid runs nothing.
type Start struct {
	Origin
	Func        *Func
	Grid, Block [3]Expr
	SharedBytes Expr   // of the arena, if it has one
	Args        []Expr // as in a [Call]
}

// Parts implements [Stmt].
func (s *Start) Parts() Parts {
	return Parts{Reads: slices.Concat(each(s.Grid[:]), each(s.Block[:]), refs(&s.SharedBytes), each(s.Args))}
}

// Kernels returns the kernel that f is, or else those in its launches.
func (f *Func) Kernels() []*Kernel {
	if f.Kernel != nil {
		return []*Kernel{f.Kernel}
	}
	return f.Body.Kernels()
}

// argumentTypes returns the types of what a caller passes.
func (f *Func) argumentTypes() []Type {
	var types []Type
	for _, param := range f.Params {
		if param.View != nil {
			types = append(types, Pointer)
		}
		types = append(types, typesOf(param.Vars())...)
	}
	return types
}

func (v *verifier) start(s *Start) {
	v.require(s.Func.Linkage == Launched, "its callee is no kernel")
	v.require(slices.EqualFunc(s.Args, s.Func.argumentTypes(), fits), "its arguments do not suit the callee")
}

func (p *printer) start(s *Start) string {
	return fmt.Sprintf("launch %s(%s) grid(%s) block(%s)%s",
		plainName(s.Func.Name), p.list(s.Args), p.list(s.Grid[:]), p.list(s.Block[:]), p.optional(" smem ", s.SharedBytes))
}

// OnDevice makes the function fail unless the GPU with this number is the current one.
type OnDevice struct {
	Origin
	Device Expr
}

// Parts implements [Stmt].
func (s *OnDevice) Parts() Parts { return Parts{Reads: refs(&s.Device)} }

func (s *OnDevice) text(p *printer) string { return "require.device " + p.expr(s.Device) }

func (s *OnDevice) verify(v *verifier) {
	v.require(v.kernel == nil && v.fn.Linkage != Scalar && s.Device.Type() == I32, "it is not host code that names a GPU")
}
