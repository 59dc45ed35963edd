package lsp

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"irls/internal/mutate"
)

func askDelta(e *editor, previous string) (result protocol.SemanticTokensDelta) {
	e.must("textDocument/semanticTokens/full/delta", object{"textDocument": e.document(), "previousResultId": previous}, &result)
	return result
}

func TestDeltasAddUpToAllTokens(t *testing.T) {
	content, err := os.ReadFile("../examples/rms_norm.mlir")
	if err != nil {
		t.Fatal(err)
	}
	for seed := range uint64(20) {
		rng, text := rand.New(rand.NewPCG(seed, 0)), string(content)
		e := start(t, fmt.Sprintf(everyCapability, "utf-16"), text)
		shown := askTokens(e, "full", object{})
		for range 15 {
			for range 1 + rng.IntN(2) {
				text, _ = mutate.Apply(text, mutate.Any(rng, text))
				e.change(object{"text": strings.ToValidUTF8(text, "?")})
			}
			delta := askDelta(e, *shown.ResultID)
			if rng.IntN(4) == 0 {
				continue // The editor drops a reply that came too late.
			}
			for _, edit := range delta.Edits {
				shown.Data = slices.Replace(shown.Data, int(edit.Start), int(edit.Start+edit.DeleteCount), edit.Data...)
			}
			shown.ResultID = delta.ResultID
			if all := askTokens(e, "range", object{"range": span(0, 0, 1<<20, 0)}); !slices.Equal(shown.Data, all.Data) {
				t.Fatalf("seed %d: the deltas have gone astray in\n%s", seed, text)
			}
		}
	}
}

func TestADeltaHoldsOnlyTheLinesThatChanged(t *testing.T) {
	text := "func.func @f(%a: f32) {\n" + strings.Repeat("  vector.print %a : f32\n", 100) + "  return\n}\n"
	e := start(t, fmt.Sprintf(everyCapability, "utf-8"), text)
	id := *askTokens(e, "full", object{}).ResultID
	for _, c := range []struct {
		what, text string
		at         protocol.Range
		tokens     int
	}{
		{"nothing", "", span(0, 0, 0, 0), 0},
		{"a name", "bc", span(50, 17, 50, 17), 6},
		{"a new parameter", ", %b: i1", span(0, 20, 0, 20), 9},
		{"the parameter that all lines use", "z", span(0, 14, 0, 15), 100*3 + 1},
	} {
		e.change(object{"range": c.at, "text": c.text})
		delta, sent := askDelta(e, id), 0
		for _, edit := range delta.Edits {
			sent += len(edit.Data) / 5
		}
		if id = *delta.ResultID; sent != c.tokens {
			t.Errorf("changing %s sends %d tokens, not %d", c.what, sent, c.tokens)
		}
	}
	if all := askTokens(e, "full/delta", object{"previousResultId": "unknown"}); len(all.Data) < 1500 {
		t.Errorf("an unknown result gets %d numbers, not all of them", len(all.Data))
	}
}

func TestAnEmptyListInADeltaIsSpelledOut(t *testing.T) {
	e := start(t, fmt.Sprintf(everyCapability, "utf-8"), "")
	for _, c := range []struct{ text, want string }{{"#a = 1\n#b = 2\n", `"edits":[]`}, {"#a = 1\n", `"data":[]`}} {
		e.change(object{"text": "#a = 1\n#b = 2\n"})
		id := askTokens(e, "full", object{}).ResultID
		e.change(object{"text": c.text})
		var delta jsonrpc2.RawMessage
		e.must("textDocument/semanticTokens/full/delta", object{"textDocument": e.document(), "previousResultId": id}, &delta)
		requireAll(t, string(delta), c.want)
	}
}
