package schedule

import (
	"slices"

	"irls/internal/kir"
	"irls/lower/internal/depend"
)

// A band is the loops of a nest whose trips can go to different threads. They lie along one path, with
// every store inside the last. A thread runs the rest of the nest, serial loops included, for its own trips.
type band struct {
	code    *kir.Scope
	axes    []bandAxis
	private []privateBuffer
	// inferred says that it rests on more than the source's promises, and so on buffers that do not overlap.
	inferred bool
	serial   []serialLoop // the other loops on the path
}

type serialLoop struct {
	loop *kir.For
	why  string
}

type bandAxis struct {
	loop         *kir.For
	holder       *kir.Scope
	length, step kir.Index // in variables from before the nest
	exact        bool      // else length is only a bound
}

// A bandSearch looks for the band of one nest.
type bandSearch struct {
	*depend.Nest
	whole    *depend.Nest // all that the kernel runs
	outlives func(*kir.Buffer) bool
	promised bool // take only what the source promises
}

func (s bandSearch) in(code *kir.Scope) *band {
	b := &band{code: code}
	for scope := code; ; {
		switch stmt := s.soleWriter(*scope).(type) {
		case *kir.For:
			// Each thread repeats the loads around a loop, and the promise says nothing of those.
			promised := s.Parallel[stmt] && s.HoldsAllAccesses(stmt) && len(b.serial) == 0
			if stmt.Unroll || s.promised && !promised {
				return b
			}
			if why := s.extend(b, stmt, scope); why != "" {
				b.serial = append(b.serial, serialLoop{stmt, "the loop over " + stmt.Var.Name + " is serial: " + why})
			} else if !promised && !b.axes[len(b.axes)-1].isSingle() {
				b.inferred = true
			}
			scope = &stmt.Body
		case *kir.If:
			if len(stmt.Else) > 0 {
				return b
			}
			scope = &stmt.Then
		default:
			return b
		}
	}
}

// soleWriter returns the one statement that stores, if each thread can afford to repeat the others.
func (s bandSearch) soleWriter(scope kir.Scope) (writer kir.Stmt) {
	for _, stmt := range scope {
		switch {
		case s.Writes(stmt) && writer == nil:
			writer = stmt
		case s.Writes(stmt) || hasLoop(stmt) || len(stmt.Parts().Buffers) > 0 && s.IsMemory(stmt.Parts().Buffers[0]):
			return nil
		}
	}
	return writer
}

func hasLoop(stmt kir.Stmt) bool {
	for inner := range (kir.Scope{stmt}).All() {
		loop, counts := inner.(*kir.For)
		if _, repeats := inner.(*kir.While); repeats || counts && !loop.Unroll {
			return true
		}
	}
	return false
}

// extend adds a loop to a band, or says why it cannot.
func (s bandSearch) extend(b *band, loop *kir.For, holder *kir.Scope) (whyNot string) {
	if name, carries := s.Carries(loop); carries {
		return "each trip needs " + name + " from the one before"
	}
	length, exact, bounded := s.Length(loop)
	step, steady := s.Step(loop)
	axis := bandAxis{loop, holder, length, step, exact}
	if points, _ := b.points(); !bounded || !steady || points*axis.trips() > mostPoints {
		return "its trips cannot be counted before the launch"
	}
	var same []*kir.For
	for _, outer := range b.axes {
		same = append(same, outer.loop)
	}
	private := b.private
	for _, buffer := range s.Conflicts(loop, same) {
		p, ok := s.privateIn(loop, buffer)
		if !ok {
			return "one trip may write an element of " + buffer.Name + " that another uses"
		}
		if !slices.ContainsFunc(private, func(other privateBuffer) bool { return other.buffer == buffer }) {
			private = append(slices.Clip(private), p)
		}
	}
	b.axes, b.private = append(b.axes, axis), private
	return ""
}

// mostPoints keeps the count of a band's points well inside 64 bits.
const mostPoints = 1 << 56

// trips returns 1 if they are not known.
func (a bandAxis) trips() float64 {
	length, fixedLength := a.length.Constant()
	step, fixedStep := a.step.Constant()
	if !fixedLength || !fixedStep {
		return 1
	}
	return float64(ceilDiv(max(length, 0), step))
}

func (a bandAxis) isStatic() bool {
	_, fixedLength := a.length.Constant()
	_, fixedStep := a.step.Constant()
	return fixedLength && fixedStep
}

func (a bandAxis) isSingle() bool { return a.isStatic() && a.trips() == 1 }

// points multiplies the trips that are known, and says whether all are.
func (b *band) points() (points float64, static bool) {
	points, static = 1, true
	for _, a := range b.axes {
		points, static = points*a.trips(), static && a.isStatic()
	}
	return points, static
}

