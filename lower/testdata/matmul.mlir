// Matmuls on the tensor cores and without them, with their epilogues. Every number is a small integer, so all sums are exact.
#identity = affine_map<(i, j) -> (i, j)>

// Asynchronous copies, ragged on every side, with a bias, a ReLU and two results.
func.func private @linear(%x: tensor<72x136xf16>, %weight: tensor<80x136xf16>, %bias: tensor<80xf32>) -> (tensor<72x80xf32>, tensor<72x80xf16>) {
  %zero = arith.constant 0.0 : f32
  %columns = tensor.empty() : tensor<136x80xf16>
  %turned = linalg.transpose ins(%weight : tensor<80x136xf16>) outs(%columns : tensor<136x80xf16>) permutation = [1, 0]
  %wide = tensor.empty() : tensor<72x80xf32>
  %biases = linalg.broadcast ins(%bias : tensor<80xf32>) outs(%wide : tensor<72x80xf32>) dimensions = [0]
  %product = linalg.matmul ins(%x, %turned : tensor<72x136xf16>, tensor<136x80xf16>) outs(%biases : tensor<72x80xf32>) -> tensor<72x80xf32>
  %narrow = tensor.empty() : tensor<72x80xf16>
  %relu = linalg.generic {indexing_maps = [#identity, #identity], iterator_types = ["parallel", "parallel"]}
      ins(%product : tensor<72x80xf32>) outs(%narrow : tensor<72x80xf16>) {
  ^bb0(%in: f32, %out: f16):
    %positive = arith.maximumf %in, %zero : f32
    %rounded = arith.truncf %positive : f32 to f16
    linalg.yield %rounded : f16
  } -> tensor<72x80xf16>
  return %product, %relu : tensor<72x80xf32>, tensor<72x80xf16>
}

func.func private @show(%t: tensor<72x80xf32>) {
  %zeros = arith.constant dense<0.0> : tensor<80xf32>
  %sums = linalg.generic {indexing_maps = [#identity, affine_map<(i, j) -> (j)>], iterator_types = ["reduction", "parallel"]}
      ins(%t : tensor<72x80xf32>) outs(%zeros : tensor<80xf32>) {
  ^bb0(%in: f32, %sum: f32):
    %i = linalg.index 0 : index
    %whole = arith.index_cast %i : index to i32
    %weight = arith.sitofp %whole : i32 to f32
    %term = arith.mulf %in, %weight : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<80xf32>
  %any = tensor.cast %sums : tensor<80xf32> to tensor<*xf32>
  call @printMemrefF32(%any) : (tensor<*xf32>) -> ()
  return
}

func.func private @printMemrefF32(tensor<*xf32>)

func.func @main() {
  %bytes = tensor.generate {
  ^bb0(%i: index, %j: index):
    %hash = affine.apply affine_map<(i, j) -> ((i * 37 + j * 101) mod 211 mod 5 - 2)>(%i, %j)
    %byte = arith.index_cast %hash : index to i8
    tensor.yield %byte : i8
  } : tensor<160x144xi8>
  %halves = arith.sitofp %bytes : tensor<160x144xi8> to tensor<160x144xf16>
  %floats = arith.sitofp %bytes : tensor<160x144xi8> to tensor<160x144xf32>

  %x = tensor.extract_slice %halves[0, 0] [72, 136] [1, 1] : tensor<160x144xf16> to tensor<72x136xf16>
  %weight = tensor.extract_slice %halves[75, 3] [80, 136] [1, 1] : tensor<160x144xf16> to tensor<80x136xf16>
  %bias = tensor.extract_slice %floats[7, 0] [1, 80] [1, 1] : tensor<160x144xf32> to tensor<80xf32>
  %product, %relu = call @linear(%x, %weight, %bias) : (tensor<72x136xf16>, tensor<80x136xf16>, tensor<80xf32>) -> (tensor<72x80xf32>, tensor<72x80xf16>)
  %widened = arith.extf %relu : tensor<72x80xf16> to tensor<72x80xf32>
  call @show(%product) : (tensor<72x80xf32>) -> ()
  call @show(%widened) : (tensor<72x80xf32>) -> ()

  // Bytes, transposed on their way through registers.
  %left = tensor.extract_slice %bytes[0, 0] [72, 144] [1, 1] : tensor<160x144xi8> to tensor<72x144xi8>
  %right = tensor.extract_slice %bytes[9, 16] [144, 80] [1, 1] : tensor<160x144xi8> to tensor<144x80xi8>
  %ones = arith.constant dense<1> : tensor<72x80xi32>
  %counts = linalg.matmul ins(%left, %right : tensor<72x144xi8>, tensor<144x80xi8>) outs(%ones : tensor<72x80xi32>) -> tensor<72x80xi32>
  %counted = arith.sitofp %counts : tensor<72x80xi32> to tensor<72x80xf32>
  call @show(%counted) : (tensor<72x80xf32>) -> ()

  // A generic without tensor cores, on rows that are not aligned.
  %a = tensor.extract_slice %floats[1, 1] [19, 72] [1, 1] : tensor<160x144xf32> to tensor<19x72xf32>
  %b = tensor.extract_slice %floats[30, 2] [80, 19] [1, 2] : tensor<160x144xf32> to tensor<80x19xf32>
  %more = linalg.generic {
      indexing_maps = [affine_map<(k, n, m) -> (n, k)>, affine_map<(k, n, m) -> (k, m)>, affine_map<(k, n, m) -> (m, n)>],
      iterator_types = ["reduction", "parallel", "parallel"]}
      ins(%b, %a : tensor<80x19xf32>, tensor<19x72xf32>) outs(%counted : tensor<72x80xf32>) {
  ^bb0(%p: f32, %q: f32, %sum: f32):
    %term = arith.mulf %q, %p : f32
    %next = arith.addf %term, %sum : f32
    linalg.yield %next : f32
  } -> tensor<72x80xf32>
  call @show(%more) : (tensor<72x80xf32>) -> ()

  // A long K, which several blocks share.
  %long = tensor.generate {
  ^bb0(%i: index, %k: index):
    %hash = affine.apply affine_map<(i, k) -> ((i * 53 + k * 29) mod 1009 mod 3 - 1)>(%i, %k)
    %byte = arith.index_cast %hash : index to i8
    tensor.yield %byte : i8
  } : tensor<16x2064xi8>
  %start = arith.constant dense<0> : tensor<16x16xi32>
  %gram = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%long, %long : tensor<16x2064xi8>, tensor<16x2064xi8>) outs(%start : tensor<16x16xi32>) -> tensor<16x16xi32>
  %reals = arith.sitofp %gram : tensor<16x16xi32> to tensor<16x16xf32>
  %any = tensor.cast %reals : tensor<16x16xf32> to tensor<*xf32>
  call @printMemrefF32(%any) : (tensor<*xf32>) -> ()
  return
}
