package kir

// Random numbers, as pure functions of a seed, an offset and an element's index: three I64 give an F32.
const (
	RandUniform Op = "rand_uniform" // in [0, 1)
	RandNormal  Op = "rand_normal"
)

// IsRandom reports whether op is one of the two.
func (op Op) IsRandom() bool { return op == RandUniform || op == RandNormal }
