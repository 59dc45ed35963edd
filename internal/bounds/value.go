package bounds

import (
	"slices"
	"strings"

	"irls/internal/affine"
	"irls/internal/ir"
	"irls/internal/structured"
	"irls/internal/view"
)

// mostSteps bounds the values that one question looks at.
const mostSteps = 256

type finder struct {
	program ir.Program
	steps   int
}

// Of returns the range of a value, and whether that says more than its type does.
func Of(program ir.Program, v *ir.Value) (r Range, known bool) {
	if !isTracked(v.Type()) {
		return anything, false
	}
	r = (&finder{program: program}).value(v)
	return r, r != Limits(v.Type())
}

// isTracked leaves out i1, whose true is -1 to some ops and 1 to a reader.
func isTracked(t *ir.Type) bool { return t.IsIndex() || t.IsSignless() && 1 < t.Width && t.Width <= 64 }

func (f *finder) value(v *ir.Value) Range {
	if v == nil || !isTracked(v.Type()) {
		return anything
	}
	r, limits := anything, Limits(v.Type())
	switch f.steps++; {
	case f.steps > mostSteps:
	case !v.IsArgument() && f.program.Valid(v.Op):
		r = f.result(v.Op)
	case v.IsArgument() && v.Op.Block != nil && v.Op.Block.Index == 0 && f.program.Valid(v.Op.Owner()):
		r = f.argument(v.Op.Owner(), int(v.Index))
	}
	if r.Min < limits.Min || r.Max > limits.Max { // It may wrap around.
		return limits
	}
	return r
}

// operators holds the ops that agree with an affine operator: always, or those that divide on natural numbers.
var operators = map[string]affine.Kind{
	"addi": affine.Add, "muli": affine.Mul, "floordivsi": affine.FloorDiv, "ceildivsi": affine.CeilDiv,
	"divsi": affine.FloorDiv, "divui": affine.FloorDiv, "ceildivui": affine.CeilDiv, "remsi": affine.Mod, "remui": affine.Mod,
}

func (f *finder) result(op *ir.Op) Range {
	in := func(i int) Range { return f.value(op.In(i)) }
	if constant, ok := op.Attr("value").(ir.Int); ok && op.Has(ir.ConstantLike) {
		return exactly(constant.Value)
	}
	switch op.Name {
	case "arith.index_cast", "arith.extsi", "arith.trunci":
		return in(0)
	case "arith.index_castui", "arith.extui":
		if a := in(0); a.Min >= 0 {
			return a
		} else if width := op.Operands[0].Type.Width; width < 63 {
			return Range{0, 1<<width - 1}
		}
	case "arith.select":
		return in(1).union(in(2))
	case "affine.apply", "affine.min":
		return f.extreme(least, op, "map", op.Uses)
	case "affine.max":
		return f.extreme(greatest, op, "map", op.Uses)
	case "tensor.dim", "memref.dim":
		if axis, shape := in(1), op.Operands[0].Type.Shape; axis.Min == axis.Max && 0 <= axis.Min && axis.Min < int64(len(shape)) {
			return size(shape[axis.Min])
		}
		return size(ir.Dynamic)
	case "linalg.index":
		return f.loopOfNest(op.Owner(), op.Int("dim"))
	default:
		if name, ok := strings.CutPrefix(op.Name, "arith."); ok && len(op.Operands) == 2 {
			return arithmetic(name, in(0), in(1))
		}
	}
	return anything
}

func arithmetic(name string, a, b Range) Range {
	natural := a.Min >= 0 && b.Min >= 0
	switch operator, isOperator := operators[name]; {
	case isOperator && (natural || name == "addi" || name == "muli" || name == "floordivsi" || name == "ceildivsi"):
		return apply(operator, a, b)
	case name == "subi":
		return apply(affine.Add, a, apply(affine.Mul, b, exactly(-1)))
	case name == "minsi", name == "minui" && natural:
		return least(a, b)
	case name == "maxsi", name == "maxui" && natural:
		return greatest(a, b)
	case name == "remui" && b.Min > 0:
		return Range{0, b.Max - 1}
	case name == "andi" && b.Min >= 0:
		return Range{0, b.Max}
	}
	return anything
}

func size(n int64) Range {
	if n == ir.Dynamic {
		return Range{0, anything.Max}
	}
	return exactly(n)
}

func (f *finder) loopOfNest(nest *ir.Op, loop int64) Range {
	stop := size(ir.Dynamic)
	if f.program.Valid(nest) {
		for i, m := range structured.IndexingMaps(nest.Stmt) {
			shape := structured.Shape(nest.Operands[i].Type)
			axis := slices.IndexFunc(m.Results, func(e *affine.Expr) bool { return e.Kind == affine.Dim && e.Value == loop })
			if 0 <= axis && axis < len(shape) && shape[axis] != ir.Dynamic {
				stop = exactly(shape[axis])
			}
		}
	}
	return counting(exactly(0), stop, exactly(1))
}

// argument returns the range of an argument of an op's entry block.
func (f *finder) argument(op *ir.Op, i int) Range {
	at := func(slot string, i int) Range { return f.value(op.Inputs(slot)[i]) }
	mixed := func(part string) Range {
		n, v := view.ListOf(op, "dynamic"+part, "static"+part).At(i)
		if n == ir.Dynamic {
			return f.value(v)
		}
		return exactly(n)
	}
	uses := func(slot string) []ir.Use {
		start, end := op.OperandRange(slot)
		return op.Uses[start:end]
	}
	switch {
	case op.Name == "scf.for" && i == 0 && op.Attr("unsignedCmp") == nil, op.Name == "scf.parallel":
		return counting(at("lowerBound", i), at("upperBound", i), at("step", i))
	case op.Name == "scf.forall" && i < len(op.Ints("staticStep")):
		return counting(mixed("LowerBound"), mixed("UpperBound"), mixed("Step"))
	case op.Name == "affine.for" && i == 0:
		start := f.extreme(greatest, op, "lowerBoundMap", uses("lowerBoundOperands"))
		return counting(start, f.extreme(least, op, "upperBoundMap", uses("upperBoundOperands")), exactly(op.Int("step")))
	case op.Name == "gpu.launch" && i < 2*len(launchSizes):
		count := at(launchSizes[i%len(launchSizes)], 0)
		if i < len(launchSizes) {
			return counting(exactly(0), count, exactly(1))
		}
		return count
	}
	return anything
}

// launchSizes are in the order of the ids that the body of a gpu.launch takes, and then of its sizes.
var launchSizes = []string{"gridSizeX", "gridSizeY", "gridSizeZ", "blockSizeX", "blockSizeY", "blockSizeZ"}

// extreme folds the results of one of op's maps.
func (f *finder) extreme(pick func(a, b Range) Range, op *ir.Op, attr string, operands []ir.Use) Range {
	m, ok := op.Attr(attr).(ir.MapAttr)
	if !ok || len(m.Results) == 0 {
		return anything
	}
	var evaluate func(*affine.Expr) Range
	evaluate = func(e *affine.Expr) Range {
		switch e.Kind {
		case affine.Constant:
			return exactly(e.Value)
		case affine.Dim:
			return f.value(operands[e.Value].Value)
		case affine.Symbol:
			return f.value(operands[m.Dims+int(e.Value)].Value)
		default:
			return apply(e.Kind, evaluate(e.LHS), evaluate(e.RHS))
		}
	}
	r := evaluate(m.Results[0])
	for _, e := range m.Results[1:] {
		r = pick(r, evaluate(e))
	}
	return r
}
