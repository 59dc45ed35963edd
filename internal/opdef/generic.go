package opdef

import (
	"slices"

	"irls/internal/cursor"
	"irls/internal/diag"
	"irls/internal/ir"
)

// AdoptGeneric implements [cursor.OpSyntax].
func (d *Def) AdoptGeneric(c *cursor.Cursor) {
	s := c.Stmt
	if ends := d.split(c, d.Operands, len(s.Operands), "operand"); variableSlots(d.Operands) > 0 {
		s.OperandEnds = ends
	}
	if ends := d.split(c, d.Results, len(s.Results), "result"); variableSlots(d.Results) > 0 {
		s.ResultEnds = ends
	}
}

// HasProperties implements [cursor.OpSyntax]. The sizes of segments are properties too.
func (d *Def) HasProperties() bool {
	return len(d.Attrs) > 0 || d.imported() || !d.EvenSplit && max(variableSlots(d.Operands), variableSlots(d.Results)) > 1
}

func variableSlots(slots []Slot) (n int) {
	for i := range slots {
		if slots[i].Arity != One {
			n++
		}
	}
	return n
}

func newEnds(slots []Slot) []int32 {
	if variableSlots(slots) == 0 {
		return nil
	}
	return make([]int32, len(slots))
}

// split divides a number of operands or results among slots, and returns where each slot ends.
func (d *Def) split(c *cursor.Cursor, slots []Slot, count int, noun string) []int32 {
	variable := variableSlots(slots)
	spare := count - (len(slots) - variable)
	allOrNone := d.EvenSplit && !slices.ContainsFunc(slots, func(s Slot) bool { return s.Arity != One && s.Arity != Optional })
	switch {
	case variable == 0 && spare != 0:
		c.Failf(c.Stmt.NameSpan, diag.CountMismatch, "%s has %s, not %d", d.Name, diag.Count(len(slots), noun), count)
	case allOrNone && spare != 0 && spare != variable:
		c.Failf(c.Stmt.NameSpan, diag.CountMismatch, "%s has %d or %s, not %d", d.Name, count-spare, diag.Count(len(slots), noun), count)
	case spare < 0:
		c.Failf(c.Stmt.NameSpan, diag.CountMismatch, "%s has at least %s, not %d", d.Name, diag.Count(count-spare, noun), count)
	}
	var sizes []int64
	if variable > 1 && !d.EvenSplit {
		sizes = d.segmentSizes(c, noun, len(slots), count)
	} else if variable > 1 && spare%variable != 0 {
		c.Failf(c.Stmt.NameSpan, diag.CountMismatch, "%s needs %d groups of %ss of equal size, which %d do not make", d.Name, variable, noun, spare)
	}
	ends, end := make([]int32, len(slots)), 0
	for i := range slots {
		size := 1
		if sizes != nil {
			size = int(sizes[i])
		} else if slots[i].Arity != One {
			size = spare / variable
		}
		d.checkArity(c, &slots[i], size, noun)
		end += size
		ends[i] = int32(end)
	}
	return ends
}

func (d *Def) segmentSizes(c *cursor.Cursor, noun string, slots, count int) []int64 {
	name := noun + "SegmentSizes"
	if old := noun + "_segment_sizes"; c.Stmt.Attr(name) == nil && c.Stmt.Attr(old) != nil {
		name = old
	}
	if c.Stmt.Attr(name) == nil && count == 0 {
		return make([]int64, slots)
	}
	sizes, ok := c.Stmt.Attr(name).(ir.DenseArray)
	if !ok || sizes.Elem != ir.I32 || len(sizes.Values) != slots {
		c.Failf(c.Stmt.AttrSpan(name), diag.InvalidAttribute, "%s needs %s = array<i32: ...>, with the size of each of its %d groups of %ss", d.Name, name, slots, noun)
	}
	total := int64(0)
	for _, size := range sizes.Values {
		if total += size; size < 0 {
			c.Failf(c.Stmt.AttrSpan(name), diag.InvalidAttribute, "%s cannot hold a negative size", name)
		}
	}
	if total != int64(count) {
		c.Failf(c.Stmt.AttrSpan(name), diag.CountMismatch, "%s adds up to %d, but the op has %s", name, total, diag.Count(count, noun))
	}
	return sizes.Values
}

func (d *Def) checkArity(c *cursor.Cursor, slot *Slot, count int, noun string) {
	if slot.Arity == One && count != 1 || slot.Arity == Optional && count > 1 {
		c.Failf(c.Stmt.NameSpan, diag.CountMismatch, "'%s' of %s is one %s, not %d", slot.Name, d.Name, noun, count)
	}
}
