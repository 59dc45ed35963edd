// Pointers, copies, scoped allocations and textures.
module attributes {gpu.container_module} {

gpu.module @kernels {
  // Reads one column to the left and one row down, so the first column and the last row get zeros.
  gpu.func @shift(%from: memref<?x?x4xf32, "texture">, %to: memref<2x3x4xf16, "texture">) kernel {
    %c1 = arith.constant 1 : index
    %x = gpu.thread_id x
    %y = gpu.thread_id y
    %left = arith.subi %x, %c1 : index
    %down = arith.addi %y, %c1 : index
    %texel = tir.texture2d_load(%from, %left, %down) : (memref<?x?x4xf32, "texture">, index, index) -> vector<4xf32>
    %narrow = arith.truncf %texel : vector<4xf32> to vector<4xf16>
    tir.texture2d_store(%to, %x, %y, %narrow) : (memref<2x3x4xf16, "texture">, index, index, vector<4xf16>) -> ()
    gpu.return
  }
}

// Texel (x, y) holds 100 y + 10 x + channel. The threads of an extra row and column store nothing.
func.func private @paint(%image: memref<?x?x4xf32, "texture">) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %height = memref.dim %image, %c0 : memref<?x?x4xf32, "texture">
  %width = memref.dim %image, %c1 : memref<?x?x4xf32, "texture">
  %rows = arith.addi %height, %c1 : index
  %columns = arith.addi %width, %c1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %columns, %sy = %rows, %sz = %c1) {
    %code = affine.apply affine_map<(x, y) -> (100 * y + 10 * x)>(%tx, %ty)
    %whole = arith.index_cast %code : index to i32
    %first = arith.sitofp %whole : i32 to f32
    %all = vector.broadcast %first : f32 to vector<4xf32>
    %channels = arith.constant dense<[0.0, 1.0, 2.0, 3.0]> : vector<4xf32>
    %texel = arith.addf %all, %channels : vector<4xf32>
    %x = arith.index_cast %tx : index to i32
    tir.texture2d_store(%image, %x, %ty, %texel) : (memref<?x?x4xf32, "texture">, i32, index, vector<4xf32>) -> ()
    gpu.terminator
  }
  return
}

func.func private @textures() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c0 = arith.constant 0 : index
  %wide = tir.nd_mem_alloc_with_scope(%c2, %c3) {scope = "global.texture"} : (index, index) -> memref<?x?x4xf32, "texture">
  %narrow = tir.nd_mem_alloc_with_scope() {scope = "global.texture-weight"} : () -> memref<2x3x4xf16, "texture">
  func.call @paint(%wide) : (memref<?x?x4xf32, "texture">) -> ()
  gpu.launch_func @kernels::@shift blocks in (%c1, %c1, %c1) threads in (%c3, %c2, %c1)
      args(%wide : memref<?x?x4xf32, "texture">, %narrow : memref<2x3x4xf16, "texture">)
  %out = memref.alloc() : memref<2x4xf16>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c3, %sy = %c2, %sz = %c1) {
    %chosen = tir.texture2d_load(%narrow, %tx, %ty, %tx) : (memref<2x3x4xf16, "texture">, index, index, index) -> f16
    memref.store %chosen, %out[%ty, %tx] : memref<2x4xf16>
    %alpha = tir.texture2d_load(%narrow, %c2, %ty, %c3) : (memref<2x3x4xf16, "texture">, index, index, index) -> f16
    memref.store %alpha, %out[%ty, %c3] : memref<2x4xf16>
    gpu.terminator
  }
  %top = vector.load %out[%c0, %c0] : memref<2x4xf16>, vector<4xf16>
  %bottom = vector.load %out[%c1, %c0] : memref<2x4xf16>, vector<4xf16>
  vector.print %top : vector<4xf16>
  vector.print %bottom : vector<4xf16>
  // prints: ( 0, 101, 112, 113 )
  // prints: ( 0, 0, 0, 0 )
  memref.dealloc %out : memref<2x4xf16>
  return
}

func.func private @show(%m: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %all = vector.load %m[%c0] : memref<8xi32>, vector<8xi32>
  vector.print %all : vector<8xi32>
  return
}

memref.global "private" constant @digits : memref<8xi32> = dense<[0, 1, 2, 3, 4, 5, 6, 7]>

func.func private @copy_through(%to: !tir.handle, %from: !tir.handle, %bytes: i32) {
  tir.prefetch(%from) {locality = 1} : (!tir.handle) -> ()
  tir.mem_copy(%to, %from, %bytes) : (!tir.handle, !tir.handle, i32) -> ()
  return
}

