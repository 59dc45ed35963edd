!complex = tensor<4xcomplex<f32>> //@hover("!complex", "4 elements, 32 bytes")
!lanes = memref<4xvector<4xf32>> //@hover("!lanes", "4 elements, 64 bytes")
!mask = memref<1xi1> //@hover("!mask", "1 element, 1 byte", "-bytes")
!bits = vector<8xi1> //@hover("!bits", "8 elements", "-byte")
!nibbles = tensor<8xi4> //@hover("!nibbles", "8 elements", "-byte")
!padded = memref<2xtf32> //@hover("!padded", "2 elements", "-byte")
!thirds = memref<2xvector<3xf32>> //@hover("!thirds", "2 elements", "-byte")
!vast = tensor<3000000000x3000000000xf64> //@hover("!vast", "9000000000000000000 elements", "-byte")
!turned = memref<8x4xf32, strided<[1, 8]>> //@hover("!turned", "not contiguous")
!open = memref<8xf32, strided<[?]>> //@hover("!open", "not known to be contiguous")

func.func private @"two\0Alines\FF"() -> (f32, i8) //@hover("two", `func.func @"two\0Alines\FF" :`)
func.func @f() {
  %r:2 = call @"two\0Alines\FF"() : () -> (f32, i8) //@hover("%r", "%r#0 : f32\n%r#1 : i8"), complete(`call |`, `@"two\0Alines\FF"`, "@f")
  return
}
