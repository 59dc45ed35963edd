package syntax

import (
	"slices"
	"sort"

	"irls/internal/source"
)

// A change is a stretch of an old text, and what stands for it in a new one.
type change struct{ old, new source.Span }

// changes is what a series of edits comes to: stretches that do not touch, in the order of the text.
type changes []change

// mostChanges bounds the cost of adding one. Past it, all that lies between them is parsed again.
const mostChanges = 1 << 12

// add returns the changes after one more edit, whose span is of the new text.
func (cs changes) add(edit source.Edit) changes {
	first := sort.Search(len(cs), func(i int) bool { return cs[i].new.End >= edit.Span.Start })
	end := sort.Search(len(cs), func(i int) bool { return cs[i].new.Start > edit.Span.End })
	if len(cs) == mostChanges {
		first, end = 0, len(cs)
	}
	joined := edit.Span
	if first < end {
		joined = source.Span{Start: min(joined.Start, cs[first].new.Start), End: max(joined.End, cs[end-1].new.End)}
	}
	old := source.Span{Start: joined.Start - cs.growth(first), End: joined.End - cs.growth(end)}
	joined.End += edit.Growth()
	for i := end; i < len(cs); i++ {
		cs[i].new = cs[i].new.Shift(edit.Growth())
	}
	return slices.Replace(cs, first, end, change{old, joined})
}

// growth returns how much longer the first n changes make the text.
func (cs changes) growth(n int) int32 {
	if n == 0 {
		return 0
	}
	return cs[n-1].new.End - cs[n-1].old.End
}

// moved returns where an old offset lies now. Text inserted at the offset comes after it.
func (cs changes) moved(offset int32) int32 {
	return offset + cs.growth(sort.Search(len(cs), func(i int) bool { return cs[i].old.Start >= offset }))
}

// touch reports whether an old span holds or borders a change.
func (cs changes) touch(span source.Span) bool {
	i := sort.Search(len(cs), func(i int) bool { return cs[i].old.End >= span.Start })
	return i < len(cs) && cs[i].old.Start <= span.End
}

// unchangedFrom returns how far the text at a new offset has moved, and the old offset of the
// next change. It fails if the offset is inside a change.
func (cs changes) unchangedFrom(offset int32) (shift, limit int32, ok bool) {
	next := sort.Search(len(cs), func(i int) bool { return cs[i].new.End > offset })
	if next == len(cs) {
		return cs.growth(next), source.MaxSize << 1, true
	}
	return cs.growth(next), cs[next].old.Start, offset < cs[next].new.Start
}
