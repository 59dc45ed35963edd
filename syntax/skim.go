package syntax

import (
	"slices"
	"strings"

	"irls/internal/cursor"
	"irls/internal/ir"
	"irls/internal/source"
)

// AtStatement implements [cursor.Host].
func (p *parser) AtStatement() bool {
	fork := p.Lexer
	defer p.Looked(&fork)
	switch p.Kind {
	case cursor.Label:
		fork.Next()
		return fork.Is(":") || fork.Is("(")
	case cursor.Hash, cursor.Bang:
		fork.Next()
		return fork.Is("=")
	case cursor.Value:
		return skipBindings(&fork) && p.atOpName(&fork)
	}
	return p.Is("{-#") || p.atOpName(&fork)
}

func skipBindings(l *cursor.Lexer) bool {
	const most = 256 // A long list of operands must not be read again from each of them.
	for n := 0; n < most && l.Kind == cursor.Value; n++ {
		if l.Next(); l.Is(":") {
			if l.Next(); l.Kind == cursor.Value { // The colon ends a line, and the next statement follows.
				return false
			}
			l.Next()
		}
		separator := l.Text
		if l.Next(); separator != "," {
			return separator == "="
		}
	}
	return false
}

func (p *parser) atOpName(l *cursor.Lexer) bool {
	name := l.Token
	if name.Kind != cursor.Ident && name.Kind != cursor.String {
		return false
	}
	switch l.Next(); {
	case name.Kind == cursor.String:
		return l.Is("(")
	case l.Is("=") || l.Is(",") || l.Is(")") || l.Is("]"): // the name of an attribute
		return false
	}
	return strings.Contains(name.Text, ".") || p.Language.Op(p.dialect+"."+name.Text) != nil
}

// recover goes back over a statement that has failed, and finds its end by skimming.
func (p *parser) recover() {
	s, failedAt := p.Stmt, p.Start
	if len(s.Bodies) == 0 {
		s.Operands, s.Successors = nil, nil
	}
	if p.checkpoint.Start < failedAt {
		p.Lexer = p.checkpoint
	}
	if p.skipKeystroke() {
		return
	}
	p.skim(max(failedAt, p.Origin+1))
	if s.Def == nil && len(s.Bindings) == 0 && s.Kind == ir.OpStmt && p.Previous.Text == ":" { // a label without its caret
		s.Kind, s.NameSpan.End = ir.OtherStmt, p.Previous.End()-p.Origin
	}
	if s.Kind == ir.LabelStmt || s.Kind == ir.OtherStmt {
		s.Bindings = declaredNames(s)
	}
}

// skimRest ends an imported op whose form goes on in a way that only its C++ knows. The op then counts
// as unknown, but the operands that were read are sure.
func (p *parser) skimRest() {
	s, floor := p.Stmt, p.Start
	read := map[source.Span]ir.Operand{}
	for _, operand := range s.Operands {
		read[operand.Span] = operand
	}
	if len(s.Bodies) == 0 {
		s.Operands, s.Successors = nil, nil
	}
	s.Operands = slices.DeleteFunc(s.Operands, func(o ir.Operand) bool { return p.Origin+o.Span.Start >= p.checkpoint.Start })
	s.Def, p.innerDialect, p.Lexer = nil, ir.DialectOf(s.Name), p.checkpoint
	p.skim(floor)
	forgetTypes(s)
	for i, operand := range s.Operands {
		if sure, ok := read[operand.Span]; ok {
			s.Operands[i] = sure
		}
	}
}

// skipKeystroke ends the statement after its first token if a whole statement follows on that
// line. The token was then typed into that one's indentation, which is restored.
func (p *parser) skipKeystroke() bool {
	s := p.Stmt
	if s.Def != nil || len(s.Bindings) > 0 || s.Kind == ir.LabelStmt || s.Kind == ir.AliasStmt {
		return false
	}
	if p.Start == p.Origin && p.Kind != cursor.Value && !p.Is("=") {
		p.Next()
	}
	if p.LineStart || p.Previous.Start != p.Origin || !p.AtStatement() {
		return false
	}
	p.Indent += p.Start - p.Previous.End()
	p.Previous.Indent = p.Indent
	return true
}

// declaredNames guesses what a broken label, or an op that fails before its name, meant to define.
func declaredNames(s *ir.Stmt) []ir.Binding {
	var bindings []ir.Binding
	for i, use := range s.Operands {
		if s.Kind == ir.LabelStmt || i < len(s.Bindings) || use.Span.End <= s.NameSpan.End {
			bindings = append(bindings, ir.Binding{Name: use.Name, Span: use.Span, Count: 1})
		}
	}
	s.Operands = s.Operands[len(bindings):]
	return bindings
}

// skimmer is the state of a walk over text whose grammar is unknown or has been broken.
type skimmer struct {
	brackets, braces int // open ones
	names            []cursor.Argument
	seen             map[string]bool
}

// skim reads to the likely end of the statement, which is not before floor. It parses
// whatever looks like a region, and notes the values, blocks and symbol that it passes.
func (p *parser) skim(floor int32) {
	s := p.Stmt
	var k skimmer
	for p.Kind != cursor.EOF {
		if p.Start >= floor {
			if p.atSkimmedBody(&k) {
				if p.body(nil, k.trust(len(s.Bodies))).Braceless {
					k.braces = max(0, k.braces-1)
				}
				continue
			}
			if p.skimEnds(&k) {
				return
			}
		}
		p.skimToken(&k)
	}
}

