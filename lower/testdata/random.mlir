// Philox4x32-10 turns an all-zero key and counter into 6627e8d5 e169c58d bc57ac4c 9b00dbd8. The first four
// numbers are the top 24 bits of those over 2^24, and the next four follow from them by Box-Muller.
func.func private @irls.rand_uniform(i64, i64, index) -> f32
func.func private @irls.rand_normal(i64, i64, index) -> f32

#id = affine_map<(i, j) -> (i, j)>

func.func @noise(%seed: i64, %offset: i64) -> (tensor<6x10xf32>, tensor<6x10xf32>) {
  %c10 = arith.constant 10 : index
  %empty = tensor.empty() : tensor<6x10xf32>
  %uniform, %normal = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]}
      outs(%empty, %empty : tensor<6x10xf32>, tensor<6x10xf32>) {
  ^bb0(%a: f32, %b: f32):
    %row = linalg.index 0 : index
    %column = linalg.index 1 : index
    %before = arith.muli %row, %c10 : index
    %at = arith.addi %before, %column : index
    %u = func.call @irls.rand_uniform(%seed, %offset, %at) : (i64, i64, index) -> f32
    %n = func.call @irls.rand_normal(%seed, %offset, %at) : (i64, i64, index) -> f32
    linalg.yield %u, %n : f32, f32
  } -> (tensor<6x10xf32>, tensor<6x10xf32>)
  return %uniform, %normal : tensor<6x10xf32>, tensor<6x10xf32>
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i64
  %uniform, %normal = call @noise(%zero, %zero) : (i64, i64) -> (tensor<6x10xf32>, tensor<6x10xf32>)
  affine.for %i = 0 to 4 {
    %v = tensor.extract %uniform[%c0, %i] : tensor<6x10xf32>
    vector.print %v : f32
  }
  affine.for %i = 0 to 4 {
    %v = tensor.extract %normal[%c0, %i] : tensor<6x10xf32>
    vector.print %v : f32
  }
// prints: 0.399046 0.88052 0.735713 0.605482
// prints: -0.688434 0.737926 -1.00379 -1.28602

  // The rest are from a separate implementation of Philox, with every word of the key and counter in use.
  %seed = arith.constant 0x299f31d0a4093822 : i64
  %offset = arith.constant 0x05a308d3243f6a88 : i64
  %far = arith.constant 0x123456789abcdef : index
  %u = call @irls.rand_uniform(%seed, %offset, %far) : (i64, i64, index) -> f32
  vector.print %u : f32
// prints: 0.394774

  %others:2 = call @noise(%seed, %offset) : (i64, i64) -> (tensor<6x10xf32>, tensor<6x10xf32>)
  affine.for %i = 0 to 6 {
    %v = tensor.extract %others#0[%i, %i] : tensor<6x10xf32>
    vector.print %v : f32
  }
// prints: 0.945426 0.000139236 0.10366 0.772498 0.187816 0.797498
  return
}