func (b *band) isSingle() bool {
	points, static := b.points()
	return static && points == 1
}

// body returns the code of one point.
func (b *band) body() *kir.Scope {
	if len(b.axes) == 0 {
		return b.code
	}
	return &b.axes[len(b.axes)-1].loop.Body
}

// asLoop returns a loop over the band's points, whose trips are counted in before. Its body takes the code apart.
func (b *band) asLoop(origin kir.Origin, before *kir.Scope) Loop {
	loop := Loop{Origin: origin}
	for _, a := range b.axes {
		at, name := a.loop.Origin, a.loop.Var.Name
		step := widened(before, at, a.step)
		if _, fixed := step.Constant(); !fixed { // The source may never come to a loop whose step is 0.
			step = natural(before, at, name+"_step", kir.Max.Of(step, kir.Fixed(1)))
		}
		var lets kir.Scope
		start := asIndex(&lets, at, name+"_start", a.loop.Start)
		*a.holder = slices.Insert(*a.holder, slices.Index(*a.holder, kir.Stmt(a.loop)), lets...)
		loop.Axes = append(loop.Axes, Axis{start, step, Trips(before, at, name, widened(before, at, a.length), step)})
	}
	loop.Body = func(scope *kir.Scope, point []kir.Index) []kir.Expr {
		var first kir.Scope
		for i, a := range slices.Backward(b.axes) {
			let := &kir.Let{Origin: a.loop.Origin, Var: a.loop.Var, Value: point[i]}
			if _, fixed := kir.Constant(a.loop.Start); fixed && a.exact {
				first = slices.Insert(first, 0, kir.Stmt(let))
				replace(a.holder, a.loop, a.loop.Body...)
			} else {
				replace(a.holder, a.loop, a.trip(let)...)
			}
		}
		scope.Add(slices.Concat(first, *b.code)...)
		return nil
	}
	return loop
}

// trip returns the loop's body for one value of its variable, which may lie beyond its end.
func (a bandAxis) trip(let *kir.Let) kir.Scope {
	trip, value := kir.Scope{let}, let.Value
	if a.exact {
		return append(trip, a.loop.Body...)
	}
	if let.Var.Of == kir.I64 { // A narrower one could wrap back into range.
		value = let.Var.Index()
	}
	inside := kir.Lt.Of(value, asIndex(&trip, let.Origin, let.Var.Name+"_stop", a.loop.Stop))
	return append(trip, &kir.If{Origin: let.Origin, Kind: kir.Inline, Cond: inside, Then: a.loop.Body})
}

func replace(scope *kir.Scope, old kir.Stmt, with ...kir.Stmt) {
	i := slices.Index(*scope, old)
	*scope = slices.Concat((*scope)[:i], with, (*scope)[i+1:])
}

// Trips returns how many steps start below a length, which is never negative. It may name that in a scope.
func Trips(scope *kir.Scope, at kir.Origin, name string, length, step kir.Index) kir.Index {
	return atLeastZero(scope, at, name+"_trips", length.CeilOver(step))
}

func atLeastZero(scope *kir.Scope, at kir.Origin, name string, x kir.Index) kir.Index {
	switch n, fixed := x.Constant(); {
	case fixed:
		return kir.Fixed(max(n, 0))
	case !x.IsNatural():
		return natural(scope, at, name, &kir.Apply{Op: kir.Max, Of: kir.I64, Args: []kir.Expr{x, kir.Index{}}})
	case x.Var() == nil:
		return natural(scope, at, name, x)
	}
	return x
}

func natural(scope *kir.Scope, at kir.Origin, name string, value kir.Expr) kir.Index {
	v := &kir.Var{Name: name, Of: kir.I64, Natural: true}
	scope.Add(&kir.Let{Origin: at, Var: v, Value: value})
	return v.Index()
}

func asIndex(scope *kir.Scope, at kir.Origin, name string, e kir.Expr) kir.Index {
	if x, ok := kir.AsIndex(e); ok {
		return x
	}
	v := &kir.Var{Name: name, Of: e.Type()}
	scope.Add(&kir.Let{Origin: at, Var: v, Value: e})
	return v.Index()
}

// widened returns an index that is computed in 64 bits, as the source's was.
func widened(scope *kir.Scope, at kir.Origin, x kir.Index) kir.Index {
	wide := map[*kir.Var]kir.Index{}
	x.EachVar(func(v *kir.Var) {
		if _, done := wide[v]; !done && v.Of != kir.I64 {
			twin := &kir.Var{Name: v.Name + "_wide", Of: kir.I64, Natural: v.Natural}
			scope.Add(&kir.Let{Origin: at, Var: twin, Value: v.Index()})
			wide[v] = twin.Index()
		}
	})
	return x.Replace(wide)
}
