func.func @all(%b: i1, %n: i8, %x: f32) -> f32 {
  cf.assert %b, "must hold"
  %p = ub.poison : f32
  %q = ub.poison <#ub.poison> : vector<4xf32>
  cf.cond_br %b weights([9, 1]), ^choose, ^exit(%p : f32)
^choose:
  cf.switch %n : i8, [
    default: ^never,
    -1: ^exit(%x : f32),
    200: ^pair(%x, %n : f32, i8)
  ]
^pair(%y: f32, %m: i8):
  cf.br ^exit(%y : f32)
^never:
  ub.unreachable
^exit(%r: f32):
  return %r : f32
}
// -----
func.func @f(%b: i1) {
  cf.assert %b, @message // error: invalid-attribute must be a string
  return
}
// -----
func.func @f() {
  cf.br ^exit // error: count-mismatch passes 0 values, but ^exit has 1 argument
^exit(%r: f32):
  return
}
// -----
func.func @f(%d: f64) {
  cf.br ^exit(%d : f64) // error: type-mismatch argument 0 of ^exit has type f32
^exit(%r: f32):
  return
}
// -----
func.func @f(%b: i1, %x: f32, %d: f64) {
  cf.cond_br %b, ^exit(%x : f32), ^exit(%d : f64) // error: type-mismatch %d has type f64
^exit(%r: f32):
  return
}
// -----
func.func @f(%b: i1) {
  cf.cond_br %b weights([1, 2, 3]), ^exit, ^exit // error: count-mismatch lists 3
^exit:
  return
}
// -----
func.func @f(%b: i1) {
  cf.cond_br %b weights([0, 0]), ^exit, ^exit // error: invalid-attribute cannot both be zero
^exit:
  return
}
// -----
func.func @f(%i: index) {
  cf.switch %i : index, [default: ^exit] // error: invalid-type must be an integer
^exit:
  return
}
// -----
func.func @f(%n: i32, %x: f32) {
  cf.switch %n : i32, [
    default: ^exit(%x : f32),
    1: ^exit(%n : i32) // error: type-mismatch %n has type i32
  ]
^exit(%r: f32):
  return
}
// -----
func.func @f(%n: i32, %x: f32) {
  cf.switch %n : i32, [default: ^exit(%x, %x : f32)] // error: count-mismatch 1 type for 2 operands
^exit(%r: f32, %s: f32):
  return
}
// -----
func.func @f(%n: i32) {
  "cf.switch"(%n)[^exit, ^exit] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> () // error: type-mismatch the cases have type i8
^exit:
  return
}
// -----
func.func @f(%n: i32) {
  "cf.switch"(%n)[^exit, ^exit] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<2xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> () // error: count-mismatch 1, not 2
^exit:
  return
}
// -----
func.func @f(%n: i32) {
  "cf.switch"(%n)[^exit, ^exit] <{case_operand_segments = array<i32: 2>, case_values = dense<1> : vector<1xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> () // error: invalid-attribute must divide 0 operands
^exit:
  return
}
// -----
%r = ub.poison <1> : i32 // error: invalid-attribute a kind of poison
// -----
func.func @f(%x: f32) {
  "ub.unreachable"(%x) : (f32) -> () // error: count-mismatch
}
