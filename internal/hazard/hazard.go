// Package hazard finds what MLIR accepts, and is wrong or slow when it runs. Package sketch says in kir
// what a function does, package probe looks for a case that goes wrong, and this one reports it. Invariants:
//   - Each finding names a concrete case. What cannot be decided draws nothing.
//   - A function is looked at again only if it, or a symbol that it read, has changed. So is a kernel in it.
//   - No diagnostic is of a function that has changed since it was looked at.
//   - The program may have errors, and is only read.
package hazard

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"irls/internal/diag"
	"irls/internal/hazard/probe"
	"irls/internal/hazard/sketch"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/target"
)

// Cache holds the hazards of one file across its edits. Its zero value is ready.
type Cache struct {
	target    target.Target
	functions map[*ir.Op]*function
	faulty    map[*ir.Op]*function // those that have findings
	kernels   map[*ir.Op]*kernel
}

type function struct {
	stmt  *ir.Stmt
	valid bool
	sketch.Reads
	findings []*probe.Finding
	errors   int // of its ops, if it has findings
}

type kernel struct {
	ops  []sketch.Seen
	memo probe.Memo
}

func (f *function) holds(program ir.Program, op *ir.Op) bool {
	// A name defined around the function can give its ops errors, and those need no warning too.
	hasError := func(found *probe.Finding) bool { return !program.Valid(found.Site.(sketch.Site).Op) }
	return f != nil && f.stmt == op.Stmt && f.Hold(program) && program.Valid(op) == f.valid &&
		(len(f.findings) == 0 || !slices.ContainsFunc(f.findings, hasError) && errorsIn(program, op) == f.errors)
}

func errorsIn(program ir.Program, function *ir.Op) (count int) {
	for op := range function.Walk() {
		if !program.Valid(op) {
			count++
		}
	}
	return count
}

// Update looks at what has changed in the parts of a file. It calls pause often, and ends with its error;
// what was finished by then is kept. While it is in pause, the programs may be read and [Cache.Describe] may run.
func (c *Cache) Update(programs []ir.Program, gpu target.Target, pause func() error) error {
	if c.target != gpu {
		c.target, c.functions, c.faulty = gpu, map[*ir.Op]*function{}, map[*ir.Op]*function{}
	}
	count := 0
	for _, program := range programs {
		var kernels []*ir.Op
		review, launched := opdef.NewReview(program, gpu.Capability), map[*ir.Op]bool{}
		for op := range functionsIn(program.Root()) {
			if sketch.IsKernel(op) {
				kernels = append(kernels, op)
				continue
			}
			count++
			if err := c.update(review, op, count, pause); err != nil {
				return err
			}
			for _, lookup := range c.functions[op].Lookups {
				launched[lookup.Found] = true
			}
		}
		for _, op := range kernels {
			if launched[op] { // Its launches know more.
				c.drop(op)
				continue
			}
			count++
			if err := c.update(review, op, count, pause); err != nil {
				return err
			}
		}
	}
	if len(c.functions) > count {
		for op := range c.functions {
			if programOf(programs, op) == nil {
				c.drop(op)
			}
		}
	}
	maps.DeleteFunc(c.kernels, func(op *ir.Op, _ *kernel) bool { return programOf(programs, op) == nil })
	return nil
}

func (c *Cache) drop(op *ir.Op) {
	delete(c.functions, op)
	delete(c.faulty, op)
}

func (c *Cache) update(program *opdef.Review, op *ir.Op, count int, pause func() error) error {
	const pauseEvery = 64 // functions that need nothing
	known := c.functions[op].holds(program, op)
	if known && count%pauseEvery != 0 {
		return nil
	}
	if err := pause(); err != nil || known {
		return err
	}
	result, reads, err := c.run(program, op, nil, pause)
	if err != nil {
		return err
	}
	c.drop(op)
	f := &function{stmt: op.Stmt, valid: program.Valid(op), Reads: reads, findings: result.Findings}
	if c.functions[op] = f; len(f.findings) > 0 {
		c.faulty[op], f.errors = f, errorsIn(program, op)
	}
	return nil
}

