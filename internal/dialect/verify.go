package dialect

import (
	"cmp"
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/source"
)

// A typed is an operand, a result or an attribute, with its type.
type typed struct {
	what string
	*ir.Type
	span source.Span
}

// A likeness is something that types may have to share.
type likeness struct {
	noun   string
	code   diag.Code
	differ func(a, b *ir.Type) bool // surely; neither is Unknown
}

var (
	sameType     = likeness{"type", diag.TypeMismatch, func(a, b *ir.Type) bool { return !a.Matches(b) }}
	sameElements = likeness{"element type", diag.TypeMismatch, ofBuiltins(func(a, b *ir.Type) bool { return !a.ElemOrSelf().Matches(b.ElemOrSelf()) })}
	sameRank     = likeness{"rank", diag.ShapeMismatch, func(a, b *ir.Type) bool { return a.IsRanked() && b.IsRanked() && a.Rank() != b.Rank() }}
	sameShape    = likeness{"shape", diag.ShapeMismatch, func(a, b *ir.Type) bool { return a.IsRanked() && b.IsRanked() && !slices.Equal(a.Shape, b.Shape) }}
	sameCount    = likeness{"number of elements", diag.ShapeMismatch, func(a, b *ir.Type) bool {
		m, known := a.Elements()
		n, alsoKnown := b.Elements()
		return known && alsoKnown && m != n
	}}
	// The traits let a dynamic size stand for any other.
	compatibleShape = likeness{"shape", diag.ShapeMismatch, ofBuiltins(func(a, b *ir.Type) bool {
		return a.IsShaped() != b.IsShaped() || a.IsRanked() && b.IsRanked() && !slices.EqualFunc(a.Shape, b.Shape, ir.CompatibleSizes)
	})}
)

// ofBuiltins leaves out the types of dialects, which may be shaped for all that irls knows.
func ofBuiltins(differ func(a, b *ir.Type) bool) func(a, b *ir.Type) bool {
	return func(a, b *ir.Type) bool { return a.Kind != ir.DialectKind && b.Kind != ir.DialectKind && differ(a, b) }
}

var relationLikeness = map[string]likeness{"type": sameType, "element type": sameElements, "rank": sameRank, "shape": sameShape, "element count": sameCount}

var traitLikeness = map[string]struct {
	withResults bool
	all         []likeness
}{
	"SameOperandsAndResultType":        {true, []likeness{sameElements, compatibleShape}},
	"SameOperandsAndResultElementType": {true, []likeness{sameElements}},
	"SameOperandsAndResultShape":       {true, []likeness{compatibleShape}},
	"SameOperandsAndResultRank":        {true, []likeness{sameRank}},
	"SameTypeOperands":                 {false, []likeness{sameType}},
	"SameOperandsElementType":          {false, []likeness{sameElements}},
	"SameOperandsShape":                {false, []likeness{compatibleShape}},
}

func (op *Op) verify(c *opdef.Checker, s *ir.Stmt) {
	for _, trait := range op.Traits {
		if rule, ok := traitLikeness[trait]; ok {
			values := operandsOf(s.Operands)
			if rule.withResults {
				values = append(values, resultsOf(s.Results)...)
			}
			for _, like := range rule.all {
				like.check(c, s, values)
			}
		}
	}
	if op.has("ResultsBroadcastableShape") {
		checkBroadcast(c, s)
	}
	for _, body := range s.Bodies {
		if op.has("NoRegionArguments") && len(body.Args()) > 0 {
			label := body.Label(0)
			c.Errorf(body.Locate(label, label.NameSpan), diag.InvalidRegion, "the regions of %s take no arguments", s.Name)
		}
	}
	for _, r := range op.Relations {
		r.check(c, s)
	}
}

func (like likeness) check(c *opdef.Checker, s *ir.Stmt, values []typed) {
	values = slices.DeleteFunc(values, func(v typed) bool { return v.Type == ir.Unknown })
	first := max(0, slices.IndexFunc(values, func(v typed) bool { return v.IsRanked() }))
	for _, v := range values {
		if model := values[first]; like.differ(model.Type, v.Type) {
			c.Errorf(v.span, like.code, "in %s, %s must have the same %s as %s, but it is %s and that is %s", s.Name, v.what, like.noun, model.what, v.Brief(), model.Brief()).
				Relate(model.span.Or(s.NameSpan), "%s has type %s", model.what, model.Brief())
			return
		}
	}
}

