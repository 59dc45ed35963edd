package sketch

import (
	"irls/internal/hazard/probe"
	"irls/internal/ir"
	"irls/internal/kir"
	"irls/internal/tvm"
)

func init() {
	addRules(map[string]func(*frame, *ir.Op){
		"scf.if": (*frame).scfIf, "affine.if": (*frame).affineIf, "scf.index_switch": (*frame).indexSwitch,
		"scf.execute_region": (*frame).inPlace, "memref.alloca_scope": (*frame).inPlace,
		"cf.assert": func(f *frame, op *ir.Op) { f.add(&kir.Assert{Cond: f.number(op.In(0))}) },
		"func.call": (*frame).inline,
	})
}

// A slot holds the integers that control flow carries. It is nil for any other value.
type slots []*kir.Var

func (f *frame) newSlots(values []ir.Value) slots {
	s := make(slots, len(values))
	for i := range values {
		if t := integerTypes[values[i].Type()]; t != 0 {
			s[i] = &kir.Var{Of: t, Mutable: true}
			f.add(&kir.Let{Var: s[i]})
		}
	}
	return s
}

// bind makes values read their slots. A memref that has been carried counts as another.
func (f *frame) bind(values []ir.Value, s slots) {
	for i := range values {
		if i < len(s) && s[i] != nil {
			f.values[&values[i]] = value{number: s[i]}
		} else {
			f.adopt(&values[i])
		}
	}
}

// fill assigns all the slots at once.
func (f *frame) fill(op *ir.Op, s slots, values []*ir.Value) {
	if buffers := f.buffersOf(op); len(buffers) > 0 {
		f.add(&probe.Opaque{Buffers: buffers})
	}
	var assignments []kir.Stmt
	for i, slot := range s {
		if slot != nil && i < len(values) && values[i] != nil {
			assignments = append(assignments, &kir.Assign{To: slot, Value: f.let(f.number(values[i]))})
		} else if slot != nil {
			assignments = append(assignments, &kir.Assign{To: slot, Value: unknown()})
		}
	}
	f.add(assignments...)
}

func (f *frame) yieldTo(s slots) func(*ir.Op) {
	return func(terminator *ir.Op) { f.fill(terminator, s, terminator.Ins()) }
}

func (f *frame) branch(condition kir.Expr, then, otherwise func()) {
	s := &kir.If{Cond: condition, Then: f.into(then)}
	if otherwise != nil {
		s.Else = f.into(otherwise)
	}
	if len(s.Then)+len(s.Else) > 0 {
		f.add(s)
	}
}

func (f *frame) choose(op *ir.Op, condition kir.Expr) {
	results := f.newSlots(op.Values)
	f.branch(condition, func() { f.region(op.Regions[0], f.yieldTo(results)) }, func() { f.region(op.Regions[1], f.yieldTo(results)) })
	f.bind(op.Values, results)
}

func (f *frame) scfIf(op *ir.Op) { f.choose(op, f.number(op.In(0))) }

func (f *frame) affineIf(op *ir.Op) {
	set := op.Attr("condition").(ir.SetAttr)
	var conditions []kir.Expr
	for _, constraint := range set.Constraints {
		relation := kir.Ge
		if constraint.Equality {
			relation = kir.Eq
		}
		conditions = append(conditions, relation.Of(f.affine(constraint.Expr, set.Dims, op.Ins()), kir.Index{}))
	}
	f.choose(op, kir.All(conditions...))
}

func (f *frame) indexSwitch(op *ir.Op) {
	results, flag, none := f.newSlots(op.Values), f.index(op.In(0)), kir.Expr(kir.True)
	for i, n := range op.Ints("cases") {
		f.branch(kir.Eq.Of(flag, kir.Fixed(n)), func() { f.region(op.Regions[i+1], f.yieldTo(results)) }, nil)
		none = f.let(kir.All(none, kir.Ne.Of(flag, kir.Fixed(n))))
	}
	f.branch(none, func() { f.region(op.Regions[0], f.yieldTo(results)) }, nil)
	f.bind(op.Values, results)
}

func (f *frame) inPlace(op *ir.Op) { f.runOnce(op.Regions[0], f, op) }

