package cudagen

import (
	"fmt"
	"slices"
	"strings"

	"irls/internal/kir"
)

const externC = `extern "C" `

var questions = []kir.Question{kir.WorkspaceSize, kir.ResultSizes}

// function returns a function after its kernels and its answers.
func (f *file) function(fn *kir.Func) []kir.Line {
	if fn.Linkage == kir.External {
		return f.prototypes(fn, externC)
	}
	if fn.Linkage == kir.Packed {
		return f.packedFunction(fn)
	}
	if fn.Kernel != nil {
		return f.declaredKernel(fn)
	}
	var w kir.Writer
	add := func(lines []kir.Line) {
		w.Gap()
		w.Lines = append(w.Lines, lines...)
	}
	for _, k := range fn.Body.Kernels() {
		add(f.kernelLines(k))
	}
	linkage := "static "
	if fn.Linkage == kir.Public {
		linkage = externC
	}
	for _, question := range questions {
		if len(fn.Answers[question]) > 0 && (fn.Linkage == kir.Public || f.used[answer{fn, question}]) {
			p := f.newPrinter()
			p.answerSignature(fn, question, linkage, " {")
			p.answerBody(fn.Answers[question], question)
			add(p.Lines)
		}
	}
	p := f.newPrinter()
	p.fn = fn
	if fn.Linkage == kir.Scalar {
		p.quote(&fn.Origin)
		head := fmt.Sprintf("static __host__ __device__ %s %s(", p.typeName(fn.Results[0].Elem), f.symbols[fn])
		p.list(&fn.Origin, head, p.queryParams(fn), ") {")
	} else {
		p.launcherSignature(fn, linkage, " {")
	}
	p.body(fn.Body)
	add(p.Lines)
	return w.Lines
}

func (f *file) prototypes(fn *kir.Func, linkage string) []kir.Line {
	p := f.newPrinter()
	p.launcherSignature(fn, linkage, ";")
	p.answerSignature(fn, kir.WorkspaceSize, linkage, ";")
	if fn.ResultSizes() > 0 {
		p.answerSignature(fn, kir.ResultSizes, linkage, ";")
	}
	return p.Lines
}

// kernelPrototypes declares the kernels that other code may launch. Only CUDA C++ can name them.
func (f *file) kernelPrototypes() []kir.Line {
	var w kir.Writer
	for _, fn := range f.module.Funcs {
		if fn.Linkage == kir.Entry {
			lines := f.declaredKernel(fn)
			last := slices.IndexFunc(lines, func(line kir.Line) bool {
				return !strings.HasPrefix(line.Text, "//") && strings.HasSuffix(line.Text, ") {")
			})
			lines[last].Text = strings.TrimSuffix(lines[last].Text, " {") + ";"
			w.Gap()
			w.Lines = append(w.Lines, lines[:last+1]...)
		}
	}
	if len(w.Lines) == 0 {
		return nil
	}
	return slices.Concat([]kir.Line{{}, {Text: "#ifdef __CUDACC__"}}, w.Lines, []kir.Line{{Text: "#endif"}})
}

func (p *printer) declare(v *kir.Var) string { return p.declarator(v.Of, p.name(v)) }

func (p *printer) queryParams(fn *kir.Func) []string { return mapped(fn.QueryParams(), p.declare) }

func (p *printer) answerSignature(fn *kir.Func, question kir.Question, linkage, end string) {
	result, params := "size_t ", p.queryParams(fn)
	if question == kir.ResultSizes {
		result, params = "void ", append(params, "int64_t *"+p.names.Of(question, "sizes"))
	} else if len(params) == 0 {
		params = []string{"void"}
	}
	p.list(&fn.Origin, linkage+result+p.answerName(fn, question)+"(", params, ")"+end)
}

