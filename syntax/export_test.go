package syntax

import "testing"

// HalveFrom makes a test parse on two cores each part of at least a size.
func HalveFrom(t *testing.T, size int32) {
	usual := shortestHalved
	shortestHalved = size
	t.Cleanup(func() { shortestHalved = usual })
}

var SiblingsBeforeMiddle = siblingsBeforeMiddle
