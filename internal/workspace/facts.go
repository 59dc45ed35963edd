package workspace

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"irls/internal/affine"
	"irls/internal/bounds"
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/view"
)

const unknownType = "Its type is unknown: the op that defines it is broken, or of an unknown dialect."

// facts returns a paragraph that lists some phrases, if there are any.
func facts(phrases []string) []Paragraph {
	if len(phrases) == 0 {
		return nil
	}
	return []Paragraph{{"", shorten(strings.Join(phrases, ", "), longestCode)}}
}

func describeValue(program ir.Program, v *ir.Value) []Paragraph {
	t := v.Type()
	if t == ir.Unknown {
		return []Paragraph{{"mlir", v.Name()}, {"", unknownType}}
	}
	var phrases []string
	if t.IsShaped() {
		phrases = typeFacts(t)
	}
	if direct, buffer := view.Source(v), view.Buffer(v); direct != nil && direct != buffer {
		phrases = append(phrases, "a view of "+direct.Name()+", and so of "+buffer.Name())
	} else if direct != nil {
		phrases = append(phrases, "a view of "+direct.Name())
	}
	if known := knownValue(program, v); known != "" {
		phrases = append(phrases, known)
	}
	return append([]Paragraph{{"mlir", shorten(v.Name()+" : "+t.String(), longestCode)}}, facts(phrases)...)
}

// describePack lists the results of %r:2, from the first.
func describePack(first *ir.Value) []Paragraph {
	var list strings.Builder
	for i := int32(0); i < first.Binding().Count && list.Len() <= longestCode; i++ {
		v := first.Op.Out(int(first.Index + i))
		fmt.Fprintf(&list, "%s : %s\n", v.Name(), v.Type().Brief())
	}
	return []Paragraph{{"mlir", shorten(list.String(), longestCode)}}
}

func knownValue(program ir.Program, v *ir.Value) string {
	if v.Op.Has(ir.ConstantLike) && program.Valid(v.Op) {
		switch value := v.Op.Attr("value").(type) {
		case *ir.Elements:
			return "the constant " + shorten(value.Spelling, 80)
		case ir.Float:
			if value.Type.Width <= 32 { // Its shortest spelling has fewer digits.
				return fmt.Sprint("the constant ", float32(value.Value()))
			}
			return fmt.Sprint("the constant ", value.Value())
		case ir.Int:
			return "the constant " + strings.TrimSuffix(value.String(), " : "+v.Type().String())
		}
	}
	switch r, known := bounds.Of(program, v); {
	case !known:
		return ""
	case r.Min == r.Max:
		return fmt.Sprint("always ", r.Min)
	case r.Max == bounds.Limits(v.Type()).Max:
		return fmt.Sprint("at least ", r.Min)
	case r.Min == bounds.Limits(v.Type()).Min:
		return fmt.Sprint("at most ", r.Max)
	default:
		return fmt.Sprintf("from %d to %d", r.Min, r.Max)
	}
}

func typeFacts(t *ir.Type) (phrases []string) {
	switch {
	case t.IsFloat():
		f := t.Format
		phrases = []string{fmt.Sprintf("a float of %d bits with %d of exponent and %d of mantissa", f.Width, f.Exponent, f.Mantissa)}
		if f.Width <= 64 {
			phrases = append(phrases, fmt.Sprintf("at most %.6g", f.Max()))
		}
		return phrases
	case t.IsIndex():
		return []string{"an integer for sizes and positions, of 64 bits in exported code"}
	case t.IsInteger():
		sign := map[ir.Signedness]string{ir.Signless: "which each op reads as signed or unsigned", ir.Signed: "signed", ir.Unsigned: "unsigned"}
		return []string{"an integer of " + diag.Count(t.Width, "bit"), sign[t.Signedness]}
	case t.IsImported():
		return nil
	case t.IsForeign():
		return []string{"a type of a dialect that irls does not know"}
	case !t.IsShaped():
		return nil
	}
	if layout, ok := t.Strides(); ok && t.IsMemRef() && t.Rank() > 0 {
		phrases = append(phrases, "strides "+ir.SizesString(layout.Strides), "offset "+ir.SizeString(layout.Offset), contiguity(t, layout))
	}
	if t.IsMemRef() && t.Space != nil && !t.HasUnknownLayout() {
		phrases = append(phrases, "in "+t.SpaceName())
	}
	if count, ok := t.Elements(); ok && t.Scalable == nil {
		phrases = append(phrases, diag.Count(int(count), "element"))
		if size, ok := storedBytes(t); ok {
			phrases = append(phrases, diag.Count(int(size), "byte"))
		}
	} else if t.Unranked {
		return append(phrases, "of any rank")
	} else if n := t.DynamicSizes(); n > 0 {
		return append(phrases, diag.Count(n, "size")+" known only at run time")
	}
	return phrases
}

