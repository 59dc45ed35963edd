package lower_test

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"irls/internal/judge"
	"irls/lower"
)

var (
	threadInts   = []string{"i1", "i8", "i16", "i32", "i64", "index"}
	threadFloats = []string{"f16", "bf16", "f32", "f64"}
)

func widthOf(t string) int {
	if bits, err := strconv.Atoi(strings.TrimLeft(t, "ibf")); err == nil {
		return bits
	}
	return 64
}

// A threadTable is a program whose threads each fill a column of i64, beside what Go expects there.
type threadTable struct {
	script
	block [3]int
	want  []int64
}

func (s *threadTable) threads() int { return s.block[0] * s.block[1] * s.block[2] }

// launch adds a kernel of one block, in which %rank is the thread's number. A hidden size is no constant to irls.
func (s *threadTable) launch(block [3]int, hidden bool, body func()) {
	s.block = block
	x := s.index(block[0])
	if hidden {
		x = s.def("func.call @hide(%s) : (index) -> index", x)
	}
	s.do("gpu.launch blocks(%%bx, %%by, %%bz) in (%%gx = %[1]s, %%gy = %[1]s, %%gz = %[1]s) threads(%%tx, %%ty, %%tz) in (%%sx = %s, %%sy = %s, %%sz = %s) {",
		s.index(1), x, s.index(block[1]), s.index(block[2]))
	s.do("%%rank = affine.apply affine_map<(x, y, z) -> (x + %d * y + %d * z)>(%%tx, %%ty, %%tz)", block[0], block[0]*block[1])
	body()
	s.do("gpu.terminator\n}")
}

// typed converts an index to a type: an integer keeps its low bits.
func (s *threadTable) typed(n, t string) string {
	switch {
	case t == "index":
		return n
	case slices.Contains(threadFloats, t):
		return s.def("arith.sitofp %s : i64 to %s", s.typed(n, "i64"), t)
	}
	return s.def("arith.index_cast %s : index to %s", n, t)
}

// code returns what [threadTable.bits] gives for a number of a type.
func code[N int64 | float64](n N, t string) int64 {
	if slices.Contains(threadFloats, t) {
		return int64(math.Float64bits(float64(n)))
	}
	return int64(n) << (64 - widthOf(t)) >> (64 - widthOf(t))
}

// bits extends an integer by its sign, and gives a float's bits as an f64.
func (s *threadTable) bits(v, t string) string {
	switch {
	case t == "i64":
		return v
	case t == "index":
		return s.def("arith.index_cast %s : index to i64", v)
	case t == "f64":
		return s.def("arith.bitcast %s : f64 to i64", v)
	case slices.Contains(threadFloats, t):
		return s.bits(s.def("arith.extf %s : %s to f64", v, t), "f64")
	}
	return s.def("arith.extsi %s : %s to i64", v, t)
}

// record adds a row to the table.
func (s *threadTable) record(v, t string, want func(rank int) int64) {
	s.do("memref.store %s, %%table[%s] : memref<?xi64>", s.bits(v, t), s.def("arith.addi %%rank, %s : index", s.index(len(s.want))))
	for rank := range s.threads() {
		s.want = append(s.want, want(rank))
	}
}

func (s *threadTable) judge(t *testing.T, functions string) {
	cuda := export(t, fmt.Sprintf(`%s
func.func private @hide(%%n: index) -> index {
  return %%n : index
}
func.func @main() {
  %%count = arith.constant %d : index
  %%table = memref.alloc(%%count) : memref<?xi64>
  %s
  affine.for %%i = 0 to %%count {
    %%entry = memref.load %%table[%%i] : memref<?xi64>
    vector.print %%entry : i64
  }
  return
}`, functions, len(s.want), s), lower.Options{})
	prints(t, cuda, fmt.Sprint(s.want), 0)
	judge.Cubin(t, cuda, "sm_80")
}

func TestTirShufflesOfEachTypeAndWidth(t *testing.T) {
	t.Parallel()
	var s threadTable
	s.launch([3]int{8, 4, 2}, false, func() {
		all := s.def("arith.constant -1 : i32")
		for i, elem := range slices.Concat(threadInts, threadFloats) {
			scale := int64(3)
			if widthOf(elem) == 64 {
				scale = 1<<40 + 1
			}
			v := s.typed(s.def("arith.muli %%rank, %s : index", s.index(int(scale))), elem)
			pair := s.def("vector.from_elements %s, %s : vector<2x%s>", s.typed(s.index(0), elem), v, elem)
			for j, name := range slices.Repeat([]string{"", "_up", "_down"}, 2) {
				width := 1 << ((i + j) % 6)
				operand := s.typed(s.def("arith.remui %%rank, %s : index", s.index(7)), "i32")
				if name == "" {
					operand = s.def("arith.subi %s, %s : i32", operand, s.def("arith.constant 35 : i32"))
				}
				shuffle := func(v, t string) string {
					return s.def("tir.tvm_warp_shuffle%s(%s, %s, %s) {width = %d} : (i32, %s, i32) -> %[6]s", name, all, v, operand, width, t)
				}
				var moved string
				if j < 3 {
					moved = shuffle(v, elem)
				} else {
					moved = s.def("vector.extract %s[1] : %s from vector<2x%[2]s>", shuffle(pair, "vector<2x"+elem+">"), elem)
				}
				s.record(moved, elem, func(rank int) int64 {
					first := rank / width * width
					source := map[string]int{"": first + (rank%7-35+64)%width, "_up": rank - rank%7, "_down": rank + rank%7}[name]
					if source < first || source >= first+width {
						source = rank
					}
					return code(int64(source)*scale, elem)
				})
			}
		}
	})
	s.judge(t, "")
}

