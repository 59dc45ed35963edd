package pass

import (
	"slices"

	"irls/internal/kir"
)

// freeOnFailure makes each function of a module that can fail free what it has allocated, if it fails
// before the source frees or returns that. Memory that a callee may have freed is left alone.
func freeOnFailure(m *kir.Module) {
	if !slices.ContainsFunc(m.Funcs, func(f *kir.Func) bool { return f.Body.Has(checksStatus) }) && !m.UsesLastError() {
		return
	}
	frees, exposed := map[*kir.Func]bool{}, m.Exposed()
	for _, f := range m.Funcs {
		frees[f] = f.Linkage == kir.External || f.Body.Has(func(stmt kir.Stmt) bool {
			_, itself := stmt.(*kir.Free)
			call, calls := stmt.(*kir.Call)
			return itself || calls && frees[call.Func]
		})
		if owned := ownedBuffers(f, frees, exposed); len(owned) > 0 {
			keepCustody(f, owned)
		}
	}
}

func checksStatus(stmt kir.Stmt) bool {
	s, ok := stmt.(*kir.If)
	return ok && s.Kind == kir.StatusGuard
}

// ownedBuffers returns the buffers that are surely a function's to free, by the statements that define them.
func ownedBuffers(f *kir.Func, frees map[*kir.Func]bool, exposed map[*kir.Buffer]bool) map[kir.Stmt][]*kir.Buffer {
	disposed, lent := map[*kir.Buffer]bool{}, map[*kir.Buffer]bool{}
	var chosen []*kir.Buffer // which have another name, that of a handle
	note := func(set map[*kir.Buffer]bool, addresses ...kir.Expr) {
		for _, address := range addresses {
			if buffer := kir.PointsInto(address); buffer != nil {
				set[buffer.Root()] = true
			}
		}
	}
	handles := map[*kir.Buffer]bool{}
	for stmt := range f.Body.All() {
		switch s := stmt.(type) {
		case *kir.Free:
			note(disposed, s.Address)
		case *kir.Return:
			note(disposed, s.Values...)
		case *kir.Retarget:
			note(handles, s.Handle)
			chosen = append(chosen, kir.BufferOf(s.Target).Root())
		case *kir.Call:
			if frees[s.Func] {
				note(lent, s.Args...)
			}
		}
	}
	var handleDisposed, handleLent bool
	for handle := range handles {
		handleDisposed, handleLent = handleDisposed || disposed[handle], handleLent || lent[handle]
	}
	for _, buffer := range chosen {
		disposed[buffer], lent[buffer] = disposed[buffer] || handleDisposed, lent[buffer] || handleLent
	}

	owned := map[kir.Stmt][]*kir.Buffer{}
	var visit func(kir.Scope)
	visit = func(scope kir.Scope) {
		freed, returned := map[*kir.Buffer]bool{}, map[*kir.Buffer]bool{} // later in this very scope
		for _, stmt := range slices.Backward(scope) {
			switch s := stmt.(type) {
			case *kir.Free:
				note(freed, s.Address)
			case *kir.Return:
				note(returned, s.Values...)
			case *kir.Allocate: // Exposed memory that only some paths free may have found another owner on the others.
				if b := s.Buffer; s.Lifetime == kir.Manual && !lent[b] && (freed[b] || returned[b] || disposed[b] && !exposed[b]) {
					owned[s] = []*kir.Buffer{b}
				}
			case *kir.Call: // Only a Free shows that a result is an allocation.
				for _, result := range s.Results {
					if result.Kind == kir.MemRefParam && freed[result.View.Buffer] && !lent[result.View.Buffer] {
						owned[s] = append(owned[s], result.View.Buffer)
					}
				}
			}
			for _, inner := range kir.Inner(stmt) {
				visit(*inner)
			}
		}
	}
	visit(f.Body)
	return owned
}

func keepCustody(f *kir.Func, owned map[kir.Stmt][]*kir.Buffer) {
	failures := map[kir.Stmt]bool{}
	for stmt := range f.Body.All() {
		if checksStatus(stmt) {
			for _, inner := range stmt.(*kir.If).Then {
				failures[inner] = true
			}
		}
	}
	rebuild(&f.Body, func(stmt kir.Stmt) (code kir.Scope) {
		step := func(step kir.Custody, address kir.Expr) {
			code.Add(&kir.OnFailure{Origin: *stmt.From(), Step: step, Address: address})
		}
		switch s := stmt.(type) {
		case *kir.Free:
			step(kir.Release, s.Address)
		case *kir.Return:
			if !failures[s] {
				step(kir.ReleaseAll, nil)
			}
		}
		code.Add(stmt)
		for _, buffer := range owned[stmt] {
			step(kir.Hold, &kir.Address{Buffer: buffer})
		}
		return code
	})
	f.Body = slices.Insert(f.Body, 0, kir.Stmt(&kir.OnFailure{Origin: f.Origin, Step: kir.Prepare}))
}
