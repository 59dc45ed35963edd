package lower_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"irls/internal/judge"
	"irls/internal/kir"
	"irls/lower"
)

var matmulPrograms = flag.Int("matmuls", 2, "how many programs of random matmuls to check")

// A contraction is a test's product. Each letter is an axis, in the manner of einsum.
type contraction struct {
	axes       [3]string // of the two factors and the result
	types      [3]string
	extents    map[rune]int
	dynamic    string // the axes whose extents the types do not state
	attributes string
	skew       int  // the first factor is a slice, this far into wider rows
	epilogue   bool // two pointwise ops follow
}

func matmul(layout, factor, sum string, m, n, k int) contraction {
	axes := strings.Fields(layout)
	return contraction{axes: [3]string(axes), types: [3]string{factor, factor, sum}, extents: map[rune]int{'m': m, 'n': n, 'k': k}}
}

func (c contraction) shape(operand int, skewed bool) []int {
	var shape []int
	for _, axis := range c.axes[operand] {
		shape = append(shape, c.extents[axis])
	}
	if skewed && operand == 0 {
		shape[len(shape)-1] += c.skew
	}
	return shape
}

func shapedType(shape []int, elem string) string {
	return strings.Replace(tensorType(shape...), "f32", elem, 1)
}

// typeOf returns the type of an operand, as the function declares it if skewed is set.
func (c contraction) typeOf(operand int, skewed bool) string {
	shape := c.shape(operand, skewed)
	for i, axis := range c.axes[operand] {
		if strings.ContainsRune(c.dynamic, axis) {
			shape[i] = -1
		}
	}
	return shapedType(shape, c.types[operand])
}

func commas(axes string) string { return strings.Join(strings.Split(axes, ""), ", ") }

func (c contraction) function(name string) string {
	var s script
	left, result := "%a", c.typeOf(2, false)
	if c.skew > 0 {
		var sizes []string
		for i, size := range c.shape(0, false) {
			if sizes = append(sizes, fmt.Sprint(size)); strings.Contains(c.dynamic, c.axes[0][i:i+1]) {
				sizes[i] = s.index(size)
			}
		}
		outer := len(sizes) - 1
		left = s.def("tensor.extract_slice %%a[%s%d] [%s] [%s1] : %s to %s", strings.Repeat("0, ", outer), c.skew, strings.Join(sizes, ", "),
			strings.Repeat("1, ", outer), c.typeOf(0, true), c.typeOf(0, false))
	}
	all := []rune(strings.Join(c.axes[:], ""))
	slices.Sort(all)
	var maps []string
	for _, axes := range c.axes {
		maps = append(maps, fmt.Sprintf("affine_map<(%s) -> (%s)>", commas(string(slices.Compact(slices.Clone(all)))), commas(axes)))
	}
	value := s.def("linalg.contract indexing_maps = [%s] {%s} ins(%s, %%b : %s, %s) outs(%%c : %s) -> %[6]s",
		strings.Join(maps, ", "), c.attributes, left, c.typeOf(0, false), c.typeOf(1, false), result)
	if c.epilogue {
		value = s.def("linalg.max ins(%s, %%c : %s, %[2]s) outs(%%c : %[2]s) -> %[2]s", value, result)
		value = s.def("linalg.sub ins(%s, %%c : %s, %[2]s) outs(%%c : %[2]s) -> %[2]s", value, result)
	}
	return fmt.Sprintf("func.func @%s(%%a: %s, %%b: %s, %%c: %s) -> %[4]s {\n%sreturn %s : %[4]s\n}\n", name, c.typeOf(0, true), c.typeOf(1, false), result, &s, value)
}

// numbersAndDigest gives functions that make numbers from -1 to 1 and print a weighted sum, for the type T.
// Every type holds those numbers' sums of products exactly.
const numbersAndDigest = `
func.func private @numbers_T(%n: index, %seed: index) -> tensor<?xT> {
  %t = tensor.generate %n {
  ^bb0(%i: index):
    %x = affine.apply affine_map<(i)[s] -> (((i + s) * 7919) mod 10007)>(%i)[%seed]
    %square = arith.muli %x, %x : index
    %y = affine.apply affine_map<(x) -> ((x mod 1009) mod 3 - 1)>(%square)
    %wide = arith.index_cast %y : index to i64
    %value = NARROW %wide : i64 to T
    tensor.yield %value : T
  } : tensor<?xT>
  return %t : tensor<?xT>
}
func.func private @digest_T(%t: tensor<?xT>) {
  %zero = arith.constant dense<0> : tensor<i64>
  %sum = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%t : tensor<?xT>) outs(%zero : tensor<i64>) {
  ^bb0(%x: T, %total: i64):
    %i = linalg.index 0 : index
    %place = affine.apply affine_map<(i) -> (i mod 1021 + 1)>(%i)
    %weight = arith.index_cast %place : index to i64
    %wide = WIDEN %x : T to i64
    %term = arith.muli %wide, %weight : i64
    %next = arith.addi %total, %term : i64
    linalg.yield %next : i64
  } -> tensor<i64>
  %digest = tensor.extract %sum[] : tensor<i64>
  vector.print %digest : i64
  return
}
`

