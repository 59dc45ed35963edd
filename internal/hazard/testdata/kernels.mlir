// Kernels: races, barriers, tails and speed, with what cannot be decided beside them.

func.func @any_number_of_trips(%x: memref<?x64xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 1 : index
  %threads = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1)
      workgroup(%t : memref<64xf32, 3>) {
    scf.for %k = %c0 to %n step %c1 {
      %v = memref.load %x[%k, %tx] : memref<?x64xf32>
      affine.store %v, %t[%tx] : memref<64xf32, 3> // finding: data-race "%n is 4096"
      gpu.barrier
      %w = affine.load %t[63 - %tx] : memref<64xf32, 3>
      memref.store %w, %x[%k, %tx] : memref<?x64xf32>
    }
    gpu.terminator
  }
  return
}

func.func @two_tiles_one_slip(%z: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 1 : index
  %threads = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1)
      workgroup(%t : memref<64xf32, 3>, %u : memref<64xf32, 3>) {
    affine.store %z, %t[%tx] : memref<64xf32, 3>
    affine.store %z, %u[%tx] : memref<64xf32, 3>
    %first = arith.cmpi eq, %tx, %c0 : index
    scf.if %first {
      %a = affine.load %t[63] : memref<64xf32, 3> // finding: data-race "thread 63 stores it"
      %b = affine.load %u[63] : memref<64xf32, 3>
    }
    gpu.terminator
  }
  return
}

func.func @blocks_overlap(%x: memref<64000064xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 1000000 : index
  %threads = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1) {
    affine.store %tx, %x[%bx * 63 + %tx] : memref<64000064xindex> // finding: data-race "nothing orders two blocks"
    gpu.terminator
  }
  return
}

func.func @guard_is_one_too_wide(%x: memref<1000000xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 65536 : index
  %threads = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1) {
    %i = gpu.global_id x
    %n = arith.constant 1000000 : index
    %inside = arith.cmpi ule, %i, %n : index
    scf.if %inside {
      %v = memref.load %x[%i] : memref<1000000xf32> // finding: out-of-bounds "thread 0 of block 15625 loads index 1000000"
      %w = arith.addf %v, %v : f32
      memref.store %w, %x[%c0] : memref<1000000xf32> // irls:ignore data-race
    }
    gpu.terminator
  }
  return
}

func.func @grid_stride(%x: memref<1000000xf32>, %z: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 4 : index
  %threads = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1) {
    %first = gpu.global_id x
    %n = arith.constant 1000001 : index
    %stride = arith.muli %gx, %sx : index
    scf.for %i = %first to %n step %stride {
      memref.store %z, %x[%i] : memref<1000000xf32> // finding: out-of-bounds "index 1000000"
    }
    gpu.terminator
  }
  return
}

func.func @up_to_the_data(%x: memref<50xf32>, %at: memref<128xindex>, %n: index, %ld: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 2 : index
  %threads = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1)
      workgroup(%t : memref<64xf32, 3>) {
    %i = gpu.global_id x
    %v = arith.constant 1.0 : f32
    %j = memref.load %at[%i] : memref<128xindex>
    %w = memref.load %x[%j] : memref<50xf32>
    memref.store %w, %t[%j] : memref<64xf32, 3>
    %inside = arith.cmpi ult, %i, %n : index
    scf.if %inside {
      memref.store %w, %x[%i] : memref<50xf32>
    }
    %chosen = arith.cmpi eq, %j, %c0 : index
    scf.if %chosen {
      memref.store %w, %t[%c0] : memref<64xf32, 3>
      gpu.barrier
    }
    %row = arith.muli %bx, %ld : index
    %place = arith.addi %row, %tx : index
    memref.store %i, %at[%place] : memref<128xindex>
    gpu.terminator
  }
  return
}

func.func @all_store_the_same(%x: memref<2x64xf32>, %sums: memref<2xf32>, %flag: memref<i1>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 2 : index
  %threads = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1) {
    %true = arith.constant true
    memref.store %true, %flag[] : memref<i1>
    %v = memref.load %x[%bx, %tx] : memref<2x64xf32>
    %sum = gpu.all_reduce add %v uniform {} : (f32) -> f32
    memref.store %sum, %sums[%bx] : memref<2xf32>
    gpu.terminator
  }
  return
}

