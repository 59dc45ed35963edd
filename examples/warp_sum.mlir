// A sum by warp shuffles. Each thread adds up its share of the array, five shuffles fold a warp into
// its first lane, one warp folds the block, and each block adds its sum to the total atomically.
// The order of those last additions is free, so a float total may differ between runs in its last bits.
//
//   irls emit --func warp_sum examples/warp_sum.mlir
//
// prints: 499500

// Leaves the sum of a whole warp in its first lane.
func.func private @fold_warp(%own: f32) -> f32 {
  %all_lanes = arith.constant -1 : i32
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c5 = arith.constant 5 : i32
  %c16 = arith.constant 16 : i32
  %folded = scf.for %step = %c0 to %c5 step %c1 iter_args(%sum = %own) -> f32 : i32 {
    %distance = arith.shrui %c16, %step : i32
    %other = "tir.tvm_warp_shuffle_down"(%all_lanes, %sum, %distance) : (i32, f32, i32) -> f32
    %both = arith.addf %sum, %other : f32
    scf.yield %both : f32
  }
  return %folded : f32
}

// Adds the elements of %data to %total.
func.func @warp_sum(%data: memref<?xf32>, %total: memref<f32>) {
  %zero = arith.constant 0.0 : f32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %warps = arith.constant 8 : index
  %lanes = arith.constant 32 : index
  %threads = arith.constant 256 : index
  %most_blocks = arith.constant 1024 : index
  %count = memref.dim %data, %c0 : memref<?xf32>
  %needed = arith.ceildivui %count, %threads : index
  %blocks = arith.minui %needed, %most_blocks : index
  gpu.launch blocks(%block, %by, %bz) in (%grid = %blocks, %gy = %c1, %gz = %c1)
             threads(%lane, %warp, %tz) in (%sx = %lanes, %sy = %warps, %sz = %c1)
             workgroup(%per_warp : memref<8xf32, #gpu.address_space<workgroup>>) {
    %first = affine.apply affine_map<(b, w, l) -> (b * 256 + w * 32 + l)>(%block, %warp, %lane)
    %stride = arith.muli %grid, %threads : index
    %share = scf.for %i = %first to %count step %stride iter_args(%sum = %zero) -> f32 {
      %element = memref.load %data[%i] : memref<?xf32>
      %more = arith.addf %sum, %element : f32
      scf.yield %more : f32
    }

    %of_warp = func.call @fold_warp(%share) : (f32) -> f32
    %first_lane = arith.cmpi eq, %lane, %c0 : index
    scf.if %first_lane {
      memref.store %of_warp, %per_warp[%warp] : memref<8xf32, #gpu.address_space<workgroup>>
    }
    "tir.tvm_storage_sync"() {scope = "shared"} : () -> ()

    %first_warp = arith.cmpi eq, %warp, %c0 : index
    scf.if %first_warp {
      %has_one = arith.cmpi ult, %lane, %warps : index
      %part = scf.if %has_one -> f32 {
        %stored = memref.load %per_warp[%lane] : memref<8xf32, #gpu.address_space<workgroup>>
        scf.yield %stored : f32
      } else {
        scf.yield %zero : f32
      }
      %of_block = func.call @fold_warp(%part) : (f32) -> f32
      scf.if %first_lane {
        %before = "tir.atomic_add"(%total, %of_block) : (memref<f32>, f32) -> f32
      }
    }
    gpu.terminator
  }
  return
}

func.func @main() {
  %zero = arith.constant 0.0 : f32
  %count = arith.constant 1000 : index
  %data = memref.alloc(%count) : memref<?xf32>
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%data : memref<?xf32>) {
  ^bb0(%old: f32):
    %i = linalg.index 0 : index
    %whole = arith.index_cast %i : index to i32
    %value = arith.sitofp %whole : i32 to f32
    linalg.yield %value : f32
  }
  %total = memref.alloca() : memref<f32>
  memref.store %zero, %total[] : memref<f32>
  func.call @warp_sum(%data, %total) : (memref<?xf32>, memref<f32>) -> ()
  %sum = memref.load %total[] : memref<f32>
  vector.print %sum : f32
  memref.dealloc %data : memref<?xf32>
  return
}
