package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

type object = map[string]any

const fullCapabilities = `{
	"textDocument": {"hover": {"contentFormat": ["markdown"]}, "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}}},
	"window": {"showDocument": {"support": true}}
}`

type published struct {
	URI         string
	Version     int32
	Diagnostics []struct {
		Range    protocol.Range
		Severity int
		Code     string
		Message  string
	}
}

// editor is a client of a real server, with one document.
type editor struct {
	t         *testing.T
	conn      jsonrpc2.Conn
	uri       uri.URI
	version   int32
	published chan published
	shown     chan string // the method and parameters of all else that the server sends
	answers   chan any    // to workspace/configuration
	options   any         // for initialize
	process   any
	ended     chan error
	input     io.WriteCloser // the server's
}

type pipes struct {
	io.Reader
	io.WriteCloser
}

func connect(t *testing.T, methods map[string]method) *editor {
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	e := &editor{
		t: t, uri: uri.File(t.TempDir() + "/ré sumé.mlir"), input: clientOut,
		published: make(chan published, 1<<14), shown: make(chan string, 16), answers: make(chan any, 1), ended: make(chan error, 1),
		conn: jsonrpc2.NewConn(jsonrpc2.NewStream(pipes{clientIn, clientOut})),
	}
	go func() { e.ended <- serve(context.Background(), serverIn, serverOut, Options{}, methods) }()
	e.conn.Go(context.Background(), func(_ context.Context, request *jsonrpc2.Request) (any, error) {
		if request.Method() != "textDocument/publishDiagnostics" {
			e.shown <- request.Method() + " " + string(request.Params())
			if request.Method() == "workspace/configuration" {
				return <-e.answers, nil
			}
			return object{"success": true}, nil
		}
		var p published
		err := json.Unmarshal(request.Params(), &p)
		e.published <- p
		return nil, err
	})
	t.Cleanup(func() { _ = errors.Join(clientOut.Close(), serverOut.Close()) })
	return e
}

// connectWith connects to a server that has one more method.
func connectWith(t *testing.T, name string, extra method) *editor {
	more := maps.Clone(methods)
	more[name] = extra
	return connect(t, more)
}

func start(t *testing.T, capabilities, text string) *editor {
	return connect(t, methods).begin(capabilities, text)
}

func (e *editor) begin(capabilities, text string) *editor {
	e.must("initialize", object{"capabilities": json.RawMessage(capabilities), "initializationOptions": e.options, "processId": e.process}, nil)
	e.notify("initialized", object{})
	e.version = 1
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": e.uri, "languageId": "mlir", "version": 1, "text": text}})
	return e
}

func (e *editor) notify(method string, params any) {
	e.t.Helper()
	if err := e.conn.Notify(context.Background(), method, params); err != nil {
		e.t.Fatal(err)
	}
}

// call returns the code of the error, or 0.
func (e *editor) call(method string, params, result any) (jsonrpc2.Code, string) {
	e.t.Helper()
	var raw jsonrpc2.RawMessage
	_, err := e.conn.Call(context.Background(), method, params, &raw)
	if undecoded, ok := result.(*jsonrpc2.RawMessage); ok {
		*undecoded = raw
	} else if err == nil && result != nil && len(raw) > 0 {
		err = json.Unmarshal(raw, result)
	}
	var refusal *jsonrpc2.Error
	if errors.As(err, &refusal) {
		return refusal.Code, refusal.Message
	} else if err != nil {
		e.t.Fatal(err)
	}
	return 0, ""
}

// send is call without the wait.
func (e *editor) send(method string, params any) chan jsonrpc2.Code {
	outcome := make(chan jsonrpc2.Code, 1)
	go func() {
		code, _ := e.call(method, params, nil)
		outcome <- code
	}()
	return outcome
}

func (e *editor) must(method string, params, result any) {
	e.t.Helper()
	if code, message := e.call(method, params, result); code != 0 {
		e.t.Fatalf("%s: %s", method, message)
	}
}

func (e *editor) change(changes ...any) {
	e.version++
	e.notify("textDocument/didChange", object{"textDocument": object{"uri": e.uri, "version": e.version}, "contentChanges": changes})
}

func (e *editor) document() object { return object{"uri": e.uri} }

func receive[T any](t *testing.T, channel chan T) (value T) {
	t.Helper()
	select {
	case value = <-channel:
	case <-time.After(time.Minute):
		t.Fatal("the server is silent")
	}
	return value
}

// diagnostics waits for those of the newest version.
func (e *editor) diagnostics() published {
	e.t.Helper()
	for {
		if p := receive(e.t, e.published); p.Version == e.version {
			return p
		}
	}
}

func (e *editor) hover(at protocol.Position) string {
	e.t.Helper()
	var result struct{ Contents struct{ Value string } }
	e.must("textDocument/hover", object{"textDocument": e.document(), "position": at}, &result)
	return result.Contents.Value
}

// find returns where a word first stands in ASCII text.
func find(text, word string) protocol.Position {
	before, _, _ := strings.Cut(text, word)
	return protocol.Position{Line: uint32(strings.Count(before, "\n")), Character: uint32(len(before) - strings.LastIndex(before, "\n") - 1)}
}

func span(line, start, endLine, end uint32) protocol.Range {
	return protocol.Range{Start: protocol.Position{Line: line, Character: start}, End: protocol.Position{Line: endLine, Character: end}}
}
