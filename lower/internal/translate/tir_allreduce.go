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
		name, t, input := wideName(op.Out(i)), scalar.Wide(elemType(v)), scalar.Widen(f.scalar(v))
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

// wideName names what v travels as.
func wideName(v *ir.Value) string {
	if elemType(v).IsNarrowFloat() {
		return nameOf(v) + "_wide"
	}
	return nameOf(v)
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
	function, n := f.inlinedBy(op), len(s.Totals)
	if inner := f.collectiveIn(function, map[*ir.Op]*ir.Op{}); inner != nil {
		refuse(inner, "%s cannot be exported in the combiner of a reduction, which only some threads run", inner.Name)
	}
	if !f.isInlined() {
		f.checkInlining(op)
	}
	params, args := function.Regions[0].Entry().Args(), make([]value, 2*n)
	for i, total := range s.Totals {
		t, other := elemType(op.Out(i)), s.Others[i]
		args[i].scalar = f.let(op, nameOf(&params[i]), t, kir.Convert.To(t, total)) // It keeps its value while the totals change.
		other.Name = wideName(&params[n+i])
		args[n+i].scalar = f.cheap(op, nameOf(&params[n+i]), kir.Convert.To(t, other))
	}
	if f.isScalar(function) {
		merged := &kir.Invoke{Func: f.translateFunction(function, true), Args: []kir.Expr{args[0].scalar, args[1].scalar}}
		f.assign(op, s.Totals[0], scalar.Widen(merged))
		return
	}
	for i, result := range f.inlineBody(op, function, args) {
		f.assign(op, s.Totals[i], scalar.Widen(result.scalar))
	}
}
