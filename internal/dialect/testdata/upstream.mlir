// Statements in seven of MLIR's own dialects. mlir-opt accepts each part, and judges each slip that the test makes in it.
func.func @layer(%x: tensor<1x8x8x4xf32>, %w: tensor<16x3x3x4xf32>, %bias: tensor<16xf32>) -> tensor<1x576xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %y = tosa.conv2d %x, %w, %bias, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x8x8x4xf32>, tensor<16x3x3x4xf32>, tensor<16xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x6x6x16xf32>
  %shape = tosa.const_shape {values = dense<[1, 576]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %flat = tosa.reshape %y, %shape : (tensor<1x6x6x16xf32>, !tosa.shape<2>) -> tensor<1x576xf32>
  %gate = tosa.sigmoid %flat : (tensor<1x576xf32>) -> tensor<1x576xf32>
  %total = tosa.reduce_sum %gate {axis = 1 : i32} : (tensor<1x576xf32>) -> tensor<1x1xf32>
  %less = tosa.sub %gate, %total : (tensor<1x576xf32>, tensor<1x1xf32>) -> tensor<1x576xf32>
  %above = tosa.greater %less, %total : (tensor<1x576xf32>, tensor<1x1xf32>) -> tensor<1x576xi1>
  %both = tosa.logical_and %above, %above : (tensor<1x576xi1>, tensor<1x576xi1>) -> tensor<1x576xi1>
  %clamped = tosa.clamp %less {min_val = 0.0 : f32, max_val = 6.0 : f32, nan_mode = IGNORE} : (tensor<1x576xf32>) -> tensor<1x576xf32>
  return %clamped : tensor<1x576xf32>
}
// -----
func.func @rotate(%re: f32, %im: f32, %n: i32) -> f32 {
  %z = complex.create %re, %im : complex<f32>
  %i = complex.constant [0.0 : f32, 1.0 : f32] : complex<f32>
  %turned = complex.mul %z, %i fastmath<nnan, contract> : complex<f32>
  %power = complex.powi %turned, %n : complex<f32>, i32
  %same = complex.eq %power, %z : complex<f32>
  %size = complex.abs %power : complex<f32>
  %mapped = arith.select %same, %size, %re : f32
  return %mapped : f32
}
// -----
func.func @later(%count: index, %x: f32) {
  %group = async.create_group %count : !async.group
  %token, %value = async.execute -> !async.value<f32> {
    async.yield %x : f32
  }
  %rank = async.add_to_group %token, %group : !async.token
  async.await_all %group
  %failed = async.runtime.is_error %token : !async.token
  %loaded = async.runtime.load %value : <f32>
  async.runtime.add_ref %token {count = 1 : i64} : !async.token
  return
}
// -----
func.func @extents(%t: tensor<?x4xf32>, %other: !shape.shape, %flag: i1) -> !shape.size {
  %own = shape.shape_of %t : tensor<?x4xf32> -> !shape.shape
  %fits = shape.cstr_broadcastable %own, %other : !shape.shape, !shape.shape
  %asked = shape.cstr_require %flag, "a flag"
  %all = shape.assuming_all %fits, %asked
  %two = shape.const_size 2
  %rank = shape.rank %own : !shape.shape -> !shape.size
  %more = shape.add %rank, %two : !shape.size, !shape.size -> !shape.size
  return %more : !shape.size
}
// -----
emitc.func @count(%a: i32, %b: i32) -> i32 {
  %cell = "emitc.variable"() <{value = #emitc.opaque<"">}> : () -> !emitc.lvalue<i32>
  %sum = emitc.add %a, %b : (i32, i32) -> i32
  emitc.assign %sum : i32 to %cell : <i32>
  %now = emitc.load %cell : <i32>
  %small = emitc.cmp lt, %now, %b : (i32, i32) -> i1
  %least = emitc.conditional %small, %now, %b : i32
  %twice = emitc.call_opaque "twice"(%least) : (i32) -> i32
  return %twice : i32
}
// -----
llvm.func @lanes(%out: !llvm.ptr<1>, %in: !llvm.ptr, %x: f32, %v: vector<4xf32>, %c: i1) {
  %lane = nvvm.read.ptx.sreg.laneid : i32
  %mask = llvm.mlir.constant(-1 : i32) : i32
  %next = llvm.add %lane, %mask overflow<nsw, nuw> : i32
  %wide = llvm.zext nneg %next : i32 to i64
  %cell = llvm.getelementptr inbounds %out[%wide] : (!llvm.ptr<1>, i64) -> !llvm.ptr<1>, f32
  %old = llvm.load volatile %in {alignment = 4 : i64} : !llvm.ptr -> f32
  %part = llvm.extractelement %v[%lane : i32] : vector<4xf32>
  %sum = llvm.fadd %old, %part {fastmathFlags = #llvm.fastmath<fast>} : f32
  %root = llvm.intr.sqrt(%sum) : (f32) -> f32
  %other = nvvm.shfl.sync bfly %mask, %root, %lane, %mask : f32 -> f32
  %inverse = nvvm.rcp.approx.ftz.f %other : f32
  nvvm.barrier0
  %before = llvm.atomicrmw fadd %cell, %inverse syncscope("device") monotonic : !llvm.ptr<1>, f32
  llvm.cond_br %c, ^write(%before : f32), ^done
^write(%value: f32):
  llvm.store %value, %cell : f32, !llvm.ptr<1>
  llvm.br ^done
^done:
  llvm.return
}
// -----
// MLIR's own ops ask these for an effect, or a constant, which only their C++ can tell.
func.func @inside(%cells: memref<8xf32>, %i: index, %zs: tensor<4xcomplex<f32>>, %sizes: tensor<4xf32>) {
  %old = memref.generic_atomic_rmw %cells[%i] : memref<8xf32> {
  ^bb0(%now: f32):
    %negated = llvm.fneg %now : f32
    memref.atomic_yield %negated : f32
  }
  affine.for %j = 0 to 8 {
    %offset = shape.add %i, %i : index, index -> index
    %cell = affine.load %cells[symbol(%offset)] : memref<8xf32>
  }
  %mapped = linalg.map { complex.abs } ins(%zs : tensor<4xcomplex<f32>>) outs(%sizes : tensor<4xf32>)
  return
}
