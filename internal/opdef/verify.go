package opdef

import (
	"slices"
	"strings"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
)

// Verifier checks the ops of one graph, one at a time.
type Verifier struct {
	language *Language
	checker  *Checker // used again until it finds an error, which keeps hold of it
}

// NewVerifier returns a verifier that reports to a graph.
func (l *Language) NewVerifier(graph Graph) *Verifier { return &Verifier{l, &Checker{graph: graph}} }

func (v *Verifier) start(op *ir.Op) *Checker {
	if v.checker.failed {
		v.checker = &Checker{graph: v.checker.graph}
	}
	v.checker.op = op
	return v.checker
}

// Declared checks a sound op against its declaration, and reports whether it meets that.
// It reads only the op's statement.
func (v *Verifier) Declared(op *ir.Op) bool {
	c := v.start(op)
	Of(op.Stmt).checkDeclared(c, op.Stmt)
	return !c.failed
}

// Verify checks the other rules of an op that meets its declaration, and reports whether they hold.
// An op may fail either check without a finding of its own, if the mistake is reported inside it.
func (v *Verifier) Verify(op *ir.Op) bool {
	c, def := v.start(op), Of(op.Stmt)
	def.checkPlace(c)
	if !c.failed && def.Verify != nil {
		def.Verify(c, op.Stmt)
	}
	for _, a := range op.Attrs {
		if prefix, _, ok := strings.Cut(a.Name, "."); ok && !c.failed {
			if dialect := v.language.dialects[prefix]; dialect != nil && dialect.VerifyAttr != nil {
				dialect.VerifyAttr(c, op.Stmt, a)
			}
		}
	}
	for _, rule := range v.language.spaceRules {
		if !c.failed && hasNamedSpace(op.Stmt) {
			rule(c, op.Stmt)
		}
	}
	return !c.failed
}

func hasNamedSpace(s *ir.Stmt) bool {
	named := func(t *ir.Type) bool {
		_, ok := t.Space.(ir.String)
		return ok
	}
	return slices.ContainsFunc(s.Operands, func(o ir.Operand) bool { return named(o.Type) }) ||
		slices.ContainsFunc(s.Results, func(r ir.Result) bool { return named(r.Type) })
}

// WellFormed reports whether a statement is a sound op that meets its declaration.
// A verifier asks this of the statements in its own regions before it relies on them.
func WellFormed(s *ir.Stmt) bool {
	if s == nil || !s.Sound() {
		return false
	}
	c := Checker{op: &ir.Op{Stmt: s}}
	Of(s).checkDeclared(&c, s)
	return !c.failed
}

// IsExact reports whether a statement is surely one whole op. The custom form of an unknown
// dialect's op is only skimmed, and may have taken the next op with it.
func IsExact(s *ir.Stmt) bool { return s.Sound() || s.Kind == ir.OpStmt && s.Generic && !s.Broken }

func (d *Def) checkDeclared(c *Checker, s *ir.Stmt) {
	for i := range d.Attrs {
		slot := &d.Attrs[i]
		if a := s.Attr(slot.Name); a == nil && !slot.Optional {
			c.Errorf(s.NameSpan, diag.MissingAttribute, "%s needs the attribute '%s': %s", d.Name, slot.Name, slot.Kind.Summary)
		} else if a != nil && slot.Kind.Accepts != nil && !slot.Kind.Accepts(a) {
			c.Errorf(s.AttrSpan(slot.Name), diag.InvalidAttribute, "'%s' must be %s", slot.Name, slot.Kind.Summary)
		}
	}
	// A derived type is blamed only once the type that it comes from is known to be right.
	for _, derived := range [...]bool{false, true} {
		for i := 0; i < len(d.Operands)+len(d.Results) && !c.failed; i++ {
			if slot := d.slot(i); slot.Type.From != "" == derived {
				d.checkSlot(c, s, i)
			}
		}
	}
	if !c.failed && d.Traits&ir.Elementwise != 0 {
		checkElementwise(c, s)
	}
	d.checkRegions(c, s)
	if want, variadic := len(d.Successors), len(d.Successors) > 0 && d.Successors[len(d.Successors)-1].Variadic; !countFits(len(s.Successors), want, variadic) {
		c.Errorf(s.NameSpan, diag.CountMismatch, "%s has %s, not %d", d.Name, diag.Count(want, "successor"), len(s.Successors))
	}
}

