func.func @integers(%n: i32, %i: index, %v: vector<[4]xi8>) {
  %addi = arith.addi %n, %n : i32
  %subi = arith.subi %n, %n : i32
  %muli = arith.muli %n, %n : i32
  %shli = arith.shli %n, %n : i32
  %shrsi = arith.shrsi %n, %n : i32
  %shrui = arith.shrui %n, %n : i32
  %divsi = arith.divsi %n, %n : i32
  %divui = arith.divui %n, %n : i32
  %ceildivsi = arith.ceildivsi %n, %n : i32
  %ceildivui = arith.ceildivui %n, %n : i32
  %floordivsi = arith.floordivsi %n, %n : i32
  %remsi = arith.remsi %n, %n : i32
  %remui = arith.remui %n, %n : i32
  %andi = arith.andi %n, %n : i32
  %ori = arith.ori %n, %n : i32
  %xori = arith.xori %n, %n : i32
  %maxsi = arith.maxsi %n, %n : i32
  %maxui = arith.maxui %n, %n : i32
  %minsi = arith.minsi %n, %n : i32
  %minui = arith.minui %n, %n : i32
  %wraps = arith.addi %i, %i overflow<nuw, nsw> : index
  %exact = arith.divsi %v, %v exact {my.note} : vector<[4]xi8>
  %sum, %carry = arith.addui_extended %v, %v : vector<[4]xi8>, vector<[4]xi1>
  %signed:2 = arith.mulsi_extended %n, %n : i32
  %unsigned:2 = arith.mului_extended %i, %i : index
  %less = arith.cmpi slt, %v, %v : vector<[4]xi8>
  %same = arith.cmpi "eq", %i, %i : index
  %each = arith.select %less, %v, %v : vector<[4]xi1>, vector<[4]xi8>
  %whole = arith.select %same, %v, %v : vector<[4]xi8>
  return
}
func.func @floats(%x: f32, %t: tensor<4xf16>, %q: tensor<?xf16>, %u: tensor<*xf16>) {
  %addf = arith.addf %x, %x : f32
  %subf = arith.subf %x, %x : f32
  %mulf = arith.mulf %x, %x : f32
  %divf = arith.divf %x, %x : f32
  %remf = arith.remf %x, %x : f32
  %maximumf = arith.maximumf %x, %x : f32
  %minimumf = arith.minimumf %x, %x : f32
  %maxnumf = arith.maxnumf %x, %x : f32
  %minnumf = arith.minnumf %x, %x : f32
  %negf = arith.negf %u fastmath<nnan,ninf> : tensor<*xf16>
  %always = arith.cmpf true, %t, %t fastmath<fast> : tensor<4xf16>
  %mixed = "arith.addf"(%t, %q) : (tensor<4xf16>, tensor<?xf16>) -> tensor<4xf16>
  return
}
func.func @casts(%n: i32, %x: f32, %t: tensor<?xf4E2M1FN>, %s: tensor<?xf8E8M0FNU>, %m: memref<4xi32>) {
  %extsi = arith.extsi %n : i32 to i64
  %extui = arith.extui %n : i32 to i33
  %trunci = arith.trunci %n overflow<nsw> : i32 to i1
  %extf = arith.extf %x fastmath<contract> : f32 to f64
  %truncf = arith.truncf %x toward_zero fastmath<fast> : f32 to bf16
  %quoted = arith.truncf %x "upward" : f32 to tf32
  %wide = arith.scaling_extf %t, %s : tensor<?xf4E2M1FN>, tensor<?xf8E8M0FNU> to tensor<?xf32>
  %narrow = arith.scaling_truncf %wide, %s downward : tensor<?xf32>, tensor<?xf8E8M0FNU> to tensor<?xf4E2M1FN>
  %sitofp = arith.sitofp %n : i32 to f16
  %uitofp = arith.uitofp %n : i32 to f64
  %fptosi = arith.fptosi %x : f32 to i8
  %fptoui = arith.fptoui %x : f32 to i64
  %buffer = arith.index_cast %m : memref<4xi32> to memref<?xindex>
  %index = arith.index_castui %n : i32 to index
  %bits = arith.bitcast %x : f32 to i32
  return
}
func.func @constants() {
  %true = arith.constant true
  %plain = arith.constant 7
  %half = arith.constant {my.note} 0.5 : f16
  %bytes = arith.constant dense<[1, 2]> : tensor<2xui8>
  %splat = arith.constant dense<[3, 3]> : vector<[2]xi32>
  %sparse = arith.constant sparse<[[1]], [2.0]> : tensor<4xf32>
  return
}
// -----
// A module is a graph region, so an op there may use its own result. That keeps these cases to a line.
%r = arith.addi %r, %r : f32 // error: invalid-type must be a signless integer
// -----
%r = arith.subi %r, %r : si32 // error: invalid-type must be a signless integer
// -----
%r = arith.muli %r, %r : memref<4xi32> // error: invalid-type must be a signless integer
// -----
%r = arith.shli %r, %r : vector<4xf16> // error: invalid-type must be a signless integer
// -----
%r = arith.shrsi %r, %r : ui8 // error: invalid-type must be a signless integer
// -----
%r = arith.shrui %r, %r : f32 // error: invalid-type must be a signless integer
// -----
%r = arith.divsi %r, %r : si32 // error: invalid-type must be a signless integer
// -----
%r = arith.divui %r, %r : memref<4xi32> // error: invalid-type must be a signless integer
// -----
%r = arith.ceildivsi %r, %r : vector<4xf16> // error: invalid-type must be a signless integer
// -----
%r = arith.ceildivui %r, %r : ui8 // error: invalid-type must be a signless integer
// -----
%r = arith.floordivsi %r, %r : f32 // error: invalid-type must be a signless integer
// -----
%r = arith.remsi %r, %r : si32 // error: invalid-type must be a signless integer
// -----
%r = arith.remui %r, %r : memref<4xi32> // error: invalid-type must be a signless integer
// -----
%r = arith.andi %r, %r : vector<4xf16> // error: invalid-type must be a signless integer
// -----
%r = arith.ori %r, %r : ui8 // error: invalid-type must be a signless integer
// -----
%r = arith.xori %r, %r : f32 // error: invalid-type must be a signless integer
// -----
%r = arith.maxsi %r, %r : si32 // error: invalid-type must be a signless integer
// -----
%r = arith.maxui %r, %r : memref<4xi32> // error: invalid-type must be a signless integer
// -----
%r = arith.minsi %r, %r : vector<4xf16> // error: invalid-type must be a signless integer
// -----
%r = arith.minui %r, %r : ui8 // error: invalid-type must be a signless integer
// -----
%r = arith.addf %r, %r : i32 // error: invalid-type must be a float
// -----
%r = arith.subf %r, %r : index // error: invalid-type must be a float
// -----
%r = arith.mulf %r, %r : memref<4xf32> // error: invalid-type must be a float
// -----
%r = arith.divf %r, %r : tensor<4xi8> // error: invalid-type must be a float
// -----
%r = arith.remf %r, %r : complex<f32> // error: invalid-type must be a float
// -----
%r = arith.maximumf %r, %r : i32 // error: invalid-type must be a float
// -----
%r = arith.minimumf %r, %r : index // error: invalid-type must be a float
// -----
%r = arith.maxnumf %r, %r : memref<4xf32> // error: invalid-type must be a float
// -----
%r = arith.minnumf %r, %r : tensor<4xi8> // error: invalid-type must be a float
// -----
%r = arith.negf %r : i32 // error: invalid-type must be a float
// -----
%r = arith.addf %r, %r fastmath<nnam> : f32 // error fixes: invalid-attribute 'nnam' is not one of
// -----
%r = arith.addi %r, %r {overflowFlags = 1} : i32 // error: invalid-attribute must be a #arith.overflow
// -----
%r:2 = arith.mulsi_extended %r, %r : f32 // error: invalid-type
// -----
%r:2 = arith.mului_extended %r, %r : ui32 // error: invalid-type
// -----
%r:2 = arith.addui_extended %r, %r : i32, i32 // error: invalid-type must be i1
// -----
%r:2 = arith.addui_extended %r, %r : vector<4xi32>, i1 // error: shape-mismatch
// -----
%r = arith.cmpi olt, %r, %r : i1 // error: invalid-attribute 'olt' is not one of
// -----
%r = "arith.cmpi"(%r, %r) {predicate = 10} : (i1, i1) -> i1 // error: invalid-attribute
// -----
%r = arith.cmpf oeq, %r, %r : i1 // error: invalid-type must be a float
// -----
%r = arith.constant 1 : ui32 // error: invalid-type write i32, not ui32
// -----
%r = arith.constant "one" // error: invalid-attribute a constant is an integer, a float
// -----
%r = arith.constant #my.number<1> : i32 // error: invalid-attribute a constant is an integer, a float
// -----
%r = arith.constant [1, 2] // error: invalid-attribute has a type
// -----
%r = arith.constant dense<[1, 2]> : vector<[2]xi32> // error: invalid-attribute must repeat one value
// -----
%r = "arith.constant"() {value = 1 : i32} : () -> i64 // error: type-mismatch
// -----
%x = ub.poison : i32
%r = arith.extsi %x : i32 to i8 // error fixes: invalid-type from i32 (32 bits) to i8 (8 bits)
// -----
%x = ub.poison : i32
%r = arith.extui %x : i32 to i32 // error: invalid-type needs a result wider
// -----
%x = ub.poison : index
%r = arith.extui %x : index to i128 // error: invalid-type must be a signless integer
// -----
%x = ub.poison : i8
%r = arith.trunci %x : i8 to i32 // error fixes: invalid-type needs a result narrower
// -----
%x = ub.poison : f16
%r = arith.extf %x : f16 to bf16 // error: invalid-type needs a result wider
// -----
%x = ub.poison : f16
%r = arith.truncf %x : f16 to f32 // error fixes: invalid-type needs a result narrower
// -----
%x = ub.poison : f32
%r = arith.scaling_extf %x, %x : f32, f32 to f16 // error fixes: invalid-type needs a result wider
// -----
%x = ub.poison : f32
%r = arith.scaling_truncf %x, %x : f32, f32 to f32 // error: invalid-type needs a result narrower
// -----
%x = ub.poison : f32
%r = arith.sitofp %x : f32 to f32 // error: invalid-type must be a signless integer
// -----
%x = ub.poison : vector<4xi32>
%r = arith.uitofp %x : vector<4xi32> to f32 // error: shape-mismatch
// -----
%x = ub.poison : tensor<4xf32>
%r = arith.fptosi %x : tensor<4xf32> to tensor<?xi32> // error fixes: shape-mismatch it gives tensor<4xi32>
// -----
%x = ub.poison : tensor<4xf32, "a">
%r = arith.fptoui %x : tensor<4xf32, "a"> to tensor<4xi32> // error fixes: shape-mismatch changes only the element type
// -----
%x = ub.poison : tensor<*xf32>
%r = arith.fptoui %x : tensor<*xf32> to tensor<*xi32> // error: invalid-type known rank
// -----
%x = ub.poison : i32
%r = arith.index_cast %x : i32 to i64 // error: invalid-type between index and an integer type
// -----
%x = ub.poison : memref<4xi32>
%r = arith.index_cast %x : memref<4xi32> to memref<5xindex> // error fixes: shape-mismatch
// -----
%x = ub.poison : index
%r = arith.index_castui %x : index to index // error: invalid-type between index and an integer type
// -----
%x = ub.poison : f32
%r = arith.bitcast %x : f32 to i64 // error: invalid-type f32 has 32 and i64 has 64
// -----
%x = ub.poison : i8
%r = arith.select %x, %r, %r : i8, f32 // error: invalid-type must be i1
// -----
%x = ub.poison : tensor<?xi1>
%r = arith.select %x, %r, %r : tensor<?xi1>, tensor<4xf32> // error: shape-mismatch must be i1 or tensor<4xi1>
// -----
%x = ub.poison : tensor<5xf32>
%r = "arith.addf"(%r, %x) : (tensor<4xf32>, tensor<5xf32>) -> tensor<4xf32> // error: shape-mismatch
// -----
%x = ub.poison : tensor<?xf32>
%r = "arith.addf"(%x, %r) : (tensor<?xf32>, tensor<4xf32>) -> tensor<4xf32> // error: type-mismatch
// -----
func.func @scalable_elsewhere(%v: vector<[2]x4xf16>) {
  %wide = arith.extf %v : vector<[2]x4xf16> to vector<2x[4]xf32>
  return
}
// -----
func.func @no_properties(%a: i8) {
  %b = "arith.xori"(%a, %a) <{overflowFlags = #arith.overflow<nsw>}> : (i8, i8) -> i8 // error fixes: invalid-attribute has no properties
  return
}
