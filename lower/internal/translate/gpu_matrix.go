package translate

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/internal/mma"
	"irls/lower/internal/scalar"
)

// mostMatrixSide keeps a matrix within the registers of a warp.
const mostMatrixSide = 64

var matrixElems = map[string]kir.Type{"si8": kir.I8, "ui8": kir.I8, "i32": kir.I32, "f16": kir.F16, "f32": kir.F32, "f64": kir.F64}

// A matrix is a !gpu.mma_matrix: a value whose lanes are one thread's fragment.
type matrix struct {
	kir.Fragment
	unsigned bool
}

func asMatrix(t *ir.Type) (matrix, bool) {
	if t.Name != "gpu.mma_matrix" || t.Params == nil {
		return matrix{}, false
	}
	shape, _ := ir.Ints(t.Params.Get("shape"))
	elem, role := t.Params.Get("elementType").(ir.TypeAttr).Type.String(), t.Params.Get("operand").(ir.String)
	return matrix{kir.Fragment{Role: role[0], Rows: shape[0], Cols: shape[1], Elem: matrixElems[elem]}, elem == "ui8"}, true
}

// lanes is at least 1 even for a matrix that its first use will refuse.
func (m matrix) lanes() int64 {
	return max(1, min(m.Rows, mostMatrixSide)*min(m.Cols, mostMatrixSide)/kir.WarpSize)
}

func matrixOf(op *ir.Op, v *ir.Value) matrix {
	m, _ := asMatrix(typeOf(v))
	if !m.IsWholeTiles() || max(m.Rows, m.Cols) > mostMatrixSide {
		rows, cols := m.Tile()
		refuse(op, "%s cannot be exported: it must be made of tiles of %d x %d, and be at most %d x %[4]d", typeOf(v), rows, cols, mostMatrixSide)
	}
	return m
}

// fragmentCopy returns the copy between an array and the memory that op names in a slot.
func (f *frame) fragmentCopy(op *ir.Op, slot string, m matrix, x *vector) *kir.FragmentCopy {
	view, lead := f.memory(op.Input(slot)), op.Int("leadDimension")
	point := f.indices(op.Inputs("indices"))
	switch {
	case len(point) != len(view.Sizes):
		refuse(op, "it needs an index for each dimension of %s", op.Input(slot).Name())
	case view.Buffer.Elem != m.Elem:
		refuse(op, "it would have to read the %s of %s as %s", view.Buffer.Elem, op.Input(slot).Name(), m.Elem)
	case view.Buffer.Space == kir.Local:
		refuse(op, "a subgroup cannot share private memory")
	case lead < 0 || lead > kir.I32.Max()/mostMatrixSide:
		refuse(op, "its leadDimension must be from 0 to %d", kir.I32.Max()/mostMatrixSide)
	}
	s := &kir.FragmentCopy{
		Origin: f.origin(op), Fragment: m.Fragment, Registers: &kir.Address{Buffer: x.array}, Memory: addressOf(view.At(point)), Strides: [2]int64{lead, 1},
	}
	if op.Attr("transpose") != nil {
		slices.Reverse(s.Strides[:])
	}
	return s
}

func (f *frame) loadMatrix(op *ir.Op) {
	m := matrixOf(op, op.Out(0))
	x := f.newVector(op, op.Out(0))
	f.add(f.fragmentCopy(op, "srcMemref", m, x))
	f.defineVector(op.Out(0), x)
}

func (f *frame) storeMatrix(op *ir.Op) {
	m := matrixOf(op, op.In(0))
	s := f.fragmentCopy(op, "dstMemref", m, f.inArrayOf(op, op.In(0)))
	s.Stores = true
	f.add(s)
}

func (f *frame) inArrayOf(op *ir.Op, v *ir.Value) *vector {
	return f.stored(op, nameOf(v), f.vector(v))
}

// registers returns the address of the lanes from a position on, for an instruction that takes them as words.
func (x *vector) registers(position int64) *kir.Address {
	return &kir.Address{Buffer: kir.InWords(x.array), Offset: kir.Fixed(position)}
}

