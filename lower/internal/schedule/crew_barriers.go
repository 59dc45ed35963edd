package schedule

import (
	"slices"

	"irls/internal/kir"
	"irls/lower/internal/depend"
)

// A barrierPlan puts barriers between the statements of a crew that may touch one element from two threads.
type barrierPlan struct {
	*crew
	nest    *depend.Nest
	barrier func(at kir.Origin, hazard kir.Hazard, buffer string) kir.Stmt
}

// place returns the statements of a scope that no barrier follows, along with those pending before it.
func (p barrierPlan) place(scope *kir.Scope, pending []kir.Stmt) []kir.Stmt {
	var placed kir.Scope
	for _, stmt := range *scope {
		steps := p.steps(stmt)
		if barrier := p.between(pending, steps); barrier != nil {
			placed.Add(barrier)
			pending = nil
		}
		placed.Add(stmt)
		if p.tasks[stmt] == nil && p.nest.Writes(stmt) {
			steps = p.placeInside(stmt, steps)
		}
		pending = slices.Concat(pending, steps)
	}
	*scope = placed
	return pending
}

func (p barrierPlan) placeInside(stmt kir.Stmt, steps []kir.Stmt) (pending []kir.Stmt) {
	var head []kir.Stmt
	var body *kir.Scope
	switch s := stmt.(type) {
	case *kir.If:
		return slices.Concat(p.place(&s.Then, nil), p.place(&s.Else, nil))
	case *kir.While:
		head, body = p.place(&s.Head, nil), &s.Body
	case *kir.For:
		body = &s.Body
		defer func() { s.Rolled = s.Rolled || !s.Unroll && len(pending) < len(steps) }() // It has a barrier.
	}
	pending = p.place(body, head)
	if barrier := p.between(pending, steps); barrier != nil {
		body.Add(barrier)
		return head
	}
	return slices.Concat(head, pending)
}

// steps returns the tasks in a statement, and the statements with which all the threads read memory.
func (p barrierPlan) steps(stmt kir.Stmt) (steps []kir.Stmt) {
	switch {
	case !p.nest.Touches(stmt):
	case p.tasks[stmt] != nil || !p.nest.Writes(stmt):
		steps = append(steps, stmt)
	default:
		for _, scope := range kir.Inner(stmt) {
			for _, inner := range *scope {
				steps = append(steps, p.steps(inner)...)
			}
		}
	}
	return steps
}

// between returns the barrier that must part some steps from later ones, or nil.
func (p barrierPlan) between(earlier, later []kir.Stmt) kir.Stmt {
	for _, b := range later {
		for _, a := range earlier {
			first, second := p.tasks[a], p.tasks[b]
			if first != nil && second != nil && first.band == nil && second.band == nil {
				continue
			}
			x, y, at := first.owningLoop(), second.owningLoop(), b.From().With(a.From().Line)
			if buffer := p.nest.Overwrites(a, b, x, y); buffer != nil {
				return p.barrier(at, kir.ReadAfterWrite, buffer.Name)
			}
			if buffer := p.nest.Overwrites(b, a, y, x); buffer != nil {
				return p.barrier(at, kir.WriteAfterRead, buffer.Name)
			}
		}
	}
	return nil
}

// owningLoop returns the loop whose trip number alone says which thread does a part of a task, or nil.
func (t *task) owningLoop() *kir.For {
	if t == nil || t.band == nil {
		return nil
	}
	axes := slices.DeleteFunc(slices.Clone(t.band.axes), bandAxis.isSingle)
	if _, fixed := kir.Constant(axes[0].loop.Step); len(axes) > 1 || !fixed {
		return nil
	}
	return axes[0].loop
}
