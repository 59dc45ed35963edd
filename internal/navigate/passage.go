package navigate

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"sort"
	"strings"

	"irls/internal/ir"
	"irls/internal/source"
)

// passage is a stretch of a statement's text that lies outside its regions.
type passage struct {
	op   *ir.Op
	span source.Span
}

// writtenRegions returns the regions that a statement spells out, in the order of the text.
func (r *resolver) writtenRegions(op *ir.Op) []*ir.Region {
	if len(op.Regions) == 0 {
		return nil
	}
	return r.regions.once(op, func() []*ir.Region {
		regions := slices.DeleteFunc(slices.Clone(op.Regions), func(region *ir.Region) bool { return region.Body.Span.Empty() })
		slices.SortFunc(regions, func(a, b *ir.Region) int { return cmp.Compare(a.Body.Span.Start, b.Body.Span.Start) })
		return regions
	})
}

// passageBefore returns the text ahead of the ith of a statement's written regions, or after the last.
func passageBefore(op *ir.Op, regions []*ir.Region, i int) passage {
	span := source.Span{End: op.Len}
	if i > 0 {
		span.Start = regions[i-1].Body.Span.End
	}
	if i < len(regions) {
		span.End = regions[i].Body.Span.Start
	}
	return passage{op, op.Locate(span)}
}

// passages yields all of a statement's own text.
func (r *resolver) passages(op *ir.Op) iter.Seq[passage] {
	return func(yield func(passage) bool) {
		regions := r.writtenRegions(op)
		for i := range len(regions) + 1 {
			if p := passageBefore(op, regions, i); p.span.Start < p.span.End && !yield(p) {
				return
			}
		}
	}
}

// passageAt reports false for an offset between statements, and then gives only the op around them.
func (r *resolver) passageAt(offset int32) (passage, bool) {
	region := r.program.Root().Regions[0]
	for relative := offset - region.Owner.Base; ; {
		stmts := &region.Body.Stmts
		at := stmts.Find(relative)
		if at < 0 || region.Ops[at].Implicit || relative >= stmts.Offset(at)+region.Ops[at].Len {
			return passage{op: region.Owner}, false
		}
		op := region.Ops[at]
		relative -= stmts.Offset(at)
		regions := r.writtenRegions(op)
		i := sort.Search(len(regions), func(i int) bool { return regions[i].Body.Span.End > relative })
		if i == len(regions) || relative < regions[i].Body.Span.Start {
			return passageBefore(op, regions, i), true
		}
		region = regions[i]
	}
}

// visitWord calls visit where a word stands in a span, and goes on from the offset that it returns.
// It stops once the context is done, which the caller must then report.
func (r *resolver) visitWord(ctx context.Context, word string, within source.Span, visit func(offset int32) (next int32)) {
	for at := within.Start; at < within.End && ctx.Err() == nil; {
		piece, base := r.text.Piece(at)
		piece = piece[at-base : min(int32(len(piece)), within.End-base)]
		if i := strings.Index(piece, word); i >= 0 {
			at = visit(at + int32(i))
		} else {
			at += int32(len(piece))
		}
	}
}

// passagesWith returns the passages that hold a word. A search for bytes is many times quicker than lexing.
func (r *resolver) passagesWith(ctx context.Context, word string, within source.Span) (found []passage) {
	r.visitWord(ctx, word, within, func(offset int32) int32 {
		p, ok := r.passageAt(offset)
		if !ok {
			return offset + 1
		}
		found = append(found, p)
		return p.span.End
	})
	return found
}
