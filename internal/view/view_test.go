package view_test

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"irls/internal/affine"
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/judge"
	"irls/internal/view"
	"irls/internal/workspace"
)

// generator draws small types and views. With dynamic set, some of their numbers are "?".
type generator struct {
	*rand.Rand
	dynamic bool
}

func (g generator) maybe(n int64) int64 {
	if g.dynamic && g.IntN(5) == 0 {
		return ir.Dynamic
	}
	return n
}

func (g generator) memref() *ir.Type {
	shape := make([]int64, g.IntN(5))
	for i := range shape {
		shape[i] = g.maybe(1 + g.Int64N(4))
	}
	if g.IntN(3) == 0 {
		return ir.MemRef(shape, ir.F32, nil, nil)
	}
	layout := ir.Strided{Strides: ir.CanonicalStrides(shape), Offset: g.maybe(g.Int64N(3))}
	for i := range shape {
		if g.IntN(3) == 0 {
			layout.Strides[i] = g.maybe(1 + g.Int64N(9))
		}
	}
	return ir.MemRef(shape, ir.F32, layout, nil)
}

func (g generator) slice(shape []int64) (s view.Slice, dropped view.Dims) {
	for dim, extent := range shape {
		extent = max(extent, 1)
		offset, step := g.Int64N(extent), 1+g.Int64N(2)
		size := g.maybe(1 + g.Int64N((extent-1-offset)/step+1))
		s.Offsets.Static, s.Sizes.Static, s.Steps.Static = append(s.Offsets.Static, g.maybe(offset)), append(s.Sizes.Static, size), append(s.Steps.Static, g.maybe(step))
		if size == 1 && g.IntN(2) == 0 {
			dropped |= 1 << dim
		}
	}
	return s, dropped
}

func (g generator) groups(rank int) (groups view.Groups) {
	for dim := range int64(rank) {
		if dim == 0 || g.IntN(2) == 0 {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], dim)
	}
	return groups
}

// slip returns t, or half of the time a type that differs in one number or in its spelling.
func (g generator) slip(t *ir.Type) *ir.Type {
	layout, _ := t.Strides()
	numbers := slices.Concat(t.Shape, layout.Strides, []int64{layout.Offset})
	switch g.IntN(8) {
	case 0:
		return t.WithLayout(nil)
	case 1:
		return t.WithLayout(ir.MapAttr{Map: layout.Map()})
	case 2, 3:
		numbers[g.IntN(len(numbers))] = g.maybe(1 + g.Int64N(4))
		return ir.MemRef(numbers[:t.Rank()], t.Elem, ir.Strided{Strides: numbers[t.Rank() : 2*t.Rank()], Offset: numbers[2*t.Rank()]}, nil)
	}
	return t
}

// indices lists those of each element of a static shape, in row-major order.
func indices(shape []int64) [][]int64 {
	all := [][]int64{nil}
	for _, size := range shape {
		var longer [][]int64
		for _, index := range all {
			for i := range size {
				longer = append(longer, append(slices.Clone(index), i))
			}
		}
		all = longer
	}
	return all
}

// addresses lists where t has the element at each index of a shape, once move has changed that index.
func addresses(t *ir.Type, shape []int64, move func([]int64) []int64) (all []int64) {
	layout, _ := t.Strides()
	for _, index := range indices(shape) {
		address := layout.Offset
		for dim, i := range move(index) {
			address += i * layout.Strides[dim]
		}
		all = append(all, address)
	}
	return all
}

func elements(t *ir.Type) []int64 { return addresses(t, t.Shape, slices.Clone) }

func TestInferredTypesFindTheRightElements(t *testing.T) {
	g := generator{Rand: rand.New(rand.NewPCG(5, 6))}
	for range 3000 {
		source := g.memref()
		same := func(what any, result *ir.Type, want []int64) {
			if have := elements(result); !slices.Equal(have, want) {
				t.Fatalf("%v of %s gives %s, whose elements are at %v and not at %v", what, source, result, have, want)
			}
		}

		s, dropped := g.slice(source.Shape)
		part := s.Infer(source, dropped)
		same(s, part, addresses(source, s.Sizes.Static, func(index []int64) []int64 {
			for dim := range index {
				index[dim] = s.Offsets.Static[dim] + index[dim]*s.Steps.Static[dim]
			}
			return index
		}))
		if found, ok := s.Dropped(source, part); !ok || found.Len() != dropped.Len() || s.Infer(source, found) != part {
			t.Fatalf("%v of %s as %s drops %b, not %b", s, source, part, found, dropped)
		}

		order := g.Perm(source.Rank())
		turned := view.Transpose(source, affine.Projection(len(order), order...))
		same(order, turned, addresses(source, turned.Shape, func(index []int64) []int64 {
			original := make([]int64, len(index))
			for i, dim := range order {
				original[dim] = index[i]
			}
			return original
		}))

		groups := g.groups(source.Rank())
		if merged, gap := groups.Collapse(source); gap == nil {
			same(groups, merged, elements(source))
			same(groups, groups.Expand(merged, source.Shape), elements(source))
		} else if source.IsContiguous() {
			t.Fatalf("%s is contiguous, but %s", source, gap.Message)
		}
		if other := g.slip(source); view.Castable(source, other) {
			same("a cast", other, elements(source))
		}
	}
}

