// Names and lines that would mean something to a C++ compiler.
func.func @exp() { return }
func.func @write() { return }
func.func @launch() { return }
func.func @Extent() { return }
func.func @maximum(%a: f32, %b: f32) -> f32 {
  %0 = arith.maximumf %a, %b : f32
  return %0 : f32
}
func.func @__half() { return }
func.func @f() { return }
func.func @f_workspace_size() { return }

func.func @"a.b\"%n"(%stream: tensor<3xf32>, %NULL: tensor<3xf32>, %kVec: f32) -> tensor<3xf32> {
  %threadIdx = tensor.splat %kVec : tensor<3xf32>
  %expf = arith.addf %stream, %threadIdx : tensor<3xf32> // ends in a backslash \
  %i = arith.subf %NULL, %NULL {note = "??/"} : tensor<3xf32>
  %a-b.c$ = math.exp %i : tensor<3xf32>
  %int = arith.addf %expf, %a-b.c$ : tensor<3xf32>
  return %int : tensor<3xf32>
}

func.func @"a-b??n"() { return }

func.func @main() {
  %printf = arith.constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %0 = arith.constant 2.0 : f32
  %c2 = arith.constant 2 : index
  %workspace = call @"a.b\"%n"(%printf, %printf, %0) : (tensor<3xf32>, tensor<3xf32>, f32) -> tensor<3xf32>
  %cudaSuccess = tensor.extract %workspace[%c2] : tensor<3xf32>
  vector.print %cudaSuccess : f32
  vector.print str "\"%s ??/ \\ */\0D\C3\A9"
  return
}
