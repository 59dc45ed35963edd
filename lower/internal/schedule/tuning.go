package schedule

import "irls/lower/internal/fusion"

// RowClass is a way to hold a row whose length is known only at run time.
type RowClass struct{ Threads, Registers int64 }

// Tuning holds the sizes and thresholds that have no table beside this one. They are reasoned starting values: none has been timed on a GPU.
var Tuning = struct {
	Fusion fusion.Limits
	// Segment is how many statements fusion may see at once where nothing else divides them.
	Segment int32
	// SlowOpCost is what a division or a library function counts for, where an addition is 1.
	SlowOpCost int

	BlockThreads int64
	// A pointwise thread takes this many vectors if there is one full-size input, or this many scalars.
	PointwiseVectors, PointwiseScalars int64
	// NarrowLimit bounds what 32-bit offsets may reach, and leaves room for a tile to overshoot.
	NarrowLimit int64

	// A transpose turns tiles of Tile by Tile elements, for at most TurnedInputs inputs, if both its
	// sides have TransposeSide. Its vectors have at most TransposeVector elements.
	Tile, TransposeSide, TransposeVector int64
	TurnedInputs                         int

	// A thread that streams a row loads this many vectors before it uses any.
	StreamVectors, MaxStreamThreads int64
	// StreamThreads holds the choices of threads per row for a row of dynamic length.
	// Each serves until its threads would make more than StreamRounds rounds.
	StreamThreads []int64
	StreamRounds  int64

	// HeldRegisters is how many registers a thread may fill with its share of a row.
	HeldRegisters int64
	RowClasses    []RowClass

	// A parallel loop that reduces gets one block up to OneBlockPoints, and at most FoldBlocks.
	FoldThreads, FoldBlocks, OneBlockPoints int64

	StaticSharedBytes int64
}{
	Fusion:     fusion.Limits{Stages: 64, Operands: 16, Cheap: 8, Copies: 4, Mentions: 256},
	Segment:    128,
	SlowOpCost: 8,

	BlockThreads:     128,
	PointwiseVectors: 2,
	PointwiseScalars: 4,
	NarrowLimit:      1 << 30,

	Tile:            32,
	TransposeSide:   16,
	TransposeVector: 8,
	TurnedInputs:    4,

	StreamVectors:    4,
	MaxStreamThreads: 512,
	StreamThreads:    []int64{4, 32, 256},
	StreamRounds:     4,

	HeldRegisters: 32,
	RowClasses:    []RowClass{{32, 8}, {32, 32}, {256, 32}, {1024, 32}},

	FoldThreads:    256,
	FoldBlocks:     1024,
	OneBlockPoints: 8192,

	StaticSharedBytes: 48 << 10,
}
