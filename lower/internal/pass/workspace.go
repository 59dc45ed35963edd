package pass

import "irls/internal/kir"

// workspaceAlignment is that of cudaMalloc, so a slice is as good as an allocation.
const workspaceAlignment = 256

// planWorkspace gives each temporary a slice of the workspace if its size follows from the function's
// arguments, and an allocation otherwise. Then it writes the function's answer to WorkspaceSize.
func planWorkspace(m *kir.Module) {
	for _, f := range m.Funcs {
		if f.Linkage == kir.Public || f.Linkage == kir.Private {
			rebuild(&f.Body, withCalleeWorkspace)
			layOut(f)
		}
	}
}

// withCalleeWorkspace puts a temporary before a call that needs one.
func withCalleeWorkspace(stmt kir.Stmt) kir.Scope {
	call, ok := stmt.(*kir.Call)
	if !ok {
		return kir.Scope{stmt}
	}
	fixed, known := call.Func.FixedWorkspace()
	if known && fixed == 0 {
		return kir.Scope{stmt}
	}
	buffer := &kir.Buffer{Name: call.Func.Name + "_workspace", Elem: kir.I8, Provenance: kir.Allocated}
	allocate := &kir.Allocate{Origin: call.Origin, Buffer: buffer, Size: kir.Fixed(fixed)}
	if call.Workspace = (&kir.Address{Buffer: buffer}); known {
		return kir.Scope{allocate, call}
	}
	bytes := &kir.Var{Name: call.Func.Name + "_bytes", Of: kir.I64, Natural: true}
	allocate.Size = bytes.Index()
	return kir.Scope{call.Ask(kir.WorkspaceSize, bytes), allocate, call}
}

func layOut(f *kir.Func) {
	early := kir.Foresee(f)
	var total kir.Index
	for stmt := range f.Body.All() {
		s, ok := stmt.(*kir.Allocate)
		switch {
		case !ok || s.Lifetime != kir.Temporary:
		case s.Buffer.Space == kir.Managed || !early.Knows(s.Size):
			s.Lifetime = kir.Scoped
		default:
			s.Lifetime, s.At = kir.Workspace, total
			bytes := s.Size.(kir.Index).Scaled(s.Buffer.Elem.Bytes())
			total = total.Plus(bytes.CeilOver(kir.Fixed(workspaceAlignment)).Scaled(workspaceAlignment))
		}
	}
	f.Answers[kir.WorkspaceSize] = early.Answer(f.Origin, []kir.Expr{total})
}
