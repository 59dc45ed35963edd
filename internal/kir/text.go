package kir

import (
	"fmt"
	"strconv"
	"strings"
)

// originColumn is where the @lines start, if the statement leaves room.
const originColumn = 72

// printer writes the text form.
type printer struct {
	Writer
	stmts   map[int]Stmt // by line, if an excerpt wants them
	names   *Names
	scalars map[*Buffer]bool // Local arrays of one item, which need no subscript
}

// Text returns the text form: each function after its kernels.
func (m *Module) Text() Listing {
	var p printer
	for _, f := range m.Funcs {
		for _, k := range f.Kernels() {
			p.Gap()
			p.kernel(k)
		}
		if f.Kernel == nil {
			p.Gap()
			p.function(f)
		}
	}
	return p.annotated()
}

func (p *printer) annotated() Listing {
	for i, line := range p.Lines {
		if len(line.Origins) > 0 {
			padding := strings.Repeat(" ", max(2, originColumn-2*line.Depth-len(line.Text)))
			p.Lines[i].Text += padding + "@" + join(line.Origins, ",", strconv.Itoa)
		}
	}
	return p.Listing()
}

// freshNames starts a unit whose text does not depend on what was printed before it.
func (p *printer) freshNames() {
	p.names, p.scalars = &Names{Legal: plainName}, map[*Buffer]bool{}
}

func plainName(hint string) string {
	if strings.ContainsFunc(hint, func(r rune) bool { return r <= ' ' || r > '~' || r == '`' }) {
		return strings.ReplaceAll(strconv.QuoteToASCII(hint), "`", `\x60`)
	}
	if '0' <= hint[0] && hint[0] <= '9' {
		return "v" + hint
	}
	return hint
}

func (p *printer) function(f *Func) {
	p.freshNames()
	header := fmt.Sprintf("func %s %s(%s)", f.Linkage, plainName(f.Name), join(f.Params, ", ", p.param))
	if len(f.Results) > 0 {
		header += " -> (" + join(f.Results, ", ", p.param) + ")"
	}
	p.Write(&f.Origin, header)
	p.Indented(func() {
		for question, code := range f.Answers {
			if len(code) > 0 {
				p.Write(nil, "answer "+Question(question).String())
				p.block(code)
			}
		}
	})
	p.block(f.Body)
}

func (p *printer) param(param *Param) string {
	if param.Kind == ScalarParam {
		return p.expr(param.Var) + ": " + param.Elem.String()
	}
	sizes := join(param.View.Sizes, ", ", p.index)
	return fmt.Sprintf("%s: %s[%s]", p.buffer(param.View.Buffer), param.Elem, sizes)
}

func (p *printer) kernel(k *Kernel) {
	p.freshNames()
	header := fmt.Sprintf("kernel %s  %s  grid(%s) block(%s)", plainName(k.Name), k.Family, p.dims(k.Grid), p.dims(k.Block))
	if !k.SharedBytes.Is(0) {
		header += " smem " + p.index(k.SharedBytes)
	}
	if k.Cooperative {
		header += " cooperative"
	}
	if k.Func != nil {
		header = fmt.Sprintf("kernel %s  %s  params(%s)", plainName(k.Name), k.Family, join(k.Func.Params, ", ", p.param))
	}
	p.Write(&Origin{Line: k.Line}, header)
	p.Indented(func() {
		for _, v := range k.Variants {
			if len(k.Variants) > 1 || len(v.When) > 0 {
				p.Write(nil, p.variant(k, v))
			}
		}
	})
	p.block(k.Body)
}

func (p *printer) dims(dims [3]Index) string {
	shown := dims[:]
	for len(shown) > 1 && shown[len(shown)-1].Is(1) {
		shown = shown[:len(shown)-1]
	}
	return join(shown, ", ", p.index)
}

func (p *printer) variant(k *Kernel, v Variant) string {
	words := []string{"variant"}
	for i, constant := range k.Constants {
		words = append(words, fmt.Sprintf("%s=%d", p.expr(constant), v.Values[i]))
	}
	if v.Offset != 0 {
		words = append(words, "offset="+v.Offset.String())
	}
	if len(v.When) == 0 {
		return strings.Join(words, " ") + "  otherwise"
	}
	return strings.Join(words, " ") + "  when " + join(v.When, " & ", p.condition)
}

func (p *printer) condition(c *Condition) string {
	if c == Resident {
		return "resident"
	}
	return p.operand(c.Test, levels[And])
}

func (p *printer) block(scope Scope) {
	p.Indented(func() {
		for _, stmt := range scope {
			if p.stmts != nil {
				p.stmts[len(p.Lines)] = stmt
			}
			p.Write(stmt.From(), p.stmt(stmt))
			switch s := stmt.(type) {
			case *Launch:
				p.cuts(s.Cuts)
			case *While:
				p.block(s.Head)
				p.Write(&s.Origin, "while "+p.expr(s.Cond))
				p.block(s.Body)
			case *If:
				if p.block(s.Then); len(s.Else) > 0 {
					p.Write(&s.Origin, strings.TrimSuffix("else."+string(s.Otherwise), "."))
					p.block(s.Else)
				}
			default:
				for _, inner := range Inner(stmt) {
					p.block(*inner)
				}
			}
		}
	})
}

