// Tensor cores by way of the gpu and the nvgpu dialect. With a[i, j] = (i + 2j) mod 5 - 2 and
// b[i, j] = (3i + j) mod 7 - 3, each line has a weighted sum of a result and its last element.
// prints: 5.11176e+06 1
// prints: 2.40145e+06 10

!a = !gpu.mma_matrix<16x8xf16, "AOp">
!b = !gpu.mma_matrix<8x16xf16, "BOp">
!narrow = !gpu.mma_matrix<16x16xf16, "COp">
!wide = !gpu.mma_matrix<16x16xf32, "COp">
!staged = memref<16x16xf16, #gpu.address_space<workgroup>>

func.func private @report(%m: memref<16x16xf32>) {
  %zero = arith.constant 0.0 : f32
  %sum = affine.for %p = 0 to 256 iter_args(%total = %zero) -> f32 {
    %x = affine.load %m[%p floordiv 16, %p mod 16] : memref<16x16xf32>
    %place = arith.index_cast %p : index to i32
    %weight = arith.sitofp %place : i32 to f32
    %next = math.fma %x, %weight, %total : f32
    affine.yield %next : f32
  }
  %last = affine.load %m[15, 15] : memref<16x16xf32>
  vector.print %sum : f32
  vector.print %last : f32
  return
}

