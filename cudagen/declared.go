package cudagen

import (
	"slices"
	"strings"

	"irls/internal/kir"
)

func init() {
	spelledBy(func(p *printer, s *kir.OnDevice) { p.try(&s.Origin, p.helper("require_device"), p.expr(s.Device)) })
}

// declaredKernel returns a function that is a kernel, with the parameters that the source gave it.
func (f *file) declaredKernel(fn *kir.Func) []kir.Line {
	k, p := fn.Kernel, f.newPrinter()
	p.kernel = k
	captures := k.Captures()
	var params []string
	for _, param := range fn.Params {
		if param.View != nil {
			written := slices.ContainsFunc(captures, func(c kir.Capture) bool { return c.Written && c.Buffer == param.View.Buffer })
			params = append(params, p.kernelParam(kir.Capture{Buffer: param.View.Buffer, Written: written}))
		}
		params = append(params, mapped(param.Vars(), p.declare)...)
	}
	linkage := "static "
	if fn.Linkage == kir.Entry {
		linkage = externC
	}
	threads, _ := k.MaxThreads()
	p.describe(fn)
	if !k.SharedBytes.Is(0) {
		p.linef(&k.Origin, "// Its workgroup memory takes the first %s bytes of the launch's dynamic shared memory.", p.expr(k.SharedBytes))
	}
	if k.Cooperative {
		p.Write(&k.Origin, "// Its blocks wait for each other, so it needs a cooperative launch, and only one at a time.")
	}
	p.linef(&k.Origin, "%s__global__ void __launch_bounds__(%s)", linkage, p.expr(threads))
	p.list(&k.Origin, f.symbols[fn]+"(", params, ") {")
	p.body(k.Body)
	return p.Lines
}

func (p *printer) startDeclared(s *kir.Start) {
	p.used[s.Func] = true
	extent := func(sizes [3]kir.Expr) string {
		return "{" + strings.TrimSuffix(strings.TrimSuffix(strings.Join(p.exprs(sizes[:]), ", "), ", 1"), ", 1") + "}"
	}
	name, grid, block := p.symbols[s.Func], extent(s.Grid), extent(s.Block)
	if p.Trace {
		p.linef(&s.Origin, "%s(%s, %s, %s);", p.helper("trace_launch"), stringLiteral(p.fn.Name+" "+name), grid, block)
	}
	var bytes kir.Index
	if s.SharedBytes != nil {
		bytes = s.SharedBytes.(kir.Index)
	}
	p.queue(&kir.Kernel{Origin: s.Origin, Family: kir.Explicit, Cooperative: s.Func.Kernel.Cooperative}, name, grid, block, bytes, p.exprs(s.Args))
}
