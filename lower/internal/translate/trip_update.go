package translate

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/fusion"
	"irls/lower/internal/schedule"
)

// structuredInOrder translates an op that updates memory, as loops in the source's order.
func (f *frame) structuredInOrder(op *ir.Op) {
	n, operands := nestOf(op), make([]*fusion.Tensor, len(op.Uses))
	var results []*fusion.Tensor
	var targets []fusion.Read
	for i, v := range op.Ins() {
		switch {
		case !typeOf(v).IsShaped():
			continue
		case i >= n.inputs && typeOf(v).IsTensor():
			result := op.Out(len(results))
			f.values[result] = f.tensorSlot(op, result, v)
			v = result
		}
		if operands[i] = inMemory(nameOf(v), f.memory(v)); i >= n.inputs {
			results, targets = append(results, inMemory(nameOf(v)+"_new", operands[i].View)), append(targets, n.read(i, operands[i]))
		}
	}
	if len(results) == 0 {
		refuse(op, "an op without outputs cannot be exported")
	}
	f.inOrder(f.stageOf(n, new(fusion.Sizes), func(i int) *fusion.Tensor { return operands[i] }, results), targets...)
}

func (f *frame) copyInOrder(op *ir.Op) {
	from, to := inMemory(nameOf(op.In(0)), f.memory(op.In(0))), inMemory(nameOf(op.In(1)), f.memory(op.In(1)))
	f.sameShape(op, new(fusion.Sizes), from.Sizes, to.Sizes)
	stage := fusion.Pointwise(f.origin(op), fusion.Compute, inMemory(to.Name+"_new", to.View))
	stage.Reads, stage.Body = []fusion.Read{fusion.Aligned(from)}, passThrough
	f.inOrder(stage, fusion.Aligned(to))
}

func (f *frame) inOrder(stage *fusion.Stage, targets ...fusion.Read) {
	job := f.job(&fusion.Group{Stages: []*fusion.Stage{stage}}, new(fusion.Sizes), "")
	code, used := schedule.InOrder(job, targets).Body, map[*kir.Var]bool{}
	for stmt := range code.All() {
		stmt.Parts().Inspect(func(e kir.Expr) {
			if v, ok := e.(*kir.Var); ok {
				used[v] = true
			}
		})
	}
	dropUnused(&code, used) // An output that is only written must not seem to be read.
	f.add(code...)
}

func dropUnused(scope *kir.Scope, used map[*kir.Var]bool) {
	*scope = slices.DeleteFunc(*scope, func(stmt kir.Stmt) bool {
		for _, inner := range kir.Inner(stmt) {
			dropUnused(inner, used)
		}
		let, ok := stmt.(*kir.Let)
		return ok && !used[let.Var]
	})
}
