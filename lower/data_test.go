package lower_test

import (
	"encoding/hex"
	"fmt"
	"strings"
	"testing"

	"irls/internal/judge"
	"irls/lower"
)

func TestPackAndUnpack(t *testing.T) {
	t.Parallel()
	var main script
	nine := main.def("arith.constant 9.0 : f32")
	for _, test := range []struct {
		plain, packed []int
		tiling        string
		padded        bool
	}{
		{[]int{8, 12}, []int{4, 3, 2, 4}, "inner_dims_pos = [0, 1] inner_tiles = [2, 4]", false},
		{[]int{7, 10}, []int{3, 3, 4, 3}, "outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [4, 3]", true},
		{[]int{2, 5, 6}, []int{2, 2, 5, 3}, "outer_dims_perm = [2, 0, 1] inner_dims_pos = [2] inner_tiles = [3]", false},
		{[]int{dynamic(5), 3}, []int{dynamic(2), 3, 4}, "inner_dims_pos = [0] inner_tiles = [4]", true},
	} {
		empty := func(shape []int) string {
			size := ""
			if shape[0] < 0 {
				size = main.index(^shape[0])
			}
			return main.def("tensor.empty(%s) : %s", size, tensorType(shape...))
		}
		padding := ""
		if test.padded {
			padding = fmt.Sprintf("padding_value(%s : f32)", nine)
		}
		plain, packed := tensorType(test.plain...), tensorType(test.packed...)
		main.show(main.def("linalg.pack %s %s %s into %s : %s -> %s", main.noise(test.plain...), padding, test.tiling, empty(test.packed), plain, packed), 8, test.packed...)
		main.show(main.def("linalg.unpack %s %s into %s : %s -> %s", main.noise(test.packed...), test.tiling, empty(test.plain), packed, plain), 8, test.plain...)
	}
	agreesWithMLIR(t, main.asMain(), 0)
}

func TestPackingFusesWithItsNeighbours(t *testing.T) {
	const text = `
func.func @f(%x: tensor<?x64xf32>, %packed: tensor<?x8x?x8xf32>, %tile: index) -> tensor<?x8x?x8xf32> {
  %zero = arith.constant 0.0 : f32
  %plain = linalg.unpack %packed inner_dims_pos = [0, 1] inner_tiles = [%tile, 8] into %x : tensor<?x8x?x8xf32> -> tensor<?x64xf32>
  %sum = arith.addf %plain, %x : tensor<?x64xf32>
  %again = linalg.pack %sum padding_value(%zero : f32) inner_dims_pos = [0, 1] inner_tiles = [%tile, 8] into %packed : tensor<?x64xf32> -> tensor<?x8x?x8xf32>
  return %again : tensor<?x8x?x8xf32>
}`
	if module := lowered(t, text, lower.Options{}); len(module.Funcs[0].Kernels()) != 1 {
		t.Errorf("want one kernel:\n%s", module.Text().Text)
	}
}

func TestTensorsAreCopiedOnlyWhereAWriteCouldShow(t *testing.T) {
	const (
		store = "memref.store %v, %m[] : memref<f32>\n"
		load  = "%loaded = memref.load %m[] : memref<f32>\n"
		look  = "%old = tensor.extract %t[] : tensor<f32>\n"
		lend  = "%m = bufferization.to_buffer %t : tensor<f32> to memref<f32>\n"
	)
	for _, test := range []struct {
		name, body       string
		constant, copies bool
	}{
		{"only read", lend + load + look, true, false},
		{"written", look + lend + store, false, false},
		{"written, and read later", lend + store + look, true, true},
		{"written in one arm", "scf.if %c {\n" + lend + store + "} else {\n" + look + "}\n", false, false},
		{"written in a loop", "affine.for %i = 0 to 2 {\n" + lend + load + store + "}\n", true, true},
	} {
		cuda := export(t, "func.func @f(%t: tensor<f32>, %v: f32, %c: i1) {\n"+test.body+"return\n}", lower.Options{})
		if strings.Contains(cuda, "f(const float *t") != test.constant || strings.Contains(cuda, "copy_async(m, t") != test.copies {
			t.Errorf("%s: want constant %v and a copy %v:\n%s", test.name, test.constant, test.copies, cuda)
		}
	}
	if module := lowered(t, read(t, "testdata/buffers.mlir"), lower.Options{Func: "square_into"}); len(module.Funcs[0].Kernels()) != 1 {
		t.Errorf("a result is not computed in its destination:\n%s", module.Text().Text)
	}
}

func TestPromisesPruneVariants(t *testing.T) {
	kernels := lowered(t, read(t, "testdata/memrefs.mlir"), lower.Options{Func: "promised"}).Funcs[0].Kernels()
	if len(kernels) != 1 || len(kernels[0].Variants) != 1 {
		t.Errorf("%d kernels, the first with %d variants; want one of each", len(kernels), len(kernels[0].Variants))
	}
}

func TestLongConstantsAreLoadedOnce(t *testing.T) {
	t.Parallel()
	const count = 1 << 16
	data := make([]byte, 4*count)
	for i := range data {
		data[i] = byte(i*7 + i>>8)
	}
	var main script
	tensor := fmt.Sprintf("tensor<%dxi32>", count)
	constant := main.def(`arith.constant dense<"0x%s"> : %s`, hex.EncodeToString(data), tensor)
	doubled := main.def("arith.addi %s, %[1]s : %s", constant, tensor) // so that a kernel reads it
	for _, i := range []int{0, 255, 256, count - 1} {
		main.do("vector.print %s : i32", main.def("tensor.extract %s[%s] : %s", doubled, main.index(i), tensor))
	}
	agreesWithMLIR(t, main.asMain(), 0)
	if cuda := export(t, main.asMain(), lower.Options{}); !strings.Contains(cuda, "load_once(") || len(cuda) > 5*len(data) {
		t.Errorf("the constant is not a string that is loaded once; the export has %d bytes", len(cuda))
	}
}

