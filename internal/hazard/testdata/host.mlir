// Host code: bounds through views, sizes that do not fit, and the life of an allocation.

func.func private @external(memref<8xf32>)

func.func @through_views(%m: memref<8x8xf32>, %z: f32) {
  %rows = memref.subview %m[2, 0] [4, 8] [1, 1] : memref<8x8xf32> to memref<4x8xf32, strided<[8, 1], offset: 16>>
  affine.for %i = 0 to 5 {
    affine.store %z, %rows[%i, 0] : memref<4x8xf32, strided<[8, 1], offset: 16>> // finding: out-of-bounds "index 4 when %i is 4; dimension 0 of %rows has 4"
  }
  return
}

func.func @last_of_many_trips(%m: memref<1000000x64xf32>) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %end = arith.constant 1000000 : index
  scf.for %i = %c0 to %end step %c3 {
    %part = memref.subview %m[%i, 0] [3, 64] [1, 1] : memref<1000000x64xf32> to memref<3x64xf32, strided<[64, 1], offset: ?>> // finding: out-of-bounds "up to index 1000001 when %i is 999999"
  }
  return
}

func.func @any_size(%m: memref<?xf32>, %other: memref<?xf32>, %n: index, %z: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = memref.dim %m, %c0 : memref<?xf32>
  scf.for %i = %c0 to %size step %c1 {
    %next = arith.addi %i, %c1 : index
    memref.store %z, %m[%next] : memref<?xf32> // finding: out-of-bounds "if the size of %m is 4096, this stores index 4096"
    memref.store %z, %other[%next] : memref<?xf32>
    %inside = arith.cmpi ult, %next, %n : index
    scf.if %inside {
      memref.store %z, %m[%next] : memref<?xf32>
    }
  }
  return
}

func.func @up_to_the_caller(%m: memref<8xf32>, %flags: memref<16xi1>, %n: index, %z: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  memref.store %z, %m[%n] : memref<8xf32>
  scf.for %i = %c0 to %n step %c1 {
    memref.store %z, %m[%i] : memref<8xf32>
    %before = arith.subi %i, %c1 : index
    memref.store %z, %m[%before] : memref<8xf32> // finding: out-of-bounds "index -1 when %i is 0; %m starts at 0"
  }
  scf.for %i = %c0 to %c16 step %c1 {
    %wanted = memref.load %flags[%i] : memref<16xi1>
    scf.if %wanted {
      memref.store %z, %m[%i] : memref<8xf32>
    }
  }
  return
}

func.func @sizes(%t: tensor<4xf32>, %to: memref<6xf32>) -> f32 {
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloc(%c4) : memref<?xf32>
  call @fill(%m) : (memref<?xf32>) -> ()
  %cast = memref.cast %m : memref<?xf32> to memref<5xf32> // finding: out-of-bounds "a size of 5, but in %m it has 4"
  %wide = memref.reinterpret_cast %m to offset: [1], sizes: [2, 2], strides: [2, 1] : memref<?xf32> to memref<2x2xf32, strided<[2, 1], offset: 1>> // finding: out-of-bounds "reaches 5 elements"
  memref.copy %m, %to : memref<?xf32> to memref<6xf32> // finding: out-of-bounds "copies 4 elements"
  %bytes = memref.alloc() : memref<16xi8>
  %floats = memref.view %bytes[%c8][] : memref<16xi8> to memref<4xf32> // finding: out-of-bounds "ends after 24 bytes"
  %x = tensor.extract %t[%c4] : tensor<4xf32> // finding: out-of-bounds "index 4; %t has 4"
  return %x : f32
}

func.func private @fill(%m: memref<?xf32>) {
  %z = arith.constant 0.0 : f32
  linalg.fill ins(%z : f32) outs(%m : memref<?xf32>)
  return
}

func.func @vectors(%m: memref<4x4xf32>, %z: f32) {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %next_row = vector.load %m[%c2, %c2] : memref<4x4xf32>, vector<4xf32>
  %past = vector.load %m[%c3, %c2] : memref<4x4xf32>, vector<4xf32> // finding: out-of-bounds "up to index 17"
  %padded = vector.transfer_read %m[%c3, %c2], %z : memref<4x4xf32>, vector<2x4xf32>
  %promised = vector.transfer_read %m[%c3, %c2], %z {in_bounds = [true, false]} : memref<4x4xf32>, vector<2x4xf32> // finding: out-of-bounds "up to index 4; dimension 0"
  %two = vector.create_mask %c2 : vector<4xi1>
  vector.maskedstore %m[%c3, %c2], %two, %past : memref<4x4xf32>, vector<4xi1>, vector<4xf32>
  %three = vector.create_mask %c3 : vector<4xi1>
  vector.maskedstore %m[%c3, %c2], %three, %past : memref<4x4xf32>, vector<4xi1>, vector<4xf32> // finding: out-of-bounds "up to index 16"
  return
}

