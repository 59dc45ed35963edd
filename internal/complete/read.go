package complete

import (
	"cmp"
	"strings"

	"irls/internal/cursor"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/source"
)

// A reading is what the parser makes of the start of a statement.
type reading struct {
	cursor.Trace
	stmt     *ir.Stmt
	def      *opdef.Def // nil unless it is a known op
	parts    []opdef.Part
	consumed int  // bytes
	atOpName bool // The text ends where that is due.
	finished bool // The text is a whole statement.
	lost     bool // The parser could not follow the text to its end.
}

// reader stands in for package syntax, for one statement whose regions are empty.
type reader struct {
	cursor.Cursor
	*surroundings
	reading reading
}

func (s *surroundings) read(text string) reading {
	r := &reader{surroundings: s, reading: reading{stmt: &ir.Stmt{}}}
	r.Cursor = cursor.Cursor{
		Lexer: cursor.NewLexer(source.NewText(text), source.Span{End: int32(len(text))}), Frame: cursor.Frame{Stmt: r.reading.stmt},
		Host: r, Language: s.language, Memo: &s.memo, Trace: &r.reading.Trace,
	}
	r.reading.finished = r.Try(r.statement) && r.Kind == cursor.EOF
	r.reading.lost = r.reading.lost || r.Kind != cursor.EOF
	r.reading.consumed = int(r.Previous.End())
	return r.reading
}

func (r *reader) statement() {
	switch r.Kind {
	case cursor.Label:
		if r.Next(); r.Is("(") {
			r.List("(", ")", func() {
				r.TypedArgument()
				r.OptionalLocation()
			})
		}
		r.Expect(":")
	case cursor.Bang:
		r.Next()
		r.Expect("=")
		r.Type()
	case cursor.Hash:
		r.Next()
		r.Expect("=")
		r.Stmt.Attrs = ir.Dict{{Name: "value", Value: r.Attr()}}
	default:
		r.bindings()
		r.operation()
		r.OptionalLocation()
	}
}

func (r *reader) bindings() {
	if r.Kind != cursor.Value {
		return
	}
	for more := true; more; more = r.Accept(",") {
		r.Stmt.Bindings = append(r.Stmt.Bindings, ir.Binding{Name: r.Argument(ir.Unknown).Name})
		if r.Accept(":") {
			r.Integer()
		}
	}
	r.Expect("=")
}

func (r *reader) operation() {
	s := r.Stmt
	r.reading.atOpName, s.Generic = r.Kind == cursor.EOF, r.Kind == cursor.String
	if s.Name = r.Word("the name of an op"); !strings.Contains(s.Name, ".") {
		s.Name = cmp.Or(r.region.Body.Dialect, "builtin") + "." + s.Name
	}
	def := r.language.Def(s.Name)
	if r.reading.def = def; def != nil {
		s.Def = def
	}
	finished := false
	switch {
	case s.Generic:
		r.genericForm(def)
		return
	case def != nil:
		r.reading.parts, finished = def.Sketch(&r.Cursor)
	default:
		r.reading.lost = true
	}
	if !finished {
		r.Abandon()
	}
}

func (r *reader) genericForm(def *opdef.Def) {
	s := r.Stmt
	var inputs []ir.Result
	if def != nil {
		defer func() { r.reading.parts = def.Deal(s.Operands, inputs, s.Results) }()
	}
	r.List("(", ")", func() { s.Operands = append(s.Operands, r.Use()) })
	if r.Is("[") {
		r.List("[", "]", r.Successor)
	}
	if r.Accept("<") {
		s.Attrs = r.Dict(nil)
		r.Expect(">")
	}
	if r.Is("(") {
		r.List("(", ")", func() { r.Body(nil) })
	}
	if r.Is("{") {
		s.Attrs = append(s.Attrs, r.Dict(nil)...)
	}
	r.Expect(":")
	inputs, s.Results = r.Signature()
	for i := range min(len(inputs), len(s.Operands)) {
		s.Operands[i].Type = inputs[i].Type
	}
	if def != nil {
		def.AdoptGeneric(&r.Cursor)
	}
}

// Alias implements [cursor.Host].
func (r *reader) Alias(name string) *ir.Stmt {
	if r.aliases == nil {
		r.aliases = map[string]*ir.Stmt{}
		for alias := range r.earlierAliases() {
			r.aliases[alias.Name] = alias.Stmt
		}
	}
	return r.aliases[name]
}

// AtStatement implements [cursor.Host].
func (r *reader) AtStatement() bool { return false }

// AtBody implements [cursor.Host].
func (r *reader) AtBody() bool { return r.Is("{") }

// Body implements [cursor.Host].
func (r *reader) Body(args []cursor.Argument) *ir.Body {
	r.Expect("{", "}")
	body := &ir.Body{}
	body.Append(cursor.EntryLabel(args), 0)
	r.Stmt.Bodies = append(r.Stmt.Bodies, body)
	return body
}
