package bench_test

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/jsonrpc2"

	"irls/internal/source"
	"irls/lsp"
)

type object = map[string]any

// session is an editor with one ASCII document, connected to a server in this process.
type session struct {
	conn    jsonrpc2.Conn
	version int
}

const sessionURI = "untitled:model"

func openSession(b *testing.B, text string) *session {
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	b.Cleanup(func() { _ = errors.Join(clientOut.Close(), serverOut.Close()) })
	go func() { _ = lsp.Serve(context.Background(), serverIn, serverOut, lsp.Options{}) }()
	s := &session{conn: jsonrpc2.NewConn(jsonrpc2.NewStream(struct {
		io.Reader
		io.WriteCloser
	}{clientIn, clientOut}))}
	s.conn.Go(context.Background(), func(context.Context, *jsonrpc2.Request) (any, error) { return nil, nil })
	s.call(b, "initialize", object{"capabilities": object{}})
	s.notify(b, "textDocument/didOpen", object{"textDocument": object{"uri": sessionURI, "languageId": "mlir", "version": 0, "text": text}})
	return s
}

func (s *session) notify(b *testing.B, method string, params object) {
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

func place(line, column int32) object { return object{"line": line, "character": column} }

// burst adds 100 letters to a name and takes them back, a message for each key.
func (s *session) burst(b *testing.B, line, column int32) {
	for i := range int32(200) {
		change := object{"range": object{"start": place(line, column+i), "end": place(line, column+i)}, "text": "z"}
		if i >= 100 {
			change = object{"range": object{"start": place(line, column+199-i), "end": place(line, column+200-i)}, "text": ""}
		}
		s.version++
		s.notify(b, "textDocument/didChange", object{"textDocument": object{"uri": sessionURI, "version": s.version}, "contentChanges": []any{change}})
	}
}

// BenchmarkRequest times requests in the middle of the model, through the protocol. The target for
// reply-ms is 50. Behind a burst, ns/op also holds the sending and applying of its 200 edits.
func BenchmarkRequest(b *testing.B) {
	const site = "arith.addf %"
	text := model(b)
	line, name := source.NewText(text).Position(int32(len(text)/2 + strings.Index(text[len(text)/2:], site) + len(site)))
	s, document := openSession(b, text), object{"uri": sessionURI}
	at := func(column int32) object { return object{"textDocument": document, "position": place(line, column)} }
	for _, c := range []struct {
		name, method string
		params       object
	}{
		{"hover-value", "hover", at(name)},
		{"hover-kernel", "hover", at(name - int32(len(site)))},
		{"completion", "completion", at(name)},
		{"definition", "definition", at(name)},
		{"hints-screen", "inlayHint", object{"textDocument": document, "range": object{"start": place(line-50, 0), "end": place(line+50, 0)}}},
	} {
		for _, after := range []string{"idle", "burst"} {
			b.Run(c.name+"/"+after, func(b *testing.B) {
				s.call(b, "textDocument/hover", at(name)) // waits for the check
				var waited time.Duration
				for b.Loop() {
					if after == "burst" {
						s.burst(b, line, name)
					}
					sent := time.Now()
					s.call(b, "textDocument/"+c.method, c.params)
					waited += time.Since(sent)
				}
				b.ReportMetric(waited.Seconds()*1000/float64(b.N), "reply-ms")
			})
		}
	}
}
