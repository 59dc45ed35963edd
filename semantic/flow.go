package semantic

import (
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
)

// flowGraph is a region's blocks with the branches between them.
type flowGraph struct {
	labels map[string]*ir.Op // the first with each name
	// A block dominates those whose interval lies in its own. An unreachable one has none.
	enter, leave []int
}

func (c *checker) flowChanged(region *ir.Region) {
	if region != nil {
		r := scopeOf(region)
		r.flow = nil
		c.changed(&r.blocks)
	}
}

func (c *checker) flowOf(region *ir.Region) *flowGraph {
	r := scopeOf(region)
	c.watch(&r.blocks)
	if r.flow == nil {
		c.giveUpIfScouting()
		r.flow = newFlowGraph(region)
	}
	return r.flow
}

func newFlowGraph(region *ir.Region) *flowGraph {
	g := &flowGraph{labels: map[string]*ir.Op{}}
	for _, block := range slices.Backward(region.Blocks) {
		g.labels[block.Label.Name] = block.Label
	}
	successors := make([][]int, len(region.Blocks))
	for i, block := range region.Blocks {
		for _, op := range block.Ops() {
			for _, successor := range op.Successors {
				if label := g.labels[successor.Name]; label != nil {
					successors[i] = append(successors[i], label.Block.Index)
				}
			}
		}
	}
	g.enter, g.leave = dominatorIntervals(successors)
	return g
}

// dominates reports whether what def defines is available in user, an op of the same region.
func (c *checker) dominates(def, user *ir.Op) bool {
	region := def.Parent
	if def.Block == user.Block && def.Index < user.Index {
		return true
	}
	if owner := region.Owner; len(region.Blocks) == 1 && (owner.Def == nil || owner.Has(ir.GraphRegions)) {
		return true
	}
	g, from, to := c.flowOf(region), def.Block.Index, user.Block.Index
	return g.enter[to] == 0 || from != to && g.enter[from] != 0 && g.enter[from] < g.enter[to] && g.leave[to] <= g.leave[from]
}

// Successor implements [opdef.Graph].
func (c *checker) Successor(op *ir.Op, i int) *ir.Op {
	return c.flowOf(op.Parent).labels[op.Successors[i].Name]
}

// checkBranches checks the name of a label, and the blocks that an op names.
func (c *checker) checkBranches(n *node) {
	if n.Kind == ir.LabelStmt && n.Block.Index > 0 {
		if first := c.flowOf(n.Parent).labels[n.Name]; first != &n.Op {
			c.Report(diag.New(diag.Redefinition, n.NameSpan, "this region already has a block called %s", n.Name), func(d *diag.Diagnostic) {
				d.Relate(first.Locate(first.NameSpan), "the first is here")
			})
		}
	}
	for i := 0; i < len(n.Successors) && !n.Untyped && len(n.findings) == 0; i++ {
		switch successor, label := n.Successors[i], c.Successor(&n.Op, i); {
		case label == nil:
			c.add(finding{diag.New(diag.UndefinedBlock, successor.Span, "this region has no block called %s", successor.Name), func(r *report, d *diag.Diagnostic) bool {
				return r.isFirst(lostName{n.Parent, successor.Name}, d) && !hasBrokenStatement(n.Parent, r)
			}})
		case label.Block.Index == 0:
			c.Report(diag.New(diag.InvalidRegion, successor.Span, "%s is the entry block, which nothing may branch to", successor.Name), func(d *diag.Diagnostic) {
				d.Relate(label.Locate(label.NameSpan), "the entry block is here")
			})
		}
	}
}

// hasBrokenStatement reports whether a region holds a line that may have been meant for a label.
func hasBrokenStatement(region *ir.Region, r *report) bool {
	broken, known := r.brokenRegions[region]
	if !known {
		broken = slices.ContainsFunc(region.Ops, func(op *ir.Op) bool { return op.Broken && (op.Def == nil || op.Has(ir.Terminator)) })
		r.brokenRegions[region] = broken
	}
	return broken
}

// checkBlockEnd checks that a terminator ends its block, and that nothing else does.
func (c *checker) checkBlockEnd(n *node) {
	if n.Kind != ir.LabelStmt && n.Def == nil {
		return
	}
	region := n.Parent
	if i := int(n.Index) + 1; i < len(region.Ops) && region.Ops[i].Kind != ir.LabelStmt {
		if next := region.Ops[i]; n.Has(ir.Terminator) && !next.Broken && !c.ownerIsBroken(n) {
			c.Report(diag.New(diag.MisplacedOp, n.NameSpan, "%s ends its block, so nothing may follow it", n.Name), func(d *diag.Diagnostic) {
				next := region.Ops[n.Index+1]
				d.Relate(next.Locate(next.NameSpan), "this follows it")
			})
		}
		return
	}
	owner := region.Owner
	if n.Has(ir.Terminator) || endsFunction(n) || len(region.Blocks) == 1 && (owner.Def == nil || owner.Has(ir.NoTerminator)) || c.ownerIsBroken(n) {
		return
	}
	d := diag.New(diag.NoTerminator, n.NameSpan, "this block of %s must end with a terminator%s", owner.Name, c.terminatorHint(owner))
	c.Report(d, func(d *diag.Diagnostic) {
		if d.Span.Empty() { // an implicit label
			d.Span = owner.Locate(owner.NameSpan)
		} else {
			d.Relate(owner.Locate(owner.NameSpan), "the block belongs to this op")
		}
	})
}

// endsFunction reports whether the last op of a block may stand in for the return of its function.
func endsFunction(n *node) bool {
	def := opdef.Of(n.Stmt)
	return def != nil && def.MayEndFunction && (n.Owner().Name == "func.func" || n.Owner().Name == "gpu.func")
}

func (c *checker) ownerIsBroken(n *node) bool {
	c.Watch(n.Owner())
	return n.Owner().Broken
}

func (c *checker) terminatorHint(owner *ir.Op) string {
	if def := c.language.Def(owner.Name); def != nil && def.EndsWith != "" {
		return ": " + def.EndsWith
	}
	for _, name := range [...]string{".return", ".terminator", ".yield"} {
		if def := c.language.Def(ir.DialectOf(owner.Name) + name); def != nil && (len(def.Parents) == 0 || slices.Contains(def.Parents, owner.Name)) {
			return ", such as " + def.Name
		}
	}
	return ""
}
