//@broken()
func.func private @takes(f32, i32) -> f32

func.func @ranked(%i: index, %x: f32, %n: i32, %m: memref<8xf32>) -> i32 {
  %y = arith.negf %x : f32
  %h = arith.truncf %y : f32 to f16
  %a = arith.addf %y,  //@complete("%y, |", "%y", "%x", "%h", "...")
  %b = memref.load  //@complete("load |", "%m", "...")
  %c = memref.load %m[] : memref<8xf32> //@complete("[|", "%i", "...")
  %d = arith.mulf %, %y : f16 //@complete("mulf %|", "%h", "...")
  %e = math.exp % : f16 //@complete("exp %|", "%h", "%c", "%y", "...")
  memref.store %y, %m[%i] : memref<8xf32> //@complete("store %|", "%c", "%y", "%x", "...")
  %f = call @takes(%x, ) //@complete("%x, |", "%n", "...")
  %g = "arith.addi"(%n, ) //@complete("%n, |", "%n", "...")
  %k = other.op {note = "é😀"} %mm, %x //@accept("%m|m", "%m", `"é😀"} %m, %x`)
  return  //@complete("return |", "%n", "...")
}

func.func @nested(%i: index) {
  %before = arith.constant 0 : index
  scf.if %c {
    %sibling = arith.constant 0 : index
  }
  %own = scf.for %j = %i to %i step %i iter_args(%sum = %i) -> (index) { //@complete("for %|"), complete("iter_args(%|")
    %a = arith.addi % //@complete("addi %|", "%j", "%sum", "%before", "%i")
    scf.yield %sum : index
  }
  %after = arith.constant 0 : index
  %pair:2 = arith.mulsi_extended %i, %i : index
  %b = arith.addi %pair# //@complete("%pair#|", "%pair#0", "%pair#1"), accept("%pair#|", "%pair#1", "addi %pair#1 ")
  func.func @isolated(%inner: f32) {
    %a = arith.negf % //@complete("negf %|", "%inner")
  }
  return
}

func.func @branches(%c: i1, %x: f32) {
  cf.br ^late
^left:
  %l = arith.constant 0 : i32
  cf.br ^j //@complete("^j|", "^join")
^join(%p: f32):
  %a = arith.addi % //@omits("addi %|", "%l"), complete("addi %|", "%c", "%dominant", "...")
  return
^late:
  %dominant = arith.constant 0 : i32
  cf.cond_br %c, ^left, ^join(%x : f32) //@complete("^join(|", "%x", "..."), complete("%c, ^|", "^left", "^join", "^late")
}

func.func @quiet(%x: f32) {
  %a = arith.addf %x, %x {note = "%"} : f32 // % //@complete(`"%|`), complete("// %|")
  %b = other.op "unclosed % //@complete("unclosed %|")
  %c = arith.constant 1 //@complete("1|")
  return
}

// -----

func.func @unclosed(%x: f32) {
	scf.execute_region {
		%y = math.exp %x : f32
		%z = math.exp % //@complete("exp %|", "%y", "%x")
