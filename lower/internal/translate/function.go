package translate

import (
	"slices"
	"strconv"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/internal/tvm"
	"irls/lower/internal/fusion"
	"irls/lower/internal/scalar"
)

// An instance is a function as a launcher, or as a kir.Scalar function. One op can give both.
type instance struct {
	op     *ir.Op
	scalar bool
}

// function is what the frames of one function share.
type function struct {
	*unit
	op      *ir.Op
	results map[int]*kir.Param // made on first use

	growing  map[*ir.Value]bool   // the tensors that a loop carries with changing sizes
	movable  map[*kir.Buffer]bool // the buffers of the slots that a Handle defines
	counters []*kir.Var           // of the loops over lanes, by depth
	even     map[*kir.Var]int64   // a power of two that divides each

	stack       kir.Scope        // declares what lasts until the function returns, for the ops that are not at its top
	markedCalls map[int][]*ir.Op // those that a tvm_thread_context marks, by their meaning
}

func (u *unit) enter(op *ir.Op, where place, scope *kir.Scope) *frame {
	fn := &function{
		unit: u, op: op, results: map[int]*kir.Param{},
		growing: map[*ir.Value]bool{}, movable: map[*kir.Buffer]bool{}, even: map[*kir.Var]int64{}, markedCalls: map[int][]*ir.Op{},
	}
	return &frame{function: fn, place: where, values: map[*ir.Value]value{}, scope: scope, segment: newSegment()}
}

func hasBody(op *ir.Op) bool { return len(op.Regions) > 0 && op.Regions[0].Entry() != nil }

func signature(op *ir.Op) *ir.Type { return op.Attr("function_type").(ir.TypeAttr).Type }

// translateFunction translates a func.func, once.
func (u *unit) translateFunction(op *ir.Op, asScalar bool) *kir.Func {
	if tvm.IsPacked(op.Stmt) {
		return u.packedFunction(op, op.Symbol())
	}
	if f, ok := u.funcs[instance{op, asScalar}]; ok {
		return f
	}
	f := &kir.Func{Origin: kir.Origin{Line: u.line(op)}, Name: op.Symbol(), Linkage: kir.Private}
	switch {
	case asScalar:
		f.Linkage = kir.Scalar
	case !hasBody(op):
		f.Linkage = kir.External
	case u.exported[op] || op.Text("sym_visibility") == "" || op.Text("sym_visibility") == "public":
		f.Linkage = kir.Public
	}
	if f.Linkage == kir.External {
		declare(op, f)
	} else {
		u.open[op] = true
		defer delete(u.open, op)
		u.defineFunction(op, f)
	}
	u.funcs[instance{op, asScalar}], u.module.Funcs = f, append(u.module.Funcs, f)
	return f
}

// declareExternals adds a prototype for each function without a body that can have one, called or not.
func (u *unit) declareExternals() {
	for _, op := range topLevel(u.program.Root()) {
		if _, ours := generatorOf(op); op.Name == "func.func" && u.program.Valid(op) && !hasBody(op) && !ours && !u.isPlainC(op) {
			_ = attempt(func() { u.translateFunction(op, false) }) // Only a call to it need be refused.
		}
	}
}

func declare(op *ir.Op, f *kir.Func) {
	for i, t := range signature(op).Inputs {
		f.Params = append(f.Params, argument(op, "arg"+strconv.Itoa(i), t))
	}
	for i, t := range signature(op).Outputs {
		f.Results = append(f.Results, parameter(op, "result"+strconv.Itoa(i), t))
	}
}

func argument(op *ir.Op, name string, t *ir.Type) *kir.Param {
	p := parameter(op, name, t)
	if p.View != nil {
		p.View.Buffer.Provenance, p.View.Buffer.ReadOnly = kir.Argument, p.Kind == kir.TensorParam
	}
	return p
}

func valueOf(p *kir.Param) value {
	switch {
	case p.Kind == kir.ScalarParam:
		return value{scalar: p.Var}
	case p.Vector:
		shape := make([]int64, len(p.View.Sizes))
		for axis, size := range p.View.Sizes {
			shape[axis], _ = size.Constant()
		}
		return value{vector: inArray(p.View.Buffer, shape)}
	case p.Kind == kir.TensorParam:
		return value{tensor: inMemory(p.Name(), p.View)}
	}
	return value{memref: p.View}
}

func inMemory(name string, view *kir.View) *fusion.Tensor {
	return &fusion.Tensor{Name: name, Elem: view.Buffer.Elem, Sizes: view.Sizes, View: view}
}

