// y += alpha * x on strided memrefs, which may overlap. The launcher checks whether they do, and
// if so runs a kernel that keeps the source's order, so the answer is always MLIR's.
//
//   irls emit --func axpy examples/axpy.mlir

!view = memref<?xf32, strided<[1], offset: ?>>
#each = affine_map<(i) -> (i)>

func.func @axpy(%alpha: f32, %x: !view, %y: !view) {
  linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel"]} ins(%x : !view) outs(%y : !view) {
  ^bb0(%from: f32, %to: f32):
    %0 = arith.mulf %alpha, %from : f32
    %1 = arith.addf %to, %0 : f32
    linalg.yield %1 : f32
  }
  return
}

func.func private @printMemrefF32(memref<*xf32>)

// Adds the first half of eight ones to the second, then each element to the next: a running sum.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c7 = arith.constant 7 : index
  %one = arith.constant 1.0 : f32
  %data = memref.alloc() : memref<8xf32>
  linalg.fill ins(%one : f32) outs(%data : memref<8xf32>)

  %low = memref.subview %data[%c0] [%c4] [1] : memref<8xf32> to !view
  %high = memref.subview %data[%c4] [%c4] [1] : memref<8xf32> to !view
  call @axpy(%one, %low, %high) : (f32, !view, !view) -> ()

  %each = memref.subview %data[%c0] [%c7] [1] : memref<8xf32> to !view
  %next = memref.subview %data[%c1] [%c7] [1] : memref<8xf32> to !view
  call @axpy(%one, %each, %next) : (f32, !view, !view) -> ()

  %printable = memref.cast %data : memref<8xf32> to memref<*xf32>
  call @printMemrefF32(%printable) : (memref<*xf32>) -> ()
  memref.dealloc %data : memref<8xf32>
  return
}
