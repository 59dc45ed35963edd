package syntax

import (
	"math"
	"strconv"
	"strings"

	"irls/internal/cursor"
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
	"irls/internal/spell"
)

// parser reads one part. Its result depends only on the text, never on what was reused.
type parser struct {
	cursor.Cursor
	braces    braceMode
	aliases   aliasTable
	old       *previous // nil in a first parse, until it joins its second half
	half      *secondHalf
	originals map[string]*original // by their first line
	depth     int                  // regions around the current statement
	place
}

// place is what the parser knows of the current statement, beyond the cursor's frame.
type place struct {
	dialect      string // of the ops here that name none
	innerDialect string // the same for the statement's regions
	ownerIndent  int32  // of the op whose region this is
	// checkpoint is where to start skimming if the statement turns out to be broken:
	// after its name, or after the last of its regions that has been read.
	checkpoint cursor.Lexer
}

// statement reads a statement, and adds it to a body.
func (p *parser) statement(body *ir.Body) {
	frame, outer := p.Frame, p.place
	s := &ir.Stmt{Reuse: ir.Reuse{Indent: p.Indent}}
	p.Frame = cursor.Frame{Stmt: s, Origin: p.Start}
	p.place = place{dialect: body.Dialect, innerDialect: "func", ownerIndent: body.Indent, checkpoint: p.Lexer}
	if !p.Try(p.read) {
		p.recover()
	}
	if s.Broken {
		forgetTypes(s)
	}
	end := p.Previous.End()
	s.Len, s.Reuse.Lookahead, s.Reuse.EndIndent = end-p.Origin, p.Reach-end, p.Previous.Indent
	body.Append(s, p.Origin-frame.Origin)
	if s.Kind == ir.AliasStmt {
		p.aliases.add(s)
		p.old.define(s, p.Origin)
	}
	p.Previous = cursor.Token{Start: end, Indent: p.Previous.Indent} // as after a reused statement
	p.Frame, p.place = frame, outer
}

func (p *parser) read() {
	switch top := p.depth == 0; {
	case p.Kind == cursor.Label && !top:
		p.label()
	case (p.Kind == cursor.Hash || p.Kind == cursor.Bang) && (top || p.AtStatement()):
		p.alias()
	case p.Is("{-#") && top:
		p.metadata()
	case p.Is("}"):
		p.Stmt.Kind = ir.OtherStmt
		p.strayBrace()
		p.Abandon()
	default:
		p.op()
	}
	p.rejectLeftovers()
}

// rejectLeftovers blames this statement for the text after it, if that starts no other one.
func (p *parser) rejectLeftovers() {
	s := p.Stmt
	if p.atStrayBrace() {
		p.strayBrace()
		p.Abandon()
	}
	continues := !p.LineStart || s.Kind != ir.LabelStmt && (p.Indent > s.Reuse.Indent || s.Broken && p.Indent == s.Reuse.Indent)
	if !continues || p.Kind == cursor.EOF || p.Is("}") || p.Kind == cursor.Label || p.AtStatement() {
		return
	}
	if p.LineStart && (p.Kind == cursor.Value || p.atNamelessOp()) || p.Kind == cursor.Ident && p.inForeignBody() {
		return
	}
	p.Failf(p.Span(), diag.SyntaxError, "%s does not belong here: the statement before it is complete", p.Describe())
}

// atNamelessOp reports whether "= dialect.op" is next.
func (p *parser) atNamelessOp() bool {
	if !p.Is("=") {
		return false
	}
	fork := p.Lexer
	defer p.Looked(&fork)
	fork.Next()
	return p.atOpName(&fork)
}

// atStrayBrace reports whether a brace in the middle of a line has nothing on that line to close.
func (p *parser) atStrayBrace() bool {
	return p.Is("}") && !p.LineStart && (p.Indent > p.ownerIndent || p.Stmt.Kind == ir.LabelStmt) && p.bracesAre(extraClosers)
}

