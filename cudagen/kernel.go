package cudagen

import (
	"slices"
	"strconv"
	"strings"

	"irls/internal/kir"
)

func offsetVaries(k *kir.Kernel) bool {
	return slices.ContainsFunc(k.Variants, func(v kir.Variant) bool { return v.Offset != k.Variants[0].Offset })
}

func (f *file) kernelName(k *kir.Kernel) string {
	first := f.definitions[k].first
	return f.globals.Of(first, localName(first.Name))
}

// kernelLines returns nothing for a kernel that an earlier one stands for.
func (f *file) kernelLines(k *kir.Kernel) []kir.Line {
	d := f.definitions[k]
	if d.first != k {
		return nil
	}
	p := f.newPrinter()
	p.Write(&k.Origin, "// "+k.Summary)
	d.note(p)
	p.define(k, f.kernelName(k))
	d.widen(p.Lines)
	return p.Lines
}

func (p *printer) define(k *kir.Kernel, name string) {
	p.kernel = k
	var template []string
	for _, constant := range k.Constants {
		template = append(template, "int "+p.name(constant))
	}
	if offsetVaries(k) {
		template = append(template, "typename Index")
	}
	if len(template) > 0 {
		p.Write(&k.Origin, "template <"+strings.Join(template, ", ")+">")
	}
	threads, fixed := k.MaxThreads()
	if !fixed {
		threads = kir.Fixed(kir.MaxBlockThreads)
	}
	bounds := p.expr(threads)
	if k.Resident > 0 {
		bounds += ", " + strconv.FormatInt(k.Resident, 10)
	}
	p.linef(&k.Origin, "static __global__ void __launch_bounds__(%s)", bounds)
	p.list(&k.Origin, name+"(", mapped(k.Captures(), p.kernelParam), ") {")
	p.body(k.Body)
}

func (p *printer) kernelParam(c kir.Capture) string {
	switch {
	case c.Narrow:
		return p.typeName(kir.Offset) + " " + p.name(c.Var)
	case c.Var != nil:
		return p.declare(c.Var)
	}
	text := p.typeName(c.Buffer.Elem) + " *"
	if !c.Written {
		text = "const " + text
	}
	synchronizes := p.kernel.Family == kir.Explicit || p.kernel.Family.ReadsOthersStores()
	if c.Buffer.Unique && (!c.Written || !synchronizes) { // nvcc may move a restricted load across a barrier.
		text += "__restrict__ "
	}
	return text + p.buffer(c.Buffer)
}
