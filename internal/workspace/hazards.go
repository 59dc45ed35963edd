package workspace

import (
	"cmp"
	"context"
	"slices"

	"irls/internal/diag"
	"irls/internal/hazard"
	"irls/internal/ir"
	"irls/internal/target"
)

// mostFindings is the limit for a file, which the checker's findings and the hazards share.
const mostFindings = 1000

// Check returns all the findings for an architecture that has passed [CheckArch], hazards included.
func (d *Document) Check(arch string) []*diag.Diagnostic {
	_ = d.FindHazards(arch, func() error { return nil }) // Only the pause can fail.
	return d.Findings(arch)
}

// FindHazards looks for hazards in what has changed since it last did. It calls pause often, and ends
// with its error. Until pause returns, the document may answer queries, but must not be edited.
func (d *Document) FindHazards(arch string, pause func() error) error {
	d.hazardBug = nil
	defer func() {
		if cause := recover(); cause != nil {
			d.hazardBug = newBug(cause).Diagnostic()
		}
	}()
	return d.hazards.Update(d.Programs(), target.Named(arch), pause)
}

// Findings returns the checker's findings and the hazards that are known to hold still, in the order of
// the text. It leaves out the warnings that a comment ignores.
func (d *Document) Findings(arch string) (all []*diag.Diagnostic) {
	defer func() {
		if cause := recover(); cause != nil {
			all = append(all, newBug(cause).Diagnostic())
		}
	}()
	all = d.DiagnosticsFor(arch)
	if len(all) > mostFindings {
		return all
	}
	hazards, omitted := d.hazards.Diagnostics(d.Programs(), target.Named(arch), mostFindings-len(all))
	if d.hazardBug != nil {
		hazards = append(hazards, d.hazardBug)
	}
	all = append(all, hazards...)
	slices.SortStableFunc(all, func(a, b *diag.Diagnostic) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	if omitted > 0 && len(all) > 0 {
		rest := diag.New(diag.LimitExceeded, all[len(all)-1].Span, "the limit of %d findings leaves out %s", mostFindings, diag.Count(omitted, "hazard"))
		rest.Severity, all = diag.Warning, append(all, rest)
	}
	return slices.DeleteFunc(all, func(f *diag.Diagnostic) bool {
		return f.Code.Severity() != diag.Error && f.Severity != diag.Error && hazard.IsIgnored(d.text, f.Span, f.Code)
	})
}

// describeTraffic adds how a warp meets memory, if op is an access in a kernel.
func (d *Document) describeTraffic(ctx context.Context, description *Description, program ir.Program, op *ir.Op) error {
	patterns, err := d.hazards.Describe(program, op, ctx.Err)
	for _, pattern := range patterns {
		description.add("", pattern.Figures).add("text", pattern.Picture)
	}
	return err
}
