func.func @f(%t: tensor<?xf32>, %m: memref<?xf32>, %n: index, %owned: i1) {
  %new = bufferization.alloc_tensor(%n) size_hint = %n {memory_space = 1} : tensor<?xf32>
  %copy = bufferization.alloc_tensor() copy(%t) : tensor<?xf32>
  bufferization.dealloc_tensor %copy : tensor<?xf32>
  %value = bufferization.to_tensor %m restrict writable : memref<?xf32> to tensor<?xf32>
  %buffer = bufferization.to_buffer %t read_only : tensor<?xf32> to memref<?xf32, strided<[?], offset: ?>>
  %filled = bufferization.materialize_in_destination %t in %new : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  bufferization.materialize_in_destination %t in restrict writable %m : (tensor<?xf32>, memref<?xf32>) -> ()
  %twin = bufferization.clone %m : memref<?xf32> to memref<?xf32>
  %kept = bufferization.dealloc (%twin : memref<?xf32>) if (%owned) retain (%m : memref<?xf32>)
  bufferization.dealloc
  return
}
// -----
%t = bufferization.alloc_tensor() : tensor<?xf32> // error: count-mismatch
// -----
func.func @f(%t: tensor<?xf32>, %n: index) {
  %c = bufferization.alloc_tensor(%n) copy(%t) : tensor<?xf32> // error: count-mismatch takes none of its own
  return
}
// -----
func.func @f(%m: memref<4xf32>) {
  bufferization.dealloc_tensor %m : memref<4xf32> // error: invalid-type
  return
}
// -----
func.func @f(%m: memref<4xf32>) {
  %t = bufferization.to_tensor %m : memref<4xf32> to tensor<?xf32> // error: shape-mismatch the same shape on both sides
  return
}
// -----
func.func @f(%t: tensor<4xf32>) {
  %m = bufferization.to_buffer %t : tensor<4xf32> to memref<4xi32> // error fixes: type-mismatch
  return
}
// -----
func.func @f(%t: tensor<4xf32>, %m: memref<4xf32>) {
  bufferization.materialize_in_destination %t in %m : (tensor<4xf32>, memref<4xf32>) -> () // error: missing-attribute 'writable'
  return
}
// -----
func.func @f(%t: tensor<4xf32>, %m: memref<4xf32>) {
  %r = bufferization.materialize_in_destination %t in writable %m : (tensor<4xf32>, memref<4xf32>) -> tensor<4xf32> // error: count-mismatch no result
  return
}
// -----
func.func @f(%t: tensor<4xf32>) {
  bufferization.materialize_in_destination %t in %t : (tensor<4xf32>, tensor<4xf32>) -> () // error: count-mismatch must be a result
  return
}
// -----
func.func @f(%t: tensor<4xf32>) {
  %r = bufferization.materialize_in_destination %t in restrict %t : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32> // error: invalid-attribute are for buffers
  return
}
// -----
func.func @f(%t: tensor<4xf32>, %m: memref<5xf32>) {
  bufferization.materialize_in_destination %t in writable %m : (tensor<4xf32>, memref<5xf32>) -> () // error: shape-mismatch
  return
}
// -----
func.func @f(%t: tensor<4xf32>) {
  %c = bufferization.clone %t : tensor<4xf32> to memref<4xf32> // error: invalid-type
  return
}
// -----
func.func @f(%m: memref<4xf32>, %owned: i1) {
  bufferization.dealloc (%m : memref<4xf32>) if (%owned, %owned) // error: count-mismatch 1, not 2
  return
}
// -----
%t = tensor.empty() {bufferization.manual_deallocation} : tensor<4xf32> // error: invalid-attribute allocate or free
// -----
%t = tensor.empty() {bufferization.escape = [true]} : tensor<4xf32> // error: invalid-attribute the only attribute
// -----
func.func @f(%t: tensor<2xf32> {bufferization.writable = true, bufferization.access = "read", bufferization.buffer_layout = strided<[2]>}) {
  return
}
// -----
func.func private @f(tensor<2xf32> {bufferization.writable = true}) // error: invalid-attribute that has a body
// -----
func.func private @f(tensor<2xf32> {bufferization.access = "all"}) // error: invalid-attribute "read-write"
// -----
func.func private @f(tensor<2xf32> {bufferization.buffer_layout = 1}) // error: invalid-attribute must be a layout
// -----
func.func private @f(tensor<2xf32> {bufferization.readable}) // error: invalid-attribute an argument can have
