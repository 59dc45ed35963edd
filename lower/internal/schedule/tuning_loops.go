package schedule

// LoopTuning holds the sizes and thresholds for the source's loops. None has been timed on a GPU.
var LoopTuning = struct {
	// A serial loop that becomes one kernel has at most NestOps ops, and loops NestDepth deep. That bounds
	// the work of a hover, and of trying each loop of a nest in turn.
	NestOps, NestDepth int
	// HostPoints is the size up to which a program's own loops stay on the host.
	HostPoints float64

	// Inner loops are shared by a block if one has CrewPoints, by CrewThreads at most, or by
	// DynamicCrewThreads if their length is not known.
	CrewPoints                      float64
	CrewThreads, DynamicCrewThreads int64
	// ManyPoints fill the GPU, so a block need not repeat a point's serial work in each thread.
	ManyPoints float64
	// A time loop takes one block up to OneBlockPoints, and is the launcher's beyond GridPoints.
	OneBlockPoints, GridPoints float64
	// WidePoints in an inner loop are too many for a block if the outer loops leave multiprocessors idle.
	WidePoints float64

	// Scratch memory is in registers up to LocalElements, and in Shared memory up to SharedBytes in all.
	LocalElements, SharedBytes int64
	// A kernel that strides has at most this many blocks for each multiprocessor, and fewer
	// if their scratch memory would exceed WorkspaceBytes.
	BlocksPerMultiprocessor, WorkspaceBytes int64
}{
	NestOps:    2048,
	NestDepth:  32,
	HostPoints: 4096,

	CrewPoints:         16,
	CrewThreads:        256,
	DynamicCrewThreads: 128,
	ManyPoints:         1 << 14,
	OneBlockPoints:     1024,
	GridPoints:         1 << 20,
	WidePoints:         1 << 14,

	LocalElements: 16,
	SharedBytes:   32 << 10,

	BlocksPerMultiprocessor: 4,
	WorkspaceBytes:          256 << 20,
}
