// Scalar, vector and control builtins of the tir dialect.
// A "= N" comment gives the value that the line must produce.

// Requantize one accumulator: multiply by 0.70710678 (Q31), divide by 8, round.
func.func @requantize(%x: i32) -> i32 {
  %y = "tir.imm"() {value = 1518500250} : () -> i32
  %q = "tir.imm"() {value = 31} : () -> i32
  %s = "tir.imm"() {value = -3} : () -> i32
  %r = "tir.q_multiply_shift"(%x, %y, %q, %s) : (i32, i32, i32, i32) -> i32  // x = -1000 gives -88
  return %r : i32
}

func.func @bits() -> (i32, i32, i32, i32, i64) {
  %a = "tir.imm"() {value = -16} : () -> i32
  %b = "tir.imm"() {value = 255} : () -> i32
  %two = "tir.imm"() {value = 2} : () -> i32
  %and = "tir.bitwise_and"(%a, %b) : (i32, i32) -> i32               // = 240
  %or = "tir.bitwise_or"(%and, %two) : (i32, i32) -> i32             // = 242
  %xor = "tir.bitwise_xor"(%or, %b) : (i32, i32) -> i32              // = 13
  %shl = "tir.shift_left"(%xor, %two) : (i32, i32) -> i32            // = 52
  %not = "tir.bitwise_not"(%shl) : (i32) -> i32                      // = -53
  %sar = "tir.shift_right"(%a, %two) : (i32, i32) -> i32             // = -4
  %shr = "tir.shift_right"(%a, %two) {unsigned} : (i32, i32) -> i32  // = 1073741820
  %pop = "tir.popcount"(%a) : (i32) -> i32                           // = 28
  %big = "tir.large_uint_imm"() {low = 1, high = 2147483648} : () -> i64  // bits 0x8000000000000001
  return %not, %sar, %shr, %pop, %big : i32, i32, i32, i32, i64
}

func.func @floats() -> (i32, i1, f32, f8E4M3FNUZ) {
  %x = "tir.imm"() {value = 1.5} : () -> f32
  %f = "tir.fma"(%x, %x, %x) : (f32, f32, f32) -> f32                // = 3.75
  %raw = "tir.reinterpret"(%f) : (f32) -> i32                        // = 0x40700000
  %nan = "tir.imm"() {value = 0x7FF8000000000000 : f64} : () -> f16
  %is = "tir.isnan"(%nan) : (f16) -> i1                              // = true
  %fl = "tir.call_llvm_pure_intrin"(%f) {name = "llvm.floor"} : (f32) -> f32    // = 3.0
  %pw = "tir.call_spirv_pure_glsl450"(%fl, %x) {name = "FMax"} : (f32, f32) -> f32  // = 3.0
  %cs = "tir.call_pure_extern"(%pw, %x) {name = "fmodf"} : (f32, f32) -> f32    // = 0.0
  %low = "tir.imm"() {value = -240.0} : () -> f8E4M3FNUZ             // the lowest legal literal
  return %raw, %is, %cs, %low : i32, i1, f32, f8E4M3FNUZ
}

// The load feeds one arm only, so it runs only when %i is in range.
func.func @padded_read(%buf: memref<?xf32>, %i: index) -> f32 {
  %c0 = arith.constant 0 : index
  %n = memref.dim %buf, %c0 : memref<?xf32>
  %in = arith.cmpi ult, %i, %n : index
  %hot = "tir.likely"(%in) : (i1) -> i1
  %zero = "tir.imm"() {value = 0.0} : () -> f32
  %v = memref.load %buf[%i] : memref<?xf32>
  %r = "tir.if_then_else"(%hot, %v, %zero) : (i1, f32, f32) -> f32
  return %r : f32
}

// [a, b, c, d] becomes [c, d, a, b].
func.func @swap_halves(%v: vector<4xf32>) -> vector<4xf32> {
  %lo = "tir.vectorlow"(%v) : (vector<4xf32>) -> vector<2xf32>
  %hi = "tir.vectorhigh"(%v) : (vector<4xf32>) -> vector<2xf32>
  %r = "tir.vectorcombine"(%hi, %lo) : (vector<2xf32>, vector<2xf32>) -> vector<4xf32>
  return %r : vector<4xf32>
}

// Position of the first NaN, or -1. tir.ret leaves the function from inside the loop.
func.func @first_nan(%buf: memref<64xf32>) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  scf.for %i = %c0 to %c64 step %c1 {
    %v = memref.load %buf[%i] : memref<64xf32>
    %bad = "tir.isnan"(%v) : (f32) -> i1
    scf.if %bad {
      "tir.ret"(%i) : (index) -> ()
    }
  }
  %none = "tir.imm"() {value = -1} : () -> index
  return %none : index
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  %c64 = arith.constant 64 : index
  %x = arith.constant -1000 : i32
  %r = call @requantize(%x) : (i32) -> i32
  %bits:5 = call @bits() : () -> (i32, i32, i32, i32, i64)
  %floats:4 = call @floats() : () -> (i32, i1, f32, f8E4M3FNUZ)
  %words = vector.from_elements %r, %bits#0, %bits#1, %bits#2, %bits#3, %floats#0 : vector<6xi32>
  vector.print %words : vector<6xi32>
  // prints: ( -88, -53, -4, 1073741820, 28, 1081081856 )
  vector.print %bits#4 : i64
  vector.print %floats#1 : i1
  vector.print %floats#2 : f32
  // prints: -9223372036854775807 1 0

  %buf = memref.alloc() : memref<64xf32>
  %ones = arith.constant dense<1.0> : vector<64xf32>
  vector.store %ones, %buf[%c0] : memref<64xf32>, vector<64xf32>
  %none = call @first_nan(%buf) : (memref<64xf32>) -> index
  %nan = arith.constant 0x7FC00000 : f32
  memref.store %nan, %buf[%c5] : memref<64xf32>
  %fifth = call @first_nan(%buf) : (memref<64xf32>) -> index
  vector.print %none : index
  vector.print %fifth : index
  // prints: 18446744073709551615 5
  %any = memref.cast %buf : memref<64xf32> to memref<?xf32>
  %inside = call @padded_read(%any, %c0) : (memref<?xf32>, index) -> f32
  %outside = call @padded_read(%any, %c64) : (memref<?xf32>, index) -> f32
  %four = vector.from_elements %inside, %outside, %nan, %inside : vector<4xf32>
  %swapped = call @swap_halves(%four) : (vector<4xf32>) -> vector<4xf32>
  vector.print %swapped : vector<4xf32>
  // prints: ( nan, 1, 1, 0 )
  memref.dealloc %buf : memref<64xf32>
  return
}
