package semantic

import (
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
)

// name is a spelling such as "%0", with its definitions in all regions.
type name struct {
	text string
	defs []*def
	only [1]*def // the storage of defs, until there are two
	// The name holds its entry in one table itself. In a long function, most names are in no other.
	table *valueTable
	entry *def
}

// def is one of a statement's bindings.
type def struct {
	name    *name
	node    *node
	binding int32 // position in the statement's Bindings
	slot    int32 // position in name.defs
	// ambiguous says that the region defines the name again, so a use may mean either.
	ambiguous bool
}

type scopedName struct {
	scope *scope
	name  *name
}

func (d *def) Binding() *ir.Binding { return &d.node.Bindings[d.binding] }

func (d *def) values() []ir.Value {
	b := d.Binding()
	if d.node.Untyped {
		return d.node.Values[b.First : b.First+1]
	}
	return d.node.Values[b.First : b.First+b.Count]
}

// trusted reports whether d is only a guess at what an unknown or broken op binds.
func (d *def) trusted() bool {
	return d.node.Kind == ir.TrustStmt || d.node.Broken && d.node.Kind != ir.OpStmt
}

func (d *def) precedes(other *def) bool {
	return d.node.Index < other.node.Index || d.node == other.node && d.binding < other.binding
}

func sameBindings(a, b *ir.Stmt) bool {
	return a.Untyped == b.Untyped && a.Broken == b.Broken && len(a.Results) == len(b.Results) &&
		slices.EqualFunc(a.Bindings, b.Bindings, func(x, y ir.Binding) bool { return x.Name == y.Name && x.Count == y.Count })
}

func (n *node) makeValues() {
	n.Values, n.defs = make([]ir.Value, len(n.Results)), make([]def, len(n.Bindings))
	for i := range n.Values {
		n.Values[i] = ir.Value{Op: &n.Op, Index: int32(i)}
	}
}

func (c *checker) define(n *node) {
	for i, b := range n.Bindings {
		nm := c.names[b.Name]
		if nm == nil {
			nm = &name{text: b.Name}
			nm.defs, c.names[b.Name] = nm.only[:0], nm
		}
		d, r := &n.defs[i], scopeOf(n.Parent)
		*d = def{name: nm, node: n, binding: int32(i), slot: int32(len(nm.defs))}
		if nm.defs = append(nm.defs, d); len(nm.defs) > 1 {
			nm.only[0] = nil // It would keep its region alive for as long as the name.
		}
		if r.settled {
			c.touchedNames[scopedName{r, nm}] = struct{}{}
		} else if first := r.values.get(nm); first != nil {
			first.ambiguous = true
		} else {
			r.values.add(d)
		}
	}
}

func (c *checker) undefine(n *node) {
	for i := range n.Values {
		c.enqueueUsers(&n.Values[i])
	}
	for i := range n.defs {
		d := &n.defs[i]
		nm, last := d.name, len(d.name.defs)-1
		nm.defs[d.slot] = nm.defs[last]
		nm.defs[d.slot].slot, nm.defs[last] = d.slot, nil
		if nm.defs = nm.defs[:last]; last == 0 {
			delete(c.names, nm.text)
		}
		if nm.entry == d { // The name may outlive the region.
			nm.table, nm.entry = nil, nil
		}
		if r := scopeOf(n.Parent); r.settled {
			c.touchedNames[scopedName{r, nm}] = struct{}{}
		}
	}
}

func (c *checker) enqueueUsers(v *ir.Value) {
	for use := range v.Uses() {
		c.enqueue(nodeOf(use.Op))
	}
}

// settleNames repairs the tables of the regions that gained or lost a definition, and queues
// each op that may now mean another value. It reports false if that would take too long.
func (c *checker) settleNames() bool {
	const perNode, slack = 16, 1 << 12
	work := 0
	for key := range c.touchedNames {
		work += len(key.name.defs)
	}
	if work > perNode*c.size+slack {
		return false
	}
	for key := range c.touchedNames {
		c.settleName(key.scope, key.name)
	}
	if len(c.touchedNames) > 0 {
		c.touchedNames = map[scopedName]struct{}{}
	}
	return true
}

func (c *checker) settleName(r *scope, nm *name) {
	c.changed(c.valueNames.of(nm.text))
	var first *def
	count := 0
	for _, d := range nm.defs {
		if d.node.Parent == &r.Region {
			if count++; first == nil || d.precedes(first) {
				first = d
			}
		}
		if d.node.Within(&r.Region) != nil || r.Owner.Within(d.node.Parent) != nil {
			c.enqueue(d.node)
			for i := range d.values() {
				c.enqueueUsers(&d.values()[i])
			}
		}
	}
	if r.values.remove(nm); first != nil {
		first.ambiguous = count > 1
		r.values.add(first)
	}
}

// lookup returns the definition that a use in an op means: the innermost that comes before
// it, or else the innermost that comes after. Holder is the op, or its ancestor in that region.
func (c *checker) lookup(user *ir.Op, text string) (found *def, holder *ir.Op) {
	nm := c.names[text]
	for at := user; nm != nil && at.Parent != nil; at = at.Owner() {
		if d := scopeOf(at.Parent).values.get(nm); d != nil && d.node.Index < at.Index {
			return d, at
		} else if d != nil && found == nil {
			found, holder = d, at
		}
	}
	return found, holder
}

// checkDefinitions reports a name that is defined while an earlier definition is in sight.
func (c *checker) checkDefinitions(n *node) {
	for i := range n.defs {
		d := &n.defs[i]
		if len(d.name.defs) == 1 || d.trusted() || n.Broken {
			continue
		}
		if earlier := d.shadowed(); earlier != nil && !earlier.trusted() {
			c.add(finding{diag.New(diag.Redefinition, d.Binding().Span, "%s is already defined", d.name.text), func(r *report, published *diag.Diagnostic) bool {
				published.Relate(earlier.node.Locate(earlier.Binding().Span), "the first definition is here")
				return !r.repeats(earlier, published) // A region that has lost its header leaks its names to all that follow.
			}})
			return
		}
	}
}

func (d *def) shadowed() *def {
	if first := scopeOf(d.node.Parent).values.get(d.name); first != d {
		return first
	}
	// An unknown op's custom form may start its regions with no names in sight.
	for at := d.node.Owner(); at.Parent != nil && (at.Def != nil || at.Generic); at = at.Owner() {
		if outer := scopeOf(at.Parent).values.get(d.name); outer != nil && outer.node.Index < at.Index {
			return outer
		}
	}
	return nil
}
