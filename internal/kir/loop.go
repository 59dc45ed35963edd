package kir

// The families for loops of the source's, besides [ParallelLoop].
const (
	BlockLoop  Family = "block-loop"  // a block for each point of the outer loops
	TimeLoop   Family = "time-loop"   // all threads run a serial loop together
	SerialLoop Family = "serial-loop" // one thread
)

// KeepsSourceCode reports whether a kernel's loops and arrays are the source's, which may index them as it likes.
func (f Family) KeepsSourceCode() bool {
	return f == Explicit || f == ParallelLoop || f == SerialLoop || f.ReadsOthersStores()
}

// ReadsOthersStores reports whether a thread may read, after a barrier, what another has stored to any buffer.
func (f Family) ReadsOthersStores() bool { return f == BlockLoop || f == TimeLoop }