func.func @partly_written(%z: f32, %c: i1, %holder: memref<memref<8xf32>>) {
  %half = memref.alloc() : memref<512xf32>
  affine.for %i = 0 to 256 {
    affine.store %z, %half[%i] : memref<512xf32>
  }
  affine.for %i = 0 to 512 {
    %x = affine.load %half[%i] : memref<512xf32> // finding: uninitialized-read "%half[256] when %i is 256"
  }
  %large = memref.alloc() : memref<100000000xf32>
  affine.for %i = 0 to 100000000 {
    affine.store %z, %large[%i] : memref<100000000xf32>
  }
  %middle = affine.load %large[5000000] : memref<100000000xf32>
  %lent = memref.alloc() : memref<8xf32>
  call @external(%lent) : (memref<8xf32>) -> ()
  %y = affine.load %lent[3] : memref<8xf32>
  %perhaps = memref.alloc() : memref<8xf32>
  scf.if %c {
  } else {
    affine.store %z, %perhaps[3] : memref<8xf32>
  }
  %w = affine.load %perhaps[3] : memref<8xf32>
  %held = memref.alloc() : memref<8xf32>
  memref.store %held, %holder[] : memref<memref<8xf32>>
  %alias = memref.load %holder[] : memref<memref<8xf32>>
  affine.store %z, %alias[0] : memref<8xf32>
  %v = affine.load %held[0] : memref<8xf32>
  return
}

func.func private @first(%m: memref<8xf32>) -> f32 {
  %x = affine.load %m[0] : memref<8xf32>
  return %x : f32
}

func.func @freed(%a: memref<8xf32>, %b: memref<8xf32>, %c: memref<8xf32>, %d: memref<8xf32>, %own: i1) -> memref<8xf32> {
  %view = memref.subview %a[4] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 4>>
  memref.dealloc %a : memref<8xf32>
  %x = affine.load %view[0] : memref<4xf32, strided<[1], offset: 4>> // finding: use-after-free "%view"
  affine.for %i = 0 to 2 {
    memref.dealloc %b : memref<8xf32> // finding: use-after-free "frees %b when %i is 1"
  }
  scf.if %own {
    memref.dealloc %c : memref<8xf32>
  }
  %y = call @first(%c) : (memref<8xf32>) -> f32 // finding: use-after-free "if %own is true"
  memref.dealloc %c : memref<8xf32>
  %z = call @first(%c) : (memref<8xf32>) -> f32 // finding: use-after-free
  memref.dealloc %d : memref<8xf32>
  return %d : memref<8xf32> // finding: use-after-free
}

func.func @swapped_each_trip(%z: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %start = memref.alloc() : memref<8xf32>
  %end = scf.for %i = %c0 to %c4 step %c1 iter_args(%old = %start) -> memref<8xf32> {
    %new = memref.alloc() : memref<8xf32>
    memref.store %z, %old[%i] : memref<8xf32>
    memref.dealloc %old : memref<8xf32>
    scf.yield %new : memref<8xf32>
  }
  memref.dealloc %end : memref<8xf32>
  return
}

func.func @branches(%m: memref<8xf32>, %z: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  cf.br ^head(%c0 : index)
^head(%i: index):
  %more = arith.cmpi sle, %i, %c8 : index
  cf.cond_br %more, ^body, ^exit
^body:
  memref.store %z, %m[%i] : memref<8xf32> // finding: out-of-bounds "index 8"
  %next = arith.addi %i, %c1 : index
  cf.br ^head(%next : index)
^exit:
  return
}

func.func @silenced(%m: memref<8xf32>) {
  %a = affine.load %m[8] : memref<8xf32> // irls:ignore out-of-bounds
  // irls:ignore data-race, out-of-bounds: the buffer is padded
  %b = affine.load %m[9] : memref<8xf32>
  %c = affine.load %m[10] : memref<8xf32> // irls:ignore data-race // finding: out-of-bounds
  return
}

func.func @returns_its_stack() -> memref<f32> {
  %a = memref.alloca() : memref<f32>
  return %a : memref<f32> // finding: use-after-free "does not outlast"
}

func.func @outlives_a_scope(%z: f32) {
  %outer = memref.alloca() : memref<f32>
  %kept, %lost = memref.alloca_scope -> (memref<f32>, memref<f32>) {
    %inner = memref.alloca() : memref<f32>
    memref.alloca_scope.return %outer, %inner : memref<f32>, memref<f32>
  }
  memref.store %z, %kept[] : memref<f32>
  memref.store %z, %lost[] : memref<f32> // finding: use-after-free "does not outlast"
  return
}

func.func @freed_if_asked(%done: i1, %wanted: i1, %z: f32) {
  %a = memref.alloc() : memref<f32>
  scf.if %done {
    memref.dealloc %a : memref<f32>
  }
  scf.if %wanted {
    memref.store %z, %a[] : memref<f32>
  }
  memref.store %z, %a[] : memref<f32> // finding: use-after-free "if %done is true"
  return
}
