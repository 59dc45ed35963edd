// The tir dialect's barriers, copies, matrices and pointers.

func.func @scopes(%z: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 1 : index
  %threads = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1)
      workgroup(%t : memref<64xf32, 3>) {
    affine.store %z, %t[%tx] : memref<64xf32, 3>
    tir.tvm_storage_sync() {scope = "warp"} : () -> ()
    %near = affine.load %t[%tx floordiv 32 * 32] : memref<64xf32, 3>
    %far = affine.load %t[63 - %tx] : memref<64xf32, 3> // finding: data-race "thread 63 stores"
    tir.tvm_storage_sync() {scope = "shared"} : () -> ()
    affine.store %far, %t[%tx] : memref<64xf32, 3>
    gpu.terminator
  }
  return
}

func.func @across_the_grid(%x: memref<128xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 2 : index
  %threads = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1) {
    tir.tvm_global_barrier_kinit() : () -> ()
    %leader = arith.cmpi eq, %tx, %c0 : index
    %count = arith.index_cast %gx : index to i32
    affine.store %tx, %x[%bx * 64 + %tx] : memref<128xindex>
    tir.tvm_storage_sync(%leader, %count) {scope = "global"} : (i1, i32) -> ()
    %v = affine.load %x[127 - %bx * 64 - %tx] : memref<128xindex>
    gpu.terminator
  }
  return
}

func.func @returns(%x: memref<48xf32>, %z: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 1 : index
  %threads = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1) {
    %n = tir.imm() {value = 48} : () -> index
    %idle = arith.cmpi uge, %tx, %n : index
    scf.if %idle {
      tir.ret() : () -> ()
    }
    memref.store %z, %x[%tx] : memref<48xf32>
    tir.tvm_storage_sync() {scope = "shared"} : () -> () // finding: divergent-barrier "thread 48 has returned"
    gpu.terminator
  }
  return
}

func.func @arms(%x: memref<48xf32>, %z: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 1 : index
  %threads = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1) {
    %a = memref.load %x[%tx] : memref<48xf32>
    %twice = arith.addf %a, %a : f32
    %n = tir.imm() {value = 48} : () -> index
    %inside = arith.cmpi ult, %tx, %n : index
    %v = tir.if_then_else(%inside, %twice, %z) : (i1, f32, f32) -> f32
    %b = memref.load %x[%tx] : memref<48xf32> // finding: out-of-bounds "thread 48"
    %w = tir.if_then_else(%inside, %z, %b) : (i1, f32, f32) -> f32
    gpu.terminator
  }
  return
}

func.func @pointers(%x: memref<8x8xf32>, %total: memref<1xf32>, %z: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 1 : index
  %threads = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1) {
    %sum = tir.address_of(%total, %c0) : (memref<1xf32>, index) -> !tir.handle
    %old = tir.atomic_add(%sum, %z) : (!tir.handle, f32) -> f32
    %next = arith.addi %tx, %c1 : index
    %p = tir.tvm_access_ptr(%x, %next, %c1) {rw_mask = 3} : (memref<8x8xf32>, index, index) -> !tir.handle
    %was = tir.atomic_add(%p, %z) : (!tir.handle, f32) -> f32 // finding: out-of-bounds "thread 63 updates index 64; %x has 64"
    %early = memref.load %total[%c0] : memref<1xf32> // finding: data-race "updates it"
    gpu.terminator
  }
  return
}

func.func @copies(%x: memref<256xf16>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 1 : index
  %threads = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1)
      workgroup(%t : memref<256xf16, 3>) {
    %own = memref.alloca() : memref<8xf16>
    %i = affine.apply affine_map<(t) -> (t * 8)>(%tx)
    tir.ptx_cp_async(%t, %i, %x, %i) {bytes = 16} : (memref<256xf16, 3>, index, memref<256xf16>, index) -> ()
    tir.ptx_wait_group() {num = 0} : () -> ()
    tir.ptx_commit_group() : () -> ()
    tir.tvm_storage_sync() {scope = "shared"} : () -> ()
    tir.ptx_ldmatrix(%own, %c0, %t, %i) {num = 4} : (memref<8xf16>, index, memref<256xf16, 3>, index) -> () // finding: data-race "has not waited"
    %j = affine.apply affine_map<(t) -> (t * 4)>(%tx)
    tir.ptx_ldmatrix(%own, %c0, %t, %j) {num = 1} : (memref<8xf16>, index, memref<256xf16, 3>, index) -> () // finding: misaligned-access "8 bytes past"
    %v = affine.load %own[7] : memref<8xf16>
    gpu.terminator
  }
  return
}

func.func @fragments(%x: memref<24x16xf16>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 2 : index
  %threads = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1) {
    %a = memref.alloca() : memref<1xf16, "wmma.matrix_a.m16n16k16.row_major">
    %row = affine.apply affine_map<(b) -> (b * 16)>(%bx)
    %c16 = arith.constant 16 : index
    %p = tir.address_of(%x, %row, %c0) : (memref<24x16xf16>, index, index) -> !tir.handle
    tir.tvm_load_matrix_sync(%a, %c0, %p, %c16) {layout = "row_major"} : (memref<1xf16, "wmma.matrix_a.m16n16k16.row_major">, index, !tir.handle, index) -> () // finding: out-of-bounds "up to index 511"
    gpu.terminator
  }
  return
}
