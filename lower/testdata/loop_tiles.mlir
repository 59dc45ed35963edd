// Tensor ops, linalg ops and allocations inside parallel loops.

#tile = affine_map<(i)[n] -> (8, n - i)>
#each = affine_map<(i, j) -> (i, j)>
#per_row = affine_map<(i, j) -> (i)>

// Ragged tiles of a product, whose sum over k is tiled too and carried by an scf.for.
func.func @tiled_matmul(%a: tensor<?x20xf32>, %b: tensor<20x20xf32>, %c: tensor<?x20xf32>) -> tensor<?x20xf32> {
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  %c20 = arith.constant 20 : index
  %rows = tensor.dim %a, %c0 : tensor<?x20xf32>
  %product = scf.forall (%i, %j) = (0, 0) to (%rows, 20) step (8, 10) shared_outs(%out = %c) -> tensor<?x20xf32> {
    %height = affine.min #tile(%i)[%rows]
    %start = tensor.extract_slice %out[%i, %j] [%height, 10] [1, 1] : tensor<?x20xf32> to tensor<?x10xf32>
    %sum = scf.for %k = %c0 to %c20 step %c5 iter_args(%so_far = %start) -> tensor<?x10xf32> {
      %left = tensor.extract_slice %a[%i, %k] [%height, 5] [1, 1] : tensor<?x20xf32> to tensor<?x5xf32>
      %right = tensor.extract_slice %b[%k, %j] [5, 10] [1, 1] : tensor<20x20xf32> to tensor<5x10xf32>
      %next = linalg.matmul ins(%left, %right : tensor<?x5xf32>, tensor<5x10xf32>) outs(%so_far : tensor<?x10xf32>) -> tensor<?x10xf32>
      scf.yield %next : tensor<?x10xf32>
    }
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %sum into %out[%i, %j] [%height, 10] [1, 1] : tensor<?x10xf32> into tensor<?x20xf32>
    }
  }
  return %product : tensor<?x20xf32>
}

// The row sums are read many times, so they go through Shared memory. The second result reads the first's old value.
func.func @center_rows(%x: tensor<20x20xf32>) -> (tensor<20x20xf32>, tensor<20x20xf32>) {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<20x20xf32>
  %centered, %old = scf.forall (%i) = (0) to (20) step (4) shared_outs(%out = %x, %copy = %empty) -> (tensor<20x20xf32>, tensor<20x20xf32>) {
    %rows = tensor.extract_slice %out[%i, 0] [4, 20] [1, 1] : tensor<20x20xf32> to tensor<4x20xf32>
    %zeros = tensor.splat %zero : tensor<4xf32>
    %sums = linalg.reduce { arith.addf } ins(%rows : tensor<4x20xf32>) outs(%zeros : tensor<4xf32>) dimensions = [1]
    %blank = tensor.empty() : tensor<4x20xf32>
    %less = linalg.generic {indexing_maps = [#each, #per_row, #each], iterator_types = ["parallel", "parallel"]}
        ins(%rows, %sums : tensor<4x20xf32>, tensor<4xf32>) outs(%blank : tensor<4x20xf32>) {
    ^bb0(%v: f32, %sum: f32, %unused: f32):
      %d = arith.subf %v, %sum : f32
      linalg.yield %d : f32
    } -> tensor<4x20xf32>
    %inner = tensor.extract_slice %rows[0, 1] [4, 17] [1, 1] : tensor<4x20xf32> to tensor<4x17xf32>
    %padded = tensor.pad %inner low[0, 2] high[0, 1] {
    ^bb0(%r: index, %s: index):
      tensor.yield %zero : f32
    } : tensor<4x17xf32> to tensor<4x20xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %less into %out[%i, 0] [4, 20] [1, 1] : tensor<4x20xf32> into tensor<20x20xf32>
      tensor.parallel_insert_slice %padded into %copy[%i, 0] [4, 20] [1, 1] : tensor<4x20xf32> into tensor<20x20xf32>
    }
  }
  return %centered, %old : tensor<20x20xf32>, tensor<20x20xf32>
}

// Two carried rows change places, one is shifted onto itself, and a value is read after it was updated.
func.func @shuffle_rows(%x: tensor<20x20xf32>) -> tensor<20x20xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %result = scf.forall (%i) in (10) shared_outs(%out = %x) -> tensor<20x20xf32> {
    %below = affine.apply affine_map<(i) -> (i + 10)>(%i)
    %first = tensor.extract_slice %x[%i, 0] [1, 20] [1, 1] : tensor<20x20xf32> to tensor<20xf32>
    %second = tensor.extract_slice %x[%below, 0] [1, 20] [1, 1] : tensor<20x20xf32> to tensor<20xf32>
    %p, %q = scf.for %t = %c0 to %c3 step %c1 iter_args(%u = %first, %v = %second) -> (tensor<20xf32>, tensor<20xf32>) {
      %head = tensor.extract_slice %u[0] [19] [1] : tensor<20xf32> to tensor<19xf32>
      %shifted = tensor.insert_slice %head into %u[1] [19] [1] : tensor<19xf32> into tensor<20xf32>
      %picked = tensor.extract %shifted[%i] : tensor<20xf32>
      %marked = tensor.insert %picked into %v[%t] : tensor<20xf32>
      %mixed = arith.addf %marked, %v : tensor<20xf32>
      scf.yield %mixed, %shifted : tensor<20xf32>, tensor<20xf32>
    }
    %difference = arith.subf %p, %q : tensor<20xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %difference into %out[%i, 0] [1, 20] [1, 1] : tensor<20xf32> into tensor<20x20xf32>
    }
  }
  return %result : tensor<20x20xf32>
}

