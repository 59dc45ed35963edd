package workspace

import (
	"strconv"
	"strings"

	"irls/internal/diag"
)

// DiagnosticsFor is [Document.Diagnostics] with the warnings for an architecture that has passed [CheckArch].
func (d *Document) DiagnosticsFor(arch string) (diagnostics []*diag.Diagnostic) {
	capability, err := strconv.Atoi(strings.TrimPrefix(arch, "sm_"))
	if err != nil || d.refusal != nil {
		return d.Diagnostics()
	}
	defer func() {
		if cause := recover(); cause != nil {
			diagnostics = []*diag.Diagnostic{newBug(cause).Diagnostic()}
		}
	}()
	return d.analysis.DiagnosticsFor(capability)
}
