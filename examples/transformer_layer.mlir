// One decoding step of a small transformer layer, in the idioms that model exporters emit: linalg on
// tensors, loops on memrefs that store to the KV cache, and attention as affine loops with an online softmax.
// irls proves those loops independent: the stores get a thread for each element, and attention a block for each head.
//
//   irls lower --func layer examples/transformer_layer.mlir
//   irls run examples/transformer_layer.mlir

// Four query heads of 32 elements share two KV heads. The cache holds 12 positions.
!token = tensor<1x128xf32>
!cache = tensor<2x12x32xf32>
!cache_buffer = memref<2x12x32xf32>

#each = affine_map<(i, j) -> (i, j)>
#per_row = affine_map<(i, j) -> (i)>
#per_column = affine_map<(i, j) -> (j)>

func.func private @rms_norm(%x: !token, %gain: tensor<128xf32>) -> !token {
  %width = arith.constant 128.0 : f32
  %epsilon = arith.constant 1.0e-6 : f32
  %zeros = arith.constant dense<0.0> : tensor<1xf32>
  %squares = arith.mulf %x, %x : !token
  %sum = linalg.reduce { arith.addf } ins(%squares : !token) outs(%zeros : tensor<1xf32>) dimensions = [1]
  %empty = tensor.empty() : !token
  %normed = linalg.generic {indexing_maps = [#each, #per_row, #per_column, #each], iterator_types = ["parallel", "parallel"]}
      ins(%x, %sum, %gain : !token, tensor<1xf32>, tensor<128xf32>) outs(%empty : !token) {
  ^bb0(%value: f32, %total: f32, %factor: f32, %unused: f32):
    %0 = arith.divf %total, %width : f32
    %1 = arith.addf %0, %epsilon : f32
    %2 = math.rsqrt %1 : f32
    %3 = arith.mulf %value, %2 : f32
    %4 = arith.mulf %3, %factor : f32
    linalg.yield %4 : f32
  } -> !token
  return %normed : !token
}

func.func @layer(%x: !token, %position: tensor<1xi64>, %keys: !cache, %values: !cache, %gain: tensor<128xf32>,
                 %wq: tensor<128x128xf32>, %wk: tensor<128x64xf32>, %wv: tensor<128x64xf32>, %wo: tensor<128x128xf32>,
                 %w_gate: tensor<128x64xf32>, %w_up: tensor<128x64xf32>, %w_down: tensor<64x128xf32>) -> (!token, !cache, !cache) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c32 = arith.constant 32 : index
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %lowest = arith.constant -1.0e30 : f32
  %scale = arith.constant 0.176776695 : f32
  %no_products = arith.constant dense<0.0> : vector<16xf32>
  %wide = arith.constant dense<0.0> : !token
  %narrow = arith.constant dense<0.0> : tensor<1x64xf32>

  %normed = func.call @rms_norm(%x, %gain) : (!token, tensor<128xf32>) -> !token
  %q = linalg.matmul ins(%normed, %wq : !token, tensor<128x128xf32>) outs(%wide : !token) -> !token
  %k = linalg.matmul ins(%normed, %wk : !token, tensor<128x64xf32>) outs(%narrow : tensor<1x64xf32>) -> tensor<1x64xf32>
  %v = linalg.matmul ins(%normed, %wv : !token, tensor<128x64xf32>) outs(%narrow : tensor<1x64xf32>) -> tensor<1x64xf32>
  %q_heads = tensor.expand_shape %q [[0], [1, 2]] output_shape [1, 4, 32] : !token into tensor<1x4x32xf32>
  %k_heads = tensor.expand_shape %k [[0], [1, 2]] output_shape [1, 2, 32] : tensor<1x64xf32> into tensor<1x2x32xf32>
  %v_heads = tensor.expand_shape %v [[0], [1, 2]] output_shape [1, 2, 32] : tensor<1x64xf32> into tensor<1x2x32xf32>

  // A position that is not yet in the cache is masked out.
  %mask = tensor.generate {
  ^bb0(%t: index):
    %now = tensor.extract %position[%c0] : tensor<1xi64>
    %then = arith.index_cast %t : index to i64
    %visible = arith.cmpi sle, %then, %now : i64
    %bias = arith.select %visible, %zero, %lowest : f32
    tensor.yield %bias : f32
  } : tensor<12xf32>

  %key_cache = bufferization.to_buffer %keys : !cache to !cache_buffer
  %value_cache = bufferization.to_buffer %values : !cache to !cache_buffer
  %positions = bufferization.to_buffer %position : tensor<1xi64> to memref<1xi64>
  %new_keys = bufferization.to_buffer %k_heads : tensor<1x2x32xf32> to memref<1x2x32xf32>
  %new_values = bufferization.to_buffer %v_heads : tensor<1x2x32xf32> to memref<1x2x32xf32>
  scf.for %group = %c0 to %c2 step %c1 {
    scf.for %d = %c0 to %c32 step %c1 {
      %0 = memref.load %positions[%c0] : memref<1xi64>
      %slot = arith.index_cast %0 : i64 to index
      %key = memref.load %new_keys[%c0, %group, %d] : memref<1x2x32xf32>
      %value = memref.load %new_values[%c0, %group, %d] : memref<1x2x32xf32>
      memref.store %key, %key_cache[%group, %slot, %d] : !cache_buffer
      memref.store %value, %value_cache[%group, %slot, %d] : !cache_buffer
    }
  }

  // All heads use the one buffer %weighted, but each clears it first.
  %queries = bufferization.to_buffer %q_heads : tensor<1x4x32xf32> to memref<1x4x32xf32>
  %biases = bufferization.to_buffer %mask : tensor<12xf32> to memref<12xf32>
  %attended = memref.alloc() : memref<1x4x32xf32>
  %weighted = memref.alloc() : memref<32xf32>
  affine.for %head = 0 to 4 {
    %group = arith.divsi %head, %c2 : index
    affine.for %d = 0 to 32 {
      memref.store %zero, %weighted[%d] : memref<32xf32>
    }
    %highest, %total = affine.for %t = 0 to 12 iter_args(%old_max = %lowest, %old_sum = %zero) -> (f32, f32) {
      %products = affine.for %d = 0 to 32 step 16 iter_args(%partial = %no_products) -> vector<16xf32> {
        %query = vector.load %queries[%c0, %head, %d] : memref<1x4x32xf32>, vector<16xf32>
        %key = vector.load %key_cache[%group, %t, %d] : !cache_buffer, vector<16xf32>
        %0 = vector.fma %query, %key, %partial : vector<16xf32>
        affine.yield %0 : vector<16xf32>
      }
      %dot = vector.reduction <add>, %products : vector<16xf32> into f32
      %bias = memref.load %biases[%t] : memref<12xf32>
      %score = math.fma %dot, %scale, %bias : f32
      %max = arith.maximumf %score, %old_max : f32
      %1 = arith.subf %old_max, %max : f32
      %fade = math.exp %1 : f32
      %2 = arith.subf %score, %max : f32
      %weight = math.exp %2 : f32
      %sum = math.fma %old_sum, %fade, %weight : f32
      affine.for %d = 0 to 32 {
        %3 = memref.load %weighted[%d] : memref<32xf32>
        %4 = arith.mulf %3, %fade : f32
        %5 = memref.load %value_cache[%group, %t, %d] : !cache_buffer
        %6 = math.fma %5, %weight, %4 : f32
        memref.store %6, %weighted[%d] : memref<32xf32>
      }
      affine.yield %max, %sum : f32, f32
    }
    affine.for %d = 0 to 32 {
      %0 = memref.load %weighted[%d] : memref<32xf32>
      %1 = arith.divf %0, %total : f32
      memref.store %1, %attended[%c0, %head, %d] : memref<1x4x32xf32>
    }
  }
  %heads = bufferization.to_tensor %attended restrict : memref<1x4x32xf32> to tensor<1x4x32xf32>
  %joined = tensor.collapse_shape %heads [[0], [1, 2]] : tensor<1x4x32xf32> into !token
  %projected = linalg.matmul ins(%joined, %wo : !token, tensor<128x128xf32>) outs(%wide : !token) -> !token
  %mixed = arith.addf %x, %projected : !token

  // A gated MLP.
  %renormed = func.call @rms_norm(%mixed, %gain) : (!token, tensor<128xf32>) -> !token
  %gate = linalg.matmul ins(%renormed, %w_gate : !token, tensor<128x64xf32>) outs(%narrow : tensor<1x64xf32>) -> tensor<1x64xf32>
  %up = linalg.matmul ins(%renormed, %w_up : !token, tensor<128x64xf32>) outs(%narrow : tensor<1x64xf32>) -> tensor<1x64xf32>
  %empty = tensor.empty() : tensor<1x64xf32>
  %hidden = linalg.generic {indexing_maps = [#each, #each, #each], iterator_types = ["parallel", "parallel"]}
      ins(%gate, %up : tensor<1x64xf32>, tensor<1x64xf32>) outs(%empty : tensor<1x64xf32>) {
  ^bb0(%g: f32, %u: f32, %unused: f32):
    %0 = arith.negf %g : f32
    %1 = math.exp %0 : f32
    %2 = arith.addf %1, %one : f32
    %3 = arith.divf %g, %2 : f32
    %4 = arith.mulf %3, %u : f32
    linalg.yield %4 : f32
  } -> tensor<1x64xf32>
  %down = linalg.matmul ins(%hidden, %w_down : tensor<1x64xf32>, tensor<64x128xf32>) outs(%wide : !token) -> !token
  %y = arith.addf %mixed, %down : !token

  %next_keys = bufferization.to_tensor %key_cache restrict : !cache_buffer to !cache
  %next_values = bufferization.to_tensor %value_cache restrict : !cache_buffer to !cache
  memref.dealloc %weighted : memref<32xf32>
  return %y, %next_keys, %next_values : !token, !cache, !cache
}

// Multiples of 1/64 between -1/8 and 1/8.
func.func private @noise(%seed: index) -> tensor<128x128xf32> {
  %unit = arith.constant 0.015625 : f32
  %weights = tensor.generate {
  ^bb0(%i: index, %j: index):
    %0 = affine.apply affine_map<(i, j)[seed] -> ((i * 131 + j * 37 + seed) mod 257 mod 17 - 8)>(%i, %j)[%seed]
    %1 = arith.index_cast %0 : index to i32
    %2 = arith.sitofp %1 : i32 to f32
    %3 = arith.mulf %2, %unit : f32
    tensor.yield %3 : f32
  } : tensor<128x128xf32>
  return %weights : tensor<128x128xf32>
}

// Decodes three tokens, each from the one before, and prints some of each.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c17 = arith.constant 17 : index
  %c128 = arith.constant 128 : index
  %gain = arith.constant dense<1.25> : tensor<128xf32>
  %a = func.call @noise(%c1) : (index) -> tensor<128x128xf32>
  %b = func.call @noise(%c128) : (index) -> tensor<128x128xf32>
  %a_left = tensor.extract_slice %a[0, 0] [128, 64] [1, 1] : tensor<128x128xf32> to tensor<128x64xf32>
  %b_right = tensor.extract_slice %b[0, 64] [128, 64] [1, 1] : tensor<128x128xf32> to tensor<128x64xf32>
  %b_top = tensor.extract_slice %b[0, 0] [64, 128] [1, 1] : tensor<128x128xf32> to tensor<64x128xf32>
  %first = tensor.extract_slice %a[5, 0] [1, 128] [1, 1] : tensor<128x128xf32> to !token
  %no_keys = tensor.generate {
  ^bb0(%group: index, %t: index, %d: index):
    %0 = tensor.extract %a[%t, %d] : tensor<128x128xf32>
    tensor.yield %0 : f32
  } : !cache
  %no_values = arith.negf %no_keys : !cache
  %last:3 = scf.for %t = %c0 to %c3 step %c1 iter_args(%x = %first, %keys = %no_keys, %values = %no_values) -> (!token, !cache, !cache) {
    %now = arith.index_cast %t : index to i64
    %position = tensor.splat %now : tensor<1xi64>
    %next:3 = func.call @layer(%x, %position, %keys, %values, %gain, %b, %a_left, %b_right, %a, %b_right, %a_left, %b_top)
        : (!token, tensor<1xi64>, !cache, !cache, tensor<128xf32>, tensor<128x128xf32>, tensor<128x64xf32>, tensor<128x64xf32>,
           tensor<128x128xf32>, tensor<128x64xf32>, tensor<128x64xf32>, tensor<64x128xf32>) -> (!token, !cache, !cache)
    scf.for %i = %c0 to %c128 step %c17 {
      %y = tensor.extract %next#0[%c0, %i] : !token
      vector.print %y : f32
    }
    scf.yield %next#0, %next#1, %next#2 : !token, !cache, !cache
  }
  return
}
