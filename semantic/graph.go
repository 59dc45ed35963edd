package semantic

import (
	"slices"

	"irls/internal/aside"
	"irls/internal/ir"
)

// This file keeps the op graph in step with the statements. A node outlives an edit of its
// statement as long as it stays the same kind of op. So the kinds of a node's ancestors,
// and its order in its region, never change: checks may read those without watching.

// build makes the node of a statement, with all inside it.
func (c *checker) build(s *ir.Stmt, parent *ir.Region, index int) *node {
	n := newNode(s, parent, index)
	c.enter(n)
	return n
}

func (c *checker) buildRegion(owner *node, body *ir.Body) *ir.Region {
	r := newScope(owner, body)
	c.enterRegion(r)
	return &r.Region
}

// newNode allocates what a statement needs. It touches nothing shared, so several may run at once.
func newNode(s *ir.Stmt, parent *ir.Region, index int) *node {
	n := &node{Op: ir.Op{Stmt: s, Parent: parent, Index: int32(index)}}
	n.Checker = n
	n.makeUses()
	n.makeValues()
	if len(s.Bodies) > 0 {
		n.Regions = make([]*ir.Region, len(s.Bodies))
		for i, body := range s.Bodies {
			n.Regions[i] = &newScope(n, body).Region
		}
	}
	return n
}

func newScope(owner *node, body *ir.Body) *scope {
	const batch = 1 << 10 // statements that are worth a goroutine
	r := &scope{Region: ir.Region{Owner: &owner.Op, Body: body, Ops: make([]*ir.Op, body.Stmts.Len())}}
	r.Checker = r
	if len(r.Ops) <= batch {
		r.fill(0, len(r.Ops))
	} else {
		var waits []func()
		for start := 0; start < len(r.Ops); start += batch {
			waits = append(waits, aside.Run(func() { r.fill(start, min(start+batch, len(r.Ops))) }))
		}
		for _, wait := range waits {
			wait()
		}
	}
	if r.assignBlocks(); len(r.Blocks) > 1 {
		r.flow = newFlowGraph(&r.Region) // A scout cannot make it.
	}
	return r
}

func (r *scope) fill(start, end int) {
	for i := start; i < end; i++ {
		r.Ops[i] = &newNode(r.Body.Stmts.At(i), &r.Region, i).Op
	}
}

// enter adds a new node to the checker's tables, with all inside it.
func (c *checker) enter(n *node) {
	c.size++
	c.enqueue(n)
	c.define(n)
	c.addSymbol(n)
	c.addForeign(n)
	c.addListed(n)
	c.countLocation(n.Stmt, 1)
	for _, region := range n.Regions {
		c.enterRegion(scopeOf(region))
	}
}

func (c *checker) enterRegion(r *scope) {
	for _, op := range r.Ops {
		c.enter(nodeOf(op))
	}
	r.settled = true
}

func (r *scope) assignBlocks() {
	r.Blocks = make([]*ir.Block, 0, r.Body.Blocks())
	var block *ir.Block
	for _, op := range r.Ops {
		if op.Kind == ir.LabelStmt {
			block = &ir.Block{Label: op, Index: len(r.Blocks)}
			r.Blocks = append(r.Blocks, block)
		}
		op.Block = block
	}
}

func (n *node) makeUses() {
	n.unbind()
	n.Uses = make([]ir.Use, len(n.Operands))
	for i := range n.Uses {
		n.Uses[i] = ir.Use{Op: &n.Op, Index: int32(i)}
	}
}

func (n *node) unbind() {
	for i := range n.Uses {
		n.Uses[i].Bind(nil)
	}
}

// remove takes a node out of the graph, with all inside it.
func (c *checker) remove(n *node) {
	n.removed = true
	c.size--
	n.unwatch()
	n.unbind()
	c.changed(&n.readers)
	c.undefine(n)
	c.removeSymbol(n)
	c.removeForeign(n)
	c.removeListed(n)
	c.countLocation(n.Stmt, -1)
	delete(c.faulty, n)
	c.dropDeferred(n)
	for _, region := range n.Regions {
		c.removeRegion(region)
	}
}

func (c *checker) removeRegion(region *ir.Region) {
	scopeOf(region).settled = false // Nothing that survives can see its names.
	for _, op := range region.Ops {
		c.remove(nodeOf(op))
	}
}

