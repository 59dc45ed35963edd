package lsp

import (
	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"irls/internal/source"
	"irls/internal/workspace"
)

// openParams replaces the library's type, whose own decoder takes three times as long over a large text.
type openParams struct {
	TextDocument struct {
		URI     string   `json:"uri"`
		Version int32    `json:"version"`
		Text    longText `json:"text"`
	} `json:"textDocument"`
}

func (s *server) didOpen(params *openParams) (any, error) {
	item := &params.TextDocument
	key, err := uri.Parse(item.URI)
	if err != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error())
	}
	if old := s.documents[key]; old != nil {
		s.close(old)
	}
	d := &document{key: key, uri: uri.URI(item.URI), language: s.watchLanguage(key)}
	if len(item.Text) > source.MaxSize {
		return nil, s.refuse(d, item.Version)
	}
	s.documents[key] = d
	s.advance(snapshot{document: d, mapper: mapper{source.NewText(string(item.Text)), s.abilities.utf8}, version: item.Version}, nil)
	return nil, nil
}

// changeParams replaces the library's type, which takes a change with a bad range for the whole text.
type changeParams struct {
	TextDocument   protocol.VersionedTextDocumentIdentifier `json:"textDocument"`
	ContentChanges []struct {
		Range *protocol.Range `json:"range"`
		Text  *string         `json:"text"`
	} `json:"contentChanges"`
}

func (s *server) didChange(params *changeParams) (any, error) {
	next, err := s.snapshotOf(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	var edits []source.Edit
	for i, change := range params.ContentChanges {
		if change.Text == nil {
			return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "change %d has no text", i)
		}
		var edit source.Edit
		if change.Range != nil {
			s.attend(next.key, change.Range.Start)
			edit = source.Edit{Span: next.span(*change.Range), Text: *change.Text}
		} else {
			edit = next.text.EditTo(*change.Text)
		}
		if int(next.text.Len()-edit.Span.End+edit.Span.Start)+len(edit.Text) > source.MaxSize {
			s.close(next.document)
			return nil, s.refuse(next.document, params.TextDocument.Version)
		}
		next.text, edits = next.text.Apply(edit), append(edits, edit)
	}
	next.version = params.TextDocument.Version
	next.revision++
	s.advance(next, edits)
	return nil, nil
}

// advance makes a snapshot the latest, and sees to it that its diagnostics will be published.
func (s *server) advance(next snapshot, edits []source.Edit) {
	d := next.document
	d.inbox.Lock()
	defer d.inbox.Unlock()
	if d.latest.tenure != nil {
		d.latest.end()
	}
	next.tenure = newTenure(s.root)
	d.latest, d.pending = next, append(d.pending, edits...)
	s.republish(d)
}

func (s *server) refuse(d *document, version int32) error {
	at := snapshot{document: d, mapper: mapper{text: source.NewText("")}, version: version}
	return s.client.PublishDiagnostics(s.root, at.publication(workspace.TooLarge()))
}

func (s *server) didClose(params *protocol.DidCloseTextDocumentParams) (any, error) {
	at, err := s.snapshotOf(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	s.close(at.document)
	return nil, s.client.PublishDiagnostics(s.root, at.publication())
}

func (s *server) close(d *document) {
	delete(s.documents, d.key)
	d.latest.end()
	d.outbox.Lock()
	defer d.outbox.Unlock()
	d.closed = true
}
