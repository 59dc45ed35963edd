package semantic

import (
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/source"
	"irls/internal/steering"
	"irls/syntax"
)

// checker holds the op graph of one part of a file, and implements [ir.Program].
type checker struct {
	language *opdef.Language
	verifier *opdef.Verifier
	text     *source.Text
	root     *node
	excerpt  bool
	size     int // nodes in the graph

	names    map[string]*name
	faulty   map[*node]struct{} // the nodes that have findings
	foreign  map[string]*foreignOps
	listed   map[string]map[*ir.Op]struct{}
	deferred map[*node][]opdef.Deferral
	gated    map[opdef.Gate]map[*node]struct{}
	// locations counts the definitions of each alias for a location.
	locations map[string]int

	// An op that failed to find a value, or that looked for a symbol or a location, watches the fact of that name.
	valueNames, symbolNames, locationNames *nameFacts

	// The work of the current update.
	queue            []*node
	touchedNames     map[scopedName]struct{}
	touchedSymbols   map[scopedSymbol]struct{}
	touchedLocations map[string]int // the change in each count
	current          *node          // the one being checked
	scouting         bool           // this is a scout's copy of the checker
}

// node is an op with all that the checker keeps about it.
type node struct {
	ir.Op
	defs       []def
	findings   []finding
	reads      *edge // what its last check read
	readers    fact  // who has read its statement or its operands
	queued     bool
	removed    bool
	verified   bool // its op's rules were checked, and hold
	form       formCache
	class      uint8 // what a verifier derived from the ops before it, if classified
	classified bool
}

// scope is a region with all that the checker keeps about it.
type scope struct {
	ir.Region
	values  valueTable
	symbols map[string][]*node
	flow    *flowGraph // nil until needed, and again once the blocks or branches change
	blocks  fact       // who has read flow
	settled bool       // it was there before the current update
}

type formCache uint8

const (
	formUnknown formCache = iota
	wellFormed
	illFormed
)

func formOf(meetsDeclaration bool) formCache {
	if meetsDeclaration {
		return wellFormed
	}
	return illFormed
}

func nodeOf(op *ir.Op) *node      { return op.Checker.(*node) }
func scopeOf(r *ir.Region) *scope { return r.Checker.(*scope) }

func newChecker(language *opdef.Language, part *syntax.Part) *checker {
	const bytesPerStatement = 128 // or fewer, in real files
	statements := min(int(part.Root.Len)/bytesPerStatement, 1<<16)
	c := &checker{
		language: language, excerpt: part.Excerpt, queue: make([]*node, 0, 2*statements),
		names: make(map[string]*name, statements), faulty: map[*node]struct{}{}, foreign: map[string]*foreignOps{},
		touchedNames: map[scopedName]struct{}{}, touchedSymbols: map[scopedSymbol]struct{}{},
		listed: map[string]map[*ir.Op]struct{}{}, deferred: map[*node][]opdef.Deferral{}, gated: map[opdef.Gate]map[*node]struct{}{},
		locations: map[string]int{}, touchedLocations: map[string]int{},
		valueNames: new(nameFacts), symbolNames: new(nameFacts), locationNames: new(nameFacts),
	}
	c.verifier = language.NewVerifier(c)
	c.root = newNode(part.Root, nil, 0)
	if part.Root.Len >= longPart {
		c.enterWithScouts()
	} else {
		c.enter(c.root)
		c.settleLocations()
	}
	c.bindQueued()
	c.verifyQueued()
	return c
}

// update moves to a new root statement. It reports false, and leaves the checker unusable,
// if so much has changed that starting afresh is quicker.
func (c *checker) update(root *ir.Stmt) bool {
	c.replace(c.root, root)
	if !c.settleNames() {
		return false
	}
	c.settleSymbols()
	c.settleLocations()
	c.bindQueued()
	c.verifyQueued()
	return true
}

func (c *checker) enqueue(n *node) {
	if !n.queued {
		n.queued, c.queue = true, append(c.queue, n)
	}
	if n.classified {
		n.classified = false
		c.changed(&n.readers)
	}
}

