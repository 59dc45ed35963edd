// Package highlight says what each word of a file is, for an editor to colour. Invariants:
//   - Any text gets tokens, which come in order, never overlap and never span lines.
//   - A token's class depends only on the text of its line, on its statement's mark there, and
//     on the parameters in scope. So some lines cost only themselves, and [Changed] is sound.
package highlight

import (
	"cmp"
	"context"
	"slices"

	"irls/internal/cursor"
	"irls/internal/ir"
	"irls/internal/placed"
	"irls/internal/source"
	"irls/syntax"
)

// Class is a kind of word.
type Class uint8

// The classes.
const (
	plain Class = iota // punctuation, which gets no token
	Comment
	String
	Number // the sizes of a shape too
	Keyword
	Operator
	Op
	Value
	Parameter // an argument of a function, a region or a block
	Block
	Symbol
	Type
	Dimension // d0 or s0 in an affine map or set
	Key       // the name of an attribute
	Case      // of an enum
	Attribute // #dialect.name
	Alias     // #name
	Classes   // how many there are
)

// Token is a word to colour.
type Token struct {
	source.Span
	Class    Class
	Declares bool
}

// Tokens emits those of some whole lines.
func Tokens(ctx context.Context, file *syntax.File, lines source.Span, emit func(Token)) error {
	p := &painter{ctx: ctx, emit: emit, text: file.Text, lines: lines, tokens: cursor.NewLexer(file.Text, lines), parameters: map[string]int{}}
	p.prev.Start = lines.Start
	for _, part := range file.Parts {
		if lines.Start < part.Span.End && part.Span.Start < lines.End {
			p.region(placed.Top(part.Root, part.Span))
		}
	}
	p.comments(lines.End)
	return ctx.Err()
}

type painter struct {
	ctx        context.Context
	emit       func(Token)
	text       *source.Text
	lines      source.Span
	tokens     cursor.Lexer
	parameters map[string]int // how many of the enclosing regions declare each
	line
}

func (p *painter) region(r placed.Region) {
	if r.Outer.End <= p.lines.Start || p.lines.End <= r.Outer.Start {
		return
	}
	names := parametersOf(r)
	for _, name := range names {
		p.parameters[name]++
	}
	for s := range r.From(p.lines.Start) {
		if s.Start >= p.lines.End || p.ctx.Err() != nil {
			break
		}
		marks := marksOf(s)
		for _, inner := range s.Regions() {
			p.paintUntil(inner.Inner().Start, marks)
			p.region(inner)
		}
		p.paintUntil(s.End, marks)
	}
	for _, name := range names {
		p.parameters[name]--
	}
}

func (p *painter) paintUntil(end int32, marks []mark) {
	for p.tokens.Kind != cursor.EOF && p.tokens.Start < end {
		t := p.tokens.Token
		p.tokens.Next()
		p.comments(t.Start)
		if t.LineStart {
			p.line = line{brackets: p.brackets[:0]}
		}
		for len(marks) > 0 && marks[0].offset < t.Start {
			marks = marks[1:]
		}
		if len(marks) > 0 && marks[0].offset == t.Start {
			p.emit(Token{source.Span{Start: t.Start, End: t.End()}, marks[0].class, marks[0].class != Op})
			p.prev = t
		} else {
			p.paint(t)
		}
	}
}

// A mark is what only the parser knows of a word: that it names the op, or declares something.
type mark struct {
	offset int32
	class  Class
}

// marksOf returns the marks in a statement's own text, in order.
func marksOf(s placed.Stmt) []mark {
	marks := make([]mark, 0, len(s.Bindings)+1)
	add := func(span source.Span, class Class) {
		if !span.Empty() {
			marks = append(marks, mark{s.Start + span.Start, class})
		}
	}
	bound := Value
	switch {
	case s.Kind == ir.LabelStmt:
		bound = Parameter
		add(s.NameSpan, Block)
	case s.Kind == ir.AliasStmt && s.Name[0] == '!':
		add(s.NameSpan, Type)
	case s.Kind == ir.AliasStmt:
		add(s.NameSpan, Alias)
	case s.Kind == ir.OpStmt:
		add(s.NameSpan, Op)
	}
	for _, b := range s.Bindings {
		add(b.Span, bound)
	}
	if s.Has(ir.Symbol) && s.Symbol() != "" {
		add(s.AttrSpan("sym_name"), Symbol)
	}
	for _, r := range s.Regions() {
		for _, b := range headerArguments(r) {
			add(b.Span, Parameter)
		}
	}
	slices.SortStableFunc(marks, func(a, b mark) int { return cmp.Compare(a.offset, b.offset) })
	return marks
}

// headerArguments returns the arguments that a region gets from its op's header. Those of a
// broken function are a guess, which keeps its body's colours steady while the header is typed.
func headerArguments(r placed.Region) []ir.Binding {
	if r.Stmts.Len() == 0 || !r.Stmts.At(0).Implicit {
		return nil
	}
	if r.Stmts.At(0).Kind == ir.TrustStmt && !r.Owner.Has(ir.Symbol) {
		return nil
	}
	return r.Stmts.At(0).Bindings
}

// parametersOf returns the names of the arguments of a region's blocks.
func parametersOf(r placed.Region) (names []string) {
	add := func(bindings []ir.Binding) {
		for _, b := range bindings {
			names = append(names, b.Name)
		}
	}
	add(headerArguments(r))
	for block := range r.Blocks() {
		if label := r.Label(block); !label.Implicit {
			add(label.Bindings)
		}
	}
	return names
}
