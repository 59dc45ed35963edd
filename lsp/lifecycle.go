package lsp

import (
	"errors"
	"os"
	"slices"
	"syscall"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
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
	versionedEdits bool
	progress       bool // on a token of the server's making

	configuration          bool // It answers workspace/configuration.
	registersConfiguration bool // It tells of changes only if it is asked to.
	refreshesHints         bool

	all protocol.ClientCapabilities // for the features that ask more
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
	s.folders = foldersOf(params)
	s.configuration.initial = params.InitializationOptions
	s.configure(nil)
	if params.ProcessID != nil {
		s.leaveWith(int(*params.ProcessID))
	}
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
			ExecuteCommandProvider: protocol.ExecuteCommandOptions{Commands: []string{exportCommand}, WorkDoneProgressOptions: protocol.WorkDoneProgressOptions{WorkDoneProgress: new(true)}},
		},
	}
	for _, announce := range offers {
		announce(&params.Capabilities, &result.Capabilities)
	}
	return result, nil
}

func foldersOf(params *protocol.InitializeParams) (folders []uri.URI) {
	given, _ := params.WorkspaceFolders.Get()
	for _, folder := range given {
		folders = append(folders, folder.URI)
	}
	if root := params.RootURI; folders == nil && root != nil { //nolint:staticcheck // Older clients send only this.
		return []uri.URI{*root}
	}
	return folders
}

// offered reads a capability that the client may leave out.
func offered(capability *bool) bool { return capability != nil && *capability }

func readAbilities(client *protocol.ClientCapabilities) (a abilities) {
	a.all = *client
	a.utf8 = client.General != nil && slices.Contains(client.General.PositionEncodings, protocol.PositionEncodingKindUTF8)
	a.showDocument = client.Window != nil && client.Window.ShowDocument != nil && client.Window.ShowDocument.Support
	a.progress = client.Window != nil && offered(client.Window.WorkDoneProgress)
	if w := client.Workspace; w != nil {
		a.versionedEdits = w.WorkspaceEdit != nil && offered(w.WorkspaceEdit.DocumentChanges)
		a.configuration = offered(w.Configuration)
		a.registersConfiguration = w.DidChangeConfiguration != nil && offered(w.DidChangeConfiguration.DynamicRegistration)
		a.refreshesHints = w.InlayHint != nil && offered(w.InlayHint.RefreshSupport)
	}
	if text := client.TextDocument; text != nil {
		a.markdown = text.Hover != nil && slices.Contains(text.Hover.ContentFormat, protocol.MarkupKindMarkdown)
		a.actionLiterals = text.CodeAction != nil && text.CodeAction.CodeActionLiteralSupport.CodeActionKind.ValueSet != nil
		a.snippets = text.Completion != nil && text.Completion.CompletionItem != nil && offered(text.Completion.CompletionItem.SnippetSupport)
	}
	return a
}

func (s *server) shutdown(jsonrpc2.RawMessage) (any, error) {
	s.phase = stopping
	return nil, nil
}

func (s *server) leave(jsonrpc2.RawMessage) (any, error) {
	var err error
	if s.phase != stopping {
		err = errors.New("the client sent exit before shutdown")
	}
	s.stop(err)
	return nil, nil
}

// stop signals Serve, since closing the connection from a handler would deadlock.
func (s *server) stop(err error) {
	select {
	case s.exit <- err:
	default:
	}
}

// leaveWith stops the server when a process ends: the editor's children may keep our input open.
// A process that cannot be seen from here, as from inside a container, is not watched.
func (s *server) leaveWith(pid int) {
	process, err := os.FindProcess(pid)
	gone := func() bool { return errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone) } // Signal 0 only asks.
	if pid <= 0 || err != nil || gone() {
		return
	}
	go func() {
		for ticks := time.Tick(time.Second); !gone(); {
			select {
			case <-ticks:
			case <-s.root.Done():
				return
			}
		}
		s.stop(nil)
	}()
}
