package opdef

import (
	"iter"
	"maps"
	"slices"

	"irls/internal/cursor"
	"irls/internal/ir"
)

// Dialect is a complete set of ops, attributes and types: any other with its prefix is an error.
type Dialect struct {
	Name  string
	Ops   []*Def
	Enums []*Enum
	// Attrs and Types read the text after a full name such as "gpu.mma_matrix".
	Attrs map[string]func(*cursor.Cursor) ir.Attr
	Types map[string]func(*cursor.Cursor) *ir.Type
	// Sources describes the types and attributes of an imported dialect, by their names with "!" or "#".
	Sources map[string]*Source
	// VerifyAttr checks an attribute whose name has this dialect's prefix, on any known op.
	VerifyAttr func(*Checker, *ir.Stmt, ir.NamedAttr)
	// VerifySpaces checks any known op that takes or gives a memref whose memory space is a string.
	VerifySpaces func(*Checker, *ir.Stmt)
}

// Language is a set of dialects. It is immutable, and implements [cursor.Language].
type Language struct {
	dialects   map[string]*Dialect
	imported   map[string]*Dialect
	ops        map[string]*Def
	spaceRules []func(*Checker, *ir.Stmt)
}

// NewLanguage returns the language made of some dialects.
func NewLanguage(dialects ...*Dialect) *Language {
	l := &Language{dialects: map[string]*Dialect{}, ops: map[string]*Def{}}
	for _, dialect := range dialects {
		l.dialects[dialect.Name] = dialect
		if dialect.VerifySpaces != nil {
			l.spaceRules = append(l.spaceRules, dialect.VerifySpaces)
		}
		for _, def := range dialect.Ops {
			if l.ops[def.Name] != nil {
				panic(def.Name + " is declared twice")
			}
			l.ops[def.Name] = def
		}
	}
	return l
}

// HasDialect reports whether a dialect is known.
func (l *Language) HasDialect(name string) bool { return l.dialects[name] != nil }

// DialectNames yields the names of all dialects, in no order.
func (l *Language) DialectNames() iter.Seq[string] { return maps.Keys(l.dialects) }

// Def returns the declaration of an op, or nil.
func (l *Language) Def(name string) *Def { return l.ops[name] }

// Op returns the syntax of an op, or nil.
func (l *Language) Op(name string) cursor.OpSyntax {
	if def := l.ops[name]; def != nil {
		return def
	}
	return nil
}

// OpNames yields the names of all ops, in no order.
func (l *Language) OpNames() iter.Seq[string] { return maps.Keys(l.ops) }

// Enums returns the enums of all dialects, in the order of the dialects' names.
func (l *Language) Enums() (enums []*Enum) {
	for _, dialect := range l.all() {
		enums = append(enums, dialect.Enums...)
	}
	return enums
}

// TypeNames returns the names of the types of all dialects, in order.
func (l *Language) TypeNames() (names []string) {
	for _, dialect := range l.all() {
		names = slices.AppendSeq(names, maps.Keys(dialect.Types))
	}
	slices.Sort(names)
	return names
}

// Attr returns what reads an attribute of a known dialect, or nil.
func (l *Language) Attr(name string) func(*cursor.Cursor) ir.Attr {
	dialect := l.dialects[ir.DialectOf(name)]
	if dialect == nil {
		return l.importedOf(name).Attrs[name]
	}
	if i := slices.IndexFunc(dialect.Enums, func(e *Enum) bool { return e.Name == name }); i >= 0 {
		return dialect.Enums[i].parseBody
	}
	return dialect.Attrs[name]
}

// Type returns what reads a type of a known dialect, or nil.
func (l *Language) Type(name string) func(*cursor.Cursor) *ir.Type {
	if dialect := l.dialects[ir.DialectOf(name)]; dialect != nil {
		return dialect.Types[name]
	}
	return l.importedOf(name).Types[name]
}
