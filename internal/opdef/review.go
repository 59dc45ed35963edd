package opdef

import (
	"cmp"
	"iter"
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
)

// Program is what package semantic does for a [Review].
type Program interface {
	ir.Program
	// Deferred returns the rules that an op's verifier left for [Checker.Later].
	Deferred(op *ir.Op) []Deferral
	// Gates yields those that any rule waits behind, in no order.
	Gates() iter.Seq[Gate]
	// Listed yields, in no order, the ops with a name whose declaration is Listed. Some may be broken.
	Listed(name string) iter.Seq[*ir.Op]
	// Dominates reports whether each path to a block leads through another of the same region.
	Dominates(from, to *ir.Block) bool
	// IsExcerpt reports whether the text shows only a part of the program, as a log does.
	IsExcerpt() bool
}

// Later leaves a rule for when the findings are published. It is for the rules that look at an op's users,
// at all ops of a kind or at the target, which a Checker cannot watch. It runs after every edit to the
// file, so leave one only where it is needed, and [Remember] what is costly. It runs only if the op has no error.
func (c *Checker) Later(rule func(*Review)) { c.LaterIf(always{}, rule) }

// LaterIf is [Checker.Later] for a rule that can find nothing while a gate is shut.
func (c *Checker) LaterIf(gate Gate, rule func(*Review)) {
	if !c.failed && c.graph != nil {
		c.graph.Defer(Deferral{gate, rule})
	}
}

// A Gate is a comparable value that is asked once for all the ops that share it, so that they cost an edit nothing.
type Gate interface{ IsOpen(*Review) bool }

type always struct{}

func (always) IsOpen(*Review) bool { return true }

// Deferral is a rule that has been left for later.
type Deferral struct {
	Gate Gate
	Rule func(*Review)
}

// ForReview returns r's op, for a [Gate] or a deferred rule to look at. A verifier must not.
func (r Ref) ForReview() *ir.Op { return r.op }

// Review runs the deferred rules on one version of a program. They may look at all of it, but can rely on
// another op only if it is Valid.
type Review struct {
	Program
	Capability int    // of the target: 80 for sm_80
	Op         *ir.Op // whose rule is running

	finding    *diag.Diagnostic
	culprit    *ir.Op
	remembered map[any]any
}

// NewReview starts a review of a program from package semantic.
func NewReview(program ir.Program, capability int) *Review {
	return &Review{Program: program.(Program), Capability: capability, remembered: map[any]any{}}
}

// Run returns the first of the gravest findings of an op's deferred rules, with the file's spans, and the
// op that it is in; nil if there is none.
func (r *Review) Run(op *ir.Op) (*diag.Diagnostic, *ir.Op) {
	r.Op, r.finding, r.culprit = op, nil, nil
	if rules := r.Deferred(op); len(rules) > 0 && r.Valid(op) {
		for _, deferred := range rules {
			deferred.Rule(r)
		}
	}
	return r.finding, r.culprit
}

// Errorf reports a broken rule at a span of some op's statement, or at its name if that is empty.
// The places that are added to the result must be spans of the file: see [ir.Op.Locate].
func (r *Review) Errorf(at *ir.Op, span source.Span, code diag.Code, format string, args ...any) *diag.Diagnostic {
	return r.keep(at, diag.New(code, at.Locate(span.Or(at.NameSpan)), format, args...))
}

// Warnf is [Review.Errorf] for a warning. With [diag.Unsupported], export refuses the op.
func (r *Review) Warnf(at *ir.Op, span source.Span, code diag.Code, format string, args ...any) *diag.Diagnostic {
	d := diag.New(code, at.Locate(span.Or(at.NameSpan)), format, args...)
	d.Severity = diag.Warning
	return r.keep(at, d)
}

func (r *Review) keep(at *ir.Op, d *diag.Diagnostic) *diag.Diagnostic {
	if r.finding == nil || d.Severity < r.finding.Severity {
		r.finding, r.culprit = d, at
	}
	return d
}

// All returns the ops with a name whose declaration is Listed, in the order of the text. Some may be broken.
func (r *Review) All(name string) []*ir.Op {
	type listing string
	return Remember(r, listing(name), func() []*ir.Op { return slices.SortedFunc(r.Listed(name), InTextOrder) })
}

// InTextOrder compares two ops by where they start.
func InTextOrder(a, b *ir.Op) int { return cmp.Compare(a.Offset(), b.Offset()) }

// Remember computes a value once in a review. Give the key a type of its own.
func Remember[T any](r *Review, key any, compute func() T) T {
	value, known := r.remembered[key].(T)
	if !known {
		value = compute()
		r.remembered[key] = value
	}
	return value
}