// A threadFold is a combiner as Go computes it. An unsigned one has a name that ends in u.
type threadFold struct {
	name   string
	ints   func(a, b int64) int64
	empty  func(width int) int64
	floats func(a, b float64) float64
	none   float64
}

func threadFolds() []threadFold {
	always := func(n int64) func(int) int64 { return func(int) int64 { return n } }
	sum := threadFold{"add", func(a, b int64) int64 { return a + b }, always(0), func(a, b float64) float64 { return a + b }, 0}
	byFunction := sum
	byFunction.name = "function"
	return []threadFold{
		sum, byFunction,
		{"mul", func(a, b int64) int64 { return a * b }, always(1), func(a, b float64) float64 { return a * b }, 1},
		{"min", func(a, b int64) int64 { return min(a, b) }, func(width int) int64 { return 1<<(width-1) - 1 }, math.Min, math.Inf(1)},
		{"max", func(a, b int64) int64 { return max(a, b) }, func(width int) int64 { return -1 << (width - 1) }, math.Max, math.Inf(-1)},
		{name: "minu", ints: func(a, b int64) int64 { return int64(min(uint64(a), uint64(b))) }, empty: always(-1)},
		{name: "maxu", ints: func(a, b int64) int64 { return int64(max(uint64(a), uint64(b))) }, empty: always(0)},
		{name: "and", ints: func(a, b int64) int64 { return a & b }, empty: always(-1)},
		{name: "or", ints: func(a, b int64) int64 { return a | b }, empty: always(0)},
		{name: "xor", ints: func(a, b int64) int64 { return a ^ b }, empty: always(0)},
	}
}

// over returns the [code] of the fold of some numbers.
func (f threadFold) over(numbers []int64, t string) int64 {
	if t == "i1" && (f.name == "min" || f.name == "max") { // It is 0 or 1, so it is unsigned.
		f = threadFolds()[slices.IndexFunc(threadFolds(), func(other threadFold) bool { return other.name == f.name+"u" })]
	}
	whole, fraction := f.empty(widthOf(t)), f.none
	for _, n := range numbers {
		if slices.Contains(threadFloats, t) {
			fraction = f.floats(fraction, float64(n))
		} else {
			whole = f.ints(whole, code(n, t))
		}
	}
	if slices.Contains(threadFloats, t) {
		return code(fraction, t)
	}
	return code(whole, t)
}

// attributes spells the fold for two values, and adds to functions any that it needs.
func (f threadFold) attributes(types []string, functions *script) string {
	if name, unsigned := strings.CutSuffix(f.name, "u"); f.name != "function" {
		return fmt.Sprintf("combiner = %q, unsigned = %t", name, unsigned)
	}
	name, both := "@sum_"+strings.Join(types, "_"), strings.Join(types, ", ")
	functions.do("func.func private %s(%%a0: %s, %%a1: %s, %%b0: %[2]s, %%b1: %[3]s) -> (%s) {", name, types[0], types[1], both)
	var sums, zeros []string
	for i, t := range types {
		add, zero := "addi", "0 : "
		if slices.Contains(threadFloats, t) {
			add, zero = "addf", "0.0 : "
		}
		sums, zeros = append(sums, functions.def("arith.%s %%a%d, %%b%[2]d : %s", add, i, t)), append(zeros, zero+t)
	}
	functions.do("return %s : %s\n}", strings.Join(sums, ", "), both)
	return fmt.Sprintf("combiner = %s, identity = [%s]", name, strings.Join(zeros, ", "))
}