// bindQueued binds all operands before any op is verified, as a verifier may follow another op's.
func (c *checker) bindQueued() {
	for i := 0; i < len(c.queue); i++ { // Binding an operand may queue more.
		if c.current = c.queue[i]; !c.current.removed {
			c.current.findings = nil
			c.dropDeferred(c.current)
			c.current.unwatch()
			c.checkUses(c.current)
		}
	}
}

func (c *checker) verifyQueued() {
	for _, n := range c.queue {
		if c.current, n.queued = n, false; !n.removed {
			c.verify(n)
			if len(n.findings)+len(n.Findings) > 0 {
				c.faulty[n] = struct{}{}
			} else if len(c.faulty) > 0 {
				delete(c.faulty, n)
			}
		}
	}
	c.queue, c.current = nil, nil
}

func (c *checker) verify(n *node) {
	defer func() {
		if cause := recover(); cause != nil {
			c.Report(diag.New(diag.InternalError, n.NameSpan, "irls has a bug, and failed to check this op: %v", cause), nil)
		}
	}()
	n.verified = n.Parent == nil
	c.checkDefinitions(n)
	if n.Parent == nil || n.Broken {
		return
	}
	c.checkSymbol(n)
	c.checkBranches(n)
	if n.Def != nil && len(n.findings) == 0 && c.checkForm(n) {
		n.verified = c.verifier.Verify(&n.Op)
	}
	if len(n.findings) == 0 {
		c.checkBlockEnd(n)
	}
	if c.checkLocations(n); n.verified {
		for _, warning := range steering.Check(n.Stmt) {
			c.Report(warning, nil)
		}
	}
}

func (c *checker) checkForm(n *node) bool {
	if n.form != wellFormed {
		c.giveUpIfScouting()
		n.form = formOf(c.verifier.Declared(&n.Op))
	}
	return n.form == wellFormed
}

// Report implements [opdef.Graph].
func (c *checker) Report(d *diag.Diagnostic, complete func(*diag.Diagnostic)) {
	f := finding{Diagnostic: d}
	if complete != nil {
		f.publish = func(_ *report, d *diag.Diagnostic) bool {
			complete(d)
			return true
		}
	}
	c.add(f)
}

func (c *checker) add(f finding) { c.current.findings = append(c.current.findings, f) }

// Watch implements [opdef.Graph].
func (c *checker) Watch(other *ir.Op) { c.watch(&nodeOf(other).readers) }

// Input implements [opdef.Graph].
func (c *checker) Input(op *ir.Op, i int) *ir.Value {
	if op != &c.current.Op {
		c.giveUpIfScouting()
	}
	return op.In(i)
}

// WellFormed implements [opdef.Graph].
func (c *checker) WellFormed(op *ir.Op) bool {
	n := nodeOf(op)
	if n == c.root && c.excerpt {
		return false // The log does not show what is really around its top-level ops.
	}
	if n.form == formUnknown {
		c.giveUpIfScouting()
		n.form = formOf(opdef.WellFormed(n.Stmt))
	}
	return n.form == wellFormed
}

// Class implements [opdef.Graph]. What classify reads counts as read by op itself,
// so a change to it queues op, which drops the class.
func (c *checker) Class(op *ir.Op, classify func() uint8) uint8 {
	c.giveUpIfScouting()
	n := nodeOf(op)
	c.Watch(op)
	if !n.classified {
		reader := c.current
		defer func() { c.current = reader }()
		c.current = n
		n.class, n.classified = classify(), true
	}
	return n.class
}

func (n *node) hasError() bool {
	return n.Broken || slices.ContainsFunc(n.findings, func(f finding) bool { return f.Severity == diag.Error })
}

// Root implements [ir.Program].
func (c *checker) Root() *ir.Op { return &c.root.Op }

// Text implements [ir.Program].
func (c *checker) Text() *source.Text { return c.text }

// Valid implements [ir.Program].
func (c *checker) Valid(op *ir.Op) bool {
	for i, use := range op.Uses { // A name that is defined twice draws no error at its uses.
		if use.Value == nil || !use.Value.Type().Matches(op.Operands[i].Type) {
			return false
		}
	}
	return nodeOf(op).verified && !nodeOf(op).hasError()
}
