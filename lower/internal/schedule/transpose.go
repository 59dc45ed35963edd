package schedule

import (
	"slices"

	"irls/internal/kir"
)

// A transposer gives each block a square tile of the results. The inputs that run down the
// columns are read that way, and turned in Shared memory.
type transposer struct {
	*builder
	plane
	trips        kir.Index // a compile-time parameter
	matrix       kir.Index
	down, across side
	// Where in the tile a thread's first vector is. A line is a column when it loads, and a row when it stores.
	line, inLine kir.Index
	turned       []turned
}

// A side is an axis of the plane, with the place on it where the block's tile starts.
type side struct {
	name          string
	start, extent kir.Index
}

// A turned input is a read that passes through a tile.
type turned struct {
	read
	tile *kir.Buffer
}

// transpose returns nil unless the job is worth tiling. The kernel may have conditions on all its variants.
func transpose(job Job) *kir.Kernel {
	p, ok := job.findPlane()
	least := kir.Fixed(Tuning.TransposeSide)
	large := condition("", kir.Compare(kir.Le, least, p.rows), kir.Compare(kir.Le, least, p.columns))
	if !ok || large != nil && kir.Is(large.Test, kir.False) {
		return nil
	}
	threads, area := job.blockThreads(), Tuning.Tile*Tuning.Tile
	width := min(job.vectorWidth(), Tuning.TransposeVector, area/threads)
	if threads&(threads-1) != 0 {
		decline("irls.block", "the threads of a transpose are a power of two")
	}
	b := buildTranspose(job, p, width)
	if b != nil && len(b.aligned) == 0 && width > 1 {
		b = buildTranspose(job, p, 1)
	}
	if b == nil {
		return nil
	}
	for _, v := range b.pointwiseVariants() {
		lanes := append(slices.Clone(v.Values), 1)[0]
		v.Values = append(slices.Clone(v.Values), area/(threads*lanes))
		v.When = when(append([]*kir.Condition{large}, v.When...)...)
		b.kernel.Variants = append(b.kernel.Variants, v)
	}
	return b.kernel
}

func buildTranspose(job Job, p plane, width int64) *transposer {
	b := &transposer{builder: newBuilder(job, kir.Transpose, kir.Offset), plane: p}
	b.kernel.Summary = "Each block reads a tile down its columns, turns it in shared memory, and writes it along its rows."
	b.useVectors(width)
	b.trips = b.constant("kTrips")
	b.findTile()

	loads, stores := b.newTour(b.across, b.down), b.newTour(b.down, b.across)
	result := b.position(b.matrix, stores.outer.Index(), stores.position.Index())
	if b.chooseTurned(result, stores); len(b.turned) == 0 {
		return nil
	}
	b.follow(loads, func(s *sweep) {
		crossed := map[*kir.Var]kir.Index{stores.outer: loads.position.Index(), stores.position: loads.outer.Index()}
		for _, t := range b.turned {
			value := s.load(t.tensor, kir.Replace(t.source, crossed).(*kir.Element))
			b.assign(b.inTile(t, loads.line, loads.inLine), value)
		}
	})
	b.add(&kir.BlockSync{Origin: b.origin, Hazard: kir.ReadAfterWrite, Buffer: b.turned[0].tile.Name})
	b.follow(stores, func(s *sweep) {
		column, row := b.swizzled("turned", kir.Transposed, stores.line, stores.inLine)
		for _, t := range b.turned {
			b.remember(t.tensor, t.position, b.let(b.valueOf(t.tensor), b.inTile(t, column, row)))
		}
		for _, t := range job.Group.Stores {
			s.store(t, result)
		}
	})
	return b
}

