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

// groupOps returns a program in which a block of 3 x 5 x 3 threads reduces and shuffles each type, and prints what
// each thread gets. For mlir-runner, each thread is a trip that folds the values of its group.
func groupOps(asKernel bool) string {
	var s script
	zero, one, three, five := s.index(0), s.index(1), s.index(3), s.index(5)
	groups := []struct{ op, members string }{
		{"gpu.all_reduce KIND VALUE {} : (TYPE) -> TYPE", "0 == 0"},
		{"gpu.subgroup_reduce KIND VALUE : (TYPE) -> TYPE", "t floordiv 32 - u floordiv 32 == 0"},
		{"gpu.subgroup_reduce KIND VALUE cluster(size = 2, stride = 4) : (TYPE) -> TYPE", "t floordiv 8 - u floordiv 8 == 0, t mod 4 - u mod 4 == 0"},
		{"gpu.subgroup_broadcast VALUE, specific_lane %nine : TYPE", "t floordiv 32 * 32 + 9 - u == 0"},
	}
	s.do("%%nine = arith.constant 9 : i32")
	for _, test := range []struct{ elem, shape, kind, arith, identity, make, show string }{
		{"i1", "", "add", "addi", "0", "trunci", "extui"}, {"i8", "", "mul", "muli", "1", "trunci", "extsi"},
		{"i16", "", "minui", "minui", "-1", "trunci", "extsi"}, {"i32", "3x", "xor", "xori", "0", "trunci", "extsi"},
		{"bf16", "", "maximumf", "maximumf", "-99.0", "sitofp", "fptosi"}, {"f16", "2x", "add", "addf", "0.0", "sitofp", "fptosi"},
		{"f64", "", "minnumf", "minnumf", "99.0", "sitofp", "fptosi"},
	} {
		t, wide, identity := test.elem, "i64", test.identity
		if test.shape != "" {
			t, wide, identity = "vector<"+test.shape+t+">", "vector<"+test.shape+"i64>", "dense<"+identity+">"
		}
		valueOf := func(thread string) string {
			x := s.def("arith.index_cast %s : index to i64", s.def("affine.apply affine_map<(t) -> (t * 7 mod 23 * 2 - 15)>(%s)", thread))
			if test.shape != "" {
				steps := s.def("arith.index_cast %s : vector<%sindex> to %s", s.def("vector.step : vector<%sindex>", test.shape), test.shape, wide)
				x = s.def("arith.addi %s, %s : %s", s.def("vector.broadcast %s : i64 to %s", x, wide), steps, wide)
			}
			return s.def("arith.%s %s : %s to %s", test.make, x, wide, t)
		}
		out := s.def("memref.alloc() : memref<4x45xi64>")
		if asKernel {
			s.do("gpu.launch blocks(%%bx, %%by, %%bz) in (%%gx = %s, %%gy = %[1]s, %%gz = %[1]s) threads(%%x, %%y, %%z) in (%%sx = %s, %%sy = %s, %%sz = %[2]s) {", one, three, five)
			s.do("%%t = affine.apply affine_map<(x, y, z) -> (x + 3 * y + 15 * z)>(%%x, %%y, %%z)\nscf.for %%again = %s to %s step %s {", zero, three, one)
		} else {
			s.do("affine.for %%t = 0 to 45 {")
		}
		for i, group := range groups {
			var result string
			if asKernel && (i > 0 || test.shape == "") { // gpu.all_reduce takes no vector.
				result = s.def("%s", strings.NewReplacer("KIND", test.kind, "VALUE", valueOf("%t"), "TYPE", t).Replace(group.op))
			} else if result = s.def("arith.constant %s : %s", identity, t); i > 0 || test.shape == "" {
				result = s.def("affine.for %%u = 0 to 45 iter_args(%%so_far = %s) -> %s {", result, t)
				joined := s.def("arith.%s %%so_far, %s : %s", test.arith, valueOf("%u"), t)
				next := s.def("affine.if affine_set<(t, u) : (%s)>(%%t, %%u) -> %s { affine.yield %s : %[2]s } else { affine.yield %%so_far : %[2]s }", group.members, t, joined)
				s.do("affine.yield %s : %s\n}", next, t)
			}
			if result = s.def("arith.%s %s : %s to %s", test.show, result, t, wide); test.shape != "" {
				result = s.def("vector.reduction <mul>, %s : %s into i64", result, wide)
			}
			s.do("memref.store %s, %s[%s, %%t] : memref<4x45xi64>", result, out, s.index(i))
		}
		if s.do("}"); asKernel {
			s.do("gpu.terminator\n}")
		}
		s.do("affine.for %%i = 0 to 180 {")
		s.do("vector.print %s : i64\n}", s.def("affine.load %s[%%i floordiv 45, %%i mod 45] : memref<4x45xi64>", out))
	}
	return s.asMain()
}

func TestGroupOpsAgreeWithMLIR(t *testing.T) {
	t.Parallel()
	cuda := export(t, groupOps(true), lower.Options{Arch: "sm_75"})
	prints(t, cuda, judge.Reference(t, groupOps(false)), 0)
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
