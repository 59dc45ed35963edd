// Memrefs that are disjoint, identical, shifted, misaligned, reversed, and that overlap themselves.
!line = memref<?xf32, strided<[?], offset: ?>>
!square = memref<6x6xf32>
#each = affine_map<(i) -> (i)>

func.func @update(%x: !line, %y: !line) {
  linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel"]} ins(%x : !line) outs(%y : !line) {
  ^bb0(%from: f32, %to: f32):
    %half = arith.constant 0.5 : f32
    %0 = arith.mulf %from, %half : f32
    %1 = arith.subf %to, %0 : f32
    linalg.yield %1 : f32
  }
  return
}

func.func @flip(%x: !square, %y: !square) {
  linalg.transpose ins(%x : !square) outs(%y : !square) permutation = [1, 0]
  return
}

func.func @sum_rows(%x: !square, %y: memref<6xf32, strided<[6]>>) {
  linalg.reduce { arith.addf } ins(%x : !square) outs(%y : memref<6xf32, strided<[6]>>) dimensions = [1]
  return
}

func.func private @printMemrefF32(memref<*xf32>)

func.func @count_up(%n: index) -> memref<?xf32> {
  %data = memref.alloc(%n) : memref<?xf32>
  linalg.generic {indexing_maps = [#each], iterator_types = ["parallel"]} outs(%data : memref<?xf32>) {
  ^bb0(%unused: f32):
    %0 = linalg.index 0 : index
    %1 = arith.index_cast %0 : index to i32
    %2 = arith.sitofp %1 : i32 to f32
    linalg.yield %2 : f32
  }
  return %data : memref<?xf32>
}

func.func private @try(%from: index, %from_step: index, %to: index, %to_step: index, %n: index) {
  %size = arith.constant 80 : index
  %data = call @count_up(%size) : (index) -> memref<?xf32>
  %x = memref.reinterpret_cast %data to offset: [%from], sizes: [%n], strides: [%from_step] : memref<?xf32> to !line
  %y = memref.reinterpret_cast %data to offset: [%to], sizes: [%n], strides: [%to_step] : memref<?xf32> to !line
  call @update(%x, %y) : (!line, !line) -> ()
  %printable = memref.cast %data : memref<?xf32> to memref<*xf32>
  call @printMemrefF32(%printable) : (memref<*xf32>) -> ()
  memref.dealloc %data : memref<?xf32>
  return
}

func.func @main() {
  %back = arith.constant -1 : index
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c33 = arith.constant 33 : index
  %c36 = arith.constant 36 : index
  call @try(%c0, %c1, %c36, %c1, %c33) : (index, index, index, index, index) -> ()
  call @try(%c1, %c1, %c36, %c1, %c33) : (index, index, index, index, index) -> ()
  call @try(%c36, %c1, %c36, %c1, %c33) : (index, index, index, index, index) -> ()
  call @try(%c0, %c1, %c1, %c1, %c33) : (index, index, index, index, index) -> ()
  call @try(%c0, %c1, %c0, %c2, %c33) : (index, index, index, index, index) -> ()
  call @try(%c36, %back, %c0, %c1, %c33) : (index, index, index, index, index) -> ()
  call @try(%c0, %c1, %c36, %c0, %c33) : (index, index, index, index, index) -> ()
  call @try(%c0, %c1, %c0, %c1, %c0) : (index, index, index, index, index) -> ()

  %data = call @count_up(%c36) : (index) -> memref<?xf32>
  %flat = memref.cast %data : memref<?xf32> to memref<36xf32>
  %square = memref.expand_shape %flat [[0, 1]] output_shape [6, 6] : memref<36xf32> into !square
  %copy = memref.alloca() : !square
  call @flip(%square, %copy) : (!square, !square) -> ()
  call @flip(%square, %square) : (!square, !square) -> ()
  %column = memref.subview %square[0, 0] [6, 1] [1, 1] : !square to memref<6xf32, strided<[6]>>
  call @sum_rows(%copy, %column) : (!square, memref<6xf32, strided<[6]>>) -> ()
  call @sum_rows(%square, %column) : (!square, memref<6xf32, strided<[6]>>) -> ()
  %turned = memref.transpose %square (i, j) -> (j, i) : !square to memref<6x6xf32, strided<[1, 6]>>
  memref.copy %turned, %copy : memref<6x6xf32, strided<[1, 6]>> to !square
  %joined = memref.collapse_shape %copy [[0, 1]] : !square into memref<36xf32>
  %printable = memref.cast %joined : memref<36xf32> to memref<*xf32>
  call @printMemrefF32(%printable) : (memref<*xf32>) -> ()
  memref.dealloc %data : memref<?xf32>
  return
}