func (b *transposer) findTile() {
	named := func(name string, t kir.Type, limit, value kir.Index) kir.Index {
		if _, fixed := value.Constant(); fixed {
			return value
		}
		return b.let(b.coordinate(name, t, limit), value).Index()
	}
	var unbounded kir.Index
	edge := kir.Fixed(Tuning.Tile)
	tiles := []kir.Index{b.batch, b.rows.CeilOver(edge), b.columns.CeilOver(edge)}
	b.kernel.Grid[0], b.kernel.Block[0] = kir.Product(tiles), kir.Fixed(b.blockThreads())
	b.reach(b.counts()[0])

	at := kir.Unflatten(kir.BlockX.Read(kir.Offset).Index(), tiles)
	b.matrix = named("matrix", kir.Offset, b.batch, at[0])
	b.down = side{"row", named("top", kir.Offset, unbounded, at[1].Times(edge)), b.rows}
	b.across = side{"col", named("left", kir.Offset, unbounded, at[2].Times(edge)), b.columns}
	first := kir.ThreadX.Read(kir.I32).Index().Times(b.lanes)
	b.line, b.inLine = named("line", kir.I32, unbounded, first.Over(edge)), named("in_line", kir.I32, unbounded, first.Mod(edge))
}

func (b *transposer) chooseTurned(result kir.Index, stores *tour) {
	for _, r := range b.readsAt(result) {
		if offset := r.source.Offset; strideOf(offset, stores.outer).Is(1) && offset.Uses(stores.position) && len(b.turned) < Tuning.TurnedInputs {
			tile := &kir.Buffer{Name: r.tensor.Name + "_tile", Elem: r.tensor.Elem, Space: kir.Shared}
			b.add(&kir.Allocate{Origin: b.origin, Buffer: tile, Size: kir.Fixed(Tuning.Tile * Tuning.Tile)})
			b.reachAll(b.Sizes.View(r.tensor.View))
			b.turned = append(b.turned, turned{r, tile})
		}
	}
}

// A tour is a course along a line of the tile, whose trips move on to other lines.
type tour struct {
	*course
	outer        *kir.Var // the line's coordinate in the plane
	lines        side
	line, inLine kir.Index // the element's coordinates in the tile
}

func (b *transposer) newTour(lines, along side) *tour {
	c := b.newCourse(along.name, kir.Offset, along.extent, along.start.Plus(b.inLine), kir.Index{}, b.trips)
	linesPerTrip := b.lanes.Scaled(b.blockThreads() / Tuning.Tile)
	t := &tour{c, b.coordinate(lines.name, kir.Offset, lines.extent), lines, b.line.Plus(c.trip.Index().Times(linesPerTrip)), b.inLine}
	if b.width > 1 {
		t.inLine = t.inLine.Plus(b.lane.Index())
	}
	return t
}

// follow adds a sweep for a tour, with each trip guarded by its line.
func (b *transposer) follow(t *tour, build func(*sweep)) {
	b.sweep(t.course, true, build)
	code := b.sweeps[len(b.sweeps)-1].code()
	for _, stmt := range code {
		if loop, ok := stmt.(*kir.For); ok {
			loop.Body = kir.Scope{
				&kir.Let{Origin: b.origin, Var: t.outer, Value: t.lines.start.Plus(t.line)},
				&kir.If{Origin: b.origin, Kind: kir.Inline, Cond: kir.Lt.Of(t.outer.Index(), t.lines.extent), Then: loop.Body},
			}
		}
	}
	b.add(code...)
}

// inTile returns where an element is kept. Neither a row nor a column of these places has a bank conflict.
func (b *transposer) inTile(t turned, column, row kir.Index) *kir.Element {
	kind := kir.CyclicShift
	if t.tile.Elem.Bytes() == 2 {
		kind = kir.XOR
	}
	x, y := b.swizzled("slot", kind, column, row)
	return &kir.Element{Buffer: t.tile, Offset: x.Scaled(Tuning.Tile).Plus(y)}
}

func (b *transposer) swizzled(name string, kind kir.SwizzleKind, x, y kir.Index) (kir.Index, kir.Index) {
	pair, edge := &kir.Var{Name: name, Of: kir.IntPair}, kir.Fixed(Tuning.Tile)
	first, second := b.coordinate(name+"_x", kir.I32, edge), b.coordinate(name+"_y", kir.I32, edge)
	b.add(
		&kir.Swizzle{Origin: b.origin, Out: pair, Kind: kind, X: x, Y: y, ExtentX: edge, ExtentY: edge},
		&kir.PairSelect{Origin: b.origin, Var: first, Pair: pair},
		&kir.PairSelect{Origin: b.origin, Var: second, Pair: pair, Second: true},
	)
	return first.Index(), second.Index()
}
