func.func @horner(%p: !poly.poly<3>, %x: i32) -> i32 {
  %twice = poly.add %p, %p : <3>
  %y = poly.eval %twice at %x : <3>, i32
  return %y : i32
}
