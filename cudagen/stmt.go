package cudagen

import (
	"reflect"
	"strings"

	"irls/internal/kir"
)

func (p *printer) stmt(stmt kir.Stmt) {
	at := stmt.From()
	switch s := stmt.(type) {
	case *kir.Let:
		p.let(s)
	case *kir.Assign:
		p.assign(s)
	case *kir.Allocate:
		p.allocate(s)
	case *kir.VectorCopy:
		p.vectorCopy(s)
	case *kir.For:
		p.loop(s)
	case *kir.While:
		p.Write(at, "while (true) {")
		p.block(s.Head)
		p.Indented(func() { p.linef(at, "if (%s) break;", p.negation(s.Cond).text) })
		p.block(s.Body)
		p.Write(at, "}")
	case *kir.If:
		p.branch(s, "")
	case *kir.Return:
		p.leave(s)
	case *kir.BlockSync:
		p.barrier(s)
	case *kir.AllReduce:
		p.allReduce(s)
	case *kir.GroupReduce:
		p.groupReduce(s)
	case *kir.Atomic:
		p.atomic(s)
	default:
		if spell := spellings[reflect.TypeOf(stmt)]; spell != nil {
			spell(p, stmt)
		} else {
			p.hostStmt(stmt)
		}
	}
}

// spellings holds the printers of the statements that have a file to themselves.
var spellings = map[reflect.Type]func(*printer, kir.Stmt){}

func spelledBy[S kir.Stmt](spell func(*printer, S)) {
	spellings[reflect.TypeFor[S]()] = func(p *printer, s kir.Stmt) { spell(p, s.(S)) }
}

func (p *printer) barrier(s *kir.BlockSync) {
	switch name := commentText(s.Buffer); s.Hazard {
	case kir.ReadAfterWrite:
		p.linef(&s.Origin, "__syncthreads();  // %s is written", name)
	case kir.WriteAfterRead:
		p.linef(&s.Origin, "__syncthreads();  // %s is free again", name)
	default:
		p.Write(&s.Origin, "__syncthreads();")
	}
}

// declareLocal spells the counters that a schedule adds as plain ints.
func (p *printer) declareLocal(v *kir.Var) string {
	if p.kernel != nil && v.Natural && p.typeName(v.Of) == typeNames[kir.I32] {
		return "int " + p.name(v)
	}
	return p.declare(v)
}

func (p *printer) let(s *kir.Let) {
	declaration := p.declareLocal(s.Var)
	if !s.Var.Mutable {
		declaration = p.declareConst(s.Var)
	}
	if !p.read[s.Var] {
		declaration = "[[maybe_unused]] " + declaration
	}
	switch v, _ := s.Value.(*kir.Var); {
	case s.Value == nil:
		p.Write(&s.Origin, declaration+";")
	case v != nil && v.Hardware != 0:
		p.linef(&s.Origin, "%s = %s;", declaration, p.hardware(v.Hardware))
	default:
		p.linef(&s.Origin, "%s = %s;", declaration, p.expr(s.Value))
	}
}

func (p *printer) assign(s *kir.Assign) {
	if a, ok := s.Value.(*kir.Apply); ok && (a.Op == kir.Add || a.Op == kir.Mul) && a.Of.IsFloat() {
		if v, ok := a.Args[0].(*kir.Var); ok && s.To == kir.Expr(v) {
			p.linef(&s.Origin, "%s %s= %s;", p.name(v), a.Op, p.expr(a.Args[1]))
			return
		}
	}
	p.linef(&s.Origin, "%s = %s;", p.expr(s.To), p.expr(s.Value))
}

