package ir

import (
	"slices"

	"irls/internal/source"
)

// Body is the text of a region. Unless it is empty, its first statement after any TrustStmt
// is a label, if only an implicit one. A terminator that the text may leave out is there too.
type Body struct {
	Span  source.Span // from brace to brace; empty if the region is only implied
	Stmts StmtList
	// Labels holds the position in Stmts of each block's label.
	Labels []int32
	Context
	BraceIndent int32 // of the line that the opening brace is on, or is missing from
	// Lookahead and Facts cover those of all Stmts.
	Lookahead int32
	Facts     uint64
	// BraceReaders holds the position of each statement that consulted [BracesFact], or before which the parser did.
	// That changes with a single key, and few statements read it.
	BraceReaders []int32
}

// Context is what the parse of a body's statements took from their owner.
type Context struct {
	Dialect   string // of the ops that name none
	Indent    int32  // of the owner
	Braceless bool
}

// Locate turns a span of one of b's statements into a span of b's owner.
func (b *Body) Locate(inner *Stmt, span source.Span) source.Span {
	for i := b.Stmts.Len() - 1; !inner.Implicit && i >= 0; i-- {
		if b.Stmts.At(i) == inner {
			return span.Shift(b.Stmts.Offset(i))
		}
	}
	return span
}

// Append adds a statement while the body is being built.
func (b *Body) Append(s *Stmt, offset int32) {
	if s.Kind == LabelStmt {
		b.Labels = append(b.Labels, int32(b.Stmts.Len()))
	}
	if s.Reuse.Facts&BracesFact != 0 {
		b.BraceReaders = append(b.BraceReaders, int32(b.Stmts.Len()))
	}
	b.Stmts.add(s, offset)
	b.Lookahead = max(b.Lookahead, s.Reuse.Lookahead)
	b.Facts |= s.Reuse.Facts
}

// AppendRun adds the statements of another body from one position up to another, with their offsets shifted.
func (b *Body) AppendRun(from *Body, first, end int, shift int32) {
	moved := int32(b.Stmts.Len() - first)
	carry := func(to, positions []int32) []int32 {
		start, _ := slices.BinarySearch(positions, int32(first))
		stop, _ := slices.BinarySearch(positions, int32(end))
		for _, position := range positions[start:stop] {
			if len(to) == 0 || to[len(to)-1] != position+moved { // Or each edit would list the run's first reader once more.
				to = append(to, position+moved)
			}
		}
		return to
	}
	b.Labels, b.BraceReaders = carry(b.Labels, from.Labels), carry(b.BraceReaders, from.BraceReaders)
	b.Stmts.addRun(&from.Stmts, first, end, shift)
	b.Lookahead = max(b.Lookahead, from.Lookahead)
	if b.Facts |= from.Facts; len(b.BraceReaders) == 0 { // Or each region that was ever broken would be read at each lost brace.
		b.Facts &^= BracesFact
	}
}

// Blocks returns the number of blocks.
func (b *Body) Blocks() int { return len(b.Labels) }

// Args returns the arguments of the entry block.
func (b *Body) Args() []Result {
	if len(b.Labels) == 0 {
		return nil
	}
	return b.Label(0).Results
}

// Label returns the label of a block.
func (b *Body) Label(block int) *Stmt { return b.Stmts.At(int(b.Labels[block])) }

// Ops returns a copy of the statements of a block that follow its label.
func (b *Body) Ops(block int) []*Stmt { return b.Stmts.Slice(b.opRange(block)) }

// Ends returns the first and the last of [Body.Ops], or nil twice.
func (b *Body) Ends(block int) (first, last *Stmt) {
	if start, end := b.opRange(block); start < end {
		return b.Stmts.At(start), b.Stmts.At(end - 1)
	}
	return nil, nil
}

func (b *Body) opRange(block int) (first, end int) {
	if block+1 < len(b.Labels) {
		return int(b.Labels[block]) + 1, int(b.Labels[block+1])
	}
	return int(b.Labels[block]) + 1, b.Stmts.Len()
}

// Last returns the last statement of the entry block, or nil if it has none.
func (b *Body) Last() (last *Stmt) {
	if len(b.Labels) > 0 {
		_, last = b.Ends(0)
	}
	return last
}
