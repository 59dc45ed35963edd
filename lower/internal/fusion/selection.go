package fusion

import (
	"slices"

	"irls/internal/kir"
)

// Selection says that a stage's two results are the best of some values and where it first occurs.
type Selection struct {
	Value, Index int    // which output each is
	Better       kir.Op // Gt or Lt
	// Keep is the operator that gives the better value, or Select if the comparison chooses that too.
	Keep kir.Op
}

var (
	mirrored = map[kir.Op]kir.Op{kir.Gt: kir.Lt, kir.Lt: kir.Gt}
	keepers  = map[kir.Op][]kir.Op{kir.Gt: {kir.Maximum, kir.MaxNum, kir.Max}, kir.Lt: {kir.Minimum, kir.MinNum, kir.Min}}
)

// findSelection returns nil unless the body is an argmax or an argmin along one axis.
func (n *node) findSelection() *Selection {
	axes := n.reducedAxes()
	if len(n.Outputs) != 2 || len(axes) != 1 || n.Outputs[0].Init == nil || n.Outputs[1].Init == nil {
		return nil
	}
	var args []kir.Expr
	for _, read := range n.Reads {
		args = append(args, &kir.Var{Of: read.Tensor.Elem})
	}
	soFar, point := []kir.Expr{&kir.Var{Of: n.Outputs[0].Tensor.Elem}, &kir.Var{Of: n.Outputs[1].Tensor.Elem}}, n.anyPoint()
	var code kir.Scope
	next := n.Body(&code, n.Origin, point, append(args, soFar...))
	d := DefinitionsIn(code)
	if len(d) < len(code) {
		return nil
	}
	for value := range 2 {
		index := 1 - value
		choice := d.Operands(next[index], kir.Select)
		// The smallest floats may lack an infinity to start from.
		if t := soFar[value].Type(); choice == nil || !d.Same(choice[2], soFar[index]) || t.IsFloat() && t.Bytes() == 1 {
			continue
		}
		if at, ok := d.Integer(choice[1], n.columns); !ok || !at.Equal(point[axes[0]]) {
			continue
		}
		better, candidate := d.contest(choice[0], soFar[value])
		if candidate == nil || d.dependsOn(candidate, soFar...) {
			continue
		}
		if keep := d.keeper(next[value], better, candidate, soFar[value]); keep != "" {
			return &Selection{Value: value, Index: index, Better: better, Keep: keep}
		}
	}
	return nil
}

// contest returns what a test compares strictly with the best value so far, and how. It is nil if there is none.
func (d Definitions) contest(test, best kir.Expr) (better kir.Op, candidate kir.Expr) {
	switch a, ok := d.Resolve(test).(*kir.Apply); {
	case !ok || mirrored[a.Op] == "":
	case d.Same(a.Args[1], best):
		return a.Op, a.Args[0]
	case d.Same(a.Args[0], best):
		return mirrored[a.Op], a.Args[1]
	}
	return "", nil
}

// keeper returns the operator by which next is the better of two values, or "" if it is not.
func (d Definitions) keeper(next kir.Expr, better kir.Op, candidate, best kir.Expr) kir.Op {
	if choice := d.Operands(next, kir.Select); choice != nil {
		order, other := d.contest(choice[0], best)
		if order == better && d.Same(other, candidate) && d.Same(choice[1], candidate) && d.Same(choice[2], best) {
			return kir.Select
		}
	}
	// Rounding one of two narrow floats changes nothing.
	if wide := d.Operands(next, kir.Convert); wide != nil && best.Type().IsNarrowFloat() && d.Resolve(candidate).Type() == best.Type() {
		next = wide[0]
	}
	a, ok := d.Resolve(next).(*kir.Apply)
	if ok && slices.Contains(keepers[better], a.Op) &&
		(d.Same(a.Args[0], candidate) && d.Same(a.Args[1], best) || d.Same(a.Args[0], best) && d.Same(a.Args[1], candidate)) {
		return a.Op
	}
	return ""
}
