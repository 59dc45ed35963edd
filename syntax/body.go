package syntax

import (
	"irls/internal/cursor"
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
)

// braceMode says whether a part's braces pair up. Indentation means nothing in MLIR, so it
// counts as evidence of where a region ends only when they do not.
type braceMode int8

const (
	extraClosers   braceMode = -1
	paired         braceMode = 0
	missingClosers braceMode = 1
)

// bracesAre consults the brace mode, and notes that the current statement depends on it.
func (p *parser) bracesAre(mode braceMode) bool {
	p.Stmt.Reuse.Facts |= bracesFact
	return p.braces == mode
}

func (p *parser) root(span source.Span) *ir.Stmt {
	body := &ir.Body{Context: ir.Context{Dialect: "builtin", Indent: -1}}
	root := &ir.Stmt{Name: "builtin.module", Implicit: true, Len: span.End - span.Start, Bodies: []*ir.Body{body}}
	if syntax := p.Language.Op(root.Name); syntax != nil {
		root.Def = syntax
	}
	p.Frame = cursor.Frame{Stmt: root, Origin: span.Start}
	body.Append(cursor.EntryLabel(nil), 0)
	for p.Kind != cursor.EOF {
		if !p.reuse(body) {
			p.statement(body)
		}
	}
	return root
}

// AtBody implements [cursor.Host].
func (p *parser) AtBody() bool { return p.Is("{") || p.atBracelessBody() }

func (p *parser) atBracelessBody() bool { return p.atInnerStatement() && p.bracesAre(extraClosers) }

// atInnerStatement reports whether a statement starts here that is indented as if the current one held it.
func (p *parser) atInnerStatement() bool {
	indent := p.Stmt.Reuse.Indent
	deeper := p.Indent > indent || p.Indent == indent && p.Kind == cursor.Label
	return p.LineStart && deeper && p.AtStatement()
}

// Body implements [cursor.Host].
func (p *parser) Body(args []cursor.Argument) *ir.Body {
	if !p.AtBody() {
		p.Expected("'{'")
	}
	return p.body(args, nil)
}

// body reads a region. Trusted, if not nil, holds the names that its owner may bind in it.
func (p *parser) body(args []cursor.Argument, trusted *ir.Stmt) *ir.Body {
	owner, open := p.Stmt, p.Span()
	var braceless *diag.Diagnostic
	if !p.Accept("{") {
		end := p.Previous.End() - p.Origin
		braceless = p.Missing("'{'").Offer("Add '{'", source.Edit{Span: source.Span{Start: end, End: end}, Text: " {"})
	}
	body := &ir.Body{
		Context:     ir.Context{Dialect: p.innerDialect, Indent: owner.Reuse.Indent, Braceless: braceless != nil},
		BraceIndent: p.Previous.Indent,
	}
	owner.Bodies = append(owner.Bodies, body)
	if trusted != nil {
		body.Append(trusted, open.Start)
	}
	if p.Kind == cursor.Label && len(args) > 0 {
		p.Errorf(p.Span(), diag.SyntaxError, "the first block takes its arguments from the op's header, so it cannot have a label")
		body.Append(trustStmt(args), open.Start)
	} else if len(args) > 0 {
		body.Append(cursor.EntryLabel(args), open.Start)
	}
	if p.depth == cursor.MaxDepth {
		p.skipTooDeep(open)
	} else {
		p.depth++
		p.fill(body, open)
		p.depth--
	}
	body.Span, p.checkpoint = p.Since(open), p.Lexer
	if braceless != nil {
		braceless.Relate(p.LastCharacter(), "the region seems to end here")
	}
	owner.Reuse.Facts |= body.Facts
	return body
}

// fill reads the statements of a region, and its closing brace.
func (p *parser) fill(body *ir.Body, open source.Span) {
	for {
		switch {
		case p.Kind == cursor.EOF, p.leavesBody(body) && (body.Braceless || p.loopSees(body, missingClosers)):
			p.unclosed(body, open)
			return
		case p.Is("}") && (p.looksLikeEnd(body) || !p.loopSees(body, extraClosers)):
			p.Next()
			return
		case body.Blocks() == 0 && p.Kind != cursor.Label:
			body.Append(cursor.EntryLabel(nil), open.Start)
		}
		if !p.reuse(body) {
			p.readOrRepeat(body)
		}
	}
}

// looksLikeEnd reports whether a closing brace stands where that of a body would.
func (p *parser) looksLikeEnd(body *ir.Body) bool {
	if next := p.Peek(); p.LineStart && !next.LineStart && (p.Indent < body.Indent || next.Kind == cursor.Value || next.Kind == cursor.Label) {
		return false // It was typed into the indentation of a statement.
	}
	return p.Indent <= body.Indent || p.LineStart && p.Indent == body.BraceIndent
}

// loopSees consults the brace mode between two statements of a body.
func (p *parser) loopSees(body *ir.Body, mode braceMode) bool {
	body.Facts |= bracesFact
	body.BraceReaders = append(body.BraceReaders, int32(body.Stmts.Len()))
	return p.braces == mode
}

func lastWritten(body *ir.Body) *ir.Stmt {
	if n := body.Stmts.Len(); n > 0 && !body.Stmts.At(n-1).Implicit {
		return body.Stmts.At(n - 1)
	}
	return nil
}

// leavesBody reports whether, by its indentation, the current token lies after the body's end.
func (p *parser) leavesBody(body *ir.Body) bool {
	last := lastWritten(body)
	switch {
	case !p.LineStart || p.Is("{"):
		return false
	case p.Is("}") || p.Kind == cursor.Label:
		return p.Indent < body.Indent
	case p.Indent > body.Indent: // What followed the brace, such as "-> tensor<4xf32>", is left behind.
		return last != nil && p.Indent < last.Reuse.Indent && !p.AtStatement()
	case last == nil:
		return body.Indent > 0 || p.Is(p.Stmt.Name)
	}
	return body.Indent > 0 || last.Reuse.Indent > 0 // Otherwise the file may not be indented at all.
}

func (p *parser) unclosed(body *ir.Body, open source.Span) {
	if last := lastWritten(body); last != nil && last.Broken {
		p.Stmt.Broken = true // That mistake has probably swallowed the brace.
		return
	}
	p.Errorf(p.LastCharacter(), diag.SyntaxError, "expected '}' after this, to close the region of %s", p.Stmt.Name).
		Relate(open, "the region opens here")
}

func (p *parser) skipTooDeep(open source.Span) {
	p.Errorf(open, diag.LimitExceeded, "regions nest more than %d deep here, which is the limit", cursor.MaxDepth)
	for depth := 1; depth > 0 && p.Kind != cursor.EOF; p.Next() {
		if p.Is("{") {
			depth++
		} else if p.Is("}") {
			depth--
		}
	}
}
