   // Spacing.   Ünïcode stays.
 #map=affine_map< (d0,d1)[s0]->(d0*2+s0,- d1,d0-1,d1 floordiv -2) >
#set = affine_set<(d0) : (d0-1>=0,d0==0)>
!buffer  =  memref <4x?xf32,strided<[?,1],offset :?>>
   
func.func @spacing (%a : f32,%m:!buffer , %i :index)->(f32){   
%sum=arith.addf   %a,%a fastmath<nnan,ninf>:f32// close
	%x , %y=arith.addui_extended %i , %i:index,i1    // aligned
      %k = arith.constant dense<[[ 1,  2],
                                 [10, 20]]>:tensor<2x2xi32>
%v = affine.load %m[ %i+1,%i*-2 ] { tag=1:i32 } : !buffer
%g:2="my.op" (%a)<{p="a  ,b"}>({
^bb0(%z : f32) :
"my.end"( ):()->()
}):(f32)->(f32,f32)  loc("a.mlir":1:2)
    return%g#0:f32
    }

func.func @indentation(%c: i1, %t: tensor<4xf32>, %o: tensor<f32>,
                       %n: i32) {
// Before a statement.
scf.if %c {
"my.op"() : () -> ()
// Before a brace.
} else {"my.op"() : () -> ()}
%r = linalg.reduce ins(%t: tensor<4xf32>) outs(%o: tensor<f32>) dimensions = [0]
  (%p: f32, %q: f32) {
linalg.yield %p : f32
  }
%e = linalg.copy
ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
cf.switch %n : i32, [
default: ^end,
0: ^end
]
        // After a block.
    // Before a label.
    ^end :
return
}

// -----

  func.func @foreign(%a:!my.type<  a ,b >) {
"my.op"() {x=#my.attr< 1 ,
      2  >} : () -> ()
return
}

// -----

func.func @unknown(%a: f32) {
      %r=my.op   %a,%a <x ,  y> [1,2]->f32 {
  my.yield   %a
      }
  my.op #my.attr<
       my.key   1
  >
}

// -----

func.func @broken(%a:f32) {
%0=arith.negf %a:f32
   %1=arith.addf   %a,:f32   
%2=arith.negf %a:f32
return
}