// allReduce reduces two values over the axes in a mask. Threads hold -2 or 1, or for a product of floats -1 or 1.
func (s *threadTable) allReduce(f threadFold, types []string, axes int, functions *script) {
	drop := 3
	if f.name == "mul" && slices.Contains(threadFloats, types[0]) {
		drop = 2
	}
	number := s.def("affine.apply affine_map<(r) -> (1 - %d * ((r mod 3) floordiv 2))>(%%rank)", drop)
	counts := s.def("arith.cmpi ne, %s, %s : index", s.def("arith.remui %%rank, %s : index", s.index(4)), s.index(1))
	var dims []string
	for axis, name := range []string{`"x"`, `"y"`, `"z"`} {
		if axes>>axis&1 == 1 {
			dims = append(dims, name)
		}
	}
	first, second := s.typed(number, types[0]), s.typed(number, types[1])
	results := fmt.Sprintf("%%sums%d", len(s.want))
	s.do("%s:2 = tir.tvm_thread_allreduce(%s, %s, %s) {dims = [%s], %s} : (%s, i1) -> (%[7]s)",
		results, first, second, counts, strings.Join(dims, ", "), f.attributes(types, functions), strings.Join(types, ", "))
	group := func(rank int) (others [3]int) {
		for axis, size := range s.block {
			others[axis], rank = rank%size*(^axes>>axis&1), rank/size
		}
		return others
	}
	for i, t := range types {
		s.record(fmt.Sprintf("%s#%d", results, i), t, func(rank int) int64 {
			var numbers []int64
			for other := range s.threads() {
				if group(other) == group(rank) && other%4 != 1 {
					numbers = append(numbers, int64(1-drop*(other%3/2)))
				}
			}
			return f.over(numbers, t)
		})
	}
}

func TestTirAllReduceOfEachTypeCombinerAndAxis(t *testing.T) {
	t.Parallel()
	var s threadTable
	var functions script
	var pending []func(axes int)
	for _, f := range threadFolds() {
		types := threadInts
		if f.floats != nil {
			types = slices.Concat(threadInts, threadFloats)
		}
		for pair := range slices.Chunk(types, 2) {
			pending = append(pending, func(axes int) { s.allReduce(f, pair, axes, &functions) })
		}
	}
	for i, block := range [][3]int{{4, 8, 2}, {5, 3, 3}, {8, 1, 5}, {2, 4, 5}, {64, 2, 1}, {3, 1, 11}} {
		s.launch(block, i == 3 || i == 5, func() {
			for axes := 1; axes < 8; axes++ { // Neighbours in the list go to different blocks.
				if at := (axes-1)*6 + i; at < len(pending) {
					pending[at](axes)
				}
			}
		})
	}
	if len(pending) > 6*7 {
		t.Fatal("some reductions have no block")
	}
	s.judge(t, functions.String())
}

// Sixteen threads each add 1 to an element that starts as 2, so between them they see 2 to 17.
func TestTirAtomicsOfEachTypeAndSpace(t *testing.T) {
	t.Parallel()
	var s threadTable
	var globals script
	for _, elem := range slices.Concat(threadInts[3:], threadFloats) {
		memref, one, two := "memref<"+elem+">", s.typed(s.index(1), elem), s.typed(s.index(2), elem)
		add := func(p, t string) string {
			return s.def("tir.atomic_add(%s, %s) : (%s, %s) -> %[4]s", p, one, t, elem)
		}
		globals.do("memref.global @counter_%s : %s = uninitialized", elem, memref)
		allocated, global := s.def("memref.alloca() : %s", memref), s.def("memref.get_global @counter_%s : %s", elem, memref)
		for _, m := range []string{allocated, global} { // The host takes each to 2.
			s.do("memref.store %s, %s[] : %s", one, m, memref)
			add(m, memref)
		}
		handle := s.def("tir.address_of(%s) : (%s) -> !tir.handle", global, memref)
		unknown := s.def("func.call @same(%s) : (!tir.handle) -> !tir.handle", handle)
		hostSaw := add(allocated, memref)
		s.do("memref.store %s, %s[] : %s", two, allocated, memref)
		s.launch([3]int{16, 1, 1}, false, func() {
			s.record(hostSaw, elem, func(int) int64 { return code(int64(2), elem) })
			inBlock := "memref<" + elem + ", 3>"
			shared := s.def("memref.alloca() : %s", inBlock)
			s.do("memref.store %s, %s[] : %s", two, shared, inBlock)
			s.do(`tir.tvm_storage_sync() {scope = "shared"} : () -> ()`)
			for _, old := range []string{add(allocated, memref), add(unknown, "!tir.handle"), add(shared, inBlock)} {
				sum := s.def(`tir.tvm_thread_allreduce(%s, %s) {dims = ["x"], combiner = "add"} : (%s, i1) -> %[3]s`, old, s.def("arith.constant true"), elem)
				s.record(sum, elem, func(int) int64 { return code(int64(8*(2+17)), elem) })
			}
		})
	}
	s.judge(t, globals.String()+"func.func private @same(%p: !tir.handle) -> !tir.handle {\nreturn %p : !tir.handle\n}")
}
