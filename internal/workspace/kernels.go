package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/kir"
	"irls/internal/source"
	"irls/lower"
)

// mostKernelsListed keeps the hover of a model, which has thousands, to a screen.
const mostKernelsListed = 16

// RequestFor returns the request that names a function.
func RequestFor(function *ir.Op, arch string) Request {
	return Request{Func: function.Symbol(), Near: function.Locate(function.NameSpan).End - 1, Arch: arch}
}

// DescribeKernels tells of the kernels that a function and its callees launch. If it cannot be
// exported, it says why, and tells of those that its sound ops would make.
func (d *Document) DescribeKernels(ctx context.Context, request Request) (paragraphs []Paragraph, err error) {
	defer catchBug(&err)
	module, err := d.lower(ctx, request)
	if err == nil {
		return listKernels(module.Profiles()), nil
	}
	refusal, refused := errors.AsType[*Refusal](err)
	if !refused {
		return nil, err
	}
	first := refusal.Diagnostics[0]
	line, _ := d.text.Position(first.Span.Start)
	paragraphs = []Paragraph{{"", fmt.Sprintf("It cannot be exported as it is. Line %d: %s.", line+1, first.Message)}}
	_, program := d.At(request.Near)
	profiles, err := lower.KernelsIn(ctx, program, wholeSpan(d.FunctionAt(request.Near)), lower.Options{Arch: request.Arch})
	if len(profiles) > 0 {
		paragraphs = append(paragraphs, listKernels(profiles)...)
	}
	return paragraphs, err
}

// DescribeFirstKernels stands in for [Document.DescribeKernels] while that runs. It lowers only the start of the body.
func (d *Document) DescribeFirstKernels(ctx context.Context, function *ir.Op, arch string) (paragraphs []Paragraph, err error) {
	const (
		step, farthest = 8 << 10, 256 << 10 // bytes; a model starts with its constants
		pending        = "Its kernels are still being found. Hover again in a moment for their totals."
	)
	defer catchBug(&err)
	_, program := d.At(function.Offset())
	body := function.Locate(function.Bodies[0].Span)
	for at, limit := body.Start, min(body.End, body.Start+farthest); at < limit && err == nil; {
		end := at + step
		for op := range function.Touching(source.Span{Start: at, End: at + 1}) {
			end = max(end, wholeSpan(op).End) // Or each step would lower a long loop again.
		}
		var profiles []kir.Profile
		if profiles, err = lower.KernelsIn(ctx, program, source.Span{Start: at, End: min(end, limit)}, lower.Options{Arch: arch}); len(profiles) > 0 {
			return []Paragraph{{"", pending + " It starts with:"}, tabulate(profiles[:min(len(profiles), mostKernelsListed)])}, err
		}
		at = end
	}
	return []Paragraph{{"", pending}}, err
}

func listKernels(profiles []kir.Profile) []Paragraph {
	if len(profiles) == 0 {
		return []Paragraph{{"", "It launches no kernel."}}
	}
	summary := diag.Count(len(profiles), "kernel")
	if read, written, ok := totalTraffic(profiles); ok && len(profiles) > 1 {
		summary += fmt.Sprintf(", which read at most %s and write at most %s if each runs once", spellBytes(read), spellBytes(written))
	}
	if len(profiles) > mostKernelsListed {
		moved := func(p kir.Profile) int64 { return p.Read.Bytes + p.Written.Bytes }
		slices.SortStableFunc(profiles, func(a, b kir.Profile) int { return cmp.Compare(moved(b), moved(a)) })
		profiles = profiles[:mostKernelsListed]
		summary += fmt.Sprintf(". These %d move the most", mostKernelsListed)
	}
	return []Paragraph{{"", summary + ":"}, tabulate(profiles)}
}

func tabulate(profiles []kir.Profile) Paragraph {
	var list strings.Builder
	for _, p := range profiles {
		fmt.Fprintf(&list, "kernel %s  %s  @%d\n  %s\n", shortName(p), p.Family, p.Lines[0], describeLaunch(p))
	}
	return Paragraph{"kir", list.String()}
}

func totalTraffic(profiles []kir.Profile) (read, written float64, fixed bool) {
	for _, p := range profiles {
		if p.Read.Formula != "" || p.Written.Formula != "" {
			return 0, 0, false
		}
		read, written = read+float64(p.Read.Bytes), written+float64(p.Written.Bytes)
	}
	return read, written, true
}

func shortName(p kir.Profile) string { return shorten(p.Name, 60) }

func describeLaunch(p kir.Profile) string {
	text := fmt.Sprintf("grid(%s) block(%s)", p.Grid, p.Block)
	for _, part := range []struct {
		label string
		kir.Amount
	}{{"shared", p.SharedBytes}, {"reads", p.Read}, {"writes", p.Written}} {
		switch {
		case part.Formula != "":
			text += "  " + part.label + " " + shorten(part.Formula, 80) + " B"
		case part.Bytes > 0:
			text += "  " + part.label + " " + spellBytes(float64(part.Bytes))
		}
	}
	return text
}

func spellBytes(n float64) string {
	units := []string{"B", "KiB", "MiB", "GiB", "TiB"}
	for ; n >= 1024 && len(units) > 1; units = units[1:] {
		n /= 1024
	}
	return fmt.Sprintf("%.4g %s", n, units[0])
}
