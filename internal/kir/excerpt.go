package kir

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// The most that a hover can usefully show.
const (
	excerptLines = 40
	excerptCuts  = 4
)

// Excerpt returns the text of the launch's first kernel, and the header of each other one.
// If that is too long, it keeps the header, the lines that come from the first of the given
// source lines that has any, and the loops and branches around them. If it still is, it drops
// those of them that tell least.
func (s *Launch) Excerpt(focus ...int) string {
	p := printer{stmts: map[int]Stmt{}}
	p.kernel(s.Kernels[0])
	var others printer
	for _, k := range s.Kernels[1:] {
		start := len(others.Lines)
		others.kernel(k)
		others.Lines = others.Lines[:start+1]
	}
	others.cuts(s.Cuts[:min(len(s.Cuts), excerptCuts)])
	if room := excerptLines - len(others.Lines); len(p.Lines) > room {
		keep := relevant(p.Lines, focus)
		if short := shortened(p.Lines, keep); len(short) <= room {
			p.Lines = short
		} else {
			p.Lines = append(p.mostTelling(keep, room-1), Line{Depth: 1, Text: "..."})
		}
	}
	p.Lines = append(p.Lines, others.Lines...)
	return p.annotated().Text
}

func (p *printer) cuts(reasons []string) {
	for _, reason := range reasons {
		p.Write(nil, "// cut: "+reason)
	}
}

// relevant marks the lines to keep.
func relevant(lines []Line, focus []int) []bool {
	keep := make([]bool, len(lines))
	for _, wanted := range focus {
		depth := 0 // Walking backwards, the next line that is less deep encloses a kept one.
		for i, line := range slices.Backward(lines) {
			if slices.Contains(line.Origins, wanted) || line.Depth < depth {
				keep[i], depth = true, line.Depth
			}
		}
		if slices.Contains(keep[1:], true) {
			break
		}
	}
	keep[0] = true
	keep[1] = keep[1] || lines[1].Origins == nil // the first-choice variant
	return keep
}

func shortened(lines []Line, keep []bool) []Line {
	var short []Line
	for i, line := range lines {
		if keep[i] {
			short = append(short, line)
		} else if keep[i-1] {
			short = append(short, Line{Depth: line.Depth, Text: "..."})
		}
	}
	return short
}

// A detail says how soon a line can go. The header has none, nor has the first barrier, copy and so on of each kind.
type detail uint8

const (
	ofRepeats detail = iota + 1
	ofValues
	ofIndices
	ofStructure
)

// mostTelling returns as many of the marked lines as there is room for, each inside its loops and branches.
func (p *printer) mostTelling(keep []bool, room int) []Line {
	var order []int
	details, seen := make([]detail, len(keep)), map[string]bool{}
	for i := range keep {
		if keep[i] && !strings.HasPrefix(p.Lines[i].Text, "else") {
			order, details[i] = append(order, i), detailOf(p.stmts[i], seen)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(details[a], details[b]) })
	var chosen []int
	for _, i := range order {
		if more := p.withEnclosing(i, chosen); len(more) <= room && details[i] < ofStructure {
			chosen = more
		}
		if len(chosen) == room {
			break
		}
	}
	var lines []Line
	for _, i := range slices.Sorted(slices.Values(chosen)) {
		lines = append(lines, p.Lines[i])
	}
	return lines
}

func (p *printer) withEnclosing(line int, chosen []int) []int {
	for depth := p.Lines[line].Depth + 1; line >= 0; line-- {
		if p.Lines[line].Depth >= depth {
			continue
		}
		if slices.Contains(chosen, line) {
			break
		}
		if chosen, depth = append(chosen, line), p.Lines[line].Depth; strings.HasPrefix(p.Lines[line].Text, "else") {
			depth++ // It needs its if.
		}
	}
	return chosen
}

func detailOf(stmt Stmt, seen map[string]bool) detail {
	kind, repeated := fmt.Sprintf("%T", stmt), ofRepeats
	switch s := stmt.(type) {
	case nil:
		return 0
	case *For, *If, *While:
		return ofStructure
	case *Swizzle:
		kind, repeated = string(s.Kind), ofIndices
	case Definition:
		return ofIndices
	case *Let:
		if s.Var.Natural {
			return ofIndices
		}
		return ofValues
	case *Assign:
		return ofValues
	case *Allocate:
		if s.Buffer.Space == Local && !s.Zeroed {
			return ofIndices
		}
		kind += fmt.Sprint(s.Buffer.Space, s.Alias != nil)
	case *BlockSync:
		kind += string(s.Hazard)
	}
	if seen[kind] {
		return repeated
	}
	seen[kind] = true
	return 0
}
