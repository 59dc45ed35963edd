// Control flow that carries memrefs, tensors whose sizes change, and unsigned counters.

func.func private @printMemrefF32(tensor<*xf32>)

func.func private @show(%t: tensor<?xf32>) {
  %any = tensor.cast %t : tensor<?xf32> to tensor<*xf32>
  func.call @printMemrefF32(%any) : (tensor<*xf32>) -> ()
  return
}

func.func private @ramp(%n: index) -> tensor<?xf32> {
  %t = tensor.generate %n {
  ^bb0(%i: index):
    %int = arith.index_cast %i : index to i32
    %x = arith.sitofp %int : i32 to f32
    tensor.yield %x : f32
  } : tensor<?xf32>
  return %t : tensor<?xf32>
}

// The size of the result follows from the arguments.
func.func @pick(%which: index, %a: tensor<?xf32>, %b: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %picked = scf.index_switch %which -> tensor<?xf32>
  case 0 {
    scf.yield %a : tensor<?xf32>
  }
  case 5 {
    %negated = arith.negf %b : tensor<?xf32>
    scf.yield %negated : tensor<?xf32>
  }
  default {
    %seven = arith.constant 7.0 : f32
    %sevens = tensor.splat %seven[%n] : tensor<?xf32>
    scf.yield %sevens : tensor<?xf32>
  }
  return %picked : tensor<?xf32>
}

