package translate

import (
	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/scalar"
)

// perLane defines the first result of op from an operand, a scalar or each lane of a vector.
func (f *frame) perLane(op *ir.Op, operand *ir.Value, compute func(name string, operand kir.Expr) kir.Expr) {
	v := op.Out(0)
	if _, isScalar := scalar.Type(typeOf(v)); isScalar {
		f.define(v, compute(nameOf(v), f.scalar(operand)))
		return
	}
	if !typeOf(v).IsVector() {
		refuse(op, "%s can only be exported for a scalar or a vector", op.Name)
	}
	x := f.vector(operand)
	f.defineVector(v, f.setLanes(op, f.newVector(op, v), func(point []kir.Index) kir.Expr { return compute(nameOf(v)+"_lane", x.at(point)) }))
}

// exchange is [frame.perLane] for a statement that moves a value between the lanes of a warp.
func (f *frame) exchange(op *ir.Op, v *ir.Value, move func(to *kir.Var, from kir.Expr) kir.Stmt) {
	f.perLane(op, v, func(name string, operand kir.Expr) kir.Expr {
		t := operand.Type()
		if t.IsNarrowFloat() { // CUDA's shuffles would convert it.
			name, operand = name+"_bits", kir.Bitcast.To(map[int]kir.Type{8: kir.I8, 16: kir.I16}[t.Bits()], operand)
		}
		to := &kir.Var{Name: name, Of: operand.Type()}
		f.add(move(to, operand))
		return kir.Bitcast.To(t, to)
	})
}

func (f *frame) shuffleFrom(op *ir.Op, source, width kir.Expr) {
	f.exchange(op, op.In(0), func(to *kir.Var, from kir.Expr) kir.Stmt {
		return &kir.Shuffle{Origin: f.origin(op), Var: to, Value: from, Source: source, Width: width}
	})
}

// takesPart returns whether this lane is among the first width.
func takesPart(width kir.Expr) kir.Expr {
	if n, _ := kir.Constant(width); n >= kir.WarpSize {
		return kir.True
	}
	return kir.Lt.Of(kir.Lane.Read(kir.I32), width)
}

func (f *frame) shuffle(op *ir.Op) {
	source, width := f.scalar(op.Input("offset")), f.scalar(op.Input("width"))
	if n, _ := kir.Constant(width); n > kir.WarpSize {
		refuse(op, "it spans %d lanes, and a warp has %d", n, kir.WarpSize)
	}
	if relative, ok := map[string]kir.Op{"xor": kir.Xor, "up": kir.WrapSub, "down": kir.WrapAdd}[op.Keyword("mode")]; ok {
		source = relative.Of(kir.Lane.Read(kir.I32), source)
	}
	f.shuffleFrom(op, source, width)
	f.define(op.Out(1), kir.All(takesPart(width), kir.LtU.Of(source, width)))
}

func (f *frame) rotate(op *ir.Op) {
	n := int64(uint32(op.Int("width")))
	if n > kir.WarpSize {
		refuse(op, "it spans %d lanes, and a warp has %d", n, kir.WarpSize)
	}
	width := kir.Int(kir.I32, n)
	f.shuffleFrom(op, kir.Rem.Of(kir.Add.Of(kir.Lane.Read(kir.I32), kir.Int(kir.I32, op.Int("offset"))), width), width)
	f.define(op.Out(1), takesPart(width))
}

func (f *frame) subgroupBroadcast(op *ir.Op) {
	f.exchange(op, op.In(0), func(to *kir.Var, from kir.Expr) kir.Stmt {
		s := &kir.LaneBroadcast{Origin: f.origin(op), Var: to, Value: from}
		if lane := op.Input("lane"); lane != nil {
			s.Source = f.scalar(lane)
		}
		f.add(&meeting{s.Origin, op, &s.Lanes})
		return s
	})
}

// subgroupPosition translates gpu.subgroup_size, gpu.num_subgroups and gpu.subgroup_id.
func (f *frame) subgroupPosition(op *ir.Op) {
	warp := kir.Int(kir.I64, kir.WarpSize)
	x, y, z := hardware(kir.BlockDimX), hardware(kir.BlockDimY), hardware(kir.BlockDimZ)
	switch op.Name {
	case "gpu.subgroup_size":
		f.define(op.Out(0), warp)
	case "gpu.num_subgroups":
		f.define(op.Out(0), kir.CeilDiv.Of(kir.Mul.Of(kir.Mul.Of(x, y), z), warp))
	default:
		row := kir.Add.Of(kir.Mul.Of(hardware(kir.ThreadZ), y), hardware(kir.ThreadY))
		f.define(op.Out(0), kir.Div.Of(kir.Add.Of(kir.Mul.Of(row, x), hardware(kir.ThreadX)), warp))
	}
}
