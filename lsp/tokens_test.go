package lsp

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
)

func init() { markerChecks["token"] = checkToken }

type shownToken struct {
	protocol.Range
	kind string // the type, and then the modifiers
}

// tokenLegend asks a server of its own, since an editor keeps no answer to initialize.
func tokenLegend(t *testing.T, capabilities string) *protocol.SemanticTokensLegend {
	var result struct {
		Capabilities struct {
			SemanticTokensProvider struct {
				Legend *protocol.SemanticTokensLegend
			}
		}
	}
	connect(t, methods).must("initialize", object{"capabilities": json.RawMessage(capabilities)}, &result)
	return result.Capabilities.SemanticTokensProvider.Legend
}

func decodeTokens(legend *protocol.SemanticTokensLegend, data []uint32) (tokens []shownToken) {
	var line, column uint32
	for n := range slices.Chunk(data, 5) {
		if line += n[0]; n[0] > 0 {
			column = 0
		}
		column += n[1]
		token := shownToken{span(line, column, line, column+n[2]), legend.TokenTypes[n[3]]}
		if n[4] != 0 {
			token.kind += " " + legend.TokenModifiers[n[4]-1]
		}
		tokens = append(tokens, token)
	}
	return tokens
}

func askTokens(e *editor, method string, params object) (result protocol.SemanticTokens) {
	params["textDocument"] = e.document()
	e.must("textDocument/semanticTokens/"+method, params, &result)
	return result
}

// token(place, type, modifier...) holds of the whole file's tokens, and of those of this line alone.
// The place is the whole token, or a cursor in it.
func checkToken(m *marker) {
	legend, place := tokenLegend(m.t, fmt.Sprintf(everyCapability, "utf-8")), m.place(0)
	for _, method := range []string{"full", "range"} {
		tokens := decodeTokens(legend, askTokens(m.editor, method, object{"range": place}).Data)
		i := slices.IndexFunc(tokens, func(t shownToken) bool {
			return t.End.Line == place.Start.Line && t.End.Character > place.Start.Character
		})
		if i < 0 {
			m.fatalf("%s has no token at %v", method, place)
		}
		if have := tokens[i]; have.kind != strings.Join(m.texts(1), " ") || place.Start != place.End && have.Range != place {
			m.errorf("%s has %q as %s", method, m.slice(have.Range), have.kind)
		}
	}
}

func TestTokensUseOnlyWhatTheClientOffers(t *testing.T) {
	if legend := tokenLegend(t, "{}"); legend != nil {
		t.Errorf("a client with no tokens is offered %v", legend)
	}
	const few = `{"textDocument": {"semanticTokens": {"requests": {}, "formats": [], "tokenTypes": ["variable", "keyword", "class"], "tokenModifiers": []}}}`
	text := clientText{content: "\uFEFFfunc.func @f(%a: i1) { // c\r\n\treturn %a : i1\r\n}"}
	var have []string
	for _, token := range decodeTokens(tokenLegend(t, few), askTokens(start(t, few, text.content), "full", object{}).Data) {
		have = append(have, text.slice(token.Range)+" "+token.kind)
	}
	if want := []string{"func.func keyword", "%a variable", "return keyword", "%a variable"}; !slices.Equal(have, want) {
		t.Errorf("have %q, want %q", have, want)
	}
}
