package sketch

import (
	"slices"
	"strings"

	"irls/internal/hazard/probe"
	"irls/internal/ir"
	"irls/internal/kir"
)

// A kernel is the sketch of the body of a gpu.launch or gpu.func.
type kernel struct {
	probe.Kernel
	op           *ir.Op
	seen         []Seen
	agreement    Agreement
	parameters   []parameter
	dynamicBytes *kir.Var
	dynamic      *memory
}

// A parameter is a value that a kernel gets from the host.
type parameter struct {
	source  *ir.Value // the host's value, or an argument of the gpu.func
	numbers []*kir.Var
	buffer  bool
}

func init() {
	addRule((*frame).launch, "gpu.launch", "gpu.launch_func")
	addRule((*frame).dynamicShared, "gpu.dynamic_shared_memory")
	for name, x := range map[string]kir.Hardware{"thread_id": kir.ThreadX, "block_id": kir.BlockX, "block_dim": kir.BlockDimX, "grid_dim": kir.GridDimX} {
		addRule(func(f *frame, op *ir.Op) { f.define(op.Out(0), f.hardware(x+axisOf(op))) }, "gpu."+name)
	}
	addRules(map[string]func(*frame, *ir.Op){
		"gpu.global_id": func(f *frame, op *ir.Op) {
			axis := axisOf(op)
			f.define(op.Out(0), f.hardware(kir.BlockX+axis).Times(f.hardware(kir.BlockDimX+axis)).Plus(f.hardware(kir.ThreadX+axis)))
		},
		"gpu.lane_id":       func(f *frame, op *ir.Op) { f.define(op.Out(0), f.hardware(kir.Lane)) },
		"gpu.subgroup_size": func(f *frame, op *ir.Op) { f.define(op.Out(0), kir.Fixed(kir.WarpSize)) },
		"gpu.subgroup_id": func(f *frame, op *ir.Op) {
			point := []kir.Index{f.hardware(kir.ThreadZ), f.hardware(kir.ThreadY), f.hardware(kir.ThreadX)}
			f.define(op.Out(0), kir.Flatten(point, f.blockSizes()).Over(kir.Fixed(kir.WarpSize)))
		},
		"gpu.num_subgroups": func(f *frame, op *ir.Op) {
			f.define(op.Out(0), kir.Product(f.blockSizes()).CeilOver(kir.Fixed(kir.WarpSize)))
		},
	})
}

func axisOf(op *ir.Op) kir.Hardware {
	return kir.Hardware(strings.Index("xyz", op.Keyword("dimension")))
}

func (f *frame) blockSizes() []kir.Index {
	return []kir.Index{f.hardware(kir.BlockDimZ), f.hardware(kir.BlockDimY), f.hardware(kir.BlockDimX)}
}

func (f *frame) hardware(h kir.Hardware) kir.Index {
	if f.kernel == nil {
		return unknown()
	}
	if f.kernel.Coordinates[h] = true; h == kir.Lane {
		f.kernel.Coordinates[kir.ThreadX] = true
	}
	return h.Read(kir.I64).Index()
}

// launchArgs gives the first of each three hardware values that the body of a gpu.launch takes.
var launchArgs = []kir.Hardware{kir.BlockX, kir.ThreadX, kir.GridDimX, kir.BlockDimX}

// Attributions returns the workgroup and the private memory that a gpu.launch or gpu.func lists.
func Attributions(op *ir.Op) (workgroup, private []ir.Value) {
	args, first := op.Regions[0].Entry().Args(), 3*len(launchArgs)
	if op.Name == "gpu.func" {
		first = len(op.Attr("function_type").(ir.TypeAttr).Type.Inputs)
	} else if op.Input("clusterSizeX") != nil {
		first += 6
	}
	args = args[min(first, len(args)):]
	n := min(max(int(op.Int("workgroup_attributions")), 0), len(args))
	return args[:n], args[n:]
}

func (u *unit) kernelOf(op *ir.Op) *kernel {
	if u.kernels[op] != nil {
		return u.kernels[op]
	}
	k := &kernel{op: op, agreement: NewAgreement(u.program, op), dynamicBytes: &kir.Var{Of: kir.I64}}
	k.Params, k.Coordinates = []*kir.Var{k.dynamicBytes}, map[kir.Hardware]bool{}
	f := u.newFrame(op, k)
	f.see(op)
	workgroup, private := Attributions(op)
	args := op.Regions[0].Entry().Args()
	for i := range args[:len(args)-len(workgroup)-len(private)] {
		if op.Name == "gpu.func" {
			f.values[&args[i]] = f.capture(&args[i])
		} else if i < 3*len(launchArgs) && isUsed(&args[i]) {
			f.define(&args[i], f.hardware(launchArgs[i/3]+kir.Hardware(i%3)))
		}
	}
	for space, values := range [][]ir.Value{kir.Shared: workgroup, kir.Local: private} {
		for i := range values {
			if v := &values[i]; v.Type().IsMemRef() {
				buffer := newBuffer(v)
				buffer.Space = kir.Space(space)
				f.fresh(op, v, f.memoryOf(v.Type(), buffer, func(int) kir.Index { return unknown() }), false)
			}
		}
	}
	f.region(op.Regions[0], func(*ir.Op) {})
	if k.Body = append(f.prologue, *f.scope...); u.Memo != nil && u.err == nil {
		k.Memo = u.Memo(op, k.seen)
	}
	if u.kernels == nil {
		u.kernels = map[*ir.Op]*kernel{}
	}
	u.kernels[op] = k
	return k
}

