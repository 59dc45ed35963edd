func.func @bits(%a: i32, %v: vector<4xi8>) {
  %0 = tir.bitwise_and(%a, %a) : (i32, i32) -> i32
  %1 = "tir.shift_right"(%v, %v) <{unsigned}> : (vector<4xi8>, vector<4xi8>) -> vector<4xi8>
  %2 = tir.shift_right(%a, %a) {unsigned = false, my.note} : (i32, i32) -> i32
  return
}
// -----
func.func @bits(%a: i32, %s: si32, %f: f32) {
  %0 = tir.bitwise_and(%f, %f) : (f32, f32) -> f32 // error: invalid-type
  %c32 = arith.constant 32 : i32
  %1 = tir.shift_right(%a, %c32) : (i32, i32) -> i32 // error: invalid-operand at most 31
  %2 = tir.shift_right(%s, %s) {unsigned} : (si32, si32) -> si32 // error: invalid-attribute
  return
}
// -----
func.func @misspelled(%a: i32) {
  %0 = tir.shift_right(%a, %a) {unsinged} : (i32, i32) -> i32 // error fixes: invalid-attribute did you mean unsigned
  return
}
