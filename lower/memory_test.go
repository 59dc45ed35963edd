package lower_test

import (
	"strings"
	"testing"

	"irls/internal/judge"
	"irls/lower"
)

func TestHostCodeForMemory(t *testing.T) {
	const (
		params = "%t: tensor<16xi8>, %m: memref<4xf32>, %i: index, %x: f32"
		floats = "%floats = memref.view %bytes[%i][] : memref<16xi8> to memref<4xf32>\n"
		store  = "memref.store %x, %floats[%i] : memref<4xf32>\n"
		alloc  = "%bytes = memref.alloc() : memref<16xi8>\n"
		lend   = "%bytes = bufferization.to_buffer %t : tensor<16xi8> to memref<16xi8>\n"
	)
	for _, test := range []struct{ name, body, want, unwanted string }{
		{"a constant is read without a wait", `
			%table = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
			%e = tensor.extract %table[%i] : tensor<2xf32>
			vector.print %e : f32`, "constant_element", "Synchronize"},
		{"bytes of one type are managed", alloc + floats + store, "allocate_managed", "put_element"},
		{"bytes of two types are copied", alloc + floats + store + `
			%ints = memref.view %bytes[%i][] : memref<16xi8> to memref<4xi32>
			%bits = memref.load %ints[%i] : memref<4xi32>
			vector.print %bits : i32`, "fetch_element", "allocate_managed"},
		{"a view that is read needs no copy", lend + floats + "memref.copy %floats, %m : memref<4xf32> to memref<4xf32>", "f(const int8_t *t", "cudaMalloc"},
		{"a view that is written leaks no copy", lend + floats + store + "%old = tensor.extract %t[%i] : tensor<16xi8>", "workspace_at", "cudaMalloc"},
		{"a callee frees no workspace", `
			%splat = tensor.splat %x : tensor<4xf32>
			%buffer = bufferization.to_buffer %splat : tensor<4xf32> to memref<4xf32>
			call @release(%buffer) : (memref<4xf32>) -> ()`, "allocate_device(&buffer", "const_cast"},
		{"a destination that a tensor lies in is not written early", `
			%window = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
			%rest = tensor.extract_slice %window[0] [3] [1] : tensor<4xf32> to tensor<3xf32>
			%shifted = tensor.pad %rest low[1] high[0] { ^bb0(%at: index): tensor.yield %x : f32 } : tensor<3xf32> to tensor<4xf32>
			bufferization.materialize_in_destination %shifted in restrict writable %m : (tensor<4xf32>, memref<4xf32>) -> ()`, "workspace_at", "cudaMalloc"},
	} {
		cuda := export(t, "func.func @f("+params+") {\n"+test.body+`
			return
		}
		func.func private @release(%m: memref<4xf32>) {
			%any = memref.cast %m : memref<4xf32> to memref<?xf32>
			memref.dealloc %any : memref<?xf32>
			return
		}`, lower.Options{})
		if !strings.Contains(cuda, test.want) || strings.Contains(cuda, test.unwanted) {
			t.Errorf("%s: want %s, and no %s:\n%s", test.name, test.want, test.unwanted, cuda)
		}
	}
}

// Kernels rely on this: nvcc does not take pointers to different types to be apart, as C++ would let it.
func TestNVCCKeepsTheOrderOfAccessesOfTwoTypes(t *testing.T) {
	t.Parallel()
	cuda := export(t, `
func.func @f(%ints: memref<i32>, %floats: memref<f32>, %out: memref<i32>, %n: i32, %x: f32) {
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    memref.store %n, %ints[] : memref<i32>
    memref.store %x, %floats[] : memref<f32>
    %bits = memref.load %ints[] : memref<i32>
    memref.store %bits, %out[] : memref<i32>
    gpu.terminator
  }
  return
}`, lower.Options{})
	if sass, _ := judge.Cubin(t, cuda, "sm_90"); !strings.Contains(sass, "LDG") {
		t.Errorf("the stored integer is not loaded again:\n%s", sass)
	}
}

func TestALongChainOfDestinationsReachesOnlyAMemRef(t *testing.T) {
	t.Parallel()
	const links = 100 // more than the choice of a rule follows
	for _, first := range []string{"tensor.empty() : tensor<4xf32>", "bufferization.to_tensor %m restrict writable : memref<4xf32> to tensor<4xf32>"} {
		var body script
		dest := body.def("%s", first)
		for range links {
			dest = body.def("bufferization.materialize_in_destination %%t in %s : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>", dest)
		}
		f := lowered(t, "func.func @f(%t: tensor<4xf32>, %m: memref<4xf32>) {\n"+body.String()+"return\n}", lower.Options{}).Funcs[0]
		if stores := len(f.Kernels()); stores >= links != strings.Contains(first, "%m") {
			t.Errorf("%d kernels for a chain from %s", stores, first)
		}
	}
}