// runOnce sketches a region, and gives what it yields to the results of an op in a frame.
func (f *frame) runOnce(region *ir.Region, to *frame, op *ir.Op) {
	if len(region.Blocks) > 1 {
		results := f.newSlots(op.Values)
		f.region(region, f.yieldTo(results))
		to.bind(op.Values, results)
		return
	}
	f.region(region, func(terminator *ir.Op) {
		for i, v := range terminator.Ins() {
			if i < len(op.Values) && v.Type() == op.Results[i].Type {
				to.values[op.Out(i)] = f.value(v)
			}
		}
	})
}

// region sketches a region, and leaves each terminator that ends it to finish.
func (f *frame) region(region *ir.Region, finish func(terminator *ir.Op)) {
	if len(region.Blocks) == 1 {
		f.block(region.Entry(), finish)
	} else if len(region.Blocks) > 1 {
		f.blocks(region, finish)
	}
}

func (f *frame) block(block *ir.Block, finish func(terminator *ir.Op)) {
	ops, arms := block.Ops(), tvm.ArmsIn(f.Review, block)
	for i, op := range ops {
		switch last := i == len(ops)-1; {
		case arms != nil && arms.In[op] != nil:
		case last && op.Has(ir.Terminator) && rules[op.Name] == nil && len(op.Regions) == 0 && f.see(op):
			f.unwind(op)
			finish(op)
		default:
			if f.sketch(op); last && !earlyReturns[op.Name] {
				f.giveUp(op, finish)
			}
		}
	}
}

// giveUp ends a block of which it is not known what it yields, nor where it goes.
func (f *frame) giveUp(last *ir.Op, finish func(*ir.Op)) {
	finish(&ir.Op{Stmt: &ir.Stmt{}})
	if len(last.Parent.Blocks) > 1 {
		f.branch(unknown(), func() { f.add(&probe.Jump{}) }, nil)
	}
}

// blocks sketches each block after those that dominate it, so that its operands are known.
func (f *frame) blocks(region *ir.Region, finish func(*ir.Op)) {
	s, named, args := &probe.Blocks{}, map[string]*ir.Block{}, map[*ir.Block]slots{}
	for _, block := range region.Blocks {
		if s.Scopes, named[block.Label.Name] = append(s.Scopes, new(kir.Scope)), block; block.Index > 0 {
			args[block] = f.newSlots(block.Args())
		}
	}
	queue, queued := []*ir.Block{region.Entry()}, map[*ir.Block]bool{region.Entry(): true}
	jump := func(op *ir.Op, successor int, passed []*ir.Value) func() {
		return func() {
			to := named[op.Successors[successor].Name]
			if to == nil {
				return
			}
			f.fill(op, args[to], passed)
			if f.add(&probe.Jump{To: to.Index}); !queued[to] {
				queue, queued[to] = append(queue, to), true
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		block := queue[0]
		*s.Scopes[block.Index] = f.into(func() {
			if block.Index > 0 {
				f.bind(block.Args(), args[block])
			}
			f.block(block, func(op *ir.Op) { f.leave(op, jump, finish) })
		})
	}
	if f.add(s); len(queued) < len(region.Blocks) { // A broken or unknown terminator may lead to the others.
		f.add(&probe.Opaque{Anything: true, Waits: f.kernel != nil})
	}
}

func (f *frame) leave(op *ir.Op, jump func(*ir.Op, int, []*ir.Value) func(), finish func(*ir.Op)) {
	switch op.Name {
	case "cf.br":
		jump(op, 0, op.Ins())()
	case "cf.cond_br":
		f.branch(f.number(op.In(0)), jump(op, 0, op.Inputs("trueDestOperands")), jump(op, 1, op.Inputs("falseDestOperands")))
	case "cf.switch":
		flag, none := f.let(f.number(op.In(0))), kir.Expr(kir.True)
		cases, counts, rest := op.Ints("case_values"), op.Ints("case_operand_segments"), op.Inputs("caseOperands")
		for i := range min(len(cases), len(counts), len(op.Successors)-1) {
			matches, n := kir.Eq.Of(flag, kir.Int(flag.Of, cases[i])), min(max(int(counts[i]), 0), len(rest))
			f.branch(kir.All(none, matches), jump(op, i+1, rest[:n]), nil)
			none, rest = f.let(kir.All(none, kir.Not.Of(matches))), rest[n:]
		}
		f.branch(none, jump(op, 0, op.Inputs("defaultOperands")), nil)
	default:
		finish(op)
	}
}
