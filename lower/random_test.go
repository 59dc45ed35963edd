package lower_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"irls/lower"
)

var randomPrograms = flag.Int("programs", 4, "how many programs of random fusions to run")

const functionsPerProgram = 10

func TestRandomFusions(t *testing.T) {
	for seed := range *randomPrograms {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			text := randomProgram(uint64(seed))
			defer func() {
				if t.Failed() {
					t.Log(text)
				}
			}()
			agreesWithMLIR(t, text, 1e-3)
			hoverAgreesWithExport(t, text, false)
		})
	}
}

// Lowering is quick beside compiling, so many more programs can at least be verified.
func TestRandomFusionsLowerToValidIR(t *testing.T) {
	t.Parallel()
	for seed := range uint64(25 * *randomPrograms) {
		if _, err := lower.Module(t.Context(), check(t, randomProgram(seed)), lower.Options{}); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
}

// A shape has a negative entry for each dynamic size.
type shape []int

func (s shape) String() string { return tensorType(s...) }

type tensor struct {
	name  string
	shape shape
}

// A fuser writes a function of random tensor ops.
type fuser struct {
	script
	*rand.Rand
	args, tensors []tensor
}

func randomProgram(seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 1))
	var functions strings.Builder
	var main script
	for i := range functionsPerProgram {
		f := &fuser{Rand: random}
		f.argument(f.randomShape())
		for range 3 + f.IntN(10) {
			f.step()
		}
		results := []tensor{f.tensors[len(f.tensors)-1], f.tensors[f.IntN(len(f.tensors))]}[:1+f.IntN(2)]
		params := spell(f.args, func(t tensor) string { return t.name + ": " + t.shape.String() })
		fmt.Fprintf(&functions, "func.func @f%d(%s) -> (%s) {\n%sreturn %s : %[3]s\n}\n", i, params, types(results), &f.script, names(results))

		inputs := spell(f.args, func(t tensor) string { return main.noise(t.shape...) })
		main.do("%%r%d:%d = call @f%[1]d(%[3]s) : (%s) -> (%s)", i, len(results), inputs, types(f.args), types(results))
		for n, result := range results {
			main.show(fmt.Sprintf("%%r%d#%d", i, n), 1, result.shape...)
		}
	}
	return functions.String() + main.asMain()
}

func spell[T any](items []T, word func(T) string) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = word(item)
	}
	return strings.Join(words, ", ")
}

func names(list []tensor) string { return spell(list, func(t tensor) string { return t.name }) }
func types(list []tensor) string {
	return spell(list, func(t tensor) string { return t.shape.String() })
}
func numbers(list []int) string { return spell(list, func(n int) string { return fmt.Sprint(n) }) }

func (f *fuser) randomSize() int {
	size := []int{1, 2, 3, 4, 6, 8, 12, 31, 33}[f.IntN(9)]
	if f.IntN(5) == 0 {
		return dynamic(size)
	}
	return size
}

func (f *fuser) randomShape() shape {
	s := make(shape, 1+f.IntN(3))
	for i := range s {
		s[i] = f.randomSize()
	}
	return s
}

func (f *fuser) argument(s shape) tensor {
	t := tensor{fmt.Sprintf("%%arg%d", len(f.args)), s}
	f.args, f.tensors = append(f.args, t), append(f.tensors, t)
	return t
}

func (f *fuser) add(s shape, format string, args ...any) tensor {
	t := tensor{f.def(format, args...), s}
	f.tensors = append(f.tensors, t)
	return t
}

// like returns some tensor of a shape.
func (f *fuser) like(s shape) tensor {
	for _, i := range f.Perm(len(f.tensors)) {
		if slices.Equal(f.tensors[i].shape, s) && f.IntN(4) > 0 {
			return f.tensors[i]
		}
	}
	return f.argument(s)
}

// empty returns a destination. Its dynamic sizes are unrelated to any other, as far as irls can see.
func (f *fuser) empty(s shape) string {
	var sizes []string
	for axis, size := range s {
		if size < 0 {
			sizes = append(sizes, f.def("tensor.dim %s, %s : %s", f.like(s).name, f.index(axis), s))
		}
	}
	return f.def("tensor.empty(%s) : %s", strings.Join(sizes, ", "), s)
}

func (f *fuser) step() {
	x := f.tensors[len(f.tensors)-1]
	if f.IntN(4) == 0 {
		x = f.tensors[f.IntN(len(f.tensors))]
	}
	steps := []func(tensor){f.unary, f.binary, f.binary, f.broadcast}
	if len(x.shape) > 0 {
		steps = append(steps, f.reduceAny, f.normalize, f.normalize, f.transpose)
	}
	if len(x.shape) > 0 && slices.Min(x.shape) > 0 {
		steps = append(steps, f.reshape, f.reshape, f.slice, f.pad, f.concat, f.insert)
	}
	steps[f.IntN(len(steps))](x)
}

func (f *fuser) unary(x tensor) {
	f.add(x.shape, "%s %s : %s", []string{"math.tanh", "arith.negf", "math.absf"}[f.IntN(3)], x.name, x.shape)
}

func (f *fuser) binary(x tensor) { f.combine(x, f.like(x.shape)) }

