package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"irls/internal/judge"
)

// requireNeovimToPrint runs a script of testdata/nvim on a file, with this binary as its server.
func requireNeovimToPrint(t *testing.T, script, path string, wants ...string) {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	session := exec.Command(judge.Path(t, "nvim"), "--headless", "--clean", "-n", "-l", "../../testdata/nvim/"+script, self, path)
	session.Env = append(os.Environ(), "IRLS_TEST_AS_MAIN=1", "XDG_STATE_HOME="+t.TempDir())
	output, err := session.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	for _, want := range wants {
		if !strings.Contains(string(output), want) {
			t.Errorf("%q is missing from\n%s", want, output)
		}
	}
}

func TestNeovimSeesAnErrorFixesItHoversAndExports(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "mes modèles")
	program, err := os.ReadFile("../../testdata/nvim/decay.mlir")
	if err != nil {
		t.Fatal(err)
	}
	path := writeFile(t, filepath.Join(folder, "model.mlir"), string(program))
	requireNeovimToPrint(t, "session.lua", path, "error: undefined-value at %scaeld", "```kir", "pointwise", "opened: model.decay.cu")
	cuda, err := os.ReadFile(filepath.Join(folder, "model.decay.cu"))
	if err != nil {
		t.Fatal(err)
	}
	if sass, _ := judge.Cubin(t, string(cuda), "sm_80"); !strings.Contains(sass, "MUFU.EX2") {
		t.Errorf("the machine code computes no exponential:\n%s", sass)
	}
}

func TestNeovimColoursFormatsAndFolds(t *testing.T) {
	path := writeFile(t, filepath.Join(t.TempDir(), "a.mlir"), "func.func @f(%a: vector<4xf32>) { // é\n%b=arith.negf %a:vector<4xf32>\n  return\n}\n")
	requireNeovimToPrint(t, "presentation.lua", path,
		"@f is function declaration.", "%a is parameter declaration.", "arith.negf is method.", "4x is number.", "// é is comment.",
		"answered textDocument/semanticTokens/full/delta", "125 is number.", "return is method.",
		"  %b = arith.negf %a : vector<4xf32>|  %typed = arith.constant 125 : i8", "folded to line 4")
}
