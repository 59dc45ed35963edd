func.func private @declared(memref<4xf32>, index) -> f32
func.func @externs(%x: f32, %v: vector<4xf32>, %m: memref<4xf32>, %p: !tir.handle, %n: i64) {
  %0 = tir.call_pure_extern(%x, %x) {name = "blend"} : (f32, f32) -> f32
  %1 = tir.call_extern(%v, %x) {name = "blend"} : (vector<4xf32>, f32) -> vector<4xf32>
  tir.call_extern(%m) {name = "touch"} : (memref<4xf32>) -> ()
  tir.call_extern(%p) {name = "touch"} : (!tir.handle) -> ()
  %2 = tir.call_extern(%p, %n) {name = "declared"} : (!tir.handle, i64) -> f32
  return
}
// -----
func.func private @declared(f32) -> f32
func.func @externs(%x: f32, %v: vector<4xf32>, %t: tensor<4xf32>) {
  tir.call_extern() {name = "a-b"} : () -> () // error: invalid-attribute C identifier
  tir.call_extern() {name = "while"} : () -> () // error: invalid-attribute keyword
  tir.call_extern() : () -> () // error: missing-attribute
  tir.call_extern(%t) {name = "f"} : (tensor<4xf32>) -> () // error: invalid-type
  tir.call_extern(%x) {name = "twice"} : (f32) -> ()
  %0 = tir.call_pure_extern(%x) {name = "twice"} : (f32) -> f32 // error: type-mismatch one signature
  tir.call_pure_extern(%x) {name = "g"} : (f32) -> () // error: count-mismatch
  %1 = tir.call_extern(%x) {name = "declared"} : (f32) -> f64 // error: type-mismatch @declared
  %2 = tir.call_extern(%v) {name = "h"} : (vector<4xf32>) -> vector<2xf32> // error: shape-mismatch
  return
}
// -----
func.func @no_meaning(%v: vector<4xf32>) {
  tir.call_extern(%v) {name = "sink"} : (vector<4xf32>) -> () // warning: unsupported vector
  return
}
// -----
func.func @no_meaning() {
  tir.call_extern() {name = "delete"} : () -> () // warning: unsupported reserved in C++
  return
}
// -----
func.func @intrinsics(%x: f32, %v: vector<4xi32>, %b: i1, %h: bf16, %i: index) {
  %0 = tir.call_llvm_pure_intrin(%x) {name = "llvm.sqrt.f32"} : (f32) -> f32
  %1 = tir.call_llvm_intrin(%v, %b) {name = "llvm.ctlz.v4i32"} : (vector<4xi32>, i1) -> vector<4xi32>
  %2 = tir.call_llvm_pure_intrin(%h) {name = "llvm.exp10.bf16"} : (bf16) -> bf16
  %3 = tir.call_llvm_pure_intrin(%i, %i) {name = "llvm.umin.i64"} : (index, index) -> index
  tir.call_llvm_intrin(%b) {name = "llvm.assume"} : (i1) -> ()
  %4 = tir.call_spirv_pure_glsl450(%x, %x, %x) {name = "FMix"} : (f32, f32, f32) -> f32
  %5 = tir.call_spirv_pure_glsl450(%v) {id = 73 : i32} : (vector<4xi32>) -> vector<4xi32>
  return
}
// -----
func.func @suffix(%x: f32) {
  %0 = tir.call_llvm_pure_intrin(%x) {name = "llvm.sqrt.f64"} : (f32) -> f32 // error fixes: invalid-attribute llvm.sqrt.f32
  return
}
// -----
func.func @intrinsics(%x: f32, %i: i32, %l: i64, %b: i1) {
  %0 = tir.call_llvm_intrin(%x) {name = "sqrt"} : (f32) -> f32 // error: invalid-attribute "llvm."
  %1 = tir.call_llvm_intrin(%i) {name = "llvm.sqrt"} : (i32) -> i32 // error: invalid-type
  %2 = tir.call_llvm_intrin(%x) {name = "llvm.sqrt"} : (f32) -> f64 // error: type-mismatch
  %3 = tir.call_llvm_intrin(%i) {name = "llvm.abs"} : (i32) -> i32 // error: count-mismatch an i1
  %4 = tir.call_llvm_intrin(%i, %i) {name = "llvm.abs"} : (i32, i32) -> i32 // error: invalid-type must be i1
  tir.call_llvm_intrin(%x) {name = "llvm.sqrt"} : (f32) -> () // error: count-mismatch
  %5 = tir.call_llvm_pure_intrin(%b) {name = "llvm.assume"} : (i1) -> i1 // error: invalid-attribute has effects
  %6 = tir.call_spirv_pure_glsl450(%x) : (f32) -> f32 // error: missing-attribute
  %7 = tir.call_spirv_pure_glsl450(%x) {name = "Sin", id = 13} : (f32) -> f32 // error: invalid-attribute not both
  %8 = tir.call_spirv_pure_glsl450(%x) {id = 82} : (f32) -> f32 // error: invalid-attribute from 1 to 81
  %9 = tir.call_spirv_pure_glsl450(%l) {name = "FindUMsb"} : (i64) -> i64 // error: invalid-type
  return
}
// -----
func.func @unlisted(%x: f32) {
  %0 = tir.call_llvm_pure_intrin(%x) {name = "llvm.canonicalize.f32"} : (f32) -> f32 // warning: unsupported no CUDA equivalent for llvm.canonicalize
  return
}
// -----
func.func @unlisted(%x: f32) {
  %0 = tir.call_spirv_pure_glsl450(%x) {name = "Flor"} : (f32) -> f32 // warning: unsupported did you mean Floor
  %1 = tir.call_spirv_pure_glsl450(%x) {id = 81} : (f32) -> f32 // warning: unsupported instruction 81
  return
}
