func.func @f() {
  %thread_id = gpu.thread_id x
  %global_id = gpu.global_id y upper_bound 64
  %block_id = gpu.block_id z
  %block_dim = gpu.block_dim x upper_bound 64
  %grid_dim = gpu.grid_dim y
  %cluster_id = gpu.cluster_id z upper_bound 64
  %cluster_block_id = gpu.cluster_block_id x
  %cluster_dim = gpu.cluster_dim y upper_bound 64
  %cluster_dim_blocks = gpu.cluster_dim_blocks z
  %lane = gpu.lane_id upper_bound 32
  %subgroup_id = gpu.subgroup_id : index
  %num_subgroups = gpu.num_subgroups : index
  %subgroup_size = gpu.subgroup_size : index
  return
}
// -----
func.func @f() {
  %r = gpu.thread_id w // error: invalid-attribute not one of x, y, z
  return
}
// -----
func.func @f() {
  %r = gpu.global_id w // error: invalid-attribute not one of x, y, z
  return
}
// -----
func.func @f() {
  %r = gpu.block_id w // error: invalid-attribute not one of x, y, z
  return
}
// -----
func.func @f() {
  %r = gpu.block_dim w // error: invalid-attribute not one of x, y, z
  return
}
// -----
func.func @f() {
  %r = gpu.grid_dim w // error: invalid-attribute not one of x, y, z
  return
}
// -----
func.func @f() {
  %r = gpu.cluster_id w // error: invalid-attribute not one of x, y, z
  return
}
// -----
func.func @f() {
  %r = gpu.cluster_block_id w // error: invalid-attribute not one of x, y, z
  return
}
// -----
func.func @f() {
  %r = gpu.cluster_dim w // error: invalid-attribute not one of x, y, z
  return
}
// -----
func.func @f() {
  %r = gpu.cluster_dim_blocks w // error: invalid-attribute not one of x, y, z
  return
}
// -----
func.func @f() {
  %r = gpu.lane_id {upper_bound = 32 : i32} // error: invalid-attribute of type index
  return
}
// -----
func.func @f() {
  %r = gpu.subgroup_id : i32 // error: invalid-type must be index
  return
}
// -----
func.func @f() {
  %r = gpu.num_subgroups : i32 // error: invalid-type must be index
  return
}
// -----
func.func @f() {
  %r = gpu.subgroup_size : i32 // error: invalid-type must be index
  return
}
// -----
func.func @f(%n: index, %i: i32, %x: f32, %v: vector<2xf32>) {
  gpu.barrier
  gpu.printf "start\n"
  gpu.printf "%d %f\n", %n, %x : index, f32
  %bytes = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
  %sum = gpu.all_reduce add %x uniform {} : (f32) -> f32
  %any = gpu.all_reduce %i {
  ^combine(%lhs: i32, %rhs: i32):
    gpu.yield %lhs : i32
  } : (i32) -> i32
  %bits = gpu.subgroup_reduce xor %i : (i32) -> i32
  %most = gpu.subgroup_reduce maxnumf %v uniform cluster(size = 4, stride = 2) : (vector<2xf32>) -> vector<2xf32>
  %other, %valid = gpu.shuffle down %v, %i, %i : vector<2xf32>
  %next:2 = gpu.rotate %x, 1, 16 : f32
  %first = gpu.subgroup_broadcast %x, first_active_lane : f32
  %chosen = gpu.subgroup_broadcast %v, specific_lane %i : vector<2xf32>
  gpu.warp_execute_on_lane_0(%n)[32] {
  }
  %parts:2 = gpu.warp_execute_on_lane_0(%n)[32] args(%v, %x : vector<2xf32>, f32) -> (vector<2xf32>, f32) {
  ^lane0(%whole: vector<64xf32>, %same: f32):
    gpu.yield %whole, %same : vector<64xf32>, f32
  }
  return
}
// -----
func.func @f(%n: index) {
  "gpu.barrier"(%n) : (index) -> () // error: count-mismatch
  return
}
// -----
func.func @f(%p: i1, %m: memref<8xf32>) {
  gpu.printf "%p", %m : memref<8xf32> // error: invalid-type
  return
}
// -----
func.func @f() {
  %r = gpu.dynamic_shared_memory : memref<?xf32> // error: invalid-type memref of i8
  return
}
// -----
func.func @f() {
  %r = gpu.dynamic_shared_memory : memref<?xi8, 3> // error fixes: type-mismatch
  return
}
// -----
func.func @f() {
  %r = gpu.dynamic_shared_memory : memref<64xi8, #gpu.address_space<workgroup>> // error fixes: type-mismatch
  return
}
// -----
func.func @f(%x: f32) {
  %r = gpu.all_reduce %x {} : (f32) -> f32 // error: missing-attribute needs an operation
  return
}
// -----
func.func @f(%x: f32) {
  %r = gpu.all_reduce and %x {} : (f32) -> f32 // error: invalid-type combines integers
  return
}
// -----
func.func @f(%x: f32) {
  %r = gpu.all_reduce add %x {} : (f32) -> f64 // error: type-mismatch
  return
}
// -----
func.func @f(%x: f32) {
  %r = gpu.all_reduce add %x { // error: invalid-region not by both
  ^combine(%a: f32, %b: f32):
    gpu.yield %a : f32
  } : (f32) -> f32
  return
}
// -----
func.func @f(%x: f32) {
  %r = gpu.all_reduce %x {
  ^combine(%a: f32): // error: count-mismatch needs 2 arguments
    gpu.yield %a : f32
  } : (f32) -> f32
  return
}
// -----
func.func @f(%x: f32) {
  %r = gpu.all_reduce %x {
  ^combine(%a: f32, %b: f32):
    gpu.yield %a, %b : f32, f32 // error: count-mismatch has 1 result
  } : (f32) -> f32
  return
}
// -----
func.func @f(%x: f32) {
  %r = gpu.all_reduce %x { // error: invalid-region needs a gpu.yield
  ^combine(%a: f32, %b: f32):
    "my.end"() : () -> ()
  } : (f32) -> f32
  return
}
// -----
func.func @f(%i: i32) {
  %r = gpu.subgroup_reduce minimumf %i : (i32) -> i32 // error: invalid-type combines floats
  return
}
// -----
func.func @f(%v: vector<[4]xf32>) {
  %r = gpu.subgroup_reduce add %v : (vector<[4]xf32>) -> vector<[4]xf32> // error: invalid-type fixed 1-D vector
  return
}
// -----
func.func @f(%x: f32) {
  %r = gpu.subgroup_reduce add %x cluster(size = 3) : (f32) -> f32 // error: invalid-attribute power of two
  return
}
// -----
func.func @f(%x: f32) {
  %r = gpu.subgroup_reduce add %x cluster(size = 4, stride = 0) : (f32) -> f32 // error: invalid-attribute power of two
  return
}
// -----
func.func @f(%x: f32) {
  %r = gpu.subgroup_reduce add %x {cluster_stride = 2 : i32} : (f32) -> f32 // error: missing-attribute needs 'cluster_size'
  return
}
// -----
func.func @f(%n: index, %i: i32) {
  %r:2 = gpu.shuffle xor %n, %i, %i : index // error: invalid-type
  return
}
// -----
func.func @f(%x: f32) {
  %r:2 = gpu.rotate %x, 16, 16 : f32 // error: invalid-attribute from 0 to 15
  return
}
// -----
func.func @f(%x: f32) {
  %r:2 = gpu.rotate %x, 1, 12 : f32 // error: invalid-attribute power of two
  return
}
// -----
func.func @f(%x: f32) {
  %r = gpu.subgroup_broadcast %x, specific_lane : f32 // error: count-mismatch followed by the lane
  return
}
// -----
func.func @f(%i: i32, %x: f32) {
  %r = gpu.subgroup_broadcast %x, first_active_lane %i : f32 // error: count-mismatch takes no lane
  return
}
// -----
func.func @f(%n: index, %x: f32) {
  gpu.warp_execute_on_lane_0(%n)[32] args(%x : f32) { // error: count-mismatch the region has 0 arguments
  }
  return
}
// -----
func.func @f(%n: index, %x: f32) {
  gpu.warp_execute_on_lane_0(%n)[32] args(%x : f32) { // error: type-mismatch only a vector is divided
  ^lane0(%whole: vector<32xf32>):
  }
  return
}
// -----
func.func @f(%n: index) {
  %r = gpu.warp_execute_on_lane_0(%n)[32] -> f32 {
    gpu.yield // error: count-mismatch has 1 result
  }
  return
}
// -----
func.func @f(%n: index, %v: vector<64xf32>) {
  %r = gpu.warp_execute_on_lane_0(%n)[32] -> vector<4xf32> {
    gpu.yield %v : vector<64xf32> // error: shape-mismatch divides into 16 parts
  }
  return
}
// -----
func.func @f(%n: index, %v: vector<64xf32>) {
  %r = gpu.warp_execute_on_lane_0(%n)[32] -> vector<3xf32> {
    gpu.yield %v : vector<64xf32> // error: shape-mismatch no multiple of the 3
  }
  return
}
// -----
func.func @f(%n: index, %x: f32, %in: memref<32x32xf16>, %out: memref<128xvector<4xf32>>) {
  %a = gpu.subgroup_mma_load_matrix %in[%n, %n] {leadDimension = 32 : index} : memref<32x32xf16> -> !gpu.mma_matrix<16x8xf16, "AOp">
  %b = gpu.subgroup_mma_load_matrix %in[%n, %n] {leadDimension = 32 : index, transpose} : memref<32x32xf16> -> !gpu.mma_matrix<8x32xf16, "BOp">
  %c = gpu.subgroup_mma_constant_matrix %x : !gpu.mma_matrix<16x32xf32, "COp">
  %d = gpu.subgroup_mma_compute %a, %b, %c {b_transpose} : !gpu.mma_matrix<16x8xf16, "AOp">, !gpu.mma_matrix<8x32xf16, "BOp"> -> !gpu.mma_matrix<16x32xf32, "COp">
  %e = gpu.subgroup_mma_extract_thread_local %d[%n] : !gpu.mma_matrix<16x32xf32, "COp"> -> f32
  %f = gpu.subgroup_mma_insert_thread_local %e, %d[%n] : f32, !gpu.mma_matrix<16x32xf32, "COp"> -> !gpu.mma_matrix<16x32xf32, "COp">
  %g = gpu.subgroup_mma_elementwise addf %d, %f : (!gpu.mma_matrix<16x32xf32, "COp">, !gpu.mma_matrix<16x32xf32, "COp">) -> !gpu.mma_matrix<16x32xf32, "COp">
  gpu.subgroup_mma_store_matrix %g, %out[%n] {leadDimension = 8 : index} : !gpu.mma_matrix<16x32xf32, "COp">, memref<128xvector<4xf32>>
  return
}
// -----
func.func private @f(!gpu.mma_matrix<16xf16, "COp">) // error: malformed-type two constant sizes
// -----
func.func private @f(!gpu.mma_matrix<?x16xf16, "COp">) // error: malformed-type two constant sizes
// -----
func.func private @f(!gpu.mma_matrix<16x16xi8, "COp">) // error: malformed-type cannot hold i8
// -----
func.func private @f(!gpu.mma_matrix<16x16xf16, "DOp">) // error: malformed-type not "DOp"
// -----
func.func @f(%n: index, %m: memref<8xf32, strided<[2]>>) {
  %r = gpu.subgroup_mma_load_matrix %m[%n] {leadDimension = 8 : index} : memref<8xf32, strided<[2]>> -> !gpu.mma_matrix<16x32xf32, "COp"> // error: layout-mismatch has strides [2]
  return
}
// -----
func.func @f(%n: index, %m: memref<8xbf16>) {
  %r = gpu.subgroup_mma_load_matrix %m[%n] {leadDimension = 8 : index} : memref<8xbf16> -> !gpu.mma_matrix<16x32xf32, "COp"> // error: invalid-type
  return
}
// -----
func.func @f(%n: index, %m: memref<8xf32>, %a: !gpu.mma_matrix<16x8xf16, "AOp">) {
  gpu.subgroup_mma_store_matrix %a, %m[%n] {leadDimension = 8 : index} : !gpu.mma_matrix<16x8xf16, "AOp">, memref<8xf32> // error: invalid-type marked "COp"
  return
}
// -----
func.func @f(%a: !gpu.mma_matrix<16x8xf16, "AOp">, %b: !gpu.mma_matrix<8x32xf16, "BOp">, %c: !gpu.mma_matrix<16x32xf32, "COp">) {
  %r = gpu.subgroup_mma_compute %b, %a, %c : !gpu.mma_matrix<8x32xf16, "BOp">, !gpu.mma_matrix<16x8xf16, "AOp"> -> !gpu.mma_matrix<16x32xf32, "COp"> // error: invalid-type marked "AOp"
  return
}
// -----
func.func @f(%a: !gpu.mma_matrix<16x8xf16, "AOp">, %b: !gpu.mma_matrix<16x32xf16, "BOp">, %c: !gpu.mma_matrix<16x32xf32, "COp">) {
  %r = gpu.subgroup_mma_compute %a, %b, %c : !gpu.mma_matrix<16x8xf16, "AOp">, !gpu.mma_matrix<16x32xf16, "BOp"> -> !gpu.mma_matrix<16x32xf32, "COp"> // error: shape-mismatch has 8 columns
  return
}
// -----
func.func @f(%a: !gpu.mma_matrix<16x8xf16, "AOp">, %b: !gpu.mma_matrix<8x32xf16, "BOp">, %c: !gpu.mma_matrix<16x16xf32, "COp">) {
  %r = gpu.subgroup_mma_compute %a, %b, %c : !gpu.mma_matrix<16x8xf16, "AOp">, !gpu.mma_matrix<8x32xf16, "BOp"> -> !gpu.mma_matrix<16x16xf32, "COp"> // error: shape-mismatch has shape [16, 32]
  return
}
// -----
func.func @f(%x: f64) {
  %r = gpu.subgroup_mma_constant_matrix %x : !gpu.mma_matrix<8x8xf64, "COp"> // error: invalid-type not f64
  return
}
// -----
func.func @f(%n: index, %c: !gpu.mma_matrix<16x32xf32, "COp">) {
  %r = gpu.subgroup_mma_extract_thread_local %c[%n] : !gpu.mma_matrix<16x32xf32, "COp"> -> f16 // error: type-mismatch must have type f32
  return
}
// -----
func.func @f(%n: index, %h: f16, %c: !gpu.mma_matrix<16x32xf32, "COp">) {
  %r = gpu.subgroup_mma_insert_thread_local %h, %c[%n] : f16, !gpu.mma_matrix<16x32xf32, "COp"> -> !gpu.mma_matrix<16x32xf32, "COp"> // error: type-mismatch must have type f32
  return
}
// -----
func.func @f(%x: f32) {
  %r = gpu.subgroup_mma_elementwise addf %x : (f32) -> !gpu.mma_matrix<16x32xf32, "COp"> // error: invalid-type a !gpu.mma_matrix
  return
}
