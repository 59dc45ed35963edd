package lsp

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

func init() {
	markerChecks["def"] = checkDefinition    // def(place, definition), or def(place) for none
	markerChecks["refs"] = checkReferences   // refs(place, definition, uses...) checks the highlights too.
	markerChecks["rename"] = checkRename     // rename(place, "new name", "new text", places...)
	markerChecks["norename"] = checkNoRename // norename(place, "new name", "part of the message")
	markerChecks["outline"] = checkOutline   // outline("the whole tree")
	markerChecks["callers"] = checkCalls     // callers(place, "@f", sites..., "@g", sites...)
	markerChecks["callees"] = checkCalls     // the same
	markerChecks["link"] = checkDocumentLink // link(place, "target, from the file's folder"), or link(place) for none
}

func checkDefinition(m *marker) {
	var links []protocol.LocationLink
	m.must("textDocument/definition", m.params(), &links)
	var have []protocol.Range
	for _, link := range links {
		if have = append(have, link.TargetSelectionRange); !strings.Contains(m.slice(link.TargetRange), m.slice(link.TargetSelectionRange)) {
			m.errorf("the target %v lacks its name", link.TargetRange)
		}
	}
	if !slices.Equal(have, m.places(1)) {
		m.errorf("have %v, want %v", have, m.places(1))
	}
}

func (m *marker) inTextOrder(places []protocol.Range) []protocol.Range {
	return slices.SortedFunc(slices.Values(places), func(a, b protocol.Range) int { return m.offset(a.Start) - m.offset(b.Start) })
}

func checkReferences(m *marker) {
	ranges := func(method string, withDefinition bool) (all, written []protocol.Range) {
		params := m.params()
		params["context"] = object{"includeDeclaration": withDefinition}
		var found []protocol.DocumentHighlight
		m.must(method, params, &found)
		for _, place := range found {
			if all = append(all, place.Range); place.Kind == protocol.DocumentHighlightKindWrite {
				written = append(written, place.Range)
			}
		}
		return all, written
	}
	all, _ := ranges("textDocument/references", true)
	uses, _ := ranges("textDocument/references", false)
	lit, written := ranges("textDocument/documentHighlight", false)
	want := m.inTextOrder(m.places(1))
	if !slices.Equal(all, want) || !slices.Equal(lit, want) || !slices.Equal(uses, m.inTextOrder(m.places(2))) || !slices.Equal(written, m.places(1)[:1]) {
		m.errorf("have %v, the uses %v and the highlights %v, of which %v define; want %v", all, uses, lit, written, m.places(1))
	}
}

func checkRename(m *marker) {
	var prepared protocol.PrepareRenamePlaceholder
	m.must("textDocument/prepareRename", m.params(), &prepared)
	if !slices.Contains(m.places(3), prepared.Range) || prepared.Placeholder != m.slice(prepared.Range) {
		m.errorf("prepared %+v", prepared)
	}
	var result struct {
		DocumentChanges []struct {
			TextDocument struct{ Version int32 }
			Edits        []protocol.TextEdit
		}
	}
	params := m.params()
	params["newName"] = m.text(1)
	if _, refusal := m.call("textDocument/rename", params, &result); len(result.DocumentChanges) != 1 {
		m.fatalf("no edit: %s", refusal)
	}
	var have []protocol.Range
	var texts []string
	for _, edit := range result.DocumentChanges[0].Edits {
		have, texts = append(have, edit.Range), append(texts, edit.NewText)
	}
	spelled := strings.Join(slices.Compact(texts), "|")
	if want := m.inTextOrder(m.places(3)); !slices.Equal(have, want) || spelled != m.text(2) || result.DocumentChanges[0].TextDocument.Version != m.version {
		m.errorf("have %q at %v, want %q at %v", spelled, have, m.text(2), want)
	}
}

func checkNoRename(m *marker) {
	params := m.params()
	params["newName"] = m.text(1)
	if code, message := m.call("textDocument/rename", params, nil); code != requestFailed || !strings.Contains(message, m.text(2)) {
		m.errorf("to %s: have error %d %q, want %q", m.text(1), code, message, m.text(2))
	}
}

