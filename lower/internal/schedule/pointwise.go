package schedule

import (
	"cmp"
	"slices"

	"irls/internal/kir"
	"irls/lower/internal/fusion"
)

// pointwiseKernels can schedule any group.
func pointwiseKernels(job Job) []*kir.Kernel {
	tiled := transpose(job)
	if tiled == nil {
		return []*kir.Kernel{withFastDivisions(job, pointwise(job))}
	}
	kernels := []*kir.Kernel{withFastDivisions(job, tiled)}
	if len(tiled.Variants[len(tiled.Variants)-1].When) > 0 {
		job.Name += "_thin"
		kernels = append(kernels, withFastDivisions(job, pointwise(job)))
	}
	return kernels
}

// pointwise gives each thread a few elements of the flattened results, and has it do any
// reductions for them by itself.
func pointwise(job Job) *kir.Kernel {
	reduces := slices.ContainsFunc(job.Group.Stages, (*fusion.Stage).Reduces)
	width := job.vectorWidth()
	wide := func(count kir.Index) bool { return !count.Below(kir.Fixed(width)) }
	if !reduces && width > 1 && slices.ContainsFunc(job.counts(), wide) {
		trips := int64(1)
		if job.fullSizeInputs() <= 1 {
			trips = Tuning.PointwiseVectors
		}
		if kernel := misaligned(job, width, trips); kernel != nil {
			return kernel
		}
		if b := buildPointwise(job, width, trips); len(b.aligned) > 0 {
			b.kernel.Summary = "Each thread takes whole vectors of the flattened result."
			return b.kernel
		}
	}
	if reduces {
		b := buildPointwise(job, 1, 1)
		b.kernel.Summary = "Each thread computes one element of the result, with its own loop for the reduction."
		return b.kernel
	}
	b := buildPointwise(job, 1, Tuning.PointwiseScalars)
	b.kernel.Summary = "Each thread takes single elements of the flattened result."
	return b.kernel
}

func (j Job) fullSizeInputs() int {
	n := 0
	for _, t := range j.Group.Inputs {
		if slices.ContainsFunc(j.counts(), j.Sizes.Count(t).Equal) {
			n++
		}
	}
	return n
}

// coverage returns a number of positions that is enough for each of the results.
// Where it cannot tell which is the largest, it takes their sum.
func coverage(counts []kir.Index) kir.Index {
	most := counts[0]
	for _, count := range counts[1:] {
		switch {
		case count.Minus(most).IsNatural():
			most = count
		case !most.Minus(count).IsNatural():
			most = most.Plus(count)
		}
	}
	return most
}

func buildPointwise(job Job, width, trips int64) *builder {
	b := newBuilder(job, kir.Pointwise, kir.Offset)
	b.storeFrom(kir.Index{}, width, trips)
	return b
}

func (j Job) blockThreads() int64 { return cmp.Or(j.steering().Block, Tuning.BlockThreads) }

// storeFrom completes a pointwise kernel, whose threads share the results from a position on.
func (b *builder) storeFrom(first kir.Index, width, trips int64) {
	b.useVectors(width)
	positions, threads := coverage(b.counts()), b.blockThreads()
	b.reach(positions)
	if n, ok := positions.Constant(); ok && n < b.Target.Multiprocessors*threads*width*trips {
		trips = 1 // Spreading the work over the whole GPU comes first.
	}
	step := b.lanes.Scaled(threads)
	tile := step.Scaled(trips)
	b.kernel.Grid[0], b.kernel.Block[0] = positions.CeilOver(tile), kir.Fixed(threads)

	start := kir.BlockX.Read(kir.Offset).Index().Times(tile).Plus(kir.ThreadX.Read(kir.I32).Index().Times(b.lanes))
	if trips > 1 {
		start = b.let(b.coordinate("start", kir.Offset, kir.Index{}), start).Index()
	}
	for _, count := range b.counts() {
		course := b.newCourse("i", kir.Offset, count, start, step, kir.Fixed(trips))
		course.count = count.Minus(first)
		b.sweep(course, true, func(s *sweep) {
			for _, t := range b.Group.Stores {
				if b.Sizes.Count(t).Equal(count) {
					s.store(t, s.position.Index().Plus(first))
				}
			}
		})
	}
	b.placeSweeps(nil)
	b.kernel.Variants = b.pointwiseVariants()
}

// pointwiseVariants lists, best first: vectors with 32-bit offsets, single elements with
// 32-bit offsets, and single elements with 64-bit offsets. Static facts prune the list.
func (b *builder) pointwiseVariants() []kir.Variant {
	narrow, offset := b.narrowTest(), kir.I32
	if kir.Is(narrow, kir.False) {
		narrow, offset = kir.True, kir.I64
	}
	small := condition("fits_32_bits", narrow)
	var variants []kir.Variant
	var lanes []int64
	if b.width > 1 {
		lanes = []int64{b.width}
		if vectorize := b.vectorCondition(); vectorize != nil {
			variants = append(variants, kir.Variant{Values: lanes, Offset: offset, When: when(vectorize, small)})
			lanes = []int64{1}
		}
	}
	variants = append(variants, kir.Variant{Values: lanes, Offset: offset, When: when(small)})
	if small != nil {
		variants = append(variants, kir.Variant{Values: lanes, Offset: kir.I64})
	}
	return variants
}
