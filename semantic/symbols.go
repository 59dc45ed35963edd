package semantic

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
	"irls/internal/spell"
)

type scopedSymbol struct {
	scope *scope
	name  string
}

// symbolOf returns the name under which n is entered in its region's table, or "".
func symbolOf(n *node) string {
	if n.Parent == nil || len(n.Attrs) == 0 || n.Owner().Def != nil && !n.Owner().Has(ir.SymbolTable) {
		return ""
	}
	return n.Symbol()
}

func (c *checker) addSymbol(n *node) {
	name := symbolOf(n)
	if name == "" {
		return
	}
	r := scopeOf(n.Parent)
	if r.symbols == nil {
		r.symbols = map[string][]*node{}
	}
	r.symbols[name] = append(r.symbols[name], n)
	c.touchSymbol(r, name)
}

func (c *checker) removeSymbol(n *node) {
	if name := symbolOf(n); name != "" {
		c.touchSymbol(scopeOf(n.Parent), name)
	}
}

func (c *checker) touchSymbol(r *scope, name string) {
	if r.settled {
		c.touchedSymbols[scopedSymbol{r, name}] = struct{}{}
	}
}

// settleSymbols puts the ops that define each touched symbol back in the order of the text.
func (c *checker) settleSymbols() {
	for key := range c.touchedSymbols {
		c.changed(c.symbolNames.of(key.name))
		defs := slices.DeleteFunc(key.scope.symbols[key.name], func(n *node) bool { return n.removed || symbolOf(n) != key.name })
		slices.SortFunc(defs, func(a, b *node) int { return cmp.Compare(a.Index, b.Index) })
		if key.scope.symbols[key.name] = slices.Compact(defs); len(defs) == 0 {
			delete(key.scope.symbols, key.name)
		}
		for _, n := range key.scope.symbols[key.name] {
			c.enqueue(n)
		}
	}
	if len(c.touchedSymbols) > 0 {
		c.touchedSymbols = map[scopedSymbol]struct{}{}
	}
}

// certainSymbol returns the first op that surely defines a symbol. The name of a skimmed op is a guess.
func (r *scope) certainSymbol(name string) *node {
	const guesses = 16 // before the rest are taken to be guesses too
	defs := r.symbols[name]
	if i := slices.IndexFunc(defs[:min(len(defs), guesses)], func(n *node) bool { return !n.Untyped }); i >= 0 {
		return defs[i]
	}
	return nil
}

func (c *checker) checkSymbol(n *node) {
	name := symbolOf(n)
	if name == "" || n.Untyped || n.Owner().Def == nil {
		return
	}
	if first := scopeOf(n.Parent).certainSymbol(name); first != nil && first != n {
		c.Report(diag.New(diag.Redefinition, n.AttrSpan("sym_name"), "@%s is already defined", name), func(d *diag.Diagnostic) {
			d.Relate(first.Locate(first.AttrSpan("sym_name")), "the first definition is here")
		})
	}
}

// findSymbol resolves a reference from the nearest symbol table. If that fails, table is the
// one that lacks the name ref[step], or nil if the symbol could exist out of irls's sight.
func findSymbol(from *ir.Op, ref ir.SymbolRef) (found, table *ir.Op, step int) {
	for found = from; found.Def != nil && !found.Has(ir.SymbolTable); {
		found = found.Owner()
	}
	for step, name := range ref {
		table = found
		if len(table.Regions) == 0 || table.Def != nil && !table.Has(ir.SymbolTable) {
			return nil, table, step
		}
		r := scopeOf(table.Regions[0])
		n := r.certainSymbol(name)
		if n == nil && (table.Def == nil || len(r.symbols[name]) > 0) {
			return nil, nil, step
		} else if n == nil {
			return nil, table, step
		}
		found = &n.Op
	}
	return found, nil, 0
}

// Symbol implements [opdef.Graph].
func (c *checker) Symbol(from *ir.Op, ref ir.SymbolRef) (op *ir.Op, sure bool) {
	for _, name := range ref {
		c.watch(c.symbolNames.of(name))
	}
	op, table, _ := findSymbol(from, ref)
	if table == nil || table.Def == nil || c.excerpt && table.Parent == nil {
		return op, op != nil
	}
	c.Watch(table)
	return nil, !table.Broken
}

// Lookup implements [ir.Program].
func (c *checker) Lookup(from *ir.Op, ref ir.SymbolRef) *ir.Op {
	op, _, _ := findSymbol(from, ref)
	return op
}

// Named implements [ir.Program].
func (c *checker) Named(region *ir.Region, symbol string) iter.Seq[*ir.Op] {
	return func(yield func(*ir.Op) bool) {
		for _, n := range scopeOf(region).symbols[symbol] {
			if !yield(&n.Op) {
				return
			}
		}
	}
}

// ReportUndefined implements [opdef.Graph].
func (c *checker) ReportUndefined(from *ir.Op, ref ir.SymbolRef, span source.Span) {
	c.add(finding{diag.New(diag.UndefinedSymbol, span, "%s is not defined", ref), func(r *report, d *diag.Diagnostic) bool {
		_, table, step := findSymbol(from, ref)
		if len(table.Regions) == 0 {
			return true
		}
		region := table.Regions[0]
		if r.hasNamelessSymbol(region) {
			return false
		}
		if r.maySearch() {
			if meant := spell.Nearest(ref[step], maps.Keys(scopeOf(region).symbols)); meant != "" && r.text.Slice(d.Span) == ref.String() {
				fixed := slices.Clone(ref)
				fixed[step] = meant
				d.Message += "; did you mean " + fixed.String() + "?"
				d.Offer("Change to "+fixed.String(), source.Edit{Span: d.Span, Text: fixed.String()})
			}
		}
		return !r.repeats(lostName{region, ref.String()}, d)
	}})
}

// hasNamelessSymbol reports whether an op in a symbol table is broken where its name would be.
func (r *report) hasNamelessSymbol(region *ir.Region) bool {
	broken, known := r.namelessSymbols[region]
	if !known {
		broken = slices.ContainsFunc(region.Ops, func(op *ir.Op) bool { return op.Broken && op.Has(ir.Symbol) && op.Symbol() == "" })
		r.namelessSymbols[region] = broken
	}
	return broken
}
