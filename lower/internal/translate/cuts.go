package translate

import (
	"fmt"
	"slices"

	"irls/internal/ir"
	"irls/lower/internal/fusion"
	"irls/lower/internal/schedule"
)

// noteLaterReaders tells a group why the tensor ops after its segment are not fused with it.
func (f *frame) noteLaterReaders(seg *segment, group *fusion.Group) {
	for _, t := range group.Stores {
		v := seg.owners[t]
		if v == nil || v.IsArgument() {
			continue
		}
		var reader *ir.Op
		for use := range v.Uses() {
			if op := use.Op; !seg.ops[op] && op.Parent == v.Op.Parent && f.roleOf(op) >= view && (reader == nil || op.Index < reader.Index) {
				reader = op
			}
		}
		if reader == nil {
			continue
		}
		between := v.Op.Parent.Ops[v.Op.Index+1 : reader.Index+1]
		if i := slices.IndexFunc(between, f.startsSegment); i >= 0 {
			group.NoteCut(f.line(v.Op), f.line(reader), f.whyItDivides(between[i]))
		}
	}
}

func (u *unit) whyItDivides(op *ir.Op) string {
	switch {
	case !u.divides(op):
		return fmt.Sprintf("fusion looks at %d statements at a time", schedule.Tuning.Segment)
	case u.roleOf(op) == wall:
		return fmt.Sprintf("line %d has to run between them", u.line(op))
	}
	return fmt.Sprintf("line %d reads its operands from memory", u.line(op))
}
