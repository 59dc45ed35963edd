package translate

import (
	"irls/internal/ir"
	"irls/internal/kir"
	"irls/internal/tvm"
)

// A texture is a view with its three sizes. Its one stride is the pitch, in bytes.

func init() {
	addRules(map[string]rule{
		"tir.texture2d_load":  {(*frame).loadTexel, wall, inLaunch},
		"tir.texture2d_store": {(*frame).storeTexel, wall, inLaunch},
	})
	takesVectors["tir.texture2d_load"], takesVectors["tir.texture2d_store"] = true, true
	typedRules = append(typedRules, func(op *ir.Op) (rule, bool) {
		return rule{(*frame).allocateTexture, passive, onHost}, op.Name == "tir.nd_mem_alloc_with_scope" && tvm.IsImage(op.Results[0].Type)
	})
}

func textureView(buffer *kir.Buffer, pitch, width, height kir.Index) *kir.View {
	return &kir.View{Buffer: buffer, Sizes: []kir.Index{height, width, kir.Fixed(kir.Channels)}, Strides: []kir.Index{pitch}}
}

// textureNumbers returns the pitch, the width and the height, which follow a texture's address in a call.
func textureNumbers(view *kir.View) []kir.Expr {
	return []kir.Expr{view.Strides[0], view.Sizes[1], view.Sizes[0]}
}

func textureParam(name string, t *ir.Type) *kir.Param {
	p := &kir.Param{Kind: kir.MemRefParam, Elem: elemOf(t), Spelling: t.String()}
	number := func(suffix string, stated int64) kir.Index {
		v := &kir.Var{Name: name + suffix, Of: kir.I64, Natural: true}
		if p.Dynamic = append(p.Dynamic, v); stated != ir.Dynamic {
			return kir.Fixed(stated)
		}
		return v.Index()
	}
	p.View = textureView(&kir.Buffer{Name: name, Elem: p.Elem}, number("_pitch", ir.Dynamic), number("_width", t.Shape[1]), number("_height", t.Shape[0]))
	return p
}

func (f *frame) allocateTexture(op *ir.Op) {
	v, sizes := op.Out(0), f.shapeOf(op, "sizes")
	s := &kir.AllocateTexture{
		Origin: f.origin(op), Buffer: &kir.Buffer{Name: nameOf(v), Elem: elemType(v), Provenance: kir.Allocated},
		Pitch: &kir.Var{Name: nameOf(v) + "_pitch", Of: kir.I64, Natural: true}, Width: sizes[1], Height: sizes[0],
	}
	f.add(s)
	f.values[v] = value{memref: textureView(s.Buffer, s.Pitch.Index(), sizes[1], sizes[0])}
}

func (f *frame) copyTexel(op *ir.Op, lanes *vector, store bool) {
	view := f.memory(op.Input("t"))
	f.add(&kir.TexelCopy{
		Origin: f.origin(op), Store: store, Lanes: &kir.Address{Buffer: lanes.array}, Texture: view.Start(),
		Pitch: view.Strides[0], Width: view.Sizes[1], Height: view.Sizes[0], X: f.scalar(op.Input("x")), Y: f.scalar(op.Input("y")),
	})
}

func (f *frame) loadTexel(op *ir.Op) {
	v, channel := op.Out(0), op.Input("ch")
	if channel == nil {
		texel := f.newVector(op, v)
		f.copyTexel(op, texel, false)
		f.defineVector(v, texel)
		return
	}
	texel, wanted := f.newArray(op, nameOf(v)+"_texel", []int64{kir.Channels}, elemType(v)), f.scalar(channel)
	f.copyTexel(op, texel, false)
	if k, fixed := kir.Constant(wanted); fixed {
		f.define(v, texel.lane(int(k&(kir.Channels-1))))
		return
	}
	chosen := texel.lane(kir.Channels - 1) // An index that varies would move the texel out of registers.
	for k := kir.Channels - 2; k >= 0; k-- {
		chosen = kir.Select.Of(kir.Eq.Of(wanted, kir.Int(wanted.Type(), int64(k))), texel.lane(k), chosen)
	}
	f.define(v, chosen)
}

func (f *frame) storeTexel(op *ir.Op) { f.copyTexel(op, f.inArrayOf(op, op.Input("v")), true) }
