package extent_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"irls/internal/extent"
	"irls/internal/mutate"
	"irls/internal/source"
	"irls/semantic"
	"irls/syntax"
)

func requireNestedFolds(t *testing.T, file *syntax.File) {
	folds, err := extent.Folds(t.Context(), file)
	if err != nil {
		t.Fatal(err)
	}
	for i, a := range folds {
		first, _ := file.Text.Position(a.Start)
		if last, _ := file.Text.Position(a.End); a.First != first || a.Last != last || last <= first {
			t.Fatalf("%+v has the wrong lines in\n%s", a, file.Text)
		}
		for _, b := range folds[i+1:] {
			if b.Start < a.Start || b.Start < a.End && a.End < b.End {
				t.Fatalf("%+v and %+v cross in\n%s", a, b, file.Text)
			}
		}
	}
}

func requireGrowingSelections(t *testing.T, file *syntax.File, offset int32) {
	inner := source.Span{Start: offset, End: offset}
	for i, span := range extent.Selections(file, offset) {
		if inner.Start < span.Start || span.End < inner.End || i > 0 && span == inner {
			t.Fatalf("at %d, %v does not widen %v in\n%s", offset, span, inner, file.Text)
		}
		inner = span
	}
	if inner != (source.Span{End: file.Text.Len()}) {
		t.Fatalf("the widest selection is %v", inner)
	}
}

func FuzzExtents(f *testing.F) {
	paths, _ := filepath.Glob("../../testdata/check/*.mlir")
	for i, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for text := range strings.SplitAfterSeq(string(content), "// -----\n") {
			f.Add(text, uint64(i))
		}
	}
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		rng := rand.New(rand.NewPCG(seed, 0))
		mutated, _ := mutate.Apply(text, mutate.Any(rng, text))
		for _, text := range []string{text, mutated, text[:rng.IntN(len(text)+1)]} {
			file := syntax.Parse(source.NewText(text), semantic.Core())
			requireNestedFolds(t, file)
			requireGrowingSelections(t, file, file.Text.Len())
			for range 10 {
				requireGrowingSelections(t, file, rng.Int32N(file.Text.Len()+1))
			}
		}
	})
}

func TestABlockHoldsARegionThatOpensOnItsFirstLine(t *testing.T) {
	const text = "func.func @f() {\n^bb0: scf.execute_region { // note\n    scf.yield\n  }\n  return\n}\n"
	requireNestedFolds(t, syntax.Parse(source.NewText(text), semantic.Core()))
}
