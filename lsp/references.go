package lsp

import (
	"context"

	"go.lsp.dev/protocol"

	"irls/internal/navigate"
)

func init() {
	addFeature(map[string]method{
		"textDocument/definition":        typed((*server).definition),
		"textDocument/references":        typed((*server).references),
		"textDocument/documentHighlight": typed((*server).documentHighlight),
	}, func(_ *protocol.ClientCapabilities, server *protocol.ServerCapabilities) {
		server.DefinitionProvider = protocol.Boolean(true)
		server.ReferencesProvider = protocol.Boolean(true)
		server.DocumentHighlightProvider = protocol.Boolean(true)
	})
}

// readName is [server.read] for a query about the name at a position. Where there is none, the result is null.
func (s *server) readName(params protocol.TextDocumentPositionParams, query func(context.Context, snapshot, *navigate.Name) (any, error)) (any, error) {
	s.attend(params.TextDocument.URI, params.Position)
	return s.read(params.TextDocument.URI, func(ctx context.Context, at snapshot) (any, error) {
		name, err := at.core.NameAt(at.offset(params.Position))
		if name == nil {
			return nil, s.failure(at, err)
		}
		return query(ctx, at, name)
	})
}

func (s *server) definition(params *protocol.DefinitionParams) (any, error) {
	s.attend(params.TextDocument.URI, params.Position)
	return s.read(params.TextDocument.URI, func(_ context.Context, at snapshot) (any, error) {
		offset := at.offset(params.Position)
		if location := importedDefinition(at.core, offset); location != nil {
			return location, nil
		}
		name, err := at.core.NameAt(offset)
		if name == nil {
			return nil, s.failure(at, err)
		}
		target := at.rangeOf(name.Entity.Span)
		if text := s.abilities.all.TextDocument; text == nil || text.Definition == nil || !offered(text.Definition.LinkSupport) {
			return protocol.Location{URI: at.uri, Range: target}, nil
		}
		return []protocol.LocationLink{{
			OriginSelectionRange: new(at.rangeOf(name.Span)),
			TargetURI:            at.uri, TargetRange: at.rangeOf(name.Entity.Extent()), TargetSelectionRange: target,
		}}, nil
	})
}

func (s *server) references(params *protocol.ReferenceParams) (any, error) {
	return s.readName(params.TextDocumentPositionParams, func(ctx context.Context, at snapshot, name *navigate.Name) (any, error) {
		spans, err := name.References(ctx)
		locations := make([]protocol.Location, 0, len(spans))
		for i, place := range at.pace().rangesOf(spans) {
			if spans[i] != name.Entity.Span || params.Context.IncludeDeclaration {
				locations = append(locations, protocol.Location{URI: at.uri, Range: place})
			}
		}
		return locations, err
	})
}

func (s *server) documentHighlight(params *protocol.DocumentHighlightParams) (any, error) {
	return s.readName(params.TextDocumentPositionParams, func(ctx context.Context, at snapshot, name *navigate.Name) (any, error) {
		spans, err := name.References(ctx)
		highlights := make([]protocol.DocumentHighlight, len(spans))
		for i, place := range at.pace().rangesOf(spans) {
			highlights[i] = protocol.DocumentHighlight{Range: place, Kind: protocol.DocumentHighlightKindRead}
			if spans[i] == name.Entity.Span {
				highlights[i].Kind = protocol.DocumentHighlightKindWrite
			}
		}
		return highlights, err
	})
}
