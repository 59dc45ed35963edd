package navigate

import (
	"context"

	"irls/internal/ir"
	"irls/internal/source"
)

// calleeAttrs holds, for each known op that calls a function or takes its address, the attribute that names it.
var calleeAttrs = map[string]string{"func.call": "callee", "func.constant": "value", "gpu.launch_func": "kernel"}

// Calls is all calls between a function and one other.
type Calls struct {
	Other Item
	Sites []source.Span // in the caller
}

// Function returns the outline's item for the entity, without its children, if it is a function.
func (n *Name) Function() (Item, bool) {
	if n.Entity.Kind != Symbol || !isCallable(n.Entity.Op) {
		return Item{}, false
	}
	return symbolItem(n.Entity.Op), true
}

// Callers returns the functions that call the entity, in the order of their first calls.
func (n *Name) Callers(ctx context.Context) ([]Calls, error) {
	mentions, err := n.references(ctx)
	var callers callList
	for _, m := range mentions {
		if caller := enclosingFunction(m.op); caller != nil && isCall(m) {
			callers.add(caller, m.span)
		}
	}
	return callers.calls, err
}

// Callees returns the functions that the entity calls, in the order of their first calls.
func (n *Name) Callees(ctx context.Context) ([]Calls, error) {
	r, caller := n.resolver, n.Entity.Op
	var callees callList
	for _, p := range r.passagesWith(ctx, "@", extent(caller)) {
		if ctx.Err() != nil || enclosingFunction(p.op) != caller {
			continue
		}
		for m := range r.mentions(p) {
			if m.kind != Symbol || !isCall(m) {
				continue
			}
			if callee := r.resolve(m).Op; callee != nil && isCallable(callee) {
				callees.add(callee, m.span)
			}
		}
	}
	return callees.calls, ctx.Err()
}

// isCall takes any mention of a function in an unknown op for a call, as in llvm.call @f.
func isCall(m mention) bool {
	op := m.op
	if op.Def == nil {
		return op.Kind == ir.OpStmt && !isCallable(op)
	}
	attr, calls := calleeAttrs[op.Name]
	return calls && (op.Broken || op.Locate(op.AttrSpan(attr)).Contains(m.span.Start))
}

func enclosingFunction(op *ir.Op) *ir.Op {
	for op = op.Owner(); op != nil && !isCallable(op); {
		op = op.Owner()
	}
	return op
}

type callList struct {
	calls    []Calls
	position map[*ir.Op]int
}

func (l *callList) add(other *ir.Op, site source.Span) {
	i, ok := l.position[other]
	if !ok {
		if l.position == nil {
			l.position = map[*ir.Op]int{}
		}
		i, l.position[other] = len(l.calls), len(l.calls)
		l.calls = append(l.calls, Calls{Other: symbolItem(other)})
	}
	l.calls[i].Sites = append(l.calls[i].Sites, site)
}
