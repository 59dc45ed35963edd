// Every thread adds to one global total with a plain load and store.

func.func @accumulate_total(%x: memref<2048xf32>, %total: memref<1xf32>) {
  %c16 = arith.constant 16 : index
  %c1 = arith.constant 1 : index
  %c128 = arith.constant 128 : index
  %c0 = arith.constant 0 : index
  gpu.launch blocks(%bx, %by, %bz) in (%grid_x = %c16, %grid_y = %c1, %grid_z = %c1) threads(%tx, %ty, %tz) in (%block_x = %c128, %block_y = %c1, %block_z = %c1) {
    %0 = arith.muli %bx, %c128 : index
    %i = arith.addi %0, %tx : index
    %value = memref.load %x[%i] : memref<2048xf32>
    %old = memref.load %total[%c0] : memref<1xf32>
    %1 = arith.addf %old, %value : f32
    memref.store %1, %total[%c0] : memref<1xf32> // finding: data-race
    gpu.terminator
  }
  return
}