// MLIR decomposes a softmax only on tensors, so that is what judges one on memrefs.
func TestSoftmaxOnMemRefs(t *testing.T) {
	t.Parallel()
	const tensor, memref = "tensor<3x40xf32>", "memref<3x40xf32>"
	var onTensors, onMemRefs script
	x := onTensors.noise(3, 40)
	in := onMemRefs.def("bufferization.to_buffer %s : %s to %s", onMemRefs.noise(3, 40), tensor, memref)
	out := onMemRefs.def("memref.alloc() : %s", memref)
	for axis, from := range []string{in, out} { // The second is in place.
		x = onTensors.def("linalg.softmax dimension(%d) ins(%s : %s) outs(%s : %[3]s) -> %[3]s", axis, x, tensor, onTensors.def("tensor.empty() : %s", tensor))
		onMemRefs.do("linalg.softmax dimension(%d) ins(%s : %s) outs(%s : %[3]s)", axis, from, memref, out)
	}
	onTensors.show(x, 40, 3, 40)
	onMemRefs.show(onMemRefs.def("bufferization.to_tensor %s restrict : %s to %s", out, memref, tensor), 40, 3, 40)
	prints(t, export(t, onMemRefs.asMain(), lower.Options{}), judge.Reference(t, onTensors.asMain()), tolerance)
}

func TestGlobalsAndLinalgInADeclaredKernel(t *testing.T) {
	t.Parallel()
	const text = `
module attributes {gpu.container_module} {
  gpu.module @device {
    memref.global "private" constant @weights : memref<2x3xi32> = dense<[[1, 2, 3], [40, 50, 60]]>
    gpu.func @sum_rows(%sums: memref<2xi32>) kernel {
      %t = gpu.thread_id x
      %zero = arith.constant 0 : i32
      %weights = memref.get_global @weights : memref<2x3xi32>
      %row = memref.subview %weights[%t, 0] [1, 3] [1, 1] : memref<2x3xi32> to memref<3xi32, strided<[1], offset: ?>>
      %sum = memref.subview %sums[%t] [1] [1] : memref<2xi32> to memref<i32, strided<[], offset: ?>>
      %own = memref.alloca() : memref<3xi32>
      memref.copy %row, %own : memref<3xi32, strided<[1], offset: ?>> to memref<3xi32>
      linalg.fill ins(%zero : i32) outs(%sum : memref<i32, strided<[], offset: ?>>)
      linalg.dot ins(%own, %own : memref<3xi32>, memref<3xi32>) outs(%sum : memref<i32, strided<[], offset: ?>>)
      gpu.return
    }
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %sums = memref.alloc() : memref<2xi32>
    gpu.launch_func @device::@sum_rows blocks in (%c1, %c1, %c1) threads in (%c2, %c1, %c1) args(%sums : memref<2xi32>)
    affine.for %i = 0 to 2 {
      %sum = affine.load %sums[%i] : memref<2xi32>
      vector.print %sum : i32
    }
    return
  }
}`
	cuda := export(t, text, lower.Options{})
	prints(t, cuda, "14 7700", 0)
	judge.Cubin(t, cuda, "sm_90")
	hoverAgreesWithExport(t, text, true)
}

func TestDataRefusals(t *testing.T) {
	const global = "\nfunc.func @f() {\n%0 = memref.get_global @g : memref<?xf32>\nreturn\n}"
	inFunction := func(op string) string { return "func.func @f() {\n%0 = " + op + "\nreturn\n}" }
	for _, test := range []struct{ text, op, reason string }{
		{"memref.global @g : memref<4xf32>" + strings.Replace(global, "?", "4", 1), "memref.get_global", "another file"},
		{"memref.global @g : memref<999999999xf32> = uninitialized" + strings.Replace(global, "?", "999999999", 1), "memref.get_global", "1 GiB"},
		{inFunction("arith.constant dense_resource<elided> : tensor<4xf32>"), "arith.constant", "no contents"},
		{inFunction("arith.constant sparse<[[0]], [1.0]> : tensor<99999999xf32>"), "arith.constant", "at most"},
		{inFunction("memref.alloc() : memref<4xf32, strided<[-1], offset: 3>>"), "memref.alloc", "stride -1"},
		{inFunction("ub.poison : memref<4xf32>"), "ub.poison", "can be poison"},
	} {
		refuses(t, test.text, test.op, test.reason)
	}
}

func TestAChainOfViewsThatNameTheirSourceTwiceIsFollowedOnce(t *testing.T) {
	var main script
	first := main.noise(4)
	for x, n := first, 0; n < 60; n++ {
		x = main.def("linalg.copy ins(%s : tensor<4xf32>) outs(%[1]s : tensor<4xf32>) -> tensor<4xf32>", x)
	}
	buffer := main.def("bufferization.to_buffer %s : tensor<4xf32> to memref<4xf32>", first)
	main.do("linalg.fill ins(%s : f32) outs(%s : memref<4xf32>)", main.def("arith.constant 1.0 : f32"), buffer)
	if cuda := export(t, main.asMain(), lower.Options{}); strings.Contains(cuda, "copy_async") {
		t.Errorf("views that nothing reads cost a copy:\n%s", cuda)
	}
}
