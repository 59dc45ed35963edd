package highlight_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"irls/internal/highlight"
	"irls/internal/mutate"
	"irls/internal/source"
	"irls/semantic"
	"irls/syntax"
)

func parse(text string) *syntax.File { return syntax.Parse(source.NewText(text), semantic.Core()) }

// tokensIn returns tokens that count from the start of their lines' span.
func tokensIn(t *testing.T, file *syntax.File, start, end int32) (tokens []highlight.Token) {
	err := highlight.Tokens(t.Context(), file, source.Span{Start: start, End: end}, func(token highlight.Token) {
		token.Span = token.Shift(-start)
		tokens = append(tokens, token)
	})
	if err != nil {
		t.Fatal(err)
	}
	return tokens
}

func requireEveryWordOnce(t *testing.T, text string, tokens []highlight.Token) {
	at := int32(0)
	for _, token := range append(tokens, highlight.Token{Span: source.Span{Start: int32(len(text)), End: int32(len(text))}}) {
		if token.Start < at || strings.Contains(text[token.Start:token.End], "\n") {
			t.Fatalf("%+v overlaps another token, or spans lines, in\n%s", token, text)
		}
		if strings.ContainsAny(text[at:token.Start], `abcdefghijklmnopqrstuvwxyz0123456789"`) {
			t.Fatalf("%q has no colour in\n%s", text[at:token.Start], text)
		}
		at = token.End
	}
}

func FuzzTokens(f *testing.F) {
	paths, _ := filepath.Glob("../../testdata/check/*.mlir")
	for i, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for parts := range slices.Chunk(strings.SplitAfter(string(content), "// -----\n"), 4) {
			f.Add(strings.Join(parts, ""), uint64(i))
		}
	}
	f.Fuzz(requireSoundThroughEdits)
}

func requireSoundThroughEdits(t *testing.T, text string, seed uint64) {
	rng, before := rand.New(rand.NewPCG(seed, 0)), parse(text)
	for range 4 {
		edit := mutate.Any(rng, text)
		text, _ = mutate.Apply(text, edit)
		after := before.Edit(edit)
		size, changed := after.Text.Len(), highlight.Changed(before, after)
		all := tokensIn(t, after, 0, size)
		requireEveryWordOnce(t, text, all)
		head, tail := tokensIn(t, after, 0, changed.Start), tokensIn(t, after, changed.End, size)
		if !slices.Equal(head, tokensIn(t, before, 0, changed.Start)) || !slices.Equal(tail, tokensIn(t, before, changed.End-edit.Growth(), before.Text.Len())) {
			t.Fatalf("%#v changes tokens outside %v of\n%s", edit, changed, text)
		}
		for i, token := range tail {
			if token.Span = token.Shift(changed.End); token != all[len(all)-len(tail)+i] {
				t.Fatalf("%+v is not among the whole file's tokens in\n%s", token, text)
			}
		}
		before = after
	}
}

func TestAKeystrokeInALargeFunctionChangesItsLine(t *testing.T) {
	const line = "  scf.for %i = %n to %n step %n {\n    vector.print %i : index\n  }\n"
	text := "func.func @f(%n: index) {\n" + strings.Repeat(line, 1000) + "  return\n}\n"
	before, at := parse(text), int32(strings.Index(text, "print")+500*len(line))
	for _, typed := range []string{"x", " ", "%", "(", `"`} {
		after := before.Edit(source.Edit{Span: source.Span{Start: at, End: at}, Text: typed})
		if changed := after.Text.Slice(highlight.Changed(before, after)); strings.Count(changed, "\n") != 1 {
			t.Errorf("typing %s changes %d bytes", typed, len(changed))
		}
	}
}

func BenchmarkChangedInALongBody(b *testing.B) {
	const head, line, lines = "func.func @f() {\n", "  some.op\n", 200_000
	before, at := parse(head+strings.Repeat(line, lines)+"}\n"), int32(len(head)+lines/2*len(line)+len("  some"))
	after := before.Edit(source.Edit{Span: source.Span{Start: at, End: at}, Text: "x"})
	for b.Loop() {
		highlight.Changed(before, after)
	}
}

// The versions of a long body share chunks of it, which the comparison skips.
func TestEditsOfALongBodyChangeNoTokensElsewhere(t *testing.T) {
	text := "func.func @f(%n: index) {\n" + strings.Repeat("  vector.print %n : index\n", 3000) + "  return\n}\n"
	for seed := range uint64(10) {
		requireSoundThroughEdits(t, text, seed)
	}
}
