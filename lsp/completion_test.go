package lsp

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
)

type completionItem struct {
	Label, Documentation, SortText string
	Preselect                      bool
	InsertTextFormat               protocol.InsertTextFormat
	TextEdit                       protocol.TextEdit
}

type completionList struct {
	IsIncomplete bool
	Items        []completionItem
}

func (l completionList) labels() (labels []string) {
	for _, item := range l.Items {
		labels = append(labels, item.Label)
	}
	return labels
}

func init() {
	// complete(place, labels...) gives the whole list, or its start if the last label is "...".
	markerChecks["complete"] = func(m *marker) {
		have, want := completionsAt(m).labels(), m.texts(1)
		if n := len(want) - 1; n >= 0 && want[n] == "..." {
			have, want = have[:min(n, len(have))], want[:n]
		}
		if !slices.Equal(have, want) {
			m.errorf("have %q, want %q", have[:min(len(have), 12)], want)
		}
	}
	// omits(place, labels...) gives some that a list does not have.
	markerChecks["omits"] = func(m *marker) {
		have := completionsAt(m).labels()
		if len(have) == 0 || slices.ContainsFunc(m.texts(1), func(label string) bool { return slices.Contains(have, label) }) {
			m.errorf("have %q, want others than %q", have, m.texts(1))
		}
	}
	// accept(place, label, parts...) gives parts of the line once an item is chosen. One after a minus must be absent.
	markerChecks["accept"] = func(m *marker) {
		list := completionsAt(m)
		i := slices.Index(list.labels(), m.text(1))
		if i < 0 {
			m.fatalf("%s is not among %q", m.text(1), list.labels())
		}
		edit := list.Items[i].TextEdit
		line := m.offset(protocol.Position{Line: uint32(m.line)})
		code, _, _ := strings.Cut(m.edited(edit)[line:], "//@")
		for _, part := range m.texts(2) {
			if part, absent := strings.CutPrefix(part, "-"); strings.Contains(code, part) == absent {
				m.errorf("%q replaces %q, and %q is wanted (%t)", edit.NewText, m.slice(edit.Range), part, !absent)
			}
		}
	}
	// broken() excuses the diagnostics of a file that is being typed.
	markerChecks["broken"] = func(m *marker) { m.unmarked.Diagnostics = nil }
}

func completionsAt(m *marker) (list completionList) {
	m.must("textDocument/completion", m.params(), &list)
	if !slices.IsSortedFunc(list.Items, func(a, b completionItem) int { return strings.Compare(a.SortText, b.SortText) }) {
		m.errorf("an editor would sort the items otherwise")
	}
	return list
}

func TestASpaceOffersOnlyInferredTypes(t *testing.T) {
	e := start(t, fmt.Sprintf(everyCapability, "utf-8"), "func.func @f(%x: f16) {\n  %y = math.exp %x : \n}")
	for column, want := range map[uint32][]string{16: nil, 21: {"f16"}} {
		var list completionList
		e.must("textDocument/completion", object{
			"textDocument": e.document(), "position": protocol.Position{Line: 1, Character: column}, "context": object{"triggerKind": 2, "triggerCharacter": " "},
		}, &list)
		if !list.IsIncomplete || !slices.Equal(list.labels(), want) || want != nil && !list.Items[0].Preselect {
			t.Errorf("at column %d: have %+v, want %q", column, list, want)
		}
	}
}

const steered = `func.func @f(%x: tensor<64xf32>) -> tensor<64xf32> {
  %y = math.exp %x {irls.vector = 2, irls.t} : tensor<64xf32>
  return %y : tensor<64xf32>
}
`

func TestCompletion(t *testing.T) {
	const snippets = `{"textDocument": {"completion": {"completionItem": {"snippetSupport": true}}}}`
	for _, c := range []struct {
		capabilities, before, label, text string
		format                            protocol.InsertTextFormat
		replaced                          protocol.Range
	}{
		{snippets, "} :", "irls.tile", "irls.tile = [${1:128}, ${2:128}, ${3:32}]", protocol.InsertTextFormatSnippet, span(1, 37, 1, 43)},
		{"{}", "} :", "irls.tile", "irls.tile = [128, 128, 32]", protocol.InsertTextFormatPlainText, span(1, 37, 1, 43)},
		{"{}", "vector", "irls.block", "irls.block", protocol.InsertTextFormatPlainText, span(1, 20, 1, 31)},
	} {
		e := start(t, c.capabilities, steered)
		var list completionList
		e.must("textDocument/completion", object{"textDocument": e.document(), "position": find(steered, c.before)}, &list)
		items := list.Items
		i := slices.IndexFunc(items, func(it completionItem) bool { return it.Label == c.label })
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
