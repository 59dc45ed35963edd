package lsp

import (
	"context"

	"go.lsp.dev/protocol"
)

func init() {
	addFeature(map[string]method{"textDocument/completion": typed((*server).completion)},
		func(_ *protocol.ClientCapabilities, server *protocol.ServerCapabilities) {
			server.CompletionProvider = &protocol.CompletionOptions{TriggerCharacters: []string{"."}} // which ends a word for most editors
		})
}

func (s *server) completion(params *protocol.CompletionParams) (any, error) {
	return s.read(params.TextDocument.URI, func(_ context.Context, at snapshot) (any, error) {
		completions, err := at.core.Complete(at.offset(params.Position))
		if err != nil {
			return nil, s.failure(at, err)
		}
		items := make([]protocol.CompletionItem, len(completions))
		for i, c := range completions {
			text, format := c.Text, protocol.InsertTextFormatPlainText
			if s.abilities.snippets {
				text, format = c.Snippet, protocol.InsertTextFormatSnippet
			}
			items[i] = protocol.CompletionItem{
				Label: c.Label, Kind: protocol.CompletionItemKindProperty, Detail: protocol.NewOptional(c.Detail), Documentation: protocol.String(c.Doc),
				TextEdit: &protocol.TextEdit{Range: at.rangeOf(c.Span), NewText: text}, InsertTextFormat: format,
			}
		}
		return items, nil
	})
}
