// Subgroup ops that only some lanes reach, in a block of 5 x 2 x 4 threads: a warp of 32 and one of 8.
// Each line has the results of threads 0, 1, 6, 31, 32 and 39. A thread's own value is its number.
// prints: 240 961 240 961 140 1521
// prints: 0 1 0 1 32 33
// prints: 496 880 1144 1280 284 720
// prints: 12 13 12 112 102 111
// prints: 3 4 1 -1 35 34
// prints: 5 5 5 5 37 37
// prints: 496 496 496 496 284 284
// prints: 780 780 780 780 780 780

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %c6 = arith.constant 6 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %five = arith.constant 5 : i32
  %none = arith.constant -1 : i32
  %out = memref.alloc() : memref<8x40xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c5, %sy = %c2, %sz = %c4) {
    %id = affine.apply affine_map<(x, y, z) -> (x + 5 * y + 10 * z)>(%tx, %ty, %tz)
    %own = arith.index_cast %id : index to i32
    %odd = arith.trunci %own : i32 to i1
    %by_parity, %first = scf.if %odd -> (i32, i32) {
      %square = arith.muli %own, %own : i32
      %most = gpu.subgroup_reduce maxsi %square : (i32) -> i32
      %leader = gpu.subgroup_broadcast %own, first_active_lane : i32
      scf.yield %most, %leader : i32, i32
    } else {
      %sum = gpu.subgroup_reduce add %own : (i32) -> i32
      %leader = gpu.subgroup_broadcast %own, first_active_lane : i32
      scf.yield %sum, %leader : i32, i32
    }
    memref.store %by_parity, %out[%c0, %id] : memref<8x40xi32>
    memref.store %first, %out[%c1, %id] : memref<8x40xi32>

    // A thread makes one trip more than its number modulo 4.
    %trips = affine.apply affine_map<(i) -> (i mod 4 + 1)>(%id)
    %over_trips = scf.for %trip = %c0 to %trips step %c1 iter_args(%total = %zero) -> i32 {
      %sum = gpu.subgroup_reduce add %own : (i32) -> i32
      %next = arith.addi %total, %sum : i32
      scf.yield %next : i32
    }
    memref.store %over_trips, %out[%c2, %id] : memref<8x40xi32>

    %skips = arith.cmpi eq, %tx, %c3 : index
    scf.if %skips {
    } else {
      %clustered = gpu.subgroup_reduce add %own cluster(size = 4, stride = 2) : (i32) -> i32
      memref.store %clustered, %out[%c3, %id] : memref<8x40xi32>
    }

    %narrow = arith.sitofp %own : i32 to f16
    %turned, %valid = gpu.rotate %narrow, 3, 8 : f16
    %whole = arith.fptosi %turned : f16 to i32
    %rotated = arith.select %valid, %whole, %none : i32
    memref.store %rotated, %out[%c4, %id] : memref<8x40xi32>

    %fifth = gpu.subgroup_broadcast %id, specific_lane %five : index
    %fifth_i32 = arith.index_cast %fifth : index to i32
    memref.store %fifth_i32, %out[%c5, %id] : memref<8x40xi32>

    // Each warp stays for as many rounds as its number, and one more.
    %warp = gpu.subgroup_id : index
    %last:2 = scf.while (%round = %c0) : (index) -> (index, i32) {
      %sum = gpu.subgroup_reduce add %own : (i32) -> i32
      %again = arith.cmpi ult, %round, %warp : index
      scf.condition(%again) %round, %sum : index, i32
    } do {
    ^bb0(%round: index, %unused: i32):
      %next = arith.addi %round, %c1 : index
      scf.yield %next : index
    }
    memref.store %last#1, %out[%c6, %id] : memref<8x40xi32>

    // The count is the same in all threads, though no attribute says so.
    %done:2 = scf.while (%count = %zero) : (i32) -> (i32, i32) {
      %sum = gpu.all_reduce add %own {} : (i32) -> i32
      %again = arith.cmpi slt, %count, %five : i32
      scf.condition(%again) %count, %sum : i32, i32
    } do {
    ^bb0(%count: i32, %unused: i32):
      %next = arith.addi %count, %one : i32
      scf.yield %next : i32
    }
    memref.store %done#1, %out[%c7, %id] : memref<8x40xi32>
    gpu.terminator
  }
  scf.for %line = %c0 to %c8 step %c1 {
    affine.for %i = 0 to 6 {
      %thread = affine.apply affine_map<(i) -> (i + (i + 4) floordiv 6 * 4 + (i + 3) floordiv 6 * 24 + i floordiv 5 * 6)>(%i)
      %x = memref.load %out[%line, %thread] : memref<8x40xi32>
      vector.print %x : i32
    }
  }
  memref.dealloc %out : memref<8x40xi32>
  return
}
