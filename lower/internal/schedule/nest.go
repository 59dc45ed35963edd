package schedule

import (
	"fmt"
	"slices"

	"irls/internal/kir"
	"irls/lower/internal/depend"
)

// Nest is a loop of the host's, with all that is inside it.
type Nest struct {
	Origin kir.Origin
	Name   string
	Target Target
	// Translate returns new code in which one thread runs the loop.
	Translate func() (kir.Scope, *depend.Notes)
	// Views holds the memory from outside that the loop names. Strays says that it may reach beyond
	// them, and Renames that it may reach them through other buffers.
	Views           []*kir.View
	Strays, Renames bool
	// Outlives reports whether anything may read a buffer after the loop.
	Outlives func(*kir.Buffer) bool

	// Required says that the host cannot run the loop. If it can, it is left to do so when the
	// kernel would have one thread and NeedsThreads is set, or no more than HostPoints points.
	Required, NeedsThreads bool
	HostPoints             float64
}

// A nestPlan is one way to run one translation of a nest.
type nestPlan struct {
	Nest
	code    kir.Scope
	source  *depend.Nest // as it was before any buffer became private
	nest    *depend.Nest
	outer   *band
	crew    *crew // that runs each point of the band; nil if a thread does
	scratch []scratchArray
	serial  []serialLoop
}

// Launch returns the host code that runs the nest on the device, or else a clause that says why there is none.
func (n Nest) Launch() (host kir.Scope, whyNot string) {
	p, whyNot := n.plan(n.Renames)
	if whyNot != "" {
		return nil, whyNot
	}
	launch := &kir.Launch{Origin: n.Origin}
	for _, s := range p.serial {
		launch.Cuts = append(launch.Cuts, s.why)
	}
	var independent *kir.Condition
	if p.outer.inferred || p.crew != nil {
		independent = condition("independent", n.separation(p.source)...)
	}
	if independent == nil || !kir.Is(independent.Test, kir.False) {
		launch.Kernels = append(launch.Kernels, p.kernel(&host))
	}
	if independent != nil {
		if len(launch.Kernels) > 0 {
			launch.Kernels[0].Variants[0].When = []*kir.Condition{independent}
			n.Name += "_in_order"
		} else {
			launch.Cuts = []string{"the loops are serial: their memrefs may overlap"}
		}
		n.Required = true
		fallback, whyNot := n.plan(true)
		if whyNot != "" {
			return nil, whyNot
		}
		launch.Kernels = append(launch.Kernels, fallback.kernel(&host))
	}
	return append(host, launch), ""
}

// separation returns tests that what the analysis takes for different elements are.
func (n Nest) separation(nest *depend.Nest) (tests []kir.Expr) {
	forwards := map[*kir.View]bool{}
	needForwards := func(views ...*kir.View) {
		for _, view := range views {
			if !forwards[view] {
				forwards[view], tests = true, append(tests, runsForwards(view))
			}
		}
	}
	for i, a := range n.Views {
		touchesA, writesA := nest.Uses(a.Buffer)
		if writesA && touchesA {
			tests = append(tests, hasDistinctElements(a))
		}
		for _, b := range n.Views[:i] {
			touchesB, writesB := nest.Uses(b.Buffer)
			if a.Buffer == b.Buffer || !touchesA || !touchesB || !writesA && !writesB || a.Buffer.IsApartFrom(b.Buffer) {
				continue
			}
			if n.Strays {
				return []kir.Expr{kir.False}
			}
			needForwards(a, b)
			tests = append(tests, disjoint(a, b))
		}
	}
	return tests
}

// plan infers nothing if promised is set.
func (n Nest) plan(promised bool) (*nestPlan, string) {
	code, notes := n.Translate()
	if !promised {
		byLanes(&code, n.Outlives, map[*kir.Buffer]kir.Expr{})
	}
	source := depend.Of(code, notes)
	p := &nestPlan{Nest: n, code: code, source: source, nest: source}
	if !slices.ContainsFunc(code, p.nest.Writes) {
		return nil, NothingStored
	}
	search := bandSearch{p.nest, p.nest, n.Outlives, promised}
	p.outer = search.in(&p.code)
	if p.serial = p.outer.serial; len(p.outer.private) > 0 {
		p.outer.privatize(notes)
		p.nest = depend.Of(p.code, notes)
		search.whole = p.nest
	}
	if !promised {
		p.chooseCrew(search)
	}
	if whyNot := p.betterOnHost(); whyNot != "" && !n.Required {
		return nil, whyNot
	}
	var unbounded *kir.Allocate
	if p.scratch, unbounded = scratchIn(p.code, p.nest, p.crew); unbounded != nil {
		return nil, fmt.Sprintf("the size of %s on line %d has no bound that is known before the loop", unbounded.Buffer.Name, unbounded.Line)
	}
	return p, ""
}

// NothingStored is why a nest that has no effect is not launched.
const NothingStored = "it stores nothing"

func (p *nestPlan) chooseCrew(search bandSearch) {
	t := crewFor(p.code, p.outer.body(), search)
	if t == nil {
		return
	}
	outer, static := p.outer.points()
	if outer >= LoopTuning.ManyPoints && t.repeatsLoops(*p.outer.body(), p.nest) {
		return
	}
	if inner, _ := widest(t.order); static && outer < float64(p.Target.Multiprocessors) && inner > LoopTuning.WidePoints {
		p.outer = &band{code: &p.code}
	}
	p.crew = t
	for _, task := range t.order {
		if task.band != nil {
			task.band.privatize(p.nest.Notes)
			for _, shared := range task.band.axes {
				p.serial = slices.DeleteFunc(p.serial, func(s serialLoop) bool { return s.loop == shared.loop })
			}
		}
	}
}

func (p *nestPlan) betterOnHost() (why string) {
	points, static := p.outer.points()
	if p.crew != nil {
		inner, known := widest(p.crew.order)
		if p.outer.isSingle() && inner > LoopTuning.GridPoints {
			return "each loop inside it fills the GPU"
		}
		points, static = points*inner, static && known
	}
	switch {
	case p.crew == nil && p.outer.isSingle() && p.NeedsThreads && len(p.serial) > 0:
		return p.serial[0].why
	case p.crew == nil && p.outer.isSingle() && p.NeedsThreads:
		return "none of its loops can be shared among threads"
	case static && points <= p.HostPoints:
		return "it is too short to be worth a launch"
	}
	return ""
}
