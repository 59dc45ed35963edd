package lsp

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
)

func init() { markerChecks["folds"], markerChecks["selects"] = checkFold, checkSelection }

func foldsOf(e *editor) (folds []protocol.FoldingRange) {
	e.must("textDocument/foldingRange", object{"textDocument": e.document()}, &folds)
	return folds
}

// folds(lines, kind) says how far down the fold that starts on this line ends; folds() that there is none.
func checkFold(m *marker) {
	var have []string
	for _, fold := range foldsOf(m.editor) {
		if int(fold.StartLine) == m.line {
			have = append(have, strings.Fields(fmt.Sprint(fold.EndLine-fold.StartLine, " ", fold.Kind))...)
		}
	}
	if !slices.Equal(have, m.texts(0)) {
		m.errorf("have %q", have)
	}
}

// selects(place, "text"...) lists the narrowest selections. Three dots stand for the rest of one.
func checkSelection(m *marker) {
	var chains []*protocol.SelectionRange
	m.must("textDocument/selectionRange", object{"textDocument": m.document(), "positions": []any{m.place(0).Start}}, &chains)
	step := chains[0]
	for i, want := range m.texts(1) {
		have := m.slice(step.Range)
		if start, open := strings.CutSuffix(want, "..."); have != want && (!open || !strings.HasPrefix(have, start)) {
			m.fatalf("step %d is %q, not %q", i+1, have, want)
		}
		step = step.Parent
	}
}

func TestFoldsFollowWhatTheClientOffers(t *testing.T) {
	const text = "func.func @f(%c: i1) {\r\n  scf.if %c {\r\n    a.b\r\n  } else {\r\n    a.b \"😀\" }\r\n  return\r\n}\r\n// a\r\n// b"
	for offer, want := range map[string]string{
		`{}`:                        "0:22-6:0 1:13-3:2 3:10-4:13 7:4-8:4",
		`{"lineFoldingOnly": true}`: "0-5 1-2 7-8",
		`{"rangeLimit": 0}`:         "",
		`{"lineFoldingOnly": true, "rangeLimit": 2}`: "0-5 7-8",
	} {
		var have []string
		for _, f := range foldsOf(start(t, `{"textDocument": {"foldingRange": `+offer+`}}`, text)) {
			if f.StartCharacter == nil {
				have = append(have, fmt.Sprintf("%d-%d", f.StartLine, f.EndLine))
			} else {
				have = append(have, fmt.Sprintf("%d:%d-%d:%d", f.StartLine, *f.StartCharacter, f.EndLine, *f.EndCharacter))
			}
		}
		if strings.Join(have, " ") != want {
			t.Errorf("%s gets %s, not %s", offer, have, want)
		}
	}
}
