package lower_test

import (
	"strings"
	"testing"

	"irls/internal/judge"
	"irls/lower"
)

const oneWarp = `%c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1)`

func TestTirDeviceRefusals(t *testing.T) {
	refuses(t, `func.func private @waits(%a: f32, %b: f32) -> f32 {
  tir.tvm_storage_sync() {scope = "warp"} : () -> ()
  return %a : f32
}
func.func private @also(%x: f32) {
  %0 = func.call @waits(%x, %x) : (f32, f32) -> f32
  return
}
func.func @f(%blocks: index, %x: f32, %c: i1) {
  `+oneWarp+` {
    func.call @also(%x) : (f32) -> ()
    %0 = tir.tvm_thread_allreduce(%x, %c) {dims = ["x"], combiner = @waits, identity = [0.0 : f32]} : (f32, i1) -> f32
    gpu.terminator
  }
  return
}`, "tir.tvm_storage_sync", "only some threads run")
	refuses(t, `func.func @f(%c: i1, %other: !tir.handle) {
  %chosen = scf.if %c -> !tir.handle {
    %own = memref.alloca() : memref<f32>
    %p = tir.address_of(%own) : (memref<f32>) -> !tir.handle
    %q = arith.select %c, %p, %other : !tir.handle
    scf.yield %q : !tir.handle
  } else {
    scf.yield %other : !tir.handle
  }
  return
}`, "tir.address_of", "would not last")
	refuses(t, `func.func @f(%c: i1, %other: !tir.handle, %i: index) {
  %chosen = scf.if %c -> !tir.handle {
    %own = memref.alloca() : memref<4xf32>
    %p = tir.tvm_access_ptr(%own, %i, %i) {rw_mask = 1} : (memref<4xf32>, index, index) -> !tir.handle
    %q = tir.if_then_else(%c, %p, %other) : (i1, !tir.handle, !tir.handle) -> !tir.handle
    scf.yield %q : !tir.handle
  } else {
    scf.yield %other : !tir.handle
  }
  return
}`, "tir.tvm_access_ptr", "would not last")
}

func TestALoopThatAddsThroughItsOwnHandlesIsAKernel(t *testing.T) {
	cuda := export(t, `func.func @count(%bins: memref<256xi32>, %keys: memref<4096xindex>, %one: i32) {
  affine.for %i = 0 to 4096 {
    %key = affine.load %keys[%i] : memref<4096xindex>
    %bin = tir.address_of(%bins, %key) : (memref<256xi32>, index) -> !tir.handle
    %0 = tir.atomic_add(%bin, %one) : (!tir.handle, i32) -> i32
  }
  return
}`, lower.Options{})
	if strings.Contains(cuda, "atomic_add_from_host") {
		t.Errorf("the host waits for the device in each trip:\n%s", cuda)
	}
}

func TestTirLaunchersFailWhenTheDeviceHasNoRoom(t *testing.T) {
	t.Parallel()
	cuda := export(t, `func.func @plain(%n: index) {
  %0 = tir.nd_mem_alloc_with_scope(%n) {scope = "global"} : (index) -> memref<?xf32>
  return
}
func.func @image(%n: index) {
  %0 = tir.nd_mem_alloc_with_scope(%n, %n) {scope = "global.texture"} : (index, index) -> memref<?x?x4xf32, "texture">
  return
}
func.func @together(%blocks: index, %leader: i1, %count: i32) {
  `+oneWarp+` {
    tir.tvm_global_barrier_kinit() : () -> ()
    tir.tvm_storage_sync(%leader, %count) {scope = "global"} : (i1, i32) -> ()
    gpu.terminator
  }
  return
}`, lower.Options{})
	prints(t, cuda+`#include <stdio.h>
int main() {
  for (int shift = 2; shift < 63; shift += 50) {
    const int64_t n = int64_t(1) << shift;
    printf("%d %d\n", plain(n, nullptr, nullptr), image(n, nullptr, nullptr));
  }
  printf("%d\n", together(100000, true, 100000, nullptr, nullptr));
}`, "0 0  2 2  720", 0)
}

func TestTheHostAddsToItsOwnMemoryAndToTheDevices(t *testing.T) {
	t.Parallel()
	prints(t, export(t, `func.func @bump(%p: !tir.handle, %x: f64) -> f64 {
  %old = tir.atomic_add(%p, %x) : (!tir.handle, f64) -> f64
  return %old : f64
}`, lower.Options{})+`#include <stdio.h>
int main() {
  double own = 1.5, *device, old;
  cudaMalloc(&device, sizeof own);
  cudaMemcpy(device, &own, sizeof own, cudaMemcpyDefault);
  for (int i = 0; i < 4; ++i) {
    const cudaError_t status = bump(i < 2 ? &own : device, i + 1, &old, nullptr, nullptr);
    printf("%d %g\n", status, old);
  }
}`, "0 1.5  0 2.5  0 1.5  0 4.5", 0)
}

