package sketch

import (
	"cmp"

	"irls/internal/hazard/probe"
	"irls/internal/ir"
	"irls/internal/kir"
)

// unknown returns a number that nothing defines.
func unknown() kir.Index { return undefined(kir.I64).Index() }

const noName = "?"

func undefined(t kir.Type) *kir.Var { return &kir.Var{Name: noName, Of: t} }

// isUnknown reports whether an expression has such a number in it.
func isUnknown(e kir.Expr) (found bool) {
	kir.Inspect(e, func(part kir.Expr) {
		v, ok := part.(*kir.Var)
		found = found || ok && v.Name == noName
	})
	return found
}

func (f *frame) value(v *ir.Value) value {
	known, ok := f.values[v]
	if !ok {
		known = f.firstSight(v)
		f.values[v] = known
	}
	return known
}

// firstSight gives a value to what no rule has defined.
func (f *frame) firstSight(v *ir.Value) value {
	if f.kernel != nil && f.caller == nil && v.Op.Within(f.kernel.op.Regions[0]) == nil {
		return f.capture(v)
	}
	op, t := v.Op, integerTypes[v.Type()]
	if n, ok := op.Attr("value").(ir.Int); ok && t != 0 && (op.Has(ir.ConstantLike) || op.Name == "tir.imm") && f.program.Valid(op) {
		return value{number: kir.Int(t, n.Value)}
	}
	if visibility := f.function.Text("sym_visibility"); f.caller == nil && op == f.function.Regions[0].Entry().Label && f.kernel == nil {
		return f.argument(v, visibility == "" || visibility == "public") // Of a private function, only its calls say what it can get.
	}
	if t != 0 {
		return value{number: undefined(t)}
	} else if v.Type().IsShaped() {
		return value{memory: f.memoryOf(v.Type(), nil, func(int) kir.Index { return unknown() })}
	}
	return value{}
}

// believeTypes gives what an unknown op defines the shapes that op says it has.
func (f *frame) believeTypes(op *ir.Op) {
	for i, operand := range op.Operands {
		if v, t := op.In(i), operand.Type; v.Type() == ir.Unknown && t.IsShaped() {
			f.values[v] = value{memory: f.memoryOf(t, nil, func(int) kir.Index { return unknown() }), spelled: t}
		}
	}
}

func (f *frame) typeOf(v *ir.Value) *ir.Type { return cmp.Or(f.values[v].spelled, v.Type()) }

// supposed returns an input that is chosen for the run.
func (f *frame) supposed(name string, t kir.Type) *kir.Var {
	v := &kir.Var{Name: name, Of: t, Natural: true}
	f.prologue.Add(&probe.Suppose{Var: v})
	return v
}

// number returns an integer, or something unknown if v is none.
func (f *frame) number(v *ir.Value) kir.Expr {
	if e := f.value(v).number; e != nil {
		return e
	}
	return unknown()
}

func (f *frame) index(v *ir.Value) kir.Index { return f.asIndex(f.number(v)) }

func (f *frame) asIndex(e kir.Expr) kir.Index {
	if x, ok := kir.AsIndex(e); ok {
		return x
	}
	return f.let(e).Index()
}

func (f *frame) indices(values []*ir.Value) []kir.Index {
	indices := make([]kir.Index, len(values))
	for i, v := range values {
		indices[i] = f.index(v)
	}
	return indices
}

// mixed returns a list whose dynamic entries are the operands in a slot.
func (f *frame) mixed(op *ir.Op, attr, slot string) []kir.Index {
	static, dynamic := op.Ints(attr), op.Inputs(slot)
	list := make([]kir.Index, len(static))
	for i, n := range static {
		switch {
		case n != ir.Dynamic:
			list[i] = kir.Fixed(n)
		case len(dynamic) > 0:
			list[i], dynamic = f.index(dynamic[0]), dynamic[1:]
		default:
			list[i] = unknown()
		}
	}
	return list
}

func (f *frame) let(e kir.Expr) *kir.Var {
	v := &kir.Var{Of: e.Type()}
	f.add(&kir.Let{Var: v, Value: e})
	return v
}

// mostTerms keeps a form from growing with each op that builds on it.
const mostTerms = 6

// brief names a form that is long, or is not linear.
func (f *frame) brief(x kir.Index) kir.Index {
	linear := len(x.Terms) <= mostTerms
	for _, term := range x.Terms {
		linear = linear && (len(term.Factors) == 0 || len(term.Factors) == 1 && term.Factors[0].Var != nil)
	}
	if linear {
		return x
	}
	v := f.let(x)
	if v.Of = kir.I64; x.IsNatural() {
		if greatest, ok := x.Bound(); ok {
			v.Natural, v.Limit = true, kir.Fixed(greatest+1)
		}
	}
	return v.Index()
}

func (f *frame) define(v *ir.Value, e kir.Expr) {
	switch x := e.(type) {
	case kir.Index:
		e = f.brief(x)
	case *kir.Apply:
		if x.Op != kir.Select && x.Op != kir.And && x.Op != kir.Or && isUnknown(e) { // Those three may not need the operand.
			e = undefined(x.Of)
		} else {
			e = f.let(e)
		}
	}
	f.values[v] = value{number: e}
}
