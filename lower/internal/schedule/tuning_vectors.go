package schedule

// VectorTuning holds the sizes that decide how values of the vector dialect are kept.
var VectorTuning = struct {
	// Unrolled is the most trips of one loop nest over lanes that a kernel unrolls, so the most
	// lanes of a vector that stays in registers. UnrolledInAll bounds nests within nests.
	Unrolled, UnrolledInAll int64
	// Passed is the most lanes that the host gives a kernel as parameters, and not in memory.
	Passed int64
	// Views is how many reorderings of lanes may follow each other before the lanes are copied.
	Views int
}{Unrolled: 128, UnrolledInAll: 4096, Passed: 32, Views: 4}
