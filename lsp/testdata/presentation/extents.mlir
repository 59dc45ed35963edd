// A run //@folds(2, comment)
// of three 😀
// comments.
#a = affine_map<(d0) -> (d0 + 1)> //@folds(1, imports), selects("d0 |+", "d0 + 1", "(d0 + 1)", "(d0) -> (d0 + 1)", "<(d0) -> (d0 + 1)>", "affine_map<(d0) -> (d0 + 1)>", "#a = ...")
!b = f32

!alone = f32 //@folds()
func.func @f(%c: i1, %t: tensor<4xf32>) { //@folds(16)
  scf.if %c { //@folds(2)
    "é😀.op"() {a = 1, b = [2, 3]} : () -> () //@diag(`"é😀.op"`, "unchecked-op"), selects("|3", "3", "2, 3", "[2, 3]", "b = [2, 3]", "a = 1, b = [2, 3]", "{a = 1, b = [2, 3]}", "\"é😀.op\"...", "{ ...", "scf.if...", "scf.if...", "scf.if...", "{ ...", "func.func...")
  } else { //@folds(2)
    %x = arith.addf %c, : f32 //@diag(":", "syntax-error"), selects("%c|", "%c", "arith.addf %c, : f32", "%x = arith.addf %c, : f32", "{ ...")
  }
  %e = linalg.copy //@folds(1)
      ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32> //@selects("t|ensor", "tensor", "tensor<4xf32>", "%t : tensor<4xf32>", "(%t : tensor<4xf32>)", "ins(%t : tensor<4xf32>)", "linalg.copy...", "%e = ...")
  cf.br ^next //@folds()
^next: //@folds(3)
  // Inside. //@selects("In|side", "// Inside....", "^next:...")
  %n = arith.constant 1 : i32
  cf.br ^last
^last: //@folds(1)
  return //@selects("|return", "return", "^last:...", "scf.if...")
  // One comment. //@folds()
}
