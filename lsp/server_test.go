package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"irls/internal/mutate"
	"irls/internal/source"
	"irls/internal/workspace"
)

const scale = `#id = affine_map<(i) -> (i)>
func.func @scale(%x: tensor<1000xf32>, %gain: f32, %m: memref<4x8xf16>) -> tensor<1000xf32> {
  %empty = tensor.empty() : tensor<1000xf32>
  %y = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<1000xf32>) outs(%empty : tensor<1000xf32>) {
  ^bb0(%in: f32, %out: f32):
    %scaled = arith.mulf %in, %gain : f32
    linalg.yield %scaled : f32
  } -> tensor<1000xf32>
  return %y : tensor<1000xf32>
}
`

func TestLifecycle(t *testing.T) {
	e := connect(t, methods)
	if code, _ := e.call("shutdown", nil, nil); code != serverNotInitialized {
		t.Errorf("before initialize: code %d", code)
	}
	e.begin("{}", scale)
	if code, _ := e.call("initialize", object{"capabilities": object{}}, nil); code != jsonrpc2.InvalidRequest {
		t.Errorf("a second initialize: code %d", code)
	}
	e.must("shutdown", nil, nil)
	if code, _ := e.call("textDocument/codeLens", object{"textDocument": e.document()}, nil); code != jsonrpc2.InvalidRequest {
		t.Errorf("after shutdown: code %d", code)
	}
	if e.notify("exit", nil); receive(t, e.ended) != nil {
		t.Error("an orderly exit failed")
	}

	e = start(t, "{}", scale)
	if e.notify("exit", nil); receive(t, e.ended) == nil {
		t.Error("an exit with no shutdown succeeded")
	}
	e = start(t, "{}", scale)
	if e.diagnostics(); e.input.Close() != nil || receive(t, e.ended) != nil {
		t.Error("the server did not end with its input")
	}
	e = connect(t, methods)
	if _, err := io.WriteString(e.input, "Content-Length: x\r\n\r\n"); err != nil || receive(t, e.ended) == nil {
		t.Error("a broken header was not reported")
	}
}

func TestBadMessagesCostOnlyThemselves(t *testing.T) {
	faulty := maps.Clone(methods)
	faulty["test/panic"] = func(*server, jsonrpc2.RawMessage) (any, error) { panic("inline") }
	faulty["test/panicLater"] = func(*server, jsonrpc2.RawMessage) (any, error) {
		return work(func(context.Context) (any, error) { panic("later") }), nil
	}
	e := connect(t, faulty).begin(fullCapabilities, scale)
	for _, c := range []struct {
		method string
		params any
		want   jsonrpc2.Code
	}{
		{"test/panic", nil, jsonrpc2.InternalError},
		{"test/panicLater", nil, jsonrpc2.InternalError},
		{"$/unheardOf", nil, jsonrpc2.MethodNotFound},
		{"textDocument/hover", nil, jsonrpc2.InvalidParams},
		{"textDocument/hover", []int{1}, jsonrpc2.InvalidParams},
		{"textDocument/hover", object{"textDocument": object{"uri": "untitled:never-opened"}}, jsonrpc2.InvalidParams},
		{"textDocument/hover", object{"textDocument": e.document(), "position": object{"line": 1<<32 - 1, "character": 1<<32 - 1}}, 0},
		{"workspace/executeCommand", object{"command": exportCommand}, jsonrpc2.InvalidParams},
		{"irls/cuda", object{"uri": e.uri, "function": "absent"}, jsonrpc2.InvalidParams},
		{"textDocument/didOpen", object{"textDocument": object{"uri": e.uri, "text": 1}}, jsonrpc2.InvalidParams},
		{"textDocument/didChange", json.RawMessage(`{"textDocument": {"uri": "` + e.uri + `", "version": 9}, "contentChanges": [null]}`), jsonrpc2.InvalidParams},
		{"textDocument/didChange", json.RawMessage(`{"textDocument": {"uri": "` + e.uri + `", "version": 9},
			"contentChanges": [{"text": "", "range": {"start": {"line": -1, "character": 0}, "end": {"line": 0, "character": 0}}}]}`), jsonrpc2.InvalidParams},
	} {
		e.notify(c.method, c.params)
		if code, message := e.call(c.method, c.params, nil); code != c.want || code == jsonrpc2.InternalError && !strings.Contains(message, "internal-error") {
			t.Errorf("%s %v: have %d %q, want %d", c.method, c.params, code, message, c.want)
		}
	}
	if hover := e.hover(find(scale, "%gain:")); !strings.Contains(hover, "%gain : f32") {
		t.Errorf("afterwards the hover is %q", hover)
	}
}

func TestTheServerEndsWithTheClientsProcess(t *testing.T) {
	client := exec.Command("cat")
	input, err := client.StdinPipe()
	if err != nil || client.Start() != nil {
		t.Skip("there is no cat to stand for the client")
	}
	e := connect(t, methods)
	e.process = client.Process.Pid
	e.begin("{}", scale).diagnostics()
	if err := errors.Join(input.Close(), client.Wait(), receive(t, e.ended)); err != nil {
		t.Error(err)
	}

	e = connect(t, methods) // A process that was never seen may just be in another container.
	e.process = client.Process.Pid
	requireAll(t, e.begin("{}", scale).hover(find(scale, "%gain:")), "f32")
}

