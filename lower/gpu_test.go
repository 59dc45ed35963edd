package lower_test

import (
	"strings"
	"testing"

	"irls/lower"
)

func TestDeclaredKernelsKeepTheirParameters(t *testing.T) {
	text := read(t, "testdata/gpu_module.mlir")
	const spare = `extern "C" __global__ void __launch_bounds__(1024)` + "\nspare(const __half *from, int64_t from_size0, __half *to, int64_t to_size0) {"
	cuda := export(t, text, lower.Options{})
	for _, want := range []string{spare, "static __global__ void __launch_bounds__(5)\nreverse(float *m) {", "__shared__ float line[5];", "  float own[1];"} {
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
