// Package lsp serves irls over the Language Server Protocol. Invariants:
//   - Edits are applied in the order in which they arrive, and a burst is checked once.
//   - A reply describes the version that its request was sent for, or is an error.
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

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// Options configures a server.
type Options struct {
	Version string       // of irls, for the client's logs
	Log     *slog.Logger // nil discards
}

// Serve answers one client until it says exit, its input ends or the context does. The
// error is nil unless the client broke the protocol, by bad framing or by an exit with no shutdown.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	return serve(ctx, in, out, options, methods)
}

func serve(ctx context.Context, in io.Reader, out io.Writer, options Options, methods map[string]method) error {
	root, cancel := context.WithCancel(ctx)
	defer cancel()
	s := &server{
		Options: options, root: root, methods: methods, exit: make(chan error, 1),
		documents: map[uri.URI]*document{}, running: map[jsonrpc2.ID]context.CancelFunc{},
	}
	if s.Log == nil {
		s.Log = slog.New(slog.DiscardHandler)
	}
	s.conn = jsonrpc2.NewConn(jsonrpc2.NewStream(stream{in, out, cancel}), jsonrpc2.WithCodec(codec{}))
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

	// Only the read loop changes these, and abilities only before any other request.
	phase     phase
	abilities abilities
	documents map[uri.URI]*document

	mu      sync.Mutex // guards running
	running map[jsonrpc2.ID]context.CancelFunc
}

// A method starts on the read loop, where it sees the messages in order and must be brief.
// It may return work, which then runs beside later messages.
type method func(s *server, params jsonrpc2.RawMessage) (result any, err error)

// work is the part of a request that may be slow, or may call the client.
type work func(ctx context.Context) (result any, err error)

var methods = map[string]method{
	"initialize":               typed((*server).initialize),
	"shutdown":                 (*server).shutdown,
	"exit":                     (*server).leave,
	"$/cancelRequest":          typed((*server).cancel),
	"textDocument/didOpen":     typed((*server).didOpen),
	"textDocument/didChange":   typed((*server).didChange),
	"textDocument/didClose":    typed((*server).didClose),
	"textDocument/hover":       typed((*server).hover),
	"textDocument/codeAction":  typed((*server).codeAction),
	"textDocument/codeLens":    typed((*server).codeLens),
	"workspace/executeCommand": typed((*server).executeCommand),
	"irls/kernelIR":            typed((*server).kernelIR),
	"irls/cuda":                typed((*server).cuda),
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
	}()
	s.Log.Debug("received", "method", request.Method())
	if err := s.admit(request.Method()); err != nil {
		return nil, err
	}
	method := s.methods[request.Method()]
	if method == nil {
		return nil, jsonrpc2.Errorf(jsonrpc2.MethodNotFound, "irls does not serve %q", request.Method())
	}
	result, err = method(s, request.Params())
	rest, isWork := result.(work)
	if !isWork || !request.IsCall() {
		return result, err
	}
	// The handler's context is pooled, so nothing may derive from it.
	ctx, cancel := context.WithCancel(s.root)
	defer s.track(request.ID(), cancel)()
	jsonrpc2.Async(handlerCtx)
	return rest(ctx)
}

func (s *server) bug(cause any) error {
	s.Log.Error("internal-error", "cause", cause, "stack", string(debug.Stack()))
	return jsonrpc2.NewError(jsonrpc2.InternalError, fmt.Sprint("internal-error: irls has a bug: ", cause))
}

func (s *server) track(id jsonrpc2.ID, cancel context.CancelFunc) (done func()) {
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
	var id jsonrpc2.ID
	switch given := params.ID.(type) {
	case protocol.Integer:
		id = jsonrpc2.NewNumberID(int64(given))
	case protocol.String:
		id = jsonrpc2.NewStringID(string(given))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if cancel := s.running[id]; cancel != nil {
		cancel()
	}
	return nil, nil
}
