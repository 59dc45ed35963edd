package translate

import (
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/kir"
	"irls/internal/steering"
	"irls/lower/internal/fusion"
	"irls/lower/internal/schedule"
)

// steeringOf reads what an op's attributes ask of its kernel.
func steeringOf(op *ir.Op) fusion.Steering {
	if len(op.Attrs) == 0 || !steering.Applies(op.Stmt) {
		return fusion.Steering{}
	}
	read := func(attribute *steering.Attribute) (padded [3]int64) {
		if value := op.Attr(attribute.Name); value != nil {
			numbers, ok := attribute.Read(value)
			if !ok {
				refuseAttribute(op, attribute.Name, attribute.Demand())
			}
			copy(padded[:], numbers)
		}
		return padded
	}
	return fusion.Steering{Block: read(steering.Block)[0], Vector: read(steering.Vector)[0], Stages: read(steering.Stages)[0], Tile: read(steering.Tile)}
}

func refuseAttribute(op *ir.Op, name, message string) {
	panic(diag.New(diag.Unsupported, op.Locate(op.AttrSpan(name)), "%s", message))
}

// steered schedules a job, and refuses an attribute that its kernel cannot follow.
func (u *unit) steered(job schedule.Job, launch func(schedule.Job) *kir.Launch) *kir.Launch {
	result, declined := job.Steered(launch)
	if declined != nil {
		refuseAttribute(u.asker(job, declined.Attribute), declined.Attribute, declined.Attribute+" cannot be followed: "+declined.Reason)
	}
	return result
}

// asker returns the op whose attribute a job goes by. A stage knows only its line, which may hold several ops.
func (u *unit) asker(job schedule.Job, attribute string) *ir.Op {
	last := map[int]*ir.Op{}
	for op, line := range u.lines {
		if op.Attr(attribute) != nil && (last[line] == nil || last[line].Offset() < op.Offset()) {
			last[line] = op
		}
	}
	for _, stage := range slices.Backward(job.Group.Steerers()) {
		if op := last[stage.Origin.Line]; op != nil {
			return op
		}
	}
	panic("translate: " + attribute + " was declined, but no op has it")
}
