package translate

import (
	"irls/internal/ir"
	"irls/internal/kir"
	"irls/internal/tvm"
)

func init() { addRules(map[string]rule{"tir.lookup_param": {(*frame).lookupParam, passive, onHost}}) }

// lookupParam cannot tell who will follow the address, so it gives memory that host and device both can touch.
func (f *frame) lookupParam(op *ir.Op) {
	global := f.globalNamed(op, ir.SymbolRef{op.Text("name")})
	view := f.globalView(op, global)
	if buffer := view.Buffer; global.Attr("initial_value") == nil {
		buffer.Static.Symbol, buffer.Static.Constant = tvm.ParameterPrefix+global.Symbol(), false
		buffer.Borrowed, buffer.Unique, buffer.Provenance, buffer.Alignment = true, false, kir.Unknown, 0
	} else {
		buffer.Static.Unified = true
	}
	if v := op.Out(0); isHandle(typeOf(v)) {
		f.defineHandle(v, view.Start())
	} else {
		f.values[v] = value{memref: view}
	}
}
