package schedule

import (
	"math"
	"slices"

	"irls/internal/kir"
	"irls/lower/internal/fusion"
	"irls/lower/internal/scalar"
)

// moments is a sum, and a sum of the squared distances from its mean. One pass can find both.
type moments struct{ sum, squares *fusion.Stage }

func (p *planner) momentsOf(stage *fusion.Stage) *moments {
	for i, m := range p.moments {
		if m.sum == stage || m.squares == stage {
			return &p.moments[i]
		}
	}
	return nil
}

// A trial is the code for one point of a group, in which the result of each reduction is an unknown.
type trial struct {
	Job
	fusion.Definitions
	results, terms map[*fusion.Stage]kir.Expr // of the sums of wide floats that start from zero
}

func (j Job) findMoments() (found []moments) {
	sums := slices.DeleteFunc(slices.Clone(j.Group.Stages), func(stage *fusion.Stage) bool { return !isPlainSum(stage) })
	if len(sums) < 2 {
		return nil
	}
	t := j.try(sums)
	for i, squares := range sums {
		for _, sum := range sums[:i] {
			taken := slices.ContainsFunc(found, func(m moments) bool { return m.sum == sum || m.squares == sum || m.squares == squares })
			if !taken && t.isSquaredDistance(t.terms[squares], sum) {
				found = append(found, moments{sum, squares})
			}
		}
	}
	return found
}

func isPlainSum(stage *fusion.Stage) bool {
	if !stage.Reduces() || !slices.Equal(stage.Combiners, []kir.Op{kir.Add}) || stage.Outputs[0].Tensor.Elem.IsNarrowFloat() {
		return false
	}
	start, ok := constantIn(stage.Outputs[0].Init)
	return ok && start.Float == 0
}

func (j Job) try(sums []*fusion.Stage) trial {
	b := newBuilder(j, "", kir.I64)
	var row kir.Index
	if !j.Group.Rows.Is(1) {
		row = b.coordinate("row", kir.I64, j.Group.Rows).Index()
	}
	column := b.coordinate("col", kir.I64, j.Group.Columns).Index()
	t := trial{Job: j, results: map[*fusion.Stage]kir.Expr{}, terms: map[*fusion.Stage]kir.Expr{}}
	for _, stage := range j.Group.Stages {
		if stage.Reduces() {
			var unknowns []kir.Expr
			for _, output := range stage.Outputs {
				unknowns = append(unknowns, &kir.Var{Of: output.Tensor.Elem})
			}
			t.results[stage] = b.rememberResults(stage, j.Sizes.Point(stage, row, kir.Index{}), unknowns)[0]
		}
	}
	for _, stage := range sums {
		t.terms[stage] = b.body(stage, j.Sizes.Point(stage, row, column), []kir.Expr{t.results[stage]})[0]
	}
	t.Definitions = fusion.DefinitionsIn(b.kernel.Body)
	return t
}

// isSquaredDistance reports whether e is the square of the distance between a sum's term and its mean.
func (t trial) isSquaredDistance(e kir.Expr, sum *fusion.Stage) bool {
	var distance []kir.Expr
	if product := t.Operands(e, kir.Mul); product != nil && t.Same(product[0], product[1]) {
		distance = t.Operands(product[0], kir.Sub)
	} else if power := t.Operands(e, "pow"); power != nil && t.isNumber(power[1], 2) {
		distance = t.Operands(power[0], kir.Sub)
	}
	if distance == nil || e.Type() != t.terms[sum].Type() {
		return false
	}
	return t.Same(distance[0], t.terms[sum]) && t.isMean(distance[1], sum) || t.Same(distance[1], t.terms[sum]) && t.isMean(distance[0], sum)
}