func (p *printer) allocate(s *kir.Allocate) {
	if s.Buffer.Space <= kir.Managed {
		p.hostAllocate(s)
		return
	}
	p.arrays[s.Buffer] = s
	item, extent := p.typeName(s.Buffer.Elem), "["+p.expr(s.Size)+"]"
	if s.Width != nil {
		item = p.helper("Vec") + "<" + item + ", " + p.expr(s.Width) + ">"
	}
	if s.At != nil {
		p.linef(&s.Origin, "%s *const %s = %s<%[1]s>(%[4]s);", item, p.buffer(s.Buffer), p.helper("shared_at"), p.expr(s.At))
		return
	}
	if item = aligned(s.Buffer, item); s.Buffer.Space == kir.Shared {
		item = "__shared__ " + item
	}
	if s.IsSingle() {
		extent = ""
	}
	if s.Zeroed {
		extent += " = {}"
	}
	p.linef(&s.Origin, "%s %s%s;", item, p.buffer(s.Buffer), extent)
}

func (p *printer) vectorCopy(s *kir.VectorCopy) {
	verb, args := "load", []string{p.expr(s.To), "&" + p.expr(s.Source)}
	if kir.BufferOf(s.Source).Space == kir.Local {
		verb, args = "store", []string{"&" + p.expr(s.To), p.expr(s.Source)}
	}
	kind := "_vec"
	if s.Valid != nil {
		kind, args = "_ragged", append(args, p.expr(s.Valid))
	}
	p.Write(&s.Origin, call(p.helper(verb+kind), args...).text+";")
}

func (p *printer) loop(s *kir.For) {
	name := p.name(s.Var)
	step := name + " += " + p.expr(s.Step)
	if n, _ := kir.Constant(s.Step); n == 1 {
		step = "++" + name
	}
	if s.Unroll {
		p.Write(&s.Origin, "#pragma unroll")
	} else if s.Rolled {
		p.Write(&s.Origin, "#pragma unroll 1")
	}
	p.linef(&s.Origin, "for (%s = %s; %s < %s; %s) {", p.declareLocal(s.Var), p.expr(s.Start), name, p.code(s.Stop).at(additive), step)
	p.block(s.Body)
	p.Write(&s.Origin, "}")
}

// branch writes an if statement after prefix, which closes the one that it is the alternative of.
func (p *printer) branch(s *kir.If, prefix string) {
	head := prefix + "if (" + p.expr(s.Cond) + ")"
	if prefix == "" && len(s.Else) == 0 && len(s.Then) == 1 && p.oneLiner(head, s.Then[0]) {
		return
	}
	p.Write(&s.Origin, head+" {")
	p.block(s.Then)
	if len(s.Else) == 1 {
		if next, ok := s.Else[0].(*kir.If); ok {
			p.branch(next, "} else ")
			return
		}
	}
	if len(s.Else) > 0 {
		p.Write(&s.Origin, "} else {")
		p.block(s.Else)
	}
	p.Write(&s.Origin, "}")
}

// oneLiner writes a kernel's guard and the one plain statement under it on one line.
func (p *printer) oneLiner(head string, stmt kir.Stmt) bool {
	switch stmt.(type) {
	case *kir.Return, *kir.VectorCopy, *kir.Assign:
		if p.kernel == nil || p.deservesQuote(stmt) && !p.quoted[stmt.From().Line] {
			return false
		}
		p.stmt(stmt)
		last := &p.Lines[len(p.Lines)-1]
		last.Text = head + " " + last.Text
		return true
	}
	return false
}

func (p *printer) allReduce(s *kir.AllReduce) {
	t := s.Var.Type()
	inner := p.newPrinter()
	a, b := &kir.Var{Name: "a", Of: t}, &kir.Var{Name: "b", Of: t}
	name := p.typeName(t)
	combine := "[](" + name + " " + inner.name(a) + ", " + name + " " + inner.name(b) + ") { return " + inner.expr(s.Op.Of(a, b)) + "; }"

	function, args := "warp_allreduce", []string{p.expr(s.Var), combine}
	if s.Scratch != nil {
		function, args = "row_allreduce", []string{p.expr(s.Var), p.expr(s.Scratch), combine}
	}
	p.list(&s.Origin, strings.Join([]string{p.expr(s.Var), "=", p.helper(function) + "<" + p.expr(s.Threads) + ">("}, " "), args, ");")
}
