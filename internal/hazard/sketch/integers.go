package sketch

import (
	"strings"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/internal/tvm"
)

var integerTypes = map[*ir.Type]kir.Type{ir.I1: kir.Bool, ir.I8: kir.I8, ir.I16: kir.I16, ir.I32: kir.I32, ir.I64: kir.I64, ir.Index: kir.I64}

// operators gives each operator its names in the arith, index and tir dialects.
var operators = map[kir.Op]string{
	kir.WrapAdd: "arith.addi index.add", kir.WrapSub: "arith.subi index.sub", kir.WrapMul: "arith.muli index.mul",
	kir.Div: "arith.divsi index.divs", kir.DivU: "arith.divui index.divu", kir.Rem: "arith.remsi index.rems", kir.RemU: "arith.remui index.remu",
	kir.FloorDiv: "arith.floordivsi index.floordivs", kir.CeilDiv: "arith.ceildivsi index.ceildivs", kir.CeilDivU: "arith.ceildivui index.ceildivu",
	kir.Min: "arith.minsi index.mins", kir.MinU: "arith.minui index.minu", kir.Max: "arith.maxsi index.maxs", kir.MaxU: "arith.maxui index.maxu",
	kir.Shl: "arith.shli index.shl tir.shift_left", kir.Shr: "arith.shrsi index.shrs tir.shift_right", kir.ShrU: "arith.shrui index.shru",
	kir.And: "arith.andi index.and tir.bitwise_and", kir.Or: "arith.ori index.or tir.bitwise_or", kir.Xor: "arith.xori index.xor tir.bitwise_xor",
	kir.Not: "tir.bitwise_not", kir.Abs: "math.absi", kir.Popcount: "math.ctpop tir.popcount",
	kir.Convert:  "arith.extsi arith.trunci arith.index_cast index.casts tir.likely",
	kir.ConvertU: "arith.extui arith.index_castui index.castu",
	kir.Select:   "arith.select",
}

func init() {
	for operator, names := range operators {
		addRule(func(f *frame, op *ir.Op) { f.arithmetic(op, operator) }, strings.Fields(names)...)
	}
	addRule(func(*frame, *ir.Op) {}, "arith.constant", "index.constant", "index.bool.constant", "tir.imm") // They are read where they are used.
	addRule((*frame).compare, "arith.cmpi", "index.cmp")
}

func (f *frame) arithmetic(op *ir.Op, operator kir.Op) {
	result := op.Results[0].Type
	t := integerTypes[result]
	if t == 0 {
		if result.IsMemRef() || isPointer(result) {
			f.opaque(op, false)
		}
		return
	}
	if result.IsIndex() && len(op.Uses) == 2 {
		if x, ok := exactly(operator, f.index(op.In(0)), f.index(op.In(1))); ok {
			f.define(op.Out(0), x)
			return
		}
	}
	e := &kir.Apply{Op: operator, Of: t}
	for _, v := range op.Ins() {
		e.Args = append(e.Args, f.typed(v))
	}
	switch from := op.Operands[0].Type; {
	case operator == kir.Shr && tvm.Flag(op.Stmt, "unsigned"):
		e.Op = kir.ShrU
	case from == ir.I1 && operator == kir.Convert && t != kir.Bool:
		e = &kir.Apply{Op: kir.Neg, Of: t, Args: e.Args}
	case from == ir.I1 && (operator == kir.Min || operator == kir.Max): // True is the lesser.
		return
	}
	f.define(op.Out(0), e)
}

// exactly returns the form of an operator's result, if it has one.
func exactly(operator kir.Op, a, b kir.Index) (kir.Index, bool) {
	divisor, _ := b.Constant()
	switch divides := divisor > 0 && a.IsNatural(); {
	case operator == kir.WrapAdd:
		return a.Plus(b), true
	case operator == kir.WrapSub:
		return a.Minus(b), true
	case operator == kir.WrapMul:
		return a.Times(b), true
	case divides && (operator == kir.Div || operator == kir.DivU):
		return a.Over(b), true
	case divides && (operator == kir.Rem || operator == kir.RemU):
		return a.Mod(b), true
	}
	return kir.Index{}, false
}

// typed is [frame.number] with the width of v's type, which an index made of narrower numbers lacks.
func (f *frame) typed(v *ir.Value) kir.Expr {
	e := f.number(v)
	if t := integerTypes[v.Type()]; t != 0 {
		return kir.Convert.To(t, e)
	}
	return e
}

var relations = map[string]kir.Op{"eq": kir.Eq, "ne": kir.Ne, "slt": kir.Lt, "sle": kir.Le, "sgt": kir.Gt, "sge": kir.Ge}

func (f *frame) compare(op *ir.Op) {
	predicate := op.Keyword("predicate") + op.Keyword("pred")
	if t := op.Operands[0].Type; integerTypes[t] == 0 || t == ir.I1 && strings.HasPrefix(predicate, "s") {
		return
	}
	a, b := f.typed(op.In(0)), f.typed(op.In(1))
	switch predicate {
	case "ult":
		f.define(op.Out(0), kir.LtU.Of(a, b))
	case "ugt":
		f.define(op.Out(0), kir.LtU.Of(b, a))
	case "ule":
		f.define(op.Out(0), kir.Not.Of(kir.LtU.Of(b, a)))
	case "uge":
		f.define(op.Out(0), kir.Not.Of(kir.LtU.Of(a, b)))
	default:
		f.define(op.Out(0), relations[predicate].Of(a, b))
	}
}
