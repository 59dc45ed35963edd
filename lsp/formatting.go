package lsp

import (
	"context"

	"go.lsp.dev/protocol"

	"irls/internal/source"
	"irls/syntax"
)

// There is one style, that of irls fmt, so the client's tab size and the like are not consulted.
func init() {
	addFeature(map[string]method{
		"textDocument/formatting":      typed((*server).formatting),
		"textDocument/rangeFormatting": typed((*server).rangeFormatting),
	}, func(_ *protocol.ClientCapabilities, server *protocol.ServerCapabilities) {
		server.DocumentFormattingProvider, server.DocumentRangeFormattingProvider = protocol.Boolean(true), protocol.Boolean(true)
	})
}

func (s *server) formatting(params *protocol.DocumentFormattingParams) (any, error) {
	return s.readParsed(params.TextDocument.URI, func(ctx context.Context, at snapshot, file *syntax.File) (any, error) {
		return formatLines(ctx, at, file, source.Span{End: at.text.Len()})
	})
}

func (s *server) rangeFormatting(params *protocol.DocumentRangeFormattingParams) (any, error) {
	return s.readParsed(params.TextDocument.URI, func(ctx context.Context, at snapshot, file *syntax.File) (any, error) {
		return formatLines(ctx, at, file, at.touched(params.Range))
	})
}

// touched returns the span of a range, without the line at whose very start it ends.
func (m mapper) touched(r protocol.Range) source.Span {
	span := m.span(r)
	if !span.Empty() && m.text.Slice(source.Span{Start: span.End - 1, End: span.End}) == "\n" {
		span.End--
	}
	return span
}

func formatLines(ctx context.Context, at snapshot, file *syntax.File, span source.Span) ([]protocol.TextEdit, error) {
	edits, err := file.Format(ctx, span)
	return at.textEdits(edits), err
}