func (p *printer) answerBody(code kir.Scope, question kir.Question) {
	last := code[len(code)-1].(*kir.Return)
	p.noteReads(code)
	p.block(code[:len(code)-1])
	p.Indented(func() {
		for i, value := range last.Values {
			if question == kir.WorkspaceSize {
				p.linef(&last.Origin, "return %s;", p.expr(value))
			} else {
				p.linef(&last.Origin, "%s[%d] = %s;", p.names.Of(question, ""), i, p.expr(value))
			}
		}
	})
	p.plain("}")
}

func (p *printer) launcherSignature(fn *kir.Func, linkage, end string) {
	var params []string
	for _, param := range fn.Params {
		if param.View != nil {
			qualifier := ""
			if param.View.Buffer.ReadOnly {
				qualifier = "const "
			}
			params = append(params, qualifier+p.typeName(param.Elem)+" *"+p.paramName(param))
		}
		params = append(params, mapped(param.Vars(), p.declare)...)
	}
	for _, result := range fn.Results {
		if result.Kind == kir.MemRefParam {
			params = append(params, descriptorName(result)+" *"+p.paramName(result))
		} else {
			params = append(params, p.declarator(result.Elem, "*"+p.paramName(result)))
		}
	}
	p.describe(fn)
	p.list(&fn.Origin, linkage+"cudaError_t "+p.symbols[fn]+"(", append(params, "void *workspace", "cudaStream_t stream"), ")"+end)
}

func (p *printer) paramName(param *kir.Param) string {
	if param.Kind == kir.ScalarParam {
		return p.name(param.Var)
	}
	return p.buffer(param.View.Buffer)
}

// describe writes the comment above a launcher.
func (p *printer) describe(fn *kir.Func) {
	p.quoted[fn.Line] = true
	p.linef(&fn.Origin, "// @%s, from line %d.", commentText(fn.Name), fn.Line)
	all, width := slices.Concat(fn.Params, fn.Results), 0
	for _, param := range all {
		width = max(width, len(p.paramName(param)))
	}
	for i, param := range all {
		role := "in "
		if i >= len(fn.Params) {
			role = "out"
		} else if param.Kind == kir.MemRefParam || param.Kind == kir.TensorParam && !param.View.Buffer.ReadOnly {
			role = "i/o"
		}
		where := ""
		if param.Vector && fn.Kernel == nil {
			where = ", in host memory"
		}
		p.linef(&fn.Origin, "//   %s %-*s  %s%s", role, width, p.paramName(param), commentText(param.Spelling), where)
	}
	if fn.Linkage == kir.Public {
		found := effectsOf(fn, map[*kir.Func]bool{})
		if p.Write(&fn.Origin, "// "+found.String()); found.throws {
			p.Write(&fn.Origin, "// If the source fails, it throws a std::runtime_error that holds TVMGetLastError().")
		}
	}
}

type effects struct{ allocates, waits, unknown, throws bool }

func effectsOf(fn *kir.Func, seen map[*kir.Func]bool) effects {
	found := effects{unknown: fn.Linkage == kir.External || fn.Linkage == kir.Packed}
	seen[fn] = true
	for stmt := range fn.Body.All() {
		switch s := stmt.(type) {
		case *kir.Allocate:
			found.allocates = found.allocates || s.Lifetime != kir.Workspace
			found.waits = found.waits || s.Lifetime == kir.Scoped
		case *kir.Reserve, *kir.AllocateTexture:
			found.allocates, found.waits = true, true
		case *kir.Free, *kir.Fetch, *kir.Put, *kir.StreamSync, *kir.PrintView:
			found.waits = true
		case *kir.Locate:
			found.allocates = found.allocates || s.Buffer.Static.Unified
			found.waits = found.waits || s.Buffer.Static.IsLoaded() || s.Buffer.Static.Unified
		case *kir.PackedCall:
			found.waits, found.unknown, found.throws = true, true, true
		case *kir.Fail:
			found.throws = true
		case *kir.Call:
			if !seen[s.Func] {
				inner := effectsOf(s.Func, seen)
				found = effects{found.allocates || inner.allocates, found.waits || inner.waits, found.unknown || inner.unknown, found.throws || inner.throws}
			}
		}
	}
	return found
}

