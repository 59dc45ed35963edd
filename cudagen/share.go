package cudagen

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"irls/internal/kir"
)

// A definition is one __global__ function. It serves all the kernels that would be the same C++
// but for their names and comments, as the layers of a model are.
type definition struct {
	first  *kir.Kernel // whose names it has
	others []int       // the source line of each further kernel
	// places holds the origins of each line of the first kernel's bare text, and
	// served the origins of that line in all the other kernels.
	places, served [][]int
}

// shareKernels gives each kernel of the functions that will be printed its definition, and each of those its name.
func (f *file) shareKernels() {
	f.definitions = map[*kir.Kernel]*definition{}
	byText := map[string]*definition{}
	for _, fn := range reachable(f.module) {
		for _, k := range fn.Body.Kernels() {
			text, places := f.bareText(k)
			if d := byText[text]; d != nil {
				d.serve(k, places)
			} else {
				byText[text] = &definition{first: k, places: places, served: make([][]int, len(places))}
			}
			f.definitions[k] = byText[text]
			f.kernelName(k)
		}
	}
}

// reachable returns the public functions and those that they call, in the module's order.
func reachable(m *kir.Module) []*kir.Func {
	reached := map[*kir.Func]bool{}
	for _, fn := range slices.Backward(m.Funcs) {
		if reached[fn] = reached[fn] || fn.Linkage == kir.Public || fn.Linkage == kir.Packed; reached[fn] {
			reached[fn.Inner] = true
			for stmt := range fn.Body.All() {
				switch s := stmt.(type) {
				case *kir.Call:
					reached[s.Func] = true
				case *kir.Query:
					reached[s.Func] = true
				}
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(m.Funcs), func(fn *kir.Func) bool { return !reached[fn] })
}

// bareText prints a kernel with numbers for names, and without comments or blank lines. Two kernels with
// the same bare text are the same program to the compiler, whatever statements they are made of.
func (f *file) bareText(k *kir.Kernel) (text string, origins [][]int) {
	p := f.newPrinter()
	p.names, p.bare = &kir.Names{}, true
	p.define(k, "")
	var b strings.Builder
	for _, line := range p.Lines {
		code, _, _ := strings.Cut(line.Text, "//")
		if strings.Contains(code, `"`) { // The slashes may be inside a string.
			code = line.Text
		}
		if code != "" {
			b.WriteString(code)
			b.WriteByte('\n')
			origins = append(origins, line.Origins)
		}
	}
	return b.String(), origins
}

func (d *definition) serve(k *kir.Kernel, places [][]int) {
	d.others = append(d.others, k.Line)
	for i, lines := range places {
		d.served[i] = append(d.served[i], lines...)
	}
}

// note writes the comment that says which other kernels these are.
func (d *definition) note(p *printer) {
	lines := slices.Compact(slices.Sorted(slices.Values(d.others)))
	if lines = slices.DeleteFunc(lines, func(line int) bool { return line == d.first.Line }); len(lines) == 0 {
		return
	}
	head, start := "// It is also the kernel of line ", len(p.Lines)
	if len(lines) > 1 {
		head = "// It is also the kernel of lines "
	}
	p.list(&d.first.Origin, head, mapped(lines, strconv.Itoa), ".")
	for i := start + 1; i < len(p.Lines); i++ {
		p.Lines[i].Text = "// " + p.Lines[i].Text
	}
}

// widen adds to the origins of the printed lines those that the same code has in the other kernels.
// Real names break the lines elsewhere than bare ones do, so they are matched by their origins.
func (d *definition) widen(lines []kir.Line) {
	if len(d.others) == 0 {
		return
	}
	widened := map[string][]int{}
	for i, own := range d.places {
		key := fmt.Sprint(own)
		widened[key] = append(append(widened[key], own...), d.served[i]...)
	}
	for key, all := range widened {
		slices.Sort(all)
		widened[key] = slices.Compact(all)
	}
	for i, line := range lines {
		if all, ok := widened[fmt.Sprint(line.Origins)]; ok {
			lines[i].Origins = all
		}
	}
}
