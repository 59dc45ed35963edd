package ops

import (
	"strings"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/source"
)

// An affine op takes its indices as symbols, which are fixed throughout the affine scope
// around it, or as dimensions, which may also follow the affine loops in that scope.
// The class of a value says which it is; that of several is the intersection of theirs.
const (
	affineMaybeSymbol uint8 = 1 << iota
	affineMaybeDim
	affineSurelyDim

	affineNeither uint8 = 0
	affineTrusted       = affineMaybeSymbol | affineMaybeDim
	affineDim           = affineMaybeDim | affineSurelyDim
	affineSymbol        = affineMaybeSymbol | affineDim
)

// checkAffineOperands checks the operands from start on as so many dimensions, and then symbols.
func checkAffineOperands(c *checker, op *ir.Stmt, start, dims, symbols int) {
	for i := start; i < min(start+dims+symbols, len(op.Operands)) && !c.Failed(); i++ {
		need, role := affineMaybeDim, "dimension"
		if i >= start+dims {
			need, role = affineMaybeSymbol, "symbol"
		}
		if operand := &op.Operands[i]; !operand.Type.IsIndex() {
			c.Errorf(spanOfType(operand), diag.InvalidType, "%s is used as a %s, so it must be an index, not %s", operand, role, operand.Type)
		} else if affineClassOf(c.Self(), i)&need == 0 {
			reportAffineOperand(c, op, i, role)
		}
	}
}

func reportAffineOperand(c *checker, op *ir.Stmt, i int, role string) {
	operand := op.Operands[i]
	def, position := c.Self().Source(i)
	var why string
	switch owner := def.Parent().Name(); {
	case affineClassOf(c.Self(), i) == affineDim:
		why = "it changes with an affine loop, so pass it as a dimension"
	case def.IsLabel():
		why = "it is an argument inside " + owner + ", and not the induction variable of an affine loop"
	case affineSpeculatable(def):
		why = "it comes from " + def.Name() + " inside " + owner + ", and not from symbols alone"
	default:
		why = "it comes from " + def.Name() + " inside " + owner + ", and so might change from one trip to the next"
	}
	d := c.Errorf(operand.Span, diag.InvalidOperand, "%s cannot be an affine %s: %s", operand, role, why)
	var span source.Span
	if s := def.Stmt(); s != nil && def.IsLabel() {
		span = s.Bindings[position].Span
	}
	c.Relate(d, def, span, operand.String()+" is defined here")
}

// affineClassOf returns the class of an operand of user.
func affineClassOf(user opdef.Ref, operand int) uint8 {
	s := user.Stmt()
	if s != nil && !s.Operands[operand].Type.IsIndex() {
		return affineNeither
	}
	def, position := user.Source(operand)
	if !def.Exists() {
		return affineTrusted
	}
	owner := def.Parent()
	switch scope := user.Enclosing(func(r opdef.Ref) bool { return r.Has(ir.AffineScope) || r.Same(owner) }); {
	case scope.Has(ir.AffineScope):
		return affineSymbol
	case !scope.Known() || !def.Precedes(user): // Following only earlier definitions rules out cycles.
		return affineTrusted
	case !def.IsLabel():
		return def.Class(affineClassOfResults)
	case def.Stmt() == nil:
		return affineTrusted
	case owner.Is("affine.parallel") || owner.Is("affine.for") && position == 0:
		return affineDim
	}
	return affineNeither
}

// affineClassOfResults classifies an op that is not at the top of its affine scope.
func affineClassOfResults(def opdef.Ref) uint8 {
	s := def.Stmt()
	switch {
	case s == nil:
		return affineTrusted
	case def.Has(ir.ConstantLike):
		return affineSymbol
	case def.Is("memref.dim", "tensor.dim"):
		return affineClassOfSize(def)
	case !affineSpeculatable(def):
		return affineNeither
	}
	class := affineSymbol
	for i := 0; i < len(s.Operands) && class != affineNeither; i++ {
		class &= affineClassOf(def, i)
	}
	if def.Is("affine.apply", "affine.linearize_index", "affine.delinearize_index") {
		return class
	}
	if len(s.Bodies) > 0 {
		class &= affineClassOfRegions(s, new(affineInspected))
	}
	return affineOnlySymbol(class)
}

