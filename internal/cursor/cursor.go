// Package cursor reads the pieces of one statement: tokens, names, types and attributes.
// Package syntax drives it from statement to statement, and op definitions read their
// custom forms through it. Invariants:
//   - A method that cannot go on reports why and unwinds to [Cursor.Try]; callers check no errors.
//   - A statement gets at most one error from here.
//   - Each span that it returns counts from the first byte of the current statement.
//   - All that it reads beyond the statement's own bytes is recorded in [Cursor.Reach] or
//     goes through [Host], so that package syntax can tell when a statement may be reused.
package cursor

import (
	"fmt"
	"iter"
	"strings"
	"unicode/utf8"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
)

// MaxDepth limits how deeply regions may nest, and types, attributes and expressions.
const MaxDepth = 256

// Language gives the syntax of the known dialects.
type Language interface {
	// HasDialect is false for an imported dialect, of which only a part may be declared.
	HasDialect(name string) bool
	// Op returns nil for an unknown op.
	Op(name string) OpSyntax
	OpNames() iter.Seq[string]
	// Attr and Type return what reads the text after a name such as "gpu.address_space", or nil.
	Attr(name string) func(*Cursor) ir.Attr
	Type(name string) func(*Cursor) *ir.Type
}

// OpSyntax completes the cursor's statement for one kind of op.
type OpSyntax interface {
	ir.Definition
	OpName() string
	// InnerDialect returns the dialect of the ops that name none in this op's custom form.
	InnerDialect() string
	// ParseCustom reads the text after the op's name. If it reads only the start, it marks the statement Untyped.
	ParseCustom(*Cursor)
	// HasProperties reports whether the generic form may hold <{...}>.
	HasProperties() bool
	// AdoptGeneric assigns the operands and results of the generic form to slots.
	AdoptGeneric(*Cursor)
}

// Host is the statement loop that a cursor works for.
type Host interface {
	// Alias returns the earlier statement that defines an alias, or nil.
	Alias(name string) *ir.Stmt
	// AtStatement reports whether the current token surely starts a statement.
	AtStatement() bool
	// AtBody reports whether a region starts at the current token.
	AtBody() bool
	// Body reads a region whose entry block has the given arguments, and adds it to the statement.
	Body(args []Argument) *ir.Body
}

// Frame is what a cursor knows of the statement that it is in.
type Frame struct {
	Stmt   *ir.Stmt
	Origin int32 // offset of the statement in the file
	// Expansion is the size that the aliases read so far stand for.
	Expansion int
	depth     int
}

// Cursor is a position in a statement.
type Cursor struct {
	Lexer
	Frame
	Host     Host
	Language Language
	Memo     *Memo

	// Previous is the last token consumed.
	Previous Token
	// Reach is the end of the bytes looked at so far.
	Reach int32
	// CopyNames keeps statements from pinning the short-lived pieces of an edited text.
	CopyNames bool
	// Trace is nil unless the text stops short on purpose, to learn what could follow.
	Trace *Trace
}

// Take consumes the current token and returns its text.
func (c *Cursor) Take() string {
	text := c.Text
	if c.CopyNames && c.Kind != Punct && len(text) < longestCopied {
		text = strings.Clone(text)
	}
	c.Next()
	return text
}

// longestCopied is the size from which a token has a piece of the text to itself.
const longestCopied = 16 << 10

// Next consumes the current token.
func (c *Cursor) Next() {
	c.Previous = c.Token
	c.scan(false)
	c.Looked(&c.Lexer)
}

// Looked records that a fork of the lexer has been read up to its current token.
func (c *Cursor) Looked(fork *Lexer) { c.Reach = max(c.Reach, fork.End()+overread, fork.searched) }

// Peek returns the token after the current one.
func (c *Cursor) Peek() Token {
	fork := c.Lexer
	fork.Next()
	c.Looked(&fork)
	return fork.Token
}

// Seek consumes all up to an offset, which lies on a line with the given indentation.
func (c *Cursor) Seek(offset, indent int32) {
	c.Previous = Token{Start: offset, Indent: indent}
	c.seek(offset, indent)
	c.Looked(&c.Lexer)
}

// consume takes the first n bytes from the current token on, which must not leave its line.
func (c *Cursor) consume(n int) { c.Seek(c.Start+int32(n), c.Indent) }

// rest returns some whole lines, from the current token on.
func (c *Cursor) rest() string { return c.piece[c.Start-c.base:] }

// Ahead returns the text from the current token on: at most n bytes, and perhaps no more than its line.
// It does not count as looked at.
func (c *Cursor) Ahead(n int) string {
	rest := c.rest()
	return rest[:min(n, len(rest))]
}

// Span returns the span of the current token.
func (c *Cursor) Span() source.Span {
	return source.Span{Start: c.Start, End: c.End()}.Shift(-c.Origin)
}

