package semantic

import (
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"
)

// The first check of a long part runs on all cores. A scout checks a batch of ops, and writes only to their
// nodes. It gives up on an op that has a finding or needs more; those are checked afterwards, as after an edit.

// Tests lower both.
var (
	longPart   int32 = 128 << 10 // bytes
	scoutBatch       = 256       // ops, few enough to be in the processor's cache until they are linked
)

// enterWithScouts is enter for the root. It leaves in the queue only the ops that the scouts gave up on.
func (c *checker) enterWithScouts() {
	var forms sync.WaitGroup
	forms.Go(c.findForms)
	c.enter(c.root)
	c.settleLocations()
	forms.Wait()

	var scouts errgroup.Group
	var left []*node
	scouts.SetLimit(runtime.GOMAXPROCS(0))
	previous := make(chan struct{})
	close(previous)
	for batch := range slices.Chunk(c.queue, scoutBatch) {
		turn, done := previous, make(chan struct{})
		scouts.Go(func() error {
			defer close(done)
			c.scout(batch)
			<-turn // So the uses of a value are in the same order in each run.
			for _, n := range batch {
				if n.link(); n.queued {
					left = append(left, n)
				}
			}
			return nil
		})
		previous = done
	}
	_ = scouts.Wait() // None fails.
	c.queue = left
}

// findForms settles which ops meet their declarations, which needs only their statements.
func (c *checker) findForms() {
	defer func() { _ = recover() }() // The op's own check meets the same bug, and reports it.
	verifier := c.language.NewVerifier(nil)
	for op := range c.root.Walk() {
		nodeOf(op).form = formOf(op.Sound() && verifier.Declared(op))
	}
}

func (c *checker) scout(batch []*node) {
	scout := *c
	scout.scouting, scout.verifier = true, c.language.NewVerifier(&scout)
	for _, n := range batch {
		n.queued = !scout.passes(n)
	}
}

func (c *checker) passes(n *node) (clean bool) {
	defer func() { _ = recover() }() // It has given up, or met a bug that will show again.
	c.current = n
	c.checkUses(n)
	c.verify(n)
	return len(n.findings)+len(n.Findings) == 0
}

// giveUpIfScouting stands before all that changes another node or the checker's tables, or that reads what a scout changes.
func (c *checker) giveUpIfScouting() {
	if c.scouting {
		panic("a scout gives up")
	}
}

// link adds a scouted node to the lists of the values and the facts that it has read.
func (n *node) link() {
	for i := range n.Uses {
		n.Uses[i].Enlist()
	}
	for e := n.reads; e != nil; e = e.sibling {
		e.enlist()
	}
}
