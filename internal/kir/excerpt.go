package kir

import "slices"

// The most that a hover can usefully show.
const (
	excerptLines = 40
	excerptCuts  = 4
)

// Excerpt returns the text of the launch's first kernel, and the header of each other one.
// If that is too long, it keeps the header, the lines that come from the first of the given
// source lines that has any, and the loops and branches around them.
func (s *Launch) Excerpt(focus ...int) string {
	var p printer
	p.kernel(s.Kernels[0])
	var others printer
	for _, k := range s.Kernels[1:] {
		start := len(others.Lines)
		others.kernel(k)
		others.Lines = others.Lines[:start+1]
	}
	others.cuts(s.Cuts[:min(len(s.Cuts), excerptCuts)])
	if room := excerptLines - len(others.Lines); len(p.Lines) > room {
		p.Lines = shortened(p.Lines, relevant(p.Lines, focus), room)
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

func shortened(lines []Line, keep []bool, room int) []Line {
	var short []Line
	for i, line := range lines {
		switch {
		case len(short) == room-1:
			return append(short, Line{Depth: line.Depth, Text: "..."})
		case keep[i]:
			short = append(short, line)
		case keep[i-1]:
			short = append(short, Line{Depth: line.Depth, Text: "..."})
		}
	}
	return short
}
