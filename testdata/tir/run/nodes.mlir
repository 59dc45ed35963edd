// TVM's Range, Var, GlobalVar and Call, as their MLIR counterparts with tir.imm for each literal.

func.func private @trips(%begin: index, %end: index) -> index {
  %zero = tir.imm() {value = 0} : () -> index
  %one = tir.imm() {value = 1} : () -> index
  %n = scf.for %i = %begin to %end step %one iter_args(%count = %zero) -> index {
    %next = arith.addi %count, %one : index
    scf.yield %next : index
  }
  return %n : index
}

memref.global "private" constant @squares : memref<6xi32> = dense<[0, 1, 4, 9, 16, 25]>

func.func @main() {
  %two = tir.imm() {value = 2} : () -> index
  %five = tir.imm() {value = 5} : () -> index
  %forwards = call @trips(%two, %five) : (index, index) -> index
  %backwards = call @trips(%five, %two) : (index, index) -> index
  %both = vector.from_elements %forwards, %backwards : vector<2xindex>
  vector.print %both : vector<2xindex>
  // prints: ( 3, 0 )

  %squares = memref.get_global @squares : memref<6xi32>
  %range = memref.subview %squares[%two] [%forwards] [1] : memref<6xi32> to memref<?xi32, strided<[1], offset: ?>>
  %last = memref.load %range[%two] : memref<?xi32, strided<[1], offset: ?>>
  // Three variables, though C++ would spell them alike.
  %a.b = tir.popcount(%last) : (i32) -> i32
  %a-b = tir.bitwise_not(%last) : (i32) -> i32
  %a_b = tir.bitwise_xor(%a.b, %a-b) : (i32, i32) -> i32
  %all = vector.from_elements %last, %a.b, %a-b, %a_b : vector<4xi32>
  vector.print %all : vector<4xi32>
  // prints: ( 16, 1, -17, -18 )
  return
}
