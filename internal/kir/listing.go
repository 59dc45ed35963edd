package kir

import (
	"strconv"
	"strings"
)

// Listing is printed text that knows where it came from.
type Listing struct {
	Text    string
	Origins [][]int // for each line of Text, the source lines, counted from 1
}

// Line is one line of a listing.
type Line struct {
	Depth   int
	Text    string
	Origins []int
}

// Writer collects the lines of a listing.
type Writer struct {
	Lines []Line
	Depth int
}

// Write adds a line at the current depth. Origin may be nil.
func (w *Writer) Write(origin *Origin, text string) {
	line := Line{Depth: w.Depth, Text: text}
	if origin != nil {
		line.Origins = origin.Lines()
	}
	w.Lines = append(w.Lines, line)
}

// Gap makes the text end in a blank line, unless it is empty.
func (w *Writer) Gap() {
	if n := len(w.Lines); n > 0 && w.Lines[n-1].Text != "" {
		w.Write(nil, "")
	}
}

// Indented runs write one level deeper.
func (w *Writer) Indented(write func()) {
	w.Depth++
	write()
	w.Depth--
}

// Listing joins the lines.
func (w *Writer) Listing() Listing {
	var text strings.Builder
	origins := make([][]int, len(w.Lines))
	for i, line := range w.Lines {
		if line.Text != "" {
			text.WriteString(strings.Repeat("  ", line.Depth))
		}
		text.WriteString(line.Text + "\n")
		origins[i] = line.Origins
	}
	return Listing{text.String(), origins}
}

// Names gives each thing a name of its own, as near to its hint as it can.
type Names struct {
	// Legal turns a hint into a name that may be used, with or without a number after it.
	// If it is nil, things are only numbered, in the order in which they are asked for.
	Legal func(hint string) string
	Outer *Names // whose names are not reused

	given map[any]string
	taken map[string]int // the last number tried after each name
}

// Of returns the name of a thing, which must be comparable.
func (n *Names) Of(thing any, hint string) string {
	if name, ok := n.given[thing]; ok {
		return name
	}
	n.prepare()
	if n.Legal == nil {
		n.given[thing] = "$" + strconv.Itoa(len(n.given))
		return n.given[thing]
	}
	if hint == "" {
		hint = "t"
	}
	stem := n.Legal(hint)
	name := stem
	for n.Has(name) {
		n.taken[stem] = max(n.taken[stem], 1) + 1
		name = n.Legal(strings.TrimSuffix(stem, "_") + "_" + strconv.Itoa(n.taken[stem]))
	}
	n.given[thing], n.taken[name] = name, max(n.taken[name], 1)
	return name
}

// Reserve keeps a name from all things that have none yet.
func (n *Names) Reserve(name string) {
	n.prepare()
	n.taken[name] = max(n.taken[name], 1)
}

func (n *Names) prepare() {
	if n.given == nil {
		n.given, n.taken = map[any]string{}, map[string]int{}
	}
}

// Has reports whether a name is in use.
func (n *Names) Has(name string) bool { return n != nil && (n.taken[name] > 0 || n.Outer.Has(name)) }
