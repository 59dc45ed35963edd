func.func @accepted(%b: !kit.box<f32>, %deep: !kit.box<i8, 2>, %v: vector<4xf32>, %n: i32, %t: tensor<2x2xf32>, %odd: !kit.odd<any thing>) -> f32 {
  %x = kit.unbox %b : <f32>
  %y = kit.unbox %b : !kit.box<f32, 1>
  %z = kit.unbox %deep : !kit<box<i8, 2>>
  %s = kit.add %x, %y flags <a | b> : f32
  %w = kit.add %v, %v flags #kit.flags<a> {note = #kit.sizes<[1, -2]>} : vector<4xf32>
  %c = kit.const 1.0 : f32
  %u = kit.const #kit.unheard_of<?>
  %first = kit.run up
  %second = kit.run "down" eager [%first, %first] tries 3 quiet order [1, 0] limit %n tile <label = "a", flags = <b>, rows = 0x10>
  %third = "kit.run"(%n) <{mode = 5 : i32, operandSegmentSizes = array<i32: 0, 1>}> : (i32) -> !kit.token
  %g = kit.guess %t : tensor<2x2xf32>
  %i = arith.addi %g, %u : i7
  %done = kit.maybe ()
  %both:2 = kit.maybe 3 () -> f32
  %h = kit.half %n by any (thing) at {all}
  kit.hand <<%t>> to %somewhere
  kit.unheard_of %x
  kit.graph {
    %early = kit.add %late, %late : f32
    %late = kit.const 2.0 : f32
  }
  kit.jump ^next
^next:
  return %s : f32
}
kit.scope @empty {}
kit.scope @ended {
  kit.end
}

func.func @rejected(%b: !kit.box<f32>, %x: f32, %n: i32, %wide: i64, %t: tensor<2xf32>, %own: !kit.float) {
  %0 = kit.unbox %b : <f16> // error: type-mismatch
  %1 = "kit.unbox"(%b) : (!kit.box<f32>) -> i1 // error: type-mismatch
  %2 = "kit.unbox"(%own) : (!kit.float) -> i1 // error: invalid-type
  %3 = kit.add %x : f32 // error: syntax-error
  %4 = kit.add %n, %n : i32 // error: invalid-type
  %5 = kit.add %x, %x flags <c> : f32 // error: invalid-attribute
  %6 = "kit.add"(%t, %t) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf16> // error: type-mismatch
  %7 = kit.run sideways // error: invalid-attribute
  %8 = kit.run up quiet quiet // error: syntax-error
  %9 = kit.run up tries 0 // error: invalid-attribute
  %10 = kit.run up limit %wide // error: type-mismatch
  %11 = kit.run up [%own] // error: type-mismatch
  %12 = kit.run up tile <columns = 1> // error: invalid-attribute
  %13 = kit.run up {tile = #kit.flags<a>} // error: invalid-attribute
  %14 = "kit.run"() <{mode = 1 : i32}> : () -> !kit.token // error: invalid-attribute
  %15 = "kit.run"() : () -> !kit.token // error: missing-attribute
  %16 = kit.guess %n : i32 // error: invalid-type
  %17 = kit.half %missing by anything // error: undefined-value
  %18 = kit.half %b by anything // error: type-mismatch
  %19 = kit.half %n to anything // error: syntax-error
  %20, %21 = kit.const 1 // error: count-mismatch
  %22 = kit.hand %t // error: count-mismatch
  "kit.hand"(%t) : (tensor<2xf32>) -> () // error: invalid-type
  "kit.hand"() : () -> () // error: count-mismatch
  kit.end // error: misplaced-op
}
func.func private @malformed(!kit.box<3>) // error: syntax-error
%outside = kit.const 1.0 : f32
kit.scope @isolated {
  %0 = kit.add %outside, %outside : f32 // error: not-isolated
}
kit.scope @isolated {} // error: redefinition
kit.scope @arguments {
^bb0(%a: i1): // error: invalid-region
}
