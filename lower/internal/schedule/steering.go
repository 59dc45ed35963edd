package schedule

import (
	"fmt"

	"irls/lower/internal/fusion"
)

// steering returns what the source asks of the job's kernel. Of two stages that ask, the later one wins.
func (j Job) steering() fusion.Steering {
	var all fusion.Steering
	for _, stage := range j.Group.Stages {
		all = all.Then(stage.Steering)
	}
	return all
}

// Declined says that a kernel cannot be what one of the source's attributes asks for.
// It leaves this package as a panic.
type Declined struct {
	Attribute string // such as "irls.tile"
	Reason    string // follows "irls.tile cannot be followed: "
}

func decline(attribute, format string, args ...any) {
	panic(Declined{attribute, fmt.Sprintf(format, args...)})
}
