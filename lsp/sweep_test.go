package lsp

import (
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
	sweepFiles = flag.String("files", "../examples/*.mlir", "the files that are typed and soaked")
	sweepEvery = flag.Int("every", 131, "how many characters are typed between two rounds of requests")
)

func sweepTexts(t *testing.T) map[string]string {
	texts := map[string]string{}
	files, _ := filepath.Glob(*sweepFiles)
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

// strayPosition returns a position in a reply that is not in the text, or nil.
func (c clientText) strayPosition(lines []string, reply any) any {
	var members []any
	switch reply := reply.(type) {
	case []any:
		members = reply
	case object:
		line, hasLine := reply["line"].(float64)
		if column, ok := reply["character"].(float64); ok && hasLine && (int(line) >= len(lines) || uint32(column) > c.width(lines[int(line)])) {
			return reply
		}
		members = slices.Collect(maps.Values(reply))
	}
	for _, member := range members {
		if stray := c.strayPosition(lines, member); stray != nil {
			return stray
		}
	}
	return nil
}

func TestEveryRequestAtTheEndOfEveryPrefix(t *testing.T) {
	for name, text := range sweepTexts(t) {
		t.Run(name, func(t *testing.T) {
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
				e.tryEveryQuery(prefix)
			}
		})
	}
}

func (e *editor) tryEveryQuery(text clientText) {
	lines := strings.Split(text.content, "\n")
	params, _ := json.Marshal(e.anyParams(text.content, text.position(len(text.content))))
	for _, query := range queries() {
		var reply any
		code, message := e.call(query, json.RawMessage(params), &reply)
		if stray := text.strayPosition(lines, reply); !isAnswer(query, code) || stray != nil {
			e.t.Errorf("%s after %d bytes, at %q: error %d %q, stray position %v", query, len(text.content), lines[len(lines)-1], code, message, stray)
		}
	}
}
