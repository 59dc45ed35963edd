package lower_test

import (
	"fmt"
	"strings"
	"testing"

	"irls/internal/judge"
	"irls/lower"
)

func TestDeclaredKernelsKeepTheirParameters(t *testing.T) {
	text := read(t, "testdata/gpu_module.mlir")
	const spare = `extern "C" __global__ void __launch_bounds__(1024)` + "\nspare(const __half *from, int64_t from_size0, __half *to, int64_t to_size0) {"
	cuda := export(t, text, lower.Options{})
	for _, want := range []string{spare, "static __global__ void __launch_bounds__(5)\nreverse(float *m) {", "__shared__ __align__(16) float line[5];", "  float own[1];"} {
		if strings.Count(cuda, want) != 1 {
			t.Errorf("want %q once in\n%s", want, cuda)
		}
	}
	if alone := export(t, text, lower.Options{Func: "reverse"}); !strings.Contains(alone, `extern "C" __global__`) || strings.Contains(alone, "spare") {
		t.Errorf("want just @reverse, for other code to launch:\n%s", alone)
	}
}

// launching returns a file whose function launches @k from inside a branch, where MLIR does not check it.
func launching(kernel, launch string) string {
	return "module attributes {gpu.container_module} {\ngpu.module @m {\n" + kernel + "\n}\n" +
		"func.func @f(%n: index, %go: i1) {\n%c = arith.constant 64 : index\nscf.if %go {\ngpu.launch_func " + launch + "\n}\nreturn\n}\n}"
}

func TestDeclaredKernelRefusals(t *testing.T) {
	const empty, sizes = "gpu.func @k() kernel { gpu.return }", " blocks in (%n, %n, %n) threads in (%c, %n, %n)"
	for _, test := range []struct{ kernel, launch, at, reason string }{
		{empty, "@m::@missing" + sizes, "gpu.launch_func", "is not a gpu.func"},
		{empty, "@m::@k" + sizes + " args(%n : index)", "gpu.launch_func", "it passes (index), but @m::@k takes ()"},
		{empty, "@m::@k clusters in (%n, %n, %n)" + sizes, "gpu.launch_func", "clusters"},
		{empty, "<%n : index> @m::@k" + sizes, "gpu.launch_func", "stream of its own"},
		{empty, "@m::@k blocks in (%n, %n, %n) threads in (%c, %c, %n)", "gpu.launch_func", "at most 1024 threads"},
		{"gpu.func @k() kernel attributes {known_block_size = array<i32: 32, 1, 1>} { gpu.return }", "@m::@k" + sizes, "gpu.launch_func", "known_block_size"},
		{empty + "\ngpu.func @t(%x: tensor<4xf32>) kernel { gpu.return }", "@m::@k" + sizes, "gpu.func", "cannot take a tensor"},
		{empty + "\nfunc.func @g() attributes {gpu.kernel} { return }", "@m::@k" + sizes, "func.func", "if it is a gpu.func"},
	} {
		refuses(t, launching(test.kernel, test.launch), test.at, test.reason)
	}
}

func TestHoverOnDeclaredKernelsInABrokenFile(t *testing.T) {
	text := launching(`gpu.func @k(%to: memref<index>) kernel {
	  %id = gpu.thread_id x
	  memref.store %id, %to[] : memref<index>
	  gpu.return
	}
	gpu.func @broken() kernel {
	  %fine = gpu.block_id x
	  %bad = arith.addi %fine, %undefined : index
	  gpu.return
	}
	gpu.func @helper() { gpu.return }`, "@m::@broken blocks in (%n, %n, %n) threads in (%c, %n, %n)")
	for at, want := range map[string]string{
		"%id =": "to[0] = id", "gpu.func @k": "params(to: i64[])", "%fine =": "arith.addi has an error",
		"gpu.launch_func": "arith.addi has an error", "gpu.func @helper": "not marked as a kernel",
	} {
		if kernel, whyNone := hover(t, text, at); !strings.Contains(kernel+whyNone, want) {
			t.Errorf("at %s: got %q, want %q in it", at, kernel+whyNone, want)
		}
	}
}

