package lower_test

import (
	"fmt"
	"strings"
	"testing"

	"irls/internal/judge"
	"irls/lower"
)

// A tileProduct is C += A x B on matrices that lie inside larger memrefs.
type tileProduct struct {
	m, n, k      int
	operand, sum string
	transposed   string // the matrices that are so in memory, as in "AC"
	margin       int    // before each row and after the last; an odd one spoils their alignment
}

// write adds the product and prints all of C's memref. For mlir-runner it is a nest of loops.
func (p tileProduct) write(s *script, asKernel bool) {
	type operand struct{ name, memory, elem, matrix, attrs, order string }
	margin, one := s.index(p.margin), s.index(1)
	declare := func(role, elem string, rows, cols int, order string) operand {
		o := operand{elem: strings.TrimLeft(elem, "su"), matrix: fmt.Sprintf(`!gpu.mma_matrix<%dx%dx%s, "%sOp">`, rows, cols, elem, role)}
		if strings.Contains(p.transposed, role) {
			rows, cols, order, o.attrs = cols, rows, order[1:]+order[:1], ", transpose"
		}
		o.order = fmt.Sprintf("%%%c + %d, %%%c + %[2]d", order[0], p.margin, order[1])
		o.memory, o.attrs = fmt.Sprintf("memref<%dx%dx%s>", rows+p.margin, cols+p.margin, o.elem), fmt.Sprintf("{leadDimension = %d : index%s}", cols+p.margin, o.attrs)
		o.name = s.def("memref.alloc() : %s", o.memory)
		s.do("affine.for %%i = 0 to %d {\naffine.for %%j = 0 to %d {", rows+p.margin, cols+p.margin)
		small := s.def("affine.apply affine_map<(i, j) -> ((i * 37 + j * %d + (i * 5 + j) floordiv 7) mod 11 - 5)>(%%i, %%j)", role[0])
		if o.elem[0] == 'i' {
			small = s.def("arith.index_cast %s : index to %s", small, o.elem)
		} else {
			small = s.def("arith.sitofp %s : i32 to %s", s.def("arith.index_cast %s : index to i32", small), o.elem)
		}
		s.do("affine.store %s, %s[%%i, %%j] : %s\n}\n}", small, o.name, o.memory)
		return o
	}
	a, b, c := declare("A", p.operand, p.m, p.k, "ik"), declare("B", p.operand, p.k, p.n, "kj"), declare("C", p.sum, p.m, p.n, "ij")
	if asKernel {
		s.do("gpu.launch blocks(%%bx, %%by, %%bz) in (%%gx = %s, %%gy = %[1]s, %%gz = %[1]s) threads(%%tx, %%ty, %%tz) in (%%sx = %s, %%sy = %s, %%sz = %[1]s) {", one, s.index(8), s.index(4))
		load := func(o operand) string {
			return s.def("gpu.subgroup_mma_load_matrix %s[%s, %[2]s] %s : %s -> %s", o.name, margin, o.attrs, o.memory, o.matrix)
		}
		sum := s.def("gpu.subgroup_mma_compute %s, %s, %s : %s, %s -> %s", load(a), load(b), load(c), a.matrix, b.matrix, c.matrix)
		s.do("gpu.subgroup_mma_store_matrix %s, %s[%s, %[3]s] %s : %s, %s\ngpu.terminator\n}", sum, c.name, margin, c.attrs, c.matrix, c.memory)
	} else {
		s.do("affine.for %%i = 0 to %d {\naffine.for %%j = 0 to %d {\naffine.for %%k = 0 to %d {", p.m, p.n, p.k)
		load := func(o operand) string {
			x := s.def("affine.load %s[%s] : %s", o.name, o.order, o.memory)
			if o.elem == c.elem {
				return x
			}
			return s.def("arith.ext%s %s : %s to %s", strings.TrimRight(p.operand, "0123456789"), x, o.elem, c.elem)
		}
		term := s.def("arith.mul%c %s, %s : %s", c.elem[0], load(a), load(b), c.elem)
		s.do("affine.store %s, %s[%s] : %s\n}\n}\n}", s.def("arith.add%c %s, %s : %s", c.elem[0], load(c), term, c.elem), c.name, c.order, c.memory)
	}
	rows, cols := p.m, p.n
	if strings.Contains(p.transposed, "C") {
		rows, cols = cols, rows
	}
	s.do("affine.for %%i = 0 to %d {\naffine.for %%j = 0 to %d {", rows+p.margin, cols+p.margin)
	s.do("vector.print %s : %s\n}\n}", s.def("affine.load %s[%%i, %%j] : %s", c.name, c.memory), c.elem)
}

