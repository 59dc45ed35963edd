// The bit, vector and literal builtins. Each stated value was worked out by hand.

func.func private @bits(%a: i32, %b: i32, %two: i32) {
  %and = tir.bitwise_and(%a, %b) : (i32, i32) -> i32
  %or = tir.bitwise_or(%and, %two) : (i32, i32) -> i32
  %xor = tir.bitwise_xor(%or, %b) : (i32, i32) -> i32
  %shl = tir.shift_left(%xor, %two) : (i32, i32) -> i32
  %not = tir.bitwise_not(%shl) : (i32) -> i32
  %sar = tir.shift_right(%a, %two) : (i32, i32) -> i32
  %shr = tir.shift_right(%a, %two) {unsigned} : (i32, i32) -> i32
  %pop = tir.popcount(%a) : (i32) -> i32
  %all = vector.from_elements %and, %or, %xor, %shl, %not, %sar, %shr, %pop : vector<8xi32>
  vector.print %all : vector<8xi32>
  // prints: ( 240, 242, 13, 52, -53, -4, 1073741820, 28 )
  return
}

func.func private @signedness() {
  %u = tir.imm() {value = 200} : () -> ui8
  %one = tir.imm() {value = 1} : () -> ui8
  %half = tir.shift_right(%u, %one) : (ui8, ui8) -> ui8
  %twice = tir.shift_left(%u, %one) : (ui8, ui8) -> ui8
  %flipped = tir.bitwise_not(%one) : (ui8) -> ui8
  %all = vector.from_elements %u, %half, %twice, %flipped : vector<4xui8>
  vector.print %all : vector<4xui8>
  // prints: ( 200, 100, 144, 254 )
  %s = tir.reinterpret(%u) : (ui8) -> si8
  %s_one = tir.imm() {value = 1} : () -> si8
  %s_half = tir.shift_right(%s, %s_one) : (si8, si8) -> si8
  vector.print %s_half : si8
  // prints: -28
  %ones = tir.popcount(%s) : (si8) -> si8
  vector.print %ones : si8
  // prints: 3
  %big = tir.large_uint_imm() {low = 1, high = 2147483648} : () -> ui64
  vector.print %big : ui64
  // prints: 9223372036854775809
  %true = tir.imm() {value = true} : () -> i1
  %false = tir.bitwise_not(%true) : (i1) -> i1
  %count = tir.popcount(%true) : (i1) -> i1
  %hot = tir.likely(%count) : (i1) -> i1
  %either = tir.bitwise_xor(%hot, %false) : (i1, i1) -> i1
  vector.print %either : i1
  // prints: 1
  return
}

// The codes of the greatest values, and of roundings, as the formats define them.
func.func private @literals() {
  %0 = tir.imm() {value = 15.5} : () -> f8E3M4
  %1 = tir.imm() {value = 240.0} : () -> f8E4M3
  %2 = tir.imm() {value = -30.0} : () -> f8E4M3B11FNUZ
  %3 = tir.imm() {value = 448.0} : () -> f8E4M3FN
  %4 = tir.imm() {value = -0.0} : () -> f8E4M3FNUZ
  %5 = tir.imm() {value = 57344.0} : () -> f8E5M2
  %6 = tir.imm() {value = 0x7FF8000000000000 : f64} : () -> f8E5M2FNUZ
  %7 = tir.imm() {value = 3.0} : () -> f8E8M0FNU
  %b0 = tir.reinterpret(%0) : (f8E3M4) -> ui8
  %b1 = tir.reinterpret(%1) : (f8E4M3) -> ui8
  %b2 = tir.reinterpret(%2) : (f8E4M3B11FNUZ) -> ui8
  %b3 = tir.reinterpret(%3) : (f8E4M3FN) -> ui8
  %b4 = tir.reinterpret(%4) : (f8E4M3FNUZ) -> ui8
  %b5 = tir.reinterpret(%5) : (f8E5M2) -> ui8
  %b6 = tir.reinterpret(%6) : (f8E5M2FNUZ) -> ui8
  %b7 = tir.reinterpret(%7) : (f8E8M0FNU) -> ui8
  %codes = vector.from_elements %b0, %b1, %b2, %b3, %b4, %b5, %b6, %b7 : vector<8xui8>
  vector.print %codes : vector<8xui8>
  // prints: ( 111, 119, 255, 126, 0, 123, 128, 129 )
  %f4 = tir.imm() {value = -6.0} : () -> f4E2M1FN
  %u4 = tir.reinterpret(%f4) : (f4E2M1FN) -> ui4
  %i4 = tir.reinterpret(%f4) : (f4E2M1FN) -> si4
  vector.print %u4 : ui4
  vector.print %i4 : si4
  // prints: 15
  // prints: -1
  %f6 = tir.imm() {value = 7.5} : () -> f6E2M3FN
  %u6 = tir.reinterpret(%f6) : (f6E2M3FN) -> ui6
  vector.print %u6 : ui6
  // prints: 31
  %tie = tir.imm() {value = 2049.0} : () -> f16
  vector.print %tie : f16
  // prints: 2048
  %least = tir.imm() {value = -9223372036854775808} : () -> i64
  vector.print %least : i64
  // prints: -9223372036854775808
  %wrapped = tir.imm() {value = 4294967295, unsigned} : () -> i32
  vector.print %wrapped : i32
  // prints: -1
  return
}

