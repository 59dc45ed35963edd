package schedule

import (
	"irls/internal/kir"
	"irls/lower/internal/depend"
)

// kernel returns the plan's kernel, and adds to host what must run before it.
func (p *nestPlan) kernel(host *kir.Scope) (k *kir.Kernel) {
	loop := p.outer.asLoop(p.Origin, host)
	loop.Name = p.Name
	var spilled []scratchArray
	switch threads, oneBlock := p.crewThreads(); {
	case p.crew == nil:
		spilled = keepOnChip(p.scratch, false)
		k = p.threadKernel(loop, spilled, host)
	case p.outer.isSingle():
		spilled = keepOnChip(p.scratch, oneBlock)
		k = p.timeKernel(loop, threads, oneBlock, spilled, host)
	default:
		spilled = keepOnChip(p.scratch, true)
		k = p.blockKernel(loop, threads, spilled, host)
	}
	moveToWorkspace(spilled, k, host)
	foldFixed(k.Body)
	return k
}

// foldFixed takes the variables of loops that make one trip, at zero, out of the indices.
func foldFixed(code kir.Scope) {
	fixed := map[*kir.Var]kir.Index{}
	for stmt := range code.All() {
		if let, ok := stmt.(*kir.Let); ok && !let.Var.Mutable {
			if x, isIndex := let.Value.(kir.Index); isIndex && x.Is(0) {
				fixed[let.Var] = x
			}
		}
	}
	if len(fixed) > 0 {
		code.Rewrite(func(e kir.Expr) kir.Expr {
			if x, ok := e.(kir.Index); ok {
				return x.Replace(fixed)
			}
			return e
		})
	}
}

// crewThreads returns the size of a crew's blocks, and whether one block is enough for its tasks.
func (p *nestPlan) crewThreads() (threads int64, oneBlock bool) {
	if p.crew == nil {
		return 0, false
	}
	points, static := widest(p.crew.order)
	threads = ceilDiv(int64(min(points, float64(LoopTuning.CrewThreads))), kir.WarpSize) * kir.WarpSize
	if !static {
		threads = max(threads, LoopTuning.DynamicCrewThreads)
	}
	return threads, static && points <= LoopTuning.OneBlockPoints
}

func (p *nestPlan) threadKernel(loop Loop, spilled []scratchArray, host *kir.Scope) *kir.Kernel {
	one, count := kir.Fixed(1), kir.Product(loop.trips())
	if p.outer.isSingle() {
		k := loop.kernel(one, one, "One thread runs the loops in the source's order, because the order can matter.")
		k.Family = kir.SerialLoop
		loop.visit(&k.Body, loop.position(count))
		return k
	}
	if len(spilled) == 0 {
		return loop.pointPerThread()
	}
	threads := kir.Fixed(Tuning.BlockThreads)
	blocks := p.capped(host, count.CeilOver(threads), affordableBlocks(spilled, Tuning.BlockThreads, p.Target))
	k := loop.kernel(blocks, threads, "Threads stride over the points of a parallel loop, each with scratch memory of its own.")
	position := loop.position(count)
	k.Body.Add(loop.strided(position, threadInGrid(k, position.Of), blocks.Times(threads)))
	return k
}

func (p *nestPlan) capped(host *kir.Scope, blocks kir.Index, most int64) kir.Index {
	if n, fixed := blocks.Constant(); fixed {
		return kir.Fixed(max(1, min(n, most)))
	}
	return natural(host, p.Origin, "blocks", kir.Min.Of(blocks, kir.Fixed(most)))
}

