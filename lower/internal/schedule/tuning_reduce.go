package schedule

// ReduceTuning holds the sizes and thresholds of reductions that are outer, or that blocks share.
var ReduceTuning = struct {
	// Threads is the size of such a block. One that holds its strip may grow to MaxHoldingThreads.
	Threads, MaxHoldingThreads int64
	// StripBytes is how much of each line of the operand an outer reduction's block reads, at least.
	// It takes a warp's width of vectors if that still makes WideStrips blocks.
	StripBytes, WideStrips int64
	// HeldLanes bounds the vectors of an outer reduction that holds its strip: each lane has totals of its own.
	HeldLanes int64
	// One thread does the whole of an outer reduction that is no longer than SerialLength.
	SerialLength int64
	// HeldLengths holds the choices of strip for an outer reduction of dynamic length, by what they can hold.
	HeldLengths []int64

	// Blocks share a row if there are under FewBlocks for each multiprocessor, and a thread would make
	// SplitRounds. They then come to about AimedBlocks for each, with LeastRounds for a thread.
	FewBlocks, AimedBlocks, SplitRounds, LeastRounds int64
	// ResidentBlocks is how many blocks of a cooperative kernel one multiprocessor is trusted to hold.
	ResidentBlocks int64
}{
	Threads: 256, MaxHoldingThreads: 512,
	StripBytes: 128, WideStrips: 16,
	HeldLanes:    4,
	SerialLength: 16,
	HeldLengths:  []int64{64, 512},

	FewBlocks: 2, AimedBlocks: 4, SplitRounds: 8, LeastRounds: 2,
	ResidentBlocks: 2,
}
