package translate

import (
	"slices"

	"irls/internal/affine"
	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/depend"
	"irls/lower/internal/fusion"
)

// A trip is the state of the code in which one thread runs a loop of the host's. The schedule then
// shares that code among threads, and finds room for its scratch memory.
type trip struct {
	*depend.Notes
	root    *ir.Op
	onStack bool   // scratch memory must stay a Local array
	passing *ir.Op // that its usual rule is translating

	homes    map[*ir.Value]*kir.View // the memory that the host has filled for a result of the root
	targets  map[*ir.Value]*kir.View // where the slices for each of the shared_outs go
	deferred []*fusion.Stage         // that are computed where they are read
	owned    map[*ir.Value]bool      // the tensors whose memory is theirs alone
}

func (f *frame) threadOf(loop *ir.Op, scope *kir.Scope) *frame {
	thread := f.inner(inLaunch, scope)
	thread.trip = &trip{
		Notes: depend.NewNotes(), root: loop,
		homes: map[*ir.Value]*kir.View{}, targets: map[*ir.Value]*kir.View{}, owned: map[*ir.Value]bool{},
	}
	for op := range loop.Walk() { // The schedule could not follow a buffer that is recast.
		thread.trip.onStack = thread.trip.onStack || op.Name == "memref.view"
	}
	return thread
}

// inTrip translates op and returns true if it is one that a trip treats in a way of its own.
func (f *frame) inTrip(op *ir.Op) bool {
	if op == f.trip.passing || len(op.Regions) > 0 && !makesKernel(op) || isParallel(op) {
		return false
	}
	checkTypes(op)
	switch r := ruleFor(op); {
	case isAllocation(op) && len(op.Inputs("symbolOperands")) == 0:
		v := op.Out(0)
		view, count := laidOut(v, newScratch(nameOf(v), elemType(v)), f.shapeOf(op, "dynamicSizes"))
		f.declareScratch(op, view.Buffer, count)
		f.values[v] = value{memref: view}
	case op.Name == "memref.dealloc" && f.memory(op.In(0)).Buffer.Space == kir.Local:
	case op.Name == "memref.copy":
		f.copyInOrder(op)
	case op.Name == "tensor.dim" || op.Name == "tensor.rank":
		r.run(f, op)
	case op.Name == "tensor.extract":
		f.extractInTrip(op)
	case r.role >= view && r.run != nil:
		f.withTensorsStored(op, func() { f.tensorInTrip(op, r) })
	case isStructured(op):
		f.withTensorsStored(op, func() { f.structuredInOrder(op) })
	default:
		f.withTensorsStored(op, func() { f.passAndNote(op) })
	}
	return true
}

func newScratch(name string, elem kir.Type) *kir.Buffer {
	return &kir.Buffer{Name: name, Elem: elem, Space: kir.Local}
}

func (f *frame) declareScratch(op *ir.Op, buffer *kir.Buffer, count kir.Index) {
	switch n, fixed := count.Constant(); {
	case !f.trip.onStack:
		f.trip.Scratch[buffer] = true
	case !fixed || n*buffer.Elem.Bytes() >= mostPrivateBytes:
		refuse(op, "memory inside a loop that reduces or has a memref.view needs a static size below %d bytes", mostPrivateBytes)
	default:
		count = kir.Fixed(max(n, 1))
	}
	f.add(&kir.Allocate{Origin: f.origin(op), Buffer: buffer, Size: count})
}

func (f *frame) scratch(op *ir.Op, name string, elem kir.Type, sizes []kir.Index) *kir.View {
	view := kir.RowMajor(newScratch(name, elem), sizes)
	f.declareScratch(op, view.Buffer, kir.Product(sizes))
	return view
}

// boundedAccesses gives the memref operand of each op for which an element that is out of bounds is undefined.
// A vector.load or vector.store may run on into the next row.
var boundedAccesses = map[string]string{
	"memref.load": "memref", "memref.store": "memref", "affine.load": "memref", "affine.store": "memref",
	"vector.maskedload": "base", "vector.maskedstore": "base", "vector.transfer_read": "base", "vector.transfer_write": "base",
}

// passAndNote translates op by its usual rule, and notes the subscripts of what it loads and stores.
func (f *frame) passAndNote(op *ir.Op) {
	first := len(*f.scope)
	f.trip.passing = op
	f.translate(op)
	slot, bounded := boundedAccesses[op.Name]
	if !bounded || !typeOf(op.Input(slot)).IsMemRef() || typeOf(op.Input(slot)).Elem.IsVector() {
		return
	}
	base, added := op.Input(slot), (*f.scope)[first:]
	view, point := f.memory(base), f.subscripts(op)
	start, last := view.At(point).Offset, len(point)-1
	isVector := ir.DialectOf(op.Name) == "vector"
	if isVector && (last < 0 || !view.Strides[last].Is(1) || !runsAlongLastAxis(op)) {
		return
	}
	for stmt := range added.All() {
		stmt.Parts().Inspect(func(e kir.Expr) {
			if element, ok := e.(*kir.Element); ok && element.Buffer == view.Buffer {
				own := slices.Clone(point)
				if isVector {
					own[last] = own[last].Plus(element.Offset.Minus(start))
				}
				if subscripts, ok := f.inWhole(base, own); ok {
					f.trip.Subscripts[element] = subscripts
				}
			}
		})
	}
}

func runsAlongLastAxis(op *ir.Op) bool {
	for _, t := range slices.Concat(ir.OperandTypes(op.Operands), ir.ResultTypes(op.Results)) {
		if t.IsVector() && t.Rank() != 1 {
			return false
		}
	}
	if op.Attr("permutation_map") == nil {
		return true
	}
	m := mapIn(op, "permutation_map")
	return m.Results[0].Kind == affine.Dim && int(m.Results[0].Value) == m.Dims-1
}

// inWhole follows a point of a memref back through the subviews that the loop takes, whose offsets may change.
func (f *frame) inWhole(v *ir.Value, point []kir.Index) (depend.Subscripts, bool) {
	for isInside(v.Op, f.trip.root) {
		switch v.Op.Name {
		case "memref.subview":
			s := f.sliceOf(v.Op, typeOf(v))
			whole := slices.Clone(s.offsets)
			for i, axis := range s.kept {
				whole[axis] = whole[axis].Plus(point[i].Times(s.steps[axis]))
			}
			point = whole
		case "memref.cast", "memref.assume_alignment":
		default: // The launcher tests only that the host's views have distinct elements.
			view := f.memory(v)
			return depend.Subscripts{View: view, Point: point}, isRowMajor(view)
		}
		v = v.Op.In(0)
	}
	return depend.Subscripts{View: f.memory(v), Point: point}, true
}
