package schedule

import "irls/internal/kir"

// combine gives the team's totals to the thread that stores the results, or if they are needed again, to all.
func (b *rowBuilder) combine(folds []fold, neededAgain bool) {
	if len(folds) == 0 {
		if !b.split.Is(0) {
			b.finisher = kir.Eq.Of(kir.BlockY.Read(kir.I32), kir.Int(kir.I32, 0))
		}
		return
	}
	origin := folds[0].origin()
	for _, f := range folds[1:] {
		origin = origin.With(f.origin().Lines()...)
	}
	s := kir.BlockReduction{Origin: origin, Along: b.along, Members: b.members}
	b.members = nil
	b.from(origin, func() {
		totals := s.Totals()
		for _, t := range totals {
			t.PerWarp = b.perWarp(t.Value)
		}
		switch {
		case !b.split.Is(0):
			b.acrossBlocks(&kir.GridReduction{BlockReduction: s}, neededAgain)
		case len(totals) == 1 && b.strip == nil:
			b.add(&kir.AllReduce{Origin: origin, Op: s.Members[0].Op, Var: totals[0].Value, Threads: b.threads, Scratch: totals[0].PerWarp})
		default:
			b.add(&s)
		}
	})
}

func (b *rowBuilder) perWarp(total kir.Expr) kir.Expr {
	slots := b.threads.CeilOver(kir.Fixed(kir.WarpSize))
	if b.strip != nil {
		slots = b.threads.Times(b.teams).Over(kir.Fixed(kir.WarpSize)).Times(b.teams)
	}
	s := &kir.Allocate{Origin: b.origin, Buffer: &kir.Buffer{Name: nameOf(total) + "_per_warp", Elem: kir.ElemOf(total), Space: kir.Shared}, Size: slots}
	if kir.BufferOf(total) != nil {
		s.Width = b.lanes
	}
	b.add(s)
	return &kir.Address{Buffer: s.Buffer}
}

func nameOf(total kir.Expr) string {
	if vector := kir.BufferOf(total); vector != nil {
		return vector.Name
	}
	return total.(*kir.Var).Name
}

// acrossBlocks uses tickets unless every block needs the results. Even then, where each thread would
// have several slots to fold, only the last block reads them all, and it tells the others.
func (b *rowBuilder) acrossBlocks(s *kir.GridReduction, neededAgain bool) {
	blocks, _ := b.split.Constant()
	halves, slots := int64(1), b.atMost(b.atOnce.Times(b.split))
	if neededAgain && blocks <= b.team.threads {
		state := &kir.Buffer{Name: nameOf(s.Totals()[0].Value) + "_exchange", Elem: kir.I32, Space: kir.Local}
		b.prologue.Add(&kir.AllocateFusedReduction{Origin: b.origin, State: state, Counters: b.barrier()})
		s.Fused, halves = &kir.Address{Buffer: state}, 2
	} else {
		s.Tickets, s.Last = b.counters("tickets"), &kir.Var{Name: "is_last", Of: kir.Bool}
		b.finisher = s.Last
	}
	for _, t := range s.Totals() {
		t.Partials = b.slots(t.Value, "_per_block", halves*slots)
	}
	if b.add(s); neededAgain && s.Last != nil {
		tell := &kir.GridBroadcast{Origin: b.origin, Along: b.along, Owner: s.Last, Counters: b.barrier()}
		for _, t := range s.Totals() {
			tell.Values, tell.Slots = append(tell.Values, t.Value), append(tell.Slots, b.slots(t.Value, "_for_all", b.atMost(b.atOnce)))
		}
		b.add(tell)
	}
}

// atMost bounds a number of blocks, so that scratch memory has one size whatever the shape.
// A grid whose blocks share rows overshoots its aim by less than the few blocks that it began with.
func (b *rowBuilder) atMost(blocks kir.Index) int64 {
	if n, fixed := blocks.Constant(); fixed {
		return n
	}
	return (ReduceTuning.AimedBlocks + ReduceTuning.FewBlocks) * b.Target.Multiprocessors
}

// rowsInBlock returns the most that a block has in any variant.
func (b *rowBuilder) rowsInBlock() int64 {
	if b.strip == nil {
		return 1
	}
	return b.team.teams * b.width
}

func (b *rowBuilder) slots(total kir.Expr, suffix string, blocks int64) kir.Expr {
	return b.scratch(&kir.Allocate{Buffer: &kir.Buffer{Name: nameOf(total) + suffix, Elem: kir.ElemOf(total)}, Size: kir.Fixed(blocks * b.rowsInBlock())})
}

// counters returns one for each block along x. Without vectors, a wide strip takes several blocks.
func (b *rowBuilder) counters(name string) kir.Expr {
	count := b.atMost(b.atOnce) * ceilDiv(b.rowsInBlock(), kir.WarpSize)
	return b.scratch(&kir.Allocate{Buffer: &kir.Buffer{Name: name, Elem: kir.I32}, Size: kir.Fixed(count), Zeroed: true})
}

func (b *rowBuilder) barrier() kir.Expr {
	if b.arrivals == nil {
		b.arrivals = b.counters("arrivals")
	}
	return b.arrivals
}

func (b *rowBuilder) scratch(s *kir.Allocate) kir.Expr {
	s.Origin, s.Buffer.Provenance, s.Size = b.origin, kir.Allocated, b.inUse.Times(s.Size.(kir.Index))
	b.host.Add(s)
	return &kir.Address{Buffer: s.Buffer}
}