// launchOnce returns a program that runs body in one thread.
func launchOnce(clause, body string) string {
	return "func.func @main() {\n%c1 = arith.constant 1 : index\n%big = arith.constant 170000 : i32\n" +
		"gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) " +
		clause + " {\n" + body + "\ngpu.terminator\n}\nvector.print str \"after\\n\"\nreturn\n}\n"
}

func TestKernelsPrintAndAssert(t *testing.T) {
	t.Parallel()
	cuda := export(t, launchOnce("", `
	  %byte = arith.constant -2 : i8
	  %word = arith.constant 321 : i32
	  %huge = arith.constant 0x100000005 : index
	  %half = arith.constant 1.5 : f16
	  %true = arith.constant true
	  gpu.printf "%d %u %lx %hhd %c|", %byte, %byte, %byte, %word, %word : i8, i8, i8, i32, i32
	  gpu.printf "%d %zu %i|", %huge, %huge, %true, %word : index, index, i1, i32
	  gpu.printf "%-*.2lf|100%%\n", %c1, %half : index, f16
	  gpu.printf ""`), lower.Options{})
	if got, log, err := emulate(t, cuda); got != "-2 254 fe 65 A|5 4294967301 1|1.50|100%\nafter\n" {
		t.Errorf("got %q, %v\n%s", got, err, log)
	}
	judge.Cubin(t, cuda, "sm_75")

	failing := launchOnce("", "%other = arith.cmpi ne, %tx, %bx : index\ncf.assert %other, \"the same\"")
	if _, log, err := emulate(t, export(t, failing, lower.Options{})); err == nil || !strings.Contains(log, "trap") {
		t.Errorf("a false assertion gave %v\n%s", err, log)
	}
}

func TestLaunchRefusals(t *testing.T) {
	const dynamic = "%d = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>\n"
	for _, test := range []struct{ clause, body, at, reason string }{
		{"", `gpu.printf "%d %d", %tx : index`, "gpu.printf", "no value for"},
		{"", `gpu.printf "%f", %tx : index`, "gpu.printf", "cannot print %tx"},
		{"", `gpu.printf "%s", %tx : index`, "gpu.printf", "for integers and floats"},
		{"", `gpu.printf "50%"`, "gpu.printf", "for integers and floats"},
		{"", "%r, %ok = gpu.rotate %big, 1, 64 : i32", "gpu.rotate", "a warp has 32"},
		{"workgroup(%w : memref<50000xf32, #gpu.address_space<workgroup>>)", "", "gpu.launch", "a block on sm_80 can have 166912"},
		{"dynamic_shared_memory_size %big", dynamic, "gpu.launch", "170000 bytes"},
	} {
		refuses(t, launchOnce(test.clause, test.body), test.at, test.reason)
	}
	refuses(t, inKernel(dynamic+`%c0 = arith.constant 0 : index
	  %size = memref.dim %d, %c0 : memref<?xi8, #gpu.address_space<workgroup>>
	  gpu.printf "%ld", %size : index`), "gpu.func", "is not told")
}

func TestCallsInKernelsStayBounded(t *testing.T) {
	functions := "func.func private @f0() {\ngpu.barrier\nreturn\n}\n"
	for i := 1; i <= 60; i++ {
		functions += fmt.Sprintf("func.func private @f%d() {\ncall @f%d() : () -> ()\ncall @f%[2]d() : () -> ()\nreturn\n}\n", i, i-1)
	}
	if cuda := export(t, functions+launchOnce("", "func.call @f3() : () -> ()"), lower.Options{}); strings.Count(cuda, "__syncthreads();") != 8 {
		t.Errorf("want 8 barriers in\n%s", cuda)
	}
	refuses(t, functions+launchOnce("", "func.call @f60() : () -> ()"), "func.call", "over 10000 ops")
	refuses(t, functions+"func.func @loop() {\nscf.forall (%i) in (4) {\nfunc.call @f1() : () -> ()\n}\nreturn\n}", "gpu.barrier", "how work is given to threads")
}
