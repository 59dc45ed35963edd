// One gpu.func launched in a loop on a strided view, another with workgroup and private buffers, one
// that nothing launches, and each way to move memory. Row r of the grid starts as 10 * r + column.
// Twice, columns 1 and 3 are doubled and raised by 1; then each row is reversed and column 0 set to -1.
// prints: -1 15 2 7 0
// prints: -1 55 12 47 10
// prints: 7 7 7
// prints: 2 12
module attributes {gpu.container_module} {
  gpu.module @kernels {
    func.func @raised(%x: f32) -> f32 {
      %one = arith.constant 1.0 : f32
      %y = arith.addf %x, %one : f32
      return %y : f32
    }
    gpu.func @scale(%m: memref<?x?xf32, strided<[?, ?], offset: ?>>, %by: f32, %unused: i8) kernel {
      %row = gpu.block_id x
      %column = gpu.thread_id x
      %0 = memref.load %m[%row, %column] : memref<?x?xf32, strided<[?, ?], offset: ?>>
      %1 = arith.mulf %0, %by : f32
      %2 = func.call @raised(%1) : (f32) -> f32
      memref.store %2, %m[%row, %column] : memref<?x?xf32, strided<[?, ?], offset: ?>>
      gpu.return
    }
    gpu.func @reverse(%m: memref<2x5xf32>) workgroup(%line : memref<5xf32>) private(%own : memref<f32>) kernel
        attributes {known_block_size = array<i32: 5, 1, 1>} {
      %last = arith.constant 4 : index
      %row = gpu.block_id x
      %column = gpu.thread_id x
      %0 = memref.load %m[%row, %column] : memref<2x5xf32>
      memref.store %0, %line[%column] : memref<5xf32>
      gpu.barrier
      %mirror = arith.subi %last, %column : index
      %1 = memref.load %line[%mirror] : memref<5xf32>
      memref.store %1, %own[] : memref<f32>
      gpu.barrier
      %2 = memref.load %own[] : memref<f32>
      memref.store %2, %m[%row, %column] : memref<2x5xf32>
      gpu.return
    }
    gpu.func @spare(%from: memref<?xf16>, %to: memref<?xf16>) kernel {
      %i = gpu.global_id x
      %0 = memref.load %from[%i] : memref<?xf16>
      memref.store %0, %to[%i] : memref<?xf16>
      gpu.return
    }
  }

  func.func @main() {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c3 = arith.constant 3 : index
    %c5 = arith.constant 5 : index
    %c10 = arith.constant 10 : index
    %two = arith.constant 2.0 : f32
    %minus = arith.constant -1.0 : f32
    %seven = arith.constant 7 : i8
    %host = memref.alloc() : memref<2x5xf32>
    scf.for %r = %c0 to %c2 step %c1 {
      scf.for %c = %c0 to %c5 step %c1 {
        %0 = arith.muli %r, %c10 : index
        %1 = arith.addi %0, %c : index
        %2 = arith.index_cast %1 : index to i32
        %3 = arith.sitofp %2 : i32 to f32
        memref.store %3, %host[%r, %c] : memref<2x5xf32>
      }
    }
    %t0 = gpu.wait async
    %grid, %t1 = gpu.alloc async [%t0] () : memref<2x5xf32>
    %t2 = gpu.memcpy async [%t1] %grid, %host : memref<2x5xf32>, memref<2x5xf32>
    gpu.wait [%t2]
    %odd = memref.subview %grid[0, 1] [2, 2] [1, 2] : memref<2x5xf32> to memref<2x2xf32, strided<[5, 2], offset: 1>>
    %any = memref.cast %odd : memref<2x2xf32, strided<[5, 2], offset: 1>> to memref<?x?xf32, strided<[?, ?], offset: ?>>
    scf.for %trip = %c0 to %c2 step %c1 {
      gpu.launch_func @kernels::@scale blocks in (%c2, %c1, %c1) threads in (%c2, %c1, %c1)
          args(%any : memref<?x?xf32, strided<[?, ?], offset: ?>>, %two : f32, %seven : i8)
    }
    %n1 = arith.constant 1 : i32
    %n2 = arith.constant 2 : i32
    %n5 = arith.constant 5 : i32
    %t3 = gpu.launch_func async [%t2] @kernels::@reverse blocks in (%n2, %n1, %n1) threads in (%n5, %n1, %n1) : i32 args(%grid : memref<2x5xf32>)
    %first = memref.subview %grid[0, 0] [2, 1] [1, 1] : memref<2x5xf32> to memref<2xf32, strided<[5]>>
    %t4 = gpu.memset async [%t3] %first, %minus : memref<2xf32, strided<[5]>>, f32
    %t5 = gpu.memcpy async [%t4] %host, %grid : memref<2x5xf32>, memref<2x5xf32>
    gpu.wait [%t5]
    scf.for %r = %c0 to %c2 step %c1 {
      scf.for %c = %c0 to %c5 step %c1 {
        %0 = memref.load %host[%r, %c] : memref<2x5xf32>
        vector.print %0 : f32 punctuation <no_punctuation>
        vector.print str " "
      }
      vector.print punctuation <newline>
    }

    %bytes = gpu.alloc host_shared (%c3) : memref<?xi8>
    gpu.memset %bytes, %seven : memref<?xi8>, i8
    scf.for %i = %c0 to %c3 step %c1 {
      %0 = memref.load %bytes[%i] : memref<?xi8>
      vector.print %0 : i8
    }

    %middle = memref.subview %grid[0, 2] [2, 1] [1, 1] : memref<2x5xf32> to memref<2xf32, strided<[5], offset: 2>>
    %pair = gpu.alloc () : memref<2xf32>
    gpu.memcpy %pair, %middle : memref<2xf32>, memref<2xf32, strided<[5], offset: 2>>
    scf.for %i = %c0 to %c2 step %c1 {
      %0 = memref.load %pair[%i] : memref<2xf32>
      vector.print %0 : f32
    }
    %t6 = gpu.dealloc async [%t5] %grid : memref<2x5xf32>
    gpu.dealloc %bytes : memref<?xi8>
    gpu.dealloc %pair : memref<2xf32>
    memref.dealloc %host : memref<2x5xf32>
    return
  }
}
