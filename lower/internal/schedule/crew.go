package schedule

import (
	"slices"

	"irls/internal/kir"
	"irls/lower/internal/depend"
)

// A crew is threads that run some code together: a block, or a whole grid. They all compute its
// scalars and follow its control flow, and share out the statements that store.
type crew struct {
	tasks map[kir.Stmt]*task
	order []*task // as in the text
}

// A task is a statement that stores, and that no barrier is needed inside.
type task struct {
	stmt kir.Stmt
	band *band // whose points the threads share; nil if the first thread does it all
	// most holds a bound on the trips of each of its axes, in the host's variables. It is nil if one has none.
	most []kir.Index
}

func newTask(stmt kir.Stmt, search bandSearch) *task {
	t := &task{stmt: stmt, band: bandOf(stmt, search), most: []kir.Index{}}
	if t.band == nil {
		return t
	}
	for _, a := range t.band.axes {
		length, bounded := search.whole.Ceiling(a.length)
		if !bounded {
			t.most = nil
			break
		}
		step, _ := a.step.Constant()
		t.most = append(t.most, length.CeilOver(kir.Fixed(max(step, 1))))
	}
	return t
}

// points multiplies the bounds that are constants, and says whether all are.
func (t *task) points() (points float64, static bool) {
	points, static = 1, t.most != nil
	for _, trips := range t.most {
		if n, fixed := trips.Constant(); fixed {
			points *= float64(max(n, 0))
		} else {
			static = false
		}
	}
	return points, static
}

// crewFor returns nil unless a crew can run a scope of the nest, and share some loop in it.
func crewFor(code kir.Scope, scope *kir.Scope, search bandSearch) *crew {
	tasks, ok := tasksIn(scope, search)
	t := &crew{tasks: map[kir.Stmt]*task{}, order: tasks}
	for _, task := range tasks {
		t.tasks[task.stmt] = task
	}
	if points, static := widest(tasks); !ok || static && points < LoopTuning.CrewPoints || t.mayDiverge(code, search.whole, map[*kir.Var]bool{}, false) {
		return nil
	}
	return t
}

func tasksIn(scope *kir.Scope, search bandSearch) (tasks []*task, ok bool) {
	for _, stmt := range *scope {
		if !search.whole.Writes(stmt) {
			continue
		}
		var inside []*task
		divisible := len(kir.Inner(stmt)) > 0
		for _, inner := range kir.Inner(stmt) {
			more, ok := tasksIn(inner, search)
			inside, divisible = append(inside, more...), divisible && ok
		}
		_, carries := search.whole.Carries(stmt)
		if carries || len(stmt.Parts().Vars) > 0 { // Each thread needs what it computes.
			if !divisible {
				return nil, false
			}
			tasks = append(tasks, inside...)
			continue
		}
		own := newTask(stmt, search)
		ownPoints, ownStatic := own.points()
		innerPoints, innerStatic := widest(inside)
		if divisible && ownStatic && ownPoints < kir.WarpSize && (!innerStatic || innerPoints > ownPoints) {
			tasks = append(tasks, inside...)
		} else {
			tasks = append(tasks, own)
		}
	}
	return tasks, true
}

func bandOf(stmt kir.Stmt, search bandSearch) *band {
	if _, loops := stmt.(*kir.For); !loops {
		return nil
	}
	whole, outlives := search.whole, search.outlives
	search.Nest, search.outlives = whole.Within(stmt), func(b *kir.Buffer) bool { return outlives(b) || whole.Escapes(b, stmt) }
	if b := search.in(&kir.Scope{stmt}); !b.isSingle() {
		return b
	}
	return nil
}

// widest returns the most points that any of some tasks is known to have, and whether all are known.
func widest(tasks []*task) (most float64, static bool) {
	most, static = 1, true
	for _, task := range tasks {
		points, known := task.points()
		most, static = max(most, points), static && known
	}
	return most, static
}

// mayDiverge reports whether control flow around the tasks depends on a thread's own arrays, in which
// the verifier cannot see that all threads hold the same. It collects the variables that do.
func (t *crew) mayDiverge(scope kir.Scope, nest *depend.Nest, own map[*kir.Var]bool, under bool) bool {
	for _, stmt := range scope {
		parts, tainted := stmt.Parts(), under
		loop, repeats := stmt.(*kir.While)
		if repeats && t.mayDiverge(loop.Head, nest, own, under) {
			return true
		}
		parts.Inspect(func(e kir.Expr) {
			v, _ := e.(*kir.Var)
			buffer := kir.BufferOf(e)
			tainted = tainted || own[v] || buffer != nil && (!nest.IsMemory(buffer) || len(parts.Scopes) > 0)
		})
		for _, target := range parts.Writes {
			if v, ok := (*target).(*kir.Var); ok {
				own[v] = own[v] || tainted
			}
		}
		for _, v := range parts.Vars {
			own[v] = tainted
		}
		if t.tasks[stmt] != nil {
			continue
		}
		if repeats {
			parts.Scopes = parts.Scopes[1:]
		}
		for _, inner := range parts.Scopes {
			if tainted && nest.Writes(stmt) || t.mayDiverge(*inner, nest, own, tainted) {
				return true
			}
		}
	}
	return false
}

// repeatsLoops reports whether some loop is left to one thread, or to all of them alike.
func (t *crew) repeatsLoops(scope kir.Scope, nest *depend.Nest) bool {
	return slices.ContainsFunc(scope, func(stmt kir.Stmt) bool {
		if task := t.tasks[stmt]; task != nil || !nest.Writes(stmt) {
			return (task == nil || task.band == nil) && hasLoop(stmt)
		}
		return slices.ContainsFunc(kir.Inner(stmt), func(inner *kir.Scope) bool { return t.repeatsLoops(*inner, nest) })
	})
}

// share gives each thread its part of each task. A thread is a member of a crew of some size.
func (t *crew) share(scope *kir.Scope, member func(kir.Type) (number, size kir.Index)) {
	var shared kir.Scope
	var led *kir.If
	for _, stmt := range *scope {
		task, at := t.tasks[stmt], *stmt.From()
		switch {
		case task == nil:
			for _, inner := range kir.Inner(stmt) {
				t.share(inner, member)
			}
			shared.Add(stmt)
		case task.band != nil:
			loop := task.band.asLoop(at, &shared)
			position := loop.position(kir.Product(loop.trips()))
			number, size := member(position.Of)
			shared.Add(loop.share(position, number, size)...)
		case len(shared) > 0 && shared[len(shared)-1] == kir.Stmt(led):
			led.Then.Add(stmt)
		default:
			number, _ := member(kir.I32)
			led = &kir.If{Origin: at, Kind: kir.ReductionWrite, Cond: kir.Eq.Of(number, kir.Index{}), Then: kir.Scope{stmt}}
			shared.Add(led)
		}
	}
	*scope = shared
}
