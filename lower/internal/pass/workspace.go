package pass

import (
	"slices"

	"irls/internal/kir"
)

// planWorkspace gives a buffer a slice of the workspace if only the device touches it, no other code
// can free it and its size follows safely from the function's arguments. Any other gets an allocation.
// Then it writes the function's answer to WorkspaceSize.
func planWorkspace(m *kir.Module) {
	exposed := m.Exposed()
	for _, f := range m.Funcs {
		if f.Linkage == kir.Public || f.Linkage == kir.Private {
			rebuild(&f.Body, withCalleeWorkspace)
			placeBuffers(f, exposed)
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

// mostSpare is how many elements are worth setting aside for a temporary whose size is bounded, but not foreseeable.
const mostSpare = 1 << 20

func placeBuffers(f *kir.Func, exposed map[*kir.Buffer]bool) {
	early, all := kir.Foresee(f), findLifetimes(f.Body)
	var tenants []*lifetime
	sliced := map[*kir.Buffer]bool{}
	for _, l := range all {
		l.escapes = l.escapes || exposed[l.Buffer]
		if most, bounded := l.Size.(kir.Index).Bound(); bounded && most <= mostSpare && l.Lifetime == kir.Temporary && !early.CanAlwaysCompute(l.Size) {
			l.Size = kir.Fixed(most)
		}
		switch {
		case l.Buffer.Space == kir.Global && early.CanAlwaysCompute(l.Size) && l.suitsWorkspace():
			l.Lifetime, sliced[l.Buffer] = kir.Workspace, true
			tenants = append(tenants, l)
		case l.Lifetime == kir.Temporary:
			l.Lifetime = kir.Scoped
		}
	}
	rebuild(&f.Body, func(stmt kir.Stmt) kir.Scope {
		switch s := stmt.(type) {
		case *kir.Free:
			if sliced[kir.BufferOf(s.Address)] {
				return nil
			}
		case *kir.Allocate:
			if _, fixed := kir.Constant(s.Size); !fixed && s.Buffer.Space <= kir.Managed && !sliced[s.Buffer] {
				return kir.Scope{&kir.Require{Origin: s.Origin, Cond: isAddressable(magnitude(bytesOf(s)))}, s}
			}
		}
		return kir.Scope{stmt}
	})

	plan := layOut(f, early, tenants)
	if len(plan.prologue) > 0 {
		insertPrologue(f, early, plan.prologue, tenants[0].Allocate)
	}
	f.Answers[kir.WorkspaceSize] = kir.Foresee(f).Answer(f.Origin, []kir.Expr{plan.size})
}

// insertPrologue puts code before the top-level statement that holds the first slice. It lifts the definitions
// that the code needs out of their loops and branches, and up to there.
func insertPrologue(f *kir.Func, early *kir.Foreseeable, prologue kir.Scope, first kir.Stmt) {
	pending := early.NeededBy(prologue)
	needed := make(map[kir.Stmt]bool, len(pending))
	for _, stmt := range pending {
		needed[stmt] = true
	}
	var body kir.Scope
	for i, top := range f.Body {
		lifted, holdsFirst := 0, false
		for stmt := range (kir.Scope{top}).All() {
			if holdsFirst = holdsFirst || stmt == first; needed[stmt] {
				lifted++
			}
		}
		if holdsFirst {
			f.Body = slices.Concat(body, pending, prologue, without(f.Body[i:], needed))
			return
		}
		body = append(append(body, pending[:lifted]...), without(kir.Scope{top}, needed)...)
		pending = pending[lifted:]
	}
}

func without(scope kir.Scope, gone map[kir.Stmt]bool) kir.Scope {
	rebuild(&scope, func(stmt kir.Stmt) kir.Scope {
		if gone[stmt] {
			return nil
		}
		return kir.Scope{stmt}
	})
	return scope
}

func bytesOf(s *kir.Allocate) kir.Index { return s.Size.(kir.Index).Scaled(s.Buffer.Elem.Bytes()) }
