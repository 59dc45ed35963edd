func.func @f(%b: i1, %i: index, %n: i32, %x: f32) {
  scf.for %k = %i to %i step %i {
    "my.use"(%k) : (index) -> ()
  } {my.note}
  %sum, %last = scf.for unsigned %k = %n to %n step %n iter_args(%a = %x, %l = %n) -> (f32, i32) : i32 {
    scf.yield %a, %k : f32, i32
  }
  scf.if %b {
  } else {
  }
  %chosen = scf.if %b -> f32 {
    scf.yield %sum : f32
  } else {
    scf.yield %x : f32
  }
  %count = scf.while (%a = %x) : (f32) -> i32 {
    scf.condition(%b) %last : i32
  } do {
  ^body(%m: i32):
    scf.yield %chosen : f32
  } attributes {my.note}
  %once = scf.execute_region -> f32 no_inline {
    cf.cond_br %b, ^left, ^right
  ^left:
    scf.yield %x : f32
  ^right:
    ub.unreachable
  }
  %picked:2 = scf.index_switch %i -> f32, i32
  case -1 {
    scf.yield %once, %n : f32, i32
  }
  default {
    scf.yield %x, %count : f32, i32
  }
  scf.index_switch %i default {}
  return
}
// -----
func.func @f(%i: index, %x: f32) {
  %r = scf.for %k = %i to %i step %i iter_args(%a = %x) -> (f32, f32) { // error: count-mismatch carries 1 value, but lists 2 types
    scf.yield %a : f32
  }
  return
}
// -----
func.func @f(%x: f32) {
  scf.for %k = %x to %x step %x : f32 { // error: invalid-type must be a signless integer or index
  }
  return
}
// -----
func.func @f(%i: index, %x: f32) {
  %r = scf.for %k = %i to %i step %i iter_args(%a = %x) -> f32 { // error: missing-terminator must end with an scf.yield that passes f32
    "my.use"(%a) : (f32) -> ()
  }
  return
}
// -----
func.func @f(%i: index, %x: f32) {
  %r = scf.for %k = %i to %i step %i iter_args(%a = %x) -> f32 {
    scf.yield %k : index // error: type-mismatch result 0 of scf.for has type f32
  }
  return
}
// -----
func.func @f(%i: index) {
  scf.for %k = %i to %i step %i {
    ub.unreachable // error: invalid-region ends with scf.yield
  }
  return
}
// -----
func.func @f(%i: index) {
  "scf.for"(%i, %i, %i) ({
  ^body(%k: i32): // error fixes: type-mismatch passes index to %k
    scf.yield
  }) : (index, index, index) -> ()
  return
}
// -----
func.func @f(%i: index, %x: f32) {
  %r = "scf.for"(%i, %i, %i, %x) ({
  ^body(%k: index, %a: f32):
    scf.yield %a : f32
  }) : (index, index, index, f32) -> f64 // error fixes: type-mismatch gives f32, not f64
  return
}
// -----
func.func @f(%i: index, %x: f32) {
  "scf.for"(%i, %i, %i, %x) ({ // error: count-mismatch a result for each initial value: 1, not 0
  ^body(%k: index, %a: f32):
    scf.yield %a : f32
  }) : (index, index, index, f32) -> ()
  return
}
// -----
scf.yield // error: misplaced-op belongs directly in
// -----
func.func @f(%b: i1, %x: f32) {
  %r = scf.if %b -> f32 { // error: invalid-region needs an else region
    scf.yield %x : f32
  }
  return
}
// -----
func.func @f(%b: i1, %x: f32) {
  %r = scf.if %b -> f64 {
    scf.yield %x : f32 // error: type-mismatch result 0 of scf.if has type f64
  } else {
    scf.yield %x : f32
  }
  return
}
// -----
func.func @f(%b: i1, %x: f32) {
  %r = scf.if %b -> f32 {
    scf.yield %x : f32
  } else {
    scf.yield %x, %x : f32, f32 // error: count-mismatch passes 2 values
  }
  return
}
// -----
func.func @f(%b: i1) {
  scf.if %b {
  ^then(%a: f32): // error: count-mismatch
    scf.yield
  }
  return
}
// -----
func.func @f(%b: i1, %x: f32) {
  scf.while (%a = %x) : () -> () { // error: count-mismatch carries 1 value, but lists 0 types
    scf.condition(%b)
  } do {
    scf.yield
  }
  return
}
// -----
func.func @f() {
  scf.while : () -> () {
    scf.yield // error: invalid-region ends with scf.condition
  } do {
    scf.yield
  }
  return
}
// -----
func.func @f(%b: i1) {
  scf.while : () -> () {
    scf.condition(%b)
  } do {
    "my.end"() : () -> () // error: invalid-region ends with scf.yield
  }
  return
}
// -----
func.func @f(%b: i1, %x: f32) {
  %r = scf.while : () -> f64 {
    scf.condition(%b) %x : f32 // error: type-mismatch result 0 of scf.while has type f64
  } do {
  ^body(%a: f32):
    scf.yield
  }
  return
}
// -----
func.func @f(%b: i1, %x: f32) {
  %r = scf.while : () -> f32 {
    scf.condition(%b) %x : f32
  } do {
  ^body(%a: f64): // error fixes: type-mismatch passes f32 to %a
    scf.yield
  }
  return
}
// -----
func.func @f(%b: i1, %x: f32, %d: f64) {
  scf.while (%a = %x) : (f32) -> () {
    scf.condition(%b)
  } do {
    scf.yield %d : f64 // error: type-mismatch loop-carried value 0 of scf.while has type f32
  }
  return
}
// -----
func.func @f() {
  scf.execute_region {} // error: invalid-region cannot be empty
  return
}
// -----
func.func @f() {
  %r = scf.execute_region -> f32 {
    cf.br ^next
  ^next:
    scf.yield // error: count-mismatch passes 0 values
  }
  return
}
// -----
func.func @f(%i: index) {
  scf.index_switch %i
  case 1 { scf.yield }
  case 1 { scf.yield } // error: invalid-attribute case 1 is given twice
  default {}
  return
}
// -----
func.func @f(%i: index) {
  scf.index_switch %i
  case 1 {} // error fixes: missing-terminator a case must end with scf.yield
  default {}
  return
}
// -----
func.func @f(%i: index) {
  "scf.index_switch"(%i) <{cases = array<i64: 1>}> ({ scf.yield }) : (index) -> () // error: count-mismatch 0, not 1
  return
}
// -----
func.func @f(%i: index) {
  "scf.index_switch"(%i) <{cases = array<i64: 1, 1>}> ({ scf.yield }, { scf.yield }, { scf.yield }) : (index) -> () // error: invalid-attribute given twice
  return
}
// -----
func.func @f(%i: index, %x: f32, %d: f64) {
  %r = scf.index_switch %i -> f32
  case 0 {
    scf.yield %d : f64 // error: type-mismatch result 0 of scf.index_switch has type f32
  }
  default {
    scf.yield %x : f32
  }
  return
}
