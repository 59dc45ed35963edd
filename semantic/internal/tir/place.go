package tir

import (
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/source"
)

// A place says where an op may run.
type place uint8

const (
	anywhere place = iota
	hostOnly
	deviceOnly
)

// deviceScopes are the ops whose regions are device code.
var deviceScopes = map[string]bool{"gpu.launch": true, "gpu.func": true, "gpu.module": true}

// kernelAround returns the op that makes op device code by holding it, if one does.
func kernelAround(op opdef.Ref) opdef.Ref {
	for op = op.Parent(); op.Exists() && !deviceScopes[op.Name()]; {
		op = op.Parent()
	}
	return op
}

func checkPlace(c *checker, op *ir.Stmt, at place) {
	if at == anywhere {
		return
	}
	switch kernel := kernelAround(c.Self()); {
	case !kernel.Exists():
		scope := c.Self().Enclosing(func(r opdef.Ref) bool { return r.Is("func.func") })
		gate := misplaced{scope.ForReview(), at}
		c.LaterIf(gate, gate.report)
	case at == hostOnly:
		d := c.Errorf(op.NameSpan, diag.MisplacedOp, "%s runs only on the host, but this is inside a %s", op.Name, kernel.Name())
		c.Relate(d, kernel, source.Span{}, "the device code starts here")
	}
}

// misplaced is open if the ops that need a place cannot be in a function, or in an unknown op. A nil scope is neither.
type misplaced struct {
	scope *ir.Op
	needs place
}

func (m misplaced) IsOpen(r *review) bool {
	reach := reachOf(r, m.scope)
	if m.needs == hostOnly {
		return reach.fromDevice != nil
	}
	return reach.fromHost != nil || reach.fromDevice == nil && !reach.inDoubt
}

func (m misplaced) report(r *review) {
	switch op, reach := r.Op, reachOf(r, m.scope); {
	case !m.IsOpen(r):
	case m.needs == hostOnly:
		r.Errorf(op, op.NameSpan, diag.MisplacedOp, "%s runs only on the host, but device code calls this function", op.Name).
			Relate(reach.fromDevice.Locate(reach.fromDevice.NameSpan), "this call runs on the device")
	case reach.fromHost != nil:
		r.Errorf(op, op.NameSpan, diag.MisplacedOp, "%s runs only on the device, but host code calls this function", op.Name).
			Relate(reach.fromHost.Locate(reach.fromHost.NameSpan), "this call runs on the host")
	default:
		r.Errorf(op, op.NameSpan, diag.MisplacedOp, "%s runs only on the device: inside a gpu.launch, a gpu.func or a function that they call", op.Name)
	}
}

// runsOnDevice reports whether a kernel holds op, or calls the function that does.
func runsOnDevice(r *review, op *ir.Op) bool { return reachOf(r, op).fromDevice != nil }

// noExport reports an op that is valid but has no meaning in CUDA: as a warning, and as a refusal at export.
func noExport(c *checker, span source.Span, format string, args ...any) {
	c.Later(func(r *review) { r.Warnf(r.Op, span, diag.Unsupported, format, args...) })
}

// oldestSM is the oldest target that CUDA still compiles for.
const oldestSM = 75

// olderThan is open for a target before some SM.
type olderThan int

func (sm olderThan) IsOpen(r *review) bool { return r.Capability < int(sm) }

// needsSM is [noExport] for device code on the targets before sm. What starts the message.
func needsSM(c *checker, span source.Span, sm int, what string) {
	if sm <= oldestSM {
		return
	}
	c.LaterIf(olderThan(sm), func(r *review) {
		if r.Capability < sm && runsOnDevice(r, r.Op) {
			r.Warnf(r.Op, span, diag.Unsupported, "%s needs sm_%d or later, but the target is sm_%d", what, sm, r.Capability)
		}
	})
}

// limitUsers rejects the first use of the op's result by a known op that is not allowed. Rule follows the value's name.
func limitUsers(c *checker, rule string, allowed func(user *ir.Op) bool) {
	c.Later(func(r *review) {
		var first *ir.Use
		for use := range r.Op.Out(0).Uses() {
			if r.Valid(use.Op) && !allowed(use.Op) && (first == nil || use.Op.Offset() < first.Op.Offset() || use.Op == first.Op && use.Index < first.Index) {
				first = use
			}
		}
		if first != nil {
			operand := first.Op.Operands[first.Index]
			r.Errorf(first.Op, operand.Span, diag.InvalidOperand, "%s comes from %s, so it %s", operand, r.Op.Name, rule).
				Relate(r.Op.Locate(r.Op.NameSpan), "it is defined here")
		}
	})
}
