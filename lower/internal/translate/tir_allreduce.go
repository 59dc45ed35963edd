package translate

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/internal/tvm"
	"irls/lower/internal/scalar"
)

// An openReduction is a tvm_thread_allreduce whose best form depends on the shape of the block. It is
// in a kernel's body only until [settleReductions] has been told that. Narrow floats travel as f32.
type openReduction struct {
	kir.AxesReduce
	inputs    []kir.Expr
	combiners []kir.Combiner // of each value, if they can be reduced one by one
}

func (f *frame) allReduce(op *ir.Op) {
	s := &openReduction{AxesReduce: kir.AxesReduce{Origin: f.origin(op)}}
	for axis, name := range []ir.String{"x", "y", "z"} {
		s.Along[axis] = slices.Contains(op.Attr("dims").(ir.Array), ir.Attr(name))
	}
	values, counts := op.Inputs("values"), f.scalar(op.Input("cond"))
	for i, v := range values {
		name, t := nameOf(op.Out(i)), scalar.Wide(elemType(v))
		if t != elemType(v) {
			name += "_wide"
		}
		input := scalar.Widen(f.scalar(v))
		if !kir.Is(counts, kir.True) {
			input = kir.Select.Of(counts, input, scalar.Widen(identityOf(op, i)))
		}
		s.inputs, s.Totals = append(s.inputs, input), append(s.Totals, &kir.Var{Name: name, Of: t})
		s.Others = append(s.Others, &kir.Var{Name: "other_" + name, Of: t})
	}
	f.into(&s.Merge, func() {
		if hasCombinerFunction(op) {
			f.mergeByFunction(op, s)
		} else {
			f.mergeByOperator(op, s)
		}
	})
	f.add(s)
	for i, total := range s.Totals {
		f.define(op.Out(i), kir.Convert.To(elemType(op.Out(i)), total))
	}
}

// namedOperator returns the operator for one of the values that op reduces.
func namedOperator(op *ir.Op, i int) kir.Op {
	kind, t := op.Text("combiner"), op.Results[i].Type
	switch {
	case kind != "min" && kind != "max":
	case t.IsFloat():
		kind += "numf"
	case tvm.IsUnsigned(op.Stmt, t):
		kind += "u"
	default:
		kind += "s"
	}
	return operatorFor(op, kind, elemOf(t))
}

// identityOf returns what a thread that does not count supplies for one value.
func identityOf(op *ir.Op, i int) kir.Expr {
	t := elemType(op.Out(i))
	if stated, ok := op.Attr("identity").(ir.Array); ok {
		if n, isInt := stated[i].(ir.Int); isInt {
			return kir.Int(t, n.Value)
		}
		return scalar.FromCode(op.Results[i].Type, stated[i].(ir.Float).Bits)
	}
	switch operator := namedOperator(op, i); operator {
	case kir.MinNum: // Its true identity is a NaN, but the least of nothing is infinity.
		return scalar.Identity(kir.Minimum, t)
	case kir.MaxNum:
		return scalar.Identity(kir.Maximum, t)
	default:
		return emptyFold(operator, t)
	}
}

func (f *frame) mergeByOperator(op *ir.Op, s *openReduction) {
	for i, total := range s.Totals {
		operator, c := namedOperator(op, i), newCombiner(op.Text("combiner"), total.Type())
		c.Result = operator.Of(c.A, c.B)
		s.combiners = append(s.combiners, c)
		f.assign(op, total, operator.Of(total, s.Others[i]))
	}
}

func hasCombinerFunction(op *ir.Op) bool {
	_, named := op.Attr("combiner").(ir.SymbolRef)
	return named && op.Name == "tir.tvm_thread_allreduce"
}

