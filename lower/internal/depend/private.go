package depend

import (
	"slices"

	"irls/internal/kir"
)

// Private says that each run of a scope writes a fixed part of a buffer before it reads any of it,
// and that the nest touches the buffer nowhere else. So each run could have a copy of its own.
type Private struct {
	Scope    *kir.Scope
	Elements []*kir.Element // all the accesses
	// Start and Count give a run of elements that holds the part. Count is negative if nothing runs.
	Start, Count kir.Index
	// Loops holds those around the scope, if the scope runs in the last trip of them all, and last.
	Loops []*kir.For
}

// PrivateIn returns nil unless a buffer can be private to the trips of a loop.
func (n *Nest) PrivateIn(s *kir.For, buffer *kir.Buffer) *Private {
	accesses := slices.DeleteFunc(slices.Clone(n.accesses), func(a *access) bool { return a.buffer != buffer })
	first, private := accesses[0], new(Private)
	depth, subscripted := len(first.scopes), first.layout != nil
	for _, a := range accesses {
		if a.element == nil || !a.isIn(s) {
			return nil
		}
		for depth > len(a.scopes) || a.scopes[depth-1] != first.scopes[depth-1] {
			depth--
		}
		subscripted = subscripted && slices.EqualFunc(a.layout, first.layout, kir.Index.Equal)
		private.Elements = append(private.Elements, a.element)
	}
	// Without subscripts, the buffer is a view of one dimension whose size is not known.
	point, layout := func(a *access) []kir.Index { return a.point }, first.layout
	if !subscripted {
		point, layout = func(a *access) []kir.Index { return []kir.Index{a.offset} }, []kir.Index{{}, {}, kir.Fixed(1)}
	}
	rank := len(layout) / 2
	view := &kir.View{Offset: layout[0], Sizes: layout[1 : 1+rank], Strides: layout[1+rank:]}
	corner, sizes, ok := n.filled(point(first), first.path[depth:])
	if !ok || !first.writes || !n.allForeseeable(layout) || slices.ContainsFunc(view.Strides, func(x kir.Index) bool { return !x.IsNatural() }) {
		return nil
	}
	for _, a := range accesses[1:] {
		if depth < len(first.path) && a.isIn(first.path[depth]) { // The part is still being filled.
			if !a.isIn(first.path[len(first.path)-1]) || !slices.EqualFunc(point(a), point(first), kir.Index.Equal) {
				return nil
			}
			continue
		}
		p := n.proverAt(nil, a.path)
		for i, x := range point(a) {
			whole := subscripted && corner[i].Is(0) && sizes[i].Equal(view.Sizes[i])
			if x = x.Minus(corner[i]); !whole && (!p.isNatural(x) || !p.isNatural(sizes[i].Minus(x).Minus(kir.Fixed(1)))) {
				return nil
			}
		}
	}
	private.Scope, private.Loops = first.scopes[depth-1], n.rectangle(first.path[:depth])
	private.Start, view.Sizes = view.At(corner).Offset, sizes
	private.Count = view.Span()
	return private
}

func (n *Nest) allForeseeable(forms []kir.Index) bool {
	return !slices.ContainsFunc(forms, func(x kir.Index) bool { return !n.isForeseeable(x) })
}

// filled returns the box whose every point a nest of loops visits, and fails if they visit no box.
func (n *Nest) filled(point []kir.Index, path []kir.Stmt) (corner, sizes []kir.Index, ok bool) {
	var loops []*loop
	for _, stmt := range path {
		s, counts := stmt.(*kir.For)
		if !counts {
			return nil, nil, false
		}
		if l := n.loops[s]; l.progress != nil {
			loops = append(loops, l)
		}
	}
	for _, x := range point {
		size := kir.Fixed(1)
		for i := 0; i < len(loops); i++ {
			l := loops[i]
			scale, rest, linear := split(x, l.progress)
			trips, even := l.length.Exactly(l.step)
			covered, _ := size.Constant() // Two negative lengths would seem to fill something.
			if linear && even && covered > 0 && magnitude(size)*magnitude(trips) <= largestScale && scale.Times(l.step).Equal(size) {
				x, size, loops, i = rest, size.Times(trips), slices.Delete(loops, i, i+1), -1
			}
		}
		corner, sizes = append(corner, x), append(sizes, size)
	}
	return corner, sizes, len(loops) == 0 && n.allForeseeable(corner) && n.allForeseeable(sizes)
}

// rectangle returns a path as loops, or nil unless it is all loops whose lengths never change.
func (n *Nest) rectangle(path []kir.Stmt) (loops []*kir.For) {
	for _, stmt := range path {
		s, counts := stmt.(*kir.For)
		if !counts || !n.isFixed(n.loops[s].length) {
			return nil
		}
		loops = append(loops, s)
	}
	return loops
}
