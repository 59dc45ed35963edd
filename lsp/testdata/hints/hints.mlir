func.func @types(%m: memref<8xf16>, %n: index) { //@hints()
  %c1 = arith.constant 1 : index //@hints()
  %yes = arith.constant true //@hints("%yes", ": i1")
  %sum = arith.addi %n, %c1 : index //@hints()
  scf.for %i = %c1 to %n step %c1 { //@hints("%i", ": index")
    "my.op"() {note = "é😀"} : () -> () %v = memref.load %m[%i] : memref<8xf16> //@diag(`"my.op"`, "unchecked-op"), hints("%v", ": f16")
    %same = "memref.load"(%m, %i) : (memref<8xf16>, index) -> f16 //@hints()
  }
  %less = arith.cmpi slt, %n, %nope : index //@diag("%nope", "undefined-value"), hints("%less", ": i1")
  %odd = my.op %n //@hints()
  %broken = memref.load %m[ : memref<8xf16> //@diag(":", "syntax-error"), hints()
  return
}

// -----

!t = tensor<64x64xf32>
func.func @f(%x: !t, %m: memref<4096xf32>) -> !t {
  %a = math.exp %x : !t //@hints("", "kernel f_b (pointwise)")
  %b = arith.mulf %a, %x : !t //@hints("", "fused into f_b")
  %wall = "my.op"(%b) : (!t) -> !t //@hints()
  %c = math.tanh %wall : !t //@hints("", "kernel f_c (pointwise)")
  affine.for %i = 0 to 4096 { //@hints("%i", ": index", "", "kernel f_loop (parallel-loop)")
    %zero = arith.constant 0.0 : f32
    affine.store %zero, %m[%i] : memref<4096xf32>
  }
  return %c : !t
}
