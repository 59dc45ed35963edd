package schedule

import (
	"slices"

	"irls/internal/kir"
	"irls/lower/internal/fusion"
)

// misaligned returns nil unless the job runs straight through views that may all start equally far
// past the start of a vector. A few threads then do the elements before the next one, singly.
func misaligned(job Job, width, trips int64) *kir.Kernel {
	operands := slices.Concat(job.Group.Inputs, job.Group.Stores)
	if !job.mayShareAnOffset(operands, width) {
		return nil
	}
	var host kir.Scope
	define := func(name string, natural bool, value kir.Index) kir.Index {
		if n, fixed := value.Constant(); fixed {
			return kir.Fixed(n)
		}
		for _, stmt := range host {
			if let := stmt.(*kir.Let); let.Value.(kir.Index).Equal(value) {
				return let.Var.Index()
			}
		}
		v := &kir.Var{Name: name, Of: kir.I64, Natural: natural}
		host.Add(&kir.Let{Origin: job.origin(), Var: v, Value: value})
		return v.Index()
	}
	count := job.counts()[0]
	head := define("head", true, job.Sizes.Of(operands[0].View.Offset).Scaled(-1).Mod(kir.Fixed(width)))

	b := newBuilder(job, kir.Pointwise, kir.Offset)
	b.kernel.Summary = "The first few threads take the elements before an aligned address, and then each takes whole vectors."
	b.storeHead(head, count)

	// With a name for the offset of each first vector, that is what the launcher tests.
	for _, t := range operands {
		view, aligned := t.View, *t.View
		aligned.Offset = define(t.Name+"_aligned", false, job.Sizes.Of(view.Offset).Plus(head)).Minus(head)
		t.View = &aligned
		defer func() { t.View = view }()
	}
	if b.storeFrom(head, width, trips); slices.ContainsFunc(operands, func(t *fusion.Tensor) bool { return !slices.Contains(b.aligned, t.View.Buffer) }) {
		return nil
	}
	job.Host.Add(host...)
	return b.kernel
}

// mayShareAnOffset reports whether all the operands are dense, alike, and not known to be aligned.
func (j Job) mayShareAnOffset(operands []*fusion.Tensor, width int64) bool {
	for _, t := range operands {
		view, first := j.Sizes.View(t.View), j.Sizes.View(operands[0].View)
		apart, fixed := view.Offset.Minus(first.Offset).Constant()
		switch {
		case !j.Sizes.Count(t).Equal(j.counts()[0]), t.Elem.Bytes() != operands[0].Elem.Bytes():
			return false
		case !slices.EqualFunc(view.Strides, kir.RowMajor(nil, view.Sizes).Strides, kir.Index.Equal):
			return false
		case view.Offset.Mod(kir.Fixed(width)).Is(0), fixed && apart%width != 0:
			return false
		}
	}
	return true
}

func (b *builder) storeHead(head, count kir.Index) {
	thread := kir.ThreadX.Read(kir.I32).Index()
	guard := &kir.If{Origin: b.origin, Kind: kir.Misaligned}
	guard.Cond = kir.All(kir.Eq.Of(kir.BlockX.Read(kir.I32), kir.Int(kir.I32, 0)), kir.Lt.Of(thread, head), kir.Lt.Of(thread, count))
	b.within(&frame{scope: &guard.Then, fence: true}, func() {
		position := b.let(b.coordinate("h", kir.Offset, count), thread).Index()
		var stores kir.Scope // after all the loads, since a result may overwrite an operand
		for _, t := range b.Group.Stores {
			at := kir.Unflatten(position, b.Sizes.All(t.Sizes))
			stores.Add(&kir.Assign{Origin: t.Stage.Origin, Value: b.element(t, at), To: b.place(t, at)})
		}
		b.add(stores...)
	})
	b.add(guard)
}
