#tile = affine_map<(d0)[s0] -> (d0 * 4 + s0)>
func.func @values(%m: memref<10x?xf32>, %n: index, %byte: i8, %t: tensor<6xindex>) { //@hover("%n", "%n : index", "-from"), hover("%m", "1 size known only at run time")
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = "arith.constant"() <{value = 4 : index}> : () -> index //@hover("%c4", "the constant 4")
  %half = arith.constant 0.5 : f32 //@hover("%half", "the constant 0.5")
  %pair = arith.constant dense<[1, 2]> : tensor<2xi32> //@hover("%pair", "8 bytes", "the constant dense")
  %rows = memref.dim %m, %c0 : memref<10x?xf32> //@hover("%rows", "always 10")
  %columns = memref.dim %m, %c1 : memref<10x?xf32> //@hover("%columns", "at least 0")
  scf.for %i = %c0 to %rows step %c4 { //@hover("%i", "from 0 to 8")
    %j = affine.apply #tile(%i)[%c1] //@hover("%j", "from 1 to 33")
    %k = arith.subi %c4, %j : index //@hover("%k", "from -29 to 3")
    %odd = arith.divui %k, %c4 : index //@hover("%odd", "-from")
    %low = arith.minsi %n, %j : index //@hover("%low", "at most 33")
    "my.op"() {note = "é😀"} : () -> () %after = arith.remui %n, %c4 : index //@diag(`"my.op"`, "unchecked-op"), hover("%after", "from 0 to 3")
  }
  %wide = arith.extui %byte : i8 to i32 //@hover("%wide", "from 0 to 255")
  %wraps = arith.trunci %wide : i32 to i8 //@hover("%wraps", "-from")
  affine.for %a = 2 to 7 { //@hover("%a", "from 2 to 6")
  }
  scf.forall (%p, %q) in (3, %c4) { //@hover("%p", "from 0 to 2"), hover("%q", "from 0 to 3")
  }
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %rows, %gy = %c1, %gz = %c1) //@hover("%bx", "from 0 to 9"), hover("%gx", "always 10")
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) { //@hover("%tx", "from 0 to 3"), hover("%ty", "always 0")
    gpu.terminator
  }
  %iota = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%t : tensor<6xindex>) {
  ^bb0(%out: index): //@hover("^bb0", "^bb0(%out: index)")
    %at = linalg.index 0 : index //@hover("%at", "from 0 to 5")
    linalg.yield %at : index
  } -> tensor<6xindex>
  %bad = arith.addi %c1, %nope : index //@diag("%nope", "undefined-value"), hover("%bad", "-from", "-always")
  return
}
