package translate

import (
	"slices"
	"strconv"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/scalar"
)

// mostLanes bounds the code for one vector op, which is written out lane by lane.
const mostLanes = 64

// laneRule returns the rule for an op on vectors in a hand-scheduled kernel, or nil.
func laneRule(name string) func(*frame, *ir.Op) {
	if scalar.Knows(name) {
		return (*frame).laneWise
	}
	return laneRules[name]
}

var laneRules map[string]func(*frame, *ir.Op)

// Like [rules], these call the walker that reads them.
func init() {
	laneRules = map[string]func(*frame, *ir.Op){
		"arith.constant":   (*frame).vectorConstant,
		"vector.broadcast": (*frame).vectorBroadcast,
		"vector.extract":   (*frame).vectorExtract,
		"vector.insert":    (*frame).vectorInsert,
		"vector.reduction": (*frame).vectorReduction,
		"vector.load":      (*frame).vectorLoad,
		"vector.store":     (*frame).vectorStore,
	}
}

// byLanes translates op and returns true if it works on vectors in a gpu.launch or gpu.func.
func (f *frame) byLanes(op *ir.Op) bool {
	if f.place != inLaunch {
		return false
	}
	run := laneRule(op.Name)
	types := slices.Concat(ir.OperandTypes(op.Operands), ir.ResultTypes(op.Results))
	if run == nil || !slices.ContainsFunc(types, (*ir.Type).IsVector) || deviceBodyAround(op) == nil {
		return false
	}
	for _, t := range types {
		if t.IsVector() {
			if t.Rank() != 1 || t.IsScalableAt(0) || t.Shape[0] > mostLanes {
				refuse(op, "%s cannot be exported: a vector needs one fixed dimension of at most %d", t, mostLanes)
			}
			t = t.Elem
		}
		checkType(op, t)
	}
	run(f, op)
	return true
}

func laneCount(v *ir.Value) int { return int(typeOf(v).Shape[0]) }

// lane returns one lane of v. A scalar, or a vector of one lane, stands for any number of them.
func (f *frame) lane(v *ir.Value, k int) kir.Expr {
	known := f.value(v)
	if known.lanes == nil {
		return known.scalar
	}
	return known.lanes[k%len(known.lanes)]
}

func (f *frame) defineLanes(v *ir.Value, at func(k int) kir.Expr) {
	lanes := make([]kir.Expr, laneCount(v))
	for k := range lanes {
		lanes[k] = at(k)
	}
	f.values[v] = value{lanes: lanes}
}

func (f *frame) nameLane(v *ir.Value, k int, e kir.Expr) kir.Expr {
	if _, fixed := e.(kir.Const); fixed {
		return e
	}
	return f.let(v.Op, nameOf(v)+"_"+strconv.Itoa(k), elemType(v), e)
}

func (f *frame) laneWise(op *ir.Op) {
	for i := range op.Values {
		f.defineLanes(op.Out(i), func(k int) kir.Expr {
			args := make([]kir.Expr, len(op.Uses))
			for n := range args {
				args[n] = f.lane(op.In(n), k)
			}
			return f.nameLane(op.Out(i), k, lowerScalar(op, args)[i])
		})
	}
}

func (f *frame) vectorConstant(op *ir.Op) {
	elements, ok := op.Attr("value").(*ir.Elements)
	if !ok || elements.Decode == nil {
		refuse(op, "only a constant that is written as dense<...> can be exported")
	}
	codes := elements.Decode()
	f.defineLanes(op.Out(0), func(k int) kir.Expr { return scalar.FromCode(elements.Type.Elem, codes[k%len(codes)]) })
}

func (f *frame) vectorBroadcast(op *ir.Op) {
	f.defineLanes(op.Out(0), func(k int) kir.Expr { return f.lane(op.In(0), k) })
}

// position returns the lane that op names, where it extracts or inserts the value part.
func position(op *ir.Op, part *ir.Value) int {
	at := op.Ints("static_position")
	if len(at) != 1 || at[0] < 0 || typeOf(part).IsShaped() {
		refuse(op, "%s can only be exported for one scalar at a position that is written as a number", op.Name)
	}
	return int(at[0])
}

func (f *frame) vectorExtract(op *ir.Op) {
	f.define(op.Out(0), f.lane(op.In(0), position(op, op.Out(0))))
}