func TestMatrixProductsAgreeWithMLIR(t *testing.T) {
	everywhere := []tileProduct{
		{16, 16, 16, "f16", "f32", "", 0}, {16, 16, 16, "f16", "f16", "ABC", 2}, {32, 8, 16, "f16", "f32", "B", 1},
		{8, 32, 16, "f16", "f32", "A", 3}, {24, 8, 24, "f16", "f16", "C", 1}, {32, 32, 32, "f16", "f32", "B", 8},
		{16, 16, 16, "si8", "i32", "", 1}, {32, 8, 32, "ui8", "i32", "B", 4}, {8, 32, 16, "si8", "i32", "AC", 0},
	}
	for arch, products := range map[string][]tileProduct{
		"sm_75": everywhere,
		"sm_90": append(everywhere, tileProduct{16, 16, 8, "f32", "f32", "", 1}, tileProduct{8, 8, 4, "f64", "f64", "B", 0}, tileProduct{16, 8, 12, "f64", "f64", "", 2}),
	} {
		t.Run(arch, func(t *testing.T) {
			t.Parallel()
			var kernels, loops script
			for _, p := range products {
				p.write(&kernels, true)
				p.write(&loops, false)
			}
			cuda := export(t, kernels.asMain(), lower.Options{Arch: arch})
			prints(t, cuda, judge.Reference(t, loops.asMain()), 0)
			sass, log := judge.Cubin(t, cuda, arch)
			if !strings.Contains(sass, " HMMA") || !strings.Contains(sass, " IMMA") || spill.MatchString(log) {
				t.Errorf("want HMMA and IMMA, and no spills:\n%s", log)
			}
		})
	}
}

func TestMatrixRefusals(t *testing.T) {
	expand := strings.NewReplacer("<<", "!gpu.mma_matrix<", "MAKE", "gpu.subgroup_mma_constant_matrix", "LOAD", "gpu.subgroup_mma_load_matrix", "MAP", "gpu.subgroup_mma_elementwise")
	const c = `%c = MAKE %x : <<16x16xf32, "COp">` + "\n"
	for _, test := range []struct{ body, at, reason string }{
		{`%c = MAKE %x : <<4x16xf32, "COp">`, "MAKE", "tiles of 8 x 8"},
		{`%c = MAKE %x : <<4611686018427387904x16xf32, "COp">`, "MAKE", "at most 64 x 64"},
		{`%c = LOAD %m[] {leadDimension = 16 : index} : memref<i32> -> <<16x16xf32, "COp">`, "LOAD", "i32 of %m as f32"},
		{`%c = LOAD %m[%n] {leadDimension = 16 : index} : memref<i32> -> <<16x16xi32, "COp">`, "LOAD", "an index for each dimension"},
		{c + `%d = MAP addf %c : (<<16x16xf32, "COp">) -> <<16x16xf32, "COp">`, "MAP", "takes 2 matrices"},
		{c + `%d = MAP negates %c : (<<16x16xf32, "COp">) -> <<16x16xf32, "COp">`, "MAP", "does not make f32"},
		{c + `%d = MAP negatef %c : (<<16x16xf32, "COp">) -> <<16x16xf32, "BOp">`, "MAP", "other elements"},
		{c + `%e = gpu.subgroup_mma_extract_thread_local %c[%n, %n] : <<16x16xf32, "COp"> -> f32`, "gpu.subgroup_mma_extract_thread_local", "one index"},
	} {
		refuses(t, inKernel(expand.Replace(test.body)), expand.Replace(test.at), test.reason)
	}
}

func TestTensorCoreRefusals(t *testing.T) {
	const sparse = `%a = arith.constant dense<1> : vector<4x4xi8>
%c = arith.constant dense<1> : vector<2x2xi32>
%e = arith.constant dense<1> : vector<2xi16>
%d = nvgpu.mma.sp.sync(%a, %a, %c) metadata(%e) {mmaShape = [16, 8, 64], sparsitySelector = 1 : i32} : (vector<4x4xi8>, vector<4x4xi8>, vector<2x2xi32>) -> vector<2x2xi32>`
	const fill = `func.func private @fill(%m: memref<i32>, %n: index) {
  tir.mma_fill(%m, %n) {local_size = 1} : (memref<i32>, index) -> ()
  return
}
`
	refuses(t, inKernel(sparse), "nvgpu.mma.sp.sync", "sparsitySelector must be 0")
	refuses(t, strings.Replace(inKernel("func.call @fill(%m, %n) : (memref<i32>, index) -> ()"), "gpu.func", fill+"gpu.func", 1), "tir.mma_fill", "in global memory")
	refuses(t, inKernel(`%f = memref.alloca() : memref<99999xf32, "wmma.accumulator.m16n16k16">`), "memref.alloca", "more private memory")
	refuses(t, inKernel("%a = arith.constant dense<1> : vector<8xi4>\n%b = arith.addi %a, %a : vector<8xi4>"), "arith.addi", "i4")
	refuses(t, inKernel("%b = nvgpu.mbarrier.create -> !nvgpu.mbarrier.group<memorySpace = #gpu.address_space<workgroup>>"), "nvgpu.mbarrier.create", "Hopper")
	refuses(t, `!map = !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = none, oob = zero, interleave = none>
func.func @f(%map: !map) {
  nvgpu.tma.prefetch.descriptor %map : !map
  return
}`, "nvgpu.tma.prefetch.descriptor", "Hopper")
}