func.func private @copies() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %c32 = arith.constant 32 : index
  %eight = arith.constant 8 : i32
  %digits = memref.get_global @digits : memref<8xi32>
  %m = tir.nd_mem_alloc_with_scope() {scope = "global"} : () -> memref<8xi32>
  tir.mem_copy(%m, %digits, %c32) : (memref<8xi32>, memref<8xi32>, index) -> ()
  %head = tir.tvm_access_ptr(%m, %c0, %c2) {rw_mask = 2} : (memref<8xi32>, index, index) -> !tir.handle
  %tail = tir.address_of(%digits, %c6) : (memref<8xi32>, index) -> !tir.handle
  func.call @copy_through(%head, %tail, %eight) : (!tir.handle, !tir.handle, i32) -> ()
  func.call @show(%m) : (memref<8xi32>) -> ()
  // prints: ( 6, 7, 2, 3, 4, 5, 6, 7 )

  // Each thread passes a pair through its own memory and the block's, which only handles ever name.
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1)
      workgroup(%tile : memref<2x2xi32, 3>) {
    %own = memref.alloca() : memref<2xi32>
    %pair = arith.muli %tx, %c2 : index
    %other = arith.subi %c1, %tx : index
    %global = tir.tvm_access_ptr(%m, %pair, %c2) {rw_mask = 3} : (memref<8xi32>, index, index) -> !tir.handle
    %mine = tir.address_of(%tile, %tx, %c0) : (memref<2x2xi32, 3>, index, index) -> !tir.handle
    %theirs = tir.address_of(%tile, %other, %c0) : (memref<2x2xi32, 3>, index, index) -> !tir.handle
    %first = arith.cmpi eq, %tx, %c0 : index
    %row = tir.address_of(%tile, %c0, %c0) : (memref<2x2xi32, 3>, index, index) -> !tir.handle
    %unknown = arith.select %first, %row, %mine : !tir.handle
    tir.prefetch(%global) : (!tir.handle) -> ()
    tir.mem_copy(%own, %global, %eight) : (memref<2xi32>, !tir.handle, i32) -> ()
    tir.mem_copy(%unknown, %own, %eight) : (!tir.handle, memref<2xi32>, i32) -> ()
    tir.tvm_storage_sync() {scope = "shared"} : () -> ()
    func.call @copy_through(%global, %theirs, %eight) : (!tir.handle, !tir.handle, i32) -> ()
    gpu.terminator
  }
  func.call @show(%m) : (memref<8xi32>) -> ()
  // prints: ( 2, 3, 6, 7, 4, 5, 6, 7 )
  return
}

// Only a handle reaches %counts after the first kernel, so %later must not take its place in the workspace.
func.func private @escapes() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %one = arith.constant 1 : i32
  %ten = arith.constant 10 : i32
  %counts = memref.alloc() : memref<2x4xi32>
  linalg.fill ins(%ten : i32) outs(%counts : memref<2x4xi32>)
  %turned = memref.transpose %counts (i, j) -> (j, i) : memref<2x4xi32> to memref<4x2xi32, strided<[1, 4]>>
  %p = tir.address_of(%turned, %c0, %c1) : (memref<4x2xi32, strided<[1, 4]>>, index, index) -> !tir.handle
  %carried = scf.for %i = %c0 to %c5 step %c1 iter_args(%q = %p) -> !tir.handle {
    %0 = tir.atomic_add(%q, %one) : (!tir.handle, i32) -> i32
    scf.yield %q : !tir.handle
  }
  %later = memref.alloc() : memref<8xi32>
  linalg.fill ins(%one : i32) outs(%later : memref<8xi32>)
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c5, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c5, %sy = %c1, %sz = %c1) {
    %step = memref.load %later[%tx] : memref<8xi32>
    %0 = tir.atomic_add(%carried, %step) : (!tir.handle, i32) -> i32
    gpu.terminator
  }
  %total = tir.atomic_add(%carried, %one) : (!tir.handle, i32) -> i32
  vector.print %total : i32
  // prints: 40
  memref.dealloc %later : memref<8xi32>
  memref.dealloc %counts : memref<2x4xi32>
  return
}

