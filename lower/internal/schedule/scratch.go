package schedule

import (
	"slices"

	"irls/internal/kir"
	"irls/lower/internal/depend"
)

// A privateBuffer is one of which each trip gets a copy, because it reads only what it has written.
type privateBuffer struct {
	*depend.Private
	buffer   *kir.Buffer
	outlives bool // so the last trip stores to the buffer too
}

func (s bandSearch) privateIn(loop *kir.For, buffer *kir.Buffer) (privateBuffer, bool) {
	p := privateBuffer{s.PrivateIn(loop, buffer), buffer, s.outlives(buffer)}
	if p.Private == nil || p.outlives && p.Loops == nil {
		return p, false
	}
	_, bounded := s.whole.Ceiling(p.Count)
	return p, bounded
}

// byLanes takes apart the vector accesses to buffers that the loop has to itself, since a private copy may not be aligned.
func byLanes(scope *kir.Scope, outlives func(*kir.Buffer) bool, widths map[*kir.Buffer]kir.Expr) {
	for i, stmt := range *scope {
		for _, inner := range kir.Inner(stmt) {
			byLanes(inner, outlives, widths)
		}
		switch s := stmt.(type) {
		case *kir.Allocate:
			widths[s.Buffer] = s.Width
		case *kir.VectorCopy:
			to, from := new(*s.To.(*kir.Element)), new(*s.Source.(*kir.Element))
			held, memory := to, from
			if widths[held.Buffer] == nil {
				held, memory = from, to
			}
			if lane := (&kir.Var{Name: "lane", Of: kir.I32, Natural: true}); s.Valid == nil && !outlives(memory.Buffer) {
				held.Lane, memory.Offset = lane.Index(), memory.Offset.Plus(lane.Index())
				(*scope)[i] = &kir.For{
					Origin: s.Origin, Var: lane, Start: kir.Index{}, Stop: widths[held.Buffer], Step: kir.Fixed(1), Unroll: true,
					Body: kir.Scope{&kir.Assign{Origin: s.Origin, To: to, Value: from}},
				}
			}
		}
	}
}

// privatize gives the trips of a band their own scratch memory.
func (b *band) privatize(notes *depend.Notes) {
	for _, p := range b.private {
		at := *(*p.Scope)[0].From()
		own := &kir.Buffer{Name: p.buffer.Name + "_own", Elem: p.buffer.Elem, Space: kir.Local}
		notes.Scratch[own] = true
		head := kir.Scope{&kir.Allocate{Origin: at, Buffer: own, Size: p.Count}}
		if p.outlives {
			p.alsoStoreOutside(p.Scope, p.isLast(&head, at), notes)
		}
		start := widened(&head, at, p.Start)
		for _, element := range p.Elements {
			if element.Buffer != own {
				element.Buffer, element.Offset = own, element.Offset.Minus(start)
			}
		}
		*p.Scope = append(head, *p.Scope...)
	}
}

func (p privateBuffer) isLast(scope *kir.Scope, at kir.Origin) kir.Expr {
	var tests []kir.Expr
	for _, loop := range p.Loops {
		stop, step := asIndex(scope, at, loop.Var.Name+"_stop", loop.Stop), asIndex(scope, at, loop.Var.Name+"_step", loop.Step)
		tests = append(tests, kir.Le.Of(widened(scope, at, stop.Minus(step)), loop.Var.Index()))
	}
	last := &kir.Var{Name: "last_trip", Of: kir.Bool}
	scope.Add(&kir.Let{Origin: at, Var: last, Value: kir.All(tests...)})
	return last
}

// alsoStoreOutside follows each store to the buffer by a copy of its element, which stays with the buffer.
func (p privateBuffer) alsoStoreOutside(scope *kir.Scope, when kir.Expr, notes *depend.Notes) {
	for _, stmt := range *scope {
		for _, inner := range kir.Inner(stmt) {
			p.alsoStoreOutside(inner, when, notes)
		}
		if store, ok := stmt.(*kir.Assign); ok && kir.BufferOf(store.To) == p.buffer {
			element := store.To.(*kir.Element)
			outside := new(*element)
			if subscripts, noted := notes.Subscripts[element]; noted {
				notes.Subscripts[outside] = subscripts
			}
			copied := kir.Scope{&kir.Assign{Origin: store.Origin, To: outside, Value: element}}
			replace(scope, store, store, &kir.If{Origin: store.Origin, Kind: kir.ReductionWrite, Cond: when, Then: copied})
		}
	}
}

// A scratchArray is memory that lives inside a kernel.
type scratchArray struct {
	*kir.Allocate
	most   kir.Index // elements, in the host's variables
	shared bool      // by a crew; else each thread has its own
}

