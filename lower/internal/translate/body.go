package translate

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/fusion"
	"irls/lower/internal/scalar"
	"irls/lower/internal/schedule"
)

// stagePoint is where the body of a stage is being translated.
type stagePoint struct {
	origin  kir.Origin
	point   []kir.Index
	gathers []*kir.View
	own     map[*kir.Var]bool // the values that the body has named
}

// A body is the region of an op, ready to be translated at any point of a stage.
type body struct {
	host *frame
	op   *ir.Op
	// bind gives the block's arguments their values.
	bind func(f *frame, params []ir.Value, args []kir.Expr)
	// combining holds, if it is set, the op that folds into each output. Each is left out, and
	// the value that it would fold in is yielded instead.
	combining []combination
}

// A combination is an op that folds a value into the output's value so far.
type combination struct {
	op    *ir.Op
	value *ir.Value
}

func (f *frame) regionBody(op *ir.Op, bind func(*frame, []ir.Value, []kir.Expr), combining []combination) *body {
	return &body{host: f, op: op, bind: bind, combining: combining}
}

// bindPoint binds a block whose arguments are the coordinates of the point.
func bindPoint(f *frame, params []ir.Value, _ []kir.Expr) {
	for i := range params {
		f.define(&params[i], f.stage.point[i])
	}
}

func (f *frame) linalgIndex(op *ir.Op) { f.define(op.Out(0), f.stage.point[op.Int("dim")]) }

func (b *body) translate(scope *kir.Scope, at *stagePoint, args []kir.Expr) (results []kir.Expr) {
	f := b.host.inner(inStage, scope)
	f.stage, at.own = at, map[*kir.Var]bool{}
	region := b.op.Regions[0]
	b.bind(f, region.Entry().Args(), args)
	for _, c := range b.combining {
		f.skipped = append(f.skipped, c.op)
	}
	f.region(region, scope, func(yield *ir.Op) {
		if b.combining == nil {
			results = f.scalars(yield.Ins())
		}
		for _, c := range b.combining {
			results = append(results, f.scalar(c.value))
		}
	})
	return results
}

// describe makes b the body of a stage. It translates it once on trial, so that what cannot be
// translated is refused now, and to learn what it costs and what it reads.
func (b *body) describe(stage *fusion.Stage) {
	trial := &stagePoint{origin: stage.Origin, point: make([]kir.Index, len(stage.Extents))}
	for i := range trial.point {
		trial.point[i] = (&kir.Var{Of: kir.I64}).Index()
	}
	var code kir.Scope
	results := b.translate(&code, trial, placeholders(stage))
	stage.Cost, stage.Gathers = cost(code, results), trial.gathers
	stage.Body = func(scope *kir.Scope, origin kir.Origin, point []kir.Index, args []kir.Expr) []kir.Expr {
		return b.translate(scope, &stagePoint{origin: origin, point: point}, args)
	}
}

// placeholders returns arguments for a trial of a stage's body.
func placeholders(stage *fusion.Stage) []kir.Expr {
	var args []kir.Expr
	for _, read := range stage.Reads {
		args = append(args, &kir.Var{Of: read.Tensor.Elem})
	}
	for _, output := range stage.Outputs {
		args = append(args, &kir.Var{Of: output.Tensor.Elem})
	}
	return args
}

// cost weighs some code and the values that it leads to.
func cost(code kir.Scope, results []kir.Expr) int {
	total, slow := 0, schedule.Tuning.SlowOpCost
	weigh := func(e kir.Expr) {
		switch e := e.(type) {
		case *kir.Apply:
			if total++; e.Op.IsMath() || e.Op.IsRandom() || slices.Contains([]kir.Op{kir.Div, kir.Rem, kir.DivU, kir.RemU, kir.PowInt, kir.PowFloat}, e.Op) {
				total += slow - 1
			}
		case *kir.Invoke:
			total += 2 * slow
		case *kir.Element:
			total += slow
		}
	}
	for stmt := range code.All() {
		if stmt.Parts().Inspect(weigh); len(kir.Inner(stmt)) > 0 {
			total += 2 * slow
		}
	}
	for _, result := range results {
		kir.Inspect(result, weigh)
	}
	return total
}

// combinations returns how a body folds into each of its last arguments, and with which operators.
// It returns nil unless all of them can be folded in any order, and independently.
func (u *unit) combinations(op *ir.Op, outputs int) ([]combination, []kir.Op) {
	block := op.Regions[0].Entry()
	args, yield := block.Args(), block.Last()
	if yield == nil || !u.program.Valid(yield) || len(yield.Uses) != outputs {
		return nil, nil
	}
	var found []combination
	var operators []kir.Op
	for i := range outputs {
		soFar, result := &args[len(args)-outputs+i], yield.In(i)
		operator, ok := scalar.Combiner(result.Op.Name, elemType(soFar))
		if !ok || result.Op.Block != block || !u.program.Valid(result.Op) || onlyUser(result) == nil || onlyUser(soFar) == nil || onlyUser(soFar).Op != result.Op {
			return nil, nil
		}
		found, operators = append(found, combination{result.Op, result.Op.In(int(1 - onlyUser(soFar).Index))}), append(operators, operator)
	}
	return found, operators
}

func onlyUser(v *ir.Value) (only *ir.Use) {
	for use := range v.Uses() {
		if only != nil {
			return nil
		}
		only = use
	}
	return only
}

func isUsed(v *ir.Value) bool {
	for range v.Uses() {
		return true
	}
	return false
}
