// Package placed walks the statements that a text spells out, with their offsets in the file.
// It reads only what is immutable, so a walk needs no lock.
package placed

import (
	"cmp"
	"iter"
	"slices"

	"irls/internal/ir"
	"irls/internal/source"
)

// Stmt is a statement and where it lies.
type Stmt struct {
	*ir.Stmt
	source.Span
}

// Region is a body and where it lies.
type Region struct {
	*ir.Body
	Outer  source.Span // with its braces
	Origin int32       // what the body's offsets count from
	Owner  *ir.Stmt    // implicit for the top level
}

// Top returns the region of a part's top-level statements.
func Top(root *ir.Stmt, span source.Span) Region {
	return Region{Body: root.Bodies[0], Outer: span, Origin: span.Start, Owner: root}
}

// Regions returns the regions that are written in a statement, in the order of the text.
func (s Stmt) Regions() []Region {
	var regions []Region
	for _, body := range s.Bodies {
		if !body.Span.Empty() {
			regions = append(regions, Region{Body: body, Outer: body.Span.Shift(s.Start), Origin: s.Start, Owner: s.Stmt})
		}
	}
	slices.SortFunc(regions, func(a, b Region) int { return cmp.Compare(a.Outer.Start, b.Outer.Start) })
	return regions
}

// Inner returns the span between those of the region's braces that the text has.
func (r Region) Inner() source.Span {
	inner := r.Outer
	if r.Owner.Implicit {
		return inner
	}
	if !r.Braceless {
		inner.Start++
	}
	if last, ok := r.Before(inner.End); inner.End > inner.Start && (!ok || last.End < inner.End) {
		inner.End--
	}
	return inner
}

// At returns the statement at a position in the body. Only a written one has a meaningful span.
func (r Region) At(i int) Stmt {
	s, start := r.Stmts.At(i), r.Origin+r.Stmts.Offset(i)
	return Stmt{s, source.Span{Start: start, End: start + s.Len}}
}

// Index returns the position of the last written statement that starts before an offset, or -1.
func (r Region) Index(offset int32) int {
	i := r.Stmts.Find(offset - r.Origin - 1)
	for i >= 0 && r.Stmts.At(i).Implicit {
		i--
	}
	return i
}

// Before returns the last written statement that starts before an offset.
func (r Region) Before(offset int32) (s Stmt, ok bool) {
	if i := r.Index(offset); i >= 0 {
		return r.At(i), true
	}
	return Stmt{}, false
}

// From yields the written statements from the last one that starts before an offset.
func (r Region) From(offset int32) iter.Seq[Stmt] {
	return func(yield func(Stmt) bool) {
		for i := max(0, r.Index(offset)); i < r.Stmts.Len(); i++ {
			if s := r.At(i); !s.Implicit && !yield(s) {
				return
			}
		}
	}
}
