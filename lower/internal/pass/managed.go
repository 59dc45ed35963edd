package pass

import (
	"slices"

	"irls/internal/kir"
)

// chooseManaged decides how the host reaches elements. Memory that the program allocates for itself
// becomes Managed if the host touches it, as does a private function's argument that is always such
// memory. Any other element, such as one of a launcher's arguments, is copied, unless it is a constant's.
func chooseManaged(m *kir.Module) {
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
			if element := touchedBy(stmt); element != nil {
				manage(element.Buffer.Root())
			}
			followsPointers = followsPointers || kir.FollowsPointers(stmt)
		}
	}
	if followsPointers {
		for buffer := range m.Exposed() {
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
		rebuild(&f.Body, func(stmt kir.Stmt) kir.Scope { return kir.Scope{throughCopy(stmt)} })
	}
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
			case *kir.Recast:
				// A host compiler takes pointers to different types to be apart, so only copies may reach bytes that
				// have two. A caller may have given a parameter's another.
				if root := s.Buffer.Root(); s.Buffer.Elem != s.Buffer.Base.Elem {
					if other, viewed := viewedAs[root]; viewed && other != s.Buffer.Elem || root.Provenance == kir.Argument {
						eligible[root] = false
					}
					viewedAs[root] = s.Buffer.Elem
				}
			case *kir.Call:
				params := bufferParams(s.Func)
				for _, arg := range s.Args {
					if address, ok := arg.(*kir.Address); ok {
						passedAs[params[0]] = append(passedAs[params[0]], address.Buffer.Root())
						params = params[1:]
					}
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
	if element != nil && element.Buffer.Space == kir.Local {
		return nil // the host's own array
	}
	return element
}

func throughCopy(stmt kir.Stmt) kir.Stmt {
	element := touchedBy(stmt)
	if element == nil || element.Buffer.Space == kir.Managed {
		return stmt
	}
	address := &kir.Address{Buffer: element.Buffer, Offset: element.Offset}
	load, loads := stmt.(*kir.Let)
	switch static := element.Buffer.Static; {
	case !loads:
		return &kir.Put{Origin: *stmt.From(), Address: address, Value: stmt.(*kir.Assign).Value}
	case static == nil || !static.Constant:
		return &kir.Fetch{Origin: load.Origin, Var: load.Var, Address: address}
	case static.Codes == nil:
		return &kir.Let{Origin: load.Origin, Var: load.Var, Value: kir.Const{Of: load.Var.Of}}
	case static.Splat:
		address.Offset = kir.Index{}
	}
	return &kir.Lookup{Origin: load.Origin, Var: load.Var, Buffer: element.Buffer, Offset: address.Offset}
}
