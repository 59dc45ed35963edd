package hazard

import (
	"fmt"
	"strings"

	"irls/internal/diag"
	"irls/internal/hazard/sketch"
	"irls/internal/ir"
	"irls/internal/source"
)

// mostGuarded is how many statements a guard may take in, and still be plain.
const mostGuarded = 64

// offerGuard wraps an access, and all that needs its result, in a test of its index.
func offerGuard(d *diag.Diagnostic, program ir.Program, site sketch.Site, dim int) {
	op, text := site.Op, program.Text()
	indent, starts := indentOf(text, op)
	last := lastGuarded(program, op)
	if t := site.Memory.Type(); !starts || last == nil || !t.IsRanked() || t.Shape[dim] == ir.Dynamic {
		return
	}
	// The guard ends with the last line, so that a comment there stays with its op.
	line, _ := text.Position(last.Offset() + last.Len - 1)
	span := source.Span{Start: op.Offset(), End: text.Line(line).End}
	if rest := strings.TrimSpace(text.Slice(source.Span{Start: min(last.Offset()+last.Len, span.End), End: span.End})); rest != "" && !strings.HasPrefix(rest, "//") {
		return
	}
	step := "  "
	if strings.HasSuffix(indent, "\t") {
		step = "\t"
	}
	size, inside := freeName(op, "%size"), freeName(op, "%in_bounds")
	lines := []string{
		fmt.Sprintf("%s = arith.constant %d : index", size, site.Memory.Type().Shape[dim]),
		fmt.Sprintf("%s = arith.cmpi ult, %s, %s : index", inside, op.Group("indices")[dim], size),
		fmt.Sprintf("scf.if %s {", inside),
		step + strings.ReplaceAll(text.Slice(span), "\n"+indent, "\n"+indent+step),
		"}",
	}
	d.Offer("Guard the tail", source.Edit{Span: span, Text: strings.Join(lines, newlineOf(text, span.Start)+indent)})
}

// lastGuarded returns the end of the shortest run of statements from first on whose values nothing after it uses.
// It is nil if that has a terminator, or anything for which threads must meet.
func lastGuarded(program ir.Program, first *ir.Op) *ir.Op {
	ops, end := first.Parent.Ops, first.Index
	for i := first.Index; i <= end; i++ {
		if ops[i].Has(ir.Terminator) || end-first.Index > mostGuarded {
			return nil
		}
		for inner := range ops[i].Walk() {
			dialect := ir.DialectOf(inner.Name)
			if inner.Kind == ir.OpStmt && (!program.Valid(inner) || dialect == "gpu" || dialect == "nvgpu" || dialect == "tir" || dialect == "func") {
				return nil
			}
		}
		for k := range ops[i].Values {
			for use := range ops[i].Out(k).Uses() {
				user := use.Op.Within(first.Parent)
				if user == nil || user.Block != first.Block {
					return nil
				}
				end = max(end, user.Index)
			}
		}
	}
	return ops[end]
}

// freeName returns a name that nothing in sight of op, or inside its region, has.
func freeName(op *ir.Op, stem string) string {
	taken := map[string]bool{}
	note := func(op *ir.Op) {
		for _, binding := range op.Bindings {
			if strings.HasPrefix(binding.Name, stem) {
				taken[binding.Name] = true
			}
		}
	}
	for inner := range op.Owner().Walk() {
		note(inner)
	}
	for around := op.Owner(); around.Parent != nil && !around.Has(ir.Isolated); around = around.Owner() {
		for _, peer := range around.Parent.Ops {
			note(peer)
		}
	}
	name := stem
	for i := 1; taken[name]; i++ {
		name = fmt.Sprintf("%s_%d", stem, i)
	}
	return name
}
