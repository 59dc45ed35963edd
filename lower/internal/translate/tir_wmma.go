package translate

import (
	"irls/internal/ir"
	"irls/internal/kir"
	"irls/internal/mma"
	"irls/internal/tvm"
)

// The rules for the tir dialect's warp fragments. An array of them is a memref with an item for each.
func init() {
	for name, run := range map[string]func(*frame, *ir.Op){
		"tir.tvm_load_matrix_sync": (*frame).wmmaCopy, "tir.tvm_store_matrix_sync": (*frame).wmmaCopy, "tir.tvm_fill_fragment": (*frame).wmmaFill,
		"tir.tvm_mma_sync": (*frame).wmmaMultiply, "tir.tvm_bmma_sync": (*frame).wmmaMultiply,
	} {
		rules[name], threadBuiltins[name] = rule{run, wall, inLaunch}, true
	}
	typedRules = append(typedRules, func(op *ir.Op) (rule, bool) {
		return rule{(*frame).wmmaArray, passive, inLaunch}, op.Name == "memref.alloca" && len(op.Results) == 1 && tvm.IsFragment(op.Results[0].Type)
	})
	memRefReaders = append(memRefReaders, "tir.tvm_load_matrix_sync")
	memRefWriters = append(memRefWriters, "tir.tvm_store_matrix_sync")
}

func (f *frame) wmmaArray(op *ir.Op) {
	const mostBytes = 32 // of one fragment in one lane
	v, t := op.Out(0), typeOf(op.Out(0))
	fragment, _ := tvm.FragmentOf(t)
	if t.Shape[0] >= mostPrivateBytes/mostBytes {
		refuse(op, "%s is more private memory than a thread can have", t)
	}
	buffer := &kir.Buffer{Name: nameOf(v), Elem: kir.MatrixElem(fragment.Type), Space: kir.Local}
	f.add(&kir.WmmaArray{Origin: f.origin(op), Buffer: buffer, Fragment: fragment, Size: max(t.Shape[0], 1)})
	f.values[v] = value{memref: kir.RowMajor(buffer, fixedSizes(t.Shape))}
}

func (f *frame) fragmentIn(op *ir.Op, array, index string) *kir.Address {
	return f.offsetAddress(op.Input(array), op.Input(index))
}

func (f *frame) wmmaCopy(op *ir.Op) {
	s := &kir.WmmaCopy{
		Origin: f.origin(op), Registers: f.fragmentIn(op, "frag", "i"), Stride: f.scalar(op.Input("stride")),
		Layout: mma.LayoutNamed(op.Text("layout")), Stores: op.Name == "tir.tvm_store_matrix_sync",
	}
	s.Fragment, _ = tvm.FragmentOf(typeOf(op.Input("frag")))
	elem := kir.MatrixElem(s.Fragment.Type)
	if known := f.knownAddress(op.Input("p")); known != nil && s.Fragment.Type.IsPacked() && known.Buffer.Elem == kir.I32 {
		elem = kir.I32
	}
	s.Memory = f.sharedByWarp(op, "p", elem)
	f.add(s)
}

func (f *frame) wmmaFill(op *ir.Op) {
	f.add(&kir.WmmaFill{Origin: f.origin(op), Registers: f.fragmentIn(op, "frag", "i"), Value: f.scalar(op.Input("v"))})
}

func (f *frame) wmmaMultiply(op *ir.Op) {
	at := func(name string) kir.Expr { return f.fragmentIn(op, name, "i"+name) }
	f.add(&kir.WmmaMultiply{Origin: f.origin(op), D: at("d"), A: at("a"), B: at("b"), C: at("c"), BitOp: tvm.BitOp(op.Stmt)})
}
