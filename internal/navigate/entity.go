// Package navigate ties the names in a checked file to what they stand for. Invariants:
//   - A name is a token, so it is found in any op: known, unknown or broken.
//   - Nothing is indexed ahead of a question, so an edit pays nothing for this package.
//   - What it returns is valid until the file's next edit, unless it holds no op.
//   - A rename changes no op's meaning, or is refused.
package navigate

import (
	"irls/internal/ir"
	"irls/internal/source"
)

// Kind says what sort of thing a name stands for.
type Kind uint8

// The kinds of name.
const (
	Value  Kind = iota // %a
	Block              // ^bb1
	Symbol             // @f, or the string of a sym_name
	Alias              // #map, !type or #loc
)

// Entity is what a name stands for. All results of %r:2 are one entity.
type Entity struct {
	Kind Kind
	Name string      // with its sigil, and without the quotes of a symbol
	Span source.Span // of the name in its definition
	// Op is the statement that defines it: an op, an alias or a label, which may be implicit.
	Op *ir.Op
}

// Name is a place where the text names an entity.
type Name struct {
	Entity Entity
	Span   source.Span // without the #1 of %r#1
	// Value is the one value that is meant, if the entity is of that kind and has it.
	Value *ir.Value

	mention  mention
	resolver *resolver
}

// At returns the name that holds an offset or ends there; nil if there is none, or if it is undefined.
func At(program ir.Program, offset int32) *Name {
	r := newResolver(program)
	m, ok := r.mentionAt(offset)
	if !ok {
		m, ok = r.mentionAt(offset - 1)
	}
	if !ok {
		return nil
	}
	found := r.resolve(m)
	if found.Op == nil {
		return nil
	}
	return &Name{Entity: found.Entity, Span: m.span, Value: found.result(m.number), mention: m, resolver: r}
}

// Extent returns the span of the whole statement that defines the entity.
func (e Entity) Extent() source.Span {
	if e.Op.Implicit {
		return extent(e.Op.Owner())
	}
	return extent(e.Op)
}

func extent(op *ir.Op) source.Span { return op.Locate(source.Span{End: op.Len}) }

// resolver answers one question about one part of a file.
type resolver struct {
	program ir.Program
	text    *source.Text

	// A question may meet a name, or an op with thousands of regions, at each of thousands of mentions.
	found       memo[scopedName, *ir.Op]
	regions     memo[*ir.Op, []*ir.Region]
	definitions memo[*ir.Op, []meaning]
	operands    memo[operandName, meaning]
}

type scopedName struct {
	region *ir.Region
	name   string
}

func newResolver(program ir.Program) *resolver {
	return &resolver{program: program, text: program.Text()}
}

// memo keeps what each search has given. Its zero value is ready.
type memo[K comparable, V any] map[K]V

func (m *memo[K, V]) once(key K, search func() V) V {
	found, known := (*m)[key]
	if !known {
		if found = search(); *m == nil {
			*m = memo[K, V]{}
		}
		(*m)[key] = found
	}
	return found
}

// meaning is what a mention resolves to. Its Op is nil if the name is undefined.
type meaning struct {
	Entity
	binding *ir.Binding // of a value
	// guessed says that only the rules of an unknown or broken op could confirm it.
	guessed bool
}

func (r *resolver) resolve(m mention) meaning {
	switch m.kind {
	case Value:
		return r.resolveValue(m)
	case Symbol:
		return r.resolveSymbol(m)
	case Block:
		return r.resolveIn(m.op.Parent, ir.LabelStmt, m)
	}
	return r.resolveIn(r.program.Root().Regions[0], ir.AliasStmt, m)
}

// resolveIn finds a label or an alias. A second definition stands for itself.
func (r *resolver) resolveIn(region *ir.Region, kind ir.StmtKind, m mention) meaning {
	definer := m.op
	if definer.Kind != kind || definer.Locate(definer.NameSpan) != m.span {
		definer = r.found.once(scopedName{region, m.name}, func() *ir.Op {
			for _, op := range region.Ops {
				if op.Kind == kind && op.Name == m.name {
					return op
				}
			}
			return nil
		})
	}
	if definer == nil {
		return meaning{}
	}
	return meaning{Entity: Entity{m.kind, m.name, definer.Locate(definer.NameSpan), definer}}
}
