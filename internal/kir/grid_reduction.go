package kir

import (
	"fmt"
	"slices"
)

// GridReduction combines totals over the like teams of the blocks that differ only in [BlockY].
// It is nvFuser's GridReduction or GridWelford, grouped or not, as [BlockReduction.IsWelford] and
// [BlockReduction.IsGrouped] say.
type GridReduction struct {
	BlockReduction
	// Either the block that draws the last ticket alone gets the results, and nobody waits,
	Tickets Expr // the address of a zeroed counter for each BlockX
	Last    *Var // defined as whether this block is that one
	// or all blocks wait for them.
	Fused Expr // the address of the state of an [AllocateFusedReduction]
}

// Parts implements [Stmt].
func (s *GridReduction) Parts() Parts {
	parts := s.BlockReduction.Parts()
	if parts.Writes = append(parts.Writes, &s.Tickets, &s.Fused); s.Last != nil {
		parts.Vars = []*Var{s.Last}
	}
	return parts
}

func (s *GridReduction) text(p *printer) string {
	partials := " via " + join(s.Totals(), ", ", func(t *Total) string { return p.expr(t.Partials) })
	if s.Fused != nil {
		return s.headline(p, "grid_", ".all", BlockY) + partials + " with " + p.expr(s.Fused)
	}
	return p.expr(s.Last) + " = " + s.headline(p, "grid_", "", BlockY) + partials + " tickets " + p.expr(s.Tickets)
}

func (s *GridReduction) verify(v *verifier) {
	s.BlockReduction.verify(v)
	v.require((s.Fused == nil) == (s.Tickets != nil) && (s.Fused == nil) == (s.Last != nil), "it needs either tickets or a fused state")
	blocks := Product(v.kernel.Grid[:2])
	if s.Fused != nil {
		v.waitsForBlocks(BlockY)
		v.require(v.fused[BufferOf(s.Fused)], "it has no fused state of its own")
		v.fused[BufferOf(s.Fused)], blocks = false, blocks.Scaled(2)
	} else {
		v.reachedByBlocks(BlockY)
		v.counter(s.Tickets, v.kernel.Grid[0])
		v.varies[s.Last] = 1<<BlockX | 1<<BlockY
	}
	for _, t := range s.Totals() {
		v.slots(t.Partials, t.Value, s.Along, blocks)
	}
}

// slots requires room for a value from each team of some blocks.
func (v *verifier) slots(address, value Expr, along Hardware, blocks Index) {
	threads, teams := v.kernel.Team(along)
	v.inEachVariant(threads.Times(teams), func(span int64, with map[*Var]Index) {
		v.require(Product(v.kernel.Block[:]).Replace(with).Is(span), "a block has teams that get no slot")
	})
	if lanes, isVector := v.widths[BufferOf(value)].(Index); isVector {
		teams = teams.Times(lanes)
	}
	v.require(v.scratch(address, blocks.Times(teams)).Buffer.Elem == ElemOf(value), "its slots have another type than its value")
}

// AllocateFusedReduction defines what one [GridReduction] that all blocks wait for keeps from one
// entrance to the next: which half of its slots is in turn, so that one barrier is enough.
type AllocateFusedReduction struct {
	Origin
	State    *Buffer
	Counters Expr // the address of a zeroed counter for each BlockX
}

// Parts implements [Stmt].
func (s *AllocateFusedReduction) Parts() Parts {
	return Parts{Writes: refs(&s.Counters), Buffers: []*Buffer{s.State}}
}

func (s *AllocateFusedReduction) text(p *printer) string {
	return fmt.Sprintf("alloc %s: fused reduction via %s", p.buffer(s.State), p.expr(s.Counters))
}

func (s *AllocateFusedReduction) verify(v *verifier) {
	v.require(v.kernel != nil && slices.Contains(v.kernel.Body, Stmt(s)), "it is not at the top level of a kernel")
	v.counter(s.Counters, v.kernel.Grid[0])
	v.fused[s.State] = true
}

// GridBroadcast gives the values of one block's teams to the like teams of the blocks that differ
// from it only in [BlockY]. Entering it again takes a [GridReduction] in between.
type GridBroadcast struct {
	Origin
	Along    Hardware // the axis of a team
	Owner    Expr     // whether this is the block that has the values
	Values   []Expr   // as in a [Total]
	Slots    []Expr   // for each, the address of a Global slot for each team at each BlockX
	Counters Expr     // the address of a zeroed counter for each BlockX
}

// Parts implements [Stmt].
func (s *GridBroadcast) Parts() Parts {
	return Parts{Reads: append(each(s.Values), &s.Owner), Writes: append(append(each(s.Values), each(s.Slots)...), &s.Counters)}
}

func (s *GridBroadcast) text(p *printer) string {
	return fmt.Sprintf("grid_broadcast {%s} %s from %s via %s, %s", BlockY, p.list(s.Values), p.expr(s.Owner), p.list(s.Slots), p.expr(s.Counters))
}

func (s *GridBroadcast) verify(v *verifier) {
	v.waitsForBlocks(BlockY)
	v.counter(s.Counters, v.kernel.Grid[0])
	v.require(s.Owner.Type() == Bool && v.variation(s.Owner)&(alongRow|acrossRows) == 0, "its owner is not a whole block")
	v.require(len(s.Slots) == len(s.Values), "its values and slots do not pair up")
	for i, value := range s.Values {
		v.slots(s.Slots[i], value, s.Along, v.kernel.Grid[0])
	}
}
