package highlight

import (
	"slices"

	"irls/internal/placed"
	"irls/internal/source"
	"irls/syntax"
)

// Changed returns whole lines of a file, outside of which its text and tokens are those of an
// earlier version. It skips the statements that the two share.
func Changed(before, after *syntax.File) source.Span {
	head := sharedHead(before.Text, after.Text)
	tail := sharedTail(before.Text, after.Text, min(before.Text.Len(), after.Text.Len())-head)
	c := &comparison{
		removed: source.Span{Start: head, End: before.Text.Len() - tail},
		growth:  after.Text.Len() - before.Text.Len(),
		changed: source.Span{Start: head, End: after.Text.Len() - tail},
	}
	align(c, listOf(before.Parts), listOf(after.Parts), func(p *syntax.Part) source.Span { return p.Span }, func(a, b *syntax.Part) {
		c.regions(placed.Top(a.Root, a.Span), placed.Top(b.Root, b.Span))
	})
	return after.Text.WholeLines(c.changed)
}

type comparison struct {
	removed source.Span // of the old text
	growth  int32
	changed source.Span // of the new text
}

// moved returns where an old offset is now. One in the removed text goes to the start of that.
func (c *comparison) moved(offset int32) int32 {
	if offset >= c.removed.End {
		return offset + c.growth
	}
	return min(offset, c.removed.Start)
}

func (c *comparison) widen(offsets ...int32) {
	for _, offset := range offsets {
		c.changed = source.Span{Start: min(c.changed.Start, offset), End: max(c.changed.End, offset)}
	}
}

type list[T any] struct {
	first, end int
	at         func(int) T
	// alikeAfter, if not nil, returns how many items after a pair that starts at the same text need no comparing.
	alikeAfter func(old, now int) int
}

func listOf[T any](items []T) list[T] {
	return list[T]{end: len(items), at: func(i int) T { return items[i] }}
}

// align compares the items of two ordered lists that start at the same text. The others have changed.
func align[T any](c *comparison, old, now list[T], spanOf func(T) source.Span, compare func(a, b T)) {
	past := source.Span{Start: source.MaxSize + 1}
	for i, j := old.first, now.first; i < old.end || j < now.end; {
		a, b := past, past
		if i < old.end {
			a = spanOf(old.at(i))
			a = source.Span{Start: c.moved(a.Start), End: c.moved(a.End)}
		}
		if j < now.end {
			b = spanOf(now.at(j))
		}
		switch {
		case a.Start < b.Start:
			c.widen(a.Start, a.End)
			i++
		case b.Start < a.Start:
			c.widen(b.Start, b.End)
			j++
		default:
			if a.End != b.End {
				c.widen(a.End, b.End)
			}
			compare(old.at(i), now.at(j))
			passed := 1
			if old.alikeAfter != nil {
				passed += old.alikeAfter(i, j)
			}
			i, j = i+passed, j+passed
		}
	}
}

func (c *comparison) regions(a, b placed.Region) {
	if !slices.Equal(parametersOf(a), parametersOf(b)) {
		c.widen(b.Outer.Start, b.Outer.End)
		return
	}
	old := statementsOf(a)
	old.alikeAfter = func(i, j int) int {
		_, shared := a.Stmts.SharedAround(i, &b.Stmts, j)
		if a.At(i+shared).End < c.removed.Start || c.removed.End <= a.At(i).Start {
			return shared
		}
		return 0
	}
	align(c, old, statementsOf(b), func(s placed.Stmt) source.Span { return s.Span }, c.statements)
}

func statementsOf(r placed.Region) list[placed.Stmt] {
	first, end := 0, r.Index(r.Outer.End)+1
	for first < end && r.Stmts.At(first).Implicit {
		first++
	}
	return list[placed.Stmt]{first: first, end: end, at: r.At}
}

func (c *comparison) statements(a, b placed.Stmt) {
	if a.Stmt == b.Stmt && (a.End <= c.removed.Start || c.removed.End <= a.Start) {
		return
	}
	align(c, listOf(marksOf(a)), listOf(marksOf(b)), func(m mark) source.Span { return source.Span{Start: m.offset, End: m.offset} }, func(a, b mark) {
		if a.class != b.class {
			c.widen(b.offset)
		}
	})
	align(c, listOf(a.Regions()), listOf(b.Regions()), func(r placed.Region) source.Span { return r.Outer }, c.regions)
}

// sharedHead returns how many bytes two texts start with. The pieces that they share compare at once.
func sharedHead(a, b *source.Text) (n int32) {
	for n < min(a.Len(), b.Len()) {
		x, xStart := a.Piece(n)
		y, yStart := b.Piece(n)
		x, y = x[n-xStart:], y[n-yStart:]
		size := min(len(x), len(y))
		if x[:size] != y[:size] {
			for i := 0; x[i] == y[i]; i++ {
				n++
			}
			break
		}
		n += int32(size)
	}
	return n
}

// sharedTail returns how many bytes two texts end with, up to a limit.
func sharedTail(a, b *source.Text, most int32) (n int32) {
	for n < most {
		x, xStart := a.Piece(a.Len() - n - 1)
		y, yStart := b.Piece(b.Len() - n - 1)
		x, y = x[:a.Len()-n-xStart], y[:b.Len()-n-yStart]
		size := min(len(x), len(y))
		if x[len(x)-size:] != y[len(y)-size:] {
			for i := 1; x[len(x)-i] == y[len(y)-i]; i++ {
				n++
			}
			break
		}
		n += int32(size)
	}
	return min(n, most)
}
