package opdef

import (
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
)

// Graph is what package semantic does for the verifier that is running.
type Graph interface {
	// Report adds a finding whose spans count from the current statement. Complete, which may
	// be nil, runs each time the finding is published, on a copy with the file's spans. It may
	// look anywhere in the file, and add related places and fixes.
	Report(d *diag.Diagnostic, complete func(*diag.Diagnostic))
	// Defer keeps a rule of the current op for each [Review], until the op is verified again.
	Defer(Deferral)
	// Watch verifies the current op again when another op's statement or operands change.
	Watch(other *ir.Op)
	// Input returns the value of an op's operand, or nil if its name is undefined.
	Input(op *ir.Op, i int) *ir.Value
	// WellFormed reports whether an op is sound and meets its declaration.
	WellFormed(op *ir.Op) bool
	// Symbol returns the op that a reference in from names. Where irls cannot tell that there
	// is none, because of a broken op or an unknown dialect, the op is nil but sure is false.
	Symbol(from *ir.Op, ref ir.SymbolRef) (op *ir.Op, sure bool)
	// ReportUndefined reports that a reference in from names nothing.
	ReportUndefined(from *ir.Op, ref ir.SymbolRef, span source.Span)
	// OfferCast adds to a published finding the fix that casts one of an op's operands, if a cast can do it.
	OfferCast(d *diag.Diagnostic, op *ir.Op, operand *ir.Operand, from, to *ir.Type)
	// Successor returns the label of one of an op's successors, or nil if it is undefined.
	Successor(op *ir.Op, i int) *ir.Op
	// Class returns what classify gave for an op, and calls it only if something that it read has changed.
	Class(op *ir.Op, classify func() uint8) uint8
}

// Checker is a verifier's way to report, and to look beyond its own statement.
// Only its first error counts, as later ones tend to follow from it. So a verifier need
// return early only where going on could panic.
type Checker struct {
	graph  Graph
	op     *ir.Op
	failed bool
	extras []func(*diag.Diagnostic)
}

// Errorf reports a broken rule at a span of the current statement, or at its name if that is empty.
func (c *Checker) Errorf(span source.Span, code diag.Code, format string, args ...any) *diag.Diagnostic {
	d := diag.New(code, span.Or(c.op.NameSpan), format, args...)
	if !c.failed && c.graph != nil {
		c.graph.Report(d, func(published *diag.Diagnostic) {
			for _, extra := range c.extras {
				extra(published)
			}
		})
	} else {
		d.Code = "" // It is dropped, and so is what is added to it.
	}
	c.failed = true
	return d
}

// Failed reports whether an error has been found.
func (c *Checker) Failed() bool { return c.failed }

func (c *Checker) onPublish(d *diag.Diagnostic, extra func(*diag.Diagnostic)) {
	if d.Code != "" {
		c.extras = append(c.extras, extra)
	}
}

// Relate adds to an error a span of another op's statement, or its name if that is empty.
func (c *Checker) Relate(d *diag.Diagnostic, other Ref, span source.Span, message string) {
	c.graph.Watch(other.op)
	c.onPublish(d, func(published *diag.Diagnostic) {
		published.Relate(other.op.Locate(span.Or(other.op.NameSpan)), "%s", message)
	})
}

// OfferResultType adds to an error the fix that gives a result another type, here and at each use.
func (c *Checker) OfferResultType(d *diag.Diagnostic, result int, t *ir.Type) {
	c.onPublish(d, func(published *diag.Diagnostic) {
		if edits := c.op.Out(result).Respell(t); edits != nil {
			published.Offer("Change the type to "+t.String()+", here and at each use", edits...)
		}
	})
}

// OfferCast adds to an error the fix that casts one of the op's operands to a type, if both are
// memrefs that memref.cast can bridge.
func (c *Checker) OfferCast(d *diag.Diagnostic, operand *ir.Operand, t *ir.Type) {
	for i := range c.op.Operands {
		if operand == &c.op.Operands[i] {
			c.onPublish(d, func(published *diag.Diagnostic) { c.graph.OfferCast(published, c.op, operand, operand.Type, t) })
		}
	}
}

// Self returns the op being verified.
func (c *Checker) Self() Ref { return Ref{c, c.op} }

// Symbol returns the op that a reference names, from the nearest symbol table. If there is
// none it reports so. The Ref is absent then, and also where irls cannot tell.
func (c *Checker) Symbol(ref ir.SymbolRef, span source.Span) Ref { return c.Self().Symbol(ref, span) }

// Ref is an op or label elsewhere in the file. The zero Ref is absent: all its methods
// give zero values.
type Ref struct {
	c  *Checker
	op *ir.Op
}

// Exists reports whether r is present.
func (r Ref) Exists() bool { return r.op != nil }

// Known reports whether r is an op of a known dialect.
func (r Ref) Known() bool { return r.op != nil && r.op.Def != nil && !r.isStranger() }

