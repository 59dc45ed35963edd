package syntax

import (
	"cmp"
	"hash/maphash"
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
			if was := top.Stmts[i]; was.Len == alias.Len && !was.Broken && !alias.Broken && was.Reuse.Facts&old.stale == 0 {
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
		if s := old.top.Stmts[old.passed]; s.Kind == ir.AliasStmt {
			old.changed(aliasFact(s.Name))
		}
	}
}

// find returns the old statement at an old offset and a depth: its body, the offset
// that this body's offsets count from, and its position there. The body is nil if there is none.
func (old *previous) find(offset int32, depth int) (body *ir.Body, origin int32, i int) {
	body, origin = old.top, old.start
	for level := 0; ; level++ {
		i = sort.Search(len(body.Offsets), func(i int) bool { return origin+body.Offsets[i] > offset }) - 1
		if i < 0 || body.Stmts[i].Implicit {
			return nil, 0, 0
		}
		if level == 0 {
			old.dropUntil(i)
		}
		if level == depth {
			if origin+body.Offsets[i] != offset {
				return nil, 0, 0
			}
			return body, origin, i
		}
		origin += body.Offsets[i]
		bodies := body.Stmts[i].Bodies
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
	if from == nil || from.Context != body.Context || from.Stmts[first].Reuse.Indent != p.Indent {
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
	appendRun(body, from, first, end, origin+shift-p.Origin)
	if p.depth == 0 {
		p.readAliases(from.Stmts[first:end])
		old.passed = end
	}
	last := from.Stmts[end-1]
	stop := origin + shift + from.Offsets[end-1] + last.Len
	p.Reach = max(p.Reach, stop+reachPast(from, first, end))
	p.Seek(stop, last.Reuse.EndIndent)
	return true
}

// runEnd returns where the run of old statements from first ends that read nothing stale,
// and no byte at or after limit.
func (old *previous) runEnd(from *ir.Body, first int, limit int32) int {
	end, most := first, len(from.Stmts)
	stale := from.Facts & old.stale
	if readers := from.BraceReaders[positionsBefore(from.BraceReaders, first):]; stale&bracesFact != 0 && len(readers) > 0 {
		most = min(most, int(readers[0]))
	}
	if stale&^bracesFact == 0 {
		end = max(first, sort.Search(most, func(i int) bool { return from.Offsets[i]+from.Lookahead > limit })-1)
	}
	for ; end < most; end++ {
		if s := from.Stmts[end]; s.Implicit || s.Reuse.Facts&old.stale != 0 || from.Offsets[end]+s.Len+s.Reuse.Lookahead > limit {
			break
		}
	}
	return end
}

// reachPast returns how far past the end of a run its statements have looked.
func reachPast(from *ir.Body, first, end int) (reach int32) {
	stop := from.Offsets[end-1] + from.Stmts[end-1].Len
	for i := end - 1; i >= first; i-- {
		s := from.Stmts[i]
		short := stop - from.Offsets[i] - s.Len
		if short > from.Lookahead {
			break
		}
		reach = max(reach, s.Reuse.Lookahead-short)
	}
	return reach
}

func appendRun(body, from *ir.Body, first, end int, shift int32) {
	// The rest will most likely follow, unless the body lacks most of what came before: it may then be one of many pieces.
	const spare = 4
	if cap(body.Stmts) < len(from.Stmts) && first <= 2*len(body.Stmts)+spare {
		body.Stmts = slices.Grow(body.Stmts, len(from.Stmts)-first+spare)
		body.Offsets = slices.Grow(body.Offsets, len(from.Stmts)-first+spare)
	}
	base := len(body.Stmts)
	carry := func(to, positions []int32) []int32 {
		for _, position := range positions[positionsBefore(positions, first):positionsBefore(positions, end)] {
			to = append(to, position+int32(base-first))
		}
		return to
	}
	body.Labels, body.BraceReaders = carry(body.Labels, from.Labels), slices.Compact(carry(body.BraceReaders, from.BraceReaders))
	body.Stmts = append(body.Stmts, from.Stmts[first:end]...)
	body.Offsets = append(body.Offsets, from.Offsets[first:end]...)
	for i := base; shift != 0 && i < len(body.Offsets); i++ {
		body.Offsets[i] += shift
	}
	body.Lookahead = max(body.Lookahead, from.Lookahead)
	if body.Facts |= from.Facts; len(body.BraceReaders) == 0 { // Or each region that was ever broken would be read at each lost brace.
		body.Facts &^= bracesFact
	}
}

func positionsBefore(sorted []int32, limit int) int {
	count, _ := slices.BinarySearch(sorted, int32(limit))
	return count
}

func (p *parser) readAliases(stmts []*ir.Stmt) {
	for _, s := range stmts {
		if s.Kind == ir.AliasStmt {
			p.aliases.add(s)
		}
	}
}
