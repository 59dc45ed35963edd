module @outer attributes {my.note = 1} {
  func.func private @ext(f32 {my.a}, tensor<?xf32>) -> (f32 {my.b})
  func.func @apply(%x: f32, %t: tensor<?xf32>) -> f32 attributes {no_inline} {
    %f = constant @ext : (f32, tensor<?xf32>) -> f32
    %a = call_indirect %f(%x, %t) : (f32, tensor<?xf32>) -> f32
    %b = func.call @ext(%a, %t) : (f32, tensor<?xf32>) -> f32
    %c:2 = builtin.unrealized_conversion_cast %b : f32 to i8, f32
    return %c#1 : f32
  }
  func.func @unnamed(i32) {
  ^entry(%n: i32):
    return
  }
  module {}
}
// -----
module attributes {note} { // error: invalid-attribute needs a dialect's prefix
}
// -----
"builtin.unrealized_conversion_cast"() : () -> () // error: count-mismatch
// -----
func.func @ext(f32) // error fixes: invalid-symbol must be declared private
// -----
func.func private @f()
func.func private @f() // error: redefinition @f is already defined
// -----
func.func @f() {} // error: missing-terminator cannot be empty
// -----
func.func @f(%x: f32, i32) { // error: syntax-error names all of its arguments
  return
}
// -----
func.func @f(i32) {
^entry(%n: i64): // error fixes: type-mismatch passes i32 to %n
  return
}
// -----
func.func @f(%x: f32) -> f64 {
  return %x : f32 // error: type-mismatch result 0 of @f has type f64
}
// -----
func.func @f() -> f64 {
  return // error: count-mismatch passes 0 values, but @f has 1 result
}
// -----
func.return // error: misplaced-op belongs directly in func.func
// -----
func.func private @helper()
func.func @f() {
  call @helpr() : () -> () // error fixes: undefined-symbol did you mean @helper?
  return
}
// -----
func.func private @g() -> f32
func.func @f() {
  %x = call @g() : () -> f64 // error fixes: type-mismatch result 0 of @g has type f32
  "my.use"(%x) : (f64) -> ()
  return
}
// -----
module @g {}
func.func @f() {
  call @g() : () -> () // error: invalid-symbol not a func.func
  return
}
// -----
func.func @f(%g: (f32) -> f32, %x: f32) {
  "func.call_indirect"(%g, %x) : ((f32) -> f32, f32) -> () // error: type-mismatch is called as (f32) -> ()
  return
}
// -----
func.func @f() {
  %f = constant @f : () -> i32 // error fixes: type-mismatch gives () -> ()
  return
}
// -----
func.func @f() {
  func.func private @inner() // error: misplaced-op belongs directly in a module
  return
}
// -----
func.func @f() attributes {sym_visibility = "private"} // error: invalid-attribute goes before its name
// -----
func.func private @f() attributes {sym_name = "g"} // error: redefinition sym_name is given twice
// -----
func.func private @f() attributes {no_inline = true}
