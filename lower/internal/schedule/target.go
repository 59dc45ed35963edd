package schedule

// Target describes a GPU architecture by its flagship card.
type Target struct {
	Name            string
	Capability      int // 80 for sm_80
	Multiprocessors int64
	Threads         int64 // that one multiprocessor holds
	SharedBytes     int64 // that one block can have
}

// Targets lists the architectures, oldest first.
var Targets = []Target{
	{"sm_75", 75, 72, 1024, 64 << 10},
	{"sm_80", 80, 108, 2048, 163 << 10},
	{"sm_86", 86, 84, 1536, 99 << 10},
	{"sm_87", 87, 16, 1536, 163 << 10},
	{"sm_89", 89, 142, 1536, 99 << 10},
	{"sm_90", 90, 132, 2048, 227 << 10},
}
