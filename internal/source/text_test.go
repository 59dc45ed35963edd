package source

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func randomText(rng *rand.Rand, lines int) string {
	var b strings.Builder
	for range lines {
		b.WriteString(strings.Repeat("x", []int{0, 7, 90, 3 * pieceSize}[min(rng.IntN(4), rng.IntN(40), rng.IntN(40))]))
		b.WriteString([]string{"\n", "\r\n", "é"}[rng.IntN(3)])
	}
	return b.String()
}

func TestTextAgreesWithAPlainString(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	want := randomText(rng, 60)
	text := NewText(want)
	for range 400 {
		start := rng.IntN(len(want) + 1)
		edit := Edit{Span{int32(start), int32(min(len(want), start+rng.IntN(3)*rng.IntN(2*pieceSize)))}, randomText(rng, rng.IntN(4))}
		before, was := text, want
		text, want = text.Apply(edit), want[:start]+edit.Text+want[edit.Span.End:]
		if text.String() != want || before.String() != was || before.Apply(before.EditTo(want)).String() != want {
			t.Fatalf("wrong text after replacing %v", edit.Span)
		}
		for _, p := range text.pieces[:len(text.pieces)-1] {
			if !strings.HasSuffix(p.text, "\n") {
				t.Fatal("a line straddles two pieces")
			}
		}
		offset, lines := rng.IntN(len(want)+1), strings.Split(want, "\n")
		line, column := text.Position(int32(offset))
		if int(line) != strings.Count(want[:offset], "\n") || int(column) != offset-strings.LastIndex(want[:offset], "\n")-1 {
			t.Fatalf("offset %d is not at %d:%d", offset, line, column)
		}
		if text.LineText(line) != strings.TrimSuffix(lines[line], "\r") || !text.Line(int32(len(lines))).Empty() {
			t.Fatalf("line %d is wrong", line)
		}
	}
}
