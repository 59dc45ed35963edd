// Serial loops that become kernels, in each of the ways that they can.

// The position depends on data, and the other two subscripts keep the trips apart.
func.func @cache_store(%cache: memref<?x?x?xf32>, %new: memref<?x?xf32>, %positions: memref<?xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %heads = memref.dim %new, %c0 : memref<?x?xf32>
  %width = memref.dim %new, %c1 : memref<?x?xf32>
  scf.for %h = %c0 to %heads step %c1 {
    %at = memref.load %positions[%h] : memref<?xindex>
    scf.for %d = %c0 to %width step %c1 {
      %x = memref.load %new[%h, %d] : memref<?x?xf32>
      memref.store %x, %cache[%h, %at, %d] : memref<?x?x?xf32>
    }
  }
  return
}

// Ragged tiles around a serial loop: a thread for each (i, j).
func.func @tiled_product(%a: memref<?x?xf32>, %c: memref<?x?xf32>, %n: index) {
  affine.for %tile = 0 to %n step 8 {
    affine.for %k = 0 to %n {
      affine.for %i = affine_map<(t) -> (t)>(%tile) to min affine_map<(t)[n] -> (t + 8, n)>(%tile)[%n] {
        %left = affine.load %a[%i, %k] : memref<?x?xf32>
        affine.for %j = 0 to %n {
          %right = affine.load %a[%k, %j] : memref<?x?xf32>
          %sum = affine.load %c[%i, %j] : memref<?x?xf32>
          %next = math.fma %left, %right, %sum : f32
          affine.store %next, %c[%i, %j] : memref<?x?xf32>
        }
      }
    }
  }
  return
}

// Each trip fills %row before it reads it, and the caller sees what the last one left.
func.func @reverse_rows(%x: memref<?x?xf32>, %row: memref<?xf32>, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      %v = affine.load %x[%i, %j] : memref<?x?xf32>
      affine.store %v, %row[%j] : memref<?xf32>
    }
    affine.for %j = 0 to %n {
      %v = affine.load %row[symbol(%n) - 1 - %j] : memref<?xf32>
      affine.store %v, %x[%i, %j] : memref<?x?xf32>
    }
  }
  return
}

// A private scalar, and counters of 32 bits.
func.func @row_sums(%x: memref<?x?xf32>, %sums: memref<?xf32>, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %zero = arith.constant 0.0 : f32
  %total = memref.alloca() : memref<f32>
  scf.for %i = %c0 to %n step %c1 : i32 {
    %row = arith.index_cast %i : i32 to index
    memref.store %zero, %total[] : memref<f32>
    scf.for %j = %i to %n step %c1 : i32 {
      %column = arith.index_cast %j : i32 to index
      %v = memref.load %x[%row, %column] : memref<?x?xf32>
      %old = memref.load %total[] : memref<f32>
      %new = arith.addf %old, %v : f32
      memref.store %new, %total[] : memref<f32>
    }
    %sum = memref.load %total[] : memref<f32>
    memref.store %sum, %sums[%row] : memref<?xf32>
  }
  return
}

// A time loop over the whole grid.
func.func @diffuse(%u: memref<40x40xf32>, %v: memref<40x40xf32>, %steps: index) {
  %half = arith.constant 0.5 : f32
  affine.for %t = 0 to %steps {
    affine.parallel (%i, %j) = (1, 1) to (39, 39) {
      %north = affine.load %u[%i - 1, %j] : memref<40x40xf32>
      %east = affine.load %u[%i, %j + 1] : memref<40x40xf32>
      %sum = arith.addf %north, %east : f32
      %mean = arith.mulf %sum, %half : f32
      affine.store %mean, %v[%i, %j] : memref<40x40xf32>
    }
    affine.for %i = 1 to 39 {
      affine.for %j = 1 to 39 {
        %south = affine.load %v[%i + 1, %j] : memref<40x40xf32>
        affine.store %south, %u[%i, %j] : memref<40x40xf32>
      }
    }
  }
  return
}

