%0 = tir.imm() {value = 200, unsigned} : () -> i8
%1 = tir.imm() {value = true} : () -> si1
%2 = tir.imm() {value = "text"} : () -> !tir.handle
%3 = tir.imm() {value = 0xFFF0000000000000 : f64} : () -> f8E5M2
%4 = tir.imm() {value = 1.0e-50} : () -> f8E8M0FNU
%5 = tir.large_uint_imm() {low = 4294967295, high = 0 : i32} : () -> ui64
// -----
%0 = tir.imm() {value = 200} : () -> i8 // error fixes: literal-range 200 does not fit in i8, whose greatest value is 127
// -----
%0 = tir.imm() {value = 1} : () -> f32 // error fixes: invalid-literal
// -----
%0 = tir.imm() {value = "text"} : () -> i64 // error fixes: type-mismatch
// -----
#all_ones = 18446744073709551615
%0 = tir.imm() {value = #all_ones} : () -> i64 // error: literal-range 18446744073709551615
%1 = tir.imm() {value = 0x8000000000000000} : () -> ui64 // error: literal-range large_uint_imm
%2 = tir.imm() {value = 1 : i32} : () -> i32 // error: invalid-attribute
%3 = tir.imm() {value = 1.0 : f32} : () -> f32 // error: invalid-attribute
%4 = tir.imm() {value = 1.0} : () -> i32 // error: invalid-literal
%5 = tir.imm() {value = true} : () -> i8 // error: invalid-literal boolean
%6 = tir.imm() {value = 1} : () -> vector<2xi32> // error: invalid-type
%7 = tir.imm() {value = 1} : () -> i65 // error: invalid-type
%8 = tir.imm() {value = 1.0} : () -> f128 // error: invalid-type
%9 = tir.imm() {value = 0} : () -> !tir.handle // error: invalid-literal reinterpret
%10 = tir.imm() {value = 1.0e309} : () -> f64 // error: literal-range does not fit
%11 = tir.imm() {value = 1.0, unsigned} : () -> f32 // error: invalid-attribute
%12 = tir.imm() {value = 1, unsigned} : () -> si8 // error: invalid-attribute
%13 = tir.imm() : () -> i32 // error: missing-attribute
%14 = tir.large_uint_imm() {low = 4294967296, high = 0} : () -> i64 // error: invalid-attribute
%15 = tir.large_uint_imm() {low = 0, high = -1} : () -> i64 // error: invalid-attribute
%16 = tir.large_uint_imm() {low = 0, high = 0} : () -> si64 // error: invalid-type
// -----
// A literal converts to nothing by itself, and a callee must exist.
func.func @nodes(%x: i64) {
  %one = tir.imm() {value = 1} : () -> i32
  %0 = tir.bitwise_or(%x, %one) : (i64, i64) -> i64 // error: type-mismatch
  func.call @nowhere() : () -> () // error: undefined-symbol
  return
}
