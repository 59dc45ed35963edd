package schedule

import "irls/internal/kir"

// reductionKernels returns nil unless the job has reductions that threads share.
func reductionKernels(job Job) []*kir.Kernel {
	if job.Group.Columns.Is(0) {
		return nil
	}
	return rowKernels(job)
}
