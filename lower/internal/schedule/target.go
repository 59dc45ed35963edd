package schedule

import "irls/internal/target"

// Target is the GPU that a schedule is for.
type Target = target.Target