// isStranger reports whether r is imported, and the op being verified is not. To irls's own rules it
// then counts as unknown, since its C++ may implement any interface.
func (r Ref) isStranger() bool { return r.op.Has(ir.Imported) && !r.c.op.Has(ir.Imported) }

// Is reports whether r is an op with any of the names.
func (r Ref) Is(names ...string) bool {
	for _, name := range names {
		if r.Known() && r.op.Name == name {
			return true
		}
	}
	return false
}

// Same reports whether two Refs are the same op.
func (r Ref) Same(other Ref) bool { return r.op == other.op }

// Name returns the name of the op; "" for a label.
func (r Ref) Name() string {
	if r.op == nil || r.op.Kind != ir.OpStmt {
		return ""
	}
	return r.op.Name
}

// Has reports whether r is a known op with any of the traits.
func (r Ref) Has(traits ir.Trait) bool { return r.op != nil && r.op.Has(traits) }

// Parent returns the op whose region holds r. The file's top level is a builtin.module.
func (r Ref) Parent() Ref {
	if r.op == nil {
		return Ref{}
	}
	return Ref{r.c, r.op.Owner()}
}

// Enclosing returns the innermost op around r that matches. It also stops at an op of an
// unknown dialect, which might: test Known before blaming the result.
func (r Ref) Enclosing(matches func(Ref) bool) Ref {
	for r = r.Parent(); r.Known() && !matches(r); {
		r = r.Parent()
	}
	return r
}

// RegionIndex returns which of its parent's regions holds r.
func (r Ref) RegionIndex() int {
	if owner := r.Parent(); owner.Exists() {
		for i, region := range owner.op.Regions {
			if region == r.op.Parent {
				return i
			}
		}
	}
	return 0
}

// Stmt returns r's statement if it is a sound label, or a known op that meets its
// declaration; otherwise nil, and nothing should be concluded from it. Its own verifier may
// still fail, so only what the declaration states can be relied on.
func (r Ref) Stmt() *ir.Stmt {
	if r.op == nil || r.isStranger() {
		return nil
	}
	if r.op != r.c.op {
		r.c.graph.Watch(r.op)
	}
	if r.op.Kind == ir.LabelStmt && !r.op.Broken || r.c.graph.WellFormed(r.op) {
		return r.op.Stmt
	}
	return nil
}

// Source returns the op that defines operand i of r, or the label if it is a block
// argument, and its position among their results. The Ref is absent if irls cannot tell.
func (r Ref) Source(i int) (def Ref, position int) {
	if r.Stmt() == nil || r.IsLabel() {
		return Ref{}, 0
	}
	if v := r.c.graph.Input(r.op, i); v != nil && v.Op.Kind != ir.TrustStmt && !v.Op.Has(ir.Imported) {
		return Ref{r.c, v.Op}, int(v.Index)
	}
	return Ref{}, 0
}

// Precedes reports whether r comes before other in the text, in a region that holds both.
func (r Ref) Precedes(other Ref) bool {
	if r.op == nil || r.op.Parent == nil {
		return false
	}
	sibling := other.op.Within(r.op.Parent)
	return sibling != nil && r.op.Index < sibling.Index
}

// Class returns what classify gives for r, which is remembered for all verifiers, so that a
// chain of definitions is followed once and not once for each use. An op has one class only.
// Classify cannot report, and may ask only for the classes of ops that precede its own.
func (r Ref) Class(classify func(Ref) uint8) uint8 {
	if r.op == nil {
		return 0
	}
	return r.c.graph.Class(r.op, func() uint8 {
		silent := &Checker{graph: r.c.graph, op: r.op, failed: true}
		return classify(silent.Self())
	})
}

// IsLabel reports whether r starts a block.
func (r Ref) IsLabel() bool { return r.op != nil && r.op.Kind == ir.LabelStmt }

// Constant returns the value of operand i of r if a constant defines it, and nil otherwise.
func (r Ref) Constant(i int) ir.Attr {
	if def, _ := r.Source(i); def.Has(ir.ConstantLike) && def.Stmt() != nil {
		return def.op.Attr("value")
	}
	return nil
}

// Successor returns the label of one of r's successors.
func (r Ref) Successor(i int) Ref { return Ref{r.c, r.c.graph.Successor(r.op, i)} }

// Symbol is like [Checker.Symbol], but looks from r: in r itself if it is a symbol table.
func (r Ref) Symbol(ref ir.SymbolRef, span source.Span) Ref {
	op, sure := r.c.graph.Symbol(r.op, ref)
	if op == nil && sure && !r.c.failed {
		r.c.failed = true
		r.c.graph.ReportUndefined(r.op, ref, span.Or(r.c.op.NameSpan))
	}
	return Ref{r.c, op}
}

// Lookup is like [Ref.Symbol], but reports nothing.
func (r Ref) Lookup(ref ir.SymbolRef) Ref {
	op, _ := r.c.graph.Symbol(r.op, ref)
	return Ref{r.c, op}
}
