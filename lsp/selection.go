package lsp

import (
	"context"
	"slices"

	"go.lsp.dev/protocol"

	"irls/internal/extent"
	"irls/syntax"
)

func init() {
	addFeature(map[string]method{"textDocument/selectionRange": typed((*server).selectionRanges)},
		func(_ *protocol.ClientCapabilities, server *protocol.ServerCapabilities) {
			server.SelectionRangeProvider = protocol.Boolean(true)
		})
}

func (s *server) selectionRanges(params *protocol.SelectionRangeParams) (any, error) {
	return s.readParsed(params.TextDocument.URI, func(ctx context.Context, at snapshot, file *syntax.File) (any, error) {
		chains, places := make([]*protocol.SelectionRange, len(params.Positions)), at.pace()
		for i, position := range params.Positions {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			for _, span := range slices.Backward(extent.Selections(file, at.offset(position))) {
				chains[i] = &protocol.SelectionRange{Range: places.rangeOf(span), Parent: chains[i]}
			}
		}
		return chains, nil
	})
}