// Text, the host's stack and device memory, each to the next.
func.func private @from_the_host() {
  %c4 = arith.constant 4 : index
  %c32 = arith.constant 32 : index
  %one = arith.constant 1 : i32
  %text = tir.imm() {value = "\01\01\00\00"} : () -> !tir.handle
  %stack = tir.tvm_stack_alloca() {kind = "arg_tcode", num = 8} : () -> memref<8xi32>
  %digits = memref.get_global @digits : memref<8xi32>
  tir.mem_copy(%stack, %digits, %c32) : (memref<8xi32>, memref<8xi32>, index) -> ()
  tir.mem_copy(%stack, %text, %c4) : (memref<8xi32>, !tir.handle, index) -> ()
  %0 = tir.atomic_add(%stack, %one) : (memref<8xi32>, i32) -> i32
  %m = tir.nd_mem_alloc_with_scope() {scope = "global"} : () -> memref<8xi32>
  tir.mem_copy(%m, %stack, %c32) : (memref<8xi32>, memref<8xi32>, index) -> ()
  func.call @show(%m) : (memref<8xi32>) -> ()
  // prints: ( 258, 1, 2, 3, 4, 5, 6, 7 )
  return
}

func.func private @word_at(%bytes: memref<404xi8>) -> i32 {
  %c4 = arith.constant 4 : index
  %word = memref.view %bytes[%c4][] : memref<404xi8> to memref<i32>
  %value = memref.load %word[] : memref<i32>
  return %value : i32
}

// Each trip has arrays that are too long for registers, and reaches them by address. Row i becomes 257 i + 1.
func.func private @scratch_by_address() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %one = arith.constant 1 : i32
  %zero = arith.constant 0 : i8
  %m = memref.alloc() : memref<8xi32>
  scf.parallel (%i) = (%c0) to (%c8) step (%c1) {
    %bytes = memref.alloca() : memref<404xi8>
    %words = memref.alloca() : memref<301xi32>
    linalg.fill ins(%zero : i8) outs(%bytes : memref<404xi8>)
    %number = arith.index_cast %i : index to i8
    memref.store %number, %bytes[%c4] : memref<404xi8>
    %second = affine.apply affine_map<() -> (5)>()
    memref.store %number, %bytes[%second] : memref<404xi8>
    %word = func.call @word_at(%bytes) : (memref<404xi8>) -> i32
    %p = tir.address_of(%words, %c4) : (memref<301xi32>, index) -> !tir.handle
    %slot = tir.reinterpret(%p) : (!tir.handle) -> memref<i32>
    memref.store %word, %slot[] : memref<i32>
    %0 = tir.atomic_add(%p, %one) : (!tir.handle, i32) -> i32
    %row = tir.address_of(%m, %i) : (memref<8xi32>, index) -> !tir.handle
    tir.mem_copy(%row, %p, %c4) : (!tir.handle, !tir.handle, index) -> ()
  }
  func.call @show(%m) : (memref<8xi32>) -> ()
  // prints: ( 1, 258, 515, 772, 1029, 1286, 1543, 1800 )
  memref.dealloc %m : memref<8xi32>
  return
}

// No memref shows that the trips of the inner loop share a counter.
func.func private @draw_tickets(%counter: !tir.handle, %tickets: memref<512xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c512 = arith.constant 512 : index
  %one = arith.constant 1 : i32
  scf.parallel (%i) = (%c0) to (%c1) step (%c1) {
    scf.for %j = %c0 to %c512 step %c1 {
      %ticket = tir.atomic_add(%counter, %one) : (!tir.handle, i32) -> i32
      memref.store %ticket, %tickets[%j] : memref<512xi32>
    }
  }
  return
}

func.func private @in_order() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c16 = arith.constant 16 : index
  %c254 = arith.constant 254 : index
  %start = arith.constant dense<[1000, 0, 0, 0]> : vector<4xi32>
  %cells = tir.nd_mem_alloc_with_scope(%c2) {scope = "global"} : (index) -> memref<?xvector<4xi32>>
  memref.store %start, %cells[%c1] : memref<?xvector<4xi32>>
  %counter = tir.address_of(%cells, %c1) : (memref<?xvector<4xi32>>, index) -> !tir.handle
  %tickets = memref.alloca() : memref<512xi32>
  func.call @draw_tickets(%counter, %tickets) : (!tir.handle, memref<512xi32>) -> ()
  %middle = vector.load %tickets[%c254] : memref<512xi32>, vector<4xi32>
  vector.print %middle : vector<4xi32>
  // prints: ( 1254, 1255, 1256, 1257 )
  tir.mem_copy(%cells, %counter, %c16) : (memref<?xvector<4xi32>>, !tir.handle, index) -> ()
  %end = memref.load %cells[%c0] : memref<?xvector<4xi32>>
  vector.print %end : vector<4xi32>
  // prints: ( 1512, 0, 0, 0 )
  return
}

func.func @main() {
  func.call @textures() : () -> ()
  func.call @copies() : () -> ()
  func.call @escapes() : () -> ()
  func.call @from_the_host() : () -> ()
  func.call @scratch_by_address() : () -> ()
  func.call @in_order() : () -> ()
  return
}

}
