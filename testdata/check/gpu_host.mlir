func.func @f(%n: index, %i: i32, %x: f32, %m: memref<8xf32>, %u: memref<*xf32>) {
  gpu.set_default_device %i
  gpu.host_register %u : memref<*xf32>
  gpu.host_unregister %u : memref<*xf32>
  %t0 = gpu.wait async
  %buffer, %t1 = gpu.alloc async [%t0] (%n) : memref<?xf32, 1>
  %shared = gpu.alloc host_shared ()[%n] : memref<8xf32, strided<[1], offset: ?>>
  %t2 = gpu.memset async [%t1] %buffer, %x : memref<?xf32, 1>, f32
  %t3 = gpu.memcpy async [%t1, %t2] %m, %buffer : memref<8xf32>, memref<?xf32, 1>
  gpu.wait [%t3]
  gpu.dealloc %buffer : memref<?xf32, 1>
  return
}
// -----
func.func @f(%n: index) {
  gpu.set_default_device %n // error: type-mismatch
  return
}
// -----
func.func @f(%m: memref<8xf32>) {
  gpu.host_register %m : memref<8xf32> // error: invalid-type an unranked memref
  return
}
// -----
func.func @f(%m: memref<8xf32>) {
  gpu.host_unregister %m : memref<8xf32> // error: invalid-type an unranked memref
  return
}
// -----
func.func @f() {
  gpu.wait async // error: count-mismatch needs a name
  return
}
// -----
func.func @f() {
  %r = gpu.alloc () : memref<?xf32> // error: count-mismatch
  return
}
// -----
func.func @f(%n: index) {
  %r = gpu.alloc ()[%n] : memref<8xf32> // error: count-mismatch square brackets
  return
}
// -----
func.func @f(%u: memref<*xf32>) {
  gpu.dealloc %u : memref<*xf32> // error: invalid-type a ranked memref
  return
}
// -----
func.func @f(%m: memref<8xf32>, %ints: memref<8xi32>) {
  gpu.memcpy %m, %ints : memref<8xf32>, memref<8xi32> // error: type-mismatch %ints holds i32
  return
}
// -----
func.func @f(%m: memref<8xf32>, %short: memref<4xf32>) {
  gpu.memcpy %m, %short : memref<8xf32>, memref<4xf32> // error: shape-mismatch dimension 0 has size 4
  return
}
// -----
func.func @f(%i: i32, %m: memref<8xf32>) {
  gpu.memset %m, %i : memref<8xf32>, i32 // error: type-mismatch
  return
}
// -----
func.func @f(%n: index, %t: !gpu.async.token, %m: memref<8xf32>, %sp: !gpu.sparse.spmat_handle, %dn: !gpu.sparse.dntensor_handle, %gemm: !gpu.sparse.spgemmop_handle) {
  %descr = gpu.spgemm_create_descr
  %coo = gpu.create_coo %n, %n, %n, %m, %m, %m : memref<8xf32>, memref<8xf32>, memref<8xf32>
  %aos = gpu.create_coo_aos %n, %n, %n, %m, %m : memref<8xf32>, memref<8xf32>
  %csr = gpu.create_csr %n, %n, %n, %m, %m, %m : memref<8xf32>, memref<8xf32>, memref<8xf32>
  %csc = gpu.create_csc %n, %n, %n, %m, %m, %m : memref<8xf32>, memref<8xf32>, memref<8xf32>
  %bsr = gpu.create_bsr %n, %n, %n, %n, %n, %m, %m, %m : memref<8xf32>, memref<8xf32>, memref<8xf32>
  %half:2 = gpu.create_2to4_spmat async [%t] {PRUNE_ONLY} %n, %n, %m : memref<8xf32>
  gpu.set_csr_pointers %sp, %m, %m, %m : memref<8xf32>, memref<8xf32>, memref<8xf32>
  %dense = gpu.create_dn_tensor %m, %n, %n : index, index into memref<8xf32>
  %sizes:3 = gpu.spmat_get_size %sp
  %mv = gpu.spmv_buffer_size %sp{TRANSPOSE}, %dn, %dn into f32
  gpu.spmv %sp, %dn, %dn, %m : memref<8xf32> into f32
  %mm:3 = gpu.spmm_buffer_size async %sp, %dn{CONJUGATE_TRANSPOSE}, %dn : index, index into f32
  gpu.spmm [%t] %sp, %dn, %dn, %m, %m : memref<8xf32>, memref<8xf32> into f32
  %dd = gpu.sddmm_buffer_size %dn, %dn, %sp into f32
  gpu.sddmm %dn, %dn, %sp, %m : memref<8xf32> into f32
  %work = gpu.spgemm_work_estimation_or_compute {COMPUTE} %sp, %sp, %sp, %gemm, %n, %m : f32 into memref<8xf32>
  gpu.spgemm_copy %sp{NON_TRANSPOSE}, %sp, %sp, %gemm : f32
  gpu.destroy_dn_tensor %dn
  gpu.destroy_sp_mat %sp
  gpu.spgemm_destroy_descr %gemm
  return
}
// -----
func.func @f(%n: index) {
  %descr = gpu.spgemm_create_descr [%n] // error: type-mismatch
  return
}
// -----
func.func @f(%n: index, %x: f32, %m: memref<8xf32>) {
  %coo = gpu.create_coo %x, %n, %n, %m, %m, %m : memref<8xf32>, memref<8xf32>, memref<8xf32> // error: type-mismatch
  return
}
// -----
func.func @f(%n: index, %x: f32, %m: memref<8xf32>) {
  %aos = gpu.create_coo_aos %x, %n, %n, %m, %m : memref<8xf32>, memref<8xf32> // error: type-mismatch
  return
}
// -----
func.func @f(%n: index, %x: f32, %m: memref<8xf32>) {
  %csr = gpu.create_csr %x, %n, %n, %m, %m, %m : memref<8xf32>, memref<8xf32>, memref<8xf32> // error: type-mismatch
  return
}
// -----
func.func @f(%n: index, %x: f32, %m: memref<8xf32>) {
  %csc = gpu.create_csc %x, %n, %n, %m, %m, %m : memref<8xf32>, memref<8xf32>, memref<8xf32> // error: type-mismatch
  return
}
// -----
func.func @f(%n: index, %x: f32, %m: memref<8xf32>) {
  %bsr = gpu.create_bsr %x, %n, %n, %n, %n, %m, %m, %m : memref<8xf32>, memref<8xf32>, memref<8xf32> // error: type-mismatch
  return
}
// -----
func.func @f(%n: index, %x: f32, %t: !gpu.async.token, %m: memref<8xf32>) {
  %half:2 = gpu.create_2to4_spmat async [%t] {PRUNE_ONLY} %x, %n, %m : memref<8xf32> // error: type-mismatch
  return
}
// -----
func.func @f(%x: f32, %m: memref<8xf32>) {
  gpu.set_csr_pointers %x, %m, %m, %m : memref<8xf32>, memref<8xf32>, memref<8xf32> // error: type-mismatch
  return
}
// -----
func.func @f(%n: index, %x: f32, %m: memref<8xf32>) {
  %dense = gpu.create_dn_tensor %m, %x, %n : index, index into memref<8xf32> // error: type-mismatch
  return
}
// -----
func.func @f(%x: f32) {
  %sizes:3 = gpu.spmat_get_size %x // error: type-mismatch
  return
}
// -----
func.func @f(%x: f32, %dn: !gpu.sparse.dntensor_handle) {
  %mv = gpu.spmv_buffer_size %x{TRANSPOSE}, %dn, %dn into f32 // error: type-mismatch
  return
}
// -----
func.func @f(%x: f32, %m: memref<8xf32>, %dn: !gpu.sparse.dntensor_handle) {
  gpu.spmv %x, %dn, %dn, %m : memref<8xf32> into f32 // error: type-mismatch
  return
}
// -----
func.func @f(%x: f32, %dn: !gpu.sparse.dntensor_handle) {
  %mm:3 = gpu.spmm_buffer_size async %x, %dn{CONJUGATE_TRANSPOSE}, %dn : index, index into f32 // error: type-mismatch
  return
}
// -----
func.func @f(%x: f32, %t: !gpu.async.token, %m: memref<8xf32>, %dn: !gpu.sparse.dntensor_handle) {
  gpu.spmm [%t] %x, %dn, %dn, %m, %m : memref<8xf32>, memref<8xf32> into f32 // error: type-mismatch
  return
}
// -----
func.func @f(%x: f32, %sp: !gpu.sparse.spmat_handle, %dn: !gpu.sparse.dntensor_handle) {
  %dd = gpu.sddmm_buffer_size %x, %dn, %sp into f32 // error: type-mismatch
  return
}
// -----
func.func @f(%x: f32, %m: memref<8xf32>, %sp: !gpu.sparse.spmat_handle, %dn: !gpu.sparse.dntensor_handle) {
  gpu.sddmm %x, %dn, %sp, %m : memref<8xf32> into f32 // error: type-mismatch
  return
}
// -----
func.func @f(%n: index, %x: f32, %m: memref<8xf32>, %sp: !gpu.sparse.spmat_handle, %gemm: !gpu.sparse.spgemmop_handle) {
  %work = gpu.spgemm_work_estimation_or_compute {COMPUTE} %x, %sp, %sp, %gemm, %n, %m : f32 into memref<8xf32> // error: type-mismatch
  return
}
// -----
func.func @f(%x: f32, %sp: !gpu.sparse.spmat_handle, %gemm: !gpu.sparse.spgemmop_handle) {
  gpu.spgemm_copy %x{NON_TRANSPOSE}, %sp, %sp, %gemm : f32 // error: type-mismatch
  return
}
// -----
func.func @f(%x: f32) {
  gpu.destroy_dn_tensor %x // error: type-mismatch
  return
}
// -----
func.func @f(%x: f32) {
  gpu.destroy_sp_mat %x // error: type-mismatch
  return
}
// -----
func.func @f(%x: f32) {
  gpu.spgemm_destroy_descr %x // error: type-mismatch
  return
}
