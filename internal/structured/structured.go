// Package structured describes a structured op of the linalg dialect as a nest of loops, in
// which an affine map picks an element of each operand. Invariants:
//   - A named op and the linalg.generic that MLIR would turn it into get the same answers,
//     with the loops in the same order.
//   - Any op that meets its declaration gets an answer, but it is consistent, with a map for
//     each operand and a dimension for each loop, only if the op is valid.
//   - The slices and maps returned may be shared, and must not be changed.
package structured

import (
	"slices"
	"strings"

	"irls/internal/affine"
	"irls/internal/ir"
)

// family says where an op's loops and maps come from.
type family uint8

const (
	unstructured family = iota
	generic             // both from attributes
	contract            // maps from an attribute; the loops that its output lacks reduce
	pointwise           // a loop for each dimension of the output; scalars are broadcast
	elementwise         // the same loops; maps from an attribute, or else identities
	reduce
	transpose
	broadcast
	named // both from layouts
)

func familyOf(s *ir.Stmt) family {
	name, ok := strings.CutPrefix(s.Name, "linalg.")
	if !ok || s.Def == nil {
		return unstructured
	}
	switch name {
	case "generic":
		return generic
	case "contract":
		return contract
	case "elementwise":
		return elementwise
	case "reduce":
		return reduce
	case "transpose":
		return transpose
	case "broadcast":
		return broadcast
	case "map", "fill", "copy", "select",
		"abs", "ceil", "erf", "exp", "floor", "log", "negf", "reciprocal", "round", "rsqrt", "sqrt", "square", "tanh",
		"add", "div", "div_unsigned", "max", "min", "mul", "powf", "sub":
		return pointwise
	}
	if layouts()[s.Name] != nil {
		return named
	}
	return unstructured
}

// Is reports whether s is a structured op.
func Is(s *ir.Stmt) bool { return familyOf(s) != unstructured }

// Operands returns the inputs and the outputs of a structured op, whatever it calls their slots.
func Operands(s *ir.Stmt) (inputs, outputs []ir.Operand) {
	n := int32(1)
	if s.OperandEnds != nil {
		n = s.OperandEnds[0]
	}
	return s.Operands[:n], s.Operands[n:]
}

// Shape returns the sizes that an operand's map indexes: none for a vector, which is passed whole.
func Shape(t *ir.Type) []int64 {
	if t.IsVector() {
		return nil
	}
	return t.Shape
}

// Element returns the type in which an op's body sees an operand.
func Element(t *ir.Type) *ir.Type {
	if t.IsRanked() && !t.IsVector() {
		return t.Elem
	}
	return t
}

// IndexingMaps returns a map for each operand, inputs first, or nil if s is not a structured op.
func IndexingMaps(s *ir.Stmt) []*affine.Map {
	f := familyOf(s)
	switch f {
	case unstructured:
		return nil
	case generic, contract:
		return explicitMaps(s)
	case named:
		return layouts()[s.Name].mapsOf(s)
	}
	if f == elementwise && s.Attr("indexing_maps") != nil {
		return explicitMaps(s)
	}
	whole := affine.Identity(loopCount(s, f))
	maps := slices.Repeat([]*affine.Map{whole}, len(s.Operands))
	switch inputs, _ := Operands(s); f {
	case pointwise:
		for i := range s.Operands {
			if len(Shape(s.Operands[i].Type)) == 0 {
				maps[i] = &affine.Map{Dims: whole.Dims}
			}
		}
	case reduce:
		for i := len(inputs); i < len(maps); i++ {
			maps[i] = without(whole, s.Ints("dimensions"))
		}
	case broadcast:
		maps[0] = without(whole, s.Ints("dimensions"))
	case transpose:
		permutation := s.Ints("permutation")
		maps[0] = &affine.Map{Dims: whole.Dims}
		for dim := range whole.Dims {
			if loop := slices.Index(permutation, int64(dim)); 0 <= loop && loop < whole.Dims {
				maps[0].Results = append(maps[0].Results, whole.Results[loop])
			}
		}
	}
	return maps
}

// Reduces returns, for each loop, whether it is a reduction; nil if s is not a structured op.
func Reduces(s *ir.Stmt) []bool {
	f := familyOf(s)
	switch f {
	case unstructured:
		return nil
	case named:
		return layouts()[s.Name].reduces
	}
	reduces := make([]bool, loopCount(s, f))
	switch f {
	case generic:
		for loop, iterator := range s.Attr("iterator_types").(ir.Array) {
			reduces[loop] = iterator.(ir.Enum).Value == "reduction"
		}
	case contract:
		output := outputMap(s)
		for loop := range reduces {
			reduces[loop] = !slices.ContainsFunc(output.Results, func(e *affine.Expr) bool { return e.Uses(affine.Dim, loop) })
		}
	case reduce:
		dimensions := s.Ints("dimensions")
		for loop := range reduces {
			reduces[loop] = slices.Contains(dimensions, int64(loop))
		}
	}
	return reduces
}

func loopCount(s *ir.Stmt, f family) int {
	switch f {
	case generic:
		return len(s.Attr("iterator_types").(ir.Array))
	case contract:
		return outputMap(s).Dims
	}
	spanning, outputs := Operands(s)
	if f != reduce {
		spanning = outputs
	}
	if len(spanning) == 0 {
		return 0
	}
	return len(Shape(spanning[0].Type))
}

func explicitMaps(s *ir.Stmt) []*affine.Map {
	list := s.Attr("indexing_maps").(ir.Array)
	maps := make([]*affine.Map, len(list))
	for i, a := range list {
		maps[i] = a.(ir.MapAttr).Map
	}
	return maps
}

func outputMap(s *ir.Stmt) *affine.Map {
	if list := s.Attr("indexing_maps").(ir.Array); len(list) > 0 {
		return list[len(list)-1].(ir.MapAttr).Map
	}
	return &affine.Map{}
}

func without(m *affine.Map, positions []int64) *affine.Map {
	kept := &affine.Map{Dims: m.Dims}
	for i, e := range m.Results {
		if !slices.Contains(positions, int64(i)) {
			kept.Results = append(kept.Results, e)
		}
	}
	return kept
}
