package cudagen

import (
	"fmt"
	"strings"

	"irls/internal/kir"
)

// lineWidth is where a list of parameters or arguments is broken.
const lineWidth = 110

// printer writes one C++ function.
type printer struct {
	*file
	kir.Writer
	names  *kir.Names
	fn     *kir.Func
	kernel *kir.Kernel // nil on the host

	arrays map[*kir.Buffer]*kir.Allocate
	halves map[*kir.Var]string // of pairs, which are spelled where they are used
	read   map[*kir.Var]bool
	quoted map[int]bool // the source lines that a comment has shown
	bare   bool         // nothing is quoted, so the text does not depend on the source's lines
}

func (f *file) newPrinter() *printer {
	names := &kir.Names{Legal: localName, Outer: f.globals}
	return &printer{file: f, names: names, arrays: map[*kir.Buffer]*kir.Allocate{}, halves: map[*kir.Var]string{}, quoted: map[int]bool{}}
}

func (p *printer) plain(lines ...string) {
	for _, line := range lines {
		p.Write(nil, line)
	}
}

func (p *printer) linef(origin *kir.Origin, format string, args ...any) {
	p.Write(origin, fmt.Sprintf(format, args...))
}

// list writes head, the items and tail, on as few lines as fit, aligned under the first item.
func (p *printer) list(origin *kir.Origin, head string, items []string, tail string) {
	line, indent := head, strings.Repeat(" ", min(strings.LastIndexByte(head, '(')+1, lineWidth/2))
	for i, item := range items {
		if i < len(items)-1 {
			item += ","
		} else {
			item += tail
			tail = ""
		}
		switch {
		case i == 0:
			line += item
		case 2*p.Depth+len(line)+1+len(item) > lineWidth:
			p.Write(origin, line)
			line = indent + item
		default:
			line += " " + item
		}
	}
	p.Write(origin, line+tail)
}

// quote shows the source line of what follows, unless a comment has already.
func (p *printer) quote(origin *kir.Origin) {
	if !p.quoted[origin.Line] {
		p.quoted[origin.Line] = true
		p.linef(&kir.Origin{Line: origin.Line}, "// line %d: %s", origin.Line, commentText(p.module.Quotes[origin.Line]))
	}
}

func (p *printer) helper(name string) string {
	p.used[name] = true
	return name
}

func (p *printer) name(v *kir.Var) string {
	if half, ok := p.halves[v]; ok {
		return half
	}
	return p.names.Of(v, v.Name)
}

func (p *printer) buffer(b *kir.Buffer) string { return p.names.Of(b, b.Name) }

// body writes the statements of a function, and its closing brace.
func (p *printer) body(scope kir.Scope) {
	p.noteReads(scope)
	p.block(scope)
	p.plain("}")
}

// noteReads finds the variables that are read. A statement with effects may define others,
// which must not be declared: the compiler would warn.
func (p *printer) noteReads(scope kir.Scope) {
	p.read = map[*kir.Var]bool{}
	for stmt := range scope.All() {
		if s, ok := stmt.(*kir.Allocate); ok && s.Lifetime == kir.Workspace {
			stmt = &kir.Allocate{At: s.At} // Its size is not printed.
		}
		stmt.Parts().Inspect(func(e kir.Expr) {
			if v, ok := e.(*kir.Var); ok {
				p.read[v] = true
			}
		})
	}
}

func (p *printer) block(scope kir.Scope) {
	p.Indented(func() {
		for i, stmt := range scope {
			if p.Depth == 1 && i > 0 && p.startsParagraph(scope[i-1], stmt) {
				p.Gap()
			}
			if p.deservesQuote(stmt) {
				p.quote(stmt.From())
			}
			p.stmt(stmt)
		}
	})
}

// startsParagraph sets the passes of a kernel apart, and the launches of a function.
func (p *printer) startsParagraph(previous, stmt kir.Stmt) bool {
	switch previous.(type) {
	case *kir.AllReduce, *kir.Launch, *kir.Start, *kir.Call:
		if _, last := stmt.(*kir.Return); !last && previous.From().Line != stmt.From().Line {
			return true
		}
	}
	let, _ := stmt.(*kir.Let)
	return p.kernel != nil && p.kernel.Family != kir.Explicit && let != nil && let.Var.Mutable
}

// deservesQuote leaves out the bookkeeping of a fused kernel. Elsewhere the code follows the
// source closely, and names its values, so a quote for each definition would only be noise.
func (p *printer) deservesQuote(stmt kir.Stmt) bool {
	if p.bare {
		return false
	}
	fused := p.kernel != nil && p.kernel.Family != kir.Explicit
	switch s := stmt.(type) {
	case *kir.Let:
		return fused && !s.Var.Natural
	case *kir.Assign:
		_, loads := s.Value.(*kir.Element)
		return !fused || !loads || kir.BufferOf(s.To) == nil || kir.BufferOf(s.To).Space != kir.Local
	case *kir.For, *kir.If, *kir.VectorCopy, *kir.Allocate:
		return !fused
	case *kir.Return:
		return false
	}
	return true
}

func mapped[T any](items []T, spell func(T) string) []string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = spell(item)
	}
	return words
}
