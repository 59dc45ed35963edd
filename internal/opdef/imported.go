package opdef

import (
	"maps"
	"slices"

	"irls/internal/cursor"
	"irls/internal/diag"
	"irls/internal/ir"
)

// Source is what the author of an imported op, type or attribute wrote about it, and where.
type Source struct {
	Summary, Description string
	File                 string // empty if it is not known
	Line                 int    // from 1
}

// With returns the language with some imported dialects added, whose names must be new. Those stay
// open: an op, type or attribute that they do not declare is no error.
func (l *Language) With(dialects ...*Dialect) *Language {
	next := *l
	next.ops, next.imported = maps.Clone(l.ops), map[string]*Dialect{}
	for _, dialect := range dialects {
		next.imported[dialect.Name] = dialect
		for _, def := range dialect.Ops {
			next.ops[def.Name] = def
		}
	}
	return &next
}

// Imports reports whether a dialect comes from a dialect file.
func (l *Language) Imports(dialect string) bool { return l.imported[dialect] != nil }

// SourceOf returns the source of an imported op, "!type" or "#attribute", or nil.
func (l *Language) SourceOf(name string) *Source {
	if def := l.ops[name]; def != nil {
		return def.Source
	} else if name == "" {
		return nil
	}
	return l.importedOf(name[1:]).Sources[name]
}

var noDialect Dialect

func (l *Language) importedOf(name string) *Dialect {
	if dialect := l.imported[ir.DialectOf(name)]; dialect != nil {
		return dialect
	}
	return &noDialect
}

// all returns irls's own dialects and then the imported ones, each in the order of their names.
func (l *Language) all() (dialects []*Dialect) {
	for _, set := range [...]map[string]*Dialect{l.dialects, l.imported} {
		for _, name := range slices.Sorted(maps.Keys(set)) {
			dialects = append(dialects, set[name])
		}
	}
	return dialects
}

func (d *Def) imported() bool { return d.Traits&ir.Imported != 0 }

// keepStart leaves the statement the operands that were read before the rest was taken on trust, with
// the types that were spelled for them or that are fixed. No C++ can change the number of results.
func (p *Parser) keepStart() {
	if named := p.Stmt.Bindings; len(named) > 0 && variableSlots(p.Def.Results) == 0 {
		if last := named[len(named)-1]; int(last.First+last.Count) != len(p.Def.Results) {
			p.Failf(named[0].Span.To(last.Span), diag.CountMismatch, "this names %s, but this %s has %d", diag.Count(int(last.First+last.Count), "result"), p.Def.Name, len(p.Def.Results))
		}
	}
	p.Stmt.Untyped = true
	for i := range p.drafts {
		d := &p.drafts[i]
		for j, operand := range d.operands {
			if len(d.types) == len(d.operands) {
				operand.Type, operand.TypeSpan = d.types[j].Type, d.types[j].TypeSpan
			} else if i < len(p.Def.Operands) && p.Def.Operands[i].Type.Fixed != nil {
				operand.Type = p.Def.Operands[i].Type.Fixed
			}
			p.Stmt.Operands = append(p.Stmt.Operands, operand)
		}
	}
}

// canInfer reports whether the text gives what an imported slot takes its type from.
func (p *Parser) canInfer(c Constraint) bool {
	if from := p.Def.draftIndex(c.From); from >= 0 {
		return p.drafts[from].state != inferring && p.Def.slot(from).Arity == One
	}
	return c.From != "" && ir.TypeOfAttr(p.Stmt.Attr(c.From)) != nil
}

// ParseParameters reads the format of an imported type or attribute, which is declared as an op
// that has only attributes.
func (d *Def) ParseParameters(c *cursor.Cursor) ir.Dict {
	s := c.Stmt
	defer func(own ir.Dict) { s.Attrs = own }(s.Attrs)
	s.Attrs = nil
	p := d.newParser(c)
	defer p.release()
	p.read()
	for i := range s.Attrs {
		s.Attrs[i] = ir.NamedAttr{Name: s.Attrs[i].Name, Value: s.Attrs[i].Value} // They outlive the statement.
	}
	return s.Attrs
}
