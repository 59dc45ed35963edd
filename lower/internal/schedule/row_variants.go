package schedule

import (
	"cmp"
	"math/bits"
	"slices"

	"irls/internal/kir"
)

// A team is the threads on one row, or on one vector of rows if the reduction is outer.
type team struct {
	threads int64
	teams   int64 // in a block
	// covers is the length of row that it can hold. If it streams, that is the longest that it
	// suits, or with other blocks on the row, what it reads in a round.
	covers int64
}

// offer adds a variant with vectors, and one without if the launcher may need it.
func (b *rowBuilder) offer(t team, conditions ...*kir.Condition) {
	add := func(width int64, t team, conditions ...*kir.Condition) {
		values := []int64{t.threads, t.teams}
		if b.width > 1 {
			values = append([]int64{width}, values...)
		}
		if b.Group.Outer {
			width = 1
		}
		if b.holds {
			values = append(values, ceilDiv(t.covers, t.threads*width))
		}
		b.kernel.Variants = append(b.kernel.Variants, kir.Variant{Values: values, When: when(conditions...)})
	}
	if b.vectorize == nil {
		add(b.width, t, conditions...)
		return
	}
	add(b.width, t, slices.Insert(slices.Clone(conditions), min(len(conditions), 1), b.vectorize)...)
	if wider := min(t.teams*b.width, kir.WarpSize); b.Group.Outer && wider > t.teams { // The strip stays as wide.
		t.threads, t.teams = t.threads*t.teams/wider, wider
	}
	add(1, t, conditions...)
}

// share returns how many elements a thread can hold in some registers, in whole vectors.
func (p *planner) share(registers int64) int64 {
	width := p.widthFor(true)
	return registers / p.perElement / width * width
}

// holdingTeams returns those that can hold a row in one block, which may be none.
func (p *planner) holdingTeams() []team {
	length, fixed := p.Group.Columns.Constant()
	share := p.share(Tuning.HeldRegisters)
	var teams []team
	switch {
	case share == 0:
	case p.Group.Outer && fixed:
		teams = append(teams, p.holdingStrip(length))
	case p.Group.Outer:
		for _, length := range ReduceTuning.HeldLengths {
			teams = append(teams, p.holdingStrip(length))
		}
	case fixed:
		threads := min(powerOfTwoFrom(ceilDiv(length, p.width)), kir.WarpSize) * ceilDiv(length, share*kir.WarpSize)
		t := p.rowTeam(min(threads, kir.MaxBlockThreads))
		t.covers = min(length, t.threads*share)
		teams = append(teams, t)
	default:
		for _, class := range Tuning.RowClasses {
			t := p.rowTeam(class.Threads)
			t.covers = t.threads * p.share(class.Registers)
			teams = append(teams, t)
		}
	}
	teams = slices.DeleteFunc(teams, func(t team) bool { return t.covers == 0 || fixed && t.covers < length })
	return slices.Compact(teams)
}

// holdingStrip returns the team that holds as much as it can of an outer reduction of some length.
func (p *planner) holdingStrip(length int64) team {
	width := p.widthFor(true)
	trips, most := p.share(Tuning.HeldRegisters)/width, ReduceTuning.MaxHoldingThreads
	wanted, narrowest := min(ceilDiv(length, trips), most), p.narrowestStrip(width)
	if wanted*narrowest > most {
		narrowest /= 2
	}
	t := p.stripTeam(width, wanted, narrowest, min(max(powerOfTwoFrom(wanted)*narrowest, ReduceTuning.Threads), most))
	t.covers = min(length, t.threads*trips)
	return t
}

// holdingPart returns the team that holds a part of a row, which other blocks share.
func (p *planner) holdingPart() (team, bool) {
	t, share := team{threads: p.threadsOr(ReduceTuning.Threads), teams: 1}, p.share(Tuning.HeldRegisters)
	if width := p.widthFor(true); p.Group.Outer {
		t, share = p.stripTeam(width, t.threads, p.narrowestStrip(width), t.threads), share/width
	}
	t.covers = t.threads * share
	return t, share > 0
}

