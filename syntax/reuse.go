package syntax

import (
	"cmp"
	"hash/maphash"
	"iter"
	"slices"
	"sort"

	"irls/internal/ir"
)

// A reparse is a parse from the top that skips. Wherever a statement is about to start, it
// looks for an old one that started at the same text, in the same context, and that read
// nothing which has changed; it then takes that statement and all those after it of which
// the same holds. So it reads only the edited statement and the headers of its owners.

// The facts outside its own text that the parse of a statement may consult, as a bit each.
// Aliases share the remaining bits, which can only cause a needless reparse.
const (
	bracesFact = ir.BracesFact
	fixedFacts = 1
)

var aliasSeed = maphash.MakeSeed()

func aliasFact(name string) uint64 {
	return 1 << (fixedFacts + maphash.String(aliasSeed, name)%(64-fixedFacts))
}

// previous is the version of a part before some edits.
type previous struct {
	top     *ir.Body
	start   int32 // of the part, in the old text
	changes changes
	stale   uint64 // the facts that may have changed
	// sources holds the old body that each new one takes statements from. Two might share one.
	sources map[*ir.Body]*ir.Body
	passed  int // top-level statements that have been reused or dropped
}

func newPrevious(old *Part, changed changes) *previous {
	return &previous{top: old.Root.Bodies[0], start: old.Span.Start, changes: changed, sources: map[*ir.Body]*ir.Body{}}
}

func (p *parser) reuseFrom(old *Part, changed changes) {
	p.old = newPrevious(old, changed)
	p.aliases, p.CopyNames = old.aliases.borrow(), true
	if old.braces != p.braces {
		p.old.changed(bracesFact)
	}
}

func (old *previous) changed(facts uint64) {
	if old != nil {
		old.stale |= facts
	}
}

// define notes an alias that has been parsed at an offset. Its readers are stale,
// unless it was parsed again only because it had looked at the changed text after it.
func (old *previous) define(alias *ir.Stmt, offset int32) {
	if old == nil {
		return
	}
	if shift, limit, unchanged := old.changes.unchangedFrom(offset); unchanged && offset-shift+alias.Len <= limit {
		if top, _, i := old.find(offset-shift, 0); top != nil && i == old.passed {
			if was := top.Stmts.At(i); was.Len == alias.Len && !was.Broken && !alias.Broken && was.Reuse.Facts&old.stale == 0 {
				old.passed++
				return
			}
		}
	}
	old.changed(aliasFact(alias.Name))
}

// dropUntil gives up the top-level statements before the nth that have not been reused.
func (old *previous) dropUntil(n int) {
	for ; old.passed < n; old.passed++ {
		if s := old.top.Stmts.At(old.passed); s.Kind == ir.AliasStmt {
			old.changed(aliasFact(s.Name))
		}
	}
}

// find returns the old statement at an old offset and a depth: its body, the offset
// that this body's offsets count from, and its position there. The body is nil if there is none.
func (old *previous) find(offset int32, depth int) (body *ir.Body, origin int32, i int) {
	body, origin = old.top, old.start
	for level := 0; ; level++ {
		i = body.Stmts.Find(offset - origin)
		if i < 0 || body.Stmts.At(i).Implicit {
			return nil, 0, 0
		}
		if level == 0 {
			old.dropUntil(i)
		}
		if level == depth {
			if origin+body.Stmts.Offset(i) != offset {
				return nil, 0, 0
			}
			return body, origin, i
		}
		origin += body.Stmts.Offset(i)
		bodies := body.Stmts.At(i).Bodies
		j := sort.Search(len(bodies), func(j int) bool { return bodies[j].Span.End > offset-origin })
		if j == len(bodies) {
			return nil, 0, 0
		}
		body = bodies[j]
	}
}

// reuse adds old statements to a body, from the current token on, and reports whether there were any.
func (p *parser) reuse(body *ir.Body) bool {
	if p.half != nil && p.Start >= p.half.skipped.End {
		p.joinSecondHalf()
	}
	old := p.old
	if old == nil {
		return false
	}
	shift, limit, unchanged := old.changes.unchangedFrom(p.Start)
	if !unchanged {
		return false
	}
	from, origin, first := old.find(p.Start-shift, p.depth)
	if from == nil || from.Context != body.Context || from.Stmts.At(first).Reuse.Indent != p.Indent {
		return false
	}
	if from.BraceIndent != body.BraceIndent { // It matters only where the brace mode does.
		old.changed(bracesFact)
	}
	end := old.runEnd(from, first, limit-origin)
	if end == first || cmp.Or(old.sources[body], from) != from {
		return false
	}
	old.sources[body] = from
	body.AppendRun(from, first, end, origin+shift-p.Origin)
	if p.depth == 0 {
		p.readAliases(from.Stmts.Between(first, end))
		old.passed = end
	}
	last := from.Stmts.At(end - 1)
	stop := origin + shift + from.Stmts.Offset(end-1) + last.Len
	p.Reach = max(p.Reach, stop+reachPast(from, first, end))
	p.Seek(stop, last.Reuse.EndIndent)
	return true
}

// runEnd returns where the run of old statements from first ends that read nothing stale,
// and no byte at or after limit.
func (old *previous) runEnd(from *ir.Body, first int, limit int32) int {
	end, most := first, from.Stmts.Len()
	stale := from.Facts & old.stale
	if next, _ := slices.BinarySearch(from.BraceReaders, int32(first)); stale&bracesFact != 0 && next < len(from.BraceReaders) {
		most = min(most, int(from.BraceReaders[next]))
	}
	if stale&^bracesFact == 0 {
		end = max(first, min(most-1, from.Stmts.Find(limit-from.Lookahead)))
	}
	for ; end < most; end++ {
		if s := from.Stmts.At(end); s.Implicit || s.Reuse.Facts&old.stale != 0 || from.Stmts.Offset(end)+s.Len+s.Reuse.Lookahead > limit {
			break
		}
	}
	return end
}

// reachPast returns how far past the end of a run its statements have looked.
func reachPast(from *ir.Body, first, end int) (reach int32) {
	stop := from.Stmts.Offset(end-1) + from.Stmts.At(end-1).Len
	for i := end - 1; i >= first; i-- {
		s := from.Stmts.At(i)
		short := stop - from.Stmts.Offset(i) - s.Len
		if short > from.Lookahead {
			break
		}
		reach = max(reach, s.Reuse.Lookahead-short)
	}
	return reach
}

func (p *parser) readAliases(stmts iter.Seq[*ir.Stmt]) {
	for s := range stmts {
		if s.Kind == ir.AliasStmt {
			p.aliases.add(s)
		}
	}
}
