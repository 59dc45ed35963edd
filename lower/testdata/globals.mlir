// Globals and constants in each spelling, on the host and in kernels.

memref.global "private" constant @table : memref<2x3xf32> = dense<[[1.5, -2.0, 3.0], [4.0, 5.0, 0x7FC00001]]>
memref.global "private" @calls : memref<i32> = dense<40>
memref.global "private" @scratch : memref<8xf32> = uninitialized
memref.global "private" @wide : memref<50001xi16> = dense<-3>
memref.global "private" constant @flags : memref<3xi1> = dense<[true, false, true]>
memref.global "private" constant @halves : memref<2xf16> = dense<"0x003C00C1">

func.func @count() -> i32 {
  %one = arith.constant 1 : i32
  %calls = memref.get_global @calls : memref<i32>
  %old = memref.load %calls[] : memref<i32>
  %new = arith.addi %old, %one : i32
  memref.store %new, %calls[] : memref<i32>
  return %new : i32
}

// Its argument may be the global itself.
func.func @reverse_into_scratch(%from: memref<8xf32>) {
  %scratch = memref.get_global @scratch : memref<8xf32>
  linalg.generic {indexing_maps = [affine_map<(i) -> (7 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%from : memref<8xf32>) outs(%scratch : memref<8xf32>) {
  ^bb0(%x: f32, %unused: f32):
    linalg.yield %x : f32
  }
  return
}

func.func @bump_last() -> i16 {
  %last = arith.constant 50000 : index
  %wide = memref.get_global @wide : memref<50001xi16>
  %old = memref.load %wide[%last] : memref<50001xi16>
  %new = arith.addi %old, %old : i16
  memref.store %new, %wide[%last] : memref<50001xi16>
  return %new : i16
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c8 = arith.constant 8 : index
  scf.for %trip = %c0 to %c2 step %c1 {
    %count = func.call @count() : () -> i32
    %bumped = func.call @bump_last() : () -> i16
    vector.print %count : i32
    vector.print %bumped : i16
  }

  %scratch = memref.get_global @scratch : memref<8xf32>
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%scratch : memref<8xf32>) {
  ^bb0(%unused: f32):
    %i = linalg.index 0 : index
    %row, %column = affine.delinearize_index %i into (3) : index, index
    %first = arith.minsi %row, %c1 : index
    %table = memref.get_global @table : memref<2x3xf32>
    %x = memref.load %table[%first, %column] : memref<2x3xf32>
    linalg.yield %x : f32
  }
  call @reverse_into_scratch(%scratch) : (memref<8xf32>) -> ()
  scf.for %i = %c0 to %c8 step %c1 {
    %x = memref.load %scratch[%i] : memref<8xf32>
    vector.print %x : f32
  }

  %flags = memref.get_global @flags : memref<3xi1>
  %halves = memref.get_global @halves : memref<2xf16>
  %flag = memref.load %flags[%c2] : memref<3xi1>
  %half = memref.load %halves[%c1] : memref<2xf16>
  %widened = arith.extf %half : f16 to f32
  vector.print %flag : i1
  vector.print %widened : f32

  %blob = arith.constant dense_resource<weights> : tensor<2x3xi32>
  %few = arith.constant sparse<[[0, 1], [1, 2]], [70, -900]> : tensor<2x3xi32>
  %sum = arith.addi %blob, %few : tensor<2x3xi32>
  scf.for %i = %c0 to %c2 step %c1 {
    scf.for %j = %c0 to %c3 step %c1 {
      %x = tensor.extract %sum[%i, %j] : tensor<2x3xi32>
      vector.print %x : i32
    }
  }
  return
}

{-#
  dialect_resources: {
    builtin: {
      weights: "0x04000000010000000200000003000000FFFFFFFF0001000006000000"
    }
  }
#-}
