// A small program for each way in which threads and blocks share a reduction.
#each = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
#column = affine_map<(i, j) -> (j)>

// Some multiple of 1/16 in [-1, 1].
func.func private @noise(%i: index, %j: index) -> f32 {
  %n = affine.apply affine_map<(i, j) -> ((i * 7 + j * 13 + (i floordiv 5) * 3 + (j floordiv 11) * 5) mod 33 - 16)>(%i, %j)
  %whole = arith.index_cast %n : index to i32
  %real = arith.sitofp %whole : i32 to f32
  %step = arith.constant 0.0625 : f32
  %value = arith.mulf %real, %step : f32
  return %value : f32
}

func.func private @matrix(%rows: index, %columns: index) -> tensor<?x?xf32> {
  %x = tensor.generate %rows, %columns {
  ^bb0(%i: index, %j: index):
    %value = func.call @noise(%i, %j) : (index, index) -> f32
    tensor.yield %value : f32
  } : tensor<?x?xf32>
  return %x : tensor<?x?xf32>
}

func.func private @show(%x: tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  scf.for %i = %c0 to %n step %c1 {
    %value = tensor.extract %x[%i] : tensor<?xf32>
    vector.print %value : f32
  }
  return
}

// Tickets, for one total.
func.func @long_sums(%x: tensor<2x40000xf32>) -> tensor<2xf32> {
  %start = arith.constant dense<[100.0, -3.0]> : tensor<2xf32>
  %sums = linalg.reduce { arith.addf } ins(%x : tensor<2x40000xf32>) outs(%start : tensor<2xf32>) dimensions = [1]
  return %sums : tensor<2xf32>
}

// Tickets, for a vector of columns.
func.func @vector_times_matrix(%v: tensor<1000xf32>, %m: tensor<1000x8xf32>) -> tensor<8xf32> {
  %start = arith.constant dense<0.5> : tensor<8xf32>
  %product = linalg.vecmat ins(%v, %m : tensor<1000xf32>, tensor<1000x8xf32>) outs(%start : tensor<8xf32>) -> tensor<8xf32>
  return %product : tensor<8xf32>
}

