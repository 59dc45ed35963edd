package pass

import (
	"slices"

	"irls/internal/kir"
)

// removeDead deletes what no effect depends on, which C++ compilers would warn of.
func removeDead(scope *kir.Scope) {
	needed := neededNames(*scope)
	rebuild(scope, func(stmt kir.Stmt) kir.Scope {
		if isIdle(stmt, needed) || isEmptyCount(stmt) {
			return nil
		}
		return kir.Scope{stmt}
	})
	dropUnread(scope, map[*kir.Var]bool{})
}

// isEmptyCount reports whether a statement only counts between constants, as a loop over dead lanes does.
func isEmptyCount(stmt kir.Stmt) bool {
	loop, ok := stmt.(*kir.For)
	varies := func(e *kir.Expr) bool {
		_, fixed := kir.Constant(*e)
		return !fixed
	}
	return ok && len(loop.Body) == 0 && !slices.ContainsFunc(loop.Parts().Reads, varies)
}

// products returns the variables and private buffers that a statement only serves, or false if it
// has other effects.
func products(stmt kir.Stmt) ([]any, bool) {
	switch s := stmt.(type) {
	case *kir.Let:
		return []any{s.Var}, true
	case *kir.Query, kir.Definition:
		var names []any
		for _, v := range s.Parts().Vars {
			names = append(names, v)
		}
		return names, true
	case *kir.Allocate:
		return []any{s.Buffer}, s.Buffer.Space >= kir.Shared || s.Lifetime == kir.Workspace
	case *kir.Array:
		return []any{s.Buffer}, true
	case *kir.WmmaArray:
		return []any{s.Buffer}, true
	case *kir.Locate:
		return []any{s.Buffer}, true
	case *kir.Follow:
		return []any{s.Buffer}, true
	case *kir.Assign:
		return privateName(s.To)
	case *kir.VectorCopy:
		return privateName(s.To)
	}
	return nil, false
}

func privateName(target kir.Expr) ([]any, bool) {
	if buffer := kir.BufferOf(target); buffer != nil {
		return []any{buffer}, buffer.Space >= kir.Shared && buffer.Base == nil && !buffer.Borrowed
	}
	return []any{target}, true
}

// neededNames returns the variables and buffers that effects and control flow depend on.
func neededNames(scope kir.Scope) map[any]bool {
	needed, makers := map[any]bool{}, map[any][]kir.Stmt{}
	var work []kir.Stmt
	for stmt := range scope.All() {
		names, pure := products(stmt)
		if !pure {
			work = append(work, stmt)
			continue
		}
		for _, name := range names {
			makers[name] = append(makers[name], stmt)
		}
	}
	need := func(name any) {
		if !needed[name] {
			needed[name], work = true, append(work, makers[name]...)
		}
	}
	for len(work) > 0 {
		stmt := work[len(work)-1]
		work = work[:len(work)-1]
		stmt.Parts().Inspect(func(e kir.Expr) {
			if v, ok := e.(*kir.Var); ok {
				need(v)
			} else if buffer := kir.BufferOf(e); buffer != nil {
				need(buffer)
			}
		})
	}
	return needed
}

func isIdle(stmt kir.Stmt, needed map[any]bool) bool {
	names, pure := products(stmt)
	return pure && !slices.ContainsFunc(names, func(name any) bool { return needed[name] })
}

// dropUnread walks backwards, and deletes each definition that nothing after it in its scope reads.
// One variable may be defined in several scopes, and needed in only some.
func dropUnread(scope *kir.Scope, read map[*kir.Var]bool) {
	var kept kir.Scope
	for _, stmt := range slices.Backward(*scope) {
		if let, ok := stmt.(*kir.Let); ok {
			if !read[let.Var] {
				continue
			}
			delete(read, let.Var)
		}
		parts := stmt.Parts()
		parts.Inspect(func(e kir.Expr) {
			if v, ok := e.(*kir.Var); ok {
				read[v] = true
			}
		})
		for _, inner := range slices.Backward(parts.Scopes) {
			dropUnread(inner, read)
		}
		kept.Add(stmt)
	}
	slices.Reverse(kept)
	*scope = kept
}
