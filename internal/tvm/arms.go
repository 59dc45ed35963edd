package tvm

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/opdef"
)

// Arm is the code that only one operand of a tir.if_then_else needs, and that runs only if that is chosen.
type Arm struct {
	Choice *ir.Op
	Ops    []*ir.Op // in order, without those in the arms of another choice among them
	depth  int      // 1 for the arm of a choice that is in no arm
	outer  *Arm
	root   *ir.Op // the outermost choice, where all that moves runs
}

// Arms says where the ops of one block run.
type Arms struct {
	Of    map[*ir.Op]*[2]Arm // for each choice
	In    map[*ir.Op]*Arm    // for each op that moves
	Stuck map[*ir.Op]Stuck   // for a choice, the last load that a write keeps out of its arms
	// TooDeep holds the choices in which others lie more than [MostNested] deep.
	TooDeep map[*ir.Op]bool
}

// Stuck is a load, and the first op after it that may change what it reads.
type Stuck struct{ Load, Write *ir.Op }

const choice = "tir.if_then_else"

// ArmsIn finds the arms of a block. It is nil if the block holds no choice.
func ArmsIn(r *opdef.Review, block *ir.Block) *Arms {
	type key struct{}
	lastChoices := opdef.Remember(r, key{}, func() map[*ir.Block]*ir.Op {
		last := map[*ir.Block]*ir.Op{}
		for op := range r.Listed(choice) {
			if other := last[op.Block]; r.Valid(op) && (other == nil || other.Index < op.Index) {
				last[op.Block] = op
			}
		}
		return last
	})
	last := lastChoices[block]
	if last == nil {
		return nil
	}
	type blockKey struct{ *ir.Block }
	return opdef.Remember(r, blockKey{block}, func() *Arms { return findArms(r, block.Ops()[:last.Index-block.Label.Index]) })
}

// A reading is a choice whose arms read some storage. It can no more move past a write than they can.
type reading struct {
	choice *ir.Op
	kind   storage
}

// findArms first finds the arms as if nothing wrote, to learn which choices read.
func findArms(r *opdef.Review, ops []*ir.Op) *Arms {
	reads := map[reading]bool{}
	placeAll(r, ops, func(_ *Arms, op *ir.Op, arm *Arm, kind storage, write *ir.Op) bool {
		for ; arm != nil && kind.isReadBy(r, op) && (write == nil || write.Index > arm.Choice.Index); arm = arm.outer {
			reads[reading{arm.Choice, kind}] = true
		}
		return true
	})
	return placeAll(r, ops, func(arms *Arms, op *ir.Op, arm *Arm, kind storage, write *ir.Op) bool {
		if write == nil || write.Index > arm.root.Index || !kind.isReadBy(r, op) && !reads[reading{op, kind}] {
			return true
		}
		if _, known := arms.Stuck[arm.Choice]; !known {
			arms.Stuck[arm.Choice] = Stuck{op, write}
		}
		return false
	})
}

// placeAll goes backwards, so that the users of an op have their places before it. MayJoin says
// whether an op can go into an arm, given the next op that writes some storage.
func placeAll(r *opdef.Review, ops []*ir.Op, mayJoin func(_ *Arms, op *ir.Op, arm *Arm, kind storage, write *ir.Op) bool) *Arms {
	arms := &Arms{Of: map[*ir.Op]*[2]Arm{}, In: map[*ir.Op]*Arm{}, Stuck: map[*ir.Op]Stuck{}, TooDeep: map[*ir.Op]bool{}}
	var nextWrite [storages]*ir.Op
	for _, op := range slices.Backward(ops) {
		if r.Valid(op) && canMove(r, op) {
			arm := arms.sharedByUsers(op)
			for kind := range storages {
				if arm != nil && !mayJoin(arms, op, arm, kind, nextWrite[kind]) {
					arm = nil
				}
			}
			arms.place(op, arm)
		}
		for kind := range storages {
			if kind.isWrittenBy(r, op) {
				nextWrite[kind] = op
			}
		}
	}
	for _, pair := range arms.Of {
		slices.Reverse(pair[0].Ops)
		slices.Reverse(pair[1].Ops)
	}
	return arms
}

// place puts op into an arm, unless that is nil.
func (a *Arms) place(op *ir.Op, arm *Arm) {
	if arm != nil {
		a.In[op], arm.Ops = arm, append(arm.Ops, op)
	}
	if op.Name == choice {
		own := Arm{Choice: op, depth: 1, root: op}
		if arm != nil {
			own.depth, own.outer, own.root = arm.depth+1, arm, arm.root
		}
		if a.Of[op] = &[2]Arm{own, own}; own.depth > MostNested {
			a.TooDeep[own.root] = true
		}
	}
}

// MostNested is how deep in other arms an arm can lie and still be exported.
const MostNested = 100

// sharedByUsers returns the innermost arm that holds all uses of op's results, or nil.
func (a *Arms) sharedByUsers(op *ir.Op) (shared *Arm) {
	for i := range op.Values {
		for use := range op.Out(i).Uses() {
			arm := a.In[use.Op]
			if pair := a.Of[use.Op]; pair != nil && use.Index > 0 {
				arm = &pair[use.Index-1]
			}
			if arm == nil || arm.depth > MostNested {
				return nil
			}
			for shared != nil && arm != shared {
				if arm.depth < shared.depth {
					arm, shared = shared, arm
				}
				if arm = arm.outer; arm == nil {
					return nil
				}
			}
			shared = arm
		}
	}
	return shared
}

// HasPlainArms is a quick test, which looks only near a choice, that its arms are small and that no write
// keeps a load out of them.
func HasPlainArms(r *opdef.Review, op *ir.Op) bool {
	const near = 32
	served, firstLoad := append(make([]*ir.Op, 0, near), op), op.Index
	for i := 0; i < len(served); i++ {
		for _, use := range served[i].Uses {
			if use.Value == nil || use.Value.Op.Block != op.Block || slices.Contains(served, use.Value.Op) || !servesOnly(r, use.Value.Op, served) {
				continue
			}
			def := use.Value.Op
			if served = append(served, def); len(served) == near {
				return false
			}
			if memory.isReadBy(r, def) || tensors.isReadBy(r, def) {
				firstLoad = min(firstLoad, def.Index)
			}
		}
	}
	return op.Index-firstLoad <= near && !slices.ContainsFunc(op.Parent.Ops[firstLoad:op.Index], func(between *ir.Op) bool {
		return len(between.Regions) > 0 || memory.isWrittenBy(r, between) || tensors.isWrittenBy(r, between)
	})
}

// servesOnly reports whether op could move, and has no users but some.
func servesOnly(r *opdef.Review, op *ir.Op, users []*ir.Op) bool {
	if !canMove(r, op) {
		return false
	}
	for i := range op.Values {
		for use := range op.Out(i).Uses() {
			if !slices.Contains(users, use.Op) {
				return false
			}
		}
	}
	return true
}
