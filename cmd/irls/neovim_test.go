package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"irls/internal/judge"
)

func TestNeovimSeesAnErrorFixesItHoversAndExports(t *testing.T) {
	nvim, folder := judge.Path(t, "nvim"), filepath.Join(t.TempDir(), "mes modèles")
	program, err := os.ReadFile("../../testdata/nvim/decay.mlir")
	if err != nil {
		t.Fatal(err)
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	path := writeFile(t, filepath.Join(folder, "model.mlir"), string(program))
	session := exec.Command(nvim, "--headless", "--clean", "-n", "-l", "../../testdata/nvim/session.lua", self, path)
	session.Env = append(os.Environ(), "IRLS_TEST_AS_MAIN=1", "XDG_STATE_HOME="+t.TempDir())
	output, err := session.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	for _, want := range []string{"error: undefined-value at %scaeld", "```kir", "pointwise", "opened: model.decay.cu"} {
		if !strings.Contains(string(output), want) {
			t.Errorf("%q is missing from\n%s", want, output)
		}
	}
	cuda, err := os.ReadFile(filepath.Join(folder, "model.decay.cu"))
	if err != nil {
		t.Fatal(err)
	}
	if sass, _ := judge.Cubin(t, string(cuda), "sm_80"); !strings.Contains(sass, "MUFU.EX2") {
		t.Errorf("the machine code computes no exponential:\n%s", sass)
	}
}
