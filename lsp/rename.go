package lsp

import (
	"context"
	"errors"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"irls/internal/navigate"
	"irls/internal/source"
)

func init() {
	addFeature(map[string]method{
		"textDocument/prepareRename": typed((*server).prepareRename),
		"textDocument/rename":        typed((*server).rename),
	}, func(client *protocol.ClientCapabilities, server *protocol.ServerCapabilities) {
		server.RenameProvider = protocol.Boolean(true)
		if text := client.TextDocument; text != nil && text.Rename != nil && offered(text.Rename.PrepareSupport) {
			server.RenameProvider = &protocol.RenameOptions{PrepareProvider: new(true)}
		}
	})
}

func (s *server) prepareRename(params *protocol.PrepareRenameParams) (any, error) {
	return s.readName(params.TextDocumentPositionParams, func(ctx context.Context, at snapshot, name *navigate.Name) (any, error) {
		if err := name.CheckRename(ctx); err != nil {
			return nil, renameFailure(err)
		}
		return protocol.PrepareRenamePlaceholder{Range: at.rangeOf(name.Span), Placeholder: at.text.Slice(name.Span)}, nil
	})
}

func (s *server) rename(params *protocol.RenameParams) (any, error) {
	return s.readName(params.TextDocumentPositionParams, func(ctx context.Context, at snapshot, name *navigate.Name) (any, error) {
		edits, err := name.Rename(ctx, params.NewName)
		if err != nil {
			return nil, renameFailure(err)
		}
		return s.renameEdit(at, edits), nil
	})
}

func renameFailure(err error) error {
	if errors.Is(err, navigate.ErrRefused) {
		return jsonrpc2.NewError(requestFailed, err.Error())
	}
	return err
}

// renameEdit names the version if it can, so that the client does not apply it to a later one.
func (s *server) renameEdit(at snapshot, edits []source.Edit) *protocol.WorkspaceEdit {
	changes, places := make([]protocol.TextEdit, len(edits)), at.paceFrom(edits[0].Span.Start)
	for i, edit := range edits {
		changes[i] = protocol.TextEdit{Range: places.cover(edit.Span), NewText: edit.Text}
	}
	if w := s.abilities.all.Workspace; w == nil || w.WorkspaceEdit == nil || !offered(w.WorkspaceEdit.DocumentChanges) {
		return &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{at.uri: changes}}
	}
	versioned := &protocol.TextDocumentEdit{Edits: make([]protocol.TextDocumentEditElement, len(changes))}
	versioned.TextDocument.URI, versioned.TextDocument.Version = at.uri, &at.version
	for i := range changes {
		versioned.Edits[i] = &changes[i]
	}
	return &protocol.WorkspaceEdit{DocumentChanges: []protocol.DocumentChange{versioned}}
}