func (f *frame) mergeByFunction(op *ir.Op, s *openReduction) {
	if inner := f.checkInlining(op).collective; inner != nil {
		refuse(inner, "%s cannot be exported in the combiner of a reduction, which only some threads run", inner.Name)
	}
	args := make([]value, 2*len(s.Totals))
	for i, total := range s.Totals { // The copies keep their values while the totals change.
		name, t := total.(*kir.Var).Name, elemType(op.Out(i))
		args[i].scalar = f.let(op, "own_"+name, t, kir.Convert.To(t, total))
		args[len(s.Totals)+i].scalar = f.cheap(op, "narrow_"+name, kir.Convert.To(t, s.Others[i]))
	}
	for i, result := range f.inlineBody(f.inlinedBy(op), args) {
		f.assign(op, s.Totals[i], scalar.Widen(result.scalar))
	}
}

// A settlement gives the reductions of one kernel their final form.
type settlement struct {
	block   [3]kir.Index
	isExact bool                       // else the block is only a bound
	scratch map[kir.Type][]*kir.Buffer // which all the reductions share
	head    kir.Scope
}

func settleReductions(k *kir.Kernel, blockIsExact bool) kir.Scope {
	s := settlement{block: k.Block, isExact: blockIsExact, scratch: map[kir.Type][]*kir.Buffer{}}
	s.rewrite(&k.Body)
	return s.head
}

func (s *settlement) rewrite(scope *kir.Scope) {
	var settled kir.Scope
	for _, stmt := range *scope {
		for _, inner := range kir.Inner(stmt) {
			s.rewrite(inner)
		}
		if r, ok := stmt.(*openReduction); ok {
			settled.Add(s.code(r)...)
		} else {
			settled.Add(stmt)
		}
	}
	*scope = settled
}

// groups returns the number of threads in the block at most, the number of lanes if each group is a
// run in one warp, and whether the whole block is one group.
func (s *settlement) groups(along [3]bool) (threads, run int64, isWhole bool) {
	threads, fixed := kir.Product(s.block[:]).Constant()
	if !fixed || !s.isExact {
		return kir.MaxBlockThreads, 0, along == [3]bool{true, true, true}
	}
	size, apart, isRun := int64(1), int64(1), true
	for axis, chosen := range along {
		if n, _ := s.block[axis].Constant(); chosen {
			size, isRun = size*n, isRun && (apart == 1 || n == 1)
		} else {
			apart *= n
		}
	}
	if isRun && kir.WarpSize%size == 0 {
		run = size
	}
	return threads, run, size == threads
}

func (s *settlement) code(r *openReduction) (code kir.Scope) {
	threads, run, isWhole := s.groups(r.Along)
	taken := map[kir.Type]int{}
	slots := func(t kir.Type) kir.Expr {
		if taken[t]++; len(s.scratch[t]) < taken[t] {
			s.scratch[t] = append(s.scratch[t], &kir.Buffer{Name: "partials", Elem: t, Space: kir.Shared})
			s.head.Add(&kir.Allocate{Origin: r.Origin, Buffer: s.scratch[t][taken[t]-1], Size: kir.Fixed(threads)})
		}
		return &kir.Address{Buffer: s.scratch[t][taken[t]-1]}
	}
	if r.combiners != nil && (run > 0 || isWhole) {
		for i, total := range r.Totals {
			one := &kir.GroupReduce{Origin: r.Origin, Var: total.(*kir.Var), Value: r.inputs[i], Combiner: r.combiners[i], Size: run, Stride: 1}
			if run == 0 {
				one.Size, one.Scratch = kir.WarpSize, perWarp(&code, r.Origin, one.Var.Name, one.Var.Of)
			}
			code.Add(one)
		}
		return code
	}
	for i, total := range r.Totals {
		total.(*kir.Var).Mutable = true
		code.Add(&kir.Let{Origin: r.Origin, Var: total.(*kir.Var), Value: r.inputs[i]})
		if run == 0 {
			r.Scratch = append(r.Scratch, slots(total.Type()))
		}
	}
	r.Run = run
	return append(code, &r.AxesReduce)
}
