// A slip draws its error and nothing else, and hides no hazard that does not depend on it.

func.func @slips(%m: memref<8xf32>, %z: f32) {
  %new = memref.alloc() : memref<8xf32>
  affine.store %z, %nwe[0] : memref<8xf32> // finding: undefined-value
  %a = affine.load %new[0] : memref<8xf32>
  %b = affine.load %m[8] : memref<8xf32> // finding: out-of-bounds
  %foreign = other.buffer : memref<4xf32> // finding: unchecked-op
  %c = affine.load %foreign[4] : memref<4xf32> // finding: out-of-bounds
  return
}

func.func @misspelled(%x: memref<64xf32>) {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
    %v = affine.load %x[%tx] : memref<64xf32>
    gpu.barier // finding: unknown-op
    affine.store %v, %x[63 - %tx] : memref<64xf32>
    gpu.terminator
  }
  return
}