func (p *parser) skimToken(k *skimmer) {
	s, span, kind := p.Stmt, p.Span(), p.Kind
	switch text := p.Take(); {
	case kind == cursor.Value:
		s.Operands = append(s.Operands, ir.Operand{Name: text, Span: span})
		k.note(cursor.Argument{Name: text, Span: span})
	case kind == cursor.Label && s.Kind == ir.OpStmt:
		s.Successors = append(s.Successors, ir.Successor{Name: text, Span: span})
	case kind == cursor.Symbol && s.Attr("sym_name") == nil && (s.Def == nil || s.Has(ir.Symbol)):
		s.Attrs = append(s.Attrs, ir.NamedAttr{Name: "sym_name", Value: ir.String(strings.Trim(text, `@"`)), Span: span})
	case text == "=" && s.Kind == ir.OtherStmt && s.NameSpan.Empty():
		s.NameSpan = span // The names before it are results.
	case text == "(" || text == "[":
		k.brackets++
	case text == ")" || text == "]":
		k.brackets = max(0, k.brackets-1)
	case text == "{":
		k.braces++
	case text == "}":
		k.braces = max(0, k.braces-1)
	}
}

func (k *skimmer) note(name cursor.Argument) {
	if k.seen == nil {
		k.seen = map[string]bool{}
	}
	if !k.seen[name.Name] {
		k.seen[name.Name], k.names = true, append(k.names, name)
	}
}

// trust returns the statement that takes the names so far on trust, or nil if there are none.
func (k *skimmer) trust(earlierBodies int) *ir.Stmt {
	const most = 8 // regions that share names, so that the work stays linear
	names := k.names
	if earlierBodies >= most {
		k.names, k.seen = nil, nil
	}
	if len(names) == 0 {
		return nil
	}
	return trustStmt(names)
}

func trustStmt(names []cursor.Argument) *ir.Stmt {
	s := &ir.Stmt{Kind: ir.TrustStmt, Implicit: true}
	cursor.Declare(s, names)
	forgetTypes(s)
	return s
}

// atSkimmedBody tells a region from a dictionary by what follows the brace.
func (p *parser) atSkimmedBody(k *skimmer) bool {
	if !p.Is("{") { // If the braces pair up, one that was left open pairs with the region's end.
		return p.Stmt.Broken && p.Stmt.Kind != ir.LabelStmt && p.atInnerStatement() && (p.bracesAre(extraClosers) || k.braces > 0 && p.bracesAre(paired))
	}
	brace, dialect := p.Lexer, p.dialect
	defer func() { p.Lexer, p.dialect = brace, dialect }()
	p.Lexer.Next()
	p.Looked(&p.Lexer)
	p.dialect = p.innerDialect
	if !p.LineStart && (p.Kind == cursor.Ident && p.Peek().Text == "}" || p.Stmt.Broken && p.Kind == cursor.Ident) {
		return false // {llvm.noalias}, or a brace typed by accident
	}
	return p.AtStatement() || p.LineStart && p.Kind == cursor.Value && p.Peek().Text == "="
}

func (p *parser) skimEnds(k *skimmer) bool {
	s := p.Stmt
	indent, closed := s.Reuse.Indent, k.brackets+k.braces == 0
	switch {
	case p.Is("}") && p.LineStart && p.Indent < indent && (k.braces == 0 || s.Broken || p.bracesAre(missingClosers)):
		return true
	case k.braces == 0 && p.atStrayBrace():
		p.strayBrace()
		return false
	case p.Is("}"):
		return k.braces == 0 && (!s.Broken || p.Indent <= p.ownerIndent || !p.bracesAre(extraClosers))
	case p.LineStart && p.Indent <= indent && k.braces > 0 && p.AtStatement() && p.bracesAre(missingClosers):
		p.Missing("'}'")
		return true
	case !p.LineStart:
		return closed && !s.Broken && p.Kind == cursor.Value && !continues(p.Previous.Text) && p.AtStatement()
	case p.Indent <= indent && (k.braces == 0 || s.Broken) && (p.Kind != cursor.Label || p.Previous.Text != ","):
		return p.AtStatement() || p.atLikelyStatement(closed)
	}
	lost := s.Kind == ir.LabelStmt || s.Broken && p.Kind == cursor.Value // Its brackets no longer tell.
	return (lost || closed && !continues(p.Previous.Text)) && p.AtStatement()
}

// atLikelyStatement accepts a statement that is itself broken, or that leaves out an unknown dialect.
func (p *parser) atLikelyStatement(closed bool) bool {
	if p.Kind == cursor.Value {
		return (closed || p.Stmt.Broken) && p.Peek().Text == "="
	}
	return closed && p.Kind == cursor.Ident && p.inForeignBody() && !continues(p.Previous.Text)
}

// continues reports whether a statement cannot end in this token.
func continues(token string) bool {
	return token == "," || token == "=" || token == ":" || token == "->"
}
