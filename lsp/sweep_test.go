package lsp

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

var (
	sweepFiles = flag.String("files", "../examples/*.mlir ../examples/*/*.mlir", "patterns for the files that are typed and soaked")
	sweepEvery = flag.Int("every", 131, "how many characters are typed between two rounds of requests")
)

func sweepTexts(t *testing.T) map[string]string {
	texts := map[string]string{}
	var files []string
	for pattern := range strings.FieldsSeq(*sweepFiles) {
		matches, _ := filepath.Glob(pattern)
		files = append(files, matches...)
	}
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		texts[filepath.Base(file)] = strings.ToValidUTF8(string(content), "?")
	}
	if len(texts) == 0 {
		t.Fatal("no file matches", *sweepFiles)
	}
	return texts
}

// queries returns all the server's requests that change nothing, so a new feature is swept without a word here.
func queries() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(methods)), func(name string) bool {
		group, rest, _ := strings.Cut(name, "/")
		return rest == "" || group == "$" || group == "window" || strings.HasPrefix(rest, "did") || rest == "executeCommand"
	})
}

// anyParams suits every query about a position, since each ignores the members that it does not have.
func (e *editor) anyParams(text string, at protocol.Position) object {
	around, here := protocol.Range{Start: protocol.Position{Line: max(at.Line, 20) - 20}, End: at}, protocol.Range{Start: at, End: at}
	_, function, _ := strings.Cut(text, "func.func @")
	function, _, _ = strings.Cut(function, "(")
	return object{
		"textDocument": e.document(), "position": at, "positions": []any{at}, "range": around,
		"uri": e.uri, "function": function, "newName": "renamed", "query": "a", "ch": "\n", "previousResultId": "1",
		"context": object{"diagnostics": []any{}, "includeDeclaration": true, "triggerKind": 1, "isRetrigger": false},
		"options": object{"tabSize": 2, "insertSpaces": true},
		"item":    object{"name": function, "kind": protocol.SymbolKindFunction, "uri": e.uri, "range": here, "selectionRange": here},
	}
}

// isAnswer reports whether a query may end with a code in a document that is open and stays as it is.
func isAnswer(query string, code jsonrpc2.Code) bool {
	namesFunction := strings.HasPrefix(query, "irls/") // which the text may have lost
	return code == 0 || code == requestFailed || code == jsonrpc2.InvalidParams && namesFunction
}

func (c clientText) position(offset int) protocol.Position {
	before := c.content[:offset]
	return protocol.Position{Line: uint32(strings.Count(before, "\n")), Character: c.width(before[strings.LastIndexByte(before, '\n')+1:])}
}

// strayPosition returns a position in a reply that is not in a text with lines of these widths, or nil.
// It searches the JSON, since to decode all of it would take as long as the server does.
func strayPosition(widths []uint32, reply []byte) []byte {
	for {
		key := bytes.Index(reply, []byte(`"character":`)) // In a string, its quotes would be escaped.
		if key < 0 {
			return nil
		}
		end := key + bytes.IndexByte(reply[key:], '}') + 1
		spelled := reply[bytes.LastIndexByte(reply[:key], '{'):end]
		var at protocol.Position
		if protocol.Unmarshal(spelled, &at) != nil || int(at.Line) >= len(widths) || at.Character > widths[at.Line] {
			return spelled
		}
		reply = reply[end:]
	}
}

func TestEveryRequestAtTheEndOfEveryPrefix(t *testing.T) {
	all := queries()
	for name, text := range sweepTexts(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			e, typed := start(t, fmt.Sprintf(everyCapability, "utf-16"), ""), 0
			for end := 1; end <= len(text) && !t.Failed(); end += *sweepEvery {
				if end < len(text) && (!utf8.RuneStart(text[end]) || text[end-1] == '\r') {
					continue
				}
				prefix := clientText{content: text[:end]}
				from := prefix.position(typed)
				e.change(object{"range": protocol.Range{Start: from, End: from}, "text": text[typed:end]})
				typed = end
				for _, d := range e.diagnostics().Diagnostics {
					if d.Code == "internal-error" {
						t.Errorf("after %d bytes: %s", end, d.Message)
					}
				}
				e.try(all, prefix, end)
			}
		})
	}
}

// try sends queries about an offset of the document's text.
func (e *editor) try(queries []string, text clientText, offset int) {
	var widths []uint32
	for line := range strings.SplitSeq(text.content, "\n") {
		widths = append(widths, text.width(line))
	}
	params, _ := json.Marshal(e.anyParams(text.content, text.position(offset)))
	for _, query := range queries {
		var reply jsonrpc2.RawMessage
		code, message := e.call(query, jsonrpc2.RawMessage(params), &reply)
		if stray := strayPosition(widths, reply); !isAnswer(query, code) || stray != nil || !utf8.Valid(reply) {
			e.t.Errorf("%s after %d bytes, at %q: error %d %q, stray position %s", query, offset, text.content[max(0, offset-80):offset], code, message, stray)
		}
	}
}
