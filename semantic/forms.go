package semantic

// longPart is the size, in bytes, from which a first check uses a second core.
const longPart = 128 << 10

// checkFormsAside has another core find the new ops that meet their declarations, which needs only
// their statements. Until wait returns, nothing else may use the form of a node.
func (c *checker) checkFormsAside() (wait func()) {
	if c.root.Len < longPart {
		return func() {}
	}
	done, verifier := make(chan struct{}), c.language.NewVerifier(nil)
	go func() {
		defer close(done)
		defer func() { _ = recover() }() // The op's own check meets the same bug, and reports it.
		for op := range c.root.Walk() {
			if op.Sound() && verifier.Declared(op) {
				nodeOf(op).form = wellFormed
			}
		}
	}()
	return func() { <-done }
}
