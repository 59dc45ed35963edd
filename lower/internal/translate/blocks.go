package translate

import (
	"maps"

	"irls/internal/ir"
	"irls/internal/kir"
)

// A structurer turns a function's branches into ifs and loops. The code of a block lies inside that
// of its dominator, so every value is in scope wherever it may be used. A block with one way in
// stands at its branch. A branch to any other block notes where it is going, and falls out to there.
type structurer struct {
	*frame
	nodes []*node
	exit  *node // stands for leaving the function; its slots hold the results
	next  *kir.Var
}

// targets holds the blocks that some code may fall out to.
type targets map[*node]bool

// blocks translates the body of a function that has several.
func (f *frame) blocks(out *kir.Func) {
	s := &structurer{frame: f, nodes: f.flowGraph(f.op.Regions[0]), next: &kir.Var{Name: "next_block", Of: kir.I32, Mutable: true}}
	s.exit = &node{Block: &ir.Block{Index: -1}}
	var last *ir.Op
	for _, n := range s.nodes {
		if len(n.successors) == 0 {
			last = n.Last()
		}
	}
	if last == nil {
		refuse(f.op, "a function that never returns cannot be exported")
	}
	leave := &kir.Return{Origin: f.origin(last)}
	for i := range last.Uses {
		if t := typeOf(last.In(i)); t.IsShaped() {
			refuse(last, "a function with several blocks cannot return %s yet; %s", t, advice["cf"])
		}
		result := f.result(&last.Uses[i])
		v := &kir.Var{Name: "returned", Of: result.Elem, Mutable: true}
		f.add(&kir.Let{Origin: out.Origin, Var: v})
		out.Results, leave.Values, s.exit.slots = append(out.Results, result), append(leave.Values, v), append(s.exit.slots, slot{scalar: v})
	}
	f.add(&kir.Let{Origin: out.Origin, Var: s.next})
	s.code(s.nodes[0])
	f.add(leave)
}

func (s *structurer) within(scope *kir.Scope, translate func() targets) targets {
	outer := s.scope
	s.scope = scope
	pending := translate()
	s.scope = outer
	return pending
}

func (s *structurer) number(n *node) kir.Expr { return kir.Int(kir.I32, int64(n.Index)) }

// declare defines the arguments of a block. Only those with one source may be immutable.
func (s *structurer) declare(n *node, at *ir.Op, passed []*ir.Value) {
	args := n.Args()
	for i := range args {
		if hasLanes(typeOf(&args[i])) {
			var init *ir.Value
			if passed != nil {
				init = passed[i]
			}
			n.slots = append(n.slots, s.newSlot(at, &args[i], init))
			continue
		}
		if checkType(at, typeOf(&args[i])); typeOf(&args[i]).IsShaped() {
			refuse(at, "a branch cannot pass a value of type %s yet", typeOf(&args[i]))
		}
		let := &kir.Let{Origin: s.origin(at), Var: &kir.Var{Name: nameOf(&args[i]), Of: elemType(&args[i]), Mutable: len(n.sources) > 1}}
		if passed != nil {
			let.Value = s.scalar(passed[i])
		}
		s.add(let)
		n.slots = append(n.slots, slot{scalar: let.Var})
	}
	s.bind(args, n.slots)
}

// arrive translates a block and all that it dominates, as a loop if any of that branches back.
func (s *structurer) arrive(n *node) targets {
	if !n.heads {
		return s.code(n)
	}
	loop := &kir.While{Origin: s.origin(n.Last()), Cond: kir.Eq.Of(s.next, s.number(n))}
	pending := s.within(&loop.Head, func() targets { return s.code(n) })
	s.add(loop)
	delete(pending, n)
	return pending
}

func (s *structurer) code(n *node) targets {
	ops, end := n.Ops(), n.Last()
	for _, op := range ops[:len(ops)-1] {
		s.advance(op)
	}
	s.flush()
	var joins []*node
	for _, other := range s.nodes[n.rank:] {
		if other.dominator == n && other.forward > 1 {
			s.declare(other, end, nil)
			joins = append(joins, other)
		}
	}
	pending := s.leave(n, end)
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
		return []edge{{to: n.successors[0], passed: operandsOf(end)}}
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
	return []edge{{to: s.exit, passed: operandsOf(end)}}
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
	if e.to.forward == 1 && e.to.rank > from.rank {
		s.declare(e.to, end, e.passed)
		return s.arrive(e.to)
	}
	s.fill(end, e.to.slots, e.passed)
	s.add(&kir.Assign{Origin: s.origin(end), To: s.next, Value: s.number(e.to)})
	return targets{e.to: true}
}
