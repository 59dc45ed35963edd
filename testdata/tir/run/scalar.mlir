func.func @main() {
  %a = arith.constant -16 : i32
  %two = arith.constant 2 : i32
  %sar = tir.shift_right(%a, %two) : (i32, i32) -> i32
  vector.print %sar : i32
  // prints: -4
  %shr = tir.shift_right(%a, %two) {unsigned} : (i32, i32) -> i32
  %and = tir.bitwise_and(%shr, %a) : (i32, i32) -> i32
  vector.print %and : i32
  // prints: 1073741808
  return
}
