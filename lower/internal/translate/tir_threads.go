package translate

import (
	"irls/internal/ir"
	"irls/internal/kir"
	"irls/internal/tvm"
)

// threadBuiltins holds the tir ops that threads do together.
var threadBuiltins = map[string]bool{}

func init() {
	for name, run := range map[string]func(*frame, *ir.Op){
		"tir.tvm_storage_sync": (*frame).storageSync, "tir.tvm_global_barrier_kinit": (*frame).barrier,
		"tir.tvm_warp_activemask": (*frame).activeMask, "tir.tvm_thread_allreduce": (*frame).allReduce,
	} {
		rules[name], threadBuiltins[name] = rule{run, wall, inLaunch}, true
	}
	for name, direction := range map[string]kir.Direction{
		"tir.tvm_warp_shuffle": "", "tir.tvm_warp_shuffle_up": kir.Up, "tir.tvm_warp_shuffle_down": kir.Down,
	} {
		rules[name] = rule{func(f *frame, op *ir.Op) { f.shuffleInSegments(op, direction) }, wall, inLaunch}
		threadBuiltins[name], takesVectors[name] = true, true
	}
}

func (f *frame) storageSync(op *ir.Op) {
	switch op.Text("scope") {
	case "warp":
		f.add(&kir.WarpSync{Origin: f.origin(op)})
	case "global": // The node finds a leader and counts the blocks by itself.
		f.add(&kir.GridSync{Origin: f.origin(op), Counter: &kir.Address{Buffer: f.gridCounter(deviceBodyAround(op))}})
	default:
		f.barrier(op)
	}
}

// gridCounter returns the counter for a kernel's grid barriers. Each leaves it fit for the next, so that
// a kernel which other code launches needs nothing from the host.
func (u *unit) gridCounter(kernel *ir.Op) *kir.Buffer {
	if u.statics[kernel] == nil {
		static := &kir.Static{Line: u.line(kernel), Count: 1, Bytes: kir.I32.Bytes()}
		u.statics[kernel] = &kir.Buffer{Name: "arrivals", Elem: kir.I32, Provenance: kir.Allocated, Static: static}
	}
	return u.statics[kernel]
}

func (f *frame) activeMask(op *ir.Op) {
	s := &kir.ActiveMask{Origin: f.origin(op), Var: &kir.Var{Name: nameOf(op.Out(0)), Of: kir.I32}}
	f.add(s)
	f.define(op.Out(0), s.Var)
}

func (f *frame) shuffleInSegments(op *ir.Op, direction kir.Direction) {
	lanes, source, width := f.scalar(op.In(0)), f.scalar(op.In(2)), tvm.IntOr(op.Stmt, "width", kir.WarpSize)
	if n, fixed := kir.Constant(source); fixed && direction == "" {
		source = kir.Int(kir.I32, n&(width-1))
	}
	f.exchange(op, op.Input("v"), func(to *kir.Var, from kir.Expr) kir.Stmt {
		return &kir.Shuffle{Origin: f.origin(op), Var: to, Value: from, Source: source, Width: kir.Int(kir.I32, width), Lanes: lanes, Direction: direction}
	})
}
