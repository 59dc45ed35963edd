// Package sketch says in kir what a function does with its indices and its memory, for package probe
// to run. Indices and views take the forms that lowering gives them. Invariants:
//   - Nothing is refused. A broken or unknown op is sketched as having done all that it could have.
//   - What the index forms prove to be in bounds is left out, and so is all that is no integer.
//   - A kernel's sketch depends only on its own ops and on those of the functions that it calls.
//   - The program is only read.
package sketch

import (
	"maps"
	"slices"

	"irls/internal/hazard/probe"
	"irls/internal/ir"
	"irls/internal/kir"
	"irls/internal/opdef"
)

// Site is where a finding of package probe points.
type Site struct {
	Op     *ir.Op
	Memory *ir.Value // that Op touches or defines, if any
	Call   *ir.Op    // the outermost call through which Op is reached, or nil
}

// Seen is an op as a kernel's sketch found it.
type Seen struct {
	Op    *ir.Op
	Stmt  *ir.Stmt
	Valid bool
	Type  *ir.Type // instead of Stmt, for a value of the host
}

// Options says how to sketch.
type Options struct {
	Review *opdef.Review // of the program; many sketches can share one
	// Pause is called often. An error ends the sketch.
	Pause func() error
	// Memo, if set, returns where to keep the runs of a kernel whose sketch was made of some ops.
	Memo func(kernel *ir.Op, ops []Seen) probe.Memo
	// Only, if set, is the one kernel to launch.
	Only *ir.Op
}

// A unit is one function being sketched.
type unit struct {
	Options
	program ir.Program
	reads   Reads
	kernels map[*ir.Op]*kernel
	steps   int
	err     error
	worth   bool // something in it can go wrong
}

// A routine is the code that one machine runs: the host's, or a kernel's.
type routine struct {
	*unit
	prologue kir.Scope
	scope    *kir.Scope
	globals  map[*ir.Op]*memory
	lasts    []last // of the loops around
	inlined  int32  // bytes of callees
	// watched holds the buffers whose history matters, with the allocation of each that is not freed.
	watched map[*kir.Buffer]*probe.Allocate
	stack   map[*kir.Buffer]*ir.Op // the memref.alloca of each buffer that has one
	kernel  *kernel                // nil on the host
}

// A frame is one activation of a function.
type frame struct {
	*routine
	function *ir.Op
	caller   *frame
	call     *ir.Op // the outermost
	values   map[*ir.Value]value
}

// A value is an integer, a memref or a tensor, or a pointer into a memref.
type value struct {
	number  kir.Expr
	memory  *memory
	offset  kir.Index // of a pointer, in elements from the memory's first
	origin  *ir.Value // of a pointer, the memref
	spelled *ir.Type  // of a value whose definition has no type, the one that its latest use gives it
}

func (u *unit) newFrame(function *ir.Op, k *kernel) *frame {
	r := &routine{unit: u, scope: new(kir.Scope), kernel: k, watched: map[*kir.Buffer]*probe.Allocate{}, stack: map[*kir.Buffer]*ir.Op{}}
	return &frame{routine: r, function: function, values: map[*ir.Value]value{}}
}

// Of sketches a valid function that has a body; a kernel as if it were launched as its attributes say.
// The code is empty if nothing in it can go wrong. The error is that of Options.Pause.
func Of(function *ir.Op, options Options) (kir.Scope, Reads, error) {
	u := &unit{Options: options, program: options.Review}
	f := u.newFrame(function, nil)
	if IsKernel(function) {
		f.launchAlone(function)
	} else {
		f.region(function.Regions[0], f.escape)
	}
	if !u.worth {
		return nil, u.reads, u.err
	}
	return append(f.prologue, *f.scope...), u.reads, u.err
}

// IsKernel reports whether op is a gpu.func that can be launched.
func IsKernel(op *ir.Op) bool { return op.Name == "gpu.func" && op.Attr("gpu.kernel") != nil }

// HasBody reports whether a function is defined here.
func HasBody(function *ir.Op) bool {
	return len(function.Regions) > 0 && function.Regions[0].Entry() != nil
}

var rules = map[string]func(*frame, *ir.Op){}

// addRules is for init functions: rules call the walker that reads them.
func addRules(more map[string]func(*frame, *ir.Op)) { maps.Copy(rules, more) }

