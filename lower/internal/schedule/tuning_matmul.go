package schedule

// MatmulTuning holds the sizes and thresholds of the matmul family. None has been timed on a GPU.
var MatmulTuning = struct {
	// LeastExtent is the M, N and K below which a contraction is left to the reductions.
	LeastExtent int64
	// A block takes a large square of the result if there is one for each multiprocessor, or else a small one.
	LargeTile, SmallTile int64
	// A tile is this many bytes deep along K on the tensor cores, and this many elements without them.
	TensorDepthBytes, ScalarDepth int64
	TensorThreads, ScalarThreads  int64
	// A thread holds at most this many registers of sums.
	TensorSums, ScalarSums int64
	// For each tile a thread starts at most Copies asynchronous copies, or fills StagingRegisters.
	Copies, StagingRegisters int64
	// Asynchronous copies fill this many tiles, or one fewer where a block can have under RoomyBytes.
	Stages, RoomyBytes int64
	// OutputBytes of the result may be in Shared memory at once, or as many as the operands took.
	OutputBytes int64
	// A kernel may do with half the registers if it has at most this many buffers, and its stages cost at most this much.
	LeanBuffers, LeanCost int
	// Where there are few tiles, up to MostSplits blocks share a K of SplitDepth or more.
	SplitDepth, MostSplits int64
	// Band is how many rows of tiles the blocks go down before they move to the next column.
	Band int64
}{
	LeastExtent:      16,
	LargeTile:        128,
	SmallTile:        64,
	TensorDepthBytes: 64,
	ScalarDepth:      8,
	TensorThreads:    128,
	ScalarThreads:    256,
	TensorSums:       128,
	ScalarSums:       64,
	Copies:           16,
	StagingRegisters: 32,
	Stages:           4,
	RoomyBytes:       128 << 10,
	OutputBytes:      32 << 10,
	LeanBuffers:      5,
	LeanCost:         48,
	SplitDepth:       2048,
	MostSplits:       8,
	Band:             8,
}
