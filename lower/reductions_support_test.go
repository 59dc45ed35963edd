package lower_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// A reducer is a function that reduces some axes of a tensor. A negative size is dynamic.
type reducer struct {
	script
	kind  string // sum, softmax, variance, normalize or argmax
	shape []int
	axes  []int
	block int // what irls.block asks for, unless it is zero
}

func (r *reducer) kept(shape []int) (sizes []int) {
	for axis, size := range shape {
		if !slices.Contains(r.axes, axis) {
			sizes = append(sizes, size)
		}
	}
	return sizes
}

func (r *reducer) dimensions() string {
	return "dimensions = " + strings.ReplaceAll(fmt.Sprint(r.axes), " ", ", ")
}

// resultShapes returns those of the function's results, given that of its operand.
func (r *reducer) resultShapes(shape []int) [][]int {
	kept := r.kept(shape)
	return map[string][][]int{
		"sum": {kept}, "softmax": {shape}, "variance": {kept, kept}, "normalize": {shape, kept}, "argmax": {kept, kept},
	}[r.kind]
}

func (r *reducer) signature() string {
	var results []string
	for _, shape := range r.resultShapes(r.shape) {
		results = append(results, tensorType(shape...))
	}
	return strings.Join(results, ", ")
}

// function takes the operand, and a tensor of the reduced shape that sums and maxima start from.
func (r *reducer) function(name string) string {
	full, part := tensorType(r.shape...), tensorType(r.kept(r.shape)...)
	var results []string
	switch r.kind {
	case "sum":
		results = append(results, r.sum("%x", "%start"))
	case "softmax":
		results = append(results, r.def("linalg.softmax %s dimension(%d) ins(%%x : %s) outs(%%x : %[3]s) -> %[3]s", r.steering(), r.axes[0], full))
	case "argmax":
		results = r.argmax()
	default:
		mean := r.average("%x")
		centered := r.def("arith.subf %%x, %s : %s", r.spread(mean), full)
		variance := r.average(r.def("arith.mulf %s, %[1]s : %s", centered, full))
		if results = []string{mean, variance}; r.kind == "normalize" {
			scale := r.def("math.rsqrt %s : %s", r.def("arith.addf %s, %s : %s", variance, r.filled(r.def("arith.constant 0.5 : f32")), part), part)
			results[0] = r.def("arith.mulf %s, %s : %s", centered, r.spread(scale), full)
		}
	}
	return fmt.Sprintf("func.func @%s(%%x: %s, %%start: %s) -> (%s) {\n%sreturn %s : %[4]s\n}\n",
		name, full, part, r.signature(), r.String(), strings.Join(results, ", "))
}

func (r *reducer) sum(x, start string) string {
	return r.def("linalg.reduce { arith.addf } ins(%s : %s) outs(%s : %s) %s %s",
		x, tensorType(r.shape...), start, tensorType(r.kept(r.shape)...), r.dimensions(), r.steering())
}

func (r *reducer) steering() string {
	if r.block == 0 {
		return ""
	}
	return fmt.Sprintf("{irls.block = %d}", r.block)
}

func (r *reducer) filled(value string) string {
	return r.def("linalg.fill ins(%s : f32) outs(%%start : %s) -> %[2]s", value, tensorType(r.kept(r.shape)...))
}

func (r *reducer) spread(x string) string {
	return r.def("linalg.broadcast ins(%s : %s) outs(%%x : %s) %s", x, tensorType(r.kept(r.shape)...), tensorType(r.shape...), r.dimensions())
}

func (r *reducer) average(x string) string {
	length := r.index(1)
	for _, axis := range r.axes {
		length = r.def("arith.muli %s, %s : index", length, r.def("tensor.dim %%x, %s : %s", r.index(axis), tensorType(r.shape...)))
	}
	count := r.def("arith.sitofp %s : i64 to f32", r.def("arith.index_cast %s : index to i64", length))
	sum := r.sum(x, r.filled(r.def("arith.constant 0.0 : f32")))
	return r.def("arith.divf %s, %s : %s", sum, r.filled(count), tensorType(r.kept(r.shape)...))
}

// argmax returns the maxima, and their indices as floats.
func (r *reducer) argmax() []string {
	var all, kept, iterators []string
	for axis := range r.shape {
		if all, iterators = append(all, fmt.Sprint("d", axis)), append(iterators, `"reduction"`); axis != r.axes[0] {
			kept, iterators[axis] = append(kept, all[axis]), `"parallel"`
		}
	}
	floats := tensorType(r.kept(r.shape)...)
	integers := strings.Replace(floats, "f32", "i64", 1)
	none := r.def("arith.fptosi %s : %s to %s", r.filled(r.def("arith.constant -1.0 : f32")), floats, integers)
	r.do(`%%best, %%where = linalg.generic {indexing_maps = [affine_map<(%[1]s) -> (%[1]s)>, affine_map<(%[1]s) -> (%[2]s)>, affine_map<(%[1]s) -> (%[2]s)>],
	  iterator_types = [%[3]s]} ins(%%x : %[4]s) outs(%%start, %[5]s : %[6]s, %[7]s) {
	^bb0(%%in: f32, %%most: f32, %%at: i64):
	  %%i = linalg.index %[8]d : index
	  %%here = arith.index_cast %%i : index to i64
	  %%wins = arith.cmpf ogt, %%in, %%most : f32
	  %%value = arith.select %%wins, %%in, %%most : f32
	  %%index = arith.select %%wins, %%here, %%at : i64
	  linalg.yield %%value, %%index : f32, i64
	} -> (%[6]s, %[7]s)`,
		strings.Join(all, ", "), strings.Join(kept, ", "), strings.Join(iterators, ", "), tensorType(r.shape...), none, floats, integers, r.axes[0])
	return []string{"%best", r.def("arith.sitofp %%where : %s to %s", integers, floats)}
}

