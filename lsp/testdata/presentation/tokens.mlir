// Ünïcode 😀 //@token("// Ü|", comment)
#map = affine_map<(d0)[s0] -> (d0 floordiv 2 + s0)> //@token("#map", macro, declaration), token("affine_map", keyword), token("s0", typeParameter), token("floordiv", keyword), token("+", operator)
!row = tensor<4x?x8xf32> //@token("!row", "type", declaration), token("tensor", "type"), token("4x?x8x", number), token("f32", "type")
!odd = tuple<tensor<0xf32>, vector<2x[4]xi8>, memref<*xf16>> //@token("0x", number), token("f32", "type"), token("]|x|", number), token("i8", "type"), token("*x", number)

func.func @first(%a: f32, %n: index) -> f32 { //@token("func.func", method), token("@first", function, declaration), token("%a", parameter, declaration), token("->", operator)
  %sum = arith.addf %a, %a fastmath<nnan> : f32 //@token("%sum", variable, declaration), token("%a", parameter), token("fastmath", keyword), token("nnan", enumMember)
  %two:2 = "my.op"() {text = "é😀", unit, at = #map, kind = #my.kind<fast>} : () -> (f32, !row) //@diag(`"my.op"`, "unchecked-op"), token(`"my.op"`, method), token(`"é😀"`, string), token("text", property), token("unit", property), token("#map", macro), token("#my.kind", decorator), token("!row", "type")
  scf.for %i = %n to %n step %n { //@token("%i", parameter, declaration), token("to", keyword)
    %next = arith.addi %i, %n : index //@token("%i", parameter), token(", |%n|", parameter)
  }
  %i = arith.constant 1.5 : f32 //@token("%i", variable, declaration), token("1.5", number)
  cf.br ^end(%i : f32) //@token("^end", label), token("%i", variable)
^end(%last: f32): //@token("^end", label, declaration), token("%last", parameter, declaration)
  %r = call @first(%two#0, %n) : (f32, index) -> f32 //@token("call", method), token("@first", function), token("#0", number)
  return %last : f32 //@token("%last", parameter)
}

// -----

func.func @broken(%a: f32) {
  %b = arith.addf %a, : f32 //@diag(":", "syntax-error"), token("%b", variable, declaration), token("arith.addf", method), token("%a", parameter), token("f32", "type")
  %c = my.op %b with 3 : i8 //@token("my.op", method), token("%b", variable), token("with", keyword)
  return
}
