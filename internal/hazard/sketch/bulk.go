package sketch

import (
	"slices"

	"irls/internal/hazard/probe"
	"irls/internal/ir"
	"irls/internal/kir"
	"irls/internal/structured"
)

// whole touches all the elements of a memref.
func (f *frame) whole(op *ir.Op, kind probe.Kind, v *ir.Value) {
	if f.followed(f.memory(v)) == nil {
		return
	}
	sizes := f.memory(v).Sizes
	s := f.box(op, kind, v, make([]kir.Index, len(sizes)), sizes)
	if s.Limits, s.Whole = nil, true; f.kernel != nil && f.caller == nil && kind == probe.Write {
		s.Alike = f.kernel.agreement.onAll(op.Uses)
	}
	f.touch(s)
}

func (f *frame) copy(op *ir.Op, from, to *ir.Value) {
	if source, target := f.memory(from).Sizes, f.memory(to).Sizes; len(source) == len(target) {
		for dim := range source {
			format := "it copies %d elements of " + quoted(from) + " along a dimension in which " + quoted(to) + " has %d"
			f.match(op, probe.Match{Have: source[dim], Want: target[dim], Format: format})
		}
	}
	f.whole(op, probe.Read, from)
	f.whole(op, probe.Write, to)
}

// unlisted sketches a valid op that has no rule of its own.
func (f *frame) unlisted(op *ir.Op) {
	if !structured.Is(op.Stmt) {
		if !op.Has(ir.Pure) {
			f.use(op, op.Ins()...)
		}
		f.opaque(op, false)
		return
	}
	inputs, _ := structured.Operands(op.Stmt)
	maps, accumulates := structured.IndexingMaps(op.Stmt), slices.Contains(structured.Reduces(op.Stmt), true)
	var args []ir.Value
	if len(op.Regions) > 0 && op.Regions[0].Entry() != nil && !op.Regions[0].Body.Span.Empty() {
		args = op.Regions[0].Entry().Args()
		if f.kernel != nil || holdsMemory(op.Bodies[0]) {
			f.branch(unknown(), func() { f.region(op.Regions[0], f.escape) }, nil)
		}
	}
	for _, kind := range []probe.Kind{probe.Read, probe.Write} {
		for i, v := range op.Ins() {
			reads := len(args) == 0 && (i < len(inputs) || accumulates) || i < len(args) && isUsed(&args[i])
			switch {
			case !v.Type().IsMemRef() || kind == probe.Write && i < len(inputs):
			case kind == probe.Read && !reads:
				f.use(op, v)
			case i < len(maps) && maps[i].IsProjectedPermutation(false):
				f.whole(op, kind, v)
			default:
				f.touch(f.vague(op, kind, v))
			}
		}
	}
	f.sizeLikeOutputs(op)
}

func isUsed(v *ir.Value) bool {
	for range v.Uses() {
		return true
	}
	return false
}
