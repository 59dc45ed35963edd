package translate

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/scalar"
)

func (f *frame) call(op *ir.Op) { f.callFunction(op, f.callee(op)) }

func (u *unit) checkNotOpen(call, callee *ir.Op) {
	if u.open[callee] {
		refuse(call, "@%s calls itself, and recursion cannot be exported; write a loop", callee.Symbol())
	}
}

func (f *frame) callFunction(op, callee *ir.Op) {
	switch f.checkNotOpen(op, callee); {
	case f.isPlainC(callee):
		refuse(op, "@%s is also called with tir.call_extern, which passes its arguments in another way; use that here too", callee.Symbol())
	case f.isScalar(callee):
		f.define(op.Out(0), &kir.Invoke{Func: f.translateFunction(callee, true), Args: f.scalars(op.Ins())})
	case f.place == inLaunch && hasBody(callee):
		f.inline(op, callee)
	case f.place == inStage && f.isScalarButForC(callee):
		f.inlineInStage(op, callee)
	case f.place != onHost:
		refuse(op, "only a function from scalars to one scalar that has no effects can be called here; "+
			"a gpu.launch, gpu.func or parallel loop can call any that has a body")
	case !hasBody(callee) && printsMemRef(callee):
		f.add(&kir.PrintView{Origin: f.origin(op), Layout: f.memory(op.In(0)).Layout()})
	default:
		f.callLauncher(op, f.translateFunction(callee, false))
	}
}

// printsMemRef reports whether a declaration is one of the printers in MLIR's runner library.
func printsMemRef(callee *ir.Op) bool {
	elem := map[string]*ir.Type{"printMemrefF32": ir.F32, "printMemrefF64": ir.F64, "printMemrefI32": ir.I32, "printMemrefI64": ir.I64}
	t := signature(callee)
	return len(t.Inputs) == 1 && len(t.Outputs) == 0 && t.Inputs[0].Unranked && t.Inputs[0].Elem == elem[callee.Symbol()]
}

func (f *frame) callLauncher(op *ir.Op, callee *kir.Func) {
	call := &kir.Call{Origin: f.origin(op), Func: callee}
	for i, v := range op.Ins() {
		if !typeOf(v).IsTensor() {
			call.Args = append(call.Args, f.passed(op, v)...)
			continue
		}
		view := f.argumentMemory(&op.Uses[i])
		call.Args = append(append(call.Args, &kir.Address{Buffer: view.Buffer}), openNumbers(view, typeOf(v))...)
	}

	query := call.Ask(kir.ResultSizes)
	for i := range op.Values {
		result := parameter(op, nameOf(op.Out(i)), typeOf(op.Out(i)))
		if call.Results = append(call.Results, result); result.Kind == kir.TensorParam {
			query.Answers = append(query.Answers, result.Dynamic...)
		}
	}
	if len(query.Answers) > 0 {
		f.add(query)
	}
	for i, result := range call.Results {
		if result.Vector {
			result.View.Buffer = f.newVector(op, op.Out(i)).array
		} else if result.Kind == kir.TensorParam {
			result.View = f.allocateFor(op.Out(i), result.View.Sizes)
		}
		f.values[op.Out(i)] = valueOf(result)
	}
	borrowResults(call)
	f.add(call)
}

var punctuation = map[string]string{"": "\n", "newline": "\n", "comma": ", ", "open": "( ", "close": " )"}

func (f *frame) print(op *ir.Op) {
	s := &kir.Print{Origin: f.origin(op), Text: punctuation[op.Keyword("punctuation")]}
	if literal, ok := op.Attr("stringLiteral").(ir.String); ok {
		s.Text = string(literal) // MLIR adds no punctuation to a string.
	}
	if v := op.Input("source"); v != nil && typeOf(v).IsVector() {
		x := f.vector(v)
		if len(x.shape) == 0 {
			x = splatOf(x.lane(0), []int64{1})
		}
		f.printLanes(op, x, nil)
		s.Text = " )" + s.Text
	} else if v != nil {
		s.Value, s.Unsigned = printable(f.scalar(v), typeOf(v))
	}
	f.add(s)
}

// printable returns a number of type t as [kir.Print] takes it.
func printable(number kir.Expr, t *ir.Type) (_ kir.Expr, unsigned bool) {
	if t.Signedness == ir.Unsigned {
		return scalar.Cast(number, kir.I64, true), true
	}
	return number, t.IsIndex()
}

// printLanes prints the part of x that starts with a point as mlir-runner does, but for the last bracket.
func (f *frame) printLanes(op *ir.Op, x *vector, point []kir.Index) {
	text := func(s string) { f.add(&kir.Print{Origin: f.origin(op), Text: s}) }
	text("( ")
	f.each(op, x.shape[len(point):][:1], func(k []kir.Index) {
		f.when(op, kir.Compare(kir.Ne, k[0], kir.Index{}), func() { text(", ") })
		if point := slices.Concat(point, k); len(point) < len(x.shape) {
			f.printLanes(op, x, point)
			text(" )")
		} else {
			lane, unsigned := printable(f.cheap(op, "lane", x.at(point)), typeOf(op.In(0)).Elem)
			f.add(&kir.Print{Origin: f.origin(op), Value: lane, Unsigned: unsigned})
		}
	})
}
