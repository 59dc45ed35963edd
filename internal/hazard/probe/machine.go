package probe

import (
	"irls/internal/diag"
	"irls/internal/kir"
	"irls/internal/target"
)

// Work is counted in units of about what one thread's addition costs.
const (
	statementCost = 32
	touchCost     = 24 // of looking up an element's record
	pauseEvery    = 1 << 13

	kernelBudget = 1 << 23
	blockBudget  = kernelBudget / 8 // within which a block's loops are not sampled
	gridBudget   = kernelBudget / 4 // within which the blocks are not sampled
	skimBudget   = kernelBudget / 2 // of a second run, if the first left something out
	hostBudget   = 1 << 23          // of all the loops in a function
	hostLoopCost = 1 << 20          // up to which one of them is not sampled
)

const (
	supposedSize = 4096 // a multiple of any tile, so that it keeps what a caller may have promised
	raggedSize   = 37   // of none
)

// Options says how to run.
type Options struct {
	Target target.Target
	// Pause is called often. An error ends the run.
	Pause func() error
}

// A machine runs the host's code, or the blocks of one launch in turn.
type machine struct {
	Options
	Result
	reported map[report]*Finding
	traffic  map[any]*Traffic
	err      error

	spent, budget, allowance, nextPause int

	values      map[*kir.Var]value
	regions     map[*kir.Buffer]region
	supposition int64    // for each integer input
	inputs      []string // what each bit of a taint supposes
	summaries   map[kir.Stmt]*summary
	launches    map[kir.Stmt]int // how often each has been run

	// For lowered code: the running statement, the width of each Local array, and variables to lend.
	current   kir.Stmt
	lanes     map[*kir.Buffer]kir.Expr
	scratches [4]kir.Var
	scratch   int

	threads int32
	active  []int32 // in order; the slice is never changed
	gone    []bool  // for each thread, whether it has returned
	next    []int   // inside a Blocks, the scope that each thread goes to
	trips   []*kir.Var

	doubt    taint // of the conditions around the statement
	guards   taint // of those among them that may differ between threads
	lasting  taint // of those that may have led some threads out before it
	supposed taint // of all the conditions so far

	refuted taint // the inputs whose supposed values break an assertion or a type, and are unknown from there on

	sampled bool // trips or blocks have been left out
	skims   bool // it keeps no record of elements, and so affords many more of those

	*device // nil on the host
}

func newMachine(options Options, budget int) *machine {
	return &machine{
		Options: options, budget: budget, reported: map[report]*Finding{}, traffic: map[any]*Traffic{}, lanes: map[*kir.Buffer]kir.Expr{},
		values: map[*kir.Var]value{}, regions: map[*kir.Buffer]region{}, summaries: map[kir.Stmt]*summary{}, launches: map[kir.Stmt]int{},
	}
}

// Run probes host code, and the kernels that it launches. The error is that of Options.Pause.
func Run(code kir.Scope, options Options) (Result, error) {
	m := runHost(code, options, supposedSize)
	// A round size fills each block, so it takes another to show what a guard does.
	if m.mayPart {
		m.runAgain(code, 1, diag.DivergentBarrier)
	}
	if m.mayOverrun {
		m.runAgain(code, raggedSize, diag.OutOfBounds)
	}
	return m.Result, m.err
}

// runAgain adds the findings of one code under another supposition.
func (m *machine) runAgain(code kir.Scope, supposition int64, wanted diag.Code) {
	if m.err != nil {
		return
	}
	again := runHost(code, m.Options, supposition)
	for _, f := range again.Findings {
		if f.Code == wanted {
			m.adopt(*f)
		}
	}
	m.err = again.err
}

func runHost(code kir.Scope, options Options, supposition int64) *machine {
	m := newMachine(options, hostBudget)
	m.threads, m.active, m.gone, m.allowance, m.supposition = 1, []int32{0}, make([]bool, 1), hostLoopCost, supposition
	m.run(code)
	return m
}

func (m *machine) spend(work int) {
	if m.spent += work; m.spent >= m.nextPause && m.err == nil {
		m.nextPause, m.err = m.spent+pauseEvery, m.Pause()
	}
}

// stopped reports whether to give up. The host does not: past its budget it only skips its loops.
func (m *machine) stopped() bool { return m.err != nil || m.device != nil && m.spent > m.budget }

// doubtOf returns what a condition adds to the doubt of the code under it.
func doubtOf(condition value) taint {
	if condition.taint.has(inexact) {
		return condition.taint
	}
	return 0
}

func (m *machine) way() taint { return m.doubt | m.lasting }

// isWitness reports whether a fault in some exact numbers happens for all inputs that let the statement run.
// Either all threads and trips get there if any does, or the numbers are the same for all.
func (m *machine) isWitness(numbers taint) bool {
	return !numbers.has(inexact) && (!m.way().has(unknown|varying|late) || !numbers.has(varying))
}

func (m *machine) run(code kir.Scope) {
	for _, stmt := range code {
		if m.spend(statementCost); len(m.active) == 0 || m.stopped() {
			return
		}
		m.current = stmt
		m.step(stmt)
	}
}

func (m *machine) step(stmt kir.Stmt) {
	switch s := stmt.(type) {
	case *kir.Let:
		m.let(s)
	case *kir.Assign:
		m.assign(s.To, m.eval(s.Value))
	case *kir.If:
		m.branch(s)
	case *kir.For:
		m.count(s)
	case *kir.While:
		m.repeat(s)
	case *kir.Return:
		m.leave(m.active)
	case *kir.Assert:
		m.assert(s.Cond)
	case *Blocks:
		m.wander(s)
	case *Jump:
		m.jump(s)
	case *Suppose:
		m.input(s.Var)
	case *Access:
		m.access(s)
	case *Match:
		m.match(s)
	case *Allocate:
		m.allocate(s)
	case *Free:
		m.free(s)
	case *Barrier:
		m.barrier(s)
	case *Opaque:
		m.forget(m.summary(s))
	case *kir.CpAsyncCommit:
		m.commit()
	case *kir.CpAsyncWait:
		m.await(int(s.Keep))
	case *Launch:
		m.launch(s)
	default:
		m.lowered(stmt)
	}
}

func (m *machine) let(s *kir.Let) {
	if s.Value != nil {
		m.define(s.Var, m.eval(s.Value))
	} else if m.next == nil { // In a Blocks, threads that are elsewhere may yet read theirs.
		delete(m.values, s.Var)
	}
}

func (m *machine) assign(to kir.Expr, v value) {
	switch to := to.(type) {
	case *kir.Var:
		m.define(to, v.with(varying))
	case *kir.Element:
		m.element(to, Write)
	}
}

func (m *machine) input(v *kir.Var) {
	if v.Of == kir.Bool {
		m.values[v] = value{n: 1, taint: m.suppose("%s is true", v.Name)}
	} else {
		m.values[v] = value{n: m.supposition, taint: m.suppose("%s is %d", v.Name, m.supposition)}
	}
}
