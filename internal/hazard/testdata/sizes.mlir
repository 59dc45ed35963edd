// Kernels that are fitted to a size that the caller chooses.

func.func @one_too_many(%x: memref<?xf32>, %z: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c256 = arith.constant 256 : index
  %n = memref.dim %x, %c0 : memref<?xf32>
  %blocks = arith.ceildivui %n, %c256 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c256, %sy = %c1, %sz = %c1) {
    %i = gpu.global_id x
    %inside = arith.cmpi ule, %i, %n : index
    scf.if %inside {
      memref.store %z, %x[%i] : memref<?xf32> // finding: out-of-bounds "if the size of %x is 37, thread 37 stores index 37"
    }
    gpu.terminator
  }
  return
}

func.func @neighbours(%x: memref<?xf32>, %z: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c256 = arith.constant 256 : index
  %n = memref.dim %x, %c0 : memref<?xf32>
  %blocks = arith.ceildivui %n, %c256 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c256, %sy = %c1, %sz = %c1) {
    %i = gpu.global_id x
    %inside = arith.cmpi ult, %i, %n : index
    scf.if %inside {
      %left = affine.load %x[%i - 1] : memref<?xf32> // finding: out-of-bounds "thread 0 of block 0 loads index -1"
      %own = affine.load %x[%i] : memref<?xf32>
      %right = affine.load %x[%i + 1] : memref<?xf32> // finding: out-of-bounds "loads index 4096"
    }
    gpu.terminator
  }
  return
}

func.func @rounded_up(%x: memref<?xf32>, %z: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c256 = arith.constant 256 : index
  %n = memref.dim %x, %c0 : memref<?xf32>
  %blocks = arith.ceildivui %n, %c256 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c256, %sy = %c1, %sz = %c1) {
    %i = gpu.global_id x
    memref.store %z, %x[%i] : memref<?xf32> // finding: out-of-bounds "thread 37 stores index 37"
    gpu.terminator
  }
  return
}

func.func @whole_blocks(%x: memref<?xf32>, %z: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  %n = memref.dim %x, %c0 : memref<?xf32>
  %blocks = arith.divui %n, %c32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    %i = gpu.global_id x
    memref.store %z, %x[%i] : memref<?xf32>
    gpu.terminator
  }
  return
}

func.func @whole_vectors(%x: memref<?xf32>, %z: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c256 = arith.constant 256 : index
  %n = memref.dim %x, %c0 : memref<?xf32>
  %blocks = arith.ceildivui %n, %c256 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c256, %sy = %c1, %sz = %c1) {
    %i = affine.apply affine_map<(b, t) -> (b * 1024 + t * 4)>(%bx, %tx)
    %inside = arith.cmpi ult, %i, %n : index
    scf.if %inside {
      %v = vector.load %x[%i] : memref<?xf32>, vector<4xf32>
    }
    gpu.terminator
  }
  return
}

func.func @asserted(%x: memref<?xf32>, %z: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c256 = arith.constant 256 : index
  %n = memref.dim %x, %c0 : memref<?xf32>
  %blocks = arith.ceildivui %n, %c256 : index
  %rest = arith.remui %n, %c256 : index
  %whole = arith.cmpi eq, %rest, %c0 : index
  cf.assert %whole, "whole blocks"
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c256, %sy = %c1, %sz = %c1) {
    %i = gpu.global_id x
    memref.store %z, %x[%i] : memref<?xf32>
    %inside = arith.cmpi ult, %tx, %n : index
    scf.if %inside {
      gpu.barrier
    }
    gpu.terminator
  }
  return
}

func.func @cast(%x: memref<?xf32>, %z: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c256 = arith.constant 256 : index
  %n = memref.dim %x, %c0 : memref<?xf32>
  %known = memref.cast %x : memref<?xf32> to memref<256xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c256, %sy = %c1, %sz = %c1) {
    %inside = arith.cmpi ult, %tx, %n : index
    scf.if %inside {
      gpu.barrier
    }
    gpu.terminator
  }
  return
}

func.func @one_more_start_than_rows(%starts: memref<?xindex>, %rows: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c256 = arith.constant 256 : index
  %n = memref.dim %starts, %c0 : memref<?xindex>
  %blocks = arith.ceildivui %n, %c256 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c256, %sy = %c1, %sz = %c1) {
    %i = gpu.global_id x
    %inside = arith.cmpi ult, %i, %rows : index
    scf.if %inside {
      %end = affine.load %starts[%i + 1] : memref<?xindex>
    }
    gpu.terminator
  }
  return
}
