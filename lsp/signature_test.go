package lsp

import (
	"testing"

	"go.lsp.dev/protocol"
)

type signatureHelp[Label any] struct {
	Signatures []struct {
		Label      string
		Parameters []struct{ Label Label }
	}
	ActiveParameter int
}

func init() {
	// signature(place, label) gives the first signature, with bars around the active parameter; "" if there is none.
	markerChecks["signature"] = func(m *marker) {
		var help signatureHelp[[2]uint32]
		m.must("textDocument/signatureHelp", m.params(), &help)
		have := ""
		if len(help.Signatures) > 0 {
			first := help.Signatures[0]
			if have = first.Label; help.ActiveParameter < len(first.Parameters) {
				label, columns := clientText{have, m.utf8}, first.Parameters[help.ActiveParameter].Label
				active := span(0, columns[0], 0, columns[1])
				have = label.edited(protocol.TextEdit{Range: active, NewText: "|" + label.slice(active) + "|"})
			}
		}
		if have != m.text(1) {
			m.errorf("have %q, want %q", have, m.text(1))
		}
	}
}

func TestParametersAreTextForAClientWithoutOffsets(t *testing.T) {
	const text = "func.func @f(%x: f32) {\n  %y = arith.addf %x, )\n}"
	e := start(t, "{}", text)
	var help signatureHelp[string]
	e.must("textDocument/signatureHelp", object{"textDocument": e.document(), "position": find(text, ")\n")}, &help)
	if len(help.Signatures) != 1 || help.Signatures[0].Parameters[help.ActiveParameter].Label != "%rhs" {
		t.Errorf("have %+v, want %%rhs to be active", help)
	}
}
