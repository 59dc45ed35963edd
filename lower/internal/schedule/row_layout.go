package schedule

import (
	"slices"

	"irls/internal/kir"
)

// layOut starts the kernel: it finds the thread's rows, and its course along them.
func (b *rowBuilder) layOut() {
	if b.Group.Outer {
		b.threads, b.teams, b.along = b.constant("kThreads"), b.constant("kAcross"), kir.ThreadY
		b.findStrip()
		b.course = b.courseAlong("row", kir.Fixed(1))
		b.course.strip, b.course.streamsAlong = b.strip, b.strip.position
		return
	}
	b.threads, b.teams, b.along = b.constant("kThreads"), b.constant("kRows"), kir.ThreadX
	row := b.findRow()
	b.course = b.courseAlong("col", b.lanes)
	if !b.Group.Rows.Is(1) {
		b.row, b.course.streamsAlong = row.Index(), row
	}
}

func (b *rowBuilder) findRow() *kir.Var {
	rows := b.Group.Rows
	b.kernel.Block[0], b.kernel.Block[1] = b.threads, b.teams
	row := b.coordinate("row", kir.I64, rows)
	if !b.split.Is(0) {
		b.let(row, b.blockAmong(rows, rows.Is(1)))
		return row
	}
	b.let(row, b.blockAmong(rows.CeilOver(b.teams), false).Times(b.teams).Plus(kir.ThreadY.Read(kir.I32).Index()))
	// A whole team leaves at once, and a team that needs a barrier is the whole block.
	b.add(&kir.If{Origin: b.origin, Kind: kir.Inline, Cond: kir.Ge.Of(row.Index(), rows), Then: kir.Scope{&kir.Return{Origin: b.origin}}})
	return row
}

func (b *rowBuilder) findStrip() {
	rows := b.Group.Rows
	b.kernel.Block[0], b.kernel.Block[1] = b.teams, b.threads
	n, fixed := rows.Constant()
	block := b.blockAmong(rows.CeilOver(b.teams.Times(b.lanes)), fixed && n <= min(b.team.teams*b.width, kir.WarpSize))

	b.strip = b.newCourse("col", kir.I64, rows, kir.Index{}, kir.Index{}, kir.Fixed(1))
	b.let(b.strip.first, block.Times(b.teams).Plus(kir.ThreadX.Read(kir.I32).Index()).Times(b.lanes))
	b.strip.start, b.row = b.strip.first.Index(), b.strip.position.Index()
	if _, whole := rows.Exactly(kir.Fixed(b.width)); !whole {
		b.multiples = append(b.multiples, rows)
	}
}

// blockAmong sizes the grid, and returns which of the blocks that cover the rows this one is.
func (b *rowBuilder) blockAmong(blocks kir.Index, onlyOne bool) kir.Index {
	own := kir.BlockX.Read(kir.I64).Index()
	if b.kernel.Grid[0] = blocks; !b.split.Is(0) {
		b.kernel.Grid[1] = b.split
	}
	if !b.cooperative {
		return own
	}
	if b.kernel.Grid[0] = b.atOnce; onlyOne {
		return own
	}
	turn := b.coordinate("turn", kir.I64, blocks)
	b.walk = &kir.For{Origin: b.origin, Var: turn, Start: own, Stop: blocks, Step: kir.GridDimX.Read(kir.I64).Index(), Rolled: true}
	return turn.Index()
}

// courseAlong lays out the trips along a row, on each of which a thread takes some positions.
func (b *rowBuilder) courseAlong(name string, positions kir.Index) *course {
	if b.holds {
		trips := b.constant("kTrips")
		return b.newCourse(name, kir.I32, b.Group.Columns, b.startAlong(positions, trips), b.threads.Times(positions), trips)
	}
	b.round = b.coordinate("start", kir.I32, kir.Index{})
	return b.newCourse(name, kir.I32, b.Group.Columns, b.round.Index(), b.threads.Times(positions), kir.Fixed(Tuning.StreamVectors))
}

func (b *rowBuilder) startAlong(positions, trips kir.Index) kir.Index {
	thread := b.along.Read(kir.I32).Index()
	if !b.split.Is(0) {
		thread = kir.BlockY.Read(kir.I32).Index().Times(b.threads).Times(trips).Plus(thread)
	}
	return thread.Times(positions)
}

