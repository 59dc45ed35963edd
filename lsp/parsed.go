package lsp

import (
	"context"

	"go.lsp.dev/uri"

	"irls/syntax"
)

// readParsed returns work that runs a query on the statements of a document, however long it
// takes: they are immutable, so it holds no lock. The answer for a refused text is null.
func (s *server) readParsed(target uri.URI, query func(context.Context, snapshot, *syntax.File) (any, error)) (any, error) {
	return s.onLatest(target, func(ctx context.Context, at snapshot) (any, error) {
		var file *syntax.File
		err := at.inspect(ctx, func() error {
			file = at.core.Parsed()
			return nil
		})
		if err != nil || file == nil {
			return nil, err
		}
		return query(ctx, at, file)
	})
}
