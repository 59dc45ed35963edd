//@broken()
func.func @f(%x: f32, %c: i1) {
  "other.frob"(%x) : (f32) -> ()
  %a = "math.sq"(%x) : (f32) -> f32 //@accept("sq|", "\"math.sqrt\"", "= \"math.sqrt\"(%x)")
  %b = "math.exp"(%x) : (f32) -> f32 //@accept("math.|", "\"math.sin\"", "= \"math.sin\"(%x)")
  "frob"(%x) : (f32) -> () //@complete("frob|", "\"other.frob\"", "...")
  %d = "math.sqr" //@accept("sqr|", "\"math.sqrt\"", "= \"math.sqrt\"(${1:%operand}) : (")
  cf.assert %c, "math" //@complete("math|")
  cf.assert %c, "a %" //@complete("a %|")
  linalg.generic {iterator_types = ["par"]} //@accept("par|", "\"parallel\"", "= [\"parallel\"]}")
  return
}
