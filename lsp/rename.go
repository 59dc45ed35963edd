package lsp

import (
	"context"
	"errors"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"irls/internal/navigate"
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
		return s.workspaceEdit(at, edits), nil
	})
}

func renameFailure(err error) error {
	if errors.Is(err, navigate.ErrRefused) {
		return jsonrpc2.NewError(requestFailed, err.Error())
	}
	return err
}
