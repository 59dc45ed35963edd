package lsp

import (
	"context"
	"fmt"

	"go.lsp.dev/protocol"

	"irls/internal/complete"
)

func init() {
	addFeature(map[string]method{"textDocument/completion": typed((*server).completion)},
		func(client *protocol.ClientCapabilities, server *protocol.ServerCapabilities) {
			triggers := []string{".", "%", "^", "@", "#", "!", `"`} // which are no part of a word for most editors
			if text := client.TextDocument; text != nil && text.Completion != nil && offered(text.Completion.ContextSupport) {
				triggers = append(triggers, " ") // Only such a client says that a space was the cause.
			}
			server.CompletionProvider = &protocol.CompletionOptions{TriggerCharacters: triggers}
		})
}

var completionKinds = [...]protocol.CompletionItemKind{
	complete.Op: protocol.CompletionItemKindFunction, complete.Value: protocol.CompletionItemKindVariable,
	complete.Block: protocol.CompletionItemKindReference, complete.Symbol: protocol.CompletionItemKindFunction,
	complete.Alias: protocol.CompletionItemKindConstant, complete.Type: protocol.CompletionItemKindClass,
	complete.Keyword: protocol.CompletionItemKindKeyword, complete.AttrName: protocol.CompletionItemKindProperty,
	complete.AttrValue: protocol.CompletionItemKindValue,
}

func (s *server) completion(params *protocol.CompletionParams) (any, error) {
	trigger := params.Context.TriggerCharacter
	afterSpace := trigger != nil && *trigger == " "
	return s.read(params.TextDocument.URI, func(_ context.Context, at snapshot) (any, error) {
		list, err := at.core.Complete(at.offset(params.Position))
		if err != nil {
			return nil, s.failure(at, err)
		}
		// A space opens the menu only for an inferred type, and the next key asks for the rest.
		result := &protocol.CompletionList{IsIncomplete: list.Incomplete || afterSpace, Items: []protocol.CompletionItem{}}
		places := at.pace()
		word := places.rangeOf(list.Span)
		for rank, item := range list.Items {
			if item.Inferred || !afterSpace {
				replaced := protocol.Range{Start: word.Start, End: places.position(list.Span.End + item.Beyond)}
				result.Items = append(result.Items, s.completionItem(item, rank, replaced))
			}
		}
		return result, nil
	})
}

func (s *server) completionItem(item complete.Item, rank int, replaced protocol.Range) protocol.CompletionItem {
	edit := &protocol.TextEdit{Range: replaced, NewText: item.Text}
	converted := protocol.CompletionItem{
		Label: item.Label, Kind: completionKinds[item.Kind], SortText: protocol.NewOptional(fmt.Sprintf("%03d", rank)),
		TextEdit: edit, InsertTextFormat: protocol.InsertTextFormatPlainText,
	}
	if s.abilities.snippets && item.Snippet != "" {
		edit.NewText, converted.InsertTextFormat = item.Snippet, protocol.InsertTextFormatSnippet
	}
	if item.Detail != "" {
		converted.Detail = protocol.NewOptional(item.Detail)
	}
	if item.Doc != "" {
		converted.Documentation = protocol.String(item.Doc)
	}
	if item.Inferred && rank == 0 {
		converted.Preselect = protocol.NewOptional(true)
	}
	return converted
}
