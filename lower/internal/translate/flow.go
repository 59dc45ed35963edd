package translate

import (
	"slices"

	"irls/internal/ir"
)

// mostBlocks bounds how deeply the code for a region's branches can nest.
const mostBlocks = 256

// A node is a block that control can reach.
type node struct {
	*ir.Block
	successors []*node
	sources    []*node // one for each edge that comes here
	rank       int     // in reverse postorder, where only the edges that close a loop go down
	dominator  *node
	forward    int   // how many of the sources have a lower rank
	heads      bool  // a loop
	after      *node // the head of a loop that holds its dominator, if it stands after that loop even so
	slots      []slot
}

// flowGraph returns the reachable blocks by rank. It refuses a cycle with several ways in.
func (f *frame) flowGraph(region *ir.Region) []*node {
	if len(region.Blocks) > mostBlocks {
		refuse(region.Owner, "a region with more than %d blocks cannot be exported; %s", mostBlocks, advice["cf"])
	}
	named := map[string]*node{}
	for _, block := range region.Blocks[1:] {
		named[block.Label.Name] = &node{Block: block}
	}
	var nodes []*node
	var visit func(*node)
	visit = func(n *node) {
		end := n.Last()
		if end == nil {
			refuse(region.Owner, "%s has an empty block", region.Owner.Name)
		}
		if len(end.Successors) > 0 && ir.DialectOf(end.Name) != "cf" || !isEnd(end) {
			refuseUnknown(end)
		}
		f.checkValid(end)
		for _, successor := range end.Successors {
			if named[successor.Name] == nil {
				refuse(end, "%s is not defined", successor.Name)
			}
			n.successors = append(n.successors, named[successor.Name])
		}
		for _, next := range slices.Backward(n.successors) {
			if next.sources = append(next.sources, n); len(next.sources) == 1 {
				visit(next)
			}
		}
		nodes = append(nodes, n)
	}
	visit(&node{Block: region.Entry()})
	slices.Reverse(nodes)
	for i, n := range nodes {
		n.rank = i
	}
	findDominators(nodes)
	return nodes
}

// findDominators needs only the forward edges, as long as each other edge goes to a dominator.
func findDominators(nodes []*node) {
	for _, n := range nodes {
		for _, source := range n.sources {
			if source.rank < n.rank {
				n.forward, n.dominator = n.forward+1, commonDominator(source, n.dominator)
			}
		}
	}
	for _, n := range nodes {
		for _, source := range n.sources {
			if source.rank < n.rank {
				continue
			}
			if n.heads = true; commonDominator(source, n) != n {
				refuse(source.Last(), "a loop that can be entered at several blocks cannot be exported; %s", advice["cf"])
			}
		}
	}
}

// commonDominator takes a nil b to mean no block yet.
func commonDominator(a, b *node) *node {
	for b != nil && a != b {
		if a.rank > b.rank {
			a = a.dominator
		} else {
			b = b.dominator
		}
	}
	return a
}
