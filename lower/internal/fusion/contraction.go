package fusion

import (
	"fmt"
	"slices"

	"irls/internal/kir"
)

// Contraction says how a stage is a batch of products of an M x K matrix and a K x N one.
// A convolution is one too: its image is a matrix whose rows overlap.
type Contraction struct {
	// Each holds the axes that count as one, outermost first. N holds the result's last, unless Batch does.
	Batch, M, N, K []int
	// Left is the read that M runs through, and the other is the one for N.
	Left int
	// Slides says that a read has a window, so that its coordinates are not just axes.
	Slides bool
	// Widens says that the factors have one narrow type, and that the body only widens and multiplies
	// them, or at most rounds the product back to that type. Unsigned says how it widens integers.
	Widens, Unsigned bool
}

// ContractionOf returns nil unless a stage is a sum of products whose M, N and K may all reach least.
// Its body makes zero of two zeros, so a tile can be padded with them.
func ContractionOf(stage *Stage, least int64) *Contraction {
	if len(stage.Reads) != 2 || len(stage.Combiners) != 1 || stage.Combiners[0] != kir.Add && stage.Combiners[0] != kir.WrapAdd {
		return nil
	}
	point := make([]kir.Index, len(stage.Extents))
	for axis := range point {
		point[axis] = (&kir.Var{Of: kir.I64}).Index()
	}
	c := new(Contraction)
	c.sortAxes(stage, point)
	for _, axes := range [][]int{c.M, c.N, c.K} {
		if n, fixed := kir.Product(stage.ExtentsOf(axes)).Constant(); fixed && n < least {
			return nil
		}
	}
	// A window of unknown size would take several divisions for each element that is loaded.
	if _, fixed := kir.Product(stage.ExtentsOf(c.K[1:])).Constant(); c.Slides && !fixed || !c.matchBody(stage, point) {
		return nil
	}
	return c
}

// ExtentsOf returns the extents of some axes.
func (s *Stage) ExtentsOf(axes []int) []kir.Index {
	extents := make([]kir.Index, len(axes))
	for i, axis := range axes {
		extents[i] = s.Extents[axis]
	}
	return extents
}

func (c *Contraction) sortAxes(stage *Stage, point []kir.Index) {
	at := [2][]kir.Index{stage.Reads[0].At(point), stage.Reads[1].At(point)}
	c.Slides = slices.ContainsFunc(slices.Concat(at[0], at[1]), func(x kir.Index) bool {
		_, fixed := x.Constant()
		return !fixed && x.Var() == nil
	})
	dimension := func(read, axis int) int {
		return slices.IndexFunc(at[read], func(x kir.Index) bool { return x.Uses(point[axis].Var()) })
	}
	var own [2][]int
	for _, axis := range stage.Outputs[0].Axes {
		switch {
		case axis < 0 || stage.Extents[axis].Is(1):
		case dimension(0, axis) < 0 == (dimension(1, axis) < 0):
			c.Batch = append(c.Batch, axis)
		case dimension(0, axis) < 0:
			own[1], c.Left = append(own[1], axis), 0
		default:
			own[0], c.Left = append(own[0], axis), 1
		}
	}
	c.M, c.N, c.K = own[c.Left], own[1-c.Left], stage.ReducedAxes()
	slices.SortStableFunc(c.K, func(a, b int) int { return dimension(0, a) - dimension(0, b) })
}

// matchBody reports whether the body multiplies its two reads, with nothing but conversions around that.
func (c *Contraction) matchBody(stage *Stage, point []kir.Index) bool {
	sum := stage.Outputs[0].Tensor.Elem
	args := []kir.Expr{&kir.Var{Of: stage.Reads[0].Tensor.Elem}, &kir.Var{Of: stage.Reads[1].Tensor.Elem}, &kir.Var{Of: sum}}
	var code kir.Scope
	result := stage.Body(&code, stage.Origin, point, args)[0]
	named := definitions{}
	for _, stmt := range code {
		let, ok := stmt.(*kir.Let)
		if !ok || let.Var.Mutable {
			return false
		}
		named[let.Var] = let.Value
	}
	inner, after := named.unconverted(result)
	product, ok := inner.(*kir.Apply)
	if !ok || product.Op != kir.Mul && product.Op != kir.WrapMul {
		return false
	}
	x, toX := named.unconverted(product.Args[0])
	y, toY := named.unconverted(product.Args[1])
	if first, second := args[0].(*kir.Var), args[1].(*kir.Var); (x != first || y != second) && (x != second || y != first) {
		return false
	}
	if factor := x.Type(); y.Type() == factor && len(toX) == 1 && len(toY) == 1 && toX[0].Op == toY[0].Op {
		exact := len(after) == 0 && (factor.IsNarrowFloat() && sum == kir.F32 || factor == kir.I8 && sum == kir.I32)
		c.Widens = exact || len(after) == 1 && factor.IsNarrowFloat() && product.Of == kir.F32 && sum == factor
		c.Unsigned = toX[0].Op == kir.ConvertU
	}
	return true
}

type definitions map[*kir.Var]kir.Expr

// unconverted returns what e is a conversion of, and the conversions on the way.
func (d definitions) unconverted(e kir.Expr) (kir.Expr, []*kir.Apply) {
	var conversions []*kir.Apply
	for {
		if v, ok := e.(*kir.Var); ok && d[v] != nil {
			e = d[v]
		} else if a, ok := e.(*kir.Apply); ok && (a.Op == kir.Convert || a.Op == kir.ConvertU) {
			e, conversions = a.Args[0], append(conversions, a)
		} else {
			return e, conversions
		}
	}
}

// contractionObjects returns why a union that holds a contraction cannot be one kernel, or "".
// The kernel has each element of the product once, in one thread, and computes all else from that.
func (c *candidate) contractionObjects() string {
	i := slices.IndexFunc(c.nodes, func(n *node) bool { return n.Contraction != nil })
	if i < 0 {
		return ""
	}
	product := c.nodes[i]
	matmul := fmt.Sprintf("the matmul on line %d", product.Origin.Line)
	for _, e := range product.inputs {
		if e.alongReduction && c.holds(e.producer) && (!product.Contraction.Slides || !c.isBorder(e.producer)) {
			return matmul + " reads each element of its operands many times, so they have to be in memory"
		}
	}
	follows := map[*node]bool{product: true}
	for _, n := range c.nodes {
		if n != product && n.Reduces() {
			return fmt.Sprintf("%s works tile by tile, and cannot hold the reduction on line %d", matmul, n.Origin.Line)
		}
		for _, e := range n.inputs {
			if follows[e.producer] && e.alignment != samePoint {
				return fmt.Sprintf("line %d does not read the result of %s element by element, in order", n.Origin.Line, matmul)
			}
			follows[n] = follows[n] || follows[e.producer]
		}
		if c.stores(n) && !n.rows.Equal(product.rows) {
			return fmt.Sprintf("line %d is needed in memory, and has another size than the result of %s", n.Origin.Line, matmul)
		}
	}
	return ""
}

// isBorder reports whether n only chooses among elements that are in memory, as a pad does.
func (c *candidate) isBorder(n *node) bool {
	return n.Kind == Choose && !slices.ContainsFunc(n.inputs, func(e *edge) bool { return c.holds(e.producer) })
}

// stores reports whether the union would write a result of n.
func (c *candidate) stores(n *node) bool {
	return slices.ContainsFunc(n.Outputs, func(o Output) bool { return o.Tensor.Escapes }) ||
		slices.ContainsFunc(n.readers, func(e *edge) bool { return !c.holds(e.reader) })
}
