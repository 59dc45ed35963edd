package lower_test

import (
	"fmt"
	"strings"
	"testing"

	"irls/internal/judge"
	"irls/lower"
)

// atomics returns a program that applies each kind of atomic on each type five times, and prints the elements
// and what a last atomic finds in them. The five are threads, or for mlir-runner the trips of a plain loop.
func atomics(asKernel bool) string {
	var s script
	asArith := strings.NewReplacer("maxs", "maxsi", "maxu", "maxui", "mins", "minsi", "minu", "minui")
	zero, one, five := s.index(0), s.index(1), s.index(5)
	for _, t := range []string{"i16", "i32", "i64", "f16", "bf16", "f32", "f64"} {
		kinds, convert, widen, wide := "addi muli andi ori xori maxs maxu mins minu assign", "trunci", "extsi", "i64"
		if t[0] != 'i' {
			kinds, convert, widen, wide = "addf mulf maximumf minimumf maxnumf minnumf assign", "sitofp", "extf", "f64"
		}
		cast := func(op, value, from, to string) string {
			if from == to {
				return value
			}
			return s.def("arith.%s %s : %s to %s", op, value, from, to)
		}
		for kind := range strings.FieldsSeq(kinds) {
			m, memory := s.def("memref.alloc() : memref<2x%s>", t), fmt.Sprintf("memref<2x%s>", t)
			start := cast(convert, s.def("arith.constant 3 : i64"), "i64", t)
			s.do("memref.store %s, %s[%s] : %s", start, m, one, memory)
			repeat := func(times string, body func()) {
				if !asKernel {
					s.do("scf.for %%i = %s to %s step %s {", zero, times, one)
					body()
					s.do("}")
					return
				}
				s.do("gpu.launch blocks(%%bx, %%by, %%bz) in (%%gx = %s, %%gy = %[1]s, %%gz = %[1]s) threads(%%i, %%ty, %%tz) in (%%sx = %s, %%sy = %[1]s, %%sz = %[1]s) {", one, times)
				body()
				s.do("gpu.terminator\n}")
			}
			update := func(value string) string {
				if asKernel {
					return s.def("memref.atomic_rmw %s %s, %s[%s] : (%s, %s) -> %[5]s", kind, value, m, one, t, memory)
				}
				old := s.def("memref.load %s[%s] : %s", m, one, memory)
				if kind != "assign" {
					value = s.def("arith.%s %s, %s : %s", asArith.Replace(kind), old, value, t)
				}
				s.do("memref.store %s, %s[%s] : %s", value, m, one, memory)
				return old
			}
			if kind != "assign" { // Its outcome would depend on the order.
				repeat(five, func() { // -5, -3, -1, 1, 3
					odd := s.def("arith.index_cast %s : index to i64", s.def("affine.apply affine_map<(i) -> (2 * i - 5)>(%%i)"))
					update(cast(convert, odd, "i64", t))
				})
			}
			last := cast(convert, s.def("arith.constant -2 : i64"), "i64", t)
			repeat(one, func() { s.do("memref.store %s, %s[%s] : %s", update(last), m, zero, memory) })
			for _, i := range []string{zero, one} {
				s.do("vector.print %s : %s", cast(widen, s.def("memref.load %s[%s] : %s", m, i, memory), t, wide), wide)
			}
			s.do("memref.dealloc %s : %s", m, memory)
		}
	}
	return s.asMain()
}

func TestAtomicsAgreeWithMLIR(t *testing.T) {
	t.Parallel()
	cuda := export(t, atomics(true), lower.Options{Arch: "sm_75"})
	prints(t, cuda, judge.Reference(t, atomics(false)), 0)
	judge.Cubin(t, cuda, "sm_75")
}

func inKernel(body string) string {
	return "gpu.module @m {\ngpu.func @k(%n: index, %x: f32, %bytes: memref<i8>, %m: memref<i32>) kernel {\n" +
		"%one = arith.constant 1 : index\n%tx = gpu.thread_id x\n%bx = gpu.block_id x\n" + body + "\ngpu.return\n}\n}"
}

func TestAtomicsOnPrivateMemoryArePlain(t *testing.T) {
	cuda := export(t, inKernel(`%own = memref.alloca() : memref<i32>
	  %v = memref.load %m[] : memref<i32>
	  memref.store %v, %own[] : memref<i32>
	  %before = memref.atomic_rmw ori %v, %own[] : (i32, memref<i32>) -> i32
	  %0 = memref.atomic_rmw addi %before, %m[] : (i32, memref<i32>) -> i32`), lower.Options{})
	for _, want := range []string{"before = own[0];", "own[0] = before | v;", "  atomicAdd(m, before);"} {
		if !strings.Contains(cuda, want) {
			t.Errorf("want %q in\n%s", want, cuda)
		}
	}
}

func TestCollectiveRefusals(t *testing.T) {
	const reduce = "%r = gpu.all_reduce add %x {} : (f32) -> f32"
	const someThreads = "%few = arith.cmpi ult, %tx, %n : index\nscf.if %few {\n" + reduce + "\n}"
	for _, test := range []struct{ body, at, reason string }{
		{someThreads, "gpu.all_reduce", "may not reach"},
		{"scf.for %i = %tx to %n step %one {\n" + reduce + "\n}", "gpu.all_reduce", "may not reach"},
		{"%r = gpu.subgroup_reduce add %x cluster(size = 16, stride = 4) : (f32) -> f32", "gpu.subgroup_reduce", "does not fit a warp"},
		{"%r = gpu.all_reduce %x {\n^bb0(%a: f32, %b: f32):\ngpu.barrier\ngpu.yield %a : f32\n} : (f32) -> f32", "gpu.barrier", "region of a reduction"},
		{"%v = arith.constant 1 : i8\n%r = memref.atomic_rmw addi %v, %bytes[] : (i8, memref<i8>) -> i8", "memref.atomic_rmw", "no atomics on i8"},
		{"%v = arith.constant 1 : i32\n%r = memref.atomic_rmw maxnumf %v, %m[] : (i32, memref<i32>) -> i32", "memref.atomic_rmw", "no meaning on i32"},
	} {
		refuses(t, inKernel(test.body), test.at, test.reason)
	}
	lowered(t, inKernel(strings.Replace(someThreads, "%tx", "%bx", 1)), lower.Options{})
	lowered(t, inKernel(strings.Replace(someThreads, "{}", "uniform {}", 1)), lower.Options{})
}
