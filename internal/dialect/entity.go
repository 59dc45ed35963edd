package dialect

import (
	"regexp"
	"slices"
	"strings"

	"irls/internal/cursor"
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
)

func (b *builder) addType(d *opdef.Dialect, t *Entity) {
	name, read := b.fullName(t.Name), b.parameterReader(t, "!", b.CppTypeParser)
	d.Sources["!"+name] = b.source(&t.Declaration, &t.Origin)
	d.Types[name] = func(c *cursor.Cursor) *ir.Type {
		params, body := read(c)
		return ir.ImportedType(name, body, params)
	}
}

func (b *builder) addAttr(d *opdef.Dialect, a *Entity) {
	name, read := b.fullName(a.Name), b.parameterReader(a, "#", b.CppAttributeParser)
	d.Sources["#"+name] = b.source(&a.Declaration, &a.Origin)
	d.Attrs[name] = func(c *cursor.Cursor) ir.Attr {
		_, body := read(c)
		if body != "" && body[0] != '<' {
			return ir.Opaque{Spelling: "#" + b.Name + "<" + a.Name + " " + body + ">"}
		}
		return ir.Opaque{Spelling: "#" + name + body}
	}
	if len(a.Parameters) == 1 {
		variable := "$" + a.Parameters[0].Name
		if k := b.AttributeConstraints[a.Parameters[0].Is]; k.Syntax == EnumSyntax && (a.Format == variable || a.Format == "`<` "+variable+" `>`") {
			d.Enums = append(d.Enums, &opdef.Enum{Name: name, Cases: k.Cases, Separator: k.Separator, Bare: a.Format == variable})
		}
	}
}

// parameterReader returns what reads the text after the name of a type or attribute.
func (b *builder) parameterReader(e *Entity, sigil string, cppAfterName bool) func(*cursor.Cursor) (params ir.Dict, body string) {
	def := &opdef.Def{Name: sigil + b.fullName(e.Name), Traits: ir.Imported, Format: plain(opFormat(e)), Directives: map[string]opdef.Directive{"struct": {Parse: e.parseStruct}}}
	for _, slot := range e.Parameters {
		kind := b.attrKinds[slot.Is]
		if strings.HasPrefix(b.AttributeConstraints[slot.Is].Syntax, "#") {
			kind.Starts = atParameter
		}
		if b.cppAttrs[slot.Is] || kind.IsUnit {
			def.Unreadable, kind = append(def.Unreadable, slot.Name), opdef.AttrKind{Parse: trustAttr}
		}
		def.Attrs = append(def.Attrs, opdef.AttrSlot{Name: slot.Name, Kind: kind})
	}
	return func(c *cursor.Cursor) (ir.Dict, string) {
		if e.CppParser || def.Format == "" || cppAfterName && c.Previous.Text == def.Name {
			c.Trust()
		}
		start := c.Span()
		return def.ParseParameters(c), c.Slice(c.Since(start))
	}
}

func trustAttr(c *cursor.Cursor) ir.Attr {
	c.Trust()
	return nil
}

// parameterDirective finds the directives that only types and attributes have, and what might hide them.
var parameterDirective = regexp.MustCompile("`[^`]*`|\\$\\w+|custom\\s*<\\s*\\w+|\\bstruct\\s*\\(\\s*(params\\b)?|\\bparams\\b")

// opFormat rewrites the format of a type or attribute in the language of ops; "" if that cannot be done.
func opFormat(e *Entity) string {
	const largest = 1 << 16 // Each "params" may grow by all the parameters.
	if len(e.Format)*len(e.Parameters) > largest {
		return ""
	} else if !strings.Contains(e.Format, "struct") && !strings.Contains(e.Format, "params") {
		return e.Format
	}
	var variables []string
	for _, slot := range e.Parameters {
		variables = append(variables, "$"+slot.Name)
	}
	exact := true
	format := parameterDirective.ReplaceAllStringFunc(e.Format, func(found string) string {
		switch isStruct := strings.HasPrefix(found, "struct"); {
		case isStruct:
			if exact = exact && !strings.Contains(e.Format, "custom"); strings.HasSuffix(found, "params") {
				return "custom<struct>(" + strings.Join(variables, ", ")
			}
			return "custom<struct>("
		case found == "params":
			exact = exact && !slices.ContainsFunc(e.Parameters, func(slot Slot) bool { return slot.Count != "" })
			return strings.Join(variables, " `,` ")
		}
		return found
	})
	if !exact {
		return ""
	}
	return format
}

// parseStruct reads "name = value" for some parameters, in any order.
func (e *Entity) parseStruct(p *opdef.Parser, names []string) {
	for more := p.IsAny(names) || p.Kind == cursor.Ident; more; more = p.Accept(",") {
		span := p.Span()
		name := names[opdef.Case(p.Cursor, names)]
		if p.Stmt.Attr(name) != nil {
			p.Failf(span, diag.Redefinition, "the parameter %s is given twice", name)
		}
		p.Expect("=")
		p.ReadAttr(name)
		if !slices.ContainsFunc(names, func(name string) bool { return p.Stmt.Attr(name) == nil }) {
			return // A comma after the last one belongs to the rest of the format.
		}
	}
	for _, slot := range e.Parameters {
		if p.Is(">") && slot.Count == "" && slices.Contains(names, slot.Name) && p.Stmt.Attr(slot.Name) == nil {
			p.Failf(p.Span(), diag.InvalidAttribute, "%s needs the parameter %s", p.Def.Name, slot.Name)
		}
	}
}