func (p *parser) strayBrace() {
	p.Errorf(p.Span(), diag.SyntaxError, "this '}' closes nothing").Offer("Remove it", source.Edit{Span: p.Span()})
}

func (p *parser) inForeignBody() bool { return p.dialect != "" && !p.Language.HasDialect(p.dialect) }

func (p *parser) label() {
	s := p.Stmt
	s.Kind, s.NameSpan = ir.LabelStmt, p.Span()
	s.Name = p.Take()
	p.checkpoint = p.Lexer
	var args []cursor.Argument
	if p.Is("(") {
		p.List("(", ")", func() {
			args = append(args, p.TypedArgument())
			p.OptionalLocation()
		})
	}
	p.Expect(":")
	cursor.Declare(s, args)
}

// metadata reads {-# dialect_resources: {...} #-}, whose contents no rule depends on.
func (p *parser) metadata() {
	p.Stmt.Kind = ir.OtherStmt
	for p.Next(); !p.Is("#-}"); {
		p.TakeKind(cursor.Ident, "a section such as dialect_resources")
		p.Expect(":")
		p.Bracketed()
		if !p.Accept(",") {
			break
		}
	}
	p.Expect("#-}")
}

func (p *parser) op() {
	s := p.Stmt
	s.Kind = ir.OtherStmt // until it shows a name
	if p.atNamelessOp() {
		p.Expected("the name of a result, such as %x")
	}
	named := p.bindings()
	if p.Kind != cursor.Ident && p.Kind != cursor.String || p.LineStart && named > 0 && p.Indent <= s.Reuse.Indent && p.Kind == cursor.Ident && !p.AtStatement() {
		p.Expected("the name of an op")
	}
	s.Kind, s.NameSpan, s.Generic = ir.OpStmt, p.Span(), p.Kind == cursor.String
	syntax := p.opName()
	switch {
	case s.Generic:
		p.genericForm(syntax)
	case syntax != nil:
		p.innerDialect = syntax.InnerDialect()
		if syntax.ParseCustom(&p.Cursor); s.Untyped {
			p.skimRest()
			return
		}
	default:
		p.innerDialect, s.Untyped = ir.DialectOf(s.Name), true
		p.skim(p.Start)
		forgetTypes(s)
		return
	}
	p.OptionalLocation()
	if named > 0 && named != len(s.Results) && !s.Broken {
		p.rejectLeftovers()
		p.Errorf(s.Bindings[0].Span.To(s.Bindings[len(s.Bindings)-1].Span), diag.CountMismatch,
			"this names %s, but this %s has %d", diag.Count(named, "result"), s.Name, len(s.Results))
	}
}

// bindings reads "%a, %b:2 =" if it is there, and returns how many results it names.
func (p *parser) bindings() (total int) {
	if p.Kind != cursor.Value {
		return 0
	}
	for more := true; more; more = p.Accept(",") {
		b := ir.Binding{Span: p.Span(), First: int32(total), Count: 1}
		b.Name = p.TakeKind(cursor.Value, "a name such as %x")
		p.Stmt.Bindings = append(p.Stmt.Bindings, b)
		if p.Accept(":") {
			span := p.Span()
			count, err := strconv.ParseUint(p.TakeKind(cursor.Int, "the number of results"), 10, 31)
			if err != nil || count == 0 || total+int(count) > math.MaxInt32 {
				p.Failf(span, diag.SyntaxError, "the number of results must be from 1 to 2^31 - 1")
			}
			b.Count = int32(count)
			p.Stmt.Bindings[len(p.Stmt.Bindings)-1] = b
		}
		total += int(b.Count)
	}
	p.Expect("=")
	return total
}

