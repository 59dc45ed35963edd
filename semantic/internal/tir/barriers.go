package tir

import (
	"math"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
)

const gridInit = "tir.tvm_global_barrier_kinit"

func init() {
	declare(&builtin{
		Name: "tvm_storage_sync", Doc: "Waits for the warp, the block (shared) or the grid (global), and orders their accesses to memory.",
		Operands: slots{optional("leader", boolType), optional("blocks", i32Type)},
		Attrs:    attrs{attr("scope", textOf("warp", "shared", "shared.dyn", "global"))}, Place: deviceOnly,
		Verify: verifyStorageSync,
	}, &builtin{
		Name: "tvm_global_barrier_kinit", Doc: "Prepares a kernel for barriers across its grid, which is then launched cooperatively.",
		Place: deviceOnly, SM: 60, Listed: true,
		Verify: func(c *checker, _ *ir.Stmt) { c.Later(reviewGridInit) },
	})
}

func verifyStorageSync(c *checker, op *ir.Stmt) {
	switch scope := op.Text("scope"); {
	case scope != "global" && len(op.Operands) > 0:
		c.Errorf(op.Operands[0].Span, diag.CountMismatch, `a barrier of the scope %q takes no operands; only "global" does`, scope)
	case scope == "global" && len(op.Operands) == 0:
		c.Errorf(op.AttrSpan("scope"), diag.CountMismatch, `a barrier of the scope "global" takes two operands: leader, an i1 that is true in one thread of each block, and blocks, an i32`)
	case scope == "global":
		if leader := op.Operand("leader"); constantIn(c.Self(), "leader") == 0 {
			c.Errorf(leader.Span, diag.InvalidOperand, "the leader must be true in one thread of each block, but %s is always false", leader)
		}
		checkConstant(c, op, "blocks", "the number of blocks", 1, math.MaxInt32)
		blocks, grid := constantIn(c.Self(), "blocks"), gridSize(kernelAround(c.Self()))
		if blocks != ir.Dynamic && grid != ir.Dynamic && blocks != grid {
			c.Errorf(op.Operand("blocks").Span, diag.InvalidOperand, "%s is %d, but the grid has %s", op.Operand("blocks"), blocks, diag.Count(int(grid), "block"))
		}
		c.Later(reviewGridBarrier)
	}
}

// gridSize returns the number of blocks in a gpu.launch, or [ir.Dynamic].
func gridSize(kernel opdef.Ref) int64 {
	if !kernel.Is("gpu.launch") || kernel.Stmt() == nil {
		return ir.Dynamic
	}
	return ir.MulSize(ir.MulSize(constantIn(kernel, "gridSizeX"), constantIn(kernel, "gridSizeY")), constantIn(kernel, "gridSizeZ"))
}

// codeAround returns the innermost kernel or function that holds op.
func codeAround(op *ir.Op) *ir.Op {
	for op = op.Owner(); op != nil && !deviceScopes[op.Name] && op.Name != "func.func"; {
		op = op.Owner()
	}
	return op
}

// firstGridInit returns the first tvm_global_barrier_kinit in the same kernel or function as op, or nil.
func firstGridInit(r *review, op *ir.Op) *ir.Op {
	type key struct{}
	return opdef.Remember(r, key{}, func() map[*ir.Op]*ir.Op {
		first := map[*ir.Op]*ir.Op{}
		for _, init := range r.All(gridInit) {
			if code := codeAround(init); first[code] == nil {
				first[code] = init
			}
		}
		return first
	})[codeAround(op)]
}

func isInKernelEntry(op *ir.Op) bool {
	owner := op.Owner()
	return (owner.Name == "gpu.launch" || owner.Name == "gpu.func" && owner.Attr("gpu.kernel") != nil) && op.Block == op.Parent.Entry()
}

func reviewGridInit(r *review) {
	switch first := firstGridInit(r, r.Op); {
	case r.Op.Owner().Def == nil || r.Op.Owner().Has(ir.Imported): // It may be a kernel.
	case !isInKernelEntry(r.Op):
		r.Errorf(r.Op, noSpan, diag.MisplacedOp, "%s belongs in the entry block of the kernel itself, outside any loop, branch or function", gridInit)
	case first != r.Op && isInKernelEntry(first):
		r.Errorf(r.Op, noSpan, diag.MisplacedOp, "this kernel has already prepared its grid barrier").Relate(first.Locate(first.NameSpan), "here")
	}
}

func reviewGridBarrier(r *review) {
	switch init, scope := firstGridInit(r, r.Op), r.Op.AttrSpan("scope"); {
	case init == nil:
		r.Errorf(r.Op, scope, diag.MisplacedOp, "a barrier across the grid needs a %s before it, in the entry block of the same kernel", gridInit)
	case isInKernelEntry(init) && init.Offset() > r.Op.Offset():
		r.Errorf(r.Op, scope, diag.MisplacedOp, "this barrier comes before the %s that prepares it", gridInit).Relate(init.Locate(init.NameSpan), "move this up")
	}
}