func addRule(rule func(*frame, *ir.Op), names ...string) {
	for _, name := range names {
		rules[name] = rule
	}
}

func (f *frame) add(stmts ...kir.Stmt) { f.scope.Add(stmts...) }

// into returns what sketch adds.
func (f *frame) into(sketch func()) (code kir.Scope) {
	outer := f.scope
	f.scope = &code
	sketch()
	f.scope = outer
	return code
}

func (f *frame) node(op *ir.Op, memory *ir.Value) probe.Node {
	return probe.Node{Site: Site{op, memory, f.call}}
}

// see notes that an op is part of the sketch, and reports whether it is valid.
func (f *frame) see(op *ir.Op) bool {
	valid := f.isValid(op)
	if f.kernel != nil {
		f.kernel.seen = append(f.kernel.seen, Seen{Op: op, Stmt: op.Stmt, Valid: valid})
	}
	return valid
}

const pauseEvery = 256 // ops

func (f *frame) sketch(op *ir.Op) {
	if f.steps++; f.steps%pauseEvery == 0 && f.err == nil {
		f.err = f.Pause()
	}
	if f.err != nil || f.kernel == nil && f.isIdle(op) {
		return
	}
	if !f.see(op) {
		f.opaque(op, true)
		return
	}
	f.believeTypes(op)
	if rule := rules[op.Name]; rule != nil {
		rule(f, op)
	} else {
		f.unlisted(op)
	}
}

// isIdle reports whether an op only makes floats, vectors or static tensors of others, as nearly all of a model does.
func (f *frame) isIdle(op *ir.Op) bool {
	isPlain := func(t *ir.Type) bool { return t.IsFloat() || t.IsVector() || t.IsTensor() && t.IsStatic() }
	if !op.Sound() || len(op.Results) == 0 ||
		slices.ContainsFunc(op.Results, func(r ir.Result) bool { return !isPlain(r.Type) }) ||
		slices.ContainsFunc(op.Operands, func(o ir.Operand) bool { return !isPlain(o.Type) }) {
		return false
	}
	return len(op.Bodies) == 0 || ir.DialectOf(op.Name) == "linalg" && (len(f.watched) == 0 || !namesMemory(op.Stmt))
}

func namesMemory(s *ir.Stmt) bool {
	return slices.ContainsFunc(s.Operands, func(o ir.Operand) bool { return o.Type.IsMemRef() || isPointer(o.Type) }) ||
		slices.ContainsFunc(s.Bodies, holdsMemory)
}

func holdsMemory(body *ir.Body) bool {
	for s := range body.Stmts.All() {
		if namesMemory(s) {
			return true
		}
	}
	return false
}

// opaque stands for an op that is not understood. A broken one may have meant to name any buffer.
func (f *frame) opaque(op *ir.Op, invalid bool) {
	buffers, waits := f.buffersOf(op), f.kernel != nil && (invalid || !op.Has(ir.Pure))
	if anything := invalid && (op.Def != nil || op.Broken || op.Kind != ir.OpStmt); waits || len(buffers) > 0 || anything {
		f.add(&probe.Opaque{Buffers: buffers, Anything: anything, Waits: waits})
	}
	if !op.Has(ir.Isolated) {
		for _, region := range op.Regions {
			f.branch(unknown(), func() { f.region(region, f.escape) }, nil)
		}
	}
	for i := range op.Values {
		f.adopt(op.Out(i))
	}
}

func (f *frame) buffersOf(op *ir.Op) (buffers []*kir.Buffer) {
	for _, use := range op.Uses {
		if v := use.Value; v != nil && (v.Type().IsMemRef() || isPointer(v.Type())) {
			if m := f.value(v).memory; m != nil && m.Buffer != nil {
				buffers = append(buffers, m.Buffer)
			}
		}
	}
	return buffers
}

// escape ends a region whose memrefs go on under names that are not followed.
func (f *frame) escape(terminator *ir.Op) {
	if terminator.Name == "func.return" && f.caller == nil {
		for _, use := range terminator.Uses {
			if use.Value != nil && use.Value.Type().IsMemRef() {
				f.use(terminator, use.Value)
			}
		}
	} else if buffers := f.buffersOf(terminator); len(buffers) > 0 {
		f.add(&probe.Opaque{Buffers: buffers})
	}
}
