package tir

import (
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
)

// constantAt returns the values of operand i of op if an integer constant defines it: one for a scalar or
// a splat, and otherwise one for each lane. Each is extended as its type says, and a signless one by its sign.
func constantAt(op opdef.Ref, i int) []int64 {
	def, _ := op.Source(i)
	value := op.Constant(i)
	if s := def.Stmt(); def.Is("tir.imm") && s != nil {
		if n, ok := s.Attr("value").(ir.Int); ok && isInt(s.Results[0].Type) {
			value = ir.IntFromCode(uint64(n.Value), s.Results[0].Type)
		}
	} else if def.Is("tir.large_uint_imm") && s != nil {
		return []int64{s.Int("high")<<32 | s.Int("low")}
	}
	switch value := value.(type) {
	case ir.Int:
		return []int64{value.Value}
	case *ir.Elements:
		if value.Splat && value.Decode != nil && isInt(value.Type.Elem) {
			return []int64{ir.IntFromCode(value.Decode()[0], value.Type.Elem).Value}
		}
		lanes, _ := ir.Ints(value)
		return lanes
	}
	return nil
}

// constantsIn is [constantAt] for the operand in a slot.
func constantsIn(op opdef.Ref, slot string) []int64 {
	if start, end := op.Stmt().OperandRange(slot); start < end {
		return constantAt(op, start)
	}
	return nil
}

// constantIn returns the integer in a slot of an op that meets its declaration, or [ir.Dynamic]
// if that is no constant. [ir.AddSize] and [ir.MulSize] pass that on.
func constantIn(op opdef.Ref, slot string) int64 {
	if values := constantsIn(op, slot); len(values) == 1 {
		return values[0]
	}
	return ir.Dynamic
}

// checkConstant checks that the operand in a slot, if it is constant, lies in a range in every lane.
// What names it in the message.
func checkConstant(c *checker, op *ir.Stmt, slot, what string, low, high int64) {
	for _, n := range constantsIn(c.Self(), slot) {
		if operand := op.Operand(slot); n < low {
			c.Errorf(operand.Span, diag.InvalidOperand, "%s must be at least %d, but %s is %d", what, low, operand, n)
		} else if n > high {
			c.Errorf(operand.Span, diag.InvalidOperand, "%s must be at most %d, but %s is %d", what, high, operand, n)
		}
	}
}