// sharingTeam returns the team that streams a part of a row, which other blocks share.
func (p *planner) sharingTeam() team {
	t, width := team{threads: p.threadsOr(ReduceTuning.Threads), teams: 1}, p.width
	if p.Group.Outer {
		t, width = p.streamingStrip(t.threads), 1
	}
	t.covers = t.threads * width * Tuning.StreamVectors
	return t
}

// streamingTeams returns the choices for one block, for ever longer rows.
func (p *planner) streamingTeams() []team {
	length, fixed := p.Group.Columns.Constant()
	rows, fixedRows := p.Group.Rows.Constant()
	perRound := p.width * Tuning.StreamVectors
	switch {
	case !p.Group.Outer && fixed:
		return []team{p.rowTeam(min(powerOfTwoFrom(ceilDiv(length, perRound)), Tuning.MaxStreamThreads))}
	case !p.Group.Outer && p.passes() > 1:
		return []team{p.rowTeam(Tuning.MaxStreamThreads)}
	case !p.Group.Outer:
		var teams []team
		for _, threads := range Tuning.StreamThreads {
			t := p.rowTeam(threads)
			t.covers = t.threads * perRound * Tuning.StreamRounds
			teams = append(teams, t)
		}
		return slices.Compact(teams)
	case fixed && length <= ReduceTuning.SerialLength, fixedRows && rows/p.width >= p.Target.Multiprocessors*p.Target.Threads/2:
		return []team{p.streamingStrip(1)}
	case fixed:
		return []team{p.streamingStrip(ceilDiv(length, Tuning.StreamVectors))}
	}
	serial := p.streamingStrip(1)
	serial.covers = ReduceTuning.SerialLength
	return []team{serial, p.streamingStrip(ReduceTuning.Threads)}
}

func (p *planner) threadsOr(threads int64) int64 { return cmp.Or(p.steering().Block, threads) }

// rowTeam shapes a block for an inner reduction. Several rows share one if each needs at most a warp.
func (p *planner) rowTeam(threads int64) team {
	if threads > kir.WarpSize {
		return team{threads: p.threadsOr(threads), teams: 1}
	}
	teams := p.blockThreads() / threads
	if rows, fixed := p.Group.Rows.Constant(); fixed && p.steering().Block == 0 {
		teams = max(min(teams, powerOfTwoFrom(rows)), kir.WarpSize/threads)
	}
	return team{threads: threads, teams: teams}
}

// narrowestStrip returns how many teams it takes to read whole lines of the cache.
func (p *planner) narrowestStrip(width int64) int64 {
	return min(ReduceTuning.StripBytes/kir.MaxVectorBytes*p.vectorWidth()/width, kir.WarpSize)
}

func (p *planner) streamingStrip(wanted int64) team {
	narrowest := p.narrowestStrip(p.width)
	if rows, fixed := p.Group.Rows.Constant(); fixed && rows/(kir.WarpSize*p.width) >= ReduceTuning.WideStrips {
		narrowest = kir.WarpSize
	}
	return p.stripTeam(p.width, wanted, narrowest, ReduceTuning.Threads)
}

// stripTeam shapes a block of at most some threads for an outer reduction. A team gets the threads
// that it wants as far as that leaves the narrowest number of teams, and the strip widens with the rest.
func (p *planner) stripTeam(width, wanted, narrowest, threads int64) team {
	steered, widest := p.steering().Block > 0, int64(kir.WarpSize)
	if threads = p.threadsOr(threads); wanted == 1 && !steered {
		widest = Tuning.BlockThreads
	}
	if rows, fixed := p.Group.Rows.Constant(); fixed {
		widest = min(widest, powerOfTwoFrom(ceilDiv(rows, width)))
	}
	teams := min(max(powerOfTwoFrom(ceilDiv(threads, powerOfTwoFrom(wanted))), narrowest), widest)
	if steered {
		return team{threads: threads / teams, teams: teams}
	}
	perWarp := ceilDiv(kir.WarpSize, teams)
	return team{threads: ceilDiv(min(wanted, threads/teams), perWarp) * perWarp, teams: teams}
}

// powerOfTwoFrom returns the least power of two that is at least n, which must be positive.
func powerOfTwoFrom(n int64) int64 { return 1 << min(bits.Len64(uint64(n-1)), 62) }
