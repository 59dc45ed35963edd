package lsp

import (
	"slices"
	"testing"

	"go.lsp.dev/protocol"
)

const steered = `func.func @f(%x: tensor<64xf32>) -> tensor<64xf32> {
  %y = math.exp %x {irls.vector = 2, irls.t} : tensor<64xf32>
  return %y : tensor<64xf32>
}
`

func TestCompletion(t *testing.T) {
	type item struct {
		Label, Documentation string
		InsertTextFormat     protocol.InsertTextFormat
		TextEdit             protocol.TextEdit
	}
	const snippets = `{"textDocument": {"completion": {"completionItem": {"snippetSupport": true}}}}`
	for _, c := range []struct {
		capabilities, before, label, text string
		format                            protocol.InsertTextFormat
		replaced                          protocol.Range
	}{
		{snippets, "} :", "irls.tile", "irls.tile = [${1:128}, ${2:128}, ${3:32}]", protocol.InsertTextFormatSnippet, span(1, 37, 1, 43)},
		{"{}", "} :", "irls.block", "irls.block = 256", protocol.InsertTextFormatPlainText, span(1, 37, 1, 43)},
		{"{}", "vector", "irls.block", "irls.block", protocol.InsertTextFormatPlainText, span(1, 20, 1, 31)},
	} {
		e := start(t, c.capabilities, steered)
		var items []item
		e.must("textDocument/completion", object{"textDocument": e.document(), "position": find(steered, c.before)}, &items)
		i := slices.IndexFunc(items, func(it item) bool { return it.Label == c.label })
		if i < 0 || items[i].Documentation == "" || items[i].InsertTextFormat != c.format || items[i].TextEdit != (protocol.TextEdit{Range: c.replaced, NewText: c.text}) {
			t.Errorf("before %q: have %+v, want %q among them", c.before, items, c.text)
		}
	}
}

func TestHoverOnASteeringAttribute(t *testing.T) {
	e := start(t, fullCapabilities, steered)
	requireAll(t, e.hover(find(steered, "vector")), "irls.vector = 4", "in one access", "1, 2, 4, 8 or 16")
	requireAll(t, e.hover(find(steered, "2,")), "in one access")
	requireAll(t, e.hover(find(steered, "math.exp")), "```kir")
}