// numbersOf lists what the host passes with a memref or tensor.
func numbersOf(m *memory) []kir.Index {
	return slices.Concat([]kir.Index{m.Offset, m.base}, m.Sizes, m.Strides)
}

// capture makes a parameter for a value of the host. Even a constant becomes one, so that the sketch outlasts a change to it.
func (f *frame) capture(v *ir.Value) value {
	k, t := f.kernel, v.Type()
	p := parameter{source: v, buffer: t.IsMemRef()}
	next := func(of kir.Type) *kir.Var {
		p.numbers = append(p.numbers, &kir.Var{Of: of})
		return p.numbers[len(p.numbers)-1]
	}
	var result value
	if integer := integerTypes[t]; integer != 0 {
		result.number = next(integer)
	} else if t.IsMemRef() {
		m := &memory{View: kir.View{Buffer: newBuffer(v), Offset: next(kir.I64).Index()}, base: next(kir.I64).Index(), elem: ElementBytes(t.Elem)}
		layout, strided := t.Strides()
		m.adrift = !strided || layout.Offset == ir.Dynamic
		for i := range 2 * t.Rank() {
			m.Sizes = append(m.Sizes, next(kir.I64).Index())
			if i < t.Rank() && t.Shape[i] != ir.Dynamic {
				m.Sizes[i] = kir.Fixed(t.Shape[i])
			}
		}
		m.Sizes, m.Strides = m.Sizes[:t.Rank():t.Rank()], m.Sizes[t.Rank():]
		result.memory, k.Buffers = m, append(k.Buffers, m.Buffer)
	} else if t.IsShaped() {
		result.memory = f.memoryOf(t, nil, func(int) kir.Index { return unknown() })
	}
	k.Params, k.parameters = append(k.Params, p.numbers...), append(k.parameters, p)
	k.seen = append(k.seen, Seen{Op: v.Op, Type: t})
	return result
}

// start adds a launch, with what argument gives for each parameter.
func (f *frame) start(s *probe.Launch, k *kernel, argument func(i int, source *ir.Value) value) {
	s.Kernel, s.Args, s.Promised = &k.Kernel, []kir.Expr{s.SharedBytes}, k.op.Ints("known_block_size")
	for i, p := range k.parameters {
		passed := argument(i, p.source)
		numbers, address := []kir.Expr{passed.number}, kir.Expr(nil)
		if m := passed.memory; m != nil {
			numbers = nil
			for _, x := range numbersOf(m) {
				numbers = append(numbers, x)
			}
			if m.Buffer != nil {
				address = &kir.Address{Buffer: m.Buffer}
				f.reads(m.Buffer)
			}
		}
		if len(numbers) != len(p.numbers) {
			numbers = make([]kir.Expr, len(p.numbers))
		}
		if s.Args = append(s.Args, numbers...); p.buffer {
			s.Addresses = append(s.Addresses, address)
		}
	}
	f.add(s)
	f.worth = true
}

func (f *frame) launch(op *ir.Op) {
	body := op
	if op.Name == "gpu.launch_func" {
		body = f.lookup(op, "kernel")
	}
	if f.kernel != nil || !fitsLaunch(body, op) || f.Only != nil && f.Only != body {
		if body == op {
			f.add(&probe.Opaque{Anything: true, Waits: f.kernel != nil})
		} else {
			f.opaque(op, false)
		}
		return
	}
	s := &probe.Launch{Node: f.node(op, nil), SharedBytes: kir.Index{}}
	for axis, name := range []string{"X", "Y", "Z"} {
		s.Grid[axis], s.Block[axis] = f.number(op.Input("gridSize"+name)), f.number(op.Input("blockSize"+name))
	}
	if bytes := op.Input("dynamicSharedMemorySize"); bytes != nil {
		s.SharedBytes = f.number(bytes)
	}
	f.start(s, f.kernelOf(body), func(i int, source *ir.Value) value {
		if body != op {
			source = op.Inputs("kernelOperands")[i]
		}
		if isPointer(source.Type()) && f.value(source).memory != nil { // The kernel does not follow it.
			f.add(&probe.Opaque{Buffers: []*kir.Buffer{f.value(source).memory.Buffer}})
			return value{}
		}
		return f.value(source)
	})
}

// fitsLaunch checks what MLIR checks only for a launch that is directly in a function.
func fitsLaunch(body, launch *ir.Op) bool {
	if body == nil || !HasBody(body) || body == launch {
		return body == launch && HasBody(body)
	}
	return body.Name == "gpu.func" && slices.Equal(ir.OperandTypes(launch.Group("kernelOperands")), body.Attr("function_type").(ir.TypeAttr).Type.Inputs)
}

// launchAlone launches a gpu.func as far as its attributes say how.
func (f *frame) launchAlone(op *ir.Op) {
	s := &probe.Launch{Node: f.node(op, nil)}
	for axis, size := range op.Ints("known_grid_size") {
		s.Grid[axis%3] = kir.Fixed(size)
	}
	f.start(s, f.kernelOf(op), func(_ int, source *ir.Value) value { return f.argument(source, true) })
}

// dynamicShared gives all its ops one memory.
func (f *frame) dynamicShared(op *ir.Op) {
	k, v := f.kernel, op.Out(0)
	if k == nil {
		return
	}
	if k.dynamic == nil {
		k.dynamic = f.memoryOf(v.Type(), newBuffer(v), func(int) kir.Index { return k.dynamicBytes.Index() })
		f.inPrologue(func() { f.fresh(op, v, k.dynamic, false) })
	}
	f.values[v] = value{memory: k.dynamic}
}
