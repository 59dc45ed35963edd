package bench_test

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"testing"

	"go.lsp.dev/jsonrpc2"

	"irls/internal/source"
	"irls/lsp"
)

type object = map[string]any

// session is an editor with one ASCII document.
type session struct {
	conn      jsonrpc2.Conn
	wholeText bool // the server takes no ranged edits
	text      *source.Text
	version   int
	published chan publication
}

type publication struct {
	Version     int
	Diagnostics []finding
}

type finding struct{ Severity int }

const sessionURI = "file:///model.mlir"

func connect(b *testing.B, fromServer io.Reader, toServer io.WriteCloser) *session {
	s := &session{published: make(chan publication, 16), conn: jsonrpc2.NewConn(jsonrpc2.NewStream(struct {
		io.Reader
		io.WriteCloser
	}{fromServer, toServer}))}
	s.conn.Go(context.Background(), func(_ context.Context, request *jsonrpc2.Request) (any, error) {
		var p publication
		if request.Method() == "textDocument/publishDiagnostics" && json.Unmarshal(request.Params(), &p) == nil {
			select {
			case s.published <- p:
			default: // Nobody is waiting for diagnostics.
			}
		}
		return nil, nil
	})
	s.call(b, "initialize", object{"capabilities": object{}})
	s.notify(b, "initialized", object{})
	return s
}

// connectInProcess serves from this process, for profiling.
func connectInProcess(b *testing.B) *session {
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	b.Cleanup(func() { _ = errors.Join(clientOut.Close(), serverOut.Close()) })
	go func() { _ = lsp.Serve(context.Background(), serverIn, serverOut, lsp.Options{}) }()
	return connect(b, clientIn, clientOut)
}

func (s *session) notify(b *testing.B, method string, params any) {
	if err := s.conn.Notify(b.Context(), method, params); err != nil {
		b.Fatal(err)
	}
}

func (s *session) call(b *testing.B, method string, params object) {
	var reply jsonrpc2.RawMessage
	if _, err := s.conn.Call(b.Context(), method, params, &reply); err != nil || len(reply) <= len("null") {
		b.Fatalf("%s gave %q: %v", method, reply, err)
	}
}

// prepare encodes a notification, and returns what sends it: the editor's own work is not to be timed.
func (s *session) prepare(b *testing.B, method string, params object) (send func()) {
	encoded, err := json.Marshal(params)
	if err != nil {
		b.Fatal(err)
	}
	return func() { s.notify(b, method, jsonrpc2.RawMessage(encoded)) }
}

func (s *session) opening(b *testing.B, text string) (send func()) {
	s.text, s.version = source.NewText(text), 1
	return s.prepare(b, "textDocument/didOpen", object{"textDocument": object{"uri": sessionURI, "languageId": "mlir", "version": s.version, "text": text}})
}

func (s *session) editing(b *testing.B, edit source.Edit) (send func()) {
	change := object{"range": s.rangeOf(edit.Span), "text": edit.Text}
	if s.text, s.version = s.text.Apply(edit), s.version+1; s.wholeText {
		change = object{"text": s.text.String()}
	}
	return s.prepare(b, "textDocument/didChange", object{"textDocument": object{"uri": sessionURI, "version": s.version}, "contentChanges": []any{change}})
}

// hasErrors waits for the diagnostics of the latest version.
func (s *session) hasErrors(b *testing.B) bool {
	for {
		select {
		case p := <-s.published:
			if p.Version == s.version {
				return slices.Contains(p.Diagnostics, finding{Severity: 1})
			}
		case <-s.conn.Done():
			b.Fatal("the server has gone: ", s.conn.Err())
		}
	}
}

func (s *session) position(offset int32) object {
	line, column := s.text.Position(offset)
	return object{"line": line, "character": column}
}

func (s *session) rangeOf(span source.Span) object {
	return object{"start": s.position(span.Start), "end": s.position(span.End)}
}

func (s *session) at(offset int32) object {
	return object{"textDocument": object{"uri": sessionURI}, "position": s.position(offset)}
}
