package lsp

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

func TestAFrameWithNoMessageCostsOnlyItself(t *testing.T) {
	for body, code := range map[string]jsonrpc2.Code{
		`{"jsonrpc": "2.0", "method": "a`:        jsonrpc2.ParseError,
		`null`:                                   jsonrpc2.ParseError,
		`{"id": 1, "method": "a"}`:               jsonrpc2.InvalidRequest,
		`{"jsonrpc": "2.0", "id": 1}`:            jsonrpc2.InvalidRequest,
		`[{"jsonrpc": "2.0", "method": "exit"}]`: jsonrpc2.InvalidRequest,
	} {
		var in, out bytes.Buffer
		for _, frame := range []string{body, `{"jsonrpc": "2.0", "id": 2, "method": "initialize", "params": {"capabilities": {}}}`} {
			fmt.Fprintf(&in, "Content-Length: %d\r\n\r\n%s", len(frame), frame)
		}
		if err := Serve(t.Context(), &in, &out, Options{}); err != nil {
			t.Errorf("%s: %v", body, err)
		}
		requireAll(t, out.String(), fmt.Sprintf(`"id":null,"error":{"code":%d`, code), `"id":2,"result"`)
	}
}

func TestErrorsAreUTF8(t *testing.T) {
	e := start(t, "{}", strings.Replace(scale, "@scale", `@"\FF"`, 1))
	if code, message := e.call("irls/cuda", object{"uri": e.uri, "function": "absent"}, nil); code != jsonrpc2.InvalidParams || !utf8.ValidString(message) {
		t.Errorf("have %d %q", code, message)
	}
}

func TestAnOpenedTextIsDecodedLikeAChange(t *testing.T) {
	for _, quoted := range []string{`""`, `"a\n\/\\\"\u00e9\ud83d\ude00é"`, `"\ud83d\ud83d\ude00\ude00a"`, "\"\xff\xfe\\n\""} {
		var opened longText
		var changed string
		raw := []byte(quoted)
		if err := errors.Join(protocol.Unmarshal(raw, &opened), protocol.Unmarshal([]byte(quoted), &changed)); err != nil {
			t.Fatal(err)
		}
		if clear(raw); string(opened) != changed { // The library reuses its buffer.
			t.Errorf("%s: have %q, want %q", quoted, opened, changed)
		}
	}
}
