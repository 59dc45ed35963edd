package lsp

import (
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"irls/internal/source"
)

func (m mapper) textEdits(edits []source.Edit) []protocol.TextEdit {
	converted, places := make([]protocol.TextEdit, len(edits)), m.pace()
	for i, edit := range edits {
		converted[i] = protocol.TextEdit{Range: places.rangeOf(edit.Span), NewText: edit.Text}
	}
	return converted
}

// workspaceEdit names the version if it can, so that the client does not apply it to a later one.
func (s *server) workspaceEdit(at snapshot, edits []source.Edit) *protocol.WorkspaceEdit {
	changes := at.textEdits(edits)
	if !s.abilities.versionedEdits {
		return &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{at.uri: changes}}
	}
	versioned := &protocol.TextDocumentEdit{Edits: make([]protocol.TextDocumentEditElement, len(changes))}
	versioned.TextDocument.URI, versioned.TextDocument.Version = at.uri, &at.version
	for i := range changes {
		versioned.Edits[i] = &changes[i]
	}
	return &protocol.WorkspaceEdit{DocumentChanges: []protocol.DocumentChange{versioned}}
}
