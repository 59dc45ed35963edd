package translate

import (
	"irls/lower/internal/fusion"
	"irls/lower/internal/schedule"
)

// contractionOf returns nil unless a nest is a product of matrices that is worth tiling.
func (f *frame) contractionOf(_ nest, stage *fusion.Stage) *fusion.Contraction {
	return fusion.ContractionOf(stage, schedule.MatmulTuning.LeastExtent)
}
