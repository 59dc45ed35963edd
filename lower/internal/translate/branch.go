package translate

import (
	"slices"
	"strconv"

	"irls/internal/ir"
	"irls/internal/kir"
)

func init() {
	addRules(map[string]rule{
		"scf.index_switch":   {(*frame).indexSwitch, wall, anywhere},
		"scf.execute_region": {(*frame).executeRegion, wall, anywhere},
	})
}

// A way is one terminator by which control leaves some code, and the scope that it ends.
type way struct {
	end    *ir.Op
	values []*ir.Value
	scope  *kir.Scope
	// taken, if it is known before the code runs, holds when no earlier way's does.
	taken kir.Expr
}

// leavesBy returns a function that notes each terminator that it is given.
func (f *frame) leavesBy(ways *[]way, taken kir.Expr) func(*ir.Op) {
	return func(end *ir.Op) { *ways = append(*ways, way{end, end.Ins(), f.scope, taken}) }
}

func pointersTo(values []ir.Value) []*ir.Value {
	pointers := make([]*ir.Value, len(values))
	for i := range values {
		pointers[i] = &values[i]
	}
	return pointers
}

// join declares slots for what some code yields, and has each way out fill them. The code must be added next.
func (f *frame) join(op *ir.Op, results []*ir.Value, code kir.Scope, ways []way) []slot {
	for _, w := range ways {
		if !slices.EqualFunc(w.values, results, func(a, b *ir.Value) bool { return typeOf(a) == typeOf(b) }) {
			refuse(w.end, "it does not give a value of the right type for each result of %s", op.Name)
		}
	}
	slots := make([]slot, len(results))
	for i, v := range results {
		if sizes, ok := f.joinedSizes(op, v, i, code, ways); ok {
			slots[i] = f.sizedSlot(v, sizes)
		} else {
			slots[i] = f.newSlot(op, v, nil)
		}
	}
	for _, w := range ways {
		f.into(w.scope, func() { f.fill(w.end, slots, w.values) })
	}
	return slots
}

// joinedSizes returns the sizes of the dynamic tensor v, the nth that some code yields, if they are known before it runs.
func (f *frame) joinedSizes(op *ir.Op, v *ir.Value, n int, code kir.Scope, ways []way) ([]kir.Index, bool) {
	t := typeOf(v)
	if f.place != onHost || !t.IsTensor() || !t.IsRanked() || t.IsStatic() || len(ways) == 0 {
		return nil, false
	}
	checkType(op, t)
	before := seenBefore(code)
	sizes := make([]kir.Index, t.Rank())
	for axis := range sizes {
		var chosen kir.Expr
		for _, w := range slices.Backward(ways) {
			size, known := before(f.sizes(w.values[n])[axis])
			switch same, _ := chosen.(kir.Index); {
			case !known:
				return nil, false
			case chosen == nil:
				chosen = size
			case w.taken != nil && (!isIndex(chosen) || !same.Equal(size)):
				chosen = kir.Select.Of(w.taken, size, chosen)
			case !isIndex(chosen) || !same.Equal(size):
				return nil, false
			}
		}
		if !isIndex(chosen) {
			named := f.let(op, nameOf(v)+"_size"+strconv.Itoa(axis), kir.I64, chosen)
			f.require(op, kir.Ge.Of(named, kir.Index{}))
			named.Natural, named.Temporary, chosen = true, false, named.Index()
		}
		sizes[axis] = chosen.(kir.Index)
	}
	return f.sizesOf(v, sizes), true
}

func isIndex(e kir.Expr) bool {
	_, ok := e.(kir.Index)
	return ok
}

// seenBefore returns a function that gives an index of some code in terms of what is fixed before it, if it can.
func seenBefore(code kir.Scope) func(kir.Index) (kir.Index, bool) {
	inner, aliases := map[*kir.Var]bool{}, map[*kir.Var]kir.Index{}
	for stmt := range code.All() {
		for _, v := range stmt.Parts().Vars {
			inner[v] = true
		}
		if let, ok := stmt.(*kir.Let); ok && !let.Var.Mutable {
			if x, ok := let.Value.(kir.Index); ok && x.Var() != nil {
				aliases[let.Var] = x.Replace(aliases)
			}
		}
	}
	return func(x kir.Index) (kir.Index, bool) {
		x, known := x.Replace(aliases), true
		x.EachVar(func(v *kir.Var) { known = known && !inner[v] && !v.Mutable })
		return x, known
	}
}

func (f *frame) branch(op *ir.Op) { f.branchOn(op, f.scalar(op.In(0))) }

func (f *frame) branchOn(op *ir.Op, condition kir.Expr) {
	f.firstOf(op, []kir.Expr{condition}, op.Regions)
}

func (f *frame) indexSwitch(op *ir.Op) {
	cases := op.Ints("cases")
	if len(cases) > mostBlocks {
		refuse(op, "a switch with more than %d cases cannot be exported", mostBlocks)
	}
	conditions := make([]kir.Expr, len(cases))
	for i, n := range cases {
		conditions[i] = kir.Eq.Of(f.scalar(op.In(0)), kir.Int(kir.I64, n))
	}
	f.firstOf(op, conditions, slices.Concat(op.Regions[1:], op.Regions[:1]))
}

func (f *frame) executeRegion(op *ir.Op) { f.firstOf(op, nil, op.Regions) }

// firstOf runs the first region whose condition holds. The last has none.
func (f *frame) firstOf(op *ir.Op, conditions []kir.Expr, regions []*ir.Region) {
	var code kir.Scope
	var ways []way
	rest := &code
	for i, region := range regions {
		arm, taken := rest, kir.Expr(nil)
		if i < len(conditions) {
			choice := &kir.If{Origin: f.origin(op), Kind: kir.ManualGuard, Cond: conditions[i]}
			rest.Add(choice)
			arm, rest, taken = &choice.Then, &choice.Else, choice.Cond
		}
		if region.Entry() != nil {
			f.region(region, arm, f.leavesBy(&ways, taken))
		}
	}
	f.bind(op.Values, f.join(op, pointersTo(op.Values), code, ways))
	f.add(code...)
}

// selectMemRef translates an arith.select between memrefs.
func (f *frame) selectMemRef(op *ir.Op) {
	choice := &kir.If{Origin: f.origin(op), Kind: kir.ManualGuard, Cond: f.scalar(op.In(0))}
	ways := []way{{end: op, values: op.Ins()[1:2], scope: &choice.Then}, {end: op, values: op.Ins()[2:], scope: &choice.Else}}
	f.bind(op.Values, f.join(op, pointersTo(op.Values), nil, ways))
	f.add(choice)
}
