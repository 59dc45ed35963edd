package schedule

import (
	"irls/internal/kir"
	"irls/lower/internal/scalar"
)

// Loop is a loop whose trips may run in any order, or all at once.
type Loop struct {
	Origin kir.Origin
	Name   string
	Axes   []Axis
	// Body adds the code of one trip, and returns a value for each fold. It is called once.
	Body       func(scope *kir.Scope, point []kir.Index) []kir.Expr
	Folds      []Fold
	FoldOrigin kir.Origin
}

// Axis is the values of one induction variable. Trips is never negative.
type Axis struct{ Start, Step, Trips kir.Index }

// Fold reduces a value over all trips, and stores that in Result.
type Fold struct {
	Name   string
	Op     kir.Op
	Init   kir.Expr
	Result *kir.Element
}

// Parallel returns the host code that runs a loop.
func Parallel(loop Loop) kir.Scope {
	if len(loop.Folds) > 0 {
		return loop.reduce()
	}
	return kir.Scope{launchOf(loop.pointPerThread())}
}

// pointPerThread returns a kernel for a loop without folds.
func (l Loop) pointPerThread() *kir.Kernel {
	count := kir.Product(l.trips())
	threads := kir.Fixed(Tuning.BlockThreads)
	k := l.kernel(count.CeilOver(threads), threads, "Each thread runs one point of a parallel loop.")
	position := l.position(count)
	k.Body.Add(
		&kir.Let{Origin: k.Origin, Var: position, Value: threadInGrid(k, position.Of)},
		&kir.If{Origin: k.Origin, Kind: kir.Inline, Cond: kir.Ge.Of(position.Index(), count), Then: kir.Scope{&kir.Return{Origin: k.Origin}}},
	)
	l.visit(&k.Body, position)
	return k
}

func (l Loop) trips() []kir.Index {
	trips := make([]kir.Index, len(l.Axes))
	for i, axis := range l.Axes {
		trips[i] = axis.Trips
	}
	return trips
}

func (l Loop) kernel(blocks, threads kir.Index, summary string) *kir.Kernel {
	one := kir.Fixed(1)
	return &kir.Kernel{
		Origin: l.Origin, Name: l.Name, Family: kir.ParallelLoop, Summary: summary,
		Grid: [3]kir.Index{blocks, one, one}, Block: [3]kir.Index{threads, one, one}, Variants: []kir.Variant{{}},
	}
}

func launchOf(k *kir.Kernel) *kir.Launch {
	return &kir.Launch{Origin: k.Origin, Kernels: []*kir.Kernel{k}}
}

func threadInGrid(k *kir.Kernel, t kir.Type) kir.Index {
	thread := kir.ThreadX.Read(kir.I32).Index()
	if k.Grid[0].Is(1) {
		return thread
	}
	return kir.BlockX.Read(t).Index().Times(k.Block[0]).Plus(thread)
}

// position returns a variable that counts the points in row-major order. It has 32 bits, which
// divide faster, if those are enough for each induction variable too.
func (l Loop) position(count kir.Index) *kir.Var {
	small := func(x kir.Index) bool {
		n, fixed := x.Constant()
		return fixed && -Tuning.NarrowLimit < n && n < Tuning.NarrowLimit
	}
	v := &kir.Var{Name: "point", Of: kir.I32, Natural: true, Limit: count}
	for _, axis := range l.Axes {
		if !small(count) || !small(axis.Start) || !small(axis.Step) || !small(axis.Step.Times(axis.Trips)) {
			v.Of = kir.I64
		}
	}
	return v
}

func (l Loop) visit(scope *kir.Scope, position *kir.Var) []kir.Expr {
	point := kir.Unflatten(position.Index(), l.trips())
	for i, axis := range l.Axes {
		point[i] = axis.Start.Plus(point[i].Times(axis.Step))
	}
	return l.Body(scope, point)
}

// share returns the code in which one of so many threads does its part of the points.
func (l Loop) share(position *kir.Var, thread, threads kir.Index) kir.Scope {
	if !threads.Minus(position.Limit).IsNatural() {
		return kir.Scope{l.strided(position, thread, threads)}
	}
	guard := &kir.If{Origin: l.Origin, Kind: kir.Inline, Cond: kir.Lt.Of(position.Index(), position.Limit)}
	l.visit(&guard.Then, position)
	return kir.Scope{&kir.Let{Origin: l.Origin, Var: position, Value: thread}, guard}
}

// strided returns a loop over the positions from first, so many apart.
func (l Loop) strided(position *kir.Var, first, stride kir.Index) *kir.For {
	loop := &kir.For{Origin: l.Origin, Var: position, Start: first, Stop: position.Limit, Step: stride}
	l.visit(&loop.Body, position)
	return loop
}

