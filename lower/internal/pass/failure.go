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
	frees := map[*kir.Func]bool{}
	for _, f := range m.Funcs {
		frees[f] = f.Linkage == kir.External || f.Body.Has(func(stmt kir.Stmt) bool {
			_, itself := stmt.(*kir.Free)
			call, calls := stmt.(*kir.Call)
			return itself || calls && frees[call.Func]
		})
		if owned := ownedBuffers(f, frees); len(owned) > 0 {
			keepCustody(f, owned)
		}
	}
}

func checksStatus(stmt kir.Stmt) bool {
	s, ok := stmt.(*kir.If)
	return ok && s.Kind == kir.StatusGuard
}

// ownedBuffers returns the buffers that are surely a function's to free, by the statements that define them.
func ownedBuffers(f *kir.Func, frees map[*kir.Func]bool) map[kir.Stmt][]*kir.Buffer {
	disposed, lent := map[*kir.Buffer]bool{}, map[*kir.Buffer]bool{}
	var chosen []*kir.Buffer // which have another name, that of a handle
	note := func(set map[*kir.Buffer]bool, addresses ...kir.Expr) {
		for _, address := range addresses {
			if pointer, ok := address.(*kir.Var); ok {
				address = pointer.Value
			}
			if buffer := kir.BufferOf(address); buffer != nil {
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
	for stmt := range f.Body.All() {
		if s, ok := stmt.(*kir.Allocate); ok && s.Lifetime == kir.Manual && disposed[s.Buffer] && !lent[s.Buffer] {
			owned[s] = []*kir.Buffer{s.Buffer}
		}
	}
	noteResults(f.Body, lent, owned)
	return owned
}

// noteResults adds the memrefs that calls return. Only a Free in the same scope shows that one is an allocation.
func noteResults(scope kir.Scope, lent map[*kir.Buffer]bool, owned map[kir.Stmt][]*kir.Buffer) {
	calls := map[*kir.Buffer]*kir.Call{}
	for _, stmt := range scope {
		switch s := stmt.(type) {
		case *kir.Call:
			for _, result := range s.Results {
				if result.Kind == kir.MemRefParam && !lent[result.View.Buffer] {
					calls[result.View.Buffer] = s
				}
			}
		case *kir.Free:
			if buffer := kir.BufferOf(s.Address); calls[buffer] != nil {
				owned[calls[buffer]] = append(owned[calls[buffer]], buffer)
			}
		}
		for _, inner := range kir.Inner(stmt) {
			noteResults(*inner, lent, owned)
		}
	}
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
