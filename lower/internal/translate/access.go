package translate

import (
	"slices"

	"irls/internal/ir"
)

// An access is the set of things beyond reading that a program may do to some memory.
type access uint8

const (
	writes  access = 1 << iota
	leaves         // it may outlive its scope, or get a name that cannot be traced to it
	renames        // a Recast or a handle gives it a second name
	passes         // it goes to a parameter that is not const
	frees
	windows // a tensor is made of it

	reads    access = 0
	anything        = writes | leaves
	escapes         = leaves | renames
)

func (a access) onlyReads() bool { return a&anything == 0 }

// tensorReshapes are the ops whose result lies in the memory of their first operand, in the same order.
var tensorReshapes = []string{"tensor.cast", "tensor.expand_shape", "tensor.collapse_shape", "tensor.reshape"}

// memRefViews are the ops whose first result names the buffer of their first operand.
var memRefViews = []string{
	"memref.cast", "memref.assume_alignment", "memref.subview", "memref.expand_shape", "memref.collapse_shape",
	"memref.transpose", "memref.reinterpret_cast", "memref.reshape", "memref.memory_space_cast",
	"memref.extract_strided_metadata",
}

// memRefReaders and memRefWriters are the other ops that treat all their memrefs alike.
var (
	memRefReaders = []string{
		"memref.load", "memref.dim", "memref.rank", "memref.prefetch", "memref.reshape", "affine.load", "affine.prefetch",
		"vector.load", "vector.maskedload", "vector.gather", "vector.expandload", "vector.transfer_read",
		"bufferization.clone", "gpu.host_register", "gpu.subgroup_mma_load_matrix", "tir.prefetch",
	}
	memRefWriters = []string{
		"memref.store", "memref.atomic_rmw", "memref.generic_atomic_rmw", "affine.store", "affine.vector_store",
		"vector.store", "vector.maskedstore", "vector.scatter", "vector.compressstore", "vector.transfer_write",
		"bufferization.materialize_in_destination", "gpu.memset", "gpu.memcpy", "gpu.subgroup_mma_store_matrix",
		"tir.atomic_add", "tir.mem_copy",
	}
)

// accessTo returns what is done to the memory of a tensor or memref, through v and all that is made of it.
func (u *unit) accessTo(v *ir.Value) access {
	most, known := u.accesses[v]
	if known {
		return most
	}
	u.accesses[v] = anything // for a function that calls itself
	for use := range v.Uses() {
		switch {
		case !u.program.Valid(use.Op):
		case typeOf(v).IsTensor():
			most |= u.tensorAccess(use)
		default:
			most |= u.memRefAccess(use)
		}
	}
	if most&renames != 0 && most&frees != 0 { // Only memory with one name is known to be a tensor's, and spared.
		most |= leaves
	}
	u.accesses[v] = most
	return most
}

func (u *unit) tensorAccess(use *ir.Use) access {
	switch op := use.Op; {
	case op.Name == "func.call":
		return u.calleeAccess(use, reads)
	case op.Name == "bufferization.to_buffer" && op.Attr("read_only") == nil, slices.Contains(tensorReshapes, op.Name) && use.Index == 0:
		return u.accessTo(op.Out(0))
	}
	return reads
}

func (u *unit) memRefAccess(use *ir.Use) access {
	switch op := use.Op; {
	case op.Name == "func.call":
		return u.calleeAccess(use, writes) | passes
	case op.Name == "gpu.launch_func":
		first, _ := op.OperandRange("kernelOperands")
		kernel := u.program.Lookup(op, op.Attr("kernel").(ir.SymbolRef))
		if kernel == nil || !hasBody(kernel) || int(use.Index)-first >= len(kernel.Regions[0].Entry().Args()) {
			return anything
		}
		return u.accessTo(&kernel.Regions[0].Entry().Args()[int(use.Index)-first]) | passes
	case slices.Contains(memRefViews, op.Name) && use.Index == 0:
		return u.accessTo(op.Out(0))
	case op.Name == "bufferization.to_tensor" && op.Attr("writable") != nil:
		return windows | writes | u.accessTo(op.Out(0))
	case op.Name == "bufferization.to_tensor":
		return windows | u.accessTo(op.Out(0))
	case op.Name == "memref.dealloc" || op.Name == "bufferization.dealloc":
		return frees
	case slices.Contains(memRefReaders, op.Name),
		op.Name == "tir.mem_copy" && use.Index == 1,
		op.Name == "memref.copy" && use.Index == 0, op.Name == "gpu.memcpy" && use.Value != op.Input("dst"),
		isStructured(op) && int(use.Index) < nestOf(op).inputs:
		return reads
	case slices.Contains(memRefWriters, op.Name), op.Name == "memref.copy", ir.DialectOf(op.Name) == "linalg":
		return writes
	case op.Name == "memref.view", op.Name == "memref.distinct_objects", takesAddress(op):
		return renames | u.accessTo(op.Out(min(int(use.Index), len(op.Values)-1)))
	case op.Name == "func.return":
		return leaves
	}
	return anything
}

