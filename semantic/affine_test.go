package semantic_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"irls/internal/diag"
	"irls/internal/source"
	"irls/internal/workspace"
)

// affineChain returns a loop in which each of n sums adds the one before it to itself, and is then
// used as a subscript. All of them are symbols as long as %v0 is.
func affineChain(n int) string {
	var b strings.Builder
	b.WriteString("func.func @f(%m: memref<?xf32>, %n: index) {\n  affine.for %i = 0 to 8 {\n    %v0 = arith.addi %n, %n : index\n")
	for i := 1; i <= n; i++ {
		fmt.Fprintf(&b, "    %%v%d = arith.addi %%v%d, %%v%[2]d : index\n    affine.load %%m[%%v%[1]d] : memref<?xf32>\n", i, i-1)
	}
	return b.String() + "  }\n  return\n}\n"
}

func replaceFirst(document *workspace.Document, old, replacement string) {
	text := document.Text()
	start := int32(strings.Index(text.Slice(source.Span{End: text.Len()}), old))
	document.Edit(source.Edit{Span: source.Span{Start: start, End: start + int32(len(old))}, Text: replacement})
}

// Following each path would take 2^n steps, and following the chain anew for each use n^2.
func TestAnEditAtTheHeadOfALongAffineChainReachesAllItsUses(t *testing.T) {
	document := workspace.Open(affineChain(20_000))
	for _, step := range []struct {
		old, replacement string
		rejected         bool
	}{{"%n, %n", "%n, %i", true}, {"%n, %i", "%n, %n", false}} {
		replaceFirst(document, step.old, step.replacement)
		if found := document.Diagnostics(); diag.HasErrors(found) != step.rejected {
			t.Fatalf("with %s there are %d findings", step.replacement, len(found))
		}
	}
}

// The edits include uses before definitions, and so cycles, on which mlir-opt itself overflows its stack.
func TestAffineClassesAfterEditsAreThoseOfAFreshCheck(t *testing.T) {
	const values = 6
	random := rand.New(rand.NewPCG(1, 2))
	operand := func() string {
		return []string{"%n", "%n", "%i", fmt.Sprintf("%%v%d", random.IntN(values)), fmt.Sprintf("%%v%d", random.IntN(values))}[random.IntN(5)]
	}
	lines := strings.SplitAfter(affineChain(values), "\n")
	document := workspace.Open(strings.Join(lines, ""))
	for range 500 {
		value := random.IntN(values)
		form := []string{"arith.addi %s, %s : index", "arith.divui %s, %s : index", "affine.apply affine_map<(i)[s] -> (i + s)>(%s)[%s]"}[random.IntN(3)]
		line, replacement := max(2, 2*value+1), fmt.Sprintf("    %%v%d = "+form+"\n", value, operand(), operand())
		replaceFirst(document, lines[line], replacement)
		lines[line] = replacement
		text := strings.Join(lines, "")
		if have, want := document.Diagnostics(), workspace.Open(text).Diagnostics(); !reflect.DeepEqual(have, want) {
			t.Fatalf("after edits: %v\nafresh: %v\n%s", have, want, text)
		}
	}
}
