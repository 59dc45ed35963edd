package lsp

import (
	"errors"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

type phase uint8

const (
	starting phase = iota
	serving
	stopping
)

// abilities is what the client has offered.
type abilities struct {
	utf8           bool // Otherwise columns count UTF-16 code units.
	markdown       bool
	actionLiterals bool
	showDocument   bool
	snippets       bool
	all            protocol.ClientCapabilities // for the features that ask more
}

const serverNotInitialized jsonrpc2.Code = -32002

func (s *server) admit(method string) error {
	switch {
	case method == "exit":
	case s.phase == starting && method != "initialize":
		return jsonrpc2.NewError(serverNotInitialized, "the first request must be initialize")
	case s.phase == serving && method == "initialize":
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is initialized already")
	case s.phase == stopping:
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has been shut down")
	}
	return nil
}

func (s *server) initialize(params *protocol.InitializeParams) (any, error) {
	s.phase, s.abilities = serving, readAbilities(&params.Capabilities)
	encoding := protocol.PositionEncodingKindUTF16
	if s.abilities.utf8 {
		encoding = protocol.PositionEncodingKindUTF8
	}
	var actions protocol.CodeActionProvider = protocol.Boolean(true)
	if s.abilities.actionLiterals {
		actions = &protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix, exportKind}}
	}
	result := &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "irls", Version: protocol.NewOptional(s.Version)},
		Capabilities: protocol.ServerCapabilities{
			PositionEncoding:       encoding,
			TextDocumentSync:       &protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental)},
			HoverProvider:          protocol.Boolean(true),
			CodeActionProvider:     actions,
			CodeLensProvider:       &protocol.CodeLensOptions{},
			ExecuteCommandProvider: protocol.ExecuteCommandOptions{Commands: []string{exportCommand}},
		},
	}
	for _, announce := range offers {
		announce(&params.Capabilities, &result.Capabilities)
	}
	return result, nil
}

func readAbilities(client *protocol.ClientCapabilities) (a abilities) {
	a.all = *client
	a.utf8 = client.General != nil && slices.Contains(client.General.PositionEncodings, protocol.PositionEncodingKindUTF8)
	a.showDocument = client.Window != nil && client.Window.ShowDocument != nil && client.Window.ShowDocument.Support
	if text := client.TextDocument; text != nil {
		a.markdown = text.Hover != nil && slices.Contains(text.Hover.ContentFormat, protocol.MarkupKindMarkdown)
		a.actionLiterals = text.CodeAction != nil && text.CodeAction.CodeActionLiteralSupport.CodeActionKind.ValueSet != nil
		if c := text.Completion; c != nil && c.CompletionItem != nil && c.CompletionItem.SnippetSupport != nil {
			a.snippets = *c.CompletionItem.SnippetSupport
		}
	}
	return a
}

func (s *server) shutdown(jsonrpc2.RawMessage) (any, error) {
	s.phase = stopping
	return nil, nil
}

// leave signals Serve, since closing the connection from a handler would deadlock.
func (s *server) leave(jsonrpc2.RawMessage) (any, error) {
	var err error
	if s.phase != stopping {
		err = errors.New("the client sent exit before shutdown")
	}
	select {
	case s.exit <- err:
	default:
	}
	return nil, nil
}