// reduce uses one block if the loop is known to be short. Otherwise each block leaves a partial
// result, and a second kernel folds those; the order never depends on timing.
func (l Loop) reduce() (host kir.Scope) {
	count, threads := kir.Product(l.trips()), kir.Fixed(Tuning.FoldThreads)
	if n, fixed := count.Constant(); fixed && n <= Tuning.OneBlockPoints {
		k := l.kernel(kir.Fixed(1), threads, "The threads of one block share the points of a parallel loop, and then reduce.")
		l.fold(k, l.position(count), l.visit, l.finish)
		return kir.Scope{launchOf(k)}
	}

	blocks := count.CeilOver(threads)
	if n, fixed := blocks.Constant(); fixed {
		blocks = kir.Fixed(min(n, Tuning.FoldBlocks))
	} else {
		v := &kir.Var{Name: "blocks", Of: kir.I64, Natural: true}
		host.Add(&kir.Let{Origin: l.Origin, Var: v, Value: kir.Min.Of(blocks, kir.Fixed(Tuning.FoldBlocks))})
		blocks = v.Index()
	}
	partials := make([]*kir.Buffer, len(l.Folds))
	for i, fold := range l.Folds {
		partials[i] = &kir.Buffer{Name: fold.Name + "_partials", Elem: scalar.Widen(fold.Init).Type(), Unique: true, Provenance: kir.Allocated}
		host.Add(&kir.Allocate{Origin: l.FoldOrigin, Buffer: partials[i], Size: kir.Fixed(Tuning.FoldBlocks)})
	}
	first := l.kernel(blocks, threads, "Threads share the points of a parallel loop, and each block reduces its own.")
	l.fold(first, l.position(count), l.visit, func(i int, total kir.Expr) (to, value kir.Expr) {
		return &kir.Element{Buffer: partials[i], Offset: kir.BlockX.Read(kir.I32).Index()}, total
	})

	second := l.kernel(kir.Fixed(1), threads, "One block reduces what each block of the loop has left.")
	second.Origin, second.Name = l.FoldOrigin, l.Name+"_finish"
	l.fold(second, &kir.Var{Name: "block", Of: kir.I32, Natural: true, Limit: blocks}, func(_ *kir.Scope, block *kir.Var) (values []kir.Expr) {
		for _, buffer := range partials {
			values = append(values, &kir.Element{Buffer: buffer, Offset: block.Index()})
		}
		return values
	}, l.finish)
	return append(host, launchOf(first), launchOf(second))
}

// finish brings in the initial value, once.
func (l Loop) finish(i int, total kir.Expr) (to, value kir.Expr) {
	fold := l.Folds[i]
	return fold.Result, kir.Convert.To(fold.Init.Type(), fold.Op.Of(scalar.Widen(fold.Init), total))
}

// fold has the grid stride over the positions below their limit, and each block store what it reduces.
func (l Loop) fold(k *kir.Kernel, position *kir.Var, visit func(*kir.Scope, *kir.Var) []kir.Expr, store func(int, kir.Expr) (to, value kir.Expr)) {
	at, threads := l.FoldOrigin, k.Block[0]
	loop := &kir.For{Origin: k.Origin, Var: position, Start: threadInGrid(k, position.Of), Stop: position.Limit, Step: k.Grid[0].Times(threads)}
	write := &kir.If{Origin: at, Kind: kir.ReductionWrite, Cond: kir.Eq.Of(kir.ThreadX.Read(kir.I32).Index(), kir.Index{})}
	var reductions kir.Scope
	for i, value := range visit(&loop.Body, position) {
		fold, value := l.Folds[i], scalar.Widen(value)
		total := &kir.Var{Name: fold.Name, Of: value.Type(), Mutable: true}
		scratch := &kir.Buffer{Name: fold.Name + "_per_warp", Elem: total.Of, Space: kir.Shared}
		k.Body.Add(
			&kir.Allocate{Origin: at, Buffer: scratch, Size: threads.Over(kir.Fixed(kir.WarpSize))},
			&kir.Let{Origin: at, Var: total, Value: scalar.Identity(fold.Op, total.Of)},
		)
		loop.Body.Add(&kir.Assign{Origin: at, To: total, Value: fold.Op.Of(total, value)})
		reductions.Add(&kir.AllReduce{Origin: at, Op: fold.Op, Var: total, Threads: threads, Scratch: &kir.Address{Buffer: scratch}})
		to, result := store(i, total)
		write.Then.Add(&kir.Assign{Origin: at, To: to, Value: result})
	}
	k.Body.Add(loop)
	k.Body.Add(append(reductions, write)...)
}