func countFits(have, slots int, lastIsVariadic bool) bool {
	return have == slots || lastIsVariadic && have >= slots-1
}

// values is the types in one slot, whether they are of operands or of results.
type values struct {
	operands []ir.Operand
	results  []ir.Result
}

func (d *Def) values(s *ir.Stmt, draft int) values {
	if draft < len(d.Operands) {
		return values{operands: s.Group(d.Operands[draft].Name)}
	}
	return values{results: s.ResultGroup(d.slot(draft).Name)}
}

func (v values) len() int { return len(v.operands) + len(v.results) }

func (v values) at(i int) (*ir.Type, source.Span) {
	if len(v.operands) > 0 {
		return v.operands[i].Type, v.operands[i].TypeSpan.Or(v.operands[i].Span)
	}
	return v.results[i].Type, v.results[i].TypeSpan
}

func (v values) describe(i int, op string) string {
	switch {
	case len(v.operands) > 0:
		return "in " + op + ", " + v.operands[i].String()
	case len(v.results) > 1:
		return "each result of " + op
	}
	return "the result of " + op
}

func (d *Def) checkSlot(c *Checker, s *ir.Stmt, draft int) {
	slot, have := d.slot(draft), d.values(s, draft)
	rule := &slot.Type
	for i := range have.len() {
		t, span := have.at(i)
		if !d.imported() && (t == ir.Unknown || rule.Fixed != nil && t != rule.Fixed) || rule.Accepts != nil && !rule.Accepts(t) {
			c.Errorf(span, diag.InvalidType, "%s must be %s, not %s", have.describe(i, d.Name), rule.Summary, t)
			return
		}
	}
	if rule.From == "" || d.imported() { // An imported op's verifier relates its types, since it may ask less than equality.
		return
	}
	from, paired := values{}, false
	if draft := d.draftIndex(rule.From); draft >= 0 {
		from, paired = d.values(s, draft), d.slot(draft).Arity == Many
	} else if t := ir.TypeOfAttr(s.Attr(rule.From)); t != nil {
		from.results = []ir.Result{{Type: t, TypeSpan: s.AttrSpan(rule.From)}}
	}
	if paired && from.len() != have.len() {
		c.Errorf(s.NameSpan, diag.CountMismatch, "%s needs as many '%s' as '%s', but has %d and %d", d.Name, slot.Name, rule.From, have.len(), from.len())
		return
	}
	for i := 0; i < have.len() && from.len() > 0; i++ {
		t, span := have.at(i)
		origin, originSpan := from.at(min(i, from.len()-1))
		if want := rule.derive(ir.Result{Type: origin}).Type; !t.Matches(want) && (rule.Tolerates == nil || !rule.Tolerates(t, want)) {
			c.Errorf(span, diag.TypeMismatch, "%s must have type %s to go with '%s', not %s", have.describe(i, d.Name), want, rule.From, t).
				Relate(originSpan.Or(s.NameSpan), "'%s' has type %s", rule.From, origin)
		}
	}
}

func (d *Def) checkRegions(c *Checker, s *ir.Stmt) {
	if want := len(d.Regions); !countFits(len(s.Bodies), want, want > 0 && d.Regions[want-1].Variadic) {
		c.Errorf(s.NameSpan, diag.CountMismatch, "%s has %s, not %d", d.Name, diag.Count(want, "region"), len(s.Bodies))
		return
	}
	for i, body := range s.Bodies {
		slot := d.Regions[min(i, len(d.Regions)-1)]
		if n := body.Blocks(); n > 0 && entryIsInDoubt(body) {
			c.failed = true // Its arguments are unknown, and their mistake has been reported.
		} else if n > 1 && slot.Blocks != Many {
			label := body.Label(1)
			c.Errorf(body.Locate(label, label.NameSpan), diag.InvalidRegion, "the region '%s' of %s holds a single block, but this starts a second", slot.Name, d.Name)
		} else if n == 0 && slot.Blocks == One {
			c.Errorf(s.NameSpan, diag.InvalidRegion, "the region '%s' of %s needs a block", slot.Name, d.Name)
		}
	}
}

