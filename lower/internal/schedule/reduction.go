package schedule

import "irls/internal/kir"

// A planner lists the kernels for a group whose reductions threads share, best first.
type planner struct {
	Job
	width      int64 // of a vector
	perElement int64 // the registers that holding a row takes for each element
	heldLength int64 // the longest row that one block holds
	moments    []moments
	kernels    []*kir.Kernel
}

// A plan says how one kernel spreads its rows.
type plan struct {
	holds bool // a row stays in registers from one pass to the next

	// If split is not zero, that many blocks share a row, each with this team.
	split kir.Index
	team  team
	// atOnce bounds the blocks along x. Those of a cooperative kernel walk the rows that are left.
	atOnce      kir.Index
	cooperative bool
	// inUse is 1 for the shapes that may take the kernel, and 0 for those that need none of its scratch memory.
	inUse kir.Index
}

// reductionKernels returns nil unless the job has reductions that threads share.
func reductionKernels(job Job) []*kir.Kernel {
	if job.Group.Columns.Is(0) {
		return nil
	}
	p := &planner{Job: job}
	if p.width = p.widest(); p.width == 0 {
		return nil
	}
	if p.passes() > 1 {
		if p.holdInBlock() {
			return p.kernels
		}
		p.moments = job.findMoments()
	}
	if p.passes() == 1 {
		p.reduceOnce()
	} else {
		p.normalizeLongRows()
	}
	return p.kernels
}

// widest returns the widest vector that the shape allows, or 0 if a block has no room for the totals
// of its one reduction, which is then left to single threads.
func (p *planner) widest() int64 {
	width := p.vectorWidth()
	if !p.Group.Outer {
		if n, fixed := p.Group.Columns.Constant(); !fixed || n%width == 0 || p.Group.Rows.Is(1) && n > width {
			return width
		}
		return 1
	}
	var bytes, counts int64 // of the totals of one lane; of the counts that Welford's method may add
	for _, stage := range p.Group.Stages {
		bytes += stage.TotalBytes()
	}
	if p.passes() > 1 {
		counts = bytes
	}
	room := Tuning.StaticSharedBytes / max(p.steering().Block, ReduceTuning.MaxHoldingThreads)
	rows, fixed := p.Group.Rows.Constant()
	for width > 0 && (width*bytes+counts > room || fixed && rows%width != 0) {
		width /= 2
	}
	if width == 0 && p.steering().Block > 0 {
		decline("irls.block", "the totals of so many threads do not fit shared memory")
	}
	return width
}

// build returns a kernel that has no variants yet. The first finds out whether vectors are of any use.
func (p *planner) build(plan plan) *rowBuilder {
	b := buildRows(p, plan)
	if b.width > 1 && len(b.aligned) == 0 && plan.split.Is(0) {
		p.width = 1
		return buildRows(p, plan)
	}
	return b
}

func (p *planner) widthFor(holds bool) int64 {
	if holds && p.Group.Outer {
		return min(p.width, ReduceTuning.HeldLanes)
	}
	return p.width
}

func (p *planner) accept(b *rowBuilder) {
	if len(p.kernels) > 0 {
		b.kernel.Name += b.style().suffix
	}
	p.Host.Add(b.host...)
	p.kernels = append(p.kernels, b.finish())
}

// holdInBlock adds a kernel for the rows that one block can hold, and reports whether that is all.
func (p *planner) holdInBlock() bool {
	b := p.build(plan{holds: true})
	p.perElement = b.registersPerElement()
	teams := p.holdingTeams()
	for _, t := range teams {
		b.offer(t, p.rowFits(t.covers))
		p.heldLength = t.covers
	}
	if len(teams) > 0 {
		p.accept(b)
	}
	_, fixed := p.Group.Columns.Constant()
	return fixed && len(teams) > 0
}

func (p *planner) rowFits(length int64) *kir.Condition {
	return condition("", kir.Compare(kir.Le, p.Group.Columns, kir.Fixed(length)))
}

