package workspace

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"irls/internal/mutate"
	"irls/internal/source"
)

var samples = flag.String("samples", "../../examples/*.mlir", "files to edit, besides the checker's cases")

func sampleTexts(t *testing.T) (texts []string) {
	cases, _ := filepath.Glob("../../testdata/check/*.mlir")
	more, _ := filepath.Glob(*samples)
	for _, file := range append(cases, more...) {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, strings.Split(string(content), "// -----\n")...)
	}
	return texts
}

// Hover lowers in files with errors, and export meets every valid op, whether it can translate it or not.
func TestNoHoverOrExportMeetsABug(t *testing.T) {
	rng, kernels := rand.New(rand.NewPCG(4, 4)), 0
	for _, text := range sampleTexts(t) {
		for range 3 {
			document := Open(text)
			_, err := document.CUDA(context.Background(), Request{})
			_, hintErr := document.Hints(t.Context(), source.Span{End: document.Text().Len()}, HintKinds{true, true}, "")
			err = errors.Join(hintErr, err)
			for function := range document.Functions() {
				_, kernelsErr := document.DescribeKernels(t.Context(), RequestFor(function, ""))
				_, firstErr := document.DescribeFirstKernels(t.Context(), function, "")
				err = errors.Join(kernelsErr, firstErr, err)
			}
			for _, program := range document.Programs() {
				for op := range program.Root().Walk() {
					description, _, hoverErr := document.Describe(context.Background(), op.Locate(op.NameSpan).Start, "")
					if err = errors.Join(hoverErr, err); description != nil && description.Paragraphs[len(description.Paragraphs)-1].Language == "kir" {
						kernels++
					}
				}
			}
			if bug := (*Bug)(nil); errors.As(err, &bug) {
				t.Errorf("%v\n%s\n%s", bug, text, bug.Stack)
			}
			text, _ = mutate.Apply(text, mutate.Swap(rng, text))
		}
	}
	if kernels == 0 {
		t.Error("no hover showed a kernel")
	}
}

func TestTheFirstKernelsCostNoMoreThanAllWhenALongLoopIsRefused(t *testing.T) {
	var text strings.Builder
	text.WriteString("func.func @f(%v0: f32, %n: index, %m: memref<?xf32>) {\n  scf.parallel (%i) = (%n) to (%n) step (%n) {\n")
	for i := range 4000 {
		fmt.Fprintf(&text, "    %%v%d = arith.negf %%v%d : f32\n", i+1, i)
	}
	text.WriteString("    memref.store %v4000, %m[%i] : memref<?xf32>\n    %refused = arith.extf %v4000 : f32 to f128\n  }\n  return\n}\n")
	document := Open(text.String())
	function := document.FunctionAt(0)
	first := testing.AllocsPerRun(1, func() { _, _ = document.DescribeFirstKernels(t.Context(), function, "") })
	all := testing.AllocsPerRun(1, func() { _, _ = document.DescribeKernels(t.Context(), RequestFor(function, "")) })
	if first > 2*all {
		t.Errorf("the first kernels took %v allocations, and all of them %v", first, all)
	}
}