// scratchIn finds the arrays in some code. It fails at one whose size the host cannot bound.
func scratchIn(code kir.Scope, nest *depend.Nest, t *crew) (arrays []scratchArray, unbounded *kir.Allocate) {
	for _, stmt := range code {
		if s, ok := stmt.(*kir.Allocate); ok && nest.Scratch[s.Buffer] {
			most, bounded := nest.Ceiling(s.Size)
			if !bounded {
				return nil, s
			}
			arrays = append(arrays, scratchArray{s, most, t != nil})
		}
		within := t
		if t != nil && t.tasks[stmt] != nil {
			within = nil
		}
		for _, inner := range kir.Inner(stmt) {
			more, unbounded := scratchIn(*inner, nest, within)
			if unbounded != nil {
				return nil, unbounded
			}
			arrays = append(arrays, more...)
		}
	}
	return arrays, nil
}

// keepOnChip puts what fits into registers and, if a crew is one block, Shared memory. It returns the rest.
func keepOnChip(arrays []scratchArray, inBlock bool) []scratchArray {
	room := LoopTuning.SharedBytes
	return slices.DeleteFunc(arrays, func(a scratchArray) bool {
		size, fixed := a.most.Constant()
		size = max(size, 1)
		switch bytes := size * a.Buffer.Elem.Bytes(); {
		case fixed && !a.shared && size <= LoopTuning.LocalElements:
		case fixed && a.shared && inBlock && bytes <= room:
			a.Buffer.Space, room = kir.Shared, room-bytes
		default:
			return false
		}
		a.Size = kir.Fixed(size)
		return true
	})
}

// affordableBlocks returns how many blocks a kernel that strides may have.
func affordableBlocks(arrays []scratchArray, threads int64, target Target) int64 {
	bytes := 1.0
	for _, a := range arrays {
		size, _ := a.most.Constant()
		copies := threads
		if a.shared {
			copies = 1
		}
		bytes += float64(max(size, 0)) * float64(copies*a.Buffer.Elem.Bytes())
	}
	return max(1, min(target.Multiprocessors*LoopTuning.BlocksPerMultiprocessor, int64(float64(LoopTuning.WorkspaceBytes)/bytes)))
}

// moveToWorkspace makes the host allocate some arrays for all the threads or crews of a kernel.
// The threads' own are interleaved, so that neighbours touch neighbouring elements, unless an address is taken.
func moveToWorkspace(arrays []scratchArray, k *kir.Kernel, host *kir.Scope) {
	if len(arrays) == 0 {
		return
	}
	threads := k.Grid[0].Times(k.Block[0])
	var thread, crews, ownCrew kir.Index
	var head kir.Scope
	if !threads.Is(1) {
		thread = natural(&head, k.Origin, "thread", threadInGrid(k, kir.I64))
	}
	if crews = kir.Fixed(1); k.Family == kir.BlockLoop {
		crews, ownCrew = k.Grid[0], kir.BlockX.Read(kir.I64).Index()
	}
	moved, addressed := map[*kir.Buffer]func(kir.Index) kir.Index{}, addressedIn(k.Body)
	for _, a := range arrays {
		size := atLeastZero(host, a.Origin, a.Buffer.Name+"_size", widened(host, a.Origin, a.most))
		copies, place := threads, func(offset kir.Index) kir.Index { return offset.Times(threads).Plus(thread) }
		if unit := a.Buffer.Alignment / a.Buffer.Elem.Bytes(); unit > 1 {
			size = size.CeilOver(kir.Fixed(unit)).Scaled(unit)
		}
		if a.shared {
			copies, place = crews, ownCrew.Times(size).Plus
		} else if addressed[a.Buffer] {
			place = thread.Times(size).Plus
		}
		a.Buffer.Space, a.Buffer.Provenance, a.Buffer.Unique, moved[a.Buffer] = kir.Global, kir.Allocated, true, place
		host.Add(&kir.Allocate{Origin: a.Origin, Buffer: a.Buffer, Size: size.Times(copies)})
	}
	dropAllocations(&k.Body, func(b *kir.Buffer) bool { return moved[b] != nil })
	k.Body.Rewrite(func(e kir.Expr) kir.Expr {
		if element, ok := e.(*kir.Element); ok && moved[element.Buffer] != nil {
			element.Offset = moved[element.Buffer](element.Offset)
		} else if address, ok := e.(*kir.Address); ok && moved[address.Buffer] != nil {
			address.Offset = moved[address.Buffer](address.Offset)
		}
		return e
	})
	for stmt := range k.Body.All() {
		if s, ok := stmt.(*kir.Recast); ok {
			s.Buffer.Space = s.Buffer.Base.Space
		}
	}
	k.Body = append(head, k.Body...)
}

// addressedIn returns the buffers whose elements some code needs side by side.
func addressedIn(code kir.Scope) map[*kir.Buffer]bool {
	addressed := map[*kir.Buffer]bool{}
	for stmt := range code.All() {
		stmt.Parts().Inspect(func(e kir.Expr) {
			if address, ok := e.(*kir.Address); ok {
				addressed[address.Buffer] = true
			}
		})
	}
	return addressed
}

func dropAllocations(scope *kir.Scope, drop func(*kir.Buffer) bool) {
	*scope = slices.DeleteFunc(*scope, func(stmt kir.Stmt) bool {
		for _, inner := range kir.Inner(stmt) {
			dropAllocations(inner, drop)
		}
		s, ok := stmt.(*kir.Allocate)
		return ok && drop(s.Buffer)
	})
}