// Since returns the span from the start of first to the end of the last token consumed.
func (c *Cursor) Since(first source.Span) source.Span {
	return source.Span{Start: first.Start, End: max(first.Start, c.Previous.End()-c.Origin)}
}

// LastCharacter returns the span of the last character consumed.
func (c *Cursor) LastCharacter() source.Span {
	end := c.Previous.End() // Its text is gone if a statement has been skipped.
	_, size := utf8.DecodeLastRuneInString(c.text.Slice(source.Span{Start: max(0, end-utf8.UTFMax), End: end}))
	return source.Span{Start: end - int32(size), End: end}.Shift(-c.Origin)
}

// Slice returns the text of a span.
func (c *Cursor) Slice(span source.Span) string {
	text := c.text.Slice(span.Shift(c.Origin))
	if c.CopyNames && len(text) < longestCopied {
		return strings.Clone(text)
	}
	return text
}

// Accept consumes the current token if it is this keyword or punctuation.
func (c *Cursor) Accept(text string) bool {
	if !c.Is(text) {
		return false
	}
	c.Next()
	return true
}

// Expect consumes these keywords or punctuation marks in turn, or fails.
func (c *Cursor) Expect(texts ...string) {
	for _, text := range texts {
		if !c.Accept(text) {
			c.Expected("'" + text + "'")
		}
	}
}

// TakeKind consumes a token of a kind and returns its text, or fails saying what was expected.
func (c *Cursor) TakeKind(kind Kind, what string) string {
	if c.Kind != kind {
		c.Expected(what)
	}
	return c.Take()
}

// List reads items separated by commas, between two brackets.
func (c *Cursor) List(open, closer string, item func()) {
	c.Expect(open)
	if c.Accept(closer) {
		return
	}
	for item(); c.Accept(","); {
		item()
	}
	if !c.Accept(closer) {
		c.Expected("',' or '" + closer + "'")
	}
}

// Errorf reports a mistake and goes on. The statement is then broken.
func (c *Cursor) Errorf(span source.Span, code diag.Code, format string, args ...any) *diag.Diagnostic {
	d := diag.New(code, span, format, args...)
	if !c.Stmt.Broken {
		c.Stmt.Findings = append(c.Stmt.Findings, d)
	}
	c.Stmt.Broken = true
	return d
}

// Warnf reports a finding that leaves the statement sound, once for each code.
func (c *Cursor) Warnf(span source.Span, code diag.Code, format string, args ...any) {
	for _, d := range c.Stmt.Findings {
		if d.Code == code {
			return
		}
	}
	c.Stmt.Findings = append(c.Stmt.Findings, diag.New(code, span, format, args...))
}

type bailout struct{}

// Abandon gives up on a statement whose mistake has been reported.
func (c *Cursor) Abandon() {
	c.Stmt.Broken = true
	panic(bailout{})
}

// Failf reports a mistake and gives up on the statement.
func (c *Cursor) Failf(span source.Span, code diag.Code, format string, args ...any) {
	c.Errorf(span, code, format, args...)
	c.Abandon()
}

// Expected fails because the current token is not what the grammar needs.
func (c *Cursor) Expected(what string) {
	c.Missing(what)
	c.Abandon()
}

// Missing reports that the current token is not what the grammar needs, and goes on.
// If the statement just stops short, the blame falls on its last token and not on the next line.
func (c *Cursor) Missing(what string) *diag.Diagnostic {
	if c.Start > c.Origin && c.LineStart && (c.Kind == EOF || c.Is("}") || c.Host.AtStatement()) {
		return c.Errorf(c.LastCharacter(), diag.SyntaxError, "expected %s before the end of the line", what)
	}
	return c.Errorf(c.Span(), diag.SyntaxError, "expected %s, found %s", what, c.Describe())
}

// Try runs parse, and reports whether it ran to its end. A panic costs only this statement.
func (c *Cursor) Try(parse func()) (finished bool) {
	frame := c.Frame
	defer func() {
		if finished {
			return
		}
		c.Frame = frame
		if cause := recover(); cause != (bailout{}) && !c.Stmt.Broken {
			c.Errorf(c.Stmt.NameSpan, diag.InternalError, "irls has a bug, and failed to read this statement: %s", fmt.Sprint(cause))
		}
	}()
	parse()
	return true
}

// nest guards the stack while a type or attribute is read. Its caller must call unnest.
func (c *Cursor) nest() {
	if c.depth++; c.depth > MaxDepth {
		c.tooDeep()
	}
}

func (c *Cursor) unnest() { c.depth-- }

func (c *Cursor) tooDeep() {
	c.Failf(c.Span(), diag.LimitExceeded, "this nests more than %d deep, which is the limit", MaxDepth)
}
