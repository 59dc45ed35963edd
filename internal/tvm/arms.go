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
	Depth  int      // 1 for the arm of a choice that is in no arm
	outer  *Arm
	runsAt int32 // the position of the outermost choice
}

// Arms says where the ops of one block run.
type Arms struct {
	Of    map[*ir.Op]*[2]Arm // for each choice
	In    map[*ir.Op]*Arm    // for each op that moves
	Stuck map[*ir.Op]Stuck   // for a choice, the last load that a write keeps out of its arms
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

// findArms goes backwards, so that the users of an op have their places before it.
func findArms(program ir.Program, ops []*ir.Op) *Arms {
	arms := &Arms{Of: map[*ir.Op]*[2]Arm{}, In: map[*ir.Op]*Arm{}, Stuck: map[*ir.Op]Stuck{}}
	reads := readers(ops)
	var nextWrite [storages]*ir.Op
	for i, op := range slices.Backward(ops) {
		if program.Valid(op) && canMove(op) {
			arms.place(op, reads[i], nextWrite)
		}
		for kind := range storages {
			if kind.isWrittenBy(op) {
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

func (a *Arms) place(op *ir.Op, reads [storages]bool, nextWrite [storages]*ir.Op) {
	arm := a.sharedByUsers(op)
	for kind, write := range nextWrite {
		if arm != nil && reads[kind] && write != nil && write.Index < arm.runsAt {
			if _, known := a.Stuck[arm.Choice]; !known {
				a.Stuck[arm.Choice] = Stuck{op, write}
			}
			arm = nil
		}
	}
	if arm != nil {
		a.In[op], arm.Ops = arm, append(arm.Ops, op)
	}
	if op.Name == choice {
		own := Arm{Choice: op, Depth: 1, runsAt: op.Index}
		if arm != nil {
			own.Depth, own.outer, own.runsAt = arm.Depth+1, arm, arm.runsAt
		}
		a.Of[op] = &[2]Arm{own, own}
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
			if arm == nil || arm.Depth > MostNested {
				return nil
			}
			for shared != nil && arm != shared {
				if arm.Depth < shared.Depth {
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

// A storage is a kind of state that an op may read.
type storage int

const (
	memory  storage = iota
	tensors         // A new tensor may take over the memory of one that is no longer needed.
	storages
)

func canMove(op *ir.Op) bool {
	return op.Kind == ir.OpStmt && len(op.Regions) == 0 && !op.Has(ir.Allocates) && !memory.isWrittenBy(op) && !tensors.isWrittenBy(op)
}

func (s storage) isWrittenBy(op *ir.Op) bool {
	for inner := range op.Walk() {
		switch {
		case inner.Kind != ir.OpStmt || inner.Has(ir.Terminator) || inner.Name == "vector.print" || inner.Name == "gpu.printf":
		case s == tensors:
			if slices.ContainsFunc(inner.Results, func(r ir.Result) bool { return r.Type.IsTensor() }) {
				return true
			}
		case inner.Has(ir.WritesMemory|ir.Frees) || !inner.Has(ir.Pure|ir.ReadsMemory|ir.Allocates):
			return true
		}
	}
	return false
}

func (s storage) isReadBy(op *ir.Op) bool {
	takes := func(test func(*ir.Type) bool) bool {
		return slices.ContainsFunc(op.Operands, func(o ir.Operand) bool { return test(o.Type) })
	}
	if s == tensors {
		return op.Name != "tensor.dim" && takes((*ir.Type).IsTensor)
	}
	return op.Has(ir.ReadsMemory) || op.Name == "tir.call_pure_extern" && takes(func(t *ir.Type) bool { return t == Handle || t.IsMemRef() })
}

// readers says what each op reads. A choice also reads what its arms may, since they move with it.
func readers(ops []*ir.Op) [][storages]bool {
	reads, first := make([][storages]bool, len(ops)), ops[0].Index
	for kind := range storages {
		loaded, since := make([]bool, len(ops)), first // whether a load since the last write leads to each op
		for i, op := range ops {
			reads[i][kind] = kind.isReadBy(op)
			loaded[i] = reads[i][kind] || slices.ContainsFunc(op.Uses, func(use ir.Use) bool {
				v := use.Value
				return (op.Name != choice || use.Index > 0) && v != nil && v.Op.Block == op.Block && since <= v.Op.Index && v.Op.Index < op.Index && loaded[v.Op.Index-first]
			})
			if op.Name == choice {
				reads[i][kind] = loaded[i]
			} else if kind.isWrittenBy(op) {
				since = op.Index + 1
			}
		}
	}
	return reads
}