// Welford across blocks, with a mean that is far from zero.
func.func @long_variances(%given: tensor<2x40000xf32>) -> tensor<2xf32> {
  %zeros = arith.constant dense<0.0> : tensor<2xf32>
  %length = arith.constant dense<40000.0> : tensor<2xf32>
  %shift = arith.constant dense<8.0> : tensor<2x40000xf32>
  %x = arith.addf %given, %shift : tensor<2x40000xf32>
  %sum = linalg.reduce { arith.addf } ins(%x : tensor<2x40000xf32>) outs(%zeros : tensor<2xf32>) dimensions = [1]
  %mean = arith.divf %sum, %length : tensor<2xf32>
  %squares = linalg.generic {indexing_maps = [#each, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x, %mean : tensor<2x40000xf32>, tensor<2xf32>) outs(%zeros : tensor<2xf32>) {
  ^bb0(%a: f32, %m: f32, %total: f32):
    %d = arith.subf %a, %m : f32
    %square = arith.mulf %d, %d : f32
    %next = arith.addf %total, %square : f32
    linalg.yield %next : f32
  } -> tensor<2xf32>
  %variance = arith.divf %squares, %length : tensor<2xf32>
  return %variance : tensor<2xf32>
}

// The same for a vector of channels, from halves, by a reciprocal and a power.
func.func @channel_variances(%given: tensor<4096x8xf32>) -> tensor<8xf32> {
  %zeros = arith.constant dense<0.0> : tensor<8xf32>
  %share = arith.constant 0.000244140625 : f32
  %two = arith.constant 2.0 : f32
  %x = arith.truncf %given : tensor<4096x8xf32> to tensor<4096x8xf16>
  %wide = arith.extf %x : tensor<4096x8xf16> to tensor<4096x8xf32>
  %sum = linalg.reduce { arith.addf } ins(%wide : tensor<4096x8xf32>) outs(%zeros : tensor<8xf32>) dimensions = [0]
  %squares = linalg.generic {indexing_maps = [#each, #column, #column], iterator_types = ["reduction", "parallel"]}
      ins(%x, %sum : tensor<4096x8xf16>, tensor<8xf32>) outs(%zeros : tensor<8xf32>) {
  ^bb0(%half: f16, %s: f32, %total: f32):
    %a = arith.extf %half : f16 to f32
    %m = arith.mulf %share, %s : f32
    %d = arith.subf %a, %m : f32
    %square = math.powf %d, %two : f32
    %next = arith.addf %total, %square : f32
    linalg.yield %next : f32
  } -> tensor<8xf32>
  return %squares : tensor<8xf32>
}

// Blocks that hold a strip wait for each other, and walk on to the next with a magic zero.
func.func @tall_softmax(%x: tensor<1100x36xf32>) -> tensor<1100x36xf32> {
  %y = linalg.softmax dimension(0) ins(%x : tensor<1100x36xf32>) outs(%x : tensor<1100x36xf32>) -> tensor<1100x36xf32>
  return %y : tensor<1100x36xf32>
}

// So many blocks that the last one folds for all, and broadcasts.
func.func @centre_columns(%x: tensor<8448x32xf32>) -> tensor<8448x32xf32> {
  %zeros = arith.constant dense<0.0> : tensor<32xf32>
  %sum = linalg.reduce { arith.addf } ins(%x : tensor<8448x32xf32>) outs(%zeros : tensor<32xf32>) dimensions = [0]
  %spread = linalg.broadcast ins(%sum : tensor<32xf32>) outs(%x : tensor<8448x32xf32>) dimensions = [0]
  %y = arith.subf %x, %spread : tensor<8448x32xf32>
  return %y : tensor<8448x32xf32>
}

// The index stops following the maximum at the first NaN.
func.func @argmax_with_nans(%given: tensor<6x300xf32>) -> (tensor<6xf32>, tensor<6xf32>) {
  %lowest = arith.constant dense<0xFF800000> : tensor<6xf32>
  %none = arith.constant dense<-1> : tensor<6xi32>
  %nan = arith.constant 0x7FC00000 : f32
  %c2 = arith.constant 2 : index
  %x = linalg.map ins(%given : tensor<6x300xf32>) outs(%given : tensor<6x300xf32>) (%a: f32, %unused: f32) {
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %square = arith.muli %i, %i : index
    %here = arith.cmpi eq, %j, %square : index
    %some = arith.cmpi ne, %i, %c2 : index
    %spoiled = arith.andi %here, %some : i1
    %value = arith.select %spoiled, %nan, %a : f32
    linalg.yield %value : f32
  }
  %best, %where = linalg.generic {indexing_maps = [#each, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<6x300xf32>) outs(%lowest, %none : tensor<6xf32>, tensor<6xi32>) {
  ^bb0(%a: f32, %most: f32, %at: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %value = arith.maximumf %a, %most : f32
    %wins = arith.cmpf ogt, %a, %most : f32
    %index = arith.select %wins, %here, %at : i32
    linalg.yield %value, %index : f32, i32
  } -> (tensor<6xf32>, tensor<6xi32>)
  %real = arith.sitofp %where : tensor<6xi32> to tensor<6xf32>
  return %best, %real : tensor<6xf32>, tensor<6xf32>
}

// Totals of one byte and of one bit across blocks, and an argmin whose comparison is turned round.
func.func @small_totals(%given: tensor<1100x36xf32>) -> tensor<36xf32> {
  %scale = arith.constant dense<100.0> : tensor<1100x36xf32>
  %scaled = arith.mulf %given, %scale : tensor<1100x36xf32>
  %x = arith.fptosi %scaled : tensor<1100x36xf32> to tensor<1100x36xi8>
  %bits = arith.trunci %x : tensor<1100x36xi8> to tensor<1100x36xi1>
  %even = arith.constant dense<false> : tensor<36xi1>
  %start = arith.constant dense<7> : tensor<36xi8>
  %none = arith.constant dense<-1> : tensor<36xi64>
  %parity = linalg.reduce { arith.xori } ins(%bits : tensor<1100x36xi1>) outs(%even : tensor<36xi1>) dimensions = [0]
  %sum = linalg.reduce { arith.addi } ins(%x : tensor<1100x36xi8>) outs(%start : tensor<36xi8>) dimensions = [0]
  %where, %least = linalg.generic {indexing_maps = [#each, #column, #column], iterator_types = ["reduction", "parallel"]}
      ins(%x : tensor<1100x36xi8>) outs(%none, %start : tensor<36xi64>, tensor<36xi8>) {
  ^bb0(%a: i8, %at: i64, %best: i8):
    %i = linalg.index 0 : index
    %here = arith.index_cast %i : index to i64
    %wins = arith.cmpi sgt, %best, %a : i8
    %value = arith.minsi %best, %a : i8
    %index = arith.select %wins, %here, %at : i64
    linalg.yield %index, %value : i64, i8
  } -> (tensor<36xi64>, tensor<36xi8>)
  %either = arith.select %parity, %sum, %least : tensor<36xi1>, tensor<36xi8>
  %wide = arith.extsi %either : tensor<36xi8> to tensor<36xi64>
  %both = arith.muli %wide, %where : tensor<36xi64>
  %real = arith.sitofp %both : tensor<36xi64> to tensor<36xf32>
  return %real : tensor<36xf32>
}

// Of the blocks that share a column, only the last adds to the memref, which starts past an aligned address.
func.func @accumulate(%x: memref<1100x36xf32>, %sums: memref<36xf32, strided<[1], offset: 1>>) {
  linalg.reduce { arith.addf } ins(%x : memref<1100x36xf32>) outs(%sums : memref<36xf32, strided<[1], offset: 1>>) dimensions = [0]
  return
}

func.func @main() {
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %c8 = arith.constant 8 : index
  %c32 = arith.constant 32 : index
  %c36 = arith.constant 36 : index
  %c300 = arith.constant 300 : index
  %c1100 = arith.constant 1100 : index
  %c4096 = arith.constant 4096 : index
  %c8448 = arith.constant 8448 : index
  %c40000 = arith.constant 40000 : index

  %0 = call @matrix(%c2, %c40000) : (index, index) -> tensor<?x?xf32>
  %long = tensor.cast %0 : tensor<?x?xf32> to tensor<2x40000xf32>
  %sums = call @long_sums(%long) : (tensor<2x40000xf32>) -> tensor<2xf32>
  %variances = call @long_variances(%long) : (tensor<2x40000xf32>) -> tensor<2xf32>

  %1 = call @matrix(%c4096, %c8) : (index, index) -> tensor<?x?xf32>
  %channels = tensor.cast %1 : tensor<?x?xf32> to tensor<4096x8xf32>
  %v = tensor.extract_slice %long[1, 0] [1, 1000] [1, 1] : tensor<2x40000xf32> to tensor<1000xf32>
  %m = tensor.extract_slice %channels[0, 0] [1000, 8] [1, 1] : tensor<4096x8xf32> to tensor<1000x8xf32>
  %product = call @vector_times_matrix(%v, %m) : (tensor<1000xf32>, tensor<1000x8xf32>) -> tensor<8xf32>
  %spreads = call @channel_variances(%channels) : (tensor<4096x8xf32>) -> tensor<8xf32>

  %2 = call @matrix(%c1100, %c36) : (index, index) -> tensor<?x?xf32>
  %tall = tensor.cast %2 : tensor<?x?xf32> to tensor<1100x36xf32>
  %small = call @small_totals(%tall) : (tensor<1100x36xf32>) -> tensor<36xf32>
  %buffer = bufferization.to_buffer %tall read_only : tensor<1100x36xf32> to memref<1100x36xf32>
  %memory = memref.alloc() : memref<37xf32>
  %ten = arith.constant 10.0 : f32
  linalg.fill ins(%ten : f32) outs(%memory : memref<37xf32>)
  %part = memref.subview %memory[1] [36] [1] : memref<37xf32> to memref<36xf32, strided<[1], offset: 1>>
  affine.for %twice = 0 to 2 {
    func.call @accumulate(%buffer, %part) : (memref<1100x36xf32>, memref<36xf32, strided<[1], offset: 1>>) -> ()
  }
  %accumulated = bufferization.to_tensor %memory restrict : memref<37xf32> to tensor<37xf32>
  %softmax = call @tall_softmax(%tall) : (tensor<1100x36xf32>) -> tensor<1100x36xf32>
  %last = tensor.extract_slice %softmax[1099, 0] [1, 36] [1, 1] : tensor<1100x36xf32> to tensor<36xf32>
  %length = arith.constant dense<1100.0> : tensor<36xf32>
  %shares = arith.mulf %last, %length : tensor<36xf32>

  %3 = call @matrix(%c8448, %c32) : (index, index) -> tensor<?x?xf32>
  %taller = tensor.cast %3 : tensor<?x?xf32> to tensor<8448x32xf32>
  %centred = call @centre_columns(%taller) : (tensor<8448x32xf32>) -> tensor<8448x32xf32>
  %across = tensor.extract_slice %centred[4000, 0] [1, 32] [1, 1] : tensor<8448x32xf32> to tensor<32xf32>
  %down = tensor.extract_slice %centred[5, 17] [33, 1] [256, 1] : tensor<8448x32xf32> to tensor<33xf32>

  %4 = call @matrix(%c6, %c300) : (index, index) -> tensor<?x?xf32>
  %logits = tensor.cast %4 : tensor<?x?xf32> to tensor<6x300xf32>
  %best, %where = call @argmax_with_nans(%logits) : (tensor<6x300xf32>) -> (tensor<6xf32>, tensor<6xf32>)

  %first = tensor.concat dim(0) %sums, %variances, %product, %spreads, %small, %accumulated
      : (tensor<2xf32>, tensor<2xf32>, tensor<8xf32>, tensor<8xf32>, tensor<36xf32>, tensor<37xf32>) -> tensor<?xf32>
  %second = tensor.concat dim(0) %shares, %across, %down, %best, %where
      : (tensor<36xf32>, tensor<32xf32>, tensor<33xf32>, tensor<6xf32>, tensor<6xf32>) -> tensor<?xf32>
  call @show(%first) : (tensor<?xf32>) -> ()
  call @show(%second) : (tensor<?xf32>) -> ()
  return
}
