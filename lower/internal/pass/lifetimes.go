package pass

import (
	"math"
	"slices"

	"irls/internal/kir"
)

// A period is a run of a function's statements, which are numbered in the order of the text.
type period struct{ start, end int }

var wholeCall = period{0, math.MaxInt}

// A lifetime tells when a buffer that the host allocates holds anything. It is counted in the statements of
// the buffer's own scope, so a loop that uses the buffer keeps it for all its trips. The stream runs all work
// in the order of the text, so two buffers whose periods do not meet can be the same memory.
type lifetime struct {
	*kir.Allocate
	depth       int     // of its scope
	first, last *period // the statements there that use it; nil if none does
	arm         *arm    // the innermost one around it, if any
	escapes     bool    // its address may come to have another name
	lent        bool    // to a callee, which may free it
}

// An arm is one side of a branch.
type arm struct {
	taken kir.Expr
	outer *arm
}

// suitsWorkspace leaves the source its own allocation if other code may come to free it, or if a branch
// may be what keeps its size within reason.
func (l *lifetime) suitsWorkspace() bool {
	_, fixed := kir.Constant(l.Size)
	return l.Lifetime == kir.Temporary || !l.Separate && (fixed || l.arm == nil) && (l.Lifetime == kir.Scoped || !l.escapes && !l.lent)
}

func (l *lifetime) isUsed() bool { return l.first != nil }

func (l *lifetime) period() period {
	if l.escapes || l.Zeroed {
		return wholeCall
	}
	return period{l.first.start, l.last.end}
}

type lifetimeFinder struct {
	found  []*lifetime
	of     map[*kir.Buffer]*lifetime
	around []*period // the statement being visited at each depth
	clock  int
}

// findLifetimes returns those of the Global and Managed buffers that a body allocates, in the order of the text.
func findLifetimes(body kir.Scope) []*lifetime {
	finder := lifetimeFinder{of: map[*kir.Buffer]*lifetime{}}
	finder.visit(body, 0, nil)
	return finder.found
}

func (f *lifetimeFinder) visit(scope kir.Scope, depth int, within *arm) {
	for _, stmt := range scope {
		f.clock++
		own, parts := &period{start: f.clock}, stmt.Parts()
		f.around = append(f.around[:depth], own)
		if s, ok := stmt.(*kir.Allocate); ok && s.Buffer.Space <= kir.Managed {
			f.of[s.Buffer] = &lifetime{Allocate: s, depth: depth, arm: within}
			f.found = append(f.found, f.of[s.Buffer])
		}
		if s, branches := stmt.(*kir.If); branches {
			f.visit(s.Then, depth+1, &arm{s.Cond, within})
			f.visit(s.Else, depth+1, &arm{kir.Not.Of(s.Cond), within})
		} else {
			for _, inner := range parts.Scopes {
				f.visit(*inner, depth+1, within)
			}
		}
		own.end = f.clock
		if _, frees := stmt.(*kir.Free); !frees {
			parts.Inspect(func(e kir.Expr) {
				if l := f.of[kir.BufferOf(e)]; l != nil {
					l.noteUse(stmt, f.around[min(l.depth, depth)])
				}
			})
		}
	}
}

func (l *lifetime) noteUse(stmt kir.Stmt, during *period) {
	if l.last = during; l.first == nil {
		l.first = during
	}
	// A statement that is not listed may do anything with the address.
	switch s := stmt.(type) {
	case *kir.Launch, *kir.Start, *kir.Copy, *kir.Fetch, *kir.Put, *kir.PrintView, *kir.Prefetch:
	case *kir.Call:
		isMemRef := func(result *kir.Param) bool { return result.Kind == kir.MemRefParam }
		l.lent, l.escapes = true, l.escapes || s.Func.Linkage == kir.External || slices.ContainsFunc(s.Results, isMemRef)
	default:
		l.escapes = true
	}
}