func checkOutline(m *marker) {
	var tree []protocol.DocumentSymbol
	m.must("textDocument/documentSymbol", object{"textDocument": m.document()}, &tree)
	var spell func([]protocol.DocumentSymbol, protocol.Range) string
	spell = func(symbols []protocol.DocumentSymbol, parent protocol.Range) string {
		var words []string
		for _, symbol := range symbols {
			for _, pair := range [][2]protocol.Range{{parent, symbol.Range}, {symbol.Range, symbol.SelectionRange}} {
				if m.offset(pair[1].Start) < m.offset(pair[0].Start) || m.offset(pair[1].End) > m.offset(pair[0].End) {
					m.errorf("%s: %v is outside %v", symbol.Name, pair[1], pair[0])
				}
			}
			word := fmt.Sprint(symbol.Name, ":", symbol.Kind)
			if symbol.Children != nil {
				word += "{" + spell(symbol.Children, symbol.Range) + "}"
			}
			words = append(words, word)
		}
		return strings.Join(words, " ")
	}
	if have := spell(tree, span(0, 0, uint32(strings.Count(m.content, "\n")+1), 0)); have != m.text(0) {
		m.errorf("have\n%s\nwant\n%s", have, m.text(0))
	}
}

type callsResult []struct {
	From, To   struct{ Name string }
	FromRanges []protocol.Range
}

func checkCalls(m *marker) {
	var items []object
	if m.must("textDocument/prepareCallHierarchy", m.params(), &items); len(items) != 1 {
		m.fatalf("prepared %v", items)
	}
	var result callsResult
	method := map[string]string{"callers": "callHierarchy/incomingCalls", "callees": "callHierarchy/outgoingCalls"}[m.kind]
	m.must(method, object{"item": items[0]}, &result)
	var have, want []any
	for _, calls := range result {
		have = append(have, calls.From.Name+calls.To.Name)
		for _, site := range calls.FromRanges {
			have = append(have, site)
		}
	}
	for i, text := range m.texts(1) {
		if strings.HasPrefix(text, "@") {
			want = append(want, text)
		} else {
			want = append(want, m.place(i+1))
		}
	}
	if !slices.Equal(have, want) {
		m.errorf("have %v, want %v", have, want)
	}
}

func checkDocumentLink(m *marker) {
	var links []struct {
		Range  protocol.Range
		Target string
	}
	m.must("textDocument/documentLink", object{"textDocument": m.document()}, &links)
	var have []string
	for _, link := range links {
		if link.Range.Start == m.place(0).Start {
			have = append(have, strings.TrimPrefix(link.Target, uri.File(filepath.Dir(m.uri.FsPath())).String()+"/"))
			if link.Range != m.place(0) {
				m.errorf("the link covers %q", m.slice(link.Range))
			}
		}
	}
	if !slices.Equal(have, m.texts(1)) {
		m.errorf("have %q, want %q", have, m.texts(1))
	}
}

const callingFunctions = "\uFEFFmodule @m {\r\n\tfunc.func private @f(i32)\r\n\tfunc.func @g(%x: i32) {\r\n\t\tcall @f(%x) : (i32) -> ()\r\n\t\treturn\r\n\t}\r\n}\r\n"

func TestNavigationForAPlainClient(t *testing.T) {
	e := start(t, "{}", callingFunctions)
	params := object{"textDocument": e.document(), "position": find(callingFunctions, "@f(%x)"), "newName": "h"}

	var definition protocol.Location
	if e.must("textDocument/definition", params, &definition); definition != (protocol.Location{URI: e.uri, Range: span(1, 19, 1, 21)}) {
		t.Errorf("the definition is %+v", definition)
	}
	var renamed struct {
		Changes map[uri.URI][]protocol.TextEdit
	}
	e.must("textDocument/rename", params, &renamed)
	if have := (clientText{content: callingFunctions}).edited(renamed.Changes[e.uri]...); have != strings.ReplaceAll(callingFunctions, "@f", "@h") {
		t.Errorf("the rename gives %q", have)
	}
	var flat []struct{ Name, ContainerName string }
	if e.must("textDocument/documentSymbol", object{"textDocument": e.document()}, &flat); fmt.Sprint(flat) != "[{@m } {@f @m} {@g @m}]" {
		t.Errorf("the symbols are %v", flat)
	}
}

func TestCallHierarchyOutlivesAnEdit(t *testing.T) {
	e := start(t, "{}", callingFunctions)
	var items []object
	e.must("textDocument/prepareCallHierarchy", object{"textDocument": e.document(), "position": find(callingFunctions, "@f")}, &items)
	e.change(object{"range": span(1, 0, 1, 0), "text": "\tfunc.func private @e(i32)\n"})
	var result callsResult
	e.must("callHierarchy/incomingCalls", object{"item": items[0]}, &result)
	if len(result) != 1 || result[0].From.Name != "@g" || !slices.Equal(result[0].FromRanges, []protocol.Range{span(4, 7, 4, 9)}) {
		t.Errorf("the callers are %+v", result)
	}
}