func.func @blocks_store_other_sums(%x: memref<2x64xf32>, %total: memref<f32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 2 : index
  %threads = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1) {
    %v = memref.load %x[%bx, %tx] : memref<2x64xf32>
    %sum = gpu.all_reduce add %v uniform {} : (f32) -> f32
    memref.store %sum, %total[] : memref<f32> // finding: data-race "of block 1"
    gpu.terminator
  }
  return
}

func.func @tree(%z: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 1 : index
  %threads = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1)
      workgroup(%t : memref<64xf32, 3>) {
    affine.store %z, %t[%tx] : memref<64xf32, 3>
    gpu.barrier
    %c32 = arith.constant 32 : index
    %last = scf.while (%s = %c32) : (index) -> index {
      %more = arith.cmpi ugt, %s, %c0 : index
      scf.condition(%more) %s : index
    } do {
    ^bb0(%s: index):
      %works = arith.cmpi ult, %tx, %s : index
      scf.if %works {
        %peer = arith.addi %tx, %s : index
        %v = memref.load %t[%peer] : memref<64xf32, 3> // finding: data-race "thread 0 loads %t[16]"
        memref.store %v, %t[%tx] : memref<64xf32, 3>
      }
      %half = arith.shrui %s, %c1 : index
      scf.yield %half : index
    }
    gpu.terminator
  }
  return
}

func.func @uneven_trips() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 1 : index
  %threads = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1) {
    %c100 = arith.constant 100 : index
    scf.for %i = %tx to %c100 step %sx {
      gpu.barrier // finding: divergent-barrier "only 36 of the block's 64"
    }
    gpu.terminator
  }
  return
}

func.func @tail_of_any_length(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 4 : index
  %threads = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1) {
    %i = gpu.global_id x
    %inside = arith.cmpi ult, %i, %n : index
    scf.if %inside {
      gpu.barrier // finding: divergent-barrier "if %n is"
    }
    %whole = arith.cmpi ult, %bx, %n : index
    scf.if %whole {
      gpu.barrier
    }
    gpu.terminator
  }
  return
}

func.func @unknown_op_may_wait(%z: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 1 : index
  %threads = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1)
      workgroup(%t : memref<64xf32, 3>) {
    affine.store %z, %t[%tx] : memref<64xf32, 3>
    "other.sync"() : () -> () // finding: unchecked-op
    %v = affine.load %t[63 - %tx] : memref<64xf32, 3>
    %w = affine.load %t[%tx + 1] : memref<64xf32, 3> // finding: out-of-bounds "thread 63"
    gpu.terminator
  }
  return
}

func.func @copy_not_waited_for(%x: memref<256xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 1 : index
  %threads = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1)
      workgroup(%t : memref<256xf32, 3>) {
    %i = affine.apply affine_map<(t) -> (t * 4)>(%tx)
    %copy = nvgpu.device_async_copy %x[%i], %t[%i], 4 : memref<256xf32> to memref<256xf32, 3>
    %group = nvgpu.device_async_create_group %copy
    nvgpu.device_async_wait %group {numGroups = 1 : i32}
    gpu.barrier
    %v = memref.load %t[%tx] : memref<256xf32, 3> // finding: data-race "has not waited"
    gpu.terminator
  }
  return
}

func.func @waited_without_a_barrier(%x: memref<256xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 1 : index
  %threads = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1)
      workgroup(%t : memref<256xf32, 3>) {
    %i = affine.apply affine_map<(t) -> (t * 4)>(%tx)
    %copy = nvgpu.device_async_copy %x[%i], %t[%i], 4 : memref<256xf32> to memref<256xf32, 3>
    %group = nvgpu.device_async_create_group %copy
    gpu.barrier
    nvgpu.device_async_wait %group
    %own = vector.load %t[%i] : memref<256xf32, 3>, vector<4xf32>
    %v = memref.load %t[%tx] : memref<256xf32, 3> // finding: data-race "thread 1 loads %t[1]"
    gpu.terminator
  }
  return
}

func.func @copy_from_anywhere(%x: memref<256xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 1 : index
  %threads = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1)
      workgroup(%t : memref<256xf32, 3>) {
    %i = affine.apply affine_map<(t) -> (t * 4)>(%tx)
    %j = affine.apply affine_map<(t) -> (t * 5)>(%tx)
    %copy = nvgpu.device_async_copy %x[%j], %t[%i], 4 : memref<256xf32> to memref<256xf32, 3> // finding: misaligned-access "20 bytes from where thread 0 loads %x[0]"
    gpu.terminator
  }
  return
}

