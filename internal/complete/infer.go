package complete

import (
	"slices"
	"strings"

	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/view"
)

// inferred returns the spellings that the text so far determines for the type in a hole: that of the
// whole rest of a list, and then that of its next type.
func (s *site) inferred(at hole) []string {
	if at.part == nil {
		values, _ := s.annotated()
		return s.spellList(s.typesOf(values...))
	}
	if operands := at.part.Operands; at.index < len(operands) {
		if at.part.Arity != opdef.Many || s.back(1) == "->" && len(operands) == 1 || at.part.Name == "kernelOperands" {
			return s.spellList(s.typesOf(operands[at.index]))
		} else if s.back(1) != "->" {
			return s.spellList(s.typesOf(operands[at.index:]...))
		}
	}
	if t := s.linkedType(at); t != nil {
		return []string{s.spell(t)}
	}
	var spellings []string
	if results, known := s.resultTypes(at); known && s.back(1) == "->" && len(results) != 1 {
		spellings = []string{"(" + s.spell(results...) + ")"}
	} else if at.index < len(results) {
		spellings = s.spellList(results[at.index:])
	} else if at.part.IsResult {
		spellings = s.viewTypes(at)
	}
	return slices.DeleteFunc(spellings, func(text string) bool { return s.judge(text) == invalid })
}

func (s *site) spellList(types []*ir.Type) []string {
	switch len(types) {
	case 0:
		return nil
	case 1:
		return []string{s.spell(types[0])}
	}
	return []string{s.spell(types...), s.spell(types[0])}
}

// spell lists types, each by its alias if it has one and is no scalar.
func (s *surroundings) spell(types ...*ir.Type) string {
	texts := make([]string, len(types))
	for i, t := range types {
		if texts[i] = t.String(); !t.IsScalar() && s.typeAliases()[t] != nil {
			texts[i] = s.typeAliases()[t].Name
		}
	}
	return strings.Join(texts, ", ")
}

// carriers names the slot whose values each loop carries to its results.
var carriers = map[string]string{
	"scf.for": "initArgs", "scf.while": "inits", "scf.parallel": "initVals", "scf.forall": "outputs", "affine.for": "inits",
}

// resultTypes returns those of an op that has them from a function, or from its own destinations.
func (s *site) resultTypes(at hole) (types []*ir.Type, known bool) {
	switch name := at.stmt.Name; {
	case name == "func.call":
		if signature := signatureOf(s.referent(at.stmt, "callee")); signature != nil {
			return signature.Outputs, true
		}
	case name == "func.call_indirect":
		if callee := s.typesOf(at.slot("callee").Operands...); callee != nil {
			return callee[0].Outputs, true
		}
	case name == "func.constant":
		types = append(types, signatureOf(s.referent(at.stmt, "value")))
	case name == "memref.get_global":
		if global := s.referent(at.stmt, "name"); global != nil {
			t, _ := global.Attr("type").(ir.TypeAttr)
			types = append(types, t.Type)
		}
	case carriers[name] != "":
		types = s.typesOf(at.slot(carriers[name]).Operands...)
	case strings.HasPrefix(name, "linalg."):
		for _, slot := range [...]string{"outputs", "output", "dest"} {
			types = append(types, s.typesOf(at.slot(slot).Operands...)...)
		}
		types = slices.DeleteFunc(types, func(t *ir.Type) bool { return !t.IsTensor() })
	}
	if len(types) == 0 || types[0] == nil {
		return nil, false
	}
	return types, true
}

// viewTypes returns the type of a view of the op's first operand; for a slice, also without its sizes of 1.
func (s *site) viewTypes(at hole) (spellings []string) {
	op := at.stmt
	sources := s.typesOf(at.parts[0].Operands...)
	if len(sources) != 1 || !sources[0].IsShaped() {
		return nil
	}
	var types []*ir.Type
	source, slice, groups := sources[0], view.StaticSlice(op), view.GroupsOf(op)
	sizes, steps := slice.Sizes.Static, slice.Steps.Static
	switch _, name, _ := strings.Cut(op.Name, "."); {
	case name == "reinterpret_cast" && len(slice.Offsets.Static) == 1 && len(sizes) == len(steps):
		types = append(types, ir.MemRef(sizes, source.Elem, ir.Strided{Strides: steps, Offset: slice.Offsets.Static[0]}, source.Space))
	case source.Unranked || source.IsVector():
	case name == "subview" || name == "extract_slice":
		if rank := source.Rank(); len(slice.Offsets.Static) == rank && len(sizes) == rank && len(steps) == rank {
			types = append(types, slice.Infer(source, 0), slice.Infer(source, unitDims(sizes)))
		}
	case name == "collapse_shape" && listsDims(groups, source.Rank()):
		collapsed, _ := groups.Collapse(source)
		types = append(types, collapsed)
	case name == "expand_shape" && len(groups) == source.Rank():
		if shape := op.Ints("static_output_shape"); listsDims(groups, len(shape)) {
			types = append(types, groups.Expand(source, shape))
		}
	case op.Name == "memref.transpose":
		if m, ok := op.Attr("permutation").(ir.MapAttr); ok && m.IsPermutation() && m.Dims == source.Rank() {
			types = append(types, view.Transpose(source, m.Map))
		}
	}
	for _, t := range distinct(types) {
		spellings = append(spellings, s.spell(t))
	}
	return spellings
}

func unitDims(sizes []int64) (dims view.Dims) {
	for dim, size := range sizes {
		if size == 1 {
			dims |= 1 << dim
		}
	}
	return dims
}

// listsDims reports whether groups hold the dimensions of a rank in order, or are none.
func listsDims(groups view.Groups, rank int) bool {
	dims := slices.Concat(groups...)
	for i, dim := range dims {
		if dim != int64(i) {
			return false
		}
	}
	return len(dims) == rank || len(groups) == 0
}
