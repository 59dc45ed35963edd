package translate

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/fusion"
	"irls/lower/internal/schedule"
)

// Found is the kernel around an op, or the reason why there is none.
type Found struct {
	Launch  *kir.Launch
	Focus   []int // the op's line, then that of the op whose body holds it
	WhyNone string
}

// KernelAt translates only the segment around an op, in a program that may have errors.
// The error is the context's.
func KernelAt(ctx context.Context, program ir.Program, op *ir.Op, target schedule.Target) (Found, error) {
	u := newUnit(ctx, program, target)
	u.partial = true
	if around := declaredAround(op); around != nil {
		return u.declaredAt(op, around)
	}
	owner, function := kernelOwner(op)
	if function == nil || !program.Valid(function) {
		return Found{WhyNone: "It is not inside a func.func."}, nil
	}
	inLoop, err := u.loopKernelAt(op, owner, function)
	switch {
	case inLoop.Launch != nil || err != nil:
		return inLoop, err
	case owner.Def == nil:
		return Found{WhyNone: "Its dialect is unknown to irls."}, nil
	case !program.Valid(owner):
		return Found{WhyNone: "It has an error."}, nil
	case owner.Has(ir.Terminator) || ruleFor(owner).run != nil && !makesKernel(owner):
		return Found{WhyNone: u.whyOnHost(owner, function) + inLoop.WhyNone}, nil
	}

	var code kir.Scope
	u.focus = u.line(owner)
	err = attempt(func() { u.enter(function, onHost, &code).segmentAround(owner) })
	if refusal, ok := errors.AsType[*diag.Diagnostic](err); ok {
		return Found{WhyNone: refusal.Message + "."}, nil
	} else if err != nil {
		return Found{}, err
	}
	if own := launchOf(code, u.line(op)); own != nil && isParallel(owner) { // A reduction may have a second kernel.
		return Found{Launch: own, Focus: []int{u.line(op), u.focus}}, nil
	}
	if launch := launchOf(code, u.focus); launch != nil {
		return Found{Launch: launch, Focus: []int{u.line(op), u.focus}}, nil
	}
	if u.roleOf(owner) == view {
		return Found{WhyNone: "It needs no kernel of its own: whatever reads it goes straight to the source."}, nil
	}
	if ir.DialectOf(owner.Name) == "bufferization" {
		return Found{WhyNone: "It needs no kernel: the elements are where they should be."}, nil
	}
	return Found{WhyNone: "Its result is empty."}, nil
}

// loopKernelAt finds the kernel that a serial loop around owner becomes. Like export, it tries the outermost first.
// If there is none, it gives a sentence to add on why the innermost is not one.
func (u *unit) loopKernelAt(op, owner, function *ir.Op) (found Found, err error) {
	var loops []*ir.Op
	for around := owner; around != function; around = around.Owner() {
		if serialLoops[around.Name] && u.program.Valid(around) {
			loops = append(loops, around)
		}
	}
	for _, loop := range slices.Backward(loops) {
		var code kir.Scope
		var whyNot string
		err := attempt(func() { whyNot = u.enter(function, onHost, &code).launchSerial(loop) })
		if u.recalls = 0; err != nil {
			return Found{}, err
		}
		if whyNot == "" {
			return Found{Launch: cmp.Or(launchOf(code, u.line(op)), launchOf(code, u.line(loop))), Focus: []int{u.line(op), u.line(owner), u.line(loop)}}, nil
		}
		found.WhyNone = " So does its loop: " + whyNot + "."
	}
	return found, nil
}

// launchOf returns the first launch that computes the op on a line, or else the first that it is folded into.
func launchOf(code kir.Scope, line int) *kir.Launch {
	var folded *kir.Launch
	for _, stmt := range code {
		switch launch, ok := stmt.(*kir.Launch); {
		case !ok:
		case slices.Contains(launch.Lines(), line):
			return launch
		case folded == nil && slices.Contains(launch.Kernels[0].Lines(), line):
			folded = launch
		}
	}
	return folded
}

// kernelOwner returns the outermost op around op whose body is device code, or else op, and its function.
func kernelOwner(op *ir.Op) (owner, function *ir.Op) {
	owner = op
	for around := op.Owner(); around != nil; around = around.Owner() {
		switch {
		case around.Name == "func.func":
			return owner, around
		case isParallel(around):
			owner = around
		case around.Name == "gpu.launch" || around.Name == "tensor.generate" || around.Name == "tensor.pad" || ir.DialectOf(around.Name) == "linalg":
			owner = around
		}
	}
	return owner, nil
}