// run probes a function, with all its kernels or only one.
func (c *Cache) run(program *opdef.Review, op, only *ir.Op, pause func() error) (probe.Result, sketch.Reads, error) {
	if !program.Valid(op) {
		return probe.Result{}, sketch.Reads{}, nil
	}
	code, reads, err := sketch.Of(op, sketch.Options{Review: program, Pause: pause, Memo: c.memo, Only: only})
	if err != nil || len(code) == 0 {
		return probe.Result{}, reads, err
	}
	result, err := probe.Run(code, probe.Options{Target: c.target, Pause: pause})
	return result, reads, err
}

func (c *Cache) memo(op *ir.Op, ops []sketch.Seen) probe.Memo {
	if c.kernels == nil {
		c.kernels = map[*ir.Op]*kernel{}
	}
	if known := c.kernels[op]; known == nil || !slices.Equal(known.ops, ops) {
		c.kernels[op] = &kernel{ops, probe.Memo{}}
	}
	return c.kernels[op].memo
}

// functionsIn yields the functions with a body, also inside the modules of other dialects.
func functionsIn(root *ir.Op) iter.Seq[*ir.Op] {
	var visit func(op *ir.Op, yield func(*ir.Op) bool) bool
	visit = func(op *ir.Op, yield func(*ir.Op) bool) bool {
		if op.Name == "func.func" || op.Name == "gpu.func" {
			return !sketch.HasBody(op) || yield(op)
		}
		for _, region := range op.Regions {
			for _, inner := range region.Ops {
				if !visit(inner, yield) {
					return false
				}
			}
		}
		return true
	}
	return func(yield func(*ir.Op) bool) { visit(root, yield) }
}

// programOf returns the part of the file that still holds an op, or nil.
func programOf(programs []ir.Program, op *ir.Op) ir.Program {
	for ; op.Parent != nil; op = op.Owner() {
		if ops := op.Parent.Ops; int(op.Index) >= len(ops) || ops[op.Index] != op || !slices.Contains(op.Owner().Regions, op.Parent) {
			return nil
		}
	}
	i, found := slices.BinarySearchFunc(programs, op.Base, func(p ir.Program, base int32) int { return cmp.Compare(p.Root().Base, base) })
	if !found || programs[i].Root() != op {
		return nil
	}
	return programs[i]
}

// fixBudget is how many bytes of text may be read for the fixes, which each publication works out anew.
const fixBudget = 1 << 20

// Diagnostics returns, in the order of the text, the first few findings of the functions that have not
// changed since they were looked at, and how many others there are.
func (c *Cache) Diagnostics(programs []ir.Program, gpu target.Target, most int) (diagnostics []*diag.Diagnostic, omitted int) {
	var found []placed
	for op, f := range c.faulty {
		if program := programOf(programs, op); c.target == gpu && program != nil && f.holds(program, op) {
			for _, finding := range f.findings {
				found = append(found, place(program, op, finding))
			}
		}
	}
	// Several functions may meet one fault in a kernel or a callee.
	slices.SortFunc(found, func(a, b placed) int {
		return cmp.Or(cmp.Compare(a.span.Start, b.span.Start), cmp.Compare(a.Code, b.Code), cmp.Compare(a.function, b.function))
	})
	found = slices.CompactFunc(found, func(a, b placed) bool { return a.span == b.span && a.Code == b.Code })
	left := fixBudget
	for _, p := range found[:min(len(found), most)] {
		if d := p.diagnostic(); d != nil {
			if diagnostics = append(diagnostics, d); left > 0 {
				left -= p.offerFix(d, gpu)
			}
		}
	}
	return diagnostics, max(len(found)-most, 0)
}
