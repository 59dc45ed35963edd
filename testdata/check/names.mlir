// Blocks in any order, a use above its definition, and a block that nothing reaches.
func.func @flow(%c: i1, %n: i32) -> i32 {
  %pair:2 = "my.pair"() : () -> (i32, f32)
  "my.jump"()[^first] : () -> ()
^join(%x: i32):
  %sum = "my.add"(%x, %pair#0, %late) : (i32, i32, i32) -> i32
  return %sum : i32
^first:
  %late = "my.value"() : () -> i32
  "my.branch"(%c)[^left, ^right] : (i1) -> ()
^left:
  "my.jump"(%late)[^join] : (i32) -> ()
^right:
  "my.jump"(%n)[^join] : (i32) -> ()
^unreachable:
  return %sum : i32
}
// -----
// A name is free again once its region has ended, and a module is a graph.
"my.use"(%later) : (i32) -> ()
%later = "my.region"() ({
  %inner = "my.value"(%inner) : (f32) -> f32
}) : () -> i32
%inner = "my.value"() : () -> i64
// -----
!buffer = memref<4x?xf32, strided<[?, 1], offset: ?>, 1>
#map = affine_map<(i, j)[n] -> (i * n + j floordiv 2, -j mod 3)>
#both = [#map, affine_set<(i)[n] : (i >= 0, n - i == 1, i <= 7)>]
func.func @aliases(%b: !buffer loc("a.py":1:2)) -> memref<4x?xf32, strided<[?, 1], offset: ?>, 1> attributes {my.maps = #both} {
  return %b : !buffer loc(#where)
} loc(callsite("f"("a.py":1:2 to :9) at fused<"why">["b.py":3, unknown]))
#where = loc("a.py":5:6 to 7:8)
// -----
func.func @f(%value: i32) -> i32 {
  return %valeu : i32 // error fixes: undefined-value did you mean %value?
}
// -----
func.func @f() {
  %totl = "my.value"() : () -> i32
  "my.use"(%total) : (i32) -> () // error fixes: undefined-value %total is not defined
  "my.use"(%total) : (i32) -> ()
  return
}
// -----
func.func @f() -> i32 {
  "my.region"() ({
    %hidden = "my.value"() : () -> i32
  }) : () -> ()
  return %hidden : i32 // error: undefined-value inside a region that has ended
}
// -----
func.func @f(%x: i32) {
  "my.region"() ({
    %x = "my.value"() : () -> i32 // error: redefinition %x is already defined
  }) : () -> ()
  return
}
// -----
func.func @f() -> i32 {
  %pair:2 = "my.pair"() : () -> (i32, i32)
  return %pair#2 : i32 // error: undefined-value has no #2
}
// -----
%a, %b = "my.value"() : () -> i32 // error: count-mismatch names 2 results
// -----
func.func @f(%x: i32) {
  "my.use"(%x) : (i32) -> ()
  "my.use"(%x) : (i64) -> () // error fixes: type-mismatch %x is used as i64 but has type i32
  return
}
// -----
func.func @f() {
  %x = "my.value"() : () -> i16
  "my.use"(%x) : (i32) -> () // error: type-mismatch
  "my.use"(%x) : (i32) -> ()
  return
}
// -----
func.func @f() {
  "my.use"(%x) : (i32) -> () // error: not-dominated before its definition
  %x = "my.value"() : () -> i32
  return
}
// -----
func.func @f(%c: i1) -> i32 {
  "my.branch"(%c)[^left, ^join] : (i1) -> ()
^left:
  %x = "my.value"() : () -> i32
  "my.jump"()[^join] : () -> ()
^join:
  return %x : i32 // error: not-dominated on every path
}
// -----
%global = "my.value"() : () -> i32
func.func @f() -> i32 {
  return %global : i32 // error: not-isolated
}
// -----
func.func @f() {
  "my.jump"()[^nowhere] : () -> () // error: undefined-block
}
// -----
func.func @f() {
^entry:
  "my.jump"()[^entry] : () -> () // error: invalid-region entry block
}
// -----
func.func @f() {
  return
^twice:
  return
^twice: // error: redefinition
  return
}
// -----
func.func @f() {
  return
^empty: // error: missing-terminator
}
// -----
func.func @f() {
  call @f() : () -> () // error: missing-terminator such as func.return
}
// -----
func.func @f() {
  return // error: misplaced-op nothing may follow it
  "my.op"() : () -> ()
}
// -----
#map = affine_map<(i) -> (i)>
"my.op"() {map = #mapp} : () -> () // error fixes: undefined-alias did you mean #map?
// -----
!t = i32
!t = i64 // error: redefinition
// -----
func.func @f() {
  retrun // error fixes: unknown-op did you mean func.return?
}
// -----
func.func @f() {
  "func.nothing"() : () -> () // error: unknown-op
  return
}
// -----
#early = loc("a.py":1:2)
func.func @located(%a: i32 loc(#late)) {
  cf.br ^next(%a : i32) loc(#early)
^next(%b: i32 loc(#late)):
  return loc(fused[#early, unknown])
} loc(#late)
#late = loc(callsite(#early at #early))
// -----
func.func private @unlocated() loc(#nowhere) // error: undefined-alias
// -----
func.func private @numbered() loc(#one) // error: undefined-alias not defined as a location
#one = 1
// -----
func.func private @nested() loc(fused[#late]) // error: undefined-alias above this line
#late = loc(unknown)
// -----
#one = 1
#named = loc("name"(#one)) // error: invalid-attribute not a location
// -----
func.func @unnamed(%a: i32) -> i32 {
  arith.muli %a, %a : i32
  %twice = arith.addi %square, %square : i32 // error fixes: undefined-value
  return %square : i32
}
// -----
func.func @only_the_sign(%a: i32) -> i32 {
  %b = arith.addi %a, %a : i32
   = arith.muli %b, %b : i32 // error: syntax-error the name of a result
  return %square : i32
}
// -----
func.func @too_early(%n: index) {
  %last = arith.subi %step, %n : index // error: undefined-value a region that starts later
  scf.for %step = %n to %n step %n {
  }
  return
}
