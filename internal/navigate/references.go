package navigate

import (
	"context"
	"slices"

	"irls/internal/source"
)

// References returns all places that name the entity, its definition included, in the order of the text.
// From a use such as %r#1, it leaves out the uses of the other results.
func (n *Name) References(ctx context.Context) ([]source.Span, error) {
	mentions, err := n.references(ctx)
	var spans []source.Span
	for _, m := range mentions {
		if m.number == n.mention.number || m.span == n.Entity.Span || n.Span == n.Entity.Span {
			spans = append(spans, m.span)
		}
	}
	return spans, err
}

func (n *Name) references(ctx context.Context) (mentions []mention, err error) {
	switch r, entity := n.resolver, n.Entity; entity.Kind {
	case Value:
		mentions, err = r.mentionsOf(ctx, entity.Name, r.valuePassages(r.resolve(n.mention)))
	case Block:
		mentions, err = r.search(ctx, entity.Name, regionSpan(entity.Op.Parent))
	default:
		mentions, err = r.search(ctx, entity.Name, extent(r.program.Root()))
	}
	if err != nil {
		return nil, err
	}
	mentions = slices.DeleteFunc(mentions, func(m mention) bool { return ctx.Err() != nil || n.resolver.resolve(m).Entity != n.Entity })
	return mentions, ctx.Err()
}
