package translate

import (
	"errors"
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/kir"
)

// mostKernelParams is how many pointers and numbers are sure to fit the 4 KB that CUDA passes to a kernel.
const mostKernelParams = 512

func isKernel(op *ir.Op) bool { return op.Attr("gpu.kernel") != nil }

// declaredKernels returns the functions in gpu.modules that are marked as kernels.
func declaredKernels(program ir.Program) []*ir.Op {
	var kernels []*ir.Op
	for _, op := range topLevel(program.Root()) {
		if op.Name == "gpu.module" {
			kernels = append(kernels, slices.DeleteFunc(topLevel(op), func(op *ir.Op) bool { return !isKernel(op) })...)
		}
	}
	return kernels
}

// translateKernel translates a gpu.func one to one, once. The first use decides its linkage.
func (u *unit) translateKernel(op *ir.Op, linkage kir.Linkage) *kir.Func {
	if fn, ok := u.funcs[instance{op: op}]; ok {
		return fn
	}
	if op.Name != "gpu.func" {
		refuse(op, "a kernel can only be exported if it is a gpu.func")
	}
	if !u.program.Valid(op) {
		refuse(op, "gpu.func has an error")
	}
	fn := &kir.Func{Origin: kir.Origin{Line: u.line(op)}, Name: op.Symbol(), Linkage: linkage}
	k := &kir.Kernel{Origin: fn.Origin, Name: fn.Name, Family: kir.Explicit, Variants: []kir.Variant{{}}, Func: fn}
	fn.Kernel, k.Block = k, [3]kir.Index{kir.Fixed(kir.MaxBlockThreads), kir.Fixed(1), kir.Fixed(1)}
	for axis, size := range op.Ints("known_block_size") {
		k.Block[axis] = kir.Fixed(size)
	}
	checkLaunch(op, k.Grid, k.Block)

	device, args, passed := u.enter(op, inLaunch, &k.Body), op.Regions[0].Entry().Args(), 0
	for i := range args {
		if i >= len(signature(op).Inputs) {
			device.deviceArray(&args[i])
			continue
		}
		if typeOf(&args[i]).IsTensor() {
			refuse(op, "a kernel cannot take a tensor; pass %s as a memref", args[i].Name())
		}
		p := argument(op, nameOf(&args[i]), typeOf(&args[i]))
		fn.Params, device.values[&args[i]] = append(fn.Params, p), valueOf(p)
		passed += 1 + len(p.Dynamic)
	}
	if passed > mostKernelParams {
		refuse(op, "it takes %d pointers and numbers, and a kernel can take at most %d", passed, mostKernelParams)
	}
	unknown := &kir.Var{Name: "shared_bytes", Of: kir.I64, Natural: true}
	device.deviceBody(op, k, unknown.Index)
	if dynamicSharedOf(k) != nil && slices.ContainsFunc(k.Captures(), func(c kir.Capture) bool { return c.Var == unknown }) {
		refuse(op, "it asks for the size of its gpu.dynamic_shared_memory, which a gpu.func is not told; pass that as an argument")
	}
	u.funcs[instance{op: op}], u.module.Funcs = fn, append(u.module.Funcs, fn)
	return fn
}

// isWorkgroupBuffer reports whether a gpu.launch or gpu.func lists v after "workgroup".
func isWorkgroupBuffer(v *ir.Value) bool {
	if !v.IsArgument() {
		return false
	}
	owner, first := v.Op.Owner(), 3*len(launchArgs)
	if owner.Name == "gpu.func" {
		first = len(signature(owner).Inputs)
	}
	return int64(v.Index) < int64(first)+owner.Int("workgroup_attributions")
}

// launchee returns the gpu.func that a gpu.launch_func names. MLIR checks it only for a launch
// that is directly in a function.
func (u *unit) launchee(op *ir.Op) *ir.Op {
	ref := op.Attr("kernel").(ir.SymbolRef)
	callee := u.program.Lookup(op, ref)
	if callee == nil || callee.Name != "gpu.func" || !u.program.Valid(callee) || !isKernel(callee) {
		refuse(op, "%s is not a gpu.func that is marked as a kernel and has no errors", ref)
	}
	if passed := ir.OperandTypes(op.Group("kernelOperands")); !slices.Equal(passed, signature(callee).Inputs) {
		refuse(op, "it passes (%s), but %s takes (%s)", ir.JoinTypes(passed), ref, ir.JoinTypes(signature(callee).Inputs))
	}
	return callee
}

func (f *frame) launchFunc(op *ir.Op) {
	if op.Input("clusterSizeX") != nil {
		refuse(op, "a launch with clusters cannot be exported yet")
	}
	if op.Input("asyncObject") != nil {
		refuse(op, "a launch on a stream of its own cannot be exported; all work is queued on the launcher's stream")
	}
	callee := f.launchee(op)
	s := &kir.Start{Origin: f.origin(op), Func: f.translateKernel(callee, kir.Launched)}
	k := s.Func.Kernel
	bytes := k.SharedBytes
	if dynamicSharedOf(k) != nil {
		bytes = bytes.Plus(f.dynamicSharedBytes(op))
	}
	if f.checkSharedBytes(op, bytes); !bytes.Is(0) {
		s.SharedBytes = bytes
	}
	var grid, block [3]kir.Index
	for axis, name := range []string{"X", "Y", "Z"} {
		grid[axis], block[axis] = f.index(op.Input("gridSize"+name)), f.index(op.Input("blockSize"+name))
		s.Grid[axis], s.Block[axis] = grid[axis], block[axis]
	}
	checkLaunch(op, grid, block)
	for axis, size := range callee.Ints("known_block_size") {
		kept := kir.Compare(kir.Eq, block[axis], kir.Fixed(size))
		if kir.Is(kept, kir.False) {
			refuse(op, "its block is not the known_block_size of @%s", callee.Symbol())
		}
		f.require(op, kept)
	}
	for _, v := range op.Inputs("kernelOperands") {
		s.Args = append(s.Args, f.passed(op, v)...)
	}
	f.add(s)
	f.showPrinted(op, k)
}

// declaredAround returns the gpu.launch_func that op is, the gpu.func that it is or lies in, or nil.
func declaredAround(op *ir.Op) *ir.Op {
	for around := op; around != nil; around = around.Owner() {
		if around.Name == "gpu.func" {
			return around
		}
	}
	if op.Name == "gpu.launch_func" {
		return op
	}
	return nil
}

// declaredAt is [KernelAt] for an op that has a [declaredAround].
func (u *unit) declaredAt(op, around *ir.Op) (Found, error) {
	var fn *kir.Func
	err := attempt(func() {
		if !u.program.Valid(around) {
			refuse(around, "%s has an error", around.Name)
		}
		if around.Name == "gpu.launch_func" {
			around = u.launchee(around)
		}
		if !isKernel(around) {
			refuse(around, "Its gpu.func is not marked as a kernel")
		}
		fn = u.translateKernel(around, kir.Launched)
	})
	if refusal, ok := errors.AsType[*diag.Diagnostic](err); ok {
		return Found{WhyNone: refusal.Message + "."}, nil
	} else if err != nil {
		return Found{}, err
	}
	return Found{Launch: &kir.Launch{Origin: fn.Origin, Kernels: fn.Kernels()}, Focus: []int{u.line(op), fn.Line}}, nil
}
