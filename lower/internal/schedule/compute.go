package schedule

import (
	"slices"
	"strconv"

	"irls/internal/kir"
	"irls/lower/internal/fusion"
	"irls/lower/internal/scalar"
)

// compute returns the results of a stage at a point, with this thread doing all the work.
func (b *builder) compute(stage *fusion.Stage, point []kir.Index) []kir.Expr {
	switch {
	case stage.Kind == fusion.Choose:
		return []kir.Expr{b.choose(stage, point)}
	case stage.Reduces():
		return b.reduceSerially(stage, point)
	}
	return b.body(stage, point, b.inits(stage, point))
}

// inits returns the value before the stage of each output that has one.
func (b *builder) inits(stage *fusion.Stage, point []kir.Index) []kir.Expr {
	values := make([]kir.Expr, len(stage.Outputs))
	for i, output := range stage.Outputs {
		if output.Init != nil {
			values[i] = b.element(output.Init, output.At(point))
		}
	}
	return values
}

func (b *builder) body(stage *fusion.Stage, point []kir.Index, soFar []kir.Expr) []kir.Expr {
	var args []kir.Expr
	for _, read := range stage.Reads {
		args = append(args, b.read(read, point))
	}
	for _, view := range stage.Gathers {
		b.reachAll(view)
	}
	return stage.Body(b.top().scope, b.origin, point, append(args, soFar...))
}

// loops builds a serial nest over some axes, and gives build the point inside it.
func (b *builder) loops(stage *fusion.Stage, axes []int, point []kir.Index, fence bool, build func(point []kir.Index)) {
	extents := b.Sizes.All(stage.Extents)
	if slices.ContainsFunc(axes, func(axis int) bool { return extents[axis].Is(0) }) {
		return
	}
	point = slices.Clone(point)
	inner := &frame{scope: new(kir.Scope), fence: fence}
	for _, axis := range axes {
		if !extents[axis].Is(1) {
			v := b.coordinate("d"+strconv.Itoa(axis), b.counter, extents[axis])
			inner.vars, point[axis] = append(inner.vars, v), v.Index()
			b.reach(extents[axis])
		}
	}
	b.within(inner, func() { build(point) })
	nest := *inner.scope
	for _, v := range slices.Backward(inner.vars) {
		nest = kir.Scope{&kir.For{Origin: b.origin, Var: v, Start: kir.Index{}, Stop: v.Limit, Step: kir.Fixed(1), Body: nest}}
	}
	b.add(nest...)
}

func (b *builder) reduceSerially(stage *fusion.Stage, point []kir.Index) []kir.Expr {
	totals := b.inits(stage, point)
	for i, output := range stage.Outputs {
		if totals[i] == nil {
			totals[i] = scalar.Zero(output.Tensor.Elem)
		}
		if stage.Combiners != nil {
			totals[i] = scalar.Widen(totals[i])
		}
		totals[i] = b.accumulator(output.Tensor, totals[i])
	}
	b.loops(stage, stage.ReducedAxes(), point, false, func(point []kir.Index) { b.accumulate(stage, point, totals) })
	return rounded(stage, totals)
}

func (b *builder) accumulator(t *fusion.Tensor, start kir.Expr) *kir.Var {
	return b.let(&kir.Var{Name: b.totalName(t), Of: start.Type(), Mutable: true}, start)
}

func (b *builder) totalName(t *fusion.Tensor) string {
	if t.Elem.IsNarrowFloat() {
		return t.Name + "_wide"
	}
	return b.valueOf(t).Name
}

// accumulate folds one point into the totals.
func (b *builder) accumulate(stage *fusion.Stage, point []kir.Index, totals []kir.Expr) {
	values := b.body(stage, point, rounded(stage, totals))
	for i := range values {
		if stage.Combiners != nil {
			values[i] = stage.Combiners[i].Of(totals[i], scalar.Widen(values[i]))
		} else { // A value may be another total, which is about to change.
			values[i] = b.let(&kir.Var{Name: "next", Of: values[i].Type(), Temporary: true}, values[i])
		}
	}
	for i, value := range values {
		b.assign(totals[i], kir.Convert.To(totals[i].Type(), value))
	}
}

// rounded converts totals to the types of the results.
func rounded(stage *fusion.Stage, totals []kir.Expr) []kir.Expr {
	values := make([]kir.Expr, len(totals))
	for i, output := range stage.Outputs {
		values[i] = kir.Convert.To(output.Tensor.Elem, totals[i])
	}
	return values
}

func (b *builder) choose(stage *fusion.Stage, point []kir.Index) kir.Expr {
	t := stage.Outputs[0].Tensor
	result := b.let(&kir.Var{Name: b.valueOf(t).Name, Of: t.Elem, Mutable: true}, nil)
	b.chooseAmong(stage, stage.Reads, point, result)
	return result
}

func (b *builder) chooseAmong(stage *fusion.Stage, reads []fusion.Read, point []kir.Index, result *kir.Var) {
	if len(reads) == 0 {
		b.assign(result, stage.Body(b.top().scope, b.origin, point, nil)[0])
		return
	}
	var holds kir.Expr = kir.True
	if when := reads[0].When; when != nil {
		holds = when(point)
	}
	take := func() { b.assign(result, b.read(reads[0], point)) }
	pass := func() { b.chooseAmong(stage, reads[1:], point, result) }
	switch {
	case kir.Is(holds, kir.True):
		take()
	case kir.Is(holds, kir.False):
		pass()
	default:
		branch := &kir.If{Origin: b.origin, Kind: kir.Shift, Cond: holds}
		b.within(&frame{scope: &branch.Then, fence: true}, take)
		b.within(&frame{scope: &branch.Else, fence: true}, pass)
		if len(reads) == 1 {
			branch.Otherwise = kir.Padding
		}
		b.add(branch)
	}
}
