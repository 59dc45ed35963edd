// Columns count from the start of the line, past characters of two, three and four bytes.
func.func @"é€😀"(%x: f32) -> f32 {
  %y = math.exp %x {note = "é€😀"} : f32
  %z = "arith.addf"(%y, %y) {note = "é€😀"} : (f32, f32) -> f32 %w = math.exp %nowhere : f32 //@loc(use, "exp |%nowhere|"), diag(use, "undefined-value", "%nowhere")
  return %z : f32
}
