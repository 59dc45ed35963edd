package ir

import (
	"iter"
	"slices"
	"sort"
)

// chunkSize is how many statements a chunk holds at most.
const chunkSize = 512

// StmtList holds the statements of a body, each with its offset from the owner's first byte. A long list is
// cut into chunks that the versions of a body share, since a copy at each keystroke would keep the collector busy.
// Its zero value is empty.
type StmtList struct {
	sealed []piece // immutable
	tail   chunk   // this list's own
}

type chunk struct {
	stmts   []*Stmt
	offsets []int32
}

// A piece is a chunk's place in one list.
type piece struct {
	*chunk
	end   int32 // the position after its last statement
	shift int32 // of its offsets
}

func (p piece) start() int { return int(p.end) - len(p.stmts) }

func (l *StmtList) tailStart() int {
	if n := len(l.sealed); n > 0 {
		return int(l.sealed[n-1].end)
	}
	return 0
}

// pieceAt returns the piece that holds a position.
func (l *StmtList) pieceAt(i int) piece {
	if start := l.tailStart(); i >= start {
		return piece{chunk: &l.tail, end: int32(start + len(l.tail.stmts))}
	}
	return l.sealed[sort.Search(len(l.sealed), func(k int) bool { return int(l.sealed[k].end) > i })]
}

// Len returns the number of statements.
func (l *StmtList) Len() int { return l.tailStart() + len(l.tail.stmts) }

// At returns the statement at a position.
func (l *StmtList) At(i int) *Stmt {
	p := l.pieceAt(i)
	return p.stmts[i-p.start()]
}

// Offset returns where the statement at a position starts.
func (l *StmtList) Offset(i int) int32 {
	p := l.pieceAt(i)
	return p.offsets[i-p.start()] + p.shift
}

// Find returns the position of the last statement that starts at or before an offset, or -1.
func (l *StmtList) Find(offset int32) int {
	return sort.Search(l.Len(), func(i int) bool { return l.Offset(i) > offset }) - 1
}

// All yields the statements in order.
func (l *StmtList) All() iter.Seq[*Stmt] { return l.Between(0, l.Len()) }

// Between yields the statements from one position up to another.
func (l *StmtList) Between(first, end int) iter.Seq[*Stmt] {
	return func(yield func(*Stmt) bool) {
		for i := first; i < end; {
			p := l.pieceAt(i)
			for _, s := range p.stmts[i-p.start() : min(end, int(p.end))-p.start()] {
				if i++; !yield(s) {
					return
				}
			}
		}
	}
}

// Slice returns a copy of the statements from one position up to another.
func (l *StmtList) Slice(first, end int) []*Stmt {
	return slices.AppendSeq(make([]*Stmt, 0, end-first), l.Between(first, end))
}

// SharedAround returns how many statements just before and after a position are surely those
// around a position of another list. It costs the same however many they are.
func (l *StmtList) SharedAround(i int, other *StmtList, j int) (before, after int) {
	p, q := l.pieceAt(i), other.pieceAt(j)
	if p.chunk != q.chunk || i-p.start() != j-q.start() {
		return 0, 0
	}
	return i - p.start(), int(p.end) - i - 1
}

func (l *StmtList) add(s *Stmt, offset int32) {
	if len(l.tail.stmts) == chunkSize {
		l.seal()
	}
	if l.tail.stmts == nil {
		room := 4 // as in the body of a linalg op
		if l.sealed != nil {
			room = chunkSize
		}
		l.tail = chunk{make([]*Stmt, 0, room), make([]int32, 0, room)}
	}
	l.tail.stmts, l.tail.offsets = append(l.tail.stmts, s), append(l.tail.offsets, offset)
}

func (l *StmtList) seal() {
	if len(l.tail.stmts) > 0 {
		l.sealed = append(l.sealed, piece{chunk: new(l.tail), end: int32(l.Len())})
		l.tail = chunk{}
	}
}

// addRun adds another list's statements from one position up to another, with their offsets shifted.
func (l *StmtList) addRun(from *StmtList, first, end int, shift int32) {
	for first < end {
		p := from.pieceAt(first)
		stop := min(end, int(p.end))
		merges := len(l.tail.stmts) > 0 && len(l.tail.stmts)+len(p.stmts) <= chunkSize // Or edits would leave crumbs.
		if stop-first == len(p.stmts) && p.chunk != &from.tail && !merges {
			l.seal()
			l.sealed = append(l.sealed, piece{p.chunk, int32(l.Len() + len(p.stmts)), p.shift + shift})
		} else {
			for i := first - p.start(); i < stop-p.start(); i++ {
				l.add(p.stmts[i], p.offsets[i]+p.shift+shift)
			}
		}
		first = stop
	}
}
