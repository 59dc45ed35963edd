package schedule

import (
	"math"

	"irls/internal/kir"
	"irls/lower/internal/fusion"
	"irls/lower/internal/scalar"
)

// A fold is a reduction in progress.
type fold interface {
	reduces() *fusion.Stage
	origin() kir.Origin
	// add takes one point into the thread's totals.
	add(s *sweep, point []kir.Index)
	// finish makes results of the team's totals.
	finish()
}

// A plainFold has a total for each result of its stage, which one operator folds.
type plainFold struct {
	*rowBuilder
	stage  *fusion.Stage
	totals []kir.Expr
	begun  []bool // the total started from the result's initial value
}

func (f *plainFold) reduces() *fusion.Stage { return f.stage }

func (f *plainFold) origin() kir.Origin { return f.stage.Origin }

// startFold declares the totals of a stage, and makes them members of the pass.
func (b *rowBuilder) startFold(stage *fusion.Stage) fold {
	f := &plainFold{rowBuilder: b, stage: stage}
	if m := b.planner.momentsOf(stage); m != nil {
		return startWelford(f, m)
	}
	if stage.Selection != nil {
		return startSelection(f)
	}
	for i, output := range stage.Outputs {
		op := stage.Combiners[i]
		start, begun := constantIn(output.Init)
		if begun = begun && scalar.IsIdempotent(op, start); !begun {
			start = scalar.Identity(op, scalar.Wide(output.Tensor.Elem))
		}
		total, lane := b.newTotal(b.totalName(output.Tensor), start)
		b.members = append(b.members, kir.Member{Op: op, Totals: []kir.Total{total}})
		f.totals, f.begun = append(f.totals, lane), append(f.begun, begun)
	}
	return f
}

// constantIn returns the widened value of a tensor that is filled with a constant.
func constantIn(t *fusion.Tensor) (kir.Const, bool) {
	for t.IsFree() && len(t.Stage.Reads) > 0 {
		t = t.Stage.Reads[0].Tensor
	}
	if !t.IsFree() {
		return kir.Const{}, false
	}
	point := make([]kir.Index, len(t.Stage.Extents))
	for i := range point {
		point[i] = (&kir.Var{Of: kir.I64}).Index()
	}
	c, ok := scalar.Widen(t.Stage.Body(new(kir.Scope), t.Stage.Origin, point, nil)[0]).(kir.Const)
	return c, ok
}

// newTotal declares a total, and also returns it as the sweeps see it: for a strip, in the current lane.
func (b *rowBuilder) newTotal(name string, start kir.Const) (kir.Total, kir.Expr) {
	if b.strip == nil || b.width == 1 {
		v := b.lastingScalar(name, start.Of, start)
		return kir.Total{Value: v, Identity: start}, v
	}
	lane := b.lastingVector(name, start.Of)
	b.frames[0].scope.Add(unrolled(b.origin, b.lane, kir.Scope{&kir.Assign{Origin: b.origin, To: lane, Value: start}})...)
	return kir.Total{Value: &kir.Address{Buffer: lane.Buffer}, Identity: start}, lane
}

func (f *plainFold) add(_ *sweep, point []kir.Index) { f.accumulate(f.stage, point, f.totals) }

func (f *plainFold) firstPoint() []kir.Index { return f.Sizes.Point(f.stage, f.row, kir.Index{}) }

func (f *plainFold) finish() {
	point := f.firstPoint()
	for i, output := range f.stage.Outputs {
		if !f.begun[i] {
			f.assign(f.totals[i], f.stage.Combiners[i].Of(scalar.Widen(f.element(output.Init, output.At(point))), f.totals[i]))
		}
	}
	f.rememberResults(f.stage, point, rounded(f.stage, f.totals))
}

// A selectionFold finds the best value and where it first occurs. Each thread runs the source's body,
// in order, from the worst value there is.
type selectionFold struct{ *plainFold }

func startSelection(f *plainFold) fold {
	s := f.stage.Selection
	value, index := f.stage.Outputs[s.Value].Tensor, f.stage.Outputs[s.Index].Tensor
	worst := kir.Float(scalar.Wide(value.Elem), math.Inf(1))
	switch {
	case s.Better == kir.Gt && value.Elem.IsFloat():
		worst.Float = math.Inf(-1)
	case s.Better == kir.Gt:
		worst = scalar.Identity(kir.Max, value.Elem)
	case !value.Elem.IsFloat():
		worst = scalar.Identity(kir.Min, value.Elem)
	}
	member := kir.Member{Op: s.Keep, Better: s.Better, Totals: make([]kir.Total, 2)}
	f.totals = make([]kir.Expr, 2)
	member.Totals[0], f.totals[s.Value] = f.newTotal(f.totalName(value), worst)
	member.Totals[1], f.totals[s.Index] = f.newTotal(f.totalName(index), scalar.Zero(index.Elem))
	f.members = append(f.members, member)
	return selectionFold{f}
}

func (f selectionFold) finish() {
	s, point := f.stage.Selection, f.firstPoint()
	inits := f.inits(f.stage, point)
	best, index, first := f.totals[s.Value], f.totals[s.Index], scalar.Widen(inits[s.Value])
	wins := f.let(&kir.Var{Name: "beats_initial", Of: kir.Bool}, s.Better.Of(best, first))
	f.assign(index, kir.Select.Of(wins, index, inits[s.Index]))

	// Where the value ignores the comparison, a NaN parts it from the index in a way that depends on the order.
	var suspect kir.Expr
	switch c, constant := first.(kir.Const); s.Keep {
	case kir.Maximum, kir.Minimum:
		suspect = best
	case kir.MaxNum, kir.MinNum:
		if !constant || math.IsNaN(c.Float) {
			suspect = f.let(&kir.Var{Name: "initial", Of: first.Type()}, first)
		}
	}
	if s.Keep == kir.Select {
		f.assign(best, kir.Select.Of(wins, best, first))
	} else {
		f.assign(best, s.Keep.Of(best, first))
	}
	if suspect != nil {
		again := &kir.If{Origin: f.origin(), Kind: kir.ManualGuard, Cond: kir.Ne.Of(suspect, suspect)}
		f.within(&frame{scope: &again.Then, fence: true}, func() {
			for i, value := range f.reduceSerially(f.stage, point) {
				f.assign(f.totals[i], scalar.Widen(value))
			}
		})
		f.builder.add(again)
	}
	f.rememberResults(f.stage, point, rounded(f.stage, f.totals))
}
