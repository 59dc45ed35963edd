package lsp

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"irls/internal/navigate"
	"irls/internal/workspace"
)

func init() {
	addFeature(map[string]method{
		"workspace/symbol":                    typed((*server).workspaceSymbol),
		"workspace/didChangeWorkspaceFolders": typed((*server).didChangeFolders),
	}, func(_ *protocol.ClientCapabilities, server *protocol.ServerCapabilities) {
		server.WorkspaceSymbolProvider = protocol.Boolean(true)
		server.Workspace = &protocol.WorkspaceOptions{
			WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: protocol.Boolean(true)},
		}
	})
}

const maxWorkspaceSymbols = 500

func (s *server) didChangeFolders(params *protocol.DidChangeWorkspaceFoldersParams) (any, error) {
	for _, folder := range params.Event.Removed {
		s.folders = slices.DeleteFunc(s.folders, func(known uri.URI) bool { return known == folder.URI })
	}
	for _, folder := range params.Event.Added {
		s.folders = append(s.folders, folder.URI)
	}
	return nil, nil
}

func (s *server) workspaceSymbol(params *protocol.WorkspaceSymbolParams) (any, error) {
	var folders []string
	for _, folder := range s.folders {
		if folder.IsFile() {
			folders = append(folders, folder.FsPath())
		}
	}
	open := map[uri.URI]snapshot{}
	for file, d := range s.documents {
		open[file] = d.latest
	}
	return work(func(ctx context.Context) (any, error) {
		ctx, progress := s.startProgress(ctx, params.WorkDoneToken, "Searching for symbols")
		defer progress.end()
		var symbols []protocol.SymbolInformation
		for _, at := range open {
			err := at.inspect(ctx, func() error {
				symbols = append(symbols, s.symbolsOf(ctx, at.uri, at.core)...)
				return nil
			})
			if err != nil {
				return nil, cmp.Or(ctx.Err(), error(protocol.ErrContentModified))
			}
		}
		saved, err := s.surveyed.Run(ctx, folders, func(path string, d *workspace.Document) []protocol.SymbolInformation {
			return s.symbolsOf(s.root, uri.File(path), d) // It is kept, so it must not be cut short.
		})
		for path, found := range saved {
			if _, isOpen := open[uri.File(path)]; !isOpen {
				symbols = append(symbols, found...)
			}
		}
		return bestMatches(symbols, params.Query), err
	}), nil
}

// symbolsOf leaves out blocks, and a file that meets a bug.
func (s *server) symbolsOf(ctx context.Context, file uri.URI, d *workspace.Document) []protocol.SymbolInformation {
	items, err := d.Outline(ctx)
	if err != nil {
		s.Log.Info("found no symbols", "file", file, "reason", err)
	}
	symbols := mapper{text: d.Text(), utf8: s.abilities.utf8}.pace().appendSymbols(nil, file, nil, items)
	return slices.DeleteFunc(symbols, func(symbol protocol.SymbolInformation) bool { return symbol.Kind == symbolKinds[navigate.Label] })
}

// bestMatches returns the symbols that hold the query, in either case: the shortest names first.
func bestMatches(symbols []protocol.SymbolInformation, query string) []protocol.SymbolInformation {
	query = strings.ToLower(query)
	symbols = slices.DeleteFunc(symbols, func(symbol protocol.SymbolInformation) bool {
		return !strings.Contains(strings.ToLower(symbol.Name), query)
	})
	slices.SortStableFunc(symbols, func(a, b protocol.SymbolInformation) int {
		return cmp.Or(cmp.Compare(len(a.Name), len(b.Name)), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Location.URI, b.Location.URI))
	})
	return symbols[:min(len(symbols), maxWorkspaceSymbols)]
}