func.func @rows_of_a_matrix() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 1 : index
  %threads = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1)
      workgroup(%t : memref<32x64xf16, 3>) {
    %z = arith.constant dense<0.0> : vector<2xf16>
    affine.for %r = 0 to 32 {
      %column = affine.apply affine_map<(t) -> (t * 2)>(%tx)
      vector.store %z, %t[%r, %column] : memref<32x64xf16, 3>, vector<2xf16>
    }
    gpu.barrier
    %m = nvgpu.ldmatrix %t[%tx, %c0] {numTiles = 4 : i32, transpose = false} : memref<32x64xf16, 3> -> vector<4x2xf16> // finding: bank-conflict "8-way"
    gpu.terminator
  }
  return
}

func.func @matrix_past_the_end(%x: memref<24x16xf16>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 2 : index
  %threads = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1) {
    %row = affine.apply affine_map<(b) -> (b * 16)>(%bx)
    %m = gpu.subgroup_mma_load_matrix %x[%row, %c0] {leadDimension = 16 : index} : memref<24x16xf16> -> !gpu.mma_matrix<16x16xf16, "AOp"> // finding: out-of-bounds "up to index 31"
    gpu.terminator
  }
  return
}

func.func @views_of_dynamic_memory(%z: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 1 : index
  %threads = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1) {
    %bytes = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
    %t = memref.view %bytes[%c0][] : memref<?xi8, #gpu.address_space<workgroup>> to memref<64xf32, #gpu.address_space<workgroup>> // finding: out-of-bounds "256 bytes, but %bytes has 0"
    gpu.terminator
  }
  return
}

func.func @strides(%x: memref<4096xf32>, %d: memref<64xf64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 1 : index
  %threads = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1)
      workgroup(%t : memref<64xf64, 3>) {
    %shifted = affine.load %x[%tx + 1] : memref<4096xf32>
    %same = affine.load %x[7] : memref<4096xf32>
    %even = affine.load %x[%tx * 2] : memref<4096xf32> // finding: uncoalesced-access "8 sectors"
    %wide = affine.load %d[%tx] : memref<64xf64>
    affine.store %wide, %t[%tx] : memref<64xf64, 3>
    gpu.terminator
  }
  return
}

module attributes {gpu.container_module} {
  gpu.module @device {
    func.func @peer(%i: index) -> index {
      %next = affine.apply affine_map<(i) -> (i + 1)>(%i)
      return %next : index
    }

    gpu.func @leaves_early(%x: memref<64xf32>) kernel {
      %t = gpu.thread_id x
      %c48 = arith.constant 48 : index
      %idle = arith.cmpi uge, %t, %c48 : index
      cf.cond_br %idle, ^done, ^work
    ^done:
      gpu.return
    ^work:
      gpu.barrier // finding: divergent-barrier "thread 48"
      gpu.return
    }

    gpu.func @meets_again(%x: memref<64xf32>) kernel {
      %t = gpu.thread_id x
      %c0 = arith.constant 0 : index
      cf.br ^head(%c0 : index)
    ^after:
      gpu.barrier
      %next = func.call @peer(%i) : (index) -> index
      %v = memref.load %x[%next] : memref<64xf32> // finding: out-of-bounds "thread 63 loads index 64"
      gpu.return
    ^head(%i: index):
      %more = arith.cmpi ult, %i, %t : index
      %j = func.call @peer(%i) : (index) -> index
      cf.cond_br %more, ^head(%j : index), ^after
    }

    gpu.func @accumulates(%x: memref<64xf32>) kernel {
      %t = gpu.thread_id x
      %v = memref.load %x[%t] : memref<64xf32> // finding: uninitialized-read
      memref.store %v, %x[%t] : memref<64xf32>
      gpu.return
    }

    gpu.func @never_launched(%x: memref<16xf32>) workgroup(%tile : memref<17xf32, 3>) kernel {
      %t = gpu.thread_id x
      %v = memref.load %x[%t] : memref<16xf32>
      affine.store %v, %tile[%t] : memref<17xf32, 3>
      %w = affine.load %tile[%t + 1] : memref<17xf32, 3> // finding: data-race "if a block has 32 threads"
      gpu.return
    }

    gpu.func @promises(%x: memref<64xf32>) kernel attributes {known_block_size = array<i32: 32, 1, 1>} {
      gpu.return
    }
  }

