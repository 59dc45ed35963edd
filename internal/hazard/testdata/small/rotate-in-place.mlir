// A thread overwrites its slot while its neighbour may still be reading it.

module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @rotate(%x: memref<1024xf32>, %y: memref<1024xf32>) workgroup(%tile : memref<256xf32, #gpu.address_space<workgroup>>) kernel {
      %c256 = arith.constant 256 : index
      %c1 = arith.constant 1 : index
      %c255 = arith.constant 255 : index
      %tx = gpu.thread_id x
      %bx = gpu.block_id x
      %0 = arith.muli %bx, %c256 : index
      %i = arith.addi %0, %tx : index
      %1 = memref.load %x[%i] : memref<1024xf32>
      memref.store %1, %tile[%tx] : memref<256xf32, #gpu.address_space<workgroup>>
      gpu.barrier
      %2 = arith.addi %tx, %c1 : index
      %3 = arith.remui %2, %c256 : index
      %next = memref.load %tile[%3] : memref<256xf32, #gpu.address_space<workgroup>>
      memref.store %next, %tile[%tx] : memref<256xf32, #gpu.address_space<workgroup>> // finding: data-race
      gpu.barrier
      %4 = arith.subi %c255, %tx : index
      %5 = memref.load %tile[%4] : memref<256xf32, #gpu.address_space<workgroup>>
      memref.store %5, %y[%i] : memref<1024xf32>
      gpu.return
    }
  }

  func.func @rotate_in_place(%x: memref<1024xf32>, %y: memref<1024xf32>) {
    %c4 = arith.constant 4 : index
    %c1 = arith.constant 1 : index
    %c256 = arith.constant 256 : index
    gpu.launch_func @kernels::@rotate blocks in (%c4, %c1, %c1) threads in (%c256, %c1, %c1) args(%x : memref<1024xf32>, %y : memref<1024xf32>)
    return
  }
}
