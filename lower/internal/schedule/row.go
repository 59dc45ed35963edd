package schedule

import (
	"slices"

	"irls/internal/kir"
	"irls/lower/internal/fusion"
)

// A rowBuilder gives each row to a team of threads, in one block or in several. The team sweeps the
// row once for each reduction that needs an earlier one, and then combines its totals.
//
// In an inner reduction a team lies along the block's x axis, and so do a thread's vectors along the row.
// In an outer one a team lies along y, and has a vector of neighbouring rows; the block's make a strip.
type rowBuilder struct {
	*builder
	plan
	planner   *planner
	host      kir.Scope // what the kernel needs before its launch
	vectorize *kir.Condition

	threads, teams kir.Index // compile-time parameters: of a team, and of a block
	along          kir.Hardware
	row            kir.Index
	course         *course  // along a row
	strip          *course  // across the rows of a thread, if the reduction is outer
	round          *kir.Var // the start of a round, if the row is streamed
	walk           *kir.For // over the rows, if the grid is too small for them all

	members  []kir.Member // of the pass being built
	prologue kir.Scope    // outside the walk
	arrivals kir.Expr     // the counters at which blocks wait
	finisher kir.Expr     // whether the block is the one that stores the results of its rows
	latest   *sweep       // along the row
	writing  *sweep       // that stores those of a strip
}

func buildRows(p *planner, plan plan) *rowBuilder {
	b := &rowBuilder{builder: newBuilder(p.Job, "", kir.I64), plan: plan, planner: p, finisher: kir.True}
	b.kernel.Family, b.kernel.Summary, b.kernel.Cooperative = b.style().family, b.style().summary, plan.cooperative
	b.keepsValues = plan.holds
	b.useVectors(p.widthFor(plan.holds))
	b.layOut()
	b.hideTrips()

	var folds []fold
	depths, passes := p.depths(), p.passes()
	for pass := range passes {
		folds = b.pass(folds, func(stage *fusion.Stage) bool { return depths[stage] == pass })
		b.combine(folds, pass < passes-1)
	}
	b.storeRowResults(folds)
	b.vectorize = b.vectorCondition()
	return b
}

// pass finishes the folds of the one before, and sweeps the row for the reductions and the
// full-size results that are due.
func (b *rowBuilder) pass(before []fold, due func(*fusion.Stage) bool) (folds []fold) {
	b.perRow(func() {
		b.finishAll(before)
		origin := b.origin
		for _, stage := range b.Group.Stages {
			if m := b.planner.momentsOf(stage); due(stage) && stage.Reduces() && (m == nil || m.sum == stage) {
				b.from(stage.Origin, func() { folds = append(folds, b.startFold(stage)) })
				origin = stage.Origin
			}
		}
		b.from(origin, func() {
			b.sweep(b.course, false, func(s *sweep) {
				column := s.position.Index()
				b.latest = s
				for _, f := range folds {
					b.from(f.origin(), func() { f.add(s, b.Sizes.Point(f.reduces(), b.row, column)) })
				}
				for _, t := range b.Group.Stores {
					if due(t.Stage) && !b.isPerRow(t) {
						s.store(t, b.Group.Position(b.row, column))
					}
				}
			})
		})
	})
	return folds
}

// perRow makes a place for what is computed once for each row. For a strip that is a sweep across
// the thread's rows, which runs before any that build adds.
func (b *rowBuilder) perRow(build func()) {
	if b.strip == nil {
		build()
		return
	}
	earlier := len(b.sweeps)
	b.sweep(b.strip, false, func(s *sweep) {
		s.lasts = true
		build()
	})
	last := len(b.sweeps) - 1
	b.sweeps = slices.Insert(b.sweeps[:last], earlier, b.sweeps[last])
}

func (b *rowBuilder) finishAll(folds []fold) {
	for _, f := range folds {
		b.from(f.origin(), f.finish)
	}
}

// storeRowResults has one thread of each team finish the last folds, and store what there is one of for a row.
func (b *rowBuilder) storeRowResults(last []fold) {
	results := slices.DeleteFunc(slices.Clone(b.Group.Stores), func(t *fusion.Tensor) bool { return !b.isPerRow(t) })
	if len(results) == 0 {
		return
	}
	b.from(results[0].Stage.Origin, func() {
		if b.strip != nil {
			b.sweep(b.strip, true, func(s *sweep) {
				b.writing = s
				b.finishAll(last)
				for _, t := range results {
					s.store(t, b.row)
				}
			})
			return
		}
		var code kir.Scope
		b.within(&frame{scope: &code, fence: true}, func() {
			b.finishAll(last)
			for _, t := range results {
				at := kir.Unflatten(b.row, b.Sizes.All(t.Sizes))
				b.from(t.Stage.Origin, func() { b.assign(b.place(t, at), b.element(t, at)) })
			}
		})
		b.add(b.byOneThread(b.origin, code))
	})
}

func (b *rowBuilder) byOneThread(origin kir.Origin, code kir.Scope) kir.Stmt {
	leads := kir.Eq.Of(b.along.Read(kir.I32), kir.Int(kir.I32, 0))
	return &kir.If{Origin: origin, Kind: kir.ReductionWrite, Cond: kir.All(b.finisher, leads), Then: code}
}

// A style is how a kernel is presented.
type style struct {
	family          kir.Family
	suffix, summary string
}

func (b *rowBuilder) style() style {
	side, sharers, what := "inner", "The threads along x", "a row"
	if b.Group.Outer {
		side, sharers, what = "outer", "The threads along y", "columns"
	}
	if !b.split.Is(0) {
		sharers = "The blocks along y"
	}
	named := func(family, suffix, how string) style {
		return style{kir.Family(family), suffix, sharers + " share " + what + how}
	}
	switch once := b.planner.passes() == 1; {
	case b.cooperative && b.holds:
		return named("grid-persistent-"+side, "_grid", ", which they hold in registers while they wait for each other's totals.")
	case b.cooperative:
		return named("grid-streaming-"+side, "_grid_streaming", ", which each pass reads again, and wait for each other's totals.")
	case b.holds:
		return named("persistent-"+side, "", ", which they read once and hold in registers between reductions.")
	case !once:
		return named("streaming-"+side, "_streaming", " too long for registers, which each pass reads again.")
	case !b.split.Is(0):
		return named("cross-block-"+side, "_across_blocks", ". Each leaves its totals, and the last to finish folds them all.")
	}
	return named(side+"-reduction", "_streaming", ": each folds its part, then they combine their totals.")
}
