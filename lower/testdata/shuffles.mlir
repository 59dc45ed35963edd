// Each mode of gpu.shuffle in a block of six threads, of which four take part. A lane whose source
// is not among them gives -1. The last line is for ops that mlir-runner cannot lower, or lowers
// without regard to the sign of zero.
// prints: 10 -1 10 20
// prints: 0 0 20 20
// prints: 30 10 30 20
// prints: 20 20 -1 20
// prints: -27 -1 2 inf -inf

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %width = arith.constant 4 : i32
  %none = arith.constant -1 : i32
  %ten = arith.constant 10 : i32
  %out = memref.alloc() : memref<4x4xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c6, %sy = %c1, %sz = %c1) {
    %lane = gpu.lane_id
    %row = gpu.global_id x
    %takes_part = arith.cmpi ult, %lane, %c4 : index
    scf.if %takes_part {
      %0 = arith.index_cast %lane : index to i32
      %own = arith.muli %0, %ten : i32
      %partner, %unused = gpu.shuffle xor %own, %one, %width : i32
      %below, %has_below = gpu.shuffle up %own, %one, %width : i32
      %above, %has_above = gpu.shuffle down %own, %one, %width : i32
      %third, %always = gpu.shuffle idx %own, %two, %width : i32
      %1 = arith.select %has_below, %below, %none : i32
      %2 = arith.select %has_above, %above, %none : i32
      memref.store %partner, %out[%row, %c0] : memref<4x4xi32>
      memref.store %1, %out[%row, %c1] : memref<4x4xi32>
      memref.store %2, %out[%row, %c2] : memref<4x4xi32>
      memref.store %third, %out[%row, %c3] : memref<4x4xi32>
    }
    gpu.terminator
  }
  scf.for %i = %c0 to %c4 step %c1 {
    scf.for %j = %c0 to %c4 step %c1 {
      %0 = memref.load %out[%i, %j] : memref<4x4xi32>
      vector.print %0 : i32
    }
  }
  memref.dealloc %out : memref<4x4xi32>

  %three = arith.constant 3 : i32
  %minus_three = arith.constant -3 : i32
  %cube = math.ipowi %minus_three, %three : i32
  %inverse = math.ipowi %none, %minus_three : i32
  %low = arith.constant 1.0 : f32
  %high = arith.constant 2.0 : f32
  %large = arith.constant 9.0 : f32
  %clamped = math.clampf %large to [%low, %high] : f32
  vector.print %cube : i32
  vector.print %inverse : i32
  vector.print %clamped : f32

  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %higher = arith.maximumf %plus, %minus : f32
  %lower = arith.minimumf %minus, %plus : f32
  %up = arith.divf %low, %higher : f32
  %down = arith.divf %low, %lower : f32
  vector.print %up : f32
  vector.print %down : f32
  return
}
