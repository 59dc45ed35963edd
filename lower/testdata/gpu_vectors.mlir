// Vectors in a kernel, with and without a promise of alignment. Thread t loads 8t .. 8t + 7, scales the odd
// lanes by 10, caps all at 100, and puts in lane 2 the sum of the three elements from 8t + 1, plus its lane 7.
// It loads before it stores, so the store to its own input must not change what it has.
// prints: 0 10 13 30 4 50 6 70
// prints: 8 90 45 100 12 100 14 100
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloc() : memref<2x8xf32>
  scf.for %r = %c0 to %c2 step %c1 {
    scf.for %c = %c0 to %c8 step %c1 {
      %0 = affine.apply affine_map<(r, c) -> (8 * r + c)>(%r, %c)
      %1 = arith.index_cast %0 : index to i32
      %2 = arith.sitofp %1 : i32 to f32
      memref.store %2, %m[%r, %c] : memref<2x8xf32>
    }
  }
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%t, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) {
    %row = vector.load %m[%t, %c0] {alignment = 32 : i64} : memref<2x8xf32>, vector<8xf32>
    %0 = vector.load %m[%t, %c1] : memref<2x8xf32>, vector<3xf32>
    %zeros = arith.constant dense<0.0> : vector<3xf32>
    vector.store %zeros, %m[%t, %c1] : memref<2x8xf32>, vector<3xf32>
    %halves = arith.truncf %0 : vector<3xf32> to vector<3xf16>
    %seventh = vector.extract %row[7] : f32 from vector<8xf32>
    %start = arith.truncf %seventh : f32 to f16
    %sum = vector.reduction <add>, %halves, %start : vector<3xf16> into f16
    %wide = arith.extf %sum : f16 to f32
    %scales = arith.constant dense<[1.0, 10.0, 1.0, 10.0, 1.0, 10.0, 1.0, 10.0]> : vector<8xf32>
    %scaled = arith.mulf %row, %scales : vector<8xf32>
    %hundred = arith.constant 100.0 : f32
    %cap = vector.broadcast %hundred : f32 to vector<8xf32>
    %1 = arith.cmpf ogt, %scaled, %cap : vector<8xf32>
    %2 = arith.select %1, %cap, %scaled : vector<8xi1>, vector<8xf32>
    %result = vector.insert %wide, %2[2] : f32 into vector<8xf32>
    vector.store %result, %m[%t, %c0] {alignment = 8 : i64} : memref<2x8xf32>, vector<8xf32>
    gpu.terminator
  }
  scf.for %r = %c0 to %c2 step %c1 {
    scf.for %c = %c0 to %c8 step %c1 {
      %0 = memref.load %m[%r, %c] : memref<2x8xf32>
      vector.print %0 : f32
    }
  }
  memref.dealloc %m : memref<2x8xf32>
  return
}
