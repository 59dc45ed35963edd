package translate

import (
	"maps"
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
)

// A structurer turns a region's branches into ifs and loops. The code of a block lies inside that
// of its dominator, so every value is in scope wherever it may be used. A block with one way in
// stands at its branch. A branch to any other block notes where it is going, and falls out to there.
type structurer struct {
	*frame
	nodes  []*node
	exit   *node // stands for leaving the region
	finish func(terminator *ir.Op)
	next   *kir.Var
}

// targets holds the blocks that some code may fall out to.
type targets map[*node]bool

// blocks translates the first block of a region that has several, and puts the code for the rest into a scope.
// It leaves each terminator that ends the region to finish.
func (f *frame) blocks(region *ir.Region, rest *kir.Scope, finish func(terminator *ir.Op)) {
	s := &structurer{frame: f, nodes: f.flowGraph(region), finish: finish, next: &kir.Var{Name: "next_block", Of: kir.I32, Mutable: true}}
	s.exit = &node{Block: &ir.Block{Index: -1}}
	if !slices.ContainsFunc(s.nodes, func(n *node) bool { return len(n.successors) == 0 }) {
		refuse(region.Owner, "%s never returns, so it cannot be exported", region.Owner.Name)
	}
	if f.place != onHost {
		f.gatherAfterLoops(s.nodes)
	}
	s.run(s.nodes[0])
	f.into(rest, func() {
		f.add(&kir.Let{Origin: f.origin(region.Owner), Var: s.next})
		s.branches(s.nodes[0])
	})
}

func (s *structurer) within(scope *kir.Scope, translate func() targets) (pending targets) {
	s.into(scope, func() { pending = translate() })
	return pending
}

func (s *structurer) number(n *node) kir.Expr { return kir.Int(kir.I32, int64(n.Index)) }

// declare defines the arguments of a block, which start as the values passed, if there are any yet.
func (s *structurer) declare(n *node, at *ir.Op, passed []*ir.Value) {
	args := pointersTo(n.Args())
	for i, arg := range args {
		var init *ir.Value
		if passed != nil {
			init = passed[i]
		}
		s.growing[arg] = n.heads && typeOf(arg).IsTensor() && !typeOf(arg).IsStatic()
		declared := s.newSlot(at, arg, init)
		if v, ok := declared.scalar.(*kir.Var); ok {
			v.Mutable = len(n.sources) > 1 || n.after != nil
		}
		n.slots = append(n.slots, declared)
	}
	s.bind(n.Args(), n.slots)
}

// arrive translates a block and all that it dominates, as a loop if any of that branches back.
func (s *structurer) arrive(n *node) targets {
	if !n.heads {
		return s.code(n)
	}
	loop := &kir.While{Origin: s.origin(n.Last()), Cond: kir.Eq.Of(s.next, s.number(n))}
	return s.joining(n, func(other *node) bool { return other.after == n }, func() targets {
		pending := s.within(&loop.Head, func() targets { return s.code(n) })
		s.add(loop)
		delete(pending, n)
		return pending
	})
}

func (s *structurer) code(n *node) targets {
	s.run(n)
	return s.branches(n)
}

// run translates a block up to its terminator.
func (s *structurer) run(n *node) {
	ops := n.Ops()
	for _, op := range ops[:len(ops)-1] {
		s.advance(op)
	}
	s.flush()
}

// branches translates the terminator of a block, and the blocks that it dominates.
func (s *structurer) branches(n *node) targets {
	isJoin := func(other *node) bool { return other.dominator == n && other.forward > 1 && other.after == nil }
	return s.joining(n, isJoin, func() targets { return s.leave(n, n.Last()) })
}

// joining translates some code of a block, and then the later blocks that it falls out to there.
func (s *structurer) joining(n *node, isJoin func(*node) bool, translate func() targets) targets {
	end := n.Last()
	var joins []*node
	for _, other := range s.nodes[n.rank:] {
		if isJoin(other) {
			s.declare(other, end, nil)
			joins = append(joins, other)
		}
	}
	pending := translate()
	for _, join := range joins {
		scope := s.scope
		if delete(pending, join); len(pending) > 0 {
			guard := &kir.If{Origin: s.origin(end), Kind: kir.ManualGuard, Cond: kir.Eq.Of(s.next, s.number(join))}
			s.add(guard)
			scope = &guard.Then
		}
		maps.Copy(pending, s.within(scope, func() targets { return s.arrive(join) }))
	}
	return pending
}

// An edge is one way out of a block. The last has no condition.
type edge struct {
	to        *node
	passed    []*ir.Value
	condition kir.Expr
}

func (s *structurer) edges(n *node, end *ir.Op) []edge {
	switch end.Name {
	case "cf.br":
		return []edge{{to: n.successors[0], passed: end.Ins()}}
	case "cf.cond_br":
		return []edge{
			{n.successors[0], end.Inputs("trueDestOperands"), s.scalar(end.In(0))},
			{to: n.successors[1], passed: end.Inputs("falseDestOperands")},
		}
	case "cf.switch":
		flag, cases, counts, rest := s.scalar(end.In(0)), end.Ints("case_values"), end.Ints("case_operand_segments"), end.Inputs("caseOperands")
		var edges []edge
		for i, to := range n.successors[1:] {
			if i >= min(len(cases), len(counts)) || counts[i] != int64(len(to.Args())) || len(to.Args()) > len(rest) {
				refuse(end, "the cases of cf.switch do not match its blocks")
			}
			edges, rest = append(edges, edge{to, rest[:counts[i]], kir.Eq.Of(flag, kir.Int(flag.Type(), cases[i]))}), rest[counts[i]:]
		}
		return append(edges, edge{to: n.successors[0], passed: end.Inputs("defaultOperands")})
	}
	return []edge{{to: s.exit}}
}

func (s *structurer) leave(n *node, end *ir.Op) targets {
	pending, rest := targets{}, s.scope
	for _, e := range s.edges(n, end) {
		scope := rest
		if e.condition != nil {
			choice := &kir.If{Origin: s.origin(end), Kind: kir.ManualGuard, Cond: e.condition}
			rest.Add(choice)
			scope, rest = &choice.Then, &choice.Else
		}
		maps.Copy(pending, s.within(scope, func() targets { return s.follow(n, end, e) }))
	}
	return pending
}

func (s *structurer) follow(from *node, end *ir.Op, e edge) targets {
	if e.to != s.exit && len(e.passed) != len(e.to.Args()) { // Hover may meet two blocks of one name.
		refuse(end, "%s does not pass a value for each argument of its block", end.Name)
	}
	if e.to.forward == 1 && e.to.rank > from.rank && e.to.after == nil {
		s.declare(e.to, end, e.passed)
		return s.arrive(e.to)
	}
	if e.to == s.exit {
		s.end(end, s.finish)
	} else {
		s.fill(end, e.to.slots, e.passed)
	}
	s.add(&kir.Assign{Origin: s.origin(end), To: s.next, Value: s.number(e.to)})
	return targets{e.to: true}
}