// reductionSupport makes operands, and prints a digest of a result in which every element counts.
// The operands are multiples of 1/128 in [-1, 1], so that sums are exact and maxima are tied.
const reductionSupport = `
func.func private @hashed(%i: index, %seed: index) -> f32 {
  %odd = arith.constant 2654435761 : index
  %shift = arith.constant 11 : index
  %values = arith.constant 257 : index
  %step = arith.constant 0.0078125 : f32
  %one = arith.constant 1.0 : f32
  %0 = arith.addi %i, %seed : index
  %1 = arith.muli %0, %0 : index
  %2 = arith.muli %1, %odd : index
  %3 = arith.shrui %2, %shift : index
  %4 = arith.remui %3, %values : index
  %5 = arith.index_cast %4 : index to i32
  %6 = arith.sitofp %5 : i32 to f32
  %7 = arith.mulf %6, %step : f32
  %8 = arith.subf %7, %one : f32
  return %8 : f32
}
func.func private @digest(%x: tensor<?xf32>, %scale: f64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f64
  %count = tensor.dim %x, %c0 : tensor<?xf32>
  %sums:2 = scf.for %i = %c0 to %count step %c1 iter_args(%signed = %zero, %plain = %zero) -> (f64, f64) {
    %element = tensor.extract %x[%i] : tensor<?xf32>
    %weight = func.call @hashed(%i, %c1) : (index, index) -> f32
    %0 = arith.extf %element : f32 to f64
    %1 = arith.extf %weight : f32 to f64
    %2 = arith.mulf %0, %scale : f64
    %3 = math.fma %1, %2, %signed : f64
    %4 = math.absf %2 : f64
    %5 = arith.addf %4, %plain : f64
    scf.yield %3, %5 : f64, f64
  }
  vector.print %sums#0 : f64
  vector.print %sums#1 : f64
  return
}
`

func product(sizes []int) int {
	n := 1
	for _, size := range sizes {
		n *= size
	}
	return n
}

// operand defines a tensor of some sizes, whose type has the given shape.
func (s *script) operand(sizes, shape []int) string {
	var extents, params []string
	body := script{values: s.values + 100}
	position := body.index(0)
	for axis, size := range sizes {
		if params = append(params, fmt.Sprintf("%%i%d: index", axis)); shape[axis] < 0 {
			extents = append(extents, s.index(size))
		}
		position = body.def("arith.addi %s, %%i%d : index", body.def("arith.muli %s, %s : index", position, body.index(size)), axis)
	}
	value := body.def("func.call @hashed(%s, %s) : (index, index) -> f32", position, body.index(1000*s.values))
	s.values = body.values
	if len(sizes) == 0 {
		s.WriteString(body.String())
		return s.def("tensor.from_elements %s : tensor<f32>", value)
	}
	return s.def("tensor.generate %s {\n^bb0(%s):\n%stensor.yield %s : f32\n} : %s",
		strings.Join(extents, ", "), strings.Join(params, ", "), &body, value, tensorType(shape...))
}

func oneGroup(rank int) string { return "[[" + "0, 1, 2, 3"[:3*rank-2] + "]]" }

func (s *script) digest(x string, scale float64, shape []int) {
	if len(shape) == 0 {
		s.show(x, scale)
		return
	}
	open := tensorType(slices.Repeat([]int{-1}, len(shape))...)
	if x = s.def("tensor.cast %s : %s to %s", x, tensorType(shape...), open); len(shape) > 1 {
		x = s.def("tensor.collapse_shape %s %s : %s into tensor<?xf32>", x, oneGroup(len(shape)), open)
	}
	s.do("call @digest(%s, %s) : (tensor<?xf32>, f64) -> ()", x, s.def("arith.constant %f : f64", scale))
}

// callReducer calls a reducer's function on an operand of some sizes, and prints digests of its results.
func (s *script) callReducer(name string, r *reducer, sizes []int) {
	x, start := s.operand(sizes, r.shape), s.operand(r.kept(sizes), r.kept(r.shape))
	shapes := r.resultShapes(r.shape)
	s.values++
	results := fmt.Sprintf("%%v%d", s.values)
	s.do("%s:%d = call @%s(%s, %s) : (%s, %s) -> (%s)", results, len(shapes), name, x, start, tensorType(r.shape...), tensorType(r.kept(r.shape)...), r.signature())
	scale := map[string]float64{"softmax": 1 + math.Sqrt(float64(sizes[r.axes[0]])), "normalize": 1.0 / 16}[r.kind]
	for i, shape := range shapes {
		s.digest(fmt.Sprint(results, "#", i), cmp.Or(scale, 1), shape)
	}
}
