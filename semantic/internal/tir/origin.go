package tir

import (
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/source"
	"irls/internal/tvm"
	"irls/semantic/internal/ops"
)

// noSpan stands for the name of an op.
var noSpan source.Span

// memoryIn describes the handle or memref in a slot of an op that meets its declaration.
func memoryIn(op opdef.Ref, slot string) memory {
	i, _ := op.Stmt().OperandRange(slot)
	return memoryAt(op, i)
}

// memoryAt describes operand i of an op that meets its declaration.
func memoryAt(op opdef.Ref, i int) memory {
	t := op.Stmt().Operands[i].Type
	if t.IsMemRef() && t.IsRanked() {
		return memoryOfMemRef(op, i)
	}
	def, _ := op.Source(i)
	// Only an earlier op counts, so that a faulty program cannot lead in a circle.
	if b := builtins[def.Name()]; t == tvm.Handle && b != nil && b.Origin != nil && def.Stmt() != nil && def.Precedes(op) {
		m := b.Origin(def)
		m.origin = def
		return m
	}
	return trusted
}

// memoryOfType describes the first element of a ranked memref by its type alone.
func memoryOfType(t *ir.Type) memory {
	m := trusted
	m.elem, m.space = t.Elem, spaceOfType(t)
	if m.after = m.bytes(spanOfView(t)); m.after != ir.Dynamic || t.Layout == nil {
		m.before = 0
	}
	if layout, strided := t.Strides(); strided {
		m.offset = m.bytes(layout.Offset)
	}
	return m
}

// spaceOfType returns the space that a memref's type names, if it names one.
func spaceOfType(t *ir.Type) space {
	switch name := t.Space.(type) {
	case ir.Enum:
		return map[string]space{"global": global, "workgroup": shared, "private": local}[name.Value]
	case ir.Int:
		return map[int64]space{1: global, 3: shared, 5: local}[name.Value]
	}
	return unknownSpace
}

// views are the ops whose result lies in the buffer of their first operand.
var views = []string{
	"memref.subview", "memref.cast", "memref.reinterpret_cast", "memref.expand_shape", "memref.collapse_shape",
	"memref.reshape", "memref.transpose", "memref.assume_alignment", "memref.view", "memref.memory_space_cast",
}

// longestViewChain is how many views are followed to their buffer.
const longestViewChain = 32

func memoryOfMemRef(user opdef.Ref, i int) memory {
	t := user.Stmt().Operands[i].Type
	m := memoryOfType(t)
	root, position := user.Source(i)
	named := t // the nearest type on the way that names a space, which a cast may have dropped
	for n := 0; root.Is(views...) && root.Stmt() != nil && n < longestViewChain; n++ {
		if root.Is("memref.view") {
			m.offset = ir.AddSize(m.offset, constantIn(root, "byte_shift"))
		}
		if named.Space == nil {
			named = root.Stmt().Operands[0].Type
		}
		root, position = root.Source(0)
	}
	m.origin = root
	found := unknownSpace
	switch b := builtins[root.Name()]; {
	case root.Stmt() == nil:
	case root.IsLabel():
		if isGlobalArgument(root, position, user) {
			found = global
		}
	case root.Is("memref.alloca"):
		found = spaceOfAlloca(root, user)
		m.onStack = found == unknownSpace && named.Space == nil
	case root.Is("memref.get_global"):
		definition := root.Lookup(root.Stmt().Attr("name").(ir.SymbolRef)).Stmt()
		found, m.constant = global, definition != nil && definition.Attr("constant") != nil
	case root.Is("memref.alloc", "gpu.alloc", "memref.realloc", "bufferization.to_buffer"):
		found = global
	case b != nil && b.Origin != nil && root.Precedes(user):
		from := b.Origin(root)
		found, m.constant, m.denied, m.offset = from.space, from.constant, from.denied, ir.AddSize(m.offset, from.offset)
	}
	if m.space = found; named.Space != nil {
		m.space = spaceOfType(named)
	}
	return m
}

// isGlobalArgument reports whether a block argument with no space is surely global for a user. A device
// function may be given the local memory of its caller, and a loop or a branch may pass on any.
func isGlobalArgument(label opdef.Ref, position int, user opdef.Ref) bool {
	function := label.Parent()
	s := function.Stmt()
	if !function.Is("func.func", "gpu.func") || s == nil || s.Bodies[0].Label(0) != label.Stmt() {
		return false
	}
	if function.Is("gpu.func") {
		return position < len(ops.SignatureOf(s).Inputs) && s.Attr("gpu.kernel") != nil
	}
	return kernelAround(user).Is("gpu.launch")
}

func spaceOfAlloca(alloca, user opdef.Ref) space {
	switch b := builtins[user.Name()]; {
	case kernelAround(alloca).Exists():
		return local
	case kernelAround(user).Exists() || b.Place == hostOnly:
		return global
	case b.Place == deviceOnly:
		return local
	}
	return unknownSpace
}