// storedBytes fails where the size depends on how a compiler packs or pads, as for i4, f80 and vector<8xi1>.
func storedBytes(t *ir.Type) (size int64, ok bool) {
	isWhole := func(n int64) bool { return bits.OnesCount64(uint64(n)) == 1 }
	switch {
	case t.IsScalar():
		return int64(t.Width / 8), t.Width >= 8 && isWhole(int64(t.Width))
	case t.Kind == ir.ComplexKind:
		size, ok = storedBytes(t.Elem)
		return 2 * size, ok
	case !t.IsShaped() || t.Scalable != nil:
		return 0, false
	}
	count, static := t.Elements()
	if size, ok = storedBytes(t.Elem); t.Elem == ir.I1 && !t.IsVector() {
		size, ok = 1, true
	}
	total := ir.MulSize(count, size)
	return total, ok && static && isWhole(size) && total != ir.Dynamic
}

func contiguity(t *ir.Type, layout ir.Strided) string {
	switch n := t.ContiguousDims(); {
	case n == t.Rank():
		return "contiguous"
	case n == 1:
		return "contiguous in its last dimension"
	case n > 1:
		return "contiguous in its last " + diag.Count(n, "dimension")
	case t.IsStatic() && !slices.Contains(layout.Strides, ir.Dynamic):
		return "not contiguous"
	}
	return "not known to be contiguous"
}

func attrFacts(a ir.Attr) []string {
	switch a := a.(type) {
	case ir.TypeAttr:
		return typeFacts(a.Type)
	case *ir.Elements:
		return typeFacts(a.Type)
	case ir.MapAttr:
		return mapFacts(a.Map)
	case ir.SetAttr:
		return []string{"the points of " + inputs(a.Dims, a.Symbols) + " that meet " + diag.Count(len(a.Constraints), "constraint")}
	}
	return nil
}

func inputs(dims, symbols int) string {
	if symbols == 0 {
		return diag.Count(dims, "dimension")
	}
	return diag.Count(dims, "dimension") + " and " + diag.Count(symbols, "symbol")
}

func mapFacts(m *affine.Map) []string {
	phrases := []string{"a map from " + inputs(m.Dims, m.Symbols) + " to " + diag.Count(len(m.Results), "result")}
	switch {
	case m.Dims > ir.MaxRank:
	case m.IsIdentity():
		phrases = append(phrases, "the identity")
	case m.IsPermutation():
		phrases = append(phrases, "a permutation")
	default:
		var unused []string
		for dim := range m.Dims {
			if !slices.ContainsFunc(m.Results, func(e *affine.Expr) bool { return e.Uses(affine.Dim, dim) }) {
				unused = append(unused, affine.NewDim(dim).String())
			}
		}
		if unused != nil {
			phrases = append(phrases, "which ignores "+strings.Join(unused, " and "))
		}
	}
	if simple := m.Simplify().String(); len(simple) < len(m.String()) {
		phrases = append(phrases, "the same as "+simple)
	}
	return phrases
}