func TestNVGPUOpsOnOlderCards(t *testing.T) {
	t.Parallel()
	text := read(t, "testdata/gpu_matrices.mlir")
	cuda := export(t, text, lower.Options{Arch: "sm_75"})
	printsOn(t, "sm_75", cuda, expected(t, text))
	judge.Cubin(t, cuda, "sm_75")
}

// On sm_75 even a lane that names no row must hold a good address. Here those lanes have misaligned ones.
func TestSpareLanesOfLoadMatrixOnOlderCards(t *testing.T) {
	t.Parallel()
	cuda := export(t, `!rows = memref<256xi8, 3>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  %out = memref.alloc() : memref<32x2xi8>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%lane, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1)
             workgroup(%rows : !rows) {
    affine.for %i = 0 to 8 {
      %at = affine.apply affine_map<(l, i) -> (l * 8 + i)>(%lane, %i)
      %byte = arith.index_cast %lane : index to i8
      memref.store %byte, %rows[%at] : !rows
    }
    gpu.barrier
    %of_one = affine.apply affine_map<(l) -> (l * 16 + l floordiv 8)>(%lane)
    %of_two = affine.apply affine_map<(l) -> (l * 16 + l floordiv 16)>(%lane)
    %one = memref.alloca() : memref<4xi8>
    tir.ptx_ldmatrix(%one, %c0, %rows, %of_one) {num = 1} : (memref<4xi8>, index, !rows, index) -> ()
    %two = nvgpu.ldmatrix %rows[%of_two] {numTiles = 2 : i32, transpose = false} : !rows -> vector<2x4xi8>
    %x = memref.load %one[%c0] : memref<4xi8>
    %y = vector.extract %two[1, 0] : i8 from vector<2x4xi8>
    memref.store %x, %out[%lane, %c0] : memref<32x2xi8>
    memref.store %y, %out[%lane, %c1] : memref<32x2xi8>
    gpu.terminator
  }
  affine.for %i = 0 to 2 {
    %n = affine.load %out[22, %i] : memref<32x2xi8>
    vector.print %n : i8
  }
  return
}`, lower.Options{Arch: "sm_75"})
	printsOn(t, "sm_75", cuda, "11\n27\n") // Lane 22 gets the second half of rows 5 and 13.
	if !strings.Contains(cuda, "__align__(4) int8_t two[8];") {
		t.Errorf("the bytes that ldmatrix writes as words are not aligned:\n%s", cuda)
	}
}

// MLIR lowers this op with satfinite, and gpu.subgroup_mma_compute without.
func TestNVGPUIntegerSumsSaturate(t *testing.T) {
	t.Parallel()
	prints(t, export(t, `func.func @main() {
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  %sums = memref.alloc() : memref<32x2xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%lane, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    %a = arith.constant dense<1> : vector<4x4xi8>
    %b = arith.constant dense<1> : vector<2x4xi8>
    %c = arith.constant dense<[[2147483640, 5], [0, 0]]> : vector<2x2xi32>
    %d = nvgpu.mma.sync(%a, %b, %c) {mmaShape = [16, 8, 32]} : (vector<4x4xi8>, vector<2x4xi8>, vector<2x2xi32>) -> vector<2x2xi32>
    %left = arith.constant dense<[[1, 2, 3, 4, 5, 6, 7, -8]]> : vector<1x8xi4>
    %right = arith.constant dense<-1> : vector<1x8xi4>
    %upper = vector.extract_strided_slice %d {offsets = [0], sizes = [1], strides = [1]} : vector<2x2xi32> to vector<1x2xi32>
    %less = nvgpu.mma.sync(%left, %right, %upper) {mmaShape = [8, 8, 32]} : (vector<1x8xi4>, vector<1x8xi4>, vector<1x2xi32>) -> vector<1x2xi32>
    %top = vector.extract %less[0] : vector<2xi32> from vector<1x2xi32>
    vector.store %top, %sums[%lane, %ty] : memref<32x2xi32>, vector<2xi32>
    gpu.terminator
  }
  affine.for %i = 0 to 2 {
    %sum = affine.load %sums[9, %i] : memref<32x2xi32>
    vector.print %sum : i32
  }
  return
}`, lower.Options{}), "2147483567\n-43\n", 0) // The limit and 37, less 4 x 20.
}
