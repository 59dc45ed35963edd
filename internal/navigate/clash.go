package navigate

import (
	"context"
	"slices"
	"strings"

	"irls/internal/cursor"
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
)

// renaming is an entity with all its mentions.
type renaming struct {
	*resolver
	meaning
	mentions []mention
	reserved source.Span // of a value: by any of its mentions
}

// renaming looks at each token of the entity's name in the part, and so does not rely on
// the checker to have seen every use.
func (n *Name) renaming(ctx context.Context) (*renaming, error) {
	r := &renaming{resolver: n.resolver, meaning: n.resolver.resolve(n.mention)}
	part := extent(r.program.Root())
	all, err := r.search(ctx, r.Name, part)
	if err != nil {
		return nil, err
	}
	var others []mention
	for _, m := range all {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if found := r.resolve(m); found.Entity == r.Entity {
			r.mentions, r.guessed = append(r.mentions, m), r.guessed || found.guessed
		} else {
			others = append(others, m)
		}
	}
	if !slices.ContainsFunc(r.mentions, func(m mention) bool { return m.span == r.Span }) {
		return nil, r.refuse("line %d does not spell out its definition", r.line(r.Span))
	}
	if r.Kind == Value {
		if r.reserved = reserved(r.mentions[0], r.meaning); r.guessed {
			return nil, r.refuse("on line %d it may be an argument of the op's region, or a use ahead of its definition", r.line(r.Span))
		}
	}
	if rival, found := r.firstRival(ctx, others); found {
		return nil, r.refuse("irls cannot tell whether the one on line %d is the same", r.line(rival))
	}
	if hidden, found := r.firstHidden(ctx, part); found {
		return nil, r.refuse("the broken op on line %d may hide a use", r.line(hidden))
	}
	return r, ctx.Err()
}

func (r *renaming) checkFree(ctx context.Context, name string) error {
	others, err := r.search(ctx, name, extent(r.program.Root()))
	if err != nil {
		return err
	}
	if rival, found := r.firstRival(ctx, others); found {
		return r.refuse("it would clash with the %s on line %d", name, r.line(rival))
	}
	return ctx.Err()
}

func (r *renaming) firstRival(ctx context.Context, others []mention) (source.Span, bool) {
	for _, m := range others {
		if ctx.Err() == nil && r.isRival(m) {
			return m.span, true
		}
	}
	return source.Span{}, false
}

// isRival reports whether a mention of something else could be confused with the entity if they had one name.
func (r *renaming) isRival(m mention) bool {
	other := r.resolve(m)
	switch {
	case r.Kind == Alias:
		return true
	case r.Kind == Symbol:
		return other.Op == nil || other.guessed || r.guessed || other.Op.Parent == r.Op.Parent
	case other.Op == nil:
		return r.mayReach(m.op)
	case r.Kind == Block:
		return other.Op.Parent == r.Op.Parent
	case other.guessed && regionSpan(r.Op.Parent).Contains(m.span.Start):
		return true
	}
	theirs := reserved(m, other)
	return theirs.Start < r.reserved.End && r.reserved.Start < theirs.End
}

// mayReach reports whether an undefined name in op could mean the entity, if only once a brace is mended.
func (r *renaming) mayReach(op *ir.Op) bool {
	switch {
	case r.Kind == Symbol || r.Kind == Alias || regionSpan(r.Op.Parent).Contains(op.Offset()):
		return true
	case !op.Broken && op.Symbol() != "" && op.Owner().Has(ir.SymbolTable):
		return false // the argument of a function with no body
	}
	scope := op
	for !scope.Has(ir.Isolated) {
		scope = scope.Owner()
	}
	return extent(scope).Contains(r.Span.Start)
}

// firstHidden finds the entity's name in text that a mistake keeps from being read as names:
// a region that nests too deeply, or what a stray quote has made a string.
func (r *renaming) firstHidden(ctx context.Context, part source.Span) (hidden source.Span, found bool) {
	cleared := map[*ir.Op]bool{}
	r.visitWord(ctx, r.Name, part, func(offset int32) int32 {
		p, _ := r.passageAt(offset)
		if op := p.op; op.Broken && !cleared[op] {
			if cleared[op] = true; r.mayReach(op) && r.hides(op) {
				hidden, found = source.Span{Start: offset}, true
				return part.End
			}
		}
		return offset + 1
	})
	return hidden, found
}

func (r *renaming) hides(op *ir.Op) bool {
	for p := range r.passages(op) {
		for l := cursor.NewLexer(r.text, p.span); l.Kind != cursor.EOF; l.Next() {
			if l.Kind == cursor.String && strings.Contains(l.Text, r.Name) {
				return true
			}
		}
	}
	return slices.ContainsFunc(op.Findings, func(d *diag.Diagnostic) bool { return d.Code == diag.LimitExceeded })
}

// line counts from 1.
func (r *resolver) line(span source.Span) int32 {
	line, _ := r.text.Position(span.Start)
	return line + 1
}
