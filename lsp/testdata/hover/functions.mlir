#each = affine_map<(i, j) -> (i, j)>
#column = affine_map<(i, j) -> (j)>
!t = tensor<1000x256xf32>

// Adds a bias to each row.
func.func @bias(%x: !t, %b: tensor<256xf32>) -> !t { //@hover("func.func", "1 kernel:", "kernel bias_y  pointwise  @8", "grid(250) block(128)  reads 1001 KiB  writes 1000 KiB")
  %empty = tensor.empty() : !t
  %y = linalg.generic {indexing_maps = [#each, #column, #each], iterator_types = ["parallel", "parallel"]}
      ins(%x, %b : !t, tensor<256xf32>) outs(%empty : !t) {
  ^bb0(%p: f32, %q: f32, %out: f32):
    %sum = arith.addf %p, %q : f32
    linalg.yield %sum : f32
  } -> !t
  return %y : !t
}

func.func @caller(%x: !t, %b: tensor<256xf32>) -> !t { //@hover("@caller", "kernel bias_y")
  %y = call @bias(%x, %b) : (!t, tensor<256xf32>) -> !t //@hover("@bias", "func.func @bias : (tensor", "Adds a bias to each row.", "1 kernel")
  return %y : !t
}

func.func @slice(%x: !t) -> tensor<2x256xf32> { //@hover("@slice", "reads 2 KiB  writes 2 KiB")
  %rows = tensor.extract_slice %x[5, 0] [2, 256] [1, 1] : !t to tensor<2x256xf32>
  %y = math.exp %rows : tensor<2x256xf32>
  return %y : tensor<2x256xf32>
}

func.func @rows(%x: tensor<?x4096xf32>) -> tensor<?x4096xf32> { //@hover("@rows", "grid(x_size0) block(128)  shared 32 B  reads x_size0 * 16384 B")
  %y = linalg.softmax dimension(1) ins(%x : tensor<?x4096xf32>) outs(%x : tensor<?x4096xf32>) -> tensor<?x4096xf32>
  return %y : tensor<?x4096xf32>
}

memref.global @table : memref<4xi32> = dense<0> //@hover("@table", "memref.global @table : memref<4xi32>")
func.func @host() { //@hover("@host", "It launches no kernel.")
  return
}

// -----

func.func @broken(%x: tensor<512xf32>) -> tensor<512xf32> { //@hover("@broken", "cannot be exported as it is. Line 42: %z is not defined", "kernel broken_y", "reads 2 KiB  writes 2 KiB")
  %y = math.exp %x : tensor<512xf32>
  return %z : tensor<512xf32> //@diag("%z", "undefined-value")
}

// -----

module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @copy(%from: memref<4096xf32>, %to: memref<64xf32>) kernel {
      %i = gpu.thread_id x
      %v = memref.load %from[%i] : memref<4096xf32>
      memref.store %v, %to[%i] : memref<64xf32>
      gpu.return
    }
  }
  func.func @launcher(%from: memref<4096xf32>, %to: memref<64xf32>) { //@hover("@launcher", "reads 512 B  writes 256 B")
    %one = arith.constant 1 : index
    %two = arith.constant 2 : index
    %n = arith.constant 64 : index
    gpu.launch_func @kernels::@copy blocks in (%two, %one, %one) threads in (%n, %one, %one) args(%from : memref<4096xf32>, %to : memref<64xf32>)
    return
  }
}