func (e effects) String() string {
	text := "It only queues work on the stream: it neither allocates nor synchronizes"
	switch {
	case e.allocates && e.waits:
		text = "It allocates device memory, and synchronizes with the stream"
	case e.allocates:
		text = "It allocates device memory, but does not synchronize"
	case e.waits:
		text = "It synchronizes with the stream, but does not allocate"
	}
	if e.unknown {
		text += " (external functions aside)"
	}
	return text + "."
}

func (p *printer) leave(s *kir.Return) {
	switch {
	case p.kernel != nil:
		p.Write(&s.Origin, "return;")
		return
	case p.fn.Linkage == kir.Scalar:
		p.linef(&s.Origin, "return %s;", p.expr(s.Values[0]))
		return
	}
	values := s.Values
	var vectors []string // come last, as one may overwrite an argument that a scalar is read from
	for _, result := range p.fn.Results {
		switch {
		case result.Vector:
			vectors = append(vectors, call(p.helper("return_lanes"), p.paramName(result), p.expr(values[0])).text)
			values = values[1:]
		case result.Kind == kir.ScalarParam:
			p.linef(&s.Origin, "*%s = %s;", p.paramName(result), p.expr(values[0]))
			values = values[1:]
		case result.Kind == kir.MemRefParam:
			n := 2 + 2*len(result.View.Sizes)
			p.linef(&s.Origin, "*%s = {%s};", p.paramName(result), strings.Join(p.layout(values[:n], false), ", "))
			values = values[n:]
		}
	}
	for _, text := range vectors {
		p.Write(&s.Origin, text+";")
	}
	p.Write(&s.Origin, "return cudaSuccess;")
}

func descriptorName(result *kir.Param) string {
	return fmt.Sprintf("irls_memref_%s_%d", result.Elem, len(result.View.Sizes))
}

// descriptors defines the structs for the memrefs that some functions return. Several headers may share one.
func (f *file) descriptors(funcs []*kir.Func) []kir.Line {
	p, seen := f.newPrinter(), map[string]bool{}
	for _, fn := range funcs {
		for _, result := range fn.Results {
			if result.Kind != kir.MemRefParam || seen[descriptorName(result)] {
				continue
			}
			name, arrays := descriptorName(result), ""
			if rank := len(result.View.Sizes); rank > 0 {
				arrays = fmt.Sprintf(", sizes[%d], strides[%[1]d]", rank)
			}
			seen[name] = true
			p.Gap()
			p.plain("#ifndef "+strings.ToUpper(name), "#define "+strings.ToUpper(name),
				fmt.Sprintf("typedef struct { %s *data; int64_t offset%s; } %s;", typeNames[result.Elem], arrays, name), "#endif")
		}
	}
	return p.Lines
}

// mainFunction returns C++'s main. Like mlir-runner with a void entry point, it ignores any results.
func (f *file) mainFunction() []kir.Line {
	fn, p := f.module.Main, f.newPrinter()
	entry := f.symbols[fn]
	p.Write(&fn.Origin, "int main() {")
	p.Indented(func() {
		if len(fn.Results) > 0 {
			var args []string
			for _, result := range fn.Results {
				p.Write(&fn.Origin, p.declare(result.Var)+";")
				args = append(args, "&"+p.name(result.Var))
			}
			entry = "[&](void *workspace, cudaStream_t stream) { return " + call(entry, append(args, "workspace", "stream")...).text + "; }"
		}
		run := "run_main"
		if f.hasLastError {
			run = "run_main_that_throws"
		}
		p.linef(&fn.Origin, "return %s(%s, %s());", p.helper(run), entry, f.answerName(fn, kir.WorkspaceSize))
	})
	p.plain("}")
	return p.Lines
}