// A matmulProgram calls functions on made-up tensors, and prints a digest of each result.
type matmulProgram struct {
	script
	functions string
	types     []string
}

func (p *matmulProgram) uses(elem string) {
	if slices.Contains(p.types, elem) {
		return
	}
	narrow, widen := "arith.sitofp", "arith.fptosi"
	if elem[0] == 'i' {
		narrow, widen = "arith.trunci", "arith.extsi"
	}
	p.types = append(p.types, elem)
	p.functions += strings.NewReplacer("T", elem, "NARROW", narrow, "WIDEN", widen).Replace(numbersAndDigest)
}

func allAxes(shape []int) (grouping, sizes string, count int) {
	count = 1
	var axes, spelled []string
	for i, size := range shape {
		axes, spelled, count = append(axes, fmt.Sprint(i)), append(spelled, fmt.Sprint(size)), count*size
	}
	return "[[" + strings.Join(axes, ", ") + "]]", strings.Join(spelled, ", "), count
}

func (p *matmulProgram) numbers(shape []int, elem, as string) string {
	p.uses(elem)
	grouping, sizes, count := allAxes(shape)
	flat, whole := shapedType([]int{count}, elem), shapedType(shape, elem)
	t := p.def("func.call @numbers_%s(%s, %s) : (index, index) -> tensor<?x%[1]s>", elem, p.index(count), p.index(p.values))
	t = p.def("tensor.cast %s : tensor<?x%s> to %s", t, elem, flat)
	t = p.def("tensor.expand_shape %s %s output_shape [%s] : %s into %s", t, grouping, sizes, flat, whole)
	return p.def("tensor.cast %s : %s to %s", t, whole, as)
}

func (p *matmulProgram) digest(t, is string, shape []int, elem string) {
	p.uses(elem)
	grouping, _, count := allAxes(shape)
	flat, whole := shapedType([]int{count}, elem), shapedType(shape, elem)
	t = p.def("tensor.collapse_shape %s %s : %s into %s", p.def("tensor.cast %s : %s to %s", t, is, whole), grouping, whole, flat)
	p.do("func.call @digest_%s(%s) : (tensor<?x%[1]s>) -> ()", elem, p.def("tensor.cast %s : %s to tensor<?x%s>", t, flat, elem))
}

func (p *matmulProgram) add(c contraction) {
	name := fmt.Sprint("product", p.values)
	p.functions += c.function(name)
	var args, types []string
	for i, elem := range c.types {
		types = append(types, c.typeOf(i, true))
		args = append(args, p.numbers(c.shape(i, true), elem, types[i]))
	}
	result := p.def("func.call @%s(%s) : (%s) -> %s", name, strings.Join(args, ", "), strings.Join(types, ", "), types[2])
	p.digest(result, types[2], c.shape(2, false), c.types[2])
}

func (p *matmulProgram) check(t *testing.T, arch string) {
	t.Helper()
	text := p.functions + p.asMain()
	prints(t, export(t, text, lower.Options{Arch: arch}), judge.Reference(t, text), 0)
}