// stmt returns a statement's first line.
func (p *printer) stmt(stmt Stmt) string {
	switch s := stmt.(type) {
	case specialized:
		return s.text(p)
	case *Let:
		if s.Var.Mutable {
			return "var " + p.expr(s.Var) + ": " + s.Var.Of.String() + p.optional(" = ", s.Value)
		}
		return p.expr(s.Var) + " = " + p.expr(s.Value)
	case *Assign:
		return p.expr(s.To) + " = " + p.expr(s.Value)
	case *Allocate:
		return p.allocate(s)
	case *VectorCopy:
		return p.expr(s.To) + " = vector " + p.expr(s.Source) + p.optional(" valid ", s.Valid)
	case *For:
		return p.loop(s)
	case *While:
		return "loop"
	case *If:
		return "if." + string(s.Kind) + " " + p.expr(s.Cond)
	case *Return:
		return strings.TrimSpace("return " + p.list(s.Values))
	case *BlockSync:
		if s.Hazard == "" {
			return "sync"
		}
		return "sync." + string(s.Hazard) + " " + plainName(s.Buffer)
	case *AllReduce:
		return fmt.Sprintf("%s = allreduce.%s {tid.x} %[1]s%[3]s", p.expr(s.Var), Member{Op: s.Op}.name(), p.optional(" via ", s.Scratch))
	case *GroupReduce:
		return p.groupReduce(s)
	case *Atomic:
		return p.atomic(s)
	}
	return p.hostStmt(stmt)
}

func (p *printer) hostStmt(stmt Stmt) string {
	switch s := stmt.(type) {
	case *Launch:
		return "launch " + join(s.Kernels, ", else ", func(k *Kernel) string { return plainName(k.Name) })
	case *Start:
		return p.start(s)
	case *Call:
		return fmt.Sprintf("call %s(%s) -> (%s)%s", plainName(s.Func.Name), p.list(s.Args), join(s.Results, ", ", p.param), p.optional(" workspace ", s.Workspace))
	case *Query:
		answers := join(s.Answers, ", ", func(v *Var) string { return p.expr(v) })
		return fmt.Sprintf("%s = %s %s(%s)", answers, s.Question, plainName(s.Func.Name), p.list(s.Args))
	case *Require:
		return "require " + p.expr(s.Cond)
	case *Free:
		return "free " + p.expr(s.Address)
	case *Copy:
		return fmt.Sprintf("copy %s from %s to %s", p.expr(s.Count), p.expr(s.Source), p.expr(s.To))
	case *Fetch:
		return p.expr(s.Var) + " = fetch " + p.expr(s.Address)
	case *Put:
		return "put " + p.expr(s.Value) + " at " + p.expr(s.Address)
	case *StreamSync:
		return "sync.stream"
	case *Print:
		return "print" + p.optional(" ", s.Value) + " " + strconv.QuoteToASCII(s.Text)
	case *PrintView:
		return "print.view " + p.list(s.Layout)
	}
	panic(fmt.Sprintf("kir: no text form for %T", stmt))
}

func (p *printer) allocate(s *Allocate) string {
	text := fmt.Sprintf("alloc %s: %s %s", p.buffer(s.Buffer), s.Buffer.Space, s.Buffer.Elem)
	if s.Width != nil {
		text += "<" + p.expr(s.Width) + ">"
	}
	if p.scalars[s.Buffer] = s.IsSingle(); !s.IsSingle() {
		text += "[" + p.expr(s.Size) + "]"
	}
	if s.Buffer.Space <= Managed {
		text += [...]string{Temporary: "", Workspace: " in workspace", Scoped: " scoped", Manual: " manual"}[s.Lifetime]
	}
	if s.Zeroed {
		text += " zero"
	}
	if s.Alias != nil {
		text += " alias " + p.buffer(s.Alias)
	}
	return text + p.optional(" at ", s.At)
}

// IsSingle reports whether the buffer is one Local vector.
func (s *Allocate) IsSingle() bool {
	n, _ := Constant(s.Size)
	return n == 1 && s.Width != nil
}

func (p *printer) loop(s *For) string {
	text := fmt.Sprintf("for %s in %s..%s", p.expr(s.Var), p.expr(s.Start), p.expr(s.Stop))
	if step, _ := Constant(s.Step); step != 1 {
		text += " step " + p.expr(s.Step)
	}
	if s.Stage != "" {
		text += " " + string(s.Stage)
	}
	if s.Unroll {
		text += " unroll"
	}
	return text
}

func (p *printer) optional(prefix string, e Expr) string {
	if e == nil {
		return ""
	}
	return prefix + p.expr(e)
}

func join[T any](items []T, separator string, spell func(T) string) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = spell(item)
	}
	return strings.Join(words, separator)
}
