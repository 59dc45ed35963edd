package semantic

import "hash/maphash"

// A fact is something that a check can read and an edit can change. It lists its readers.
type fact struct{ first *edge }

// An edge says that a node's last check read a fact. It is in the lists of both.
type edge struct {
	fact       *fact
	reader     *node
	prev, next *edge // of the same fact
	sibling    *edge // of the same reader
}

// watch makes the node being checked a reader of a fact.
func (c *checker) watch(f *fact) {
	n := c.current
	if n.reads != nil && n.reads.fact == f || !c.scouting && f.first != nil && f.first.reader == n {
		return
	}
	if n.reads = (&edge{fact: f, reader: n, sibling: n.reads}); !c.scouting {
		n.reads.enlist()
	}
}

func (e *edge) enlist() {
	if e.next = e.fact.first; e.next != nil {
		e.next.prev = e
	}
	e.fact.first = e
}

func (n *node) unwatch() {
	for e := n.reads; e != nil; e = e.sibling {
		if e.prev != nil {
			e.prev.next = e.next
		} else {
			e.fact.first = e.next
		}
		if e.next != nil {
			e.next.prev = e.prev
		}
	}
	n.reads = nil
}

// changed queues the readers of a fact. They will read it anew, so it forgets them, and
// changing it again in the same update costs nothing.
func (c *checker) changed(f *fact) {
	if f.first == nil {
		return
	}
	forgotten := &fact{first: f.first}
	for e := f.first; e != nil; e = e.next {
		e.fact = forgotten
		c.enqueue(e.reader)
	}
	f.first = nil
}

// nameFacts stands for a fact for each possible name. Names that share one only cause a needless check.
type nameFacts [64]fact

var nameSeed = maphash.MakeSeed()

func (f *nameFacts) of(name string) *fact { return &f[maphash.String(nameSeed, name)%uint64(len(f))] }
