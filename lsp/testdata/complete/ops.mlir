//@broken()
   //@complete("|", "func.func", "...")
func.func @f(%x: f32, %t: tensor<4xf32>, %i: index) -> f32 {
  %a = math.exp %x : f32
  %b = math.ex //@complete("ex|", "math.exp", "math.exp2", "math.expm1"), accept("ex|", "math.exp2", "= math.exp2 ${1:%operand} : ${2:type}")
  %u = other.frob %x : f32
  %v = frob //@complete("frob|", "other.frob", "...")
  %c = addf //@complete("addf|", "arith.addf", "...")
  %d = arith.ad %x, %x : f32 //@accept("ad|", "arith.addf", "= arith.addf %x, %x")
  %e =  //@omits("= |", "memref.store", "return", "scf.yield")
  scf.fo //@accept("fo|", "scf.for", "scf.for ${1:%i} = ${2:%lowerBound} to ${3:%upperBound} step ${4:%step} {\n\t$5\n}")
  %s = tensor.extract_s //@accept("_s|", "tensor.extract_slice", "${1:%source}[${2:%offsets}] [${3:%sizes}] [${4:%strides}] : ${5:type} to ${6:type}")
  %r = scf.if %c -> (f32) {
     //@complete("    |", "scf.yield", "..."), accept("    |", "scf.yield", "scf.yield ${1:%value} : f32"), omits("    |", "func.return")
  }
  %g = linalg.generic {indexing_maps = [], iterator_types = []} ins(%x : f32) outs(%t : tensor<4xf32>) {
     //@complete("    |", "^bb0(%in0: f32, %out0: f32):", "linalg.yield", "...")
  } -> tensor<4xf32>
  %m = linalg.map { arith.mul } //@complete("mul|", "arith.mulf", "...")
  re //@complete("re|", "return", "..."), accept("re|", "return", "return ${1:%value} : f32")
}

func.func @keywords(%x: f32, %t: tensor<4xf32>, %i: index) {
  %a = arith.cmpi s //@complete("cmpi s|", "slt", "sle", "sgt", "sge")
  %b = arith.addf %x, %x  //@complete("%x, %x |", ": f32", "fastmath")
  %c = arith.addf %x, %x fastmath<nnan, n> : f32 //@complete("nnan, n|", "none", "nnan", "ninf", "nsz", "...")
  %d = gpu.thread_id  //@complete("id |", "x", "y", "z")
  scf.for %j = %i  //@complete("= %i |", "to")
  scf.for %j = %i to %i step %i  //@complete("step %i |", "iter_args")
  %e = linalg.matmul  //@complete("matmul |", "ins", "outs", "indexing_maps")
  scf.if %c {
  } e //@complete("} e|", "else")
  return
}
