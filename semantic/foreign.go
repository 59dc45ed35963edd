package semantic

import (
	"strings"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
	"irls/internal/spell"
)

// foreignOps is the ops of one unknown dialect.
type foreignOps struct {
	all   map[*node]struct{}
	first *node   // in the text, as of the last report; nil if it has gone
	added []*node // since then
}

func (c *checker) foreignDialect(n *node) string {
	if n.Kind != ir.OpStmt || n.Def != nil {
		return ""
	}
	// A name without a dot, as in "use"(%x), is a placeholder: there is no dialect whose rules go unchecked.
	if dialect, _, dotted := strings.Cut(n.Name, "."); dotted && !c.language.HasDialect(dialect) {
		if c.language.Imports(dialect) && c.language.Def(n.Name) == nil {
			return n.Name // Each may be a slip, so each has a note of its own.
		}
		return dialect
	}
	return ""
}

func (c *checker) addForeign(n *node) {
	dialect := c.foreignDialect(n)
	if dialect == "" {
		return
	}
	ops := c.foreign[dialect]
	if ops == nil {
		ops = &foreignOps{all: map[*node]struct{}{}}
		c.foreign[dialect] = ops
	}
	if ops.all[n] = struct{}{}; ops.first != nil {
		ops.added = append(ops.added, n)
	}
}

func (c *checker) removeForeign(n *node) {
	dialect := c.foreignDialect(n)
	if dialect == "" {
		return
	}
	ops := c.foreign[dialect]
	if delete(ops.all, n); len(ops.all) == 0 {
		delete(c.foreign, dialect)
	} else if ops.first == n {
		ops.first, ops.added = nil, nil
	}
}

func (c *checker) forgetForeignOrder() {
	for _, ops := range c.foreign {
		ops.first, ops.added = nil, nil
	}
}

func (ops *foreignOps) earliest() *node {
	if ops.first == nil {
		for n := range ops.all {
			ops.added = append(ops.added, n)
		}
	}
	for _, n := range ops.added {
		if !n.removed && (ops.first == nil || n.Locate(n.NameSpan).Start < ops.first.Locate(ops.first.NameSpan).Start) {
			ops.first = n
		}
	}
	ops.added = nil
	return ops.first
}

func (c *checker) uncheckedNote(dialect string, first *node) *diag.Diagnostic {
	if c.language.Imports(ir.DialectOf(dialect)) {
		return c.importedNote(first)
	}
	d := diag.New(diag.UncheckedOp, first.NameSpan, "irls does not know the dialect '%s', so it checks only what is inside and around its ops", dialect)
	if known := spell.Nearest(dialect, c.language.DialectNames()); known != "" && !first.Generic {
		if meant := known + first.Name[len(dialect):]; c.language.Def(meant) != nil {
			d.Message += "; did you mean " + meant + "?"
			d.Offer("Change to "+meant, source.Edit{Span: d.Span, Text: meant})
		}
	}
	return d
}
