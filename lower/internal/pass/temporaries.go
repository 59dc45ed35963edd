package pass

import (
	"slices"

	"irls/internal/kir"
)

// longestFolded is the most nodes in an expression that is still easier to read than to name.
const longestFolded = 12

// foldTemporaries writes each temporary into its one use, as a person would.
func foldTemporaries(scope *kir.Scope) {
	uses := map[*kir.Var]int{}
	for stmt := range scope.All() {
		_, launches := stmt.(*kir.Launch)
		stmt.Parts().Inspect(func(e kir.Expr) {
			switch e := e.(type) {
			case *kir.Var:
				if uses[e]++; launches {
					uses[e]++ // A kernel needs it by name.
				}
			case kir.Index:
				e.EachVar(func(v *kir.Var) { uses[v]++ }) // So does an index.
			}
		})
	}
	foldIn(scope, uses)
}

func foldIn(scope *kir.Scope, uses map[*kir.Var]int) {
	var kept kir.Scope
	folded := map[kir.Stmt]bool{}
	waiting := map[*kir.Var]*kir.Let{} // since the last statement that could change what they read
	for _, stmt := range *scope {
		if evaluatesOnce(stmt) {
			for _, operand := range stmt.Parts().Reads {
				*operand = kir.Rewrite(*operand, func(e kir.Expr) kir.Expr {
					v, _ := e.(*kir.Var)
					let := waiting[v]
					if let == nil {
						return e
					}
					folded[let], *stmt.From() = true, stmt.From().With(let.Lines()...)
					return let.Value
				})
			}
		}
		for _, inner := range kir.Inner(stmt) {
			foldIn(inner, uses)
		}
		if let, ok := stmt.(*kir.Let); !ok {
			clear(waiting)
		} else if uses[let.Var] == 1 && isFoldable(let) {
			waiting[let.Var] = let
		}
		kept.Add(stmt)
	}
	*scope = slices.DeleteFunc(kept, func(stmt kir.Stmt) bool { return folded[stmt] })
}

// evaluatesOnce reports whether a statement's operands are read once, before it does anything.
func evaluatesOnce(stmt kir.Stmt) bool {
	switch stmt.(type) {
	case *kir.Let, *kir.Assign, *kir.If, *kir.Return, *kir.Print, *kir.Put, *kir.Shuffle, *kir.GroupReduce, *kir.Atomic:
		return true
	}
	return false
}

func isFoldable(let *kir.Let) bool {
	switch value := let.Value.(type) {
	case kir.Index: // The variable is what gives it a width.
		return false
	case *kir.Var:
		if value.Hardware != 0 {
			return false
		}
	}
	size := 0
	kir.Inspect(let.Value, func(e kir.Expr) {
		if _, isVar := e.(*kir.Var); !isVar {
			size++
		}
	})
	return let.Var.Temporary && !let.Var.Mutable && size <= longestFolded
}
