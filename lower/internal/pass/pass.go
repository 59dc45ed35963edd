// Package pass holds the rewrites that take scheduled kir to its final form. Invariants:
//   - Each keeps the meaning of the module, and leaves it valid in the form that the table names.
//   - The passes for kernels read nothing outside the kernel, so hover can run them alone.
//   - None can fail: all that irls refuses has been refused before.
package pass

import "irls/internal/kir"

// Pass is one step. It works on each kernel, on the host code of the module, or on both, in that order.
type Pass struct {
	Name   string
	Form   kir.Form // that the module has afterwards
	After  string   // the pass whose work it needs
	Kernel func(*kir.Kernel)
	Host   func(*kir.Module)
}

// Table lists the passes in the order in which they run.
var Table = []Pass{
	{Name: "specialize", Form: kir.Scheduled, Kernel: specialize},
	{Name: "prove-guards", Form: kir.Scheduled, Kernel: proveGuards},
	{Name: "choose-managed", Form: kir.Scheduled, Host: chooseManaged},
	{Name: "plan-workspace", Form: kir.Placed, Host: placeMemory, After: "choose-managed"},                                              // managed memory is not in the workspace
	{Name: "remove-dead", Form: kir.Placed, Kernel: onBody(removeDead), Host: onFuncs(removeDead), After: "plan-workspace"},             // trims the answers
	{Name: "fold-temporaries", Form: kir.Placed, Kernel: onBody(foldTemporaries), Host: onFuncs(foldTemporaries), After: "remove-dead"}, // counts uses
	{Name: "unswitch", Form: kir.Placed, Kernel: unswitch, After: "fold-temporaries"},                                                   // which would find two uses of everything
	{Name: "place-syncs", Form: kir.Synchronized, Host: onFuncs(placeSyncs), After: "fold-temporaries"},                                 // which moves loads
}

// Run applies the pass.
func (p Pass) Run(m *kir.Module) {
	if p.Kernel != nil {
		for _, f := range m.Funcs {
			for _, k := range f.Kernels() {
				p.Kernel(k)
			}
		}
	}
	if p.Host != nil {
		p.Host(m)
	}
}

func placeMemory(m *kir.Module) {
	planWorkspace(m)
	freeOnFailure(m)
}

func onBody(run func(*kir.Scope)) func(*kir.Kernel) {
	return func(k *kir.Kernel) { run(&k.Body) }
}

func onFuncs(run func(*kir.Scope)) func(*kir.Module) {
	return func(m *kir.Module) {
		for _, f := range m.Funcs {
			for _, scope := range f.Scopes() {
				run(scope)
			}
		}
	}
}

// rebuild replaces each statement of a scope and of those inside it, innermost first.
func rebuild(scope *kir.Scope, replace func(kir.Stmt) kir.Scope) {
	rebuilt := make(kir.Scope, 0, len(*scope))
	for _, stmt := range *scope {
		for _, inner := range kir.Inner(stmt) {
			rebuild(inner, replace)
		}
		rebuilt.Add(replace(stmt)...)
	}
	*scope = rebuilt
}