func (r *Relation) check(c *opdef.Checker, s *ir.Stmt) {
	var values []typed
	for _, name := range r.Of {
		if v, ok := soleValue(s, name); ok {
			values = append(values, v)
		}
	}
	if like, ok := relationLikeness[r.Same]; ok {
		like.check(c, s, values)
	}
	if r.Derive != "" && len(r.Of) == 2 && len(values) == 2 {
		from, to := values[0], values[1]
		if want := followType(r.Derive, from.Type); want != nil && !want.Matches(to.Type) {
			c.Errorf(to.span, diag.TypeMismatch, "in %s, %s must have type %s to go with %s, not %s", s.Name, to.what, want.Brief(), from.what, to.Brief()).
				Relate(from.span.Or(s.NameSpan), "%s has type %s", from.what, from.Brief())
		}
	}
	if r.Holds != nil && judge(r.Holds, s) == no {
		c.Errorf(s.NameSpan, diag.InvalidType, "%s breaks its rule: %s", s.Name, plain(cmp.Or(r.Summary, "a condition on its types")))
	}
}

// soleValue returns what is in a slot that holds at most one value, or a typed attribute.
func soleValue(s *ir.Stmt, name string) (typed, bool) {
	def := opdef.Of(s)
	sole := func(slot opdef.Slot) bool { return slot.Name == name && slot.Arity != opdef.Many }
	var values []typed
	if slices.ContainsFunc(def.Operands, sole) {
		values = operandsOf(s.Group(name))
	} else if slices.ContainsFunc(def.Results, sole) {
		values = resultsOf(s.ResultGroup(name))
	} else if t := ir.TypeOfAttr(s.Attr(name)); t != nil && t != ir.None {
		values = []typed{{"'" + name + "'", t, s.AttrSpan(name)}}
	}
	if len(values) != 1 {
		return typed{}, false
	}
	return values[0], true
}

func operandsOf(operands []ir.Operand) (values []typed) {
	for _, o := range operands {
		values = append(values, typed{o.String(), o.Type, o.TypeSpan.Or(o.Span)})
	}
	return values
}

func resultsOf(results []ir.Result) (values []typed) {
	for _, r := range results {
		values = append(values, typed{"the result", r.Type, r.TypeSpan})
	}
	return values
}

// checkBroadcast checks the sizes that are static. Shapes line up at their last dimensions.
func checkBroadcast(c *opdef.Checker, s *ir.Stmt) {
	var sizes []int64 // from the last dimension on
	allRanked := true
	for _, o := range s.Operands {
		allRanked = allRanked && o.Type.IsRanked()
		for i, size := range reversed(o.Type.Shape) {
			switch {
			case i == len(sizes):
				sizes = append(sizes, size)
			case size > 1 && sizes[i] > 1 && size != sizes[i]:
				c.Errorf(o.TypeSpan.Or(o.Span), diag.ShapeMismatch, "%s broadcasts its operands, but %s has the size %d where an earlier one has %d", s.Name, o, size, sizes[i])
			case size > 1 || sizes[i] == 1:
				sizes[i] = size
			}
		}
	}
	for _, r := range s.Results {
		differ := func(have, want int64) bool { return have > 0 && want > 0 && have != want }
		if shape := reversed(r.Type.Shape); allRanked && r.Type.IsRanked() && len(s.Operands) > 0 &&
			(len(shape) < len(sizes) || !slices.EqualFunc(shape[:len(sizes)], sizes, func(a, b int64) bool { return !differ(a, b) })) {
			c.Errorf(r.TypeSpan, diag.ShapeMismatch, "the operands of %s broadcast to the shape %s, which %s does not have", s.Name, ir.SizesString(reversed(sizes)), r.Type.Brief())
		}
	}
}

func reversed(sizes []int64) []int64 {
	sizes = slices.Clone(sizes)
	slices.Reverse(sizes)
	return sizes
}
