package translate

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/fusion"
	"irls/lower/internal/schedule"
)

// A selection is the slices of a tensor that a tensor of coordinates picks. The first axes of the
// picked tensor are those of the coordinates, less the last; the others run within a slice.
type selection struct {
	batch, whole []kir.Index // the sizes of those first axes, and of the tensor
	chosen       []int64     // the axes of the tensor that the coordinates are for
	keepsUnits   bool        // the picked tensor has a unit axis for each of those
}

func (f *frame) selectionOf(op *ir.Op, whole, picked *ir.Value, attr string) selection {
	coordinates := f.sizes(op.Input("indices"))
	s := selection{batch: coordinates[:len(coordinates)-1], whole: f.sizes(whole), chosen: op.Ints(attr)}
	s.keepsUnits = typeOf(picked).Rank() == len(s.batch)+len(s.whole)
	f.require(op, kir.Compare(kir.Eq, coordinates[len(s.batch)], kir.Fixed(int64(len(s.chosen)))))
	return s
}

func (s selection) pickedSizes() []kir.Index {
	sizes := slices.Clone(s.batch)
	for axis, size := range s.whole {
		if !slices.Contains(s.chosen, int64(axis)) {
			sizes = append(sizes, size)
		} else if s.keepsUnits {
			sizes = append(sizes, kir.Fixed(1))
		}
	}
	return sizes
}

// coordinate returns where the ith coordinate for a point of the picked tensor is kept.
func (s selection) coordinate(point []kir.Index, i int) []kir.Index {
	return append(slices.Clone(point[:len(s.batch)]), kir.Fixed(int64(i)))
}

// locate returns the point of the whole tensor for one of the picked, given its coordinates.
func (s selection) locate(scope *kir.Scope, origin kir.Origin, point []kir.Index, coordinates []kir.Expr) []kir.Index {
	at, rest := make([]kir.Index, len(s.whole)), point[len(s.batch):]
	for axis := range at {
		i := slices.Index(s.chosen, int64(axis))
		if i < 0 || s.keepsUnits {
			at[axis], rest = rest[0], rest[1:]
		}
		if i >= 0 {
			v := &kir.Var{Name: "position", Of: kir.I64}
			scope.Add(&kir.Let{Origin: origin, Var: v, Value: kir.Convert.To(kir.I64, coordinates[i])})
			at[axis] = v.Index()
		}
	}
	return at
}

func (f *frame) gather(op *ir.Op) {
	source, s := f.memory(op.In(0)), f.selectionOf(op, op.In(0), op.Out(0), "gather_dims")
	var reads []fusion.Read
	for i := range s.chosen {
		reads = append(reads, fusion.Read{Tensor: f.tensor(op.In(1)), At: func(point []kir.Index) []kir.Index { return s.coordinate(point, i) }})
	}
	stage := f.pointwise(op, fusion.Compute, s.pickedSizes(), reads...)
	stage.Gathers, stage.Cost = []*kir.View{source}, schedule.Tuning.SlowOpCost
	stage.Body = func(scope *kir.Scope, origin kir.Origin, point []kir.Index, args []kir.Expr) []kir.Expr {
		return []kir.Expr{source.At(s.locate(scope, origin, point, args))}
	}
}

// scatter copies the destination, and then has a thread store each element. MLIR demands that no two meet.
func (f *frame) scatter(op *ir.Op) {
	source, dest, indices := f.memory(op.In(0)), f.memory(op.In(1)), f.memory(op.In(2))
	s, v := f.selectionOf(op, op.In(1), op.In(0), "scatter_dims"), op.Out(0)
	f.sameShape(op, new(fusion.Sizes), s.pickedSizes(), source.Sizes)
	result := f.allocateFor(v, dest.Sizes)
	f.copyTensor(op, result.Buffer, dest)
	f.values[v] = value{tensor: inMemory(nameOf(v), result)}

	loop := schedule.Loop{Origin: f.origin(op), Name: f.op.Symbol() + "_" + nameOf(v)}
	for _, size := range source.Sizes {
		loop.Axes = append(loop.Axes, schedule.Axis{Step: kir.Fixed(1), Trips: size})
	}
	loop.Body = func(scope *kir.Scope, point []kir.Index) []kir.Expr {
		var coordinates []kir.Expr
		for i := range s.chosen {
			coordinates = append(coordinates, indices.At(s.coordinate(point, i)))
		}
		target := result.At(s.locate(scope, loop.Origin, point, coordinates))
		scope.Add(&kir.Assign{Origin: loop.Origin, To: target, Value: source.At(point)})
		return nil
	}
	if !kir.Product(source.Sizes).Is(0) {
		f.add(schedule.Parallel(loop)...)
	}
}
