package kir

// ZeroCounters queues the clearing of the start of the workspace, where all its Zeroed buffers lie.
// It runs once in a call, before any of them is used.
type ZeroCounters struct {
	Origin
	Bytes Expr
}

// Parts implements [Stmt].
func (s *ZeroCounters) Parts() Parts { return Parts{Reads: refs(&s.Bytes)} }

func (s *ZeroCounters) text(p *printer) string {
	return "zero " + p.expr(s.Bytes) + " bytes of counters"
}

func (s *ZeroCounters) verify(v *verifier) {
	v.require(v.kernel == nil && v.fn.Linkage != Scalar, "it can only run on the host")
}
