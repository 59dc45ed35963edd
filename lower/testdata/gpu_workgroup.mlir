// Dynamic and large workgroup memory, a generic atomic, an assertion and a message.
// prints: start 9 8 7 6 3 4 5 6 81 163 163 165

module attributes {gpu.container_module} {
  gpu.module @kernels {
    // Reverses four numbers by way of an array that is too large to be static, and of the bytes after it.
    gpu.func @reverse(%m: memref<4xi8>) workgroup(%wide: memref<13000xi32, #gpu.address_space<workgroup>>) kernel {
      %i = gpu.thread_id x
      %far = affine.apply affine_map<(i) -> (12999 - i)>(%i)
      %mirror = affine.apply affine_map<(i) -> (12996 + i)>(%i)
      %x = memref.load %m[%i] : memref<4xi8>
      %word = arith.extsi %x : i8 to i32
      memref.store %word, %wide[%far] : memref<13000xi32, #gpu.address_space<workgroup>>
      %bytes = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
      memref.store %x, %bytes[%i] : memref<?xi8, #gpu.address_space<workgroup>>
      gpu.barrier
      %again = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
      %kept = memref.load %again[%i] : memref<?xi8, #gpu.address_space<workgroup>>
      %same = arith.cmpi eq, %kept, %x : i8
      cf.assert %same, "the two kinds of memory overlap"
      %other = memref.load %wide[%mirror] : memref<13000xi32, #gpu.address_space<workgroup>>
      %byte = arith.trunci %other : i32 to i8
      memref.store %byte, %m[%i] : memref<4xi8>
      gpu.return
    }
  }

  func.func private @show(%m: memref<4xi8>) {
    affine.for %i = 0 to 4 {
      %x = affine.load %m[%i] : memref<4xi8>
      vector.print %x : i8
    }
    return
  }

  func.func private @count_down(%m: memref<4xi8>, %size: i32) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%i, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1)
        dynamic_shared_memory_size %size {
      %bytes = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
      %n = memref.dim %bytes, %c0 : memref<?xi8, #gpu.address_space<workgroup>>
      %from_end = affine.apply affine_map<(i)[n] -> (n - 1 - i)>(%i)[%n]
      %byte = arith.index_cast %from_end : index to i8
      memref.store %byte, %bytes[%from_end] : memref<?xi8, #gpu.address_space<workgroup>>
      gpu.barrier
      %place = affine.apply affine_map<(i)[n] -> (n - 4 + i)>(%i)[%n]
      %x = memref.load %bytes[%place] : memref<?xi8, #gpu.address_space<workgroup>>
      memref.store %x, %m[%i] : memref<4xi8>
      gpu.terminator
    }
    return
  }

  func.func @main() {
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %first = arith.constant 0 : i32
    %four = arith.constant 4 : i32
    %seven = arith.constant 7 : i32
    %ten = arith.constant 10 : i32
    gpu.set_default_device %first
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
      gpu.printf "start\n"
      gpu.terminator
    }
    %m = memref.alloc() : memref<4xi8>
    call @count_down(%m, %ten) : (memref<4xi8>, i32) -> ()
    gpu.launch_func @kernels::@reverse blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1) dynamic_shared_memory_size %four args(%m : memref<4xi8>)
    call @show(%m) : (memref<4xi8>) -> ()
    call @count_down(%m, %seven) : (memref<4xi8>, i32) -> ()
    call @show(%m) : (memref<4xi8>) -> ()

    %one = arith.constant 1.0 : f16
    %two = arith.constant 2.0 : f16
    %three = arith.constant 3.0 : f16
    %cell = memref.alloc() : memref<f16>
    memref.store %one, %cell[] : memref<f16>
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
      %before = memref.generic_atomic_rmw %cell[] : memref<f16> {
      ^bb0(%current: f16):
        %tripled = arith.mulf %current, %three : f16
        memref.atomic_yield %tripled : f16
      }
      gpu.terminator
    }
    %tripled = memref.generic_atomic_rmw %cell[] : memref<f16> {
    ^bb0(%current: f16):
      %next = math.fma %current, %two, %one : f16
      memref.atomic_yield %next : f16
    }
    %doubled = memref.load %cell[] : memref<f16>
    %found = memref.atomic_rmw addf %two, %cell[] : (f16, memref<f16>) -> f16
    %last = memref.load %cell[] : memref<f16>
    vector.print %tripled : f16
    vector.print %doubled : f16
    vector.print %found : f16
    vector.print %last : f16
    memref.dealloc %cell : memref<f16>
    memref.dealloc %m : memref<4xi8>
    return
  }
}
