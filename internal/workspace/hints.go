package workspace

import (
	"cmp"
	"context"
	"slices"

	"irls/internal/ir"
	"irls/internal/navigate"
	"irls/internal/source"
	"irls/lower"
)

// HintKinds chooses among the kinds of hint.
type HintKinds struct{ Types, Kernels bool }

// Hint is something that an editor may show between the characters of the text.
type Hint struct {
	Offset  int32
	Label   string
	Tooltip string
	IsType  bool // Otherwise it is about a kernel, and stands at the end of a line.
}

// farthestHint is in bytes from the start of a line. No one reads further.
const farthestHint = 10_000

// Hints returns those for a span of whole lines, in the order of the text.
func (d *Document) Hints(ctx context.Context, lines source.Span, kinds HintKinds, arch string) (hints []Hint, err error) {
	defer catchBug(&err)
	for _, program := range d.Programs() {
		if part := extent(program); part.End < lines.Start || lines.End < part.Start {
			continue
		}
		if kinds.Types {
			hints = appendTypeHints(hints, program.Root(), lines)
		}
		if kinds.Kernels {
			kernels, err := d.kernelHints(ctx, program, lines, arch)
			if err != nil {
				return nil, err
			}
			hints = append(hints, kernels...)
		}
	}
	slices.SortStableFunc(hints, func(a, b Hint) int { return cmp.Compare(a.Offset, b.Offset) })
	var line source.Span
	return slices.DeleteFunc(hints, func(h Hint) bool {
		if h.Offset >= line.End {
			line = d.text.WholeLines(source.Span{Start: h.Offset, End: h.Offset})
		}
		return !lines.Contains(line.Start) || h.Offset-line.Start > farthestHint
	}), nil
}

func appendTypeHints(hints []Hint, owner *ir.Op, span source.Span) []Hint {
	for op := range owner.Touching(span) {
		for _, definer := range navigate.Definers(op) {
			for _, binding := range definer.Bindings {
				if types := impliedTypes(definer.Stmt, binding); types != "" && !op.Broken {
					hints = append(hints, Hint{Offset: op.Locate(binding.Span).End, Label: ": " + types, IsType: true})
				}
			}
		}
		hints = appendTypeHints(hints, op, span)
	}
	return hints
}

// impliedTypes spells the types of a name, unless the statement does or they are unknown.
func impliedTypes(s *ir.Stmt, binding ir.Binding) string {
	if s.Untyped || s.Broken || binding.Span.Empty() {
		return ""
	}
	results := s.Results[binding.First : binding.First+binding.Count]
	if !slices.ContainsFunc(results, func(r ir.Result) bool { return r.Type != ir.Unknown && !spells(s, r) }) {
		return ""
	}
	const longest = 80
	return shorten(ir.JoinTypes(ir.ResultTypes(results[:min(len(results), longest)])), longest)
}

// spells reports whether the type of a result can be read in its statement, if only as that of something else.
func spells(s *ir.Stmt, result ir.Result) bool {
	return !result.TypeSpan.Empty() ||
		s.Has(ir.ConstantLike) && result.Type != ir.I1 || // true and false stand alone
		slices.ContainsFunc(s.Operands, func(o ir.Operand) bool { return o.Type == result.Type && !o.TypeSpan.Empty() })
}

// kernelHints marks the first op of each kernel, and the later ones that are fused with it.
func (d *Document) kernelHints(ctx context.Context, program ir.Program, span source.Span, arch string) (hints []Hint, err error) {
	profiles, err := lower.KernelsIn(ctx, program, span, lower.Options{Arch: arch})
	for _, p := range profiles {
		label := "kernel " + shortName(p) + " (" + string(p.Family) + ")"
		for _, line := range p.Lines {
			hints = append(hints, Hint{Offset: d.text.Line(int32(line - 1)).End, Label: label, Tooltip: describeLaunch(p)})
			label = "fused into " + shortName(p)
		}
	}
	return hints, err
}
