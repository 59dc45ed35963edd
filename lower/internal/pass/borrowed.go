package pass

import (
	"slices"

	"irls/internal/kir"
)

// probeBorrowed lets the host touch borrowed memory without a copy where that is the host's own, and keeps
// kernels away from it then. The C ABI says so of some pointers; CUDA is asked about any other, once.
// It returns, for each buffer that the host must reach by its bytes, whether that is the host's own.
func probeBorrowed(m *kir.Module) (probes map[*kir.Buffer]kir.Expr) {
	probes = map[*kir.Buffer]kir.Expr{}
	if !slices.ContainsFunc(m.Funcs, func(f *kir.Func) bool { return f.Body.Has(borrows) }) {
		return probes
	}
	needs, onDevice := m.DeviceNeeds(), map[*kir.Buffer]bool{}
	for _, given := range needs {
		for _, pointer := range given {
			onDevice[kir.BufferOf(pointer)] = true
		}
	}
	known, isPacked := hostPointers(m), map[*kir.Func]bool{}
	for _, f := range m.Funcs {
		isPacked[f.Inner] = true
	}
	for _, f := range m.Funcs {
		for stmt := range f.Body.All() {
			if s, ok := stmt.(*kir.Follow); ok && known[s.Pointer] != 0 && !onDevice[s.Buffer] {
				if s.Buffer.Space = kir.Local; s.Buffer.Elem != known[s.Pointer] {
					probes[s.Buffer] = kir.True
				}
			}
			for _, buffer := range borrowedBy(stmt) {
				probes[buffer] = &kir.Var{Name: buffer.Name + "_on_host", Of: kir.Bool}
			}
		}
		rebuild(&f.Body, func(stmt kir.Stmt) (code kir.Scope) {
			checked := map[*kir.Buffer]bool{}
			for _, pointer := range needs[stmt] {
				if buffer := kir.BufferOf(pointer); probes[buffer] != nil && !checked[buffer] {
					checked[buffer] = true
					code.Add(failIf(probes[buffer], *stmt.From(), buffer, isPacked[f]))
				}
			}
			code.Add(stmt)
			for _, buffer := range borrowedBy(stmt) {
				code.Add(&kir.Probe{Origin: *stmt.From(), Var: probes[buffer].(*kir.Var), Address: &kir.Address{Buffer: buffer}})
			}
			return code
		})
	}
	return probes
}

func borrows(stmt kir.Stmt) bool { return len(borrowedBy(stmt)) > 0 }

// borrowedBy returns the buffers that a statement defines for good, and that may be either the host's or a device's.
func borrowedBy(stmt kir.Stmt) []*kir.Buffer {
	switch stmt.(type) {
	case *kir.Follow, *kir.Locate, *kir.Call:
		return slices.DeleteFunc(stmt.Parts().Buffers, func(b *kir.Buffer) bool { return !b.Borrowed || b.Space != kir.Global })
	}
	return nil
}

// hostPointers returns the pointers to what packed calls always keep in the host's own memory, each with
// the type of its elements. Pointer stands for structs, as no memref holds one.
func hostPointers(m *kir.Module) map[kir.Expr]kir.Type {
	known := map[kir.Expr]kir.Type{}
	for _, f := range m.Funcs {
		if f.Inner != nil {
			args, codes, ret, retCode := f.Inner.Params[0], f.Inner.Params[1], f.Inner.Params[3], f.Inner.Params[4] // The resource may be anywhere.
			known[args.Var], known[codes.Var], known[ret.Var], known[retCode.Var] = kir.Pointer, kir.I32, kir.Pointer, kir.I32
		}
		for stmt := range f.Body.All() {
			switch s := stmt.(type) {
			case *kir.Structs:
				known[s.Var] = kir.Pointer
			case *kir.GetField:
				if s.Member == "shape" || s.Member == "strides" {
					known[s.Var] = kir.I64
				}
			}
		}
	}
	return known
}

// failIf lets a packed function say why. Any other treats the memory as a bad argument, and throws nothing.
func failIf(onHost kir.Expr, at kir.Origin, buffer *kir.Buffer, inPacked bool) kir.Stmt {
	if !inPacked {
		return &kir.Require{Origin: at, Cond: kir.Not.Of(onHost)}
	}
	fail := &kir.Fail{Origin: at, Reason: "a kernel needs " + buffer.Name + ", which is in the host's own memory"}
	return &kir.If{Origin: at, Kind: kir.ManualGuard, Cond: onHost, Then: kir.Scope{fail}}
}

// fillsHostMemory reports whether a statement may queue a copy into memory that the host touches without waiting.
func fillsHostMemory(stmt kir.Stmt) bool {
	switch s := stmt.(type) {
	case *kir.Copy:
		return kir.BufferOf(s.To).MayBeHosts()
	case *kir.Call:
		for param, address := range s.Addresses() {
			if !s.Func.Quiet && param.Kind == kir.MemRefParam && kir.BufferOf(address).MayBeHosts() {
				return true
			}
		}
	}
	return false
}
