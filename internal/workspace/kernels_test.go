package workspace

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"irls/internal/kir"
	"irls/lower"
)

// Hints lower a few ops at a time, and must show the kernels that export makes of the whole.
func TestASurveyFindsTheKernelsOfExport(t *testing.T) {
	files, _ := filepath.Glob("../../examples/*.mlir")
	if len(files) == 0 {
		t.Fatal("there are no examples")
	}
	outline := func(profiles []kir.Profile) (lines []string) {
		for _, p := range profiles { // The sizes that are only known at run time may go by other names.
			lines = append(lines, fmt.Sprint(p.Name, p.Family, p.Lines, p.Block, p.SharedBytes))
		}
		slices.Sort(lines)
		return slices.Compact(lines)
	}
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		program := Open(string(content)).Programs()[0]
		module, err := lower.Module(t.Context(), program, lower.Options{})
		surveyed, surveyErr := lower.KernelsIn(t.Context(), program, extent(program), lower.Options{})
		if err != nil || surveyErr != nil {
			t.Fatal(file, err, surveyErr)
		}
		if difference := cmp.Diff(outline(module.Profiles()), outline(surveyed)); difference != "" {
			t.Errorf("%s, -export +survey:\n%s", file, difference)
		}
	}
}
