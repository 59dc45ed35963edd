package translate

import "irls/internal/ir"

// loopAsKernel translates op and returns true if it is a serial loop of the host's that is better run as a kernel.
func (f *frame) loopAsKernel(*ir.Op) bool { return false }