func (u *unit) defineFunction(op *ir.Op, out *kir.Func) {
	where := onHost
	if out.Linkage == kir.Scalar {
		where = inFunction
	}
	f := u.enter(op, where, &out.Body)
	defer func() { out.Body = append(f.stack, out.Body...) }()
	var valid []kir.Expr
	args := op.Regions[0].Entry().Args()
	for i := range args {
		p := argument(op, nameOf(&args[i]), typeOf(&args[i]))
		out.Params, f.values[&args[i]] = append(out.Params, p), valueOf(p)
		for _, size := range p.Dynamic {
			if size.Natural && out.Linkage == kir.Public {
				valid = append(valid, kir.Ge.Of(size, kir.Int(kir.I64, 0)))
			}
		}
	}
	f.require(op, kir.All(valid...))
	if len(op.Regions[0].Blocks) > 1 {
		f.defineBlocks(out)
	} else {
		f.region(op.Regions[0], &out.Body, func(terminator *ir.Op) { f.returnFrom(out, terminator, nil) })
	}
	f.listResults(out)
	out.Body.DropUnreachable()
	out.Quiet = !out.Body.QueuesWork()
}

// defineBlocks translates a body of several blocks, whose returns all come together in one.
func (f *frame) defineBlocks(out *kir.Func) {
	var ways []way
	var code kir.Scope
	if f.blocks(f.op.Regions[0], &code, f.leavesBy(&ways, nil)); len(ways) == 0 {
		f.add(code...) // It can only fail.
		return
	}
	last := ways[len(ways)-1]
	slots := f.join(f.op, last.values, code, ways)
	f.add(code...)
	f.returnFrom(out, last.end, slots)
}

// listResults gives a function its results, also those that it never comes to return.
func (f *function) listResults(out *kir.Func) {
	out.Results = nil
	for i, t := range signature(f.op).Outputs {
		if f.results[i] == nil {
			if t.IsTensor() && !t.IsStatic() {
				refuse(f.op, "it never returns, so nothing gives the sizes of its result %s", t)
			}
			f.results[i] = parameter(f.op, "result", t)
		}
		out.Results = append(out.Results, f.results[i])
	}
}

// result returns what the function gives back for an operand of its return.
func (f *function) result(use *ir.Use) *kir.Param {
	i := int(use.Index)
	if f.results[i] == nil {
		name := nameOf(use.Value)
		if isNumbered(name) || use.Value.IsArgument() {
			name = "result"
		}
		f.results[i] = parameter(f.op, name, typeOf(use.Value))
	}
	return f.results[i]
}

// returnFrom ends a function. If it has several returns, slots stand for the operands of this one.
func (f *frame) returnFrom(out *kir.Func, op *ir.Op, slots []slot) {
	for i := range slots {
		f.values[op.In(i)] = slots[i]
	}
	if sizes := f.giveBack(op, op.Ins()); len(sizes) > 0 {
		early := kir.Foresee(out)
		if slices.ContainsFunc(sizes, func(size kir.Expr) bool { return !early.Knows(size) }) {
			refuse(op, "the caller provides the memory for a tensor result, so its sizes must follow from the "+
				"arguments' sizes and scalars, without loads, loops or branches; return a memref instead")
		}
		out.Answers[kir.ResultSizes] = early.Answer(out.Origin, sizes)
	}
}

// isScalar reports whether a function can be kir.Scalar.
func (u *unit) isScalar(op *ir.Op) bool {
	if known, ok := u.scalars[op]; ok {
		return known
	}
	u.scalars[op] = false // for a function that calls itself
	if !u.program.Valid(op) || op.Name != "func.func" || !hasBody(op) || len(signature(op).Outputs) != 1 {
		return false
	}
	for _, t := range slices.Concat(signature(op).Inputs, signature(op).Outputs) {
		if _, ok := scalar.Type(t); !ok {
			return false
		}
	}
	for inner := range op.Walk() {
		switch {
		case inner == op || inner.Kind != ir.OpStmt || terminators[inner.Name]:
		case !u.program.Valid(inner) || ruleFor(inner).places&inFunction == 0:
			return false
		case inner.Name == "func.call" && !u.isScalar(u.callee(inner)):
			return false
		}
	}
	u.scalars[op] = true
	return true
}

func (u *unit) callee(call *ir.Op) *ir.Op {
	callee := u.program.Lookup(call, call.Attr("callee").(ir.SymbolRef))
	if callee == nil || callee.Name != "func.func" || !u.program.Valid(callee) {
		refuse(call, "only calls to a func.func without errors can be exported")
	}
	return callee
}
