func.func @f(%n: index, %i: i32, %t: !gpu.async.token) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    gpu.terminator
  }
  %done = gpu.launch async [%t] clusters(%cx, %cy, %cz) in (%kx = %n, %ky = %n, %kz = %n)
      blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n)
      dynamic_shared_memory_size %i module(@outlined) function(@kernel)
      workgroup(%tile: memref<4xf32, #gpu.address_space<workgroup>>, %old: memref<4xf32, 3>) private(%own: memref<1xf32>) {
    cf.br ^end
  ^end:
    gpu.terminator
  } {my.note}
  return
}
// -----
func.func @f(%n: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %tz) in (%sx = %n, %sy = %n, %sz = %n) { // warning: count-mismatch should name three ids
    "my.use"(%tz, %gx) : (index, index) -> ()
    gpu.terminator
  }
  return
}
// -----
func.func @f(%n: index) {
  gpu.launch blocks(%bx, %by, %bz, %bw) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) { // warning: count-mismatch
    gpu.terminator
  }
  return
}
// -----
func.func @f(%n: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz, %tw) in (%sx = %n, %sy = %n, %sz = %n) { // warning: count-mismatch
    "my.use"(%tw) : (index) -> ()
    "my.use"(%gx) : (index) -> () // error: undefined-value
    gpu.terminator
  }
  return
}
// -----
func.func @f(%n: index) {
  gpu.launch blocks() in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) { // error: count-mismatch should name three ids
    gpu.terminator
  }
  return
}
// -----
func.func @f(%n: index) {
  gpu.launch async blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) { // error: count-mismatch needs a name
    gpu.terminator
  }
  return
}
// -----
func.func @f(%n: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    gpu.yield // error: invalid-region ends with gpu.terminator or a branch
  }
  return
}
// -----
func.func @f(%n: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    "my.end"() : () -> () // error: invalid-region not with my.end
  }
  return
}
// -----
func.func @f(%n: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    func.return // error: misplaced-op
  }
  return
}
// -----
func.func @f(%n: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n)
      workgroup(%tile: f32) { // error: invalid-type must be a ranked memref
    gpu.terminator
  }
  return
}
// -----
func.func @f(%n: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n)
      private(%own: memref<4xf32, #gpu.address_space<workgroup>>) { // error: layout-mismatch puts it in workgroup memory
    gpu.terminator
  }
  return
}
// -----
func.func @f(%n: index) {
  "gpu.launch"(%n, %n, %n, %n, %n, %n) <{operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0>}> ({
  ^entry(%only: index): // error: count-mismatch needs 12 arguments
    gpu.terminator
  }) : (index, index, index, index, index, index) -> ()
  return
}
// -----
func.func @f(%n: index) {
  "gpu.launch"(%n, %n, %n, %n, %n, %n, %n) <{operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0>}> ({ // error: count-mismatch a cluster has three sizes
  ^entry(%a0: index, %a1: index, %a2: index, %a3: index, %a4: index, %a5: index, %a6: index, %a7: index, %a8: index, %a9: index, %a10: index, %a11: index):
    gpu.terminator
  }) : (index, index, index, index, index, index, index) -> ()
  return
}
// -----
func.func @f() {
  gpu.terminator // error: misplaced-op belongs directly in gpu.launch
}
// -----
module attributes {gpu.container_module} {
  gpu.module @kernels <#gpu.select_object<0>> [#nvvm.target<chip = "sm_90">] attributes {my.note} {
    gpu.func @k(%a: f32 {my.a}) workgroup(%tile: memref<4xf32, 3> {my.b}) private(%own: memref<1xf32>) kernel
        attributes {known_block_size = array<i32: 32, 1, 1>} {
      gpu.return
    }
    gpu.func @helper(%a: f32) -> f32 {
      gpu.return %a : f32
    }
    func.func @converted(%a: i64) attributes {gpu.kernel, gpu.known_grid_size = array<i32: 1, 1, 1>} {
      return
    }
  }
  gpu.binary @built <#gpu.select_object<#nvvm.target>> [
    #gpu.object<#nvvm.target, "code">,
    #gpu.object<#rocdl.target, properties = {O = 2}, kernels = <[<"k", (f32) -> (), metadata = {regs = 8}, arg_attrs = [{}]>]>, assembly = "text">]
  func.func @f(%n: index, %i: i32, %x: f32, %p: i1, %t: !gpu.async.token) {
    gpu.launch_func @kernels::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%x : f32)
    %done = gpu.launch_func async [%t] @kernels::@k clusters in (%i, %i, %i) blocks in (%i, %i, %i) threads in (%i, %i, %i) : i32
        dynamic_shared_memory_size %i args(%x : f32)
    gpu.launch_func <%i : i32> @kernels::@converted blocks in (%n, %n, %n) threads in (%n, %n, %n)
    gpu.launch_func @built::@anything blocks in (%n, %n, %n) threads in (%n, %n, %n)
    // MLIR looks up the kernel only of a launch that is directly in a function.
    scf.if %p {
      gpu.launch_func @absent::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    }
    return
  }
}
// -----
func.func @f(%n: index) {
  gpu.launch_func @kernels::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) // error: missing-attribute gpu.container_module
  return
}
// -----
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @k(%a: f32) kernel { gpu.return }
  }
  func.func @f(%n: index) {
    gpu.launch_func @kernel::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) // error: undefined-symbol @kernel is not defined
    return
  }
}
// -----
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @k(%a: f32) kernel { gpu.return }
  }
  func.func @f(%n: index) {
    gpu.launch_func @kernels::@j blocks in (%n, %n, %n) threads in (%n, %n, %n) // error: undefined-symbol @kernels::@j is not defined
    return
  }
}
// -----
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @k(%a: f32) kernel { gpu.return }
  }
  func.func @f(%n: index) {
    gpu.launch_func @kernels blocks in (%n, %n, %n) threads in (%n, %n, %n) // error: invalid-symbol not a function
    return
  }
}
// -----
module attributes {gpu.container_module} {
  module @kernels {}
  func.func @f(%n: index) {
    gpu.launch_func @kernels::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) // error: invalid-symbol is a builtin.module
    return
  }
}
// -----
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @k(%a: f32) { gpu.return }
  }
  func.func @f(%n: index, %x: f32) {
    gpu.launch_func @kernels::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%x : f32) // error: invalid-symbol not marked as a kernel
    return
  }
}
// -----
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @k(%a: f32) kernel { gpu.return }
  }
  func.func @f(%n: index) {
    gpu.launch_func @kernels::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) // error: count-mismatch has 1 argument
    return
  }
}
// -----
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @k(%a: f32) kernel { gpu.return }
  }
  func.func @f(%n: index, %i: i32) {
    gpu.launch_func @kernels::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%i : i32) // error: type-mismatch argument 0 of @kernels::@k has type f32
    return
  }
}
// -----
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @k(%a: f32) kernel { gpu.return }
  }
  func.func @f(%x: f32) {
    gpu.launch_func @kernels::@k blocks in (%x, %x, %x) threads in (%x, %x, %x) : f32 args(%x : f32) // error: invalid-type
    return
  }
}
// -----
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @k(%a: f32) kernel { gpu.return }
  }
  func.func @f(%n: index, %i: i32, %x: f32) {
    "gpu.launch_func"(%n, %n, %n, %n, %n, %n, %n, %i, %n, %x) <{kernel = @kernels::@k, // error: type-mismatch need one type
        operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 1, 0>}> : (index, index, index, index, index, index, index, i32, index, f32) -> ()
    return
  }
}
// -----
func.func private @f() attributes {gpu.container_module} // error: invalid-attribute marks a builtin.module
// -----
func.func private @f() attributes {gpu.known_block_size = array<i32: 32>} // error: invalid-attribute array<i32: x, y, z>
// -----
gpu.module @kernels [] {} // error: invalid-attribute one or more
// -----
gpu.module @kernels [1] {} // error: invalid-attribute a target
// -----
gpu.module @kernels <1> {} // error: invalid-attribute offloading handler
// -----
gpu.binary @built [] // error: invalid-attribute one or more
// -----
gpu.func @k() { gpu.return } // error: misplaced-op belongs directly in gpu.module
// -----
gpu.module @kernels {
  gpu.func @k(f32) { // error: syntax-error names its arguments
  ^entry(%a: f32):
    gpu.return
  }
}
// -----
gpu.module @kernels {
  gpu.func @k() kernel attributes {gpu.kernel} { // error: redefinition sets 'gpu.kernel' itself
    gpu.return
  }
}
// -----
gpu.module @kernels {
  gpu.func @k() {} // error: missing-terminator cannot be empty
}
// -----
gpu.module @kernels {
  gpu.func @k(%a: f32) -> f32 kernel { // error: count-mismatch cannot return values
    gpu.return
  }
}
// -----
gpu.module @kernels {
  gpu.func @k() workgroup(%tile: memref<4xf32, #gpu.address_space<private>>) { // error: layout-mismatch is a workgroup buffer
    gpu.return
  }
}
// -----
gpu.module @kernels {
  gpu.func @k() attributes {known_grid_size = array<i32: 1, 1>} { // error: invalid-attribute
    gpu.return
  }
}
// -----
gpu.module @kernels {
  "gpu.func"() <{function_type = (f32) -> ()}> ({
  ^entry(%a: i32): // error fixes: type-mismatch passes f32 to %a
    gpu.return
  }) {sym_name = "k"} : () -> ()
}
// -----
gpu.module @kernels {
  gpu.func @k() -> f32 {
    gpu.return // error: count-mismatch has 1 result
  }
}
// -----
"my.op"() {
  mapping = [#gpu.block<x>, #gpu.warpgroup<y>, #gpu.warp<z>, #gpu.thread<linear_dim_9>, #gpu.lane<x>, #gpu.mask<0xff>, #gpu.memory_space<private>],
  loop = #gpu.loop_dim_map<bound = (d0) -> (d0), processor = thread_x, map = (d0)[s0] -> (d0 + s0)>,
  others = [#gpu<dim x>, #gpu.select_object, #gpu.kernel_table<>]
} : () -> ()
// -----
"my.op"() {a = #gpu.thread<w>} : () -> () // error: invalid-attribute
// -----
"my.op"() {a = #gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0)>} : () -> () // error: missing-attribute also needs 'bound'
// -----
"my.op"() {a = #gpu.loop_dim_map<processor = block_x, processor = block_y>} : () -> () // error: redefinition given twice
// -----
"my.op"() {a = #gpu.object<1, "code">} : () -> () // error: invalid-attribute a target
// -----
"my.op"() {a = #gpu.object<#nvvm.target, elf = "code">} : () -> () // error: invalid-attribute
// -----
"my.op"() {a = #gpu.select_object<-1>} : () -> () // error: invalid-attribute the position of an object
// -----
"my.op"() {a = #gpu.kernel_metadata<"", () -> ()>} : () -> () // error: invalid-attribute not empty
// -----
"my.op"() {a = #gpu.kernel_metadata<"k", () -> (), arg_attrs = [1]>} : () -> () // error: invalid-attribute a dictionary
// -----
"my.op"() {a = #gpu.kernel_table<[#gpu.kernel_metadata<"k", () -> ()>, #gpu.kernel_metadata<"k", () -> ()>]>} : () -> () // error: redefinition already has a kernel
