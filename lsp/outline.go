package lsp

import (
	"context"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"irls/internal/navigate"
)

func init() {
	addFeature(map[string]method{"textDocument/documentSymbol": typed((*server).documentSymbol)},
		func(_ *protocol.ClientCapabilities, server *protocol.ServerCapabilities) {
			server.DocumentSymbolProvider = protocol.Boolean(true)
		})
}

// symbolKinds keeps to the kinds of the protocol's first version, which every client knows.
var symbolKinds = [...]protocol.SymbolKind{
	navigate.Module:    protocol.SymbolKindModule,
	navigate.Function:  protocol.SymbolKindFunction,
	navigate.Global:    protocol.SymbolKindVariable,
	navigate.Label:     protocol.SymbolKindNamespace,
	navigate.TypeAlias: protocol.SymbolKindClass,
	navigate.AttrAlias: protocol.SymbolKindConstant,
}

func (s *server) documentSymbol(params *protocol.DocumentSymbolParams) (any, error) {
	return s.read(params.TextDocument.URI, func(ctx context.Context, at snapshot) (any, error) {
		items, err := at.core.Outline(ctx)
		if err != nil {
			return nil, s.failure(at, err)
		}
		if text := s.abilities.all.TextDocument; text != nil && text.DocumentSymbol != nil && offered(text.DocumentSymbol.HierarchicalDocumentSymbolSupport) {
			return at.pace().symbolTree(items), nil
		}
		return at.pace().appendSymbols(nil, at.uri, nil, items), nil
	})
}

func (p *pacer) symbolTree(items []navigate.Item) (tree []protocol.DocumentSymbol) {
	for _, item := range items {
		tree = append(tree, protocol.DocumentSymbol{
			Name: item.Name, Detail: &item.Detail, Kind: symbolKinds[item.Role],
			Range: p.rangeOf(item.Extent), SelectionRange: p.rangeOf(item.Span), Children: p.symbolTree(item.Children),
		})
	}
	return tree
}

// appendSymbols flattens an outline. Container is nil at its top.
func (p *pacer) appendSymbols(list []protocol.SymbolInformation, file uri.URI, container *string, items []navigate.Item) []protocol.SymbolInformation {
	for _, item := range items {
		list = append(list, protocol.SymbolInformation{
			BaseSymbolInformation: protocol.BaseSymbolInformation{Name: item.Name, Kind: symbolKinds[item.Role], ContainerName: container},
			Location:              protocol.Location{URI: file, Range: p.rangeOf(item.Extent)},
		})
		list = p.appendSymbols(list, file, new(item.Name), item.Children)
	}
	return list
}