func.func private @floats(%x: f32, %h: f16) {
  %f = tir.fma(%x, %x, %x) : (f32, f32, f32) -> f32
  %raw = tir.reinterpret(%f) : (f32) -> i32
  vector.print %raw : i32
  // prints: 1081081856
  // With h = 1 + 2^-10, h * h - (1 + 2^-9) is 2^-20: nothing, had the product been rounded.
  %minus = tir.imm() {value = -1.001953125} : () -> f16
  %rest = tir.fma(%h, %h, %minus) : (f16, f16, f16) -> f16
  %steps = tir.reinterpret(%rest) : (f16) -> i16
  vector.print %steps : i16
  // prints: 16
  // 17 * 17 lies halfway between two bf16, so the least addend decides; a double would lose it.
  %seventeen = tir.imm() {value = 17.0} : () -> bf16
  %tiny = tir.imm() {value = 1.0e-30} : () -> bf16
  %above = tir.fma(%seventeen, %seventeen, %tiny) : (bf16, bf16, bf16) -> bf16
  %wide = arith.extf %above : bf16 to f32
  vector.print %wide : f32
  // prints: 290
  %floor = tir.call_llvm_pure_intrin(%f) {name = "llvm.floor.f32"} : (f32) -> f32
  %greater = tir.call_spirv_pure_glsl450(%floor, %x) {name = "FMax"} : (f32, f32) -> f32
  vector.print %greater : f32
  // prints: 3
  %nan = tir.imm() {value = 0x7FF8000000000000 : f64} : () -> f16
  %pair = vector.from_elements %nan, %h : vector<2xf16>
  %is = tir.isnan(%pair) : (vector<2xf16>) -> vector<2xi1>
  vector.print %is : vector<2xi1>
  // prints: ( 1, 0 )
  return
}

func.func private @lanes(%v: vector<4xi16>) -> i64 {
  %low = tir.vectorlow(%v) : (vector<4xi16>) -> vector<2xi16>
  %high = tir.vectorhigh(%v) : (vector<4xi16>) -> vector<2xi16>
  %swapped = tir.vectorcombine(%high, %low) : (vector<2xi16>, vector<2xi16>) -> vector<4xi16>
  %hint = tir.tvm_tuple(%low, %high) : (vector<2xi16>, vector<2xi16>) -> tuple<vector<2xi16>, vector<2xi16>>
  %hints = tir.tvm_tuple(%hint) : (tuple<vector<2xi16>, vector<2xi16>>) -> tuple<tuple<vector<2xi16>, vector<2xi16>>>
  %square = tir.reinterpret(%swapped) : (vector<4xi16>) -> vector<2x4xi8>
  %whole = tir.reinterpret(%square) : (vector<2x4xi8>) -> i64
  return %whole : i64
}

