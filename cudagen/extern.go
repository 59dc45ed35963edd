package cudagen

import (
	_ "embed"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"irls/internal/kir"
)

func init() {
	spelledBy(func(p *printer, s *kir.Extern) {
		if p.extern(s); p.kernel == nil && mayQueueWork(s) {
			p.try(&s.Origin, p.helper("wait_for_stream"), "nullptr")
		}
	})
	spelledBy(func(p *printer, s *kir.PureExtern) { p.extern(&s.Extern) })
	spelledBy((*printer).directive)
	spelledBy(func(p *printer, s *kir.Inlined) {
		p.linef(&s.Origin, "[&] {  // @%s", commentText(s.Name))
		p.block(s.Body)
		p.Write(&s.Origin, "}();")
	})
}

//go:embed reserved/library.txt
var libraryList string

// libraryHeaders gives the header of each function of the C library.
var libraryHeaders = sync.OnceValue(func() map[string]string {
	headers, header := map[string]string{"assert": "assert.h"}, "" // A macro, so it is not in the list.
	for word := range strings.FieldsSeq(libraryList) {
		if strings.HasSuffix(word, ".h") {
			header = word
		} else {
			headers[word] = header
		}
	}
	return headers
})

//go:embed reserved/cuda.txt
var cudaList string

var (
	cudaFunctions = sync.OnceValue(func() map[string]bool { return wordSet(cudaList) })
	builtIn       = regexp.MustCompile(`^__(builtin|atomic|sync|nvvm)_`) // The compiler knows these without a header.
)

// isDeclared reports whether the C library or CUDA has a function, so that it needs no prototype of ours.
func isDeclared(name string) bool {
	return libraryHeaders()[name] != "" || reservedGlobally()[name] || cudaFunctions()[name] || builtIn.MatchString(name)
}

// mayQueueWork reports whether a call, such as one of cudaMemset, may leave the default stream working on our memory.
func mayQueueWork(s *kir.Extern) bool {
	return kir.FollowsPointers(s) && libraryHeaders()[s.Name] == "" && s.Name != "TVMAPISetLastError"
}

// externSpace holds the prototype of a function that would otherwise overload a helper, or be hidden by a word of our own.
const externSpace = "irls_extern"

func isInExternSpace(name string) bool {
	return !isDeclared(name) && (helperNames()[name] || reservedEverywhere()[name])
}

// An externUse notes that the host or a kernel calls a C function.
type externUse struct {
	call     *kir.Extern
	onDevice bool
}

func (p *printer) cType(t kir.CType) string {
	switch {
	case t.Of == 0:
		return "void"
	case t.Unsigned:
		return "u" + p.typeName(t.Of)
	}
	return p.typeName(t.Of)
}

func (p *printer) extern(s *kir.Extern) {
	p.used[externUse{s, p.kernel != nil}] = true
	function, args := s.Name, p.externArgs(s)
	if isInExternSpace(function) {
		function = externSpace + "::" + function
	}
	if s.Result.Of == kir.Pointer && isDeclared(s.Name) && p.read[s.Var] {
		function = "(void *)" + function
	}
	if s.Var != nil && !p.read[s.Var] && isDeclared(s.Name) { // The library may insist that a result is used.
		p.list(&s.Origin, "[[maybe_unused]] "+p.declareConst(s.Var)+" = "+function+"(", args, ");")
		return
	}
	p.effect(&s.Origin, s.Var, function, args...)
}

func (p *printer) externArgs(s *kir.Extern) []string {
	declared, formatted := isDeclared(s.Name), false
	args := make([]string, len(s.Args))
	for i, arg := range s.Args {
		text, literal := arg.(kir.String)
		switch t := s.Params[i]; {
		case t.Unsigned:
			args[i] = call(p.cType(t), p.expr(arg)).text
		case t.Of != kir.Pointer || !declared || kir.Is(arg, kir.Null) && !formatted:
			args[i] = p.exact(arg, t.Of).text
		case literal:
			args[i], formatted = stringLiteral(string(text)), formatted || strings.HasSuffix(s.Name, "printf")
		case strings.HasPrefix(s.Name, "__ld") && s.Var != nil: // Only the pointer's type chooses among CUDA's loads.
			args[i] = "(const " + p.cType(s.Result) + " *)" + p.code(arg).at(unary)
		case formatted:
			args[i] = "(char *)" + p.code(arg).at(unary)
		default:
			args[i] = p.helper("AnyPointer") + "{" + p.expr(arg) + "}"
		}
	}
	return args
}

// externs declares the C functions that have been called, by a header or a prototype.
func (f *file) externs() (headers []string, prototypes []kir.Line) {
	calls, onHost, onDevice := map[string]*kir.Extern{}, map[string]bool{}, map[string]bool{}
	for key := range f.used {
		if use, ok := key.(externUse); ok {
			name := use.call.Name
			if first := calls[name]; first == nil || use.call.Line < first.Line {
				calls[name] = use.call
			}
			onHost[name], onDevice[name] = onHost[name] || !use.onDevice, onDevice[name] || use.onDevice
		}
	}
	p := f.newPrinter()
	for _, name := range slices.Sorted(maps.Keys(calls)) {
		if header := libraryHeaders()[name]; header != "" {
			headers = append(headers, header)
		} else if !isDeclared(name) {
			p.externPrototype(calls[name], onHost[name], onDevice[name])
		}
	}
	return headers, p.Lines
}

func (p *printer) externPrototype(s *kir.Extern, onHost, onDevice bool) {
	head, tail := externC, ");"
	if onDevice && onHost {
		head += "__host__ "
	}
	if onDevice {
		head += "__device__ "
	}
	if isInExternSpace(s.Name) {
		head, tail = "namespace "+externSpace+" { "+head, "); }"
	}
	if head += p.cType(s.Result); s.Result.Of != kir.Pointer {
		head += " "
	}
	p.list(&s.Origin, head+s.Name+"(", mapped(s.Params, p.cType), tail)
}

var fences = map[kir.DirectiveKind]string{
	kir.FenceBlock: "__threadfence_block();", kir.FenceDevice: "__threadfence();", kir.FenceSystem: "__threadfence_system();",
}

func (p *printer) directive(s *kir.Directive) {
	switch {
	case s.Kind == kir.Assume:
		p.linef(&s.Origin, "%s(%s);", p.helper("assume"), p.expr(s.Cond))
	case s.Kind != kir.Trap:
		p.Write(&s.Origin, fences[s.Kind])
	case p.kernel != nil:
		p.Write(&s.Origin, "__trap();")
	default:
		p.extern(&kir.Extern{Origin: s.Origin, Name: "abort"})
	}
}