// streamInBlock adds a kernel in which no row leaves its block. Its last variants ask for enough.
func (p *planner) streamInBlock(b *rowBuilder, enough *kir.Condition) {
	teams := p.streamingTeams()
	if len(p.kernels) > 0 { // Short rows are held.
		teams = teams[len(teams)-1:]
	}
	for _, t := range teams[:len(teams)-1] {
		b.offer(t, p.rowFits(t.covers))
	}
	b.offer(teams[len(teams)-1], enough)
	p.accept(b)
}

// reduceOnce plans one pass over the rows. If they are few and long, blocks share them, and draw tickets.
func (p *planner) reduceOnce() {
	single := p.build(plan{})
	t, multiprocessors := p.sharingTeam(), p.Target.Multiprocessors
	blocks := p.blocksOf(t, p.width)
	many, short := kir.Fixed(ReduceTuning.FewBlocks*multiprocessors), kir.Fixed((ReduceTuning.SplitRounds-1)*t.covers)
	shared := kir.All(kir.Compare(kir.Lt, blocks, many), kir.Compare(kir.Lt, short, p.Group.Columns))
	if !kir.Is(shared, kir.True) {
		p.streamInBlock(single, condition("", kir.Any(kir.Compare(kir.Le, many, blocks), kir.Compare(kir.Le, p.Group.Columns, short))))
	}
	if kir.Is(shared, kir.False) {
		return
	}
	aimed := kir.Fixed(ReduceTuning.AimedBlocks * multiprocessors).CeilOver(p.positive("row_blocks", blocks))
	split := p.positive("blocks_per_row", least(aimed, p.mostBlocks(t)))
	b := p.build(plan{split: split, team: t, atOnce: blocks, inUse: p.inUseIf(shared)})
	b.offer(t)
	p.accept(b)
}

// mostBlocks returns how many blocks can share a streamed row before their threads have too little to do.
func (p *planner) mostBlocks(t team) kir.Index {
	return p.Group.Columns.CeilOver(kir.Fixed(t.covers * ReduceTuning.LeastRounds))
}

// normalizeLongRows plans several passes over rows that no block can hold. Blocks that wait for
// each other hold or stream them together, if the device has room; otherwise each block is on its own.
func (p *planner) normalizeLongRows() {
	single := p.build(plan{})
	multiprocessors := p.Target.Multiprocessors
	resident := kir.Fixed(ReduceTuning.ResidentBlocks * multiprocessors)

	var held kir.Expr = kir.False
	if t, ok := p.holdingPart(); ok {
		split := p.Group.Columns.CeilOver(kir.Fixed(t.covers))
		if held = kir.Compare(kir.Le, p.Group.Columns, resident.Scaled(t.covers)); !p.Group.Outer {
			held = kir.All(held, kir.Compare(kir.Lt, p.Group.Rows, kir.Fixed(multiprocessors/2)))
		}
		if !kir.Is(held, kir.False) {
			p.cooperate(plan{holds: true, team: t, split: p.positive("holders_per_row", split)}, held)
		}
	}
	t := p.sharingTeam()
	blocks := p.blocksOf(t, p.width)
	few := kir.Compare(kir.Le, blocks, resident.Over(kir.Fixed(2)))
	if !kir.Is(held, kir.True) && !kir.Is(few, kir.False) {
		split := least(resident.Over(p.positive("row_blocks", blocks)), p.mostBlocks(t))
		p.cooperate(plan{team: t, split: p.positive("blocks_per_row", split)}, few)
	}
	p.streamInBlock(single, nil)
}

func (p *planner) cooperate(plan plan, test kir.Expr) {
	plan.cooperative, plan.inUse = true, p.inUseIf(test)
	if plan.atOnce = p.blocksOf(plan.team, p.widthFor(plan.holds)); !plan.atOnce.Is(1) {
		room := kir.Fixed(ReduceTuning.AimedBlocks * p.Target.Multiprocessors).Over(plan.split)
		plan.atOnce = p.named("rows_at_once", least(plan.atOnce, room))
	}
	b := p.build(plan)
	b.offer(plan.team, condition("", test), kir.Resident)
	p.accept(b)
}

// blocksOf returns how many blocks of a team's shape it takes to cover the rows.
func (p *planner) blocksOf(t team, width int64) kir.Index {
	if !p.Group.Outer {
		width = 1
	}
	return p.Group.Rows.CeilOver(kir.Fixed(t.teams * width))
}
