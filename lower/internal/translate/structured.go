package translate

import (
	"slices"

	"irls/internal/affine"
	"irls/internal/ir"
	"irls/internal/kir"
	"irls/internal/structured"
	"irls/lower/internal/fusion"
	"irls/lower/internal/schedule"
)

// A nest is a structured op: a box of points, and the map from it to each operand.
type nest struct {
	op     *ir.Op
	maps   []*affine.Map
	inputs int // the operands after these are outputs
}

func isStructured(op *ir.Op) bool {
	return op.Name == "linalg.generic" || op.Name == "linalg.map" || op.Name == "linalg.reduce" || isRandomFill(op) || namedBodyOf(op) != nil
}

func nestOf(op *ir.Op) nest {
	slot := "outputs"
	switch op.Name {
	case "linalg.map", "linalg.transpose", "linalg.broadcast":
		slot = "init"
	case "linalg.reduce":
		slot = "inits"
	}
	inputs, _ := op.OperandRange(slot)
	return nest{op, structured.IndexingMaps(op.Stmt), inputs}
}

func (n nest) hasRegion() bool { return hasBody(n.op) }

// axes returns the axis along each dimension of an output, as [fusion.Output] has them.
// It fails unless each element of the output belongs to points of its own.
func (n nest) axes(operand int) ([]int, bool) {
	var axes []int
	for i, e := range n.maps[operand].Results {
		switch {
		case e.Kind == affine.Dim && !slices.Contains(axes, int(e.Value)):
			axes = append(axes, int(e.Value))
		case e.Is(0) && n.op.Operands[operand].Type.Shape[i] == 1:
			axes = append(axes, -1)
		default:
			return nil, false
		}
	}
	return axes, true
}

// reduced marks the axes that no output has. It fails unless the outputs agree on them, and
// can be computed element by element.
func (n nest) reduced() ([]bool, bool) {
	var reduced []bool
	for operand := n.inputs; operand < len(n.maps); operand++ {
		axes, ok := n.axes(operand)
		own := make([]bool, n.maps[operand].Dims)
		for axis := range own {
			own[axis] = !slices.Contains(axes, axis)
		}
		if !ok || reduced != nil && !slices.Equal(own, reduced) {
			return nil, false
		}
		reduced = own
	}
	return reduced, n.inputs < len(n.maps)
}

// isView reports whether the op only moves the elements of its one input, or spreads a scalar.
func (n nest) isView(reduced []bool) bool {
	if n.inputs != 1 || len(n.maps) != 2 || slices.Contains(reduced, true) {
		return false
	}
	if isWindow(n.op.In(0)) {
		return false
	}
	if !n.hasRegion() {
		sameType := n.op.Operands[0].Type.ElemOrSelf() == n.op.Operands[1].Type.ElemOrSelf()
		return sameType && slices.Contains([]string{"linalg.fill", "linalg.copy", "linalg.broadcast", "linalg.transpose"}, n.op.Name)
	}
	block := n.op.Regions[0].Entry()
	ops := block.Ops()
	return len(ops) == 1 && len(ops[0].Uses) == 1 && len(block.Args()) > 0 && ops[0].In(0) == &block.Args()[0]
}

func structuredRule(op *ir.Op) rule {
	n := nestOf(op)
	reduced, regular := n.reduced()
	switch {
	case len(op.Results) == 0:
		return rule{(*frame).structuredOnMemRefs, wall, buffers}
	case !regular || slices.ContainsFunc(op.Operands, func(o ir.Operand) bool { return o.Type.IsMemRef() }):
		return rule{(*frame).structuredInPlace, wall, onHost}
	case n.isView(reduced):
		return rule{(*frame).structuredOnTensors, view, onHost}
	}
	return rule{(*frame).structuredOnTensors, staged, onHost}
}

// extents returns the size of each axis, and has the host check that the operands agree on it.
func (f *frame) extents(n nest, sizes *fusion.Sizes) []kir.Index {
	if len(n.maps) == 0 {
		refuse(n.op, "an op without operands cannot be exported")
	}
	extents, found := make([]kir.Index, n.maps[0].Dims), make([]bool, n.maps[0].Dims)
	for operand, m := range n.maps {
		if checkType(n.op, n.op.Operands[operand].Type); m.Symbols > 0 {
			refuse(n.op, "an indexing map with symbols cannot be exported")
		}
		for i, e := range m.Results {
			switch size := f.sizes(n.op.In(operand))[i]; {
			case e.Kind != affine.Dim:
			case found[e.Value]:
				f.sameSize(n.op, sizes, extents[e.Value], size)
			default:
				extents[e.Value], found[e.Value] = size, true
			}
		}
	}
	if axis := slices.Index(found, false); axis >= 0 {
		refuse(n.op, "no operand gives the extent of loop d%d", axis)
	}
	return extents
}