func (f *frame) constantMatrix(op *ir.Op) {
	f.defineVector(op.Out(0), splatOf(f.scalar(op.In(0)), []int64{matrixOf(op, op.Out(0)).lanes()}))
}

// mmaForm returns the instruction that needs the least padding, and then the fewest steps.
func (u *unit) mmaForm(op *ir.Op, a, b, sum matrix) mma.Form {
	merit := func(form mma.Form) []int64 { return []int64{-(a.Rows % form.M), form.M * form.K} }
	forms := slices.DeleteFunc(kir.PlainMmaForms(a.Elem, sum.Elem, a.unsigned), func(form mma.Form) bool { return a.Cols%form.K != 0 })
	if len(forms) == 0 || a.Elem != b.Elem || a.unsigned != b.unsigned {
		refuse(op, "no tensor core instruction that irls uses multiplies %s by %s into %s", typeOf(op.In(0)), typeOf(op.In(1)), typeOf(op.Out(0)))
	}
	if forms = slices.DeleteFunc(forms, func(form mma.Form) bool { return form.Capability() > u.target.Capability }); len(forms) == 0 {
		refuse(op, "the tensor cores of %s cannot multiply %s; that takes sm_80", u.target.Name, a.Elem)
	}
	return slices.MaxFunc(forms, func(x, y mma.Form) int { return slices.Compare(merit(x), merit(y)) })
}

// multiplyMatrices ignores a_transpose and b_transpose: a fragment is the same however it was loaded.
func (f *frame) multiplyMatrices(op *ir.Op) {
	v, a, b, sum := op.Out(0), matrixOf(op, op.In(0)), matrixOf(op, op.In(1)), matrixOf(op, op.In(2))
	form, right := f.mmaForm(op, a, b, sum), f.inArrayOf(op, op.In(1))
	multiply := func(a, sum matrix, left, total *vector) {
		at := func(m matrix, x *vector, row, col int64) kir.Expr {
			return x.registers(m.Position(row, col))
		}
		for k := int64(0); k < a.Cols; k += form.K { // outermost, so that neighbouring instructions are independent
			for row := int64(0); row < sum.Rows; row += form.M {
				for col := int64(0); col < sum.Cols; col += form.N {
					f.add(&kir.Mma{Origin: f.origin(op), Form: form, Sum: at(sum, total, row, col), A: at(a, left, row, k), B: at(b, right, k, col)})
				}
			}
		}
	}
	if a.Rows%form.M == 0 {
		left, total := f.inArrayOf(op, op.In(0)), f.updatable(v, op.In(2))
		multiply(a, sum, left, total)
		f.defineVector(v, total)
		return
	}
	tallA, tallSum := a, sum
	tallA.Rows += a.Rows % form.M
	tallSum.Rows = tallA.Rows
	total := f.resized(op, nameOf(v)+"_padded", f.vector(op.In(2)), sum, tallSum)
	multiply(tallA, tallSum, f.resized(op, nameOf(op.In(0))+"_padded", f.vector(op.In(0)), a, tallA), total)
	f.defineVector(v, f.resized(op, nameOf(v), total, tallSum, sum))
}

// resized returns a matrix with another number of rows, of which the new ones are zeros.
func (f *frame) resized(op *ir.Op, name string, x *vector, from, to matrix) *vector {
	lanes := slices.Repeat([]kir.Expr{scalar.Zero(x.elem)}, int(to.lanes()))
	rows, cols := from.Tile()
	for row := int64(0); row < min(from.Rows, to.Rows); row += rows {
		for col := int64(0); col < from.Cols; col += cols {
			for i := range from.Run() {
				lanes[to.Position(row, col)+i] = x.lane(int(from.Position(row, col) + i))
			}
		}
	}
	return f.newArray(op, name, []int64{to.lanes()}, x.elem, lanes...)
}

