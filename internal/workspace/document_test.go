package workspace

import (
	"math/rand/v2"
	"testing"

	"irls/internal/mutate"
	"irls/internal/source"
)

func TestEditsApplyToARefusedTextToo(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		const start = "ML\xefR text" // It is refused until an edit breaks its start.
		text, document := start, Open(start)
		for range 2 {
			var edits []source.Edit
			for range 4 {
				from := rng.Int32N(int32(len(text)) + 1)
				edit := source.Edit{Span: source.Span{Start: from, End: min(from+rng.Int32N(4), int32(len(text)))}, Text: "xyz"[rng.IntN(4):]}
				text, _ = mutate.Apply(text, edit)
				edits = append(edits, edit)
			}
			if document.Edit(edits...); document.Text().String() != text {
				t.Fatalf("%v gave %q, want %q", edits, document.Text().String(), text)
			}
		}
	}
}
