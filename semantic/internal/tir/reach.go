package tir

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/opdef"
)

// A reach says from where some code can be called. Each op is the call, or the kernel, that shows it.
type reach struct {
	fromDevice, fromHost *ir.Op
	inDoubt              bool // code that irls cannot read may run it on the device
}

// reachOf returns the reach of the code that op is in, or holds.
func reachOf(r *review, op *ir.Op) reach {
	function, own := holder(op)
	if function == nil {
		return own
	}
	type key struct{}
	calls := opdef.Remember(r, key{}, func() *callGraph { return newCallGraph(r) })
	found := calls.reach[function]
	found.inDoubt = found.inDoubt || calls.incomplete
	return found
}

// holder returns the func.func whose callers decide where op runs, or else op's reach.
func holder(op *ir.Op) (function *ir.Op, own reach) {
	for ; op != nil; op = op.Owner() {
		switch {
		case deviceScopes[op.Name]:
			return nil, reach{fromDevice: op}
		case function != nil:
		case op.Def == nil || op.Has(ir.Imported):
			own.inDoubt = true
		case op.Name == "func.func" && !own.inDoubt:
			function = op
		}
	}
	return function, own
}

type callGraph struct {
	calls      map[*ir.Op][]edge // in each function's own code
	reach      map[*ir.Op]reach
	incomplete bool // some call's callee cannot be told
}

type edge struct{ call, callee *ir.Op }

func newCallGraph(r *review) *callGraph {
	g := &callGraph{calls: map[*ir.Op][]edge{}, reach: map[*ir.Op]reach{}, incomplete: r.IsExcerpt()}
	var fromDevice, doubtful []edge
	var callers []*ir.Op
	for _, call := range slices.Concat(r.All("func.call"), r.All("tir.tvm_thread_allreduce")) {
		e, target := edge{call: call}, call.Attr("callee")
		if call.Name != "func.call" {
			if target = call.Attr("combiner"); !is[ir.SymbolRef](target) {
				continue
			}
		}
		if name, ok := target.(ir.SymbolRef); ok {
			e.callee = r.Lookup(call, name)
		}
		switch function, own := holder(call); {
		case e.callee == nil:
			g.incomplete = true
		case function != nil:
			if g.calls[function] = append(g.calls[function], e); len(g.calls[function]) == 1 {
				callers = append(callers, function)
			}
		case own.fromDevice != nil:
			fromDevice = append(fromDevice, e)
		default:
			doubtful = append(doubtful, e)
		}
	}
	g.spread(fromDevice, func(r *reach, call *ir.Op) bool { return fill(&r.fromDevice, call) })
	g.spread(doubtful, func(r *reach, _ *ir.Op) (isNew bool) {
		isNew, r.inDoubt = !r.inDoubt, true
		return isNew
	})
	var fromHost []edge
	for _, function := range callers {
		if known := g.reach[function]; known.fromDevice == nil && !known.inDoubt && !g.incomplete {
			fromHost = append(fromHost, g.calls[function]...)
		}
	}
	g.spread(fromHost, func(r *reach, call *ir.Op) bool { return fill(&r.fromHost, call) })
	return g
}

// spread marks all that some calls lead to. Mark reports whether that is news.
func (g *callGraph) spread(queue []edge, mark func(r *reach, call *ir.Op) bool) {
	for i := 0; i < len(queue); i++ {
		if callee, known := queue[i].callee, g.reach[queue[i].callee]; mark(&known, queue[i].call) {
			g.reach[callee], queue = known, append(queue, g.calls[callee]...)
		}
	}
}

func fill(slot **ir.Op, op *ir.Op) bool {
	if *slot != nil {
		return false
	}
	*slot = op
	return true
}
