package schedule

import (
	"cmp"
	"slices"

	"irls/internal/kir"
	"irls/lower/internal/fusion"
)

// A course says which positions of a range a thread visits: on each trip, one vector.
type course struct {
	count        kir.Index // of positions in the range
	start, step  kir.Index // where the first vector starts, and how far the next one is
	trips        kir.Index
	trip         *kir.Var // nil if there is always one
	first        *kir.Var // where the trip's vector starts
	position     *kir.Var // stands for first + lane while the body is built
	streamsAlong *kir.Var // if set, only loads that use it miss the cache
	// If strip is set, the lanes of a vector lie along that, and a trip takes one position of this course.
	strip *course
	zero  *kir.Var // a magic zero, if the trips need one
}

// lanewise returns the course along which the lanes of a vector lie.
func (c *course) lanewise() *course { return cmp.Or(c.strip, c) }

func (b *builder) newCourse(name string, t kir.Type, count, start, step, trips kir.Index) *course {
	c := &course{count: count, start: start, step: step, trips: trips}
	c.first, c.position = b.coordinate(name, t, kir.Index{}), b.coordinate(name, t, count)
	if !trips.Is(1) {
		c.trip = b.coordinate("j", kir.I32, trips)
	}
	b.reach(count)
	return c
}

// A sweep is one pass along a course. It issues the loads of all its trips before it uses any.
type sweep struct {
	*course
	b      *builder
	frame  *frame
	origin kir.Origin
	at     int  // where it goes in the kernel's body
	lasts  bool // its values are needed after it

	arrays  []*array  // with an item for each trip
	early   kir.Scope // the loads that fill them
	late    kir.Scope // vectors declared and loaded on the trip that uses them
	body    kir.Scope // for one lane
	stores  kir.Scope
	vectors []*kir.VectorCopy
}

// An array holds a thread's share of a range in registers.
type array struct {
	*kir.Allocate
	lastUse *sweep
}

// sweep adds a sweep to the kernel, with the body that build writes for one position.
func (b *builder) sweep(c *course, fence bool, build func(s *sweep)) {
	s := &sweep{course: c, b: b, origin: b.origin}
	s.frame = &frame{scope: &s.body, vars: []*kir.Var{c.position}, fence: fence, sweep: s}
	b.within(s.frame, func() { build(s) })
	s.at = len(b.kernel.Body)
	b.sweeps = append(b.sweeps, s)
}

func (s *sweep) local(name string, elem kir.Type, size kir.Index) *kir.Allocate {
	allocate := &kir.Allocate{Origin: s.b.origin, Buffer: &kir.Buffer{Name: name, Elem: elem, Space: kir.Local}, Size: size}
	if s.b.width > 1 {
		allocate.Width = s.b.lanes
	}
	return allocate
}

// newArray returns this trip's item of a new array.
func (s *sweep) newArray(name string, elem kir.Type) *kir.Element {
	a := &array{s.local(name+"_held", elem, s.trips), s}
	s.arrays = append(s.arrays, a)
	return &kir.Element{Buffer: a.Buffer, Offset: s.trip.Index()}
}

func (s *sweep) newVector(t *fusion.Tensor) *kir.Element {
	if s.lasts {
		return &kir.Element{Buffer: s.b.lastingVector(t.Name+"_vec", t.Elem).Buffer}
	}
	allocate := s.local(t.Name+"_vec", t.Elem, kir.Fixed(1))
	s.late.Add(allocate)
	return &kir.Element{Buffer: allocate.Buffer}
}

// inLane returns the current lane of a Local vector.
func (s *sweep) inLane(vector *kir.Element) *kir.Element {
	if s.b.width == 1 {
		return vector
	}
	return &kir.Element{Buffer: vector.Buffer, Offset: vector.Offset, Lane: s.b.lane}
}

func (s *sweep) atFirstLane(e *kir.Element) *kir.Element {
	return kir.Replace(e, s.positions(kir.Index{})).(*kir.Element)
}

// positions returns what the position, and that of a strip, come to in some lane.
func (s *sweep) positions(lane kir.Index) map[*kir.Var]kir.Index {
	with := map[*kir.Var]kir.Index{s.position: s.first.Index()}
	with[s.lanewise().position] = s.lanewise().first.Index().Plus(lane)
	return with
}