// The fill makes %held private, though vectors reach it; the copy is one more parallel nest.
func.func @smooth_rows(%x: memref<40x40xf32>, %y: memref<40x40xf32>) {
  %one = arith.constant 1.0 : f32
  %held = memref.alloc() : memref<40xf32>
  affine.for %t = 0 to 2 {
    affine.for %i = 1 to 40 {
      linalg.fill ins(%one : f32) outs(%held : memref<40xf32>)
      affine.for %j = 0 to 32 step 8 {
        %old = affine.vector_load %held[%j] : memref<40xf32>, vector<8xf32>
        %above = affine.vector_load %x[%i - 1, %j] : memref<40x40xf32>, vector<8xf32>
        %new = arith.addf %old, %above : vector<8xf32>
        affine.vector_store %new, %held[%j] : memref<40xf32>, vector<8xf32>
      }
      affine.for %j = 0 to 40 {
        %v = affine.load %held[39 - %j] : memref<40xf32>
        affine.store %v, %y[%i, %j] : memref<40x40xf32>
      }
    }
    memref.copy %y, %x : memref<40x40xf32> to memref<40x40xf32>
  }
  memref.dealloc %held : memref<40xf32>
  return
}

// A time loop in one block: elimination, whose inner loops shrink.
func.func @eliminate(%a: memref<40x40xf32>) {
  %scale = arith.constant 0.03125 : f32
  affine.for %k = 0 to 6 {
    %pivot = affine.load %a[%k, %k] : memref<40x40xf32>
    %factor = arith.mulf %pivot, %scale : f32
    affine.store %factor, %a[%k, %k] : memref<40x40xf32>
    affine.for %i = affine_map<(k) -> (k + 1)>(%k) to 40 {
      %above = affine.load %a[%k, %i] : memref<40x40xf32>
      %own = affine.load %a[%k + 1, %i] : memref<40x40xf32>
      %next = math.fma %above, %factor, %own : f32
      affine.store %next, %a[%k + 1, %i] : memref<40x40xf32>
    }
  }
  return
}

// No loop is independent: one thread, which also gives the host a scalar.
func.func @running_sum(%x: memref<?xf32>, %n: index) -> f32 {
  %zero = arith.constant 0.0 : f32
  %total = affine.for %i = 0 to %n iter_args(%sum = %zero) -> f32 {
    %v = affine.load %x[%i] : memref<?xf32>
    %next = arith.addf %sum, %v : f32
    affine.store %next, %x[%i] : memref<?xf32>
    affine.yield %next : f32
  }
  return %total : f32
}

// The order of a sum with `reassoc` is free, as is that of a maximum.
func.func @accumulate(%x: memref<?x?xf32>, %n: index) -> (f32, f32) {
  %start = arith.constant 0.25 : f32
  %total, %highest = affine.for %i = 0 to %n iter_args(%sum = %start, %max = %start) -> (f32, f32) {
    %row = affine.for %j = 0 to %n iter_args(%so_far = %sum) -> f32 {
      %v = affine.load %x[%i, %j] : memref<?x?xf32>
      %next = arith.addf %so_far, %v fastmath<reassoc> : f32
      affine.yield %next : f32
    }
    %first = affine.load %x[%i, 0] : memref<?x?xf32>
    %higher = arith.maximumf %first, %max : f32
    affine.yield %row, %higher : f32, f32
  }
  return %total, %highest : f32, f32
}

func.func private @fill(%x: memref<40x40xf32>) {
  %c13 = arith.constant 13 : index
  %eighth = arith.constant 0.125 : f32
  affine.for %i = 0 to 40 {
    affine.for %j = 0 to 40 {
      %p = affine.apply affine_map<(i, j) -> (i * 5 + j * 3 + 1)>(%i, %j)
      %r = arith.remui %p, %c13 : index
      %whole = arith.index_cast %r : index to i32
      %real = arith.sitofp %whole : i32 to f32
      %v = arith.mulf %real, %eighth : f32
      affine.store %v, %x[%i, %j] : memref<40x40xf32>
    }
  }
  return
}

// Prints a sum in which each position has its own weight, and fills the matrix again.
func.func private @show(%x: memref<40x40xf32>) {
  %zero = arith.constant 0.0 : f32
  %total = affine.for %p = 0 to 1600 iter_args(%sum = %zero) -> f32 {
    %v = affine.load %x[%p floordiv 40, %p mod 40] : memref<40x40xf32>
    %r = affine.apply affine_map<(p) -> (p mod 23 - 11)>(%p)
    %whole = arith.index_cast %r : index to i32
    %weight = arith.sitofp %whole : i32 to f32
    %next = math.fma %v, %weight, %sum : f32
    affine.yield %next : f32
  }
  vector.print %total : f32
  func.call @fill(%x) : (memref<40x40xf32>) -> ()
  return
}