// A serial loop that inserts one element a trip works in place, and here in parallel.
func.func @diagonal(%x: tensor<20x20xf32>) -> tensor<20x20xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c20 = arith.constant 20 : index
  %result = scf.for %i = %c0 to %c20 step %c1 iter_args(%t = %x) -> tensor<20x20xf32> {
    %v = tensor.extract %x[%c0, %i] : tensor<20x20xf32>
    %next = tensor.insert %v into %t[%i, %i] : tensor<20x20xf32>
    scf.yield %next : tensor<20x20xf32>
  }
  return %result : tensor<20x20xf32>
}

!window = memref<5x20xf32, strided<[20, 1], offset: ?>>

// Tiles of memrefs, staged through memory that each trip allocates.
func.func @staged(%x: memref<20x20xf32>, %w: memref<20x20xf32>) {
  scf.forall (%i) = (0) to (20) step (5) {
    %rows = memref.subview %x[%i, 0] [5, 20] [1, 1] : memref<20x20xf32> to !window
    %held = memref.alloc() : memref<5x20xf32>
    memref.copy %rows, %held : !window to memref<5x20xf32>
    linalg.matmul ins(%held, %w : memref<5x20xf32>, memref<20x20xf32>) outs(%rows : !window)
    memref.dealloc %held : memref<5x20xf32>
  }
  return
}

func.func private @show(%x: tensor<20x20xf32>) {
  %zero = arith.constant 0.0 : f32
  %total = affine.for %p = 0 to 400 iter_args(%sum = %zero) -> f32 {
    %i = affine.apply affine_map<(p) -> (p floordiv 20)>(%p)
    %j = affine.apply affine_map<(p) -> (p mod 20)>(%p)
    %v = tensor.extract %x[%i, %j] : tensor<20x20xf32>
    %r = affine.apply affine_map<(p) -> (p mod 23 - 11)>(%p)
    %whole = arith.index_cast %r : index to i32
    %weight = arith.sitofp %whole : i32 to f32
    %next = math.fma %v, %weight, %sum : f32
    affine.yield %next : f32
  }
  vector.print %total : f32
  return
}

func.func private @noise(%seed: index) -> tensor<20x20xf32> {
  %x = tensor.generate {
  ^bb0(%i: index, %j: index):
    %r = affine.apply affine_map<(i, j)[s] -> ((i * 5 + j * 3 + s) mod 13 - 6)>(%i, %j)[%seed]
    %whole = arith.index_cast %r : index to i32
    %v = arith.sitofp %whole : i32 to f32
    tensor.yield %v : f32
  } : tensor<20x20xf32>
  return %x : tensor<20x20xf32>
}

func.func @main() {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %a = func.call @noise(%c1) : (index) -> tensor<20x20xf32>
  %b = func.call @noise(%c4) : (index) -> tensor<20x20xf32>
  %rows = tensor.cast %a : tensor<20x20xf32> to tensor<?x20xf32>
  %start = tensor.cast %b : tensor<20x20xf32> to tensor<?x20xf32>
  %product = func.call @tiled_matmul(%rows, %b, %start) : (tensor<?x20xf32>, tensor<20x20xf32>, tensor<?x20xf32>) -> tensor<?x20xf32>
  %square = tensor.cast %product : tensor<?x20xf32> to tensor<20x20xf32>
  func.call @show(%square) : (tensor<20x20xf32>) -> ()

  %centered, %old = func.call @center_rows(%a) : (tensor<20x20xf32>) -> (tensor<20x20xf32>, tensor<20x20xf32>)
  func.call @show(%centered) : (tensor<20x20xf32>) -> ()
  func.call @show(%old) : (tensor<20x20xf32>) -> ()
  %shuffled = func.call @shuffle_rows(%a) : (tensor<20x20xf32>) -> tensor<20x20xf32>
  func.call @show(%shuffled) : (tensor<20x20xf32>) -> ()
  %marked = func.call @diagonal(%b) : (tensor<20x20xf32>) -> tensor<20x20xf32>
  func.call @show(%marked) : (tensor<20x20xf32>) -> ()

  %x = memref.alloc() : memref<20x20xf32>
  %w = memref.alloc() : memref<20x20xf32>
  bufferization.materialize_in_destination %a in writable %x : (tensor<20x20xf32>, memref<20x20xf32>) -> ()
  bufferization.materialize_in_destination %b in writable %w : (tensor<20x20xf32>, memref<20x20xf32>) -> ()
  func.call @staged(%x, %w) : (memref<20x20xf32>, memref<20x20xf32>) -> ()
  %updated = bufferization.to_tensor %x restrict : memref<20x20xf32> to tensor<20x20xf32>
  func.call @show(%updated) : (tensor<20x20xf32>) -> ()
  return
}
