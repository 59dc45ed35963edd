// Package schedule turns a group of fused stages into kernels. Each family is a file, and builds
// its final loop nest directly: it says which positions a thread visits, and asks the [builder]
// for the elements there. Invariants:
//   - Every Global access is guarded; a later pass removes the guards that cannot fail.
//   - No collective lies under a condition that its threads could disagree on.
//   - The last variant of a launch has no condition on shape, alignment or overlap.
//   - Every size and threshold comes from [Tuning] or a table beside it.
//   - Nothing here knows MLIR or C++.
package schedule

import (
	"irls/internal/kir"
	"irls/lower/internal/fusion"
)

// Job is one kernel's worth of work.
type Job struct {
	Name   string
	Group  *fusion.Group // all that it reads and stores has a view
	Sizes  *fusion.Sizes
	Target Target
	// Host takes what must run just before the launch: the kernels' scratch memory, and numbers that they need.
	Host *kir.Scope
}

// Launch returns the launch that does a job, or nil if all its results are empty.
func Launch(job Job) *kir.Launch {
	if len(job.counts()) == 0 {
		return nil
	}
	var kernels []*kir.Kernel
	for _, family := range []func(Job) []*kir.Kernel{matmulKernels, reductionKernels, pointwiseKernels} {
		if kernels = family(job); kernels != nil {
			break
		}
	}
	return &kir.Launch{Origin: job.origin(), Kernels: kernels, Cuts: job.Group.Cuts}
}

func (j Job) origin() kir.Origin {
	stages := j.Group.Stages
	origin := stages[len(stages)-1].Origin
	for _, stage := range stages {
		origin = origin.With(stage.Origin.Line)
	}
	return origin
}

// counts returns the different numbers of elements among the results, zero aside.
func (j Job) counts() []kir.Index {
	var counts []kir.Index
	for _, t := range j.Group.Stores {
		if count := j.Sizes.Count(t); !count.Is(0) {
			counts = appendNew(counts, count)
		}
	}
	return counts
}

// vectorWidth returns how many of the widest elements that the job moves fill a vector.
func (j Job) vectorWidth() int64 {
	widest := int64(1)
	for _, tensors := range [][]*fusion.Tensor{j.Group.Inputs, j.Group.Stores} {
		for _, t := range tensors {
			widest = max(widest, t.Elem.Bytes())
		}
	}
	width := kir.MaxVectorBytes / widest
	if asked := j.steering().Vector; asked > width {
		decline("irls.vector", "one access holds at most %d of the kernel's widest elements", width)
	} else if asked > 0 {
		return asked
	}
	return width
}

func appendNew(list []kir.Index, x kir.Index) []kir.Index {
	for _, other := range list {
		if other.Equal(x) {
			return list
		}
	}
	return append(list, x)
}

func ceilDiv(a, b int64) int64 { return (a + b - 1) / b }