func (n nest) read(operand int, t *fusion.Tensor) fusion.Read {
	return fusion.Read{Tensor: t, At: func(point []kir.Index) []kir.Index { return applyMap(n.op, n.maps[operand], point) }}
}

// peak bounds the magnitude of what a map divides, over a box. It is zero if the map has no division.
func peak(m *affine.Map, extents []kir.Index) kir.Index {
	var dividends kir.Index
	var magnitude func(e *affine.Expr) kir.Index
	magnitude = func(e *affine.Expr) kir.Index {
		switch e.Kind {
		case affine.Constant:
			return kir.Fixed(max(e.Value, -e.Value))
		case affine.Dim:
			return extents[e.Value]
		case affine.Mul:
			return magnitude(e.LHS).Times(magnitude(e.RHS))
		}
		sum := magnitude(e.LHS).Plus(magnitude(e.RHS))
		if e.Kind != affine.Add {
			dividends = dividends.Plus(sum)
		}
		return sum
	}
	for _, e := range m.Results {
		magnitude(e)
	}
	return dividends
}

// needs reports whether the body reads an operand.
func (n nest) needs(operand int) bool {
	if !n.hasRegion() {
		return operand < n.inputs && (operand == 0 || !isPooling(n.op))
	}
	args := n.op.Regions[0].Entry().Args()
	return operand < len(args) && isUsed(&args[operand])
}

// stageOf returns the stage for a nest, given a tensor for each operand that is shaped and a
// result for each output. Its outputs have axes only if the nest is regular.
func (f *frame) stageOf(n nest, sizes *fusion.Sizes, operand func(i int) *fusion.Tensor, results []*fusion.Tensor) *fusion.Stage {
	stage := &fusion.Stage{Origin: f.origin(n.op), Extents: f.extents(n, sizes)}
	stage.Reduced, _ = n.reduced()
	scalars := make([]kir.Expr, len(n.maps)) // nil for what the stage reads
	for i := range n.inputs {
		switch v := n.op.In(i); {
		case !typeOf(v).IsShaped():
			scalars[i] = f.scalar(v)
		case n.needs(i):
			read := n.read(i, operand(i))
			read.Peak = peak(n.maps[i], stage.Extents)
			stage.Reads = append(stage.Reads, read)
		default:
			scalars[i] = kir.Const{Of: elemType(v)}
		}
	}
	for i, t := range results {
		output := fusion.Output{Tensor: t}
		if output.Axes, _ = n.axes(n.inputs + i); stage.Reduces() || n.needs(n.inputs+i) || !isRandomFill(n.op) && n.accumulates() {
			output.Init = operand(n.inputs + i)
		}
		stage.Outputs, t.Stage = append(stage.Outputs, output), stage
	}
	for _, m := range n.maps {
		applyMap(n.op, m, stage.Extents) // Refuses a bad divisor now.
	}
	switch {
	case n.hasRegion():
		f.giveRegion(n, stage, scalars)
	case isRandomFill(n.op):
		giveRandomBody(n.op, stage, scalars)
	default:
		giveNamedBody(n, stage, scalars)
	}
	stage.Contraction, stage.Steering = fusion.ContractionOf(stage, schedule.MatmulTuning.LeastExtent), steeringOf(n.op)
	return stage
}

func (f *frame) giveRegion(n nest, stage *fusion.Stage, scalars []kir.Expr) {
	var combining []combination
	if stage.Reduces() {
		combining, stage.Combiners = f.combinations(n.op, len(stage.Outputs))
	}
	for _, c := range combining {
		stage.Origin = stage.Origin.With(f.line(c.op))
	}
	bind := func(inner *frame, params []ir.Value, read []kir.Expr) {
		for i, arg := range withScalars(scalars, read)[:len(params)] {
			inner.values[&params[i]] = value{scalar: arg}
		}
	}
	f.regionBody(n.op, bind, combining).describe(stage)
}

func (f *frame) structuredOnTensors(op *ir.Op) {
	n := nestOf(op)
	var results []*fusion.Tensor
	for i := range op.Values {
		results = append(results, f.newTensor(op.Out(i), nameOf(op.Out(i)), f.sizes(op.In(n.inputs+i))))
	}
	stage := f.stageOf(n, &f.segment.sizes, func(i int) *fusion.Tensor { return f.tensor(op.In(i)) }, results)
	if n.isView(stage.Reduced) {
		stage.Kind = fusion.Free
	}
	if stage.Kind == fusion.Free && !typeOf(op.In(0)).IsShaped() {
		stage.Body = always(f.scalar(op.In(0)))
	}
	f.enqueue(op, stage)
}