// entryIsInDoubt reports whether a body starts with a broken label, or with junk that may be meant for one.
func entryIsInDoubt(body *ir.Body) bool {
	label := body.Label(0)
	first, _ := body.Ends(0)
	junk := first != nil && first.Broken && first.Def == nil
	return label.Broken || junk && label.Implicit && len(label.Results) == 0
}

// checkPlace checks what the declaration says about the ops around this one, and at the end of its regions.
func (d *Def) checkPlace(c *Checker) {
	parent := c.Self().Parent()
	if len(d.Parents) > 0 && !parent.Is(d.Parents...) && parent.Stmt() != nil {
		c.Errorf(c.op.NameSpan, diag.MisplacedOp, "%s belongs directly in %s, not in %s", d.Name, strings.Join(d.Parents, " or "), parent.Name())
	}
	if d.Traits&ir.Symbol != 0 && c.op.Attr("sym_name") != nil {
		d.checkSymbol(c, parent)
	}
	for _, body := range c.op.Bodies {
		if d.EndsWith != "" {
			c.CheckEnd(body, "a region", d.EndsWith)
		}
	}
}

// CheckEnd checks that one of the op's regions, which the message calls what, ends with the op want.
func (c *Checker) CheckEnd(body *ir.Body, what, want string) {
	last := body.Last()
	if last == nil || last.Name == want || !IsExact(last) {
		return
	}
	if def := Of(last); def != nil {
		if !last.Has(ir.Terminator) {
			return // The block has no terminator, and that is reported.
		}
		if len(def.Parents) > 0 && !slices.Contains(def.Parents, c.op.Name) {
			c.failed = true // It finds this mistake itself.
		}
	}
	c.Errorf(body.Locate(last, last.NameSpan), diag.InvalidRegion, "%s of %s ends with %s, not with %s", what, c.op.Name, want, last.Name).
		Relate(c.op.NameSpan, "the %s is here", c.op.Name)
}

func (d *Def) checkSymbol(c *Checker, parent Ref) {
	const key = "sym_visibility"
	if c.op.Attr(key) != nil && !slices.Contains([]string{"public", "private", "nested"}, c.op.Text(key)) {
		c.Errorf(c.op.AttrSpan(key), diag.InvalidAttribute, "a symbol is public, private or nested")
	}
	if !parent.Has(ir.SymbolTable) && parent.Stmt() != nil {
		c.Errorf(c.op.NameSpan, diag.MisplacedOp, "%s defines a symbol, so it belongs directly in a module, not in %s", d.Name, parent.Name())
	}
}

func checkElementwise(c *Checker, s *ir.Stmt) {
	var first *ir.Type
	for _, group := range [...]values{{operands: s.Operands}, {results: s.Results}} {
		for i := range group.len() {
			t, span := group.at(i)
			switch mapped, isResult := t.IsVector() || t.IsTensor(), len(group.results) > 0; {
			case t == ir.Unknown:
				return
			case isResult && mapped != (first != nil):
				c.Errorf(span, diag.ShapeMismatch, "%s works on each element, so its result is a vector or tensor exactly when an operand is", s.Name)
			case !mapped:
			case first == nil:
				first = t
			case !alikeInShape(t, first):
				c.Errorf(span, diag.ShapeMismatch, "%s works on each element, so it needs one kind and shape throughout, but has %s and %s", s.Name, first, t)
			}
		}
	}
}

// alikeInShape follows MLIR, which asks whether each vector is scalable but not in which dimensions.
func alikeInShape(a, b *ir.Type) bool {
	return a.Kind == b.Kind && a.Unranked == b.Unranked && (a.Scalable == nil) == (b.Scalable == nil) &&
		slices.EqualFunc(a.Shape, b.Shape, ir.CompatibleSizes)
}
