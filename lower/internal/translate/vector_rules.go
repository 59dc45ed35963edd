package translate

import (
	"slices"

	"irls/internal/ir"
	"irls/lower/internal/scalar"
)

// takesVectors holds the ops, besides arithmetic and the vector dialect, that may take or give vectors.
var takesVectors = map[string]bool{
	"scf.for": true, "scf.if": true, "scf.while": true, "scf.index_switch": true, "scf.execute_region": true,
	"affine.for": true, "affine.if": true, "affine.vector_load": true, "affine.vector_store": true,
	"func.call": true, "arith.constant": true, "ub.poison": true,
}

func init() {
	for name, run := range map[string]func(*frame, *ir.Op){
		"broadcast": (*frame).broadcastLanes, "transpose": (*frame).transposeLanes, "shape_cast": (*frame).shapeCast,
		"extract": (*frame).extractLanes, "extract_strided_slice": (*frame).extractBox,
		"insert": (*frame).insertLanes, "insert_strided_slice": (*frame).insertBox,
		"from_elements": (*frame).fromLanes, "to_elements": (*frame).toLanes,
		"shuffle": (*frame).shuffleLanes, "interleave": (*frame).interleave, "deinterleave": (*frame).deinterleave,
		"step": (*frame).stepLanes, "create_mask": (*frame).boxMask, "constant_mask": (*frame).boxMask,
		"fma": (*frame).laneWise, "bitcast": (*frame).bitcastLanes,
		"reduction": (*frame).reduceLanes, "multi_reduction": (*frame).reduceAxes, "scan": (*frame).scanLanes,
		"outerproduct": (*frame).outerProduct, "contract": (*frame).contractLanes,
	} {
		rules["vector."+name] = rule{run, passive, anywhere}
	}
	for name, run := range map[string]func(*frame, *ir.Op){
		"load": (*frame).loadLanes, "maskedload": (*frame).loadLanes, "gather": (*frame).loadLanes, "expandload": (*frame).loadLanes,
		"store": (*frame).storeLanes, "maskedstore": (*frame).storeLanes, "scatter": (*frame).storeLanes, "compressstore": (*frame).storeLanes,
		"transfer_read": (*frame).transferRead, "transfer_write": (*frame).transferWrite, "mask": (*frame).masked,
	} {
		rules["vector."+name] = rule{run, wall, buffers}
	}
	addRules(map[string]rule{
		"vector.type_cast":    {(*frame).typeCast, passive, buffers},
		"affine.vector_load":  {(*frame).loadLanes, wall, buffers},
		"affine.vector_store": {(*frame).storeLanes, wall, buffers},
	})
}

// laneRule returns the rule for an op that also works on scalars, if this one gives lanes.
func laneRule(op *ir.Op) (rule, bool) {
	if r, ok := nestedRule(op); ok {
		return r, true
	}
	switch {
	case len(op.Results) == 0 || !hasLanes(op.Results[0].Type):
	case op.Name == "arith.constant":
		return rule{(*frame).constantLanes, passive, anywhere}, true
	case op.Name == "ub.poison":
		return rule{(*frame).poisonLanes, passive, anywhere}, true
	case scalar.Knows(op.Name):
		return rule{(*frame).laneWise, passive, anywhere}, true
	}
	return rule{}, false
}

// checkTypes refuses an op with a result of a type that cannot be translated, or with a vector that it cannot take.
func checkTypes(op *ir.Op) {
	check := func(t *ir.Type) {
		switch nests := slices.Contains(takesNestedVectors, op.Name); {
		case holdsVectors(t) && nests:
			flattened(op, t)
		case holdsVectors(t):
			refuse(op, "%s cannot be exported on a memref of vectors", op.Name)
		case nests || takesVectors[op.Name] || ir.DialectOf(op.Name) == "vector" || scalar.Knows(op.Name):
			checkValue(op, t)
		default:
			refuse(op, "%s cannot be exported on a vector", op.Name)
		}
	}
	for _, result := range op.Results {
		if holdsVectors(result.Type) || result.Type.IsVector() {
			check(result.Type)
		} else if !hasLanes(result.Type) {
			checkType(op, result.Type)
		}
	}
	for _, operand := range op.Operands {
		if holdsVectors(operand.Type) || operand.Type.IsVector() {
			check(operand.Type)
		}
	}
}
