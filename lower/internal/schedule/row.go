package schedule

import (
	"slices"

	"irls/internal/kir"
	"irls/lower/internal/fusion"
	"irls/lower/internal/scalar"
)

// A rowBuilder gives each row to a team of threads along the block's x axis. The team sweeps the
// row once for each reduction that needs an earlier one, and combines its totals with shuffles.
type rowBuilder struct {
	*builder
	threads, rowsPerBlock kir.Index // compile-time parameters
	row                   kir.Index
	course                *course
	round                 *kir.Var // the start of a round, if the row is streamed
}

// rowKernels returns a kernel that holds the row in registers, if the row is read again and can fit,
// and one that streams it, unless it always fits.
func rowKernels(job Job) []*kir.Kernel {
	var kernels []*kir.Kernel
	if job.passes() > 1 {
		held := buildRows(job, kir.PersistentInner)
		if held.holdingVariants(); len(held.kernel.Variants) > 0 {
			kernels = append(kernels, held.kernel)
			if _, fixed := job.Group.Columns.Constant(); fixed {
				return kernels
			}
			job.Name += "_streaming"
		}
	}
	family := kir.StreamingInner
	if job.passes() == 1 {
		family = kir.InnerReduction
	}
	streamed := buildRows(job, family)
	streamed.streamingVariants()
	return append(kernels, streamed.kernel)
}

// depths returns for each stage how many reductions must finish, one after another, before it can start.
func (j Job) depths() map[*fusion.Stage]int {
	depths := map[*fusion.Stage]int{}
	for _, stage := range j.Group.Stages {
		depths[stage] = 0
		for _, read := range stage.Sources() {
			if t := read.Tensor.Root(); t != nil && slices.Contains(j.Group.Stages, t.Stage) {
				wait := depths[t.Stage]
				if t.Stage.Reduces() {
					wait++
				}
				depths[stage] = max(depths[stage], wait)
			}
		}
	}
	return depths
}

// isPerRow asks the stage, since the equal sizes of its results may be spelled differently.
func (j Job) isPerRow(t *fusion.Tensor) bool { return j.Sizes.Rows(t.Stage).Equal(j.Group.Rows) }

// passes returns the number of sweeps along each row.
func (j Job) passes() int {
	passes := 0
	for stage, depth := range j.depths() {
		if stage.Reduces() || !j.isPerRow(stage.Outputs[0].Tensor) {
			passes = max(passes, depth+1)
		}
	}
	return passes
}

var rowSummaries = map[kir.Family]string{
	kir.InnerReduction:  "The threads along x share a row: each folds its part, then they combine by shuffles.",
	kir.PersistentInner: "The threads along x share a row, read it once, and hold it in registers between reductions.",
	kir.StreamingInner:  "The threads along x share a row that is too long for registers, so each pass reads it again.",
}

func buildRows(job Job, family kir.Family) *rowBuilder {
	width := job.vectorWidth()
	if n, fixed := job.Group.Columns.Constant(); !fixed || n%width == 0 || job.Group.Rows.Is(1) && n > width {
		if b := buildRowsOfWidth(job, family, width); len(b.aligned) > 0 {
			return b
		}
	}
	return buildRowsOfWidth(job, family, 1)
}

func buildRowsOfWidth(job Job, family kir.Family, width int64) *rowBuilder {
	b := &rowBuilder{builder: newBuilder(job, family, kir.I64)}
	b.kernel.Summary, b.holds = rowSummaries[family], family == kir.PersistentInner
	b.useVectors(width)
	b.findRow()

	depths := job.depths()
	for pass := range job.passes() {
		b.pass(func(stage *fusion.Stage) bool { return depths[stage] == pass })
	}
	b.storeRowResults()
	b.placeSweeps(b.inRounds)
	if !b.staysNarrow(b.longestRow()) {
		b.course.first.Of = kir.I64
		if b.round != nil {
			b.round.Of = kir.I64
		}
	}
	return b
}

func (b *rowBuilder) longestRow() int64 {
	if n, fixed := b.Group.Columns.Constant(); fixed {
		return n
	}
	if b.holds {
		return kir.MaxBlockThreads * Tuning.HeldRegisters
	}
	return Tuning.NarrowLimit
}