func TestOfferedTypesPassTheirCheck(t *testing.T) {
	g := generator{rand.New(rand.NewPCG(7, 8)), true}
	for range 3000 {
		source := g.memref()
		s, dropped := g.slice(source.Shape)
		groups, permutation := g.groups(source.Rank()), affine.Projection(source.Rank(), g.Perm(source.Rank())...)
		for name, check := range map[string]func(*ir.Type) *view.Mismatch{
			"slice":     func(t *ir.Type) *view.Mismatch { return s.Check(source, t) },
			"collapse":  func(t *ir.Type) *view.Mismatch { return groups.CheckCollapse(source, t) },
			"transpose": func(t *ir.Type) *view.Mismatch { return view.CheckTranspose(source, permutation, t) },
		} {
			for _, wrong := range []*ir.Type{source, s.Infer(source, dropped).WithLayout(nil)} {
				if m := check(wrong); m != nil && m.Want != nil && check(m.Want) != nil {
					t.Fatalf("the %s of %s offers %s for %s, but then: %s", name, source, m.Want, wrong, check(m.Want).Message)
				}
			}
		}
	}
}

// op draws a view op, right or nearly so, and returns it with the type of its operand %m.
func (g generator) op() (text string, source *ir.Type) {
	source = g.memref()
	mixed := func(numbers []int64) string { return strings.ReplaceAll(ir.SizesString(numbers), "?", "%i") }
	groups := g.groups(source.Rank())
	listed := strings.ReplaceAll(fmt.Sprint(groups), " ", ", ")
	merged, gap := groups.Collapse(source)
	if gap != nil {
		merged, _ = groups.Collapse(source.WithLayout(nil))
	}
	switch g.IntN(6) {
	case 0:
		return fmt.Sprintf("memref.cast %%m : %s to %s", source, g.slip(g.slip(source))), source
	case 1:
		permutation := affine.Projection(source.Rank(), g.Perm(source.Rank())...)
		return fmt.Sprintf("memref.transpose %%m %s : %s to %s", permutation, source, g.slip(view.Transpose(source, permutation))), source
	case 2:
		return fmt.Sprintf("memref.collapse_shape %%m %s : %s into %s", listed, source, g.slip(merged)), source
	case 3:
		return fmt.Sprintf("memref.expand_shape %%m %s output_shape %s : %s into %s", listed, mixed(source.Shape), merged, g.slip(groups.Expand(merged, source.Shape))), merged
	}
	s, dropped := g.slice(source.Shape)
	return fmt.Sprintf("memref.subview %%m%s %s %s : %s to %s", mixed(s.Offsets.Static), mixed(s.Sizes.Static), mixed(s.Steps.Static), source, g.slip(s.Infer(source, dropped))), source
}

func TestMLIRJudgesRandomViewsAlike(t *testing.T) {
	g := generator{rand.New(rand.NewPCG(9, 10)), true}
	cases := make([]string, 1000) // two lines each
	for i := range cases {
		op, source := g.op()
		cases[i] = fmt.Sprintf("func.func @f(%%m: %s, %%i: index) { %%v = %s return }\n// -----\n", source, op)
	}
	command := exec.Command(judge.Path(t, "mlir-opt"), "--split-input-file")
	var complaints strings.Builder
	command.Stdin, command.Stderr = strings.NewReader(strings.Join(cases, "")), &complaints
	_ = command.Run() // It fails if any case does.
	rejected := map[int]bool{}
	for _, match := range regexp.MustCompile(`(?m)^<stdin>:(\d+):\d+: error`).FindAllStringSubmatch(complaints.String(), -1) {
		line, _ := strconv.Atoi(match[1])
		rejected[line/2] = true
	}
	for i, text := range cases {
		if found := workspace.Open(text).Diagnostics(); diag.HasErrors(found) != rejected[i] {
			t.Errorf("mlir-opt rejects: %t, but irls finds %v in\n%s", rejected[i], found, text)
		}
	}
}