  func.func @launches(%x: memref<64xf32>) {
    %c1 = arith.constant 1 : index
    %c64 = arith.constant 64 : index
    %c128 = arith.constant 128 : index
    %many = arith.constant 70000 : index
    %much = arith.constant 200000 : i32
    gpu.launch_func @device::@leaves_early blocks in (%c1, %c1, %c1) threads in (%c64, %c1, %c1) args(%x : memref<64xf32>)
    gpu.launch_func @device::@meets_again blocks in (%c1, %c1, %c1) threads in (%c64, %c1, %c1) args(%x : memref<64xf32>)
    %new = gpu.alloc () : memref<64xf32>
    gpu.launch_func @device::@accumulates blocks in (%c1, %c1, %c1) threads in (%c64, %c1, %c1) args(%new : memref<64xf32>)
    gpu.dealloc %new : memref<64xf32>
    gpu.launch_func @device::@accumulates blocks in (%c1, %c1, %c1) threads in (%c64, %c1, %c1) args(%new : memref<64xf32>) // finding: use-after-free
    gpu.launch_func @device::@promises blocks in (%c1, %c1, %c1) threads in (%c64, %c1, %c1) args(%x : memref<64xf32>) // finding: launch-limit "known_block_size says 32"
    gpu.launch_func @device::@accumulates blocks in (%c1, %many, %c1) threads in (%c1, %c1, %c1) args(%x : memref<64xf32>) // finding: launch-limit "65535 blocks along y"
    gpu.launch_func @device::@accumulates blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c128) args(%x : memref<64xf32>) // finding: launch-limit "64 threads along z"
    gpu.launch_func @device::@accumulates blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1) dynamic_shared_memory_size %much args(%x : memref<64xf32>) // finding: shared-memory-limit
    return
  }
}

func.func @one_kernel_fills_half(%z: f32, %half: memref<64xf32>, %all: memref<128xf32>) {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %new = gpu.alloc () : memref<128xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1)
      workgroup(%t : memref<8xf32, 3>) {
    linalg.fill ins(%z : f32) outs(%t : memref<8xf32, 3>)
    memref.store %z, %new[%tx] : memref<128xf32>
    gpu.terminator
  }
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
    %v = memref.load %new[%tx] : memref<128xf32>
    memref.store %v, %half[%tx] : memref<64xf32>
    gpu.terminator
  }
  gpu.memcpy %all, %new : memref<128xf32>, memref<128xf32> // finding: uninitialized-read "64 places after"
  return
}

func.func @overlapping_vectors(%x: memref<128xf32>, %v: vector<4xf32>) {
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    affine.vector_store %v, %x[%tx * 2] : memref<128xf32>, vector<4xf32> // finding: data-race "thread 0 also stores"
    gpu.terminator
  }
  return
}

func.func @odd_pitch(%x: memref<2x130xf32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    %i = arith.muli %tx, %c4 : index
    %v = vector.load %x[%bx, %i] {alignment = 16} : memref<2x130xf32>, vector<4xf32> // finding: misaligned-access "520 bytes from where thread 0 of block 0"
    gpu.terminator
  }
  return
}

func.func @half_zeroed_bins(%x: memref<32xindex>, %z: f32) {
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1)
      workgroup(%bins : memref<64xf32, 3>) {
    memref.store %z, %bins[%tx] : memref<64xf32, 3>
    gpu.barrier
    %bin = memref.load %x[%tx] : memref<32xindex>
    %old = memref.atomic_rmw addf %z, %bins[%bin] : (f32, memref<64xf32, 3>) -> f32
    gpu.barrier
    %count = affine.load %bins[%tx + 32] : memref<64xf32, 3> // finding: uninitialized-read "%bins[32]"
    gpu.terminator
  }
  return
}

func.func @waits_in_a_loop(%x: memref<128xf32>) {
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1)
      workgroup(%t : memref<128xf32, 3>) {
    %i = affine.apply affine_map<(t) -> (t * 4)>(%tx)
    %copy = nvgpu.device_async_copy %x[%i], %t[%i], 4 : memref<128xf32> to memref<128xf32, 3>
    %group = nvgpu.device_async_create_group %copy
    affine.for %k = 0 to 4 {
      nvgpu.device_async_wait %group
      %v = affine.load %t[%k * 32 + %tx] : memref<128xf32, 3> // finding: data-race "with no barrier"
    }
    gpu.terminator
  }
  return
}
