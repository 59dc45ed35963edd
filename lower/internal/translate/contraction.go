package translate

import "irls/lower/internal/fusion"

// contractionOf returns nil unless a nest is a product of matrices that is worth tiling.
func (f *frame) contractionOf(nest, *fusion.Stage) *fusion.Contraction { return nil }