func.func private @handles() {
  %c1 = arith.constant 1 : index
  %zero = tir.imm() {value = 0} : () -> i64
  %null = tir.reinterpret(%zero) : (i64) -> !tir.handle
  %text = tir.imm() {value = "a\22?\00"} : () -> !tir.handle
  %address = tir.reinterpret(%text) : (!tir.handle) -> index
  %next = arith.addi %address, %c1 : index
  %rest = tir.reinterpret(%next) : (index) -> !tir.handle
  %0 = tir.isnullptr(%null) : (!tir.handle) -> i1
  %1 = tir.isnullptr(%text) : (!tir.handle) -> i1
  %2 = tir.isnullptr(%rest) : (!tir.handle) -> i1
  %tests = vector.from_elements %0, %1, %2 : vector<3xi1>
  vector.print %tests : vector<3xi1>
  // prints: ( 1, 0, 0 )
  %bytes = tir.reinterpret(%rest) : (!tir.handle) -> memref<3xi8>
  %mark = memref.load %bytes[%c1] : memref<3xi8>
  vector.print %mark : i8
  // prints: 63
  return
}

// The twelve rows of x, y, q and s that define q_multiply_shift.
memref.global "private" constant @rows : memref<12x4xi32> = dense<[
  [100, 1073741824, 31, 0], [3, 1073741824, 31, 0], [-3, 1073741824, 31, 0], [-10, 1073741824, 31, -1],
  [5, -384, 8, 0], [1000, 1518500250, 31, -3], [-1000, 1518500250, 31, -3], [12345, 1288490189, 31, 2],
  [-2147483648, -2147483648, 31, 0], [7, 1073741824, 31, 1], [2147483647, 1073741824, 31, 0], [3, 1073741824, 30, 0]]>

func.func private @fixed_point(%rows: memref<12x4xi32>, %i: index) -> i32 {
  %c0 = arith.constant 0 : index
  %row = vector.load %rows[%i, %c0] : memref<12x4xi32>, vector<4xi32>
  %x, %y, %q, %s = vector.to_elements %row : vector<4xi32>
  %r = tir.q_multiply_shift(%x, %y, %q, %s) : (i32, i32, i32, i32) -> i32
  return %r : i32
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c12 = arith.constant 12 : index
  %a = tir.imm() {value = -16} : () -> i32
  %b = tir.imm() {value = 255} : () -> i32
  %two = tir.imm() {value = 2} : () -> i32
  call @bits(%a, %b, %two) : (i32, i32, i32) -> ()
  call @signedness() : () -> ()
  call @literals() : () -> ()
  %x = tir.imm() {value = 1.5} : () -> f32
  %h = tir.imm() {value = 1.0009765625} : () -> f16
  call @floats(%x, %h) : (f32, f16) -> ()
  call @handles() : () -> ()

  %rows = memref.get_global @rows : memref<12x4xi32>
  %products = memref.alloc() : memref<12xi32>
  %packed = memref.alloc() : memref<i64>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%i, %ty, %tz) in (%sx = %c12, %sy = %c1, %sz = %c1) {
    %r = func.call @fixed_point(%rows, %i) : (memref<12x4xi32>, index) -> i32
    memref.store %r, %products[%i] : memref<12xi32>
    %first = arith.cmpi eq, %i, %c0 : index
    %rare = tir.likely(%first) : (i1) -> i1
    scf.if %rare {
      %v = arith.constant dense<[1, 2, 3, 4]> : vector<4xi16>
      %whole = func.call @lanes(%v) : (vector<4xi16>) -> i64
      memref.store %whole, %packed[] : memref<i64>
    }
    gpu.terminator
  }
  %all = vector.load %products[%c0] : memref<12xi32>, vector<12xi32>
  vector.print %all : vector<12xi32>
  // prints: ( 50, 2, -1, -2, -7, 88, -88, 29628, -2147483648, 7, 1073741824, 3 )
  %on_host = call @fixed_point(%rows, %c1) : (memref<12x4xi32>, index) -> i32
  vector.print %on_host : i32
  // prints: 2
  %whole = memref.load %packed[] : memref<i64>
  vector.print %whole : i64
  // 0x0002000100040003
  // prints: 562954248650755
  memref.dealloc %products : memref<12xi32>
  memref.dealloc %packed : memref<i64>
  return
}
