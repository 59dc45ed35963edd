// Kernels with more blocks or trips than a run can afford.

func.func @halves(%x: memref<1048576xf32>) {
  %c1 = arith.constant 1 : index
  %c256 = arith.constant 256 : index
  %c4096 = arith.constant 4096 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c4096, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c256, %sy = %c1, %sz = %c1) {
    %i = gpu.global_id x
    %v = affine.load %x[(%i + 524288) mod 1048576] : memref<1048576xf32> // finding: data-race "of block 2048"
    affine.store %v, %x[%i] : memref<1048576xf32>
    gpu.terminator
  }
  return
}

func.func @every_ninth_block(%x: memref<100x8x256xf32>, %z: f32) {
  %c1 = arith.constant 1 : index
  %c256 = arith.constant 256 : index
  %c800 = arith.constant 800 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c800, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c256, %sy = %c1, %sz = %c1) {
    affine.store %z, %x[%bx floordiv 9, %bx mod 9, %tx] : memref<100x8x256xf32> // finding: out-of-bounds "index 8"
    gpu.terminator
  }
  return
}

func.func @last_of_a_grid_stride(%x: memref<1000000xf32>) {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %c256 = arith.constant 256 : index
  %c16384 = arith.constant 16384 : index
  %c1000000 = arith.constant 1000000 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c64, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c256, %sy = %c1, %sz = %c1) {
    %i = gpu.global_id x
    scf.for %k = %i to %c1000000 step %c16384 {
      %next = arith.addi %k, %c1 : index
      %v = memref.load %x[%next] : memref<1000000xf32> // finding: out-of-bounds "thread 63 of block 2"
    }
    gpu.terminator
  }
  return
}

func.func @ring(%x: memref<3x256xf32>, %z: f32) {
  %c1 = arith.constant 1 : index
  %c256 = arith.constant 256 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c256, %sy = %c1, %sz = %c1) {
    affine.for %k = 0 to 101 {
      affine.store %z, %x[%k mod 4, %tx] : memref<3x256xf32> // finding: out-of-bounds "when %k is 3"
    }
    gpu.terminator
  }
  return
}

func.func @levels(%z: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c10 = arith.constant 10 : index
  %c32 = arith.constant 32 : index
  %c64 = arith.constant 64 : index
  %c512 = arith.constant 512 : index
  %c1024 = arith.constant 1024 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1024, %sy = %c1, %sz = %c1)
      workgroup(%t : memref<1024xf32, 3>) {
    scf.for %row = %c0 to %c64 step %c1 {
      memref.store %z, %t[%tx] : memref<1024xf32, 3>
      gpu.barrier
      scf.for %level = %c0 to %c10 step %c1 {
        %half = arith.shrui %c512, %level : index
        %works = arith.cmpi ult, %tx, %half : index
        scf.if %works {
          %far = arith.addi %tx, %half : index
          %own = memref.load %t[%tx] : memref<1024xf32, 3>
          %v = memref.load %t[%far] : memref<1024xf32, 3> // finding: data-race "%level is 5"
          memref.store %v, %t[%tx] : memref<1024xf32, 3>
        }
        %wide = arith.cmpi ne, %half, %c32 : index
        scf.if %wide {
          gpu.barrier
        }
      }
    }
    gpu.terminator
  }
  return
}

func.func @after_deep_loops(%x: memref<1000x32xf32>) {
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c32, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c32, %sz = %c1)
      private(%sums : memref<4x4xf32, 5>) {
    %own = memref.load %x[%ty, %tx] : memref<1000x32xf32>
    affine.for %step = 0 to 32 {
      affine.for %k = 0 to 32 {
        affine.for %i = 0 to 4 {
          affine.for %j = 0 to 4 {
            %a = affine.load %x[%i * 32 + %ty, %k] : memref<1000x32xf32>
            %b = affine.load %x[%j * 32 + %k, %tx] : memref<1000x32xf32>
            affine.store %b, %sums[%i, %j] : memref<4x4xf32, 5>
          }
        }
      }
    }
    %v = affine.load %x[%bx * 32 + %ty, %tx] : memref<1000x32xf32> // finding: out-of-bounds "of block 31"
    gpu.terminator
  }
  return
}
