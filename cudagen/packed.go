package cudagen

import (
	"fmt"
	"slices"
	"strconv"

	"irls/internal/kir"
)

func init() { spelledBy((*printer).packedCall) }

// packedParams are those of every packed function, which its source cannot rename.
var packedParams = []struct{ cType, name string }{
	{"TVMValue *", "args"}, {"int *", "codes"}, {"int ", "count"}, {"TVMValue *", "ret"}, {"int *", "ret_code"}, {"void *", "resource"},
}

var codeNames = map[kir.HandleCode]string{kir.OpaqueCode: "kTVMOpaqueHandle", kir.TensorCode: "kTVMDLTensorHandle", kir.StringCode: "kTVMStr"}

// packedSignature returns the names that it gives to the parameters.
func (p *printer) packedSignature(fn *kir.Func, linkage, end string) (names []string) {
	var params []string
	for _, param := range packedParams {
		names = append(names, p.names.Of(param, param.name))
		params = append(params, param.cType+names[len(names)-1])
	}
	p.list(&fn.Origin, linkage+"int "+p.symbols[fn]+"(", params, ")"+end)
	return names
}

// packedPrototypes declares the packed functions, which may call each other in any order.
func (f *file) packedPrototypes() []kir.Line {
	var lines []kir.Line
	for _, fn := range f.module.Funcs {
		if fn.Linkage == kir.Packed && (fn.Inner == nil || f.used[fn]) {
			p, end := f.newPrinter(), ";"
			if fn.Verbatim && f.symbols[fn] != fn.Name {
				end = " " + call("asm", stringLiteral(fn.Name)).text + end
			}
			p.packedSignature(fn, externC, end)
			lines = append(lines, p.Lines...)
		}
	}
	return lines
}

// packedDeclarations is for a header, and has those that the file defines.
func (f *file) packedDeclarations() []kir.Line {
	var lines []kir.Line
	for _, fn := range f.module.Funcs {
		if fn.Inner != nil {
			p := f.newPrinter()
			p.plain("")
			p.describePacked(fn)
			p.packedSignature(fn, "", ";")
			lines = append(lines, p.Lines...)
		}
	}
	return lines
}

func (p *printer) describePacked(fn *kir.Func) {
	p.linef(&fn.Origin, "// @%s, from line %d: a packed function. If it fails it returns -1, and TVMGetLastError() says why.", commentText(fn.Name), fn.Line)
	if fn.Inner.Body.QueuesWork() {
		p.Write(&fn.Origin, "// It works on the default stream, and waits for that before it returns.")
	}
}

// packedFunction returns the definition of a packed function if it is ours, and its entry in the name table.
func (f *file) packedFunction(fn *kir.Func) []kir.Line {
	p := f.newPrinter()
	if inner := fn.Inner; inner != nil {
		p.used[inner] = true
		p.describePacked(fn)
		names := p.packedSignature(fn, externC, " {")
		fixed, known := inner.FixedWorkspace()
		bytes := strconv.FormatInt(fixed, 10)
		if !known {
			p.used[answer{inner, kir.WorkspaceSize}] = true
			bytes = call(p.answerName(inner, kir.WorkspaceSize), names[2]).text
		}
		head := []string{p.symbols[inner], bytes, fmt.Sprint("/*queues_work=*/", inner.Body.QueuesWork())}
		p.Indented(func() { p.list(&fn.Origin, "return "+p.helper("run_packed")+"(", slices.Concat(head, names), ");") })
		p.plain("}")
	}
	if fn.Registered {
		type registration struct{ *kir.Func }
		name := p.globals.Of(registration{fn}, localName(fn.Name+"_registration"))
		p.linef(&fn.Origin, "[[maybe_unused]] static const int %s = irls_register_packed(%s, %s);", name, stringLiteral(fn.Name), p.symbols[fn])
	}
	return p.Lines
}

// callPackedFunction spells a plain call, whose caller gets the status and goes on.
func (p *printer) callPackedFunction(s *kir.Call) {
	args := p.exprs(s.Args)
	for i, param := range packedParams {
		if s.Args[i].Type() == kir.Pointer && param.cType != "void *" {
			args[i] = call("static_cast<"+param.cType+">", p.plainPointer(s.Args[i])).text
		}
	}
	p.effect(&s.Origin, s.Results[0].Var, p.symbols[s.Func], args...)
	if s.Func.Inner == nil {
		p.try(&s.Origin, p.helper("wait_for_stream"), "nullptr")
	}
}

func (p *printer) packedCall(s *kir.PackedCall) {
	args := []string{p.packedCallee(s), p.packedArguments(s)}
	if s.Var != nil {
		args = append(args, "&"+p.name(s.Var))
		if s.Default == nil {
			p.Write(&s.Origin, p.declare(s.Var)+";")
		} else {
			p.linef(&s.Origin, "%s = %s;", p.declare(s.Var), p.plainPointer(s.Default))
			args = append(args, "/*trace=*/true")
		}
	}
	p.try(&s.Origin, p.helper("call_packed"), args...)
}

func (p *printer) packedCallee(s *kir.PackedCall) string {
	if s.Func != nil {
		p.used[s.Func] = true
		return fmt.Sprintf("%s{%s, %s, %s}", p.helper("PackedSymbol"), stringLiteral(s.Name), p.symbols[s.Func], p.plainPointer(s.Resource))
	}
	name := p.names.Of(s, s.Name+"_by_name")
	p.linef(&s.Origin, "static %s %s{%s};", p.helper("PackedName"), name, stringLiteral(s.Name))
	return name
}

func (p *printer) packedArguments(s *kir.PackedCall) string {
	if slots := s.Slots; slots != nil {
		return call(p.helper("PackedSlots"), p.plainPointer(slots.Values), p.plainPointer(slots.Codes), fmt.Sprint(slots.Begin), fmt.Sprint(slots.End)).text
	}
	name := p.names.Of(&s.Args, s.Name+"_args")
	head := fmt.Sprintf("%s<%d> %s", p.helper("PackedArguments"), len(s.Args), name)
	p.braced(&s.Origin, head, mapped(s.Args, func(arg kir.PackedArgument) string {
		if arg.Code != 0 {
			return "{" + p.plainPointer(arg.Value) + ", " + codeNames[arg.Code] + "}"
		}
		return p.exact(arg.Value, arg.Value.Type()).text
	}))
	return name
}