func (u *unit) whyOnHost(op, function *ir.Op) string {
	for around := op.Owner(); around != function; around = around.Owner() {
		if !u.program.Valid(around) || ruleFor(around).run == nil {
			return "It is inside " + around.Name + ", which cannot be exported."
		}
	}
	return "It runs on the host."
}

func makesKernel(op *ir.Op) bool {
	return ruleFor(op).role >= view || isStructured(op) || isParallel(op) || op.Name == "gpu.launch" || mayCopyByKernel(op) || transfersByKernel(op)
}

func (f *frame) segmentAround(target *ir.Op) {
	if f.roleOf(target) == wall {
		f.translate(target)
		return
	}
	ops := target.Parent.Ops
	start := int(target.Index)
	for !f.startsSegment(ops[start]) {
		start--
	}
	for _, op := range ops[start:] {
		switch {
		case op.Index > target.Index && f.startsSegment(op):
			f.flush()
			return
		case op == target:
			f.advance(op)
		case f.roleOf(op) >= view && !f.try(op): // Passive ops are recalled if they are needed.
			if f.flush(); op.Index > target.Index {
				return
			}
		}
	}
	f.flush()
}

// try translates an op, and leaves no trace of it in the segment if it is refused.
func (f *frame) try(op *ir.Op) bool {
	seg := f.segment
	stages, values := len(seg.stages), len(seg.values)
	err := attempt(func() { f.translate(op) })
	if _, refused := errors.AsType[*diag.Diagnostic](err); err != nil && !refused {
		panic(interruption{err})
	}
	if err != nil {
		seg.stages, seg.values = seg.stages[:stages], seg.values[:values]
		delete(seg.ops, op)
		for i := range op.Values {
			delete(f.values, op.Out(i))
		}
	}
	return err == nil
}

// wanted reports whether a group may hold the op that a partial translation is for.
func (u *unit) wanted(group *fusion.Group) bool {
	return !u.partial || slices.ContainsFunc(group.Stages, func(stage *fusion.Stage) bool {
		return stage.Origin.Line == u.focus || slices.ContainsFunc(stage.Sources(), func(read fusion.Read) bool {
			for t := read.Tensor; t.IsFree(); t = t.Stage.Reads[0].Tensor {
				if t.Stage.Origin.Line == u.focus || len(t.Stage.Reads) == 0 {
					return t.Stage.Origin.Line == u.focus
				}
			}
			return false
		})
	})
}

// mostRecalls bounds how much of the function outside its segment a partial translation reads.
const mostRecalls = 512

// recall makes up a value from outside the segment, as much like the one that export has as is cheap.
func (f *frame) recall(v *ir.Value) value {
	if !f.partial {
		refuse(v.Op, "%s is used before it is defined", v.Name())
	}
	f.recalls++
	if role := f.roleOf(v.Op); f.recalls < mostRecalls && (role == passive || role == view) {
		own := f.segment
		f.segment = newSegment()
		ok := f.try(v.Op)
		if f.segment = own; ok {
			return f.values[v]
		}
	}
	f.values[v] = f.opaque(v)
	return f.values[v]
}

// opaque returns a value of which nothing but its type, and perhaps its sizes, is known.
func (f *frame) opaque(v *ir.Value) value {
	owner := v.Op.Owner()
	switch {
	case v.IsArgument() && owner == f.op:
		return valueOf(argument(v.Op, nameOf(v), typeOf(v)))
	case !v.IsArgument() || !f.program.Valid(owner) || f.recalls >= mostRecalls:
	case owner.Name == "scf.for" && v.Index == 0:
		return value{scalar: f.inductionVar(owner)}
	case owner.Name == "affine.for" && v.Index == 0:
		return value{scalar: f.affineLoop(owner).Var}
	case owner.Name == "scf.for" || owner.Name == "affine.for": // It shares a slot with the loop's result.
		return f.opaque(owner.Out(int(v.Index) - 1))
	case owner.Name == "scf.while" && v.Op.Parent == owner.Regions[1]:
		return f.opaque(owner.Out(int(v.Index)))
	}
	p := newParam(v.Op, nameOf(v), typeOf(v))
	if p.Kind != kir.TensorParam {
		return valueOf(p)
	}
	sizes := p.View.Sizes
	if len(p.Dynamic) > 0 && f.recalls < mostRecalls && f.roleOf(v.Op) == staged && isStructured(v.Op) {
		sizes = f.sizes(v.Op.In(nestOf(v.Op).inputs + int(v.Index)))
	}
	return value{tensor: inMemory(nameOf(v), kir.RowMajor(f.bufferFor(v), sizes))}
}
