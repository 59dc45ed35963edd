package pass

import (
	"cmp"
	"slices"

	"irls/internal/kir"
)

// chooseManaged decides how the host reaches elements. Memory that the program allocates for itself
// becomes Managed if the host touches it, as does a private function's argument that is always such
// memory. Any other element, such as one of a launcher's arguments, is copied, unless it is a constant's.
func chooseManaged(m *kir.Module) {
	probes := probeBorrowed(m)
	eligible, passedAs := eligibleBuffers(m)
	var manage func(*kir.Buffer)
	manage = func(buffer *kir.Buffer) {
		if eligible[buffer] && buffer.Space != kir.Managed {
			buffer.Space = kir.Managed
			for _, argument := range passedAs[buffer] {
				manage(argument)
			}
		}
	}
	followsPointers := false
	for _, f := range m.Funcs {
		for stmt := range f.Body.All() {
			if element := touchedBy(stmt); element != nil && element.Buffer.Space != kir.Local {
				manage(element.Buffer.Root())
			}
			followsPointers = followsPointers || kir.FollowsPointers(stmt)
		}
	}
	if followsPointers {
		for buffer := range exposedMemory(m) {
			if static := buffer.Static; static != nil && static.Symbol == "" && (static.Constant || !static.Embedded) {
				static.Unified, eligible[buffer] = true, true
			}
			manage(buffer)
		}
	}
	for _, f := range m.Funcs {
		scopes := []kir.Scope{f.Body}
		for _, k := range f.Body.Kernels() {
			scopes = append(scopes, k.Body)
		}
		for stmt := range slices.Concat(scopes...).All() {
			if s, ok := stmt.(*kir.Recast); ok {
				s.Buffer.Space = s.Buffer.Base.Space
			}
		}
		rebuild(&f.Body, func(stmt kir.Stmt) kir.Scope {
			if fillsHostMemory(stmt) {
				return kir.Scope{stmt, &kir.StreamSync{Origin: *stmt.From()}}
			}
			return kir.Scope{throughCopy(stmt, probes)}
		})
	}
}

// exposedMemory returns the exposed buffers, and those that they may stand for: what a callee has returned, or a branch chosen.
func exposedMemory(m *kir.Module) map[*kir.Buffer]bool {
	standsFor := map[*kir.Buffer][]*kir.Buffer{}
	for _, f := range m.Funcs {
		for stmt := range f.Body.All() {
			switch s := stmt.(type) {
			case *kir.Retarget:
				standsFor[kir.BufferOf(s.Handle)] = append(standsFor[kir.BufferOf(s.Handle)], kir.BufferOf(s.Target).Root())
			case *kir.Call:
				for i, result := range s.Results {
					if result.Kind == kir.MemRefParam {
						standsFor[result.View.Buffer] = []*kir.Buffer{s.Func.Results[i].View.Buffer}
					}
				}
			case *kir.Return:
				for result, address := range f.Returned(s) {
					standsFor[result.View.Buffer] = append(standsFor[result.View.Buffer], kir.BufferOf(address).Root())
				}
			}
		}
	}
	reached := map[*kir.Buffer]bool{}
	for buffer := range m.Exposed() {
		buffer.Spread(reached, standsFor)
	}
	return reached
}

// eligibleBuffers returns the buffers that can be Managed, and what is passed for each parameter.
func eligibleBuffers(m *kir.Module) (eligible map[*kir.Buffer]bool, passedAs map[*kir.Buffer][]*kir.Buffer) {
	eligible, passedAs = map[*kir.Buffer]bool{}, map[*kir.Buffer][]*kir.Buffer{}
	for _, f := range slices.Backward(m.Funcs) {
		viewedAs := map[*kir.Buffer]kir.Type{}
		for _, param := range bufferParams(f) {
			foreign := func(argument *kir.Buffer) bool { return !eligible[argument] }
			eligible[param] = f.Linkage == kir.Private && !slices.ContainsFunc(passedAs[param], foreign)
		}
		for stmt := range f.Body.All() {
			switch s := stmt.(type) {
			case *kir.Allocate: // A launcher keeps its temporaries in the workspace.
				eligible[s.Buffer] = s.Lifetime != kir.Temporary || f == m.Main
			case *kir.Locate:
				eligible[s.Buffer] = s.Buffer.Static.Unified
			case *kir.Recast:
				// A host compiler takes pointers to different types to be apart, so only copies may reach bytes that
				// have two besides that of a byte. A caller may have given a parameter's another.
				if root := s.Buffer.Root(); s.Buffer.Elem != s.Buffer.Base.Elem && s.Buffer.Elem != kir.I8 {
					if other := cmp.Or(viewedAs[root], root.Elem); other != kir.I8 && other != s.Buffer.Elem || root.Provenance == kir.Argument {
						eligible[root] = false
					}
					viewedAs[root] = s.Buffer.Elem
				}
			case *kir.Call:
				for param, address := range s.Addresses() {
					passedAs[param.View.Buffer] = append(passedAs[param.View.Buffer], kir.BufferOf(address).Root())
				}
			}
		}
	}
	return eligible, passedAs
}

func bufferParams(f *kir.Func) []*kir.Buffer {
	var buffers []*kir.Buffer
	for _, param := range f.Params {
		if param.View != nil {
			buffers = append(buffers, param.View.Buffer)
		}
	}
	return buffers
}

// touchedBy returns the element that a host load or store names, or nil.
func touchedBy(stmt kir.Stmt) *kir.Element {
	var element *kir.Element
	switch s := stmt.(type) {
	case *kir.Let:
		element, _ = s.Value.(*kir.Element)
	case *kir.Assign:
		element, _ = s.To.(*kir.Element)
	}
	return element
}

func throughCopy(stmt kir.Stmt, probes map[*kir.Buffer]kir.Expr) kir.Stmt {
	element := touchedBy(stmt)
	if element == nil || element.Buffer.Space == kir.Managed {
		return stmt
	}
	address := &kir.Address{Buffer: element.Buffer, Offset: element.Offset}
	root := element.Buffer.Root()
	direct := probes[root]
	if element.Buffer.Space == kir.Local {
		if direct == nil && element.Buffer.Elem == root.Elem {
			return stmt
		}
		direct = kir.True // A host compiler takes pointers to different types to be apart, so only bytes will do.
	}
	load, loads := stmt.(*kir.Let)
	switch static := element.Buffer.Static; {
	case !loads:
		return &kir.Put{Origin: *stmt.From(), Address: address, Value: stmt.(*kir.Assign).Value, Direct: direct}
	case static == nil || !static.Constant:
		return &kir.Fetch{Origin: load.Origin, Var: load.Var, Address: address, Direct: direct}
	case static.Codes == nil:
		return &kir.Let{Origin: load.Origin, Var: load.Var, Value: kir.Const{Of: load.Var.Of}}
	case static.Splat:
		address.Offset = kir.Index{}
	}
	return &kir.Lookup{Origin: load.Origin, Var: load.Var, Buffer: element.Buffer, Offset: address.Offset}
}