func affineOnlySymbol(class uint8) uint8 {
	if class&affineMaybeSymbol == 0 {
		return affineNeither
	}
	return class
}

// affineSpeculatable reports whether an op, its regions aside, has no effect and is safe on any operands.
func affineSpeculatable(def opdef.Ref) bool {
	switch name := def.Name(); name {
	case "index.divs", "index.divu", "index.ceildivs", "index.ceildivu", "index.floordivs", "index.rems", "index.remu",
		"scf.while", "scf.execute_region", "scf.index_switch", "scf.parallel", "scf.forall", "memref.alloca_scope":
		return false
	case "arith.divsi", "arith.divui", "arith.ceildivsi", "arith.ceildivui":
		divisor, known := def.Constant(1).(ir.Int)
		return known && divisor.Value != 0 && (divisor.Value != -1 || strings.HasSuffix(name, "ui"))
	case "scf.for":
		step, known := def.Constant(2).(ir.Int)
		return known && step.Value == 1
	case "affine.for":
		return def.Stmt() == nil || def.Stmt().Int("step") == 1
	}
	return def.Has(ir.Pure)
}

// affineInspected is how many statements in an op's regions are searched for an effect.
const affineInspected = 256

// affineClassOfRegions rules out an op whose regions plainly have an effect. The rest is taken on trust.
func affineClassOfRegions(s *ir.Stmt, budget *int) uint8 {
	for _, body := range s.Bodies {
		for inner := range body.Stmts.All() {
			if *budget--; *budget < 0 {
				return affineTrusted
			}
			// Ops such as vector.transfer_read have their effect only on buffers.
			onTensors := len(inner.Results) > 0 && inner.Results[0].Type.IsTensor() || len(inner.Operands) > 0 && inner.Operands[0].Type.IsTensor()
			if inner.Sound() && !inner.Has(ir.Pure|ir.Imported) && !onTensors || affineClassOfRegions(inner, budget) == affineNeither {
				return affineNeither
			}
		}
	}
	return affineTrusted
}

// affineSizeSlots names the operands that hold the dynamic sizes, for the ops that MLIR looks into.
var affineSizeSlots = map[string]string{"memref.alloc": "dynamicSizes", "memref.view": "sizes", "memref.subview": "sizes"}

// affineClassOfSize classifies a memref.dim or tensor.dim.
func affineClassOfSize(dimOp opdef.Ref) uint8 {
	def, _ := dimOp.Source(0)
	if owner := def.Parent(); owner.Has(ir.AffineScope) {
		return affineSymbol
	} else if !owner.Known() {
		return affineTrusted
	}
	dim, constant := dimOp.Constant(1).(ir.Int)
	if index, _ := dimOp.Source(1); !constant && index.Stmt() == nil {
		return affineTrusted
	} else if !constant {
		return affineNeither
	}
	user := dimOp
	for def.Is("memref.cast") && def.Precedes(user) && def.Stmt() != nil {
		if def.Stmt().Operands[0].Type.Unranked {
			return affineNeither
		}
		user = def
		def, _ = def.Source(0)
	}
	s, slot := def.Stmt(), affineSizeSlots[def.Name()]
	if s == nil || !def.Precedes(user) {
		return affineTrusted
	}
	if slot == "" || dim.Value < 0 || dim.Value >= int64(s.Results[0].Type.Rank()) {
		return affineNeither
	}
	shape := s.Results[0].Type.Shape
	if shape[dim.Value] != ir.Dynamic {
		return affineSymbol
	}
	start, end := s.OperandRange(slot)
	if size := start + ir.CountDynamic(shape[:dim.Value]); size < end {
		return affineOnlySymbol(affineClassOf(def, size))
	}
	return affineTrusted
}
