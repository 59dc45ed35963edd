// # Rows of *pixels*,
// one after another.
!image = memref<4x8xf16, strided<[16, 1]>> //@hover("!image", "!image = memref<4x8xf16", `\# Rows of \*pixels\*, one after`, "64 bytes")
!real = bf16 //@hover("bf16", "8 of exponent and 7 of mantissa")
#turn = affine_map<(i, j) -> (j, i)> //@hover("affine_map", "(d0, d1) -> (d1, d0)", "a permutation")
#row = affine_map<(i, j) -> (i)>
#inside = affine_set<(i)[n] : (i >= 0, n - i - 1 >= 0)> //@hover("#inside", "1 dimension and 1 symbol that meet 2 constraints")

func.func private @f(!image, tensor<3x!real>) -> vector<4xi8> //@hover("!image", `strides \[16, 1\]`), hover("ten|sor<", "tensor<3xbf16>", "6 bytes"), hover("4xi8", "4 elements")

"my.op"() {note = "é😀", a = #row, b = tensor<*xf32>, c = si7} : () -> () //@diag(`"my.op"`, "unchecked-op"), hover("#row", "which ignores d1"), hover("tensor", "of any rank"), hover("si7", "7 bits, signed"), hover("note", "does not know this op")

func.func @broken() {
  %a = memref.alloc( : memref<2xf32, #gpu.address_space<workgroup>> //@diag(":", "syntax-error"), hover("2xf32", "8 bytes", "workgroup")
  return
}
  //@hover(" ")