func TestSliceFailuresAreDistinct(t *testing.T) {
	list := func(numbers ...int64) view.List { return view.List{Static: numbers} }
	s, layout := view.Slice{Offsets: list(0, 2), Sizes: list(1, 4), Steps: list(1, 1)}, ir.Strided{Strides: []int64{1}, Offset: 2}
	source, right := ir.MemRef([]int64{8, 8}, ir.F32, nil, nil), ir.MemRef([]int64{4}, ir.F32, layout, nil)
	for part, want := range map[*ir.Type]view.Failure{
		ir.MemRef([]int64{1, 1, 4}, ir.F32, nil, nil): view.WrongRank,
		ir.MemRef([]int64{5}, ir.F32, layout, nil):    view.WrongSize,
		right.WithElem(ir.I32):                        view.WrongElement,
		right.WithSpace(ir.String("far")):             view.WrongSpace,
		right.WithLayout(nil):                         view.WrongLayout,
	} {
		if m := s.Check(source, part); m == nil || m.Failure != want || want != view.WrongRank && m.Want != right {
			t.Errorf("%s: have %+v, want failure %d", part, m, want)
		}
	}
}

func TestViewsKnowTheirBuffersAndSlices(t *testing.T) {
	document := workspace.Open(`
func.func @f(%m: memref<8xf32>, %other: memref<8xf32>, %i: index, %j: index) {
  %zero = arith.constant 0 : index
  %head = memref.subview %m[0] [%i] [1] : memref<8xf32> to memref<?xf32>
  %again = memref.subview %m[%zero] [%i] [1] : memref<8xf32> to memref<?xf32, strided<[1], offset: ?>>
  %longer = memref.subview %m[0] [%j] [1] : memref<8xf32> to memref<?xf32>
  %elsewhere = memref.subview %other[0] [%i] [1] : memref<8xf32> to memref<?xf32>
  %odd = memref.subview %head[1] [2] [2] : memref<?xf32> to memref<2xf32, strided<[2], offset: 1>>
  %any = memref.cast %odd : memref<2xf32, strided<[2], offset: 1>> to memref<*xf32>
  %apart:2 = memref.distinct_objects %head, %elsewhere : memref<?xf32>, memref<?xf32>
  return
}
%ring = memref.cast %round : memref<8xf32> to memref<?xf32>
%round = memref.cast %ring : memref<?xf32> to memref<8xf32>
%tail = memref.cast %round : memref<8xf32> to memref<*xf32>
`)
	if found := document.Diagnostics(); len(found) > 0 {
		t.Fatal(found)
	}
	values := map[string]*ir.Value{}
	for op := range document.Programs()[0].Root().Walk() {
		for i := range op.Values {
			values[op.Out(i).Name()] = op.Out(i)
		}
	}
	for name, want := range map[string]string{"%m": "%m", "%any": "%m", "%apart#1": "%other", "%zero": "%zero"} {
		if have := view.Buffer(values[name]).Name(); have != want {
			t.Errorf("the buffer of %s is %s, want %s", name, have, want)
		}
	}
	if have := view.Buffer(values["%tail"]).Name(); have != "%ring" && have != "%round" {
		t.Errorf("a ring of views ends at %s", have)
	}
	for name, want := range map[string]bool{"%again": true, "%longer": false, "%elsewhere": false, "%any": false} {
		if view.SameSlice(values["%head"].Op, values[name].Op) != want {
			t.Errorf("%%head and %s are the same slice: want %t", name, want)
		}
	}
	for name, want := range map[string]bool{"%again": true, "%odd": false} {
		if s, _ := view.SliceOf(values[name].Op); s.HasZeroOffsets() != want || s.HasUnitSteps() != want {
			t.Errorf("%s has zero offsets and unit steps: want %t", name, want)
		}
	}
}

func TestWidens(t *testing.T) {
	exact := ir.MemRef([]int64{2, 3}, ir.F32, nil, nil)
	spelled := exact.WithLayout(ir.Strided{Strides: []int64{3, 1}})
	shifted := exact.WithLayout(ir.Strided{Strides: []int64{3, 1}, Offset: ir.Dynamic})
	for _, wider := range []*ir.Type{shifted, ir.MemRef([]int64{ir.Dynamic, ir.Dynamic}, ir.F32, nil, nil), ir.UnrankedMemRef(ir.F32, nil)} {
		if !view.Widens(spelled, wider) || view.Widens(wider, exact) {
			t.Errorf("%s should say strictly less than %s", wider, exact)
		}
	}
	if !view.Widens(exact, spelled) || !view.Widens(spelled, exact) {
		t.Errorf("%s and %s should say the same", exact, spelled)
	}
}
