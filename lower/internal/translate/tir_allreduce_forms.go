package translate

import (
	"slices"

	"irls/internal/kir"
)

// A settlement gives the reductions of one kernel their final form.
type settlement struct {
	block   [3]kir.Index
	isExact bool                       // else the block is only a bound
	scratch map[kir.Type][]*kir.Buffer // which all the reductions share
	head    kir.Scope
}

func settleReductions(k *kir.Kernel, blockIsExact bool) {
	s := settlement{block: k.Block, isExact: blockIsExact, scratch: map[kir.Type][]*kir.Buffer{}}
	s.rewrite(&k.Body)
	first := 0
	if dynamicSharedOf(k) != nil { // That stays first.
		first++
	}
	k.Body = slices.Insert(k.Body, first, s.head...)
}

func (s *settlement) rewrite(scope *kir.Scope) {
	var settled kir.Scope
	for _, stmt := range *scope {
		for _, inner := range kir.Inner(stmt) {
			s.rewrite(inner)
		}
		if r, ok := stmt.(*openReduction); ok {
			settled.Add(s.code(r)...)
		} else {
			settled.Add(stmt)
		}
	}
	*scope = settled
}

// groups returns the number of threads in the block at most, the number of lanes if each group is a
// run in one warp, and whether the whole block is one group.
func (s *settlement) groups(along [3]bool) (threads, run int64, isWhole bool) {
	threads, fixed := kir.Product(s.block[:]).Constant()
	isWhole = true
	for axis, chosen := range along {
		isWhole = isWhole && (chosen || s.isExact && s.block[axis].Is(1))
	}
	if !fixed || !s.isExact {
		return kir.MaxBlockThreads, 0, isWhole
	}
	size, apart, isRun := int64(1), int64(1), true
	for axis, chosen := range along {
		if n, _ := s.block[axis].Constant(); chosen {
			size, isRun = size*n, isRun && (apart == 1 || n == 1)
		} else {
			apart *= n
		}
	}
	if isRun && kir.WarpSize%size == 0 {
		run = size
	}
	return threads, run, isWhole
}

func (s *settlement) code(r *openReduction) (code kir.Scope) {
	threads, run, isWhole := s.groups(r.Along)
	taken := map[kir.Type]int{}
	slots := func(t kir.Type) kir.Expr {
		if taken[t]++; len(s.scratch[t]) < taken[t] {
			s.scratch[t] = append(s.scratch[t], &kir.Buffer{Name: "partials", Elem: t, Space: kir.Shared})
			s.head.Add(&kir.Allocate{Origin: r.Origin, Buffer: s.scratch[t][taken[t]-1], Size: kir.Fixed(threads)})
		}
		return &kir.Address{Buffer: s.scratch[t][taken[t]-1]}
	}
	if r.combiners != nil && (run > 0 || isWhole) {
		for i, total := range r.Totals {
			one := &kir.GroupReduce{Origin: r.Origin, Var: total.(*kir.Var), Value: r.inputs[i], Combiner: r.combiners[i], Size: run, Stride: 1}
			if run == 0 {
				one.Size, one.Scratch = kir.WarpSize, perWarp(&code, r.Origin, one.Var.Name, one.Var.Of)
			}
			code.Add(one)
		}
		return code
	}
	for i, total := range r.Totals {
		total.(*kir.Var).Mutable = true
		code.Add(&kir.Let{Origin: r.Origin, Var: total.(*kir.Var), Value: r.inputs[i]})
		if run == 0 {
			r.Scratch = append(r.Scratch, slots(total.Type()))
		}
	}
	r.Run = run
	return append(code, &r.AxesReduce)
}
