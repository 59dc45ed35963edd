package lsp

import (
	"context"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"irls/internal/navigate"
)

func init() {
	addFeature(map[string]method{
		"textDocument/prepareCallHierarchy": typed((*server).prepareCallHierarchy),
		"callHierarchy/incomingCalls":       typed((*server).incomingCalls),
		"callHierarchy/outgoingCalls":       typed((*server).outgoingCalls),
	}, func(_ *protocol.ClientCapabilities, server *protocol.ServerCapabilities) {
		server.CallHierarchyProvider = protocol.Boolean(true)
	})
}

func (s *server) prepareCallHierarchy(params *protocol.CallHierarchyPrepareParams) (any, error) {
	return s.readName(params.TextDocumentPositionParams, func(_ context.Context, at snapshot, name *navigate.Name) (any, error) {
		if function, ok := name.Function(); ok {
			return []protocol.CallHierarchyItem{at.pace().callItem(at.uri, function)}, nil
		}
		return nil, nil
	})
}

func (p *pacer) callItem(file uri.URI, function navigate.Item) protocol.CallHierarchyItem {
	return protocol.CallHierarchyItem{
		Name: function.Name, Kind: protocol.SymbolKindFunction, Detail: &function.Detail,
		URI: file, Range: p.rangeOf(function.Extent), SelectionRange: p.rangeOf(function.Span),
	}
}

func (s *server) incomingCalls(params *protocol.CallHierarchyIncomingCallsParams) (any, error) {
	return s.readCalls(params.Item, (*navigate.Name).Callers, func(other protocol.CallHierarchyItem, sites []protocol.Range) any {
		return protocol.CallHierarchyIncomingCall{From: other, FromRanges: sites}
	})
}

func (s *server) outgoingCalls(params *protocol.CallHierarchyOutgoingCallsParams) (any, error) {
	return s.readCalls(params.Item, (*navigate.Name).Callees, func(other protocol.CallHierarchyItem, sites []protocol.Range) any {
		return protocol.CallHierarchyOutgoingCall{To: other, FromRanges: sites}
	})
}

func (s *server) readCalls(
	item protocol.CallHierarchyItem,
	find func(*navigate.Name, context.Context) ([]navigate.Calls, error),
	describe func(other protocol.CallHierarchyItem, sites []protocol.Range) any,
) (any, error) {
	return s.read(item.URI, func(ctx context.Context, at snapshot) (any, error) {
		// A client keeps the item while the user edits, so its position may be out of date.
		function, err := at.core.FunctionNear(ctx, item.Name, at.offset(item.SelectionRange.Start))
		if function == nil {
			return nil, s.failure(at, err)
		}
		found, err := find(function, ctx)
		results := make([]any, len(found))
		places, sites := at.pace(), at.pace() // The two lists run through different parts of the text.
		for i, calls := range found {
			results[i] = describe(places.callItem(at.uri, calls.Other), sites.rangesOf(calls.Sites))
		}
		return results, err
	})
}
