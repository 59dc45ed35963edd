package navigate

import (
	"cmp"
	"slices"

	"irls/internal/ir"
	"irls/internal/source"
)

// In the header of an unknown or broken op, "%x" may be an operand or an argument of its regions.
// The checker binds the uses inside to a TrustStmt. Here it is an operand if a definition
// comes before the op, and an argument otherwise.

func (r *resolver) resolveValue(m mention) meaning {
	if defined := r.definedAt(m.op, m.span); defined.Op != nil {
		return defined
	}
	return r.resolveOperand(m.op, m.name)
}

// definedAt returns the result or argument that op's text defines at a span of the file, if there is one.
func (r *resolver) definedAt(op *ir.Op, span source.Span) meaning {
	inOrder := func(m meaning, span source.Span) int {
		return cmp.Or(cmp.Compare(m.Span.Start, span.Start), cmp.Compare(m.Span.End, span.End))
	}
	defined := r.definitions.once(op, func() (defined []meaning) {
		for _, definer := range Definers(op) {
			for i := range definer.Bindings {
				defined = append(defined, bound(definer, &definer.Bindings[i]))
			}
		}
		slices.SortStableFunc(defined, func(a, b meaning) int { return inOrder(a, b.Span) })
		return defined
	})
	if i, found := slices.BinarySearchFunc(defined, span, inOrder); found {
		return defined[i]
	}
	return meaning{}
}

// Definers returns a statement, and the implicit labels whose arguments its text names.
func Definers(op *ir.Op) []*ir.Op {
	all := []*ir.Op{op}
	for _, region := range op.Regions {
		if entry := region.Entry(); entry != nil && entry.Label.Implicit {
			all = append(all, entry.Label)
		}
	}
	return all
}

type operandName struct {
	op   *ir.Op
	name string
}

// resolveOperand goes by the name, since [%i + %i] is two mentions of one operand.
func (r *resolver) resolveOperand(op *ir.Op, name string) meaning {
	return r.operands.once(operandName{op, name}, func() meaning { return r.findOperand(op, name) })
}

func (r *resolver) findOperand(op *ir.Op, name string) meaning {
	var v *ir.Value
	for i := 0; i < len(op.Operands) && v == nil; i++ {
		if op.Operands[i].Name == name {
			v = op.In(i)
		}
	}
	if v == nil || v.Op.Index >= op.Within(v.Op.Parent).Index {
		if trusted := trustedIn(op, name); len(trusted) > 0 {
			argument := bound(trusted[0].Op, trusted[0].Binding())
			if defined := r.definedAt(op, argument.Span); defined.Op != nil {
				return defined // what is left of a header that has lost its op
			}
			argument.guessed = v != nil // It could be a use ahead of that definition.
			return argument
		}
	}
	switch {
	case v == nil:
		return meaning{}
	case v.Op.Kind == ir.TrustStmt:
		return r.resolveOperand(v.Op.Owner(), name)
	}
	return bound(v.Op, v.Binding())
}

// trustedIn returns the values that stand for a name of op's header in its regions.
func trustedIn(op *ir.Op, name string) (values []*ir.Value) {
	for _, region := range op.Regions {
		if len(region.Ops) > 0 && region.Ops[0].Kind == ir.TrustStmt {
			trust := region.Ops[0]
			if i := slices.IndexFunc(trust.Bindings, func(b ir.Binding) bool { return b.Name == name }); i >= 0 {
				values = append(values, trust.Out(i))
			}
		}
	}
	return values
}

func bound(definer *ir.Op, b *ir.Binding) meaning {
	return meaning{Entity: Entity{Value, b.Name, definer.Locate(b.Span), definer}, binding: b}
}

func (m meaning) results() []ir.Value {
	switch {
	case m.binding == nil:
		return nil
	case m.Op.Untyped:
		return m.Op.Values[m.binding.First:][:1]
	}
	return m.Op.Values[m.binding.First:][:m.binding.Count]
}

func (m meaning) result(number int32) *ir.Value {
	if m.Op.Untyped {
		number = 0
	}
	if results := m.results(); int(number) < len(results) {
		return &results[number]
	}
	return nil
}

// valuePassages returns the text of the statements that define or use a value.
func (r *resolver) valuePassages(value meaning) (found []passage) {
	seen := map[*ir.Op]bool{}
	var visit func(*ir.Op)
	visitUsers := func(v *ir.Value) {
		for use := range v.Uses() {
			visit(use.Op)
		}
	}
	visit = func(op *ir.Op) {
		for op.Implicit {
			op = op.Owner()
		}
		if !seen[op] {
			seen[op], found = true, slices.AppendSeq(found, r.passages(op))
			for _, v := range trustedIn(op, value.Name) {
				visitUsers(v)
			}
		}
	}
	visit(value.Op)
	for i := range value.results() {
		visitUsers(&value.results()[i])
	}
	return found
}

// reserved returns the text in which a mention keeps MLIR's parser from defining its name again:
// from there, or from where the definition takes effect, to the end of the definition's region.
func reserved(m mention, value meaning) source.Span {
	span := source.Span{Start: value.Span.Start, End: regionSpan(value.Op.Parent).End}
	switch owner := value.Op.Owner(); {
	case value.Op.Kind == ir.TrustStmt:
		span.End = extent(owner).End
	case owner.Parent == nil || owner.Broken:
		span.End++ // as if it had a closing brace
	}
	if value.Op.Kind == ir.OpStmt {
		span.Start = extent(value.Op).End // Its own regions do not see its results.
	}
	if m.span != value.Span {
		span.Start = min(span.Start, m.span.Start)
	}
	return span
}

func regionSpan(region *ir.Region) source.Span {
	return region.Owner.Locate(region.Body.Span).Or(extent(region.Owner))
}
