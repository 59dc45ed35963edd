package semantic

import "slices"

// dominatorIntervals numbers the dominator tree of a graph whose entry is node 0. A node
// dominates those whose [enter, leave] lies in its own; an unreachable node has enter 0.
func dominatorIntervals(successors [][]int) (enter, leave []int) {
	n := len(successors)
	order, parent := dominators(successors)

	// A dominator comes before its descendants in this order, so two sweeps number the tree.
	size := make([]int, n)
	for _, v := range slices.Backward(order) {
		size[parent[v]] += size[v] + 1
	}
	enter, leave = make([]int, n), make([]int, n)
	enter[0], leave[0] = 1, 1
	for _, v := range order {
		enter[v] = leave[parent[v]] + 1
		leave[v], leave[parent[v]] = enter[v], enter[v]+size[v]
	}
	return enter, leave
}

// dominators returns the reachable nodes after the entry, in preorder, and the immediate
// dominator of each. It is Lengauer and Tarjan's method: the simpler iterative ones take
// quadratic time on a long chain of early exits.
func dominators(successors [][]int) (order, idom []int) {
	n := len(successors)
	f := forest{semi: make([]int, n), best: make([]int, n), ancestor: slices.Repeat([]int{-1}, n)}
	parent, predecessors := make([]int, n), make([][]int, n)
	var visit func(int)
	visit = func(v int) {
		order = append(order, v)
		f.semi[v], f.best[v] = len(order), v
		for _, next := range successors[v] {
			if predecessors[next] = append(predecessors[next], v); f.semi[next] == 0 {
				parent[next] = v
				visit(next)
			}
		}
	}
	visit(0)

	idom, waiting := make([]int, n), make([][]int, n) // waiting lists the nodes that each one semidominates
	for _, v := range slices.Backward(order[1:]) {
		for _, p := range predecessors[v] {
			f.semi[v] = min(f.semi[v], f.semi[f.least(p)])
		}
		semi, up := order[f.semi[v]-1], parent[v]
		waiting[semi], f.ancestor[v] = append(waiting[semi], v), up
		for _, w := range waiting[up] {
			if idom[w] = f.least(w); f.semi[idom[w]] >= f.semi[w] {
				idom[w] = up
			}
		}
		waiting[up] = nil
	}
	for _, v := range order[1:] {
		if idom[v] != order[f.semi[v]-1] {
			idom[v] = idom[idom[v]]
		}
	}
	return order[1:], idom
}

// forest is the part of the depth-first tree that has been processed.
type forest struct {
	semi     []int // the position in preorder, from 1, of a node's semidominator
	ancestor []int // -1 for a root
	best     []int // the node with the least semi on the way to that ancestor
}

// least returns the node with the least semi from v up to its root, which does not count. It shortens that path.
func (f *forest) least(v int) int {
	if up := f.ancestor[v]; up >= 0 && f.ancestor[up] >= 0 {
		if best := f.least(up); f.semi[best] < f.semi[f.best[v]] {
			f.best[v] = best
		}
		f.ancestor[v] = f.ancestor[up]
	}
	return f.best[v]
}