// A kernel takes in the body of a function like this one.
func.func private @step(%a: memref<16x16xf16>, %b: !staged, %k: index, %sum: !narrow) -> !narrow {
  %c0 = arith.constant 0 : index
  %left = gpu.subgroup_mma_load_matrix %a[%c0, %k] {leadDimension = 16 : index} : memref<16x16xf16> -> !a
  %right = gpu.subgroup_mma_load_matrix %b[%k, %c0] {leadDimension = 16 : index} : !staged -> !b
  %next = gpu.subgroup_mma_compute %left, %right, %sum : !a, !b -> !narrow
  return %next : !narrow
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c16 = arith.constant 16 : index
  %c32 = arith.constant 32 : index
  %a = memref.alloc() : memref<16x16xf16>
  %b = memref.alloc() : memref<16x16xf16>
  %c = memref.alloc() : memref<16x16xf32>
  affine.for %i = 0 to 16 {
    affine.for %j = 0 to 16 {
      %0 = affine.apply affine_map<(i, j) -> ((i + 2 * j) mod 5 - 2)>(%i, %j)
      %1 = arith.index_cast %0 : index to i32
      %2 = arith.sitofp %1 : i32 to f16
      affine.store %2, %a[%i, %j] : memref<16x16xf16>
      %3 = affine.apply affine_map<(i, j) -> ((3 * i + j) mod 7 - 3)>(%i, %j)
      %4 = arith.index_cast %3 : index to i32
      %5 = arith.sitofp %4 : i32 to f16
      affine.store %5, %b[%i, %j] : memref<16x16xf16>
    }
  }

  // c = max(2 + a x b, 0) squared, less (2 + a[:, :8] x b[:8, :]) plus 2. The last row of b counts as zeros.
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%lane, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1)
      workgroup(%tile : !staged) {
    %row = affine.apply affine_map<(l) -> (l floordiv 2)>(%lane)
    %col = affine.apply affine_map<(l) -> (l mod 2 * 8)>(%lane)
    %count = affine.apply affine_map<(l) -> (8 - l floordiv 30 * 8)>(%lane)
    %copy = nvgpu.device_async_copy %b[%row, %col], %tile[%row, %col], 8, %count : memref<16x16xf16> to !staged
    %group = nvgpu.device_async_create_group %copy
    %two = arith.constant 2.0 : f16
    %zero = arith.constant 0.0 : f32
    %start = gpu.subgroup_mma_constant_matrix %two : !narrow
    %sum:2 = scf.for %k = %c0 to %c16 step %c8 iter_args(%so_far = %start, %pending = %group) -> (!narrow, !nvgpu.device.async.token) {
      nvgpu.device_async_wait %pending
      gpu.barrier
      %next = func.call @step(%a, %tile, %k, %so_far) : (memref<16x16xf16>, !staged, index, !narrow) -> !narrow
      %empty = nvgpu.device_async_create_group
      scf.yield %next, %empty : !narrow, !nvgpu.device.async.token
    }
    %twos = gpu.subgroup_mma_elementwise maxf %start, %start : (!narrow, !narrow) -> !narrow
    %half = func.call @step(%a, %tile, %c0, %twos) : (memref<16x16xf16>, !staged, index, !narrow) -> !narrow
    %rest = gpu.subgroup_mma_elementwise subf %twos, %half : (!narrow, !narrow) -> !narrow
    %rest_wide = gpu.subgroup_mma_elementwise extf %rest : (!narrow) -> !wide
    %sum_wide = gpu.subgroup_mma_elementwise extf %sum#0 : (!narrow) -> !wide
    %zeros = gpu.subgroup_mma_constant_matrix %zero : !wide
    %positive = gpu.subgroup_mma_elementwise maxf %sum_wide, %zeros : (!wide, !wide) -> !wide
    %squared = scf.for %i = %c0 to %c8 step %c1 iter_args(%m = %positive) -> !wide {
      %x = gpu.subgroup_mma_extract_thread_local %m[%i] : !wide -> f32
      %square = arith.mulf %x, %x : f32
      %next = gpu.subgroup_mma_insert_thread_local %square, %m[%i] : f32, !wide -> !wide
      scf.yield %next : !wide
    }
    %result = gpu.subgroup_mma_elementwise addf %squared, %rest_wide : (!wide, !wide) -> !wide
    gpu.subgroup_mma_store_matrix %result, %c[%c0, %c0] {leadDimension = 16 : index} : !wide, memref<16x16xf32>
    gpu.terminator
  }
  call @report(%c) : (memref<16x16xf32>) -> ()

  // c[:, 8:] = 1 + a[:, :8] x a[:8, 8:]
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%lane, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1)
      workgroup(%tile : !staged) {
    %row = affine.apply affine_map<(l) -> (l mod 16)>(%lane)
    %col = affine.apply affine_map<(l) -> (l floordiv 16 * 8)>(%lane)
    %copy = nvgpu.device_async_copy %a[%row, %col], %tile[%row, %col], 8 : memref<16x16xf16> to !staged
    %group = nvgpu.device_async_create_group %copy
    nvgpu.device_async_wait %group {numGroups = 0 : i32}
    gpu.barrier
    %left = nvgpu.ldmatrix %tile[%row, %c0] {numTiles = 2 : i32, transpose = false} : !staged -> vector<2x2xf16>
    %right = nvgpu.ldmatrix %tile[%row, %c8] {numTiles = 1 : i32, transpose = true} : !staged -> vector<1x2xf16>
    %ones = arith.constant dense<1.0> : vector<2x2xf32>
    %sum = nvgpu.mma.sync (%left, %right, %ones) {mmaShape = [16, 8, 8]} : (vector<2x2xf16>, vector<1x2xf16>, vector<2x2xf32>) -> vector<2x2xf32>
    %upper = vector.extract %sum[0] : vector<2xf32> from vector<2x2xf32>
    %lower = vector.extract %sum[1] : vector<2xf32> from vector<2x2xf32>
    affine.vector_store %upper, %c[%lane floordiv 4, 8 + %lane mod 4 * 2] : memref<16x16xf32>, vector<2xf32>
    affine.vector_store %lower, %c[%lane floordiv 4 + 8, 8 + %lane mod 4 * 2] : memref<16x16xf32>, vector<2xf32>
    gpu.terminator
  }
  call @report(%c) : (memref<16x16xf32>) -> ()
  memref.dealloc %a : memref<16x16xf16>
  memref.dealloc %b : memref<16x16xf16>
  memref.dealloc %c : memref<16x16xf32>
  return
}
