package cursor

import (
	"strings"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
)

// maxExpansion keeps a chain of aliases that double in size from filling the memory.
const maxExpansion = 1 << 20

// AliasStmtAttrs returns what the statement that defines an alias stores: the value, and
// the size that it stands for.
func AliasStmtAttrs(value ir.Attr, span source.Span, expansion int) ir.Dict {
	const payload = 1 << 10 // A long value is weights, which are shared and not copied.
	size := int64(expansion) + int64(min(span.End-span.Start, payload))
	return ir.Dict{{Name: "value", Value: value, Span: span}, {Name: "size", Value: ir.Int{Type: ir.I64, Value: size}}}
}

func (c *Cursor) atAlias() bool {
	return !strings.Contains(c.Text, ".") && !strings.HasPrefix(c.rest()[len(c.Text):], "<")
}

func (c *Cursor) alias() ir.Attr {
	span, name := c.Span(), c.Text
	c.Next()
	switch def := c.Host.Alias(name); {
	case def == nil:
		c.Errorf(span, diag.UndefinedAlias, "%s is not defined above this line", name)
	case def.Broken:
		c.Stmt.Broken = true
	case c.depth > 1 && c.expand(def) > maxExpansion, c.Stmt.Kind == ir.AliasStmt && c.expand(def) > maxExpansion:
		c.Errorf(span, diag.LimitExceeded, "with its aliases written out this is over %d bytes, which is the limit", maxExpansion)
	default:
		return def.Attr("value")
	}
	return ir.Invalid{}
}

func (c *Cursor) expand(alias *ir.Stmt) int {
	const small = 2 << 10
	size := int(alias.Int("size"))
	if c.Stmt.Kind != ir.AliasStmt && size < small {
		return 0 // An op may name any number of small aliases.
	}
	c.Expansion += size
	return c.Expansion
}

func (c *Cursor) dialectType() *ir.Type {
	if c.atAlias() {
		if a, ok := c.alias().(ir.TypeAttr); ok {
			return a.Type
		}
		return ir.Unknown
	}
	if name := c.Text[1:]; !c.Language.HasDialect(ir.DialectOf(name)) {
		if c.Next(); c.Language.Type(name) != nil {
			return c.importedType(name)
		}
		return ir.Foreign(name, c.foreignBody())
	}
	return knownEntity(c, "type", c.Language.Type)
}

func (c *Cursor) dialectAttr(t *ir.Type) ir.Attr {
	if c.atAlias() {
		return c.alias()
	}
	if c.Language.HasDialect(ir.DialectOf(c.Text[1:])) {
		a := knownEntity(c, "attribute", c.Language.Attr)
		c.attrType(t) // None of these has a type, but MLIR lets the text give one.
		return a
	}
	name := c.Take()
	_, body := importedBody(c, c.Language.Attr(name[1:]))
	return ir.Opaque{Spelling: name + body, Type: c.attrType(t)}
}

// attrType reads the ": type" that may follow a dialect's attribute, unless its type t is given.
func (c *Cursor) attrType(t *ir.Type) *ir.Type {
	if t == nil && c.Is(":") && c.typeFollows() {
		c.Next()
		return c.Type()
	}
	return t
}

func (c *Cursor) typeFollows() bool {
	here := c.Lexer
	c.Lexer.Next()
	c.Looked(&c.Lexer)
	follows := c.AtType()
	c.Lexer = here
	return follows
}

// knownEntity reads #dialect.name<...> or its other spelling, #dialect<name ...>.
func knownEntity[V any](c *Cursor, what string, lookup func(string) func(*Cursor) V) (value V) {
	start, name := c.Span(), c.Text[1:]
	c.Next()
	wrapped := !strings.Contains(name, ".")
	if wrapped {
		c.Expect("<")
		name += "." + c.TakeKind(Ident, "the name of the "+what)
	}
	parse := lookup(name)
	if parse == nil {
		dialect, mnemonic, _ := strings.Cut(name, ".")
		c.Failf(c.Since(start), diag.SyntaxError, "the %s dialect has no %s called %s", dialect, what, mnemonic)
	}
	body, touches := c.Span(), c.atBody()
	switch value = parse(c); {
	case wrapped:
		c.Expect(">")
	case c.Span() == body:
		c.foreignBody() // MLIR ignores the parameters of one that takes none.
	case !touches:
		dialect, mnemonic, _ := strings.Cut(name, ".")
		gap := source.Span{Start: start.End, End: body.Start}
		if sigil := c.Slice(start)[:1]; c.Slice(body) != "<" {
			c.Errorf(c.Since(start), diag.SyntaxError, "this %s is written %s%s<%s ...>", what, sigil, dialect, mnemonic)
		} else {
			c.Errorf(gap, diag.SyntaxError, "no space may come between %s%s and its '<'", sigil, name).Offer("Remove the space", source.Edit{Span: gap})
		}
	}
	return value
}

// atBody reports whether a '<' touches the previous token.
func (c *Cursor) atBody() bool { return c.Is("<") && c.Start == c.Previous.End() }

// foreignBody reads the <...> that touches the previous token, if there is one.
func (c *Cursor) foreignBody() string {
	if !c.atBody() {
		return ""
	}
	return c.Bracketed()
}

var closers = map[string]string{"<": ">", "(": ")", "[": "]", "{": "}"}

// Bracketed reads from an opening bracket to the one that closes it, whatever lies between,
// and returns that text.
func (c *Cursor) Bracketed() string {
	start := c.Span()
	var pending []string
	for {
		if closer := closers[c.Text]; closer != "" {
			pending = append(pending, closer)
		} else if len(pending) == 0 {
			c.Expected("an opening bracket")
		} else if innermost := pending[len(pending)-1]; c.Is(innermost) {
			pending = pending[:len(pending)-1]
		} else if c.Is(">") && c.Peek().Text == "=" {
			c.Next() // the >= of a set
		} else if c.Kind == EOF || c.Kind == Punct && strings.Contains(">)]}", c.Text) || c.atDefinition() {
			c.Expected("'" + innermost + "'")
		}
		if c.Next(); len(pending) == 0 {
			return c.Slice(c.Since(start))
		}
	}
}

// atDefinition keeps an unclosed bracket from swallowing the rest of the file.
func (c *Cursor) atDefinition() bool {
	return c.LineStart && c.Indent <= c.Stmt.Reuse.Indent && c.Host.AtStatement()
}
