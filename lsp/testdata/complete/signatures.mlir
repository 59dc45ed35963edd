//@broken()
func.func @"é😀"(%weight: f32, %count: index) -> f32 {
  return %weight : f32
}
gpu.module @kernels {
  gpu.func @fill(%n: index, %value: f32) kernel {
    gpu.return
  }
}

func.func @f(%x: f32, %i: index, %m: memref<4xf32>) {
  %a = arith.addf %x,  //@signature("%x, |", "arith.addf %lhs, |%rhs| (fastmath<$fastmath>)? : type(result)")
  %b = arith.addf %x, %x fastmath<> //@signature("<|", "arith.addf %lhs, %rhs (fastmath<|$fastmath|>)? : type(result)")
  %c = memref.load %m[%i] : memref<4xf32> //@signature("[%|i", "memref.load %memref[|%indices...|] : type(memref)")
  %d = memref.load %m[%i] : memref<4xf32> //@signature("<4x|", "memref.load %memref[%indices...] : |type(memref)|"), signature("%i] |", "memref.load %memref[%indices...] : type(memref)")
  %e = call @"é😀"(%x, ) //@signature("%x, |", `@"é😀"(%weight: f32, |%count: index|) -> f32`)
  gpu.launch_func @kernels::@fill blocks in (%i, %i, %i) threads in (%i, %i, %i) args(%i : index, ) //@signature("index, |", "@fill(%n: index, |%value: f32|)")
  linalg.transpose ins(%m : memref<4xf32>) outs() //@signature("outs(|", "linalg.transpose ins(%input : type(input)) outs(|%init| : type(init)) permutation = [$permutation]")
  %g = "arith.addf"(%x, ) //@signature("%x, |", `"arith.addf"(%lhs, |%rhs|) : (type(operands)) -> (type(results))`)
  %h = other.op %x,  //@signature("%x, |", "")
  %j = arith.addf %x, %x : f32 // why //@signature("why|", "")
   //@signature("  |", "")
  return
}
