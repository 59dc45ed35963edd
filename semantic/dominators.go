package semantic

import "slices"

// dominatorIntervals numbers the dominator tree of a graph whose entry is node 0. A node
// dominates those whose [enter, leave] lies in its own; an unreachable node has enter 0.
// It uses the iteration of Cooper, Harvey and Kennedy.
func dominatorIntervals(successors [][]int) (enter, leave []int) {
	n := len(successors)
	rank, predecessors := make([]int, n), make([][]int, n) // rank is the postorder position, from 1
	var postorder []int
	var visit func(int)
	visit = func(v int) {
		rank[v] = -1
		for _, next := range successors[v] {
			if predecessors[next] = append(predecessors[next], v); rank[next] == 0 {
				visit(next)
			}
		}
		postorder = append(postorder, v)
		rank[v] = len(postorder)
	}
	visit(0)
	order := postorder[:len(postorder)-1]
	slices.Reverse(order)

	parent := slices.Repeat([]int{-1}, n)
	parent[0] = 0
	for changed := true; changed; {
		changed = false
		for _, v := range order {
			common := -1
			for _, p := range slices.Backward(predecessors[v]) {
				if parent[p] >= 0 {
					common = commonAncestor(parent, rank, common, p)
				}
			}
			changed, parent[v] = changed || parent[v] != common, common
		}
	}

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

func commonAncestor(parent, rank []int, a, b int) int {
	for a >= 0 && a != b {
		if rank[a] < rank[b] {
			a = parent[a]
		} else {
			b = parent[b]
		}
	}
	return b
}
