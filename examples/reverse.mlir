// A kernel that you schedule yourself is translated one to one: here a block reverses an array
// through workgroup memory. Delete the barrier and `irls run --on cpu` prints garbage, as a GPU might.
//
//   irls emit --func reverse examples/reverse.mlir
//
// prints: 127 126 0

func.func @reverse(%data: memref<128xi32>) {
  %c1 = arith.constant 1 : index
  %c127 = arith.constant 127 : index
  %c128 = arith.constant 128 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%i, %ty, %tz) in (%sx = %c128, %sy = %c1, %sz = %c1)
             workgroup(%tile : memref<128xi32, #gpu.address_space<workgroup>>) {
    %0 = memref.load %data[%i] : memref<128xi32>
    memref.store %0, %tile[%i] : memref<128xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %mirror = arith.subi %c127, %i : index
    %1 = memref.load %tile[%mirror] : memref<128xi32, #gpu.address_space<workgroup>>
    memref.store %1, %data[%i] : memref<128xi32>
    gpu.terminator
  }
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c127 = arith.constant 127 : index
  %c128 = arith.constant 128 : index
  %data = memref.alloc() : memref<128xi32>
  scf.for %i = %c0 to %c128 step %c1 {
    %0 = arith.index_cast %i : index to i32
    memref.store %0, %data[%i] : memref<128xi32>
  }
  call @reverse(%data) : (memref<128xi32>) -> ()
  %first = memref.load %data[%c0] : memref<128xi32>
  %second = memref.load %data[%c1] : memref<128xi32>
  %last = memref.load %data[%c127] : memref<128xi32>
  vector.print %first : i32
  vector.print %second : i32
  vector.print %last : i32
  memref.dealloc %data : memref<128xi32>
  return
}
