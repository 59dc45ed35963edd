package translate

import (
	"cmp"
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/scalar"
)

func isLaneWise(op *ir.Op) bool { return scalar.Knows(op.Name) || op.Name == "vector.fma" }

// cheap names a lane, unless it is as cheap to read again as a variable.
func (f *frame) cheap(op *ir.Op, name string, e kir.Expr) kir.Expr {
	switch e := e.(type) {
	case kir.Const, *kir.Var, *kir.Element:
		return e
	case kir.Index:
		if n, fixed := e.Constant(); fixed {
			return kir.Int(kir.I64, n)
		} else if v := e.Var(); v != nil {
			return v
		}
	}
	return f.let(op, name, e.Type(), e)
}

// laneWise translates arithmetic. A result that is read only once is computed in the loop that reads it.
func (f *frame) laneWise(op *ir.Op) {
	operands, uniform := make([]*vector, len(op.Uses)), true
	for i, v := range op.Ins() {
		operands[i] = f.vector(v)
		uniform = uniform && (operands[i].uniform || operands[i].count() == 1)
	}
	compute := func(point []kir.Index) []kir.Expr {
		args := make([]kir.Expr, len(operands))
		for i, x := range operands {
			args[i] = f.cheap(cmp.Or(x.deferred, op), nameOf(op.In(i)), x.at(point[:len(x.shape)]))
		}
		switch op.Name {
		case "vector.fma":
			return []kir.Expr{scalar.Apply("math.fma", args...)}
		case "arith.select": // of any lanes, whose type package scalar need not know
			return []kir.Expr{kir.Select.Of(args...)}
		}
		return lowerScalar(op, args)
	}
	v := op.Out(0)
	shape, elem, _ := lanesOf(typeOf(v))
	switch {
	case uniform:
		for i, lane := range compute(make([]kir.Index, len(shape))) {
			f.defineVector(op.Out(i), splatOf(f.let(op, nameOf(op.Out(i)), lane.Type(), lane), shape))
		}
	case len(op.Values) == 1 && isReadOnce(v):
		at := func(point []kir.Index) kir.Expr { return compute(point)[0] }
		f.defineVector(v, &vector{shape: shape, elem: elem, at: at, deferred: op})
	default:
		for i := range op.Values {
			f.defineVector(op.Out(i), f.newVector(op, op.Out(i)))
		}
		f.each(op, shape, func(point []kir.Index) {
			for i, lane := range compute(point) {
				f.assign(op, f.vector(op.Out(i)).element(point), lane)
			}
		})
	}
}

// isReadOnce reports whether the only user of v reads each lane once, before what v reads can change.
func isReadOnce(v *ir.Value) bool {
	use := onlyUser(v)
	return use != nil && use.Op.Block == v.Op.Block && (isLaneWise(use.Op) || use.Index == 0 && slices.Contains(streaming, use.Op.Name) ||
		use.Op.Name == "scf.yield" || use.Op.Name == "affine.yield")
}

// streaming lists the ops that read each lane of their first operand at most once.
var streaming = []string{"vector.store", "affine.vector_store", "vector.transfer_write", "vector.reduction", "vector.multi_reduction"}

func (f *frame) bitcastLanes(op *ir.Op) {
	x, out := f.vector(op.In(0)), f.newVector(op, op.Out(0))
	f.defineVector(op.Out(0), out)
	f.bitcastInto(op, out, x)
}

// bitcastInto puts the first of several narrow lanes in the lowest bits of a wide one.
func (f *frame) bitcastInto(op *ir.Op, out, x *vector) {
	from, to := integerLike(x.elem), integerLike(out.elem)
	shift := func(name string, bits kir.Expr, by kir.Index) kir.Expr {
		return scalar.Apply(name, bits, scalar.Cast(f.cheap(op, "shift", by), bits.Type(), false))
	}
	switch {
	case from == to:
		f.setLanes(op, out, func(point []kir.Index) kir.Expr { return kir.Bitcast.To(out.elem, f.cheap(op, "lane", x.at(point))) })
	case from.Bits() > to.Bits():
		parts := int64(from.Bits() / to.Bits())
		f.each(op, x.shape, func(point []kir.Index) {
			bits := f.let(op, "bits", from, kir.Bitcast.To(from, f.cheap(op, "lane", x.at(point))))
			f.each(op, []int64{parts}, func(part []kir.Index) {
				low := scalar.Cast(shift("arith.shrui", bits, part[0].Scaled(int64(to.Bits()))), to, true)
				f.assign(op, &kir.Element{Buffer: out.array, Offset: x.position(point).Scaled(parts).Plus(part[0])}, kir.Bitcast.To(out.elem, low))
			})
		})
	default:
		parts := int64(to.Bits() / from.Bits())
		f.setLanes(op, out, func(point []kir.Index) kir.Expr {
			bits, last := f.variable(op, "bits", scalar.Zero(to)), len(point)-1
			f.each(op, []int64{parts}, func(part []kir.Index) {
				lane := f.cheap(op, "lane", x.at(append(point[:last:last], point[last].Scaled(parts).Plus(part[0]))))
				wide := f.cheap(op, "part", scalar.Cast(kir.Bitcast.To(from, lane), to, true))
				f.assign(op, bits, kir.Or.Of(bits, shift("arith.shli", wide, part[0].Scaled(int64(from.Bits())))))
			})
			return kir.Bitcast.To(out.elem, bits)
		})
	}
}

// integerLike returns the integer type that has as many bits as t.
func integerLike(t kir.Type) kir.Type {
	integer, _ := scalar.Type(ir.Integer(t.Bits(), ir.Signless))
	return integer
}

func (f *frame) variable(op *ir.Op, name string, start kir.Expr) *kir.Var {
	v := &kir.Var{Name: name, Of: start.Type(), Mutable: true}
	f.add(&kir.Let{Origin: f.origin(op), Var: v, Value: start})
	return v
}
