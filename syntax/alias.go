package syntax

import (
	"strings"

	"irls/internal/cursor"
	"irls/internal/diag"
	"irls/internal/ir"
)

// aliasTable holds the aliases defined so far. A reparse borrows the old table's storage
// for as long as the same names come in the same order, which a keystroke rarely changes.
type aliasTable struct {
	order    []*ir.Stmt
	first    map[string]int // position in order; a borrowed map runs ahead of order
	borrowed []*ir.Stmt     // the order that first describes, if first is not ours
}

func (t *aliasTable) borrow() aliasTable {
	if t.borrowed != nil {
		return aliasTable{first: t.first, borrowed: t.borrowed}
	}
	return aliasTable{first: t.first, borrowed: t.order}
}

func (t *aliasTable) add(alias *ir.Stmt) {
	n := len(t.order)
	t.order = append(t.order, alias)
	if n < len(t.borrowed) && t.borrowed[n].Name == alias.Name {
		return
	}
	if t.borrowed != nil || t.first == nil {
		t.first, t.borrowed, n = map[string]int{}, nil, 0
	}
	for ; n < len(t.order); n++ {
		if _, taken := t.first[t.order[n].Name]; !taken {
			t.first[t.order[n].Name] = n
		}
	}
}

// Alias implements [cursor.Host].
func (p *parser) Alias(name string) *ir.Stmt {
	p.Stmt.Reuse.Facts |= aliasFact(name)
	if i, ok := p.aliases.first[name]; ok && i < len(p.aliases.order) {
		return p.aliases.order[i]
	}
	return nil
}

// alias reads "#name = attribute" or "!name = type".
func (p *parser) alias() {
	s, isType := p.Stmt, p.Kind == cursor.Bang
	s.Kind, s.NameSpan = ir.AliasStmt, p.Span()
	s.Name = p.Take()
	switch {
	case p.depth > 0:
		s.Kind = ir.OtherStmt
		p.Failf(s.NameSpan, diag.SyntaxError, "an alias can be defined only at the top level of the file")
	case strings.Contains(s.Name, "."):
		p.Errorf(s.NameSpan, diag.SyntaxError, "the name of an alias cannot hold a dot, which marks a dialect's own")
	case p.Alias(s.Name) != nil:
		p.Errorf(s.NameSpan, diag.Redefinition, "%s is already defined above", s.Name)
	}
	p.Expect("=")
	start := p.Span()
	var value ir.Attr
	if isType {
		value = ir.TypeAttr{Type: p.Type()}
	} else {
		value = p.Attr()
	}
	s.Attrs = cursor.AliasStmtAttrs(value, p.Since(start), p.Expansion)
}