// findRow starts the kernel, and lays out the course along a row.
func (b *rowBuilder) findRow() {
	b.threads, b.rowsPerBlock = b.constant("kThreads"), b.constant("kRows")
	rows, step := b.Group.Rows, b.threads.Times(b.lanes)
	b.kernel.Grid[0], b.kernel.Block[0], b.kernel.Block[1] = rows.CeilOver(b.rowsPerBlock), b.threads, b.rowsPerBlock

	row := b.coordinate("row", kir.I64, rows)
	b.let(row, kir.BlockX.Read(kir.I64).Index().Times(b.rowsPerBlock).Plus(kir.ThreadY.Read(kir.I32).Index()))
	// A whole team leaves at once, and a team that needs a barrier is the whole block.
	b.add(&kir.If{Origin: b.origin, Kind: kir.Inline, Cond: kir.Ge.Of(row.Index(), rows), Then: kir.Scope{&kir.Return{Origin: b.origin}}})

	start, trips := kir.ThreadX.Read(kir.I32).Index().Times(b.lanes), kir.Fixed(Tuning.StreamVectors)
	if b.holds {
		trips = b.constant("kTrips")
	} else {
		b.round = b.coordinate("start", kir.I32, kir.Index{})
		start = b.round.Index()
	}
	b.course = b.newCourse("col", kir.I32, b.Group.Columns, start, step, trips)
	if !rows.Is(1) {
		b.row, b.course.streamsAlong = row.Index(), row
	}
}

// inRounds repeats a sweep until it has covered a streamed row.
func (b *rowBuilder) inRounds(s *sweep, code kir.Scope) kir.Scope {
	if b.holds {
		return code
	}
	start := kir.ThreadX.Read(kir.I32).Index().Times(b.lanes)
	return kir.Scope{&kir.For{Origin: s.origin, Var: b.round, Start: start, Stop: s.count, Step: s.step.Times(s.trips), Body: code}}
}

// A reduction is one in progress.
type reduction struct {
	stage         *fusion.Stage
	totals, inits []kir.Expr // an init is nil if each total starts from it
}

// pass sweeps the row once, for the reductions and the full-size results that are due.
func (b *rowBuilder) pass(due func(*fusion.Stage) bool) {
	var reductions []reduction
	origin := b.origin
	for _, stage := range b.Group.Stages {
		if due(stage) && stage.Reduces() {
			b.from(stage.Origin, func() { reductions = append(reductions, b.startReduction(stage)) })
			origin = stage.Origin
		}
	}
	column := b.course.position.Index()
	b.from(origin, func() {
		b.sweep(b.course, false, func(s *sweep) {
			for _, r := range reductions {
				b.from(r.stage.Origin, func() { b.accumulate(r.stage, b.Sizes.Point(r.stage, b.row, column), r.totals) })
			}
			for _, t := range b.Group.Stores {
				if due(t.Stage) && !b.isPerRow(t) {
					s.store(t, b.row.Times(b.Group.Columns).Plus(column))
				}
			}
		})
	})
	for _, r := range reductions {
		b.from(r.stage.Origin, func() { b.finishReduction(r) })
	}
}

func (b *rowBuilder) startReduction(stage *fusion.Stage) reduction {
	r := reduction{stage: stage, inits: b.inits(stage, b.Sizes.Point(stage, b.row, kir.Index{}))}
	for i, output := range stage.Outputs {
		r.inits[i] = scalar.Widen(r.inits[i])
		start := scalar.Identity(stage.Combiners[i], r.inits[i].Type())
		if c, ok := r.inits[i].(kir.Const); ok && scalar.IsIdempotent(stage.Combiners[i], c) {
			start, r.inits[i] = c, nil
		}
		r.totals = append(r.totals, b.accumulator(output.Tensor, start))
	}
	return r
}

func (b *rowBuilder) finishReduction(r reduction) {
	for i, total := range r.totals {
		op := r.stage.Combiners[i]
		scratch := &kir.Buffer{Name: r.stage.Outputs[i].Tensor.Name + "_per_warp", Elem: total.Type(), Space: kir.Shared}
		b.add(
			&kir.Allocate{Origin: b.origin, Buffer: scratch, Size: b.threads.CeilOver(kir.Fixed(kir.WarpSize))},
			&kir.AllReduce{Origin: b.origin, Op: op, Var: total, Threads: b.threads, Scratch: &kir.Address{Buffer: scratch}},
		)
		if r.inits[i] != nil {
			b.assign(total, op.Of(r.inits[i], total))
		}
	}
	b.rememberResults(r.stage, b.Sizes.Point(r.stage, b.row, kir.Index{}), rounded(r.stage, r.totals))
}

func (b *rowBuilder) storeRowResults() {
	var stores kir.Scope
	for _, t := range b.Group.Stores {
		if b.isPerRow(t) {
			at := kir.Unflatten(b.row, b.Sizes.All(t.Sizes))
			stores.Add(&kir.Assign{Origin: t.Stage.Origin, Value: b.element(t, at), To: b.place(t, at)})
		}
	}
	if len(stores) > 0 {
		leads := kir.Eq.Of(kir.ThreadX.Read(kir.I32), kir.Int(kir.I32, 0))
		b.add(&kir.If{Origin: *stores[0].From(), Kind: kir.ReductionWrite, Cond: leads, Then: stores})
	}
}
