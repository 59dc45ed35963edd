#id = affine_map<(i) -> (i)>
func.func @decay(%x: tensor<?xf32>, %rate: f32) -> tensor<?xf32> {
  %y = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<?xf32>) outs(%x : tensor<?xf32>) {
  ^bb0(%in: f32, %out: f32):
    %scaled = arith.mulf %in, %rate {my.note = "décroît 📉"} : f32  %decayed = math.exp %scaeld : f32
    linalg.yield %decayed : f32
  } -> tensor<?xf32>
  return %y : tensor<?xf32>
}