// A kernel may publish an address, and a later one follow it: %second must not take the place of %first.
func TestAnAddressThatAKernelExposesKeepsItsSlice(t *testing.T) {
	const text = `func.func private @publish(%m: memref<64xf32>, %note: memref<i64>, %blocks: index) {
  ` + oneWarp + ` {
    %p = tir.address_of(%m, %tx) : (memref<64xf32>, index) -> !tir.handle
    %bits = tir.reinterpret(%p) : (!tir.handle) -> i64
    memref.store %bits, %note[] : memref<i64>
    gpu.terminator
  }
  return
}
func.func @f(%note: memref<i64>, %blocks: index, %x: f32) {
  %first = memref.alloca() : memref<64xf32>
  func.call @publish(%first, %note, %blocks) : (memref<64xf32>, memref<i64>, index) -> ()
  %second = memref.alloca() : memref<64xf32>
  linalg.fill ins(%x : f32) outs(%second : memref<64xf32>)
  return
}`
	funcs := lowered(t, text, lower.Options{}).Funcs
	if bytes, _ := funcs[len(funcs)-1].FixedWorkspace(); bytes != 2*64*4 {
		t.Errorf("the workspace has %d bytes, which is not room for both buffers", bytes)
	}
}

func TestTirDeviceMachineCode(t *testing.T) {
	t.Parallel()
	sass, _ := judge.Cubin(t, export(t, `func.func @smaller(%x: f16, %yes: i1) -> f16 {
  %least = tir.tvm_thread_allreduce(%x, %yes) {dims = ["x"], combiner = "min"} : (f16, i1) -> f16
  return %least : f16
}
func.func @f(%blocks: index, %t: memref<?x?x4xf32, "texture">, %sum: memref<f16>, %p: !tir.handle, %x: f16, %yes: i1) {
  `+oneWarp+` {
    tir.prefetch(%p) {locality = 1} : (!tir.handle) -> ()
    %texel = tir.texture2d_load(%t, %tx, %bx) : (memref<?x?x4xf32, "texture">, index, index) -> vector<4xf32>
    tir.texture2d_store(%t, %bx, %tx, %texel) : (memref<?x?x4xf32, "texture">, index, index, vector<4xf32>) -> ()
    %least = func.call @smaller(%x, %yes) : (f16, i1) -> f16
    %old = tir.atomic_add(%sum, %least) : (memref<f16>, f16) -> f16
    gpu.terminator
  }
  return
}`, lower.Options{Arch: "sm_90"}), "sm_90")
	for opcode, wanted := range map[string]bool{"CCTL.E.PF2": true, "LDG.E.128": true, "STG.E.128": true, "SHFL": true, "BAR": false, "STL": false} {
		if strings.Contains(sass, " "+opcode) != wanted {
			t.Errorf("%s should be there: %t\n%s", opcode, wanted, sass)
		}
	}
}

func TestHoverOnTirDeviceOpsAgreesWithExport(t *testing.T) {
	for _, name := range []string{"memory", "threads"} {
		hoverAgreesWithExport(t, read(t, "../testdata/tir/run/"+name+".mlir"), false)
	}
}

func TestAParallelLoopKeepsAForeignCallWhoseResultIsUnused(t *testing.T) {
	cuda := export(t, `func.func @f(%n: index) {
  affine.parallel (%i) = (0) to (%n) {
    %0 = tir.call_extern(%i) {name = "note"} : (index) -> i32
  }
  return
}`, lower.Options{})
	if !strings.Contains(cuda, "note(i)") {
		t.Errorf("the call is gone:\n%s", cuda)
	}
}

func TestNothingTakesTheNameOfAForeignFunction(t *testing.T) {
	judge.Cubin(t, export(t, `func.func @f(%x: tensor<1xf32>, %note: i32) -> tensor<1xf32> {
  %y = arith.addf %x, %x : tensor<1xf32>
  %abs = tir.call_extern(%note) {name = "abs"} : (i32) -> i32
  tir.call_extern(%abs) {name = "f_y"} : (i32) -> ()
  tir.call_extern(%note) {name = "note"} : (i32) -> ()
  return %y : tensor<1xf32>
}`, lower.Options{}), "sm_80")
}

// g++ -O2 would take the store and the load to be apart.
func TestTheHostCopiesBytesThatAHandleGivesASecondType(t *testing.T) {
	cuda := export(t, `func.func @bits(%x: f32) -> i32 {
  %m = memref.alloca() : memref<f32>
  %p = tir.address_of(%m) : (memref<f32>) -> !tir.handle
  %word = tir.reinterpret(%p) : (!tir.handle) -> memref<i32>
  memref.store %x, %m[] : memref<f32>
  %bits = memref.load %word[] : memref<i32>
  return %bits : i32
}`, lower.Options{})
	if !strings.Contains(cuda, "fetch_element(&") {
		t.Errorf("it reads them through a pointer:\n%s", cuda)
	}
}
