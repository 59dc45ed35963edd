package semantic

import (
	"cmp"
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
)

const (
	maxDiagnostics = 1000
	maxRelated     = 16
	// maxSearches limits the findings for which the name that was meant is looked for.
	maxSearches = 32
	// maxRepeats is how often one undefined or redefined name is reported before the rest fold into the last.
	maxRepeats = 3
)

// finding is a diagnostic whose spans count from its statement.
type finding struct {
	*diag.Diagnostic
	// publish, if not nil, completes a copy that has the file's spans, or drops it by
	// returning false. It runs for each report, in the order of the text, so it may look at
	// anything without watching it.
	publish func(*report, *diag.Diagnostic) bool
}

// report gathers the diagnostics of one version of a file.
type report struct {
	text        *source.Text
	diagnostics []*diag.Diagnostic
	omitted     int
	worst       diag.Severity // of those omitted
	searches    int
	capability  int // of the target
	// onlyErrors leaves out all that MLIR would accept, and keeps an error that a comment expects.
	onlyErrors bool

	noted    map[string]bool          // unknown dialects
	causes   map[any]*diag.Diagnostic // what has been reported for a cause that others share
	counts   map[any]int              // how often
	suspects map[*ir.Region]suspect
	disputed map[*ir.Value]bool // its uses do not agree on a type

	brokenRegions, namelessSymbols map[*ir.Region]bool
}

func newReport(text *source.Text, capability int) *report {
	return &report{
		text: text, capability: capability, worst: diag.Hint, noted: map[string]bool{}, causes: map[any]*diag.Diagnostic{}, counts: map[any]int{},
		suspects: map[*ir.Region]suspect{}, disputed: map[*ir.Value]bool{},
		brokenRegions: map[*ir.Region]bool{}, namelessSymbols: map[*ir.Region]bool{},
	}
}

type placedFinding struct {
	finding
	node   *node
	offset int32
}

func (f *placedFinding) start() int32 { return f.offset + f.Span.Start }

func (r *report) addPart(c *checker) {
	found := c.review(r.capability)
	for n := range c.faulty {
		offset := n.Offset()
		for _, d := range n.Findings {
			overrules := func(f finding) bool { return f.Code == d.Code && f.Span.Start == d.Span.Start }
			if d.Severity == diag.Error || !slices.ContainsFunc(n.findings, overrules) {
				found = append(found, placedFinding{finding{Diagnostic: d}, n, offset})
			}
		}
		for _, f := range n.findings {
			found = append(found, placedFinding{f, n, offset})
		}
	}
	for dialect, ops := range c.foreign {
		if first := ops.earliest(); !r.noted[dialect] {
			r.noted[dialect] = true
			found = append(found, placedFinding{finding{Diagnostic: c.uncheckedNote(dialect, first)}, first, first.Offset()})
		}
	}
	slices.SortFunc(found, func(a, b placedFinding) int {
		if order := cmp.Compare(a.start(), b.start()); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(a.offset, b.offset), cmp.Compare(a.Message, b.Message), cmp.Compare(a.node.Index, b.node.Index))
	})
	for _, f := range found {
		r.add(c, f)
	}
}

func (r *report) add(c *checker, f placedFinding) {
	if r.onlyErrors && f.Severity != diag.Error {
		return
	}
	if len(r.diagnostics) == maxDiagnostics {
		r.omitted, r.worst = r.omitted+1, min(r.worst, f.Severity)
		return
	}
	d := f.Shift(f.offset)
	if f.publish != nil && !f.publish(r, d) || d.Code == diag.UndefinedAlias && !c.explainAlias(r, d) {
		return
	}
	if d.Severity == diag.Error {
		if r.noteSuspect(f.node, d); !r.onlyErrors && isExpected(r.text, f.offset, d) {
			d.Severity = diag.Hint
		}
	}
	r.relateDistantOp(f, d)
	r.diagnostics = append(r.diagnostics, d)
}

// relateDistantOp adds the name of an op to a finding far down in it, unless the finding already points near there.
func (r *report) relateDistantOp(f placedFinding, d *diag.Diagnostic) {
	const nearby = 2 // lines
	if !f.node.Implicit && f.node.Def != nil {
		name := f.node.NameSpan.Shift(f.offset)
		top, _ := r.text.Position(name.Start)
		isNear := func(span source.Span) bool {
			line, _ := r.text.Position(span.Start)
			return max(line-top, top-line) <= nearby
		}
		if !isNear(d.Span) && !slices.ContainsFunc(d.Related, func(other diag.Related) bool { return isNear(other.Span) }) {
			d.Relate(name, "the %s starts here", f.node.Name)
		}
	}
}

func (r *report) finish() []*diag.Diagnostic {
	slices.SortStableFunc(r.diagnostics, func(a, b *diag.Diagnostic) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	if r.omitted == 0 {
		return r.diagnostics
	}
	verb := "are"
	if r.omitted == 1 {
		verb = "is"
	}
	rest := diag.New(diag.LimitExceeded, r.diagnostics[maxDiagnostics-1].Span, "%s after this one %s not shown; the limit is %d",
		diag.Count(r.omitted, "finding"), verb, maxDiagnostics)
	rest.Severity = r.worst
	return append(r.diagnostics, rest)
}

func (r *report) maySearch() bool {
	r.searches++
	return r.searches <= maxSearches
}

// fold turns a finding into a related place of an earlier one with the same cause.
func (r *report) fold(into, d *diag.Diagnostic, message string) {
	if len(into.Related) < maxRelated {
		into.Relate(d.Span, "%s", message)
	}
}

// isFirst reports whether d is the first finding with its cause. It folds a later one into that.
func (r *report) isFirst(cause any, d *diag.Diagnostic) bool { return !r.exceeds(1, cause, d) }

// repeats reports whether a cause has been reported often enough. It then folds d into the last report.
func (r *report) repeats(cause any, d *diag.Diagnostic) bool {
	if last := r.causes[cause]; last != nil && last.Code == d.Code && last.Severity == diag.Hint { // A comment expects that one only.
		r.counts[cause]--
	}
	return r.exceeds(maxRepeats, cause, d)
}

func (r *report) exceeds(limit int, cause any, d *diag.Diagnostic) bool {
	if r.counts[cause]++; r.counts[cause] > limit {
		message := "it is also used here"
		if d.Code == diag.Redefinition {
			message = "it is also defined here"
		}
		r.fold(r.causes[cause], d, message)
		return true
	}
	r.causes[cause] = d
	return false
}
