//@broken()
#map = affine_map<(i) -> (i)>
#number = 4 : i32
!buffer = memref<8xf32>
memref.global @table : memref<4xi8>
func.func private @"é $1"(f32) -> i1
gpu.module @kernels {
  gpu.func @fill(%n: index) kernel {
    gpu.return
  }
}

func.func @f(%x: f32, %b: !buffer) {
  %a = call @ //@complete("@|", `@"é $1"`, "@f"), accept("@|", `@"é $1"`, `call @"é \$1"(${1:%arg0}) : (f32) -> i1`)
  %g = memref.get_global  //@complete("global |", "@table")
  gpu.launch_func  //@complete("func |", "@kernels::@fill", "async")
  gpu.launch_func @kernels::@ //@complete("::@|", "@fill")
  %c = affine.apply  //@complete("apply |", "#map", "affine_map")
  %d = memref.alloc() : ! //@complete("!|", "!buffer", "...")
  %e = memref.alloc() {} : !buffer //@complete("{|", "alignment")
  %h = memref.alloc() : memref<8xf32, #> //@complete("#|", "#map", "#gpu.address_space<global>", "...")
  %i = "arith.addf"(%x, %x) <{}> //@complete("<{|", "fastmath"), accept("<{|", "fastmath", "<{fastmath = }>")
  %j = "arith.addf"(%x, %x) <{fastmath = }> //@complete("fastmath = |", "#arith.fastmath<none>", "...")
  linalg.generic {} //@complete("{|", "indexing_maps", "iterator_types", "...")
  linalg.generic {indexing_maps = [#map, ], iterator_types = []} //@complete("#map, |", "#map", "affine_map")
  linalg.generic {indexing_maps = [#map], iterator_types = []} //@complete("types = [|", `"parallel"`, `"reduction"`)
  linalg.copy {irls.block = } //@complete("block = |", "256")
  other.op #, @ //@complete("#|", "#number", "#map", "..."), complete("@|", "@table", "...")
  return loc(#) //@complete("#|", "#here")
}
#later = 1
#here = loc(unknown)
func.func @ //@complete("func @|")