// Each trip swaps the two tensors, and lengthens one.
func.func private @grow(%a: tensor<?xf32>, %b: tensor<?xf32>, %trips: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %grown:3 = scf.for %i = %c0 to %trips step %c1 iter_args(%x = %a, %y = %b, %last = %c0) -> (tensor<?xf32>, tensor<?xf32>, index) {
    %size = tensor.dim %x, %c0 : tensor<?xf32>
    %one = arith.constant 1.0 : f32
    %longer = tensor.pad %y low[1] high[%i] {
    ^bb0(%j: index):
      tensor.yield %one : f32
    } : tensor<?xf32> to tensor<?xf32>
    scf.yield %longer, %x, %size : tensor<?xf32>, tensor<?xf32>, index
  }
  func.call @show(%grown#0) : (tensor<?xf32>) -> ()
  func.call @show(%grown#1) : (tensor<?xf32>) -> ()
  vector.print %grown#2 : index
  return
}

// The sum takes its size from %step, which it requires to be that of %total.
func.func @accumulate(%start: tensor<?xf32>, %step: tensor<?xf32>, %trips: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.for %i = %c0 to %trips step %c1 iter_args(%total = %start) -> tensor<?xf32> {
    %sum = arith.addf %step, %total : tensor<?xf32>
    scf.yield %sum : tensor<?xf32>
  }
  return %last : tensor<?xf32>
}

// Both results are computed before it is known which is returned.
func.func @either(%first: i1, %a: tensor<?xf32>) -> tensor<?xf32> {
  %sum = arith.addf %a, %a : tensor<?xf32>
  %square = arith.mulf %a, %a : tensor<?xf32>
  cf.cond_br %first, ^sum, ^square
^sum:
  return %sum : tensor<?xf32>
^square:
  cf.br ^other(%square : tensor<?xf32>)
^other(%t: tensor<?xf32>):
  return %t : tensor<?xf32>
}

// Double buffering: returns the memref that was written last.
func.func @doubling(%a: memref<?xf32>, %b: memref<?xf32>, %steps: index) -> memref<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last:2 = scf.for %t = %c0 to %steps step %c1 iter_args(%from = %a, %to = %b) -> (memref<?xf32>, memref<?xf32>) {
    linalg.add ins(%from, %from : memref<?xf32>, memref<?xf32>) outs(%to : memref<?xf32>)
    scf.yield %to, %from : memref<?xf32>, memref<?xf32>
  }
  return %last#0 : memref<?xf32>
}

// Walks along a memref by views of views.
func.func private @tail(%m: memref<?xf32>, %steps: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %all = memref.cast %m : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
  cf.br ^head(%all, %c0 : memref<?xf32, strided<[1], offset: ?>>, index)
^head(%rest: memref<?xf32, strided<[1], offset: ?>>, %i: index):
  %more = arith.cmpi slt, %i, %steps : index
  cf.cond_br %more, ^step, ^done
^step:
  %size = memref.dim %rest, %c0 : memref<?xf32, strided<[1], offset: ?>>
  %less = arith.subi %size, %c1 : index
  %shorter = memref.subview %rest[1] [%less] [1] : memref<?xf32, strided<[1], offset: ?>> to memref<?xf32, strided<[1], offset: ?>>
  %next = arith.addi %i, %c1 : index
  cf.br ^head(%shorter, %next : memref<?xf32, strided<[1], offset: ?>>, index)
^done:
  %x = memref.load %rest[%c0] : memref<?xf32, strided<[1], offset: ?>>
  return %x : f32
}

func.func private @count(%from: i8, %to: i8, %step: i8) {
  scf.for unsigned %i = %from to %to step %step : i8 {
    vector.print %i : i8
  }
  return
}

memref.global "private" constant @evens : memref<3xf32> = dense<[0.0, 2.0, 4.0]>
memref.global "private" constant @odds : memref<3xf32> = dense<[1.0, 3.0, 5.0]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %two = func.call @ramp(%c2) : (index) -> tensor<?xf32>
  %five = func.call @ramp(%c5) : (index) -> tensor<?xf32>
  scf.for %i = %c0 to %c3 step %c1 {
    %which = arith.muli %i, %c5 : index
    %picked = func.call @pick(%which, %two, %five, %c3) : (index, tensor<?xf32>, tensor<?xf32>, index) -> tensor<?xf32>
    func.call @show(%picked) : (tensor<?xf32>) -> ()
    %first = arith.cmpi eq, %i, %c1 : index
    %one = func.call @either(%first, %five) : (i1, tensor<?xf32>) -> tensor<?xf32>
    func.call @show(%one) : (tensor<?xf32>) -> ()
  }
  %total = func.call @accumulate(%five, %five, %c3) : (tensor<?xf32>, tensor<?xf32>, index) -> tensor<?xf32>
  func.call @show(%total) : (tensor<?xf32>) -> ()
  func.call @grow(%two, %five, %c3) : (tensor<?xf32>, tensor<?xf32>, index) -> ()

  %a = memref.alloc(%c5) : memref<?xf32>
  %b = memref.alloc(%c5) : memref<?xf32>
  scf.parallel (%i) = (%c0) to (%c5) step (%c1) {
    %sign = scf.execute_region -> f32 {
      %odd = arith.index_cast %i : index to i1
      %plus = arith.constant 1.0 : f32
      cf.cond_br %odd, ^odd, ^even
    ^odd:
      %minus = arith.negf %plus : f32
      cf.br ^end(%minus : f32)
    ^even:
      %int = arith.index_cast %i : index to i32
      %x = arith.sitofp %int : i32 to f32
      cf.br ^end(%x : f32)
    ^end(%result: f32):
      scf.yield %result : f32
    }
    memref.store %sign, %a[%i] : memref<?xf32>
  }
  %last = func.call @doubling(%a, %b, %c3) : (memref<?xf32>, memref<?xf32>, index) -> memref<?xf32>
  %fourth = func.call @tail(%last, %c3) : (memref<?xf32>, index) -> f32
  vector.print %fourth : f32
  %zero = arith.constant 0.0 : f32
  %negative = arith.cmpf olt, %fourth, %zero : f32
  %chosen = arith.select %negative, %a, %b : memref<?xf32>
  %third = memref.load %chosen[%c2] : memref<?xf32>
  vector.print %third : f32
  %evens = memref.get_global @evens : memref<3xf32>
  %odds = memref.get_global @odds : memref<3xf32>
  %table = arith.select %negative, %evens, %odds : memref<3xf32>
  %entry = memref.load %table[%c2] : memref<3xf32>
  vector.print %entry : f32

  %low = arith.constant 100 : i8
  %high = arith.constant 200 : i8
  %step = arith.constant 45 : i8
  func.call @count(%low, %high, %step) : (i8, i8, i8) -> ()
  func.call @count(%high, %low, %step) : (i8, i8, i8) -> ()
  return
}