// opName reads the name of an op, and returns its syntax: nil if its dialect is unknown.
func (p *parser) opName() cursor.OpSyntax {
	s := p.Stmt
	spelled := p.Word("")
	s.Name, p.checkpoint = spelled, p.Lexer
	if !s.Generic && !strings.Contains(spelled, ".") {
		s.Name = p.dialect + "." + spelled
	}
	if syntax := p.Language.Op(s.Name); syntax != nil {
		s.Name, s.Def = syntax.OpName(), syntax
		return syntax
	}
	if dialect, _, dotted := strings.Cut(s.Name, "."); s.Name == "" || dialect == "" && !s.Generic || dotted && p.Language.HasDialect(dialect) {
		p.unknownOp(spelled)
	}
	return nil
}

func (p *parser) unknownOp(spelled string) {
	d := p.Errorf(p.Stmt.NameSpan, diag.UnknownOp, "there is no op called '%s'", spelled)
	meant := spell.Nearest(p.Stmt.Name, p.Language.OpNames())
	for _, dialect := range []string{"func.", "builtin."} {
		if p.Language.Op(dialect+spelled) != nil {
			d.Message, meant = "'"+spelled+"' needs the name of its dialect here", dialect+spelled
		}
	}
	if meant != "" {
		d.Message += "; did you mean " + meant + "?"
		text := meant
		if p.Stmt.Generic {
			text = strconv.Quote(meant)
		}
		d.Offer("Change to "+meant, source.Edit{Span: d.Span, Text: text})
	}
	p.Abandon()
}

// genericForm reads (operands)[successors]<{properties}>(regions){attributes} : type.
func (p *parser) genericForm(syntax cursor.OpSyntax) {
	s := p.Stmt
	p.innerDialect = p.dialect
	operands := p.Span()
	p.List("(", ")", func() { s.Operands = append(s.Operands, p.Use()) })
	operands = p.Since(operands)
	if p.Is("[") {
		p.List("[", "]", p.Successor)
	}
	if p.Is("<") {
		p.properties(syntax)
	}
	if p.Is("(") {
		p.List("(", ")", func() { p.Body(nil) })
	}
	if p.Is("{") {
		p.attributes()
	}
	p.Expect(":")
	signature := p.Span()
	inputs, outputs := p.Signature()
	if len(inputs) != len(s.Operands) {
		p.Errorf(p.Since(signature), diag.CountMismatch, "this type has %s, but the op has %s", diag.Count(len(inputs), "input"), diag.Count(len(s.Operands), "operand")).
			Relate(operands, "the operands are here")
		return
	}
	for i, input := range inputs {
		s.Operands[i].Type, s.Operands[i].TypeSpan = input.Type, input.TypeSpan
	}
	if s.Results = outputs; syntax != nil && !s.Broken {
		syntax.AdoptGeneric(&p.Cursor)
	}
}

func (p *parser) properties(syntax cursor.OpSyntax) {
	start, known := p.Span(), syntax != nil
	if p.Next(); p.Is("{") {
		p.Stmt.Attrs = p.Dict(nil)
	} else if span := p.Span(); !ir.IsOpaque(p.Attr()) && known {
		p.Errorf(p.Since(span), diag.InvalidAttribute, "the properties of an op are a dictionary")
	}
	if p.Expect(">"); known && !syntax.HasProperties() {
		p.Errorf(p.Since(start), diag.InvalidAttribute, "%s has no properties", p.Stmt.Name).Offer("Remove them", source.Edit{Span: p.Since(start)})
	}
}

// attributes reads the dictionary of a generic op. Where it repeats a property, the property holds.
func (p *parser) attributes() { p.Stmt.Attrs = append(p.Stmt.Attrs, p.Dict(nil)...) }

// forgetTypes makes all that a statement defines or uses match anything.
func forgetTypes(s *ir.Stmt) {
	s.Untyped, s.Results = true, make([]ir.Result, len(s.Bindings))
	for i := range s.Bindings {
		s.Bindings[i].First, s.Results[i].Type = int32(i), ir.Unknown
	}
	for i := range s.Operands {
		s.Operands[i].Type, s.Operands[i].Guessed = ir.Unknown, true
	}
}