// sameKind reports whether a node may go from one statement to the other.
func sameKind(a, b *ir.Stmt) bool {
	return a.Kind == b.Kind && a.Def == b.Def && a.Generic == b.Generic && (a.Kind != ir.OpStmt || a.Name == b.Name)
}

// replace gives a node another statement of the same kind.
func (c *checker) replace(n *node, s *ir.Stmt) {
	old := n.Stmt
	c.enqueue(n)
	c.changed(&n.readers)
	sameNames, sameSymbol := sameBindings(old, s), old.Symbol() == s.Symbol() && old.Broken == s.Broken
	if !sameNames {
		c.undefine(n)
	}
	if !sameSymbol {
		c.removeSymbol(n)
	}
	n.Stmt, n.form = s, formUnknown
	n.makeUses()
	c.countLocation(old, -1)
	c.countLocation(s, 1)
	if !sameSymbol {
		c.addSymbol(n)
	}
	if !sameNames {
		n.makeValues()
		c.define(n)
	}
	for i := 0; sameNames && i < len(s.Results); i++ {
		if old.Results[i].Type != s.Results[i].Type {
			c.enqueueUsers(&n.Values[i])
		}
	}
	if old.Name != s.Name || old.Broken != s.Broken && s.Kind == ir.LabelStmt || !slices.EqualFunc(old.Successors, s.Successors, sameSuccessor) {
		c.flowChanged(n.Parent)
	}
	if old.Broken != s.Broken && len(s.Bodies) > 1 {
		c.forgetForeignOrder() // Only a sound op may hold its regions out of the text's order.
	}
	c.replaceRegions(n)
}

func sameSuccessor(a, b ir.Successor) bool { return a.Name == b.Name }

func (c *checker) replaceRegions(n *node) {
	for i, region := range n.Regions {
		if i < len(n.Bodies) {
			c.replaceBody(scopeOf(region), n.Bodies[i])
		} else {
			c.removeRegion(region)
		}
	}
	n.Regions = n.Regions[:min(len(n.Regions), len(n.Bodies))]
	for _, body := range n.Bodies[len(n.Regions):] {
		n.Regions = append(n.Regions, c.buildRegion(n, body))
	}
}

// replaceBody brings a region's nodes in line with a new body.
func (c *checker) replaceBody(r *scope, body *ir.Body) {
	was, now := &r.Body.Stmts, &body.Stmts
	r.Body = body
	// The implicit statements at both ends are new whenever their owner is.
	alike := func(old, next int) bool {
		a, b := was.At(old), now.At(next)
		if a == b {
			return true
		}
		if !a.Implicit || !b.Implicit || !sameKind(a, b) {
			return false
		}
		c.replace(nodeOf(r.Ops[old]), b)
		return true
	}
	head, tail, shorter := 0, 0, min(was.Len(), now.Len())
	for head < shorter && alike(head, head) {
		_, more := was.SharedAround(head, now, head)
		head += 1 + more
	}
	for tail < shorter-head && alike(was.Len()-1-tail, now.Len()-1-tail) {
		more, _ := was.SharedAround(was.Len()-1-tail, now, now.Len()-1-tail)
		tail = min(tail+1+more, shorter-head)
	}
	s := splice{checker: c, scope: r}
	s.run(r.Ops[head:was.Len()-tail], was.Slice(head, was.Len()-tail), now.Slice(head, now.Len()-tail))
	r.Ops = slices.Replace(r.Ops, head, was.Len()-tail, s.ops...)

	end := head + len(s.ops)
	if was.Len() != now.Len() {
		end = now.Len()
	}
	for i := head; i < end; i++ {
		r.Ops[i].Index = int32(i)
	}
	if s.labelsChanged {
		c.blocksChanged(r)
		return
	}
	for _, gap := range s.gaps {
		for i := max(head+gap.start, 1); i <= head+gap.end; i++ {
			c.enqueue(nodeOf(r.Ops[i-1])) // Whether an op may stand where it does depends on the one after it.
			if i < len(r.Ops) && r.Ops[i].Kind != ir.LabelStmt {
				r.Ops[i].Block = r.Ops[i-1].Block
			}
		}
	}
}

// blocksChanged handles a label that has come or gone, which may change what dominates what anywhere in the region.
func (c *checker) blocksChanged(r *scope) {
	r.assignBlocks()
	c.flowChanged(&r.Region)
	for _, op := range r.Ops {
		for inner := range op.Walk() {
			c.enqueue(nodeOf(inner))
		}
	}
}
