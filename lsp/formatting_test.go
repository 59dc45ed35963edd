package lsp

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.lsp.dev/protocol"
)

func init() { markerChecks["formats"] = checkLineFormat }

// formats("code") says what formatting the marker's line makes of it. No other line may change.
func checkLineFormat(m *marker) {
	var edits []protocol.TextEdit
	line := uint32(m.line)
	m.must("textDocument/rangeFormatting", object{"textDocument": m.document(), "range": span(line, 0, line+1, 0), "options": object{}}, &edits)
	want := strings.Split(m.content, "\n")
	want[m.line] = m.text(0) + " " + want[m.line][len(m.code):]
	if diff := cmp.Diff(strings.Join(want, "\n"), m.edited(edits...)); diff != "" {
		m.errorf("%s", diff)
	}
}

func TestFormattingMakesTheSmallestEdits(t *testing.T) {
	e := start(t, "{}", "\uFEFF module  {\r\n    func.func private @\"é\"(i1,i1)\r\n} ")
	var edits []protocol.TextEdit
	e.must("textDocument/formatting", object{"textDocument": e.document(), "options": object{"tabSize": 8, "insertSpaces": false}}, &edits)
	want := []protocol.TextEdit{
		{Range: span(0, 1, 0, 2)}, {Range: span(0, 9, 0, 10)}, {Range: span(1, 2, 1, 4)}, {Range: span(1, 30, 1, 30), NewText: " "}, {Range: span(2, 1, 2, 2)},
	}
	if diff := cmp.Diff(want, edits); diff != "" {
		t.Error(diff)
	}
}