func (f *fuser) combine(x, y tensor) {
	op := []string{"add", "sub", "max"}[f.IntN(3)]
	f.add(x.shape, "linalg.%s ins(%s, %s : %s, %[4]s) outs(%s : %[4]s) -> %[4]s", op, x.name, y.name, x.shape, f.empty(x.shape))
}

func (f *fuser) broadcast(x tensor) {
	if len(x.shape) < 3 {
		axis := f.IntN(len(x.shape) + 1)
		f.spread(x, slices.Insert(slices.Clone(x.shape), axis, f.randomSize()), []int{axis})
	}
}

func (f *fuser) spread(x tensor, to shape, axes []int) tensor {
	return f.add(to, "linalg.broadcast ins(%s : %s) outs(%s : %s) dimensions = [%s]", x.name, x.shape, f.empty(to), to, numbers(axes))
}

// reduce folds away some axes, most often the last.
func (f *fuser) reduce(x tensor) (tensor, []int) {
	var axes []int
	var kept shape
	for axis, size := range x.shape {
		if last := axis == len(x.shape)-1; f.IntN(4) == 0 || last && (axes == nil || f.IntN(2) == 0) {
			axes = append(axes, axis)
		} else {
			kept = append(kept, size)
		}
	}
	op := []string{"addf", "maximumf", "minnumf"}[f.IntN(3)]
	init := f.like(kept).name
	if f.IntN(3) > 0 {
		init = f.def("linalg.fill ins(%s : f32) outs(%s : %s) -> %[3]s", f.def("arith.constant %d.0 : f32", f.IntN(2)), f.empty(kept), kept)
	}
	return f.add(kept, "linalg.reduce { arith.%s } ins(%s : %s) outs(%s : %s) dimensions = [%s]", op, x.name, x.shape, init, kept, numbers(axes)), axes
}

func (f *fuser) reduceAny(x tensor) { f.reduce(x) }

func (f *fuser) normalize(x tensor) {
	total, axes := f.reduce(x)
	f.combine(x, f.spread(f.add(total.shape, "math.tanh %s : %s", total.name, total.shape), x.shape, axes))
}

func (f *fuser) transpose(x tensor) {
	order := f.Perm(len(x.shape))
	to := make(shape, len(order))
	for i, axis := range order {
		to[i] = x.shape[axis]
	}
	f.add(to, "linalg.transpose ins(%s : %s) outs(%s : %s) permutation = [%s]", x.name, x.shape, f.empty(to), to, numbers(order))
}

// reshape flattens a tensor, and splits it again in another place.
func (f *fuser) reshape(x tensor) {
	count, axes := 1, []int(nil)
	for axis, size := range x.shape {
		count, axes = count*size, append(axes, axis)
	}
	if len(axes) > 1 {
		x = f.add(shape{count}, "tensor.collapse_shape %s [[%s]] : %s into %s", x.name, numbers(axes), x.shape, shape{count})
	}
	inner := 1 + f.IntN(min(count, 40))
	for count%inner != 0 {
		inner--
	}
	to := shape{count / inner, inner}
	f.add(to, "tensor.expand_shape %s [[0, 1]] output_shape [%s] : %s into %s", x.name, numbers(to), x.shape, to)
}

// box returns the text of a random strided box inside a shape, and its sizes.
func (f *fuser) box(s shape) (string, shape) {
	var offsets, steps []int
	var sizes shape
	for _, size := range s {
		offset, step := f.IntN(size)*f.IntN(2), 1+f.IntN(4)/3
		offsets, steps = append(offsets, offset), append(steps, step)
		most := (size - offset + step - 1) / step
		sizes = append(sizes, most-f.IntN(most)*f.IntN(2))
	}
	return fmt.Sprintf("[%s] [%s] [%s]", numbers(offsets), numbers(sizes), numbers(steps)), sizes
}

func (f *fuser) slice(x tensor) {
	box, sizes := f.box(x.shape)
	f.add(sizes, "tensor.extract_slice %s%s : %s to %s", x.name, box, x.shape, sizes)
}

func (f *fuser) insert(x tensor) {
	box, sizes := f.box(x.shape)
	f.add(x.shape, "tensor.insert_slice %s into %s%s : %s into %s", f.like(sizes).name, x.name, box, sizes, x.shape)
}

func (f *fuser) pad(x tensor) {
	var low, high, axes []int
	var to shape
	for axis, size := range x.shape {
		low, high, axes = append(low, f.IntN(3)), append(high, f.IntN(2)), append(axes, axis)
		to = append(to, low[axis]+size+high[axis])
	}
	params := spell(axes, func(axis int) string { return fmt.Sprintf("%%i%d: index", axis) })
	f.add(to, "tensor.pad %s low[%s] high[%s] {\n^bb0(%s):\ntensor.yield %s : f32\n} : %s to %s",
		x.name, numbers(low), numbers(high), params, f.def("arith.constant 0.5 : f32"), x.shape, to)
}

func (f *fuser) concat(x tensor) {
	axis, y, to := f.IntN(len(x.shape)), f.like(x.shape), slices.Clone(x.shape)
	to[axis] *= 2
	f.add(to, "tensor.concat dim(%d) %s, %s : (%s, %[4]s) -> %s", axis, x.name, y.name, x.shape, to)
}
