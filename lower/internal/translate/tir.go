package translate

import (
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/tvm"
)

// checkExportable refuses a tir op for which the checker has an error or an export warning.
func (u *unit) checkExportable(op *ir.Op) {
	if !tvm.Is(op.Stmt) {
		return
	}
	if d, _ := u.review.Run(op); d != nil && (d.Severity == diag.Error || d.Code == diag.Unsupported) {
		d.Code, d.Severity = diag.Unsupported, diag.Error
		panic(d)
	}
}

// typedRules take over the ops that they recognize by their types, such as an alloca of fragments.
// Those types are theirs to check.
var typedRules []func(*ir.Op) (rule, bool)

func typedRule(op *ir.Op) (rule, bool) {
	for _, choose := range typedRules {
		if r, ok := choose(op); ok {
			return r, true
		}
	}
	return rule{}, false
}