// finish puts the kernel together.
func (b *rowBuilder) finish() *kir.Kernel {
	b.placeSweeps(b.wrap)
	if !b.staysNarrow(b.longestRow()) {
		b.course.first.Of = kir.I64
		if b.round != nil {
			b.round.Of = kir.I64
		}
	}
	if b.walk != nil {
		b.walk.Body = append(b.kernel.Body, &kir.BlockSync{Origin: b.origin, Hazard: kir.WriteAfterRead, Buffer: "scratch"})
		b.kernel.Body = kir.Scope{b.walk}
	}
	b.kernel.Body = slices.Concat(b.prologue, b.kernel.Body)
	return b.kernel
}

func (b *rowBuilder) longestRow() int64 {
	switch n, fixed := b.Group.Columns.Constant(); {
	case fixed:
		return n
	case b.holds && b.cooperative:
		return b.team.covers * ReduceTuning.ResidentBlocks * b.Target.Multiprocessors
	case b.holds:
		return kir.MaxBlockThreads * Tuning.HeldRegisters
	}
	return Tuning.NarrowLimit
}

// wrap puts a sweep's code under the loop and the guards that the family adds.
func (b *rowBuilder) wrap(s *sweep, code kir.Scope) kir.Scope {
	switch {
	case s == b.writing:
		return kir.Scope{b.byOneThread(s.origin, code)}
	case s.course == b.strip && len(s.body)+len(s.late) == 0:
		return nil
	case s.course == b.strip:
		return code
	}
	var held kir.Scope
	if b.holds {
		held, code = code[:len(s.arrays):len(s.arrays)], code[len(s.arrays):]
	} else {
		code = b.inRounds(s, code)
	}
	if b.strip != nil {
		code = s.guarded(kir.Vectorize, b.strip.first.Index(), b.strip.count, code)
	}
	if b.course.zero != nil && (s != b.latest || b.walk != nil) {
		code.Add(&kir.UpdateMagicZero{Origin: s.origin, Var: b.course.zero})
	}
	return append(held, code...)
}

// inRounds repeats a sweep until it has covered a streamed row. Blocks that share the row take turns.
func (b *rowBuilder) inRounds(s *sweep, code kir.Scope) kir.Scope {
	positions, _ := s.step.Exactly(b.threads)
	step := s.step.Times(s.trips)
	if blocks, fixed := b.split.Constant(); !fixed {
		step = step.Times(kir.GridDimY.Read(kir.I32).Index())
	} else if blocks > 0 {
		step = step.Scaled(blocks)
	}
	return kir.Scope{&kir.For{Origin: s.origin, Var: b.round, Start: b.startAlong(positions, s.trips), Stop: s.count, Step: step, Rolled: true, Body: code}}
}

// hideTrips gives a kernel that holds its rows a magic zero, unless the compiler can settle its guards.
// It would keep a guard and an address for each of many trips in registers, across passes and turns.
func (b *rowBuilder) hideTrips() {
	length, fixed := b.Group.Columns.Constant()
	settled := fixed && (b.walk == nil || length%b.team.covers == 0)
	if !b.holds || settled && !b.isCrowded(length) {
		return
	}
	given := &kir.Var{Name: "opaque_zero", Of: kir.I32}
	b.host.Add(&kir.Let{Origin: b.origin, Var: given, Value: kir.Int(kir.I32, 0)})
	var zero kir.Expr = given
	if settled { // With vectors the trips are few.
		zero = kir.Select.Of(kir.Compare(kir.Eq, b.lanes, kir.Fixed(1)), given, kir.Int(kir.I32, 0))
	}
	b.course.zero = b.coordinate("zero", kir.I32, kir.Index{})
	b.course.zero.Mutable = true
	b.prologue.Add(&kir.InitMagicZero{Origin: b.origin, Var: b.course.zero, Zero: zero})
}

// isCrowded reports whether a row so nearly fills a block's registers that, without vectors, none are left
// for the addresses of its trips. Those of the longest row are a power of two apart, and need none.
func (b *rowBuilder) isCrowded(length int64) bool {
	longest := kir.MaxBlockThreads * Tuning.HeldRegisters
	return b.split.Is(0) && longest*3/4 < length && length < longest
}
