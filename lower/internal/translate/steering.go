package translate

import (
	"irls/internal/ir"
	"irls/lower/internal/fusion"
)

// steeringOf reads what an op's attributes ask of its kernel.
func steeringOf(*ir.Op) fusion.Steering { return fusion.Steering{} }
