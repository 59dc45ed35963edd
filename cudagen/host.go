package cudagen

import (
	"fmt"
	"slices"
	"strings"

	"irls/internal/kir"
)

// try calls a function that returns a cudaError_t, and returns that if it is an error.
func (p *printer) try(origin *kir.Origin, function string, args ...string) {
	p.list(origin, p.helper("IRLS_TRY")+"("+function+"(", args, "));")
}

func (p *printer) hostStmt(stmt kir.Stmt) {
	at := stmt.From()
	switch s := stmt.(type) {
	case *kir.Launch:
		p.launch(s)
	case *kir.Start:
		p.startDeclared(s)
	case *kir.Call:
		p.callLauncher(s)
	case *kir.Query:
		p.query(s)
	case *kir.Require:
		p.linef(at, "if (%s) return cudaErrorInvalidValue;", p.negation(s.Cond).text)
	case *kir.Free:
		p.try(at, "cudaFree", p.expr(s.Address))
	case *kir.Copy:
		p.try(at, p.helper("copy_async"), p.expr(s.To), p.expr(s.Source), p.expr(s.Count), "stream")
	case *kir.ZeroCounters:
		p.try(at, "cudaMemsetAsync", "workspace", "0", p.expr(s.Bytes), "stream")
	case *kir.Fetch:
		p.linef(at, "%s %s;", p.typeName(s.Var.Of), p.name(s.Var))
		p.reachElement(at, "fetch", s.Direct, "&"+p.name(s.Var), p.expr(s.Address))
	case *kir.Put:
		p.reachElement(at, "put", s.Direct, p.expr(s.Address), p.exact(s.Value, kir.BufferOf(s.Address).Elem).text)
	case *kir.StreamSync:
		p.streamSync(s)
	case *kir.Print:
		p.print(s)
	case *kir.PrintView:
		p.try(at, p.helper("print_memref"), append(p.layout(s.Layout, true), "stream")...)
	default:
		panic(fmt.Sprintf("cudagen: cannot print %T", stmt))
	}
}

func (p *printer) reachElement(origin *kir.Origin, verb string, direct kir.Expr, args ...string) {
	if direct == nil {
		p.try(origin, p.helper(verb+"_element"), append(args, "stream")...)
	} else {
		p.try(origin, p.helper(verb+"_borrowed"), append(args, p.expr(direct), "stream")...)
	}
}

// layout spells an address, an offset, and sizes and strides in braces. Those of rank 0 are optional.
func (p *printer) layout(layout []kir.Expr, evenIfEmpty bool) []string {
	words, rank := p.exprs(layout), len(layout)/2-1
	if rank == 0 && !evenIfEmpty {
		return words
	}
	braces := func(list []string) string { return "{" + strings.Join(list, ", ") + "}" }
	return []string{words[0], words[1], braces(words[2 : 2+rank]), braces(words[2+rank:])}
}

func (p *printer) hostAllocate(s *kir.Allocate) {
	t, name := p.typeName(s.Buffer.Elem), p.buffer(s.Buffer)
	if s.Lifetime == kir.Workspace {
		p.linef(&s.Origin, "%s *const %s = %s<%[1]s>(workspace, %[4]s);", t, name, p.helper("workspace_at"), p.expr(s.At))
		return
	}
	allocator := "allocate_device"
	if s.Buffer.Space == kir.Managed {
		allocator = "allocate_managed"
	}
	p.linef(&s.Origin, "%s *%s;", t, name)
	p.try(&s.Origin, p.helper(allocator), "&"+name, p.expr(s.Size))
	if s.Lifetime == kir.Scoped {
		p.linef(&s.Origin, "const %s %s{%s};", p.helper("FreeOnExit"), p.names.Of(s, name+"_owner"), name)
	}
	if s.Zeroed {
		p.try(&s.Origin, "cudaMemsetAsync", p.buffer(s.Buffer), "0", p.expr(s.Size.(kir.Index).Scaled(s.Buffer.Elem.Bytes())), "stream")
	}
}