// startStuck returns the editor of a server whose request is under way, and ends only with its context.
func startStuck(t *testing.T, holdsAnalysis bool) (*editor, chan jsonrpc2.Code) {
	started := make(chan bool, 1)
	wait := func(ctx context.Context) (any, error) {
		started <- true
		<-ctx.Done()
		return nil, ctx.Err()
	}
	e := connectWith(t, "test/slow", typed(func(s *server, params *protocol.TextDocumentIdentifier) (any, error) {
		if holdsAnalysis {
			return s.read(params.URI, func(ctx context.Context, _ snapshot) (any, error) { return wait(ctx) })
		}
		return work(wait), nil
	})).begin("{}", scale)
	outcome := e.send("test/slow", e.document())
	receive(t, started)
	return e, outcome
}

func TestASlowRequestDelaysNoDiagnostics(t *testing.T) {
	for holdsAnalysis, want := range map[bool]jsonrpc2.Code{false: protocol.CodeRequestCancelled, true: protocol.CodeContentModified} {
		e, outcome := startStuck(t, holdsAnalysis)
		e.diagnostics()
		if e.change(object{"text": "}"}); len(e.diagnostics().Diagnostics) != 1 {
			t.Error("the edit drew no error")
		}
		if !holdsAnalysis {
			e.notify("$/cancelRequest", object{"id": 2})
		}
		if code := receive(t, outcome); code != want {
			t.Errorf("have code %d, want %d", code, want)
		}
	}
}

func TestAQueryOnAVersionThatWasSkippedDoesNotWaitForIt(t *testing.T) {
	skipped := snapshot{document: &document{}, tenure: newTenure(t.Context())}
	skipped.end()
	if err := skipped.inspect(t.Context(), func() error { return nil }); !errors.Is(err, context.Canceled) {
		t.Errorf("have %v", err)
	}
}

func TestAQueryEndsWithItsRequestOrDocument(t *testing.T) {
	e, outcome := startStuck(t, true)
	if e.notify("$/cancelRequest", object{"id": 2}); receive(t, outcome) != protocol.CodeRequestCancelled {
		t.Error("it was not cancelled")
	}
	e, outcome = startStuck(t, true)
	if e.notify("textDocument/didClose", object{"textDocument": e.document()}); receive(t, outcome) != protocol.CodeContentModified {
		t.Error("it outlived its document")
	}
}

func TestABurstOfEditsEndsLikeAFreshOpen(t *testing.T) {
	rng, text := rand.New(rand.NewPCG(7, 7)), scale
	e := start(t, "{}", text)
	for range 20 {
		for range 100 {
			edit := mutate.Any(rng, text)
			after, _ := mutate.Apply(text, edit)
			if strings.ContainsFunc(after, func(r rune) bool { return r > '~' || r == '\r' }) {
				continue
			}
			e.change(object{"range": mapper{text: source.NewText(text)}.rangeOf(edit.Span), "text": edit.Text})
			text = after
		}
		have, want := e.diagnostics().Diagnostics, workspace.Open(text).Diagnostics()
		if len(have) != len(want) {
			t.Fatalf("have %v, want %v", have, want)
		}
		for i, d := range want {
			if have[i].Message != d.Message || have[i].Range != (mapper{text: source.NewText(text)}).rangeOf(d.Span) {
				t.Fatalf("have %v, want %+v", have[i], d)
			}
		}
		text = scale
		e.change(object{"text": text})
	}
}

func TestColumnsInBothEncodings(t *testing.T) {
	const text = "// é\r\n\"my.op\"() {a = \"é😀\", b = #nope} : () -> ()\r\n"
	for capabilities, column := range map[string]uint32{"{}": 26, `{"general": {"positionEncodings": ["utf-8", "utf-16"]}}`: 29} {
		e := start(t, capabilities, text)
		found := e.diagnostics().Diagnostics[1]
		if found.Range != span(1, column, 1, column+5) || found.Code != "undefined-alias" {
			t.Errorf("%s: have %+v", capabilities, found)
		}
		if e.change(object{"range": found.Range, "text": "1"}); len(e.diagnostics().Diagnostics) != 1 {
			t.Errorf("%s: the repair left an error", capabilities)
		}
	}
}

func TestHalfACharacterTakesOneColumn(t *testing.T) {
	e := start(t, "{}", "")
	e.version++
	e.notify("textDocument/didOpen", json.RawMessage(`{"textDocument": {"uri": "`+e.uri+`", "version": 2, "text": "!a = tensor<f32, \"\ud83d\"> ?"}}`))
	if found := e.diagnostics().Diagnostics; len(found) != 1 || found[0].Range != span(0, 22, 0, 23) {
		t.Errorf("have %+v", found)
	}
}

func TestClosingClearsTheDiagnostics(t *testing.T) {
	e := start(t, "{}", "}")
	if len(e.diagnostics().Diagnostics) != 1 {
		t.Fatal("no error")
	}
	if e.notify("textDocument/didClose", object{"textDocument": e.document()}); len(e.diagnostics().Diagnostics) != 0 {
		t.Error("the error stayed")
	}
}

func TestADocumentKeepsTheClientsSpellingOfItsURI(t *testing.T) {
	for _, spelled := range []string{"file:///c++/%c3%a9(1).mlir", "file:/a.mlir", "file:///%ff.mlir"} {
		e := connect(t, methods)
		e.uri = uri.URI(spelled)
		e.begin("{}", "").change(object{"text": scale})
		var definition struct{ URI string }
		e.must("textDocument/definition", object{"textDocument": e.document(), "position": find(scale, "%gain :")}, &definition)
		if published := e.diagnostics().URI; published != spelled || definition.URI != spelled {
			t.Errorf("%s has become %s and %s", spelled, published, definition.URI)
		}
	}
}