var matrixOperators = map[string]struct {
	arith    string
	operands int
}{
	"addf": {"addf", 2}, "subf": {"subf", 2}, "mulf": {"mulf", 2}, "divf": {"divf", 2}, "maxf": {"maximumf", 2}, "minf": {"minimumf", 2},
	"addi": {"addi", 2}, "subi": {"subi", 2}, "muli": {"muli", 2}, "divs": {"divsi", 2}, "divu": {"divui", 2},
	"negatef": {"negf", 1}, "negates": {"subi", 1}, "extf": {"extf", 1},
}

// mapMatrices translates gpu.subgroup_mma_elementwise, whose types MLIR hardly checks.
func (f *frame) mapMatrices(op *ir.Op) {
	kind, to := op.Keyword("opType"), matrixOf(op, op.Out(0))
	operator := matrixOperators[kind]
	if len(op.Uses) != operator.operands {
		refuse(op, "%s takes %d matrices, not %d", kind, operator.operands, len(op.Uses))
	}
	from := matrixOf(op, op.In(0))
	switch onFloats := kind[len(kind)-1] == 'f'; {
	case from.Elem.IsFloat() != onFloats || to.Elem.IsFloat() != onFloats,
		kind == "extf" && to.Elem.Bits() <= from.Elem.Bits(), kind != "extf" && to.Elem != from.Elem:
		refuse(op, "%s does not make %s of %s", kind, to.Elem, from.Elem)
	case !from.IsSpreadLike(to.Fragment):
		refuse(op, "the lanes hold other elements of %s than of %s; pass it through memory", typeOf(op.In(0)), typeOf(op.Out(0)))
	}
	f.defineVector(op.Out(0), f.setLanes(op, f.newVector(op, op.Out(0)), func(point []kir.Index) kir.Expr {
		var args []kir.Expr
		if kind == "negates" {
			args = append(args, scalar.Zero(to.Elem))
		}
		for _, v := range op.Ins() {
			args = append(args, f.vector(v).at(point))
		}
		if kind == "extf" {
			return scalar.Cast(args[0], to.Elem, false)
		}
		return scalar.Apply("arith."+operator.arith, args...)
	}))
}

// ownElement returns a test of whether a lane is the one that a thread-local op names. Choosing among
// the lanes keeps them in registers, which an index into their array would not.
func (f *frame) ownElement(op *ir.Op) (position kir.Index, is func(point []kir.Index) kir.Expr) {
	matrixOf(op, op.Input("matrix"))
	indices := f.indices(op.Inputs("indices"))
	if len(indices) != 1 {
		refuse(op, "a thread's elements are a flat list, so it needs exactly one index")
	}
	return indices[0], func(point []kir.Index) kir.Expr { return kir.Compare(kir.Eq, point[0], indices[0]) }
}

func (f *frame) extractOwn(op *ir.Op) {
	position, is := f.ownElement(op)
	x := f.vector(op.Input("matrix"))
	if k, fixed := position.Constant(); fixed && 0 <= k && k < x.count() {
		f.define(op.Out(0), f.let(op, nameOf(op.Out(0)), x.elem, x.lane(int(k))))
		return
	}
	found := &kir.Var{Name: nameOf(op.Out(0)), Of: x.elem, Mutable: true}
	f.add(&kir.Let{Origin: f.origin(op), Var: found, Value: x.lane(0)})
	f.each(op, x.shape, func(point []kir.Index) { f.assign(op, found, kir.Select.Of(is(point), x.at(point), found)) })
	f.define(op.Out(0), found)
}

func (f *frame) insertOwn(op *ir.Op) {
	position, is := f.ownElement(op)
	x, element := f.updatable(op.Out(0), op.Input("matrix")), f.scalar(op.Input("value"))
	if k, fixed := position.Constant(); fixed && 0 <= k && k < x.count() {
		f.assign(op, x.place(int(k)), element)
	} else {
		f.setLanes(op, x, func(point []kir.Index) kir.Expr { return kir.Select.Of(is(point), element, x.at(point)) })
	}
	f.defineVector(op.Out(0), x)
}