func (p *printer) print(s *kir.Print) {
	format, args := "", []string(nil)
	switch {
	case s.Value == nil:
	case s.Value.Type().IsNarrowFloat():
		format, args = "%g", []string{p.expr(kir.Convert.To(kir.F32, s.Value))}
	case s.Value.Type().IsFloat():
		format, args = "%g", []string{p.expr(s.Value)}
	case s.Unsigned:
		format, args = "%llu", []string{"(unsigned long long)" + p.code(s.Value).at(unary)}
	default:
		format, args = "%lld", []string{"(long long)" + p.code(s.Value).at(unary)}
	}
	text, _, _ := strings.Cut(s.Text, "\x00") // C strings end there, in mlir-runner too.
	if format += strings.ReplaceAll(text, "%", "%%"); format != "" {
		p.list(&s.Origin, "printf(", append([]string{stringLiteral(format)}, args...), ");")
	}
}

func (p *printer) query(s *kir.Query) {
	p.used[s.Func], p.used[answer{s.Func, s.Question}] = true, true
	function, args := p.answerName(s.Func, s.Question), p.exprs(s.Args)
	if s.Question == kir.WorkspaceSize {
		p.list(&s.Origin, "const int64_t "+p.name(s.Answers[0])+" = "+function+"(", args, ");")
		return
	}
	sizes := p.names.Of(s, s.Func.Name+"_sizes")
	p.linef(&s.Origin, "int64_t %s[%d];", sizes, len(s.Answers))
	p.list(&s.Origin, function+"(", append(args, sizes), ");")
	for i, v := range s.Answers {
		p.unpack(&s.Origin, v, fmt.Sprintf("%s[%d]", sizes, i))
	}
}

func (p *printer) unpack(origin *kir.Origin, v *kir.Var, field string) {
	if p.read[v] {
		p.linef(origin, "const int64_t %s = %s;", p.name(v), field)
	}
}

func (p *printer) callLauncher(s *kir.Call) {
	if p.used[s.Func] = true; s.Func.Linkage == kir.Packed {
		p.callPackedFunction(s)
		return
	}
	args := p.exprs(s.Args)
	for _, result := range s.Results {
		switch result.Kind {
		case kir.TensorParam:
			args = append(args, p.buffer(result.View.Buffer))
		case kir.ScalarParam:
			p.Write(&s.Origin, p.declare(result.Var)+";")
			args = append(args, "&"+p.name(result.Var))
		default:
			name := p.names.Of(result, result.Name()+"_descriptor")
			p.linef(&s.Origin, "%s %s;", descriptorName(result), name)
			args = append(args, "&"+name)
		}
	}
	workspace := "nullptr"
	if s.Workspace != nil {
		workspace = p.expr(s.Workspace)
	}
	p.try(&s.Origin, p.symbols[s.Func], append(args, workspace, "stream")...)
	for _, result := range s.Results {
		if result.Kind == kir.MemRefParam {
			p.unpackDescriptor(&s.Origin, result)
		}
	}
}

func (p *printer) unpackDescriptor(origin *kir.Origin, result *kir.Param) {
	descriptor, view := p.names.Of(result, ""), result.View
	p.linef(origin, "[[maybe_unused]] %s *const %s = %s.data;", p.typeName(result.Elem), p.buffer(view.Buffer), descriptor)
	for _, v := range result.Dynamic {
		isV := func(x kir.Index) bool { return x.Var() == v }
		field := "offset"
		if i := slices.IndexFunc(view.Sizes, isV); i >= 0 {
			field = fmt.Sprintf("sizes[%d]", i)
		} else if i := slices.IndexFunc(view.Strides, isV); i >= 0 {
			field = fmt.Sprintf("strides[%d]", i)
		}
		p.unpack(origin, v, descriptor+"."+field)
	}
}
