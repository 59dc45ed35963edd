package schedule

import (
	"cmp"
	"slices"

	"irls/internal/kir"
	"irls/lower/internal/fusion"
)

// LaunchInPlace is [Launch] for a job whose one stage works on memrefs, which may overlap.
// If they do in a way that could change the result, the stage runs in order.
func LaunchInPlace(job Job, targets []fusion.Read) *kir.Launch {
	launch := Launch(job)
	independent := condition("independent", independence(job, targets)...)
	if launch == nil || independent == nil {
		return launch
	}
	if kir.Is(independent.Test, kir.False) {
		launch.Kernels = nil
	} else {
		job.Name += "_in_order"
	}
	for _, k := range launch.Kernels {
		for i := range k.Variants {
			k.Variants[i].When = append([]*kir.Condition{independent}, k.Variants[i].When...)
		}
	}
	launch.Kernels = append(launch.Kernels, InOrder(job, targets))
	return launch
}

// independence returns tests that no point of the stage writes what another reads or writes.
func independence(job Job, targets []fusion.Read) []kir.Expr {
	stage := job.Group.Stages[0]
	point := make([]kir.Index, len(stage.Extents))
	for i, extent := range stage.Extents {
		if !extent.Is(1) {
			point[i] = (&kir.Var{Of: kir.I64}).Index()
		}
	}
	viewOf := func(r fusion.Read) *kir.View { return job.Sizes.View(r.Tensor.View) }

	var tests []kir.Expr
	for _, read := range stage.Reads {
		tests = append(tests, runsForwards(viewOf(read)))
	}
	for _, view := range stage.Gathers {
		tests = append(tests, runsForwards(view))
	}
	for i, target := range targets {
		// A thread stores the same position of each output. Where those are different points,
		// it would read what another thread writes.
		if !slices.Equal(stage.Outputs[i].Axes, stage.Outputs[0].Axes) {
			return []kir.Expr{kir.False}
		}
		written := viewOf(target)
		tests = append(tests, runsForwards(written), hasDistinctElements(written))
		for _, other := range targets[:i] {
			tests = append(tests, disjoint(written, viewOf(other)))
		}
		for _, view := range stage.Gathers {
			tests = append(tests, disjoint(written, view))
		}
		for _, read := range stage.Reads {
			test := disjoint(written, viewOf(read))
			// The thread that overwrites an element is then the only one to read it, and does so first.
			if !stage.Reduces() && slices.EqualFunc(read.At(point), target.At(point), kir.Index.Equal) {
				test = kir.Any(test, identical(written, viewOf(read)))
			}
			tests = append(tests, test)
		}
	}
	return tests
}

func runsForwards(v *kir.View) kir.Expr {
	var tests []kir.Expr
	for _, stride := range v.Strides {
		if !stride.IsNatural() {
			tests = append(tests, kir.Compare(kir.Le, kir.Index{}, stride))
		}
	}
	return kir.All(tests...)
}

func disjoint(a, b *kir.View) kir.Expr {
	x, y := a.Buffer, b.Buffer
	switch {
	case x == y:
		return kir.Any(kir.Compare(kir.Le, a.Offset.Plus(a.Span()), b.Offset), kir.Compare(kir.Le, b.Offset.Plus(b.Span()), a.Offset))
	case x.IsApartFrom(y):
		return kir.True
	}
	return kir.Disjoint.Of(a.Start(), a.Span(), b.Start(), b.Span())
}

func identical(a, b *kir.View) kir.Expr {
	if a.Buffer.Elem != b.Buffer.Elem {
		return kir.False
	}
	tests := []kir.Expr{kir.Eq.Of(a.Start(), b.Start())}
	if a.Buffer == b.Buffer {
		tests[0] = kir.Compare(kir.Eq, a.Offset, b.Offset)
	}
	for i := range a.Strides {
		tests = append(tests, kir.Compare(kir.Eq, a.Strides[i], b.Strides[i]))
	}
	return kir.All(tests...)
}

// hasDistinctElements tests that of any two axes, one steps over all that the other covers.
func hasDistinctElements(v *kir.View) kir.Expr {
	var axes []int
	for i, size := range v.Sizes {
		if !size.Is(1) {
			axes = append(axes, i)
		}
	}
	if slices.EqualFunc(v.Strides, kir.RowMajor(nil, v.Sizes).Strides, kir.Index.Equal) || fixedAndNested(v, axes) {
		return kir.True
	}
	stepsOver := func(outer, inner int) kir.Expr {
		return atMost(v.Strides[inner].Times(v.Sizes[inner]), v.Strides[outer])
	}
	var tests []kir.Expr
	for n, i := range axes {
		tests = append(tests, kir.Compare(kir.Lt, kir.Index{}, v.Strides[i]))
		for _, j := range axes[:n] {
			tests = append(tests, kir.Any(stepsOver(j, i), stepsOver(i, j)))
		}
	}
	return kir.All(tests...)
}

func atMost(a, b kir.Index) kir.Expr {
	if b.Minus(a).IsNatural() {
		return kir.True
	}
	return kir.Compare(kir.Le, a, b)
}

// fixedAndNested is the exact form of that test, for a static view.
func fixedAndNested(v *kir.View, axes []int) bool {
	type axis struct{ size, stride int64 }
	var sorted []axis
	for _, i := range axes {
		size, fixedSize := v.Sizes[i].Constant()
		stride, fixedStride := v.Strides[i].Constant()
		if !fixedSize || !fixedStride {
			return false
		}
		sorted = append(sorted, axis{size, stride})
	}
	slices.SortFunc(sorted, func(a, b axis) int { return cmp.Compare(a.stride, b.stride) })
	covered := int64(1)
	for _, a := range sorted {
		if a.stride < covered {
			return false
		}
		covered += (a.size - 1) * a.stride
	}
	return true
}
