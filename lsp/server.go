// Package lsp serves irls over the Language Server Protocol. Invariants:
//   - Edits are applied in the order in which they arrive, and a burst is checked once.
//   - A reply describes the version that its request was sent for, or is an error.
//   - An edit cancels the queries on the version before it, and none runs ahead of the diagnostics.
//   - No message ends the connection unless it breaks the framing: a panic costs one request.
//   - Nothing here knows how anything is analysed, and no other package knows the protocol.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"irls/internal/workspace"
)

// Options configures a server.
type Options struct {
	Version string       // of irls, for the client's logs
	Log     *slog.Logger // nil discards
	// Dialects are folders of dialect files, in place of each .irls/dialects above a document.
	Dialects []string
}

// Serve answers one client until it says exit, or its input, its process or the context ends.
// The error is nil unless the client broke the protocol, by bad framing or by an exit with no shutdown.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	return serve(ctx, in, out, options, methods)
}

func serve(ctx context.Context, in io.Reader, out io.Writer, options Options, methods map[string]method) error {
	root, cancel := context.WithCancel(ctx)
	defer cancel()
	s := &server{
		Options: options, root: root, methods: methods, exit: make(chan error, 1),
		documents: map[uri.URI]*document{}, running: map[any]context.CancelFunc{},
	}
	s.settings.Store(defaultSettings())
	s.dialects.finder = workspace.NewDialectFinder(options.Dialects)
	if s.Log == nil {
		s.Log = slog.New(slog.DiscardHandler)
	}
	s.conn = jsonrpc2.NewConn(forgiving{jsonrpc2.NewStream(stream{in, out, cancel})}, jsonrpc2.WithCodec(codec{}))
	s.client = protocol.ClientDispatcher(s.conn)
	s.conn.Go(root, s.handle)
	select {
	case err := <-s.exit:
		return err
	case <-s.conn.Done():
		return s.conn.Err()
	case <-ctx.Done():
		return nil
	}
}

type server struct {
	Options
	root    context.Context
	conn    jsonrpc2.Conn
	client  protocol.Client
	methods map[string]method
	exit    chan error

	dialects dialectWatch // guards itself
	settings atomic.Pointer[settings]
	tokens   atomic.Int64 // counts the progress tokens that the server has made

	// The read loop holds this while a method starts. It guards the next fields, of which
	// abilities does not change after the first request.
	loop          sync.Mutex
	phase         phase
	abilities     abilities
	configuration configuration
	documents     map[uri.URI]*document
	folders       []uri.URI
	surveyed      workspace.Survey[[]protocol.SymbolInformation]

	mu      sync.Mutex                 // guards running
	running map[any]context.CancelFunc // by the ID of a request, or by a progress token
}

// A method starts on the read loop, where it sees the messages in order and must be brief.
// It may return work, which then runs beside later messages.
type method func(s *server, params jsonrpc2.RawMessage) (result any, err error)

// work is the part of a request that may be slow, or may call the client.
type work func(ctx context.Context) (result any, err error)

var methods = map[string]method{
	"initialize":                       typed((*server).initialize),
	"initialized":                      (*server).initialized,
	"workspace/didChangeConfiguration": typed((*server).didChangeConfiguration),
	"window/workDoneProgress/cancel":   typed((*server).cancelProgress),
	"shutdown":                         (*server).shutdown,
	"exit":                             (*server).leave,
	"$/cancelRequest":                  typed((*server).cancel),
	"textDocument/didOpen":             typed((*server).didOpen),
	"textDocument/didChange":           typed((*server).didChange),
	"textDocument/didClose":            typed((*server).didClose),
	"textDocument/hover":               typed((*server).hover),
	"textDocument/codeAction":          typed((*server).codeAction),
	"textDocument/codeLens":            typed((*server).codeLens),
	"workspace/executeCommand":         typed((*server).executeCommand),
	"irls/kernelIR":                    typed((*server).kernelIR),
	"irls/cuda":                        typed((*server).cuda),
}

func typed[P any](handle func(*server, *P) (any, error)) method {
	return func(s *server, raw jsonrpc2.RawMessage) (any, error) {
		params := new(P)
		if err := protocol.Unmarshal(raw, params); err != nil {
			return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error())
		}
		return handle(s, params)
	}
}

// handle stands in for the library's own wiring, which reorders edits and lets any failure
// end the connection.
func (s *server) handle(handlerCtx context.Context, request *jsonrpc2.Request) (result any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			result, err = nil, s.bug(cause)
		}
		if errors.Is(err, context.Canceled) {
			err = protocol.ErrRequestCancelled
		}
		if err != nil && !request.IsCall() { // An error from a notification would fail the connection.
			s.Log.Info("ignored a notification", "method", request.Method(), "reason", err)
			err = nil
		}
		err = sendable(err)
	}()
	s.Log.Debug("received", "method", request.Method())
	result, err = s.begin(request)
	rest, isWork := result.(work)
	if !isWork {
		return result, err
	} else if !request.IsCall() {
		return nil, errors.New("it is a request, and has no ID")
	}
	// The handler's context is pooled, so nothing may derive from it.
	ctx, cancel := context.WithCancel(s.root)
	defer s.track(request.ID(), cancel)()
	jsonrpc2.Async(handlerCtx)
	return rest(ctx)
}

func (s *server) begin(request *jsonrpc2.Request) (any, error) {
	s.loop.Lock()
	defer s.loop.Unlock()
	if err := s.admit(request.Method()); err != nil {
		return nil, err
	}
	method := s.methods[request.Method()]
	if method == nil {
		return nil, jsonrpc2.Errorf(jsonrpc2.MethodNotFound, "irls does not serve %q", request.Method())
	}
	return method(s, request.Params())
}

// survive is deferred by the goroutines that have no request to answer for a panic.
func (s *server) survive() {
	if cause := recover(); cause != nil {
		_ = s.bug(cause)
	}
}

// logFailure notes that a message to the client has failed, if it has. Nothing more can be done about it.
func (s *server) logFailure(action string, err error) {
	if err != nil {
		s.Log.Info("could not "+action, "reason", err)
	}
}

func (s *server) bug(cause any) error {
	s.Log.Error("internal-error", "cause", cause, "stack", string(debug.Stack()))
	return jsonrpc2.NewError(jsonrpc2.InternalError, fmt.Sprint("internal-error: irls has a bug: ", cause))
}

func (s *server) track(id any, cancel context.CancelFunc) (done func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.running[id] = cancel
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.running, id)
		cancel()
	}
}

func (s *server) cancel(params *protocol.CancelParams) (any, error) {
	switch id := params.ID.(type) {
	case protocol.Integer:
		s.interrupt(jsonrpc2.NewNumberID(int64(id)))
	case protocol.String:
		s.interrupt(jsonrpc2.NewStringID(string(id)))
	}
	return nil, nil
}

func (s *server) interrupt(id any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if cancel := s.running[id]; cancel != nil {
		cancel()
	}
}
