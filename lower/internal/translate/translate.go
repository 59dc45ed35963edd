// Package translate walks checked MLIR and produces scheduled kir. Scalar and control-flow ops become
// statements as they come. Tensor ops become stages, which wait in a [segment] until a wall, and
// are then fused and scheduled together. Invariants:
//   - Each op has one entry in the table of [rules]; an op without one is refused at its name.
//   - A refusal unwinds as a panic with a [*diag.Diagnostic], and never leaves this package as one.
//   - What a segment becomes depends only on its own ops, their direct users and the views and
//     constants that they read. So [KernelAt] can redo one segment alone, and agree with [Module].
//   - The program is only read.
package translate

import (
	"context"
	"slices"
	"strings"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/kir"
	"irls/internal/opdef"
	"irls/internal/tvm"
	"irls/lower/internal/schedule"
)

// A unit is one translation.
type unit struct {
	ctx     context.Context
	program ir.Program
	target  schedule.Target
	module  *kir.Module
	review  *opdef.Review

	exported map[*ir.Op]bool
	funcs    map[instance]*kir.Func
	open     map[*ir.Op]bool // functions being translated
	scalars  map[*ir.Op]bool // whether each function that was looked at can be kir.Scalar
	lines    map[*ir.Op]int
	accesses map[*ir.Value]access
	places   map[*ir.Value]*ir.Value
	statics  map[*ir.Op]*kir.Buffer // by the constant or the memref.global
	blobs    map[string]string      // the resources, once one is needed

	packed    map[string]*kir.Func // by their C names
	undefined []*ir.Op             // those of them whose bodies are yet to be translated
	stacked   map[any]*ir.Op       // what makes each buffer and variable that is on the host's stack
	meanings  map[any]int          // of ops, and of the texts that describe them

	// partial says that only one segment is wanted, so values from outside it are made up on demand.
	partial bool
	focus   int // the line of the op that it is for
	recalls int
}

func newUnit(ctx context.Context, program ir.Program, target schedule.Target) *unit {
	return &unit{
		ctx: ctx, program: program, target: target, review: opdef.NewReview(program, target.Capability),
		module:   &kir.Module{Arch: target.Name, Quotes: map[int]string{}},
		exported: map[*ir.Op]bool{}, funcs: map[instance]*kir.Func{}, open: map[*ir.Op]bool{},
		scalars: map[*ir.Op]bool{}, lines: map[*ir.Op]int{}, accesses: map[*ir.Value]access{},
		places: map[*ir.Value]*ir.Value{}, statics: map[*ir.Op]*kir.Buffer{},
		packed: map[string]*kir.Func{}, stacked: map[any]*ir.Op{}, meanings: map[any]int{},
	}
}

// Functions returns the func.func ops of a program, those of nested modules included, and then its kernels.
func Functions(program ir.Program) []*ir.Op {
	functions := slices.DeleteFunc(topLevel(program.Root()), func(op *ir.Op) bool { return op.Name != "func.func" })
	return append(functions, declaredKernels(program)...)
}

func topLevel(module *ir.Op) []*ir.Op {
	var ops []*ir.Op
	for _, region := range module.Regions {
		for _, op := range region.Ops {
			if op.Name == "builtin.module" {
				ops = append(ops, topLevel(op)...)
			} else if op.Kind == ir.OpStmt {
				ops = append(ops, op)
			}
		}
	}
	return ops
}

// Module translates one function, or if that is nil all the public ones, and what they call.
// The error is a refusal or the context's.
func Module(ctx context.Context, program ir.Program, only *ir.Op, target schedule.Target) (*kir.Module, error) {
	u := newUnit(ctx, program, target)
	err := attempt(func() {
		roots := []*ir.Op{only}
		if only == nil {
			roots = append(hostFunctions(program, publicFunctions(program)), declaredKernels(program)...) // last, to know which are launched
		}
		for _, op := range roots {
			u.exported[op] = true
			refuseHopperOps(op)
		}
		for _, op := range roots {
			if op.Owner().Name == "gpu.module" {
				u.translateKernel(op, kir.Entry)
			} else if f := u.translateFunction(op, false); u.module.Main == nil && isMain(f) {
				u.module.Main = f
			}
			u.definePacked()
		}
		if only == nil {
			u.declareExternals()
		}
		u.checkStackUses()
		u.locateStatics()
	})
	if err != nil {
		return nil, err
	}
	return u.module, nil
}

func publicFunctions(program ir.Program) []*ir.Op {
	var public []*ir.Op
	for _, op := range topLevel(program.Root()) {
		visibility := op.Text("sym_visibility")
		if op.Name == "func.func" && hasBody(op) && (visibility == "" || visibility == "public" || op.Symbol() == "main" || tvm.IsPacked(op.Stmt)) {
			public = append(public, op)
		}
	}
	return public
}

func isMain(f *kir.Func) bool {
	needsMemory := func(result *kir.Param) bool { return result.Kind != kir.ScalarParam }
	return f.Name == "main" && f.Linkage == kir.Public && len(f.Params) == 0 && !slices.ContainsFunc(f.Results, needsMemory)
}

// An interruption is the end of the context.
type interruption struct{ error }

// attempt returns the refusal or interruption that ends work, if any does.
func attempt(work func()) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *diag.Diagnostic:
			err = r
		case interruption:
			err = r.error
		default:
			panic(r)
		}
	}()
	work()
	return nil
}

// refuse gives up on an op that cannot be translated exactly.
func refuse(op *ir.Op, format string, args ...any) {
	for op.Kind == ir.LabelStmt || op.Implicit && op.Owner() != nil {
		op = op.Owner()
	}
	panic(diag.New(diag.Unsupported, op.Locate(op.NameSpan), format, args...))
}

// nameOf returns a value's name without its sigil.
func nameOf(v *ir.Value) string {
	if name := v.Name(); len(name) > 1 {
		return strings.ReplaceAll(name[1:], "#", "_")
	}
	return "value"
}

// isNumbered reports whether a name is one that MLIR's printer made up.
func isNumbered(name string) bool { return '0' <= name[0] && name[0] <= '9' }