func anyOf[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func randomContraction(r *rand.Rand) contraction {
	layout := anyOf(r, "mk kn mn", "mk nk mn", "km kn mn", "km nk mn", "mk kn nm", "bmk bkn bmn", "bmk nk bmn", "mbk bnk mbn", "mckx nckz mnxz", "mck ckn mn")
	types := anyOf(r, "f16 f16 f32", "f16 f16 f16", "bf16 bf16 f32", "i8 i8 i32", "i8 i8 i32", "f32 f32 f32", "f32 f32 f32", "f64 f64 f64", "f16 f32 f32", "i16 i8 i16")
	c := contraction{axes: [3]string(strings.Fields(layout)), types: [3]string(strings.Fields(types)), extents: map[rune]int{}, epilogue: r.IntN(2) == 0}
	extents := anyOf(r, []int{16, 48, 64, 80, 128, 144}, []int{16, 64, 80, 96}, []int{17, 18, 20, 24, 31, 33, 63, 64, 65, 100})
	for _, axis := range "mnkbcxz" {
		if c.extents[axis] = anyOf(r, extents...); !strings.ContainsRune("mnk", axis) {
			c.extents[axis] = anyOf(r, 2, 3, 4)
		} else if len(layout) > 12 {
			c.extents[axis] = c.extents[axis]%16 + 16
		}
		if r.IntN(4) == 0 {
			c.dynamic += string(axis)
		}
	}
	c.skew = anyOf(r, 0, 0, 0, 1, 4, 16)
	if c.types[0] == "i8" && r.IntN(3) == 0 {
		c.attributes = "cast = #linalg.type_fn<cast_unsigned>"
	} else if c.types[0] != "f64" && r.IntN(3) == 0 {
		c.attributes = "irls.tile = array<i64: 128, 128, 32>"
		if c.types[0] != c.types[1] || c.types[0] == "f32" || c.types[0] == "bf16" {
			c.attributes = "irls.tile = array<i64: 128, 128, 8>"
		}
		if c.types[0] == "bf16" { // Whether it has tensor cores depends on the target.
			c.attributes = "irls.tile = array<i64: 32, 64, 16>"
		}
	}
	return c
}

func TestRandomMatmulsAgreeWithMLIR(t *testing.T) {
	for seed := range *matmulPrograms {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			var p matmulProgram
			r := rand.New(rand.NewPCG(uint64(seed), 0))
			for range 8 {
				p.add(randomContraction(r))
			}
			p.check(t, []string{"sm_90", "sm_75", "sm_86"}[seed%3])
		})
	}
}

func (c contraction) with(edit func(*contraction)) contraction {
	edit(&c)
	return c
}

func (c contraction) steered(attributes string) contraction {
	return c.with(func(c *contraction) { c.attributes = attributes })
}

func (c contraction) open() contraction { return c.with(func(c *contraction) { c.dynamic = "mnk" }) }

func TestMatmulCorners(t *testing.T) {
	t.Parallel()
	var p matmulProgram
	for _, c := range []contraction{
		matmul("mk kn mn", "f16", "f32", 24, 24, 0).open(),
		matmul("mk kn mn", "f32", "f32", 5, 3, 0).open(),
		matmul("mk kn mn", "f32", "f32", 0, 8, 8).open(),
		matmul("mk kn mn", "i8", "i32", 1, 1, 1).open(),
		matmul("mk kn mn", "f16", "f32", 16*11+3, 16*3, 16*9).steered("irls.tile = array<i64: 16, 16, 16>, irls.stages = 7"), // two bands, the second short
		matmul("km nk mn", "f16", "f16", 264, 72, 136).steered("irls.tile = array<i64: 256, 64, 64>, irls.stages = 2, irls.block = 256"),
		matmul("km kn mn", "i8", "i32", 144, 160, 208).steered("irls.tile = array<i64: 128, 128, 64>"),
		matmul("mk kn mn", "f16", "f32", 64, 64, 64).steered("irls.vector = 2, irls.block = 64"),
		matmul("mk kn mn", "f32", "f32", 70, 68, 45).steered("irls.stages = 3"),
		matmul("mk nk mn", "f16", "f32", 16, 72, 2056), // These two split K.
		matmul("mk kn mn", "f32", "f32", 17, 16, 2049),
	} {
		p.add(c)
	}
	p.check(t, "sm_90")
}

func firstKernel(t *testing.T, c contraction, arch string) *kir.Kernel {
	t.Helper()
	return lowered(t, c.function("f"), lower.Options{Arch: arch}).Funcs[0].Body.Kernels()[0]
}

func TestMatmulDeclinesWhatCannotBe(t *testing.T) {
	half, odd := matmul("mk kn mn", "f16", "f32", 512, 512, 512), matmul("mk kn mn", "f16", "f32", 512, 512, 511)
	for reason, c := range map[string]contraction{
		"a power of two":         half.steered("irls.block = 96"),
		"at least 16 of K":       half.steered("irls.tile = array<i64: 64, 64, 8>"),
		"registers for its sums": half.steered("irls.tile = array<i64: 256, 256, 32>"),
		"of shared memory":       half.steered("irls.tile = array<i64: 128, 128, 64>, irls.stages = 8"),
		"pass through registers": odd.steered("irls.stages = 3"),
		"at most 8 of":           half.steered("irls.vector = 16"),
	} {
		if _, err := lower.Module(t.Context(), check(t, c.function("f")), lower.Options{}); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%s: got %v, want a refusal with %q", c.attributes, err, reason)
		}
	}
}

func TestHugeMatmulsUseWideOffsets(t *testing.T) {
	for _, k := range lowered(t, matmul("mk kn mn", "f16", "f32", 1<<16, 64, 1<<16).function("f"), lower.Options{}).Funcs[0].Body.Kernels() {
		if len(k.Variants) != 1 || k.Variants[0].Offset != kir.I64 {
			t.Errorf("%s has the variants %v", k.Name, k.Variants)
		}
	}
}
