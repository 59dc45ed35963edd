package structured_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"irls/internal/affine"
	"irls/internal/ir"
	"irls/internal/judge"
	"irls/internal/structured"
	"irls/internal/workspace"
)

// bufferOps leaves out the ops on tensors: the cases never use their results, so a pass may drop them.
func bufferOps(text string) (ops []*ir.Stmt) {
	for op := range workspace.Open(text).Programs()[0].Root().Walk() {
		if structured.Is(op.Stmt) && len(op.Results) == 0 {
			ops = append(ops, op.Stmt)
		}
	}
	return ops
}

// acceptedCases joins the cases of a file that draw no error, each in a module of its own.
func acceptedCases(t *testing.T, file string) string {
	content, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	var joined strings.Builder
	for text := range strings.SplitSeq(string(content), "// -----\n") {
		if aliases, rest, _ := strings.Cut(text, "func.func"); !strings.Contains(text, "// error") {
			joined.WriteString(aliases + "module {\nfunc.func" + rest + "}\n")
		}
	}
	return joined.String()
}

func TestNamedOpsHaveTheLoopsOfTheirGenericForm(t *testing.T) {
	files, _ := filepath.Glob("../../testdata/check/linalg*.mlir")
	if len(files) == 0 {
		t.Fatal("no cases")
	}
	for _, file := range files {
		text := acceptedCases(t, file)
		command := exec.CommandContext(t.Context(), judge.Path(t, "mlir-opt"), "--allow-unregistered-dialect", "--linalg-generalize-named-ops")
		command.Stdin = strings.NewReader(text)
		generalized, err := command.Output()
		if err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		named, generic := bufferOps(text), bufferOps(string(generalized))
		if len(named) != len(generic) {
			t.Fatalf("%s: %d ops became %d", file, len(named), len(generic))
		}
		for i, s := range named {
			if have, want := structured.IndexingMaps(s), structured.IndexingMaps(generic[i]); !slices.EqualFunc(have, want, (*affine.Map).Equal) {
				t.Errorf("%s has the maps %v, want %v", s.Name, have, want)
			}
			if have, want := structured.Reduces(s), structured.Reduces(generic[i]); !slices.Equal(have, want) {
				t.Errorf("%s reduces %v, want %v", s.Name, have, want)
			}
		}
	}
}