func (p *nestPlan) blockKernel(loop Loop, threads int64, spilled []scratchArray, host *kir.Scope) *kir.Kernel {
	count := kir.Product(loop.trips())
	k := loop.kernel(count, kir.Fixed(threads), "Each block runs one point of the outer loops, and its threads share the inner ones.")
	k.Family = kir.BlockLoop
	position := loop.position(count)
	block := kir.BlockX.Read(position.Of).Index()
	if len(spilled) == 0 {
		k.Body.Add(&kir.Let{Origin: k.Origin, Var: position, Value: block})
		loop.visit(&k.Body, position)
		p.cooperate(&k.Body, inBlock(k), blockBarrier)
		return k
	}
	k.Grid[0] = p.capped(host, count, affordableBlocks(spilled, threads, p.Target))
	k.Summary = "Blocks stride over the points of the outer loops, and the threads of each share the inner ones."
	points := loop.strided(position, block, k.Grid[0])
	p.cooperate(&points.Body, inBlock(k), blockBarrier)
	points.Body.Add(blockBarrier(k.Origin, kir.WriteAfterRead, spilled[0].Buffer.Name))
	points.Rolled, k.Body = true, kir.Scope{points}
	return k
}

func (p *nestPlan) timeKernel(loop Loop, threads int64, oneBlock bool, spilled []scratchArray, host *kir.Scope) *kir.Kernel {
	k := loop.kernel(kir.Fixed(1), kir.Fixed(threads), "One block runs the serial loops, and its threads share the parallel ones inside them.")
	k.Family = kir.TimeLoop
	member, barrier := inBlock(k), blockBarrier
	if !oneBlock {
		k.Summary = "The whole grid runs the serial loops, and its threads share the parallel ones inside them."
		k.Grid[0] = p.gridBlocks(host, threads, affordableBlocks(spilled, threads, p.Target))
		member = func(t kir.Type) (number, size kir.Index) {
			return threadInGrid(k, t), kir.GridDimX.Read(t).Index().Times(k.Block[0])
		}
		counter := &kir.Buffer{Name: "arrivals", Elem: kir.I32, Provenance: kir.Allocated}
		barrier = func(at kir.Origin, _ kir.Hazard, _ string) kir.Stmt {
			if !k.Cooperative {
				k.Cooperative = true
				host.Add(&kir.Allocate{Origin: k.Origin, Buffer: counter, Size: kir.Fixed(1), Zeroed: true})
			}
			return &kir.GridSync{Origin: at, Counter: &kir.Address{Buffer: counter}}
		}
	}
	loop.visit(&k.Body, loop.position(kir.Fixed(1)))
	p.cooperate(&k.Body, member, barrier)
	return k
}

// gridBlocks returns enough blocks for the widest task, and at least one.
func (p *nestPlan) gridBlocks(host *kir.Scope, threads, most int64) kir.Index {
	known, static := widest(p.crew.order)
	least := kir.Fixed(int64(min(known, float64(most*threads))))
	if static {
		return p.capped(host, least.CeilOver(kir.Fixed(threads)), most)
	}
	var counts []kir.Index
	for _, task := range p.crew.order {
		switch points, static := task.points(); {
		case task.most == nil || points > mostPoints:
			return kir.Fixed(most)
		case !static:
			counts = appendNew(counts, kir.Product(task.most))
		}
	}
	var points kir.Expr = least
	for _, count := range counts {
		points = kir.Max.Of(points, widened(host, p.Origin, count))
	}
	return p.capped(host, natural(host, p.Origin, "points", points).CeilOver(kir.Fixed(threads)), most)
}

// cooperate makes the code of one thread that of a crew.
func (p *nestPlan) cooperate(code *kir.Scope, member func(kir.Type) (number, size kir.Index), barrier func(kir.Origin, kir.Hazard, string) kir.Stmt) {
	barrierPlan{p.crew, depend.Of(*code, p.nest.Notes), barrier}.place(code, nil)
	p.crew.share(code, member)
}

func inBlock(k *kir.Kernel) func(kir.Type) (number, size kir.Index) {
	return func(kir.Type) (number, size kir.Index) { return kir.ThreadX.Read(kir.I32).Index(), k.Block[0] }
}

func blockBarrier(at kir.Origin, hazard kir.Hazard, buffer string) kir.Stmt {
	return &kir.BlockSync{Origin: at, Hazard: hazard, Buffer: buffer}
}
