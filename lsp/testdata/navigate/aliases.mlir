#map = affine_map<(d0) -> (d0)> //@loc(m, "#map")
#map1 = [#map, "😀 #map", #map<opaque>, #foreign.wrap<#map>] //@loc(m1, "[|#map|"), loc(m2, "<|#map|>"), def("#map<")
!elem = f32 //@loc(elem, "!elem")
#1 = 1 //@loc(one, "#1")
func.func @f(%m: memref<4x!elem, #map> loc(#here)) { //@loc(elem1, "!elem"), loc(m3, "#map"), loc(here1, "#here")
  %r:2 = "pair"() {n = #1} : () -> (!elem, f32) loc("😀"("src/a b.py":3:7)) //@loc(one1, "#1"), loc(elem2, "!elem"), link(`"src/a b.py":3:7`, "src/a%20b.py#L3,7"), link(`"😀"`)
  "use"(%r#1) {not = "c.py"} : (f32) -> () loc(fused["/abs/x#?.py":9, "-":1:1]) //@link(`"/abs/x#?.py":9`, "file:///abs/x%23%3F.py#L9,1"), link(`"-"`), link(`"c.py"`)
  return loc(#here) //@loc(here2, "#here")
}
#here = loc(callsite("https://x/y":1:2 at "//host/share":1:2)) //@loc(here, "#here"), link(`"https://x/y":1:2`, "https%3A/x/y#L1,2"), link(`"//host`)
//@refs(m3, m, m1, m2, m3), refs(elem, elem, elem1, elem2), refs(here1, here, here1, here2), refs(one, one, one1)
//@rename(here2, "there", "#there", here, here1, here2), rename(elem1, "!map", "!map", elem, elem1, elem2), rename(m, "#later", "#later", m, m1, m2, m3)
//@norename(m, "map1", "clash"), norename(m, "here", "clash"), norename(m, "a.b", "dot"), norename(elem, "#x", "legal")

// -----

#later = 2
#map = #later //@refs("#map", "#map")
//@outline("#map:14 #map1:14 !elem:5 #1:14 @f:12 #later:14 #map:14")
