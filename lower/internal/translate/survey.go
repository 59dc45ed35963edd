package translate

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/kir"
	"irls/internal/source"
	"irls/lower/internal/schedule"
)

// A survey finds the kernels of many ops as [KernelAt] finds that of one.
type survey struct {
	*unit
	span     source.Span
	finish   func(*kir.Kernel)
	found    map[int][]string // the names of the kernels that compute each line
	profiles []kir.Profile
}

// KernelsIn describes the kernels of the ops in a span, after it has run finish on each.
// The program may have errors. The error is the context's.
func KernelsIn(ctx context.Context, program ir.Program, span source.Span, target schedule.Target, finish func(*kir.Kernel)) ([]kir.Profile, error) {
	s := survey{unit: newUnit(ctx, program, target), span: span, finish: finish, found: map[int][]string{}}
	s.partial = true
	err := s.inside(program.Root(), nil)
	return s.profiles, err
}

// inside surveys the regions of an op, which is in a function unless that is nil.
func (s *survey) inside(owner, function *ir.Op) error {
	for op := range owner.Touching(s.span) {
		if err := cmp.Or(s.visit(op, function), s.ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

func (s *survey) visit(op, function *ir.Op) error {
	switch {
	case op.Kind != ir.OpStmt:
		return nil
	case op.Name == "func.func" && s.program.Valid(op):
		return s.inside(op, op)
	case function == nil || op.Def == nil:
		return s.inside(op, function)
	case !s.program.Valid(op):
		return nil
	case serialLoops[op.Name]:
		launched := false
		if err := s.record(function, func(f *frame) { launched = f.launchSerial(op) == "" }); launched || err != nil {
			return err
		}
	case makesKernel(op):
		if s.found[s.line(op)] != nil || s.roleOf(op) == view && !s.isNeededInMemory(op) {
			return nil
		}
		s.focus = s.line(op)
		return s.record(function, func(f *frame) { f.segmentAround(op) })
	}
	return s.inside(op, function)
}

func (s *survey) isNeededInMemory(op *ir.Op) bool {
	for i := range op.Values {
		for use := range op.Out(i).Uses() {
			if s.needsMemory(use.Op) {
				return true
			}
		}
	}
	return false
}

// record notes the new kernels that a partial translation launches. One that is refused has none.
func (s *survey) record(function *ir.Op, translate func(*frame)) error {
	var code kir.Scope
	var f *frame
	s.recalls = 0
	if err := attempt(func() { f = s.enter(function, onHost, &code); translate(f) }); err != nil {
		if _, refused := errors.AsType[*diag.Diagnostic](err); refused {
			return nil
		}
		return err
	}
	for _, k := range code.Kernels() {
		s.finish(k)
	}
	for _, p := range code.Profiles(f.views()) {
		if !slices.Contains(s.found[p.Lines[0]], p.Name) {
			s.profiles = append(s.profiles, p)
			for _, line := range p.Lines {
				s.found[line] = append(s.found[line], p.Name)
			}
		}
	}
	return nil
}

// views returns the memory of the frame's values, in the order of their definitions.
func (f *frame) views() (views []*kir.View) {
	inOrder := func(a, b *ir.Value) int {
		return cmp.Or(cmp.Compare(a.Op.Offset(), b.Op.Offset()), cmp.Compare(a.Index, b.Index))
	}
	for _, v := range slices.SortedFunc(maps.Keys(f.values), inOrder) {
		if views = append(views, f.values[v].memref); f.values[v].tensor != nil {
			views = append(views, f.values[v].tensor.View)
		}
	}
	return views
}
