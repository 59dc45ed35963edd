package translate

import (
	"cmp"
	"slices"
	"strings"

	"irls/internal/ir"
)

// isCollective reports whether threads do a valid op together.
func isCollective(op *ir.Op) bool {
	switch ir.DialectOf(op.Name) {
	case "gpu", "nvgpu":
		return ruleFor(op).role == wall && !op.Has(ir.Terminator) && op.Name != "gpu.printf"
	case "tir":
		return ruleFor(op).role == wall && ruleFor(op).places == inLaunch && !strings.HasPrefix(op.Name, "tir.texture")
	}
	return false
}

// collectiveIn returns the first collective that is op, lies in it or is called from it, or nil.
func (u *unit) collectiveIn(top *ir.Op, known map[*ir.Op]*ir.Op) *ir.Op {
	if found, seen := known[top]; seen {
		return found
	}
	known[top] = nil // for a function that calls itself
	for op := range top.Walk() {
		switch {
		case op.Kind != ir.OpStmt || !u.program.Valid(op):
		case isCollective(op):
			known[top] = op
		case op.Name == "func.call":
			known[top] = u.collectiveIn(u.callee(op), known)
		}
		if known[top] != nil {
			break
		}
	}
	return known[top]
}

// gatherAfterLoops moves the blocks that follow a loop out of it, if they have a collective. Inside it,
// threads that leave on different trips would not meet.
func (u *unit) gatherAfterLoops(nodes []*node) {
	known := map[*ir.Op]*ir.Op{}
	for _, head := range slices.Backward(nodes) { // A block that leaves several loops follows the outermost.
		if !head.heads {
			continue
		}
		inside, past := loopAt(head, nodes)
		var collective *ir.Op
		for _, n := range past {
			for _, op := range n.Ops() {
				collective = cmp.Or(collective, u.collectiveIn(op, known))
			}
		}
		if collective == nil {
			continue
		}
		if v := usedPast(head, inside, nodes); v != nil {
			refuse(collective, "%s cannot be exported after a cf loop whose %s is used outside it; pass that to the next block as an argument", collective.Name, v.Name())
		}
		for _, n := range past {
			if inside[n.dominator.Block] {
				n.after = head
			}
		}
	}
}

// loopAt returns the blocks of a loop, and the others that its head dominates.
func loopAt(head *node, nodes []*node) (inside map[*ir.Block]bool, past []*node) {
	inside = map[*ir.Block]bool{head.Block: true}
	for work := slices.Clone(head.sources); len(work) > 0; work = work[1:] {
		if n := work[0]; n.rank > head.rank && !inside[n.Block] {
			inside[n.Block], work = true, append(work, n.sources...)
		}
	}
	dominated := map[*node]bool{head: true}
	for _, n := range nodes[head.rank+1:] {
		if dominated[n] = dominated[n.dominator]; dominated[n] && !inside[n.Block] {
			past = append(past, n)
		}
	}
	return inside, past
}

// usedPast returns a value that a loop defines and another block uses, or nil. The head's arguments outlast the loop.
func usedPast(head *node, inside map[*ir.Block]bool, nodes []*node) *ir.Value {
	for _, n := range nodes {
		if !inside[n.Block] {
			continue
		}
		var values []*ir.Value
		if n != head {
			values = pointersTo(n.Args())
		}
		for _, op := range n.Ops() {
			values = append(values, pointersTo(op.Values)...)
		}
		for _, v := range values {
			for use := range v.Uses() {
				if user := use.Op.Within(v.Op.Parent); user == nil || !inside[user.Block] {
					return v
				}
			}
		}
	}
	return nil
}
