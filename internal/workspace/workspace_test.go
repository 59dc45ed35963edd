package workspace

import (
	"context"
	"errors"
	"flag"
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