func (f *frame) vectorInsert(op *ir.Op) {
	replaced := position(op, op.In(0))
	f.defineLanes(op.Out(0), func(k int) kir.Expr {
		if k == replaced {
			return f.scalar(op.In(0))
		}
		return f.lane(op.In(1), k)
	})
}

// vectorReduction folds the accumulator, if there is one, and the lanes in their order.
func (f *frame) vectorReduction(op *ir.Op) {
	v, terms := op.Out(0), f.value(op.In(0)).lanes
	if start := op.Input("acc"); start != nil {
		terms = append([]kir.Expr{f.scalar(start)}, terms...)
	}
	total := &kir.Var{Name: nameOf(v), Of: elemType(v), Mutable: true}
	operator := operatorFor(op, op.Keyword("kind"), total.Of)
	f.add(&kir.Let{Origin: f.origin(op), Var: total, Value: terms[0]})
	for _, term := range terms[1:] {
		f.add(&kir.Assign{Origin: f.origin(op), To: total, Value: rounded(operator, total, term)})
	}
	f.define(v, total)
}

// access returns the element for each lane of the vector v that op loads or stores, and how many
// lanes one instruction can move. Only the op's own promise of alignment makes that more than one.
func (f *frame) access(op *ir.Op, v *ir.Value) (elements []*kir.Element, width int) {
	view, point := f.memory(op.Input("base")), f.indices(op.Inputs("indices"))
	if len(point) == 0 || view.Buffer.Elem == kir.Bool {
		refuse(op, "%s cannot be exported on a memref of rank 0, or on i1, whose lanes MLIR packs into bits", op.Name)
	}
	last := len(point) - 1
	for range laneCount(v) {
		elements = append(elements, view.At(point))
		point[last] = point[last].Plus(kir.Fixed(1))
	}
	if op.Attr("alignment") == nil || view.Buffer.Space > kir.Managed || !view.Strides[last].Is(1) {
		return elements, 1
	}
	width = int(max(1, min(op.Int("alignment"), kir.MaxVectorBytes)/view.Buffer.Elem.Bytes()))
	for len(elements)%width != 0 {
		width /= 2
	}
	return elements, width
}

// registers returns a Local array of vectors that can hold v.
func (f *frame) registers(op *ir.Op, v *ir.Value, suffix string, width int) *kir.Buffer {
	buffer := &kir.Buffer{Name: nameOf(v) + suffix, Elem: elemType(v), Space: kir.Local}
	f.add(&kir.Allocate{Origin: f.origin(op), Buffer: buffer, Size: kir.Fixed(int64(laneCount(v) / width)), Width: kir.Fixed(int64(width))})
	return buffer
}

func laneIn(registers *kir.Buffer, k, width int) *kir.Element {
	return &kir.Element{Buffer: registers, Offset: kir.Fixed(int64(k / width)), Lane: kir.Fixed(int64(k % width))}
}

func vectorIn(registers *kir.Buffer, k, width int) *kir.Element {
	return &kir.Element{Buffer: registers, Offset: kir.Fixed(int64(k / width))}
}

func (f *frame) vectorLoad(op *ir.Op) {
	v := op.Out(0)
	elements, width := f.access(op, v)
	if width == 1 {
		f.defineLanes(v, func(k int) kir.Expr { return f.nameLane(v, k, elements[k]) })
		return
	}
	held := f.registers(op, v, "", width)
	for k := 0; k < len(elements); k += width {
		f.add(&kir.VectorCopy{Origin: f.origin(op), To: vectorIn(held, k, width), Source: elements[k]})
	}
	f.defineLanes(v, func(k int) kir.Expr { return laneIn(held, k, width) })
}

func (f *frame) vectorStore(op *ir.Op) {
	v := op.In(0)
	elements, width := f.access(op, v)
	if width == 1 {
		for k, element := range elements {
			f.add(&kir.Assign{Origin: f.origin(op), To: element, Value: f.lane(v, k)})
		}
		return
	}
	held := f.registers(op, v, "_vec", width)
	for k := range elements {
		f.add(&kir.Assign{Origin: f.origin(op), To: laneIn(held, k, width), Value: f.lane(v, k)})
	}
	for k := 0; k < len(elements); k += width {
		f.add(&kir.VectorCopy{Origin: f.origin(op), To: elements[k], Source: vectorIn(held, k, width)})
	}
}
