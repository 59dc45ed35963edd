func.func @bits(%a: i32, %v: vector<4xi8>, %u: ui16, %i: index, %b: i1) {
  %0 = tir.bitwise_and(%a, %a) : (i32, i32) -> i32
  %1 = "tir.shift_right"(%v, %v) <{unsigned}> : (vector<4xi8>, vector<4xi8>) -> vector<4xi8>
  %2 = tir.shift_right(%a, %a) {unsigned = false, my.note} : (i32, i32) -> i32
  %3 = tir.bitwise_or(%u, %u) : (ui16, ui16) -> ui16
  %4 = tir.bitwise_xor(%i, %i) : (index, index) -> index
  %5 = tir.bitwise_not(%b) : (i1) -> i1
  %6 = tir.popcount(%v) : (vector<4xi8>) -> vector<4xi8>
  %c31 = tir.imm() {value = 31} : () -> i32
  %7 = tir.shift_left(%a, %c31) : (i32, i32) -> i32
  %8 = tir.shift_right(%u, %u) {unsigned = true} : (ui16, ui16) -> ui16
  %9 = tir.likely(%b) : (i1) -> i1
  return
}
// -----
func.func @bits(%a: i32, %s: si32, %f: f32, %l: i64, %b: i1, %odd: i7, %m: vector<2x2xi32>, %x: vector<[4]xi32>) {
  %0 = tir.bitwise_and(%f, %f) : (f32, f32) -> f32 // error: invalid-type
  %c32 = arith.constant 32 : i32
  %1 = tir.shift_right(%a, %c32) : (i32, i32) -> i32 // error: invalid-operand at most 31
  %2 = tir.shift_right(%s, %s) {unsigned} : (si32, si32) -> si32 // error: invalid-attribute
  %3 = tir.bitwise_or(%a, %l) : (i32, i64) -> i32 // error: type-mismatch
  %4 = tir.bitwise_xor(%odd, %odd) : (i7, i7) -> i7 // error: invalid-type
  %5 = tir.bitwise_not(%m) : (vector<2x2xi32>) -> vector<2x2xi32> // error: invalid-type
  %6 = tir.popcount(%x) : (vector<[4]xi32>) -> vector<[4]xi32> // error: invalid-type
  %7 = tir.shift_left(%b, %b) : (i1, i1) -> i1 // error: invalid-type single bit
  %minus = tir.imm() {value = -1} : () -> i32
  %8 = tir.shift_left(%a, %minus) : (i32, i32) -> i32 // error: invalid-operand at least 0
  %9 = tir.shift_left(%a, %a) {unsigned} : (i32, i32) -> i32 // error: invalid-attribute no attribute 'unsigned'
  %10 = tir.likely(%a) : (i32) -> i32 // error: invalid-type
  %lanes = arith.constant dense<[0, 8]> : vector<2xi8>
  %11 = tir.shift_left(%lanes, %lanes) : (vector<2xi8>, vector<2xi8>) -> vector<2xi8> // error: invalid-operand is 8
  %12 = tir.shift_right(%a, %a) {unsigned = 1} : (i32, i32) -> i32 // error: invalid-attribute
  return
}
// -----
func.func @misspelled(%a: i32) {
  %0 = tir.shift_right(%a, %a) {unsinged} : (i32, i32) -> i32 // error fixes: invalid-attribute did you mean unsigned
  return
}
// -----
func.func @misspelled(%a: i32) {
  %0 = "tir.pop_count"(%a) : (i32) -> i32 // error fixes: unknown-op did you mean tir.popcount
  return
}
// -----
func.func @counts(%a: i32) {
  %0 = tir.bitwise_and(%a) : (i32) -> i32 // error: count-mismatch
  %1 = tir.bitwise_not() : () -> i32 // error: count-mismatch
  "tir.popcount"(%a) : (i32) -> () // error: count-mismatch
  %2 = "tir.popcount"(%a) ({}) : (i32) -> i32 // error: count-mismatch
  return
}
// -----
func.func private @a(memref<2x!tir.handle>) // error: malformed-type
func.func private @c(tensor<2x!tir.handle>) // error: malformed-type
func.func private @b(vector<2x!tir.handle>) // error: malformed-type
func.func private @d(!tir.pointer) // error: syntax-error
// -----
func.func @fixed_point(%x: i32, %v: vector<2xi32>) {
  %c0 = arith.constant 0 : i32
  %c31 = arith.constant 31 : i32
  %c63 = arith.constant 63 : i32
  %m32 = arith.constant -32 : i32
  %0 = tir.q_multiply_shift(%x, %x, %c31, %m32) : (i32, i32, i32, i32) -> i32
  %1 = tir.q_multiply_shift(%x, %x, %c63, %c31) : (i32, i32, i32, i32) -> i32
  %2 = tir.q_multiply_shift(%x, %x, %c0, %x) : (i32, i32, i32, i32) -> i32
  %3 = tir.q_multiply_shift(%v, %v, %v, %v) : (vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>) -> vector<2xi32>
  return
}
// -----
func.func @fixed_point(%x: i32, %l: i64) {
  %c0 = arith.constant 0 : i32
  %c32 = arith.constant 32 : i32
  %c64 = arith.constant 64 : i32
  %m32 = arith.constant -32 : i32
  %0 = tir.q_multiply_shift(%x, %x, %m32, %x) : (i32, i32, i32, i32) -> i32 // error: invalid-operand at least 0
  %1 = tir.q_multiply_shift(%x, %x, %x, %c32) : (i32, i32, i32, i32) -> i32 // error: invalid-operand at most 31
  %2 = tir.q_multiply_shift(%x, %x, %c32, %m32) : (i32, i32, i32, i32) -> i32 // error: invalid-operand by 64 bits
  %3 = tir.q_multiply_shift(%x, %x, %c0, %c0) : (i32, i32, i32, i32) -> i32 // error: invalid-operand by 0 bits
  %4 = tir.q_multiply_shift(%x, %x, %c64, %x) : (i32, i32, i32, i32) -> i32 // error: invalid-operand at most 63
  %5 = tir.q_multiply_shift(%l, %l, %l, %l) : (i64, i64, i64, i64) -> i64 // error: invalid-type
  return
}
// -----
func.func @floats_and_lanes(%h: f16, %v: vector<4xf32>, %p: !tir.handle) {
  %0 = tir.isnan(%v) : (vector<4xf32>) -> vector<4xi1>
  %1 = tir.fma(%h, %h, %h) : (f16, f16, f16) -> f16
  %2 = tir.vectorlow(%v) : (vector<4xf32>) -> vector<2xf32>
  %3 = tir.vectorhigh(%2) : (vector<2xf32>) -> vector<1xf32>
  %4 = tir.vectorcombine(%v, %v) : (vector<4xf32>, vector<4xf32>) -> vector<8xf32>
  %5 = tir.isnullptr(%p) : (!tir.handle) -> i1
  %6 = tir.tvm_tuple(%h, %p) : (f16, !tir.handle) -> tuple<f16, !tir.handle>
  %7 = tir.tvm_tuple(%6) : (tuple<f16, !tir.handle>) -> tuple<tuple<f16, !tir.handle>>
  return
}
// -----
func.func @floats_and_lanes(%i: i32, %v: vector<3xf32>, %s: vector<[4]xf32>, %n: vector<2xi4>) -> tuple<> {
  %0 = tir.isnan(%v) : (vector<3xf32>) -> i1 // error: type-mismatch
  %1 = tir.fma(%i, %i, %i) : (i32, i32, i32) -> i32 // error: invalid-type
  %2 = tir.vectorlow(%v) : (vector<3xf32>) -> vector<1xf32> // error: invalid-type even
  %3 = tir.vectorhigh(%s) : (vector<[4]xf32>) -> vector<[2]xf32> // error: invalid-type
  %4 = tir.vectorcombine(%v, %v) : (vector<3xf32>, vector<3xf32>) -> vector<3xf32> // error: type-mismatch vector<6xf32>
  %5 = tir.isnullptr(%i) : (i32) -> i1 // error: invalid-type
  %6 = tir.tvm_tuple(%i) : (i32) -> tuple<f32> // error: type-mismatch
  %7 = tir.tvm_tuple() : () -> tuple<>
  return %7 : tuple<> // error: invalid-operand another tir.tvm_tuple
}
// -----
func.func @narrow_lanes(%v: vector<2xi64>, %h: f16) {
  %0 = tir.reinterpret(%v) : (vector<2xi64>) -> i128 // warning: unsupported no such type
  %1 = tir.reinterpret(%h) : (f16) -> vector<4xi4> // warning: unsupported do not fill
  %2 = tir.vectorlow(%1) : (vector<4xi4>) -> vector<2xi4> // warning: unsupported no such type
  return
}
// -----
func.func @casts(%f: f32, %v: vector<2x2xi16>, %p: !tir.handle, %n: index) {
  %0 = tir.reinterpret(%f) : (f32) -> ui32
  %1 = tir.reinterpret(%v) : (vector<2x2xi16>) -> f64
  %2 = tir.reinterpret(%p) : (!tir.handle) -> index
  %3 = tir.reinterpret(%n) : (index) -> !tir.handle
  %4 = tir.reinterpret(%p, %n) : (!tir.handle, index) -> memref<?x4xf32>
  %text = tir.imm() {value = "abc"} : () -> !tir.handle
  %5 = tir.reinterpret(%text) : (!tir.handle) -> memref<4xi8>
  return
}
// -----
func.func @casts(%f: f64, %v: vector<8xi1>, %p: !tir.handle, %n: index) {
  %0 = tir.reinterpret(%f) : (f64) -> i32 // error: type-mismatch has 32
  %1 = tir.reinterpret(%v) : (vector<8xi1>) -> i8 // error: invalid-type
  %2 = tir.reinterpret(%p) : (!tir.handle) -> f64 // error: invalid-type
  %3 = tir.reinterpret(%f) : (f64) -> !tir.handle // error: invalid-type
  %4 = tir.reinterpret(%p) : (!tir.handle) -> memref<?xf32> // error: count-mismatch
  %5 = tir.reinterpret(%p) : (!tir.handle) -> memref<4xf32, strided<[2]>> // error: invalid-type
  %6 = tir.reinterpret(%n) : (index) -> memref<4xf32> // error: invalid-type
  %7 = tir.reinterpret(%p) : (!tir.handle) -> memref<2x2x4xf32, "texture"> // error: invalid-type
  %8 = tir.reinterpret(%f, %n) : (f64, index) -> i64 // error: count-mismatch
  %text = tir.imm() {value = "abc"} : () -> !tir.handle
  %9 = tir.reinterpret(%text) : (!tir.handle) -> memref<5xi8> // error: invalid-slice only 4
  return
}
