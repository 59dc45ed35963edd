package schedule

import (
	"fmt"

	"irls/internal/kir"
	"irls/lower/internal/fusion"
)

// steering returns what the source asks of the job's kernel. Of two stages that ask, the later one wins.
func (j Job) steering() fusion.Steering {
	var all fusion.Steering
	for _, stage := range j.Group.Steerers() {
		all = all.Then(stage.Steering)
	}
	return all
}

// Declined says that a kernel cannot be what one of the source's attributes asks for.
// It travels to [Job.Steered] as a panic.
type Declined struct {
	Attribute string // such as "irls.tile"
	Reason    string // follows "irls.tile cannot be followed: "
}

func decline(attribute, format string, args ...any) {
	panic(Declined{attribute, fmt.Sprintf(format, args...)})
}

// Steered returns what schedule makes of the job, or else the attribute that it cannot follow.
func (j Job) Steered(schedule func(Job) *kir.Launch) (launch *kir.Launch, declined *Declined) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case Declined:
			launch, declined = nil, &r
		default:
			panic(r)
		}
	}()
	if launch = schedule(j); launch != nil {
		declineIgnored(j.steering(), launch.Kernels[0])
	}
	return launch, nil
}

// declineIgnored looks at the first choice of a launch, so that no family can pass over an attribute in silence.
func declineIgnored(asked fusion.Steering, k *kir.Kernel) {
	isMatmul := k.Family == Matmul
	switch threads, _ := kir.Product(k.Block[:]).Replace(k.Bindings(k.Variants[0])).Constant(); {
	case asked.Tile != [3]int64{} && !isMatmul:
		decline("irls.tile", "the kernel is %s, and only a matmul has a tile", k.Family)
	case asked.Stages != 0 && !isMatmul:
		decline("irls.stages", "the kernel is %s, and only a matmul has stages", k.Family)
	case asked.Block != 0 && asked.Block != threads:
		decline("irls.block", "this %s kernel needs a block of %d", k.Family, threads)
	}
}