func.func @main() {
  %c3 = arith.constant 3 : index
  %c37 = arith.constant 37 : index
  %n = arith.constant 37 : i32
  %a = memref.alloc() : memref<40x40xf32>
  %b = memref.alloc() : memref<40x40xf32>
  %a2 = memref.cast %a : memref<40x40xf32> to memref<?x?xf32>
  %b2 = memref.cast %b : memref<40x40xf32> to memref<?x?xf32>
  %flat = memref.collapse_shape %b [[0, 1]] : memref<40x40xf32> into memref<1600xf32>
  %b1 = memref.cast %flat : memref<1600xf32> to memref<?xf32>
  func.call @fill(%a) : (memref<40x40xf32>) -> ()
  func.call @fill(%b) : (memref<40x40xf32>) -> ()

  %positions = memref.alloc(%c3) : memref<?xindex>
  affine.for %h = 0 to 3 {
    %at = affine.apply affine_map<(h) -> (7 - 3 * h)>(%h)
    affine.store %at, %positions[%h] : memref<?xindex>
  }
  %cache = memref.reinterpret_cast %b to offset: [0], sizes: [4, 10, 40], strides: [400, 40, 1] : memref<40x40xf32> to memref<4x10x40xf32>
  %new = memref.reinterpret_cast %a to offset: [0], sizes: [3, 40], strides: [40, 1] : memref<40x40xf32> to memref<3x40xf32>
  %cache3 = memref.cast %cache : memref<4x10x40xf32> to memref<?x?x?xf32>
  %new2 = memref.cast %new : memref<3x40xf32> to memref<?x?xf32>
  func.call @cache_store(%cache3, %new2, %positions) : (memref<?x?x?xf32>, memref<?x?xf32>, memref<?xindex>) -> ()
  func.call @show(%b) : (memref<40x40xf32>) -> ()

  func.call @tiled_product(%a2, %b2, %c37) : (memref<?x?xf32>, memref<?x?xf32>, index) -> ()
  func.call @show(%b) : (memref<40x40xf32>) -> ()
  func.call @tiled_product(%b2, %b2, %c3) : (memref<?x?xf32>, memref<?x?xf32>, index) -> ()
  func.call @show(%b) : (memref<40x40xf32>) -> ()

  func.call @reverse_rows(%a2, %b1, %c37) : (memref<?x?xf32>, memref<?xf32>, index) -> ()
  func.call @show(%a) : (memref<40x40xf32>) -> ()
  func.call @show(%b) : (memref<40x40xf32>) -> ()
  func.call @reverse_rows(%b2, %b1, %c37) : (memref<?x?xf32>, memref<?xf32>, index) -> ()
  func.call @show(%b) : (memref<40x40xf32>) -> ()

  func.call @row_sums(%a2, %b1, %n) : (memref<?x?xf32>, memref<?xf32>, i32) -> ()
  func.call @show(%b) : (memref<40x40xf32>) -> ()

  func.call @diffuse(%a, %b, %c3) : (memref<40x40xf32>, memref<40x40xf32>, index) -> ()
  func.call @show(%a) : (memref<40x40xf32>) -> ()
  func.call @smooth_rows(%a, %b) : (memref<40x40xf32>, memref<40x40xf32>) -> ()
  func.call @show(%a) : (memref<40x40xf32>) -> ()
  func.call @eliminate(%a) : (memref<40x40xf32>) -> ()
  func.call @show(%a) : (memref<40x40xf32>) -> ()

  %sum, %highest = func.call @accumulate(%a2, %c37) : (memref<?x?xf32>, index) -> (f32, f32)
  vector.print %sum : f32
  vector.print %highest : f32
  %total = func.call @running_sum(%b1, %c37) : (memref<?xf32>, index) -> f32
  vector.print %total : f32
  func.call @show(%b) : (memref<40x40xf32>) -> ()
  memref.dealloc %a : memref<40x40xf32>
  memref.dealloc %b : memref<40x40xf32>
  memref.dealloc %positions : memref<?xindex>
  return
}