func (s *sweep) copyVector(to, source kir.Expr) kir.Stmt {
	if s.b.width == 1 {
		return &kir.Assign{Origin: s.b.origin, To: to, Value: source}
	}
	move := &kir.VectorCopy{Origin: s.b.origin, To: to, Source: source}
	s.vectors = append(s.vectors, move)
	return move
}

func (s *sweep) load(t *fusion.Tensor, source *kir.Element) kir.Expr {
	motion := s.b.motionOf(source, s.lanewise().position)
	streams := s.trip != nil && source.Offset.Uses(s.position) && (s.streamsAlong == nil || source.Offset.Uses(s.streamsAlong))
	switch {
	case streams && (motion == contiguous || s.b.width == 1):
		item := s.newArray(t.Name, t.Elem)
		s.early.Add(s.copyVector(item, s.atFirstLane(source)))
		return s.inLane(item)
	case s.strip != nil && !s.b.keepsValues && !source.Offset.Uses(s.strip.position): // One element serves all lanes.
		item := s.newArray(t.Name, t.Elem)
		s.arrayOf(item).Width = nil
		s.early.Add(&kir.Assign{Origin: s.b.origin, To: item, Value: s.atFirstLane(source)})
		return item
	case motion == contiguous:
		vector := s.newVector(t)
		s.late.Add(s.copyVector(vector, s.atFirstLane(source)))
		return s.inLane(vector)
	case motion == still:
		source = s.atFirstLane(source)
	}
	return s.b.let(s.b.valueOf(t), source)
}

// store computes and writes the element of t with a row-major position.
func (s *sweep) store(t *fusion.Tensor, position kir.Index) {
	b := s.b
	b.from(t.Stage.Origin, func() {
		at := kir.Unflatten(position, b.Sizes.All(t.Sizes))
		value, target := b.element(t, at), b.place(t, at)
		if b.motionOf(target, s.lanewise().position) != contiguous {
			b.assign(target, value)
			return
		}
		vector := s.newVector(t)
		b.assign(s.inLane(vector), value)
		s.stores.Add(s.copyVector(s.atFirstLane(target), vector))
	})
}

// recallHeld returns an element that an earlier sweep had, and makes that sweep keep it.
func (b *builder) recallHeld(t *fusion.Tensor, position kir.Index) kir.Expr {
	var current *sweep
	for _, f := range b.frames {
		current = cmp.Or(f.sweep, current)
	}
	if !b.keepsValues || current == nil || current.trip == nil {
		return nil
	}
	for _, earlier := range b.sweeps {
		k := earlier.frame.find(t, position)
		if k == nil {
			continue
		}
		if earlier.arrayOf(k.value) == nil {
			if cached := earlier.streamsAlong != nil && !position.Uses(earlier.streamsAlong); cached && !b.computes(t) {
				return nil
			}
			earlier.hold(t, k)
		}
		earlier.arrayOf(k.value).lastUse = current
		return k.value
	}
	return nil
}

func (s *sweep) arrayOf(value kir.Expr) *array {
	for _, a := range s.arrays {
		if a.Buffer == kir.BufferOf(value) {
			return a
		}
	}
	return nil
}

func (s *sweep) hold(t *fusion.Tensor, k *known) {
	origin := s.origin
	if s.b.computes(t) {
		origin = t.Stage.Origin
	}
	s.b.from(origin, func() {
		item := s.inLane(s.newArray(t.Name, t.Elem))
		s.body.Add(&kir.Assign{Origin: origin, To: item, Value: k.value})
		k.value = item
	})
}

// registersPerElement returns how many registers each of a thread's elements needs at the worst time.
// An array that is read for the last time makes room, item by item, for one that is being computed.
func (b *builder) registersPerElement() int64 {
	most := int64(1)
	for now, s := range b.sweeps {
		var before, after int64
		for born, owner := range b.sweeps[:now+1] {
			for _, a := range owner.arrays {
				words, last := ceilDiv(a.Buffer.Elem.Bytes(), 4), slices.Index(b.sweeps, a.lastUse)
				if last >= now && (born < now || s.loadsEarly(a)) {
					before += words
				}
				if last > now {
					after += words
				}
			}
		}
		most = max(most, before, after)
	}
	return most
}

func (s *sweep) loadsEarly(a *array) bool {
	return slices.ContainsFunc(s.early, func(load kir.Stmt) bool { return kir.BufferOf(*load.Parts().Writes[0]) == a.Buffer })
}