func (t trial) isMean(e kir.Expr, sum *fusion.Stage) bool {
	total := t.results[sum]
	if quotient := t.Operands(e, kir.Div); quotient != nil {
		return t.Same(quotient[0], total) && t.isLength(quotient[1])
	}
	product := t.Operands(e, kir.Mul)
	return product != nil && (t.Same(product[0], total) && t.isReciprocal(product[1]) || t.Same(product[1], total) && t.isReciprocal(product[0]))
}

func (t trial) isReciprocal(e kir.Expr) bool {
	if quotient := t.Operands(e, kir.Div); quotient != nil {
		return t.isNumber(quotient[0], 1) && t.isLength(quotient[1])
	}
	length, fixed := t.Group.Columns.Constant()
	return fixed && t.isNumber(e, 1/float64(length))
}

func (t trial) isLength(e kir.Expr) bool {
	if length, fixed := t.Group.Columns.Constant(); fixed && t.isNumber(e, float64(length)) {
		return true
	}
	cast, ok := t.Resolve(e).(*kir.Apply)
	if !ok || cast.Op != kir.Convert && cast.Op != kir.ConvertU || cast.Of.IsNarrowFloat() {
		return false
	}
	n, ok := t.Integer(cast.Args[0], t.Group.Columns)
	return ok && t.Sizes.Of(n).Equal(t.Group.Columns)
}

// isNumber reports whether e is the wide constant that is nearest to x.
func (t trial) isNumber(e kir.Expr, x float64) bool {
	c, ok := t.Resolve(e).(kir.Const)
	return ok && (c.Float == x || c.Of == kir.F32 && c.Float == float64(float32(x)))
}

// A welfordFold keeps a running mean, and the squared distances from it.
type welfordFold struct {
	*plainFold
	*moments
	mean, distances kir.Expr
	count           *kir.Var // which the rows of a strip share
}

func startWelford(plain *plainFold, m *moments) fold {
	f := &welfordFold{plainFold: plain, moments: m}
	sum, counter := m.sum.Outputs[0].Tensor, kir.I64
	if length, fixed := f.Group.Columns.Constant(); fixed && length <= math.MaxInt32 {
		counter = kir.I32
	}
	member := kir.Member{Op: kir.Welford, Totals: make([]kir.Total, 3)}
	f.from(f.origin(), func() {
		member.Totals[0], f.mean = f.newTotal(sum.Name+"_mean", scalar.Zero(sum.Elem))
		member.Totals[1], f.distances = f.newTotal(f.totalName(m.squares.Outputs[0].Tensor), scalar.Zero(sum.Elem))
		f.count = f.lastingScalar(sum.Name+"_count", counter, scalar.Zero(counter))
	})
	member.Totals[2] = kir.Total{Value: f.count, Identity: scalar.Zero(counter)}
	f.members = append(f.members, member)
	return f
}

func (f *welfordFold) origin() kir.Origin { return f.squares.Origin.With(f.sum.Origin.Lines()...) }

func (f *welfordFold) add(s *sweep, point []kir.Index) {
	var value kir.Expr
	f.from(f.sum.Origin, func() { value = f.body(f.sum, point, []kir.Expr{f.mean})[0] })
	scope := &s.body
	if f.strip != nil {
		scope = &s.late
	}
	scope.Add(&kir.Assign{Origin: f.origin(), To: f.count, Value: kir.Add.Of(f.count, kir.Int(f.count.Of, 1))})
	s.body.Add(&kir.WelfordOp{Origin: f.origin(), Mean: f.mean, Squares: f.distances, Count: f.count, Value: value})
}

// finish goes back to a sum, so that what divides it stays as written, and makes a NaN of an empty row.
func (f *welfordFold) finish() {
	sum := kir.Mul.Of(f.mean, kir.Convert.To(f.mean.Type(), f.count))
	f.rememberResults(f.sum, f.firstPoint(), []kir.Expr{sum})
	f.rememberResults(f.squares, f.Sizes.Point(f.squares, f.row, kir.Index{}), []kir.Expr{f.distances})
}