// calleeAccess returns what a function does to an argument. One without a body is taken to do external.
func (u *unit) calleeAccess(use *ir.Use, external access) access {
	callee := u.program.Lookup(use.Op, use.Op.Attr("callee").(ir.SymbolRef))
	switch {
	case callee == nil || callee.Name != "func.func" || !u.program.Valid(callee):
		return external
	case hasBody(callee) && int(use.Index) < len(callee.Regions[0].Entry().Args()):
		return u.bodyAccess(&callee.Regions[0].Entry().Args()[use.Index])
	case printsMemRef(callee):
		return reads
	case external == writes && slices.ContainsFunc(signature(callee).Outputs, (*ir.Type).IsMemRef):
		return anything
	}
	return external
}

// bodyAccess is [unit.accessTo] as a caller sees it. The function may free a memref, or hand it back to be written.
func (u *unit) bodyAccess(arg *ir.Value) access {
	found := u.accessTo(arg)
	if typeOf(arg).IsTensor() && found&writes == 0 {
		return reads // What escapes is a copy.
	}
	if found&leaves != 0 || found&frees != 0 && typeOf(arg).IsMemRef() {
		return anything
	}
	return found &^ (renames | frees)
}

// canOverwrite reports whether an op may write the memory of its tensor operand in place: that
// memory is the program's to write, and nothing reads the old elements once the op has run.
func (u *unit) canOverwrite(use *ir.Use) bool {
	root := use.Value
	for u.program.Valid(root.Op) && slices.Contains(tensorReshapes, root.Op.Name) {
		root = root.Op.In(0)
	}
	return u.ownsMemory(root) && runsOnce(use.Op, root) && !u.isReadAfter(root, use)
}

// ownsMemory reports whether a tensor's memory is neither constant nor that of another tensor.
func (u *unit) ownsMemory(v *ir.Value) bool {
	switch op := v.Op; {
	case v.IsArgument():
		return op.Owner().Name == "func.func" && op.Block == op.Parent.Entry()
	case !u.program.Valid(op):
		return false
	case op.Name == "bufferization.to_tensor":
		return op.Attr("writable") != nil
	case op.Name == "arith.constant":
		return u.roleOf(op) == view
	}
	return v.Op.Name == "func.call" || u.roleOf(v.Op) >= view || isStructured(v.Op)
}

// runsOnce reports whether op runs at most once each time that v is defined.
func runsOnce(op *ir.Op, v *ir.Value) bool {
	for op.Parent != v.Op.Parent {
		if op = op.Owner(); op == nil || op.Name != "scf.if" && op.Name != "affine.if" {
			return false
		}
	}
	return op.Block == v.Op.Block
}

// isReadAfter reports whether v's elements may be read at or after a write, other than by that.
// A view reads only its first operand, and does so when its result is read.
func (u *unit) isReadAfter(v *ir.Value, write *ir.Use) bool {
	for use := range v.Uses() {
		switch op := use.Op; {
		case use == write || !u.program.Valid(op) || slices.Contains([]string{"tensor.dim", "tensor.rank", "bufferization.dealloc_tensor"}, op.Name):
		case u.roleOf(op) == view || slices.Contains(tensorReshapes, op.Name) && use.Index == 0:
			if use.Index == 0 && u.isReadAfter(op.Out(0), write) {
				return true
			}
		case op.Name == "bufferization.to_buffer" && u.tensorAccess(use).onlyReads(), op.Name == "memref.alloca_scope.return", !isOverBefore(op, write.Op):
			return true
		}
	}
	return false
}

// isOverBefore reports whether a cannot run after b, or with it, given that no loop holds both.
func isOverBefore(a, b *ir.Op) bool {
	for outer := b; outer.Parent != nil; outer = outer.Owner() {
		if peer := a.Within(outer.Parent); peer == outer {
			return outer != a && outer != b // They are in the two arms of a branch.
		} else if peer != nil {
			return peer.Block == outer.Block && peer.Index < outer.Index
		}
	}
	return false
}
