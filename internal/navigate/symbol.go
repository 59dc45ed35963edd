package navigate

import "irls/internal/ir"

func (r *resolver) resolveSymbol(m mention) meaning {
	if hasSureName(m.op) && m.op.Locate(m.op.AttrSpan("sym_name")) == m.span {
		return meaning{Entity: symbolOf(m.op)}
	}
	if r.text.Slice(m.span)[0] == '"' { // a sym_name that the checker does not take for one
		return meaning{}
	}
	op, guessed := r.lookOutwards(m.op, m.path[0])
	for i := 1; i < len(m.path) && op != nil; i++ {
		guessed = guessed || op.Def == nil
		op = r.member(op, m.path[i])
	}
	if op == nil {
		return meaning{}
	}
	return meaning{Entity: symbolOf(op), guessed: guessed || !hasSureName(op)}
}

func symbolOf(op *ir.Op) Entity {
	return Entity{Symbol, "@" + op.Symbol(), op.Locate(op.AttrSpan("sym_name")), op}
}

// hasSureName reports whether op defines a symbol. Of an unknown op in custom form, the checker
// takes the first symbol for its name, though that may as well be a reference.
func hasSureName(op *ir.Op) bool { return op.Symbol() != "" && (op.Def != nil || !op.Untyped) }

// hasLikelyName accepts llvm.func @f and llvm.mlir.global @g, but not llvm.call @f.
func hasLikelyName(op *ir.Op) bool {
	return op.Symbol() != "" && len(op.Bindings) == 0 && (isModule(op.Owner()) || len(op.Bodies) > 0)
}

// lookOutwards finds a symbol in the nearest table. That is a guess if an unknown op, which may
// be a table, lies between; or if from is itself a table, whose attributes may mean either side.
func (r *resolver) lookOutwards(from *ir.Op, name string) (found *ir.Op, guessed bool) {
	if from.Kind == ir.AliasStmt {
		return r.lookFromAlias(name), true
	}
	if guessed = from.Has(ir.SymbolTable); guessed {
		found = r.member(from, name)
	}
	for table := from.Owner(); found == nil || !hasSureName(found); table = table.Owner() {
		if outer := r.member(table, name); outer != nil {
			found = outer
		}
		guessed = guessed || table.Def == nil
		if table.Has(ir.SymbolTable) {
			break
		}
	}
	return found, guessed
}

// lookFromAlias looks where an alias is likely to be used: at the top level, or in a module there.
func (r *resolver) lookFromAlias(name string) *ir.Op {
	root := r.program.Root()
	return r.found.once(scopedName{nil, name}, func() *ir.Op {
		found := r.member(root, name)
		for _, op := range root.Regions[0].Ops {
			if found == nil && op.Has(ir.SymbolTable) {
				found = r.member(op, name)
			}
		}
		return found
	})
}

// member returns the op that best fits a name in a table: a sure one, or else a likely one with a body.
func (r *resolver) member(table *ir.Op, name string) *ir.Op {
	if len(table.Regions) == 0 {
		return nil
	}
	return r.found.once(scopedName{table.Regions[0], "@" + name}, func() (best *ir.Op) {
		for op := range r.program.Named(table.Regions[0], name) {
			if hasSureName(op) {
				return op
			}
			if hasLikelyName(op) && (best == nil || len(best.Bodies) == 0 && len(op.Bodies) > 0) {
				best = op
			}
		}
		return best
	})
}
